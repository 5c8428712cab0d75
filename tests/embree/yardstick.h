/* Embree, asked one ray at a time through the ray caster's own types. */
#pragma once

#include "rays/rays.h"

#include <embree3/rtcore.h>

typedef struct Yardstick {
    RTCDevice device;
    RTCScene scene;
} Yardstick;

/* It has no holes. `robust` is Embree's slower, watertight mode. */
Yardstick yardstick_build(const RayTriangles *triangles, bool robust);
void yardstick_free(Yardstick *yardstick);

void yardstick_blocked(const Yardstick *yardstick, const Ray *rays, size_t count, bool *blocked);
void yardstick_nearest(const Yardstick *yardstick, const Ray *rays, size_t count, RayHit *hits);
