/* Cases with a known answer, each within 2 of 255, and with both kinds of sampling. */
#include "harness/tracing.h"

#define WHITE ((Vec3){1, 1, 1})

static void expect(rgl_tracer *tracer, uint32_t mesh, uint32_t passes, float light)
{
    for (uint32_t sampling = 0; sampling <= RGL_SAMPLING_POINT; sampling++) {
        trace(tracer, (rgl_trace_options){.passes = passes, .sampling = sampling, .rays = 16});
        assert_light(tracer, mesh, light);
    }
}

/* With a sky of 2 the term is the open share itself, which is twice as strict. */
static void expect_open_share(rgl_tracer *tracer, float share)
{
    uint32_t probe = add_probe(tracer, ORIGIN, UP);
    expect(tracer, probe, RGL_PASS_SKY, share / 2);
    trace(tracer,
          (rgl_trace_options){
              .passes = RGL_PASS_SKY, .has_sky_color = 1, .sky_color = {2, 2, 2}, .rays = 16});
    assert_light(tracer, probe, share);
    rgl_tracer_close(tracer);
}

static void add_long_wall(rgl_tracer *tracer, float x, float height)
{
    float way = x > 0 ? -1 : 1;
    add_sheet(tracer, (Sheet){.start = {x, -way * FAR, 0},
                              .across = {0, 2 * way * FAR, 0},
                              .along = {0, 0, height}});
}

TEST(open_floor_is_exactly_128)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t floor = add_floor(tracer, 5, 0, (Sheet){.flags = RGL_TRACE_RECEIVES, .cuts = 3});
    trace(tracer, (rgl_trace_options){0});
    assert_float_equal(worst_miss(tracer, floor, 128.0F / 255), 0, 0.01);
    set_lamp(tracer, sun_along(DOWN));
    trace(tracer, (rgl_trace_options){0});
    assert_int_equal(darkest(tracer, floor), 255);
    rgl_tracer_close(tracer);
}

TEST(sealed_box_sees_no_sky)
{
    for (int is_room = 0; is_room < 2; is_room++) {
        rgl_tracer *tracer = new_tracer();
        add_box(tracer, (Vec3){-1, -1, -1}, (Vec3){1, 1, 1}, is_room, (Sheet){0});
        expect_open_share(tracer, 0);
    }
}

TEST(floor_beside_an_endless_wall)
{
    rgl_tracer *tracer = new_tracer();
    add_long_wall(tracer, 0.5F, FAR);
    expect_open_share(tracer, 0.5F);
}

TEST(long_wall_as_high_as_it_is_far)
{
    rgl_tracer *tracer = new_tracer();
    add_long_wall(tracer, 1, 1);
    expect_open_share(tracer, 0.85355F);
}

TEST(middle_of_a_trench)
{
    rgl_tracer *tracer = new_tracer();
    add_long_wall(tracer, 1, 1);
    add_long_wall(tracer, -1, 1);
    expect_open_share(tracer, 0.70711F);
}

TEST(under_a_disc_whose_radius_is_its_height)
{
    enum {
        SIDES = 128
    };
    Vec3 positions[SIDES];
    uint32_t vertices[SIDES], triangles[SIDES][3];
    for (uint32_t i = 0; i < SIDES; i++) {
        float angle = 6.2831853F * (float)i / SIDES;
        positions[i] = (Vec3){cosf(angle), sinf(angle), 1};
        vertices[i] = i;
        memcpy(triangles[i], (uint32_t[]){0, i + 1, i + 2}, sizeof triangles[i]);
    }
    rgl_tracer *tracer = new_tracer();
    rgl_trace_mesh disc = {.vertex_count = SIDES,
                           .corner_count = SIDES,
                           .triangle_count = SIDES - 2,
                           .positions = &positions[0].x,
                           .corner_vertices = vertices,
                           .triangle_corners = triangles[0]};
    assert_ok(rgl_tracer_add_mesh(tracer, &disc, NULL, NULL));
    expect_open_share(tracer, 0.5F);
}

TEST(under_a_square)
{
    rgl_tracer *tracer = new_tracer();
    add_floor(tracer, 1, 1, (Sheet){0});
    expect_open_share(tracer, 0.44587F);
}

