#include "count_list.h"

#include "files.h"
#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/memory.h"
#include "omino/format.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum form {
    SERIES,    /* one file, which grows with the list */
    FILE_EACH, /* a name with "%d"; or a tiling asked for alone, so that `check` reads it */
    SHEET      /* a picture, whose layout depends on how many there are, so they are held */
};

struct output {
    struct cli_given *given;
    enum form form;
    struct om_tiling_series series;
    omino_status status;
    omino_error error;
    int write_errno; /* of the first write to the series that failed */
};

struct lister {
    struct cli_call *call;
    const omino_count_options *options;
    uint64_t wanted;
    struct cli_counted *result;
    struct output *outputs, *end;
    struct om_tiling_list held;
    omino_status status;
    omino_error *error;
};

/* A "%03d" or a second "%d" would stay in the name as it is, which nobody means. */
static void check_numbering(const char *path)
{
    for (const char *mark = strchr(path, '%'); mark; mark = strchr(mark + 1, '%'))
        if (mark[1 + strspn(mark + 1, "0123456789")] == 'd' && mark != strstr(path, "%d"))
            cli_fail("%s: for a file each, put one plain %%d in the name", path);
}

static enum form form_of(const char *path, uint64_t wanted)
{
    if (wanted == 1 || om_is_numbered_path(path))
        return FILE_EACH;
    return strcmp(path, "-") != 0 && om_is_picture_path(path) ? SHEET : SERIES;
}

void cli_check_list_outputs(const struct cli_call *call, const struct cli_problem *problem,
                            uint64_t wanted)
{
    int to_stdout = 0;
    bool draws = false;
    const char *path;
    for (int i = 0; (path = cli_text_at(call, "output", i)); i++) {
        to_stdout += cli_is_stdout(call, path);
        check_numbering(path);
        char first[PATH_MAX];
        omino_error error;
        cli_require(om_number_path(path, 1, first, &error), &error);
        draws |= cli_check_tiling_path(call, first, problem->pieces, problem->target->width,
                                       problem->target->height);
        if (om_has_ending(path, ".html") && form_of(path, wanted) != FILE_EACH)
            cli_fail("%s: instructions are for one tiling; put %%d in the name for a file each",
                     path);
    }
    if (!draws)
        cli_refuse_drawing_options(call);
    if (to_stdout > 1)
        cli_fail("two outputs would go to stdout; give -o - once");
}

/* ---- Taking tilings ---- */

/* The name that a "%d" gives is checked as if it had been typed. */
static omino_status save_alone(const struct lister *lister, struct output *output,
                               const omino_tiling *tiling)
{
    const char *pattern = output->given->value;
    char path[PATH_MAX];
    OM_TRY(om_number_path(pattern, lister->result->report.listed, path, &output->error));
    output->given->value = path;
    omino_status status = cli_check_files_apart(lister->call, &output->error);
    output->given->value = pattern;
    return status == OMINO_OK ? cli_save_tiling(lister->call, tiling, path, &output->error)
                              : status;
}

static void notice_failed_write(struct output *output)
{
    if (output->status == OMINO_OK && ferror(output->series.file)) {
        output->write_errno = errno;
        output->status = OMINO_IO_ERROR;
    }
}

/* One more than fits a sheet is held, so that om_contact_sheet_save() refuses the list. */
static bool takes_more(const struct lister *lister, const struct output *output)
{
    return output->status == OMINO_OK &&
           (output->form != SHEET || lister->held.count <= om_sheet_capacity(lister->held.target));
}

static bool is_wanted(const struct lister *lister)
{
    bool has_taker = lister->result->report.shows_list && !ferror(stdout);
    for (const struct output *output = lister->outputs; output < lister->end; output++)
        has_taker |= takes_more(lister, output);
    return has_taker;
}

/* What is held has half of the memory, and the search has the rest. */
static bool hold_for_sheets(struct lister *lister, const omino_tiling *tiling)
{
    for (const struct output *output = lister->outputs; output < lister->end; output++)
        if (output->form == SHEET && takes_more(lister, output))
            return om_tiling_list_bytes(&lister->held) <= lister->options->memory / 2 &&
                   om_tiling_list_add(&lister->held, tiling);
    return true;
}

