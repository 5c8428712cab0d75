/* Colour tables: written, read back and applied. */
#include "harness/worlds.h"

#include "base/writer.h"

static const char *const PATHS[] = {"table.rgc", "table.json"};

static rgl_table *read_table(const char *path)
{
    rgl_table *table = NULL;
    assert_ok(rgl_table_read(path, &table, NULL));
    return table;
}

static rgl_table *through_a_file(rgl_world *world, const char *path)
{
    rgl_table *table = NULL;
    assert_ok(rgl_table_from_world(world, &table, NULL));
    assert_ok(rgl_table_write(table, path, NULL));
    rgl_table_close(table);
    return read_table(path);
}

static rgl_table_info table_info(const rgl_table *table)
{
    rgl_table_info info = {.size = sizeof info};
    assert_ok(rgl_table_get_info(table, &info, NULL));
    return info;
}

TEST(table_carries_an_edited_worlds_colors_and_light_order_to_a_fresh_one)
{
    for (size_t form = 0; form < COUNT_OF(PATHS); form++) {
        rgl_world *edited = open_world(TOWN_BY_DAY);
        rgl_world *fresh = open_world(TOWN_BY_DAY);
        assert_ok(
            rgl_world_remove_light(edited, lights_of(edited, RGL_LIST_ALL).items[0].id, NULL));
        assert_ok(rgl_world_set_environment(edited, &(rgl_environment){.ambient = {9}}, NULL));
        paint_flat(edited, FLOOR, 0xFF00A5);
        rgl_table *table = through_a_file(edited, PATHS[form]);
        rgl_table_info info = table_info(table);
        LightList order = lights_of(edited, RGL_LIST_SUMMING_ORDER);
        assert_int_equal(info.origin, RGL_ORIGIN_PAINTED);
        assert_int_equal(info.light_count, order.count);
        for (uint32_t i = 0; i < order.count; i++)
            assert_int_equal(info.light_order[i], order.items[i].record);
        assert_ok(rgl_world_apply_table(fresh, table, NULL));
        rgl_table_close(table);
        assert_same_layer(edited, fresh, RGL_COLORS_RETAINED);
        rgl_world_close(edited);
        rgl_world_close(fresh);
    }
}

TEST(table_that_goes_through_the_other_form_comes_back_byte_for_byte)
{
    static const uint32_t worlds[] = {TOWN_BY_NIGHT, UNLIT_ROOM};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        Pool pool = {0};
        rgl_world *world = open_world(worlds[i]);
        rgl_table *compact = through_a_file(world, "first.rgc");
        assert_ok(rgl_table_write(compact, "second.json", NULL));
        rgl_table *readable = read_table("second.json");
        assert_ok(rgl_table_write(readable, "third.rgc", NULL));
        assert_true(bytes_equal(load_file("first.rgc", &pool), load_file("third.rgc", &pool)));
        rgl_table_close(compact);
        rgl_table_close(readable);
        rgl_world_close(world);
        pool_free(&pool);
    }
}

TEST(worlds_own_table_applied_to_it_is_still_the_engines)
{
    rgl_world *world = open_world(ROOM);
    rgl_table *first = through_a_file(world, "table.rgc");
    assert_ok(rgl_world_apply_table(world, first, NULL));
    rgl_table *second = through_a_file(world, "table.rgc");
    assert_int_equal(table_info(second).origin, RGL_ORIGIN_ENGINE);
    rgl_table_close(first);
    rgl_table_close(second);
    rgl_world_close(world);
}

/* Overwrites what follows the last `key`, so that all entries before it are sound. */
static rgl_table *edit_last(const char *path, const char *key, const char *value)
{
    Pool pool = {0};
    Bytes text = load_file(path, &pool);
    size_t at = text.size - strlen(key);
    while (!bytes_start_with((Bytes){text.data + at, text.size - at}, key))
        assert_true(at-- > 0);
    Bytes edit = text_bytes(value);
    memcpy((uint8_t *)text.data + at + strlen(key), edit.data, edit.size);
    save_file("edited.json", text);
    pool_free(&pool);
    return read_table("edited.json");
}

TEST(table_for_other_geometry_is_refused_and_paints_nothing)
{
    static const char *const edits[][2] = {{"\"map\":\"", "X"},
                                           {"\"model\":\"", "X"},
                                           {"\"index\":", "9"},
                                           {"\"geometry\":\"", "12345678"},
                                           {"\"colors\":[", "1,1"}};
    rgl_world *source = open_world(ROOM);
    rgl_world *world = open_world(ROOM);
    for (uint32_t i = 0; i < info_of(source).instance_count; i++)
        if (instance_of(source, i).prelit)
            paint_flat(source, i, 0xFFFFFF);
    rgl_table_close(through_a_file(source, "table.json"));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        rgl_table *table = edit_last("table.json", edits[i][0], edits[i][1]);
        rgl_error error;
        assert_int_equal(rgl_world_apply_table(world, table, &error), RGL_ERROR_MISMATCH);
        assert_string_equal(error.file, "edited.json");
        assert_null(rgl_world_get_colors(world, FLOOR, RGL_COLORS_RETAINED));
        rgl_table_close(table);
    }
    rgl_world_close(source);
    rgl_world_close(world);
}

TEST(table_cut_short_anywhere_is_refused)
{
    rgl_world *world = open_world(ROOM);
    for (size_t form = 0; form < COUNT_OF(PATHS); form++) {
        Pool pool = {0};
        rgl_table_close(through_a_file(world, PATHS[form]));
        Bytes whole = load_file(PATHS[form], &pool);
        for (size_t size = 0; size + 1 < whole.size; size += size < 300 ? 1 : 131) {
            rgl_table *table = NULL;
            save_file(PATHS[form], (Bytes){whole.data, size});
            assert_int_equal(rgl_table_read(PATHS[form], &table, NULL), RGL_ERROR_FORMAT);
            assert_null(table);
        }
        pool_free(&pool);
    }
    rgl_world_close(world);
}
