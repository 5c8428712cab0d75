/* What rglight's JSON files share, on top of cJSON. */
#pragma once

#include "base/names.h"
#include "base/vec.h"
#include "base/writer.h"

#include <cJSON.h>

typedef struct JsonFormat {
    const char *name; /* The value of "format". */
    uint32_t version; /* Written, and the newest that is read. */
    const char *noun; /* For messages: "colour table". */
} JsonFormat;

/* An object with the format's name and version, for the caller to delete; NULL on failure. */
cJSON *json_open(const JsonFormat *format, Bytes file, Error *error);

/* Such an object to add to; NULL when memory runs out. */
cJSON *json_start(const JsonFormat *format);

/* Takes over `item`, which may be NULL for lack of memory. With no key, `parent` is an array. */
bool json_attach(cJSON *parent, const char *key, cJSON *item);

/* For large documents: a lack of memory is noted once, instead of being checked at each step. */
typedef struct JsonBuilder {
    bool failed;
} JsonBuilder;

/* As json_attach. Each returns what it added, or NULL, which may be passed on as a parent. */
cJSON *put_item(JsonBuilder *json, cJSON *parent, const char *key, cJSON *item);
cJSON *put_object(JsonBuilder *json, cJSON *parent, const char *key);
cJSON *put_list(JsonBuilder *json, cJSON *parent, const char *key);
void put_number(JsonBuilder *json, cJSON *parent, const char *key, double number);
void put_flag(JsonBuilder *json, cJSON *parent, const char *key, bool flag);
void put_text(JsonBuilder *json, cJSON *parent, const char *key, const char *text);
void put_floats(JsonBuilder *json, cJSON *parent, const char *key, const float *floats, int count);
void put_vec3(JsonBuilder *json, cJSON *parent, const char *key, Vec3 v);

/* As 16 hexadecimal digits, since a JSON number cannot be trusted with 64 bits. */
bool json_add_hash(cJSON *object, const char *key, uint64_t hash);

/* Writes the item on one line. A NULL item counts as a lack of memory. */
void write_json(Writer *out, const cJSON *item);

/* Writes an object without its closing brace, then opens an array under `key`. */
void write_json_head(Writer *out, const cJSON *head, const char *key);

/* False unless the item is a whole number from `low` to `high`. */
bool json_integer(const cJSON *item, int64_t low, int64_t high, int64_t *value);

/* Fails on any key but those in `keys`, which has a space between each two. */
bool json_only_keys(const cJSON *object, const char *keys, Error *error);

/* These fail with a message that names the key. */
bool json_get_u32(const cJSON *object, const char *key, uint32_t *value, Error *error);
bool json_get_name(const cJSON *object, const char *key, Name *name, Error *error);
bool json_get_hash(const cJSON *object, const char *key, uint64_t *hash, Error *error);
bool json_get_array(const cJSON *object, const char *key, const cJSON **array, uint32_t *count,
                    Error *error);
