/* Listing a world's edits and labels, and taking them back. */
#include "boundary.h"

#include "world/editing.h"
#include "world/lights.h"
#include "world/stamp.h"
#include "world/stored_labels.h"

SAME_VALUE(RGL_FIELD_POSITION, FIELD_BIT(FIELD_POSITION));
SAME_VALUE(RGL_FIELD_MODEL, FIELD_BIT(FIELD_MODEL));
SAME_VALUE(RGL_FIELD_SPEED, FIELD_BIT(FIELD_SPEED));
SAME_VALUE(RGL_LABEL_PATCH, LABEL_PATCH);
SAME_VALUE(RGL_STAMP_LIGHTS, STAMP_LIGHTS);
SAME_VALUE(RGL_STAMP_PLACEMENTS, STAMP_PLACEMENTS);

static const Document *baseline_of(const World *world, uint32_t baseline)
{
    const Lineage *opened = &world->sources.lineage;
    return baseline == RGL_BASELINE_ORIGINAL ? &opened->original : &opened->current;
}

/* Its id is RGL_NONE for a record that SYSTEM.INI keeps out of the world. */
static rgl_edit edit_to_abi(const World *world, const Edit *edit)
{
    const Record *record = &edit->after;
    rgl_edit known = {.subject = RGL_SUBJECT_DAYLIGHT,
                      .fields = edit->fields,
                      .record = edit->before.removed ? RGL_NONE : edit->before.number};
    if (edit->fields & PRESENCE)
        known.fields = record->removed ? RGL_FIELD_REMOVED : RGL_FIELD_ADDED;
    if (record->kind == RECORD_RESHAPING) {
        known.subject = RGL_SUBJECT_MODEL;
        known.id = index_find(&world->sources.archive.by_name, hash_name(&record->reshaped));
        known.fields = RGL_FIELD_MODEL;
    } else if (record->world == EVERY_WORLD) {
        known.subject = RGL_SUBJECT_INSTANCE;
        known.id = world_record_instance(world, record->id);
    } else if (record->kind >= RECORD_FOG) {
        known.subject = RGL_SUBJECT_FOG + (uint32_t)(record->kind - RECORD_FOG);
    } else if (record->kind != RECORD_DAYLIGHT) {
        known.subject = RGL_SUBJECT_LIGHT;
        known.id = light_id_of(world, record);
    }
    return known;
}

rgl_status rgl_world_list_edits(const rgl_world *world, uint32_t baseline, rgl_edit *edits,
                                uint32_t capacity, uint32_t *count, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE_BELOW(baseline, RGL_BASELINE_OPENED + 1, &problem) ||
        !REQUIRE_LIST(edits, capacity, &problem) || !REQUIRE(count, &problem))
        return finish(false, &problem, error);
    const Draft *draft = &world->world.draft;
    Pool scratch = {0};
    EditSet found = draft_edits(draft, baseline_of(&world->world, baseline), &scratch);
    IndexTable labelled = labels_by_record(&draft->labels, &draft->document, &scratch);
    *count = 0;
    FOR_EACH (const Edit, edit, found) {
        rgl_edit known = edit_to_abi(&world->world, edit);
        known.label = index_find(&labelled, edit->after.id);
        if (known.id != RGL_NONE && (*count)++ < capacity)
            edits[*count - 1] = known;
    }
    bool whole = !scratch.exhausted || FAIL_MEMORY(&problem);
    pool_free(&scratch);
    return finish(whole, &problem, error);
}

static uint64_t key_of(const rgl_edit *edit)
{
    return (uint64_t)edit->subject << 32 | edit->id;
}

rgl_status rgl_world_revert(rgl_world *world, uint32_t baseline, const rgl_edit *edits,
                            uint32_t count, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE_BELOW(baseline, RGL_BASELINE_OPENED + 1, &problem) ||
        !REQUIRE_LIST(edits, count, &problem))
        return finish(false, &problem, error);
    World *core = &world->world;
    bool as_opened = count == 0 && baseline == RGL_BASELINE_OPENED;
    Draft draft = as_opened ? draft_start(core->draft.opened, core->draft.world,
                                          core->draft.next_id, core->draft.next_prop)
                            : draft_copy(&core->draft);
    IndexTable chosen = {0};
    for (uint32_t i = 0; i < count; i++)
        index_add_in(&draft.pool, &chosen, key_of(&edits[i]), 0);
    EditSet made = draft_edits(&draft, baseline_of(core, baseline), &draft.pool);
    FOR_EACH (const Edit, edit, made) {
        rgl_edit known = edit_to_abi(core, edit);
        Edit reversed = edit_reversed(edit);
        if (count == 0 || index_holds(&chosen, key_of(&known)))
            edit_apply(&reversed, &draft.document, &draft.pool);
    }
    if (count == 0 && !as_opened)
        draft.labels.count = 0;
    return finish(world_adopt_draft(core, draft, &problem), &problem, error);
}

rgl_status rgl_world_get_label(const rgl_world *world, uint32_t index, rgl_label *label,
                               rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) ||
        !REQUIRE_BELOW(index, world->world.draft.labels.count, &problem))
        return finish(false, &problem, error);
    const Label *core = &world->world.draft.labels.items[index];
    rgl_label known = {.kind = core->kind,
                       .name = core->name,
                       .error_before = core->fit.error_before,
                       .error_after = core->fit.error_after,
                       .most_on_one_instance = core->fit.most_on_one};
    FOR_EACH (const Edit, edit, core->edits) {
        bool stands = edit_standing(edit, &world->world.draft.document);
        known.edit_count += stands;
        known.added += stands && edit->before.removed;
        known.copied_statics += stands && is_fitted_model(edit, core->kind);
    }
    return finish(GIVE_SIZED(rgl_label, copied_statics, label, &known, &problem), &problem, error);
}

rgl_status rgl_world_withdraw_label(rgl_world *world, uint32_t index, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) ||
        !REQUIRE_BELOW(index, world->world.draft.labels.count, &problem))
        return finish(false, &problem, error);
    Draft draft = draft_copy(&world->world.draft);
    if (!draft.pool.exhausted) {
        draft.labels.items[index].leaving = true;
        draft_withdraw_leaving(&draft, &(RecordIds){0});
    }
    return finish(world_adopt_draft(&world->world, draft, &problem), &problem, error);
}

rgl_status rgl_world_save_labels(const rgl_world *world, rgl_buffer **labels, rgl_error *error)
{
    Error problem;
    Writer bytes = {0};
    bool done = REQUIRE(world, &problem) && REQUIRE(labels, &problem);
    if (done)
        done = labels_encode(&world->world, &bytes, &problem);
    return finish(give_buffer(done, &bytes, labels, &problem), &problem, error);
}

rgl_status rgl_world_load_labels(rgl_world *world, const uint8_t *data, uint64_t size,
                                 rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE_LIST(data, size, &problem))
        return finish(false, &problem, error);
    Draft draft = draft_copy(&world->world.draft);
    if (labels_decode((Bytes){data, (size_t)size}, &world->world, &draft, &problem))
        return finish(world_adopt_draft(&world->world, draft, &problem), &problem, error);
    pool_free(&draft.pool);
    return finish(false, &problem, error);
}

rgl_status rgl_world_get_stamp(const rgl_world *world, uint32_t *stamp, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE(stamp, &problem))
        return finish(false, &problem, error);
    return finish(world_stamp(&world->world, stamp, &problem), &problem, error);
}
