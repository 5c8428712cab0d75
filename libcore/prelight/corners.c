#include "prelight/corners.h"

Vec3 corner_tint(bool tinted, Color color)
{
    return tinted ? color_to_vec3(color) : (Vec3){NO_TINT, NO_TINT, NO_TINT};
}

static Vec3 get_vector(const float rows[3][BLOCK_CORNERS], size_t lane)
{
    return (Vec3){rows[0][lane], rows[1][lane], rows[2][lane]};
}

static void put_vector(float rows[3][BLOCK_CORNERS], size_t lane, Vec3 v)
{
    rows[0][lane] = v.x;
    rows[1][lane] = v.y;
    rows[2][lane] = v.z;
}

Corner corner_get(const CornerBlock *blocks, size_t index)
{
    const CornerBlock *block = &blocks[index / BLOCK_CORNERS];
    size_t lane = index % BLOCK_CORNERS;
    return (Corner){get_vector(block->position, lane), get_vector(block->normal, lane),
                    block->brightness[lane], get_vector(block->tint, lane)};
}

void corner_put(CornerBlock *blocks, size_t index, const Corner *corner)
{
    CornerBlock *block = &blocks[index / BLOCK_CORNERS];
    size_t lane = index % BLOCK_CORNERS;
    put_vector(block->position, lane, corner->position);
    put_vector(block->normal, lane, corner->normal);
    block->brightness[lane] = corner->brightness;
    put_vector(block->tint, lane, corner->tint);
}

void corners_pad(CornerBlock *blocks, size_t count)
{
    for (size_t i = count; i % BLOCK_CORNERS; i++) {
        Corner last = corner_get(blocks, count - 1);
        corner_put(blocks, i, &last);
    }
}

CornerBlock *corners_from_mesh(const World *world, const Mesh *mesh, Pool *pool)
{
    CornerBlock *blocks = POOL_ARRAY(pool, CornerBlock, blocks_for(mesh->corner_count));
    if (!blocks)
        return NULL;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        const Material *material = &world->materials.items[mesh->face_materials[face]];
        Corner corner = {.brightness = mesh->face_brightness[face],
                         .tint = corner_tint(material->tinted, material->color)};
        for (uint32_t i = mesh->face_starts[face]; i < mesh->face_starts[face + 1]; i++) {
            corner.position = mesh->positions[mesh->corner_vertices[i]];
            corner.normal = mesh->corner_normals[i];
            corner_put(blocks, i, &corner);
        }
    }
    corners_pad(blocks, mesh->corner_count);
    return blocks;
}
