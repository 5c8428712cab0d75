#include "document/labels.h"

#include <stdlib.h>

bool label_has_copies(const Label *label)
{
    FOR_EACH (const Edit, edit, label->edits)
        if (is_fitted_model(edit, label->kind))
            return true;
    return false;
}

bool label_is_same(const Label *a, const Label *b)
{
    return a->kind == b->kind && a->world == b->world && a->key == b->key &&
           strcmp(a->name, b->name) == 0;
}

Label *labels_find(const Labels *labels, const Label *like)
{
    FOR_EACH (Label, label, *labels)
        if (label_is_same(label, like))
            return label;
    return NULL;
}

void labels_add(Labels *labels, Label label, Pool *pool)
{
    label.order = labels->count ? labels->items[labels->count - 1].order + 1 : 0;
    POOL_PUSH(pool, *labels, label);
}

Label label_copy(const Label *label, Pool *pool)
{
    Label copy = *label;
    const char *name = pool_format(pool, "%s", label->name);
    copy.name = name ? name : "";
    copy.selection = (RecordIds){0};
    copy.placings = (Placings){0};
    copy.edits = (EditSet){0};
    if (!POOL_RESERVE(pool, copy.edits, label->edits.count))
        return copy;
    FOR_EACH (const RecordId, id, label->selection)
        POOL_PUSH(pool, copy.selection, *id);
    FOR_EACH (const uint64_t, key, label->placings)
        POOL_PUSH(pool, copy.placings, *key);
    FOR_EACH (const Edit, edit, label->edits)
        POOL_PUSH(pool, copy.edits, *edit);
    return copy;
}

Labels labels_copy(const Labels *labels, Pool *pool)
{
    Labels copy = {0};
    FOR_EACH (const Label, label, *labels)
        POOL_PUSH(pool, copy, label_copy(label, pool));
    return copy;
}

IndexTable labels_by_record(const Labels *labels, const Document *document, Pool *pool)
{
    IndexTable table = {0};
    for (uint32_t i = (uint32_t)labels->count; i-- > 0;)
        FOR_EACH (const Edit, edit, labels->items[i].edits)
            if (edit_standing(edit, document))
                index_add_in(pool, &table, edit->after.id, i);
    return table;
}

static int compare_ids(const void *left, const void *right)
{
    return COMPARE(*(const RecordId *)left, *(const RecordId *)right);
}

void record_ids_sort(RecordIds *ids)
{
    sort_items(ids->items, ids->count, sizeof(RecordId), compare_ids);
}

bool record_ids_hold(const RecordIds *ids, RecordId id)
{
    return ids->count && bsearch(&id, ids->items, ids->count, sizeof id, compare_ids);
}

bool label_is_fit_within(const Label *label, uint32_t world, const RecordIds *selection)
{
    if (label->kind != LABEL_FIT || label->world != world)
        return false;
    if (selection->count == 0)
        return true;
    FOR_EACH (const RecordId, id, label->selection)
        if (!record_ids_hold(selection, *id))
            return false;
    return label->selection.count > 0;
}

/* Leaves the label with just the edits that still stood. Each world's label of one fit has all its
 * models, so `taken` remembers those that one of them has taken off for the others. */
static void take_off(Label *label, Document *document, IndexTable *taken, Pool *pool)
{
    size_t kept = 0;
    FOR_EACH (Edit, edit, label->edits) {
        const uint64_t key = hash_u64(label->key, edit->after.id);
        if (!index_holds(taken, key))
            edit->fields = edit_standing(edit, document);
        if (!edit->fields)
            continue;
        if (is_fitted_model(edit, label->kind))
            index_add_in(pool, taken, key, 0);
        Edit reversed = edit_reversed(edit);
        edit_apply(&reversed, document, pool);
        label->edits.items[kept++] = *edit;
    }
    label->edits.count = kept;
}

/* Such a record is the user's once edited, but applying the patch again must not double it. */
static bool patch_added_a_record_to(const Label *label, const Document *document)
{
    FOR_EACH (const Edit, edit, label->edits)
        if (edit->before.removed && !document_version(document, &edit->after).removed)
            return label->kind == LABEL_PATCH;
    return false;
}

void labels_drop_spent(Labels *labels, uint32_t world, const Document *document, Pool *pool)
{
    Document unwound = document_copy(document, NULL, pool);
    for (size_t i = labels->count; i-- > 0;) {
        Label *label = &labels->items[i];
        if (label->kind == LABEL_SAVE || label->world != world)
            continue;
        Label standing = label_copy(label, pool);
        take_off(&standing, &unwound, &(IndexTable){0}, pool);
        label->leaving = standing.edits.count == 0 && !patch_added_a_record_to(label, document);
    }
    size_t count = 0;
    FOR_EACH (const Label, label, *labels)
        if (!label->leaving)
            labels->items[count++] = *label;
    labels->count = count;
}

/* The bake is linear in the colours, so a fit keeps its effect if it adds what it added before. */
static void shift_colors(Edit *edit, const Record *start)
{
    FOR_EACH_FIELD (field, edit->fields) {
        for (size_t i = FIELDS[field].first; i < FIELDS[field].first + FIELDS[field].count; i++) {
            int64_t added = (int64_t)edit->after.numbers[i] - edit->before.numbers[i];
            edit->after.numbers[i] =
                (int32_t)MIN(MAX(start->numbers[i] + added, INT16_MIN), INT16_MAX);
        }
    }
}

/* False if the record that it changed has gone with another label. */
static bool put_back(Edit *edit, LabelKind kind, Document *document, Pool *pool)
{
    Record now = document_version(document, &edit->after);
    bool is_change = !(edit->fields & PRESENCE);
    if (is_change && now.removed)
        return false;
    if (is_fitted_model(edit, kind) && edit_standing(edit, document))
        return true;
    if (is_change && kind == LABEL_FIT)
        shift_colors(edit, &now);
    edit->before = now;
    edit_apply(edit, document, pool);
    return true;
}

static void put_label_back(Label *label, Document *document, const RecordIds *kept, Pool *pool)
{
    size_t count = 0;
    FOR_EACH (Edit, edit, label->edits) {
        bool stays = !label->leaving || record_ids_hold(kept, edit->after.id);
        if (stays && put_back(edit, label->kind, document, pool))
            label->edits.items[count++] = *edit;
    }
    label->edits.count = count;
    label->leaving = false;
}

void labels_withdraw(Labels *labels, Document *document, const RecordIds *kept, Pool *pool)
{
    IndexTable leaving_fits = {0}, taken = {0};
    FOR_EACH (const Label, label, *labels)
        if (label->leaving && label->kind == LABEL_FIT)
            index_add_in(pool, &leaving_fits, label->key, label->world);
    FOR_EACH (Label, label, *labels)
        if (label->kind == LABEL_FIT && index_holds(&leaving_fits, label->key) &&
            index_find(&leaving_fits, label->key) != label->world)
            label->leaving = true;
    for (size_t i = labels->count; i-- > 0;)
        if (labels->items[i].kind != LABEL_SAVE)
            take_off(&labels->items[i], document, &taken, pool);
    size_t count = 0;
    FOR_EACH (Label, label, *labels) {
        if (label->kind != LABEL_SAVE)
            put_label_back(label, document, kept, pool);
        if (label->edits.count || label->kind == LABEL_SAVE)
            labels->items[count++] = *label;
    }
    labels->count = count;
}
