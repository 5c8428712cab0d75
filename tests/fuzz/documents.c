/* The files that rglight itself writes, read through the ABI. */
#include "targets.h"

#include "document/lineage_bytes.h"
#include "store/journal.h"

#include <stdio.h>
#include <sys/stat.h>

/* Whatever is read can be written, and read again. */
static void write_back(const rgl_table *table, const char *path)
{
    rgl_table *again = NULL;
    PROMISE(!rgl_table_write(table, path, NULL) && !rgl_table_read(path, &again, NULL));
    rgl_table_close(again);
}

static void try_table(const char *path, Bytes contents)
{
    static rgl_world *world;
    world = world ? world : open_room();
    rgl_error error;
    rgl_table *table = NULL;
    put_file(path, contents);
    if (rgl_table_read(path, &table, &error)) {
        PROMISE(strcmp(error.file, path) == 0);
        return;
    }
    rgl_world_apply_table(world, table, NULL);
    write_back(table, path);
    rgl_table_close(table);
}

void fuzz_json_table(Bytes input)
{
    try_table("table.json", input);
}

void fuzz_rgc_table(Bytes input)
{
    Writer file = enveloped("RGLCOLOR", input);
    try_table("table.rgc", !input.size || bytes_start_with(input, "RGL") ? input : written(&file));
    writer_free(&file);
}

static const rgl_save_options TRIAL = {.dry_run = 1, .overwrite = 1};

/* All that reads a world's original and its labels. It writes nothing outside this folder. */
static void use_past(rgl_world *world)
{
    rgl_buffer *labels = NULL;
    rgl_label label = {0};
    uint32_t count = 0;
    PROMISE(!rgl_world_list_edits(world, RGL_BASELINE_ORIGINAL, NULL, 0, &count, NULL));
    PROMISE(!rgl_world_list_lights(world, RGL_LIST_EDITED, NULL, 0, &count, NULL));
    PROMISE(!rgl_world_get_stamp(world, &count, NULL) && count);
    for (uint32_t i = 0; !rgl_world_get_label(world, i, &label, NULL); i++)
        PROMISE(label.added <= label.edit_count && label.name);
    PROMISE(!rgl_world_save_labels(world, &labels, NULL));
    rgl_world_load_labels(world, rgl_buffer_data(labels), rgl_buffer_size(labels), NULL);
    rgl_buffer_close(labels);
    rgl_save_options options = TRIAL;
    options.map_path = "Redguard/maps/ROOM.RGM";
    options.ini_path = "Redguard/WORLD.INI";
    rgl_world_withdraw_label(world, 0, NULL);
    rgl_world_save(world, &options, NULL, NULL);
    rgl_world_withdraw_fits(world, NULL, 0, NULL);
    rgl_world_revert(world, RGL_BASELINE_ORIGINAL, NULL, 0, NULL);
    rgl_world_shade(world, NULL, &(rgl_bake_options){.threads = 1}, NULL, NULL);
}

static void take_a_fence(rgl_world *world)
{
    static rgl_buffer *pack;
    if (!pack) {
        rgl_world *room = open_room();
        PROMISE(!rgl_world_pack_model(room, RGL_INSTANCE_STATIC, "FENCE", &pack, NULL));
        rgl_world_close(room);
    }
    carry_pack(world, (Bytes){rgl_buffer_data(pack), rgl_buffer_size(pack)}, NULL);
}

void fuzz_snapshot(Bytes input)
{
    Writer file = enveloped("RGLWORLD", input);
    Bytes given = bytes_start_with(input, "RGL") ? input : written(&file);
    rgl_world *world = NULL;
    rgl_world *sibling = NULL;
    if (!rgl_world_load_snapshot(given.data, given.size, &world, NULL)) {
        rgl_world_open_sibling(world, 20, &sibling, NULL);
        take_a_fence(world);
        use_past(world);
    }
    rgl_world_close(sibling);
    rgl_world_close(world);
    writer_free(&file);
}

