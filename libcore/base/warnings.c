#include "base/warnings.h"

#include "base/limits.h"

#include <stdlib.h>

void warn(Warnings *warnings, const char *file, const char *format, ...)
{
    if (warnings->lines.count > MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = warnings->lines.count < MAX_WARNINGS
                           ? pool_vformat(&warnings->pool, format, arguments)
                           : "further warnings are left out";
    va_end(arguments);
    const char *line = text ? pool_format(&warnings->pool, "%s: %s", file, text) : NULL;
    if (!line || !ARRAY_PUSH(warnings->lines, line))
        warnings->pool.exhausted = true;
}

void warnings_free(Warnings *warnings)
{
    free((void *)warnings->lines.items);
    pool_free(&warnings->pool);
    *warnings = (Warnings){0};
}
