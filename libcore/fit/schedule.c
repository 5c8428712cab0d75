#include "fit/schedule.h"

#include "base/limits.h"

#include <stdlib.h>

enum {
    TASK_SURVEY,
    TASK_BUILD,
    TASK_TUNE,
    TASK_ADD,
    TASK_NUDGE,
    TASK_PRUNE,
    TASK_POLISH,
    TASK_ROUND,
};

enum {
    SHORT_TUNING = 10,
    LONG_TUNING = 40,
    RETUNING_ROUNDS = 6,
    REFINING_ROUNDS = 4,
    PRUNED_ONE_IN = 8,
    MOST_MISSES = 8,
    MOST_ROUNDED_FIRST = 32,
};

/* The error that is reported has no leak, so at the end next to none is left. */
#define SEARCHING_LEAK 0.2F
#define POLISHING_LEAK 0.02F

/* A step of the strengths that gains less than this share of the loss ends a tuning. */
#define SETTLED 1e-6

/* A light is coarse if rounding it costs this much: about what rounding the colours does. */
#define COARSE_PER_CORNER 0.3
#define COARSE_SHARE 1e-3

static bool plan(Fit *fit, uint32_t kind, uint32_t amount)
{
    return amount == 0 || ARRAY_PUSH(fit->plan, ((FitTask){kind, amount}));
}

static bool plan_and_tune(Fit *fit, uint32_t kind, uint32_t amount)
{
    return plan(fit, kind, amount) && plan(fit, TASK_TUNE, amount ? SHORT_TUNING : 0);
}

bool schedule_plan(Fit *fit, uint32_t budget)
{
    fit->budget = budget;
    fit->problem.leak = SEARCHING_LEAK;
    bool done = plan(fit, TASK_SURVEY, 1) && plan(fit, TASK_BUILD, 1);
    for (uint32_t round = 0; round < (budget ? 1 : RETUNING_ROUNDS); round++)
        done = done && plan(fit, TASK_TUNE, LONG_TUNING);
    for (uint32_t added = 0, round = 1; added < budget; round++) {
        uint32_t more = MIN(added / 4 + 1, budget - added);
        added += more;
        done = done && plan_and_tune(fit, TASK_ADD, more) &&
               plan_and_tune(fit, TASK_NUDGE, round % 3 ? 0 : added);
    }
    /* Few lights take little time, and each of them matters more. */
    for (uint32_t round = 0; round < REFINING_ROUNDS + 64 / (budget + 4); round++)
        done = done && plan_and_tune(fit, TASK_PRUNE, budget / PRUNED_ONE_IN) &&
               plan_and_tune(fit, TASK_ADD, budget / PRUNED_ONE_IN) &&
               plan_and_tune(fit, TASK_NUDGE, budget);
    return done && plan(fit, TASK_POLISH, LONG_TUNING) && plan(fit, TASK_ROUND, MOST_ROUNDED_FIRST);
}

static uint32_t added_lights(const Fit *fit)
{
    return (uint32_t)fit->problem.lights.count - fit->problem.first_added;
}

/* Each of these takes one step of a task, and may correct the share of it that is then done. */

static bool survey(Fit *fit, float *done)
{
    return areas_advance(&fit->survey, &fit->goal, &fit->problem.seams, fit->problem.threads, done);
}

static bool build(Fit *fit, float *done)
{
    if (!problem_build_some(&fit->problem))
        return false;
    *done = (float)fit->problem.object_count / (float)fit->goal.part_count;
    if (*done >= 1)
        fit->siting = siting_begin(&fit->problem, fit->budget);
    return true;
}

/* Takes a step, and says whether another is worth taking. */
static bool tuning_goes_on(Fit *fit, uint32_t step)
{
    return tuner_step(&fit->tuner, &fit->problem) > SETTLED * problem_loss(&fit->problem) ||
           step < 3;
}

static bool tune(Fit *fit, float *done)
{
    if (fit->steps == 0 && !tuner_begin(&fit->tuner, &fit->problem))
        return false;
    if (!tuning_goes_on(fit, fit->steps))
        *done = 1;
    return true;
}

static bool polish(Fit *fit, float *done)
{
    if (fit->steps == 0)
        problem_set_leak(&fit->problem, POLISHING_LEAK);
    return tune(fit, done);
}

