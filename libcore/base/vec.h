/* Vectors in binary32. The grouping of each sum is the engine's, and part of the result. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Vec3 {
    float x, y, z;
} Vec3;

typedef struct Int3 {
    int32_t x, y, z;
} Int3;

/* Row by row; it acts on column vectors. */
typedef struct Mat3 {
    Vec3 row[3];
} Mat3;

#define MAT3_IDENTITY ((Mat3){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline Vec3 vec3_from_ints(Int3 v)
{
    return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor)
{
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b)
{
    return (Vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b)
{
    return (Vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline float vec3_at(Vec3 v, int axis)
{
    const float components[] = {v.x, v.y, v.z};
    return components[axis];
}

static inline float dot(Vec3 a, Vec3 b)
{
    return (a.x * b.x + a.y * b.y) + a.z * b.z;
}

static inline bool vec3_is_finite(Vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool vec3_equal(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool int3_equal(Int3 a, Int3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool mat3_is_finite(const Mat3 *m)
{
    return vec3_is_finite(m->row[0]) && vec3_is_finite(m->row[1]) && vec3_is_finite(m->row[2]);
}

static inline Vec3 mat3_apply_transposed(const Mat3 *m, Vec3 v)
{
    return (Vec3){dot((Vec3){m->row[0].x, m->row[1].x, m->row[2].x}, v),
                  dot((Vec3){m->row[0].y, m->row[1].y, m->row[2].y}, v),
                  dot((Vec3){m->row[0].z, m->row[1].z, m->row[2].z}, v)};
}
