/* Where the added lights go. Each call does a little, and is false when memory runs out. */
#pragma once

#include "fit/trials.h"

enum {
    KEPT_TRIALS = 128,
    LIGHTS_PER_NUDGE = 8,
};

typedef struct Siting {
    size_t most_quads; /* For one light. */
    uint32_t budget;
    double first_loss;       /* With no leak. */
    uint64_t draws;          /* The seed of the next search. */
    Trial kept[KEPT_TRIALS]; /* Places found so far. Their gains may be out of date. */
} Siting;

/* The problem must be built. */
Siting siting_begin(const Problem *problem, uint32_t budget);

/* A light that does less is not worth its place. */
double siting_least_gain(const Siting *siting, const Problem *problem);

/* Searches where the error is large, and adds a light at the best place known, if it is worth it.
 */
bool siting_add(Siting *siting, Problem *problem, bool *added);

/* Looks for better places around up to LIGHTS_PER_NUDGE added lights, from `first` on. */
bool siting_nudge(const Siting *siting, Problem *problem, uint32_t first);
