/* One world as it is drawn and lit: a view of its draft, with the meshes and textures that it
 * needs.
 */
#pragma once

#include "document/draft.h"
#include "formats/col.h"
#include "formats/fog_ini.h"
#include "formats/rgm.h"
#include "formats/system_ini.h"
#include "modelling/copies.h"
#include "store/sources.h"

typedef struct Texture {
    Name name;
    bool missing;         /* A placeholder stands in. */
    uint32_t width;       /* As uploaded, and so as repeated: a power of two. */
    uint32_t height;      /* Likewise. */
    uint32_t image_width; /* The part that the image fills, from the top left. */
    uint32_t image_height;
    uint32_t scale;        /* In 256ths; it sizes sprites. */
    uint32_t frame_count;  /* At least 1. */
    uint32_t frame_ticks;  /* How long each is shown. */
    bool is_keyed;         /* Whatever its model says. */
    const uint8_t *texels; /* Top row first, and frame after frame. */
    const Color *palette;
} Texture;

enum {
    FULLY_OPAQUE = 255
};

typedef struct Material {
    uint32_t texture; /* NO_INDEX on a solid face. */
    bool tinted;      /* The bake multiplies `color` in. */
    Color color;      /* The tint of a solid face, or the key of a textured one. */
    bool point_sampled;
    bool keyed;
    bool two_sided;
    uint8_t opacity;
    Name paint; /* Its texture's name, SOLID_PAINT with a palette index, or UNKNOWN_PAINT. */
} Material;

#define SOLID_PAINT "SOLID_"
#define UNKNOWN_PAINT "UNKNOWN"

/* What the mesh of a lit copy knows of the model that it stands for. */
typedef struct MeshTruth {
    Name model;
    uint64_t fingerprint;
    uint32_t corner_count;
    bool is_lit;         /* Else it is only cut. */
    const Blend *blends; /* For each of the copy's corners. NULL unless it is cut. */
    Vec3 *normals;       /* Likewise, and never NULL. */
    uint8_t *brightness; /* For each of its faces, as the bake adds it. */
} MeshTruth;

/* What an animated model's mesh needs to take up another frame. */
typedef struct MeshFrames {
    Bytes file;
    uint32_t count;
    uint32_t vertex_count; /* The model's; the mesh may have some of them twice. */
    uint32_t *sources;     /* For each of the mesh's vertices, the model's. */
    bool *is_flat;         /* For each corner: it has its face's normal. */
} MeshFrames;

/* No two faces share all their vertices, and no face repeats one: Blender would delete those. */
typedef struct Mesh {
    Name name;
    Name shape;    /* The own model that stands for it; else its name. */
    bool animated; /* This and the next are as it was asked for. */
    uint32_t bank_override;
    uint64_t fingerprint;       /* Of the authored geometry. */
    int32_t segment_attributes; /* -1 unless a ROB segment gave the geometry. */
    float radius;               /* The bound by which lights select it. */
    bool is_constant;           /* A sprite that is one grey in any light. */
    bool inexact;               /* Some face has a material whose lighting is not published. */
    uint32_t vertex_count;
    uint32_t face_count;
    uint32_t corner_count;
    Vec3 *positions;
    uint32_t *face_starts; /* One more than there are faces. */
    uint32_t *face_materials;
    uint8_t *face_brightness; /* The value that the bake adds. */
    Vec3 *face_normals;
    uint32_t *corner_vertices;
    Vec3 *corner_normals;
    TexCoord *corner_uvs;
    const MeshTruth *truth;     /* NULL unless it is a lit copy. */
    const MeshFrames *frames;   /* NULL unless it has several. */
    const Vec3 *vertex_normals; /* NULL unless it is the terrain, whose corners have these. */
} Mesh;

/* The values are part of the ABI. */
typedef enum InstanceKind {
    INSTANCE_STATIC,
    INSTANCE_ACTOR,
    INSTANCE_EMPTY_OBJECT,
    INSTANCE_SPRITE,
    INSTANCE_ROPE,
    INSTANCE_MARKER,
    INSTANCE_TERRAIN,
    INSTANCE_LONE_MODEL,
} InstanceKind;

/* One bit to a kind. */
typedef uint32_t KindSet;

static inline bool kind_is_in(InstanceKind kind, KindSet set)
{
    return set >> kind & 1;
}

typedef struct Instance {
    InstanceKind kind;
    Section section;
    uint32_t index; /* Of its record, as if the map were saved now. */
    uint32_t part;  /* Which link of a rope. */
    Name model;
    Name script;
    uint32_t mesh;   /* NO_INDEX for a placeholder. */
    bool prelit;     /* It has retained colours, if the world retains any. */
    bool removed;    /* Then it has no mesh and no index. */
    RecordId record; /* Of a static, an object or a sprite. */
    Pose pose;
    Placement placement; /* Follows from `pose`. Lighting takes the origin in whole units. */
    Vec3 position;       /* The origin with its fraction. */
} Instance;

