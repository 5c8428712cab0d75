/* Watts, sRGB and averages, against the formulas of docs/classic.md and IEC 61966-2-1. */
#include "harness/test.h"

#include "rglight.h"

#include <math.h>

static const float PI = 3.14159265F;
static const float ORANGE[3] = {1, 0.5F, 0};

static void assert_color(const float *color, float red, float green, float blue)
{
    assert_true(fabsf(color[0] - red) < 1e-5F);
    assert_true(fabsf(color[1] - green) < 1e-5F);
    assert_true(fabsf(color[2] - blue) < 1e-5F);
}

TEST(watts_set_the_range_of_a_point_and_twice_that_of_a_plane)
{
    const uint32_t kinds[] = {RGL_LAMP_POINT, RGL_LAMP_RECTANGLE, RGL_LAMP_ELLIPSE};
    const float ranges[] = {3, 6, 6};
    for (size_t i = 0; i < 3; i++) {
        float color[3];
        float range = 0;
        rgl_watts_to_lamp(kinds[i], 36 * PI, ORANGE, color, &range);
        assert_true(fabsf(range - ranges[i]) < 1e-5F);
        assert_color(color, 1, 0.5F, 0);
    }
}

TEST(watts_scale_the_colour_of_a_sun)
{
    float color[3];
    float range = 0;
    rgl_watts_to_lamp(RGL_LAMP_SUN, 3, ORANGE, color, &range);
    assert_color(color, 3, 1.5F, 0);
}

TEST(negative_watts_darken_as_far)
{
    float color[3];
    float range = 0;
    rgl_watts_to_lamp(RGL_LAMP_POINT, -16 * PI, ORANGE, color, &range);
    assert_true(fabsf(range - 2) < 1e-5F);
    assert_color(color, -1, -0.5F, 0);
}

TEST(map_light_has_sixteen_times_the_white_distance_and_an_encoded_colour)
{
    rgl_light light = {.id = 7};
    rgl_watts_to_map_light(4 * PI * PI, ORANGE, 64, &light);
    assert_int_equal(light.radius, 16 * 64);
    assert_memory_equal(light.rgb, ((int32_t[]){255, 186, 0}), sizeof light.rgb);
    assert_int_equal(light.id, 7);

    rgl_watts_to_map_light(-PI * PI, ORANGE, 64, &light);
    assert_int_equal(light.radius, 8 * 64);
    assert_memory_equal(light.rgb, ((int32_t[]){-255, -186, 0}), sizeof light.rgb);
}

TEST(map_light_saturates_and_takes_nonsense_as_0)
{
    rgl_light light = {0};
    rgl_watts_to_map_light(-INFINITY, (float[]){1e30F, -1, NAN}, 64, &light);
    assert_int_equal(light.radius, INT32_MAX);
    assert_memory_equal(light.rgb, ((int32_t[]){INT32_MIN, 0, 0}), sizeof light.rgb);
}

TEST(encoding_follows_both_parts_of_the_curve_clamps_and_keeps_alpha)
{
    float rgba[] = {0.002F, 0.18F, 0.5F, 0.25F, -1, NAN, INFINITY, 0.5F};
    rgl_texels_encode(rgba, 2);
    assert_color(rgba, 0.02584F, 0.461356F, 0.735357F);
    assert_color(&rgba[4], 0, 0, 1);
    assert_true(rgba[3] == 0.25F && rgba[7] == 0.5F);
}

TEST(average_leaves_holes_out_and_is_black_if_all_are)
{
    const float rgba[] = {1, 0, 0, 1, 0, 0.6F, 0, 0, 0.2F, 0, 0.9F, 1};
    float color[3];
    rgl_texels_average(rgba, NULL, 3, color);
    assert_color(color, 0.4F, 0.2F, 0.3F);
    rgl_texels_average(rgba, (uint8_t[]){255, 128, 127}, 3, color);
    assert_color(color, 0.5F, 0.3F, 0);
    rgl_texels_average(rgba, (uint8_t[]){0, 0, 0}, 3, color);
    assert_color(color, 0, 0, 0);
}

TEST(null_writes_nothing)
{
    float color[3] = {9, 9, 9};
    rgl_watts_to_lamp(RGL_LAMP_POINT, 1, ORANGE, color, NULL);
    rgl_watts_to_map_light(1, ORANGE, 64, NULL);
    rgl_texels_encode(NULL, 1);
    rgl_texels_average(NULL, NULL, 1, color);
    assert_color(color, 9, 9, 9);
}

TEST(pool_ends_where_the_falloff_gives_the_level)
{
    const float distance = rgl_light_pool(1400, -255, 64);
    const float falloff = (1400 * 1400 + 3 * 1400) / 256.0F / (distance * distance + 3 * distance);
    assert_float_equal(255 * falloff, 64, 1e-3);
    assert_true(rgl_light_pool(0, 255, 64) == 0 && rgl_light_pool(1400, 0, 64) == 0);
    assert_true(rgl_light_pool(1400, 255, 0) == 0 && rgl_light_pool(1400, NAN, 64) == 0);
}
