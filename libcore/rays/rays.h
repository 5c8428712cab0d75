/* The ray caster: build once, then query from any number of threads. It is watertight: no ray
 * slips between two triangles that share an edge or a vertex. Both sides of a triangle block. */
#pragma once

#include "base/error.h"
#include "base/vec.h"

typedef struct RayScene RayScene;

typedef struct RayTriangles {
    const Vec3 *corners; /* Three to a triangle, all finite. They are copied. */
    size_t count;
    /* Where `has_holes` is not NULL and is set for a triangle, `is_hole` can let a ray through.
     * `u` and `v` are the weights of its second and third corner. All three must outlive the scene.
     */
    const bool *has_holes;
    bool (*is_hole)(const void *context, uint32_t triangle, float u, float v);
    const void *context;
} RayTriangles;

/* It meets what lies at origin + t * direction, for t above 0 and below `far`, which may be
 * infinite. */
typedef struct Ray {
    Vec3 origin;
    Vec3 direction;
    float far;
} Ray;

enum {
    RAY_MISSED = -1
};

typedef struct RayHit {
    int32_t triangle; /* RAY_MISSED, and nothing else set, if it met none. */
    float distance;
    float u, v;
    bool back; /* Its corners run clockwise, seen from the ray's origin. */
} RayHit;

/* NULL when memory runs out. The same triangles give the same scene at any thread count. */
RayScene *ray_scene_build(const RayTriangles *triangles, uint32_t threads);
void ray_scene_free(RayScene *scene);

/* Neighbouring rays are fastest if they share an origin or a destination. A ray's result does not
 * depend on the others in the call. */
void rays_blocked(const RayScene *scene, const Ray *rays, size_t count, bool *blocked);

/* A back face counts as a ten-thousandth farther than it is, so that of two faces laid back to back
 * the front one is met. Remaining ties go to the lower index. */
void rays_nearest(const RayScene *scene, const Ray *rays, size_t count, RayHit *hits);

/* For tests: use the code that every processor can run. The results are the same. */
void ray_scene_use_portable_code(RayScene *scene);

/* The bytes that its tree takes. */
size_t ray_scene_size(const RayScene *scene);
