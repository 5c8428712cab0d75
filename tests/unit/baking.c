/* Baking and shading a whole world: threads, buffers, layers and views. */
#include "harness/worlds.h"

#include "base/writer.h"
#include "formats/rgm_sections.h"

static const Color *shown_floor(rgl_world *world, rgl_view view)
{
    view.size = sizeof view;
    assert_ok(rgl_world_shade(world, &view, NULL, NULL, NULL));
    return rgl_world_get_colors(world, FLOOR, RGL_COLORS_SHOWN);
}

static bool floor_shows_its_retained_colors(rgl_world *world, rgl_view view)
{
    const Color *shown = shown_floor(world, view);
    return memcmp(shown, rgl_world_get_colors(world, FLOOR, RGL_COLORS_RETAINED),
                  corners_of(world, FLOOR) * sizeof *shown) == 0;
}

/* The town with its statics many times over: a small world is never given a second thread. */
static void save_crowded_town(const char *path, uint32_t copies)
{
    Pool pool = {0};
    Error error;
    Rgm rgm;
    assert_true(rgm_decode(load_file(GAME "/maps/TOWN.RGM", &pool), &rgm, &error));
    const RgmSection *statics = &rgm.sections[SECTION_MPSO];
    Bytes records = {statics->payload.data + 4, statics->payload.size - 4};
    size_t after = statics->start + SECTION_HEADER_SIZE + statics->payload.size;
    Writer out = {0};
    write_bytes(&out, (Bytes){rgm.file.data, statics->start + 4});
    write_u32_big_endian(&out, 4 + copies * (uint32_t)records.size);
    write_u32(&out, copies * statics->record_count);
    for (uint32_t i = 0; i < copies; i++)
        write_bytes(&out, records);
    write_bytes(&out, (Bytes){rgm.file.data + after, rgm.file.size - after});
    save_file(path, written(&out));
    writer_free(&out);
    pool_free(&pool);
}

static rgl_world *shade_crowded_town(uint32_t threads)
{
    rgl_world *world = open_map("crowded.rgm", TOWN_BY_DAY);
    rgl_bake_options options = {.size = sizeof options, .threads = threads};
    assert_ok(rgl_world_shade(world, NULL, &options, NULL, NULL));
    return world;
}

TEST(colors_are_the_same_at_every_thread_count)
{
    static const uint32_t counts[] = {0, 2, 3, 5, UINT32_MAX};
    save_crowded_town("crowded.rgm", 64);
    rgl_world *alone = shade_crowded_town(1);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        rgl_world *world = shade_crowded_town(counts[i]);
        assert_same_layer(world, alone, RGL_COLORS_BAKED);
        assert_same_layer(world, alone, RGL_COLORS_SHOWN);
        rgl_world_close(world);
    }
    rgl_world_close(alone);
}

TEST(baking_again_fills_the_same_buffer_and_reports_nothing)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    rgl_changes changes = {.size = sizeof changes};
    assert_null(rgl_world_get_colors(world, FLOOR, RGL_COLORS_BAKED));
    assert_ok(rgl_world_bake(world, NULL, &changes, NULL));
    const Color *first = rgl_world_get_colors(world, FLOOR, RGL_COLORS_BAKED);
    assert_non_null(first);
    rgl_bake_options again = {.size = sizeof again, .redo_all = 1};
    assert_ok(rgl_world_bake(world, &again, &changes, NULL));
    assert_int_equal(changes.count, 0);
    assert_ptr_equal(rgl_world_get_colors(world, FLOOR, RGL_COLORS_BAKED), first);
    rgl_world_close(world);
}

TEST(pair_count_is_corners_times_selected_lights)
{
    rgl_world *world = open_world(TOWN_BY_DAY);
    uint64_t pairs = 0;
    for (uint32_t i = 0; i < info_of(world).instance_count; i++) {
        uint32_t lights = 0;
        assert_ok(rgl_world_select_lights(world, i, NULL, 0, &lights, NULL));
        pairs += (uint64_t)instance_of(world, i).prelit * corners_of(world, i) * lights;
    }
    rgl_changes changes = {.size = sizeof changes};
    assert_ok(rgl_world_bake(world, NULL, &changes, NULL));
    assert_int_equal(changes.pair_count, pairs);
    rgl_world_close(world);
}

