#include "command.h"
#include "progress.h"
#include "report.h"
#include "versus/table.h"

#include "agent/statistics.h"
#include "format/number.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <string.h>

enum { DEFAULT_GAMES = 10, DEFAULT_MAX_PIECES = 1000, MOST_MILLISECONDS = 3600000 };

struct job {
    struct versus_table table;
    struct versus_conditions conditions;
    const char *log, *replay;
    uint64_t games;
    double seconds;
    omino_status replay_status; /* a replay that fails must not cost the log */
    omino_error replay_error;
};

/* ---- Options ---- */

static double read_seconds(const struct cli_call *call, const char *name, double fallback,
                           double least)
{
    return cli_real(call, name, fallback, least, MOST_MILLISECONDS) / 1000;
}

static bool is_stdout(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static void read_options(const struct cli_call *call, struct job *job)
{
    omino_error error;
    job->games =
        cli_count(call, "games", call->operand_count == 1 ? 1 : DEFAULT_GAMES, 1, OM_MAX_GAMES);
    job->table.max_pieces = cli_count(call, "max-pieces", DEFAULT_MAX_PIECES, 1, 1000000000);
    job->conditions = (struct versus_conditions){.think = read_seconds(call, "think", 100, 0),
                                                 .slack = read_seconds(call, "slack", 10, 0),
                                                 .timeout = read_seconds(call, "timeout", 3000, 1),
                                                 .core = -1};
    if (cli_flag(call, "core")) {
        job->conditions.core = (int)cli_count(call, "core", 0, 0, CPU_SETSIZE - 1);
        cli_require(versus_check_core(job->conditions.core, &error), &error);
    }
    job->log = cli_text(call, "log", NULL);
    job->replay = cli_text(call, "output", NULL);
    job->table.records = job->replay != NULL;
    if (call->json && (is_stdout(job->log) || is_stdout(job->replay)))
        cli_fail("--json needs stdout to itself; name a file instead of -");
    if (job->log)
        cli_require(om_check_writable(job->log, &error), &error);
    if (job->replay)
        cli_require(om_check_writable(job->replay, &error), &error);
}

/* ---- Reports ---- */

static double ratio(double amount, uint64_t count)
{
    return count ? amount / (double)count : 0;
}

enum figure {
    WINS,
    LOSSES,
    FORFEITS,
    PIECES,
    ATTACK,
    ILLEGAL,
    OVERRUNS,
    TIME,
    CPU,
    NODES,
    FIGURES
};

static const struct {
    const char *key, *heading;
    int decimals;
} figures[FIGURES] = {
    [WINS] = {"wins", "wins"},
    [LOSSES] = {"losses", "losses"},
    [FORFEITS] = {"forfeits", "forfeits"},
    [PIECES] = {"pieces", "pieces"},
    [ATTACK] = {"attack_per_piece", "attack a piece", 3},
    [ILLEGAL] = {"illegal_moves", "illegal moves"},
    [OVERRUNS] = {"overruns", "overruns"},
    [TIME] = {"ms_per_move", "ms a move", 1},
    [CPU] = {"cpu_ms_per_move", "CPU ms a move", 1},
    [NODES] = {"nodes_per_move", "nodes a move"},
};

static double figure_of(const struct versus_side *side, enum figure figure)
{
    const struct versus_seat *seat = &side->seat;
    const double values[FIGURES] = {[WINS] = (double)side->wins,
                                    [LOSSES] = (double)side->losses,
                                    [FORFEITS] = (double)side->forfeits,
                                    [PIECES] = (double)side->pieces,
                                    [ATTACK] = ratio((double)side->attack, side->pieces),
                                    [ILLEGAL] = (double)side->illegal_moves,
                                    [OVERRUNS] = (double)seat->overruns,
                                    [TIME] = ratio(1000 * seat->seconds, seat->replies),
                                    [CPU] = ratio(1000 * seat->process.cpu_seconds, seat->replies),
                                    [NODES] = round(ratio(seat->nodes, seat->replies))};
    return values[figure];
}

/* 0 if there is only one side. */
static uint64_t decided_games(const struct versus_table *table)
{
    return table->sides[0].wins + table->sides[1].wins;
}

static void print_json_incidents(const struct versus_table *table, struct om_json *json)
{
    om_json_array(json, "incidents");
    for (size_t i = 0; i < table->incident_count; i++) {
        const struct versus_incident *incident = &table->incidents[i];
        om_json_object(json, NULL);
        om_json_integer(json, "game", (int64_t)incident->game);
        om_json_integer(json, "piece", (int64_t)incident->piece);
        om_json_integer(json, "bot", incident->side + 1);
        om_json_string(json, "kind", incident->is_forfeit ? "forfeit" : "illegal_move");
        om_json_string(json, "reason", incident->reason.message);
        om_json_end(json);
    }
    om_json_end(json);
}

static void print_json(const struct job *job)
{
    const struct versus_table *table = &job->table;
    struct om_json json = cli_json_begin(table->call);
    om_json_array(&json, "commands");
    for (int i = 0; i < table->side_count; i++)
        om_json_string(&json, NULL, table->call->operands[i]);
    om_json_end(&json);
    om_json_array(&json, "names");
    for (int i = 0; i < table->side_count; i++)
        om_json_string(&json, NULL, table->sides[i].seat.name);
    om_json_end(&json);
    om_json_real(&json, "think", cli_real(table->call, "think", 100, 0, MOST_MILLISECONDS));
    om_json_integer(&json, "max_pieces", (int64_t)table->max_pieces);
    om_json_string(&json, "stopped", cli_interrupted() ? "interrupt" : "done");
    om_json_integer(&json, "games", (int64_t)table->games);
    om_json_integer(&json, "draws", (int64_t)table->draws);
    for (int figure = 0; figure < FIGURES; figure++) {
        om_json_array(&json, figures[figure].key);
        for (int i = 0; i < table->side_count; i++)
            om_json_real(&json, NULL, figure_of(&table->sides[i], figure));
        om_json_end(&json);
    }
    if (decided_games(table)) {
        struct om_interval interval = om_win_interval(table->sides->wins, decided_games(table));
        om_json_array(&json, "win_rate_ci95");
        om_json_real(&json, NULL, interval.low);
        om_json_real(&json, NULL, interval.high);
        om_json_end(&json);
    } else {
        om_json_string(&json, "win_rate_ci95", NULL);
    }
    print_json_incidents(table, &json);
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
}

static void print_verdict(const struct versus_table *table)
{
    const struct versus_side *first = table->sides;
    uint64_t decided = decided_games(table);
    if (table->side_count == 1) {
        printf("%s survived %" PRIu64 " of %" PRIu64 ".\n", first->seat.name, table->draws,
               table->games);
    } else if (!decided) {
        puts("No game was decided.");
    } else {
        struct om_interval interval = om_win_interval(first->wins, decided);
        printf("Bot 1 won %" PRIu64 " of %" PRIu64 " decided, with %" PRIu64
               " drawn: %.1f %% (95 %% interval: %.1f to %.1f).\n%s\n",
               first->wins, decided, table->draws, 100 * ratio((double)first->wins, decided),
               100 * interval.low, 100 * interval.high,
               interval.low > 0.5    ? "Bot 1 is the stronger."
               : interval.high < 0.5 ? "Bot 2 is the stronger."
                                     : "Chance could explain that.");
    }
}

static void print_text(const struct job *job)
{
    const struct versus_table *table = &job->table;
    printf("%s game%s of at most %s pieces, %g ms a move, seed %" PRIu64 "\n\n%-14s",
           om_grouped(table->games).text, table->games == 1 ? "" : "s",
           om_grouped(table->max_pieces).text, 1000 * job->conditions.think, table->run.given.seed,
           "");
    int widths[VERSUS_MOST_SIDES] = {0};
    for (int i = 0; i < table->side_count; i++) {
        char title[80];
        int length = snprintf(title, sizeof title, "%d: %s", i + 1, table->sides[i].seat.name);
        widths[i] = OM_MAX(length, 9) + 3;
        printf("%*s", widths[i], title);
    }
    for (int figure = table->side_count == 1 ? LOSSES : WINS; figure < FIGURES; figure++) {
        printf("\n%-14s", figures[figure].heading);
        for (int i = 0; i < table->side_count; i++)
            printf("%*.*f", widths[i], figures[figure].decimals,
                   figure_of(&table->sides[i], figure));
    }
    printf("\n\n");
    print_verdict(table);
}

/* ---- The match ---- */

static omino_status seat_bots(struct job *job, omino_error *error)
{
    struct versus_table *table = &job->table;
    for (int i = 0; i < table->side_count; i++) {
        struct versus_seat *seat = &table->sides[i].seat;
        seat->conditions = &job->conditions;
        seat->number = i + 1;
        OM_TRY(versus_split_command(table->call->operands[i], &seat->words, error));
        const char *slash = strrchr(seat->words[0], '/');
        snprintf(seat->name, sizeof seat->name, "%s", slash ? slash + 1 : seat->words[0]);
        OM_TRY(versus_seat_launch(seat, error));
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

/* An om_writer_fn, because the log is written while the games are played. `log` may be NULL. */
static omino_status play_match(FILE *log, const void *content, omino_error *error)
{
    struct job *job = *(struct job *const *)content;
    if (log && log != stdout)
        fcntl(fileno(log), F_SETFD, FD_CLOEXEC);
    job->conditions.log = log;
    job->conditions.started = om_clock();
    omino_status status = seat_bots(job, error);
    if (status == OMINO_OK)
        play_games(job);
    job->seconds = om_clock() - job->conditions.started;
    for (int i = 0; i < job->table.side_count; i++)
        versus_seat_leave(&job->table.sides[i].seat);
    cli_progress_clear();
    if (status != OMINO_OK)
        return status;
    if (job->table.call->json)
        print_json(job);
    else if (!is_stdout(job->log) && !is_stdout(job->replay))
        print_text(job);
    if (job->table.replay.is_cut)
        cli_remark(job->table.call, "the replay ends after %d pages", OM_FUMEN_MAX_PAGES);
    if (job->replay)
        job->replay_status =
            om_write_file(job->replay, versus_write_replay, &job->table.replay, &job->replay_error);
    return OMINO_OK;
}

static int run_match(struct cli_call *call)
{
    versus_require_json();
    struct job job = {.table = {.call = call, .side_count = call->operand_count}}, *running = &job;
    read_options(call, &job);
    omino_error error;
    cli_require(om_setup_init(&job.table.setup, &om_guideline_rules, 0, 0, -1, &error), &error);
    cli_require(om_run_start(&job.table.run, &call->run, INFINITY, &error), &error);
    cli_catch_interrupt();
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, bots could not be waited for */
    omino_status status = job.log ? om_write_file(job.log, play_match, &running, &error)
                                  : play_match(NULL, &running, &error);
    versus_replay_free(&job.table.replay);
    free(job.table.incidents);
    cli_require(status, &error);
    cli_require(job.replay_status, &job.replay_error);
    if (cli_interrupted())
        cli_remark(call, "Ctrl-C ended the match; these are the games so far");
    return cli_interrupted() ? CLI_INTERRUPTED : CLI_DONE;
}

static const struct cli_option options[] = {
    {"games", "N", "how many games (default: 10, or 1 for one bot)"},
    {"max-pieces", "N", "a game is drawn after this many pieces a side (default 1000)"},
    {"think", "MS", "the time from 'start' or 'play' to the reply (default 100)"},
    {"slack", "MS", "a reply that is later than this counts as an overrun (default 10)"},
    {"timeout", "MS", "one that is later than this forfeits the game (default 3000)"},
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
