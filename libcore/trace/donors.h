/* Colours for the welds that no sample speaks for: the buried ones take their neighbours'. */
#pragma once

#include "trace/welds.h"

/* Fills `values` outward from the welds that are `known`, and marks what it fills. It goes along
 * triangles first, and only then around sharp edges. False when memory runs out. */
bool donors_spread(const Welds *welds, Vec3 *values, bool *known);
