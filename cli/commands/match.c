#include "command.h"
#include "games/options.h"
#include "progress.h"
#include "report.h"
#include "versus/match_report.h"

#include "agent/evaluate.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <string.h>

enum { DEFAULT_GAMES = 10, DEFAULT_MAX_PIECES = 1000, MOST_MILLISECONDS = 3600000 };

struct job {
    struct versus_table table;
    const char *log, *replay;
    bool takes_stdout; /* for one of those, so there is no report */
    uint64_t games;
};

/* ---- Options ---- */

static double read_seconds(const struct cli_call *call, const char *name, double fallback,
                           double least)
{
    return cli_real(call, name, fallback, least, MOST_MILLISECONDS) / 1000;
}

static void read_options(const struct cli_call *call, struct job *job)
{
    omino_error error;
    job->games =
        cli_count(call, "games", call->operand_count == 1 ? 1 : DEFAULT_GAMES, 1, OM_MAX_GAMES);
    job->table.max_pieces = cli_count(call, "max-pieces", DEFAULT_MAX_PIECES, 1, 1000000000);
    job->table.conditions =
        (struct versus_conditions){.think = read_seconds(call, "think", 100, 0),
                                   .slack = read_seconds(call, "slack", 10, 0),
                                   .timeout = read_seconds(call, "timeout", 3000, 1),
                                   .core = -1};
    if (cli_flag(call, "core")) {
        job->table.conditions.core = (int)cli_count(call, "core", 0, 0, CPU_SETSIZE - 1);
        cli_require(versus_check_core(job->table.conditions.core, &error), &error);
    }
    job->log = cli_read_output(call, "log", &job->takes_stdout);
    job->replay = cli_read_output(call, "output", &job->takes_stdout);
    job->table.records = job->replay != NULL;
}

/* ---- The match ---- */

static omino_status seat_bots(struct job *job, omino_error *error)
{
    struct versus_table *table = &job->table;
    for (int i = 0; i < table->side_count; i++) {
        struct versus_seat *seat = &table->sides[i].seat;
        seat->conditions = &job->table.conditions;
        seat->number = i + 1;
        OM_TRY(versus_seat_take(seat, table->call->operands[i], error));
    }
    return OMINO_OK;
}

static void play_games(struct job *job)
{
    struct versus_table *table = &job->table;
    char score[64];
    while (table->games < job->games && !cli_interrupted()) {
        uint64_t steps = table->side_count == 1 ? table->max_pieces : 1;
        snprintf(score, sizeof score, "%" PRIu64 " to %" PRIu64, table->sides[0].wins,
                 table->sides[1].wins);
        om_run_stage(&table->run, table->side_count == 1 ? "playing" : score, job->games * steps);
        om_run_advance(&table->run, table->games * steps);
        versus_play_game(table);
    }
    om_run_stage(&table->run, "done", 0);
}

/* A match may be long, so its log grows in a file without a name, which no kill can leave behind.
 */
static FILE *open_log(const char *path)
{
    if (!path)
        return NULL;
    if (strcmp(path, "-") == 0)
        return stdout;
    FILE *log = tmpfile();
    if (!log)
        cli_fail("--log: cannot make a temporary file: %s", strerror(errno));
    fcntl(fileno(log), F_SETFD, FD_CLOEXEC);
    return log;
}

static omino_status copy_log(FILE *file, const void *content, omino_error *error)
{
    const struct versus_conditions *conditions = content;
    FILE *log = conditions->log;
    char bytes[BUFSIZ];
    bool is_whole = fseek(log, 0, SEEK_SET) == 0;
    while (is_whole && !feof(log) && !ferror(log))
        fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, log), file);
    if (!is_whole || ferror(log))
        return om_bad_input(error, "--log: cannot write a temporary file; is /tmp full?");
    return OMINO_OK;
}