TEST(paint_covers_the_baked_colors_until_it_is_taken_off)
{
    rgl_world *world = open_world(ROOM);
    paint_flat(world, FLOOR, 0x123456);
    assert_ok(rgl_world_bake(world, NULL, NULL, NULL));
    const Color *baked = rgl_world_get_colors(world, FLOOR, RGL_COLORS_BAKED);
    assert_int_equal(rgl_world_get_colors(world, FLOOR, RGL_COLORS_RETAINED)[0], 0x123456);
    assert_int_not_equal(baked[0], 0x123456);
    assert_bad_argument(rgl_world_paint(world, FLOOR, baked, corners_of(world, FLOOR) - 1, NULL));
    assert_bad_argument(rgl_world_paint(world, MISSING_STATIC, baked, 0, NULL));
    assert_ok(rgl_world_paint(world, FLOOR, NULL, 0, NULL));
    assert_ptr_equal(rgl_world_get_colors(world, FLOOR, RGL_COLORS_RETAINED), baked);
    rgl_world_close(world);
}

/* Leaves the world's only object light above the floor. */
static void hang_object_light(rgl_world *world, int32_t radius, int32_t strength)
{
    rgl_light light = lights_of(world, RGL_LIST_ADMITTED_OBJECT).items[0];
    rgl_placement floor = instance_of(world, FLOOR).placement;
    light = (rgl_light){{floor.position[0], floor.position[1] - 100, floor.position[2]},
                        light.id,
                        .active = 1,
                        .radius = radius,
                        .rgb = {strength, strength, strength}};
    assert_ok(rgl_world_set_light(world, &light, NULL));
}

TEST(object_light_shines_only_with_a_positive_radius_near_the_camera_and_outside_the_editor)
{
    rgl_world *world = open_world(UNLIT_ROOM);
    paint_flat(world, FLOOR, 0x202020);
    hang_object_light(world, 900, 200);
    assert_false(floor_shows_its_retained_colors(world, (rgl_view){0}));
    rgl_placement floor = instance_of(world, FLOOR).placement;
    rgl_view view = {.has_target = 1,
                     .target_x = (int32_t)floor.position[0],
                     .target_z = (int32_t)floor.position[2]};
    assert_false(floor_shows_its_retained_colors(world, view));
    view.target_x ^= 0x8000;
    assert_true(floor_shows_its_retained_colors(world, view));
    assert_true(floor_shows_its_retained_colors(world, (rgl_view){.editor_mode = 1}));
    hang_object_light(world, -900, 200);
    assert_true(floor_shows_its_retained_colors(world, (rgl_view){0}));
    rgl_world_close(world);
}

TEST(editor_mode_applies_the_map_lights_again)
{
    rgl_world *world = open_world(ROOM);
    assert_false(floor_shows_its_retained_colors(world, (rgl_view){.editor_mode = 1}));
    rgl_world_close(world);
}

TEST(world_with_nothing_retained_shows_what_a_bake_of_ambient_and_sun_gives)
{
    rgl_world *unlit = open_world(UNLIT_ROOM);
    rgl_world *baked = open_world(UNLIT_ROOM);
    rgl_light black = {.id = info_of(baked).unused_light_id, .active = 1};
    assert_ok(rgl_world_set_light(baked, &black, NULL));
    assert_ok(rgl_world_bake(baked, NULL, NULL, NULL));
    hang_object_light(unlit, 900, 0);
    assert_memory_equal(shown_floor(unlit, (rgl_view){0}),
                        rgl_world_get_colors(baked, FLOOR, RGL_COLORS_BAKED),
                        corners_of(unlit, FLOOR) * sizeof(Color));
    assert_null(rgl_world_get_colors(unlit, FLOOR, RGL_COLORS_BAKED));
    rgl_world_close(unlit);
    rgl_world_close(baked);
}

TEST(every_byte_survives_the_trip_through_floats)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        Color color = color_pack(byte, 255 - byte, 0);
        Color back = 0;
        float rgba[4];
        rgl_colors_to_floats(&color, 1, rgba);
        assert_same_float(rgba[0], (float)byte / 255);
        assert_same_float(rgba[3], 1);
        rgl_colors_from_floats(rgba, 1, &back);
        assert_int_equal(back, color);
    }
}
