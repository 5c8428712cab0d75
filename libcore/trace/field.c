#include "trace/field.h"

/* A kept hit costs four bytes and saves its ray in every bounce. */
enum {
    LEAST_KEPT_HITS = 1 << 25,
    KEPT_HITS_PER_CORNER = 96,
};

static void mark_receivers(Field *field)
{
    const Samples *samples = &field->samples;
    for (uint32_t i = 0; i < samples->patch_count; i++) {
        const Patch *patch = &samples->patches[i];
        bool is_read = field->layout.sampling == SAMPLING_AREA
                           ? field->stage.facets[patch->facet].flags & TRACE_RECEIVES
                           : patch->cuts == 0;
        atomic_init(&field->depths[i], is_read ? 0 : UNSEEN);
    }
}

static void make_room_for_bounces(Field *field, Pool *pool)
{
    const Samples *samples = &field->samples;
    field->leaving = POOL_ARRAY(pool, Vec3, samples->count);
    field->diffuse = POOL_ARRAY(pool, Vec3, samples->count);
    field->gathered =
        field->layout.bounces > 1 ? POOL_ARRAY(pool, Vec3, samples->count) : field->diffuse;
    size_t rays = rays_before(samples, samples->count);
    size_t room =
        MAX((size_t)KEPT_HITS_PER_CORNER * field->stage.corner_count, (size_t)LEAST_KEPT_HITS);
    if (field->layout.gather_falloff == 0 && rays <= room)
        field->hits = POOL_ARRAY(pool, uint32_t, rays);
}

bool field_build(Field *field, const Scene *scene, const Layout *layout, uint32_t threads,
                 Pool *pool)
{
    field->layout = *layout;
    if (!stage_build(&field->stage, scene, threads, pool) ||
        !samples_lay_out(&field->samples, &field->stage, layout->sampling, layout->rays,
                         layout->bounces > 0, pool))
        return false;
    uint32_t count = field->samples.count;
    field->depths = POOL_ARRAY(pool, atomic_uchar, field->samples.patch_count);
    field->states = POOL_ARRAY(pool, uint8_t, count);
    field->open = POOL_ARRAY(pool, float, count);
    field->specular = POOL_ARRAY(pool, Tally, count);
    field->arrived[PLAIN_GROUP] = POOL_ARRAY(pool, Tally, count);
    for (int group = PLAIN_GROUP + 1; scene->is_world && group < GROUP_COUNT; group++) {
        field->arrived[group] = POOL_ARRAY(pool, Tally, count);
        field->offered[group] = POOL_ARRAY(pool, Tally, count);
    }
    if (layout->bounces > 0)
        make_room_for_bounces(field, pool);
    if (pool->exhausted)
        return false;
    mark_receivers(field);
    return true;
}

void field_darken(Field *field, uint32_t pass)
{
    size_t size = field->samples.count * sizeof(Tally);
    if (pass == PASS_SPECULAR)
        memset(field->specular, 0, size);
    for (int group = 0; pass == PASS_DIRECT && group < GROUP_COUNT; group++) {
        if (field->arrived[group])
            memset(field->arrived[group], 0, size);
        if (field->offered[group])
            memset(field->offered[group], 0, size);
    }
}
