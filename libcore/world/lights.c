#include "world/lights.h"

#include "base/limits.h"
#include "world/poses.h"

#include <stdlib.h>

static int compare_ids(const void *left, const void *right)
{
    return COMPARE(((const Light *)left)->id, ((const Light *)right)->id);
}

const Light *lights_find(const Lights *lights, uint32_t id)
{
    Light wanted = {.id = id};
    return lights->count
               ? bsearch(&wanted, lights->items, lights->count, sizeof wanted, compare_ids)
               : NULL;
}

Lights lights_of_kind(const Lights *lights, LightKind kind)
{
    size_t first_object = lights->count;
    while (first_object > 0 && light_kind(lights->items[first_object - 1].id) == LIGHT_OBJECT)
        first_object--;
    if (kind == LIGHT_MAP || lights->count == 0)
        return (Lights){lights->items, first_object, 0};
    return (Lights){lights->items + first_object, lights->count - first_object, 0};
}

uint64_t lights_fingerprint(const Lights *lights, LightKind kind)
{
    Lights chosen = lights_of_kind(lights, kind);
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < chosen.count; i++)
        hash = hash_words(hash, &chosen.items[i].values, sizeof(LightValues));
    return hash;
}

bool world_load_lights(World *world, Error *error)
{
    const Rgm *rgm = &world->rgm;
    for (uint32_t i = 0; i < rgm_count(rgm, SECTION_MPSL); i++) {
        RgmLight record = rgm_light(rgm, i);
        Light light = {i, record.values};
        if (record.world == world->entry.id && !ARRAY_PUSH(world->file_lights, light))
            return FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; world->system.objects && i < rgm_count(rgm, SECTION_MPOB); i++) {
        RgmObject record = rgm_object(rgm, i);
        Light light = {OBJECT_LIGHT_IDS + i, record.light};
        if (record.kind == OBJECT_LIGHT && record.light_world == (int64_t)world->entry.id &&
            !ARRAY_PUSH(world->file_lights, light))
            return FAIL_MEMORY(error);
    }
    return world_replace_lights(world, world->file_lights.items, world->file_lights.count, error);
}

Int3 light_position(const Light *light)
{
    Int3 stored = light->values.position;
    return light_kind(light->id) == LIGHT_OBJECT ? whole_units(stored) : stored;
}

bool light_is_admitted(const World *world, const Light *light)
{
    return light_kind(light->id) == LIGHT_OBJECT || (world->system.lights && light->values.active);
}

bool world_require_light(const World *world, uint32_t id, const Light **light, Error *error)
{
    *light = lights_find(&world->lights, id);
    return *light || FAIL(error, ERROR_NOT_FOUND, "there is no light %u", id);
}

uint32_t world_unused_light_id(const World *world)
{
    uint32_t id = rgm_count(&world->rgm, SECTION_MPSL);
    for (size_t i = 0; i < world->lights.count; i++)
        if (light_kind(world->lights.items[i].id) == LIGHT_MAP)
            id = MAX(id, world->lights.items[i].id + 1);
    return id;
}

void world_light_records(const World *world, uint32_t *records)
{
    uint32_t file_count = rgm_count(&world->rgm, SECTION_MPSL);
    const Lights *originals = &world->file_lights;
    uint32_t originals_before = 0;
    for (uint32_t i = 0; i < world->lights.count; i++) {
        uint32_t id = world->lights.items[i].id;
        while (originals_before < originals->count && originals->items[originals_before].id < id)
            originals_before++;
        /* Before it come the other worlds' earlier records, and this world's earlier lights. */
        records[i] = light_kind(id) == LIGHT_OBJECT ? id - OBJECT_LIGHT_IDS
                                                    : MIN(id, file_count) - originals_before + i;
    }
}

static bool fits_16_bits(int32_t value)
{
    return value >= INT16_MIN && value <= INT16_MAX;
}

