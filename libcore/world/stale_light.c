#include "world/stale_light.h"

static uint64_t placing_key(const Name *model, const Pose *pose)
{
    return hash_quickly(hash_name(model), pose, sizeof *pose);
}

static IndexTable original_placings(const World *world, Pool *pool)
{
    IndexTable placings = {0};
    FOR_EACH (const Record, record, world->draft.opened->original.records)
        if (record->kind == RECORD_STATIC)
            index_add_in(pool, &placings, placing_key(&record->model, &record->pose), 0);
    return placings;
}

/* A fit, or a mod that was made of one. */
static bool places_lit_copies(const World *world, const Label *label)
{
    FOR_EACH (const Edit, edit, label->edits)
        if (edit->after.kind == RECORD_STATIC &&
            is_lit_copy(own_model(&world->sources.own, &edit->after.model)))
            return label->kind != LABEL_SAVE;
    return false;
}

static void add_fitted_placings(const World *world, const Labels *labels, IndexTable *placings,
                                Pool *pool)
{
    FOR_EACH (const Label, label, *labels) {
        if (!places_lit_copies(world, label))
            continue;
        FOR_EACH (const uint64_t, key, label->placings)
            index_add_in(pool, placings, *key, 0);
        FOR_EACH (const Edit, edit, label->edits) {
            const Record *after = &edit->after;
            if (after->kind == RECORD_STATIC && !after->removed)
                index_add_in(pool, placings, placing_key(&after->model, &after->pose), 0);
            if (after->kind == RECORD_RESHAPING)
                index_add_in(pool, placings, hash_name(&after->model), 0);
        }
    }
}

static const Mesh *mesh_of_static(const World *world, const Instance *instance)
{
    return instance->kind == INSTANCE_STATIC ? instance_mesh(world, instance) : NULL;
}

static bool is_reshaped(const Mesh *mesh)
{
    return !name_equal(&mesh->shape, &mesh->name);
}

static bool has_fitted_normals(const World *world)
{
    FOR_EACH (const Instance, instance, world->instances) {
        const Mesh *mesh = mesh_of_static(world, instance);
        if (mesh && mesh->truth && mesh->truth->is_lit)
            return true;
    }
    return false;
}

const bool *world_stale_statics(const World *world, Pool *pool)
{
    bool *stale = POOL_ARRAY(pool, bool, world->instances.count);
    if (!has_fitted_normals(world))
        return stale;
    IndexTable known = original_placings(world, pool);
    add_fitted_placings(world, &world->draft.labels, &known, pool);
    add_fitted_placings(world, &world->draft.opened->labels, &known, pool);
    for (size_t i = 0; !pool->exhausted && i < world->instances.count; i++) {
        const Instance *instance = &world->instances.items[i];
        const Mesh *mesh = mesh_of_static(world, instance);
        stale[i] = mesh && (!index_holds(&known, placing_key(&instance->model, &instance->pose)) ||
                            (is_reshaped(mesh) && !index_holds(&known, hash_name(&mesh->shape))));
    }
    return pool->exhausted ? NULL : stale;
}

Placings world_edited_placings(const World *world, const RecordIds *selection, Pool *pool)
{
    Placings placings = {0};
    const bool *stale = world_stale_statics(world, pool);
    const IndexTable original = original_placings(world, pool);
    for (size_t i = 0; !pool->exhausted && i < world->instances.count; i++) {
        const Instance *instance = &world->instances.items[i];
        const Mesh *mesh = mesh_of_static(world, instance);
        const bool is_chosen = !selection->count || record_ids_hold(selection, instance->record);
        if (!mesh || (stale[i] && !is_chosen))
            continue;
        const uint64_t key = placing_key(&instance->model, &instance->pose);
        if (!index_holds(&original, key))
            POOL_PUSH(pool, placings, key);
        if (is_reshaped(mesh))
            POOL_PUSH(pool, placings, hash_name(&mesh->shape));
    }
    return placings;
}
