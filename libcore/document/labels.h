/* Edits that are remembered as one, so that they can be taken out again from among the others. */
#pragma once

#include "document/edits.h"

/* The values are stored in ledgers, and the first two are part of the ABI. */
typedef enum LabelKind {
    LABEL_FIT,
    LABEL_PATCH,
    LABEL_SAVE, /* What an editor last saved, which its next save may replace. */
    LABEL_KIND_COUNT,
} LabelKind;

typedef struct FitSummary {
    float error_before, error_after;
    uint32_t most_on_one;
} FitSummary;

/* Rising. */
typedef ARRAY(RecordId) RecordIds;

void record_ids_sort(RecordIds *ids);
bool record_ids_hold(const RecordIds *ids, RecordId id);

/* Hashes, each of a static's model and pose, or of a new shape. */
typedef ARRAY(uint64_t) Placings;

typedef struct Label {
    LabelKind kind;
    uint32_t world;
    uint64_t key; /* With the kind, the world and the name, it tells this label from all others. */
    const char *name; /* A patch's file name; else "". */
    uint64_t editor;  /* Who last saved it, or 0. */
    uint32_t order;   /* Later labels have higher ones. */
    FitSummary fit;
    RecordIds selection; /* What a fit was limited to; empty for a whole world. */
    Placings placings;   /* The edited statics that a fit of normals took into account. */
    EditSet edits;
    bool leaving; /* Set for labels_withdraw, which clears it. */
} Label;

/* Oldest first. A zeroed list is empty. */
typedef ARRAY(Label) Labels;

static inline bool is_fitted_model(const Edit *edit, LabelKind kind)
{
    return kind == LABEL_FIT && edit->after.kind == RECORD_STATIC;
}

/* Whether it is a fit that has given statics lit copies, and so concerns all worlds of the map. */
bool label_has_copies(const Label *label);

bool label_is_same(const Label *a, const Label *b);

/* NULL if the list has none that is the same. */
Label *labels_find(const Labels *labels, const Label *like);

/* As the newest. */
void labels_add(Labels *labels, Label label, Pool *pool);

Label label_copy(const Label *label, Pool *pool);
Labels labels_copy(const Labels *labels, Pool *pool);

/* Drops the world's fits and patches of which the document holds no edit, not even under a later
 * one's. */
void labels_drop_spent(Labels *labels, uint32_t world, const Document *document, Pool *pool);

/* From a record's id to the index of the newest label whose edit of it still stands. */
IndexTable labels_by_record(const Labels *labels, const Document *document, Pool *pool);

/* Whether a new fit of that selection takes the place of this label. */
bool label_is_fit_within(const Label *label, uint32_t world, const RecordIds *selection);

/* Undoes the edits of the labels that are `leaving`, but for those of the `kept` records, and keeps
 * the edits that were made on top of them. What the user has changed since is the user's: it stays,
 * and leaves its label. A fit leaves all its worlds together. */
void labels_withdraw(Labels *labels, Document *document, const RecordIds *kept, Pool *pool);
