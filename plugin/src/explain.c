/* Which lights shine on what, and how much. */
#include "boundary.h"

#include "prelight/shares.h"
#include "world/lights.h"

#include <stdlib.h>

typedef struct Shares {
    rgl_share *items;
    uint32_t capacity;
    uint32_t count;
} Shares;

static void add_share(Shares *shares, const Lighting *lighting, uint32_t instance,
                      const Light *light)
{
    if (shares->count < shares->capacity) {
        Vec3 mean =
            light ? light_share(lighting, instance, light) : daylight_share(lighting, instance);
        shares->items[shares->count] =
            (rgl_share){light ? light->id : RGL_NONE, {mean.x, mean.y, mean.z}};
    }
    shares->count++;
}

static void add_shares(Shares *shares, const Lighting *lighting, uint32_t instance, Indices *list)
{
    const World *world = lighting->world;
    keep_selecting_lights(world, &world->instances.items[instance], list);
    for (size_t i = 0; i < list->count; i++)
        add_share(shares, lighting, instance, &world->lights.items[list->items[i]]);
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
    bool done = ((!is_baked || list_baked_lights(core, &baked)) &&
                 list_frame_lights(core, &(FrameView){0}, &added)) ||
                FAIL_MEMORY(&problem);
    Shares found = {shares, capacity, 0};
    if (done && item->mesh != NO_INDEX) {
        add_share(&found, &world->lighting, instance, NULL);
        add_shares(&found, &world->lighting, instance, &baked);
        add_shares(&found, &world->lighting, instance, &added);
    }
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
