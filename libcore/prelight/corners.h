/* Corners as the kernels take them: eight to a block, one array to a component. */
#pragma once

#include "world/world.h"

enum {
    BLOCK_CORNERS = 8,
    NO_TINT = 256, /* Times this and over 256 changes no bit. */
};

typedef struct Corner {
    Vec3 position;
    Vec3 normal;
    float brightness;
    Vec3 tint;
} Corner;

typedef struct CornerBlock {
    float position[3][BLOCK_CORNERS];
    float normal[3][BLOCK_CORNERS];
    float brightness[BLOCK_CORNERS];
    float tint[3][BLOCK_CORNERS];
} CornerBlock;

static inline size_t blocks_for(size_t corner_count)
{
    return (corner_count + BLOCK_CORNERS - 1) / BLOCK_CORNERS;
}

Vec3 corner_tint(bool tinted, Color color);

Corner corner_get(const CornerBlock *blocks, size_t index);
void corner_put(CornerBlock *blocks, size_t index, const Corner *corner);

/* Fills the last block with copies of the last corner, which change only when it does. */
void corners_pad(CornerBlock *blocks, size_t count);

/* NULL when memory runs out. */
CornerBlock *corners_from_mesh(const World *world, const Mesh *mesh, Pool *pool);