TEST(sun_by_its_angle)
{
    static const float degrees[] = {0, 45, 60, 90, 120}, light[] = {1, 0.70711F, 0.5F, 0, 0};
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        rgl_tracer *tracer = new_tracer();
        float angle = degrees[i] * 0.01745329F;
        set_lamp(tracer, sun_along((Vec3){sinf(angle), 0, -cosf(angle)}));
        expect(tracer, add_probe(tracer, ORIGIN, UP), RGL_PASS_DIRECT, light[i]);
        rgl_tracer_close(tracer);
    }
}

TEST(point_light_below_and_to_the_side)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t below = add_probe(tracer, ORIGIN, UP);
    uint32_t aside = add_probe(tracer, (Vec3){2, 0, 0}, UP);
    uint32_t within_range = add_probe(tracer, (Vec3){0, 0, 1}, UP);
    rgl_lamp lamp = point_lamp((Vec3){0, 0, 2}, 1.8F);
    set_lamp(tracer, lamp);
    expect(tracer, below, RGL_PASS_DIRECT, 0.81F);
    expect(tracer, aside, RGL_PASS_DIRECT, 0.81F * 0.35355F);
    expect(tracer, within_range, RGL_PASS_DIRECT, 1);
    expect(tracer, below, RGL_PASS_DIRECT | RGL_PASS_SKY, 0.5F + 0.405F);

    lamp.direction[2] = -1;
    lamp.cone = 1.5F;
    set_lamp(tracer, lamp);
    expect(tracer, below, RGL_PASS_DIRECT, 0.81F);
    expect(tracer, aside, RGL_PASS_DIRECT, 0);
    rgl_tracer_close(tracer);
}

TEST(plane_light_by_distance_and_footprint)
{
    rgl_tracer *tracer = new_tracer();
    uint32_t near = add_probe(tracer, (Vec3){0, 0, -1}, UP);
    uint32_t twice = add_probe(tracer, (Vec3){0, 0, -2}, UP);
    uint32_t corner = add_probe(tracer, (Vec3){1.9F, 0.9F, -2}, UP);
    uint32_t outside = add_probe(tracer, (Vec3){0, 1.1F, -1}, UP);
    uint32_t behind = add_probe(tracer, (Vec3){0, 0, 1}, UP);
    rgl_lamp lamp = {.kind = RGL_LAMP_RECTANGLE,
                     .color = {1, 1, 1},
                     .direction = {0, 0, -1},
                     .half_width = {2, 0, 0},
                     .half_height = {0, 1, 0},
                     .range = 0.9F};
    set_lamp(tracer, lamp);
    expect(tracer, near, RGL_PASS_DIRECT, 0.81F);
    assert_light(tracer, twice, 0.81F / 4);
    assert_light(tracer, corner, 0.81F / 4);
    assert_light(tracer, outside, 0);
    assert_light(tracer, behind, 0);
    lamp.kind = RGL_LAMP_ELLIPSE;
    set_lamp(tracer, lamp);
    expect(tracer, corner, RGL_PASS_DIRECT, 0);
    assert_light(tracer, twice, 0.81F / 4);
    rgl_tracer_close(tracer);
}

TEST(sun_off_a_shiny_floor)
{
    for (int half = 0; half < 2; half++) {
        rgl_tracer *tracer = new_tracer();
        float shine = half ? 0.5F : 1;
        add_floor(tracer, 10, 0,
                  (Sheet){.surface = add_surface(tracer, WHITE, 1, shine), .cuts = 2});
        uint32_t probe = add_probe(tracer, UP, DOWN);
        set_lamp(tracer, sun_along((Vec3){1, 0, -1}));
        expect(tracer, probe, RGL_PASS_ALL & ~RGL_PASS_SKY, shine * 0.70711F);
        expect(tracer, probe, RGL_PASS_DIRECT | RGL_PASS_DIFFUSE, 0);
        rgl_tracer_close(tracer);
    }
}

TEST(mirrored_lamp_fades_over_the_whole_path_and_both_legs_cast_shadows)
{
    static const float blocker_x[] = {50, 0.5F, 2.5F};
    for (size_t i = 0; i < COUNT_OF(blocker_x); i++) {
        rgl_tracer *tracer = new_tracer();
        add_floor(tracer, 10, 0, (Sheet){.surface = add_surface(tracer, WHITE, 1, 1)});
        uint32_t probe = add_probe(tracer, (Vec3){3, 0, 2}, DOWN);
        add_sheet(
            tracer,
            (Sheet){.start = {blocker_x[i], -1, 1}, .across = {0, 2, 0}, .along = {0, 0, 0.6F}});
        set_lamp(tracer, point_lamp((Vec3){0, 0, 2}, 4));
        expect(tracer, probe, RGL_PASS_SPECULAR, i == 0 ? 0.8F * 16 / 25 : 0);
        rgl_tracer_close(tracer);
    }
}

