#include "yardstick.h"

#include <string.h>

Yardstick yardstick_build(const RayTriangles *triangles, bool robust)
{
    RTCDevice device = rtcNewDevice(NULL);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, robust ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_NONE);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    size_t corner_count = 3 * triangles->count;
    Vec3 *corners = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(Vec3), corner_count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(uint32_t), triangles->count);
    memcpy(corners, triangles->corners, corner_count * sizeof(Vec3));
    for (uint32_t i = 0; i < corner_count; i++)
        indices[i] = i;
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return (Yardstick){device, scene};
}

void yardstick_free(Yardstick *yardstick)
{
    rtcReleaseScene(yardstick->scene);
    rtcReleaseDevice(yardstick->device);
}

static inline struct RTCRay embree_ray(const Ray *ray)
{
    return (struct RTCRay){.org_x = ray->origin.x,
                           .org_y = ray->origin.y,
                           .org_z = ray->origin.z,
                           .dir_x = ray->direction.x,
                           .dir_y = ray->direction.y,
                           .dir_z = ray->direction.z,
                           .tfar = ray->far,
                           .mask = UINT32_MAX};
}

void yardstick_blocked(const Yardstick *yardstick, const Ray *rays, size_t count, bool *blocked)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < count; i++) {
        struct RTCRay ray = embree_ray(&rays[i]);
        rtcOccluded1(yardstick->scene, &context, &ray);
        blocked[i] = ray.tfar < 0;
    }
}

void yardstick_nearest(const Yardstick *yardstick, const Ray *rays, size_t count, RayHit *hits)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit query = {0};
    for (size_t i = 0; i < count; i++) {
        query.ray = embree_ray(&rays[i]);
        query.hit.geomID = query.hit.primID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(yardstick->scene, &context, &query);
        Vec3 normal = {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z};
        hits[i] = (RayHit){(int32_t)query.hit.primID, query.ray.tfar, query.hit.u, query.hit.v,
                           dot(normal, rays[i].direction) > 0};
    }
}
