/* rglight: the worlds of Redguard, lit as its Glide engine lights them.
 *
 * Space    Engine units and axes: +X east, +Y down, +Z north. Matrices go row by row.
 * Colours  0x00RRGGBB, display-encoded, one to each corner (one vertex of one face).
 * Text     UTF-8. Names from game files are upper-case ASCII, with odd bytes as %XX.
 * Structs  Those that start with `size` only ever grow at the end. Zero them, and set `size` to
 *          their sizeof; 0 means the struct as it was first released. Zeros ask for the defaults.
 *          A switch is 0 or 1, and `reserved` is 0. The other structs never change.
 * NULL     Allowed for `error`, for `options` and `view` (the defaults), for an array of 0 items,
 *          and where a comment says so. Any other is RGL_ERROR_ARGUMENT; a call that has no status
 *          then does nothing, and returns 0, NULL or RGL_NONE.
 * Errors   A call that can fail returns a status. If it fails it fills `error`, and leaves handles
 *          and files as they were.
 * Memory   A handle that comes back through a `**` is the caller's to close, and NULL on failure.
 *          Any other pointer that a handle gives out is the handle's, and lasts until it is
 *          closed. The library keeps no pointer that it is given.
 * Lists    A call with a `capacity` and a `count` writes at most `capacity` items, and sets `count`
 *          to how many there are. Ask with a capacity of 0 first if you cannot tell.
 * Threads  There is no global state. Use a handle from one thread at a time.
 */
#ifndef RGLIGHT_H
#define RGLIGHT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(RGL_BUILDING) && defined(_WIN32)
#define RGL_API __declspec(dllexport)
#elif defined(RGL_BUILDING)
#define RGL_API __attribute__((visibility("default")))
#else
#define RGL_API
#endif

#define RGL_VERSION "0.2.0"

/* Goes up when something is added. A library serves programs built for its version or a lower. */
#define RGL_ABI_VERSION 2

/* In place of an index: no mesh, no texture. */
#define RGL_NONE 0xFFFFFFFFU

/* An instance's place in its world, below `instance_count`. It never changes: an added one comes
 * last, and a removed one keeps its place. */
typedef uint32_t rgl_instance_index;

/* Names a light of one world through all edits. The lights of the file and the added ones are in
 * file order by rising id; one that an earlier save removed returns to the place that it had. */
typedef uint32_t rgl_light_id;

/* Names a prop, which is a static or a sprite of MPSF, through all edits. It is the same in all the
 * worlds that come from one snapshot. */
typedef uint32_t rgl_prop_id;
/* A record's place in its section of a map, from 0. Removing a record renumbers those after it. */
typedef uint32_t rgl_record_number;

/* The RGL_ABI_VERSION that the library was built with. */
RGL_API uint32_t rgl_abi_version(void);

/* Its RGL_VERSION, as a static string. */
RGL_API const char *rgl_version(void);

/* ---- Errors and buffers ---------------------------------------------------------------------- */

/* How a call ended. */
typedef int32_t rgl_status;
enum {
    RGL_OK = 0,
    RGL_ERROR_ARGUMENT = 1,    /* The call itself is wrong, or a value is out of range. */
    RGL_ERROR_NOT_FOUND = 2,   /* A file, a world or a light. */
    RGL_ERROR_IO = 3,          /* The system refused to read or write. */
    RGL_ERROR_FORMAT = 4,      /* A file is empty, cut short, damaged or of another type. */
    RGL_ERROR_UNSUPPORTED = 5, /* Not for the software renderer's art; a newer rglight's data. */
    RGL_ERROR_LIMIT = 6,       /* More than a file or the library can hold. */
    RGL_ERROR_MEMORY = 7,
    RGL_ERROR_MISMATCH = 8,   /* Sound data, but made for another map. */
    RGL_ERROR_CONFLICT = 9,   /* Saving would overwrite somebody else's change. */
    RGL_ERROR_CANCELLED = 10, /* The progress function asked for it. */
    RGL_ERROR_NOTHING_TO_FIT = 11,
};

/* Long calls report the share that is done, from 0 to 1, on the caller's thread. Anything but 0
 * cancels. It must not use the handle that is at work. */
typedef int32_t (*rgl_progress)(void *user, float done);

/* Why a call failed. A call that succeeds leaves it alone. */
typedef struct rgl_error {
    int64_t offset; /* In bytes into `file`, or -1. */
    rgl_status kind;
    char file[1024];    /* Empty if no file is concerned. */
    char message[2052]; /* Ready to show: the file, the cause, and the way out. */
} rgl_error;

/* Bytes that the library made for the caller. */
typedef struct rgl_buffer rgl_buffer;

/* Its rgl_buffer_size() bytes. */
RGL_API const uint8_t *rgl_buffer_data(const rgl_buffer *buffer);

/* How many bytes it holds. */
RGL_API uint64_t rgl_buffer_size(const rgl_buffer *buffer);

/* Frees the buffer and its bytes. */
RGL_API void rgl_buffer_close(rgl_buffer *buffer);

/* ---- A game and its list of worlds ----------------------------------------------------------- */

/* A game's folder, and the worlds that its WORLD.INI lists. */
typedef struct rgl_game rgl_game;

typedef struct rgl_game_info {
    uint32_t size;
    uint32_t world_count;
    const char *root; /* The game's folder. */
} rgl_game_info;

typedef struct rgl_world_entry {
    uint32_t size;
    uint32_t id;     /* Its number in WORLD.INI. */
    const char *map; /* This and the next two are file names, or "" if WORLD.INI gives none. */
    const char *terrain;
    const char *palette;
    const char *label;    /* "day", "night", "sunset", "outdoors" or "indoors". */
    const char *map_path; /* NULL if the file is missing. */
    uint32_t uses_source; /* 1 if the game was opened by a map of this world's map's name. */
    uint32_t reserved;
} rgl_world_entry;

/* Reads the list of worlds. `source` is the game's folder or an .RGM in it. For an .RGM kept
 * elsewhere, `root` names the game's folder; otherwise it is NULL. */
RGL_API rgl_status rgl_game_open(const char *source, const char *root, rgl_game **game,
                                 rgl_error *error);

/* Frees the game. Worlds do not depend on it. */
RGL_API void rgl_game_close(rgl_game *game);

/* Tells where the game is, and how many worlds it lists. */
RGL_API rgl_status rgl_game_get_info(const rgl_game *game, rgl_game_info *info, rgl_error *error);

/* Describes one world. `index` is below `world_count`, and goes by rising id. */
RGL_API rgl_status rgl_game_get_world(const rgl_game *game, uint32_t index, rgl_world_entry *entry,
                                      rgl_error *error);

/* ---- Opening a world ------------------------------------------------------------------------- */

/* A map as one world of WORLD.INI shows it, with its edits and its colours. */
typedef struct rgl_world rgl_world;

typedef struct rgl_open_options {
    uint32_t size;
    uint32_t has_world; /* If 0, the first world that uses the map is opened. */
    uint32_t world;     /* Its number in WORLD.INI. */
    uint32_t as_stored; /* Brightness and palette as in the files, with no conversion. */
    uint32_t npl;       /* The game's switch for no prelighting. */
    uint32_t reserved;
    const char *root;      /* As for rgl_game_open. */
    const char *world_ini; /* A path; NULL for the game's own. */
} rgl_open_options;

/* Whether the engine bakes the world as it now stands, and if not, why. */
enum rgl_retention {
    RGL_RETAINED = 0,
    RGL_NOT_RETAINED_NPL = 1,
    RGL_NOT_RETAINED_STATICS_OFF = 2,
    RGL_NOT_RETAINED_LIGHTS_OFF = 3,
    RGL_NOT_RETAINED_NO_STATICS = 4,
    RGL_NOT_RETAINED_NO_LIGHTS = 5,
};

typedef struct rgl_world_info {
    uint32_t size;
    uint32_t id;       /* Its number in WORLD.INI. */
    const char *map;   /* Without its extension. */
    const char *label; /* As in rgl_world_entry. */
    const char *map_path;
    const char *ini_path;
    const char *retention_reason; /* A clause to show; "" for RGL_RETAINED. */
    uint32_t retention;           /* An rgl_retention. */
    uint32_t as_stored;           /* This and `npl` are as it was opened. */
    uint32_t npl;
    uint32_t mesh_count;
    uint32_t material_count;
    uint32_t texture_count;
    uint32_t instance_count;
    uint32_t light_count; /* Map and object lights, inactive ones too. */
    uint32_t warning_count;
    rgl_light_id unused_light_id; /* It and all above it are free for new map lights. */
    uint32_t fog;                 /* The background colour. */
    uint32_t far_plane;           /* How far the game draws. */
    const char *root;             /* The game's folder. This and the rest are new in 0.2.0. */
    uint32_t label_count;         /* Its fits and patches. */
    uint32_t model_count;
    rgl_prop_id unused_prop_id; /* It and all above it are free for new props. */
    uint32_t sibling_count;     /* The worlds that use its map, itself too. */
    const char *archive_path;
    uint32_t is_software; /* Its game has only the software renderer's art. */
    uint32_t lacks_skies; /* Its snapshot is of release 0.1.0; see rgl_world_refresh. */
} rgl_world_info;

/* Reads a world into memory. `source` is as for rgl_game_open. A map under another name takes the
 * models and settings of the world that the options name.
 *
 * A .ROB, .3D or .3DC opens as a world of just its models, side by side. That can be read, shaded,
 * rendered and exported, but has no table, snapshot or map to save. */
RGL_API rgl_status rgl_world_open(const char *source, const rgl_open_options *options,
                                  rgl_world **world, rgl_error *error);

/* Frees the world. Edits that were not saved are lost. */
RGL_API void rgl_world_close(rgl_world *world);

/* Describes the world as it now stands. */
RGL_API rgl_status rgl_world_get_info(const rgl_world *world, rgl_world_info *info,
                                      rgl_error *error);

/* Something odd that opening passed over, ready to show; NULL from `warning_count` on. */
RGL_API const char *rgl_world_get_warning(const rgl_world *world, uint32_t index);

/* Packs the world as it was opened, with no edits, into bytes that need no game files to load. */
RGL_API rgl_status rgl_world_save_snapshot(const rgl_world *world, rgl_buffer **snapshot,
                                           rgl_error *error);

/* Opens a world from the `size` bytes of a snapshot. */
RGL_API rgl_status rgl_world_load_snapshot(const uint8_t *data, uint64_t size, rgl_world **world,
                                           rgl_error *error);

/* The same for a game that has moved to the absolute path `root`, unless that is NULL. Saves go
 * there. Nothing is read from it yet, so it need not exist. */
RGL_API rgl_status rgl_world_load_snapshot_in(const uint8_t *data, uint64_t size, const char *root,
                                              rgl_world **world, rgl_error *error);

/* Reads from the game its fog tables and skies, and any siblings' palettes that are lacking. No
 * edit changes, and later snapshots have those files. `root` is NULL for the folder that it came
 * from. */
