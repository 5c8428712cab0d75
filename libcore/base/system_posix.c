#ifndef _WIN32
#define _XOPEN_SOURCE 700 /* NOLINT: the C library's own switch. */
#define _DARWIN_C_SOURCE  /* NOLINT: the same on macOS. */
#define _DEFAULT_SOURCE   /* NOLINT: for flock. */
#endif

#include "base/system.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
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

/* Where the parts that follow the last ".." begin. */
static const char *after_last_climb(const char *path)
{
    const char *rest = path;
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        bool climbs = length == 2 && part[0] == '.' && part[1] == '.';
        part += length;
        rest = climbs ? part : rest;
    }
    return rest;
}

static void append_parts(char *absolute, const char *parts)
{
    char *end = absolute + strlen(absolute);
    for (const char *part = parts; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (length > 1 || (length == 1 && part[0] != '.')) {
            if (end[-1] != '/')
                *end++ = '/';
            memcpy(end, part, length);
            end += length;
        }
        part += length;
    }
    *end = '\0';
}

char *system_absolute_path(const char *path)
{
    const char *rest = after_last_climb(path);
    char *climb = strndup(path, (size_t)(rest - path));
    const char *start = path[0] == '/' ? "/" : ".";
    char *head = climb ? realpath(climb[0] ? climb : start, NULL) : NULL;
    free(climb);
    char *absolute = head ? realloc(head, strlen(head) + strlen(rest) + 2) : NULL;
    if (absolute)
        append_parts(absolute, rest);
    else
        free(head);
    return absolute;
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

static bool reach_disk(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync stops at the drive's cache. Network volumes refuse this, and get that. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(descriptor) == 0;
}

bool system_flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && reach_disk(fileno(file));
}

void system_flush_name(const char *path)
{
    char copy[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return;
    (void)reach_disk(folder);
    (void)close(folder);
}

bool system_replace(const char *from, const char *to)
{
    if (rename(from, to) != 0)
        return false;
    system_flush_name(to);
    return true;
}

bool system_make_folder(const char *path)
{
    if (mkdir(path, 0777) != 0)
        return false;
    system_flush_name(path);
    return true;
}

void system_remove(const char *path)
{
    int cause = errno;
    (void)unlink(path);
    errno = cause;
}

void system_remove_folder(const char *path)
{
    int cause = errno;
    (void)rmdir(path);
    errno = cause;
}

bool system_lock_folder(const char *path, FolderLock *lock)
{
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    *lock = folder;
    if (folder < 0 || flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    (void)close(folder);
    return false;
}

void system_unlock_folder(FolderLock lock)
{
    if (lock >= 0)
        (void)close((int)lock);
}

void system_pause(uint32_t milliseconds)
{
    struct timespec pause = {milliseconds / 1000, (long)(milliseconds % 1000) * 1000000};
    (void)nanosleep(&pause, NULL);
}

uint64_t system_nonce(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return nanoseconds + ((uint64_t)getpid() + (uintptr_t)&now) * UINT64_C(0x9E3779B97F4A7C15);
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
