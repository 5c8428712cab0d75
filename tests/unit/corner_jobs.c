/* rgl_bake_corners: the lighting on plain arrays, through every kernel. */
#include "harness/random.h"
#include "harness/worlds.h"

static const float ORIGIN[3] = {0};
static const float UP[3] = {0, -1, 0};
static const Color SOLID = RGL_SOLID | 200 << 16 | 100 << 8 | 50;
static const rgl_point_light LAMP = {{30, -40, 0}, 512, {200, 100, -50}};

static void assert_corner(rgl_corner_job job, Color expected)
{
    job.size = sizeof job;
    job.corner_count = 1;
    job.positions = ORIGIN;
    job.normals = UP;
    for (job.kernel = 0; job.kernel <= RGL_KERNEL_PORTABLE; job.kernel++) {
        Color color = 0;
        assert_ok(rgl_bake_corners(&job, &color, NULL));
        assert_int_equal(color, expected);
    }
}

TEST(ties_round_to_even)
{
    assert_corner((rgl_corner_job){.ambient = {0.5F, 1.5F, 2.5F}}, color_pack(0, 2, 2));
}

TEST(tint_is_divided_by_256)
{
    assert_corner((rgl_corner_job){.ambient = {255, 255, 255}, .tints = &SOLID},
                  color_pack(199, 100, 50));
}

TEST(brightness_is_added_before_the_tint)
{
    assert_corner(
        (rgl_corner_job){.ambient = {64, 100, 180}, .brightness = &(uint8_t){16}, .tints = &SOLID},
        color_pack(62, 45, 38));
}

TEST(one_light_gives_the_published_color)
{
    assert_corner((rgl_corner_job){.ambient = {64, 64, 64}, .lights = &LAMP, .light_count = 1},
                  color_pack(126, 95, 49));
}

TEST(retained_color_gets_the_lights_but_no_ambient_brightness_sun_or_tint)
{
    assert_corner((rgl_corner_job){.retained = &(Color){0x404040},
                                   .lights = &LAMP,
                                   .light_count = 1,
                                   .ambient = {9, 9, 9},
                                   .brightness = &(uint8_t){16},
                                   .sun_rgb = {50, 50, 50},
                                   .sun_direction = {0, 1, 0},
                                   .tints = &SOLID},
                  color_pack(126, 95, 49));
}

TEST(sum_is_clamped_only_once)
{
    const rgl_point_light cancelling[] = {{{30, -40, 0}, 512, {-9000, 9000, 0}},
                                          {{30, -40, 0}, 512, {9000, -9000, 0}}};
    assert_corner((rgl_corner_job){.ambient = {64, 64, 64}, .lights = cancelling, .light_count = 2},
                  0x404040);
}

TEST(sun_lights_only_what_faces_it_and_a_zero_direction_is_no_sun)
{
    rgl_corner_job job = {.ambient = {16, 16, 16}, .sun_rgb = {64, 32, 0}};
    assert_corner(job, 0x101010);
    job.sun_direction[1] = -1;
    assert_corner(job, 0x101010);
    job.sun_direction[1] = 0.5F;
    assert_corner(job, 0x302010);
}

/* Once selected it adds 30000 * (5 * 51/256) * (18/256) / 40, which is 52.53. */
TEST(light_that_does_not_select_the_instance_adds_nothing)
{
    const rgl_point_light light = {{0, -5, 0}, 3, {30000, 0, 0}};
    assert_corner((rgl_corner_job){.lights = &light, .light_count = 1, .radius = 3.9F}, 0);
    assert_corner((rgl_corner_job){.lights = &light, .light_count = 1, .radius = 4}, 53 << 16);
}

TEST(light_whose_color_is_not_finite_is_refused)
{
    rgl_corner_job job = {
        .size = sizeof job, .lights = &(rgl_point_light){.rgb = {0, NAN, 0}}, .light_count = 1};
    assert_bad_argument(rgl_bake_corners(&job, NULL, NULL));
}

