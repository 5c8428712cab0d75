#include "command.h"

#include <stdio.h>

static int save(rgl_world *world)
{
    rgl_error error;
    rgl_save_report saved = {.size = sizeof saved};
    if (rgl_world_save(world, NULL, &saved, &error)) {
        report(&error);
        return EXIT_FAILED;
    }
    for (uint32_t i = 0; i < saved.warning_count; i++)
        report_warning(saved.warnings[i]);
    if (saved.map_written)
        printf("%s: patched\n", saved.map_path);
    if (saved.ini_written)
        printf("%s: patched\n", saved.ini_path);
    if (!saved.map_written && !saved.ini_written)
        printf("%s: has this patch already\n", saved.map_path);
    return EXIT_DONE;
}

static int run(const Arguments *arguments)
{
    rgl_error error;
    rgl_patch *patch = NULL;
    rgl_patch_info wanted = {.size = sizeof wanted};
    rgl_world *world = NULL;
    rgl_open_options options = {
        .size = sizeof options, .has_world = 1, .root = arguments->values[OPTION_ROOT]};
    bool failed = rgl_patch_read(arguments->operands[1], &patch, &error) ||
                  rgl_patch_get_info(patch, &wanted, &error);
    options.world = wanted.world;
    int status = EXIT_USAGE;
    if (parse_count(arguments, OPTION_WORLD, &options.world)) {
        failed = failed || rgl_world_open(arguments->operands[0], &options, &world, &error) ||
                 rgl_world_apply_patch(world, patch, NULL, &error);
        status = failed ? report(&error) : save(world);
    }
    rgl_world_close(world);
    rgl_patch_close(patch);
    return status;
}

const Command PATCH_COMMAND = {
    .name = "patch",
    .synopsis = "SOURCE PATCH.json",
    .summary = "Apply a light patch to the game's files",
    .details = "SOURCE is the game folder or an .RGM map; the patch names its world. A patch that\n"
               "does not fit is refused, and applying one twice changes nothing. The first\n"
               "overwrite of a file keeps a backup, which `rglight restore` brings back.",
    .operand_count = 2,
    .allowed = ALLOW(OPTION_ROOT) | ALLOW(OPTION_WORLD),
    .run = run,
};
