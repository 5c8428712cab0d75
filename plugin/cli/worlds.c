#include "command.h"

#include <stdio.h>

static int run(const Arguments *arguments)
{
    rgl_error error;
    rgl_game *game = NULL;
    if (rgl_game_open(arguments->operands[0], arguments->values[OPTION_ROOT], &game, &error))
        return report(&error);
    printf("%5s  %-13s %-8s %-13s %s\n", "World", "Map", "Kind", "Palette", "Terrain");
    rgl_world_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; rgl_game_get_world(game, i, &entry, NULL) == RGL_OK; i++)
        printf("%5u  %-13s %-8s %-13s %s%s\n", entry.id, entry.map, entry.label, entry.palette,
               entry.terrain[0] ? entry.terrain : "-", entry.map_path ? "" : "  (map missing)");
    rgl_game_close(game);
    return EXIT_DONE;
}

const Command WORLDS_COMMAND = {
    .name = "worlds",
    .synopsis = "ROOT",
    .summary = "List the worlds of a game",
    .details = "ROOT is the game folder, the folder around it, or a map in it. One map can serve\n"
               "several worlds, such as day and night; give their ids to --world.",
    .operand_count = 1,
    .allowed = ALLOW(OPTION_ROOT),
    .run = run,
};
