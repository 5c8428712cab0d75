/* Input past these is refused. Each is far above the shipped game; docs/formats.md lists them. */
#pragma once

#include <stdint.h>

enum {
    MAX_FILE_BYTES = 256 << 20,
    MAX_INI_BYTES = 1 << 20,
    MAX_PATCH_BYTES = 32 << 20,
    MAX_WORLDS = 1024,
    MAX_SECTION_RECORDS = 100000,
    MAX_TABLE_ENTRIES = 2 * MAX_SECTION_RECORDS,
    MAX_JSON_VALUES = 1 << 24,
    MAX_MODEL_ELEMENTS = 1 << 20, /* Vertices, or corners, of one model. */
    MAX_WORLD_CORNERS = 1 << 24,  /* Over all instances. */
    MAX_ROPE_LINKS = 10000,       /* In a world. Further ones are left out, with a warning. */
    MAX_PICTURE_SIDE = 8192,
    MAX_TEXTURE_SIDE = 1024,
    MAX_WORLD_TEXELS = 1 << 27,
    MAX_SELECTED_LIGHTS = 1 << 24, /* Summed over all instances. */
    MAX_WARNINGS = 1000,
};

/* Corners times the lights that reach them, in one bake. */
#define MAX_BAKE_PAIRS (UINT64_C(1) << 32)
