#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/run.h"
#include "exact/count.h"
#include "format/natural_text.h"
#include "format/number.h"
#include "format/tiling_list.h"
#include "omino/format.h"

#include <string.h>

enum { MEBIBYTE_SHIFT = 20, PIPE_COLUMNS = 100, MOST_GROUPED_DIGITS = 30 };

static const char *const method_names[] = {
    [OM_COUNT_ANY] = "argument", [OM_COUNT_SWEEP] = "sweep", [OM_COUNT_SEARCH] = "search"};

struct job {
    struct cli_call *call;
    struct cli_problem problem;
    omino_count_options options;
    enum om_count_method method;
    uint64_t wanted; /* how many tilings to list */
    bool has_output, writes_stdout;

    struct om_tiling_list list;
    bool is_list_full;
    struct om_count count;
    char *all_text, *unique_text; /* NULL unless the count is done */
    double seconds;
    omino_error error;
};

static const char *const methods[] = {"best", "sweep", "search", NULL};

static void read_options(struct job *job)
{
    const struct cli_call *call = job->call;
    job->has_output = cli_text_at(call, "output", 0) != NULL;
    job->wanted = strcmp(cli_text(call, "list", ""), "all") == 0
                      ? UINT64_MAX
                      : cli_count(call, "list", job->has_output, job->has_output, UINT64_MAX);
    job->method = (enum om_count_method)cli_choice(call, "method", methods, OM_COUNT_ANY);
    job->options.unique = cli_flag(call, "unique");
    job->options.memory = cli_count(call, "memory", 0, 1, 1 << 24) << MEBIBYTE_SHIFT;
    if (!job->options.memory)
        job->options.memory = om_count_default_memory();
    job->problem = cli_read_problem(call);
    job->list = (struct om_tiling_list){job->problem.target, job->problem.pieces};
    job->options.pieces = job->problem.pieces;
    const char *path;
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++) {
        job->writes_stdout |= cli_is_stdout(call, path);
        cli_require(om_tiling_list_check_path(path, job->list.pieces, &job->error), &job->error);
    }
}

static bool keep_tiling(const omino_tiling *tiling, void *context)
{
    struct job *job = context;
    job->is_list_full = om_tiling_list_bytes(&job->list) > job->options.memory / 2 ||
                        !om_tiling_list_add(&job->list, tiling);
    return !job->is_list_full && job->list.count < job->wanted;
}

static omino_status list_tilings(struct job *job)
{
    double started = om_clock();
    omino_status status =
        omino_list(job->list.target, &job->options, &job->call->run, keep_tiling, job, &job->error);
    job->seconds = om_clock() - started;
    if (job->is_list_full)
        return om_fail(&job->error, OMINO_LIMIT,
                       "the list fills its memory after %s tilings; list fewer, or raise --memory",
                       om_grouped(job->list.count).text);
    return status;
}

static omino_status count_tilings(struct job *job)
{
    omino_run run = job->call->run;
    if (run.seconds > 0)
        run.seconds = OM_MAX(run.seconds - job->seconds, 1e-9);
    omino_status status =
        om_count(job->list.target, &job->options, &run, job->method, &job->count, &job->error);
    job->seconds += job->count.seconds;
    if (status == OMINO_LIMIT && job->count.lacked_memory)
        om_error_set(&job->error, "%s; --memory raises the limit", job->error.message);
    OM_TRY(status);
    if (job->options.unique)
        OM_TRY(om_natural_format(&job->count.unique, &job->unique_text, &job->error));
    return om_natural_format(&job->count.all, &job->all_text, &job->error);
}

/* One tiling that was asked for alone is saved as `tile` would, so that `check` reads it. */
static omino_status save_list(const struct job *job, const char *path, omino_error *error)
{
    if (job->wanted > 1 || om_is_numbered_path(path))
        return om_tiling_list_save(&job->list, path, error);
    omino_tiling tiling = om_tiling_list_at(&job->list, 0);
    return omino_tiling_save(&tiling, path, error);
}

/* A file that fails does not cost the others, nor the count. */
static bool save_outputs(const struct job *job)
{
    bool all_saved = true;
    const char *path;
    for (int i = 0; (path = cli_text_at(job->call, "output", i)); i++) {
        omino_error error;
        if (job->list.count == 0) {
            cli_remark(job->call, "%s was not written: there is no tiling to put in it", path);
        } else if (save_list(job, path, &error) != OMINO_OK) {
            cli_complain("%s", error.message);
            all_saved = false;
        }
    }
    return all_saved;
}

static void print_json_tiling(struct om_json *json, const omino_tiling *tiling, uint32_t *numbers)
{
    omino_tiling_numbers(tiling, numbers);
    om_json_object(json, NULL);
    om_json_array(json, "names");
    for (uint32_t number = 1; number <= tiling->summary.pieces; number++)
        om_json_string(json, NULL, omino_tiling_piece_name(tiling, number));
    om_json_end(json);
    om_json_array(json, "rows");
    for (int y = 0; y < tiling->summary.height; y++) {
        om_json_array(json, NULL);
        for (int x = 0; x < tiling->summary.width; x++)
            om_json_integer(json, NULL, *numbers++);
        om_json_end(json);
    }
    om_json_end(json);
    om_json_end(json);
}