bool world_check_light(const World *world, const Light *light, Error *error)
{
    const LightValues *values = &light->values;
    bool is_object = light_kind(light->id) == LIGHT_OBJECT;
    bool needs_record = is_object || light->id < rgm_count(&world->rgm, SECTION_MPSL);
    if (needs_record && !lights_find(&world->file_lights, light->id))
        return FAIL(error, ERROR_ARGUMENT, "light %u is not one of world %u's", light->id,
                    world->entry.id);
    if (!fits_16_bits(values->radius) || !fits_16_bits(values->rgb[0]) ||
        !fits_16_bits(values->rgb[1]) || !fits_16_bits(values->rgb[2]))
        return FAIL(error, ERROR_ARGUMENT,
                    "light %u: its radius and colour must each lie in -32768..32767", light->id);
    if (is_object && !values->active)
        return FAIL(error, ERROR_ARGUMENT,
                    "light %u is an object light, which has no switch; set its colour to 0",
                    light->id);
    return true;
}

bool check_light_fits(const World *world, const Light *light, Error *error)
{
    const Light *original = lights_find(&world->file_lights, light->id);
    Int3 at = light_position(light);
    Int3 was = original ? light_position(original) : (Int3){0};
    bool fits = (at.x == was.x || (at.x >= 0 && at.x <= MAP_EDGE)) &&
                (at.z == was.z || (at.z >= 0 && at.z <= MAP_EDGE));
    return fits || FAIL(error, ERROR_ARGUMENT,
                        "%s %u is off the map, at X %d and Z %d; both must lie in 0..65535",
                        light_kind(light->id) == LIGHT_MAP ? "light" : "object light",
                        light->id % OBJECT_LIGHT_IDS, at.x, at.z);
}

static bool check_map_light_count(const World *world, size_t count, Error *error)
{
    size_t other_worlds = rgm_count(&world->rgm, SECTION_MPSL);
    return count + other_worlds <= MAX_SECTION_RECORDS + world->file_lights.count ||
           FAIL(error, ERROR_LIMIT, "the map would have more than the limit of %d lights",
                MAX_SECTION_RECORDS);
}

bool world_put_light(World *world, const Light *light, Error *error)
{
    Lights *lights = &world->lights;
    if (!world_check_light(world, light, error))
        return false;
    const Light *existing = lights_find(lights, light->id);
    if (existing) {
        lights->items[existing - lights->items] = *light;
        return true;
    }
    if (!check_map_light_count(world, lights->count + 1, error))
        return false;
    if (!ARRAY_RESERVE(*lights, lights->count + 1))
        return FAIL_MEMORY(error);
    size_t at = lights->count++;
    for (; at > 0 && lights->items[at - 1].id > light->id; at--)
        lights->items[at] = lights->items[at - 1];
    lights->items[at] = *light;
    return true;
}

bool world_remove_light(World *world, uint32_t id, Error *error)
{
    Lights *lights = &world->lights;
    const Light *found = NULL;
    if (!world_require_light(world, id, &found, error))
        return false;
    if (light_kind(id) == LIGHT_OBJECT)
        return FAIL(error, ERROR_ARGUMENT,
                    "light %u is an object light, which scripts count on; set its colour to 0", id);
    size_t at = (size_t)(found - lights->items);
    lights->count--;
    memmove(&lights->items[at], &lights->items[at + 1], (lights->count - at) * sizeof(Light));
    return true;
}

static bool gather_lights(const World *world, const Light *lights, size_t count, Lights *gathered,
                          Error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!world_check_light(world, &lights[i], error))
            return false;
        if (!ARRAY_PUSH(*gathered, lights[i]))
            return FAIL_MEMORY(error);
    }
    sort_items(gathered->items, count, sizeof(Light), compare_ids);
    for (size_t i = 1; i < count; i++)
        if (gathered->items[i].id == gathered->items[i - 1].id)
            return FAIL(error, ERROR_ARGUMENT, "two lights have the id %u", gathered->items[i].id);
    for (size_t i = 0; i < world->file_lights.count; i++) {
        Light original = world->file_lights.items[i];
        Lights listed = {gathered->items, count, count};
        if (light_kind(original.id) == LIGHT_OBJECT && !lights_find(&listed, original.id) &&
            !ARRAY_PUSH(*gathered, original))
            return FAIL_MEMORY(error);
    }
    sort_items(gathered->items, gathered->count, sizeof(Light), compare_ids);
    return check_map_light_count(world, gathered->count, error);
}

bool world_replace_lights(World *world, const Light *lights, size_t count, Error *error)
{
    Lights gathered = {0};
    if (!gather_lights(world, lights, count, &gathered, error)) {
        free(gathered.items);
        return false;
    }
    free(world->lights.items);
    world->lights = gathered;
    return true;
}
