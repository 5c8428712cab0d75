#include "base/system.h"

#ifdef _WIN32

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

enum {
    PATH_UNITS = 4096,
    UTF8_PER_UNIT = 3,
    REPLACE_TRIES = 10,
    REPLACE_PAUSE_MS = 50,
};

typedef struct WidePath {
    wchar_t text[PATH_UNITS];
} WidePath;

static const wchar_t LONG_DRIVE[] = L"\\\\?\\", LONG_SHARE[] = L"\\\\?\\UNC\\";

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

static WidePath joined(const wchar_t *start, const wchar_t *rest)
{
    WidePath path = {{0}};
    if (wcslen(start) + wcslen(rest) < PATH_UNITS) {
        (void)wcscpy_s(path.text, PATH_UNITS, start);
        (void)wcscat_s(path.text, PATH_UNITS, rest);
    }
    return path;
}

/* Absolute, and in the form that may pass 260 characters. Empty, and so naming no file, if it is
 * too long even for that. */
static WidePath widen(const char *path)
{
    WidePath given, full;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, PATH_UNITS))
        return (WidePath){{0}};
    const DWORD length = GetFullPathNameW(given.text, PATH_UNITS, full.text, NULL);
    if (length == 0 || length >= PATH_UNITS)
        return (WidePath){{0}};
    /* That form takes no doubled separator, and names are appended to this. */
    if (length > 1 && full.text[length - 1] == L'\\' && full.text[length - 2] != L':')
        full.text[length - 1] = L'\0';
    if (starts_with(full.text, LONG_DRIVE) || starts_with(full.text, L"\\\\.\\"))
        return full;
    return starts_with(full.text, L"\\\\") ? joined(LONG_SHARE, full.text + 2)
                                           : joined(LONG_DRIVE, full.text);
}

/* As people write it, and as all other programs take it. */
static WidePath plain(const WidePath *path)
{
    if (starts_with(path->text, LONG_SHARE))
        return joined(L"\\\\", path->text + wcslen(LONG_SHARE));
    return starts_with(path->text, LONG_DRIVE) ? joined(L"", path->text + wcslen(LONG_DRIVE))
                                               : *path;
}

static WidePath widen_inside(const char *folder, const wchar_t *name)
{
    const WidePath path = widen(folder);
    const size_t length = wcslen(path.text);
    if (length == 0)
        return path;
    return joined(joined(path.text, path.text[length - 1] == L'\\' ? L"" : L"\\").text, name);
}

static bool narrow(const wchar_t *wide, char *text, int size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) > 0;
}

static void set_errno(void)
{
    switch (GetLastError()) {
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        errno = EACCES;
        break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        errno = EBUSY;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    default:
        errno = EIO;
    }
}

const char SYSTEM_SEPARATOR[] = "\\";

bool system_is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

