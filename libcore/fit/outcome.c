#include "fit/outcome.h"

#include "world/lights.h"

#include <stdlib.h>

/* True if the fit has changed it. */
static bool take_strength(const FitLight *light, int32_t rgb[3])
{
    Vec3 strength = vec3_round(light->point.strength);
    if (vec3_equal(strength, light->home))
        return false;
    for (int c = 0; c < 3; c++)
        rgb[c] = (int32_t)vec3_at(strength, c);
    return true;
}

static bool put_lights(const Problem *problem, Lights before, uint32_t first_id, World *world,
                       Outcome *outcome, Error *error)
{
    const FitLight *fitted = problem->lights.items;
    Light *lights = calloc(before.count + problem->lights.count, sizeof *lights);
    if (!lights)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < before.count; i++)
        lights[i] = before.items[i];
    for (uint32_t i = FIRST_MAP_LIGHT; i < problem->first_added; i++) {
        Light *light = &lights[lights_find(&before, fitted[i].id) - before.items];
        outcome->retuned += take_strength(&fitted[i], light->values.rgb);
    }
    for (uint32_t i = problem->first_added; i < problem->lights.count; i++) {
        Vec3 at = fitted[i].point.position;
        Light light = {first_id + outcome->added,
                       {.position = {(int32_t)at.x, (int32_t)at.y, (int32_t)at.z},
                        .radius = (int32_t)fitted[i].point.radius,
                        .active = true}};
        if (take_strength(&fitted[i], light.values.rgb))
            lights[before.count + outcome->added++] = light;
    }
    bool ambient = take_strength(&fitted[FIT_AMBIENT], world->environment.ambient);
    outcome->daylight_changed = take_strength(&fitted[FIT_SUN], world->environment.sun) || ambient;
    bool done = world_replace_lights(world, lights, before.count + outcome->added, error);
    free(lights);
    return done;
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
    const PassOptions options = {.threads = fitter->problem.threads};
    if (!fitter_check_result(fitter, world, error))
        return false;
    first_id = MAX(first_id, world_unused_light_id(world));
    /* The world gives up its list, so that it can be handed back with no allocation. */
    Lights lights = world->lights;
    Environment environment = world->environment;
    world->lights = (Lights){0};
    Misfit before = goal_measure(&fitter->goal, NULL);
    *outcome = (Outcome){.before = before};
    bool done = put_lights(&fitter->problem, lights, first_id, world, outcome, error) &&
                lighting_bake(lighting, &options, error);
    outcome->after = done ? goal_measure(&fitter->goal, lighting) : before;
    if (is_better(outcome->after, before)) {
        free(lights.items);
    } else {
        free(world->lights.items);
        world->lights = lights;
        world->environment = environment;
        *outcome = (Outcome){.before = before, .after = before};
        done = done && lighting_bake(lighting, &options, error);
    }
    outcome->most_on_one = most_on_one(lighting);
    return done;
}
