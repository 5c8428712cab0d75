/* A binary tree over the triangles, by the surface area heuristic. */
#pragma once

#include "base/bounds.h"
#include "base/memory.h"

enum {
    RAY_LEAF_SIZE = 8,
    /* Deeper spans are simply halved, which ends within 32 more levels. */
    RAY_HEURISTIC_DEPTH = 48,
    RAY_MAX_DEPTH = RAY_HEURISTIC_DEPTH + 32,
};

typedef struct BoxedTriangle {
    Box box;
    int32_t triangle;
} BoxedTriangle;

/* A run of the sorted triangles. Unless it is a leaf, its halves meet at `middle`. */
typedef struct RaySpan {
    Box box;
    uint32_t first, count, middle;
} RaySpan;

typedef struct RaySplits {
    BoxedTriangle *sorted;
    RaySpan root;
    /* Indexed by `middle`. No two spans share one, so threads need not agree on places. */
    RaySpan (*halves)[2];
} RaySplits;

/* `count` is above 0. False when memory runs out. */
bool ray_splits_build(RaySplits *splits, const Vec3 *corners, uint32_t count, uint32_t threads,
                      Pool *pool);

static inline bool ray_span_is_leaf(const RaySpan *span)
{
    return span->count <= RAY_LEAF_SIZE;
}

/* In double, where the widest box does not overflow. */
static inline double ray_box_half_area(const Box *box)
{
    double x = (double)box->high.x - box->low.x;
    double y = (double)box->high.y - box->low.y;
    double z = (double)box->high.z - box->low.z;
    return x * y + (x + y) * z;
}
