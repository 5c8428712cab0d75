/* Sprites: a quad of an image's size, which is turned to the camera when drawn. */
#pragma once

#include "world/catalog.h"

/* Gives the instance its mesh and name. The quad faces south, with the image's top upward. */
bool dress_sprite(Catalog *catalog, uint16_t sprite, Instance *instance, Error *error);
