#include "store/sources.h"

#include "base/limits.h"
#include "base/system.h"
#include "store/archive_file.h"
#include "store/game_file.h"

#include <stdlib.h>

static bool read_if_present(const char *path, size_t limit, Pool *pool, SourceFile *file,
                            Error *error)
{
    *file = (SourceFile){.path = path};
    return !path || file_read(path, limit, pool, &file->bytes, error);
}

static bool load(const char *path, FileKind kind, Pool *scratch, Warnings *warnings, GameFile *file,
                 Error *error)
{
    if (!transaction_settle(path, warnings, error))
        return false;
    if (!game_file_load(file, path, kind, scratch, warnings, error))
        return false;
    if (!file->exists)
        return fail_system(error, path, "read");
    if (!file->readable)
        *error = file->trouble;
    return file->readable;
}

static SourceFile keep_file(Sources *sources, const GameFile *file)
{
    Pool *pool = &sources->pool;
    FOR_EACH (const uint64_t, stamp, file->lineage.stamps)
        POOL_PUSH(pool, sources->stamps[file->kind], *stamp);
    const uint8_t *data = POOL_COPY(pool, file->bytes.data, file->bytes.size);
    return (SourceFile){file->path, {data, file->bytes.size}};
}

static Name archive_name(const Sources *sources)
{
    const Name stem = name_without_extension(&sources->map_name);
    return name_with_extension(&stem, ".ROB");
}

/* The map's own archive if it has one, and else the game's. */
static bool find_archive(Sources *sources, GameFile *map, Pool *scratch, Warnings *warnings,
                         Error *error)
{
    Pool *pool = &sources->pool;
    CompanionPaths own;
    if (!find_companions(map->path, sources->root, scratch, &own, error))
        return false;
    const bool has_own = path_exists(own.archive);
    const char *path =
        has_own ? own.archive : folder_find(&sources->art_folder, archive_name(sources).text);
    sources->archive_path = path ? pool_format(pool, "%s", path) : NULL;
    if (has_own && !own.game &&
        !folder_list(path_parent(pool, path), pool, &sources->art_beside, error))
        return false;
    if (!game_file_recall_art(map, path, has_own, scratch, warnings, error))
        return false;
    FOR_EACH (const OwnModel, model, map->art.models)
        own_art_copy_in(&sources->own, model, pool);
    return true;
}

/* A given map is read first, so that a file of another type is not asked which world it is. */
static bool read_map_and_ini(const OpenRequest *request, const Game *game, Sources *sources,
                             Pool *scratch, Warnings *warnings, Error *error)
{
    GameFile map;
    GameFile ini;
    const WorldEntry *entry = NULL;
    if (game->given_map && !load(game->given_map, FILE_MAP, scratch, warnings, &map, error))
        return false;
    if (!game_choose_world(game, request->world, warnings, &entry, error))
        return false;
    const char *own = folder_find(&game->maps, entry->map.text);
    if (!game->given_map && !own)
        return FAIL_IN(error, game->root.path, ERROR_NOT_FOUND,
                       "world %u uses the map %s, which is not in the maps folder", entry->id,
                       entry->map.text);
    if (!game->given_map && !load(own, FILE_MAP, scratch, warnings, &map, error))
        return false;
    if (game->given_map && own && !game_file_borrow_past(&map, own, scratch, warnings, error))
        return false;
    if (!load(game->world_ini.path, FILE_INI, scratch, warnings, &ini, error))
        return false;
    sources->world_id = entry->id;
    sources->map_name = entry->map;
    if (!find_archive(sources, &map, scratch, warnings, error))
        return false;
    sources->map = keep_file(sources, &map);
    sources->world_ini = keep_file(sources, &ini);
    sources->lineage = lineage_join(&map.lineage, &ini.lineage, &sources->pool);
    return !sources->pool.exhausted || FAIL_MEMORY(error);
}

bool sources_open(const OpenRequest *request, Sources *sources, Warnings *warnings, Error *error)
{
    Pool *pool = &sources->pool;
    Game game;
    if (!game_open(request->source, request->root, request->world_ini, pool, warnings, &game,
                   error))
        return false;
    sources->as_stored = request->as_stored;
    sources->npl = request->npl;
    sources->root = game.root.path;
    sources->ini_is_apart = game.ini_is_apart;
    sources->art_folder = game.art;
    sources->is_software = game.is_software;
    if (game.is_software)
        warn(warnings, game.root.path,
             "has only the software renderer's art (3dart); the colours are those of the Glide "
             "engine with flat normals");
    Pool scratch = {0};
    bool read = read_map_and_ini(request, &game, sources, &scratch, warnings, error);
    pool_free(&scratch);
    if (!read)
        return false;
    const char *system_ini = folder_find(&game.root, "SYSTEM.INI");
    if (!read_if_present(system_ini, MAX_INI_BYTES, pool, &sources->system_ini, error))
        return false;
    const Name *terrain = &world_list_find(&game.worlds, sources->world_id)->terrain;
    return read_if_present(folder_find(&game.maps, terrain->text), MAX_FILE_BYTES, pool,
                           &sources->terrain, error);
}

