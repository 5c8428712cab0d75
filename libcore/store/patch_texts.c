#include "store/patch_texts.h"

#include "base/paths.h"

typedef struct TextRule {
    const char *noun;
    size_t most_bytes;
    bool has_lines;
} TextRule;

static const TextRule NAME = {"name", 80, false};
static const TextRule VERSION = {"version", 40, false};
static const TextRule AUTHOR = {"author", 200, false};
static const TextRule DESCRIPTION = {"description", 8000, true};

/* How many bytes the first character has; 0 if they are not UTF-8. */
static size_t decode_character(const uint8_t *text, uint32_t *code)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = text[0];
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xC0 || text[0] >= 0xF8)
        return 0;
    const size_t size = 2U + (text[0] >= 0xE0) + (text[0] >= 0xF0);
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (text[i] >> 6 != 2)
            return 0;
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    const bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < lowest[size] || *code > 0x10FFFF || is_surrogate ? 0 : size;
}

static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void make_printable(char *text, bool has_lines)
{
    while (*text) {
        uint32_t code = 0;
        size_t size = decode_character((const uint8_t *)text, &code);
        if (size && (!is_control(code) || (has_lines && code == '\n')))
            text += size;
        else
            *text++ = '?';
    }
}

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

/* Trimmed, with plain spaces and line ends, and printable. NULL when memory runs out. */
static const char *tidied(Bytes given, const TextRule *rule, Pool *pool)
{
    char *text = POOL_ARRAY(pool, char, given.size + 1);
    size_t length = 0;
    for (size_t i = 0; text && i < given.size && given.data[i]; i++) {
        const uint8_t byte = given.data[i];
        if (byte == '\r' || (is_blank(byte) && length == 0))
            continue;
        const bool is_space = is_blank(byte) && !(byte == '\n' && rule->has_lines);
        text[length++] = (char)(is_space ? ' ' : byte);
    }
    while (length > 0 && is_blank((uint8_t)text[length - 1]))
        text[--length] = '\0';
    if (text)
        make_printable(text, rule->has_lines);
    return text;
}

const char *mod_name_of_file(const char *path, Pool *pool)
{
    Bytes stem = text_bytes(path_name(path));
    const char *dot = strrchr(path_name(path), '.');
    if (dot)
        stem.size -= strlen(dot);
    stem.size = MIN(stem.size, NAME.most_bytes);
    const char *name = tidied(stem, &NAME, pool);
    return name && !*name ? "Unnamed" : name;
}

static bool tidy(const char **text, const TextRule *rule, Pool *pool, Error *error)
{
    *text = tidied(text_bytes(*text ? *text : ""), rule, pool);
    if (!*text)
        return FAIL_MEMORY(error);
    return strlen(*text) <= rule->most_bytes ||
           FAIL(error, ERROR_LIMIT, "the mod's %s is longer than the limit of %zu bytes",
                rule->noun, rule->most_bytes);
}

bool tidy_mod_texts(ModTexts *texts, const char *path, Pool *pool, Error *error)
{
    if (!tidy(&texts->name, &NAME, pool, error) || !tidy(&texts->version, &VERSION, pool, error) ||
        !tidy(&texts->author, &AUTHOR, pool, error) ||
        !tidy(&texts->description, &DESCRIPTION, pool, error))
        return false;
    if (!*texts->name)
        texts->name = mod_name_of_file(path, pool);
    return texts->name || FAIL_MEMORY(error);
}

void write_mod_texts(Writer *out, const ModTexts *texts)
{
    write_counted(out, text_bytes(texts->name));
    write_counted(out, text_bytes(texts->version));
    write_counted(out, text_bytes(texts->author));
    write_counted(out, text_bytes(texts->description));
}

static const char *read_text(Reader *reader, const TextRule *rule, Pool *pool)
{
    const Bytes stored = read_counted(reader);
    require(reader, stored.size <= rule->most_bytes);
    const char *text = reader->overrun ? NULL : tidied(stored, rule, pool);
    return text ? text : "";
}

ModTexts read_mod_texts(Reader *reader, Pool *pool)
{
    ModTexts texts;
    texts.name = read_text(reader, &NAME, pool);
    texts.version = read_text(reader, &VERSION, pool);
    texts.author = read_text(reader, &AUTHOR, pool);
    texts.description = read_text(reader, &DESCRIPTION, pool);
    require(reader, *texts.name);
    return texts;
}
