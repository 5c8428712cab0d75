/* Every allocation of each job fails in turn. The linker sends the library's allocations here. */
#include "harness/worlds.h"

#include "base/writer.h"

#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

/* The allocation that takes it to 0 fails. */
static long countdown;

static bool fails_now(void)
{
    if (--countdown == 0)
        errno = ENOMEM;
    return countdown == 0;
}

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return fails_now() ? NULL : __real_realloc(old, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef rgl_status Job(rgl_world *world, rgl_error *error);

static const rgl_bake_options ONE_THREAD = {.threads = 1};

static rgl_status write_table(rgl_world *world, const char *path, rgl_error *error)
{
    rgl_table *table = NULL;
    rgl_status status = rgl_table_from_world(world, &table, error);
    status = status ? status : rgl_table_write(table, path, error);
    rgl_table_close(table);
    return status;
}

/* A handle that a failed job has used must still give the right colours. A long job has
 * `thinning`: the further it has got, the more allocations are passed over. */
static void sweep(Job *job, long thinning)
{
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free});
    rgl_world *reference = open_world(ROOM);
    rgl_buffer *snapshot = NULL;
    assert_ok(rgl_world_shade(reference, NULL, NULL, NULL, NULL));
    assert_ok(rgl_world_save_snapshot(reference, &snapshot, NULL));
    for (long victim = 1, left = -1; left <= 0; victim += 1 + victim * thinning / 100) {
        rgl_world *world = NULL;
        rgl_error error;
        assert_ok(rgl_world_load_snapshot(rgl_buffer_data(snapshot), rgl_buffer_size(snapshot),
                                          &world, NULL));
        countdown = victim;
        rgl_status status = job(world, &error);
        left = countdown;
        countdown = 0;
        if (status != (left > 0 ? RGL_OK : RGL_ERROR_MEMORY))
            fail_msg("allocation %ld: status %d: %s", victim, status, status ? error.message : "");
        assert_true(status == RGL_OK ? victim > 1 : strstr(error.message, "memory") != NULL);
        LightList lights = lights_of(reference, RGL_LIST_ALL);
        assert_ok(rgl_world_replace_lights(world, lights.items, lights.count, NULL));
        assert_ok(rgl_world_set_environment(world, NULL, NULL));
        assert_ok(rgl_world_shade(world, NULL, NULL, NULL, NULL));
        assert_same_layer(world, reference, RGL_COLORS_BAKED);
        rgl_world_close(world);
    }
    rgl_buffer_close(snapshot);
    rgl_world_close(reference);
}

