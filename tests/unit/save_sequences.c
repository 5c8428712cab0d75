/* Long random runs of editing and saving. */
#include "harness/random.h"
#include "harness/saving.h"

enum {
    ROUNDS = 80
};

static void scramble(rgl_light *light)
{
    light->position[0] = random_float(32000, 33500);
    light->position[1] = random_float(-300, 0);
    light->position[2] = random_float(32000, 33500);
    light->radius = random_int(-50, 900);
    light->rgb[random_below(3)] = random_int(-300, 300);
}

static void edit_a_light(rgl_world *world)
{
    uint32_t change = random_below(5);
    /* Taking one from the file's list brings a removed light back. */
    LightList lights = lights_of(world, change == 0 ? RGL_LIST_AS_IN_FILE : RGL_LIST_ALL);
    rgl_light light = lights.items[random_below(lights.count)];
    bool on_map = light.kind == RGL_LIGHT_MAP;
    if (change == 1)
        light.id = info_of(world).unused_light_id;
    if (change == 1 || change == 2 || (change && !on_map))
        scramble(&light);
    if (change == 3 && on_map)
        light.active = !light.active;
    assert_ok(change == 4 && on_map ? rgl_world_remove_light(world, light.id, NULL)
                                    : rgl_world_set_light(world, &light, NULL));
}

static void edit(rgl_world *world)
{
    for (uint32_t count = random_below(6); count > 0; count--)
        edit_a_light(world);
    rgl_environment light;
    assert_ok(rgl_world_get_environment(world, &light, NULL));
    int32_t *fields[] = {&light.ambient[0], &light.sun[2], &light.sun_angle, &light.sun_skew};
    int32_t *field = fields[random_below(COUNT_OF(fields))];
    *field = random_int(0, 255);
    if (random_below(2))
        assert_ok(rgl_world_set_environment(world, random_below(5) ? &light : NULL, NULL));
}

/* In all the handles, because a placement belongs to the map and not to a world. */
static void place(rgl_world *const *worlds, size_t count)
{
    uint32_t index = random_below(info_of(worlds[0]).instance_count);
    while (!is_movable(worlds[0], index))
        index = random_below(info_of(worlds[0]).instance_count);
    float turn = random_float(0, 6);
    rgl_placement there = instance_of(worlds[0], index).placement;
    there.position[2] += random_float(-600, 600);
    float matrix[9] = {cosf(turn), 0, sinf(turn), 0, 1, 0, -sinf(turn), 0, cosf(turn)};
    memcpy(there.matrix, matrix, sizeof matrix);
    bool back = random_below(4) == 0;
    for (size_t i = 0; i < count; i++)
        assert_ok(rgl_world_place_instance(worlds[i], index, back ? NULL : &there, NULL));
}

TEST(two_worlds_saved_in_turn_into_one_map_both_reopen_as_edited)
{
    fresh_town();
    rgl_world *worlds[] = {open_world(TOWN_BY_DAY), open_world(TOWN_BY_NIGHT)};
    for (int round = 0; round < ROUNDS; round++) {
        place(worlds, 2);
        for (size_t i = 0; i < 2; i++) {
            edit(worlds[i]);
            save(worlds[i]);
            assert_reopens_as(worlds[0]);
            assert_reopens_as(worlds[1]);
        }
    }
    rgl_world_close(worlds[0]);
    rgl_world_close(worlds[1]);
}

static void assert_records_as_foretold(rgl_world *world)
{
    rgl_world *reopened = open_world(info_of(world).id);
    LightList foretold = lights_of(world, RGL_LIST_ALL);
    LightList found = lights_of(reopened, RGL_LIST_ALL);
    for (uint32_t i = 0; i < found.count; i++)
        assert_int_equal(found.items[i].record, foretold.items[i].record);
    assert_same_world(reopened, world);
    rgl_world_close(reopened);
}

TEST(one_world_saved_many_times_and_then_reverted_gives_the_first_bytes)
{
    File map = fresh_town();
    File ini = file_at(WORLD_INI);
    rgl_world *world = open_world(TOWN_BY_NIGHT);
    for (int round = 1; round <= ROUNDS; round++) {
        edit(world);
        place(&world, 1);
        save(world);
        assert_records_as_foretold(world);
        if (round % 20)
            continue;
        revert_everything(world);
        save(world);
        assert_file(TOWN_MAP, &map);
        assert_file(WORLD_INI, &ini);
    }
    rgl_world_close(world);
}
