/* Things that the user should know but that do not stop the work. */
#pragma once

#include "base/memory.h"

typedef struct Warnings {
    ARRAY(const char *) lines;
    Pool pool; /* `exhausted` says that a warning was lost for lack of memory. */
} Warnings;

/* Adds "file: text". */
void warn(Warnings *warnings, const char *file, const char *format, ...) PRINTF_LIKE(3);
void warnings_free(Warnings *warnings);
