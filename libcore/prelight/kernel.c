#include "prelight/kernel.h"

Kernel *kernel_choose(KernelChoice choice)
{
    if (choice == KERNEL_PLAIN)
        return kernel_plain;
#ifdef __x86_64__
    if (choice == KERNEL_FASTEST && __builtin_cpu_supports("avx2"))
        return kernel_avx2;
#endif
    return kernel_portable;
}
