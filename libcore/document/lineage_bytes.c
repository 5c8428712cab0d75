#include "document/lineage_bytes.h"

#include "base/limits.h"

enum {
    MOST_RECORDS = 8 * MAX_SECTION_RECORDS,
    SMALLEST_RECORD = 32 + 4 * RECORD_NUMBERS, /* In bytes. */
    HAS_PLACINGS = 0x100,                      /* Added to a label's kind. Few have any. */
};

static void write_record(Writer *out, const Record *record)
{
    write_u64(out, record->id);
    write_u32(out, record->kind);
    write_u32(out, record->world);
    write_u32(out, record->number);
    write_u32(out, record->removed);
    write_counted(out, text_bytes(record->model.text));
    for (size_t i = 0; i < RECORD_NUMBERS; i++)
        write_u32(out, (uint32_t)record->numbers[i]);
    if (kind_stored_size(record->kind))
        write_bytes(out, (Bytes){record->stored, kind_stored_size(record->kind)});
    else if (kind_is_setting(record->kind))
        write_u32(out, record->stated);
    else
        write_counted(out, text_bytes(record->script.text));
}

static Record read_record(Reader *reader)
{
    Record record = {0};
    record.id = read_u64(reader);
    record.kind = (RecordKind)read_below(reader, RECORD_KIND_COUNT);
    record.world = read_u32(reader);
    record.number = read_u32(reader);
    record.removed = read_u32(reader);
    record.model = name_from_stored(read_counted(reader));
    for (size_t i = 0; i < RECORD_NUMBERS; i++)
        record.numbers[i] = read_i32(reader);
    if (kind_stored_size(record.kind)) {
        for (size_t i = 0; i < kind_stored_size(record.kind); i++)
            record.stored[i] = read_u8(reader);
    } else if (kind_is_setting(record.kind)) {
        record.stated = read_u32(reader);
    } else {
        record.script = name_from_stored(read_counted(reader));
    }
    return record;
}

/* The removed records too, since they return to their places and take their ids from them. */
static void write_document(Writer *out, const Document *document)
{
    write_u32(out, (uint32_t)document->records.count);
    FOR_EACH (const Record, record, document->records)
        write_record(out, record);
}

/* A world's settings, and a reshaping, are looked up by their id. */
static bool has_sound_id(const Record *record)
{
    if (kind_is_setting(record->kind))
        return record->id == found_id(&(Record){.kind = record->kind, .world = record->world});
    if (record->kind == RECORD_RESHAPING)
        return record->id == new_reshaping(&record->reshaped, &record->model).id;
    return !id_is_unsaved(record->id);
}

static Document read_document(Reader *reader, Pool *pool)
{
    Document document = {0};
    uint32_t left = read_count(reader, SMALLEST_RECORD);
    if (!POOL_RESERVE(pool, document.records, left))
        return document;
    for (; left > 0 && !reader->overrun; left--) {
        Record record = read_record(reader);
        require(reader, has_sound_id(&record) && !document_find(&document, record.id));
        require(reader, !record.removed || KINDS[record.kind].comes_and_goes);
        document_append(&document, &record, pool);
    }
    return document;
}

static void write_label(Writer *out, const Label *label)
{
    write_u32(out, label->kind | (label->placings.count ? HAS_PLACINGS : 0U));
    write_u32(out, label->world);
    write_u64(out, label->key);
    write_counted(out, text_bytes(label->name));
    write_u64(out, label->editor);
    write_u32(out, label->order);
    write_f32(out, label->fit.error_before);
    write_f32(out, label->fit.error_after);
    write_u32(out, label->fit.most_on_one);
    write_u32(out, (uint32_t)label->selection.count);
    FOR_EACH (const RecordId, id, label->selection)
        write_u64(out, *id);
    if (label->placings.count)
        write_u32(out, (uint32_t)label->placings.count);
    FOR_EACH (const uint64_t, key, label->placings)
        write_u64(out, *key);
    write_u32(out, (uint32_t)label->edits.count);
    FOR_EACH (const Edit, edit, label->edits) {
        write_record(out, &edit->before);
        write_record(out, &edit->after);
        write_u32(out, edit->fields);
    }
}

