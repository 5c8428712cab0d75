/* The direct pass: each lamp, by angle and distance, unless something is in the way. */
#pragma once

#include "trace/field.h"
#include "trace/lamp_work.h"

void shine_on_bundle(Field *field, uint32_t bundle, const LampWork *work);
