#include "base/files.h"

#include "base/system.h"
#include "base/writer.h"

#include <errno.h>
#include <stdlib.h>

enum {
    TEMPORARY_NAMES = 1000
};

static bool fail_system(Error *error, const char *path, const char *action)
{
    if (errno == ENOMEM)
        return FAIL_MEMORY(error);
    return FAIL_IN(error, path, errno == ENOENT ? ERROR_NOT_FOUND : ERROR_IO, "cannot be %s: %s",
                   action, strerror(errno));
}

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

static bool replace_through_temporary(const char *path, Bytes contents, Pool *pool)
{
    for (int attempt = 0; attempt < TEMPORARY_NAMES; attempt++) {
        const char *temporary = pool_format(pool, "%s.%d.tmp", path, attempt);
        if (!temporary) {
            errno = ENOMEM;
            return false;
        }
        FILE *file = system_create_like(temporary, path);
        if (!file && errno == EEXIST)
            continue;
        if (!file)
            return false;
        if (write_and_close(file, contents) && system_replace(temporary, path))
            return true;
        int cause = errno;
        system_remove(temporary);
        errno = cause;
        return false;
    }
    return false;
}

bool file_write(const char *path, Bytes contents, Error *error)
{
    PathKind kind = system_path_kind(path, NULL);
    if (kind == PATH_FOLDER || kind == PATH_OTHER)
        return FAIL_IN(error, path, ERROR_IO, "cannot be written: it is not an ordinary file");
    /* A rename would get past a read-only flag, and would replace a link instead of its target. */
    if (kind == PATH_FILE && !system_can_write(path))
        return fail_system(error, path, "written");
    Pool pool = {0};
    const char *target = path;
    bool done =
        (kind == PATH_MISSING || path_absolute(path, &pool, &target, error)) &&
        (replace_through_temporary(target, contents, &pool) || fail_system(error, path, "written"));
    pool_free(&pool);
    return done;
}

const char *path_join(Pool *pool, const char *folder, const char *name)
{
    if (!folder)
        return NULL;
    bool is_top = folder[0] && system_is_separator(folder[strlen(folder) - 1]);
    return pool_format(pool, "%s%s%s", folder, is_top ? "" : SYSTEM_SEPARATOR, name);
}

const char *path_parent(Pool *pool, const char *path)
{
    if (!path)
        return NULL;
    size_t length = strlen(path);
    while (length > 1 && !system_is_separator(path[length - 1]))
        length--;
    /* "/" and "D:\" are nothing without their separators. */
    bool is_top = length <= 1 || (length == 3 && path[1] == ':');
    return pool_format(pool, "%.*s", (int)(is_top ? length : length - 1), path);
}

bool path_absolute(const char *path, Pool *pool, const char **absolute, Error *error)
{
    char *real = system_real_path(path);
    if (!real)
        return fail_system(error, path, "opened");
    *absolute = pool_format(pool, "%s", real);
    free(real);
    return *absolute || FAIL_MEMORY(error);
}

/* Fails, with errno set, if the folder does not exist. */
static bool resolve_folder(const char *path, Pool *pool, const char **folder, const char **name)
{
    size_t name_at = strlen(path);
    while (name_at > 0 && !system_is_separator(path[name_at - 1]))
        name_at--;
    *name = path + name_at;
    const char *given = pool_format(pool, "%.*s.", (int)name_at, path);
    char *real = given ? system_real_path(given) : NULL;
    *folder = real ? pool_format(pool, "%s", real) : NULL;
    free(real);
    if (pool->exhausted)
        errno = ENOMEM;
    return *folder;
}

bool path_absolute_as_named(const char *path, Pool *pool, const char **absolute, Error *error)
{
    return system_path_kind(path, NULL) == PATH_MISSING
               ? fail_system(error, path, "opened")
               : path_to_write(path, pool, absolute, error);
}

bool path_to_write(const char *path, Pool *pool, const char **absolute, Error *error)
{
    const char *parent = NULL;
    const char *name = NULL;
    Folder folder;
    if (!resolve_folder(path, pool, &parent, &name))
        return fail_system(error, path, "written");
    if (!folder_list(parent, pool, &folder, error))
        return false;
    *absolute = path_join(pool, parent, name);
    for (size_t i = 0; *absolute && i < folder.count; i++)
        if (strcmp(folder.entries[i].path, *absolute) == 0)
            return true;
    for (size_t i = 0; *absolute && i < folder.count; i++)
        if (equal_folded(text_bytes(folder.entries[i].path), *absolute))
            *absolute = folder.entries[i].path;
    return *absolute || FAIL_MEMORY(error);
}

typedef struct Listing {
    const char *path;
    Pool *pool;
    ARRAY(FolderEntry) entries;
} Listing;

static bool add_entry(void *context, const char *name)
{
    Listing *listing = context;
    if (name[0] == '.')
        return true;
    FolderEntry entry = {name_from_field(text_bytes(name)),
                         path_join(listing->pool, listing->path, name)};
    if (entry.path && ARRAY_PUSH(listing->entries, entry))
        return true;
    errno = ENOMEM;
    return false;
}

static int compare_entries(const void *left, const void *right)
{
    const FolderEntry *a = left;
    const FolderEntry *b = right;
    int by_name = strcmp(a->name.text, b->name.text);
    return by_name ? by_name : strcmp(a->path, b->path);
}

static bool keep_sorted(Listing *listing, Folder *folder, Error *error)
{
    size_t count = listing->entries.count;
    FolderEntry *entries = POOL_ARRAY(listing->pool, FolderEntry, count);
    if (!entries)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        entries[i] = listing->entries.items[i];
    sort_items(entries, count, sizeof *entries, compare_entries);
    *folder = (Folder){listing->path, entries, count};
    return true;
}

bool folder_list(const char *path, Pool *pool, Folder *folder, Error *error)
{
    *folder = (Folder){0};
    if (pool->exhausted)
        return FAIL_MEMORY(error);
    if (!path || system_path_kind(path, NULL) != PATH_FOLDER)
        return true;
    Listing listing = {.path = path, .pool = pool};
    bool done =
        (system_list_folder(path, add_entry, &listing) || fail_system(error, path, "listed")) &&
        keep_sorted(&listing, folder, error);
    free(listing.entries.items);
    return done;
}

const char *folder_find(const Folder *folder, const char *name)
{
    size_t low = 0;
    size_t high = folder->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(folder->entries[middle].name.text, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < folder->count && strcmp(folder->entries[low].name.text, name) == 0;
    return found ? folder->entries[low].path : NULL;
}