static Edit read_edit(Reader *reader)
{
    Edit edit;
    edit.before = read_record(reader);
    edit.after = read_record(reader);
    edit.fields = read_u32(reader) & (KINDS[edit.after.kind].fields | PRESENCE);
    require(reader, edit.before.id == edit.after.id && edit.before.kind == edit.after.kind);
    return edit;
}

static Label read_label(Reader *reader, Pool *pool)
{
    Label label = {0};
    const uint32_t head = read_u32(reader);
    const uint32_t kind = head & ~(uint32_t)HAS_PLACINGS;
    require(reader, kind < LABEL_KIND_COUNT);
    label.kind = reader->overrun ? LABEL_FIT : (LabelKind)kind;
    label.world = read_u32(reader);
    label.key = read_u64(reader);
    const char *name = pool_text(pool, read_counted(reader));
    label.name = name ? name : "";
    label.editor = read_u64(reader);
    label.order = read_u32(reader);
    label.fit.error_before = read_f32(reader);
    label.fit.error_after = read_f32(reader);
    label.fit.most_on_one = read_u32(reader);
    for (uint32_t ids = read_count(reader, sizeof(RecordId)); ids > 0 && !reader->overrun; ids--) {
        RecordId id = read_u64(reader);
        POOL_PUSH(pool, label.selection, id);
    }
    for (uint32_t keys = head & HAS_PLACINGS ? read_count(reader, sizeof(uint64_t)) : 0; keys > 0;
         keys--) {
        const uint64_t key = read_u64(reader);
        POOL_PUSH(pool, label.placings, key);
    }
    uint32_t left = read_count(reader, (size_t)2 * SMALLEST_RECORD);
    if (!POOL_RESERVE(pool, label.edits, left))
        return label;
    for (; left > 0 && !reader->overrun; left--) {
        Edit edit = read_edit(reader);
        POOL_PUSH(pool, label.edits, edit);
    }
    return label;
}

void write_labels(Writer *out, const Labels *labels)
{
    write_u32(out, (uint32_t)labels->count);
    FOR_EACH (const Label, label, *labels)
        write_label(out, label);
}

Labels read_labels(Reader *reader, Pool *pool)
{
    Labels labels = {0};
    for (uint32_t left = read_below(reader, MAX_LABELS + 1); left > 0 && !reader->overrun; left--) {
        Label label = read_label(reader, pool);
        POOL_PUSH(pool, labels, label);
    }
    return labels;
}

void write_stamps(Writer *out, const Stamps *stamps)
{
    write_u32(out, (uint32_t)stamps->count);
    FOR_EACH (const uint64_t, stamp, *stamps)
        write_u64(out, *stamp);
}

Stamps read_stamps(Reader *reader, Pool *pool)
{
    Stamps stamps = {0};
    for (uint32_t left = read_below(reader, MOST_RECORDS); left > 0 && !reader->overrun; left--) {
        uint64_t stamp = read_u64(reader);
        POOL_PUSH(pool, stamps, stamp);
    }
    return stamps;
}

void write_lineage(Writer *out, const Lineage *lineage)
{
    write_document(out, &lineage->original);
    write_document(out, &lineage->current);
    write_labels(out, &lineage->labels);
    write_stamps(out, &lineage->stamps);
}

Lineage read_lineage(Reader *reader, Pool *pool)
{
    Lineage lineage;
    lineage.original = read_document(reader, pool);
    lineage.current = read_document(reader, pool);
    lineage.labels = read_labels(reader, pool);
    lineage.stamps = read_stamps(reader, pool);
    return lineage;
}
