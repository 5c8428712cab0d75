#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT: the C library's own switch. */
#define _DARWIN_C_SOURCE  /* NOLINT: likewise. */
#endif

#include "base/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char SYSTEM_SEPARATOR[] = "/";

bool system_is_separator(char letter)
{
    return letter == '/';
}

PathKind system_path_kind(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    if (size)
        *size = (uint64_t)status.st_size;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_OTHER;
}

char *system_real_path(const char *path)
{
    return realpath(path, NULL);
}

FILE *system_open_to_read(const char *path)
{
    return fopen(path, "rb");
}

FILE *system_create_like(const char *path, const char *sibling)
{
    FILE *file = fopen(path, "wbx");
    struct stat status;
    if (file && stat(sibling, &status) == 0)
        (void)fchmod(fileno(file), status.st_mode & 0777);
    return file;
}

bool system_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool system_flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool system_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void system_remove(const char *path)
{
    (void)unlink(path);
}

bool system_list_folder(const char *path, bool (*visit)(void *context, const char *name),
                        void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    bool going = true;
    for (struct dirent *entry = readdir(folder); entry && going; entry = readdir(folder))
        going = visit(context, entry->d_name);
    (void)closedir(folder);
    return going;
}

uint32_t system_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

typedef struct Task {
    void (*work)(void *context);
    void *context;
} Task;

static void *run_task(void *argument)
{
    const Task *task = argument;
    task->work(task->context);
    return NULL;
}

void system_run_together(void (*work)(void *context), void *context, uint32_t helpers)
{
    Task task = {work, context};
    pthread_t threads[MAX_THREADS];
    uint32_t started = 0;
    while (started < helpers && pthread_create(&threads[started], NULL, run_task, &task) == 0)
        started++;
    work(context);
    while (started > 0)
        (void)pthread_join(threads[--started], NULL);
}

#endif
