/* A world's lights: those of its file, and edits to them. */
#pragma once

#include "world/world.h"

/* X and Z of what is on the map lie from 0 to this. */
enum {
    MAP_EDGE = 65535
};

static inline LightKind light_kind(uint32_t id)
{
    return id >= OBJECT_LIGHT_IDS ? LIGHT_OBJECT : LIGHT_MAP;
}

bool world_load_lights(World *world, Error *error);

/* NULL if there is no such light. */
const Light *lights_find(const Lights *lights, uint32_t id);

/* A view into `lights`, not a list of its own. */
Lights lights_of_kind(const Lights *lights, LightKind kind);

/* Of their values, in order. Stored in patches, so what goes in must never change. */
uint64_t lights_fingerprint(const Lights *lights, LightKind kind);

/* In whole units. */
Int3 light_position(const Light *light);

bool light_is_admitted(const World *world, const Light *light);

bool world_require_light(const World *world, uint32_t id, const Light **light, Error *error);

/* An id above that of every map light, past or present in this world's file or list. */
uint32_t world_unused_light_id(const World *world);

/* The record number that each light would have in the saved map. */
void world_light_records(const World *world, uint32_t *records);

/* Fails unless the id is the world's or free, and the values fit their fields. */
bool world_check_light(const World *world, const Light *light, Error *error);

/* Fails if the light was moved off the map. It can be baked there, but not saved. */
bool check_light_fits(const World *world, const Light *light, Error *error);

/* Each edit is made whole or not at all. Object lights can be changed, but not added or removed. */
bool world_put_light(World *world, const Light *light, Error *error);
bool world_remove_light(World *world, uint32_t id, Error *error);

/* Replaces all map lights. Object lights that are not listed return to the file's values. */
bool world_replace_lights(World *world, const Light *lights, size_t count, Error *error);
