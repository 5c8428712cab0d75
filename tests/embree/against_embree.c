/* The ray caster's answers beside Embree's, and beside its own when asked another way. */
#include "unit/harness/test.h"

#include "town.h"
#include "unit/harness/random.h"
#include "yardstick.h"

#include <stdlib.h>

enum {
    BATCHES = 400,
    RAYS = BATCHES * TOWN_BATCH,
    /* Embree rounds differently, so a ray that grazes an edge may go either way. */
    MOST_DISAGREEMENTS = RAYS / 5000,
};

typedef struct Answers {
    RayHit hits[RAYS];
    bool blocked[RAYS];
} Answers;

static Ray rays[RAYS];
static Answers ours, others;

static void make_town_rays(const Town *town)
{
    TownRays *const kinds[] = {town_rays_to_one_lamp, town_rays_to_the_sun, town_rays_to_many_lamps,
                               town_rays_over_hemisphere};
    for (size_t i = 0; i < BATCHES; i++) {
        size_t triangle = random_below((uint32_t)town_triangles(town).count);
        kinds[i % COUNT_OF(kinds)](town, triangle, &rays[i * TOWN_BATCH]);
    }
}

static void ask(const RayScene *scene, size_t batch, Answers *answers)
{
    for (size_t first = 0; first < RAYS; first += batch) {
        size_t count = MIN(batch, RAYS - first);
        rays_nearest(scene, &rays[first], count, &answers->hits[first]);
        rays_blocked(scene, &rays[first], count, &answers->blocked[first]);
    }
}

static bool agrees(const RayHit *hit, const RayHit *embrees)
{
    if (hit->triangle == RAY_MISSED || embrees->triangle == RAY_MISSED)
        return hit->triangle == embrees->triangle;
    if (fabsf(hit->distance - embrees->distance) > 1e-4F + 2e-4F * hit->distance)
        return false;
    /* Another triangle at the same distance is as good an answer. */
    return hit->triangle != embrees->triangle ||
           (fabsf(hit->u - embrees->u) < 1e-2F && fabsf(hit->v - embrees->v) < 1e-2F &&
            hit->back == embrees->back);
}

static void assert_near_embrees_answers(void)
{
    size_t disagreements = 0, other_triangles = 0, hits = 0;
    for (size_t i = 0; i < RAYS; i++) {
        assert_int_equal(ours.blocked[i], ours.hits[i].triangle != RAY_MISSED);
        disagreements +=
            !agrees(&ours.hits[i], &others.hits[i]) || ours.blocked[i] != others.blocked[i];
        other_triangles += ours.hits[i].triangle != others.hits[i].triangle;
        hits += ours.blocked[i];
    }
    assert_in_range(disagreements, 0, MOST_DISAGREEMENTS);
    assert_in_range(other_triangles, 0, RAYS / 500);
    assert_in_range(hits, RAYS / 10, RAYS - RAYS / 10);
}

static void compare_with_embree(const RayTriangles *triangles)
{
    Yardstick yardstick = yardstick_build(triangles, true);
    yardstick_nearest(&yardstick, rays, RAYS, others.hits);
    yardstick_blocked(&yardstick, rays, RAYS, others.blocked);
    yardstick_free(&yardstick);

    RayScene *scene = ray_scene_build(triangles, 2);
    ask(scene, TOWN_BATCH, &ours);
    assert_near_embrees_answers();
    ray_scene_use_portable_code(scene);
    ask(scene, TOWN_BATCH, &ours);
    assert_near_embrees_answers();
    ray_scene_free(scene);
}

TEST(town_matches_embree)
{
    Town town = town_generate(200);
    make_town_rays(&town);
    RayTriangles triangles = town_triangles(&town);
    compare_with_embree(&triangles);
    town_free(&town);
}

TEST(loose_triangles_of_all_sizes_match_embree)
{
    static Vec3 corners[3 * 3000];
    for (size_t i = 0; i < COUNT_OF(corners); i += 3) {
        Vec3 centre = random_vector(-20, 20);
        float size = 0.2F / random_float(0.02F, 1);
        for (size_t corner = 0; corner < 3; corner++)
            corners[i + corner] = vec3_add(centre, random_vector(-size, size));
    }
    static const Vec3 axes_kept[] = {{1, 1, 1}, {1, 1, 1}, {1, 0, 0}, {0, 1, 0},
                                     {0, 0, 1}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}};
    for (size_t i = 0; i < RAYS; i++) {
        rays[i].origin = random_vector(-20, 20);
        rays[i].direction = vec3_times(random_vector(-2, 2), axes_kept[i % COUNT_OF(axes_kept)]);
        rays[i].far = random_below(2) ? INFINITY : random_float(0, 30);
    }
    compare_with_embree(&(RayTriangles){.corners = corners, .count = COUNT_OF(corners) / 3});
}

static void assert_same_answers(void)
{
    assert_memory_equal(ours.blocked, others.blocked, sizeof ours.blocked);
    for (size_t i = 0; i < RAYS; i++) {
        const RayHit *a = &ours.hits[i], *b = &others.hits[i];
        assert_int_equal(a->triangle, b->triangle);
        if (a->triangle == RAY_MISSED)
            continue;
        assert_same_float(a->distance, b->distance);
        assert_same_float(a->u, b->u);
        assert_same_float(a->v, b->v);
        assert_int_equal(a->back, b->back);
    }
}

TEST(answers_do_not_depend_on_threads_batches_or_processor)
{
    Town town = town_generate(200);
    make_town_rays(&town);
    RayTriangles triangles = town_triangles(&town);
    RayScene *serial = ray_scene_build(&triangles, 1);
    ask(serial, 1, &ours);
    static const uint32_t thread_counts[] = {0, 2, 5};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        RayScene *scene = ray_scene_build(&triangles, thread_counts[i]);
        assert_int_equal(ray_scene_size(scene), ray_scene_size(serial));
        if (i == 1)
            ray_scene_use_portable_code(scene);
        ask(scene, 37 + 150 * i, &others);
        assert_same_answers();
        ray_scene_free(scene);
    }
    assert_in_range(ray_scene_size(serial) / triangles.count, 0, 100);
    ray_scene_free(serial);
    town_free(&town);
}
