/* Whole files in and out, and folders searched as DOS would. */
#pragma once

#include "base/memory.h"
#include "base/names.h"

/* The bytes live in `pool`, and are followed by a NUL that `size` does not count. */
bool file_read(const char *path, size_t size_limit, Pool *pool, Bytes *contents, Error *error);

/* Writes beside `path` and renames, so that the file is whole or as it was. */
bool file_write(const char *path, Bytes contents, Error *error);

/* Both are NULL when memory runs out or when given NULL. `path` must be absolute. */
const char *path_join(Pool *pool, const char *folder, const char *name);
const char *path_parent(Pool *pool, const char *path);

/* The file must exist. The first follows a link to its target; the second keeps the link's own
 * folder and name. Both are spelt as on disk. */
bool path_absolute(const char *path, Pool *pool, const char **absolute, Error *error);
bool path_absolute_as_named(const char *path, Pool *pool, const char **absolute, Error *error);

/* Absolute, and spelt as on disk if a file of that name exists in another letter case. */
bool path_to_write(const char *path, Pool *pool, const char **absolute, Error *error);

typedef struct FolderEntry {
    Name name;
    const char *path; /* Spelt as on disk. */
} FolderEntry;

typedef struct Folder {
    const char *path;
    const FolderEntry *entries;
    size_t count;
} Folder;

/* A path that is NULL or not a folder lists as empty. */
bool folder_list(const char *path, Pool *pool, Folder *folder, Error *error);

/* The path of the entry with this upper-case name, or NULL. Of two spellings, the one that sorts
 * first wins. Only listed entries are ever returned, so no name can lead out of the folder. */
const char *folder_find(const Folder *folder, const char *name);
