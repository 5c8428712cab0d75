#include "command.h"

#include <stdio.h>

static int run(const Arguments *arguments)
{
    const char *path = arguments->values[OPTION_OUTPUT];
    rgl_world *world = NULL;
    rgl_world_info info;
    rgl_error error;
    int status = open_source(arguments, &world, &info);
    if (status != EXIT_DONE)
        return status;
    if (rgl_world_write_glb(world, path, &error))
        status = report(&error);
    else
        printf("%s: %u nodes, %u lights\n", path, info.instance_count, info.light_count);
    rgl_world_close(world);
    return status;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .synopsis = "SOURCE [--world N] -o OUT.glb [--colors TABLE]",
    .summary = "Write the lit world as glTF",
    .details =
        "SOURCE is the game folder, an .RGM map, or a lone .ROB, .3D or .3DC. Materials are\n"
        "unlit, the retained colours are COLOR_0, and the lights are in the scene's extras.",
    .operand_count = 1,
    .allowed = SOURCE_OPTIONS | ALLOW(OPTION_OUTPUT) | ALLOW(OPTION_COLORS),
    .required = ALLOW(OPTION_OUTPUT),
    .run = run,
};
