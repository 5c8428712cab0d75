/* The files that rglight itself writes, read through the ABI. */
#include "targets.h"

#include "base/container.h"
#include "rglight.h"

static rgl_world *open_room(void)
{
    static rgl_buffer *snapshot;
    rgl_world *world = NULL;
    if (snapshot) {
        PROMISE(!rgl_world_load_snapshot(rgl_buffer_data(snapshot), rgl_buffer_size(snapshot),
                                         &world, NULL));
        return world;
    }
    PROMISE(!rgl_world_open("Redguard", &(rgl_open_options){.has_world = 1, .world = 15}, &world,
                            NULL));
    PROMISE(!rgl_world_save_snapshot(world, &snapshot, NULL));
    return world;
}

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

/* No mutation gets past a checksum, so the input is also tried in a sound envelope. */
static Writer enveloped(const char *signature, Bytes input)
{
    Error error;
    Writer payload = {0}, file = {0};
    write_bytes(&payload, input);
    PROMISE(
        container_pack(&(ContainerType){.signature = signature, .version = 1, .largest = 1 << 24},
                       &payload, &file, &error));
    writer_free(&payload);
    return file;
}

void fuzz_json_table(Bytes input)
{
    try_table("table.json", input);
}

void fuzz_rgc_table(Bytes input)
{
    Writer file = enveloped("RGLCOLOR", input);
    try_table("table.rgc", bytes_start_with(input, "RGL") ? input : written(&file));
    writer_free(&file);
}

void fuzz_snapshot(Bytes input)
{
    Writer file = enveloped("RGLWORLD", input);
    Bytes given = bytes_start_with(input, "RGL") ? input : written(&file);
    rgl_world *world = NULL;
    if (!rgl_world_load_snapshot(given.data, given.size, &world, NULL))
        rgl_world_shade(world, NULL, &(rgl_bake_options){.threads = 1}, NULL, NULL);
    rgl_world_close(world);
    writer_free(&file);
}

void fuzz_patch(Bytes input)
{
    rgl_patch *patch = NULL;
    put_file("patch.json", input);
    if (rgl_patch_read("patch.json", &patch, NULL))
        return;
    rgl_world *world = open_room();
    if (!rgl_world_apply_patch(world, patch, NULL, NULL)) {
        rgl_world_bake(world, &(rgl_bake_options){.threads = 1}, NULL, NULL);
        rgl_world_save(world, &(rgl_save_options){.dry_run = 1}, NULL, NULL);
        rgl_world_apply_patch(world, patch, NULL, NULL);
    }
    rgl_world_close(world);
    rgl_patch_close(patch);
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
    PROMISE(!surfaces || (!rgl_surfaces_write(surfaces, "surfaces.json", NULL) &&
                          !rgl_surfaces_read("surfaces.json", &again, NULL)));
    rgl_surfaces_close(again);
    rgl_surfaces_close(surfaces);
}
