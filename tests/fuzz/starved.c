/* The readers of rglight's own files, with one of their allocations failing. */
#include "targets.h"

#include "document/own_art_bytes.h"
#include "formats/pvo.h"
#include "formats/software_bank.h"
#include "store/journal.h"

#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

#define REGISTRY_FOLDER "Redguard/rglight-mods"
#define REGISTRY REGISTRY_FOLDER "/installed.json"

typedef rgl_status Reading(rgl_world *world, const char *path, Bytes file, rgl_error *error);

static rgl_status read_table(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)file;
    rgl_table *table = NULL;
    rgl_status status = rgl_table_read(path, &table, error);
    status = status ? status : rgl_table_write(table, path, error);
    rgl_table_close(table);
    return status;
}

static rgl_status read_surfaces(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)file;
    rgl_surfaces *surfaces = NULL;
    rgl_status status = rgl_surfaces_read(path, &surfaces, error);
    status = status ? status : rgl_surfaces_write(surfaces, path, error);
    rgl_surfaces_close(surfaces);
    return status;
}

static rgl_status read_patch(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)file;
    rgl_patch *patch = NULL;
    rgl_status status = rgl_patch_read(path, &patch, error);
    status = status ? status : rgl_world_use_patch(world, patch, RGL_PATCH_OVERWRITE, NULL, error);
    rgl_patch_close(patch);
    return status ? status : rgl_mod_write((const rgl_world *[]){world}, 1, NULL, "a.rgmod", error);
}

static rgl_status read_snapshot(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)path;
    rgl_world *loaded = NULL;
    rgl_status status = rgl_world_load_snapshot(file.data, file.size, &loaded, error);
    rgl_buffer *again = NULL;
    status = status ? status : rgl_world_save_snapshot(loaded, &again, error);
    rgl_world *sibling = NULL;
    status = status ? status : rgl_world_open_sibling(loaded, 20, &sibling, error);
    rgl_buffer_close(again);
    rgl_world_close(sibling);
    rgl_world_close(loaded);
    return status;
}

static rgl_status read_labels(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)path;
    rgl_buffer *again = NULL;
    rgl_status status = rgl_world_load_labels(world, file.data, file.size, error);
    status = status ? status : rgl_world_save_labels(world, &again, error);
    rgl_buffer_close(again);
    return status;
}

static rgl_status read_pack(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)path;
    return carry_pack(world, file, error);
}

static rgl_status read_registry(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)file;
    rgl_mods *mods = NULL;
    (void)mkdir(REGISTRY_FOLDER, 0777);
    PROMISE(rename(path, REGISTRY) == 0);
    const rgl_status status = rgl_mods_open("Redguard", &mods, error);
    rgl_mods_close(mods);
    PROMISE(remove(REGISTRY) == 0);
    return status;
}

static void damage_the_copies(void)
{
    glob_t copies = {0};
    (void)glob(REGISTRY_FOLDER "/*.rgmod", 0, NULL, &copies);
    for (size_t i = 0; i < copies.gl_pathc; i++)
        put_file(copies.gl_pathv[i], text_bytes("damaged"));
    globfree(&copies);
}

/* With and without overwriting, over a damaged copy, and then as a next version. */
static rgl_status install_often(rgl_world *world, rgl_mods *mods, rgl_patch *mod, rgl_error *error)
{
    static const uint32_t actions[] = {RGL_PATCH_APPLY, RGL_PATCH_APPLY, RGL_PATCH_OVERWRITE,
                                       RGL_PATCH_APPLY};
    rgl_mod_info info = {0};
    rgl_patch *next = NULL;
    rgl_status status = rgl_patch_get_mod_info(mod, &info, error);
    for (size_t i = 0; i < COUNT_OF(actions) && !status; i++) {
        status = rgl_mods_install(mods, mod, actions[i], NULL, error);
        if (i == 2)
            damage_the_copies();
    }
    const rgl_mod_options options = {.name = info.name};
    status = status ? status : rgl_world_remove_light(world, 1, error);
    status = status ? status
                    : rgl_mod_write((const rgl_world *[]){world}, 1, &options, "next.rgmod", error);
    status = status ? status : rgl_patch_read("next.rgmod", &next, error);
    status = status ? status : rgl_mods_install(mods, next, RGL_PATCH_APPLY, NULL, error);
    rgl_patch_close(next);
    return status;
}

