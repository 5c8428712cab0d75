#include "formats/wld.h"

enum {
    HEADER_SIZE = 1184,
    QUARTER_SIDE = TERRAIN_SIDE / 2,
    QUARTER_HEADER_SIZE = 22,
    LAYER_SIZE = QUARTER_SIDE * QUARTER_SIDE,
    QUARTER_SIZE = QUARTER_HEADER_SIZE + 4 * LAYER_SIZE,
    NEEDED_SIZE = HEADER_SIZE + 4 * QUARTER_SIZE,
    UNITS_PER_LEVEL = 40,
};

/* The engine's table from a stored height to a level. */
static const uint8_t LEVELS[128] = {
    0,  1,  1,  1,  2,  2,  2,  3,  3,   3,   4,   4,   4,   5,   5,   5,   6,   6,  6,  7,  7,  8,
    8,  8,  9,  9,  10, 10, 10, 11, 11,  12,  12,  12,  13,  13,  14,  14,  15,  15, 15, 16, 16, 17,
    17, 18, 18, 19, 19, 20, 20, 21, 21,  22,  22,  23,  23,  24,  25,  25,  26,  26, 27, 28, 28, 29,
    29, 30, 31, 31, 32, 33, 33, 34, 35,  36,  36,  37,  38,  39,  40,  40,  41,  42, 43, 44, 45, 46,
    47, 48, 49, 50, 51, 52, 53, 55, 56,  57,  58,  60,  61,  63,  64,  66,  67,  69, 71, 73, 75, 77,
    79, 81, 84, 86, 89, 92, 95, 99, 102, 107, 111, 117, 123, 130, 139, 151, 167, 194};

bool wld_check(Bytes file, Error *error)
{
    if (file.size == 0)
        return FAIL_AT(error, 0, "the file is empty");
    /* There is no magic number; the engine checks these two words. */
    Reader header = reader_at(file, 0x14);
    uint32_t one = read_u32(&header);
    if ((read_u32(&header) != QUARTER_HEADER_SIZE || one != 1) && !header.overrun)
        return FAIL_AT(error, 0x14, "this is not a WLD terrain");
    return file.size >= NEEDED_SIZE ||
           FAIL_AT(error, file.size,
                   "a terrain needs %d bytes and this has %zu; it looks cut short", NEEDED_SIZE,
                   file.size);
}

GridPoint wld_point(Bytes file, uint32_t column, uint32_t row)
{
    size_t quarter = 2 * (row / QUARTER_SIDE) + column / QUARTER_SIDE;
    size_t index = QUARTER_SIDE * (row % QUARTER_SIDE) + column % QUARTER_SIDE;
    const uint8_t *height =
        file.data + HEADER_SIZE + QUARTER_SIZE * quarter + QUARTER_HEADER_SIZE + index;
    uint8_t tile = height[(size_t)2 * LAYER_SIZE];
    return (GridPoint){UNITS_PER_LEVEL * LEVELS[*height & 127], tile & 63, tile >> 6};
}
