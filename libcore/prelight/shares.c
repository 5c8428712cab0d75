#include "prelight/shares.h"

Vec3 mean_share(const World *world, const Instance *instance, const CornerBlock *blocks,
                const Light *light)
{
    size_t count = instance_mesh(world, instance)->corner_count;
    Daylight daylight = daylight_from_environment(&world->environment);
    daylight = localize_daylight(&daylight, &instance->placement);
    PointLight point = light ? point_light(light) : (PointLight){0};
    LocalLight local = localize_light(&point, &instance->placement);
    double sum[3] = {0};
    for (size_t i = 0; i < count; i++) {
        Corner corner = corner_get(blocks, i);
        Vec3 share = light ? corner_add_light(&corner, &local, (Vec3){0})
                           : corner_daylight(&corner, &daylight);
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += vec3_at(share, channel) / (double)count;
    }
    return (Vec3){(float)sum[0], (float)sum[1], (float)sum[2]};
}
