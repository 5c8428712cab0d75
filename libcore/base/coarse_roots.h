/* The engine's square roots, good to about seven bits.
 *
 * It reads them from two tables, indexed by the low bit of the exponent and the top seven bits of
 * the fraction. Here that index is turned into a float in [1, 4), whose true root, cut to seven
 * bits, is the table's entry. Half the rest of the exponent is then put back. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    ROOT_KEPT_BITS = 0x7FFF0000,
    ROOT_INDEX_BITS = 0x00FF0000,
    ROOT_EXPONENT_STEP = 0x00800000,
    ROOT_ONE = 0x3F800000,
};

typedef struct CoarseRoots {
    float root;
    float inverse;
} CoarseRoots;

static inline int32_t float_bits(float value)
{
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float bits_float(int32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `square` must not be negative. */
static inline CoarseRoots coarse_roots(float square)
{
    int32_t kept = float_bits(square) & ROOT_KEPT_BITS;
    int32_t sample = ((kept & ROOT_INDEX_BITS) ^ ROOT_EXPONENT_STEP) + ROOT_ONE;
    int32_t half_exponent = (kept - sample) >> 1;
    float root = sqrtf(bits_float(sample));
    return (CoarseRoots){bits_float((float_bits(root) & ROOT_KEPT_BITS) + half_exponent),
                         bits_float((float_bits(1 / root) & ROOT_KEPT_BITS) - half_exponent)};
}
