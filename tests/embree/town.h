/* A seeded town of boxes that run through each other, and the rays that a bake casts in it. */
#pragma once

#include "base/memory.h"
#include "rays/rays.h"

enum {
    TOWN_LAMPS = 200,
    TOWN_BATCH = 64,
};

typedef struct Town {
    ARRAY(Vec3) corners;
    Vec3 lamps[TOWN_LAMPS];
} Town;

/* An object has 132 triangles on average. */
Town town_generate(size_t objects);
RayTriangles town_triangles(const Town *town);
void town_free(Town *town);

/* Each makes a batch of rays that leave the given triangle, or it and the next few. */
typedef void TownRays(const Town *town, size_t triangle, Ray rays[TOWN_BATCH]);
TownRays town_rays_to_one_lamp, town_rays_to_the_sun, town_rays_to_many_lamps;
TownRays town_rays_over_hemisphere;