PathKind system_path_kind(const char *path, uint64_t *size)
{
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!GetFileAttributesExW(widen(path).text, GetFileExInfoStandard, &data)) {
        set_errno();
        return PATH_MISSING;
    }
    if (size)
        *size = (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow;
    return data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

/* Some drivers cannot tell, and then the path stays as it is. */
static void follow_links(WidePath *path)
{
    HANDLE file = CreateFileW(path->text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return;
    WidePath final;
    DWORD length = GetFinalPathNameByHandleW(file, final.text, PATH_UNITS, 0);
    (void)CloseHandle(file);
    if (length > 0 && length < PATH_UNITS)
        *path = final;
}

static char *full_path(const char *path, bool past_links)
{
    if (system_path_kind(path, NULL) == PATH_MISSING)
        return NULL;
    WidePath full = widen(path);
    if (past_links)
        follow_links(&full);
    char *text = calloc(PATH_UNITS, UTF8_PER_UNIT);
    if (text)
        (void)narrow(plain(&full).text, text, PATH_UNITS * UTF8_PER_UNIT);
    return text;
}

char *system_real_path(const char *path)
{
    return full_path(path, true);
}

char *system_absolute_path(const char *path)
{
    return full_path(path, false);
}

FILE *system_open_to_read(const char *path)
{
    return _wfopen(widen(path).text, L"rb");
}

FILE *system_create_like(const char *path, const char *sibling)
{
    (void)sibling; /* Permissions come from the folder. */
    return _wfopen(widen(path).text, L"wbx");
}

bool system_can_write(const char *path)
{
    return _waccess(widen(path).text, 2) == 0;
}

bool system_flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

void system_flush_name(const char *path)
{
    (void)path; /* NTFS writes its journal out with the file, and renames are written through. */
}

bool system_replace(const char *from, const char *to)
{
    /* A virus scanner or the indexer often holds a new file open for a moment. */
    for (int tries = 1;; tries++) {
        if (MoveFileExW(widen(from).text, widen(to).text,
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        set_errno();
        if (tries == REPLACE_TRIES || (errno != EBUSY && errno != EACCES))
            return false;
        Sleep(REPLACE_PAUSE_MS);
    }
}

void system_remove(const char *path)
{
    (void)DeleteFileW(widen(path).text);
}

bool system_make_folder(const char *path)
{
    return _wmkdir(widen(path).text) == 0;
}

void system_remove_folder(const char *path)
{
    (void)RemoveDirectoryW(widen(path).text);
}

/* Windows locks only files. This one is shared with nobody, and goes when it is closed. */
static HANDLE open_lock_file(const char *folder)
{
    return CreateFileW(widen_inside(folder, L".rglight-lock").text, GENERIC_WRITE, 0, NULL,
                       OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

bool system_lock_folder(const char *path, FolderLock *lock)
{
    HANDLE file = open_lock_file(path);
    /* A file that is just being deleted denies access, as a read-only folder does. */
    if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED) {
        Sleep(REPLACE_PAUSE_MS);
        file = open_lock_file(path);
    }
    *lock = (FolderLock)file;
    return file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION;
}

void system_unlock_folder(FolderLock lock)
{
    if ((HANDLE)lock != INVALID_HANDLE_VALUE)
        (void)CloseHandle((HANDLE)lock);
}

void system_pause(uint32_t milliseconds)
{
    Sleep(milliseconds);
}

uint64_t system_nonce(void)
{
    LARGE_INTEGER now;
    (void)QueryPerformanceCounter(&now);
    uint64_t thread = (uint64_t)GetCurrentProcessId() << 32 | GetCurrentThreadId();
    return (uint64_t)now.QuadPart + thread * UINT64_C(0x9E3779B97F4A7C15);
}

bool system_list_folder(const char *path, bool (*visit)(void *context, const char *name),
                        void *context)
{
    struct _wfinddata64_t entry;
    intptr_t search = _wfindfirst64(widen_inside(path, L"*").text, &entry);
    if (search == -1)
        return false;
    bool going = true;
    do {
        char name[MAX_PATH * UTF8_PER_UNIT];
        going = !narrow(entry.name, name, sizeof name) || visit(context, name);
    } while (going && _wfindnext64(search, &entry) == 0);
    (void)_findclose(search);
    return going;
}

uint32_t system_core_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

typedef struct Task {
    void (*work)(void *context);
    void *context;
} Task;

static DWORD WINAPI run_task(void *argument)
{
    const Task *task = argument;
    task->work(task->context);
    return 0;
}

void system_run_together(void (*work)(void *context), void *context, uint32_t helpers)
{
    Task task = {work, context};
    HANDLE threads[MAX_THREADS];
    uint32_t started = 0;
    while (started < helpers &&
           (threads[started] = CreateThread(NULL, 0, run_task, &task, 0, NULL)) != NULL)
        started++;
    work(context);
    while (started > 0) {
        (void)WaitForSingleObject(threads[--started], INFINITE);
        (void)CloseHandle(threads[started]);
    }
}

#endif
