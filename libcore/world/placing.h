/* Turns a map's records into instances. */
#pragma once

#include "world/catalog.h"

/* Sets the instance's placement from its `file_pose`. */
bool world_add_instance(World *world, Instance instance, Error *error);

bool place_statics(Catalog *catalog, Error *error);
bool place_objects(Catalog *catalog, Error *error);
