#include "base/delta.h"

#include "base/hash.h"

enum {
    SHORTEST_COPY = 4,
    TELLING_COPY = 12, /* Four bytes recur all over a model; so many seldom do. */
};

typedef struct Copy {
    size_t from, size;
} Copy;

/* Of the bytes from `at` on, as many as there are. */
static uint64_t key_at(Bytes bytes, size_t at, size_t size)
{
    return hash_bytes(hash_u32(HASH_START, (uint32_t)size),
                      (Bytes){bytes.data + at, MIN(size, bytes.size - at)});
}

static Copy match_at(Bytes base, size_t from, Bytes wanted, size_t at)
{
    Copy copy = {from, 0};
    while (from < base.size && at < wanted.size && base.data[from++] == wanted.data[at++])
        copy.size++;
    return copy;
}

/* `in_step` is where the base would be, had the last copy gone on. */
static Copy longest_copy(const IndexTable *places, Bytes base, size_t in_step, Bytes wanted,
                         size_t at)
{
    const size_t starts[] = {in_step, index_find(places, key_at(wanted, at, TELLING_COPY)),
                             index_find(places, key_at(wanted, at, SHORTEST_COPY))};
    Copy best = {0};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Copy copy = match_at(base, starts[i], wanted, at);
        best = copy.size > best.size ? copy : best;
    }
    return best;
}

static void write_step(Writer *out, Bytes fresh, Copy copy)
{
    write_counted(out, fresh);
    write_u32(out, (uint32_t)copy.from);
    write_u32(out, (uint32_t)copy.size);
}

void write_delta(Writer *out, Bytes base, Bytes wanted)
{
    IndexTable places = {0};
    for (uint32_t at = 0; !out->failed && at < base.size; at++)
        out->failed = !index_add(&places, key_at(base, at, SHORTEST_COPY), at) ||
                      !index_add(&places, key_at(base, at, TELLING_COPY), at);
    size_t done = 0;
    size_t base_done = 0;
    for (size_t at = 0; base.size && at < wanted.size;) {
        const Copy copy = longest_copy(&places, base, base_done + at - done, wanted, at);
        if (copy.size < SHORTEST_COPY) {
            at++;
            continue;
        }
        write_step(out, (Bytes){wanted.data + done, at - done}, copy);
        done = at += copy.size;
        base_done = copy.from + copy.size;
    }
    write_step(out, (Bytes){wanted.data + done, wanted.size - done}, (Copy){0});
    index_free(&places);
}

bool apply_delta(Bytes base, Bytes delta, size_t limit, Pool *pool, Bytes *result)
{
    Writer out = {0};
    Reader reader = reader_at(delta, 0);
    while (remaining(&reader)) {
        const Bytes fresh = read_counted(&reader);
        Reader source = reader_at(base, read_u32(&reader));
        const Bytes copied = read_bytes(&source, read_u32(&reader));
        require(&reader, !source.overrun && written(&out).size + fresh.size + copied.size <= limit);
        if (reader.overrun)
            break;
        write_bytes(&out, fresh);
        write_bytes(&out, copied);
    }
    *result = writer_finish(&out, pool);
    return !reader.overrun && !pool->exhausted;
}
