/* The conformance worlds through the ABI. Every call here fails the test if it goes wrong. */
#pragma once

#include "test.h"

#include "base/reader.h"

#define GAME "Redguard"

enum {
    TOWN_BY_DAY = 1,
    TOWN_BY_NIGHT = 27,
    ROOM = 15,
    UNLIT_ROOM = 20,

    /* The same in both maps. */
    MISSING_STATIC = 0,
    FLOOR = 2,

    MOST_LIGHTS = 256,
    MOST_CORNERS = 1024,
};

typedef struct LightList {
    rgl_light items[MOST_LIGHTS];
    uint32_t count;
} LightList;

rgl_world *open_world(uint32_t id);
rgl_world *open_map(const char *source, uint32_t id);
rgl_world_info info_of(const rgl_world *world);
rgl_instance instance_of(const rgl_world *world, uint32_t index);
LightList lights_of(const rgl_world *world, uint32_t list);

/* Only statics and objects can be moved. */
bool is_movable(const rgl_world *world, uint32_t instance);

/* 0 for a placeholder. */
uint32_t corners_of(const rgl_world *world, uint32_t instance);

/* True also where neither has any. */
bool same_colors(const rgl_world *a, const rgl_world *b, uint32_t instance, uint32_t layer);
void assert_same_layer(const rgl_world *a, const rgl_world *b, uint32_t layer);
void paint_flat(rgl_world *world, uint32_t instance, Color color);

Bytes load_file(const char *path, Pool *pool);
void save_file(const char *path, Bytes contents);
