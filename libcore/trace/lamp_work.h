/* What a pass must add and take out to get from the lamps that the samples hold to a scene's. */
#pragma once

#include "trace/scene.h"

/* Zeroed, it holds no lamps and has nothing to do. */
typedef struct LampWork {
    Lamps goal; /* Sorted. */
    ARRAY(LampChange) changes;
    float faintest; /* A lamp is passed over where it gives less. */
} LampWork;

void lamps_sort(Lamps *lamps);

bool lamp_work_aims_at(const LampWork *work, const Lamps *sorted);

/* `finished` tells that the samples hold the last goal. `afresh` is set if they must be darkened
 * first, because they do not or because that is quicker. False when memory runs out. */
bool lamp_work_plan(LampWork *work, const Lamps *sorted, bool finished, bool *afresh);

void lamp_work_free(LampWork *work);
