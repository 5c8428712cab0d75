/* The vector kernels against the plain one. */
#include "harness/random.h"
#include "harness/test.h"

#include "prelight/kernel.h"

enum {
    BLOCKS = 2,
    CORNERS = BLOCKS * BLOCK_CORNERS,
    TRIALS = 3000,
};

typedef struct Scene {
    CornerBlock blocks[BLOCKS];
    Color retained[CORNERS];
    LocalLight lights[8];
    Illumination light;
} Scene;

static void fill_scene(Scene *scene, Vec3 (*vector)(float size))
{
    for (size_t i = 0; i < CORNERS; i++) {
        Corner corner = {.position = vector(200)};
        corner.normal = vector(1);
        corner.brightness = (float)random_below(64);
        corner.tint = corner_tint(i % 2, random_below(1 << 24));
        corner_put(scene->blocks, i, &corner);
        scene->retained[i] = random_below(1 << 24);
    }
    scene->light = (Illumination){.lights = scene->lights, .light_count = random_below(9)};
    for (size_t i = 0; i < scene->light.light_count; i++) {
        scene->lights[i].position = vector(300);
        scene->lights[i].reach = vector(40000).x;
        scene->lights[i].strength = vector(300);
    }
    scene->light.daylight.ambient = vec3_add(vector(64), (Vec3){64, 64, 64});
    scene->light.daylight.sun_strength = vector(100);
    scene->light.daylight.sun_direction = vector(1);
}

static void assert_kernels_agree(const Scene *scene, const Color *retained)
{
    Color expected[CORNERS] = {0};
    kernel_plain(scene->blocks, BLOCKS, &scene->light, retained, expected);
    for (KernelChoice choice = KERNEL_FASTEST; choice <= KERNEL_PORTABLE; choice++) {
        Kernel *kernel = kernel_choose(choice);
        Color colors[CORNERS];
        memcpy(colors, expected, sizeof colors);
        colors[random_below(CORNERS)] ^= 1;
        assert_true(kernel(scene->blocks, BLOCKS, &scene->light, retained, colors));
        assert_memory_equal(colors, expected, sizeof colors);
        assert_false(kernel(scene->blocks, BLOCKS, &scene->light, retained, colors));
    }
}

static void run_trials(Vec3 (*vector)(float size), void (*alter)(Scene *scene))
{
    for (int trial = 0; trial < TRIALS; trial++) {
        Scene scene;
        fill_scene(&scene, vector);
        if (alter)
            alter(&scene);
        assert_kernels_agree(&scene, trial % 3 ? NULL : scene.retained);
    }
}

static Vec3 ordinary(float size)
{
    return random_vector(-size, size);
}

static Vec3 sometimes_extreme(float size)
{
    return random_below(4) ? ordinary(size) : random_extreme_vector();
}

static Vec3 within_a_few_units(float size)
{
    return ordinary(MIN(size, 2));
}

/* A huge light and an unlike one that nearly cancels it bring the sums' last bits into view. */
static void cancel_huge_lights(Scene *scene)
{
    LocalLight *lights = scene->lights;
    Vec3 place = vec3_scale(corner_get(scene->blocks, 0).position, 1.5F);
    lights[0] = (LocalLight){place, 3 * dot(place, place), {3e8F, 3e7F, 3e6F}};
    lights[1] = (LocalLight){place, dot(place, place), {-9e8F, -9e7F, -9e6F}};
    scene->light.light_count = 2;
}

/* Ambient and sun add up to a half, so that the last bit decides which way it rounds. */
static void put_daylight_on_a_tie(Scene *scene)
{
    Daylight *daylight = &scene->light.daylight;
    Vec3 normal = ordinary(1);
    for (size_t i = 0; i < CORNERS; i++) {
        Corner corner = corner_get(scene->blocks, i);
        corner.normal = normal;
        corner_put(scene->blocks, i, &corner);
    }
    Vec3 sunlight = vec3_scale(daylight->sun_strength, -dot(daylight->sun_direction, normal));
    daylight->ambient = vec3_sub((Vec3){100.5F, 100.5F, 100.5F}, sunlight);
    scene->light.light_count = 0;
}

/* Not on the corner, but so near that the squared distance underflows to 0. */
static void nearly_touch_a_light(Scene *scene)
{
    Corner corner = corner_get(scene->blocks, 0);
    corner.position = ordinary(1e-30F);
    corner_put(scene->blocks, 0, &corner);
    scene->lights[0].position = (Vec3){0, 0, 0};
}

static void spoil_some_corners(Scene *scene)
{
    static const float values[] = {NAN, -NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        scene->blocks[0].position[i % 3][random_below(BLOCK_CORNERS)] = values[i];
        scene->blocks[1].normal[i % 3][random_below(BLOCK_CORNERS)] = values[i];
    }
    scene->lights[0].position = corner_get(scene->blocks, CORNERS - 1).position;
    scene->lights[7].reach = values[random_below(COUNT_OF(values))];
}

TEST(kernels_agree_on_ordinary_corners)
{
    run_trials(ordinary, NULL);
}

TEST(kernels_agree_in_the_last_bits_of_their_sums)
{
    run_trials(ordinary, cancel_huge_lights);
    run_trials(within_a_few_units, cancel_huge_lights);
    run_trials(ordinary, put_daylight_on_a_tie);
}

TEST(kernels_agree_where_floats_overflow_and_underflow)
{
    run_trials(sometimes_extreme, NULL);
    run_trials(ordinary, nearly_touch_a_light);
}

TEST(kernels_agree_on_corners_that_are_not_finite_or_lie_on_a_light)
{
    run_trials(ordinary, spoil_some_corners);
}
