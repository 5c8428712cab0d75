/* Worlds in the tracer, and the ways in which traced colours leave it. */
#include "harness/tracing.h"
#include "harness/worlds.h"

static rgl_tracer *trace_world(rgl_world *world, uint32_t flags, rgl_trace_world_options options)
{
    static uint32_t instance_flags[1024];
    assert_true(info_of(world).instance_count <= COUNT_OF(instance_flags));
    for (size_t i = 0; i < COUNT_OF(instance_flags); i++)
        instance_flags[i] = flags;
    options.flag_count = info_of(world).instance_count;
    options.instance_flags = instance_flags;
    rgl_tracer *tracer = new_tracer();
    assert_ok(rgl_tracer_add_world(tracer, world, &options, NULL));
    trace(tracer, (rgl_trace_options){.rays = 8});
    return tracer;
}

/* The most that any channel of the trace is above the bake, and below it. */
static void compare_with_bake(rgl_tracer *tracer, const rgl_world *world, int *above, int *below)
{
    *above = *below = 0;
    for (uint32_t i = 0; i < info_of(world).instance_count; i++) {
        const Color *baked = rgl_world_get_colors(world, i, RGL_COLORS_BAKED);
        Color traced[MOST_CORNERS];
        if (!baked)
            continue;
        assert_ok(rgl_tracer_read_colors(tracer, i, 0, traced, MOST_CORNERS, NULL));
        for (uint32_t k = 0; k < 3 * corners_of(world, i); k++) {
            int gap = color_channel(traced[k / 3], (int)(k % 3)) -
                      color_channel(baked[k / 3], (int)(k % 3));
            *above = MAX(*above, gap);
            *below = MAX(*below, -gap);
        }
    }
    rgl_tracer_close(tracer);
}

/* The vast pairs that test the order of summing cancel only in that order. */
static rgl_world *open_without_vast_lights(uint32_t id)
{
    rgl_world *world = open_world(id);
    LightList lights = lights_of(world, RGL_LIST_ADMITTED_MAP);
    for (uint32_t i = 0; i < lights.count; i++)
        if (lights.items[i].radius >= 32000)
            assert_ok(rgl_world_remove_light(world, lights.items[i].id, NULL));
    return world;
}

TEST(with_nothing_in_the_way_it_is_the_engines_bake)
{
    static const uint32_t ids[] = {TOWN_BY_DAY, TOWN_BY_NIGHT, ROOM};
    const uint32_t ghosts = RGL_TRACE_RECEIVES | RGL_TRACE_NO_SHADOW;
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        rgl_world *world = open_without_vast_lights(ids[i]);
        int above = 0, below = 0;
        compare_with_bake(
            trace_world(world, ghosts, (rgl_trace_world_options){.negative_lights = 1}), world,
            &above, &below);
        assert_in_range(MAX(above, below), 0, 1);

        compare_with_bake(trace_world(world, ghosts, (rgl_trace_world_options){0}), world, &above,
                          &below);
        assert_in_range(above, 3, 255);
        assert_in_range(below, 0, 1);

        compare_with_bake(trace_world(world, RGL_TRACE_RECEIVES, (rgl_trace_world_options){0}),
                          world, &above, &below);
        assert_in_range(below, 10, 255);
        rgl_world_close(world);
    }
}

TEST(world_must_come_first)
{
    rgl_world *world = open_world(ROOM);
    rgl_tracer *tracer = new_tracer();
    add_floor(tracer, 1, 0, (Sheet){0});
    assert_bad_argument(rgl_tracer_add_world(tracer, world, NULL, NULL));
    rgl_tracer_clear(tracer);
    assert_ok(rgl_tracer_add_world(tracer, world, NULL, NULL));
    assert_int_equal(add_floor(tracer, 1, 0, (Sheet){0}), info_of(world).instance_count);
    rgl_world_close(world);
    trace(tracer, (rgl_trace_options){.rays = 1});
    rgl_tracer_close(tracer);
}

