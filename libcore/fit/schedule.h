/* The order of a fit's work, in steps that are short enough to cancel between. Lights are added a
 * few at a time, and all strengths retuned; then the least useful ones are tried elsewhere. */
#pragma once

#include "fit/areas.h"
#include "fit/siting.h"
#include "fit/strengths.h"

typedef struct FitTask {
    uint32_t kind;
    uint32_t amount; /* Steps of the strengths, or lights. */
} FitTask;

/* A zeroed fit is empty. It must not move once it has a problem. */
typedef struct Fit {
    Goal goal;
    AreaSurvey survey;
    Problem problem;
    Tuner tuner;
    Siting siting;
    uint32_t budget;

    ARRAY(FitTask) plan;
    uint32_t task;
    uint32_t steps;  /* Taken in that task. */
    uint32_t misses; /* Searches in a row that found no place for a light. */
} Fit;

/* Both are false when memory runs out, and the fit can then only be freed. */
bool schedule_plan(Fit *fit, uint32_t budget);
bool schedule_step(Fit *fit, float *share_done);

static inline bool schedule_is_done(const Fit *fit)
{
    return fit->task == fit->plan.count;
}

void fit_free(Fit *fit);
