/* The light at every sample, as the passes leave it. */
#pragma once

#include "trace/samples.h"

#include <stdatomic.h>

/* What the samples and their hemisphere rays depend on, besides the meshes. It has no padding. */
typedef struct Layout {
    Sampling sampling;
    uint32_t rays;
    uint32_t bounces;
    float sky_range;      /* Infinite for no limit. */
    float gather_falloff; /* 0 for none. */
} Layout;

/* How the passes are put together. */
typedef struct Mix {
    uint32_t passes;
    Vec3 sky;        /* Of a sample that is wholly open. */
    float direct;    /* For specular light too. */
    float brightest; /* No face reflects more light than this. */
} Mix;

/* The values are part of the ABI. */
enum {
    PASS_SKY = 1,
    PASS_DIRECT = 2,
    PASS_SPECULAR = 4,
    PASS_DIFFUSE = 8,
    ALL_PASSES = 15,
};

typedef enum SampleState {
    SAMPLE_CLEAR,
    SAMPLE_BURIED,  /* With all its patch. It is lit all the same, in case there is no better. */
    SAMPLE_SKIPPED, /* Buried, among clear ones. */
} SampleState;

/* A sum of lamps in fixed point, so that one can be taken out again without a trace, and so that
 * their order cannot matter. */
typedef struct Tally {
    uint32_t rgb[3];
} Tally;

enum {
    UNSEEN = 255
};

typedef struct Field {
    Stage stage;
    Samples samples;
    Layout layout;
    Mix mix;

    /* For each patch: how many bounces lie between it and a receiver. Unseen ones are never lit. */
    atomic_uchar *depths;

    /* For each sample. Those that are not needed are NULL. */
    uint8_t *states;
    float *open;
    Tally *arrived[GROUP_COUNT];
    Tally *offered[GROUP_COUNT]; /* What would arrive with nothing in the way. */
    Tally *specular;
    Vec3 *leaving;  /* What it reflects in the bounce under way. */
    Vec3 *gathered; /* In the last bounce. */
    Vec3 *diffuse;

    uint32_t *hits; /* The sample that each hemisphere ray met; NULL to cast them again. */
    atomic_uint_least64_t rays_cast;
} Field;

/* `field` must be zeroed, and the scene settled. False when memory runs out. */
bool field_build(Field *field, const Scene *scene, const Layout *layout, uint32_t threads,
                 Pool *pool);

/* Takes all lamps out of the direct or the specular pass. */
void field_darken(Field *field, uint32_t pass);

#define TALLY_STEPS 0x1p18F

/* One lamp counts for no more than this many whites, which leaves room for 500 such. */
#define BRIGHTEST_LAMP 16.0F

static inline void tally_add(Tally *tally, Vec3 light, float sign)
{
    Vec3 steps = vec3_scale(vec3_clamp(light, -BRIGHTEST_LAMP, BRIGHTEST_LAMP), sign * TALLY_STEPS);
    tally->rgb[0] += (uint32_t)lrintf(steps.x);
    tally->rgb[1] += (uint32_t)lrintf(steps.y);
    tally->rgb[2] += (uint32_t)lrintf(steps.z);
}

static inline Vec3 tally_light(const Tally *tallies, uint32_t sample)
{
    if (!tallies)
        return (Vec3){0, 0, 0};
    const uint32_t *rgb = tallies[sample].rgb;
    Int3 steps = {(int32_t)rgb[0], (int32_t)rgb[1], (int32_t)rgb[2]};
    return vec3_scale(vec3_from_ints(steps), 1 / TALLY_STEPS);
}

/* Of those passes that are on, and of the first `groups` groups of lamps. */
static inline Vec3 sample_light(const Field *field, uint32_t sample, uint32_t passes, int groups)
{
    passes &= field->mix.passes;
    Vec3 light = vec3_scale(field->mix.sky, passes & PASS_SKY ? field->open[sample] : 0);
    for (int group = 0; passes & PASS_DIRECT && group < groups; group++)
        light = vec3_step(light, tally_light(field->arrived[group], sample), field->mix.direct);
    if (passes & PASS_SPECULAR)
        light = vec3_step(light, tally_light(field->specular, sample), field->mix.direct);
    return passes & PASS_DIFFUSE && field->diffuse ? vec3_add(light, field->diffuse[sample])
                                                   : light;
}

static inline uint32_t patch_depth(const Field *field, uint32_t patch)
{
    return atomic_load_explicit(&field->depths[patch], memory_order_relaxed);
}
