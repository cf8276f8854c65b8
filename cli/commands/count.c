#include "count_output.h"
#include "files.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/bits.h"
#include "base/run.h"
#include "format/text/natural_text.h"
#include "format/text/number.h"
#include "omino/format.h"

#include <limits.h>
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
    bool saves_to_stdout;

    struct cli_counted result;
    bool is_list_full;
    omino_error error;
};

/* In the order of om_count_method. */
static const char *const methods[] = {"best", "sweep", "search", NULL};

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

/* A "%03d" or a second "%d" would stay in the name as it is, which nobody means. */
static void check_numbering(const char *path)
{
    for (const char *mark = strchr(path, '%'); mark; mark = strchr(mark + 1, '%'))
        if (mark[1 + strspn(mark + 1, "0123456789")] == 'd' && mark != strstr(path, "%d"))
            cli_fail("%s: for a file each, put one plain %%d in the name", path);
}

static void read_outputs(struct job *job)
{
    const char *path;
    for (int i = 0; (path = cli_text_at(job->call, "output", i)); i++) {
        job->saves_to_stdout |= cli_is_stdout(job->call, path);
        check_numbering(path);
        cli_require(om_tiling_list_check_path(path, job->problem.pieces, &job->error), &job->error);
    }
    if (job->saves_to_stdout && cli_flag(job->call, "method"))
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
    job->problem = cli_read_problem(call);
    job->options.pieces = job->problem.pieces;
    job->result.list = (struct om_tiling_list){job->problem.target, job->problem.pieces};
    job->result.shows_list = job->wanted && !cli_flag(call, "output");
    read_outputs(job);
}

static void advise_memory(struct job *job)
{
    om_error_set(&job->error, "%s; --memory raises the limit", job->error.message);
}

/* The list has half of the memory, and the search that makes it has the rest. */
static bool keep_tiling(const omino_tiling *tiling, void *context)
{
    struct job *job = context;
    struct om_tiling_list *list = &job->result.list;
    job->is_list_full =
        om_tiling_list_bytes(list) > job->options.memory / 2 || !om_tiling_list_add(list, tiling);
    return !job->is_list_full && list->count < job->wanted;
}

static omino_status list_tilings(struct job *job)
{
    const omino_run *run = &job->call->run;
    double started = om_clock();
    omino_status status =
        omino_list(job->problem.target, &job->options, run, keep_tiling, job, &job->error);
    job->result.seconds = om_clock() - started;
    cli_progress_clear();
    size_t listed = job->result.list.count;
    if (job->is_list_full)
        return om_fail(&job->error, OMINO_LIMIT,
                       "the list fills its memory after %s tilings; list fewer, or raise --memory",
                       om_grouped(listed).text);
    bool is_out_of_time = run->seconds > 0 && job->result.seconds >= run->seconds;
    if (status == OMINO_LIMIT && !is_out_of_time)
        advise_memory(job);
    else if (listed == 0 && (status == OMINO_LIMIT || status == OMINO_CANCELLED))
        om_error_set(&job->error,
                     "%s, with no tiling yet; name the simplest pieces first, or try 'omino tile "
                     "--exact'",
                     job->error.message);
    return status;
}

