/* The best strengths for lights that stay where they are: conjugate gradients within bounds. The
 * three channels are three problems that share each pass over the gains. */
#pragma once

#include "fit/problem.h"

/* One channel of one light. */
typedef struct Dial {
    double start;
    double pull, stiffness;
    double descent; /* Pull over stiffness, or 0 against a bound. */
    double direction;
} Dial;

typedef struct LightDials {
    Dial channel[3];
} LightDials;

/* A zeroed tuner is empty. free(dials.items) releases it. */
typedef struct Tuner {
    ARRAY(LightDials) dials;
    double promise[3]; /* Pull times descent, summed; 0 to forget the last direction. */
    uint32_t steps;    /* Since it began. */
} Tuner;

/* Needed whenever anything else has changed the problem. False when memory runs out. */
bool tuner_begin(Tuner *tuner, Problem *problem);

/* Returns how much the loss fell. */
double tuner_step(Tuner *tuner, Problem *problem);

/* About how much the loss would rise without an added light, as of tuner_begin. */
double tuner_worth(const Tuner *tuner, const Problem *problem, uint32_t light);

/* The same for rounding a light's strengths, on average. */
double tuner_coarseness(const Tuner *tuner, uint32_t light);
