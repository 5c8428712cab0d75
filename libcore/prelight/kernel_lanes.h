/* kernel_plain.c with one corner to each lane, so that each corner's sum keeps its order.
 * The including file defines LANES, KERNEL_NAME, KERNEL_TARGET and LANES_SQRT(Floats). */
#pragma once

#include "base/coarse_roots.h"
#include "prelight/kernel.h"

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));

typedef struct Vec3s {
    Floats x, y, z;
} Vec3s;

#define LANE_STEP static inline __attribute__((always_inline)) KERNEL_TARGET

LANE_STEP Floats load(const float *values)
{
    Floats loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

LANE_STEP Vec3s load_vectors(const float rows[3][BLOCK_CORNERS], size_t lane)
{
    return (Vec3s){load(&rows[0][lane]), load(&rows[1][lane]), load(&rows[2][lane])};
}

LANE_STEP Floats zero_unless(Ints mask, Floats values)
{
    return (Floats)(mask & (Ints)values);
}

LANE_STEP Vec3s start_from_daylight(const Daylight *daylight, Vec3s normal, Floats brightness)
{
    Vec3 sun = daylight->sun_direction;
    Floats facing = -((sun.x * normal.x + sun.y * normal.y) + sun.z * normal.z);
    facing = zero_unless(facing > 0, facing);
    return (Vec3s){(daylight->ambient.x + brightness) + daylight->sun_strength.x * facing,
                   (daylight->ambient.y + brightness) + daylight->sun_strength.y * facing,
                   (daylight->ambient.z + brightness) + daylight->sun_strength.z * facing};
}

LANE_STEP Vec3s start_from_colors(const Color *colors)
{
    Ints packed;
    memcpy(&packed, colors, sizeof packed);
    return (Vec3s){__builtin_convertvector(packed >> 16 & 255, Floats),
                   __builtin_convertvector(packed >> 8 & 255, Floats),
                   __builtin_convertvector(packed & 255, Floats)};
}

/* 0 where the plain kernel skips the light: adding that changes no sum. */
LANE_STEP Floats light_weight(const LocalLight *light, Vec3s position, Vec3s normal)
{
    Vec3s ray = {position.x - light->position.x, position.y - light->position.y,
                 position.z - light->position.z};
    Floats square = (ray.x * ray.x + ray.y * ray.y) + ray.z * ray.z;

    Ints kept = (Ints)square & ROOT_KEPT_BITS;
    Ints sample = ((kept & ROOT_INDEX_BITS) ^ ROOT_EXPONENT_STEP) + ROOT_ONE;
    Ints half_exponent = (kept - sample) >> 1;
    Floats sample_root = LANES_SQRT((Floats)sample);
    Floats root = (Floats)(((Ints)sample_root & ROOT_KEPT_BITS) + half_exponent);
    Floats inverse = (Floats)(((Ints)(1 / sample_root) & ROOT_KEPT_BITS) - half_exponent);

    Floats along = ((ray.x * inverse) * normal.x + (ray.y * inverse) * normal.y) +
                   (ray.z * inverse) * normal.z;
    Floats falloff = light->reach / ((2 * root + square) + root);
    return zero_unless((square != 0) & (along < 0) & ~(falloff < 0), -along * falloff);
}

LANE_STEP Ints finish_channel(Floats sum, Floats tint)
{
    const Floats brightest = (Floats){0} + 255;
    Ints over = sum > brightest;
    Floats clamped = (Floats)((over & (Ints)brightest) | (~over & (sum > 0) & (Ints)sum));
    /* Adding 2^23 pushes the fraction out, rounding ties to even, and leaves the byte lowest. */
    return (Ints)(clamped * tint / 256 + 0x1p23F) & 255;
}

KERNEL_TARGET bool KERNEL_NAME(const CornerBlock *blocks, size_t block_count,
                               const Illumination *light, const Color *retained, Color *colors)
{
    const Floats no_tint = (Floats){0} + (float)NO_TINT;
    Ints differences = {0};
    for (size_t first = 0; first < block_count * BLOCK_CORNERS; first += LANES) {
        const CornerBlock *block = &blocks[first / BLOCK_CORNERS];
        size_t lane = first % BLOCK_CORNERS;
        Vec3s position = load_vectors(block->position, lane);
        Vec3s normal = load_vectors(block->normal, lane);
        Vec3s sum = retained ? start_from_colors(&retained[first])
                             : start_from_daylight(&light->daylight, normal,
                                                   load(&block->brightness[lane]));
        for (size_t k = 0; k < light->light_count; k++) {
            const LocalLight *lamp = &light->lights[k];
            Floats weight = light_weight(lamp, position, normal);
            sum.x += lamp->strength.x * weight;
            sum.y += lamp->strength.y * weight;
            sum.z += lamp->strength.z * weight;
        }
        Vec3s tint =
            retained ? (Vec3s){no_tint, no_tint, no_tint} : load_vectors(block->tint, lane);
        Ints packed = finish_channel(sum.x, tint.x) << 16 | finish_channel(sum.y, tint.y) << 8 |
                      finish_channel(sum.z, tint.z);
        Ints before;
        memcpy(&before, &colors[first], sizeof before);
        memcpy(&colors[first], &packed, sizeof packed);
        differences |= before ^ packed;
    }
    bool changed = false;
    for (int lane = 0; lane < LANES; lane++)
        changed = changed || differences[lane];
    return changed;
}
