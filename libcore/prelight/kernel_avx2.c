/* Eight corners at a time. */
#include "prelight/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define KERNEL_NAME kernel_avx2
#define KERNEL_TARGET __attribute__((target("avx2")))
#define LANES_SQRT(v) _mm256_sqrt_ps(v)

#include "prelight/kernel_lanes.h"
#endif
