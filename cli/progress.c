#include "progress.h"

#include "report.h"

#include "base/bits.h"
#include "format/text/number.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

/* Work that ends sooner would only make the bar flicker. */
static const double seconds_before_bar = 0.3;

static atomic_llong first_interrupt_ms;
static bool wants_bar, bar_is_shown;

/* `timeout` and some shells deliver one Ctrl-C twice, so only a clearly later one kills. */
static void on_interrupt(int signal_number)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long now_ms = now.tv_sec * 1000LL + now.tv_nsec / 1000000 + 1, first_ms = 0;
    if (!atomic_compare_exchange_strong(&first_interrupt_ms, &first_ms, now_ms) &&
        now_ms - first_ms > 300) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

void cli_catch_interrupt(void)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
}

bool cli_interrupted(void)
{
    return atomic_load(&first_interrupt_ms) != 0;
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
    int columns = 80, rows;
    cli_terminal_size(stderr, &columns, &rows);
    fprintf(stderr, "\r%.*s\033[K", OM_MAX(columns - 1, 1), line);
    bar_is_shown = true;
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
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}
