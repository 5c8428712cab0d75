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

/* One vector of corners on its way through a light. */
typedef struct Strand {
    Vec3s position, normal, sum;
    Vec3s ray;
    Floats square, sample_root, inverse, falloff;
    Ints half_exponent;
} Strand;

LANE_STEP void measure_ray(Strand *s, const LocalLight *light)
{
    s->ray = (Vec3s){s->position.x - light->position.x, s->position.y - light->position.y,
                     s->position.z - light->position.z};
    s->square = (s->ray.x * s->ray.x + s->ray.y * s->ray.y) + s->ray.z * s->ray.z;
    Ints kept = (Ints)s->square & ROOT_KEPT_BITS;
    Ints sample = ((kept & ROOT_INDEX_BITS) ^ ROOT_EXPONENT_STEP) + ROOT_ONE;
    s->half_exponent = (kept - sample) >> 1;
    s->sample_root = LANES_SQRT((Floats)sample);
}

LANE_STEP void find_falloff(Strand *s, const LocalLight *light)
{
    Floats root = (Floats)(((Ints)s->sample_root & ROOT_KEPT_BITS) + s->half_exponent);
    s->inverse = (Floats)(((Ints)(1 / s->sample_root) & ROOT_KEPT_BITS) - s->half_exponent);
    s->falloff = light->reach / ((2 * root + s->square) + root);
}

/* The weight is 0 where the plain kernel skips the light: adding that changes no sum. */
LANE_STEP void add_light(Strand *s, const LocalLight *light)
{
    Floats along = ((s->ray.x * s->inverse) * s->normal.x + (s->ray.y * s->inverse) * s->normal.y) +
                   (s->ray.z * s->inverse) * s->normal.z;
    Floats weight =
        zero_unless((s->square != 0) & (along < 0) & ~(s->falloff < 0), -along * s->falloff);
    s->sum.x += light->strength.x * weight;
    s->sum.y += light->strength.y * weight;
    s->sum.z += light->strength.z * weight;
}

/* A root and two divisions in a row would leave the processor waiting. Taking each step for
 * several strands before the next gives it other work meanwhile. */
LANE_STEP void add_lights(Strand *strands, size_t count, const Illumination *illumination)
{
    for (size_t k = 0; k < illumination->light_count; k++) {
        const LocalLight light = illumination->lights[k];
        for (size_t i = 0; i < count; i++)
            measure_ray(&strands[i], &light);
        for (size_t i = 0; i < count; i++)
            find_falloff(&strands[i], &light);
        for (size_t i = 0; i < count; i++)
            add_light(&strands[i], &light);
    }
}

LANE_STEP Ints finish_channel(Floats sum, Floats tint)
{
    const Floats brightest = (Floats){0} + 255;
    Ints over = sum > brightest;
    Floats clamped = (Floats)((over & (Ints)brightest) | (~over & (sum > 0) & (Ints)sum));
    /* Adding 2^23 pushes the fraction out, rounding ties to even, and leaves the byte lowest. */
    return (Ints)(clamped * tint / 256 + 0x1p23F) & 255;
}

LANE_STEP void start_strand(Strand *s, const CornerBlock *blocks, size_t first,
                            const Daylight *daylight, const Color *retained)
{
    const CornerBlock *block = &blocks[first / BLOCK_CORNERS];
    size_t lane = first % BLOCK_CORNERS;
    s->position = load_vectors(block->position, lane);
    s->normal = load_vectors(block->normal, lane);
    s->sum = retained ? start_from_colors(&retained[first])
                      : start_from_daylight(daylight, s->normal, load(&block->brightness[lane]));
}

/* Returns the bits that it changed. */
LANE_STEP Ints finish_strand(const Strand *s, const CornerBlock *blocks, size_t first, bool tinted,
                             Color *colors)
{
    const Floats no_tint = (Floats){0} + (float)NO_TINT;
    Vec3s tint = tinted ? load_vectors(blocks[first / BLOCK_CORNERS].tint, first % BLOCK_CORNERS)
                        : (Vec3s){no_tint, no_tint, no_tint};
    Ints packed = finish_channel(s->sum.x, tint.x) << 16 | finish_channel(s->sum.y, tint.y) << 8 |
                  finish_channel(s->sum.z, tint.z);
    Ints before;
    memcpy(&before, &colors[first], sizeof before);
    memcpy(&colors[first], &packed, sizeof packed);
    return before ^ packed;
}

KERNEL_TARGET bool KERNEL_NAME(const CornerBlock *blocks, size_t block_count,
                               const Illumination *light, const Color *retained, Color *colors)
{
    enum {
        STRANDS = 32
    };
    Strand strands[STRANDS];
    const Daylight daylight = light->daylight;
    const size_t total = block_count * BLOCK_CORNERS / LANES;
    Ints differences = {0};
    for (size_t done = 0; done < total; done += STRANDS) {
        size_t count = MIN(total - done, (size_t)STRANDS);
        for (size_t i = 0; i < count; i++)
            start_strand(&strands[i], blocks, (done + i) * LANES, &daylight, retained);
        add_lights(strands, count, light);
        for (size_t i = 0; i < count; i++)
            differences |=
                finish_strand(&strands[i], blocks, (done + i) * LANES, !retained, colors);
    }
    bool changed = false;
    for (int lane = 0; lane < LANES; lane++)
        changed = changed || differences[lane];
    return changed;
}
