#include "prelight/kernel.h"

#include "base/processor.h"

Kernel *kernel_choose(KernelChoice choice)
{
    if (choice == KERNEL_PLAIN)
        return kernel_plain;
#ifdef __x86_64__
    if (choice == KERNEL_FASTEST && processor_has_avx2())
        return kernel_avx2;
#endif
    return kernel_portable;
}
