#include "boundary.h"

#include "fit/heat.h"
#include "fit/outcome.h"
#include "world/lights.h"

#include <stdlib.h>

struct rgl_fitter {
    Fitter core;
};

rgl_status rgl_fitter_create(rgl_world *world, const rgl_table *target,
                             const rgl_fit_options *options, rgl_fitter **fitter, rgl_error *error)
{
    Error problem;
    rgl_fit_options known = {0};
    rgl_fitter *made = calloc(1, sizeof *made);
    bool done = REQUIRE(world, &problem) && REQUIRE(target, &problem) &&
                REQUIRE(fitter, &problem) &&
                TAKE_SIZED(rgl_fit_options, locked, options, &known, &problem) &&
                REQUIRE_LIST(known.instances, known.instance_count, &problem) &&
                REQUIRE_LIST(known.locked, known.locked_count, &problem) &&
                (made || FAIL_MEMORY(&problem)) &&
                fitter_create(&made->core, &world->lighting,
                              &(FitRequest){&target->table, known.instances, known.instance_count,
                                            known.locked, known.locked_count, known.lights,
                                            known.daylight, known.threads},
                              &problem);
    if (!done)
        rgl_fitter_close(made);
    if (fitter)
        *fitter = done ? made : NULL;
    return finish(done, &problem, error);
}

void rgl_fitter_close(rgl_fitter *fitter)
{
    if (fitter)
        fitter_free(&fitter->core);
    free(fitter);
}

rgl_status rgl_fitter_run(rgl_fitter *fitter, rgl_progress progress, void *user, rgl_error *error)
{
    Error problem;
    bool done = REQUIRE(fitter, &problem) && fitter_run(&fitter->core, progress, user, &problem);
    return finish(done, &problem, error);
}

static rgl_fit_report report_to_abi(const Fitter *fitter, const Lighting *lighting,
                                    const Outcome *outcome)
{
    return (rgl_fit_report){.fitted_instances = fitter->goal.chosen_count,
                            .error_before = outcome->before.by_area,
                            .error_after = outcome->after.by_area,
                            .corner_error_before = outcome->before.by_corner,
                            .corner_error_after = outcome->after.by_corner,
                            .added = outcome->added,
                            .retuned = outcome->retuned,
                            .daylight_changed = outcome->daylight_changed,
                            .active_lights = (uint32_t)lighting->bake_order.count,
                            .most_on_one_instance = outcome->most_on_one,
                            .spilled_instances = outcome->after.spilled_parts,
                            .spill = outcome->after.spill};
}

rgl_status rgl_fitter_apply(const rgl_fitter *fitter, rgl_world *world, uint32_t first_id,
                            rgl_fit_report *report, rgl_error *error)
{
    Error problem;
    Outcome outcome;
    rgl_fit_report known = {0};
    /* The report is checked first, so that a failure leaves the world as it was. */
    bool done =
        REQUIRE(fitter, &problem) && REQUIRE(world, &problem) &&
        REQUIRE_BELOW(first_id, OBJECT_LIGHT_IDS / 2, &problem) &&
        (!report || GIVE_SIZED(rgl_fit_report, spill, report, &known, &problem)) &&
        outcome_apply(&fitter->core, &world->world, &world->lighting, first_id, &outcome, &problem);
    if (done && report) {
        known = report_to_abi(&fitter->core, &world->lighting, &outcome);
        done = GIVE_SIZED(rgl_fit_report, spill, report, &known, &problem);
    }
    return finish(done, &problem, error);
}

void rgl_colors_to_heat(const uint32_t *colors, const uint32_t *target, uint32_t count,
                        uint32_t *heat)
{
    for (size_t i = 0; colors && target && heat && i < count; i++)
        heat[i] = heat_color(colors[i], target[i]);
}
