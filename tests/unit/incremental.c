/* A world kept up to date through random edits, against a fresh one given the final state. */
#include "harness/random.h"
#include "harness/worlds.h"

enum {
    MOST_INSTANCES = 64,
    STEPS = 150,
};

typedef struct Editor {
    rgl_world *world;
    uint32_t instance_count;
    rgl_view view;
    bool placed[MOST_INSTANCES];
    rgl_placement placements[MOST_INSTANCES];
    Color paint[MOST_INSTANCES]; /* 0 for none. */
} Editor;

static uint32_t pick_instance(const Editor *editor)
{
    return random_below(editor->instance_count);
}

static void move_near_an_instance(const Editor *editor, rgl_light *light)
{
    rgl_placement near = instance_of(editor->world, pick_instance(editor)).placement;
    for (int axis = 0; axis < 3; axis++)
        light->position[axis] = near.position[axis] + random_float(-400, 400);
}

static void add_light(Editor *editor)
{
    rgl_light light = {.id = info_of(editor->world).unused_light_id, .active = 1};
    move_near_an_instance(editor, &light);
    light.radius = random_int(-50, 900);
    for (int c = 0; c < 3; c++)
        light.rgb[c] = random_int(-300, 300);
    assert_ok(rgl_world_set_light(editor->world, &light, NULL));
}

static void change_light(Editor *editor)
{
    LightList lights = lights_of(editor->world, RGL_LIST_ALL);
    rgl_light light = lights.items[random_below(lights.count)];
    uint32_t change = random_below(6);
    if (change == 0)
        move_near_an_instance(editor, &light);
    else if (change == 1)
        light.position[0] += random_below(2) ? 512 : -512;
    else if (change == 2)
        light.radius = random_int(-50, 900);
    else if (change == 3 || light.kind == RGL_LIGHT_OBJECT)
        light.rgb[2] = random_int(-300, 300);
    else
        light.active = !light.active;
    assert_ok(change == 5 && light.kind == RGL_LIGHT_MAP
                  ? rgl_world_remove_light(editor->world, light.id, NULL)
                  : rgl_world_set_light(editor->world, &light, NULL));
}

/* With the last admitted light everything retained goes, and with the first it comes back. */
static void switch_all_lights(Editor *editor)
{
    bool on = info_of(editor->world).retention != RGL_RETAINED;
    LightList lights = lights_of(editor->world, RGL_LIST_ALL);
    for (uint32_t i = 0; i < lights.count; i++)
        lights.items[i].active = on || lights.items[i].kind == RGL_LIGHT_OBJECT;
    assert_ok(rgl_world_replace_lights(editor->world, lights.items, lights.count, NULL));
}

static void place_instance(Editor *editor)
{
    uint32_t index = pick_instance(editor);
    while (!is_movable(editor->world, index))
        index = pick_instance(editor);
    rgl_placement *placement = &editor->placements[index];
    *placement = instance_of(editor->world, index).placement;
    placement->position[2] += random_float(-600, 600);
    if (random_below(2)) {
        float turn = random_float(0, 6);
        float matrix[9] = {cosf(turn), 0, sinf(turn), 0, 1, 0, -sinf(turn), 0, cosf(turn)};
        memcpy(placement->matrix, matrix, sizeof matrix);
    }
    editor->placed[index] = random_below(4);
    assert_ok(rgl_world_place_instance(editor->world, index,
                                       editor->placed[index] ? placement : NULL, NULL));
}

static void change_environment(Editor *editor)
{
    rgl_environment light;
    assert_ok(rgl_world_get_environment(editor->world, &light, NULL));
    int32_t *fields[] = {&light.ambient[0], &light.sun[1], &light.sun_angle, &light.sun_skew};
    int32_t *field = fields[random_below(COUNT_OF(fields))];
    *field += random_int(-40, 40);
    assert_ok(rgl_world_set_environment(editor->world, random_below(5) ? &light : NULL, NULL));
}

/* Only a few instances, so that each is painted, repainted and wiped many times. */
static void paint(Editor *editor)
{
    uint32_t index = FLOOR + random_below(3);
    editor->paint[index] = random_below(2) ? random_below(1 << 24) : 0;
    if (editor->paint[index])
        paint_flat(editor->world, index, editor->paint[index]);
    else
        assert_ok(rgl_world_paint(editor->world, index, NULL, 0, NULL));
}

static void change_view(Editor *editor)
{
    rgl_placement near = instance_of(editor->world, pick_instance(editor)).placement;
    editor->view.has_target = random_below(2);
    editor->view.target_x = (int32_t)near.position[0] + random_int(-6000, 6000);
    editor->view.target_z = (int32_t)near.position[2];
    editor->view.editor_mode = random_below(3) == 0;
}