RGL_API rgl_status rgl_world_refresh(rgl_world *world, const char *root, rgl_error *error);

/* Describes a world of the same map, below `sibling_count`, by rising id. */
RGL_API rgl_status rgl_world_get_sibling(const rgl_world *world, uint32_t index,
                                         rgl_world_entry *entry, rgl_error *error);
/* Opens the sibling of that id from the very files that `world` was opened from, with no edits. */
RGL_API rgl_status rgl_world_open_sibling(const rgl_world *world, uint32_t id, rgl_world **sibling,
                                          rgl_error *error);
/* Gives a world what it shares with a sibling, as that now has it: props, objects' placements and
 * the shapes of models. Its lights, ambient and sun stay. */
RGL_API rgl_status rgl_world_follow_sibling(rgl_world *world, const rgl_world *sibling,
                                            rgl_error *error);

/* ---- Meshes, materials, textures and instances ----------------------------------------------- */

typedef struct rgl_blend {
    uint32_t corners[3];
    float weights[3];
} rgl_blend;

/* Faces and corners are the authored ones, in file order. A face that repeats a vertex, or doubles
 * another face, has vertices of its own. */
typedef struct rgl_mesh {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t face_count;
    uint32_t corner_count;
    const char *name;
    const float *positions;          /* 3 to a vertex, in model space. */
    const uint32_t *face_starts;     /* Each face's first corner, then `corner_count`. */
    const uint32_t *face_materials;  /* 1 to a face: an index of the world's materials. */
    const uint8_t *face_brightness;  /* 1 to a face: what the bake adds to the ambient. */
    const uint32_t *corner_vertices; /* 1 to a corner. */
    const float *corner_normals;     /* 3 to a corner, as supplied: not of length 1. */
    const float *corner_uvs;         /* 2 to a corner, from the texture's top left. */
    uint64_t fingerprint;            /* A hash of the geometry, as tables store it. */
    float radius;                    /* The bound by which lights select it. */
    int32_t rob_attributes;          /* Of the segment that gave the geometry, or -1. */
    const char *shape; /* New in 0.2.0: the own model that stands for `name`, if it is reshaped;
                          else `name`. */
    /* The rest is new in 0.2.0 too. A lit copy, which a fit has made, stands for its true model. */
    const char *true_model; /* `name` if it is no such copy. */
    /* NULL unless the copy is cut. Else each corner, as a mix of the true model's. */
    const rgl_blend *blends;
} rgl_mesh;

/* How the engine draws a face. */
typedef struct rgl_material {
    uint32_t size;
    uint32_t texture;       /* An index of the world's; RGL_NONE on a solid face. */
    uint32_t color;         /* A solid face's tint, which is baked in; a textured face's key. */
    uint32_t tinted;        /* `color` is a tint. */
    uint32_t point_sampled; /* Its texels are not blended. */
    uint32_t keyed;         /* Texels of `color` are holes. */
    uint32_t opacity;       /* 255 is opaque. */
    uint32_t two_sided;
    const char *paint; /* New in 0.2.0: the name by which an rgl_paint means it. */
} rgl_material;

typedef struct rgl_texture {
    uint32_t size;
    uint32_t missing; /* 1 if a placeholder stands in. */
    const char *name;
    uint32_t width; /* In texels, padded as the engine pads it. */
    uint32_t height;
    uint32_t image_width; /* Before padding. */
    uint32_t image_height;
    uint32_t frame_count; /* At least 1. This and the next are new in 0.2.0. */
    uint32_t frame_ticks; /* How long each frame is shown. */
} rgl_texture;

/* world = matrix * model + position */
typedef struct rgl_placement {
    float position[3];
    float matrix[9];
} rgl_placement;

enum rgl_instance_kind {
    RGL_INSTANCE_STATIC = 0,
    RGL_INSTANCE_ACTOR = 1,
    RGL_INSTANCE_EMPTY_OBJECT = 2, /* A sound, a trigger: an object that has no model. */
    RGL_INSTANCE_SPRITE = 3,       /* A quad that faces south, to be turned to the camera. */
    RGL_INSTANCE_ROPE = 4,         /* One link, or what hangs on the end. */
    RGL_INSTANCE_MARKER = 5,
    RGL_INSTANCE_TERRAIN = 6,
    RGL_INSTANCE_LONE_MODEL = 7,
};

/* One placed thing. */
typedef struct rgl_instance {
    uint32_t size;
    uint32_t kind;           /* An rgl_instance_kind. */
    const char *section;     /* "MPSO", "MPOB", "MPSF", "MPRP", "MPMK" or "WLD". */
    const char *model;       /* "" if it has none. */
    const char *script;      /* An object's script name, else "". */
    rgl_record_number index; /* In that section, as if the map were saved now. */
    uint32_t mesh;           /* An index of the world's; RGL_NONE for a placeholder. */
    uint32_t prelit;         /* It has retained colours whenever the world retains any. */
    uint32_t moved;          /* Its placement is not the file's. */
    rgl_placement placement;
    uint32_t part; /* Which link of a rope. */
    uint32_t reserved;
    rgl_prop_id prop;    /* RGL_NONE unless it is one. This and the rest are new in 0.2.0. */
    uint32_t removed;    /* Then its `mesh` and its `index` are RGL_NONE. */
    uint32_t has_frames; /* It is an actor whose model is animated. */
} rgl_instance;

/* Describes a mesh below `mesh_count`. Its arrays are the world's own, not copies. */
RGL_API rgl_status rgl_world_get_mesh(const rgl_world *world, uint32_t index, rgl_mesh *mesh,
                                      rgl_error *error);

/* Describes a material below `material_count`. */
RGL_API rgl_status rgl_world_get_material(const rgl_world *world, uint32_t index,
                                          rgl_material *material, rgl_error *error);

/* Describes a texture below `texture_count`. */
RGL_API rgl_status rgl_world_get_texture(const rgl_world *world, uint32_t index,
                                         rgl_texture *texture, rgl_error *error);

/* Describes an instance as it now stands. */
RGL_API rgl_status rgl_world_get_instance(const rgl_world *world, rgl_instance_index index,
                                          rgl_instance *instance, rgl_error *error);

/* Writes a texture's width * height * 4 bytes, top row first. `capacity` is in bytes. */
RGL_API rgl_status rgl_world_read_texture(const rgl_world *world, uint32_t index, uint8_t *rgba,
                                          uint64_t capacity, rgl_error *error);

/* Writes a texture's width * height * frame_count colours, frame after frame. */
RGL_API rgl_status rgl_world_read_frames(const rgl_world *world, uint32_t index, uint32_t *colors,
                                         uint64_t capacity, rgl_error *error);

/* Makes a PNG file of a texture, in memory. */
RGL_API rgl_status rgl_world_encode_texture(const rgl_world *world, uint32_t index,
                                            rgl_buffer **png, rgl_error *error);

/* Moves a static, an object or a sprite. The placement is rounded to what the record can hold; NULL
 * goes back to the file's. */
RGL_API rgl_status rgl_world_place_instance(rgl_world *world, rgl_instance_index index,
                                            const rgl_placement *placement, rgl_error *error);

/* ---- Adding, removing and modelling ---------------------------------------------------------- */

/* Meshes, materials and textures are made as they are needed, so the calls from here to the next
 * heading can raise their counts. Images that a snapshot lacks are read from the game's folder. */

typedef struct rgl_prop {
    const char *model;       /* A model's name, or a sprite's image's, such as "D02013". */
    rgl_placement placement; /* As for rgl_world_place_instance. */
    rgl_prop_id id;
    uint32_t kind;    /* RGL_INSTANCE_STATIC or RGL_INSTANCE_SPRITE; an id keeps its kind. */
    uint32_t removed; /* Then only the id is read. */
    uint32_t reserved;
} rgl_prop;

/* Adds, changes, removes or brings back `count` props, all or none. An unused id adds one.
 * `instances`, which may be NULL, receives each one's instance, or RGL_NONE if it has none.
 * RGL_ERROR_NOT_FOUND for a model or an image that the map cannot place. */
RGL_API rgl_status rgl_world_put_props(rgl_world *world, const rgl_prop *props, uint32_t count,
                                       rgl_instance_index *instances, rgl_error *error);

enum rgl_collision {
    RGL_COLLISION_SOLID = 0,
    RGL_COLLISION_NONE = 1, /* It is walked through. */
    RGL_COLLISION_BALL = 2, /* One ball of its radius, with no standing on it. */
};

/* A model of the map's archive, or an own one: one that was made, or copied in. Own models are
 * named after their contents and never change. Those that nothing uses are not saved. */
typedef struct rgl_model {
    uint32_t size;
    uint32_t index; /* Below `model_count`; the archive's come first. */
    const char *name;
    const char *shape; /* The own model that takes its place; else its name. The rest is of that. */
    uint32_t is_own;
    uint32_t can_be_placed; /* 0 for an actor's, whose geometry is in a file of its own. */
    uint32_t collision;     /* An rgl_collision. */
    uint32_t keyed;
    const char *true_model; /* The one that it is a lit copy of; else its name. */
} rgl_model;

/* Describes a model below `model_count`. */
RGL_API rgl_status rgl_world_get_model(const rgl_world *world, uint32_t index, rgl_model *model,
                                       rgl_error *error);
/* The same by name, in any letter case. RGL_ERROR_NOT_FOUND if there is none. */
RGL_API rgl_status rgl_world_find_model(const rgl_world *world, const char *name, rgl_model *model,
                                        rgl_error *error);
/* Finds or makes the mesh that a prop of that kind and model would have. */
RGL_API rgl_status rgl_world_load_mesh(rgl_world *world, uint32_t kind, const char *model,
                                       uint32_t *mesh, rgl_error *error);
/* Draws a mesh alone and evenly lit, on nothing, into side * side * 4 bytes, top row first. */
RGL_API rgl_status rgl_world_draw_mesh(const rgl_world *world, uint32_t mesh, uint32_t side,
                                       uint8_t *rgba, rgl_error *error);
/* Puts an own model in place of one of the archive's, for all its users. NULL takes it out. */
RGL_API rgl_status rgl_world_reshape_model(rgl_world *world, const char *model, const char *shape,
                                           rgl_error *error);

/* Packs what a prop of that kind and model shows, with its images, for another world; or for a
 * program that keeps a snapshot and the edits. It may hold the game's data. */
RGL_API rgl_status rgl_world_pack_model(rgl_world *world, uint32_t kind, const char *model,
                                        rgl_buffer **pack, rgl_error *error);
/* Makes a pack's model ready to place, and gives the name that it has here. Unless the archive has
 * the very same, it becomes an own model. Own images are matched to the map's palettes. */
RGL_API rgl_status rgl_world_take_model(rgl_world *world, const uint8_t *pack, uint64_t size,
                                        const char **model, rgl_error *error);

