#include "fit/heat.h"

/* An RMS error of this much is full red or blue. */
#define HOTTEST 64.0F

Color heat_color(Color color, Color target)
{
    Vec3 off = vec3_sub(color_to_vec3(color), color_to_vec3(target));
    float heat = fminf(sqrtf(dot(off, off) / 3) / HOTTEST, 1);
    uint32_t rest = (uint32_t)lrintf(255 * (1 - heat));
    return off.x + off.y + off.z > 0 ? color_pack(255, rest, rest) : color_pack(rest, rest, 255);
}
