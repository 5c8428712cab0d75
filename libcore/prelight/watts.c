#include "prelight/watts.h"

static const double HALF_TURN = 3.14159265358979323846;
static const double DISPLAY_GAMMA = 2.2;

float point_lamp_range(float watts)
{
    return (float)sqrt(fabsf(watts) / (4 * HALF_TURN));
}

float plane_lamp_range(float watts)
{
    return (float)sqrt(fabsf(watts) / HALF_TURN);
}

static int32_t nearest_whole(double value)
{
    if (isnan(value))
        return 0;
    return (int32_t)rint(fmin(fmax(value, INT32_MIN), INT32_MAX));
}

/* The lamp turns a wall white at sqrt(watts) / 2 pi metres, and a map light at a sixteenth of its
 * radius. */
int32_t map_light_radius(float watts, float units_per_metre)
{
    double white_metres = sqrt(fabs((double)watts)) / (2 * HALF_TURN);
    return nearest_whole(16 * white_metres * units_per_metre);
}

int32_t map_light_channel(float watts, float linear_tint)
{
    return nearest_whole(copysign(255, watts) * pow(linear_tint, 1 / DISPLAY_GAMMA));
}

/* The falloff is (r^2 + 3 r) / 256 over (d^2 + 3 d), solved here for d. */
float map_light_pool(int32_t radius, float strength, float level)
{
    const double top = ((double)radius * radius + 3.0 * radius) / 256 * fabsf(strength) / level;
    return top > 0 && isfinite(top) ? (float)(sqrt(top + 2.25) - 1.5) : 0;
}