typedef struct rgl_source_image {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    uint32_t largest_side; /* Of the result: a power of two up to 256; 0 for 256. */
    const uint8_t *rgba;   /* Display-encoded, top row first. */
    uint32_t dither;
    uint32_t keyed; /* Alpha below 128 is a hole, and nothing else is. Otherwise it is ignored. */
    /* It was painted over a texture as this world shows it. It is matched to that palette alone, so
     * that the texels which were left keep their indices. */
    uint32_t as_shown;
    uint32_t reserved;
} rgl_source_image;

/* Sizes a picture, matches it to all the palettes of the map, and gives its name as a paint. */
RGL_API rgl_status rgl_world_add_image(rgl_world *world, const rgl_source_image *image,
                                       const char **paint, rgl_error *error);

/* What a face is painted with. */
typedef struct rgl_paint {
    const char *name; /* A material's `paint`, an image's name, or NULL for a plain `color`. */
    uint32_t color;
    uint32_t reserved;
} rgl_paint;

/* A mesh of any size and any polygons. Its arrays are as in rgl_mesh. */
typedef struct rgl_source_mesh {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t face_count;
    uint32_t corner_count;
    const float *positions;
    const uint32_t *face_starts;
    const uint32_t *face_paints; /* 1 to a face: an index of `paints`. */
    const uint32_t *corner_vertices;
    const float *
        corner_normals; /* Corners with the same one are smoothed together; zero or NULL is flat. */
    const float *corner_uvs; /* May be NULL. */
    const rgl_paint *paints;
    uint32_t paint_count;
    uint32_t collision; /* An rgl_collision. */
    uint32_t keyed;     /* Its textures have holes. */
    /* Its space is to be the model's. Else scale and mirroring go into the vertices, since the
     * engine scales neither a model's bounds nor its collision. */
    uint32_t stay_in_place;
    const rgl_placement *placement; /* NULL for none. */
    const char *name;               /* The models' names start like it. */
    /* The model that it was edited from, or NULL; and for each corner one of that model's, or
     * RGL_NONE. What was not edited stays just as that has it. */
    const char *earlier;
    const uint32_t *corner_origins;
} rgl_source_mesh;

typedef struct rgl_model_part {
    const char *model;
    const uint32_t *corner_sources; /* For each corner of its mesh, the source's nearest. */
    rgl_placement placement;        /* Where a static of it stands as the source does. */
} rgl_model_part;

/* Its pointers last until the world next makes models. */
typedef struct rgl_made_models {
    uint32_t size;
    uint32_t count;
    const rgl_model_part *parts;
} rgl_made_models;

/* Encodes a mesh as own models: several, if it is larger than any that the game ships. Nothing is
 * placed. If nothing was edited, the one part is `earlier` itself. */
RGL_API rgl_status rgl_world_make_models(rgl_world *world, const rgl_source_mesh *mesh,
                                         rgl_made_models *made, rgl_error *error);

/* ---- Lights, ambient and sun ----------------------------------------------------------------- */

enum rgl_light_kind {
    RGL_LIGHT_MAP = 0,    /* MPSL: baked into the retained colours. */
    RGL_LIGHT_OBJECT = 1, /* MPOB: added in each frame. */
};

/* A light, in the numbers that a map stores. */
typedef struct rgl_light {
    double position[3]; /* Rounded to whole units; for an object light, to 256ths. */
    rgl_light_id id;
    uint32_t kind;            /* Output only: the rgl_light_kind of the id. */
    rgl_record_number record; /* Output only: as if the map were saved now. */
    uint32_t active;
    int32_t radius; /* In engine units. */
    int32_t rgb[3]; /* 255 is full; more is allowed, and negative darkens. */
} rgl_light;

/* A light is admitted if the engine takes it into this world. */
enum rgl_light_list {
    RGL_LIST_ALL = 0,             /* Inactive ones too; map lights first, in file order. */
    RGL_LIST_AS_IN_FILE = 1,      /* The same, before any edit. */
    RGL_LIST_ADMITTED_MAP = 2,    /* In file order. */
    RGL_LIST_ADMITTED_OBJECT = 3, /* In file order. */
    RGL_LIST_SUMMING_ORDER = 4,   /* The admitted map lights, as the bake sums them. */
    RGL_LIST_EDITED = 5,          /* Those that differ from the original, but not through a fit. */
};

/* Copies the lights of an rgl_light_list. */
RGL_API rgl_status rgl_world_list_lights(const rgl_world *world, uint32_t list, rgl_light *lights,
                                         uint32_t capacity, uint32_t *count, rgl_error *error);

/* Copies the admitted map lights that select an instance, in summing order. */
RGL_API rgl_status rgl_world_select_lights(const rgl_world *world, rgl_instance_index instance,
                                           rgl_light *lights, uint32_t capacity, uint32_t *count,
                                           rgl_error *error);

/* A light record of the file, of whichever world. */
typedef struct rgl_light_record {
    rgl_light light;     /* Its id means something only in its own world. */
    int64_t world;       /* The world number that the record stores. */
    uint32_t activation; /* MPSL's active byte, or MPOB's always-updated byte. */
    int32_t intensity;   /* MPOB's; it does not scale the colour. */
} rgl_light_record;

/* Copies the map's light records as they were opened: MPSL's, then MPOB's. */
RGL_API rgl_status rgl_world_list_light_records(const rgl_world *world, rgl_light_record *records,
                                                uint32_t capacity, uint32_t *count,
                                                rgl_error *error);

/* Changes the light of that id, or adds a map light if the id is unused. */
RGL_API rgl_status rgl_world_set_light(rgl_world *world, const rgl_light *light, rgl_error *error);

/* Removes a map light. RGL_ERROR_NOT_FOUND for an id that no light has. */
RGL_API rgl_status rgl_world_remove_light(rgl_world *world, rgl_light_id id, rgl_error *error);

/* Sets `count` lights at once. Map lights that are not listed are removed, and object lights that
 * are not go back to the file's values. */
RGL_API rgl_status rgl_world_replace_lights(rgl_world *world, const rgl_light *lights,
                                            uint32_t count, rgl_error *error);

/* Ambient and sun, in WORLD.INI's numbers. */
typedef struct rgl_environment {
    int32_t ambient[3]; /* Red, green and blue; 255 is full, here and in `sun`. */
    int32_t sun[3];
    int32_t sun_angle; /* This and the skew are 2,048 to the turn. */
    int32_t sun_skew;
} rgl_environment;

/* Copies ambient and sun as they now stand. */
RGL_API rgl_status rgl_world_get_environment(const rgl_world *world, rgl_environment *environment,
                                             rgl_error *error);

/* Changes ambient and sun. NULL goes back to WORLD.INI's values. */
RGL_API rgl_status rgl_world_set_environment(rgl_world *world, const rgl_environment *environment,
                                             rgl_error *error);

/* Fog, waves, sky and sun disc, in WORLD.INI's numbers. They take no part in the bake. */
typedef struct rgl_atmosphere {
    uint32_t size;
    int32_t fog[3];
    int32_t far_plane; /* 0 for SYSTEM.INI's. */
    int32_t waves[3];  /* Amplitude, speed and frequency. */
    const char *sky;   /* This and the disc are .BSI files among the art; "" or NULL for none. */
    const char *disc;
    int32_t sky_level; /* Its Y. In this and the two scales, 0 is the engine's default. */
    int32_t sky_scale; /* Texels from its centre to its edge. */
    int32_t sky_speed; /* Sixteenths of a texel to the tick. */
    int32_t disc_color[3];
    int32_t disc_scale; /* Per cent. */
    uint32_t reserved;
} rgl_atmosphere;

/* Describes them as they now stand. The names last until the world is next edited. */
RGL_API rgl_status rgl_world_get_atmosphere(const rgl_world *world, rgl_atmosphere *atmosphere,
                                            rgl_error *error);

/* Changes them. NULL goes back to WORLD.INI's values. */
RGL_API rgl_status rgl_world_set_atmosphere(rgl_world *world, const rgl_atmosphere *atmosphere,
                                            rgl_error *error);

/* The name of an image that the sun's disc can show, or with `for_sky` the sky. NULL past the last.
 */
RGL_API const char *rgl_world_get_loose_image(const rgl_world *world, uint32_t for_sky,
                                              uint32_t index);

/* ---- Baking ---------------------------------------------------------------------------------- */

/* The code that lights corners. All give the same bits. */
enum rgl_kernel {
    RGL_KERNEL_FASTEST = 0,
    RGL_KERNEL_PLAIN = 1,    /* One corner at a time. */
    RGL_KERNEL_PORTABLE = 2, /* Vectors that every processor has. */
};

typedef struct rgl_bake_options {
    uint32_t size;
    uint32_t threads;  /* 0 for one to each core. */
    uint32_t kernel;   /* An rgl_kernel. */
    uint32_t redo_all; /* Light every corner again, though the result is the same. */
} rgl_bake_options;

typedef struct rgl_changes {
    uint32_t size;
    uint32_t count;
    const rgl_instance_index *instances; /* Rising; they last until that call is repeated. */
    uint64_t pair_count; /* Of a corner and a light that selects it, in the world. */
} rgl_changes;

/* Brings the retained colours up to date with all edits, relighting only what they affect.
 * `changes`, which may be NULL, lists the instances whose baked colours changed, came or went in
 * any bake since it was last filled. */
RGL_API rgl_status rgl_world_bake(rgl_world *world, const rgl_bake_options *options,
                                  rgl_changes *changes, rgl_error *error);

/* Which lights shine in a frame, on top of the retained colours. */
typedef struct rgl_view {
    uint32_t size;
    uint32_t has_target; /* If 0, the lights of the whole map shine. */
    int32_t target_x;    /* Else those of the 18 by 18 cells around the camera's target. */
    int32_t target_z;
    uint32_t editor_mode; /* The map lights take the object lights' place. */
    /* New in 0.2.0: the way that the camera looks, and its up. Sprites face it, and are lit so.
     * Zeros are north, and the sky. */
    float forward[3];
    float up[3];
} rgl_view;

/* Copies the lights that shine in such a frame, in summing order. */
RGL_API rgl_status rgl_world_list_frame_lights(const rgl_world *world, const rgl_view *view,
                                               rgl_light *lights, uint32_t capacity,
                                               uint32_t *count, rgl_error *error);

/* Bakes, then brings the colours that a frame shows up to date. `changes`, which may be NULL, lists
 * the instances whose shown colours changed since it was last filled. */
RGL_API rgl_status rgl_world_shade(rgl_world *world, const rgl_view *view,
                                   const rgl_bake_options *options, rgl_changes *changes,
                                   rgl_error *error);

enum rgl_color_layer {
    RGL_COLORS_BAKED = 0,
    RGL_COLORS_RETAINED = 1, /* The painted ones if there are any, else the baked. */
    RGL_COLORS_SHOWN = 2,    /* With a frame's lights added. */
};

/* An instance's colours in an rgl_color_layer, one to a corner, as of the last bake or shading;
 * NULL if it has none. Baked and shown colours stay at one address, and painted ones until the
 * instance is painted again; none outlast a change of its mesh. */
