/* A bounded reader of unaligned numbers. Past the end it gives zeros and sets `overrun`, so a
 * decoder reads a whole record and checks once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct Reader {
    Bytes bytes;
    size_t at;
    bool overrun;
} Reader;

static inline bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_start_with(Bytes bytes, const char *prefix)
{
    size_t size = strlen(prefix);
    return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}

static inline bool bytes_hold(Bytes bytes, uint64_t offset, uint64_t size)
{
    return offset <= bytes.size && size <= bytes.size - offset;
}

static inline Reader reader_at(Bytes bytes, uint64_t offset)
{
    bool inside = offset <= bytes.size;
    return (Reader){bytes, inside ? (size_t)offset : bytes.size, !inside};
}

static inline size_t remaining(const Reader *reader)
{
    return reader->bytes.size - reader->at;
}

/* Empty on overrun. */
static inline Bytes read_bytes(Reader *reader, uint64_t size)
{
    if (size > remaining(reader)) {
        reader->at = reader->bytes.size;
        reader->overrun = true;
        return (Bytes){0};
    }
    if (size == 0)
        return (Bytes){reader->bytes.data, 0};
    Bytes taken = {reader->bytes.data + reader->at, (size_t)size};
    reader->at += (size_t)size;
    return taken;
}

static inline void skip(Reader *reader, uint64_t size)
{
    (void)read_bytes(reader, size);
}

static inline uint8_t read_u8(Reader *reader)
{
    Bytes b = read_bytes(reader, 1);
    return b.size ? b.data[0] : 0;
}

static inline uint16_t read_u16(Reader *reader)
{
    Bytes b = read_bytes(reader, 2);
    return b.size ? (uint16_t)(b.data[0] | b.data[1] << 8) : 0;
}

static inline uint32_t read_u32(Reader *reader)
{
    Bytes b = read_bytes(reader, 4);
    if (!b.size)
        return 0;
    return b.data[0] | (uint32_t)b.data[1] << 8 | (uint32_t)b.data[2] << 16 |
           (uint32_t)b.data[3] << 24;
}

static inline uint64_t read_u64(Reader *reader)
{
    uint64_t low = read_u32(reader);
    return low | (uint64_t)read_u32(reader) << 32;
}

static inline uint32_t read_u32_big_endian(Reader *reader)
{
    return __builtin_bswap32(read_u32(reader));
}

static inline int16_t read_i16(Reader *reader)
{
    return (int16_t)read_u16(reader);
}

static inline int32_t read_i32(Reader *reader)
{
    return (int32_t)read_u32(reader);
}

static inline float read_f32(Reader *reader)
{
    uint32_t bits = read_u32(reader);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* One number, widened for arithmetic; 0 if it lies past the end. */
static inline uint32_t u16_at(Bytes bytes, uint64_t offset)
{
    Reader reader = reader_at(bytes, offset);
    return read_u16(&reader);
}

static inline uint32_t u32_at(Bytes bytes, uint64_t offset)
{
    Reader reader = reader_at(bytes, offset);
    return read_u32(&reader);
}

static inline int32_t i16_at(Bytes bytes, uint64_t offset)
{
    return (int16_t)u16_at(bytes, offset);
}

static inline int32_t i32_at(Bytes bytes, uint64_t offset)
{
    return (int32_t)u32_at(bytes, offset);
}

/* A u32 length, then the bytes. */
static inline Bytes read_counted(Reader *reader)
{
    return read_bytes(reader, read_u32(reader));
}

/* What is unsound counts as an overrun, so that one check covers both. */
static inline void require(Reader *reader, bool sound)
{
    reader->overrun = reader->overrun || !sound;
}

/* A u32; 0, with an overrun, unless it is below the limit. */
static inline uint32_t read_below(Reader *reader, uint64_t limit)
{
    uint32_t value = read_u32(reader);
    require(reader, value < limit);
    return value < limit ? value : 0;
}

/* A number of items that there are bytes for, so that it is safe to reserve. */
static inline uint32_t read_count(Reader *reader, size_t smallest_item)
{
    return read_below(reader, remaining(reader) / smallest_item + 1);
}
