#include "formats/ini.h"

#include "base/memory.h"
#include "base/names.h"

#define UTF8_MARK "\xEF\xBB\xBF"

enum {
    DOS_END_OF_FILE = 0x1A
};

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

static Bytes trim(Bytes text)
{
    while (text.size && is_blank(text.data[text.size - 1]))
        text.size--;
    while (text.size && is_blank(text.data[0]))
        text = (Bytes){text.data + 1, text.size - 1};
    return text;
}

/* Cuts `text` at the first `mark`. Without one, `after` is empty and the result false. */
static bool split(Bytes text, uint8_t mark, Bytes *before, Bytes *after)
{
    const uint8_t *found = text.size ? memchr(text.data, mark, text.size) : NULL;
    size_t length = found ? (size_t)(found - text.data) : text.size;
    *before = (Bytes){text.data, length};
    *after = found ? (Bytes){found + 1, text.size - length - 1} : (Bytes){0};
    return found;
}

bool ini_integer(Bytes text, int32_t *number)
{
    bool negative = bytes_start_with(text, "-");
    size_t first = negative || bytes_start_with(text, "+");
    int64_t value = 0;
    for (size_t i = first; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return false;
        value = value * 10 + (text.data[i] - '0');
        if (value > INT32_MAX)
            return false;
    }
    *number = (int32_t)(negative ? -value : value);
    return text.size > first;
}

bool ini_start(Bytes file, IniScanner *scanner, Error *error)
{
    Bytes text;
    Bytes rest;
    split(file, DOS_END_OF_FILE, &text, &rest);
    if (text.size && memchr(text.data, '\0', text.size))
        return FAIL(error, ERROR_FORMAT,
                    "this is not plain text; if an editor saved it as UTF-16 (\"Unicode\"), save "
                    "it again as ANSI or UTF-8");
    *scanner =
        (IniScanner){.text = text, .at = bytes_start_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0};
    return true;
}

static Bytes take_line(IniScanner *scanner, size_t *end)
{
    Bytes text = scanner->text;
    size_t start = scanner->at;
    size_t at = start;
    while (at < text.size && text.data[at] != '\r' && text.data[at] != '\n')
        at++;
    bool both = at + 1 < text.size && text.data[at] == '\r' && text.data[at + 1] == '\n';
    scanner->at = at + (both ? 2 : 1);
    scanner->line_number++;
    *end = at;
    return (Bytes){text.data + start, at - start};
}

static bool parse_key(Bytes text, IniLine *line)
{
    Bytes name;
    Bytes inside;
    Bytes rest = {0};
    int32_t id = 0;
    bool bracketed = split(text, '[', &name, &inside);
    line->key = trim(name);
    line->has_id = bracketed && split(inside, ']', &inside, &rest) &&
                   ini_integer(trim(inside), &id) && id >= 0;
    line->id = (uint32_t)id;
    return line->has_id == bracketed && trim(rest).size == 0;
}

/* `#` and `//` can be part of a path, so they start a comment only where a word would. */
static Bytes without_comment(Bytes text)
{
    for (size_t i = 0; i < text.size; i++) {
        Bytes rest = {text.data + i, text.size - i};
        if (text.data[i] == ';' || ((i == 0 || is_blank(text.data[i - 1])) &&
                                    (bytes_start_with(rest, "#") || bytes_start_with(rest, "//"))))
            return (Bytes){text.data, i};
    }
    return text;
}

static Bytes without_quotes(Bytes text)
{
    bool quoted = text.size >= 2 && text.data[0] == '"' && text.data[text.size - 1] == '"';
    return quoted ? trim((Bytes){text.data + 1, text.size - 2}) : text;
}

bool ini_next_of_any(IniScanner *scanner, IniLine *line)
{
    while (scanner->at < scanner->text.size) {
        Bytes key;
        Bytes rest;
        size_t end;
        Bytes text = trim(without_comment(take_line(scanner, &end)));
        if (!text.size)
            continue;
        *line = (IniLine){.number = scanner->line_number, .text = text, .end = end};
        line->is_heading = bytes_start_with(text, "[");
        if (line->is_heading) {
            split((Bytes){text.data + 1, text.size - 1}, ']', &text, &rest);
            scanner->section = trim(text);
        } else {
            bool assigns = split(text, '=', &key, &rest);
            line->sound = parse_key(key, line) && assigns;
            line->value = without_quotes(trim(rest));
        }
        line->section = scanner->section;
        return true;
    }
    return false;
}

bool ini_next(IniScanner *scanner, IniLine *line)
{
    while (ini_next_of_any(scanner, line))
        if (line->sound)
            return true;
    return false;
}

bool ini_in_section(const IniLine *line, const char *section)
{
    return line->section.size == 0 || equal_folded(line->section, section);
}

Bytes ini_take_item(Bytes *list)
{
    Bytes item;
    split(*list, ',', &item, list);
    return trim(item);
}

static bool fail_value(const IniLine *line, const char *expected, Error *error)
{
    return FAIL(error, ERROR_FORMAT, "line %u: %s is \"%s\", but must be %s", line->number,
                name_from_field(line->key).text, name_from_field(line->value).text, expected);
}

bool ini_integers(const IniLine *line, int32_t *numbers, size_t count, Error *error)
{
    Bytes list = line->value;
    for (size_t i = 0; i < count; i++)
        if (!ini_integer(ini_take_item(&list), &numbers[i]))
            return fail_value(
                line, count == 1 ? "a whole number" : "three whole numbers, with commas between",
                error);
    return true;
}

bool ini_switch(const IniLine *line, bool *on, Error *error)
{
    static const char *const words[][2] = {
        {"no", "yes"}, {"off", "on"}, {"false", "true"}, {"0", "1"}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const bool is_on = equal_folded(line->value, words[i][1]);
        if (is_on || equal_folded(line->value, words[i][0])) {
            *on = is_on;
            return true;
        }
    }
    return fail_value(line, "yes or no", error);
}
