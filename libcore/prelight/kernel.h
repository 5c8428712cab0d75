/* The corner kernels. All give the same bits; kernel_plain.c is the one to read. */
#pragma once

#include "prelight/corners.h"
#include "prelight/illumination.h"

/* Writes a colour for each corner of the blocks, and says whether any differs from what was there.
 * With `retained` colours, the lights are added to those: no daylight, brightness or tint. */
typedef bool Kernel(const CornerBlock *blocks, size_t block_count, const Illumination *light,
                    const Color *retained, Color *colors);

/* The values are part of the ABI. */
typedef enum KernelChoice {
    KERNEL_FASTEST,
    KERNEL_PLAIN,
    KERNEL_PORTABLE,
} KernelChoice;

Kernel *kernel_choose(KernelChoice choice);

Kernel kernel_plain;
Kernel kernel_portable;
#ifdef __x86_64__
Kernel kernel_avx2;
#endif

/* The plain kernel's steps, before clamping. */
Vec3 corner_daylight(const Corner *corner, const Daylight *daylight);
Vec3 corner_add_light(const Corner *corner, const LocalLight *light, Vec3 sum);
Color corner_finish(Vec3 sum, Vec3 tint);
