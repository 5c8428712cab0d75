/* Which statics a fit of normals no longer suits. */
#pragma once

#include "world/world.h"

/* For each instance: whether it shows light that was fitted for another place or another static,
 * or has come, moved or changed since the fill lights were chosen. NULL when memory runs out. */
const bool *world_stale_statics(const World *world, Pool *pool);

/* For the label of a new fit of normals: the edited statics that it takes into account. With a
 * `selection`, others that are stale stay so. */
Placings world_edited_placings(const World *world, const RecordIds *selection, Pool *pool);
