/* Turns a map's records into instances. */
#pragma once

#include "world/catalog.h"

/* Sets the instance's placement from its `file_pose`. */
bool world_add_instance(World *world, Instance instance, Error *error);

bool place_statics(Catalog *catalog, Error *error);
bool place_objects(Catalog *catalog, Error *error);

/* scenery.c */
bool place_sprites(Catalog *catalog, Error *error);
bool place_ropes(Catalog *catalog, Error *error);
bool place_markers(World *world, Error *error);

/* Unturned, for a record that holds whole units. */
static inline Pose pose_at(Int3 position)
{
    return (Pose){position, {1 << 28, 0, 0, 0, 1 << 28, 0, 0, 0, 1 << 28}};
}