static bool add(Fit *fit, float *done)
{
    bool added = false;
    bool room =
        added_lights(fit) < fit->budget && problem_gain_count(&fit->problem) < MAX_FIT_PAIRS;
    while (room && !added && fit->misses < MOST_MISSES) {
        if (!siting_add(&fit->siting, &fit->problem, &added))
            return false;
        fit->misses = added ? 0 : fit->misses + 1;
    }
    if (!added)
        *done = 1;
    return true;
}

static bool nudge(Fit *fit, float *done)
{
    uint32_t passed = fit->steps * LIGHTS_PER_NUDGE;
    uint32_t reached = passed + LIGHTS_PER_NUDGE;
    *done = (float)reached / (float)MAX(added_lights(fit), reached);
    return siting_nudge(&fit->siting, &fit->problem, fit->problem.first_added + passed);
}

/* If the search has given up there is no better place for a light, so only useless ones go. */
static bool prune(Fit *fit, float *done)
{
    Problem *problem = &fit->problem;
    uint32_t weakest = NO_INDEX;
    double least = fit->misses < MOST_MISSES ? INFINITY : fit->siting.least_gain;
    if (!tuner_begin(&fit->tuner, problem))
        return false;
    for (uint32_t i = problem->first_added; i < problem->lights.count; i++) {
        double worth = tuner_worth(&fit->tuner, problem, i);
        if (worth < least) {
            weakest = i;
            least = worth;
        }
    }
    if (weakest == NO_INDEX)
        *done = 1;
    else
        problem_remove_light(problem, weakest);
    return true;
}

/* One unit of a wide light can be many steps of a colour near it. Such lights are rounded one by
 * one, so that the others can make up for it. The rest are simply rounded when they are applied. */
static bool round_coarsest(Fit *fit, float *done)
{
    Problem *problem = &fit->problem;
    uint32_t coarsest = NO_INDEX;
    double most =
        COARSE_SHARE * problem_loss(problem) + COARSE_PER_CORNER * (double)fit->goal.chosen_corners;
    if (!tuner_begin(&fit->tuner, problem))
        return false;
    for (uint32_t i = 0; i < problem->lights.count; i++) {
        if (!problem->lights.items[i].locked && tuner_coarseness(&fit->tuner, i) > most) {
            coarsest = i;
            most = tuner_coarseness(&fit->tuner, i);
        }
    }
    if (coarsest == NO_INDEX) {
        *done = 1;
        return true;
    }
    problem_round_light(problem, coarsest);
    if (!tuner_begin(&fit->tuner, problem))
        return false;
    for (uint32_t step = 0; step < LONG_TUNING && tuning_goes_on(fit, step);)
        step++;
    return true;
}

/* `cost` is the usual time for one of a task's amount, in milliseconds. */
static const struct {
    bool (*step)(Fit *fit, float *done);
    float cost;
} TASKS[] = {
    [TASK_SURVEY] = {survey, 2000}, [TASK_BUILD] = {build, 100},        [TASK_TUNE] = {tune, 6},
    [TASK_ADD] = {add, 15},         [TASK_NUDGE] = {nudge, 3},          [TASK_PRUNE] = {prune, 6},
    [TASK_POLISH] = {polish, 6},    [TASK_ROUND] = {round_coarsest, 1},
};

static float share_of_plan(const Fit *fit, float of_task)
{
    float done = 0, whole = 0;
    for (uint32_t i = 0; i < fit->plan.count; i++) {
        float cost = TASKS[fit->plan.items[i].kind].cost * (float)fit->plan.items[i].amount;
        if (i == fit->task)
            done = whole + cost * of_task;
        whole += cost;
    }
    return done / whole;
}

bool schedule_step(Fit *fit, float *share_done)
{
    const FitTask *task = &fit->plan.items[fit->task];
    float done = (float)(fit->steps + 1) / (float)task->amount;
    if (!TASKS[task->kind].step(fit, &done))
        return false;
    *share_done = share_of_plan(fit, done);
    fit->steps = done < 1 ? fit->steps + 1 : 0;
    fit->task += done >= 1;
    return true;
}

void fit_free(Fit *fit)
{
    problem_free(&fit->problem);
    areas_free(&fit->survey);
    pool_free(&fit->goal.pool);
    free(fit->tuner.dials.items);
    free(fit->plan.items);
}
