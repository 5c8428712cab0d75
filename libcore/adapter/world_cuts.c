#include "adapter/world_cuts.h"

#include "adapter/fans.h"
#include "world/catalog.h"
#include "world/editing.h"

/* A copy that is cut already has no way to say what its pieces' pieces are. */
uint32_t instance_room_for_cuts(const World *world, const Instance *instance, Pool *pool)
{
    const Mesh *mesh = instance_mesh(world, instance);
    if (mesh_is_cut(mesh))
        return 0;
    Pool scratch = {0};
    const Mesh unlit = true_mesh(mesh);
    uint32_t room = 0;
    if (can_be_copied(world, instance, &scratch))
        room = room_for_cuts(mesh->vertex_count, mesh_triangle_count(mesh),
                             mesh_find_welds(&unlit, NULL, &scratch));
    pool->exhausted = pool->exhausted || scratch.exhausted;
    pool_free(&scratch);
    return room;
}

static FacePiece piece_of(const Mesh *mesh, uint32_t face, const CutTriangle *cut)
{
    const uint32_t first_source = mesh->face_starts[face] - 2 * face;
    const FanTriangle source =
        fan_triangle(mesh, face, mesh->face_starts[face] + 2 + cut->source - first_source);
    FacePiece piece = {.face = face};
    for (size_t k = 0; k < 3; k++) {
        CutCorner *corner = &piece.corners[source.turned ? 2 - k : k];
        corner->vertex = cut->vertices[k] < mesh->vertex_count ? NO_INDEX : cut->vertices[k];
        memcpy(corner->blend.corners, source.corners, sizeof source.corners);
        memcpy(corner->blend.weights, cut->weights[k], sizeof corner->blend.weights);
    }
    return piece;
}

static FacePieces pieces_of(const Mesh *mesh, const CutMesh *cuts, Pool *pool)
{
    FacePieces pieces = {0};
    uint32_t end = 0;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        const uint32_t first = end;
        while (end < cuts->count &&
               cuts->triangles[end].source < mesh->face_starts[face + 1] - 2 * (face + 1))
            end++;
        for (uint32_t i = first; end - first > face_size(mesh, face) - 2 && i < end; i++)
            POOL_PUSH(pool, pieces, piece_of(mesh, face, &cuts->triangles[i]));
    }
    return pieces;
}

typedef struct Candidate {
    uint32_t instance, added;
    Name copy;
    Cost cost; /* Once it is lit. */
} Candidate;

typedef ARRAY(Candidate) Candidates;

static void add_candidate(World *world, uint32_t index, const CutMesh *cuts, Candidates *candidates,
                          Pool *pool)
{
    const Instance *instance = &world->instances.items[index];
    const Mesh *mesh = instance_mesh(world, instance);
    Pool scratch = {0};
    Candidate candidate = {index, cuts->count - mesh_triangle_count(mesh), {""}, {0}};
    const FacePieces pieces = pieces_of(mesh, cuts, &scratch);
    if (can_be_copied(world, instance, &scratch) && !scratch.exhausted)
        candidate.copy = world_add_cut_copy(world, &instance->model, &pieces);
    if (!name_is_empty(&candidate.copy))
        candidate.cost = cost_of_copy(world, &candidate.copy, NO_INDEX, &scratch);
    POOL_PUSH(pool, *candidates, candidate);
    pool->exhausted = pool->exhausted || scratch.exhausted || world->sources.pool.exhausted;
    pool_free(&scratch);
}

/* The refiner put its triangles where they gain most. */
static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    const int order = COMPARE(b->added * MAX(a->cost.bytes, 1), a->added * MAX(b->cost.bytes, 1));
    return order ? order : COMPARE(a->instance, b->instance);
}

static Draft cut_draft(World *world, const CutMesh *meshes, Cost budget, CutOutcome *outcome)
{
    Draft draft = draft_copy(&world->draft);
    Pool *pool = &draft.pool;
    Candidates candidates = {0};
    Label label = {.kind = LABEL_FIT, .world = draft.world, .name = ""};
    for (uint32_t i = 0; i < world->instances.count && !pool->exhausted; i++) {
        const Mesh *mesh = instance_mesh(world, &world->instances.items[i]);
        if (mesh && meshes[i].count > mesh_triangle_count(mesh))
            add_candidate(world, i, &meshes[i], &candidates, pool);
    }
    sort_items(candidates.items, candidates.count, sizeof(Candidate), compare_candidates);
    Cost room = cost_less(budget, archive_cost(world, pool));
    FOR_EACH (const Candidate, candidate, candidates) {
        const Instance *instance = &world->instances.items[candidate->instance];
        if (name_is_empty(&candidate->copy))
            continue;
        if (!cost_is_within(candidate->cost, room)) {
            outcome->left_whole++;
            continue;
        }
        room = cost_less(room, candidate->cost);
        outcome->triangles += candidate->added;
        POOL_PUSH(pool, label.edits,
                  remodelling(&world->draft.document, instance, &candidate->copy));
        POOL_PUSH(pool, label.selection, instance->record);
    }
    outcome->statics = (uint32_t)label.edits.count;
    outcome->archive = cost_less(budget, room);
    record_ids_sort(&label.selection);
    label.key = edits_hash(&label.edits);
    edits_apply(&label.edits, &draft.document, pool);
    if (label.edits.count)
        labels_add(&draft.labels, label, pool);
    return draft;
}

bool world_take_cuts(World *world, const CutMesh *meshes, uint32_t budget, CutOutcome *outcome,
                     Error *error)
{
    *outcome = (CutOutcome){0};
    if (!sources_require_glide(&world->sources, error))
        return false;
    const Draft draft = cut_draft(world, meshes, archive_budget(budget), outcome);
    return catalog_finish(world, world_adopt_draft(world, draft, error), error);
}
