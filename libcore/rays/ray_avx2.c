/* Eight boxes or triangles at a time. */
#include "rays/ray_walk.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define WALK_NAME(query) ray_##query##_avx2
#define WALK_TARGET __attribute__((target("avx2")))
#define LANES_SIGNS(v) ((unsigned)_mm256_movemask_ps((__m256)(v)))
#define LANES_MIN(a, b) ((Ints)_mm256_min_epi32((__m256i)(a), (__m256i)(b)))
#define LANES_MAX(a, b) ((Ints)_mm256_max_epi32((__m256i)(a), (__m256i)(b)))

#include "rays/ray_walk_lanes.h"
#endif
