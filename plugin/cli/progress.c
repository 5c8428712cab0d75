#include "command.h"

#include <stdio.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 40
};

int32_t show_progress(void *bar, float done)
{
    ProgressBar *state = bar;
    int percent = (int)(done * 100);
    if (percent < state->shown || !isatty(STDERR_FILENO))
        return 0;
    state->shown = percent + 1;
    fprintf(stderr, "\r%s [%-*.*s] %3d%%", state->label, BAR_WIDTH, percent * BAR_WIDTH / 100,
            "########################################", percent);
    return 0;
}

void end_progress(const ProgressBar *bar)
{
    if (bar->shown)
        fputc('\n', stderr);
}
