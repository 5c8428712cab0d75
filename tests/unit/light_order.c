#include "harness/test.h"

#include "prelight/light_order.h"

static const int32_t LIGHTS[][3] = {{0}, {512}, {0}, {1024}, {512}, {0}};

TEST(cells_are_numbered_by_the_statics_then_the_lights_and_taken_last_to_first)
{
    static const struct {
        uint32_t static_count;
        int32_t statics[3][3];
        uint32_t order[6];
    } rows[] = {{0, {{0}}, {5, 2, 0, 4, 1, 3}},
                {3, {{1024}, {0}, {512}}, {3, 5, 2, 0, 4, 1}},
                {3, {{512}, {512}, {0}}, {4, 1, 5, 2, 0, 3}},
                {3, {{0}, {1024}, {0}}, {5, 2, 0, 3, 4, 1}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint32_t order[6];
        assert_ok(rgl_order_lights((const int32_t *)rows[i].statics, rows[i].static_count,
                                   (const int32_t *)LIGHTS, 6, order, NULL));
        assert_memory_equal(order, rows[i].order, sizeof order);
    }
}

TEST(cell_ignores_height_and_wraps_at_the_edge_of_the_map)
{
    assert_int_equal(cell_of((Int3){511, -9999, 511}), 0);
    assert_int_equal(cell_of((Int3){512, 0, 1024}), 1 + 2 * 128);
    assert_int_equal(cell_of((Int3){65536 + 512, 0, 65536}), 1);
    assert_int_equal(cell_of((Int3){-1, 0, -1}), 128 * 128 - 1);
}

TEST(region_starts_nine_cells_before_the_target_and_stays_on_the_map)
{
    static const int32_t rows[][4] = {{0, 0, 0, 0},
                                      {5120, 5119, 1, 0},
                                      {60927, 60928, 109, 109},
                                      {65535, 65535, 109, 109},
                                      {INT32_MIN, INT32_MAX, 0, 109}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Region region = region_around(rows[i][0], rows[i][1]);
        assert_int_equal(region.first_x, rows[i][2]);
        assert_int_equal(region.first_z, rows[i][3]);
    }
}

TEST(frame_takes_lights_row_by_row_and_leaves_out_the_corner_cells)
{
    static const int32_t places[][2] = {{1, 1}, {0, 0},  {17, 17}, {2, 0}, {1, 1},
                                        {0, 1}, {18, 1}, {17, 0},  {0, 17}};
    Cell cells[COUNT_OF(places)];
    uint32_t order[COUNT_OF(places)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(places); i++)
        cells[i] = cell_of((Int3){512 * places[i][0], 0, 512 * places[i][1]});
    assert_true(order_for_drawing(&(Region){0, 0}, cells, COUNT_OF(cells), order, &count));
    assert_indices(order, count, 3, 5, 4, 0);
    assert_true(order_for_drawing(NULL, cells, COUNT_OF(cells), order, &count));
    assert_indices(order, count, 1, 3, 7, 5, 4, 0, 6, 8, 2);
}