static void edit(Editor *editor)
{
    static void (*const edits[])(Editor *) = {
        add_light,      change_light, change_light,       change_light, change_light,  change_light,
        place_instance, paint,        change_environment, change_view,  place_instance};
    for (uint32_t count = random_below(3); count > 0; count--)
        edits[random_below(COUNT_OF(edits))](editor);
    if (random_below(info_of(editor->world).retention == RGL_RETAINED ? 25 : 4) == 0)
        switch_all_lights(editor);
}

static rgl_world *rebuild(const Editor *editor)
{
    rgl_world *fresh = open_world(info_of(editor->world).id);
    LightList lights = lights_of(editor->world, RGL_LIST_ALL);
    rgl_environment environment;
    assert_ok(rgl_world_get_environment(editor->world, &environment, NULL));
    assert_ok(rgl_world_set_environment(fresh, &environment, NULL));
    assert_ok(rgl_world_replace_lights(fresh, lights.items, lights.count, NULL));
    for (uint32_t i = 0; i < editor->instance_count; i++) {
        if (editor->placed[i])
            assert_ok(rgl_world_place_instance(fresh, i, &editor->placements[i], NULL));
        if (editor->paint[i])
            paint_flat(fresh, i, editor->paint[i]);
    }
    assert_ok(rgl_world_shade(fresh, &editor->view, NULL, NULL, NULL));
    return fresh;
}

static void assert_changes(const rgl_changes *changes, const rgl_world *before,
                           const rgl_world *after, uint32_t layer)
{
    uint32_t listed = 0;
    for (uint32_t i = 0; i < info_of(after).instance_count; i++) {
        if (same_colors(before, after, i, layer))
            continue;
        assert_true(listed < changes->count);
        assert_int_equal(changes->instances[listed++], i);
    }
    assert_int_equal(changes->count, listed);
}

static void assert_edits_equal_fresh_worlds(uint32_t id)
{
    Editor editor = {.world = open_world(id), .view.size = sizeof editor.view};
    editor.instance_count = info_of(editor.world).instance_count;
    assert_true(editor.instance_count <= MOST_INSTANCES);
    rgl_world *before = open_world(id);
    for (int step = 0; step < STEPS; step++) {
        edit(&editor);
        rgl_changes baked = {.size = sizeof baked};
        rgl_changes shown = {.size = sizeof shown};
        rgl_bake_options options = {.size = sizeof options, .kernel = random_below(3)};
        assert_ok(rgl_world_bake(editor.world, &options, &baked, NULL));
        assert_ok(rgl_world_shade(editor.world, &editor.view, &options, &shown, NULL));
        rgl_world *fresh = rebuild(&editor);
        for (uint32_t layer = 0; layer <= RGL_COLORS_SHOWN; layer++)
            assert_same_layer(editor.world, fresh, layer);
        assert_changes(&baked, before, fresh, RGL_COLORS_BAKED);
        assert_changes(&shown, before, fresh, RGL_COLORS_SHOWN);
        rgl_world_close(before);
        before = fresh;
    }
    rgl_world_close(before);
    rgl_world_close(editor.world);
}

TEST(edited_town_equals_a_fresh_one_and_reports_exactly_what_changed)
{
    assert_edits_equal_fresh_worlds(TOWN_BY_DAY);
}

TEST(edited_room_equals_a_fresh_one_and_reports_exactly_what_changed)
{
    assert_edits_equal_fresh_worlds(ROOM);
}

TEST(room_that_starts_with_no_map_light_equals_a_fresh_one_after_edits)
{
    assert_edits_equal_fresh_worlds(UNLIT_ROOM);
}

/* The two huge lights cancel, but round off the low bits of whatever was summed before them. */
TEST(far_light_that_crosses_a_cell_border_relights_what_it_does_not_reach)
{
    rgl_world *world = open_world(UNLIT_ROOM);
    rgl_placement apart = {{30208, 0, 30000}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
    uint32_t id = info_of(world).unused_light_id;
    rgl_light lights[] = {
        {{30300, -30000, 29000}, id, .active = 1},
        {{30207, -2, 30000}, id + 1, .active = 1, .radius = 32767, .rgb = {32767, 32767, 32767}},
        {{30207, -2, 30000}, id + 2, .active = 1, .radius = 32767, .rgb = {-32767, -32767, -32767}},
        {{30207, -200, 30300}, id + 3, .active = 1, .radius = 900, .rgb = {90, 90, 90}}};
    assert_ok(rgl_world_place_instance(world, FLOOR, &apart, NULL));
    assert_ok(rgl_world_replace_lights(world, lights, COUNT_OF(lights), NULL));
    rgl_changes changes = {.size = sizeof changes};
    assert_ok(rgl_world_bake(world, NULL, &changes, NULL));

    /* Into the last light's cell, which is then numbered before the pair's. */
    lights[0].position[0] = 30207;
    lights[0].position[2] = 30300;
    assert_ok(rgl_world_set_light(world, &lights[0], NULL));
    assert_ok(rgl_world_bake(world, NULL, &changes, NULL));
    assert_indices(changes.instances, changes.count, FLOOR);
    rgl_world_close(world);
}
