#include "command.h"
#include "files.h"
#include "games/clock.h"
#include "games/options.h"
#include "progress.h"
#include "report.h"
#include "versus/table.h"

#include "agent/evaluate.h"
#include "format/text/command_line.h"

#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 10, DEFAULT_MAX_PIECES = 1000 };

struct job {
    struct versus_table table;
    const char *log, *replay;
    bool takes_stdout; /* for one of those, so there is no report */
    uint64_t games;
    struct om_journal journal; /* of `log` */
};

/* ---- Options ---- */

static double read_seconds(const struct cli_call *call, const char *name, double fallback,
                           double least)
{
    return cli_real(call, name, fallback, least, CLI_MOST_MILLISECONDS) / 1000;
}

/* A bot's script or weights must not be overwritten. A bare word, such as "bot", is seldom a file.
 */
static void protect_bot_files(const struct cli_call *call, const char *command)
{
    char **words;
    omino_error error;
    cli_require(om_split_command(command, &words, &error), &error);
    for (char **word = words; *word; word++) {
        const char *value = **word == '-' ? strchr(*word, '=') : NULL;
        if (strpbrk(*word, "./"))
            cli_protect_input(call, value ? value + 1 : *word);
    }
    free(words);
}

static void read_asked_at_once(const struct cli_call *call, struct versus_table *table)
{
    const char *given;
    for (int i = 0; (given = cli_text_at(call, "ask-at-once", i)); i++) {
        if (*given < '1' || *given > '0' + table->side_count || given[1])
            cli_fail("--ask-at-once: '%.40s' is no bot's number; give %s", given,
                     table->side_count == 1 ? "1" : "1 or 2");
        table->sides[*given - '1'].seat.clock.asks_at_once = true;
    }
}

