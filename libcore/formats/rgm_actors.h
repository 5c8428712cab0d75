/* Actor definitions (RAHD, RAAN, RAAT and RAEX), and the model that they give an object. */
#pragma once

#include "base/hash.h"
#include "formats/rgm.h"

typedef struct ActorModel {
    Name name; /* Empty if the object has none. */
    bool is_static;
    bool non_moving;
    uint32_t bank_override; /* 0 for none. */
} ActorModel;

/* Fills a table from script names to definitions. False when memory runs out. */
bool rgm_index_scripts(const Rgm *rgm, IndexTable *scripts);

ActorModel rgm_actor_model(const Rgm *rgm, const IndexTable *scripts, const RgmObject *object);
