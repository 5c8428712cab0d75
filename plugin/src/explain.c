/* Which lights shine on what, and how much. */
#include "boundary.h"

#include "prelight/shares.h"
#include "world/lights.h"

#include <stdlib.h>

typedef struct Shares {
    const World *world;
    const Instance *instance;
    const CornerBlock *blocks;
    rgl_share *items;
    uint32_t capacity;
    uint32_t count;
} Shares;

static void add_share(Shares *shares, const Light *light)
{
    if (shares->count < shares->capacity) {
        Vec3 mean = mean_share(shares->world, shares->instance, shares->blocks, light);
        shares->items[shares->count] =
            (rgl_share){light ? light->id : RGL_NONE, {mean.x, mean.y, mean.z}};
    }
    shares->count++;
}

static void add_shares(Shares *shares, Indices *list)
{
    keep_selecting_lights(shares->world, shares->instance, list);
    for (size_t i = 0; i < list->count; i++)
        add_share(shares, &shares->world->lights.items[list->items[i]]);
}

rgl_status rgl_world_list_shares(const rgl_world *world, uint32_t instance, rgl_share *shares,
                                 uint32_t capacity, uint32_t *count, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE_LIST(shares, capacity, &problem) ||
        !REQUIRE(count, &problem) ||
        !REQUIRE_BELOW(instance, world->world.instances.count, &problem))
        return finish(false, &problem, error);
    const World *core = &world->world;
    const Instance *item = &core->instances.items[instance];
    Indices baked = {0};
    Indices added = {0};
    bool is_baked = item->prelit && world_retention(core) == RETAINED;
    const Mesh *mesh = instance_mesh(core, item);
    Pool scratch = {0};
    Shares found = {
        core,   item,     mesh && capacity ? corners_from_mesh(core, mesh, &scratch) : NULL,
        shares, capacity, 0};
    bool done = (!scratch.exhausted && (!is_baked || list_baked_lights(core, &baked)) &&
                 list_frame_lights(core, &(FrameView){0}, &added)) ||
                FAIL_MEMORY(&problem);
    if (done && mesh) {
        add_share(&found, NULL);
        add_shares(&found, &baked);
        add_shares(&found, &added);
    }
    pool_free(&scratch);
    *count = found.count;
    free(baked.items);
    free(added.items);
    return finish(done, &problem, error);
}

rgl_status rgl_world_list_reached(const rgl_world *world, uint32_t light, uint32_t *instances,
                                  uint32_t capacity, uint32_t *count, rgl_error *error)
{
    Error problem;
    const Light *found = NULL;
    if (!REQUIRE(world, &problem) || !REQUIRE_LIST(instances, capacity, &problem) ||
        !REQUIRE(count, &problem) || !world_require_light(&world->world, light, &found, &problem))
        return finish(false, &problem, error);
    const World *core = &world->world;
    bool on_map = light_kind(light) == LIGHT_MAP;
    *count = 0;
    for (uint32_t i = 0; i < core->instances.count; i++) {
        const Instance *instance = &core->instances.items[i];
        bool applies = on_map ? instance->prelit : found->values.radius > 0;
        if (applies && light_reaches(core, found, instance) && (*count)++ < capacity)
            instances[*count - 1] = i;
    }
    return RGL_OK;
}
