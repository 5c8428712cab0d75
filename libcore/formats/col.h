/* COL: a palette of 256 colours. */
#pragma once

#include "base/color.h"
#include "base/error.h"
#include "base/reader.h"

typedef struct Palette {
    Color colors[256];
} Palette;

bool col_decode(Bytes file, Palette *palette, Error *error);

/* What the Glide engine does to a world's palette on loading it. */
void palette_convert(Palette *palette);