static omino_status play_match(struct job *job, omino_error *error)
{
    struct versus_table *table = &job->table;
    table->conditions.started = om_clock();
    omino_status status = seat_bots(job, error);
    if (status == OMINO_OK)
        play_games(job);
    table->seconds = om_clock() - table->conditions.started;
    for (int i = 0; i < table->side_count; i++)
        versus_seat_leave(&table->sides[i].seat);
    cli_progress_clear();
    return status;
}

/* Complains and goes on, because one file that fails must not cost the other. */
static bool write_output(const char *path, om_writer_fn *write_content, const void *content)
{
    omino_error error;
    bool is_written = om_write_file(path, write_content, content, &error) == OMINO_OK;
    if (!is_written)
        cli_complain("%s", error.message);
    return is_written;
}

/* False if a file could not be written. */
static bool report(const struct job *job)
{
    const struct versus_table *table = &job->table;
    if (table->call->json)
        versus_print_json(table);
    else if (!job->takes_stdout)
        versus_print_text(table);
    if (table->replay.is_cut)
        cli_remark(table->call, "the replay ends after %d pages", OM_FUMEN_MAX_PAGES);
    if (cli_interrupted())
        cli_remark(table->call, "Ctrl-C ended the match; these are the games so far");
    bool is_written = true;
    if (job->log && table->conditions.log != stdout)
        is_written &= write_output(job->log, copy_log, &table->conditions);
    if (job->replay)
        is_written &= write_output(job->replay, versus_write_replay, &table->replay);
    return is_written;
}

static int run_match(struct cli_call *call)
{
    versus_require_json();
    static struct job job;
    struct versus_table *table = &job.table;
    table->call = call;
    table->side_count = call->operand_count;
    read_options(call, &job);
    omino_error error;
    cli_require(om_setup_init(&table->setup, &om_guideline_rules, 0, 0, -1, &error), &error);
    cli_require(om_run_start(&table->run, &call->run, INFINITY, &error), &error);
    table->conditions.log = open_log(job.log);
    cli_catch_interrupt();
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, bots could not be waited for */
    cli_require(play_match(&job, &error), &error);
    bool is_written = report(&job);
    versus_replay_free(&table->replay);
    return !is_written ? CLI_BAD : cli_interrupted() ? CLI_INTERRUPTED : CLI_DONE;
}

static const struct cli_option options[] = {
    {"games", "N", "how many games (default: 10, or 1 for one bot)"},
    {"max-pieces", "N", "a game is drawn after this many pieces a side (default 1000)"},
    {"think", "MS", "the time from 'start' or 'play' to the reply (default 100)"},
    {"slack", "MS", "a reply that is later than this counts as an overrun (default 10)"},
    {"timeout", "MS", "a reply or a start-up that is later than this forfeits (default 3000)"},
    {"core", "N", "keep the bots on this core, counted from 0"},
    {"log", "FILE", "write every message, with its time"},
    {"output", "REPLAY", "write the games as a fumen", 'o'},
    {NULL},
};

const struct cli_command cli_match_command = {
    .name = "match",
    .job = CLI_GAMES,
    .rank = 5,
    .summary = "referee one or two bots that speak the Tetris Bot Protocol",
    .operands = "BOT_COMMAND [BOT_COMMAND]",
    .description =
        "Plays one bot alone, or two against each other, under the guideline rules. Both get the\n"
        "same pieces and the same time; they think in turn, and the other is stopped meanwhile.\n"
        "Every move and spin is checked. A bot that crashes, hangs, floods the referee or has no\n"
        "legal move forfeits that game, and plays the next.\n"
        "\n"
        "A command is split at spaces, with quotes as in a shell, but no shell runs it.\n",
    .examples = "  omino match 'omino bot' --think 20 --max-pieces 500 -o replay.txt\n"
                "  omino match 'omino bot' 'python3 my_bot.py' --games 50 --core 0 --log log.txt\n",
    .options = options,
    .shared = CLI_SEED,
    .run = run_match,
};
