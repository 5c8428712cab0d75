#include "world/assembly.h"

#include "base/limits.h"
#include "store/companions.h"
#include "store/snapshot.h"
#include "world/editing.h"
#include "world/placing.h"
#include "world/scenery.h"
#include "world/skies.h"
#include "world/terrain.h"

static bool read_settings(World *world, Error *error)
{
    const Sources *sources = &world->sources;
    const SourceFile *ini = &sources->world_ini;
    WorldList list;
    if (!world_ini_list(ini->bytes, &world->pool, &list, error) ||
        !world_ini_settings(ini->bytes, sources->world_id, ini->path, &world->warnings,
                            &world->settings, error))
        return BLAME(error, ini->path);
    const WorldEntry *entry = world_list_find(&list, sources->world_id);
    if (!entry)
        return FAIL_IN(error, ini->path, ERROR_NOT_FOUND, "has no world %u", sources->world_id);
    world->entry = *entry;
    world->all_worlds = list;
    for (const WorldEntry *other = list.entries; other < list.entries + list.count; other++)
        if (name_equal(&other->map, &entry->map))
            POOL_PUSH(&world->pool, world->siblings, *other);
    world->label = world_label(&list, entry);
    world->map_name = name_without_extension(&entry->map);
    const char *system_path = sources->system_ini.path ? sources->system_ini.path : "SYSTEM.INI";
    return system_ini_decode(sources->system_ini.bytes, system_path, &world->warnings,
                             &world->system, error) ||
           BLAME(error, system_path);
}

static bool fail_missing(const World *world, const Name *name, const char *noun, Error *error)
{
    const char *folder = world->sources.art_folder.path;
    return FAIL_IN(error, folder ? folder : "fxart", ERROR_NOT_FOUND,
                   "has no %s, the %s of world %u", name->text, noun, world->entry.id);
}

static bool read_palette(World *world, Error *error)
{
    if (name_is_empty(&world->entry.palette))
        return FAIL_IN(error, world->sources.world_ini.path, ERROR_FORMAT,
                       "has no world_palette[%u] line, so the world has no colours",
                       world->entry.id);
    SourceFile file;
    /* Own images are matched to the siblings' too. One that cannot be read fails only its own
     * world. */
    FOR_EACH (const WorldEntry, sibling, world->siblings)
        if (!sources_load_art(&world->sources, &sibling->palette, &file, error) &&
            error->kind == ERROR_MEMORY)
            return false;
    if (!sources_load_art(&world->sources, &world->entry.palette, &file, error))
        return false;
    if (!file.path)
        return fail_missing(world, &world->entry.palette, "palette", error);
    if (!col_decode(file.bytes, &world->palette, error))
        return BLAME(error, file.path);
    if (!world->sources.as_stored)
        palette_convert(&world->palette);
    return true;
}

static bool place_everything(Catalog *catalog, Error *error)
{
    World *world = catalog->cache.world;
    const SystemSettings *loads = &world->system;
    Name archive_name = name_with_extension(&world->map_name, ".ROB");
    if (!sources_load_archive(&world->sources, error))
        return false;
    if (!world->sources.archive_path)
        return fail_missing(world, &archive_name, "model archive", error);
    if (loads->statics && !place_statics(catalog, error))
        return false;
    if (loads->objects && !place_objects(catalog, error))
        return false;
    if (loads->sprites && !place_sprites(catalog, error))
        return false;
    if (loads->ropes && !place_ropes(catalog, error))
        return false;
    if (!place_markers(world, error) || !place_terrain(&catalog->cache, error))
        return false;
    return banks_seal(&catalog->cache.banks, error);
}

static bool build(World *world, Error *error)
{
    if (!rgm_decode(world->sources.map.bytes, &world->rgm, error))
        return false;
    if (!read_settings(world, error) || !read_palette(world, error))
        return false;
    if (!world_read_skies(world, error) || !catalog_create(world, error))
        return false;
    return catalog_finish(world, place_everything(world->catalog, error), error) &&
           world_start_editing(world, error);
}

/* Whatever stops the comparison is named by the save that would mend it. */
static bool warn_if_out_of_step(World *world, Error *error)
{
    bool in_step = true;
    if (!companions_in_step(&world->sources, &in_step, error))
        return error->kind != ERROR_MEMORY;
    if (!in_step)
        warn(&world->warnings, world->sources.map.path,
             "its PVO, archive or own textures are out of step with it, as after another tool has "
             "rewritten the "
             "maps; repairing the mods, or any save, puts that right");
    return !world->warnings.pool.exhausted || FAIL_MEMORY(error);
}

bool world_open(const OpenRequest *request, World *world, Error *error)
{
    if (!sources_open(request, &world->sources, &world->warnings, error) ||
        !sources_fetch_skies(&world->sources, &world->sources.art_folder, error))
        return false;
    return (build(world, error) && warn_if_out_of_step(world, error)) ||
           BLAME(error, world->sources.map.path);
}

bool world_restore(Bytes snapshot, const char *root, World *world, Error *error)
{
    if (!snapshot_decode(snapshot, &world->sources, error) ||
        !sources_move_game(&world->sources, root, error))
        return false;
    return build(world, error) || BLAME(error, world->sources.map.path);
}

static bool take_terrain(const World *world, const WorldEntry *entry, Sources *sources,
                         Error *error)
{
    Folder root;
    Folder maps;
    if (name_equal(&entry->terrain, &world->entry.terrain))
        return true;
    if (!folder_list(sources->root, &sources->pool, &root, error) ||
        !folder_list(folder_find(&root, "MAPS"), &sources->pool, &maps, error))
        return false;
    sources->terrain = (SourceFile){.path = folder_find(&maps, entry->terrain.text)};
    return !sources->terrain.path || file_read(sources->terrain.path, MAX_FILE_BYTES,
                                               &sources->pool, &sources->terrain.bytes, error);
}

bool world_open_sibling(const World *world, uint32_t id, World *sibling, Error *error)
{
    const WorldEntry *entry = world_list_find(&world->all_worlds, id);
    Sources *sources = &sibling->sources;
    if (!entry || !name_equal(&entry->map, &world->entry.map))
        return FAIL_IN(error, world->sources.world_ini.path, ERROR_NOT_FOUND,
                       "has no world %u that uses %s", id, world->entry.map.text);
    if (!sources_copy(&world->sources, sources, error) ||
        !take_terrain(world, entry, sources, error))
        return false;
    sources->world_id = id;
    /* A snapshot of release 0.1.0 has only its own world's palette. */
    if (!sources_kept_art(sources, &entry->palette).path && !sources_reach_game(sources, error))
        return false;
    return build(sibling, error) || BLAME(error, sources->map.path);
}
