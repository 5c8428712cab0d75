/* One corner's sums before rounding. Bytes would hide a regrouping, so floats are compared. */
#include "harness/random.h"
#include "harness/test.h"

#include "prelight/kernel.h"

enum {
    TRIALS = 20000
};

static const Placement UNMOVED = {.matrix = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

static Corner random_corner(void)
{
    Corner corner = {.position = random_vector(-300, 300)};
    corner.normal = random_vector(-1.2F, 1.2F);
    corner.brightness = (float)random_below(256);
    return corner;
}

TEST(base_color_adds_brightness_to_ambient_before_the_sun)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        Corner corner = random_corner();
        Vec3 n = corner.normal;
        Vec3 ambient = random_vector(0, 255);
        Vec3 strength = random_vector(-255, 255);
        Vec3 sun = random_vector(-1, 1);
        float facing = fmaxf(0, -((sun.x * n.x + sun.y * n.y) + sun.z * n.z));
        Vec3 sum = corner_daylight(&corner, &(Daylight){ambient, strength, sun});
        for (int c = 0; c < 3; c++)
            assert_same_float(vec3_at(sum, c), (vec3_at(ambient, c) + corner.brightness) +
                                                   facing * vec3_at(strength, c));
    }
}

static float specified_sum(const Corner *corner, const PointLight *light, float strength, float c)
{
    Vec3 v = vec3_sub(corner->position, light->position);
    Vec3 normal = corner->normal;
    float r = light->radius;
    float q = (v.x * v.x + v.y * v.y) + v.z * v.z;
    float inverse = coarse_roots(q).inverse;
    float d = coarse_roots(q).root;
    float n =
        ((v.x * inverse) * normal.x + (v.y * inverse) * normal.y) + (v.z * inverse) * normal.z;
    float f = (((2 * r + r * r) + r) / 256) / ((2 * d + q) + d);
    return q == 0 || n >= 0 || f < 0 ? c : c + strength * (-n * f);
}

TEST(light_is_added_with_the_specified_grouping)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        Corner corner = random_corner();
        PointLight light = {.position = random_vector(-900, 900)};
        light.radius = random_float(-100, 9000);
        light.strength = random_vector(-500, 500);
        /* The falloff's divisor is rounded twice mostly within a few units of the light. */
        if (trial % 3 == 0)
            light.position = vec3_add(corner.position, random_vector(-2, 2));
        Vec3 before = trial % 2 ? random_vector(0, 255) : (Vec3){0, 0, 0};
        LocalLight local = localize_light(&light, &UNMOVED);
        Vec3 sum = corner_add_light(&corner, &local, before);
        for (int c = 0; c < 3; c++)
            assert_same_float(
                vec3_at(sum, c),
                specified_sum(&corner, &light, vec3_at(light.strength, c), vec3_at(before, c)));
    }
}

static float light_on_a_floor(Vec3 position, float radius)
{
    LocalLight light = localize_light(&(PointLight){position, radius, {1, 1, 1}}, &UNMOVED);
    return corner_add_light(&(Corner){.normal = {0, -1, 0}}, &light, (Vec3){0, 0, 0}).x;
}

TEST(light_on_the_corner_or_level_with_it_or_behind_it_is_skipped)
{
    assert_bits(light_on_a_floor((Vec3){0, 0, 0}, 100), 0);
    assert_bits(light_on_a_floor((Vec3){5, 0, 0}, 100), 0);
    assert_bits(light_on_a_floor((Vec3){0, 5, 0}, 100), 0);
}

TEST(negative_radius_is_skipped_only_while_its_falloff_is_negative)
{
    assert_bits(light_on_a_floor((Vec3){0, -1, 0}, -2), 0);
    assert_same_float(light_on_a_floor((Vec3){0, -1, 0}, -4), 4.0F / 256 / 4);
}

TEST(light_is_not_cut_off_at_its_radius)
{
    assert_same_float(light_on_a_floor((Vec3){0, -16, 0}, 1), 4.0F / 256 / (256 + 3 * 16));
}

TEST(sum_is_clamped_before_the_tint_and_a_nan_becomes_zero)
{
    assert_int_equal(corner_finish((Vec3){NAN, -1, INFINITY}, corner_tint(false, 0)), 0x0000FF);
    assert_int_equal(corner_finish((Vec3){999, 999, 999}, corner_tint(true, 0x404040)), 0x404040);
}
