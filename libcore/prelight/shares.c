#include "prelight/shares.h"

/* With no `light`, the daylight's. */
static Vec3 mean_share(const Lighting *lighting, size_t index, const LocalLight *light)
{
    const World *world = lighting->world;
    const Instance *instance = &world->instances.items[index];
    size_t count = instance_mesh(world, instance)->corner_count;
    Daylight daylight = daylight_from_environment(&world->environment);
    daylight = localize_daylight(&daylight, &instance->placement);
    double sum[3] = {0};
    for (size_t i = 0; i < count; i++) {
        Corner corner = corner_get(lighting->frame.slots[index].blocks, i);
        Vec3 share = light ? corner_add_light(&corner, light, (Vec3){0})
                           : corner_daylight(&corner, &daylight);
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += vec3_at(share, channel) / (double)count;
    }
    return (Vec3){(float)sum[0], (float)sum[1], (float)sum[2]};
}

Vec3 daylight_share(const Lighting *lighting, size_t instance)
{
    return mean_share(lighting, instance, NULL);
}

Vec3 light_share(const Lighting *lighting, size_t instance, const Light *light)
{
    PointLight point = point_light(light);
    LocalLight local =
        localize_light(&point, &lighting->world->instances.items[instance].placement);
    return mean_share(lighting, instance, &local);
}
