#include "fit/outcome.h"

#include "document/ini_records.h"
#include "world/editing.h"
#include "world/lights.h"
#include "world/stale_light.h"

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

static void list_retuned(const Problem *problem, const World *world, Pool *pool, EditSet *edits,
                         Outcome *outcome)
{
    const FitLight *fitted = problem->lights.items;
    const Document *document = &world->draft.document;
    const Record *daylight = find_setting(document, RECORD_DAYLIGHT, world->entry.id);
    Record after = *daylight;
    take_strength(&fitted[FIT_AMBIENT], after.daylight.ambient);
    take_strength(&fitted[FIT_SUN], after.daylight.sun);
    outcome->daylight_changed = record_differences(daylight, &after);
    if (outcome->daylight_changed)
        POOL_PUSH(pool, *edits, edit_between(daylight, &after));
    for (uint32_t i = FIRST_MAP_LIGHT; i < problem->first_added; i++) {
        RecordId id = 0;
        if (fitted[i].id == NO_INDEX || !light_record_id(world, fitted[i].id, &id))
            continue;
        const Record *before = document_find(document, id);
        after = *before;
        if (!take_strength(&fitted[i], after.light.rgb))
            continue;
        POOL_PUSH(pool, *edits, edit_between(before, &after));
        outcome->retuned++;
    }
}

static void list_added(const Problem *problem, Draft *draft, EditSet *edits, Outcome *outcome)
{
    for (uint32_t i = FIRST_MAP_LIGHT; i < problem->lights.count; i++) {
        const FitLight *fitted = &problem->lights.items[i];
        Vec3 at = fitted->point.position;
        LightValues values = {.position = {(int32_t)at.x, (int32_t)at.y, (int32_t)at.z},
                              .radius = (int32_t)fitted->point.radius,
                              .active = 1};
        if (fitted->id != NO_INDEX || !take_strength(fitted, values.rgb))
            continue;
        Record light = new_map_light(draft->next_id++, draft->world, &values);
        Record absent = record_removed(light);
        POOL_PUSH(&draft->pool, *edits, edit_between(&absent, &light));
        outcome->added++;
    }
}

RecordIds fitted_selection(const Fitter *fitter, const World *world, Pool *pool)
{
    const Goal *goal = &fitter->goal;
    RecordIds selection = {0};
    if (!fitter->has_selection || goal->chosen_count == goal->part_count)
        return selection;
    for (const GoalPart *part = goal->parts; part < goal->parts + goal->part_count; part++)
        if (part->chosen)
            POOL_PUSH(pool, selection, world->instances.items[part->instance].record);
    record_ids_sort(&selection);
    return selection;
}

static Draft fitted_draft(const Fitter *fitter, const JointPart *joint, const World *world,
                          uint32_t first_id, Outcome *outcome)
{
    Draft draft = draft_copy(&world->draft);
    draft.next_id = MAX(draft.next_id, first_id);
    Label label = {.kind = LABEL_FIT, .world = draft.world, .name = ""};
    const RecordIds selection =
        joint ? joint->selection : fitted_selection(fitter, world, &draft.pool);
    FOR_EACH (const RecordId, id, selection)
        POOL_PUSH(&draft.pool, label.selection, *id);
    if (joint)
        label.placings = world_edited_placings(world, &selection, &draft.pool);
    list_retuned(&fitter->problem, world, &draft.pool, &label.edits, outcome);
    list_added(&fitter->problem, &draft, &label.edits, outcome);
    label.key = joint ? joint->key : edits_hash(&label.edits);
    for (size_t i = 0; joint && i < joint->models.count; i++)
        POOL_PUSH(&draft.pool, label.edits, joint->models.items[i]);
    edits_apply(&label.edits, &draft.document, &draft.pool);
    labels_add(&draft.labels, label, &draft.pool);
    return draft;
}

static uint32_t most_on_one(const Lighting *lighting)
{
    size_t most = 0;
    for (size_t i = 0; i < lighting->world->instances.count; i++)
        if (lighting->bake.slots.items[i].wanted)
            most = MAX(most, lighting->bake.slots.items[i].lights.count);
    return (uint32_t)most;
}

bool misfit_is_better(Misfit after, Misfit before)
{
    return after.by_area < before.by_area && after.by_corner <= before.by_corner;
}

static bool bake_and_measure(const Fitter *fitter, Lighting *lighting, Outcome *outcome,
                             Error *error)
{
    const Goal *goal = &fitter->goal;
    if (!lighting_bake(lighting, &(BakeOptions){.threads = fitter->problem.threads}, error))
        return false;
    Pool scratch = {0};
    const Color **looks = POOL_ARRAY(&scratch, const Color *, goal->part_count);
    for (uint32_t i = 0; !scratch.exhausted && i < goal->part_count; i++)
        looks[i] = engine_look(lighting, goal->parts[i].instance, &scratch);
    const bool measured = !scratch.exhausted;
    if (measured)
        outcome->after = goal_measure(goal, looks);
    outcome->most_on_one = most_on_one(lighting);
    pool_free(&scratch);
    return measured || FAIL_MEMORY(error);
}

static bool leave_out(const Fitter *fitter, Lighting *lighting, Outcome *outcome, Error *error)
{
    if (!lighting_bake(lighting, &(BakeOptions){.threads = fitter->problem.threads}, error))
        return false;
    *outcome = (Outcome){outcome->fitted_parts, outcome->before, outcome->before,
                         .most_on_one = most_on_one(lighting)};
    return true;
}

static bool try_out(const Fitter *fitter, bool is_judged, Revision *fitted, World *world,
                    Lighting *lighting, Outcome *outcome, Error *error)
{
    revision_swap(fitted, world);
    const bool measured = bake_and_measure(fitter, lighting, outcome, error);
    if (measured && (is_judged || misfit_is_better(outcome->after, outcome->before))) {
        Labels *labels = &world->draft.labels;
        labels->items[labels->count - 1].fit =
            (FitSummary){outcome->before.by_area, outcome->after.by_area, outcome->most_on_one};
        return true;
    }
    revision_swap(fitted, world);
    return measured && leave_out(fitter, lighting, outcome, error);
}

bool outcome_apply(const Fitter *fitter, const JointPart *joint, World *world, Lighting *lighting,
                   uint32_t first_id, Outcome *outcome, Error *error)
{
    *outcome = (Outcome){fitter->goal.chosen_count, .before = goal_measure(&fitter->goal, NULL)};
    if (joint && !joint->helps)
        return leave_out(fitter, lighting, outcome, error);
    Revision fitted;
    const bool done =
        revision_prepare(&fitted, fitted_draft(fitter, joint, world, first_id, outcome), world,
                         error) &&
        try_out(fitter, joint != NULL, &fitted, world, lighting, outcome, error);
    revision_free(&fitted);
    return done;
}
