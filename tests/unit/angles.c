/* The sine table, and the matrices and sun directions made from it. */
#include "harness/test.h"

#include "prelight/illumination.h"
#include "world/angles.h"
#include "world/poses.h"

static void assert_matrix_bits(Mat3 matrix, const uint32_t bits[9])
{
    for (int i = 0; i < 9; i++)
        assert_bits(vec3_at(matrix.row[i / 3], i % 3), bits[i]);
}

TEST(sine_table_has_the_published_bits)
{
    assert_bits(table_sine(1), 0x3B490FC6);
    assert_bits(table_sine(256), 0x3F3504F3);
    assert_bits(table_sine(1024), 0x33662A9A);
    assert_bits(table_sine(2048), 0xB3E62A9A);
}

TEST(sine_table_takes_the_angle_and_the_sine_in_double)
{
    for (uint32_t n = 0; n < 2560; n++)
        assert_same_float(table_sine(n), (float)sin(n * 6.2831852 / 2048));
}

TEST(quarter_turn_of_yaw_keeps_the_tables_residue)
{
    const float e = table_sine(2048);
    Mat3 matrix = matrix_from_angles((int32_t[]){0, 512, 0});
    assert_true(vec3_equal(matrix.row[0], (Vec3){e, 0, -1}));
    assert_true(vec3_equal(matrix.row[1], (Vec3){0, 1, 0}));
    assert_true(vec3_equal(matrix.row[2], (Vec3){1, 0, e}));
}

TEST(three_angles_give_the_published_matrix_in_any_turn)
{
    static const uint32_t bits[] = {0x3F7BEAC9, 0x3E07D788, 0xBDF2B65F, 0xBDF2B65F, 0x3F7C5A3E,
                                    0x3DF475CE, 0x3E07D788, 0xBDD3CC0A, 0x3F7C5A3E};
    assert_matrix_bits(matrix_from_angles((int32_t[]){39, 39, 39}), bits);
    assert_matrix_bits(matrix_from_angles((int32_t[]){39 + 2048, 39 - 2048, INT32_MIN + 39}), bits);
}

TEST(static_matrix_is_converted_from_28_fraction_bits_row_by_row)
{
    Instance instance = {.section = SECTION_MPSO};
    Pose pose = {.rotation = {268435456, 0, 0, 0, 249243953, -99674700, 0, 99674700, 249243953}};
    instance_set_pose(&instance, &pose);
    assert_matrix_bits(
        instance.placement.matrix,
        (uint32_t[]){0x3F800000, 0, 0, 0, 0x3F6DB293, 0xBEBE1D4A, 0, 0x3EBE1D4A, 0x3F6DB293});
}

TEST(actor_is_lit_at_its_position_shifted_down_to_whole_units)
{
    Instance instance = {.section = SECTION_MPOB};
    instance_set_pose(&instance, &(Pose){.position = {511, -1, 256}});
    assert_true(vec3_equal(instance.placement.origin, (Vec3){1, -1, 1}));
}

TEST(sun_direction_has_the_published_bits_in_any_turn)
{
    for (int32_t turns = -2048; turns <= 2048; turns += 2048) {
        float sun[3];
        rgl_sun_direction(256 + turns, 512 - turns, sun);
        assert_bits(sun[0], 0x3EFFFDF2);
        assert_bits(sun[1], 0x3EFFFDF2);
        assert_bits(sun[2], 0x3F350666);
    }
}

TEST(sun_components_are_truncated_before_they_are_normalised)
{
    const Vec3 raw = {15237, 4878, 0};
    float length = sqrtf(dot(raw, raw));
    assert_same_vector(sun_direction(411, 0), ((Vec3){raw.x / length, raw.y / length, 0}));
}

TEST(sun_with_no_angle_or_skew_shines_straight_down)
{
    assert_true(vec3_equal(sun_direction(0, 0), (Vec3){0, 1, 0}));
}
