/* What each source adds to an instance: the mean over its corners, before clamping and tint. */
#pragma once

#include "prelight/lighting.h"

/* The instance must have a mesh. */
Vec3 daylight_share(const Lighting *lighting, size_t instance);
Vec3 light_share(const Lighting *lighting, size_t instance, const Light *light);
