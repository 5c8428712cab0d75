/* One ray against a node's boxes or a leaf's triangles.
 *
 * The triangle test is that of Woop, Benthin and Wald: corners are sheared so that the ray becomes
 * an axis, and it meets the triangles that surround that axis. A corner lands on the same spot for
 * every triangle that has it, and the side of each edge is found exactly, so there are no gaps. */
#pragma once

#include "rays/ray_tree.h"

#include <float.h>
#include <string.h>

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));

#define LANE_STEP static inline __attribute__((always_inline)) WALK_TARGET

/* Boxes are entered this much sooner, which outweighs the rounding that grows with distance. */
#define EARLY_ENTRY (1 - 0x1p-19F)

typedef struct Probe {
    float origin[3];
    float to_entry[3], to_exit[3]; /* From an offset along each axis to a distance. */
    size_t entry_side[3];
    size_t across[2], along; /* The axes; the ray moves fastest on `along`. */
    float shear[2];
    float pace;
    float far;
} Probe;

/* A leaf's corners as the ray sees them. */
typedef struct Sheared {
    float x[3][RAY_WIDTH], y[3][RAY_WIDTH];
} Sheared;

/* Distances are not negative, so their bits sort as they do, and integers compare faster. */
LANE_STEP int32_t distance_bits(float distance)
{
    int32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits;
}

LANE_STEP Floats load(const void *values)
{
    Floats loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

LANE_STEP void aim_axis(Probe *probe, size_t axis, float origin, float direction)
{
    /* Finite, because zero times infinity is no number. */
    float inverse = 1 / direction;
    inverse = MIN(inverse, FLT_MAX);
    inverse = MAX(inverse, -FLT_MAX);
    probe->origin[axis] = origin;
    probe->to_entry[axis] = inverse * EARLY_ENTRY;
    probe->to_exit[axis] = inverse;
    probe->entry_side[axis] = inverse < 0;
}

/* False for a ray that can meet nothing. */
LANE_STEP bool aim(Probe *probe, const Ray *ray)
{
    const float direction[] = {ray->direction.x, ray->direction.y, ray->direction.z};
    aim_axis(probe, 0, ray->origin.x, direction[0]);
    aim_axis(probe, 1, ray->origin.y, direction[1]);
    aim_axis(probe, 2, ray->origin.z, direction[2]);
    float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);
    size_t along = (size_t)(y > x) | (size_t)(z > MAX(x, y)) << 1;
    static const uint8_t axes[4][3] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}};
    probe->across[0] = axes[along][0];
    probe->across[1] = axes[along][1];
    probe->along = axes[along][2];
    probe->pace = direction[probe->along];
    probe->shear[0] = direction[probe->across[0]] / probe->pace;
    probe->shear[1] = direction[probe->across[1]] / probe->pace;
    probe->far = ray->far;
    return ray->far > 0 && probe->pace != 0 && vec3_is_finite(ray->origin) &&
           vec3_is_finite(ray->direction);
}

LANE_STEP Ints entry_on(const Probe *probe, const RayNode *node, size_t axis, size_t lane)
{
    Floats plane = load(&node->planes[axis][probe->entry_side[axis]][lane]);
    return (Ints)((plane - probe->origin[axis]) * probe->to_entry[axis]);
}

LANE_STEP Ints exit_on(const Probe *probe, const RayNode *node, size_t axis, size_t lane)
{
    Floats plane = load(&node->planes[axis][probe->entry_side[axis] ^ 1][lane]);
    return (Ints)((plane - probe->origin[axis]) * probe->to_exit[axis]);
}

