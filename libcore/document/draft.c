#include "document/draft.h"

Draft draft_start(const Lineage *opened, uint32_t world, RecordId first_id, uint32_t first_prop)
{
    Draft unedited = {.world = world,
                      .opened = opened,
                      .document = opened->current,
                      .labels = opened->labels,
                      .next_id = first_id,
                      .next_prop = first_prop};
    return draft_copy(&unedited);
}

/* An unsaved record needs no place kept, since its id gives it one. */
static bool is_needed(const Record *record)
{
    return !record->removed || !id_is_unsaved(record->id);
}

Draft draft_copy(const Draft *draft)
{
    Draft copy = {.world = draft->world,
                  .opened = draft->opened,
                  .next_id = draft->next_id,
                  .next_prop = draft->next_prop};
    copy.document = document_copy(&draft->document, is_needed, &copy.pool);
    FOR_EACH (const Label, label, draft->labels)
        if (label->kind != LABEL_SAVE && label->world == draft->world)
            POOL_PUSH(&copy.pool, copy.labels, label_copy(label, &copy.pool));
    return copy;
}

EditSet draft_edits(const Draft *draft, const Document *since, Pool *pool)
{
    return edits_between(since, &draft->document, draft->world, pool);
}

bool draft_check_record(const Draft *draft, const Record *record, Error *error)
{
    Record was = document_version(&draft->opened->current, record);
    Record first = document_version(&draft->opened->original, record);
    return !record_differences(record, &first) || record_check(record, &was, error);
}

bool draft_check(const Draft *draft, Error *error)
{
    FOR_EACH (const Record, record, draft->document.records)
        if (!draft_check_record(draft, record, error))
            return false;
    return document_check_counts(&draft->document, error);
}

/* A static that was duplicated from a fitted one has its copy, but no edit in the label. */
static void take_back_copies(const Label *label, Document *document, Pool *pool)
{
    IndexTable by_copy = {0};
    for (uint32_t i = 0; i < label->edits.count; i++)
        if (label->edits.items[i].fields == FIELD_BIT(FIELD_MODEL))
            index_add_in(pool, &by_copy, hash_name(&label->edits.items[i].after.model), i);
    for (size_t i = 0; by_copy.count && i < document->records.count; i++) {
        Record *record = &document->records.items[i];
        const uint32_t edit = index_find(&by_copy, hash_name(&record->model));
        if (record->kind == RECORD_STATIC && edit != NO_INDEX)
            record->model = label->edits.items[edit].before.model;
    }
}

void draft_withdraw_leaving(Draft *draft, const RecordIds *kept)
{
    const Labels before = labels_copy(&draft->labels, &draft->pool);
    labels_withdraw(&draft->labels, &draft->document, kept, &draft->pool);
    for (size_t i = before.count; i-- > 0;)
        if (before.items[i].leaving && before.items[i].kind == LABEL_FIT)
            take_back_copies(&before.items[i], &draft->document, &draft->pool);
}

void draft_withdraw_fits(Draft *draft, const RecordIds *selection, const RecordIds *kept)
{
    FOR_EACH (Label, label, draft->labels)
        label->leaving = label_is_fit_within(label, draft->world, selection);
    draft_withdraw_leaving(draft, kept);
}

/* A mod that its author installs finds the fit's edits there, and would hold them in place. */
static void drop_idle_edits(Labels *labels)
{
    FOR_EACH (Label, label, *labels) {
        size_t kept = 0;
        FOR_EACH (const Edit, edit, label->edits)
            if (record_differences(&edit->before, &edit->after))
                label->edits.items[kept++] = *edit;
        label->edits.count = kept;
    }
}

Draft draft_without_fitted_lights(const Draft *draft)
{
    Draft copy = draft_copy(draft);
    drop_idle_edits(&copy.labels);
    draft_withdraw_fits(&copy, &(RecordIds){0}, &(RecordIds){0});
    FOR_EACH (Record, record, copy.document.records)
        if (record->kind == RECORD_STATIC)
            record->model = document_version(&draft->document, record).model;
    return copy;
}

bool draft_has_fits(const Draft *draft)
{
    FOR_EACH (const Label, label, draft->labels)
        if (label->kind == LABEL_FIT)
            return true;
    return false;
}

void draft_forget_fits(Draft *draft)
{
    size_t kept = 0;
    FOR_EACH (const Label, label, draft->labels)
        if (label->kind != LABEL_FIT)
            draft->labels.items[kept++] = *label;
    draft->labels.count = kept;
}
