#include "foreign.h"

#include <dlfcn.h>
#include <ffi.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum {
    MOST_PARAMETERS = 12
};

static void *library;
static cJSON *description;

cJSON *read_json(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    return cJSON_ParseWithLength(text, size);
}

bool foreign_open(const char *library_path, const char *description_path)
{
    library = dlopen(library_path, RTLD_NOW);
    description = read_json(description_path);
    return library && description;
}

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!item)
        fail_msg("there is no %s", key);
    return item;
}

int64_t json_number(const cJSON *object, const char *key)
{
    return (int64_t)cJSON_GetNumberValue(member(object, key));
}

int64_t recorded_version(void)
{
    return json_number(description, "abi_version");
}

int64_t constant(const char *name)
{
    return json_number(member(description, "constants"), name);
}

static ffi_type *type_of(const cJSON *spelling)
{
    static const struct {
        const char *name;
        ffi_type *type;
    } scalars[] = {{"void", &ffi_type_void},
                   {"int32_t", &ffi_type_sint32},
                   {"uint32_t", &ffi_type_uint32},
                   {"int64_t", &ffi_type_sint64},
                   {"uint64_t", &ffi_type_uint64}};
    const cJSON *alias =
        cJSON_GetObjectItem(member(description, "typedefs"), spelling->valuestring);
    const char *name = cJSON_GetStringValue(alias ? alias : spelling);
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++)
        if (strcmp(name, scalars[i].name) == 0)
            return scalars[i].type;
    if (!strchr(name, '*'))
        fail_msg("%s is neither an integer nor a pointer", name);
    return &ffi_type_pointer;
}

/* Narrow integers are taken from the front of a Value, which needs a little-endian machine. */
Value call(const char *function, const Value *arguments, size_t count)
{
    const cJSON *signature = member(member(description, "functions"), function);
    const cJSON *parameters = member(signature, "parameters");
    assert_int_equal(cJSON_GetArraySize(parameters), count);
    assert_true(count <= MOST_PARAMETERS);
    ffi_type *types[MOST_PARAMETERS];
    void *values[MOST_PARAMETERS];
    for (size_t i = 0; i < count; i++) {
        types[i] = type_of(cJSON_GetArrayItem(parameters, (int)i));
        values[i] = (void *)&arguments[i];
    }
    ffi_cif interface;
    assert_int_equal(ffi_prep_cif(&interface, FFI_DEFAULT_ABI, (unsigned)count,
                                  type_of(member(signature, "returns")), types),
                     FFI_OK);
    void *symbol = dlsym(library, function);
    assert_non_null(symbol);
    Value result = {0};
    ffi_call(&interface, FFI_FN(symbol), &result, values);
    return result;
}

static const cJSON *find_field(const Record *record, const char *name)
{
    const cJSON *field = member(record->layout, "fields")->child;
    while (field && strcmp(cJSON_GetStringValue(member(field, "name")), name) != 0)
        field = field->next;
    return field;
}

Record new_record(const char *type)
{
    Record record = {.layout = member(member(description, "structs"), type)};
    int64_t size = json_number(record.layout, "size");
    assert_in_range(size, 1, sizeof record.bytes);
    if (find_field(&record, "size"))
        set_field(&record, "size", NUMBER(size));
    return record;
}

void *field_address(Record *record, const char *field)
{
    return (char *)record->bytes + json_number(find_field(record, field), "offset");
}

static size_t field_size(const Record *record, const char *field)
{
    return type_of(member(find_field(record, field), "type"))->size;
}

Value get_field(Record *record, const char *field)
{
    Value value = {0};
    memcpy(&value, field_address(record, field), field_size(record, field));
    return value;
}

void set_field(Record *record, const char *field, Value value)
{
    memcpy(field_address(record, field), &value, field_size(record, field));
}
