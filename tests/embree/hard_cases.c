/* Rays that a careless caster gets wrong: through edges and vertices, holes, and doubled faces. */
#include "unit/harness/test.h"

#include "rays/rays.h"
#include "unit/harness/random.h"

enum {
    RINGS = 16,
    SHELL_CORNERS = 6 * RINGS * RINGS,
};

/* A closed, lumpy ball. Neighbouring triangles share their vertices to the bit. */
static void make_shell(Vec3 centre, Vec3 corners[SHELL_CORNERS])
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    Vec3 grid[RINGS + 1][RINGS];
    for (int ring = 0; ring <= RINGS; ring++) {
        for (int i = 0; i < RINGS; i++) {
            float down = 3.14159265F * (float)ring / RINGS, around = 6.2831853F * (float)i / RINGS;
            Vec3 way = {sinf(down) * cosf(around), sinf(down) * sinf(around), cosf(down)};
            grid[ring][i] = i > 0 && ring % RINGS == 0 ? grid[ring][0]
                                                       : vec3_step(centre, way, random_float(2, 3));
        }
    }
    for (int i = 0; i < SHELL_CORNERS; i++)
        corners[i] = grid[i / 6 / RINGS + steps[i % 6][0]][(i / 6 + steps[i % 6][1]) % RINGS];
}

TEST(no_ray_slips_through_an_edge_or_a_vertex_even_far_from_the_origin)
{
    static Vec3 corners[SHELL_CORNERS];
    for (int round = 0; round < 4; round++) {
        Vec3 centre = random_vector(0, round < 2 ? 1 : 5000);
        make_shell(centre, corners);
        RayScene *scene =
            ray_scene_build(&(RayTriangles){.corners = corners, .count = SHELL_CORNERS / 3}, 1);
        if (round % 2)
            ray_scene_use_portable_code(scene);
        for (int i = 0; i < 8 * SHELL_CORNERS; i++) {
            Vec3 start = corners[i / 8], end = corners[i / 24 * 3 + (i / 8 + 1) % 3];
            Vec3 target = vec3_step(start, vec3_sub(end, start), i % 2 ? random_float(0, 1) : 0);
            Vec3 origin = vec3_add(centre, random_vector(-1, 1));
            Ray ray = {origin, vec3_sub(target, origin), INFINITY};
            RayHit hit;
            bool blocked = false;
            rays_nearest(scene, &ray, 1, &hit);
            rays_blocked(scene, &ray, 1, &blocked);
            assert_true(blocked && hit.triangle != RAY_MISSED);
        }
        ray_scene_free(scene);
    }
}

static bool is_far_half(const void *context, uint32_t triangle, float u, float v)
{
    (void)context, (void)triangle, (void)v;
    return u > 0.5F;
}

TEST(hole_shows_what_lies_behind_and_of_two_faces_back_to_back_the_front_is_met)
{
    const Vec3 corners[] = {{0, 0, 2}, {1, 0, 2}, {0, 1, 2}, {0, 0, 1}, {0, 1, 1},
                            {1, 0, 1}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
    const bool has_holes[] = {true, false, false};
    RayScene *scene = ray_scene_build(&(RayTriangles){corners, 3, has_holes, is_far_half, NULL}, 1);
    const Ray rays[] = {{{0.2F, 0.1F, 3}, {0, 0, -1}, 1.5F},
                        {{0.7F, 0.1F, 3}, {0, 0, -1}, 1.5F},
                        {{0.7F, 0.1F, 3}, {0, 0, -1}, 9},
                        {{0.7F, 0.1F, 0}, {0, 0, 1}, 9}};
    const int32_t met[] = {0, RAY_MISSED, 2, 1};
    RayHit hits[COUNT_OF(rays)];
    bool blocked[COUNT_OF(rays)];
    rays_nearest(scene, rays, COUNT_OF(rays), hits);
    rays_blocked(scene, rays, COUNT_OF(rays), blocked);
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        assert_int_equal(hits[i].triangle, met[i]);
        assert_int_equal(blocked[i], met[i] != RAY_MISSED);
    }
    ray_scene_free(scene);
}
