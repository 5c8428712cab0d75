/* 3D and 3DC, v4.0 and v5.0: one model, at its first frame. */
#pragma once

#include "base/memory.h"
#include "base/reader.h"
#include "base/vec.h"

typedef struct ModelFace {
    uint32_t first_corner;
    uint32_t corner_count;
    uint32_t material_word;
    uint8_t brightness; /* As stored. */
    Vec3 normal;
} ModelFace;

typedef struct ModelCorner {
    uint32_t vertex;
    int16_t u, v; /* In sixteenths of a texel. */
    Vec3 normal;  /* As supplied: the engine does not normalise it. */
} ModelCorner;

typedef struct Model {
    uint32_t radius_fixed; /* In 256ths of a unit. */
    uint32_t vertex_count;
    uint32_t face_count;
    uint32_t corner_count;
    Vec3 *vertices;
    ModelFace *faces;
    ModelCorner *corners;
} Model;

bool model_decode(Bytes file, Pool *pool, Model *model, Error *error);

typedef enum PaintKind {
    PAINT_TEXTURE,
    PAINT_SOLID,
    PAINT_BAD_NAME, /* A texture whose name no bank can hold. */
    PAINT_UNKNOWN,  /* Probably a packed colour, whose layout is not published. */
} PaintKind;

typedef struct Paint {
    PaintKind kind;
    uint32_t bank;
    uint32_t image;
    uint8_t palette_index;
} Paint;

Paint paint_from_word(uint32_t material_word);
