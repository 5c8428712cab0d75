/* What comes from strangers: patches, mods, packs and their art; and the list of installed mods. */
#include "targets.h"

#include "base/delta.h"
#include "base/files.h"
#include "base/limits.h"
#include "document/own_art_bytes.h"

#include <stdio.h>
#include <sys/stat.h>

static void check_printable(const char *text, bool has_lines)
{
    for (; *text; text++)
        PROMISE(((uint8_t)*text >= ' ' && *text != 0x7F) || (has_lines && *text == '\n'));
}

static void check_texts(const rgl_mod_info *info)
{
    const char *const lines[] = {info->name, info->version, info->author, info->maps};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        check_printable(lines[i], false);
    check_printable(info->description, true);
}

/* Only what the game could not load keeps it from being saved. */
static void try_saving(rgl_world *world)
{
    const rgl_status status =
        rgl_world_save(world, &(rgl_save_options){.dry_run = 1, .overwrite = 1}, NULL, NULL);
    PROMISE(status == RGL_OK || status == RGL_ERROR_MISMATCH);
}

/* What is written can be read. */
static void pack_again(const rgl_world *world, const rgl_mod_info *info)
{
    const rgl_mod_options options = {
        .name = info->name, .version = info->name, .description = info->description};
    rgl_patch *again = NULL;
    (void)remove("again.rgmod");
    if (!rgl_mod_write(&world, 1, &options, "again.rgmod", NULL))
        PROMISE(!rgl_patch_read("again.rgmod", &again, NULL));
    rgl_patch_close(again);
}

static bool is_unedited(const rgl_world *world)
{
    uint32_t count = 0;
    return !rgl_world_list_edits(world, RGL_BASELINE_OPENED, NULL, 0, &count, NULL) && !count;
}

/* In a world that has forgotten it, over edits of a light that it added, and under itself as
 * another mod. */
static void apply_over_itself(rgl_world *world, rgl_patch *patch)
{
    static const uint8_t only_a_fit[] = "{\"fits\": [{}]}";
    rgl_world_info info = {0};
    PROMISE(!rgl_world_use_patch(world, patch, RGL_PATCH_OVERWRITE, NULL, NULL));
    PROMISE(!rgl_world_get_info(world, &info, NULL));
    PROMISE(!rgl_world_load_labels(world, only_a_fit, sizeof only_a_fit - 1, NULL));
    rgl_world_use_patch(world, patch, RGL_PATCH_OVERWRITE, NULL, NULL);
    rgl_world_set_light(world, &(rgl_light){{99, 0, 99}, info.unused_light_id - 1, .active = 1},
                        NULL);
    rgl_world_use_patch(world, patch, RGL_PATCH_KEEP, NULL, NULL);
    rgl_world_remove_light(world, info.unused_light_id - 1, NULL);
    rgl_world_use_patch(world, patch, RGL_PATCH_KEEP, NULL, NULL);
    rgl_patch *another = NULL;
    if (!rgl_patch_read("again.rgmod", &another, NULL))
        rgl_world_use_patch(world, another, RGL_PATCH_KEEP, NULL, NULL);
    rgl_patch_close(another);
    PROMISE(!rgl_world_revert(world, RGL_BASELINE_OPENED, NULL, 0, NULL));
}

/* Applied again it changes nothing, and taken out it leaves nothing. */
static void try_patch(const char *path, Bytes contents)
{
    rgl_error error;
    rgl_patch *patch = NULL;
    rgl_mod_info info = {0};
    put_file(path, contents);
    if (rgl_patch_read(path, &patch, &error)) {
        check_printable(error.message, false);
        return;
    }
    PROMISE(!rgl_patch_get_mod_info(patch, &info, NULL) && info.name[0]);
    check_texts(&info);
    rgl_world *world = open_room();
    uint32_t count = 0;
    if (rgl_world_use_patch(world, patch, RGL_PATCH_OVERWRITE, NULL, &error)) {
        check_printable(error.message, false);
    } else {
        rgl_world_bake(world, &(rgl_bake_options){.threads = 1}, NULL, NULL);
        PROMISE(!rgl_world_get_stamp(world, &count, NULL) && count);
        try_saving(world);
        pack_again(world, &info);
        PROMISE(!rgl_world_use_patch(world, patch, RGL_PATCH_OVERWRITE, &count, NULL) && !count);
        PROMISE(!rgl_world_use_patch(world, patch, RGL_PATCH_REMOVE, NULL, NULL));
        PROMISE(is_unedited(world));
        apply_over_itself(world, patch);
    }
    PROMISE(is_unedited(world));
    rgl_world_close(world);
    rgl_patch_close(patch);
}

