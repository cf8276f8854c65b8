#include "command.h"
#include "progress.h"
#include "report.h"

#include "base/memory.h"
#include "format/natural_text.h"
#include "format/number.h"
#include "format/output.h"
#include "format/picture.h"
#include "format/tower_input.h"
#include "format/tower_output.h"
#include "format/tower_picture.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

enum { SHOWN_ROWS = 20, MOST_SHOWN_ROWS = 1000000, TRACED_ROCKS = 10000, MEBIBYTE_SHIFT = 20 };

struct answer {
    struct om_natural rocks, height;
    char *rocks_text, *height_text;
    struct om_tower_top top;
};

struct job {
    struct cli_call *call;
    omino_tower_options options;
    const char *trace, *picture;
    int64_t traced_rocks;
    int shown_rows; /* 0 without --show */
    struct answer *answers, *largest;
    int answer_count;

    omino_tower *tower;
    omino_proof proof; /* what the answers rest on */
    double seconds;
    omino_error error;
};

static const char *const proof_names[] = {"simulated", "cycle", "fronts"};

static void read_spawn(const char *text, omino_tower_options *options)
{
    char column[32];
    const char *comma = strchr(text, ',');
    if (!comma || comma - text >= (int)sizeof column || strchr(comma + 1, ','))
        cli_fail("--spawn: '%s' is not X,GAP; write it like 2,3", text);
    snprintf(column, sizeof column, "%.*s", (int)(comma - text), text);
    uint64_t x, gap;
    omino_error error;
    if (om_parse_count(column, 0, UINT32_MAX, &x, &error) != OMINO_OK ||
        om_parse_count(om_skip_spaces(comma + 1), 0, OM_MAX_SPAWN_GAP, &gap, &error) != OMINO_OK)
        cli_fail("--spawn: %s", error.message);
    options->spawn_x = x;
    options->spawn_gap = gap;
}

static void read_counts(struct job *job)
{
    while (cli_text_at(job->call, "rocks", job->answer_count))
        job->answer_count++;
    bool given = job->answer_count > 0;
    job->answer_count = given ? job->answer_count : 2;
    job->answers = job->largest = om_allocate(job->answer_count, sizeof *job->answers);
    if (!job->answers)
        cli_fail("out of memory");
    for (int i = 0; i < job->answer_count; i++) {
        const char *text = given ? cli_text_at(job->call, "rocks", i) : i == 0 ? "2022" : "1e12";
        if (om_natural_parse(text, &job->answers[i].rocks, &job->error) != OMINO_OK)
            cli_fail("--rocks: %s%s", job->error.message,
                     strchr(text, ',') ? ", and repeat --rocks for several" : "");
        if (om_natural_compare(&job->answers[i].rocks, &job->largest->rocks) > 0)
            job->largest = &job->answers[i];
    }
}

