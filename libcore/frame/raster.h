/* Clips triangles to the view and fills them. */
#pragma once

#include "world/world.h"

typedef struct Canvas {
    uint32_t width;
    uint32_t height;
    float near;
    float far;
    const FogTable *fog_table; /* NULL for no fog. */
    Color fog;
    uint32_t first_row, end_row; /* Only these are drawn, so that threads can share a picture. */
    Color *colors;
    float *nearness; /* One over the depth. */
} Canvas;

/* In view space, scaled so that the picture's edges are at x = ±z and y = ±z. */
typedef struct ViewCorner {
    Vec3 position;
    Vec3 light;
    TexCoord uv;
} ViewCorner;

typedef struct Brush {
    const Material *material;
    const Texture *texture; /* NULL on a solid face. */
} Brush;

/* A point, with what tells quickly that a triangle will cover no pixel. */
typedef struct ViewVertex {
    Vec3 position;
    /* A bit for each of the view's six planes, and for above and below the rows. */
    uint16_t outside;
    uint16_t column, row; /* The first whose centre is not before it; 0 outside the planes. */
} ViewVertex;

ViewVertex view_vertex(const Canvas *canvas, Vec3 position);

enum {
    VIEW_PLANES = 6,
    OUTSIDE_VIEW = (1 << VIEW_PLANES) - 1,
};

static inline bool covers_no_pixel(const ViewVertex *a, const ViewVertex *b, const ViewVertex *c)
{
    if (a->outside & b->outside & c->outside)
        return true;
    const bool is_whole = !((a->outside | b->outside | c->outside) & OUTSIDE_VIEW);
    return is_whole && ((a->row == b->row && a->row == c->row) ||
                        (a->column == b->column && a->column == c->column));
}

/* For a ball in the same space. Its radius is as the scaling makes it along each axis. */
bool ball_is_out_of_sight(const Canvas *canvas, Vec3 centre, Vec3 radius);

/* `may_cross` is false if no corner is outside the view. */
void draw_triangle(const Canvas *canvas, const ViewCorner corners[3], bool may_cross, Brush brush);
