#include "formats/ini_write.h"

#include "base/names.h"

#include <stdio.h>

/* Copies a file into a writer, piece by piece. */
typedef struct Splice {
    Bytes file;
    size_t copied;
    Writer *out;
} Splice;

static void copy_up_to(Splice *splice, const uint8_t *place)
{
    size_t end = (size_t)(place - splice->file.data);
    write_bytes(splice->out, (Bytes){splice->file.data + splice->copied, end - splice->copied});
    splice->copied = end;
}

static void replace_numbers(Splice *splice, Bytes value, const IniChange *change)
{
    Bytes rest = value;
    for (size_t i = 0; i < change->count; i++) {
        bool missing = !rest.data;
        Bytes item = missing ? (Bytes){value.data + value.size, 0} : ini_take_item(&rest);
        copy_up_to(splice, item.data);
        splice->copied += item.size;
        write_format(splice->out, missing ? ",%d" : "%d", change->numbers[i]);
    }
    if (value.size == 0)
        write_text(splice->out, change->new_line_suffix);
}

/* With its last separator. */
static Bytes folder_of(Bytes path)
{
    while (path.size && path.data[path.size - 1] != '\\' && path.data[path.size - 1] != '/')
        path.size--;
    return path;
}

static void replace_file_name(Splice *splice, Bytes value, const IniChange *change)
{
    copy_up_to(splice, value.data + folder_of(value).size);
    splice->copied += value.size - folder_of(value).size;
    write_text(splice->out, change->file_name);
}

static bool is_changed_line(const IniLine *line, const IniChange *change)
{
    return line->has_id && line->id == change->id && ini_in_section(line, change->section) &&
           equal_folded(line->key, change->key);
}

typedef void LineEdit(Splice *splice, const IniLine *line, const IniChange *change);

static bool edit_changed_lines(Splice splice, const IniChange *change, LineEdit *edit, Error *error)
{
    IniScanner scanner;
    if (!ini_start(splice.file, &scanner, error))
        return false;
    for (IniLine line; ini_next(&scanner, &line);)
        if (is_changed_line(&line, change))
            edit(&splice, &line, change);
    copy_up_to(&splice, splice.file.data + splice.file.size);
    return !splice.out->failed || FAIL_MEMORY(error);
}

/* It goes with the line ending in front of it, as it was added. */
static void remove_line(Splice *splice, const IniLine *line, const IniChange *change)
{
    (void)change;
    const uint8_t *uncopied = splice->file.data + splice->copied;
    const uint8_t *start = line->key.data;
    start -= start > uncopied && start[-1] == '\n';
    start -= start > uncopied && start[-1] == '\r';
    copy_up_to(splice, start);
    splice->copied = line->end;
}

bool ini_remove_lines(Bytes file, const IniChange *change, Writer *out, Error *error)
{
    return edit_changed_lines((Splice){file, 0, out}, change, remove_line, error);
}

typedef struct Mark {
    char text[64];
} Mark;

static Mark mark_of_cleared(const IniChange *change)
{
    Mark mark;
    (void)snprintf(mark.text, sizeof mark.text, "; %s[%u] is cleared: ", change->key, change->id);
    return mark;
}

static void clear_line(Splice *splice, const IniLine *line, const IniChange *change)
{
    copy_up_to(splice, line->key.data);
    write_text(splice->out, mark_of_cleared(change).text);
}

bool ini_clear_value(Bytes file, const IniChange *change, Writer *out, Error *error)
{
    return edit_changed_lines((Splice){file, 0, out}, change, clear_line, error);
}

Bytes ini_without_clearing(Bytes file, const IniChange *change, Pool *pool)
{
    const Mark mark = mark_of_cleared(change);
    Writer out = {0};
    Splice splice = {file, 0, &out};
    for (size_t at = 0; at < file.size; at++) {
        if (at < splice.copied || file.data[at] != ';' ||
            !bytes_start_with((Bytes){file.data + at, file.size - at}, mark.text))
            continue;
        copy_up_to(&splice, file.data + at);
        splice.copied += strlen(mark.text);
    }
    copy_up_to(&splice, file.data + file.size);
    return writer_finish(&out, pool);
}

static const char *line_ending(Bytes file)
{
    const uint8_t *feed = memchr(file.data, '\n', file.size);
    if (feed)
        return feed > file.data && feed[-1] == '\r' ? "\r\n" : "\n";
    return memchr(file.data, '\r', file.size) ? "\r" : "\r\n";
}

static void add_line(Splice *splice, size_t after, Bytes folder, const IniChange *change)
{
    copy_up_to(splice, splice->file.data + after);
    write_format(splice->out, "%s%s[%u]=", line_ending(splice->file), change->key, change->id);
    for (size_t i = 0; i < change->count; i++)
        write_format(splice->out, i ? ",%d" : "%d", change->numbers[i]);
    if (!change->count) {
        write_bytes(splice->out, folder);
        write_text(splice->out, change->file_name);
    }
    write_text(splice->out, change->new_line_suffix);
}

bool ini_set_value(Bytes file, const IniChange *change, Writer *out, Error *error)
{
    IniScanner scanner;
    if (!ini_start(file, &scanner, error))
        return false;
    Splice splice = {file, 0, out};
    size_t last_end = 0;
    Bytes usual_folder = {0};
    for (IniLine line; ini_next(&scanner, &line);) {
        if (line.value.size && equal_folded(line.key, change->key))
            usual_folder = folder_of(line.value);
        if (!line.has_id || line.id != change->id || !ini_in_section(&line, change->section))
            continue;
        last_end = line.end;
        if (equal_folded(line.key, change->key))
            (change->count ? replace_numbers : replace_file_name)(&splice, line.value, change);
    }
    if (last_end == 0)
        return FAIL(error, ERROR_MISMATCH, "has no %s %u", change->section, change->id);
    if (splice.copied == 0)
        add_line(&splice, last_end, usual_folder, change);
    copy_up_to(&splice, file.data + file.size);
    return !out->failed || FAIL_MEMORY(error);
}
