/* The orders in which the engine sums lights. Float sums depend on them. */
#pragma once

#include "base/vec.h"

#include <stddef.h>

enum {
    CELL_SHIFT = 9,
    GRID_SIDE = 128,
    CELL_COUNT = GRID_SIDE * GRID_SIDE,
};

typedef uint16_t Cell;

static inline Cell cell_of(Int3 position)
{
    return (Cell)((((uint32_t)position.z & 0xFE00) >> 2) +
                  (((uint32_t)position.x & 0xFFFF) >> CELL_SHIFT));
}

/* The order of the bake. `order` receives each index of `lights` once. Both lists are in file
 * order. False when memory runs out. */
bool order_for_baking(const Cell *statics, size_t static_count, const Cell *lights,
                      size_t light_count, uint32_t *order);

/* The square of cells whose lights shine in a frame. */
typedef struct Region {
    uint32_t first_x;
    uint32_t first_z;
} Region;

Region region_around(int32_t target_x, int32_t target_z);

/* The order of a frame: row by row, and last to first within a cell. With no region, every light
 * is listed. */
bool order_for_drawing(const Region *region, const Cell *lights, size_t light_count,
                       uint32_t *order, size_t *listed);