static omino_status count_tilings(struct job *job)
{
    struct cli_counted *result = &job->result;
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

/* The names that a "%d" stands for are known only once the list is made. Each is checked as if it
 * had been typed. */
static void keep_numbered_files_apart(struct job *job)
{
    struct cli_call *call = job->call;
    for (int i = 0; i < call->given_count; i++) {
        struct cli_given *given = &call->given[i];
        const char *path = given->value, *mark = strstr(path, "%d");
        if (!mark || strcmp(given->option->name, "output") != 0)
            continue;
        char name[PATH_MAX];
        given->value = name;
        for (size_t number = 1; number <= job->result.list.count; number++) {
            snprintf(name, sizeof name, "%.*s%zu%s", (int)(mark - path), path, number, mark + 2);
            cli_keep_files_apart(call);
        }
        given->value = path;
    }
}

/* One tiling that was asked for alone is saved as `tile` would, so that `check` reads it. */
static omino_status save_list(const struct job *job, const char *path, omino_error *error)
{
    if (job->wanted > 1 || om_is_numbered_path(path))
        return om_tiling_list_save(&job->result.list, path, error);
    omino_tiling tiling = om_tiling_list_at(&job->result.list, 0);
    return omino_tiling_save(&tiling, path, error);
}

/* A file that fails does not cost the others, nor the count. */
static bool save_outputs(const struct job *job)
{
    bool all_saved = true;
    const char *path;
    for (int i = 0; (path = cli_text_at(job->call, "output", i)); i++) {
        omino_error error;
        if (job->result.list.count == 0) {
            cli_remark(job->call, "%s was not written: no tiling was found to put in it",
                       cli_is_stdout(job->call, path) ? "stdout" : path);
        } else if (save_list(job, path, &error) != OMINO_OK) {
            cli_complain("%s", error.message);
            all_saved = false;
        }
    }
    return all_saved;
}

/* The list is shown or saved before the count starts, because the count may be out of reach. */
static int run_count(struct cli_call *call)
{
    struct job job = {.call = call, .options = OMINO_COUNT_DEFAULTS};
    read_options(&job);
    cli_catch_interrupt();
    omino_status status = job.wanted ? list_tilings(&job) : OMINO_OK;
    keep_numbered_files_apart(&job);
    bool all_saved = save_outputs(&job);
    if (job.result.shows_list && !call->json)
        cli_draw_tilings(&job.result.list);
    bool can_show_count = !job.saves_to_stdout && fflush(stdout) == 0 && !ferror(stdout);
    if (status == OMINO_OK && can_show_count)
        status = count_tilings(&job);
    if (call->json)
        cli_print_counted_json(call, &job.result, job.error.message);
    else if (job.result.all_text)
        cli_print_counted(call, &job.result);
    if (status != OMINO_OK)
        cli_complain("%s", job.error.message);
    free(job.result.all_text);
    free(job.result.unique_text);
    om_count_free(&job.result.count);
    om_tiling_list_release(&job.result.list);
    cli_problem_free(&job.problem);
    return all_saved ? cli_exit_status_of(status) : CLI_BAD;
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"unique", NULL, "count once the tilings that a turn or a reflection maps onto each other"},
    {"list", "N", "show the first N tilings; N may be all"},
    {"output", "FILE",
     "save the list instead of showing it, or one tiling without --list: .csv, .json, .py, .txt, "
     ".png or .svg; %d in the name gives a file each",
     'o', .repeats = true},
    {"method", "M", "sweep, search, or best (the default); the count is the same",
     .choices = methods},
    {"memory", "MIB", "stay within this many MiB (default: half of the memory, up to 3072)"},
    CLI_TARGET_OPTIONS,
    {NULL},
};

const struct cli_command cli_count_command = {
    .name = "count",
    .job = CLI_TILING,
    .rank = 3,
    .summary = "count or list every perfect tiling of a target",
    .operands = "TARGET",
    .description =
        "Counts the tilings that cover TARGET exactly. TARGET is a size such as 10x6, a drawing\n"
        "such as .##/###, or a file. Copies of a piece are not told apart, and pieces may be\n"
        "left over. There is no default time limit. A count that is out of reach exits 3.\n",
    .examples = "  omino count 8x8\n"
                "  omino count 10x6 --pieces pentominoes:1 --unique\n"
                "  omino count 20x3 --pieces pentominoes:1 --unique --list all\n"
                "  omino count 4x4 --unique --list all -o sheet.png -o 'tiling-%d.csv'\n",
    .options = options,
    .shared = CLI_THREADS | CLI_TIME,
    .run = run_count,
};