/* A bit for each box that the ray enters by `limit`. */
LANE_STEP unsigned boxes_entered(const Probe *probe, const RayNode *node, int32_t limit,
                                 int32_t entries[RAY_WIDTH])
{
    const Ints zero = {0};
    unsigned missed = 0;
#pragma GCC unroll 2
    for (size_t lane = 0; lane < RAY_WIDTH; lane += LANES) {
        Ints entry = LANES_MAX(entry_on(probe, node, 0, lane), entry_on(probe, node, 1, lane));
        entry = LANES_MAX(entry, LANES_MAX(entry_on(probe, node, 2, lane), zero));
        Ints exit = LANES_MIN(exit_on(probe, node, 0, lane), exit_on(probe, node, 1, lane));
        exit = LANES_MIN(exit, LANES_MIN(exit_on(probe, node, 2, lane), zero + limit));
        memcpy(&entries[lane], &entry, sizeof entry);
        missed |= LANES_SIGNS(entry > exit) << lane;
    }
    return missed ^ ((1U << RAY_WIDTH) - 1);
}

LANE_STEP Floats offsets_on(const Probe *probe, const RayLeaf *leaf, size_t axis, size_t corner,
                            size_t lane)
{
    return load(&leaf->corners[axis][corner][lane]) - probe->origin[axis];
}

/* A bit for each triangle that may surround the ray. Rounding can turn an edge's side into zero or
 * no number, but never into the other side. */
LANE_STEP unsigned triangles_near(const Probe *probe, const RayLeaf *leaf, Sheared *sheared)
{
    unsigned missed = 0;
#pragma GCC unroll 2
    for (size_t lane = 0; lane < RAY_WIDTH; lane += LANES) {
        Floats x[3], y[3];
#pragma GCC unroll 3
        for (size_t corner = 0; corner < 3; corner++) {
            Floats depth = offsets_on(probe, leaf, probe->along, corner, lane);
            x[corner] =
                offsets_on(probe, leaf, probe->across[0], corner, lane) - probe->shear[0] * depth;
            y[corner] =
                offsets_on(probe, leaf, probe->across[1], corner, lane) - probe->shear[1] * depth;
            memcpy(&sheared->x[corner][lane], &x[corner], sizeof(Floats));
            memcpy(&sheared->y[corner][lane], &y[corner], sizeof(Floats));
        }
        Floats a = x[1] * y[2] - y[1] * x[2];
        Floats b = x[2] * y[0] - y[2] * x[0];
        Floats c = x[0] * y[1] - y[0] * x[1];
        Ints outside = ((a < 0) | (b < 0) | (c < 0)) & ((a > 0) | (b > 0) | (c > 0));
        missed |= LANES_SIGNS(outside | (Ints)load(&leaf->triangles[lane])) << lane;
    }
    return missed ^ ((1U << RAY_WIDTH) - 1);
}

/* The product of two floats is exact in double, so this has the right sign. */
LANE_STEP double edge_side(const Sheared *sheared, size_t from, size_t to, size_t lane)
{
    return (double)sheared->x[from][lane] * sheared->y[to][lane] -
           (double)sheared->y[from][lane] * sheared->x[to][lane];
}

/* Settles one of `triangles_near`, apart from its holes. */
LANE_STEP bool meets_triangle(const Probe *probe, const RayLeaf *leaf, const Sheared *sheared,
                              size_t lane, RayHit *hit)
{
    double a = edge_side(sheared, 1, 2, lane);
    double b = edge_side(sheared, 2, 0, lane);
    double c = edge_side(sheared, 0, 1, lane);
    double area = a + b + c;
    if ((MIN(MIN(a, b), c) < 0) & (MAX(MAX(a, b), c) > 0))
        return false;
    const float(*depths)[RAY_WIDTH] = leaf->corners[probe->along];
    double start = probe->origin[probe->along];
    double depth = a * (depths[0][lane] - start) + b * (depths[1][lane] - start) +
                   c * (depths[2][lane] - start);
    double facing = area * probe->pace;
    /* Seen edge on, the area is zero and the distance no number. */
    float distance = (float)(depth / facing);
    if (!(distance > 0 && distance < probe->far))
        return false;
    *hit =
        (RayHit){leaf->triangles[lane], distance, (float)(b / area), (float)(c / area), facing > 0};
    return true;
}