static void read_options(const struct cli_call *call, struct job *job)
{
    omino_error error;
    bool plays_one = call->operand_count == 1 || cli_flag(call, "game");
    job->games = cli_count(call, "games", plays_one ? 1 : DEFAULT_GAMES, 1, OM_MAX_GAMES);
    job->table.first_game = cli_count(call, "game", 1, 1, OM_MAX_GAMES);
    job->table.judges_spins = cli_choice(call, "spins", om_spin_judges, 0);
    read_asked_at_once(call, &job->table);
    job->table.max_pieces = cli_count(call, "max-pieces", DEFAULT_MAX_PIECES, 1, 1000000000);
    job->table.conditions = (struct versus_conditions){
        .rules = cli_read_kick_rules(call),
        .states_rule_set = cli_flag(call, "rules") || cli_flag(call, "kicks"),
        .time = {.think = read_seconds(call, "think", 100, 0),
                 .slack = read_seconds(call, "slack", 10, 0),
                 .timeout = read_seconds(call, "timeout", 3000, 1)},
        .core = -1};
    if (cli_flag(call, "core")) {
        job->table.conditions.core = (int)cli_count(call, "core", 0, 0, CPU_SETSIZE - 1);
        cli_require(versus_check_core(job->table.conditions.core, &error), &error);
    }
    for (int i = 0; i < call->operand_count; i++)
        protect_bot_files(call, call->operands[i]);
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

/* Once the bots have started, so that a mistyped command leaves the old log. */
static omino_status open_log(struct job *job, omino_error *error)
{
    if (job->log) {
        OM_TRY(om_journal_open(&job->journal, job->log, error));
        job->table.conditions.log = &job->journal;
    }
    return OMINO_OK;
}

static omino_status play_match(struct job *job, omino_error *error)
{
    struct versus_table *table = &job->table;
    table->conditions.started = om_clock();
    omino_status status = seat_bots(job, error);
    if (status == OMINO_OK)
        status = open_log(job, error);
    if (status == OMINO_OK)
        play_games(job);
    table->seconds = om_clock() - table->conditions.started;
    for (int i = 0; i < table->side_count; i++)
        versus_seat_leave(&table->sides[i].seat);
    cli_progress_clear();
    return status;
}

static bool save_all(struct job *job)
{
    const struct versus_table *table = &job->table;
    omino_error error;
    bool saved = !job->log || cli_succeeded(om_journal_close(&job->journal, &error), &error);
    if (job->replay && cli_interrupted() && !table->sides[0].pieces && !table->games)
        cli_remark(table->call, "no piece was played, so no replay was written");
    else if (job->replay)
        saved &= cli_succeeded(om_write_file(job->replay, om_write_replay, &table->replay, &error),
                               &error);
    return saved;
}

static struct om_match_report result_of(const struct versus_table *table)
{
    struct om_match_report result = {.rules = table->conditions.rules,
                                     .time = table->conditions.time,
                                     .max_pieces = table->max_pieces,
                                     .first_game = table->first_game,
                                     .judges_spins = table->judges_spins,
                                     .seed = table->run.given.seed,
                                     .side_count = table->side_count,
                                     .games = table->games,
                                     .draws = table->draws,
                                     .incidents = table->incidents,
                                     .incident_count = table->incident_count,
                                     .seconds = table->seconds,
                                     .abort = cli_interrupted() ? OM_CANCELLED : OM_NOT_ABORTED};
    for (int i = 0; i < table->side_count; i++) {
        const struct versus_side *side = &table->sides[i];
        result.sides[i] = (struct om_match_side){.name = side->seat.name,
                                                 .wins = side->wins,
                                                 .losses = side->losses,
                                                 .forfeits = side->forfeits,
                                                 .illegal_moves = side->illegal_moves,
                                                 .pieces = side->pieces,
                                                 .attack = side->attack,
                                                 .clock = side->seat.clock,
                                                 .cpu_seconds = side->seat.process.cpu_seconds,
                                                 .nodes = side->seat.nodes};
    }
    return result;
}

static void print_json(const struct cli_call *call, const struct om_match_report *result)
{
    struct om_json json = cli_json_begin(call);
    om_json_array(&json, "commands");
    for (int i = 0; i < call->operand_count; i++)
        om_json_string(&json, NULL, call->operands[i]);
    om_json_end(&json);
    om_json_match(&json, result);
    om_json_end(&json);
}

/* Two faults are more often a matter of settings than of the bot. */
static void advise(const struct versus_table *table, const struct versus_side *side)
{
    const struct versus_seat *seat = &side->seat;
    const struct om_turn_clock *clock = &seat->clock;
    /* A busy machine alone makes a few replies late. */
    bool is_often_late = 10 * clock->overruns > clock->replies;
    if (is_often_late && !clock->asks_at_once && clock->control.think > 0)
        cli_remark(
            table->call,
            "bot %d (%s) often overran. It is asked with %d %% of --think left; if it thinks only "
            "when asked, give --ask-at-once %d",
            seat->number, seat->name, 100 - OM_PERCENT_BEFORE_ASKING, seat->number);
    if (side->wrong_spins)
        cli_remark(table->call,
                   "bot %d (%s) named a wrong spin; --spins referee would take such moves",
                   seat->number, seat->name);
}

static void report(const struct job *job)
{
    const struct versus_table *table = &job->table;
    struct om_match_report result = result_of(table);
    if (table->call->json)
        print_json(table->call, &result);
    else if (!job->takes_stdout)
        om_print_match(stdout, &result);
    for (int i = 0; i < table->side_count; i++)
        advise(table, &table->sides[i]);
    if (table->replay.is_cut)
        cli_remark(table->call, "the replay ends after %d pages", OM_FUMEN_MAX_PAGES);
    if (cli_interrupted())
        cli_remark(table->call, "%s ended the match; these are the games so far",
                   cli_interrupt_name());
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
    cli_require(om_setup_init(&table->setup, table->conditions.rules, 0, 0, -1, &error), &error);
    cli_require(om_run_start(&table->run, &call->run, INFINITY, &error), &error);
    cli_catch_interrupt();
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, bots could not be waited for */
    cli_require(play_match(&job, &error), &error);
    bool saved = save_all(&job);
    report(&job);
    om_replay_free(&table->replay);
    return saved ? CLI_DONE : CLI_BAD;
}

static const struct cli_option options[] = {
    CLI_KICK_RULES_OPTIONS,
    {"games", "N", "how many games (default: 10, or 1 for one bot)"},
    {"game", "N", "play this game of the seed again, counted from 1; --games goes on from it"},
    {"max-pieces", "N", "a game is drawn after this many pieces a side (default 1000)"},
    {"think", "MS", "the time from 'start' or 'play' to the reply (default 100)"},
    {"slack", "MS", "a reply that is later than this counts as an overrun (default 10)"},
    {"timeout", "MS", "a reply or a start-up that is later than this forfeits (default 3000)"},
    {"ask-at-once", "N", "bot N thinks only when asked, so ask it at once; may repeat",
     .repeats = true},
    {"spins", "WHO", "bot (the default) must name each spin rightly; referee works it out",
     .choices = om_spin_judges},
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
        "Plays one bot alone, or two against each other. Both get the same pieces and the same\n"
        "time; they think in turn, and the other is stopped meanwhile.\n"
        "Every move and spin is checked. A bot that crashes, hangs, floods the referee or has no\n"
        "legal move forfeits that game, and plays the next.\n"
        "\n"
        "A command is split at spaces, with quotes as in a shell, but no shell runs it.\n",
    .examples =
        "  omino match 'omino bot' --think 20 --max-pieces 500 -o replay.txt\n"
        "  omino match 'omino bot' 'python3 my_bot.py' --games 50 --core 0 --log log.txt\n"
        "  omino match 'omino bot' ./other_bot --rules tetrio --spins referee --ask-at-once 2\n",
    .options = options,
    .shared = CLI_SEED,
    .run = run_match,
};
