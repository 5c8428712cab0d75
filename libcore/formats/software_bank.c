#include "formats/software_bank.h"

#include "base/limits.h"

#include <stdio.h>

enum {
    LIST_AT = 26,
    ENTRY_SIZE = 20,
    FRAME_COUNT_AT = 20,
    ZERO_IS_CLEAR = 0x100,
    HAS_WIDE_ROWS = 0x800,
    WIDE_ROW_SIZE = 256,
};

typedef struct Entry {
    uint8_t color;
    uint32_t record; /* 0 for a swatch of that colour. */
} Entry;

Name software_bank_name(uint32_t bank)
{
    Name name = {0};
    (void)snprintf(name.text, sizeof name.text, "TEXTURE.%03u", bank);
    return name;
}

bool software_bank_check(Bytes file, Error *error)
{
    if (file.size == 0)
        return FAIL_AT(error, 0, "the file is empty");
    return bytes_hold(file, LIST_AT, (uint64_t)u16_at(file, 0) * ENTRY_SIZE) ||
           FAIL_AT(error, file.size,
                   "its list of images runs past the end; the file is cut short, or is not a "
                   "texture bank");
}

static Entry read_entry(Bytes file, uint32_t number)
{
    Reader reader = reader_at(file, LIST_AT + (uint64_t)number * ENTRY_SIZE + 1);
    Entry entry;
    entry.color = read_u8(&reader);
    entry.record = read_u32(&reader);
    return entry;
}

bool software_bank_has_image(Bytes file, uint32_t number)
{
    const uint64_t record = read_entry(file, number).record;
    const bool is_empty = record && bytes_hold(file, record + FRAME_COUNT_AT, 2) &&
                          u16_at(file, record + FRAME_COUNT_AT) == 0;
    return number < u16_at(file, 0) && !is_empty;
}

static void copy_rows(Reader *pixels, uint32_t stride, const Image *image, uint8_t *texels)
{
    for (uint32_t row = 0; row < image->height; row++) {
        Reader from = reader_at(pixels->bytes, pixels->at + (uint64_t)row * stride);
        const Bytes bytes = read_bytes(&from, image->width);
        require(pixels, !from.overrun);
        if (bytes.size)
            memcpy(texels + (size_t)row * image->width, bytes.data, bytes.size);
    }
}

/* Runs of zeros and of literal bytes, in turn. What lies past the image's own width is dropped. */
static void unpack_row(Reader *frame, uint32_t packed_width, uint32_t width, uint8_t *row)
{
    for (uint32_t column = 0; column < packed_width && !frame->overrun;) {
        const uint32_t zeros = read_u8(frame);
        const Bytes literal = read_bytes(frame, read_u8(frame));
        require(frame, zeros || literal.size);
        column += zeros;
        if (literal.size && column < width)
            memcpy(row + column, literal.data, MIN(literal.size, width - column));
        column += (uint32_t)literal.size;
    }
}

static void unpack_frames(Reader *pixels, const Image *image, uint8_t *texels)
{
    const size_t start = pixels->at;
    for (size_t number = 0; number < image->frame_count; number++) {
        Reader frame = reader_at(pixels->bytes, (uint64_t)start + read_u32(pixels));
        const uint32_t width = read_u16(&frame);
        const uint32_t height = read_u16(&frame);
        require(&frame, width <= MAX_TEXTURE_SIDE);
        for (size_t row = 0; row < MIN(height, image->height); row++)
            unpack_row(&frame, width, image->width,
                       texels + (number * image->height + row) * image->width);
        require(pixels, !frame.overrun);
    }
}

bool software_bank_image(Bytes file, uint32_t number, Pool *pool, Image *image, Error *error)
{
    const Entry entry = read_entry(file, number);
    if (!entry.record) {
        *image = still_image(1, 1, POOL_COPY(pool, &entry.color, 1));
        return image->data.data || FAIL_MEMORY(error);
    }
    Reader record = reader_at(file, (uint64_t)entry.record + 4);
    *image = (Image){.scale = 256};
    image->width = read_u16(&record);
    image->height = read_u16(&record);
    const uint32_t flags = read_u16(&record);
    skip(&record, 4);
    Reader pixels = reader_at(file, (uint64_t)entry.record + read_u32(&record));
    skip(&record, 2);
    const uint32_t frames = read_u16(&record);
    image->frame_count = MIN(frames, MAX_TEXTURE_FRAMES);
    image->frame_milliseconds = read_u16(&record);
    image->is_keyed = flags & ZERO_IS_CLEAR;
    if (record.overrun || !image->width || !image->height)
        return FAIL_AT(error, entry.record, "image %u has a damaged header", number);
    if (MAX(image->width, image->height) > MAX_TEXTURE_SIDE)
        return FAIL(error, ERROR_LIMIT, "image %u is %u by %u, over the limit of %d a side", number,
                    image->width, image->height, MAX_TEXTURE_SIDE);
    const size_t size = (size_t)image->frame_count * image->height * image->width;
    uint8_t *texels = POOL_ARRAY(pool, uint8_t, size);
    if (!texels)
        return FAIL_MEMORY(error);
    if (frames > 1)
        unpack_frames(&pixels, image, texels);
    else
        copy_rows(&pixels, flags & HAS_WIDE_ROWS ? WIDE_ROW_SIZE : image->width, image, texels);
    image->data = (Bytes){texels, size};
    return !pixels.overrun ||
           FAIL_AT(error, entry.record, "image %u lacks some of its pixels", number);
}
