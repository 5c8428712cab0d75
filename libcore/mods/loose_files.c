#include "mods/loose_files.h"

#include "base/limits.h"
#include "mods/manager_texts.h"
#include "store/game_file.h"

typedef struct Export {
    PatchBatch batch;
    const Patch *mod;
    const char *folder, *maps, *art;
    const char *ini; /* It is never written. */
    bool made_folder;
    SaveReport *report;
} Export;

/* ---- The unedited game ---- */

/* The backup also lacks what other programs have done since to the scripts. */
static bool forget_edits(Sources *sources, Error *error)
{
    Pool *pool = &sources->pool;
    History history;
    if (!history_open(sources->map.path, pool, &history, error))
        return false;
    Lineage map = lineage_part(&sources->lineage, FILE_MAP, pool);
    Lineage ini = lineage_part(&sources->lineage, FILE_INI, pool);
    if (path_exists(history.backup)) {
        if (!file_read(history.backup, MAX_FILE_BYTES, pool, &sources->map.bytes, error) ||
            !read_records(FILE_MAP, sources->map.bytes, pool, &map.current, error))
            return BLAME(error, history.backup);
    } else if (count_edits_between(&map.original, &map.current, EVERY_WORLD)) {
        return FAIL_IN(error, sources->map.path, ERROR_NOT_FOUND,
                       "has edits but no backup, so the unedited map is not known");
    }
    map = (Lineage){.original = map.current, .current = map.current};
    ini = (Lineage){.original = ini.original, .current = ini.original};
    sources->lineage = lineage_join(&map, &ini, pool);
    memset(sources->stamps, 0, sizeof sources->stamps);
    return !pool->exhausted || FAIL_MEMORY(error);
}

static bool use_on_unedited_game(Export *job, Error *error)
{
    FOR_EACH (const PatchWorld, world, job->mod->worlds) {
        BatchMap *map = NULL;
        if (!batch_map_of(&job->batch, world->id, &map, error))
            return false;
    }
    FOR_EACH (BatchMap, map, job->batch.maps)
        if (!forget_edits(&map->sources, error))
            return false;
    return batch_use(&job->batch, job->mod, PATCH_APPLY, error);
}

/* ---- The folder ---- */

static bool check_folder(Export *job, const char *given, Error *error)
{
    Pool *pool = &job->batch.pool;
    Folder entries;
    Folder game;
    if (!path_absolute(given, pool, &job->folder, error) ||
        !folder_list(job->folder, pool, &entries, error))
        return false;
    if (system_path_kind(job->folder, NULL) != PATH_FOLDER || entries.count)
        return FAIL_IN(error, given, ERROR_ARGUMENT, "is not a new or empty folder");
    job->maps = path_join(pool, job->folder, "maps");
    job->art = path_join(pool, job->folder, "fxart");
    job->ini = path_join(pool, job->folder, "WORLD.INI");
    const char *any_map = path_join(pool, job->maps, "ANY.RGM");
    if (pool->exhausted)
        return FAIL_MEMORY(error);
    if (!find_game_above(any_map, pool, &game, error))
        return false;
    return !game.path || FAIL_IN(error, given, ERROR_ARGUMENT,
                                 "is too near the game's own files; choose a folder outside it");
}

static bool prepare_folder(Export *job, const char *given, Error *error)
{
    job->made_folder = !path_exists(given);
    if (job->made_folder && !system_make_folder(given))
        return fail_system(error, given, "written");
    if (!check_folder(job, given, error)) {
        job->maps = NULL;
        return false;
    }
    return system_make_folder(job->maps) || fail_system(error, job->maps, "written");
}

static void remove_empty_folders(const Export *job, const char *given)
{
    if (job->maps) {
        system_remove_folder(job->maps);
        system_remove_folder(job->art);
    }
    if (job->made_folder)
        system_remove_folder(given);
}

/* ---- The files ---- */

static bool make_products(Export *job, Error *error)
{
    Pool *pool = &job->batch.pool;
    SaveRequest request = {.description = "", .dry_run = true, .with_contents = true};
    WorldSave *saves = batch_list_saves(&job->batch, &request.world_count);
    for (size_t i = 0; saves && i < request.world_count; i++) {
        saves[i].map_path = path_join(pool, job->maps, path_name(saves[i].sources->map.path));
        saves[i].ini_path = job->ini;
    }
    request.worlds = saves;
    return pool->exhausted ? FAIL_MEMORY(error) : save_worlds(&request, job->report, error);
}

static EditSet list_ini_edits(PatchBatch *batch)
{
    EditSet all = {0};
    FOR_EACH (BatchMap, map, batch->maps) {
        FOR_EACH (Draft, draft, map->drafts) {
            const EditSet edits = draft_edits(draft, &draft->opened->original, &batch->pool);
            FOR_EACH (const Edit, edit, edits)
                if (kind_is_setting(edit->after.kind))
                    POOL_PUSH(&batch->pool, all, *edit);
        }
    }
    return all;
}

/* It would only hide other mods' changes to that map. */
static bool is_unedited_map(const PatchBatch *batch, const FileWrite *product)
{
    FOR_EACH (BatchMap, map, batch->maps)
        if (bytes_equal(map->sources.map.bytes, product->contents))
            return true;
    return false;
}

static bool stage_files(Export *job, Transaction *transaction, Error *error)
{
    Pool *pool = &job->batch.pool;
    const EditSet ini_edits = list_ini_edits(&job->batch);
    FOR_EACH (const FileWrite, product, job->report->products) {
        FileWrite file = {product->path, product->contents, NULL};
        if (has_extension(product->path, ".INI")) {
            file.path = path_join(pool, job->folder, "INI Changes.txt");
            if (!write_ini_changes(product->contents, &ini_edits, pool, &file.contents, error))
                return false;
        }
        if (file.contents.size && !is_unedited_map(&job->batch, &file))
            transaction_write(transaction, file);
    }
    transaction_write(transaction, (FileWrite){path_join(pool, job->folder, "About.txt"),
                                               write_about_text(&job->mod->texts, pool), NULL});
    return !pool->exhausted || FAIL_MEMORY(error);
}

static bool write_files(Export *job, Error *error)
{
    SaveReport *report = job->report;
    Transaction transaction = {.pool = &job->batch.pool, .warnings = &report->warnings};
    if (!stage_files(job, &transaction, error))
        return false;
    report->written.count = 0;
    FOR_EACH (const FileWrite, file, transaction.writes)
        POOL_PUSH(&report->pool, report->written, pool_format(&report->pool, "%s", file->path));
    return report->pool.exhausted ? FAIL_MEMORY(error) : transaction_commit(&transaction, error);
}

bool export_loose_files(const char *game, const Patch *mod, const char *folder, SaveReport *report,
                        Error *error)
{
    Export job = {.mod = mod, .report = report};
    const bool done =
        batch_start(&job.batch, &(OpenRequest){.source = game}, &report->warnings, error) &&
        use_on_unedited_game(&job, error) && prepare_folder(&job, folder, error) &&
        make_products(&job, error) && write_files(&job, error);
    remove_empty_folders(&job, folder);
    batch_free(&job.batch);
    return done;
}
