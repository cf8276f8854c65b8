#include "count_boards.h"
#include "count_list.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/bits.h"
#include "base/run.h"
#include "format/text/natural_text.h"
#include "format/text/number.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MEBIBYTE_SHIFT = 20 };

struct job {
    struct cli_call *call;
    struct cli_problem problem;
    omino_count_options options;
    enum om_count_method method;
    uint64_t wanted; /* how many tilings to list */

    struct cli_counted result;
    omino_error error;
};

/* In the order of om_count_method. */
static const char *const methods[] = {"best", "sweep", "search", NULL};

static const char *const symmetries[] = {"all", "turns", NULL};

static uint64_t read_wanted(const struct cli_call *call)
{
    const char *text = cli_text(call, "list", NULL);
    bool is_saved = cli_flag(call, "output");
    if (!text)
        return is_saved;
    if (strcasecmp(text, "all") == 0)
        return UINT64_MAX;
    if (!om_split_count(text, &(struct om_count_parts){0}))
        cli_fail("--list: '%s' is not a count; write it like 10 or 1e3, or write all", text);
    uint64_t wanted = cli_count(call, "list", 0, 0, UINT64_MAX);
    if (wanted == 0 && is_saved)
        cli_fail("--list 0 leaves nothing for -o to save");
    return wanted;
}

static void read_outputs(struct job *job)
{
    cli_check_list_outputs(job->call, &job->problem, job->wanted);
    const char *path;
    for (int i = 0; (path = cli_text_at(job->call, "output", i)); i++)
        job->result.saves_to_stdout |= cli_is_stdout(job->call, path);
    if (job->result.saves_to_stdout && cli_flag(job->call, "method"))
        cli_fail("-o - prints the tilings and counts nothing, so --method does not apply");
}

static void read_options(struct job *job)
{
    const struct cli_call *call = job->call;
    job->wanted = read_wanted(call);
    job->method = (enum om_count_method)cli_choice(call, "method", methods, OM_COUNT_ANY);
    job->options.unique = cli_flag(call, "unique");
    job->options.memory = cli_count(call, "memory", 0, 1, 1 << 24) << MEBIBYTE_SHIFT;
    if (!job->options.memory)
        job->options.memory = om_count_default_memory();
    if (cli_flag(call, "symmetry") && !job->options.unique)
        cli_fail("--symmetry says what --unique takes as one, so give both");
    job->options.flags =
        (cli_choice(call, "symmetry", symmetries, 0) ? OMINO_COUNT_ONLY_TURNS : 0) |
        (cli_flag(call, "pack") ? OMINO_COUNT_PACKINGS : 0);
}

static void read_problem(struct job *job)
{
    const struct cli_call *call = job->call;
    job->problem = cli_read_problem(call);
    job->options.pieces = job->problem.pieces;
    job->options.start = job->problem.start;
    job->result.report =
        (struct om_count_report){.target = job->problem.target,
                                 .pieces = job->problem.pieces,
                                 .words = cli_piece_words(call),
                                 .counts_packings = cli_flag(call, "pack"),
                                 .shows_list = job->wanted && !cli_flag(call, "output")};
    read_outputs(job);
}

static void advise_memory(struct job *job)
{
    om_error_append(&job->error, "; --memory raises the limit");
}

static omino_status list_tilings(struct job *job)
{
    const omino_run *run = &job->call->run;
    double started = om_clock();
    omino_status status =
        cli_list_tilings(job->call, &job->options, job->wanted, &job->result, &job->error);
    cli_draw_row(&job->result);
    job->result.report.seconds = om_clock() - started;
    uint64_t listed = job->result.report.listed;
    if (job->result.is_list_full)
        return om_fail(
            &job->error, OMINO_LIMIT,
            "the contact sheet fills its memory after %s tilings; list fewer, or raise --memory",
            om_grouped(listed).text);
    bool is_out_of_time = run->seconds > 0 && job->result.report.seconds >= run->seconds;
    if (status == OMINO_LIMIT && !is_out_of_time)
        advise_memory(job);
    else if (listed == 0 && (status == OMINO_LIMIT || status == OMINO_CANCELLED))
        om_error_append(
            &job->error,
            ", with no tiling yet; name the simplest pieces first, or try 'omino tile --exact'");
    return status;
}

