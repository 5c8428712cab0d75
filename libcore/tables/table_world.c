#include "tables/table_world.h"

#include "world/lights.h"

static void list_light_records(const Lighting *lighting, Table *table)
{
    const Indices *order = &lighting->bake_order;
    uint32_t *records = POOL_ARRAY(&table->pool, uint32_t, lighting->world->lights.count);
    table->light_order = POOL_ARRAY(&table->pool, uint32_t, order->count);
    if (table->pool.exhausted)
        return;
    world_light_records(lighting->world, records);
    table->light_count = (uint32_t)order->count;
    for (size_t i = 0; i < order->count; i++)
        table->light_order[i] = records[order->items[i]];
}

static void add_entry(const Lighting *lighting, size_t index, const Color *retained, Table *table)
{
    const Instance *instance = &lighting->world->instances.items[index];
    const Mesh *mesh = instance_mesh(lighting->world, instance);
    const Color *baked = lighting_baked(lighting, index);
    size_t size = mesh->corner_count * sizeof(Color);
    Color *colors = POOL_ARRAY(&table->pool, Color, mesh->corner_count);
    if (!colors)
        return;
    for (uint32_t i = 0; i < mesh->corner_count; i++)
        colors[i] = retained[i] & COLOR_WHITE;
    /* Lit copies come and go, and colours outlast that. Only a cut one has corners of its own. */
    const Name *model =
        mesh_is_cut(mesh) ? &instance->model : instance_true_model(lighting->world, instance);
    table->entries[table->entry_count++] = (TableEntry){
        instance->section, instance->index, *model, mesh->fingerprint, mesh->corner_count, colors};
    table->inexact = table->inexact || mesh->inexact || lighting->world->sources.is_software;
    if (!baked || (baked != retained && memcmp(baked, retained, size) != 0))
        table->origin = ORIGIN_PAINTED;
}

bool table_from_lighting(const Lighting *lighting, const Color *const *instead, Table *table,
                         Error *error)
{
    const World *world = lighting->world;
    table->map = world->map_name;
    table->world = world->entry.id;
    table->origin = world->sources.as_stored ? ORIGIN_AS_STORED : ORIGIN_ENGINE;
    table->entries = POOL_ARRAY(&table->pool, TableEntry, world->instances.count);
    list_light_records(lighting, table);
    for (size_t place = 0; place < world->filed.count && !table->pool.exhausted; place++) {
        const uint32_t i = world->filed.items[place];
        const Color *colors = instead && instead[i] ? instead[i] : lighting_retained(lighting, i);
        if (colors)
            add_entry(lighting, i, colors, table);
    }
    return !table->pool.exhausted || FAIL_MEMORY(error);
}

static bool is_for_uncut_model(const TableEntry *entry, const Mesh *mesh)
{
    const MeshTruth *truth = mesh->truth;
    return mesh_is_cut(mesh) && entry->color_count == truth->corner_count &&
           (entry->fingerprint ? entry->fingerprint == truth->fingerprint
                               : name_equal(&entry->model, &truth->model));
}

static bool check_entry(const TableEntry *entry, const World *world, Error *error)
{
    uint32_t index = world_find_instance(world, entry->section, entry->index);
    const Instance *instance = index == NO_INDEX ? NULL : &world->instances.items[index];
    const Mesh *mesh = instance ? instance_mesh(world, instance) : NULL;
    if (!mesh || !instance->prelit)
        return FAIL(error, ERROR_MISMATCH, "this world retains no colours for such a record");
    const bool is_same_model = name_equal(&entry->model, &instance->model) ||
                               name_equal(&entry->model, instance_true_model(world, instance)) ||
                               (mesh_is_cut(mesh) && entry->fingerprint == mesh->fingerprint);
    if (is_for_uncut_model(entry, mesh))
        return true;
    if (!is_same_model)
        return FAIL(error, ERROR_MISMATCH, "the colours are for model %s, but this world has %s",
                    entry->model.text, instance->model.text);
    if (entry->color_count != mesh->corner_count)
        return FAIL(error, ERROR_MISMATCH, "the table has %u colours, but model %s has %u corners",
                    entry->color_count, instance->model.text, mesh->corner_count);
    if (entry->fingerprint && entry->fingerprint != mesh->fingerprint)
        return FAIL(error, ERROR_MISMATCH, "the colours are for another shape of model %s",
                    instance->model.text);
    return true;
}

bool table_check_fit(const Table *table, const World *world, Error *error)
{
    const char *path = table->path ? table->path : "";
    if (!name_equal(&table->map, &world->map_name))
        return FAIL_IN(error, path, ERROR_MISMATCH, "this table is for the map %s, not for %s",
                       table->map.text, world->map_name.text);
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const TableEntry *entry = &table->entries[i];
        if (!check_entry(entry, world, error)) {
            error_name_place(error, "%s record %u", section_tag(entry->section), entry->index);
            return BLAME(error, path);
        }
    }
    return true;
}

const Color *colors_for_cuts(const Mesh *cut, const Color *uncut, Pool *pool)
{
    Vec3 *given = POOL_ARRAY(pool, Vec3, cut->truth->corner_count);
    Color *colors = POOL_ARRAY(pool, Color, cut->corner_count);
    if (pool->exhausted)
        return NULL;
    for (uint32_t i = 0; i < cut->truth->corner_count; i++)
        given[i] = color_to_vec3(uncut[i]);
    for (uint32_t i = 0; i < cut->corner_count; i++)
        colors[i] = color_from_vec3(blend_vectors(&cut->truth->blends[i], given));
    return colors;
}

const Color *colors_without_cuts(const Mesh *cut, const Color *colors, Pool *pool)
{
    Color *uncut = POOL_ARRAY(pool, Color, cut->truth->corner_count);
    for (uint32_t i = 0; uncut && i < cut->corner_count; i++)
        if (cut->truth->blends[i].weights[0] == 1)
            uncut[cut->truth->blends[i].corners[0]] = colors[i];
    return uncut;
}

const Color *entry_colors(const TableEntry *entry, const Mesh *mesh, Pool *pool)
{
    return is_for_uncut_model(entry, mesh) && entry->color_count != mesh->corner_count
               ? colors_for_cuts(mesh, entry->colors, pool)
               : POOL_COPY(pool, entry->colors, entry->color_count);
}

bool table_apply(const Table *table, Lighting *lighting, Error *error)
{
    const World *world = lighting->world;
    bool done = table_check_fit(table, world, error);
    for (uint32_t i = 0; done && i < table->entry_count; i++) {
        const TableEntry *entry = &table->entries[i];
        uint32_t index = world_find_instance(world, entry->section, entry->index);
        Pool scratch = {0};
        const Color *colors =
            entry_colors(entry, instance_mesh(world, &world->instances.items[index]), &scratch);
        done = (colors && lighting_paint(lighting, index, colors)) || FAIL_MEMORY(error);
        pool_free(&scratch);
    }
    return done;
}
