/* The walks through the tree. The including file defines LANES, WALK_NAME(query), WALK_TARGET,
 * and, for Ints, LANES_SIGNS, LANES_MIN and LANES_MAX. */
#pragma once

#include "rays/ray_lanes.h"
#include "rays/ray_walk.h"

#define BACK_FACE_PENALTY 1.0001F

enum {
    STACK_SIZE = RAY_MAX_DEPTH * (RAY_WIDTH - 1) + RAY_WIDTH
};

typedef struct Waiting {
    RayLink link;
    int32_t entry;
} Waiting;

LANE_STEP size_t take_lane(unsigned *lanes)
{
    size_t lane = (size_t)__builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

LANE_STEP bool is_in_hole(const RayTree *tree, const RayHit *hit)
{
    const RayTriangles *source = &tree->source;
    return source->has_holes && source->has_holes[hit->triangle] &&
           source->is_hole(source->context, (uint32_t)hit->triangle, hit->u, hit->v);
}

LANE_STEP bool leaf_blocks(const RayTree *tree, const Probe *probe, const RayLeaf *leaf)
{
    Sheared sheared;
    for (unsigned lanes = triangles_near(probe, leaf, &sheared); lanes;) {
        RayHit hit;
        if (meets_triangle(probe, leaf, &sheared, take_lane(&lanes), &hit) &&
            !is_in_hole(tree, &hit))
            return true;
    }
    return false;
}

LANE_STEP const RayLeaf *find_blocker(const RayTree *tree, const Probe *probe)
{
    RayLink stack[STACK_SIZE];
    size_t count = 0;
    for (RayLink link = 0;;) {
        if (link >= 0) {
            const RayNode *node = &tree->nodes[link];
            int32_t entries[RAY_WIDTH];
            unsigned lanes = boxes_entered(probe, node, distance_bits(probe->far), entries);
            if (lanes) {
                link = node->children[take_lane(&lanes)];
                while (lanes)
                    stack[count++] = node->children[take_lane(&lanes)];
                continue;
            }
        } else if (leaf_blocks(tree, probe, &tree->leaves[~link])) {
            return &tree->leaves[~link];
        }
        if (count == 0)
            return NULL;
        link = stack[--count];
    }
}

WALK_TARGET void WALK_NAME(blocked)(const RayTree *tree, const Ray *rays, size_t count,
                                    bool *blocked)
{
    /* What blocked one ray is likely to block the next. */
    const RayLeaf *blocker = NULL;
    for (size_t i = 0; i < count; i++) {
        Probe probe;
        if (!aim(&probe, &rays[i]))
            blocker = NULL;
        else if (!blocker || !leaf_blocks(tree, &probe, blocker))
            blocker = find_blocker(tree, &probe);
        blocked[i] = blocker != NULL;
    }
}

/* `limit` is how far the nearest hit so far counts as being. */
LANE_STEP void search_leaf(const RayTree *tree, const Probe *probe, const RayLeaf *leaf,
                           RayHit *nearest, int32_t *limit)
{
    static const float penalties[] = {1, BACK_FACE_PENALTY};
    Sheared sheared;
    for (unsigned lanes = triangles_near(probe, leaf, &sheared); lanes;) {
        RayHit hit;
        if (!meets_triangle(probe, leaf, &sheared, take_lane(&lanes), &hit))
            continue;
        int32_t rank = distance_bits(hit.distance * penalties[hit.back]);
        bool wins = rank < *limit ||
                    (rank == *limit && (uint32_t)hit.triangle < (uint32_t)nearest->triangle);
        if (wins && !is_in_hole(tree, &hit)) {
            *nearest = hit;
            *limit = rank;
        }
    }
}

/* Stacks all but the nearest of the children in `lanes`, farthest first. */
LANE_STEP RayLink nearest_child(const RayNode *node, unsigned lanes, const int32_t *entries,
                                Waiting *stack, size_t *count)
{
    size_t lane = take_lane(&lanes);
    Waiting nearest = {node->children[lane], entries[lane]};
    for (size_t bottom = *count; lanes;) {
        lane = take_lane(&lanes);
        Waiting other = {node->children[lane], entries[lane]};
        size_t place = (*count)++;
        if (other.entry < nearest.entry) {
            stack[place] = nearest;
            nearest = other;
            continue;
        }
        for (; place > bottom && stack[place - 1].entry < other.entry; place--)
            stack[place] = stack[place - 1];
        stack[place] = other;
    }
    return nearest.link;
}

LANE_STEP void find_nearest(const RayTree *tree, const Probe *probe, RayHit *nearest)
{
    Waiting stack[STACK_SIZE];
    size_t count = 0;
    int32_t limit = distance_bits(probe->far * BACK_FACE_PENALTY);
    for (RayLink link = 0;;) {
        if (link >= 0) {
            const RayNode *node = &tree->nodes[link];
            int32_t entries[RAY_WIDTH];
            unsigned lanes = boxes_entered(probe, node, limit, entries);
            if (lanes) {
                link = nearest_child(node, lanes, entries, stack, &count);
                continue;
            }
        } else {
            search_leaf(tree, probe, &tree->leaves[~link], nearest, &limit);
        }
        while (count > 0 && stack[count - 1].entry > limit)
            count--;
        if (count == 0)
            return;
        link = stack[--count].link;
    }
}

WALK_TARGET void WALK_NAME(nearest)(const RayTree *tree, const Ray *rays, size_t count,
                                    RayHit *hits)
{
    for (size_t i = 0; i < count; i++) {
        Probe probe;
        hits[i].triangle = RAY_MISSED;
        if (aim(&probe, &rays[i]))
            find_nearest(tree, &probe, &hits[i]);
    }
}