RGL_API const uint32_t *rgl_world_get_colors(const rgl_world *world, rgl_instance_index instance,
                                             uint32_t layer);

/* Puts colours in place of a prelit instance's baked ones. `count` is its number of corners. NULL
 * takes them off again. */
RGL_API rgl_status rgl_world_paint(rgl_world *world, rgl_instance_index instance,
                                   const uint32_t *colors, uint32_t count, rgl_error *error);

/* As rgl_world_paint, for colours that frames and pictures show in place of the retained ones. They
 * enter no table, and no glTF. */
RGL_API rgl_status rgl_world_preview(rgl_world *world, rgl_instance_index instance,
                                     const uint32_t *colors, uint32_t count, rgl_error *error);

/* The mean that something adds to an instance's corners, before clamping and tint. */
typedef struct rgl_share {
    rgl_light_id light; /* RGL_NONE for ambient, brightness and sun together. */
    float rgb[3];       /* 255 is full. */
} rgl_share;

/* Why an instance looks as it does: first the daylight, then each light that shines on it. */
RGL_API rgl_status rgl_world_list_shares(const rgl_world *world, rgl_instance_index instance,
                                         rgl_share *shares, uint32_t capacity, uint32_t *count,
                                         rgl_error *error);

/* Lists the instances that a light shines on, or would if it were active, rising. */
RGL_API rgl_status rgl_world_list_reached(const rgl_world *world, rgl_light_id light,
                                          rgl_instance_index *instances, uint32_t capacity,
                                          uint32_t *count, rgl_error *error);

/* Writes 4 floats from 0 to 1 for each of `count` colours, still display-encoded. Alpha is 1. */
RGL_API void rgl_colors_to_floats(const uint32_t *colors, uint32_t count, float *rgba);

/* Writes `count` colours from 4 such floats each, clamped and rounded. Alpha is ignored. */
RGL_API void rgl_colors_from_floats(const float *rgba, uint32_t count, uint32_t *colors);

/* ---- The same lighting on your own geometry, with no game files ------------------------------ */

/* A light in the units of rgl_light, not rounded. */
typedef struct rgl_point_light {
    float position[3];
    float radius;
    float rgb[3];
} rgl_point_light;

/* Set in a tint, beside the palette colour, to mark a solid face. */
#define RGL_SOLID 0x01000000U

/* The corners of one placed model, and the light on them. In colours, 255 is full. */
typedef struct rgl_corner_job {
    uint32_t size;
    uint32_t corner_count;
    const float *positions;         /* 3 to a corner, in model space. */
    const float *normals;           /* 3 to a corner, used as they are. */
    const uint8_t *brightness;      /* 1 to a corner, or NULL. */
    const uint32_t *tints;          /* 1 to a corner: 0, or RGL_SOLID | colour. May be NULL. */
    const uint32_t *retained;       /* If not NULL, only the lights are added to these colours. */
    const rgl_placement *placement; /* NULL for none. */
    const rgl_point_light *lights;  /* In summing order; those that do not select are skipped. */
    uint32_t light_count;
    float radius; /* The model's bounding radius. */
    float ambient[3];
    float sun_rgb[3];
    float sun_direction[3]; /* The way the light travels, used as it is; zero for no sun. */
    uint32_t kernel;        /* An rgl_kernel. */
} rgl_corner_job;

/* Writes 3 floats: the way that the sun's light travels, for the angles of an rgl_environment. */
RGL_API void rgl_sun_direction(int32_t angle, int32_t skew, float *direction);

/* Finds the order in which a bake sums lights. Positions are 3 whole units each, in file order.
 * `order` receives `light_count` indices: each light's once. */
RGL_API rgl_status rgl_order_lights(const int32_t *static_positions, uint32_t static_count,
                                    const int32_t *light_positions, uint32_t light_count,
                                    uint32_t *order, rgl_error *error);

/* Finds the order in which a frame sums the lights in the region around the camera's target.
 * `order` needs room for `light_count` indices, and receives `count`. */
RGL_API rgl_status rgl_order_region_lights(int32_t target_x, int32_t target_z,
                                           const int32_t *light_positions, uint32_t light_count,
                                           uint32_t *order, uint32_t *count, rgl_error *error);

/* Finds the lights that select a model of that bounding radius at `origin` (3 floats). `selected`
 * needs room for `light_count` indices, and receives `count`. */
RGL_API rgl_status rgl_select_lights(const float *origin, float radius,
                                     const rgl_point_light *lights, uint32_t light_count,
                                     uint32_t *selected, uint32_t *count, rgl_error *error);

/* Lights the corners as the engine does, and writes `corner_count` colours. */
RGL_API rgl_status rgl_bake_corners(const rgl_corner_job *job, uint32_t *colors, rgl_error *error);

/* ---- Colour tables --------------------------------------------------------------------------- */

/* The colours of a world's prelit instances. It does not depend on the world's handle. */
typedef struct rgl_table rgl_table;

/* What made a table's colours. */
enum rgl_origin {
    RGL_ORIGIN_UNKNOWN = 0,
    RGL_ORIGIN_ENGINE = 1,
    RGL_ORIGIN_AS_STORED = 2,
    RGL_ORIGIN_TRACED = 3,
    RGL_ORIGIN_PAINTED = 4,
};

typedef struct rgl_table_info {
    uint32_t size;
    uint32_t world; /* Its number in WORLD.INI. */
    const char *map;
    const rgl_record_number *light_order; /* `light_count` of MPSL, as summed. */
    uint32_t light_count;
    uint32_t entry_count;
    uint32_t origin; /* An rgl_origin. */
    uint32_t exact;  /* 0 if some face has a material whose lighting is not published. */
    uint32_t stamp;  /* Of the world that was traced, or 0. New in 0.2.0. */
    uint32_t reserved;
} rgl_table_info;

/* One instance's colours. */
typedef struct rgl_table_entry {
    uint32_t size;
    rgl_record_number index; /* In `section`. */
    const char *section;
    const char *model;
    const uint32_t *colors; /* `color_count`: 1 to a corner. */
    uint64_t fingerprint;   /* Its mesh's; 0 if the table has none. */
    uint32_t color_count;
    uint32_t reserved;
} rgl_table_entry;

/* Bakes, and copies the retained colours into a new table. */
RGL_API rgl_status rgl_table_from_world(rgl_world *world, rgl_table **table, rgl_error *error);

typedef struct rgl_instance_colors {
    const uint32_t *colors;
    uint32_t count; /* The instance's number of corners. */
    rgl_instance_index instance;
} rgl_instance_colors;

/* As rgl_table_from_world, but the `count` listed prelit instances take the colours given. `origin`
 * is an rgl_origin. */
RGL_API rgl_status rgl_table_from_colors(rgl_world *world, uint32_t origin,
                                         const rgl_instance_colors *list, uint32_t count,
                                         rgl_table **table, rgl_error *error);

/* Reads an .rgc or .json table. */
RGL_API rgl_status rgl_table_read(const char *path, rgl_table **table, rgl_error *error);

/* Frees the table. */
RGL_API void rgl_table_close(rgl_table *table);

/* Writes the file whole or not at all. `path` ends in .rgc or .json. */
RGL_API rgl_status rgl_table_write(const rgl_table *table, const char *path, rgl_error *error);

/* Fails as rgl_table_write would for a wrong extension or a missing folder, so that a program can
 * ask before long work. */
RGL_API rgl_status rgl_table_check_path(const char *path, rgl_error *error);

/* Tells which world the table is for, and how it was made. */
RGL_API rgl_status rgl_table_get_info(const rgl_table *table, rgl_table_info *info,
                                      rgl_error *error);

/* Describes an entry below `entry_count`. Its colours are the table's own, not a copy. */
RGL_API rgl_status rgl_table_get_entry(const rgl_table *table, uint32_t index,
                                       rgl_table_entry *entry, rgl_error *error);

/* Paints the instances that the table lists, unless any of them has other geometry here. */
RGL_API rgl_status rgl_world_apply_table(rgl_world *world, const rgl_table *table,
                                         rgl_error *error);

/* ---- Pictures and glTF ----------------------------------------------------------------------- */

/* The ticks of the game's clock in so many seconds. There are some 18.2 to the second. */
RGL_API uint32_t rgl_ticks_from_seconds(double seconds);

/* With a camera, a picture has the game's fog and far plane. An overview is too far away for them.
 */
typedef struct rgl_render_options {
    uint32_t size;
    uint32_t width;      /* 0 for 640. */
    uint32_t height;     /* 0 for 480. */
    uint32_t has_camera; /* If 0, an overview is chosen, and eye, target and up are not read. */
    float eye[3];
    float target[3];      /* A point that the camera looks at. */
    float up[3];          /* Zero for the sky. */
    float vertical_fov;   /* In degrees; 0 for 50. */
    float near_plane;     /* 0 for the game's. */
    float far_plane;      /* 0 for the game's where there is fog, and else for none. */
    uint32_t all_lights;  /* Every object light shines, not just those around the camera. */
    uint32_t editor_mode; /* As in rgl_view. */
    uint32_t threads;     /* 0 for one to each core. */
    uint32_t left_out;    /* 1 << RGL_INSTANCE_..., for each kind that is not drawn. */
    uint32_t ticks;       /* The time. This and the rest are new in 0.2.0. */
    uint32_t wind;        /* The way that the sky drifts, with 2,048 to the turn. */
    uint32_t without_fog;
    uint32_t without_sky; /* And without the sun's disc. */
} rgl_render_options;

/* Finds the overview's camera, for a picture that is `aspect` times as wide as it is high.
 * `vertical_fov` is in degrees; `eye` and `target` receive 3 floats each. */
RGL_API rgl_status rgl_world_frame(const rgl_world *world, float aspect, float vertical_fov,
                                   float *eye, float *target, rgl_error *error);

/* Draws the world by the engine's rules, into width * height colours, top row first. `capacity` is
 * in colours. It replaces the shown colours with those of its own view. */
RGL_API rgl_status rgl_world_render(rgl_world *world, const rgl_render_options *options,
                                    uint32_t *pixels, uint64_t capacity, rgl_error *error);

/* Draws as rgl_world_render does, into a file. `path` ends in .png. */
RGL_API rgl_status rgl_world_write_png(rgl_world *world, const rgl_render_options *options,
                                       const char *path, rgl_error *error);

/* The calls from here to glTF are for a program that draws the world itself, as docs/drawing.md
 * describes. They are experimental. */

/* An image of palette indices. */
typedef struct rgl_loose_image {
    const uint8_t *texels;   /* Top row first. NULL if none is shown. */
    const uint32_t *palette; /* 256 colours. A sun disc's bytes are opacities, and need none. */
    uint32_t width, height, image_width, image_height; /* As in rgl_texture. */
} rgl_loose_image;

