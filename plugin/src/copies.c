/* Lit copies, outside a fit. */
#include "adapter/fans.h"
#include "adapter/world_cuts.h"
#include "boundary.h"
#include "world/catalog.h"
#include "world/props.h"
#include "world/stale_light.h"

static bool check_tracer(const Tracer *tracer, const World *world, Error *problem)
{
    const Scene *scene = &tracer->scene;
    if (!tracer->cuts)
        return FAIL(problem, ERROR_ARGUMENT,
                    "no refining has finished since the scene last changed");
    bool is_same = scene->rig.present && scene->meshes.count >= world->instances.count;
    for (size_t i = 0; is_same && i < world->instances.count; i++) {
        const TraceMesh *traced = &scene->meshes.items[i];
        const Mesh *mesh = instance_mesh(world, &world->instances.items[i]);
        is_same = tracer->cuts[i].count <= traced->triangle_count ||
                  (mesh && traced->triangle_count == mesh_triangle_count(mesh) &&
                   traced->vertex_count == mesh->vertex_count);
    }
    return is_same || FAIL(problem, ERROR_MISMATCH, "the tracer does not have this world as it is");
}

rgl_status rgl_world_take_cuts(rgl_world *world, const rgl_tracer *tracer, uint32_t archive_bytes,
                               rgl_cut_report *report, rgl_error *error)
{
    Error problem;
    CutOutcome outcome;
    rgl_cut_report known = {0};
    /* The report is checked first, so that a failure leaves the world as it was. */
    if (!REQUIRE(world, &problem) || !REQUIRE(tracer, &problem) ||
        (report && !GIVE_SIZED(rgl_cut_report, archive_bytes, report, &known, &problem)) ||
        !check_tracer(&tracer->core, &world->world, &problem) ||
        !world_take_cuts(&world->world, tracer->core.cuts, archive_bytes, &outcome, &problem))
        return finish(false, &problem, error);
    known = (rgl_cut_report){.statics = outcome.statics,
                             .triangles = outcome.triangles,
                             .left_whole = outcome.left_whole,
                             .archive_bytes = (uint32_t)outcome.archive.bytes};
    return finish(!report || GIVE_SIZED(rgl_cut_report, archive_bytes, report, &known, &problem),
                  &problem, error);
}

static bool copy_model(World *world, const Name *model, const Vec3 *normals, uint32_t count,
                       Pool *scratch, Name *copy, Error *problem)
{
    uint32_t index = 0;
    if (!world_require_map(world, problem) ||
        !world_load_mesh(world, RECORD_STATIC, model, &index, problem))
        return false;
    const Mesh *mesh = &world->meshes.items[index];
    const Instance placed = {.kind = INSTANCE_STATIC, .model = *model, .prelit = true};
    if (count != mesh->corner_count)
        return FAIL(problem, ERROR_ARGUMENT, "model %s needs %u normals", model->text,
                    mesh->corner_count);
    for (uint32_t i = 0; i < count; i++)
        if (!vec3_is_finite(normals[i]))
            return FAIL(problem, ERROR_ARGUMENT, "normal %u is not finite", i);
    uint8_t *brightness = POOL_COPY(scratch, mesh->face_brightness, mesh->face_count);
    if (!can_be_copied(world, &placed, scratch) || !brightness)
        return scratch->exhausted ? FAIL_MEMORY(problem)
                                  : FAIL(problem, ERROR_UNSUPPORTED,
                                         "model %s cannot be written again", model->text);
    for (uint32_t i = 0; i < mesh->face_count; i++)
        brightness[i] /= brightness_step(world);
    *copy = world_add_lit_copy(world, model, (Shading){normals, brightness});
    return true;
}

rgl_status rgl_world_copy_model(rgl_world *world, const char *model, const float *normals,
                                uint32_t corner_count, const char **copy, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE(model, &problem) || !REQUIRE(normals, &problem) ||
        !REQUIRE(copy, &problem) || !sources_require_glide(&world->world.sources, &problem))
        return finish(false, &problem, error);
    World *core = &world->world;
    const Name name = name_from_text(model);
    Name made = {0};
    Pool scratch = {0};
    const bool done =
        copy_model(core, &name, (const Vec3 *)normals, corner_count, &scratch, &made, &problem);
    pool_free(&scratch);
    if (done)
        *copy = pool_format(&core->pool, "%s", made.text);
    return finish(catalog_finish(core, done, &problem), &problem, error);
}

rgl_status rgl_world_get_archive_size(const rgl_world *world, uint32_t *bytes, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE(bytes, &problem))
        return finish(false, &problem, error);
    Pool scratch = {0};
    *bytes = (uint32_t)archive_cost(&world->world, &scratch).bytes;
    const bool counted = !scratch.exhausted || FAIL_MEMORY(&problem);
    pool_free(&scratch);
    return finish(counted, &problem, error);
}

rgl_status rgl_world_list_stale_statics(const rgl_world *world, uint32_t *instances,
                                        uint32_t capacity, uint32_t *count, rgl_error *error)
{
    Error problem;
    if (!REQUIRE(world, &problem) || !REQUIRE(count, &problem) ||
        !REQUIRE_LIST(instances, capacity, &problem))
        return finish(false, &problem, error);
    Pool scratch = {0};
    const bool *stale = world_stale_statics(&world->world, &scratch);
    *count = 0;
    for (uint32_t i = 0; stale && i < world->world.instances.count; i++)
        if (stale[i] && (*count)++ < capacity)
            instances[*count - 1] = i;
    const bool listed = stale || FAIL_MEMORY(&problem);
    pool_free(&scratch);
    return finish(listed, &problem, error);
}
