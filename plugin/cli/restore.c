#include "command.h"

#include <stdio.h>

static int run(const Arguments *arguments)
{
    rgl_error error;
    if (rgl_restore_backup(arguments->operands[0], &error))
        return report(&error);
    printf("%s: restored\n", arguments->operands[0]);
    return EXIT_DONE;
}

const Command RESTORE_COMMAND = {
    .name = "restore",
    .synopsis = "FILE",
    .summary = "Bring a map or WORLD.INI back from its backup",
    .details =
        "The backup, FILE.rglight-backup, is from before rglight first overwrote FILE. It stays.",
    .operand_count = 1,
    .run = run,
};
