/* A whole world with one of its files replaced. The first byte picks the file, and what is done. */
#include "targets.h"

#include "base/files.h"
#include "rglight.h"

#include <stdio.h>

/* seeds.py reads this list. */
static const char *const FILES[] = {
    "Redguard/maps/ROOM.RGM",  "Redguard/fxart/ROOM.ROB",     "Redguard/WORLD.INI",
    "Redguard/fxart/CRATE.3D", "Redguard/fxart/FLAGA001.3DC", "Redguard/fxart/TEXBSI.134",
    "Redguard/fxart/DAY.COL",  "Redguard/maps/TOWN.RGM",      "Redguard/maps/TOWN.WLD"};

enum {
    SIDE = 24
};

static void save_with_a_new_light(rgl_world *world)
{
    rgl_save_report report = {0};
    rgl_world_info info = {0};
    const rgl_save_options options = {.dry_run = 1};
    PROMISE(!rgl_world_save(world, &options, &report, NULL) && !report.map_written &&
            !report.ini_written);
    PROMISE(!rgl_world_get_info(world, &info, NULL));
    rgl_world_set_light(world, &(rgl_light){{99, 0, 99}, info.unused_light_id, .active = 1}, NULL);
    rgl_world_set_environment(world, &(rgl_environment){{1, 2, 3}, {4, 5, 6}, 7, 8}, NULL);
    rgl_world_save(world, &options, NULL, NULL);
}

static void trace(rgl_world *world)
{
    rgl_tracer *tracer = NULL;
    static uint32_t colors[1 << 16];
    PROMISE(!rgl_tracer_create(&tracer, NULL));
    if (!rgl_tracer_add_world(tracer, world, NULL, NULL) &&
        !rgl_tracer_run(tracer, &(rgl_trace_options){.rays = 1, .threads = 1}, NULL))
        rgl_tracer_read_colors(tracer, 2, 0, colors, COUNT_OF(colors), NULL);
    rgl_tracer_close(tracer);
}

/* Towards its own bake, from another ambient. */
static void fit(rgl_world *world, const rgl_table *target)
{
    rgl_fitter *fitter = NULL;
    rgl_fit_report report = {0};
    const rgl_fit_options options = {.lights = 1, .daylight = 1, .threads = 1};
    if (!rgl_fitter_create(world, target, &options, &fitter, NULL) &&
        !rgl_fitter_run(fitter, NULL, NULL, NULL) &&
        !rgl_fitter_apply(fitter, world, 0, &report, NULL))
        PROMISE(report.error_after <= report.error_before &&
                report.corner_error_after <= report.corner_error_before);
    rgl_fitter_close(fitter);
}

static void use(rgl_world *world, uint32_t choice)
{
    uint32_t pixels[SIDE * SIDE];
    rgl_table *table = NULL;
    rgl_world_shade(world, NULL, &(rgl_bake_options){.threads = 1}, NULL, NULL);
    if (!rgl_table_from_world(world, &table, NULL))
        PROMISE(!rgl_world_apply_table(world, table, NULL));
    save_with_a_new_light(world);
    if (choice % 2)
        rgl_world_render(world, &(rgl_render_options){.width = SIDE, .height = SIDE, .threads = 1},
                         pixels, COUNT_OF(pixels), NULL);
    if (choice == 2)
        rgl_world_write_glb(world, NULL, "world.glb", NULL);
    if (choice == 4)
        trace(world);
    if (choice == 5)
        fit(world, table);
    rgl_table_close(table);
}

void fuzz_world(Bytes input)
{
    if (input.size == 0)
        return;
    const char *path = FILES[input.data[0] % COUNT_OF(FILES)];
    PROMISE(rename(path, "whole") == 0);
    put_file(path, (Bytes){input.data + 1, input.size - 1});
    rgl_world *world = NULL;
    rgl_error error;
    rgl_open_options options = {.has_world = 1, .world = strstr(path, "TOWN") ? 27 : 15};
    if (rgl_world_open("Redguard", &options, &world, &error))
        PROMISE(error.file[0] && error.message[0]);
    else
        use(world, (uint32_t)(input.data[0] / COUNT_OF(FILES)));
    rgl_world_close(world);
    if (!rgl_world_open(path, NULL, &world, NULL))
        rgl_world_shade(world, NULL, &(rgl_bake_options){.threads = 1}, NULL, NULL);
    rgl_world_close(world);
    PROMISE(remove(path) == 0 && rename("whole", path) == 0);
}