/* The giver is fully lit and reflects all, so the mean that the other gathers is the form factor.
 */
static float form_factor(Sheet giver, Vec3 sunlight)
{
    rgl_tracer *tracer = new_tracer();
    giver.surface = add_surface(tracer, WHITE, 0, 0);
    add_sheet(tracer, giver);
    uint32_t taker = add_sheet(
        tracer,
        (Sheet){.across = EAST, .along = NORTH, .cuts = MOST_CUTS, .flags = RGL_TRACE_RECEIVES});
    rgl_lamp sun = sun_along(sunlight);
    sun.no_shadow = 1;
    set_lamp(tracer, sun);
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT | RGL_PASS_DIFFUSE});
    float mean = mean_light(tracer, taker, 0).x;
    rgl_tracer_close(tracer);
    return mean;
}

TEST(form_factors_of_unit_squares)
{
    assert_float_equal(255 * form_factor((Sheet){.start = UP, .across = NORTH, .along = EAST}, UP),
                       255 * 0.199825, 2);
    assert_float_equal(255 * form_factor((Sheet){.across = NORTH, .along = UP}, (Vec3){-1, 0, 0}),
                       255 * 0.200044, 2);
}

/* One shadowless sun square on to each face lights them all at E. */
TEST(evenly_lit_room_at_any_size)
{
    const float lit = 0.3F, reflectance = 0.6F;
    static const float sizes[] = {0.1F, 1, 100};
    rgl_lamp suns[6] = {0};
    for (int i = 0; i < 6; i++) {
        suns[i] = (rgl_lamp){.kind = RGL_LAMP_SUN, .no_shadow = 1, .color = {lit, lit, lit}};
        suns[i].direction[i / 2] = i % 2 ? 1 : -1;
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        rgl_tracer *tracer = new_tracer();
        Sheet walls = {.flags = RGL_TRACE_RECEIVES,
                       .surface = add_surface(tracer, WHITE, 1 - reflectance, 0)};
        uint32_t floor = add_box(tracer, ORIGIN, vec3_splat(sizes[i]), true, walls);
        assert_ok(rgl_tracer_set_lamps(tracer, suns, 6, NULL));
        expect(tracer, floor, RGL_PASS_DIRECT | RGL_PASS_DIFFUSE, lit * (1 + reflectance));
        trace(tracer, (rgl_trace_options){
                          .passes = RGL_PASS_DIRECT | RGL_PASS_DIFFUSE, .bounces = 16, .rays = 4});
        assert_light(tracer, floor, lit / (1 - reflectance));
        rgl_tracer_close(tracer);
    }
}

TEST(cloudy_day_on_an_upright_face)
{
    static const float reflectances[] = {0, 0.4F, 1};
    for (size_t i = 0; i < COUNT_OF(reflectances); i++) {
        rgl_tracer *tracer = new_tracer();
        add_floor(tracer, FAR, 0,
                  (Sheet){.surface = add_surface(tracer, WHITE, 1 - reflectances[i], 0)});
        set_lamp(tracer, sun_along(DOWN));
        uint32_t probe = add_probe(tracer, UP, EAST);
        trace(tracer, (rgl_trace_options){.passes = RGL_PASS_CLOUDY_DAY, .rays = 16});
        assert_light(tracer, probe, 0.25F + 0.25F * reflectances[i]);
        rgl_tracer_close(tracer);
    }
}

/* Over a lit plane at height h, the mean of min(1, (d0/d)^2) with d0 = h is the mean cosine
 * squared. */
TEST(gather_falloff_and_sky_range)
{
    rgl_tracer *tracer = new_tracer();
    add_floor(tracer, 30, 0, (Sheet){.surface = add_surface(tracer, WHITE, 0, 0)});
    uint32_t probe = add_probe(tracer, UP, DOWN);
    set_lamp(tracer, sun_along(DOWN));
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_DIRECT | RGL_PASS_DIFFUSE,
                                      .gather_falloff = 1,
                                      .rays = 16});
    assert_light(tracer, probe, 0.5F);
    trace(tracer, (rgl_trace_options){.passes = RGL_PASS_SKY, .sky_range = 2, .rays = 16});
    assert_light(tracer, probe, 0.5F * 0.25F);
    rgl_tracer_close(tracer);
}