/* Fog, sky and sun disc as they now stand, with every default filled in. */
typedef struct rgl_backdrop {
    uint32_t size;
    uint32_t has_fog;
    uint8_t fog_table[64];
    uint8_t sky_fog_table[64];
    rgl_loose_image sky;
    rgl_loose_image disc;
    uint32_t fog;
    float sky_level;
    float sky_scale;
    float sky_drift; /* Texels down the image to the tick. */
    uint32_t disc_color;
    float disc_offset[3]; /* From the eye. */
    float disc_half_size[2];
} rgl_backdrop;

/* Describes them. */
RGL_API rgl_status rgl_world_get_backdrop(const rgl_world *world, rgl_backdrop *backdrop,
                                          rgl_error *error);

/* The density at a depth, out of 255, for one of a backdrop's tables of 64. */
RGL_API uint32_t rgl_fog_density(const uint8_t *table, float depth);

/* From a point of 3 floats to the nearest static, or to the ground; infinite if there is neither.
 */
RGL_API float rgl_world_get_clearance(const rgl_world *world, const float *point);

/* Writes the corners of `count` instances, end to end, as they are at a time under the lights of
 * the last shading: 3 floats to each in its model's space, and its colour. Either of those may be
 * NULL. `capacity` is in corners. */
RGL_API rgl_status rgl_world_pose_corners(const rgl_world *world,
                                          const rgl_instance_index *instances, uint32_t count,
                                          uint32_t ticks, float *positions, uint32_t *colors,
                                          uint64_t capacity, rgl_error *error);

typedef struct rgl_gltf_options {
    uint32_t size;
    uint32_t left_out; /* As for a picture. */
} rgl_gltf_options;

/* Writes the lit world as binary glTF; `path` ends in .glb. It replaces the shown colours with
 * those of a frame in which no lights shine. */
RGL_API rgl_status rgl_world_write_glb(rgl_world *world, const rgl_gltf_options *options,
                                       const char *path, rgl_error *error);

/* ---- The list of edits ----------------------------------------------------------------------- */

/* What edits are counted from. */
enum rgl_baseline {
    RGL_BASELINE_ORIGINAL = 0, /* The files before rglight first saved to them. */
    RGL_BASELINE_OPENED = 1,   /* The files as this world was opened from them. */
};

enum rgl_edit_subject {
    RGL_SUBJECT_LIGHT = 0,
    RGL_SUBJECT_INSTANCE = 1,
    RGL_SUBJECT_DAYLIGHT = 2, /* Ambient and sun. */
    RGL_SUBJECT_MODEL = 3,    /* Its shape. */
    RGL_SUBJECT_FOG = 4,      /* With the far plane and the waves. */
    RGL_SUBJECT_SKY = 5,
    RGL_SUBJECT_SUN_DISC = 6,
};

/* What an edit changes. Edits to different fields never conflict. */
enum rgl_field {
    RGL_FIELD_POSITION = 1 << 0,
    RGL_FIELD_ROTATION = 1 << 1, /* Scale too. */
    RGL_FIELD_RADIUS = 1 << 2,
    RGL_FIELD_RGB = 1 << 3,
    RGL_FIELD_ACTIVE = 1 << 4,
    RGL_FIELD_AMBIENT = 1 << 5,
    RGL_FIELD_SUN = 1 << 6,
    RGL_FIELD_SUN_ANGLE = 1 << 7,
    RGL_FIELD_SUN_SKEW = 1 << 8,
    RGL_FIELD_MODEL = 1 << 9, /* Or image. */
    RGL_FIELD_FAR_PLANE = 1 << 10,
    RGL_FIELD_WAVES = 1 << 11,
    RGL_FIELD_LEVEL = 1 << 12,
    RGL_FIELD_SCALE = 1 << 13,
    RGL_FIELD_SPEED = 1 << 14,
    RGL_FIELD_ADDED = 1 << 15, /* This and the next stand alone. */
    RGL_FIELD_REMOVED = 1 << 16,
};

/* All that has changed about one record. */
typedef struct rgl_edit {
    uint32_t subject; /* An rgl_edit_subject. */
    uint32_t id;      /* The light's id, the instance's or the model's index, or 0. */
    uint32_t fields;  /* Bits of rgl_field. */
    uint32_t label;   /* The index of the last fit or patch that had a part in it, or RGL_NONE. */
    rgl_record_number record; /* In the baseline; RGL_NONE for one that was added. */
} rgl_edit;

/* Lists the world's edits since an rgl_baseline, in file order. */
RGL_API rgl_status rgl_world_list_edits(const rgl_world *world, uint32_t baseline, rgl_edit *edits,
                                        uint32_t capacity, uint32_t *count, rgl_error *error);

/* Takes records back to an rgl_baseline; of each edit it reads the subject and the id. With a
 * `count` of 0 it takes back all of them, and the fits and patches too. */
RGL_API rgl_status rgl_world_revert(rgl_world *world, uint32_t baseline, const rgl_edit *edits,
                                    uint32_t count, rgl_error *error);

enum rgl_label_kind {
    RGL_LABEL_FIT = 0,
    RGL_LABEL_PATCH = 1,
};

/* A fit or a patch: edits that can be taken out again as one, also after saving and opening again.
 * Its pointer lasts until the world is next edited. */
typedef struct rgl_label {
    uint32_t size;
    uint32_t kind;       /* An rgl_label_kind. */
    const char *name;    /* A patch's file name; "" for a fit. */
    uint32_t edit_count; /* The records that are still as it left them... */
    uint32_t added;      /* ...and how many of those it added. */
    float error_before;  /* This and the next two are a fit's, as in rgl_fit_report. */
    float error_after;
    uint32_t most_on_one_instance;
    uint32_t copied_statics; /* Those of its records that a fit gave lit copies. */
} rgl_label;

/* `index` is below the world's `label_count`; the oldest comes first. */
RGL_API rgl_status rgl_world_get_label(const rgl_world *world, uint32_t index, rgl_label *label,
                                       rgl_error *error);

/* Takes a fit or a patch out. What has been changed on top of it stays. */
RGL_API rgl_status rgl_world_withdraw_label(rgl_world *world, uint32_t index, rgl_error *error);

/* For a program that keeps a snapshot and the edits: the labels as bytes, and back. Load them after
 * the edits. Loading replaces the labels that the world has, and changes no record. */
RGL_API rgl_status rgl_world_save_labels(const rgl_world *world, rgl_buffer **labels,
                                         rgl_error *error);
RGL_API rgl_status rgl_world_load_labels(rgl_world *world, const uint8_t *data, uint64_t size,
                                         rgl_error *error);

/* The two parts of a stamp. */
#define RGL_STAMP_LIGHTS 0x00007FFFU
#define RGL_STAMP_PLACEMENTS 0x3FFF8000U

/* A short hash, never 0, of the map lights, ambient, sun and placements, less the fits. A trace is
 * stale once it differs. */
RGL_API rgl_status rgl_world_get_stamp(const rgl_world *world, uint32_t *stamp, rgl_error *error);

/* ---- Saving edits into the game -------------------------------------------------------------- */

typedef struct rgl_save_options {
    uint32_t size;
    uint32_t overwrite; /* Where a field was changed on disk too, replace it instead of refusing. */
    const char *map_path; /* NULL for the map that the world was opened from. */
    const char *ini_path; /* NULL for the game's if the game loads that map; else beside the map. */
    /* Who is saving: what was saved under one of these is no conflict, and is replaced. A handle
     * knows its own saves. For another handle of the same edits, give the receipts of a report, or
     * the same random number each time. */
    const uint64_t *receipts;
    uint32_t receipt_count;
    uint32_t dry_run; /* Report what would be written, but write nothing. */
    /* New in 0.2.0. Where a static has gone, the PVO does not show all that may lie behind it. That
     * is faster in the game, and right only if the static hid nothing. */
    uint32_t tight_visibility;
    uint32_t checked; /* The caller has shown rgl_world_check's warnings, so the report has none of
                         them. */
} rgl_save_options;

/* Its pointers last until the world is saved again. */
typedef struct rgl_save_report {
    uint32_t size;
    uint32_t warning_count;
    const char *const *warnings; /* Each is ready to show. */
    const char *map_path;        /* This and the next are absolute. */
    const char *ini_path;
    const uint64_t *receipts; /* All that the handle holds; keep them with the edits. */
    uint32_t receipt_count;
    uint32_t map_written; /* 0 if the file was right already. */
    uint32_t ini_written;
    uint32_t reserved;
    const char *const
        *written; /* New in 0.2.0: all files that changed, with PVO, archive and banks. */
    uint32_t written_count;
    uint32_t reserved_too;
} rgl_save_report;

/* Merges the edits, field by field, into the map and WORLD.INI as they now are on disk, changing no
 * other byte, and brings the map's PVO, archive and own banks into step. All are written or none,
 * and what they held goes into the histories. It waits up to ten seconds for another save to the
 * same folders. `report` may be NULL. */
RGL_API rgl_status rgl_world_save(rgl_world *world, const rgl_save_options *options,
                                  rgl_save_report *report, rgl_error *error);

/* The same for `count` siblings that follow one another, as one save. The first keeps the receipts
 * and the report. */
RGL_API rgl_status rgl_save_siblings(rgl_world *const *worlds, uint32_t count,
                                     const rgl_save_options *options, rgl_save_report *report,
                                     rgl_error *error);

/* Something that the edits to props and models do, which the engine may not bear. */
typedef struct rgl_finding {
    const char *message;                 /* Ready to show. */
    const rgl_instance_index *instances; /* Those that it is about. */
    uint32_t instance_count;
    uint32_t refused; /* The game could not load it, so a save fails. Else it is a warning. */
} rgl_finding;

/* Checks the world against what is known of the engine's limits. The pointers last until it is
 * next checked. */
RGL_API rgl_status rgl_world_check(rgl_world *world, rgl_finding *findings, uint32_t capacity,
                                   uint32_t *count, rgl_error *error);
/* Fails as saving would, if a light of the world does not fit its record. */
RGL_API rgl_status rgl_world_check_light(const rgl_world *world, rgl_light_id id, rgl_error *error);

/* ---- Earlier versions of a map or WORLD.INI -------------------------------------------------- */

/* The versions that were kept of one file, when it was opened. */
typedef struct rgl_history rgl_history;

typedef struct rgl_history_entry {
    uint32_t size;
    uint32_t version;        /* 0 for the backup; later ones count from 1. */
    int64_t time;            /* In seconds since 1970; 0 if it is not known. */
    const char *description; /* Such as "saved world 2, with 5 edits". */
    uint32_t is_current;     /* The file holds just this. */
    uint32_t reserved;
} rgl_history_entry;

/* `path` is the map or the WORLD.INI. One that rglight has never written has no entries. */
RGL_API rgl_status rgl_history_open(const char *path, rgl_history **history, rgl_error *error);

/* Frees the list; no file changes. */
RGL_API void rgl_history_close(rgl_history *history);

/* How many entries it has. */
RGL_API uint32_t rgl_history_count(const rgl_history *history);

