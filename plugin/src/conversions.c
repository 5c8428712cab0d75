/* Lamps and pictures from a modelling program, in the terms of the tracer and the engine. */
#include "boundary.h"

#include "base/color_mean.h"
#include "base/srgb.h"
#include "prelight/watts.h"

enum {
    LEAST_SOLID_OPACITY = 128
};

void rgl_watts_to_lamp(uint32_t kind, float watts, const float *tint, float *color, float *range)
{
    if (!tint || !color || !range)
        return;
    /* A sun does not fade, so its watts cannot go into its range. */
    float scale = kind == RGL_LAMP_SUN ? watts : copysignf(1, watts);
    for (size_t channel = 0; channel < 3; channel++)
        color[channel] = tint[channel] * scale;
    bool is_plane = kind == RGL_LAMP_RECTANGLE || kind == RGL_LAMP_ELLIPSE;
    *range = is_plane ? plane_lamp_range(watts) : point_lamp_range(watts);
}

void rgl_watts_to_map_light(float watts, const float *tint, float units_per_metre, rgl_light *light)
{
    if (!tint || !light)
        return;
    light->radius = map_light_radius(watts, units_per_metre);
    for (size_t channel = 0; channel < 3; channel++)
        light->rgb[channel] = map_light_channel(watts, tint[channel]);
}

float rgl_light_pool(int32_t radius, float strength, float level)
{
    return map_light_pool(radius, strength, level);
}

void rgl_texels_encode(float *rgba, uint64_t count)
{
    if (!rgba)
        return;
    for (size_t i = 0; i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            rgba[4 * i + channel] = srgb_encode(rgba[4 * i + channel]);
}

void rgl_texels_average(const float *rgba, const uint8_t *opacity, uint64_t count, float *color)
{
    if (!color || (!rgba && count > 0))
        return;
    ColorMean mean = {0};
    for (size_t i = 0; i < count; i++)
        if (!opacity || opacity[i] >= LEAST_SOLID_OPACITY)
            color_mean_add(&mean, vec3_from_array(&rgba[4 * i]));
    Vec3 result = color_mean_result(&mean);
    memcpy(color, &result, sizeof result);
}
