/* Makes a world from its source files. */
#pragma once

#include "world/world.h"

/* `world` must be zeroed, must not move afterwards, and needs freeing even after a failure. */
bool world_open(const OpenRequest *request, World *world, Error *error);

/* `root` is NULL unless the game has moved. */
bool world_restore(Bytes snapshot, const char *root, World *world, Error *error);
bool world_open_sibling(const World *world, uint32_t id, World *sibling, Error *error);
