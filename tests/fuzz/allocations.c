/* Makes one allocation fail. The linker sends all of the library's here. */
#include "targets.h"

#include "base/hash.h"

#include <cJSON.h>
#include <errno.h>

enum {
    CALLERS = 6, /* Enough to see through the pool, the arrays and the paths. */
    JSON_PLACES = 120,
    PLACE_BITS = 1 << 18,
};

typedef struct Frame {
    const struct Frame *caller;
    uintptr_t return_address;
} Frame;

static _Thread_local long places_left;
static _Thread_local const Frame *outermost;
static _Thread_local uint64_t json_count;
static _Thread_local uint8_t seen[PLACE_BITS / 8];

/* Loops allocate thousands of times, so only the first time at each place counts. */
static bool fails_at(uint64_t place)
{
    const uint32_t bit = (place >> 32) % PLACE_BITS;
    if (seen[bit / 8] >> bit % 8 & 1)
        return false;
    seen[bit / 8] |= (uint8_t)(1 << bit % 8);
    if (--places_left > 0)
        return false;
    errno = ENOMEM;
    return true;
}

static bool fails_now(const Frame *frame)
{
    if (places_left == 0)
        return false;
    uint64_t place = HASH_START;
    for (int i = 0; i < CALLERS && frame < outermost; i++, frame = frame->caller)
        place = hash_u64(place, frame->return_address - (uintptr_t)fail_allocation);
    return fails_at(place);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails_now(__builtin_frame_address(0)) ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now(__builtin_frame_address(0)) ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return fails_now(__builtin_frame_address(0)) ? NULL : __real_realloc(old, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* cJSON keeps no frame pointers, so each of its first allocations counts as a place. */
static void *json_malloc(size_t size)
{
    return places_left && fails_at(hash_u64(HASH_START, json_count++ % JSON_PLACES))
               ? NULL
               : __real_malloc(size);
}

void fail_allocation(long place)
{
    cJSON_InitHooks(&(cJSON_Hooks){json_malloc, free});
    outermost = ((const Frame *)__builtin_frame_address(0))->caller;
    json_count = 0;
    places_left = place;
    memset(seen, 0, sizeof seen);
}
