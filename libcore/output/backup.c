#include "output/backup.h"

#include "base/limits.h"
#include "base/system.h"

static const char *backup_path(const char *path, Pool *pool)
{
    return pool_format(pool, "%s.rglight-backup", path);
}

bool backup_keep(const char *path, Bytes contents, Error *error)
{
    Pool scratch = {0};
    const char *backup = backup_path(path, &scratch);
    bool kept = (backup || FAIL_MEMORY(error)) && (system_path_kind(backup, NULL) != PATH_MISSING ||
                                                   file_write(backup, contents, error));
    pool_free(&scratch);
    return kept;
}

static bool restore(const char *path, Pool *pool, bool *found, Error *error)
{
    Bytes contents;
    const char *backup = backup_path(path, pool);
    *found = backup && system_path_kind(backup, NULL) != PATH_MISSING;
    return (backup || FAIL_MEMORY(error)) &&
           (!*found || (file_read(backup, MAX_FILE_BYTES, pool, &contents, error) &&
                        file_write(path, contents, error)));
}

bool backup_restore(const char *path, bool *found, Error *error)
{
    Pool scratch = {0};
    const char *on_disk = NULL;
    bool restored =
        path_to_write(path, &scratch, &on_disk, error) && restore(on_disk, &scratch, found, error);
    pool_free(&scratch);
    return restored;
}
