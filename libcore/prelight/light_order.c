#include "prelight/light_order.h"

#include "world/lights.h"

#include <stdlib.h>

enum {
    REGION_SIDE = 18,
    REGION_REACH = (REGION_SIDE << CELL_SHIFT) / 2,
};

/* Each cell's lights as a list, to which lights are added at the front, as in the engine. */
typedef struct CellLists {
    uint32_t first[CELL_COUNT]; /* A light's index plus one; 0 ends a list. */
    uint32_t next[];
} CellLists;

static CellLists *list_by_cell(const Cell *lights, size_t count)
{
    CellLists *lists = calloc(1, sizeof(CellLists) + count * sizeof(uint32_t));
    for (uint32_t i = 0; lists && i < count; i++) {
        lists->next[i] = lists->first[lights[i]];
        lists->first[lights[i]] = i + 1;
    }
    return lists;
}

/* Empties the cell, so that visiting it again adds nothing. */
static void take_cell(CellLists *lists, Cell cell, uint32_t *order, size_t *count)
{
    for (uint32_t link = lists->first[cell]; link; link = lists->next[link - 1])
        order[(*count)++] = link - 1;
    lists->first[cell] = 0;
}

bool order_for_baking(const Cell *statics, size_t static_count, const Cell *lights,
                      size_t light_count, uint32_t *order)
{
    CellLists *lists = list_by_cell(lights, light_count);
    if (!lists)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < static_count; i++)
        take_cell(lists, statics[i], order, &count);
    for (size_t i = 0; i < light_count; i++)
        take_cell(lists, lights[i], order, &count);
    free(lists);
    return true;
}

static uint32_t first_cell(int64_t target)
{
    if (target < REGION_REACH)
        return 0;
    int64_t start =
        target + REGION_REACH > MAP_EDGE ? MAP_EDGE - 2 * REGION_REACH : target - REGION_REACH;
    return (uint32_t)(start >> CELL_SHIFT);
}

Region region_around(int32_t target_x, int32_t target_z)
{
    return (Region){first_cell(target_x), first_cell(target_z)};
}

bool order_for_drawing(const Region *region, const Cell *lights, size_t light_count,
                       uint32_t *order, size_t *listed)
{
    CellLists *lists = list_by_cell(lights, light_count);
    if (!lists)
        return false;
    Region from = region ? *region : (Region){0, 0};
    uint32_t last = (region ? REGION_SIDE : GRID_SIDE) - 1;
    *listed = 0;
    for (uint32_t z = 0; z <= last && *listed < light_count; z++) {
        for (uint32_t x = 0; x <= last; x++) {
            bool left_out = region && (x == 0 || x == last) && (z == 0 || z == last);
            if (!left_out)
                take_cell(lists, (Cell)((from.first_z + z) * GRID_SIDE + from.first_x + x), order,
                          listed);
        }
    }
    free(lists);
    return true;
}
