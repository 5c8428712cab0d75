/* The error of a colour, as a colour. */
#pragma once

#include "base/color.h"

/* White where `color` meets the target, going to red where it is too bright and to blue where it
 * is too dark. */
Color heat_color(Color color, Color target);
