/* What went wrong, where, and in words that a modder can act on. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum ErrorKind {
    ERROR_NONE,
    ERROR_ARGUMENT,
    ERROR_NOT_FOUND,
    ERROR_IO,
    ERROR_FORMAT,
    ERROR_UNSUPPORTED,
    ERROR_LIMIT,
    ERROR_MEMORY,
    ERROR_MISMATCH,
    ERROR_CONFLICT,
    ERROR_CANCELLED,
    ERROR_NOTHING_TO_FIT,
} ErrorKind;

enum {
    NO_OFFSET = -1,
    ERROR_FILE_SIZE = 1024,
    ERROR_CAUSE_SIZE = 1000,
};

typedef struct Error {
    ErrorKind kind;
    int64_t offset;
    char file[ERROR_FILE_SIZE];
    char cause[ERROR_CAUSE_SIZE];
} Error;

void error_set(Error *error, ErrorKind kind, int64_t offset, const char *format, ...)
    PRINTF_LIKE(4);

/* Decoders see only bytes, so the caller that knows the file names it. The first name stays. */
void error_name_file(Error *error, const char *file);

/* Puts a place, such as "light 3", in front of the cause. */
void error_name_place(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Each of these is false, so that a failing function can end in `return FAIL(...)`. */
#define FAIL(error, kind, ...) (error_set(error, kind, NO_OFFSET, __VA_ARGS__), false)
#define FAIL_AT(error, offset, ...)                                                                \
    (error_set(error, ERROR_FORMAT, (int64_t)(offset), __VA_ARGS__), false)
#define FAIL_IN(error, file, kind, ...)                                                            \
    (error_set(error, kind, NO_OFFSET, __VA_ARGS__), error_name_file(error, file), false)
#define FAIL_MEMORY(error) FAIL(error, ERROR_MEMORY, "there is not enough memory")
#define BLAME(error, file) (error_name_file(error, file), false)
#define FAIL_WITHIN(error, ...) (error_name_place(error, __VA_ARGS__), false)
