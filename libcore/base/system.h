/* All that differs between operating systems. Paths are UTF-8; a failure sets errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum PathKind {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER,
    PATH_OTHER, /* A pipe or a device, which could block or never end. */
} PathKind;

/* Paths are compared as text, so those that the library makes all use the one separator. */
extern const char SYSTEM_SEPARATOR[];

bool system_is_separator(char letter);
PathKind system_path_kind(const char *path, uint64_t *size);

/* The absolute path of an existing file, past any links and spelt as on disk, to be freed by the
 * caller. */
char *system_real_path(const char *path);

/* The same with its links kept, as far as a ".." allows. */
char *system_absolute_path(const char *path);

FILE *system_open_to_read(const char *path);

/* Fails if `path` exists. The file takes the permissions of `sibling`, if that exists. */
FILE *system_create_like(const char *path, const char *sibling);

bool system_can_write(const char *path);
bool system_flush_to_disk(FILE *file);

/* A new file outlasts a power cut only once its folder is on the disk too. Some file systems cannot
 * be asked, so this never fails. The next two do it themselves. */
void system_flush_name(const char *path);
bool system_replace(const char *from, const char *to);
bool system_make_folder(const char *path);

/* Both leave errno alone. The second removes only an empty folder. */
void system_remove(const char *path);
void system_remove_folder(const char *path);

/* It keeps out all others who ask for the same folder, and ends with the process at the latest. */
typedef intptr_t FolderLock;

/* False if another holds it. Where the folder cannot be locked at all, it succeeds with no effect.
 */
bool system_lock_folder(const char *path, FolderLock *lock);
void system_unlock_folder(FolderLock lock);

void system_pause(uint32_t milliseconds);

/* A number that no other call, in this process or another, is likely to give. */
uint64_t system_nonce(void);

/* Stops, and fails, as soon as `visit` is false. */
bool system_list_folder(const char *path, bool (*visit)(void *context, const char *name),
                        void *context);

uint32_t system_core_count(void);

/* Runs `work` on this thread and on up to `helpers` others, and waits for them all. */
void system_run_together(void (*work)(void *context), void *context, uint32_t helpers);

enum {
    MAX_THREADS = 64
};