static Color first_color_of_floor(rgl_table *table)
{
    rgl_table_entry entry = {0};
    for (uint32_t i = 0; entry.index != FLOOR; i++)
        assert_ok(rgl_table_get_entry(table, i, &entry, NULL));
    Color color = entry.colors[0];
    rgl_table_close(table);
    return color;
}

TEST(preview_is_shown_but_enters_no_table_and_given_colours_do)
{
    rgl_world *world = open_world(ROOM);
    rgl_table *table = NULL;
    Color colors[MOST_CORNERS] = {0xFF010203};
    uint32_t count = corners_of(world, FLOOR);
    const rgl_view dark = {.has_target = 1, .target_x = 60000, .target_z = 60000};
    assert_ok(rgl_world_preview(world, FLOOR, colors, count, NULL));
    assert_ok(rgl_world_shade(world, &dark, NULL, NULL, NULL));
    Color baked = rgl_world_get_colors(world, FLOOR, RGL_COLORS_BAKED)[0];
    assert_int_equal(rgl_world_get_colors(world, FLOOR, RGL_COLORS_SHOWN)[0], 0x010203);
    assert_ok(rgl_table_from_world(world, &table, NULL));
    assert_int_equal(first_color_of_floor(table), baked);
    assert_ok(rgl_world_preview(world, FLOOR, NULL, 0, NULL));
    assert_ok(rgl_world_shade(world, &dark, NULL, NULL, NULL));
    assert_int_equal(rgl_world_get_colors(world, FLOOR, RGL_COLORS_SHOWN)[0], baked);

    rgl_instance_colors given = {colors, count, FLOOR};
    assert_ok(rgl_table_from_colors(world, RGL_ORIGIN_TRACED, &given, 1, &table, NULL));
    assert_int_equal(first_color_of_floor(table), 0x010203);
    given.count--;
    assert_bad_argument(rgl_table_from_colors(world, RGL_ORIGIN_TRACED, &given, 1, &table, NULL));
    assert_null(table);
    rgl_world_close(world);
}

TEST(null_handles_are_argument_errors)
{
    rgl_surfaces *surfaces = NULL;
    rgl_table *table = NULL;
    assert_bad_argument(rgl_tracer_create(NULL, NULL));
    assert_bad_argument(rgl_tracer_add_surface(NULL, &(rgl_trace_surface){0}, NULL, NULL));
    assert_bad_argument(rgl_tracer_add_mesh(NULL, &(rgl_trace_mesh){0}, NULL, NULL));
    assert_bad_argument(rgl_tracer_add_world(NULL, NULL, NULL, NULL));
    assert_bad_argument(rgl_tracer_set_lamps(NULL, NULL, 0, NULL));
    assert_bad_argument(rgl_tracer_run(NULL, NULL, NULL));
    assert_bad_argument(rgl_tracer_read_colors(NULL, 0, 0, NULL, 0, NULL));
    assert_bad_argument(rgl_tracer_get_info(NULL, &(rgl_trace_info){0}, NULL));
    assert_bad_argument(rgl_surfaces_create(NULL, NULL));
    assert_bad_argument(rgl_surfaces_read(NULL, &surfaces, NULL));
    assert_bad_argument(rgl_surfaces_from_world(NULL, &surfaces, NULL));
    assert_bad_argument(rgl_surfaces_add(NULL, &(rgl_surface_entry){0}, NULL));
    assert_bad_argument(rgl_surfaces_get(NULL, 0, &(rgl_surface_entry){0}, NULL));
    assert_bad_argument(rgl_surfaces_write(NULL, "surfaces.json", NULL));
    assert_bad_argument(rgl_world_preview(NULL, 0, NULL, 0, NULL));
    assert_bad_argument(rgl_table_from_colors(NULL, 0, NULL, 0, &table, NULL));
    assert_int_equal(rgl_surfaces_find(NULL, "A"), RGL_NONE);
    assert_int_equal(rgl_surfaces_count(NULL), 0);
    rgl_tracer_clear(NULL);
    rgl_tracer_close(NULL);
    rgl_surfaces_close(NULL);
}
