/* Moving and turning instances, in steps that their records can hold. */
#pragma once

#include "world/world.h"

/* Positions in objects' and ropes' records have eight fraction bits. */
enum {
    FRACTION_BITS = 8,
    FRACTION_STEPS = 1 << FRACTION_BITS
};

static inline Int3 whole_units(Int3 fixed)
{
    return (Int3){fixed.x >> FRACTION_BITS, fixed.y >> FRACTION_BITS, fixed.z >> FRACTION_BITS};
}

/* Rounds to the nearest of `steps` to the unit. False if that is more than `most` steps out. */
bool quantize_position(const double position[3], int steps, int32_t most, Int3 *rounded);

static inline bool instance_is_movable(const Instance *instance)
{
    return instance->section == SECTION_MPSO || instance->section == SECTION_MPOB;
}

/* How many numbers of its pose's `rotation` count. */
size_t pose_rotation_count(const Instance *instance);
bool pose_fits(const Instance *instance, const Pose *pose);

void instance_set_pose(Instance *instance, const Pose *pose);

/* A matrix within rounding of the file's is taken as the file's, so that a trip through another
 * program's floats is not an edit. */
bool instance_place(Instance *instance, Vec3 position, const Mat3 *matrix, Error *error);
