/* A world's ambient and sun, and the keys of WORLD.INI that hold them. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Environment {
    int32_t ambient[3];
    int32_t sun[3];
    int32_t sun_angle;
    int32_t sun_skew;
} Environment;

typedef struct EnvironmentKey {
    const char *ini_name;
    const char *short_name;
    size_t offset;
    size_t count;
} EnvironmentKey;

static const EnvironmentKey ENVIRONMENT_KEYS[] = {
    {"world_ambientrgb", "ambient", offsetof(Environment, ambient), 3},
    {"world_sunrgb", "sun", offsetof(Environment, sun), 3},
    {"world_sunangle", "sun_angle", offsetof(Environment, sun_angle), 1},
    {"world_sunskew", "sun_skew", offsetof(Environment, sun_skew), 1},
};

/* One key's numbers, then zeros. */
typedef struct KeyNumbers {
    int32_t at[3];
} KeyNumbers;

static inline KeyNumbers environment_get(const Environment *environment, const EnvironmentKey *key)
{
    KeyNumbers numbers = {0};
    memcpy(numbers.at, (const char *)environment + key->offset, key->count * sizeof(int32_t));
    return numbers;
}

static inline void environment_set(Environment *environment, const EnvironmentKey *key,
                                   KeyNumbers numbers)
{
    memcpy((char *)environment + key->offset, numbers.at, key->count * sizeof(int32_t));
}
