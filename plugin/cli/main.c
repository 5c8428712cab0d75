#include "command.h"

#include <stdio.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &WORLDS_COMMAND, &INFO_COMMAND,   &BAKE_COMMAND,  &SURFACES_COMMAND, &DIFF_COMMAND,
    &EXPORT_COMMAND, &RENDER_COMMAND, &PATCH_COMMAND, &RESTORE_COMMAND,  NULL};

static void print_overview(FILE *stream)
{
    fprintf(stream, "Usage: rglight COMMAND ...\n\n"
                    "The worlds of Redguard, lit as its Glide engine lights them.\n\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    fprintf(stream,
            "\nSOURCE is the game folder or an .RGM map. `rglight COMMAND --help` says more."
            "\nExit status: 0 done, 1 bad data or a failed write, 2 bad usage.\n");
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *name = argv[1];
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help")) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    if (!strcmp(name, "--version")) {
        printf("rglight %s (ABI %u)\n", rgl_version(), rgl_abi_version());
        return EXIT_DONE;
    }
    for (const Command *const *command = COMMANDS; *command; command++) {
        Arguments arguments;
        if (strcmp(name, (*command)->name) != 0)
            continue;
        if (!parse_arguments(*command, argc - 1, argv + 1, &arguments))
            return EXIT_USAGE;
        if (!arguments.values[OPTION_HELP])
            return (*command)->run(&arguments);
        print_help(*command);
        return EXIT_DONE;
    }
    fprintf(stderr, "rglight: there is no command \"%s\"; `rglight --help` lists them\n", name);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    int status = run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    perror("rglight: standard output");
    /* To diff, 1 means that the tables differ. */
    return argc > 1 && strcmp(argv[1], DIFF_COMMAND.name) == 0 ? EXIT_USAGE : EXIT_FAILED;
}
