/* The samples of one bundle that lamps are to shine on, worked out once for all the lamps. */
#pragma once

#include "trace/field.h"

typedef struct TargetPatch {
    Ball ball;
    Vec3 normal;
    Ball reach;
    uint32_t first, count; /* In the bundle's spots. */
    bool at_corners;
} TargetPatch;

typedef struct Targets {
    Ball ball;
    uint32_t patch_count;
    TargetPatch patches[BUNDLE_PATCHES];
    Spot spots[BUNDLE_SAMPLES];
    uint32_t samples[BUNDLE_SAMPLES];
} Targets;

/* False if the bundle has none. */
bool targets_collect(Targets *targets, const Field *field, uint32_t bundle);

static inline Ray shadow_ray(const Lamp *lamp, Vec3 point, Approach approach)
{
    return (Ray){point, approach.toward,
                 lamp->shadowless ? 0 : approach.distance - lamp->clearance};
}
