/* A journal of three writes and two discards, found with its files in any state. */
#include "targets.h"

#include "base/hash.h"
#include "store/journal.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    WRITES = 3,
    FILES = WRITES + 2,
};

typedef enum State {
    MISSING,
    AS_BEFORE,
    AS_AFTER,
    CHANGED,
    A_FOLDER,
    STATE_COUNT,
} State;

static const char *const CONTENTS[STATE_COUNT] = {"", "before", "after", "changed"};
static const char *const NAMES[FILES] = {"map", "map.rglight/copy", "ini", "old", "older"};

static uint64_t hash_of(State state)
{
    return hash_bytes(HASH_START, text_bytes(CONTENTS[state]));
}

static void put_in_state(const char *path, State state)
{
    (void)remove(path);
    if (state == A_FOLDER)
        PROMISE(mkdir(path, 0777) == 0);
    else if (state != MISSING)
        put_file(path, text_bytes(CONTENTS[state]));
}

/* Settling never takes what another program has written since, or another save's journal. */
void fuzz_settling(Bytes input)
{
    Pool pool = {0};
    Warnings warnings = {0};
    Error error = {0};
    Reader choices = reader_at(input, 0);
    Journal journal = {.nonce = 7}, found;
    const char *folder = path_real(&pool, ".");
    const char *paths[FILES];
    State states[FILES];
    (void)mkdir("map.rglight", 0777);
    for (size_t i = 0; i < FILES; i++) {
        paths[i] = path_join(&pool, folder, NAMES[i]);
        const JournalEntry entry = {paths[i], hash_of(AS_BEFORE),
                                    i < WRITES ? hash_of(AS_AFTER) : DISCARDED};
        states[i] = read_u8(&choices) % STATE_COUNT;
        put_in_state(paths[i], states[i]);
        put_in_state(journal_temporary(&journal, &entry, &pool), read_u8(&choices) % STATE_COUNT);
        if (i < WRITES)
            POOL_PUSH(&pool, journal.entries, entry);
        else
            POOL_PUSH(&pool, journal.discards, entry);
    }
    POOL_PUSH(&pool, journal.guarded, paths[1]);
    POOL_PUSH(&pool, journal.guarded, paths[2]);
    put_in_state(journal_path(paths[1], &pool), read_u8(&choices) == 1 ? A_FOLDER : MISSING);
    put_in_state(journal_path(paths[2], &pool), MISSING);
    Journal another = journal;
    another.nonce++;
    PROMISE(journal_write(&another, paths[2], &pool, &error));
    Pool scratch = {0};
    fail_allocation(read_u8(&choices));
    explained(journal_write(&journal, paths[1], &scratch, &error) &&
                  journal_read(paths[1], &scratch, &found, &error) &&
                  journal_settle(&found, &scratch, &warnings, &error),
              &error);
    fail_allocation(0);
    pool_free(&scratch);
    for (size_t i = 0; i < FILES; i++) {
        uint64_t hash = 0;
        PROMISE(states[i] != CHANGED ||
                (hash_file(paths[i], &hash, &error) && hash == hash_of(CHANGED)));
    }
    PROMISE(path_exists(journal_path(paths[2], &pool)));
    warnings_free(&warnings);
    pool_free(&pool);
}
