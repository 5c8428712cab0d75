/* Moving and turning instances, in steps that their records can hold. */
#include "harness/random.h"
#include "harness/worlds.h"

#include "world/angles.h"

static uint32_t first_actor(const rgl_world *world)
{
    uint32_t index = 0;
    while (instance_of(world, index).kind != RGL_INSTANCE_ACTOR)
        index++;
    return index;
}

static rgl_instance place(rgl_world *world, uint32_t index, const rgl_placement *placement)
{
    assert_ok(rgl_world_place_instance(world, index, placement, NULL));
    return instance_of(world, index);
}

TEST(placement_that_comes_back_with_rounding_noise_is_not_a_move)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    for (uint32_t i = 0; i < info_of(world).instance_count; i++) {
        rgl_placement original = instance_of(world, i).placement;
        rgl_placement noisy = original;
        for (size_t k = 0; k < COUNT_OF(noisy.matrix); k++)
            noisy.matrix[k] += random_float(-1e-6F, 1e-6F);
        rgl_instance after = place(world, i, &noisy);
        assert_false(after.moved);
        assert_memory_equal(&after.placement, &original, sizeof original);
    }
    rgl_world_close(world);
}

TEST(static_moves_in_whole_units_and_an_actor_in_256ths_until_put_back)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    const rgl_placement there = {{99.75F, 0, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    assert_same_float(place(world, FLOOR, &there).placement.position[0], 100);
    assert_same_float(place(world, first_actor(world), &there).placement.position[0], 99.75F);
    assert_true(instance_of(world, FLOOR).moved);
    assert_false(place(world, FLOOR, NULL).moved);
    rgl_world_close(world);
}

TEST(actor_takes_any_rotation_that_three_angles_give)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    uint32_t actor = first_actor(world);
    for (int trial = 0; trial < 4000; trial++) {
        int32_t angles[3];
        for (int i = 0; i < 3; i++)
            angles[i] = random_int(0, 2047);
        /* Near a pitch of a quarter turn, yaw and roll can hardly be told apart. */
        if (trial % 2)
            angles[0] = 512 + angles[0] / 1024 * 1024 + random_int(-2, 2);
        Mat3 matrix = matrix_from_angles(angles);
        rgl_placement wanted = {0};
        memcpy(wanted.matrix, &matrix, sizeof matrix);
        rgl_placement got = place(world, actor, &wanted).placement;
        for (size_t k = 0; k < COUNT_OF(got.matrix); k++)
            assert_true(fabsf(got.matrix[k] - wanted.matrix[k]) < 1e-5F);
    }
    rgl_world_close(world);
}

TEST(placement_that_no_record_could_hold_is_refused_and_changes_nothing)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    const struct {
        uint32_t instance;
        rgl_placement placement;
    } refused[] = {{FLOOR, {{0}, {8, 0, 0, 0, 1, 0, 0, 0, 1}}},
                   {FLOOR, {{0}, {NAN}}},
                   {FLOOR, {{0x1p23F}, {1, 0, 0, 0, 1, 0, 0, 0, 1}}},
                   {first_actor(world), {{NAN}, {1, 0, 0, 0, 1, 0, 0, 0, 1}}},
                   {first_actor(world), {{0}, {2, 0, 0, 0, 2, 0, 0, 0, 2}}},
                   {first_actor(world), {{0}, {-1, 0, 0, 0, 1, 0, 0, 0, 1}}}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        uint32_t index = refused[i].instance;
        assert_bad_argument(rgl_world_place_instance(world, index, &refused[i].placement, NULL));
        assert_false(instance_of(world, index).moved);
    }
    rgl_world_close(world);
}

TEST(terrain_and_other_scenery_cannot_be_moved)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    uint32_t refused = 0;
    for (uint32_t i = 0; i < info_of(world).instance_count; i++) {
        if (is_movable(world, i))
            continue;
        rgl_placement there = instance_of(world, i).placement;
        there.position[0] += 1;
        assert_int_equal(rgl_world_place_instance(world, i, &there, NULL), RGL_ERROR_UNSUPPORTED);
        refused++;
    }
    assert_true(refused > 0);
    rgl_world_close(world);
}