/* The oldest comes first. */
RGL_API rgl_status rgl_history_get(const rgl_history *history, uint32_t index,
                                   rgl_history_entry *entry, rgl_error *error);

typedef struct rgl_restoration {
    const char *path;
    uint32_t version; /* 0 for the original: the backup, or else the oldest version. */
    uint32_t reserved;
} rgl_restoration;

/* Puts versions in their files' places: all, or none if one is damaged. What they replace is set
 * aside for good. RGL_ERROR_NOT_FOUND if a file has no such version. */
RGL_API rgl_status rgl_restore_versions(const rgl_restoration *list, uint32_t count,
                                        rgl_error *error);

/* The same for the original of one file. */
RGL_API rgl_status rgl_restore_backup(const char *path, rgl_error *error);

/* ---- Patches --------------------------------------------------------------------------------- */

/* The edits of one or more worlds against the original, as JSON with none of the game's data. */
typedef struct rgl_patch rgl_patch;

/* One of a patch's worlds. */
typedef struct rgl_patch_info {
    uint32_t size;
    uint32_t world;  /* Its number in WORLD.INI. */
    const char *map; /* Without its extension. */
} rgl_patch_info;

/* Writes one patch for `count` different worlds, whole or not at all. `path` ends in .json. */
RGL_API rgl_status rgl_patch_write(const rgl_world *const *worlds, uint32_t count, const char *path,
                                   rgl_error *error);

/* The same for one world. */
RGL_API rgl_status rgl_world_write_patch(const rgl_world *world, const char *path,
                                         rgl_error *error);

/* Reads a patch of any version, and checks its form. */
RGL_API rgl_status rgl_patch_read(const char *path, rgl_patch **patch, rgl_error *error);

/* Frees the patch. */
RGL_API void rgl_patch_close(rgl_patch *patch);

/* How many worlds it is for: at least 1. */
RGL_API uint32_t rgl_patch_world_count(const rgl_patch *patch);

/* Describes one of them. */
RGL_API rgl_status rgl_patch_get_world(const rgl_patch *patch, uint32_t index, rgl_patch_info *info,
                                       rgl_error *error);

/* Describes the first. */
RGL_API rgl_status rgl_patch_get_info(const rgl_patch *patch, rgl_patch_info *info,
                                      rgl_error *error);

/* A conflict is a field that the patch sets, and that was changed to something else before. */
enum rgl_patch_action {
    RGL_PATCH_APPLY = 0,     /* RGL_ERROR_CONFLICT, naming them, if there are any. */
    RGL_PATCH_OVERWRITE = 1, /* The patch wins them. */
    RGL_PATCH_KEEP = 2,      /* What is there wins them, and the rest is applied. */
    RGL_PATCH_REMOVE = 3,    /* It is taken out again. */
};

/* Edits the world by an rgl_patch_action; nothing is saved. RGL_ERROR_MISMATCH if the patch is not
 * for this world, or for other records. `changed`, which may be NULL, is 0 if no record changed. */
RGL_API rgl_status rgl_world_use_patch(rgl_world *world, const rgl_patch *patch, uint32_t action,
                                       uint32_t *changed, rgl_error *error);

/* The same with RGL_PATCH_APPLY. */
RGL_API rgl_status rgl_world_apply_patch(rgl_world *world, const rgl_patch *patch,
                                         uint32_t *changed, rgl_error *error);

typedef struct rgl_install_options {
    uint32_t size;
    uint32_t action;    /* An rgl_patch_action. */
    uint32_t has_world; /* If 0, all of the patch's worlds are meant. */
    uint32_t world;
    const char *root; /* As for rgl_game_open. */
} rgl_install_options;

/* Its pointers last until the patch is installed again. */
typedef struct rgl_install_report {
    uint32_t size;
    uint32_t written_count;
    const char *const *written; /* The files that changed. */
    const char *const *warnings;
    uint32_t warning_count;
    uint32_t reserved;
} rgl_install_report;

/* Uses the patch on a game's files, as one save. `source` is as for rgl_game_open, and `report` may
 * be NULL. */
RGL_API rgl_status rgl_patch_install(rgl_patch *patch, const char *source,
                                     const rgl_install_options *options, rgl_install_report *report,
                                     rgl_error *error);

/* ---- Mods ------------------------------------------------------------------------------------ */

/* A mod is a patch with a name and its author's own models and images, in an .rgmod file. It holds
 * none of the game's bytes. rgl_patch_read reads one, and all that takes a patch takes a mod. */

/* Any text may be NULL or empty; the name is then the file's. */
typedef struct rgl_mod_options {
    uint32_t size;
    uint32_t reserved;
    const char *name;
    const char *version;
    const char *author;
    const char *description;
} rgl_mod_options;

/* Writes the edits of `count` different worlds as a mod, less those of other mods. */
RGL_API rgl_status rgl_mod_write(const rgl_world *const *worlds, uint32_t count,
                                 const rgl_mod_options *options, const char *path,
                                 rgl_error *error);

typedef struct rgl_mod_info {
    uint32_t size;
    uint32_t is_missing; /* It is installed, but another program has taken edits of it out. */
    const char *name;
    const char *version;
    const char *author;
    const char *description;
    const char *maps; /* Such as "ISLAND, PALACE". */
    uint32_t model_count;
    uint32_t image_count;
} rgl_mod_info;

/* Describes a mod. A plain patch has its file's name, and no other text of its own. */
RGL_API rgl_status rgl_patch_get_mod_info(const rgl_patch *patch, rgl_mod_info *info,
                                          rgl_error *error);

/* The mods that are installed in one game, oldest first. All its pointers, and those of its
 * reports, last until the next call that takes it without `const`. Any report may be NULL. */
typedef struct rgl_mods rgl_mods;

/* `game` is the game's folder. */
RGL_API rgl_status rgl_mods_open(const char *game, rgl_mods **mods, rgl_error *error);
/* Frees the list; no file changes. */
RGL_API void rgl_mods_close(rgl_mods *mods);
/* How many are installed. */
RGL_API uint32_t rgl_mods_count(const rgl_mods *mods);
/* Describes one of them. */
RGL_API rgl_status rgl_mods_get(const rgl_mods *mods, uint32_t index, rgl_mod_info *info,
                                rgl_error *error);
/* Something that rgl_mods_repair would put right, ready to show; NULL after the last. */
RGL_API const char *rgl_mods_get_trouble(const rgl_mods *mods, uint32_t index);
/* Installs a mod, or a newer version of one, as one save. `action` is an rgl_patch_action other
 * than RGL_PATCH_REMOVE. */
RGL_API rgl_status rgl_mods_install(rgl_mods *mods, const rgl_patch *mod, uint32_t action,
                                    rgl_install_report *report, rgl_error *error);
/* Takes out the mod of that name, in any letter case. The others stay. */
RGL_API rgl_status rgl_mods_remove(rgl_mods *mods, const char *name, rgl_install_report *report,
                                   rgl_error *error);
/* Puts back what other programs took out of the installed mods, and brings every map's PVO, archive
 * and banks into step with it, as one save. */
RGL_API rgl_status rgl_mods_repair(rgl_mods *mods, rgl_install_report *report, rgl_error *error);
/* Writes all edits that were saved to the game as a mod, less those of other installed mods. */
RGL_API rgl_status rgl_mods_pack(rgl_mods *mods, const rgl_mod_options *options, const char *path,
                                 rgl_error *error);
/* Writes the files that a mod makes of the unedited game into a new or empty folder, laid out for
 * Mod Organizer 2. They hold the game's data. The game does not change. */
RGL_API rgl_status rgl_mods_export(rgl_mods *mods, const rgl_patch *mod, const char *folder,
                                   rgl_install_report *report, rgl_error *error);

/* ---- Surface tables -------------------------------------------------------------------------- */

/* How textures reflect traced light, by name. Letter case does not tell names apart. */
typedef struct rgl_surfaces rgl_surfaces;

/* The diffuse reflectance is (1 - shine) * (1 - roughness) * color. All are from 0 to 1. */
typedef struct rgl_surface_entry {
    uint32_t size;
    float roughness;     /* Here 0 means 0. */
    const char *texture; /* Its name, or "Solid RRGGBB" for a solid colour. */
    float shine;
    float color[3];     /* Display-encoded. */
    uint32_t has_color; /* If 0, the texture's own average is used. */
    uint32_t reserved;
} rgl_surface_entry;

/* Makes an empty table. */
RGL_API rgl_status rgl_surfaces_create(rgl_surfaces **surfaces, rgl_error *error);

/* Reads a table from JSON. */
RGL_API rgl_status rgl_surfaces_read(const char *path, rgl_surfaces **surfaces, rgl_error *error);

/* Makes a table of each texture and solid colour that the world uses, with its average colour and
 * the defaults. */
RGL_API rgl_status rgl_surfaces_from_world(const rgl_world *world, rgl_surfaces **surfaces,
                                           rgl_error *error);

/* Frees the table. */
RGL_API void rgl_surfaces_close(rgl_surfaces *surfaces);

/* Adds a copy of an entry, whose name must be new. */
RGL_API rgl_status rgl_surfaces_add(rgl_surfaces *surfaces, const rgl_surface_entry *entry,
                                    rgl_error *error);

/* The number of entries. */
RGL_API uint32_t rgl_surfaces_count(const rgl_surfaces *surfaces);

/* Describes an entry below that number. */
RGL_API rgl_status rgl_surfaces_get(const rgl_surfaces *surfaces, uint32_t index,
                                    rgl_surface_entry *entry, rgl_error *error);

/* The index of the entry with that name, or RGL_NONE. */
RGL_API uint32_t rgl_surfaces_find(const rgl_surfaces *surfaces, const char *texture);

/* Writes the table as JSON. `path` ends in .json. */
RGL_API rgl_status rgl_surfaces_write(const rgl_surfaces *surfaces, const char *path,
                                      rgl_error *error);

/* ---- Traced lighting ------------------------------------------------------------------------- */

/* A scene, and the light last traced in it. It copies what it is given. Any units and axes will
 * do, unless it holds a world. No result depends on the threads, or on the order of anything. */
typedef struct rgl_tracer rgl_tracer;

/* Makes a tracer with an empty scene. */
RGL_API rgl_status rgl_tracer_create(rgl_tracer **tracer, rgl_error *error);

/* Frees the scene and its light. */
RGL_API void rgl_tracer_close(rgl_tracer *tracer);

/* Empties the scene, but keeps the traced light: if the same meshes are added again, the next run
 * redoes only the lamps that differ. */
RGL_API void rgl_tracer_clear(rgl_tracer *tracer);

enum rgl_trace_flag {
    RGL_TRACE_RECEIVES = 1 << 0, /* Its corners get colours. Others only block and reflect. */
    RGL_TRACE_NO_SHADOW = 1 << 1,
    RGL_TRACE_TWO_SIDED = 1 << 2, /* Both sides reflect, and a corner shows the brighter. */
    RGL_TRACE_TINTED = 1 << 3,    /* A surface whose colour the mesh's `corner_tints` multiply. */
    /* Physical. A surface that shades lamps, but that rays in search of sky or bounces pass. */
    RGL_TRACE_ONLY_SHADOW = 1 << 4,
};

