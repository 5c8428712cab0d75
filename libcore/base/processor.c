#include "base/processor.h"

#ifdef __x86_64__

#include <cpuid.h>
#include <stdatomic.h>

/* __builtin_cpu_supports needs a runtime that the cross compiler does not have. */
static bool ask_for_avx2(void)
{
    const unsigned wide_registers = 6;
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    bool system_saves_them = (a & wide_registers) == wide_registers;
    return system_saves_them && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}

/* Asked once, since a virtual machine takes longer to answer than a small bake does. */
bool processor_has_avx2(void)
{
    static atomic_int answer;
    if (answer == 0)
        answer = ask_for_avx2() ? 1 : -1;
    return answer > 0;
}

#else

bool processor_has_avx2(void)
{
    return false;
}

#endif
