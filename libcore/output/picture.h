/* Pictures as PNG bytes. */
#pragma once

#include "base/writer.h"
#include "world/world.h"

/* Four bytes to a texel, top row first. A texel of the `key` colour keeps that colour, with
 * alpha 0; `key` may be NULL. */
void texture_to_rgba(const Texture *texture, const Color *key, uint8_t *rgba);

bool png_from_texture(const Texture *texture, const Color *key, Writer *out, Error *error);