/* Wherever that stops, the mod can be removed. */
static rgl_status install(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)file;
    rgl_patch *mod = NULL;
    rgl_mods *mods = NULL;
    rgl_mod_info info = {0};
    rgl_status status = rgl_patch_read(path, &mod, error);
    status = status ? status : rgl_mods_open("Redguard", &mods, error);
    status = status ? status : install_often(world, mods, mod, error);
    fail_allocation(0);
    rgl_mods_close(mods);
    rgl_patch_close(mod);
    PROMISE(!rgl_mods_open("Redguard", &mods, NULL));
    if (!rgl_mods_get(mods, 0, &info, NULL))
        PROMISE(!rgl_mods_remove(mods, info.name, NULL, NULL));
    rgl_mods_close(mods);
    (void)remove(REGISTRY);
    (void)remove(REGISTRY_FOLDER);
    return status;
}

/* The next three are below the ABI, so only the sanitizers judge them. */
static rgl_status read_art(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)path, (void)error;
    Pool pool = {0};
    Writer out = {0};
    Reader reader = reader_at(file, 0);
    const OwnArt art = read_own_art(&reader, &pool);
    if (!pool.exhausted)
        write_own_art(&out, &art, ART_DIFFERENCES);
    writer_free(&out);
    pool_free(&pool);
    return RGL_OK;
}

static rgl_status read_pvo(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)path, (void)error;
    Pool pool = {0};
    Pvo pvo;
    if (pvo_decode(file, &pool, &pvo, &(Error){0}))
        pvo_encode(&pvo, &pool);
    pool_free(&pool);
    return RGL_OK;
}

static rgl_status read_bank(rgl_world *world, const char *path, Bytes file, rgl_error *error)
{
    (void)world, (void)path, (void)error;
    Pool pool = {0};
    Error ignored;
    for (uint32_t i = 0; software_bank_check(file, &ignored) && i < 4; i++)
        if (software_bank_has_image(file, i))
            software_bank_image(file, i, &pool, &(Image){0}, &ignored);
    pool_free(&pool);
    return RGL_OK;
}

static uint64_t hash_of_map(void)
{
    uint64_t hash = 0;
    PROMISE(hash_file("Redguard/maps/ROOM.RGM", &hash, &(Error){0}));
    return hash;
}

/* A byte picks the reader, and two more the place that fails. seeds.py reads this list. */
void fuzz_starved(Bytes input)
{
    static const struct {
        const char *path;
        Reading *read;
    } readers[] = {{"table.json", read_table},
                   {"table.rgc", read_table},
                   {"surfaces.json", read_surfaces},
                   {"patch.json", read_patch},
                   {"mod.rgmod", read_patch},
                   {"snapshot", read_snapshot},
                   {"labels", read_labels},
                   {"pack", read_pack},
                   {"art", read_art},
                   {"pvo", read_pvo},
                   {"bank", read_bank},
                   {"installed.rgmod", install},
                   {"installed.json", read_registry}};
    Reader reader = reader_at(input, 0);
    const size_t choice = read_u8(&reader) % COUNT_OF(readers);
    const uint16_t place = read_u16(&reader);
    const Bytes file = read_bytes(&reader, remaining(&reader));
    rgl_world *world = open_room();
    rgl_error error = {0};
    put_file(readers[choice].path, file);
    const uint64_t map = hash_of_map();
    fail_allocation(place);
    const rgl_status status = readers[choice].read(world, readers[choice].path, file, &error);
    fail_allocation(0);
    PROMISE(status == RGL_OK || error.message[0]);
    PROMISE(hash_of_map() == map);
    PROMISE(!rgl_world_bake(world, &(rgl_bake_options){.threads = 1}, NULL, NULL));
    rgl_world_close(world);
}
