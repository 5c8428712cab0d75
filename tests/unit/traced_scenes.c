/* What kit-built levels do to a bake: buried corners, seams, holes, and far places. */
#include "harness/tracing.h"

#define RECEIVER ((Sheet){.flags = RGL_TRACE_RECEIVES})

static Vec3 floor_beside_a_wall(Vec3 color)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t floor =
        add_sheet(tracer, (Sheet){.across = EAST, .along = NORTH, .flags = RGL_TRACE_RECEIVES});
    add_sheet(
        tracer,
        (Sheet){.across = NORTH, .along = UP, .surface = add_surface(tracer, color, 0.5F, 0)});
    set_lamp(tracer, sun_along((Vec3){-1, 0, -1}));
    trace(tracer, (rgl_trace_options){.rays = 16});
    Vec3 bounced = mean_light(tracer, floor, RGL_PASS_DIFFUSE);
    Vec3 rest = mean_light(tracer, floor, RGL_PASS_ALL & ~RGL_PASS_DIFFUSE);
    assert_float_equal(mean_light(tracer, floor, 0).x, rest.x + bounced.x, 1.0 / 255);
    rgl_tracer_close(tracer);
    return bounced;
}

TEST(red_wall_tints_a_white_floor_and_a_black_one_adds_nothing)
{
    Vec3 red = floor_beside_a_wall((Vec3){1, 0, 0});
    assert_true(red.x > 0.04F && red.y == 0 && red.z == 0);
    assert_true(vec3_largest(floor_beside_a_wall((Vec3){0, 0, 0})) == 0);
}

TEST(sealed_room_stays_black_far_from_the_origin)
{
    for (uint32_t sampling = 0; sampling <= RGL_SAMPLING_POINT; sampling++) {
        rgl_tracer *tracer = new_tracer();
        Vec3 low = {5000.3F, -4999.1F, 5001.7F};
        uint32_t floor = add_box(tracer, low, vec3_add(low, (Vec3){4, 3, 2.5F}), true,
                                 (Sheet){.flags = RGL_TRACE_RECEIVES, .cuts = 3});
        const rgl_lamp lamps[] = {sun_along((Vec3){1, 2, -3}), point_lamp(vec3_sub(low, EAST), 50)};
        assert_ok(rgl_tracer_set_lamps(tracer, lamps, 2, NULL));
        trace(tracer, (rgl_trace_options){.sampling = sampling, .bounces = 2});
        for (uint32_t face = 0; face < 6; face++)
            assert_true(worst_miss(tracer, floor + face, 0) == 0);
        rgl_tracer_close(tracer);
    }
}

TEST(slanted_sheet_far_from_the_origin_does_not_shade_itself)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t sheet = add_sheet(tracer, (Sheet){.start = {5000.3F, -4999.1F, 5001.7F},
                                               .across = {7, 1, 2},
                                               .along = {-1, 8, 3},
                                               .cuts = 5,
                                               .flags = RGL_TRACE_RECEIVES});
    trace(tracer, (rgl_trace_options){0});
    assert_light(tracer, sheet, 0.5F);
    rgl_tracer_close(tracer);
}

TEST(wall_sunk_into_the_ground_has_no_black_corner)
{
    rgl_tracer *tracer = new_tracer();
    add_floor(tracer, FAR, 0, RECEIVER);
    uint32_t wall = add_box(tracer, (Vec3){-2, 0, -1}, (Vec3){2, 0.3F, 2}, false, RECEIVER);
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_SKY});
    for (uint32_t side = 2; side < 6; side++)
        assert_float_equal(worst_miss(tracer, wall + side, 0.25F), 0, 8);
    set_lamp(tracer, sun_along((Vec3){0, 1, -1}));
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT});
    assert_light(tracer, wall + 4, 0.70711F);
    rgl_tracer_close(tracer);
}

TEST(floor_with_posts_on_its_corners_is_black_only_with_point_sampling)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t floor = add_floor(tracer, 2, 0, RECEIVER);
    for (int i = 0; i < 4; i++) {
        Vec3 foot = {i % 2 ? 2 : -2, i / 2 ? 2 : -2, 0};
        add_box(tracer, vec3_sub(foot, vec3_splat(0.2F)), vec3_add(foot, (Vec3){0.2F, 0.2F, 2}),
                false, RECEIVER);
    }
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_SKY});
    assert_in_range(darkest(tracer, floor), 105, 128);
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_SKY, .sampling = RGL_SAMPLING_POINT});
    assert_light(tracer, floor, 0);
    rgl_tracer_close(tracer);
}

TEST(one_sided_roof_still_shades_the_floor_under_it)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t floor =
        add_floor(tracer, 6, 0, (Sheet){.flags = RGL_TRACE_RECEIVES, .cuts = MOST_CUTS});
    add_floor(tracer, 2, 1.5F, (Sheet){0});
    set_lamp(tracer, sun_along(DOWN));
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT});
    Traced traced = colors_of(tracer, floor, 0);
    size_t middle = (size_t)4 * (MOST_CUTS / 2 * MOST_CUTS + MOST_CUTS / 2);
    assert_in_range(color_channel(traced.colors[middle], 0), 0, 2);
    assert_in_range(color_channel(traced.colors[0], 0), 250, 255);
    rgl_tracer_close(tracer);
}