typedef struct MeshArrays {
    float positions[3 * MOST_CORNERS];
    uint8_t brightness[MOST_CORNERS];
    Color tints[MOST_CORNERS];
} MeshArrays;

static void spread_over_corners(const rgl_world *world, const rgl_mesh *mesh, MeshArrays *arrays)
{
    assert_true(mesh->corner_count <= MOST_CORNERS);
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        rgl_material material = {.size = sizeof material};
        assert_ok(rgl_world_get_material(world, mesh->face_materials[face], &material, NULL));
        for (size_t i = mesh->face_starts[face]; i < mesh->face_starts[face + 1]; i++) {
            memcpy(&arrays->positions[3 * i],
                   &mesh->positions[(size_t)3 * mesh->corner_vertices[i]], 3 * sizeof(float));
            arrays->brightness[i] = mesh->face_brightness[face];
            arrays->tints[i] = material.tinted ? RGL_SOLID | material.color : 0;
        }
    }
}

static uint32_t selected_lights(const rgl_world *world, uint32_t instance, rgl_point_light *points)
{
    LightList list;
    assert_ok(rgl_world_select_lights(world, instance, list.items, MOST_LIGHTS, &list.count, NULL));
    for (uint32_t i = 0; i < list.count; i++) {
        points[i].radius = (float)list.items[i].radius;
        for (int axis = 0; axis < 3; axis++) {
            points[i].position[axis] = (float)list.items[i].position[axis];
            points[i].rgb[axis] = (float)list.items[i].rgb[axis];
        }
    }
    return list.count;
}

TEST(arrays_read_from_a_world_bake_to_that_worlds_colors)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    assert_ok(rgl_world_bake(world, NULL, NULL, NULL));
    for (uint32_t i = FLOOR; instance_of(world, i).kind == RGL_INSTANCE_STATIC; i++) {
        rgl_instance instance = instance_of(world, i);
        rgl_mesh mesh = {.size = sizeof mesh};
        assert_ok(rgl_world_get_mesh(world, instance.mesh, &mesh, NULL));
        MeshArrays arrays;
        spread_over_corners(world, &mesh, &arrays);
        rgl_point_light lights[MOST_LIGHTS];
        rgl_corner_job job = {.size = sizeof job,
                              .corner_count = corners_of(world, i),
                              .positions = arrays.positions,
                              .normals = mesh.corner_normals,
                              .brightness = arrays.brightness,
                              .tints = arrays.tints,
                              .placement = &instance.placement,
                              .lights = lights,
                              .light_count = selected_lights(world, i, lights),
                              .radius = mesh.radius,
                              .ambient = {64, 64, 64},
                              .sun_rgb = {255, 255, 255}};
        rgl_sun_direction(256, 512, job.sun_direction);
        Color colors[MOST_CORNERS];
        assert_ok(rgl_bake_corners(&job, colors, NULL));
        assert_memory_equal(colors, rgl_world_get_colors(world, i, RGL_COLORS_BAKED),
                            job.corner_count * sizeof *colors);
    }
    rgl_world_close(world);
}

TEST(job_of_any_length_writes_each_corners_own_color_and_no_more)
{
    static const float zeros[3 * 300];
    uint8_t brightness[300];
    for (size_t i = 0; i < COUNT_OF(brightness); i++)
        brightness[i] = (uint8_t)random_below(256);
    rgl_corner_job job = {
        .size = sizeof job, .positions = zeros, .normals = zeros, .brightness = brightness};
    for (; job.corner_count < COUNT_OF(brightness); job.corner_count++) {
        Color colors[COUNT_OF(brightness)];
        memset(colors, 0xFF, sizeof colors);
        assert_ok(rgl_bake_corners(&job, colors, NULL));
        for (size_t i = 0; i < job.corner_count; i++)
            assert_int_equal(colors[i], brightness[i] * 0x010101U);
        assert_int_equal(colors[job.corner_count], UINT32_MAX);
    }
}
