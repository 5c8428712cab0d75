/* Changing, adding and removing lights, and the record numbers that follow. */
#include "harness/random.h"
#include "harness/worlds.h"

#include "formats/rgm_sections.h"

static uint32_t records_in_the_town(void)
{
    Pool pool = {0};
    Rgm rgm;
    Error error;
    assert_true(rgm_decode(load_file(GAME "/maps/TOWN.RGM", &pool), &rgm, &error));
    pool_free(&pool);
    return rgm_count(&rgm, SECTION_MPSL);
}

static void assert_lights_as_in_file(const rgl_world *world)
{
    LightList now = lights_of(world, RGL_LIST_ALL);
    LightList before = lights_of(world, RGL_LIST_AS_IN_FILE);
    assert_int_equal(now.count, before.count);
    assert_memory_equal(now.items, before.items, sizeof now.items);
}

/* `saved` plays the MPSL section, all worlds' records, as a list of ids. */
TEST(record_numbers_are_the_places_in_the_map_as_it_would_be_saved)
{
    rgl_world *world = open_world(TOWN_BY_NIGHT);
    uint32_t saved[MOST_LIGHTS] = {0};
    uint32_t count = records_in_the_town();
    for (uint32_t i = 0; i < count; i++)
        saved[i] = i;
    for (int step = 0; step < 60; step++) {
        LightList lights = lights_of(world, RGL_LIST_ADMITTED_MAP);
        for (uint32_t i = 0; i < lights.count; i++) {
            assert_true(lights.items[i].record < count);
            assert_int_equal(saved[lights.items[i].record], lights.items[i].id);
        }
        rgl_light light = lights.items[random_below(lights.count)];
        if (random_below(2)) {
            assert_ok(rgl_world_remove_light(world, light.id, NULL));
            count--;
            memmove(&saved[light.record], &saved[light.record + 1],
                    (count - light.record) * sizeof *saved);
        } else {
            light.id = saved[count++] = info_of(world).unused_light_id + random_below(3);
            assert_ok(rgl_world_set_light(world, &light, NULL));
        }
    }
    rgl_world_close(world);
}

TEST(removed_light_that_is_set_again_returns_to_its_place)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    rgl_light light = lights_of(world, RGL_LIST_ALL).items[5];
    assert_ok(rgl_world_remove_light(world, light.id, NULL));
    assert_int_equal(rgl_world_remove_light(world, light.id, NULL), RGL_ERROR_NOT_FOUND);
    assert_ok(rgl_world_set_light(world, &light, NULL));
    assert_lights_as_in_file(world);
    rgl_world_close(world);
}

static double stored_x(rgl_world *world, uint32_t list, double x)
{
    rgl_light light = lights_of(world, list).items[0];
    light.position[0] = x;
    assert_ok(rgl_world_set_light(world, &light, NULL));
    return lights_of(world, list).items[0].position[0];
}

TEST(position_is_rounded_to_what_the_record_holds)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    assert_true(stored_x(world, RGL_LIST_ADMITTED_MAP, 99.7) == 100);
    assert_true(stored_x(world, RGL_LIST_ADMITTED_MAP, -99.7) == -100);
    assert_true(stored_x(world, RGL_LIST_ADMITTED_OBJECT, 65535.7) == 65535 + 179.0 / 256);
    rgl_world_close(world);
}

TEST(light_that_no_record_could_hold_is_refused_and_changes_nothing)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    rgl_world *night = open_world(TOWN_BY_NIGHT);
    LightList lights = lights_of(world, RGL_LIST_ALL);
    uint32_t id = lights.items[1].id;
    uint32_t object = lights.items[lights.count - 1].id;
    const rgl_light refused[] = {{.id = id, .radius = 32768},
                                 {.id = id, .rgb = {0, 0, -32769}},
                                 {.id = id, .position = {NAN}},
                                 {.id = id, .position = {0, 3e9}},
                                 {.id = lights_of(night, RGL_LIST_ALL).items[0].id},
                                 {.id = object, .active = 0},
                                 {.id = object + 1000, .active = 1}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        rgl_light pair[] = {lights.items[0], refused[i]};
        assert_bad_argument(rgl_world_set_light(world, &refused[i], NULL));
        assert_bad_argument(rgl_world_replace_lights(world, pair, 2, NULL));
    }
    assert_bad_argument(rgl_world_remove_light(world, object, NULL));
    assert_bad_argument(
        rgl_world_replace_lights(world, (rgl_light[]){lights.items[0], lights.items[0]}, 2, NULL));
    assert_lights_as_in_file(world);
    rgl_light widest = {.id = id, .radius = 32767, .rgb = {-32768}};
    assert_ok(rgl_world_set_light(world, &widest, NULL));
    rgl_world_close(world);
    rgl_world_close(night);
}

TEST(replacing_takes_any_order_and_resets_object_lights_that_are_not_listed)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    LightList lights = lights_of(world, RGL_LIST_ALL);
    LightList reversed = {0};
    for (uint32_t i = lights.count; i-- > 0;)
        if (lights.items[i].kind == RGL_LIGHT_MAP)
            reversed.items[reversed.count++] = lights.items[i];
    stored_x(world, RGL_LIST_ADMITTED_OBJECT, 1);
    assert_ok(rgl_world_replace_lights(world, NULL, 0, NULL));
    assert_int_equal(info_of(world).light_count, lights.count - reversed.count);
    assert_int_equal(info_of(world).retention, RGL_NOT_RETAINED_NO_LIGHTS);
    assert_ok(rgl_world_replace_lights(world, reversed.items, reversed.count, NULL));
    assert_lights_as_in_file(world);
    rgl_world_close(world);
}

TEST(nothing_is_retained_once_the_last_light_is_switched_off)
{
    rgl_world *world = open_world(UNLIT_ROOM);
    rgl_light light = {.id = info_of(world).unused_light_id, .active = 1};
    assert_ok(rgl_world_set_light(world, &light, NULL));
    assert_ok(rgl_world_bake(world, NULL, NULL, NULL));
    assert_non_null(rgl_world_get_colors(world, FLOOR, RGL_COLORS_BAKED));
    light.active = 0;
    assert_ok(rgl_world_set_light(world, &light, NULL));
    assert_ok(rgl_world_bake(world, NULL, NULL, NULL));
    for (uint32_t i = 0; i < info_of(world).instance_count; i++)
        assert_null(rgl_world_get_colors(world, i, RGL_COLORS_RETAINED));
    rgl_world_close(world);
}
