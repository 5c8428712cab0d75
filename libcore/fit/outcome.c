#include "fit/outcome.h"

#include "world/lights.h"

#include <stdlib.h>

typedef struct Edit {
    const Problem *problem;
    World *world;
    Lights lights; /* As they were. */
    Environment environment;
    uint32_t first_id;
} Edit;

/* Takes a `share` of the way from the light's starting strength. True if that changes it. */
static bool blend(const FitLight *light, float share, int32_t rgb[3])
{
    Vec3 way = vec3_sub(light->point.strength, light->home);
    Vec3 strength = vec3_round(vec3_step(light->home, way, share));
    if (vec3_equal(strength, light->home))
        return false;
    for (int c = 0; c < 3; c++)
        rgb[c] = (int32_t)vec3_at(strength, c);
    return true;
}

/* `lights` has room for the world's and the added ones. */
static bool put_share(const Edit *edit, float share, Lights lights, Outcome *outcome, Error *error)
{
    const Problem *problem = edit->problem;
    const FitLight *fitted = problem->lights.items;
    lights.count = edit->lights.count;
    for (size_t i = 0; i < lights.count; i++)
        lights.items[i] = edit->lights.items[i];
    outcome->added = outcome->retuned = 0;
    for (uint32_t i = FIRST_MAP_LIGHT; i < problem->first_added; i++) {
        Light *light = &lights.items[lights_find(&lights, fitted[i].id) - lights.items];
        outcome->retuned += blend(&fitted[i], share, light->values.rgb);
    }
    for (uint32_t i = problem->first_added; i < problem->lights.count; i++) {
        Vec3 at = fitted[i].point.position;
        Light light = {edit->first_id + outcome->added,
                       {.position = {(int32_t)at.x, (int32_t)at.y, (int32_t)at.z},
                        .radius = (int32_t)fitted[i].point.radius,
                        .active = true}};
        if (blend(&fitted[i], share, light.values.rgb))
            lights.items[lights.count + outcome->added++] = light;
    }
    Environment *environment = &edit->world->environment;
    *environment = edit->environment;
    bool ambient = blend(&fitted[FIT_AMBIENT], share, environment->ambient);
    outcome->daylight_changed = blend(&fitted[FIT_SUN], share, environment->sun) || ambient;
    return world_replace_lights(edit->world, lights.items, lights.count + outcome->added, error);
}

static uint32_t most_on_one(const Lighting *lighting)
{
    size_t most = 0;
    for (size_t i = 0; i < lighting->world->instances.count; i++)
        if (lighting->bake.slots[i].wanted)
            most = MAX(most, lighting->bake.slots[i].lights.count);
    return (uint32_t)most;
}

static bool is_better(Misfit after, Misfit before)
{
    return after.by_area < before.by_area && after.by_corner <= before.by_corner;
}

bool outcome_apply(const Fitter *fitter, World *world, Lighting *lighting, uint32_t first_id,
                   Outcome *outcome, Error *error)
{
    static const float SHARES[] = {1, 0.75F, 0.5F, 0.25F, 0.125F, 0};
    const PassOptions options = {.threads = fitter->problem.threads};
    if (!fitter_check_result(fitter, world, error))
        return false;
    Edit edit = {&fitter->problem, world, world->lights, world->environment,
                 MAX(first_id, world_unused_light_id(world))};
    Lights room = {.items = calloc(world->lights.count + fitter->budget + 1, sizeof(Light))};
    if (!room.items)
        return FAIL_MEMORY(error);
    /* The world gives up its list, so that a failure can hand it back with no allocation. */
    world->lights = (Lights){0};
    bool done = true;
    Misfit before = goal_measure(&fitter->goal, NULL);
    *outcome = (Outcome){.before = before, .after = before};
    for (size_t i = 0; done && i < COUNT_OF(SHARES) && !is_better(outcome->after, before); i++) {
        done = put_share(&edit, SHARES[i], room, outcome, error) &&
               lighting_bake(lighting, &options, error);
        if (done)
            outcome->after = goal_measure(&fitter->goal, lighting);
    }
    outcome->most_on_one = most_on_one(lighting);
    free(room.items);
    free(done ? edit.lights.items : world->lights.items);
    if (!done) {
        world->lights = edit.lights;
        world->environment = edit.environment;
    }
    return done;
}
