/* What the processor that is running can do. */
#pragma once

#include <stdbool.h>

bool processor_has_avx2(void);