/* One transport serves both. What is marked "physical" below, the classic model ignores. */
enum rgl_trace_model {
    RGL_MODEL_CLASSIC = 0,  /* Light is a multiplier with no gamma, and lamps have a range. */
    RGL_MODEL_PHYSICAL = 1, /* Linear light in Blender's units, stored by the sRGB curve. */
};

/* Physical. A picture in linear floats, for surfaces or the sky. */
typedef struct rgl_trace_picture {
    uint32_t size;
    uint32_t width;
    uint32_t height;
    uint32_t reserved;
    const float *rgb; /* 3 to a texel, top row first. What is negative or not finite counts as 0. */
} rgl_trace_picture;

/* Adds a picture. `number` receives its number; they count from 1, so that 0 stands for none. */
RGL_API rgl_status rgl_tracer_add_picture(rgl_tracer *tracer, const rgl_trace_picture *picture,
                                          uint32_t *number, rgl_error *error);

/* How triangles reflect. Colour, roughness and shine are as in rgl_surface_entry, so 0 means 0. */
typedef struct rgl_trace_surface {
    uint32_t size;
    uint32_t flags; /* Of rgl_trace_flag, except RGL_TRACE_RECEIVES. */
    float color[3]; /* Linear, in the physical model. */
    float roughness;
    float shine;
    uint32_t width; /* Of `opacity`, which has 1 byte to a texel. */
    uint32_t height;
    uint32_t reserved;
    const uint8_t *opacity; /* Top row first, repeating; below 128 is a hole. NULL for none. */
    /* Physical. Each picture, which repeats, multiplies its colour. Both sides are alike. */
    uint32_t color_picture;
    float emission[3]; /* Radiance: a face that is wholly surrounded by 1 gets 1. */
    uint32_t emission_picture;
    float transmission[3]; /* The share that passes straight through, and so is not reflected. */
    uint32_t transmission_picture;
    uint32_t reserved_too;
} rgl_trace_surface;

/* Corners that share a place and a normal get one colour. */
typedef struct rgl_trace_mesh {
    uint32_t size;
    uint32_t flags; /* Of rgl_trace_flag. */
    uint32_t vertex_count;
    uint32_t corner_count;
    uint32_t triangle_count;
    uint32_t reserved;
    const rgl_placement *placement;    /* NULL for none. It may scale and mirror. */
    const float *positions;            /* 3 to a vertex. */
    const uint32_t *corner_vertices;   /* 1 to a corner. */
    const float *corner_normals;       /* 3 to a corner; NULL for flat faces. */
    const float *corner_uvs;           /* 2 to a corner, from the top left; NULL for no pictures. */
    const uint32_t *triangle_corners;  /* 3 to a triangle, counter-clockwise from the front. */
    const uint32_t *triangle_surfaces; /* 1 each. NULL, or RGL_NONE: white of roughness 0.5. */
    /* Physical. A light's `link`, from 1 to 64, is bit 0 to 63 of these two. */
    uint64_t unlit_by;
    uint64_t no_shadow_from;
    const float *corner_tints; /* 3 to a corner, linear; NULL for white. */
    uint32_t link;             /* Of the light that it emits; 0 for none. */
    uint32_t reserved_too;
} rgl_trace_mesh;

/* Adds a surface. `index`, which may be NULL, receives its number; they count from 0. */
RGL_API rgl_status rgl_tracer_add_surface(rgl_tracer *tracer, const rgl_trace_surface *surface,
                                          uint32_t *index, rgl_error *error);

/* Adds a mesh. `index`, which may be NULL, receives its number; they count from 0. */
RGL_API rgl_status rgl_tracer_add_mesh(rgl_tracer *tracer, const rgl_trace_mesh *mesh,
                                       uint32_t *index, rgl_error *error);

enum rgl_sun_shadows {
    RGL_SUN_SHADOWS_OUTDOORS = 0, /* Only in a world with terrain: a roof would put it out. */
    RGL_SUN_SHADOWS_ON = 1,
    RGL_SUN_SHADOWS_OFF = 2,
};

typedef struct rgl_trace_world_options {
    uint32_t size;
    uint32_t sun_shadows;     /* An rgl_sun_shadows. */
    uint32_t negative_lights; /* Keep the map lights' negative channels. */
    uint32_t has_clearance;
    float clearance;     /* Nothing this near a map light casts its shadow. If not given, 24. */
    uint32_t flag_count; /* 0, or the number of instances. */
    const uint32_t *instance_flags; /* RGL_TRACE_..., 1 to an instance. With none, all receive. */
    const rgl_surfaces *surfaces;   /* NULL for the defaults. */
} rgl_trace_world_options;

/* Bakes the world and adds it as it now stands, less its fits, before any other surface or mesh.
 * Mesh i is instance i. Only prelit instances can receive, and their colours suit a table. */
RGL_API rgl_status rgl_tracer_add_world(rgl_tracer *tracer, rgl_world *world,
                                        const rgl_trace_world_options *options, rgl_error *error);

enum rgl_lamp_kind {
    RGL_LAMP_POINT = 0,
    RGL_LAMP_SUN = 1,
    RGL_LAMP_RECTANGLE = 2, /* A plane light, from one side. Classic: parallel rays. */
    RGL_LAMP_ELLIPSE = 3,
};

/* Classic: it gives color * cosine * min(1, (range / distance)^2), where 1 is white; so with no
 * range, only a sun shines. One lamp counts for at most 16, and all must stay below 8,192.
 * Physical: `color` is its power in Blender's watts, or a sun's strength, with lengths in metres.
 * `range` is not read. A spot's cone is stretched by the lengths of its half width and height,
 * unless those are 0. */
typedef struct rgl_lamp {
    uint32_t size; /* The first lamp's is the step from each to the next. */
    uint32_t kind; /* An rgl_lamp_kind. */
    uint32_t no_shadow;
    float color[3]; /* Negative darkens. */
    float position[3];
    float direction[3];   /* The way the light travels. */
    float half_width[3];  /* From a plane light's centre to the middle of one edge... */
    float half_height[3]; /* ...and of the next. */
    float range;
    float cone; /* A point light's full angle around `direction`, in radians; 0 for all ways. */
    float clearance; /* Nothing this near to it casts its shadow. */
} rgl_lamp;

/* Replaces the lamps with these `count`. A world's sun and map lights stay. */
RGL_API rgl_status rgl_tracer_set_lamps(rgl_tracer *tracer, const rgl_lamp *lamps, uint32_t count,
                                        rgl_error *error);

enum rgl_lamp_flag {
    RGL_LAMP_SOFT_FALLOFF = 1 << 0,   /* A point light is a disc that faces what it lights. */
    RGL_LAMP_NOT_NORMALIZED = 1 << 1, /* Its power is multiplied by its area. */
};

/* Physical. What else a lamp can have. All zero is a bare point, or a plane that spreads fully. */
typedef struct rgl_lamp_optics {
    float radius;   /* A point light's; for a sun, half its angle in radians. */
    float blend;    /* The share of a spot's cone over which it fades, from 0 to 1. */
    float spread;   /* A plane light's full angle, in radians; 0 for half a turn. */
    uint32_t flags; /* Of rgl_lamp_flag. */
    uint32_t link;  /* From 1 to 64, for a mesh's `unlit_by` and `no_shadow_from`; 0 for none. */
} rgl_lamp_optics;

/* Gives each of the lamps that were last set its optics. `count` must be their number. */
RGL_API rgl_status rgl_tracer_set_optics(rgl_tracer *tracer, const rgl_lamp_optics *optics,
                                         uint32_t count, rgl_error *error);

/* The ways by which light reaches a corner. */
enum rgl_pass {
    RGL_PASS_SKY = 1 << 0,      /* From the open sky. */
    RGL_PASS_DIRECT = 1 << 1,   /* Straight from the lamps. */
    RGL_PASS_SPECULAR = 1 << 2, /* Mirrored by shiny surfaces. */
    RGL_PASS_DIFFUSE = 1 << 3,  /* Bounced. */
    RGL_PASS_CLOUDY_DAY = RGL_PASS_SKY | RGL_PASS_DIFFUSE,
    RGL_PASS_ALL = 15,
};

enum rgl_sampling {
    RGL_SAMPLING_AREA = 0,  /* Over each face, fitted to its corners. */
    RGL_SAMPLING_POINT = 1, /* At the corners themselves. */
};

typedef struct rgl_trace_options {
    uint32_t size;
    uint32_t passes;   /* Of rgl_pass; 0 for all. */
    uint32_t bounces;  /* 0 for 1. Physical: at most so many, and 0 for all that add light. */
    uint32_t rays;     /* Hemisphere rays to a corner, on average; 0 for 64. */
    uint32_t sampling; /* An rgl_sampling. */
    uint32_t threads;  /* 0 for one to each core. */
    float sky_range;   /* A ray this long is open; it may be infinite. 0: that, or 256 indoors. */
    float gather_falloff; /* If not 0, bounced light also fades past this distance. */
    uint32_t has_sky_color;
    float sky_color[3];    /* If not given, white. A world's sky is its ambient. */
    rgl_progress progress; /* May be NULL. */
    void *user;            /* Handed to `progress`. */
    uint32_t model;        /* An rgl_trace_model. A world needs the classic one. */
    uint32_t rounds; /* How often `rays` are cast; 0 for 1. More rounds add to the last run's. */
    uint32_t draft;  /* A rough result in a fraction of the time. The full one's work is kept. */
    float exposure;  /* Physical, in stops. A change of it alone casts no rays. */
    /* Physical. It multiplies `sky_color`, as a panorama: the top row is +Z, the middle column +X,
     * and +Y is to the left of that. */
    uint32_t sky_picture;
    uint32_t reserved;
} rgl_trace_options;

/* Traces the scene, redoing only what differs from the last run. After RGL_ERROR_CANCELLED, the
 * next run goes on where this one stopped, so a program with one thread can trace in slices. A run
 * that stops early leaves no colours to read. */
RGL_API rgl_status rgl_tracer_run(rgl_tracer *tracer, const rgl_trace_options *options,
                                  rgl_error *error);

/* Writes a receiving mesh's colours from the last run, of these passes alone (0 for all).
 * `capacity` must be at least its number of corners. Read all meshes before asking for other
 * passes: each change of passes fits the whole scene again. */
RGL_API rgl_status rgl_tracer_read_colors(rgl_tracer *tracer, uint32_t mesh, uint32_t passes,
                                          uint32_t *colors, uint32_t capacity, rgl_error *error);

/* The same as 3 floats to a corner, which may be above 1. `capacity` is in corners. Not for a
 * world's instances. */
RGL_API rgl_status rgl_tracer_read_light(rgl_tracer *tracer, uint32_t mesh, uint32_t passes,
                                         float *rgb, uint32_t capacity, rgl_error *error);

