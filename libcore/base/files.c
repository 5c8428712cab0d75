#include "base/files.h"

#include "base/system.h"
#include "base/writer.h"

#include <errno.h>
#include <stdlib.h>

bool file_read(const char *path, size_t size_limit, Pool *pool, Bytes *contents, Error *error)
{
    uint64_t size = 0;
    PathKind kind = system_path_kind(path, &size);
    if (kind == PATH_MISSING)
        return fail_system(error, path, "read");
    if (kind != PATH_FILE)
        return FAIL_IN(error, path, ERROR_IO, "is not an ordinary file");
    if (size > size_limit)
        return FAIL_IN(error, path, ERROR_LIMIT, "is over the limit of %zu MB for such a file",
                       size_limit >> 20);
    uint8_t *data = POOL_ARRAY(pool, uint8_t, (size_t)size + 1);
    if (!data)
        return FAIL_MEMORY(error);
    FILE *file = system_open_to_read(path);
    if (!file)
        return fail_system(error, path, "read");
    *contents = (Bytes){data, fread(data, 1, (size_t)size, file)};
    bool whole = !ferror(file) || fail_system(error, path, "read");
    (void)fclose(file);
    return whole;
}

static bool write_and_close(FILE *file, Bytes contents)
{
    bool whole =
        (contents.size == 0 || fwrite(contents.data, 1, contents.size, file) == contents.size) &&
        system_flush_to_disk(file);
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!whole)
        errno = cause;
    return whole && closed;
}

bool file_create(const char *path, const char *like, Bytes contents)
{
    FILE *file = system_create_like(path, like);
    if (!file)
        return false;
    if (!write_and_close(file, contents)) {
        system_remove(path);
        return false;
    }
    system_flush_name(path);
    return true;
}

bool file_to_replace(const char *path, Pool *pool, const char **target, Error *error)
{
    PathKind kind = system_path_kind(path, NULL);
    *target = path;
    if (kind == PATH_MISSING)
        return true;
    if (kind != PATH_FILE)
        return FAIL_IN(error, path, ERROR_IO, "cannot be written: it is not an ordinary file");
    /* A rename would get past a read-only flag, and would replace a link instead of its target. */
    if (!system_can_write(path))
        return fail_system(error, path, "written");
    return path_absolute(path, pool, target, error);
}

static bool replace_through_temporary(const char *path, Bytes contents, Pool *pool, Error *error)
{
    const char *target = NULL;
    if (!file_to_replace(path, pool, &target, error))
        return false;
    const char *temporary = pool_format(pool, "%s.%08x.tmp", target, (uint32_t)system_nonce());
    if (!temporary)
        return FAIL_MEMORY(error);
    if (!file_create(temporary, target, contents))
        return fail_system(error, path, "written");
    if (system_replace(temporary, target))
        return true;
    system_remove(temporary);
    return fail_system(error, path, "written");
}

bool file_write(const char *path, Bytes contents, Error *error)
{
    Pool scratch = {0};
    bool done = replace_through_temporary(path, contents, &scratch, error);
    pool_free(&scratch);
    return done;
}