/* Corners 1 and 2 of the first tile lie on corners 0 and 3 of the second. */
static bool tiles_share_their_edge(bool with_wall)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t left =
        add_sheet(tracer, (Sheet){.across = EAST, .along = NORTH, .flags = RGL_TRACE_RECEIVES});
    uint32_t right = add_sheet(
        tracer,
        (Sheet){.start = EAST, .across = EAST, .along = NORTH, .flags = RGL_TRACE_RECEIVES});
    if (with_wall)
        add_box(tracer, (Vec3){0.99F, -1, -1}, (Vec3){1.01F, 2, 2}, false, (Sheet){0});
    set_lamp(tracer, point_lamp((Vec3){0.3F, 0.4F, 0.5F}, 0.5F));
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT, .rays = 16});
    Traced a = colors_of(tracer, left, 0), b = colors_of(tracer, right, 0);
    if (with_wall)
        assert_light(tracer, right, 0);
    rgl_tracer_close(tracer);
    return a.colors[1] == b.colors[0] && a.colors[2] == b.colors[3];
}

TEST(tiles_meet_without_a_seam_but_share_no_light_under_a_wall)
{
    assert_true(tiles_share_their_edge(false));
    assert_false(tiles_share_their_edge(true));
}

TEST(holes_let_light_through_and_an_object_can_cast_no_shadow)
{
    rgl_tracer *tracer = new_tracer();
    rgl_trace_surface leaves = {.width = 2, .height = 2, .opacity = (uint8_t[]){0, 255, 128, 127}};
    assert_ok(rgl_tracer_add_surface(tracer, &leaves, NULL, NULL));
    add_floor(tracer, 2, 1, (Sheet){.surface = 1});
    add_floor(tracer, 2, 2, (Sheet){.flags = RGL_TRACE_NO_SHADOW});
    uint32_t probes[4];
    for (int i = 0; i < 4; i++)
        probes[i] = add_probe(tracer, (Vec3){i % 2 ? 1 : -1, i / 2 ? 1 : -1, 0}, UP);
    set_lamp(tracer, sun_along(DOWN));
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT, .rays = 4});
    for (int i = 0; i < 4; i++)
        assert_light(tracer, probes[i], i == 0 || i == 3 ? 1 : 0);
    rgl_tracer_close(tracer);
}

TEST(back_takes_and_reflects_light_only_if_two_sided)
{
    for (int both = 0; both < 2; both++) {
        rgl_tracer *tracer = new_tracer();
        uint32_t sheet = add_floor(
            tracer, 50, 0, (Sheet){.flags = RGL_TRACE_RECEIVES | (both ? RGL_TRACE_TWO_SIDED : 0)});
        uint32_t probe = add_probe(tracer, DOWN, UP);
        set_lamp(tracer, sun_along(UP));
        trace(tracer,
              (rgl_trace_options){.passes = RGL_PASS_DIRECT | RGL_PASS_DIFFUSE, .rays = 16});
        assert_light(tracer, sheet, both ? 1 : 0);
        assert_light(tracer, probe, both ? 0.5F : 0);
        rgl_tracer_close(tracer);
    }
}

TEST(clearance_lets_a_lamp_shine_out_of_its_lantern)
{
    rgl_tracer *tracer = new_tracer();
    add_box(tracer, (Vec3){-0.1F, -0.1F, 0.9F}, (Vec3){0.1F, 0.1F, 1.1F}, false, (Sheet){0});
    uint32_t probe = add_probe(tracer, ORIGIN, UP);
    rgl_lamp lamp = point_lamp(UP, 1);
    for (int clear = 0; clear < 2; clear++) {
        lamp.clearance = clear ? 0.2F : 0;
        set_lamp(tracer, lamp);
        trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT, .rays = 4});
        assert_light(tracer, probe, (float)clear);
    }
    rgl_tracer_close(tracer);
}

TEST(lamp_snapped_onto_a_ceiling_is_not_shaded_by_it)
{
    for (int step = 1; step < 8; step++) {
        float height = 0.7F * (float)step;
        rgl_tracer *tracer = new_tracer();
        uint32_t floor = add_floor(tracer, 0.01F, 0, RECEIVER);
        add_floor(tracer, 3, height, (Sheet){0});
        rgl_lamp lamp = point_lamp((Vec3){0.01F, 0.02F, height}, 9);
        if (step % 2)
            lamp = (rgl_lamp){.kind = RGL_LAMP_RECTANGLE,
                              .color = {1, 1, 1},
                              .position = {0, 0, height},
                              .direction = {0, 0, -1},
                              .half_width = {1, 0, 0},
                              .half_height = {0, 1, 0},
                              .range = 9};
        set_lamp(tracer, lamp);
        trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT, .rays = 1});
        assert_light(tracer, floor, 1);
        rgl_tracer_close(tracer);
    }
}

TEST(mirrored_placement_keeps_the_front_and_a_flat_triangle_takes_its_neighbours_light)
{
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0.5F, 0, 0, 9, 9, 9};
    const uint32_t vertices[] = {0, 1, 2, 0, 3, 1, 4, 4, 4, 2};
    const uint32_t triangles[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    rgl_placement mirror = {{0, 0, 0}, {-2, 0, 0, 0, 1, 0, 0, 0, 1}};
    rgl_trace_mesh mesh = {.flags = RGL_TRACE_RECEIVES,
                           .vertex_count = 5,
                           .corner_count = 10,
                           .triangle_count = 3,
                           .positions = positions,
                           .corner_vertices = vertices,
                           .triangle_corners = triangles,
                           .placement = &mirror};
    rgl_tracer *tracer = new_tracer();
    assert_ok(rgl_tracer_add_mesh(tracer, &mesh, NULL, NULL));
    set_lamp(tracer, sun_along(DOWN));
    trace(tracer, (rgl_trace_options){.rays = 4});
    Traced traced = colors_of(tracer, 0, 0);
    for (uint32_t i = 0; i < traced.count; i++)
        assert_int_equal(traced.colors[i], i < 6 ? COLOR_WHITE : 0x808080);
    rgl_tracer_close(tracer);
}