typedef struct rgl_trace_info {
    uint32_t size;
    uint32_t mesh_count;
    uint32_t triangle_count;
    uint32_t corner_count; /* Of the receiving meshes, in the last run. */
    uint32_t sample_count; /* In the last run. */
    uint32_t lamp_count;   /* In the last run, with a world's. */
    uint64_t rays_cast;    /* In all runs together. */
    /* Of the receivers' area that is not buried, after a finished run. */
    float clipped_share; /* Where the light is above 1. */
    float sky_share;     /* The mean share of its rays that get out to the sky. */
} rgl_trace_info;

/* Counts the scene, and the work done on it. */
RGL_API rgl_status rgl_tracer_get_info(const rgl_tracer *tracer, rgl_trace_info *info,
                                       rgl_error *error);

/* Refining stops at whichever of the two is reached first, or when no cut would show. */
typedef struct rgl_refine_goal {
    uint32_t size;
    uint32_t triangles; /* The most to add, to all receivers together. */
    float error;        /* As in the report; 0 for none. */
} rgl_refine_goal;

/* An error is the RMS, from 0 to 255, between the light and the best colours that the mesh can show
 * of it, over the surface that is not buried. It is an estimate from samples. */
typedef struct rgl_refine_report {
    uint32_t size;
    uint32_t triangles_before; /* Of the receivers. */
    uint32_t triangles_after;
    float error_before;
    float error_after;
} rgl_refine_report;

/* Finds where to cut the receivers, so that a run with these options shows its light best. The
 * scene stays as it is: read the cuts, and trace the meshes that they make. No cut leaves the
 * triangle that it is in, and an edge is cut in all the meshes that share it or in none. After
 * RGL_ERROR_CANCELLED, the next call goes on from there. `report` may be NULL. In a world
 * only statics are cut, each until it is as large as the game's largest model. */
RGL_API rgl_status rgl_tracer_refine(rgl_tracer *tracer, const rgl_trace_options *options,
                                     const rgl_refine_goal *goal, rgl_refine_report *report,
                                     rgl_error *error);

/* A triangle of a refined mesh. It is all or part of one that was given, and faces the same way. */
typedef struct rgl_cut_triangle {
    uint32_t source;
    uint32_t vertices[3]; /* New ones count on from the mesh's `vertex_count`. */
    float weights[9]; /* For each corner, those of the source's three: they give it any value. */
} rgl_cut_triangle;

/* Writes the triangles of a receiving mesh as it was last refined, in the order of their sources.
 * `count` receives how many there are. Give NULL and 0 to learn that first. */
RGL_API rgl_status rgl_tracer_read_cuts(const rgl_tracer *tracer, uint32_t mesh,
                                        rgl_cut_triangle *triangles, uint32_t capacity,
                                        uint32_t *count, rgl_error *error);

/* ---- Lamps and pictures from a modelling program --------------------------------------------- */

/* Writes the `color` (3 floats) and `range` (1, in metres) of an rgl_lamp of that kind, for a lamp
 * of `watts` and `tint` (3 floats). A sun's watts scale its colour. Negative watts darken. */
RGL_API void rgl_watts_to_lamp(uint32_t kind, float watts, const float *tint, float *color,
                               float *range);

/* Sets `radius` and `rgb` alone, so that a map light looks about like a point lamp of `watts` and
 * the linear `tint` (3 floats). Negative watts darken. */
RGL_API void rgl_watts_to_map_light(float watts, const float *tint, float units_per_metre,
                                    rgl_light *light);

/* The distance at which a map light adds or takes `level`, of 255, on a face that looks at it.
 * `strength` is one of its three numbers. */
RGL_API float rgl_light_pool(int32_t radius, float strength, float level);

/* Display-encodes `count` linear texels of 4 floats in place, by the sRGB curve, clamped from 0 to
 * 1. NaN becomes 0, and alpha stays. */
RGL_API void rgl_texels_encode(float *rgba, uint64_t count);

/* Writes the mean of `count` display-encoded texels of 4 floats as `color` (3 floats, from 0 to 1),
 * or black if none counts. `opacity` is NULL, or 1 byte to a texel: below 128 is left out. */
RGL_API void rgl_texels_average(const float *rgba, const uint8_t *opacity, uint64_t count,
                                float *color);

/* ---- Fitting map lights to a look ------------------------------------------------------------ */

/* A search for the map lights whose engine bake comes closest to a target. It copies what it is
 * given. The same world, target and options give the same lights, with any threads. */
typedef struct rgl_fitter rgl_fitter;

/* Another world of the fitted one's map. It must have followed that. */
typedef struct rgl_fit_sibling {
    rgl_world *world;
    const rgl_table *target; /* NULL to aim at how it looks now; it then gets only fill lights. */
    const rgl_light_id *locked;
    uint32_t locked_count;
    uint32_t reserved;
} rgl_fit_sibling;

/* The strengths of the active map lights are always refitted, unless they are locked. */
typedef struct rgl_fit_options {
    uint32_t size;
    uint32_t lights; /* The most to add; 0 only retunes. */
    /* Refit the colours of ambient and sun too. If they also light terrain or moving actors, each
     * channel changes by at most 6. */
    uint32_t daylight;
    uint32_t threads;
    uint32_t instance_count;
    uint32_t locked_count;
    const rgl_instance_index *instances; /* Those to fit; with none, all that the target lists. */
    const rgl_light_id *locked;          /* The ids of lights to leave alone. */
    /* The rest is new in 0.2.0. With `normals`, statics get lit copies of their models, whose
     * normals and brightness are fitted too. It cannot go with `daylight`. */
    uint32_t normals;
    /* The most that the map's archive may then have. 0 keeps it within the game's largest, in bytes
     * and in models. */
    uint32_t archive_bytes;
    uint32_t sibling_count;
    uint32_t reserved;
    const rgl_fit_sibling *siblings; /* All the other worlds of the map, if `normals`. */
} rgl_fit_options;

/* Takes out the earlier fits that one with these options would replace: all, or with `instances`
 * those that lay within them. The `locked` lights stay as they are. With `forget`, what stays of
 * any fit becomes the user's own. Call it before rgl_fitter_create, or the new fit adds to the old.
 * A fit with lit copies leaves the `siblings` too, and so does any fit of one that has a target. */
RGL_API rgl_status rgl_world_withdraw_fits(rgl_world *world, const rgl_fit_options *options,
                                           uint32_t forget, rgl_error *error);

/* Bakes first. The instances that are not fitted aim at the colours that they are baked with now.
 * RGL_ERROR_MISMATCH for another world's target. */
RGL_API rgl_status rgl_fitter_create(rgl_world *world, const rgl_table *target,
                                     const rgl_fit_options *options, rgl_fitter **fitter,
                                     rgl_error *error);

/* Frees the fitter; the world stays as it is. */
RGL_API void rgl_fitter_close(rgl_fitter *fitter);

/* Searches. `progress` may be NULL. After RGL_ERROR_CANCELLED, the next run goes on where this one
 * stopped. After RGL_ERROR_MEMORY, the fitter can only be closed. */
RGL_API rgl_status rgl_fitter_run(rgl_fitter *fitter, rgl_progress progress, void *user,
                                  rgl_error *error);

/* Errors are the RMS over the channels, from 0 to 255, between the engine's bake and the target.
 * Neither kind is ever larger after than before. */
typedef struct rgl_fit_report {
    uint32_t size;
    uint32_t fitted_instances;
    float error_before; /* Weighted by visible area. */
    float error_after;
    float corner_error_before; /* With every corner alike. */
    float corner_error_after;
    uint32_t added;
    uint32_t retuned;
    uint32_t daylight_changed;
    uint32_t active_lights;        /* The world's map lights, after. */
    uint32_t most_on_one_instance; /* Of those. */
    uint32_t spilled_instances;    /* Those that were not to be fitted, but changed... */
    float spill;                   /* ...and by how much, weighted by visible area. */
    /* The rest is new in 0.2.0, and is 0 unless normals were fitted. */
    uint32_t copies;
    uint32_t copied_statics;
    uint32_t archive_bytes; /* As a save would write it... */
    uint32_t archive_models;
    uint32_t budget_bytes;    /* ...and the most that it might have had. */
    uint32_t budget_is_short; /* More copies would have helped. */
    /* RMS by visible area, in lengths of the true normal: the share by which a torch's light on the
     * copies is changed. */
    float normal_change;
} rgl_fit_report;

/* Edits and bakes the world, which must be as it was when the fitter was created; nothing is saved.
 * The fit becomes its newest label. New lights get ids from `first_id` on, or from the first unused
 * one if that is higher. `report` may be NULL. Apply a fit of normals to each of its worlds, before
 * any follows another, and save them together. */
RGL_API rgl_status rgl_fitter_apply(const rgl_fitter *fitter, rgl_world *world,
                                    rgl_light_id first_id, rgl_fit_report *report,
                                    rgl_error *error);

typedef struct rgl_cut_report {
    uint32_t size;
    uint32_t statics;       /* That were cut... */
    uint32_t triangles;     /* ...and what they gained. */
    uint32_t left_whole;    /* Those for whose cuts the budget had no room. */
    uint32_t archive_bytes; /* At most, once they are lit. */
} rgl_cut_report;

/* Gives statics copies that are cut as `tracer` last refined them. That must have this world, as it
 * is. The copies are a fit with no light in it yet: trace the world again, and fit normals to that
 * table, which keeps the cuts. `archive_bytes` is as in rgl_fit_options. `report` may be NULL. */
RGL_API rgl_status rgl_world_take_cuts(rgl_world *world, const rgl_tracer *tracer,
                                       uint32_t archive_bytes, rgl_cut_report *report,
                                       rgl_error *error);

/* Makes a lit copy of a model by hand, and changes no static. `normals` has 3 for each of its
 * mesh's `corner_count` corners. `copy` receives its name, which lasts as long as the world. */
RGL_API rgl_status rgl_world_copy_model(rgl_world *world, const char *model, const float *normals,
                                        uint32_t corner_count, const char **copy, rgl_error *error);

/* Gives the bytes that a save would write to the map's archive, which the game keeps in memory. */
RGL_API rgl_status rgl_world_get_archive_size(const rgl_world *world, uint32_t *bytes,
                                              rgl_error *error);

/* Lists the statics that have come, moved or changed since the world's normals were fitted. `count`
 * receives their number, of which at most `capacity` are written. */
RGL_API rgl_status rgl_world_list_stale_statics(const rgl_world *world,
                                                rgl_instance_index *instances, uint32_t capacity,
                                                uint32_t *count, rgl_error *error);

/* A heat map: white where a colour meets its target, full red where it is too bright by 64 or more,
 * and full blue where it is as much too dark. */
RGL_API void rgl_colors_to_heat(const uint32_t *colors, const uint32_t *target, uint32_t count,
                                uint32_t *heat);

#ifdef __cplusplus
}
#endif

#endif
