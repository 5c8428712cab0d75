/* WLD: a terrain of 256 by 256 grid points. Row 0 is the north edge. */
#pragma once

#include "base/error.h"
#include "base/reader.h"

enum {
    TERRAIN_SIDE = 256,
    TERRAIN_STEP = 256, /* Units between grid points. */
    TERRAIN_BANK = 302,
};

typedef struct GridPoint {
    int32_t rise;  /* In units, upward. */
    uint8_t image; /* Of the cell to its south-east. */
    uint8_t turns; /* Quarter turns of that image, counter-clockwise from above. */
} GridPoint;

bool wld_check(Bytes file, Error *error);

/* The file must have passed the check. */
GridPoint wld_point(Bytes file, uint32_t column, uint32_t row);