static void print_json(const struct job *job)
{
    const omino_grid *target = job->list.target;
    size_t shown = job->has_output ? 0 : job->list.count;
    uint32_t *numbers = om_allocate(shown ? (size_t)target->width * target->height : 0, 4);
    if (!numbers)
        cli_fail("out of memory");
    struct om_json json = cli_json_begin(job->call);
    cli_json_target_settings(job->call, &json);
    cli_json_piece_settings(job->call, &json);
    om_json_bool(&json, "unique", job->options.unique);
    om_json_integer(&json, "width", target->width);
    om_json_integer(&json, "height", target->height);
    om_json_integer(&json, "target_cells", om_grid_count(target));
    om_json_string(&json, "count", job->options.unique ? job->unique_text : job->all_text);
    if (job->all_text) {
        om_json_string(&json, "count_all", job->all_text);
        om_json_integer(&json, "symmetries", job->count.symmetries);
        om_json_string(&json, "method", method_names[job->count.method]);
    }
    om_json_string(&json, "reason", job->all_text ? job->count.why_none : job->error.message);
    om_json_integer(&json, "listed", (int64_t)job->list.count);
    if (job->wanted && !job->has_output) {
        om_json_array(&json, "tilings");
        for (size_t i = 0; i < shown; i++) {
            omino_tiling tiling = om_tiling_list_at(&job->list, i);
            print_json_tiling(&json, &tiling, numbers);
        }
        om_json_end(&json);
    }
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
    free(numbers);
}

/* How many tilings fit the terminal side by side. */
static size_t tilings_per_row(const struct job *job, bool in_color)
{
    int room = PIPE_COLUMNS, columns, rows;
    cli_terminal_size(stdout, &room, &rows);
    for (size_t fitting = 0;; fitting++) {
        struct om_picture outline = om_sheet_outline(job->list.target, fitting + 1, fitting + 1);
        om_picture_text_size(&outline, in_color, &columns, &rows);
        if (columns > room)
            return OM_MAX(fitting, 1);
    }
}

static void draw_list(const struct job *job)
{
    bool in_color = cli_wants_color(stdout);
    size_t per_row = tilings_per_row(job, in_color);
    for (size_t first = 0; first < job->list.count && !ferror(stdout); first += per_row) {
        struct om_pool pool = {0};
        struct om_picture sheet;
        if (!om_contact_sheet(&job->list, first, OM_MIN(per_row, job->list.count - first), per_row,
                              &pool, &sheet))
            cli_fail("out of memory");
        om_picture_print(&sheet, stdout, in_color);
        putchar('\n');
        om_pool_release(&pool);
    }
}

/* Commas help with short numbers, and would only hinder the copying of long ones. */
static void print_number(const char *label, const char *digits)
{
    size_t length = strlen(digits);
    cli_print_label(label);
    if (length > MOST_GROUPED_DIGITS) {
        printf("%s (%s digits)", digits, om_grouped(length).text);
        return;
    }
    for (size_t i = 0; i < length; i++)
        printf(i > 0 && (length - i) % 3 == 0 ? ",%c" : "%c", digits[i]);
}

static void print_text(const struct job *job)
{
    const omino_grid *target = job->list.target;
    int64_t cells = om_grid_count(target);
    if (!job->has_output)
        draw_list(job);
    if (!job->all_text)
        return;
    cli_print_label("Target");
    printf("%dx%d, %s cell%s\n", target->width, target->height, om_grouped(cells).text,
           cells == 1 ? "" : "s");
    cli_print_pieces(job->call, job->list.pieces);
    if (job->list.count) {
        cli_print_label("Listed");
        puts(om_grouped(job->list.count).text);
    }
    print_number("Tilings", job->all_text);
    if (job->count.why_none)
        printf(": %s", job->count.why_none);
    putchar('\n');
    if (!job->options.unique)
        return;
    print_number("Unique", job->unique_text);
    if (job->count.symmetries > 1)
        printf(", under the %d symmetries of the target and the pieces\n", job->count.symmetries);
    else
        puts(": the target and the pieces share no symmetry");
}

/* The list comes first, because it is of use even when the count is out of reach. */
static int run_count(struct cli_call *call)
{
    struct job job = {.call = call, .options = OMINO_COUNT_DEFAULTS};
    read_options(&job);
    cli_catch_interrupt();
    omino_status status = job.wanted ? list_tilings(&job) : OMINO_OK;
    cli_progress_clear();
    bool all_saved = save_outputs(&job);
    if (status == OMINO_OK)
        status = count_tilings(&job);
    cli_progress_clear();
    if (call->json)
        print_json(&job);
    else if (!job.writes_stdout)
        print_text(&job);
    fflush(stdout);
    if (status != OMINO_OK)
        cli_complain("%s", job.error.message);
    free(job.all_text);
    free(job.unique_text);
    om_count_free(&job.count);
    om_tiling_list_release(&job.list);
    cli_problem_free(&job.problem);
    return all_saved ? cli_exit_status_of(status) : CLI_BAD;
}

static const struct cli_option options[] = {
    CLI_PIECE_OPTIONS,
    {"unique", NULL, "count once the tilings that a turn or a reflection maps onto each other"},
    {"list", "N", "show the first N tilings, or all"},
    {"output", "FILE",
     "save them instead, or the first without --list: .csv, .json, .py, .txt, .png or .svg; "
     "%d in the name gives a file each",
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
