/* Calls into the library with nothing but its recorded description, as a binding in another
 * language would. A name or type that the description lacks fails the running test. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>
#include <stdint.h>

/* Integers of every width go in `number`. */
typedef union Value {
    int64_t number;
    void *pointer;
} Value;

#define NUMBER(value) ((Value){.number = (value)})
#define POINTER(value) ((Value){.pointer = (void *)(value)})

/* Room for any struct of the ABI. */
typedef struct Record {
    const cJSON *layout;
    uint64_t bytes[512];
} Record;

bool foreign_open(const char *library_path, const char *description_path);
cJSON *read_json(const char *path);
int64_t json_number(const cJSON *object, const char *key);

int64_t recorded_version(void);
int64_t constant(const char *name);

Value call(const char *function, const Value *arguments, size_t count);
#define CALL(function, ...)                                                                        \
    call(function, (Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value))

/* Zeroed, with its `size` set if it has one. */
Record new_record(const char *type);
void *field_address(Record *record, const char *field);
Value get_field(Record *record, const char *field);
void set_field(Record *record, const char *field, Value value);