#define SWEEP(name) THINNED_SWEEP(name, 0)
#define THINNED_SWEEP(name, thinning)                                                              \
    static Job name##_job;                                                                         \
    TEST(name)                                                                                     \
    {                                                                                              \
        sweep(name##_job, thinning);                                                               \
    }                                                                                              \
    static rgl_status name##_job(rgl_world *world __attribute__((unused)), rgl_error *error)

static rgl_status open_and_close(const char *source, rgl_error *error)
{
    rgl_world *opened = NULL;
    rgl_status status = rgl_world_open(source, NULL, &opened, error);
    rgl_world_close(opened);
    return status;
}

SWEEP(opening_a_world_with_terrain)
{
    return open_and_close(GAME "/maps/TOWN.RGM", error);
}

SWEEP(opening_lone_models)
{
    return open_and_close(GAME "/fxart/ROOM.ROB", error);
}

SWEEP(snapshot)
{
    rgl_buffer *buffer = NULL;
    rgl_world *loaded = NULL;
    rgl_status status = rgl_world_save_snapshot(world, &buffer, error);
    if (status == RGL_OK)
        status = rgl_world_load_snapshot(rgl_buffer_data(buffer), rgl_buffer_size(buffer), &loaded,
                                         error);
    rgl_world_close(loaded);
    rgl_buffer_close(buffer);
    return status;
}

SWEEP(shading_and_drawing)
{
    rgl_status status = rgl_world_shade(world, NULL, &ONE_THREAD, NULL, error);
    return status
               ? status
               : rgl_world_write_png(world,
                                     &(rgl_render_options){.width = 8, .height = 8, .threads = 1},
                                     "view.png", error);
}

SWEEP(gltf)
{
    const uint32_t all_but_sprites = ~(1U << RGL_INSTANCE_SPRITE);
    return rgl_world_write_glb(world, &(rgl_gltf_options){.left_out = all_but_sprites}, "world.glb",
                               error);
}

SWEEP(compact_table)
{
    rgl_table *table = NULL;
    rgl_status status = write_table(world, "table.rgc", error);
    status = status ? status : rgl_table_read("table.rgc", &table, error);
    status = status ? status : rgl_world_apply_table(world, table, error);
    rgl_table_close(table);
    return status;
}

SWEEP(json_table)
{
    rgl_table *table = NULL;
    long held = countdown;
    countdown = 0;
    save_file(
        "small.json",
        text_bytes(
            "{\"format\": \"rglight-colors\", \"version\": 1, \"map\": \"ROOM\", \"world\": 15, "
            "\"light_order\": [1], \"instances\": [{\"section\": \"MPSO\", \"index\": 2, "
            "\"model\": \"FLOOR\", \"colors\": [1, 2]}]}"));
    countdown = held;
    rgl_status status = rgl_table_read("small.json", &table, error);
    status = status ? status : rgl_table_write(table, "table.json", error);
    rgl_table_close(table);
    return status;
}

SWEEP(patching_and_saving)
{
    rgl_patch *patch = NULL;
    rgl_status status =
        rgl_world_set_light(world, &(rgl_light){{99, 0, 99}, 5000, .active = 1}, error);
    status = status ? status
                    : rgl_world_set_environment(world, &(rgl_environment){.ambient = {1}}, error);
    status = status ? status : rgl_world_write_patch(world, "patch.json", error);
    status =
        status ? status : rgl_world_save(world, &(rgl_save_options){.dry_run = 1}, NULL, error);
    status = status ? status : rgl_world_remove_light(world, 5000, error);
    status = status ? status : rgl_patch_read("patch.json", &patch, error);
    status = status ? status : rgl_world_apply_patch(world, patch, NULL, error);
    rgl_patch_close(patch);
    return status;
}

SWEEP(surface_tables)
{
    rgl_surfaces *made = NULL, *read = NULL;
    rgl_status status = rgl_surfaces_create(&made, error);
    status = status ? status
                    : rgl_surfaces_add(made, &(rgl_surface_entry){.texture = "A", .has_color = 1},
                                       error);
    status = status ? status : rgl_surfaces_write(made, "surfaces.json", error);
    status = status ? status : rgl_surfaces_read("surfaces.json", &read, error);
    rgl_surfaces_close(made);
    rgl_surfaces_close(read);
    return status;
}

SWEEP(tracing)
{
    static uint32_t flags[64], colors[MOST_CORNERS];
    for (uint32_t i = 0; i < COUNT_OF(flags); i++)
        flags[i] = i == FLOOR ? RGL_TRACE_RECEIVES : RGL_TRACE_NO_SHADOW;
    rgl_trace_world_options options = {.flag_count = info_of(world).instance_count,
                                       .instance_flags = flags};
    rgl_trace_options quick = {.rays = 1, .threads = 1, .sampling = RGL_SAMPLING_POINT};
    rgl_tracer *tracer = NULL;
    rgl_status status = rgl_tracer_create(&tracer, error);
    status = status ? status : rgl_tracer_add_world(tracer, world, &options, error);
    status = status ? status : rgl_tracer_run(tracer, &quick, error);
    status =
        status ? status : rgl_tracer_read_colors(tracer, FLOOR, 0, colors, MOST_CORNERS, error);
    if (tracer && status)
        assert_ok(rgl_tracer_run(tracer, &quick, NULL));
    rgl_tracer_close(tracer);
    return status;
}

THINNED_SWEEP(fitting, 10)
{
    rgl_table *target = NULL;
    rgl_fitter *fitter = NULL;
    long held = countdown;
    countdown = 0;
    paint_flat(world, FLOOR, 0x203040);
    assert_ok(rgl_table_from_world(world, &target, NULL));
    LightList before = lights_of(world, RGL_LIST_ALL);
    countdown = held;
    rgl_fit_options options = {.lights = 1, .daylight = 1, .threads = 1};
    rgl_status status = rgl_fitter_create(world, target, &options, &fitter, error);
    status = status ? status : rgl_fitter_run(fitter, NULL, NULL, error);
    status = status ? status : rgl_fitter_apply(fitter, world, 0, NULL, error);
    if (status) {
        LightList after = lights_of(world, RGL_LIST_ALL);
        assert_int_equal(after.count, before.count);
        assert_memory_equal(after.items, before.items, before.count * sizeof(rgl_light));
    }
    rgl_fitter_close(fitter);
    rgl_table_close(target);
    return status;
}