static bool take_tiling(const omino_tiling *tiling, void *context)
{
    struct lister *lister = context;
    struct cli_counted *result = lister->result;
    result->is_list_full = !hold_for_sheets(lister, tiling);
    if (result->is_list_full)
        return false;
    result->report.listed++;
    if (result->saves_to_stdout)
        cli_progress_clear();
    if (result->report.shows_list)
        cli_show_tiling(lister->call, result, tiling);
    for (struct output *output = lister->outputs; output < lister->end; output++) {
        if (output->status == OMINO_OK && output->form == FILE_EACH)
            output->status = save_alone(lister, output, tiling);
        if (output->status == OMINO_OK && output->form == SERIES) {
            output->status = om_series_add(&output->series, tiling, &output->error);
            notice_failed_write(output);
        }
    }
    return result->report.listed < lister->wanted && is_wanted(lister);
}

/* A reader sees each tiling soon, even when the next is slow to come. */
static bool flush_and_report(const omino_progress *progress, void *context)
{
    struct lister *lister = context;
    if (lister->result->report.shows_list)
        fflush(stdout);
    for (struct output *output = lister->outputs; output < lister->end; output++)
        if (output->status == OMINO_OK && output->form == SERIES) {
            fflush(output->series.file);
            notice_failed_write(output);
        }
    const omino_run *run = &lister->call->run;
    return run->progress(progress, run->context) && is_wanted(lister);
}

static void list(struct lister *lister)
{
    omino_run run = lister->call->run;
    run.progress = flush_and_report;
    run.context = lister;
    lister->status = omino_list(lister->result->report.target, lister->options, &run, take_tiling,
                                lister, lister->error);
    if (lister->status == OMINO_CANCELLED && !is_wanted(lister))
        lister->status = OMINO_OK;
    cli_progress_clear();
}

/* ---- Files ---- */

/* om_write_file() keeps a file open only while its writer runs. So the writer of each series opens
 * the next, and the innermost makes the list. */
struct opening {
    struct lister *lister;
    struct output *output;
};

static void open_and_list(struct lister *lister, struct output *first);

static omino_status write_series(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct opening *opening = content;
    struct output *output = opening->output;
    output->series = (struct om_tiling_series){output->given->value, file};
    open_and_list(opening->lister, output + 1);
    om_series_end(&output->series);
    fflush(file);
    notice_failed_write(output);
    errno = output->write_errno;
    return output->series.count ? output->status : OMINO_IMPOSSIBLE; /* which keeps the old file */
}

static void open_and_list(struct lister *lister, struct output *first)
{
    for (struct output *output = first; output < lister->end; output++) {
        if (output->form != SERIES)
            continue;
        output->status = om_write_file(output->given->value, write_series,
                                       &(struct opening){lister, output}, &output->error);
        if (output->series.file)
            return;
    }
    list(lister);
}

static bool finish(const struct lister *lister, struct output *output)
{
    const char *path = output->given->value;
    if (!lister->result->report.listed && (output->status == OMINO_OK || output->series.file)) {
        cli_remark(lister->call, "%s was not written: no tiling was found to put in it",
                   cli_is_stdout(lister->call, path) ? "stdout" : path);
        return true;
    }
    if (output->form == SHEET) {
        struct om_drawing drawing = cli_read_drawing(lister->call);
        output->status = om_contact_sheet_save(&lister->held, path, &drawing, &output->error);
    }
    /* A reader such as head has seen enough, which needs no message. */
    return output->write_errno != EPIPE && cli_succeeded(output->status, &output->error);
}

omino_status cli_list_tilings(struct cli_call *call, const omino_count_options *options,
                              uint64_t wanted, struct cli_counted *result, omino_error *error)
{
    struct lister lister = {call,
                            options,
                            wanted,
                            result,
                            .held = {result->report.target, result->report.pieces},
                            .error = error};
    lister.outputs = lister.end = om_allocate(call->given_count, sizeof *lister.outputs);
    if (!lister.outputs)
        return om_no_memory(error);
    for (struct cli_given *given = call->given; given < call->given + call->given_count; given++)
        if (strcmp(given->option->name, "output") == 0)
            *lister.end++ = (struct output){given, form_of(given->value, wanted)};
    open_and_list(&lister, lister.outputs);
    for (struct output *output = lister.outputs; output < lister.end; output++)
        result->lost_a_file |= !finish(&lister, output);
    om_tiling_list_release(&lister.held);
    free(lister.outputs);
    return lister.status;
}