static omino_status count_tilings(struct job *job)
{
    struct om_count_report *result = &job->result.report;
    omino_run run = job->call->run;
    if (run.seconds > 0)
        run.seconds = OM_MAX(run.seconds - result->seconds, 1e-9);
    omino_status status = om_count(job->problem.target, &job->options, &run, job->method,
                                   &result->count, &job->error);
    result->seconds += result->count.seconds;
    cli_progress_clear();
    if (result->count.lacked_memory)
        advise_memory(job);
    else if (status == OMINO_LIMIT) /* the library knows only of the time that the list left it */
        om_error_set(&job->error, "the count did not end within %g s", job->call->run.seconds);
    OM_TRY(status);
    if (job->options.unique)
        OM_TRY(om_natural_format(&result->count.unique, &result->unique_text, &job->error));
    return om_natural_format(&result->count.all, &result->all_text, &job->error);
}

/* The list is shown or saved before the count starts, because the count may be out of reach. */
static int run_count(struct cli_call *call)
{
    struct job job = {.call = call, .options = OMINO_COUNT_DEFAULTS};
    read_options(&job);
    if (strstr(cli_text(call, "leave", ""), ".."))
        return cli_count_boards(call, job.options, job.method);
    read_problem(&job);
    cli_catch_interrupt();
    omino_status status = job.wanted ? list_tilings(&job) : OMINO_OK;
    bool can_show_count = !job.result.saves_to_stdout && fflush(stdout) == 0 && !ferror(stdout);
    if (status == OMINO_OK && can_show_count)
        status = count_tilings(&job);
    if (call->json)
        cli_print_counted_json(call, &job.result, cli_spelled(&job.error).message);
    else if (job.result.report.all_text)
        om_print_count(stdout, &job.result.report);
    if (status != OMINO_OK)
        cli_complain("%s", cli_spelled(&job.error).message);
    free(job.result.report.all_text);
    free(job.result.report.unique_text);
    om_count_free(&job.result.report.count);
    cli_problem_free(&job.problem);
    return job.result.lost_a_file ? CLI_BAD : cli_exit_status_of(status);
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"unique", NULL, "count once the tilings that a turn or a reflection maps onto each other"},
    {"symmetry", "KIND", "all (the default), or turns: mirror images count apart",
     .choices = symmetries},
    {"pack", NULL, "count the packings: every copy lies, and cells may stay bare"},
    {"list", "N", "show the first N tilings; N may be all"},
    {"output", "FILE",
     "save the list instead of showing it, or one tiling without --list: .csv, .json, .py, .txt, "
     ".png, .svg or .html; %d in the name gives a file each",
     'o', .repeats = true},
    CLI_DRAWING_OPTIONS,
    {"method", "M", "sweep, search, or best (the default); the count is the same",
     .choices = methods},
    {"memory", "MIB", "stay within this many MiB (default: half of the memory, up to 3072)"},
    CLI_TARGET_OPTIONS,
    CLI_START_OPTION,
    {NULL},
};

const struct cli_command cli_count_command = {
    .name = "count",
    .job = CLI_TILING,
    .rank = 4,
    .summary = "count or list every perfect tiling of a target",
    .operands = "TARGET",
    .description =
        "Counts the tilings that cover TARGET exactly. TARGET is a size such as 10x6, a drawing\n"
        "such as .##/###, or a file. Copies of a piece are not told apart, and pieces may be\n"
        "left over. There is no default time limit. A count that is out of reach exits 3.\n"
        "A range in --leave, such as Jan..Dec, gives a line for each of its labels.\n",
    .examples = "  omino count 8x8\n"
                "  omino count 10x6 --pieces pentominoes:1 --unique\n"
                "  omino count 20x3 --pieces pentominoes:1 --unique --list all\n"
                "  omino count calendar.csv --pieces pieces.txt --leave Jan..Dec,1..31\n"
                "  omino count 4x4 --unique --list all -o sheet.png -o 'tiling-%d.csv'\n",
    .options = options,
    .shared = CLI_THREADS | CLI_TIME,
    .run = run_count,
};
