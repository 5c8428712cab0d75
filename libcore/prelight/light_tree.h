/* Finds the lights that select an instance without testing them all: a tree of boxes around the
 * lights' positions. A box is tested with the engine's own float steps, each of which keeps
 * order, so a box that fails holds no light that would pass. No margin is needed. */
#pragma once

#include "prelight/illumination.h"

typedef ARRAY(uint32_t) Indices;

typedef struct LightTree {
    const PointLight *lights;
    Indices members;
    /* The members' X, Y, Z and squared radii, each padded to be read in fours. */
    ARRAY(float) columns;
    ARRAY(struct LightNode) nodes;
} LightTree;

/* A zeroed or a used tree may be given. The lights must be finite, and outlive its queries. Both
 * are false when memory runs out. */
bool light_tree_build(LightTree *tree, const PointLight *lights, size_t count);

/* The indices of the selected lights, rising. */
bool light_tree_select(const LightTree *tree, Vec3 origin, float bound, Indices *selected);

void light_tree_free(LightTree *tree);
