#include "progress.h"

#include "display.h"

#include "base/bits.h"
#include "format/text/number.h"

#include <unistd.h>

/* A terminal echoes Ctrl-C as two characters after the bar. */
enum { BAR_WIDTH = 24, ECHO_WIDTH = 2 };

/* Work that ends sooner would only make the bar flicker. */
static const double seconds_before_bar = 0.3;

static bool wants_bar;
static int shown_width;

/* Spaces wipe out what was there, because not every terminal has a code for that. */
static void overwrite_line(const char *line, int least_width)
{
    int columns = 80, rows;
    cli_terminal_size(stderr, &columns, &rows);
    int room = OM_MAX(columns - 1, 1);
    shown_width = fprintf(stderr, "\r%-*.*s", OM_MIN(least_width, room), room, line) - 1;
}

static void draw_bar(const omino_progress *progress)
{
    char line[160], bar[BAR_WIDTH + 1] = {0};
    if (progress->total) {
        double share = (double)progress->done / (double)progress->total;
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '.';
        snprintf(line, sizeof line, "[%s] %3d%%  %.1f s  %s", bar, (int)(100 * share),
                 progress->seconds, progress->stage);
    } else {
        snprintf(line, sizeof line, "%.1f s  %s  %s", progress->seconds, progress->stage,
                 progress->done ? om_grouped(progress->done).text : "");
    }
    overwrite_line(line, shown_width);
}

static bool on_progress(const omino_progress *progress, void *context)
{
    (void)context;
    if (wants_bar && progress->seconds >= seconds_before_bar)
        draw_bar(progress);
    return !cli_interrupted();
}

void cli_progress_attach(omino_run *run, bool quiet)
{
    wants_bar = !quiet && isatty(STDERR_FILENO);
    run->progress = on_progress;
}

void cli_progress_clear(void)
{
    if (shown_width > 0) {
        overwrite_line("", shown_width + ECHO_WIDTH);
        fputc('\r', stderr);
    }
    shown_width = 0;
}
