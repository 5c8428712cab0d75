/* The queries, compiled once for each kind of processor. */
#pragma once

#include "rays/ray_tree.h"

typedef void BlockedWalk(const RayTree *tree, const Ray *rays, size_t count, bool *blocked);
typedef void NearestWalk(const RayTree *tree, const Ray *rays, size_t count, RayHit *hits);

BlockedWalk ray_blocked_portable, ray_blocked_avx2;
NearestWalk ray_nearest_portable, ray_nearest_avx2;
