/* ROB: an archive of the models that one map places. */
#pragma once

#include "base/hash.h"
#include "base/memory.h"

enum {
    SEGMENT_POINT_SAMPLED = 1,
    SEGMENT_KEYED = 2,
    OPAQUE = 255,
};

typedef struct Segment {
    Name name;
    uint8_t opacity; /* 1..253, or OPAQUE. */
    uint8_t attributes;
    Bytes model; /* Empty where the model is a loose .3DC file. */
} Segment;

typedef struct Archive {
    ARRAY(Segment) segments;
    IndexTable by_name;
} Archive;

bool rob_decode(Bytes file, Archive *archive, Error *error);

/* The first segment of that name, as in the engine, or NULL. */
const Segment *archive_find(const Archive *archive, const Name *name);
void archive_free(Archive *archive);
