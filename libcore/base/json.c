#include "base/json.h"

#include "base/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    HASH_DIGITS = 16
};

/* Each value costs cJSON a node, so they are counted before any is parsed. */
static size_t count_values(Bytes file)
{
    size_t count = 0;
    for (size_t i = 0; i < file.size; i++)
        count += file.data[i] == ',' || file.data[i] == '[' || file.data[i] == ':';
    return count;
}

static size_t line_at(Bytes file, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < MIN(offset, file.size); i++)
        line += file.data[i] == '\n';
    return line;
}

static bool is_blank(const char *from, const char *to)
{
    while (from < to && *from && strchr(" \t\r\n", *from))
        from++;
    return from == to;
}

static bool parse(const JsonFormat *format, Bytes file, cJSON **root, Error *error)
{
    if (file.size == 0)
        return FAIL_AT(error, 0, "the file is empty");
    if (count_values(file) > MAX_JSON_VALUES)
        return FAIL(error, ERROR_LIMIT, "has more than the limit of %d JSON values",
                    MAX_JSON_VALUES);
    const char *text = (const char *)file.data;
    const char *end = text;
    errno = 0;
    *root = cJSON_ParseWithLengthOpts(text, file.size, &end, false);
    if (!*root && errno == ENOMEM)
        return FAIL_MEMORY(error);
    if (*root && is_blank(end, text + file.size))
        return true;
    size_t offset = (size_t)(end - text);
    return FAIL_AT(error, offset,
                   "this is not a %s, or it is cut short: line %zu is not plain JSON in UTF-8",
                   format->noun, line_at(file, offset));
}

static bool check_format(const JsonFormat *format, const cJSON *root, Error *error)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(root, "format"));
    if (!name || !equal_folded(text_bytes(name), format->name))
        return FAIL(error, ERROR_FORMAT, "this is not a %s: its \"format\" is not \"%s\"",
                    format->noun, format->name);
    uint32_t version = 0;
    return json_get_u32(root, "version", &version, error) &&
           ((version >= 1 && version <= format->version) ||
            FAIL(error, ERROR_UNSUPPORTED,
                 "this %s has version %u and this rglight reads 1 to %u; update rglight",
                 format->noun, version, format->version));
}

cJSON *json_open(const JsonFormat *format, Bytes file, Error *error)
{
    cJSON *root = NULL;
    if (parse(format, file, &root, error) && check_format(format, root, error))
        return root;
    cJSON_Delete(root);
    return NULL;
}

cJSON *json_start(const JsonFormat *format)
{
    cJSON *root = cJSON_CreateObject();
    if (cJSON_AddStringToObject(root, "format", format->name) &&
        cJSON_AddNumberToObject(root, "version", format->version))
        return root;
    cJSON_Delete(root);
    return NULL;
}

bool json_attach(cJSON *parent, const char *key, cJSON *item)
{
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))
        return true;
    cJSON_Delete(item);
    return false;
}

cJSON *put_item(JsonBuilder *json, cJSON *parent, const char *key, cJSON *item)
{
    if (json_attach(parent, key, item))
        return item;
    json->failed = true;
    return NULL;
}

cJSON *put_object(JsonBuilder *json, cJSON *parent, const char *key)
{
    return put_item(json, parent, key, cJSON_CreateObject());
}

cJSON *put_list(JsonBuilder *json, cJSON *parent, const char *key)
{
    return put_item(json, parent, key, cJSON_CreateArray());
}

void put_number(JsonBuilder *json, cJSON *parent, const char *key, double number)
{
    put_item(json, parent, key, cJSON_CreateNumber(number));
}

void put_flag(JsonBuilder *json, cJSON *parent, const char *key, bool flag)
{
    put_item(json, parent, key, cJSON_CreateBool(flag));
}

void put_text(JsonBuilder *json, cJSON *parent, const char *key, const char *text)
{
    put_item(json, parent, key, text ? cJSON_CreateString(text) : NULL);
}

void put_floats(JsonBuilder *json, cJSON *parent, const char *key, const float *floats, int count)
{
    put_item(json, parent, key, cJSON_CreateFloatArray(floats, count));
}

void put_vec3(JsonBuilder *json, cJSON *parent, const char *key, Vec3 v)
{
    put_floats(json, parent, key, (float[]){v.x, v.y, v.z}, 3);
}

bool json_add_hash(cJSON *object, const char *key, uint64_t hash)
{
    char text[HASH_DIGITS + 1];
    (void)snprintf(text, sizeof text, "%016" PRIx64, hash);
    return cJSON_AddStringToObject(object, key, text);
}

void write_json(Writer *out, const cJSON *item)
{
    char *text = cJSON_PrintUnformatted(item);
    if (text)
        write_text(out, text);
    else
        out->failed = true;
    cJSON_free(text);
}

void write_json_head(Writer *out, const cJSON *head, const char *key)
{
    write_json(out, head);
    if (!out->failed)
        out->buffer.count--;
    write_text(out, ",\"");
    write_text(out, key);
    write_text(out, "\":[");
}

bool json_integer(const cJSON *item, int64_t low, int64_t high, int64_t *value)
{
    double number = cJSON_GetNumberValue(item);
    if (!(number >= (double)low && number <= (double)high) || floor(number) != number)
        return false;
    *value = (int64_t)number;
    return true;
}

static bool is_listed(const char *key, const char *keys)
{
    for (const char *word = keys; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (equal_folded((Bytes){(const uint8_t *)word, length}, key))
            return true;
        word += length;
    }
    return false;
}

bool json_only_keys(const cJSON *object, const char *keys, Error *error)
{
    if (!cJSON_IsObject(object))
        return FAIL(error, ERROR_FORMAT, "this is not a JSON object");
    for (const cJSON *item = object->child; item; item = item->next)
        if (!is_listed(item->string, keys))
            return FAIL(error, ERROR_FORMAT, "there is no key \"%.40s\" here; the keys are: %s",
                        item->string, keys);
    return true;
}

static bool fail_key(const char *key, const char *expected, Error *error)
{
    return FAIL(error, ERROR_FORMAT, "\"%s\" is missing, or is not %s", key, expected);
}

bool json_get_u32(const cJSON *object, const char *key, uint32_t *value, Error *error)
{
    int64_t number = 0;
    if (!json_integer(cJSON_GetObjectItem(object, key), 0, UINT32_MAX, &number))
        return fail_key(key, "a whole number from 0 up", error);
    *value = (uint32_t)number;
    return true;
}

bool json_get_name(const cJSON *object, const char *key, Name *name, Error *error)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    if (!text)
        return fail_key(key, "text", error);
    *name = name_from_stored(text_bytes(text));
    return true;
}

bool json_get_hash(const cJSON *object, const char *key, uint64_t *hash, Error *error)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    if (!text || strlen(text) != HASH_DIGITS ||
        strspn(text, "0123456789abcdefABCDEF") != HASH_DIGITS)
        return fail_key(key, "16 hexadecimal digits", error);
    *hash = strtoull(text, NULL, 16);
    return true;
}

bool json_get_array(const cJSON *object, const char *key, const cJSON **array, uint32_t *count,
                    Error *error)
{
    *array = cJSON_GetObjectItem(object, key);
    *count = (uint32_t)cJSON_GetArraySize(*array);
    return cJSON_IsArray(*array) || fail_key(key, "a list", error);
}
