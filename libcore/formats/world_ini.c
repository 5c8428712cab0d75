#include "formats/world_ini.h"

#include "base/hash.h"
#include "base/limits.h"
#include "formats/ini.h"

#include <stdlib.h>

typedef struct Key {
    const char *name;
    size_t field;   /* Offset in WorldEntry, or in WorldSettings. */
    size_t numbers; /* 0 for a path. */
} Key;

static const Key KEYS[] = {
    {"world_map", offsetof(WorldEntry, map), 0},
    {"world_world", offsetof(WorldEntry, terrain), 0},
    {"world_palette", offsetof(WorldEntry, palette), 0},
    {"world_ambientrgb", offsetof(WorldSettings, environment.ambient), 3},
    {"world_sunrgb", offsetof(WorldSettings, environment.sun), 3},
    {"world_sunangle", offsetof(WorldSettings, environment.sun_angle), 1},
    {"world_sunskew", offsetof(WorldSettings, environment.sun_skew), 1},
    {"world_fogrgb", offsetof(WorldSettings, fog), 3},
    {"world_back_plane", offsetof(WorldSettings, back_plane), 1},
    {"world_scapeshift", offsetof(WorldSettings, terrain_shift), 1},
};

/* Misspelt keys are skipped, never repaired: the shipped file has two, and they affect the light.
 */
static const Key *known_key(const IniLine *line)
{
    if (!ini_in_section(line, "world"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (equal_folded(line->key, KEYS[i].name))
            return &KEYS[i];
    return NULL;
}

static bool is_complete(const IniLine *line)
{
    return line->sound && line->has_id && line->value.size > 0;
}

static int compare_ids(const void *left, const void *right)
{
    return COMPARE(((const WorldEntry *)left)->id, ((const WorldEntry *)right)->id);
}

static bool collect_entries(IniScanner *scanner, IndexTable *by_id, WorldEntry *entries,
                            Error *error)
{
    for (IniLine line; ini_next(scanner, &line);) {
        const Key *key = known_key(&line);
        if (!key || key->numbers || !is_complete(&line))
            continue;
        if (!index_add(by_id, line.id, (uint32_t)by_id->count))
            return FAIL_MEMORY(error);
        if (by_id->count > MAX_WORLDS)
            return FAIL(error, ERROR_LIMIT, "lists more than the limit of %d worlds", MAX_WORLDS);
        WorldEntry *entry = &entries[index_find(by_id, line.id)];
        Name name = name_from_path(line.value);
        entry->id = line.id;
        memcpy((char *)entry + key->field, &name, sizeof name);
    }
    return true;
}

bool world_ini_list(Bytes file, Pool *pool, WorldList *list, Error *error)
{
    IniScanner scanner;
    if (!ini_start(file, &scanner, error))
        return false;
    WorldEntry *entries = POOL_ARRAY(pool, WorldEntry, MAX_WORLDS);
    if (!entries)
        return FAIL_MEMORY(error);
    IndexTable by_id = {0};
    bool collected = collect_entries(&scanner, &by_id, entries, error);
    size_t count = 0;
    for (size_t i = 0; collected && i < by_id.count; i++)
        if (!name_is_empty(&entries[i].map))
            entries[count++] = entries[i];
    index_free(&by_id);
    if (!collected)
        return false;
    if (count == 0)
        return FAIL(error, ERROR_FORMAT, "%s",
                    file.size ? "lists no world: it has no world_map[N] line under [world]"
                              : "the file is empty");
    sort_items(entries, count, sizeof *entries, compare_ids);
    *list = (WorldList){entries, count};
    return true;
}

const WorldEntry *world_list_find(const WorldList *list, uint32_t id)
{
    WorldEntry wanted = {.id = id};
    return bsearch(&wanted, list->entries, list->count, sizeof wanted, compare_ids);
}

bool world_ini_settings(Bytes file, uint32_t id, const char *path, Warnings *warnings,
                        WorldSettings *settings, Error *error)
{
    IniScanner scanner;
    if (!ini_start(file, &scanner, error))
        return false;
    IniLine last[COUNT_OF(KEYS)] = {0};
    for (IniLine line; ini_next_of_any(&scanner, &line);) {
        const Key *key = known_key(&line);
        if (!key || (line.has_id && line.id != id))
            continue;
        if (!is_complete(&line)) {
            /* An interior may well leave its terrain empty. */
            if (key->numbers || !line.sound)
                warn(warnings, path, "line %u is ignored, since it is not %s[NUMBER]=VALUE",
                     line.number, key->name);
            continue;
        }
        IniLine *earlier = &last[key - KEYS];
        if (earlier->number)
            warn(warnings, path, "%s[%u] is on lines %u and %u; the last one counts", key->name, id,
                 earlier->number, line.number);
        *earlier = line;
    }
    *settings = (WorldSettings){.environment = {{128, 128, 128}, {128, 128, 100}, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (!last[i].number || !KEYS[i].numbers)
            continue;
        int32_t numbers[3];
        if (ini_integers(&last[i], numbers, KEYS[i].numbers, error))
            memcpy((char *)settings + KEYS[i].field, numbers, KEYS[i].numbers * sizeof *numbers);
        else if (KEYS[i].field < sizeof(Environment))
            return false;
        else
            warn(warnings, path, "%s; it takes no part in the bake, and is ignored", error->cause);
    }
    return true;
}
