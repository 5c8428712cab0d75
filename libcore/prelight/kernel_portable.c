/* Four corners at a time, which every x86-64 and ARM64 processor can do. */
#define LANES 4
#define KERNEL_NAME kernel_portable
#define KERNEL_TARGET
#define LANES_SQRT(v) ((Floats){sqrtf((v)[0]), sqrtf((v)[1]), sqrtf((v)[2]), sqrtf((v)[3])})

#include "prelight/kernel_lanes.h"
