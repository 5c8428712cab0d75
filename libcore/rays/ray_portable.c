/* Four boxes or triangles at a time, which every x86-64 and ARM64 processor can do. */
#include <stdint.h>

#define LANES 4
#define WALK_NAME(query) ray_##query##_portable
#define WALK_TARGET
#define LANES_SIGNS(v) sign_bits(v)
#define LANES_MIN(a, b) choose((a) < (b), a, b)
#define LANES_MAX(a, b) choose((a) > (b), a, b)

typedef int32_t Quad __attribute__((vector_size(16)));

static inline Quad choose(Quad mask, Quad if_set, Quad if_clear)
{
    return (mask & if_set) | (~mask & if_clear);
}

static inline unsigned sign_bits(Quad v)
{
    typedef uint64_t Pair __attribute__((vector_size(16)));
    Pair bits = (Pair)((v < 0) & (Quad){1, 2, 4, 8});
    uint64_t halves = bits[0] | bits[1];
    return (unsigned)(halves | halves >> 32);
}

#include "rays/ray_walk_lanes.h"
