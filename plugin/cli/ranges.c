#include "command.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Range {
    unsigned long long first, last;
} Range;

/* Returns where the next one starts, or NULL if there is none here. */
static const char *read_range(const char *text, Range *range)
{
    char *end = NULL;
    text += strspn(text, ", ");
    if (!isdigit((unsigned char)*text))
        return NULL;
    range->first = range->last = strtoull(text, &end, 10);
    text = end + strspn(end, " ");
    if (*text != '-')
        return text + strspn(text, ", ");
    text += 1 + strspn(text + 1, " ");
    range->last = strtoull(text, &end, 10);
    bool sound = isdigit((unsigned char)*text) && range->first <= range->last;
    return sound ? end + strspn(end, ", ") : NULL;
}

static bool choose(Range range, const uint32_t *numbers, uint32_t count, bool *chosen)
{
    bool any = false;
    for (uint32_t i = 0; i < count; i++)
        if (numbers[i] >= range.first && numbers[i] <= range.last)
            any = chosen[i] = true;
    return any;
}

bool parse_ranges(const Arguments *arguments, Option option, const char *noun,
                  const uint32_t *numbers, uint32_t count, bool *chosen)
{
    const char *text = arguments->values[option];
    if (strcasecmp(text, "all") == 0) {
        choose((Range){0, UINT32_MAX}, numbers, count, chosen);
        return true;
    }
    do {
        Range range;
        const char *start = text;
        if (!(text = read_range(text, &range)))
            return usage_error(arguments->command,
                               "--%s needs all, or record numbers such as 3,10-20, not \"%s\"",
                               option_name(option), arguments->values[option]);
        if (!choose(range, numbers, count, chosen))
            return usage_error(arguments->command, "--%s: \"%.*s\" names no %s of this world",
                               option_name(option), (int)strcspn(start, ","), start, noun);
    } while (*text);
    return true;
}