SourceFile sources_kept_art(const Sources *sources, const Name *name)
{
    uint32_t kept = index_find(&sources->art_by_name, hash_name(name));
    return kept == NO_INDEX ? (SourceFile){0} : sources->art.items[kept].file;
}

bool sources_read_art(const Sources *sources, const Name *name, Pool *pool, SourceFile *file,
                      Error *error)
{
    const char *beside = folder_find(&sources->art_beside, name->text);
    return read_if_present(beside ? beside : folder_find(&sources->art_folder, name->text),
                           MAX_FILE_BYTES, pool, file, error);
}

bool sources_reach_game(Sources *sources, Error *error)
{
    Folder root;
    if (sources->art_folder.path || !path_exists(sources->root))
        return true;
    return folder_list(sources->root, &sources->pool, &root, error) &&
           list_art(&root, sources->is_software, &sources->pool, &sources->art_folder, error);
}

bool sources_keep_art(Sources *sources, const Name *name, SourceFile file, Error *error)
{
    uint64_t key = hash_name(name);
    if (index_find(&sources->art_by_name, key) != NO_INDEX)
        return true;
    ArtFile art = {*name, file};
    return (ARRAY_PUSH(sources->art, art) &&
            index_add(&sources->art_by_name, key, (uint32_t)sources->art.count - 1)) ||
           FAIL_MEMORY(error);
}

bool sources_load_art(Sources *sources, const Name *name, SourceFile *file, Error *error)
{
    *file = sources_kept_art(sources, name);
    return file->path || (sources_read_art(sources, name, &sources->pool, file, error) &&
                          (!file->path || sources_keep_art(sources, name, *file, error)));
}

bool sources_peek_archive(const Sources *sources, Pool *pool, Archive *archive, Error *error)
{
    *archive = sources->archive;
    if (archive->file.size)
        return true;
    Warnings seen_on_opening = {0};
    ArchiveFile found;
    const bool loaded =
        archive_file_load(sources->archive_path, pool, &seen_on_opening, &found, error);
    warnings_free(&seen_on_opening);
    if (loaded)
        *archive = found.base;
    return loaded;
}

bool sources_load_archive(Sources *sources, Error *error)
{
    const Name name = archive_name(sources);
    const SourceFile file = sources_kept_art(sources, &name);
    Archive archive = sources->archive;
    if (!archive.file.size && file.path) {
        sources->archive_path = file.path;
        if (!rob_decode(file.bytes, &sources->pool, &archive, error))
            return BLAME(error, file.path);
    } else if (!sources_peek_archive(sources, &sources->pool, &archive, error)) {
        return false;
    }
    sources->archive = archive;
    return !archive.file.size ||
           sources_keep_art(sources, &name, (SourceFile){sources->archive_path, archive.file},
                            error);
}

Name sources_adopt_model(Sources *sources, const OwnModel *model)
{
    const Name *name = &model->segment.name;
    const OwnModel *known = own_model(&sources->own, name);
    if (archive_find(&sources->archive, name) || (known && known->key != own_model_key(model)))
        return own_art_add_model(&sources->own, model, name->text, &sources->archive,
                                 &sources->pool);
    own_art_copy_in(&sources->own, model, &sources->pool);
    return *name;
}

uint32_t sources_first_prop(const Sources *sources)
{
    uint32_t count = 0;
    FOR_EACH (const Record, record, sources->lineage.current.records)
        count += kind_is_prop(record->kind);
    return count;
}

void sources_free(Sources *sources)
{
    free(sources->art.items);
    index_free(&sources->art_by_name);
    pool_free(&sources->pool);
    *sources = (Sources){0};
}

static void move_file(Sources *sources, const char *root, SourceFile *file)
{
    const size_t length = strlen(sources->root);
    if (file->path && strncmp(file->path, sources->root, length) == 0 && file->path[length] &&
        strchr("/\\", file->path[length])) {
        char *path = pool_format(&sources->pool, "%s%s", root, file->path + length);
        /* The snapshot may be from another system. */
        for (char *at = path ? path + strlen(root) : NULL; at && *at; at++)
            if (*at == '/' || *at == '\\')
                *at = SYSTEM_SEPARATOR[0];
        file->path = path;
    }
}

bool sources_move_game(Sources *sources, const char *root, Error *error)
{
    if (!root || strcmp(root, sources->root) == 0)
        return true;
    move_file(sources, root, &sources->map);
    move_file(sources, root, &sources->world_ini);
    move_file(sources, root, &sources->system_ini);
    move_file(sources, root, &sources->terrain);
    FOR_EACH (ArtFile, art, sources->art)
        move_file(sources, root, &art->file);
    sources->root = pool_format(&sources->pool, "%s", root);
    return !sources->pool.exhausted || FAIL_MEMORY(error);
}
