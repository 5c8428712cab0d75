/* libFuzzer's entry points. RGLIGHT_FUZZ_TARGET names the target. */
#include "targets.h"

#define LISTED(name)                                                                               \
    {                                                                                              \
#name, fuzz_##name                                                                         \
    }

static const struct {
    const char *name;
    Target *run;
} TARGETS[] = {LISTED(col),        LISTED(model),     LISTED(rgm),           LISTED(rob),
               LISTED(system_ini), LISTED(texbsi),    LISTED(wld),           LISTED(world_ini),
               LISTED(json_table), LISTED(rgc_table), LISTED(patch),         LISTED(surfaces),
               LISTED(snapshot),   LISTED(labels),    LISTED(ledger),        LISTED(journal),
               LISTED(world),      LISTED(pvo),       LISTED(software_bank), LISTED(fog_ini),
               LISTED(mod),        LISTED(own_art),   LISTED(registry),      LISTED(delta),
               LISTED(settling),   LISTED(starved),   LISTED(pack)};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Target *chosen;
    const char *name = chosen ? NULL : getenv("RGLIGHT_FUZZ_TARGET");
    for (size_t i = 0; name && i < COUNT_OF(TARGETS); i++)
        if (strcmp(name, TARGETS[i].name) == 0)
            chosen = TARGETS[i].run;
    PROMISE(chosen);
    chosen((Bytes){data, size});
    return 0;
}
