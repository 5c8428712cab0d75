#include "formats/col.h"

#include "base/memory.h"

enum {
    COL_SIZE = 776,
    COL_MAGIC = 0xB123
};

bool col_decode(Bytes file, Palette *palette, Error *error)
{
    if (file.size == 0)
        return FAIL_AT(error, 0, "the file is empty");
    Reader reader = reader_at(file, 4);
    if (read_u32(&reader) != COL_MAGIC && !reader.overrun)
        return FAIL_AT(error, 4, "this is not a COL palette");
    if (file.size < COL_SIZE)
        return FAIL_AT(error, file.size,
                       "a palette has %d bytes and this has %zu; the file looks cut short",
                       COL_SIZE, file.size);
    for (size_t i = 0; i < COUNT_OF(palette->colors); i++) {
        const uint8_t *rgb = read_bytes(&reader, 3).data;
        palette->colors[i] = color_pack(rgb[0], rgb[1], rgb[2]);
    }
    return true;
}

void palette_convert(Palette *palette)
{
    for (size_t i = 0; i < COUNT_OF(palette->colors); i++)
        palette->colors[i] &= 0xFCFCFC;
    palette->colors[0] = 0;
}
