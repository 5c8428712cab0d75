#include "boundary.h"

#include "store/snapshot.h"
#include "world/assembly.h"
#include "world/catalog.h"
#include "world/showroom.h"
#include "world/siblings.h"
#include "world/skies.h"

#include <stdlib.h>

SAME_VALUE(RGL_RETAINED, RETAINED);
SAME_VALUE(RGL_NOT_RETAINED_NO_LIGHTS, NOT_RETAINED_NO_LIGHTS);

static rgl_status hand_over(bool opened, rgl_world *made, rgl_world **world, Error *problem,
                            rgl_error *error)
{
    bool done = opened && lighting_create(&made->lighting, &made->world, problem);
    if (!done)
        rgl_world_close(made);
    if (world)
        *world = done ? made : NULL;
    return finish(done, problem, error);
}

static bool is_model_file(const char *path)
{
    return has_extension(path, ".ROB") || has_extension(path, ".3D") || has_extension(path, ".3DC");
}

static bool open_world(const char *source, const rgl_open_options *options, rgl_world *made,
                       Error *problem)
{
    rgl_open_options known = {0};
    if (!TAKE_SIZED(rgl_open_options, world_ini, options, &known, problem))
        return false;
    if (!made)
        return FAIL_MEMORY(problem);
    OpenRequest request = {.source = source,
                           .root = known.root,
                           .world_ini = known.world_ini,
                           .world = known.has_world ? &known.world : NULL,
                           .as_stored = known.as_stored,
                           .npl = known.npl};
    return (is_model_file(source) ? world_open_models : world_open)(&request, &made->world,
                                                                    problem);
}

rgl_status rgl_world_open(const char *source, const rgl_open_options *options, rgl_world **world,
                          rgl_error *error)
{
    Error problem;
    if (!REQUIRE(source, &problem) || !REQUIRE(world, &problem))
        return hand_over(false, NULL, world, &problem, error);
    rgl_world *made = calloc(1, sizeof *made);
    return hand_over(open_world(source, options, made, &problem), made, world, &problem, error);
}

rgl_status rgl_world_load_snapshot(const uint8_t *data, uint64_t size, rgl_world **world,
                                   rgl_error *error)
{
    return rgl_world_load_snapshot_in(data, size, NULL, world, error);
}

rgl_status rgl_world_load_snapshot_in(const uint8_t *data, uint64_t size, const char *root,
                                      rgl_world **world, rgl_error *error)
{
    Error problem;
    if (!REQUIRE_LIST(data, size, &problem) || !REQUIRE(world, &problem))
        return hand_over(false, NULL, world, &problem, error);
    rgl_world *made = calloc(1, sizeof *made);
    bool opened = made ? world_restore((Bytes){data, (size_t)size}, root, &made->world, &problem)
                       : FAIL_MEMORY(&problem);
    return hand_over(opened, made, world, &problem, error);
}

rgl_status rgl_world_save_snapshot(const rgl_world *world, rgl_buffer **snapshot, rgl_error *error)
{
    Error problem;
    Writer bytes = {0};
    bool done = REQUIRE(world, &problem) && REQUIRE(snapshot, &problem) &&
                world_require_map(&world->world, &problem);
    if (done)
        done = snapshot_encode(&world->world.sources, &bytes, &problem);
    return finish(give_buffer(done, &bytes, snapshot, &problem), &problem, error);
}

rgl_status rgl_world_refresh(rgl_world *world, const char *root, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !world_require_map(&world->world, &problem))
        return finish(false, &problem, error);
    const bool done = world_refresh(&world->world, root, &problem);
    return finish(catalog_finish(&world->world, done, &problem), &problem, error);
}

void rgl_world_close(rgl_world *world)
{
    if (!world)
        return;
    save_report_free(&world->last_save);
    pool_free(&world->last_made);
    pool_free(&world->last_check);
    free(world->receipts.items);
    lighting_free(&world->lighting);
    world_free(&world->world);
    free(world);
}

rgl_status rgl_world_get_info(const rgl_world *world, rgl_world_info *info, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem))
        return finish(false, &problem, error);
    const World *core = &world->world;
    Retention retention = world_retention(core);
    rgl_world_info known = {
        .id = core->entry.id,
        .map = core->map_name.text,
        .label = core->label,
        .map_path = core->sources.map.path,
        .ini_path = core->sources.world_ini.path,
        .retention_reason = retention_reason(retention),
        .retention = retention,
        .as_stored = core->sources.as_stored,
        .npl = core->sources.npl,
        .mesh_count = (uint32_t)core->meshes.count,
        .material_count = (uint32_t)core->materials.count,
        .texture_count = (uint32_t)core->textures.count,
        .instance_count = (uint32_t)core->instances.count,
        .light_count = (uint32_t)core->lights.count,
        .warning_count = (uint32_t)core->warnings.lines.count,
        .unused_light_id = (uint32_t)core->draft.next_id,
        .fog = world_fog(core),
        .far_plane = world_far_plane(core),
        .root = core->sources.root,
        .label_count = (uint32_t)core->draft.labels.count,
        .model_count =
            (uint32_t)(core->sources.archive.segments.count + core->sources.own.models.count),
        .unused_prop_id = core->draft.next_prop,
        .sibling_count = (uint32_t)core->siblings.count,
        .archive_path = core->sources.archive_path ? core->sources.archive_path : "",
        .is_software = core->sources.is_software,
        .lacks_skies = !core->sources.has_skies && !core->has_no_map};
    return finish(GIVE_SIZED(rgl_world_info, far_plane, info, &known, &problem), &problem, error);
}

const char *rgl_world_get_warning(const rgl_world *world, uint32_t index)
{
    bool exists = world && index < world->world.warnings.lines.count;
    return exists ? world->world.warnings.lines.items[index] : NULL;
}

rgl_status rgl_world_get_sibling(const rgl_world *world, uint32_t index, rgl_world_entry *entry,
                                 rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE_BELOW(index, world->world.siblings.count, &problem))
        return finish(false, &problem, error);
    const World *core = &world->world;
    return finish(give_world_entry(&core->all_worlds, &core->siblings.items[index],
                                   core->sources.map.path, true, entry, &problem),
                  &problem, error);
}

rgl_status rgl_world_open_sibling(const rgl_world *world, uint32_t id, rgl_world **sibling,
                                  rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE(sibling, &problem) ||
        !world_require_map(&world->world, &problem))
        return hand_over(false, NULL, sibling, &problem, error);
    rgl_world *made = calloc(1, sizeof *made);
    bool opened = made ? world_open_sibling(&world->world, id, &made->world, &problem)
                       : FAIL_MEMORY(&problem);
    return hand_over(opened, made, sibling, &problem, error);
}

rgl_status rgl_world_follow_sibling(rgl_world *world, const rgl_world *sibling, rgl_error *error)
{
    Error problem;
    bool done = REQUIRE(world, &problem) && REQUIRE(sibling, &problem) &&
                world_follow_sibling(&world->world, &sibling->world, &problem);
    return finish(done, &problem, error);
}
