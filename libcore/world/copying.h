/* Making lit copies for a world's statics, and what they cost. */
#pragma once

#include "modelling/cutting.h"
#include "world/world.h"

/* Of the map's archive. */
typedef struct Cost {
    int64_t bytes, models;
} Cost;

static inline bool cost_is_within(Cost cost, Cost room)
{
    return cost.bytes <= room.bytes && cost.models <= room.models;
}

static inline Cost cost_less(Cost cost, Cost less)
{
    return (Cost){cost.bytes - less.bytes, cost.models - less.models};
}

/* The largest archive that the game ships, for 0; else one of so many bytes. */
Cost archive_budget(uint32_t bytes);

/* As a save would write it. */
Cost archive_cost(const World *world, Pool *scratch);

/* False for what is no static, or has a model that cannot be written again as it collides. */
bool can_be_copied(const World *world, const Instance *instance, Pool *scratch);

/* Gives each corner the first that has its vertex and its normal, unless `welds` is NULL. Returns
 * how many such there are. */
uint32_t mesh_find_welds(const Mesh *mesh, uint32_t *welds, Pool *scratch);

/* Whether only a normal to each weld keeps a lit copy within what a model of the game has. */
bool copy_must_be_welded(uint32_t corners, uint32_t welds);

/* The most that a lit copy of a model takes. With NO_INDEX, it has as many welds as normals. */
Cost cost_of_copy(const World *world, const Name *model, uint32_t welds, Pool *scratch);

/* What the archive would lose along with the last static that shows this one's model. */
Cost cost_of_own_model(const World *world, const Instance *instance);

/* These add an own model, and change no record. The name is empty if none could be made; the
 * sources' pool then tells whether memory ran out. */
Name world_add_lit_copy(World *world, const Name *model, Shading shading);
Name world_add_unlit_copy(World *world, const OwnModel *copy);
Name world_add_cut_copy(World *world, const Name *model, const FacePieces *pieces);

/* The edit that gives a static another model. */
Edit remodelling(const Document *document, const Instance *instance, const Name *model);
