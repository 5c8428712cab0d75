/* What the fuzzer feeds. Each target takes any bytes, and aborts if a promise is broken. */
#pragma once

#include "base/writer.h"
#include "rglight.h"

#include <stdlib.h>

typedef void Target(Bytes input);

/* decoders.c. They touch no file, and read all that they decode. */
Target fuzz_col, fuzz_model, fuzz_rgm, fuzz_rob, fuzz_system_ini, fuzz_texbsi, fuzz_wld;
Target fuzz_world_ini, fuzz_pvo, fuzz_software_bank, fuzz_fog_ini;

/* documents.c and worlds.c. They work in a folder that holds the conformance game. */
Target fuzz_json_table, fuzz_rgc_table, fuzz_surfaces, fuzz_snapshot, fuzz_world;
Target fuzz_labels, fuzz_ledger, fuzz_journal;

/* mods.c, likewise. */
Target fuzz_patch, fuzz_mod, fuzz_pack, fuzz_own_art, fuzz_delta, fuzz_registry;

/* Likewise, each in a file of its name. */
Target fuzz_settling, fuzz_starved;

/* allocations.c. Fails the first one at the nth place that allocates from now on; with 0, none. */
void fail_allocation(long place);

/* fixtures.c */
void put_file(const char *path, Bytes contents);

/* No mutation gets past a checksum, so an input is also tried in a sound envelope. */
Writer enveloped(const char *signature, Bytes input);

/* World 15, with no edits. */
rgl_world *open_room(void);

/* Takes its model, twice, and packs that again. */
rgl_status carry_pack(rgl_world *world, Bytes pack, rgl_error *error);

#define PROMISE(condition) ((condition) ? (void)0 : abort())

/* A failure must say why. */
static inline bool explained(bool done, const Error *error)
{
    PROMISE(done || (error->kind != ERROR_NONE && error->cause[0]));
    return done;
}
