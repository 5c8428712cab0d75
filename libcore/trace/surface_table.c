#include "trace/surface_table.h"

#include "base/files.h"
#include "base/json.h"
#include "base/limits.h"

#include <stdlib.h>

static const JsonFormat SURFACES_JSON = {"rglight-surfaces", 1, "surface table"};

static uint64_t name_key(const char *name)
{
    const char *start = name + strspn(name, " \t");
    const char *end = start + strlen(start);
    while (end > start && strchr(" \t", end[-1]))
        end--;
    uint64_t hash = HASH_START;
    for (const char *at = start; at < end; at++)
        hash = hash_u32(hash, fold_case((uint8_t)*at));
    return hash;
}

const SurfaceEntry *surface_table_find(const SurfaceTable *table, const char *texture)
{
    uint32_t index = index_find(&table->names, name_key(texture));
    return index == NO_INDEX ? NULL : &table->entries.items[index];
}

bool surface_table_add(SurfaceTable *table, const SurfaceEntry *entry, Error *error)
{
    SurfaceEntry kept = *entry;
    if (!kept.has_color)
        kept.color = (Vec3){0, 0, 0};
    if (table->entries.count == MAX_TRACED_SURFACES)
        return FAIL(error, ERROR_LIMIT, "it passes the limit of %d surfaces", MAX_TRACED_SURFACES);
    if (!surface_check(kept.color, kept.roughness, kept.shine, error))
        return FAIL_WITHIN(error, "texture \"%.80s\"", entry->texture);
    if (surface_table_find(table, entry->texture))
        return FAIL(error, ERROR_ARGUMENT,
                    "texture \"%.80s\" is listed twice; letter case does not tell names apart, "
                    "so rename or remove one",
                    entry->texture);
    kept.texture = pool_format(&table->pool, "%s", entry->texture);
    if (!kept.texture || !ARRAY_RESERVE(table->entries, table->entries.count + 1))
        return FAIL_MEMORY(error);
    if (!index_add(&table->names, name_key(kept.texture), (uint32_t)table->entries.count))
        return FAIL_MEMORY(error);
    table->entries.items[table->entries.count++] = kept;
    return true;
}

static float as_float(const cJSON *number)
{
    return (float)fmax(fmin(number->valuedouble, 1e30), -1e30);
}

static bool read_number(const cJSON *item, const char *name, float *value, Error *error)
{
    if (!item || cJSON_IsNull(item))
        return true;
    if (!cJSON_IsNumber(item))
        return FAIL(error, ERROR_FORMAT, "\"%s\" must be a number from 0 to 1", name);
    *value = as_float(item);
    return true;
}

static bool read_color(const cJSON *list, SurfaceEntry *entry, Error *error)
{
    float rgb[3];
    entry->has_color = list && !cJSON_IsNull(list);
    if (!entry->has_color)
        return true;
    for (int i = 0; i < 3; i++) {
        const cJSON *item = cJSON_GetArrayItem(list, i);
        if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != 3 || !cJSON_IsNumber(item))
            return FAIL(error, ERROR_FORMAT,
                        "\"color\" must be a list of three numbers from 0 to 1");
        rgb[i] = as_float(item);
    }
    entry->color = (Vec3){rgb[0], rgb[1], rgb[2]};
    return true;
}

static bool read_entry(SurfaceTable *table, const cJSON *item, Error *error)
{
    SurfaceEntry entry = {.texture = cJSON_GetStringValue(cJSON_GetObjectItem(item, "texture")),
                          .roughness = DEFAULT_ROUGHNESS};
    if (cJSON_IsObject(item) && !json_only_keys(item, "texture roughness shine color", error))
        return false;
    if (!entry.texture)
        return FAIL(error, ERROR_FORMAT, "it needs a \"texture\", which is a name");
    if (!read_number(cJSON_GetObjectItem(item, "roughness"), "roughness", &entry.roughness, error))
        return false;
    if (!read_number(cJSON_GetObjectItem(item, "shine"), "shine", &entry.shine, error))
        return false;
    if (!read_color(cJSON_GetObjectItem(item, "color"), &entry, error))
        return false;
    return surface_table_add(table, &entry, error);
}

static bool read_entries(SurfaceTable *table, const cJSON *root, Error *error)
{
    const cJSON *list = NULL;
    uint32_t count = 0;
    if (!json_get_array(root, "surfaces", &list, &count, error))
        return false;
    for (const cJSON *item = list->child; item; item = item->next) {
        if (read_entry(table, item, error))
            continue;
        /* The fault is the file's, not the call's. */
        error->kind = error->kind == ERROR_ARGUMENT ? ERROR_FORMAT : error->kind;
        return FAIL_WITHIN(error, "item %zu of \"surfaces\"", table->entries.count);
    }
    return true;
}

bool surface_table_read(SurfaceTable *table, const char *path, Error *error)
{
    Pool scratch = {0};
    Bytes file;
    cJSON *root = file_read(path, MAX_SURFACE_TABLE_BYTES, &scratch, &file, error)
                      ? json_open(&SURFACES_JSON, file, error)
                      : NULL;
    bool done = root && read_entries(table, root, error);
    cJSON_Delete(root);
    pool_free(&scratch);
    return done || BLAME(error, path);
}

/* Four places are far finer than a colour's step, and read well. */
static double tidy(float value)
{
    return round((double)value * 10000) / 10000;
}

static void write_entry(Writer *out, const SurfaceEntry *entry)
{
    JsonBuilder json = {0};
    cJSON *item = cJSON_CreateObject();
    put_text(&json, item, "texture", entry->texture);
    put_number(&json, item, "roughness", tidy(entry->roughness));
    put_number(&json, item, "shine", tidy(entry->shine));
    cJSON *color = entry->has_color ? put_list(&json, item, "color") : NULL;
    for (int i = 0; color && i < 3; i++)
        put_number(&json, color, NULL, tidy(vec3_at(entry->color, i)));
    write_json(out, json.failed ? NULL : item);
    cJSON_Delete(item);
}

bool surface_table_write(const SurfaceTable *table, const char *path, Error *error)
{
    if (!has_extension(path, ".json"))
        return FAIL_IN(error, path, ERROR_ARGUMENT, "the name must end in .json");
    Writer out = {0};
    cJSON *head = json_start(&SURFACES_JSON);
    write_json_head(&out, head, "surfaces");
    cJSON_Delete(head);
    for (size_t i = 0; i < table->entries.count; i++) {
        write_text(&out, i ? ",\n" : "\n");
        write_entry(&out, &table->entries.items[i]);
    }
    write_text(&out, "\n]}\n");
    bool done = out.failed ? FAIL_MEMORY(error) : file_write(path, written(&out), error);
    writer_free(&out);
    return done;
}

void surface_table_free(SurfaceTable *table)
{
    pool_free(&table->pool);
    free(table->entries.items);
    index_free(&table->names);
}
