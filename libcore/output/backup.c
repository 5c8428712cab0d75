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

bool backup_restore(const char *path, bool *found, Error *error)
{
    Pool scratch = {0};
    Bytes contents;
    const char *backup = backup_path(path, &scratch);
    *found = backup && system_path_kind(backup, NULL) != PATH_MISSING;
    bool restored = (backup || FAIL_MEMORY(error)) &&
                    (!*found || (file_read(backup, MAX_FILE_BYTES, &scratch, &contents, error) &&
                                 file_write(path, contents, error)));
    pool_free(&scratch);
    return restored;
}