/* The values are part of the ABI. */
typedef enum LightKind {
    LIGHT_MAP,
    LIGHT_OBJECT,
} LightKind;

/* A light's id is the short name of its record. A map light from the file has its number there. The
 * next ids are for those that earlier saves removed, and an added light has a higher one still. An
 * object light has its number plus OBJECT_LIGHT_IDS. */
enum {
    OBJECT_LIGHT_IDS = 1 << 30
};

typedef struct Light {
    uint32_t id;
    LightValues values; /* `active` is 0 or 1. */
} Light;

typedef ARRAY(Light) Lights;

/* A loose image, for a sky or a sun disc. Its name is its file's. */
typedef struct LooseImage {
    Texture texture;     /* It has no palette unless there is one of its stem. */
    const char *trouble; /* Why it cannot be read, or NULL. */
} LooseImage;

typedef struct World {
    Sources sources;
    Warnings warnings;
    Pool pool;

    bool has_no_map; /* It only shows the models of one file. */
    WorldEntry entry;
    const char *label;
    Name map_name; /* Without its extension. */
    WorldSettings settings;
    SystemSettings system;
    Palette palette;
    FogTable fog_table;
    ARRAY(LooseImage) loose_images;
    Rgm rgm;

    struct Catalog *catalog;

    /* These only grow, and live in the pool, so that what callers were given stays valid. */
    ARRAY(Texture) textures;
    ARRAY(Material) materials;
    ARRAY(Mesh) meshes;
    ARRAY(Instance) instances; /* As opened, by section and then by record; then the later ones. */
    ARRAY(uint32_t)
    filed; /* Those that are not removed, in the order that the saved map would give. */
    IndexTable instances_by_record;
    size_t opened_texture_count; /* Those are in its snapshot. */
    size_t static_count;         /* They are the first that are filed. */
    size_t corner_count;         /* Over all instances. */
    size_t vertex_count;

    /* All edits are made to the draft. The instances' poses, and these three, follow it. */
    Draft draft;
    Environment environment;
    Atmosphere atmosphere;
    Lights lights; /* Map lights, then object lights, in file order. */

    /* For the lights that are not added ones. */
    IndexTable light_ids;    /* By record id. */
    IndexTable light_places; /* In the document as it was opened, by light id. */
    uint32_t first_added_id;
    /* The same for props. */
    IndexTable prop_ids;
    ARRAY(RecordId) prop_records;
    ARRAY(WorldEntry) siblings; /* Itself too. */
    WorldList all_worlds;
} World;

void world_free(World *world);

/* Fails for a world that only shows models. */
bool world_require_map(const World *world, Error *error);

const char *instance_kind_name(InstanceKind kind);

/* How far its vertices really reach; the stored radius may say otherwise. */
float mesh_extent(const Mesh *mesh);

Color world_fog(const World *world);
uint32_t world_far_plane(const World *world);

/* The first instance of a record, or NO_INDEX. */
uint32_t world_find_instance(const World *world, Section section, uint32_t index);

/* The same for a record of the world's document. */
static inline uint32_t world_record_instance(const World *world, RecordId record)
{
    return index_find(&world->instances_by_record, record);
}

/* For each material, whether an instance shows it. NULL when memory runs out. */
const bool *world_shown_materials(const World *world, Pool *pool);

static inline const Mesh *instance_mesh(const World *world, const Instance *instance)
{
    return instance->mesh == NO_INDEX ? NULL : &world->meshes.items[instance->mesh];
}

static inline bool mesh_is_cut(const Mesh *mesh)
{
    return mesh->truth && mesh->truth->blends;
}

/* With the normals and the brightness that no fit has changed. */
static inline Mesh true_mesh(const Mesh *mesh)
{
    Mesh unlit = *mesh;
    if (mesh->truth) {
        unlit.corner_normals = mesh->truth->normals;
        unlit.face_brightness = mesh->truth->brightness;
    }
    return unlit;
}

static inline const Name *instance_true_model(const World *world, const Instance *instance)
{
    const Mesh *mesh = instance_mesh(world, instance);
    return mesh && mesh->truth ? &mesh->truth->model : &instance->model;
}

/* What the bake adds for one step of a face's stored brightness. */
static inline uint8_t brightness_step(const World *world)
{
    return world->sources.as_stored ? 1 : 4;
}

/* A point of its model, in the world. */
static inline Vec3 instance_point(const Instance *instance, Vec3 point)
{
    return vec3_add(mat3_apply(&instance->placement.matrix, point), instance->position);
}

static inline const Texture *material_texture(const World *world, const Material *material)
{
    return material->texture == NO_INDEX ? NULL : &world->textures.items[material->texture];
}

static inline uint32_t face_size(const Mesh *mesh, uint32_t face)
{
    return mesh->face_starts[face + 1] - mesh->face_starts[face];
}

static inline const Instance *filed_instance(const World *world, size_t place)
{
    return &world->instances.items[world->filed.items[place]];
}