#define LONG_NAME "a name that is longer than that of a mod may be"

void fuzz_patch(Bytes input)
{
    static const char *const names[] = {"patch.json", "patch", ".json", LONG_NAME LONG_NAME};
    try_patch(names[input.size % COUNT_OF(names)], input);
}

void fuzz_mod(Bytes input)
{
    Writer file = enveloped("RGLMOD\r\n", input);
    try_patch("mod.rgmod", bytes_start_with(input, "RGL") ? input : written(&file));
    writer_free(&file);
}

void fuzz_pack(Bytes input)
{
    Writer file = enveloped("RGLMPACK", input);
    const Bytes given = bytes_start_with(input, "RGL") ? input : written(&file);
    rgl_world *world = open_room();
    rgl_error error = {0};
    const rgl_status status = carry_pack(world, given, &error);
    PROMISE(status == RGL_OK || error.message[0]);
    try_saving(world);
    rgl_world_close(world);
    writer_free(&file);
}

/* Through a mod's form, each model comes back as it was. */
static void check_differences(const OwnArt *art, Pool *pool)
{
    Writer out = {0};
    write_own_art(&out, art, ART_DIFFERENCES);
    Reader reader = reader_at(written(&out), 0);
    const ModModels stored = read_mod_models(&reader, pool);
    PROMISE(!reader.overrun && stored.count == art->models.count);
    for (size_t i = 0; i < stored.count; i++) {
        const OwnModel *model = &art->models.items[i];
        size_t room = SIZE_MAX;
        OwnModel again;
        Error error;
        PROMISE(rebuild_mod_model(&stored.items[i], model->ancestor.segment, &room, pool, &again,
                                  &error));
        PROMISE(bytes_equal(again.segment.whole, model->segment.whole) && again.key == model->key);
    }
    writer_free(&out);
}

void fuzz_own_art(Bytes input)
{
    Pool pool = {0};
    Reader reader = reader_at(input, 0);
    const OwnArt art = read_own_art(&reader, &pool);
    if (!reader.overrun)
        check_differences(&art, &pool);
    pool_free(&pool);
}

/* The first byte tells how much of the rest is the base. */
void fuzz_delta(Bytes input)
{
    Pool pool = {0};
    Writer delta = {0};
    Reader reader = reader_at(input, 0);
    const Bytes base = read_bytes(&reader, read_u8(&reader));
    const Bytes rest = read_bytes(&reader, remaining(&reader));
    Bytes made;
    PROMISE(!apply_delta(base, rest, 1000, &pool, &made) || made.size <= 1000);
    write_delta(&delta, base, rest);
    PROMISE(apply_delta(base, written(&delta), rest.size, &pool, &made) && bytes_equal(made, rest));
    writer_free(&delta);
    pool_free(&pool);
}

#define COPY "Redguard/rglight-mods/0123456789abcdef.rgmod"

static void put_mod(const char *path)
{
    static rgl_world *world;
    world = world ? world : open_room();
    PROMISE(
        !rgl_world_set_environment(world, &(rgl_environment){{1, 2, 3}, {4, 5, 6}, 7, 8}, NULL));
    PROMISE(path_exists(path) || !rgl_mod_write((const rgl_world *[]){world}, 1, NULL, path, NULL));
}

/* No mod is in the game, so removing one changes only the list. */
void fuzz_registry(Bytes input)
{
    rgl_mods *mods = NULL;
    rgl_mod_info info = {0};
    (void)mkdir("Redguard/rglight-mods", 0777);
    put_file("Redguard/rglight-mods/installed.json", input);
    put_mod(COPY);
    if (rgl_mods_open("Redguard", &mods, NULL))
        return;
    for (uint32_t i = 0; !rgl_mods_get(mods, i, &info, NULL); i++)
        check_texts(&info);
    for (uint32_t i = 0; rgl_mods_get_trouble(mods, i); i++)
        check_printable(rgl_mods_get_trouble(mods, i), false);
    const uint32_t count = rgl_mods_count(mods);
    rgl_patch *another = NULL;
    if (count == MAX_MODS && !rgl_patch_read(COPY, &another, NULL))
        PROMISE(rgl_mods_install(mods, another, RGL_PATCH_APPLY, NULL, NULL));
    rgl_patch_close(another);
    if (count && !rgl_mods_remove(mods, info.name, NULL, NULL))
        PROMISE(rgl_mods_count(mods) == count - 1);
    rgl_mods_close(mods);
}
