/* A world's textures and materials, each made when a face first asks for it. */
#pragma once

#include "base/writer.h"
#include "formats/model.h"
#include "formats/texbsi.h"
#include "world/world.h"

/* How a model's faces are drawn, whatever they are painted with. */
typedef struct Finish {
    bool point_sampled;
    bool keyed;
    uint8_t opacity;
} Finish;

/* Zero all but `world`. */
typedef struct MaterialShelf {
    World *world;
    struct OpenBank *banks[BANK_COUNT];
    IndexTable textures;
    IndexTable materials;
    size_t texel_count;
    Pool scratch;
} MaterialShelf;

/* A missing image gives a warning and a placeholder. */
bool shelf_texture(MaterialShelf *shelf, uint32_t bank, uint32_t image, uint32_t *texture,
                   Error *error);
bool shelf_material(MaterialShelf *shelf, const Material *material, uint32_t *index, Error *error);
bool shelf_face_material(MaterialShelf *shelf, Paint paint, Finish finish, uint32_t *index,
                         Error *error);

/* Adds the images that were used, and no others, to the world's sources. */
bool shelf_keep_images(MaterialShelf *shelf, Error *error);
void shelf_free(MaterialShelf *shelf);
