#include "formats/model_frames.h"

#include "base/limits.h"

/* How a frame is stored. Its vertices are the base's plus `factor` times its own numbers. */
typedef struct FrameLayout {
    bool is_sound;
    uint32_t positions, normals;
    uint32_t number_size; /* In bytes. With 4, there is no base. */
    uint32_t base;
    uint32_t factor; /* It wraps, so it can stand for a negative one. */
    bool has_packed_normals, has_x_highest;
} FrameLayout;

enum {
    VERTEX_COUNT_AT = 0x04,
    FACE_COUNT_AT = 0x08,
    FRAME_COUNT_AT = 0x10,
    FRAME_TABLE_AT = 0x14,
    VERTICES_AT = 0x30,
    FACE_NORMALS_AT = 0x34,
    ENTRY_SIZE = 16,
    SHORT_ENTRY_SIZE = 12,
    NORMAL_BITS = 10,
};

static FrameLayout read_entry(Bytes file, uint64_t offset)
{
    return (FrameLayout){.is_sound = bytes_hold(file, offset, 8),
                         .positions = u32_at(file, offset),
                         .normals = u32_at(file, offset + 4),
                         .number_size = 4,
                         .factor = 1};
}

static FrameLayout glide_layout(Bytes file, uint32_t frame)
{
    static const struct {
        uint32_t type, number_size;
        int32_t factor;
    } encodings[] = {
        {0, 4, 1}, {1, 1, -MODEL_STEPS}, {2, 2, -1}, {0x12, 2, -MODEL_STEPS}, {4, 4, 1}};
    const uint64_t table = u32_at(file, FRAME_TABLE_AT);
    const uint32_t type = u32_at(file, table + 12); /* Only the first frame's counts. */
    FrameLayout layout = read_entry(file, table + (uint64_t)frame * ENTRY_SIZE);
    layout.base = u32_at(file, VERTICES_AT);
    layout.has_packed_normals = type != 0;
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        if (encodings[i].type == type) {
            layout.number_size = encodings[i].number_size;
            layout.factor = (uint32_t)encodings[i].factor;
            return layout;
        }
    }
    return (FrameLayout){0};
}

static FrameLayout software_layout(Bytes file, uint32_t frame)
{
    Reader block = reader_at(file, u32_at(file, FRAME_TABLE_AT));
    const uint64_t directory = read_u32(&block);
    skip(&block, 8);
    const bool is_compressed = read_u16(&block) & 1;
    const uint64_t reference = read_u16(&block);
    skip(&block, 7);
    const uint32_t shift = read_u8(&block) & 31;
    const uint64_t entry_size = is_compressed ? SHORT_ENTRY_SIZE : ENTRY_SIZE;
    FrameLayout layout = read_entry(file, directory + frame * entry_size);
    layout.is_sound = layout.is_sound && !block.overrun;
    layout.has_packed_normals = layout.has_x_highest = is_compressed;
    if (is_compressed && frame != reference) {
        const FrameLayout base = read_entry(file, directory + reference * entry_size);
        layout.is_sound = layout.is_sound && base.is_sound;
        layout.base = base.positions;
        layout.number_size = 2;
        layout.factor = 1U << shift;
    }
    return layout;
}

static FrameLayout layout_of(Bytes file, uint32_t frame)
{
    const bool is_software = is_software_model(file);
    if (frame == 0 && !(is_software && u32_at(file, FRAME_COUNT_AT)))
        return read_entry(file, VERTICES_AT);
    return is_software ? software_layout(file, frame) : glide_layout(file, frame);
}

static bool has_frame(Bytes file, uint32_t frame)
{
    const FrameLayout layout = layout_of(file, frame);
    const uint64_t numbers = 3 * (uint64_t)u32_at(file, VERTEX_COUNT_AT);
    const uint64_t normal_size = layout.has_packed_normals ? 4 : VECTOR_SIZE;
    return layout.is_sound && bytes_hold(file, layout.positions, numbers * layout.number_size) &&
           bytes_hold(file, layout.normals, u32_at(file, FACE_COUNT_AT) * normal_size) &&
           (layout.number_size == 4 || bytes_hold(file, layout.base, numbers * 4));
}

uint32_t model_count_frames(Bytes file)
{
    const uint32_t stated = MIN(MAX(u32_at(file, FRAME_COUNT_AT), 1), MAX_MODEL_FRAMES);
    uint32_t count = 0;
    while (count < stated && has_frame(file, count))
        count++;
    return count;
}

static int32_t read_coordinate(Reader *own, Reader *base, const FrameLayout *layout)
{
    if (layout->number_size == 4)
        return read_i32(own);
    const int32_t step = layout->number_size == 1 ? (read_u8(own) ^ 128) - 128 : read_i16(own);
    return (int32_t)(read_u32(base) + (uint32_t)step * layout->factor);
}

static int32_t unpack_part(uint32_t packed, int part)
{
    const int32_t sign = 1 << (NORMAL_BITS - 1);
    return (((int32_t)(packed >> part * NORMAL_BITS) & (2 * sign - 1)) ^ sign) - sign;
}

static Int3 read_normal(Reader *normals, const FrameLayout *layout)
{
    if (!layout->has_packed_normals)
        return read_steps(normals);
    const uint32_t packed = read_u32(normals);
    const int x = layout->has_x_highest ? 2 : 0;
    return (Int3){unpack_part(packed, x), unpack_part(packed, 1), unpack_part(packed, 2 - x)};
}

void model_read_frame(Bytes file, uint32_t frame, Int3 *vertices, Int3 *face_normals)
{
    const FrameLayout layout = layout_of(file, frame);
    const uint32_t vertex_count = u32_at(file, VERTEX_COUNT_AT);
    const uint32_t face_count = u32_at(file, FACE_COUNT_AT);
    Reader own = reader_at(file, layout.positions);
    Reader base = reader_at(file, layout.base);
    Reader normals = reader_at(file, layout.normals);
    for (uint32_t i = 0; i < vertex_count; i++) {
        vertices[i].x = read_coordinate(&own, &base, &layout);
        vertices[i].y = read_coordinate(&own, &base, &layout);
        vertices[i].z = read_coordinate(&own, &base, &layout);
    }
    for (uint32_t i = 0; i < face_count; i++)
        face_normals[i] = read_normal(&normals, &layout);
}
