#include "world/copying.h"

#include "base/limits.h"
#include "document/linking.h"
#include "document/lit_copies.h"
#include "modelling/shipped.h"

Cost archive_budget(uint32_t bytes)
{
    return bytes ? (Cost){bytes, MAX_OWN_MODELS} : (Cost){SHIPPED_ARCHIVE_BYTES, SHIPPED_SEGMENTS};
}

Cost archive_cost(const World *world, Pool *scratch)
{
    const Shelf shelf = sources_shelf(&world->sources);
    const OwnArt used = own_art_in_use(&shelf, &world->draft.document, scratch);
    Cost cost = {(int64_t)shelf.archive->file.size,
                 (int64_t)(shelf.archive->segments.count + used.models.count)};
    FOR_EACH (const OwnModel, model, used.models)
        cost.bytes += (int64_t)model->segment.whole.size;
    return cost;
}

static const Segment *shape_of(const World *world, const Name *model)
{
    const Shelf shelf = sources_shelf(&world->sources);
    return shelf_find_shape(&shelf, &world->draft.document, model);
}

static bool decode_shape(const World *world, const Name *name, Pool *pool, Model *model)
{
    const Segment *shape = shape_of(world, name);
    Error ignored;
    return segment_can_be_placed(shape) && model_decode(shape->model, pool, model, &ignored);
}

static size_t size_with_normals(Model model, uint32_t normals)
{
    model.normal_count = normals;
    return SEGMENT_HEADER_SIZE + model_encoded_size(&model);
}

bool can_be_copied(const World *world, const Instance *instance, Pool *scratch)
{
    Model model;
    return instance->kind == INSTANCE_STATIC && instance->prelit &&
           decode_shape(world, &instance->model, scratch, &model) && !model.has_bad_volumes &&
           model.face_count > 0 &&
           size_with_normals(model, model.corner_count) <= MAX_OWN_MODEL_BYTES;
}

uint32_t mesh_find_welds(const Mesh *mesh, uint32_t *welds, Pool *scratch)
{
    IndexTable firsts = {0};
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        const uint64_t key =
            hash_quickly(mesh->corner_vertices[i], &mesh->corner_normals[i], sizeof(Vec3));
        index_add_in(scratch, &firsts, key, i);
        if (welds)
            welds[i] = index_find(&firsts, key);
    }
    return (uint32_t)firsts.count;
}

bool copy_must_be_welded(uint32_t corners, uint32_t welds)
{
    return corners > SHIPPED_NORMALS && welds <= SHIPPED_NORMALS;
}

Cost cost_of_copy(const World *world, const Name *model, uint32_t welds, Pool *scratch)
{
    Model decoded;
    if (!decode_shape(world, model, scratch, &decoded))
        return (Cost){0};
    const uint32_t corners = decoded.corner_count;
    welds = welds == NO_INDEX ? decoded.normal_count : welds;
    return (Cost){
        (int64_t)size_with_normals(decoded, copy_must_be_welded(corners, welds) ? welds : corners),
        1};
}

Cost cost_of_own_model(const World *world, const Instance *instance)
{
    const Shelf shelf = sources_shelf(&world->sources);
    const OwnModel *own = shelf_own_model(&shelf, &instance->model);
    return own ? (Cost){(int64_t)own->segment.whole.size, 1} : (Cost){0};
}

/* With all but the segment that a copy of that model has. */
static OwnModel start_copy(const World *world, const Name *model)
{
    const Shelf shelf = sources_shelf(&world->sources);
    const Segment *shape = shape_of(world, model);
    const OwnModel *own = shelf_own_model(&shelf, &shape->name);
    OwnModel copy = own ? *own
                        : (OwnModel){.segment = *shape,
                                     .ancestor = {world->map_name, shape->name, shape->whole}};
    if (!is_lit_copy(own))
        copy.truth = (Truth){.model = *model, .segment = shape->whole};
    return copy;
}

/* Frees `scratch`. `copy` is NULL if it could not be made. */
static Name keep_copy(World *world, const OwnModel *copy, Pool *scratch)
{
    Sources *sources = &world->sources;
    Name name = {0};
    if (scratch->exhausted)
        sources->pool.exhausted = true;
    else if (copy)
        name = own_art_add_model(&sources->own, copy, copy->truth.model.text, &sources->archive,
                                 &sources->pool);
    pool_free(scratch);
    return name;
}

Name world_add_lit_copy(World *world, const Name *model, Shading shading)
{
    Pool scratch = {0};
    Model decoded;
    if (!decode_shape(world, model, &scratch, &decoded))
        return keep_copy(world, NULL, &scratch);
    OwnModel copy = start_copy(world, model);
    const Model shaded = model_with_shading(&decoded, shading, &scratch);
    copy.segment = segment_encode(&shaded, copy.segment.style, &scratch);
    return keep_copy(world, &copy, &scratch);
}

Name world_add_unlit_copy(World *world, const OwnModel *copy)
{
    Pool scratch = {0};
    const OwnModel unlit = lit_copy_unlit(copy, &scratch);
    return keep_copy(world, &unlit, &scratch);
}

Name world_add_cut_copy(World *world, const Name *model, const FacePieces *pieces)
{
    Pool scratch = {0};
    OwnModel copy = start_copy(world, model);
    Model truth, cut;
    Error ignored;
    if (copy.truth.pieces.size ||
        !model_decode(segment_from_bytes(copy.truth.segment).model, &scratch, &truth, &ignored) ||
        !cut_model(&truth, pieces, &scratch, &cut, &copy.truth.pieces))
        return keep_copy(world, NULL, &scratch);
    copy.segment = segment_encode(&cut, copy.segment.style, &scratch);
    return keep_copy(world, &copy, &scratch);
}

Edit remodelling(const Document *document, const Instance *instance, const Name *model)
{
    const Record *before = document_find(document, instance->record);
    Record after = *before;
    after.model = *model;
    return edit_between(before, &after);
}
