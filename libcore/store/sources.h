/* The files that one world is made from, read from a game or from a snapshot. */
#pragma once

#include "document/shelf.h"
#include "store/companion_paths.h"

typedef struct ArtFile {
    Name name;
    SourceFile file;
} ArtFile;

typedef struct Sources {
    uint32_t world_id;
    bool as_stored;
    bool npl;
    bool is_software; /* The art is the software renderer's. */
    bool has_skies;   /* The art has the game's fog tables and loose images. */
    const char *root; /* The game's folder. */
    Name map_name;    /* As the world's line in WORLD.INI has it. */
    SourceFile map;
    SourceFile world_ini;
    bool ini_is_apart; /* It is not the game's own. */
    Lineage lineage;   /* Of those two, joined. */
    Stamps stamps[FILE_KIND_COUNT];
    SourceFile system_ini;
    SourceFile terrain;
    ARRAY(ArtFile) art; /* Only what the world uses. */
    IndexTable art_by_name;
    /* Where further art is found. From a snapshot they are empty. */
    Folder art_folder;
    Folder
        art_beside; /* It goes first: that of a map with an archive of its own outside the game. */

    const char *archive_path; /* NULL if there is none. */
    Archive archive;          /* Empty until it is loaded. It has none of rglight's segments. */
    OwnArt own;               /* What the lineage names, and all that was made or taken in since. */
    Pool pool;
} Sources;

typedef struct OpenRequest {
    const char *source;
    const char *root;      /* May be NULL. */
    const char *world_ini; /* May be NULL. */
    const uint32_t *world; /* May be NULL. */
    bool as_stored;
    bool npl;
} OpenRequest;

bool sources_open(const OpenRequest *request, Sources *sources, Warnings *warnings, Error *error);

/* In these two, and in sources_load_art, a missing file is no failure. */
SourceFile sources_kept_art(const Sources *sources, const Name *name);
bool sources_read_art(const Sources *sources, const Name *name, Pool *pool, SourceFile *file,
                      Error *error);
/* The bytes must last as long as the sources. The first file of a name stays. */
bool sources_keep_art(Sources *sources, const Name *name, SourceFile file, Error *error);

/* Reads and keeps it, unless it is kept already. */
bool sources_load_art(Sources *sources, const Name *name, SourceFile *file, Error *error);

/* Lists the game's art again for sources from a snapshot, if that folder is still there. */
bool sources_reach_game(Sources *sources, Error *error);

/* For sources from a snapshot. The files that were in the game's folder are now in `root`. */
bool sources_move_game(Sources *sources, const char *root, Error *error);

/* Fails unless own models can be written for this game. */
static inline bool sources_require_glide(const Sources *sources, Error *error)
{
    return !sources->is_software || fail_without_glide(sources->root, error);
}

/* Both leave it empty if there is none. The first reads into `pool` unless it is loaded. */
bool sources_peek_archive(const Sources *sources, Pool *pool, Archive *archive, Error *error);
bool sources_load_archive(Sources *sources, Error *error);

static inline Shelf sources_shelf(const Sources *sources)
{
    return (Shelf){&sources->archive, &sources->own};
}

/* Copies a model in, and gives its name here: its own, unless another model has that. The archive
 * must be loaded. The sources' pool tells whether memory ran out. */
Name sources_adopt_model(Sources *sources, const OwnModel *model);

/* The first number that is free for added props. The lower ones are the opened props' ids. */
uint32_t sources_first_prop(const Sources *sources);

void sources_free(Sources *sources);
