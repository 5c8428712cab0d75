#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, ErrorKind kind, int64_t offset, const char *format, ...)
{
    error->kind = kind;
    error->offset = offset;
    error->file[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->cause, sizeof error->cause, format, arguments);
    va_end(arguments);
}

void error_name_file(Error *error, const char *file)
{
    if (error->file[0] == '\0')
        (void)snprintf(error->file, sizeof error->file, "%s", file);
}

void error_name_place(Error *error, const char *format, ...)
{
    char place[ERROR_CAUSE_SIZE / 4];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    Error inner = *error;
    (void)snprintf(error->cause, sizeof error->cause, "%s: %.*s", place,
                   (int)(sizeof inner.cause - sizeof place - sizeof ": "), inner.cause);
}
