/* One lighting of all instances, kept up to date. Each run works out afresh what falls on every
 * instance, which is cheap, and lights the corners only where that differs from the last run. No
 * edit has to be tracked, so none can be missed. */
#pragma once

#include "prelight/kernel.h"
#include "prelight/light_tree.h"

typedef struct PassSlot {
    /* Set by the owner before a run. */
    bool wanted;
    bool takes_no_lights;
    const CornerBlock *blocks;
    const Color *retained; /* To add the lights to, or NULL to start from daylight. */
    bool stale;            /* Also set it when the retained colours change in place. */

    Color *colors; /* Padded to whole blocks. The address never changes. */
    bool lit;      /* `colors` holds a result. */
    uint32_t corner_count;
    bool unreported;

    Daylight daylight;
    ARRAY(LocalLight) lights;
    Indices selected;
} PassSlot;

typedef struct PassOptions {
    uint32_t threads; /* 0 for one to each core. */
    KernelChoice kernel;
    bool redo_all;
} PassOptions;

typedef struct Pass {
    const World *world;
    PassSlot *slots;
    struct Pass *follower;    /* It adds its lights to these colours; or NULL. */
    ARRAY(PointLight) lights; /* Set by the owner before a run, in summing order. */
    LightTree tree;
    uint64_t pair_count;
    Indices work;
    Indices report;
} Pass;

/* Instances that are not prelit get no room for colours if `prelit_only`. */
bool pass_create(Pass *pass, const World *world, bool prelit_only, Pool *pool, Error *error);
bool pass_run(Pass *pass, const PassOptions *options, Error *error);

/* Lists in `report` the instances whose colours changed, appeared or went since the last call. */
void pass_report(Pass *pass);

void pass_free(Pass *pass);
