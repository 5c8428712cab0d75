/* What one source adds to an instance: the mean over its corners, before clamping and tint. */
#pragma once

#include "prelight/kernel.h"

/* `blocks` are the corners of the instance's mesh. With no `light`, it is the daylight's share. */
Vec3 mean_share(const World *world, const Instance *instance, const CornerBlock *blocks,
                const Light *light);
