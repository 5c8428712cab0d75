/* Which lights an instance selects, and where they are in its own space. */
#include "harness/random.h"
#include "harness/test.h"

#include "prelight/light_tree.h"

#include <stdlib.h>

TEST(light_on_the_selection_boundary_is_selected_but_a_touching_sphere_is_not)
{
    const rgl_point_light lights[] = {{.position = {6, 0, 0}, .radius = 3},
                                      {.position = {5, 0, 0}, .radius = 3},
                                      {.position = {0, 5, 0}, .radius = -3},
                                      {.position = {0, 0, 4}, .radius = 0}};
    uint32_t selected[4];
    uint32_t count = 0;
    assert_ok(rgl_select_lights((float[]){0, 0, 0}, 4, lights, 4, selected, &count, NULL));
    assert_indices(selected, count, 1, 2, 3);
}

TEST(light_and_sun_go_into_model_space_through_the_transpose_with_its_scale)
{
    const Placement placement = {{10, 20, 30}, {{{2, 0.25F, 0.5F}, {0, 3, 0}, {0.125F, 0, 4}}}};
    const Vec3 expected = {2.375F, 6.25F, 12.5F};
    LocalLight light = localize_light(&(PointLight){.position = {11, 22, 33}}, &placement);
    Daylight daylight = localize_daylight(&(Daylight){.sun_direction = {1, 2, 3}}, &placement);
    assert_same_vector(light.position, expected);
    assert_same_vector(daylight.sun_direction, expected);
}

static void assert_tree_equals_scan(PointLight (*make_light)(void))
{
    LightTree tree = {0};
    Indices selected = {0};
    PointLight lights[300];
    for (uint32_t count = 0; count <= COUNT_OF(lights); count += 1 + count / 4) {
        for (size_t i = 0; i < count; i++)
            lights[i] = make_light();
        assert_true(light_tree_build(&tree, lights, count));
        for (int query = 0; query < 200; query++) {
            PointLight instance = make_light();
            assert_true(light_tree_select(&tree, instance.position, instance.radius, &selected));
            size_t found = 0;
            for (uint32_t i = 0; i < count; i++) {
                if (!light_selects(&lights[i], instance.position, instance.radius))
                    continue;
                assert_true(found < selected.count);
                assert_int_equal(selected.items[found++], i);
            }
            assert_int_equal(selected.count, found);
        }
    }
    free(selected.items);
    light_tree_free(&tree);
}

static PointLight scattered_light(void)
{
    PointLight light = {.position = random_vector(0, 20000)};
    light.radius = random_float(-2000, 6000);
    return light;
}

/* On a small grid many lights coincide, and many lie exactly on the boundary. */
static PointLight grid_light(void)
{
    Vec3 v = random_vector(0, 7);
    return (PointLight){.position = {floorf(v.x), floorf(v.y), floorf(v.z)},
                        .radius = (float)random_int(0, 3)};
}

static PointLight extreme_light(void)
{
    PointLight light = {.position = random_extreme_vector()};
    light.radius = random_extreme();
    return light;
}

/* Halving the box then peels off few lights at a time, which makes the deepest tree. */
static PointLight lopsided_light(void)
{
    return (PointLight){.position = {ldexpf(1, random_int(-120, 60)), 0, 0}, .radius = 1};
}

TEST(tree_selects_what_a_scan_does_among_scattered_lights)
{
    assert_tree_equals_scan(scattered_light);
}

TEST(tree_selects_what_a_scan_does_on_the_boundary)
{
    assert_tree_equals_scan(grid_light);
}

TEST(tree_selects_what_a_scan_does_where_floats_overflow)
{
    assert_tree_equals_scan(extreme_light);
}

TEST(tree_selects_what_a_scan_does_when_it_is_lopsided)
{
    assert_tree_equals_scan(lopsided_light);
}
