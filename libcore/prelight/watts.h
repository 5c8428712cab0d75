/* What a modelling program's lamp, given in watts, is in the terms of lights that have a range. */
#pragma once

#include "base/vec.h"

/* The distances, in metres, out to which a traced lamp gives its whole colour. */
float point_lamp_range(float watts);
float plane_lamp_range(float watts);

/* Of the map light that looks about like a point lamp. Both saturate, and give 0 for NaN. */
int32_t map_light_radius(float watts, float units_per_metre);
int32_t map_light_channel(float watts, float linear_tint);

/* How far away a map light of that strength adds `level` to a face that looks at it. */
float map_light_pool(int32_t radius, float strength, float level);
