/* How much good a light would do at a place. The engine selects whole instances, nearest first as
 * the radius grows, so one pass over them gives the best radius and strengths together. */
#pragma once

#include "fit/problem.h"

/* Trials only read the problem, so each thread can have a prober. free(near.items) releases it. */
typedef struct Prober {
    const Problem *problem;
    size_t most_quads; /* No wider light is tried once it reaches this many. */
    uint32_t replaced; /* The light that the tried one would replace, or NO_INDEX. */
    ARRAY(struct Near) near;
    bool out_of_memory;
} Prober;

/* At the nearest place that a map can hold, with a radius up to `widest`. */
Trial trial_at(Prober *prober, Vec3 position, float widest, float stride);

/* The same place again, with room for the radius to grow. */
Trial trial_again(Prober *prober, const Trial *trial);

/* Looks around for a better place, in about so many trials. */
Trial trial_improve(Prober *prober, Trial trial, uint32_t tries);