void fuzz_labels(Bytes input)
{
    Writer file = enveloped("RGLLABEL", input);
    bool as_given = bytes_start_with(input, "RGL") || bytes_start_with(input, "{");
    Bytes given = as_given ? input : written(&file);
    static rgl_world *world;
    world = world ? world : open_room();
    /* The seeds speak of it. */
    rgl_light added = {{99, 0, 99}, 500, .active = 1, .radius = 9, .rgb = {1, 2, 3}};
    PROMISE(!rgl_world_set_light(world, &added, NULL));
    if (!rgl_world_load_labels(world, given.data, given.size, NULL)) {
        use_past(world);
        PROMISE(!rgl_world_revert(world, RGL_BASELINE_OPENED, NULL, 0, NULL));
    }
    writer_free(&file);
}

/* Opening a world is slow, and all payloads that do not decode take one way through it. */
static bool is_sound_ledger(Bytes payload)
{
    Pool pool = {0};
    Reader reader = reader_at(payload, sizeof(int64_t));
    read_counted(&reader);
    read_lineage(&reader, &pool);
    pool_free(&pool);
    return !reader.overrun;
}

/* The first byte picks the file. No ledger keeps a world from opening, unless it is a newer one. */
void fuzz_ledger(Bytes input)
{
    static const char *const folders[] = {"Redguard/maps/ROOM.RGM.rglight",
                                          "Redguard/WORLD.INI.rglight"};
    if (input.size == 0)
        return;
    Bytes ledger = {input.data + 1, input.size - 1};
    if (!is_sound_ledger(ledger) && input.size % 16 != 0)
        return;
    char path[100];
    (void)snprintf(path, sizeof path, "%s/000001-0000000000000000.ledger",
                   folders[input.data[0] % 2]);
    (void)mkdir(folders[input.data[0] % 2], 0777);
    Writer file = enveloped("RGLEDGER", ledger);
    put_file(path, bytes_start_with(ledger, "RGL") ? ledger : written(&file));
    writer_free(&file);
    rgl_world *world = NULL;
    rgl_status status =
        rgl_world_open("Redguard", &(rgl_open_options){.has_world = 1, .world = 15}, &world, NULL);
    PROMISE(status == RGL_OK || status == RGL_ERROR_UNSUPPORTED);
    if (world)
        use_past(world);
    rgl_world_close(world);
    PROMISE(remove(path) == 0);
}

/* It is only read: settling it would look at whatever paths the fuzzer has made up. */
void fuzz_journal(Bytes input)
{
    Pool pool = {0};
    Error error = {0};
    Journal journal;
    const char *guarded = path_real(&pool, "Redguard/WORLD.INI");
    Writer file = enveloped("RGLJOURN", input);
    put_file(journal_path(guarded, &pool), bytes_start_with(input, "RGL") ? input : written(&file));
    writer_free(&file);
    if (explained(journal_read(guarded, &pool, &journal, &error), &error)) {
        FOR_EACH (const JournalEntry, entry, journal.entries)
            PROMISE(strlen(journal_temporary(&journal, entry, &pool)) > strlen(entry->target));
        for (size_t i = 0; i < journal.guarded.count; i++)
            PROMISE(journal.guarded.items[i]);
    }
    PROMISE(remove(journal_path(guarded, &pool)) == 0);
    pool_free(&pool);
}

void fuzz_surfaces(Bytes input)
{
    rgl_surfaces *surfaces = NULL;
    rgl_surface_entry entry = {0};
    put_file("surfaces.json", input);
    rgl_surfaces_read("surfaces.json", &surfaces, NULL);
    for (uint32_t i = 0; !rgl_surfaces_get(surfaces, i, &entry, NULL); i++)
        PROMISE(rgl_surfaces_find(surfaces, entry.texture) == i && entry.shine >= 0 &&
                entry.shine <= 1);
    rgl_surfaces *again = NULL;
    PROMISE(rgl_surfaces_write(surfaces, "surfaces.txt", NULL));
    PROMISE(!surfaces || (!rgl_surfaces_write(surfaces, "surfaces.json", NULL) &&
                          !rgl_surfaces_read("surfaces.json", &again, NULL)));
    rgl_surfaces_close(again);
    rgl_surfaces_close(surfaces);
}
