#include "interrupt.h"

#include "report.h"

#include "format/text/output.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* `timeout` and some shells deliver one signal twice, so only a clearly later one kills. */
enum { ECHO_MS = 300, SIGNAL_STATUS_BASE = 128 };

struct draft {
    struct draft *next;
    char path[PATH_MAX];
};

static struct draft *_Atomic drafts;
static atomic_bool is_catching;
static atomic_llong caught_at_ms;
static atomic_int caught_signal;

static void end_by(int number)
{
    for (const struct draft *draft = drafts; draft; draft = draft->next)
        unlink(draft->path);
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long now_ms = now.tv_sec * 1000LL + now.tv_nsec / 1000000 + 1, first_ms = 0;
    if (is_catching && atomic_compare_exchange_strong(&caught_at_ms, &first_ms, now_ms))
        caught_signal = number;
    else if (!is_catching || now_ms - first_ms > ECHO_MS)
        end_by(number);
}

void cli_watch_signal(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                  NULL);
}

void cli_watch_signals(void)
{
    cli_watch_signal(SIGINT);
    cli_watch_signal(SIGTERM);
    cli_watch_signal(SIGHUP);
}

void cli_watch_output(const char *path, int others)
{
    struct draft found = {drafts};
    if (!om_draft_path(path, others, found.path))
        return;
    struct draft *kept = malloc(sizeof *kept);
    if (!kept)
        cli_fail("out of memory");
    *kept = found;
    drafts = kept;
}

void cli_catch_interrupt(void)
{
    is_catching = true;
}

bool cli_interrupted(void)
{
    return caught_signal != 0;
}

const char *cli_interrupt_name(void)
{
    return caught_signal == SIGTERM ? "SIGTERM" : caught_signal == SIGHUP ? "SIGHUP" : "Ctrl-C";
}

int cli_interrupt_status(int otherwise)
{
    return caught_signal ? SIGNAL_STATUS_BASE + caught_signal : otherwise;
}

void cli_end_if_interrupted(void)
{
    if (caught_signal)
        end_by(caught_signal);
}