static bool is_dash(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static void read_outputs(struct job *job)
{
    const struct cli_call *call = job->call;
    if (cli_flag(call, "show") || cli_flag(call, "show-rows"))
        job->shown_rows = (int)cli_count(call, "show-rows", SHOWN_ROWS, 1, MOST_SHOWN_ROWS);
    job->trace = cli_text(call, "trace", NULL);
    job->picture = cli_text(call, "output", NULL);
    uint64_t dropped = OM_MIN(om_natural_clamped(&job->largest->rocks), TRACED_ROCKS);
    job->traced_rocks = (int64_t)cli_count(call, "trace-rocks", dropped, 0, OM_MAX_SIMULATED);
    if (!job->trace && cli_flag(call, "trace-rocks"))
        cli_fail("--trace-rocks needs --trace FILE");
    if (call->json && (is_dash(job->trace) || is_dash(job->picture)))
        cli_fail("--json needs stdout to itself; name a file instead of -");
    if (job->trace && job->picture && strcmp(job->trace, job->picture) == 0)
        cli_fail("--trace and -o both name %s; give each its own file", job->trace);
    if (job->trace)
        cli_require(om_check_writable(job->trace, &job->error), &job->error);
    if (job->picture)
        cli_require(om_picture_check_path(job->picture, &job->error), &job->error);
}

static void read_options(struct job *job)
{
    const struct cli_call *call = job->call;
    omino_tower_options *options = &job->options;
    options->width = cli_count(call, "width", options->width, 1, OM_MAX_TOWER_WIDTH);
    options->memory = cli_count(call, "memory", OM_TOWER_MEMORY >> MEBIBYTE_SHIFT, 1, 1 << 20)
                      << MEBIBYTE_SHIFT;
    if (cli_flag(call, "spawn"))
        read_spawn(cli_text(call, "spawn", NULL), options);
    read_counts(job);
    read_outputs(job);
}

static omino_status read_jet_text(struct job *job, struct om_text *text)
{
    const struct cli_call *call = job->call;
    const char *typed = cli_text(call, "jets", NULL);
    const char *path = call->operand_count ? call->operands[0] : "-";
    if (typed && call->operand_count)
        cli_fail("the jets come from %s or from --jets, not both", path);
    if (typed && !typed[strspn(typed, " \t\r\n")])
        cli_fail("--jets is empty; give at least one < or >, in quotes");
    if (typed)
        return om_text_from_bytes("--jets", typed, strlen(typed), text, &job->error);
    if (!call->operand_count && isatty(STDIN_FILENO))
        cli_fail("tower needs jets: a FILE, or --jets '<<>'; see 'omino tower --help'");
    if (is_dash(path) && is_dash(cli_text(call, "pieces", NULL)))
        cli_fail("the jets and --pieces cannot both come from stdin");
    if (*path && !path[strspn(path, "<>")] && access(path, F_OK) != 0)
        cli_fail("there is no file '%.40s'; to give the jets themselves, use --jets", path);
    return om_text_read(path, text, &job->error);
}

/* The clock starts once the text is in memory, so it covers packing the jets and the tables. */
static omino_status build_tower(struct job *job)
{
    struct om_text jets = {0}, pieces = {0};
    const char *piece_path = cli_text(job->call, "pieces", NULL);
    if (piece_path && !is_dash(piece_path) && access(piece_path, F_OK) != 0 && errno == ENOENT)
        cli_fail("--pieces: there is no file '%s'; a tower takes a file of drawn rocks, with a "
                 "blank line between them",
                 piece_path);
    omino_status status = read_jet_text(job, &jets);
    if (status == OMINO_OK && piece_path)
        status = om_text_read(piece_path, &pieces, &job->error);
    if (status == OMINO_OK) {
        struct om_tower_input input = {piece_path ? &pieces : NULL, job->options, "--"};
        double started = om_clock();
        status = om_read_tower(&jets, &input, &job->tower, &job->error);
        job->seconds = om_clock() - started;
    }
    om_text_free(&jets);
    om_text_free(&pieces);
    return status;
}

/* Adds to the message how to lift the limit that was met. */
static omino_status advise(struct job *job, omino_status status, struct om_run *run)
{
    if (status != OMINO_LIMIT)
        return status;
    enum om_tower_limit limit = om_tower_limit_met(&job->tower->chamber, run);
    if (limit == OM_TOWER_TIME)
        om_error_set(&job->error, "%s; give it longer with --time %g", job->error.message,
                     OM_MAX(10 * run->time_limit, OM_TOWER_SECONDS));
    else if (limit == OM_TOWER_MEMORY_USED)
        om_error_set(&job->error, "%s; give it more with --memory %.0f, and longer with --time",
                     job->error.message, (double)(4 * job->options.memory >> MEBIBYTE_SHIFT));
    return status;
}

/* The largest count goes first: what it needs answers all the others. */
static omino_status solve(struct job *job)
{
    struct om_run run;
    OM_TRY(om_tower_start_run(&run, &job->call->run, &job->error));
    struct answer *largest = job->largest;
    omino_status status =
        om_tower_height(job->tower, &largest->rocks, &run, &largest->height, &job->error);
    for (struct answer *answer = job->answers; answer < job->answers + job->answer_count; answer++)
        if (status == OMINO_OK && answer != largest)
            status =
                om_tower_height(job->tower, &answer->rocks, &run, &answer->height, &job->error);
    job->seconds += om_run_seconds(&run);
    if (om_natural_clamped(&largest->rocks) > (uint64_t)job->tower->chamber.rocks)
        job->proof = *omino_tower_proof(job->tower);
    return advise(job, status, &run);
}

/* For work of a known size, which --time does not cut short. */
static omino_status start_untimed_run(struct job *job, struct om_run *run)
{
    omino_run untimed = job->call->run;
    untimed.seconds = 0;
    return om_run_start(run, &untimed, INFINITY, &job->error);
}

static omino_status save_trace(struct job *job)
{
    struct om_run run;
    OM_TRY(start_untimed_run(job, &run));
    return advise(job,
                  om_tower_save_trace(job->tower, job->traced_rocks, job->trace, &run, &job->error),
                  &run);
}

static omino_status save_picture(struct job *job)
{
    struct om_run run;
    struct om_drawn_rows drawn;
    OM_TRY(start_untimed_run(job, &run));
    OM_TRY(advise(job, om_tower_save_picture(job->tower, job->picture, &run, &drawn, &job->error),
                  &run));
    if (drawn.low > 0 || drawn.high < drawn.total)
        cli_remark(job->call, "%s has room only for rows %s to %s of %s", job->picture,
                   om_grouped(drawn.low + 1).text, om_grouped(drawn.high).text,
                   om_grouped(drawn.total).text);
    return OMINO_OK;
}

static omino_status describe(struct job *job, struct answer *answer)
{
    OM_TRY(om_natural_format(&answer->height, &answer->height_text, &job->error));
    if (job->call->json)
        OM_TRY(om_natural_format(&answer->rocks, &answer->rocks_text, &job->error));
    if (!job->shown_rows)
        return OMINO_OK;
    answer->top.count = job->shown_rows;
    answer->top.rows = om_allocate(job->shown_rows, sizeof *answer->top.rows);
    if (!answer->top.rows)
        return om_no_memory(&job->error);
    struct om_run run;
    OM_TRY(start_untimed_run(job, &run));
    return advise(job, om_tower_top(job->tower, &answer->rocks, &run, &answer->top, &job->error),
                  &run);
}

static void print_json_answer(const struct job *job, const struct answer *answer,
                              struct om_json *json)
{
    om_json_object(json, NULL);
    om_json_string(json, "rocks", answer->rocks_text);
    om_json_string(json, "height", answer->height_text);
    if (job->shown_rows) {
        om_json_array(json, "top");
        for (int line = 0; line < answer->top.count + answer->top.on_floor; line++)
            om_json_string(json, NULL,
                           om_tower_line(&answer->top, job->tower->rules.width, line).text);
        om_json_end(json);
    }
    om_json_end(json);
}

static void print_json(const struct job *job, bool answered)
{
    struct om_json json = cli_json_begin(job->call);
    om_json_integer(&json, "jets", job->tower->jets.length);
    om_json_integer(&json, "width", job->options.width);
    om_json_string(&json, "pieces", cli_text(job->call, "pieces", NULL));
    om_json_array(&json, "spawn");
    om_json_integer(&json, NULL, job->options.spawn_x);
    om_json_integer(&json, NULL, job->options.spawn_gap);
    om_json_end(&json);
    om_json_array(&json, "heights");
    for (int i = 0; answered && i < job->answer_count; i++)
        print_json_answer(job, &job->answers[i], &json);
    om_json_end(&json);
    if (answered) {
        om_json_object(&json, "proof");
        om_json_string(&json, "kind", proof_names[job->proof.kind]);
        if (job->proof.kind != OMINO_PROOF_SIMULATED) {
            om_json_integer(&json, "start", (int64_t)job->proof.start);
            om_json_integer(&json, "period", (int64_t)job->proof.period);
            om_json_integer(&json, "rise", (int64_t)job->proof.rise);
        }
        om_json_end(&json);
    } else {
        om_json_string(&json, "proof", NULL);
    }
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
}

static void print_text(const struct job *job)
{
    /* A trace on stdout is for another program to read, so nothing may follow it. */
    for (int i = 0; i < job->answer_count && !is_dash(job->trace); i++) {
        const struct answer *answer = &job->answers[i];
        puts(answer->height_text);
        for (int line = 0; line < answer->top.count + answer->top.on_floor; line++)
            puts(om_tower_line(&answer->top, job->tower->rules.width, line).text);
    }
    const omino_proof *proof = &job->proof;
    if (proof->kind == OMINO_PROOF_SIMULATED)
        cli_remark(job->call, "simulated: every rock was dropped");
    else
        cli_remark(job->call, "proved (%s): after the first %s rocks, every %s %s %s row%s",
                   proof_names[proof->kind], om_grouped(proof->start).text,
                   om_grouped(proof->period).text, proof->period == 1 ? "rock adds" : "rocks add",
                   om_grouped(proof->rise).text, proof->rise == 1 ? "" : "s");
}

/* The trace comes first, because it is of use even when no proof is found. */
static omino_status answer_all(struct job *job)
{
    OM_TRY(build_tower(job));
    cli_catch_interrupt();
    if (job->trace)
        OM_TRY(save_trace(job));
    omino_status status = solve(job);
    cli_progress_clear();
    if (job->call->json && (status == OMINO_LIMIT || status == OMINO_CANCELLED))
        print_json(job, false);
    OM_TRY(status);
    if (job->picture)
        OM_TRY(save_picture(job));
    for (int i = 0; i < job->answer_count; i++)
        OM_TRY(describe(job, &job->answers[i]));
    cli_progress_clear();
    if (job->call->json)
        print_json(job, true);
    else
        print_text(job);
    return OMINO_OK;
}

static int run_tower(struct cli_call *call)
{
    struct job job = {.call = call, .options = OMINO_TOWER_DEFAULTS};
    read_options(&job);
    omino_status status = answer_all(&job);
    if (status != OMINO_OK)
        cli_complain("%s", job.error.message);
    for (struct answer *answer = job.answers; answer < job.answers + job.answer_count; answer++) {
        om_natural_free(&answer->rocks);
        om_natural_free(&answer->height);
        free(answer->rocks_text);
        free(answer->height_text);
        free(answer->top.rows);
    }
    free(job.answers);
    omino_tower_free(job.tower);
    return cli_exit_status_of(status);
}

static const struct cli_option options[] = {
    {"jets", "TEXT", "the jets themselves, in quotes, instead of a FILE"},
    {"rocks", "N", "a count of any size; may repeat (default: 2022 and 10^12)", .repeats = true},
    {"width", "W", "the chamber's width, up to 64 (default 7)"},
    {"pieces", "FILE", "the rocks, in order and as drawn (default: the puzzle's five)"},
    {"spawn", "X,GAP", "empty columns left of a new rock, and rows under it (default 2,3)"},
    {"show", NULL, "draw the top of the tower under each height"},
    {"show-rows", "N", "draw that many rows (default 20)"},
    {"trace", "FILE", "write where each rock lands, as CSV"},
    {"trace-rocks", "N", "trace that many rocks (default: up to 10,000)"},
    {"output", "PICTURE", "draw the tower with one period marked: .png, .svg or .txt", 'o'},
    {"memory", "MIB", "stop when the simulation takes this many MiB (default 1024)"},
    {NULL},
};

const struct cli_command cli_tower_command = {
    .name = "tower",
    .job = CLI_TOWER,
    .summary = "the exact height of a tower of falling rocks",
    .operands = "[FILE]",
    .description =
        "Rocks fall into a chamber while the jets in FILE, each < or >, push them sideways\n"
        "(Advent of Code 2022, day 17). Prints the tower's height after each count of rocks.\n"
        "Every height is simulated or proved. With no proof inside --time (default 10 s), it\n"
        "prints none and exits 3.\n",
    .examples = "  omino tower input.txt\n"
                "  omino tower --jets '<<>><><><>>>' --rocks 10^30\n"
                "  omino tower input.txt --rocks 10 --show --trace rocks.csv\n"
                "  omino tower input.txt --width 12 --pieces rocks.txt -o tower.png\n",
    .options = options,
    .shared = CLI_TIME,
    .run = run_tower,
};
