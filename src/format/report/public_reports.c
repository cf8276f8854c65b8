/* The jobs of omino/report.h. Each is a function that works and fills in a JSON object. */
#include "omino/report.h"

#include "base/memory.h"
#include "base/options.h"
#include "format/report/boards_report.h"
#include "format/report/check_job.h"
#include "format/report/gen_report.h"
#include "format/report/pack_report.h"
#include "format/text/buffer.h"

struct job {
    omino_status (*work)(const struct job *job, struct om_json *json, omino_error *error);
    const omino_grid *target;
    const char *text, *leave;
    int width, height;
    const void *options;
    const omino_notes *notes;
    const omino_run *run;
    omino_tiling **tiling, **start; /* where they go; NULL for one that it does not give */
};

static omino_status write_object(FILE *file, const void *content, omino_error *error)
{
    const struct job *job = content;
    struct om_json json = {.file = file};
    om_json_object(&json, NULL);
    OM_TRY(job->work(job, &json, error));
    om_json_end(&json);
    return OMINO_OK;
}

static void drop_tiling(omino_tiling **tiling)
{
    if (!tiling)
        return;
    omino_tiling_free(*tiling);
    *tiling = NULL;
}

/* A report may quote a message, so the work always gets an error. */
static omino_status report_on(const struct job *job, omino_buffer **report, omino_error *error)
{
    omino_error unheard;
    omino_status status = om_write_buffer(write_object, job, report, error ? error : &unheard);
    if (status == OMINO_OK)
        return status;
    drop_tiling(job->tiling);
    drop_tiling(job->start);
    return status;
}

/* ---- Packings ---- */

static omino_status pack(const struct job *job, struct om_json *json, omino_error *error)
{
    omino_pack_options options = OMINO_PACK_DEFAULTS;
    OM_TRY(om_take_options(&options, sizeof options, job->options, error));
    if (!job->target && (options.best || options.start))
        return om_bad_input(error, "`best` and `start` need a target");
    struct om_pack_report report;
    omino_status status = om_answer_pack(job->target, &options, job->run, &report, error);
    if (status == OMINO_OK)
        om_json_pack(json, &report);
    *job->tiling = report.packing;
    report.packing = NULL;
    om_pack_report_release(&report);
    return status;
}

omino_status omino_report_pack(const omino_grid *target, const omino_pack_options *options,
                               const omino_run *run, omino_tiling **packing, omino_buffer **report,
                               omino_error *error)
{
    OM_START_RESULT(packing, error);
    OM_START_RESULT(report, error);
    struct job job = {pack, target, .options = options, .run = run, .tiling = packing};
    return report_on(&job, report, error);
}

struct verdicts {
    struct om_json *json;
    struct om_verdict_tally tally;
};

static void take_verdict(const omino_verdict *verdict, void *context)
{
    struct verdicts *it = context;
    om_count_verdict(&it->tally, verdict);
    om_json_verdict(it->json, verdict);
}

static omino_status decide_regions(const struct job *job, struct om_json *json, omino_error *error)
{
    struct verdicts verdicts = {json};
    double started = om_clock();
    om_json_array(json, "regions");
    omino_status status =
        omino_pack_regions(job->text, job->options, job->run, take_verdict, &verdicts, error);
    om_json_end(json);
    om_json_verdict_tally(json, &verdicts.tally, om_clock() - started);
    return verdicts.tally.regions ? OMINO_OK : status;
}

omino_status omino_report_regions(const char *regions, const omino_pieces_options *options,
                                  const omino_run *run, omino_buffer **report, omino_error *error)
{
    OM_START_RESULT(report, error);
    OM_REFUSE_NULL(regions, error);
    struct job job = {decide_regions, .text = regions, .options = options, .run = run};
    return report_on(&job, report, error);
}

/* ---- Checks ---- */

static omino_status judge(const struct job *job, const struct om_text *text,
                          struct om_check_job *check, omino_error *error)
{
    omino_check_options options = OMINO_CHECK_DEFAULTS;
    OM_TRY(om_take_options(&options, sizeof options, job->options, error));
    OM_TRY(om_start_check(check, text, error));
    OM_TRY(om_state_check(check, text, job->target, options, error));
    omino_status status = om_judge_claim(check, true, error);
    return status == OMINO_IMPOSSIBLE ? OMINO_OK : status;
}

static omino_status check_saved(const struct job *job, struct om_json *json, omino_error *error)
{
    struct om_text text;
    struct om_check_job check = {0};
    OM_TRY(om_text_or_file("tiling", job->text, job->notes, &text, error));
    omino_status status = judge(job, &text, &check, error);
    if (status == OMINO_OK)
        om_json_check(json, &check.verdict);
    *job->tiling = check.tiling;
    check.tiling = NULL;
    om_check_job_release(&check);
    om_text_free(&text);
    return status;
}

omino_status omino_report_check(const omino_grid *target, const char *saved,
                                const omino_check_options *options, const omino_notes *notes,
                                omino_tiling **tiling, omino_buffer **report, omino_error *error)
{
    OM_START_RESULT(tiling, error);
    OM_START_RESULT(report, error);
    OM_REFUSE_NULL(target, error);
    OM_REFUSE_NULL(saved, error);
    struct job job = {check_saved,        target,         saved,
                      .options = options, .notes = notes, .tiling = tiling};
    return report_on(&job, report, error);
}

omino_status omino_is_saved_mosaic(const char *saved, bool *is_mosaic, omino_error *error)
{
    OM_REFUSE_NULL(saved, error);
    OM_REFUSE_NULL(is_mosaic, error);
    struct om_text text;
    struct om_check_job check = {0};
    OM_TRY(om_text_or_file("tiling", saved, NULL, &text, error));
    omino_status status = om_start_check(&check, &text, error);
    *is_mosaic = check.claim.mosaic;
    om_check_job_release(&check);
    om_text_free(&text);
    return status;
}

/* ---- Targets and puzzles ---- */

static omino_status plant(const struct job *job, struct om_json *json, omino_error *error)
{
    omino_gen_options options = OMINO_GEN_DEFAULTS;
    OM_TRY(om_take_options(&options, sizeof options, job->options, error));
    bool fell_short = false;
    options.fell_short = options.fell_short ? options.fell_short : &fell_short;
    omino_grid *target = NULL;
    omino_status status =
        omino_gen(job->width, job->height, &options, job->run, &target, job->tiling, error);
    omino_grid_free(target);
    OM_TRY(status);
    struct om_usage usage = om_usage_of(*job->tiling);
    if (!usage.counts)
        return om_no_memory(error);
    om_json_gen(json, &(struct om_gen_report){*job->tiling, &usage, *options.fell_short,
                                              .shows_rows = true});
    free(usage.counts);
    return OMINO_OK;
}

omino_status omino_report_gen(int width, int height, const omino_gen_options *options,
                              const omino_run *run, omino_tiling **solution, omino_buffer **report,
                              omino_error *error)
{
    OM_START_RESULT(solution, error);
    OM_START_RESULT(report, error);
    struct job job = {plant,      .width = width,    .height = height, .options = options,
                      .run = run, .tiling = solution};
    return report_on(&job, report, error);
}

static omino_status make_puzzle(const struct job *job, struct om_json *json, omino_error *error)
{
    OM_TRY(omino_gen_puzzle(job->target, job->options, job->run, job->start, job->tiling, error));
    return om_json_puzzle(json, &(struct om_puzzle_report){*job->start, *job->tiling})
               ? OMINO_OK
               : om_no_memory(error);
}

omino_status omino_report_puzzle(const omino_grid *target, const omino_pieces *pieces,
                                 const omino_run *run, omino_tiling **start,
                                 omino_tiling **solution, omino_buffer **report, omino_error *error)
{
    OM_START_RESULT(start, error);
    OM_START_RESULT(solution, error);
    OM_START_RESULT(report, error);
    OM_REFUSE_NULL(target, error);
    struct job job = {make_puzzle, target,         .options = pieces,
                      .run = run,  .start = start, .tiling = solution};
    return report_on(&job, report, error);
}

/* ---- The boards of a table ---- */

static omino_status count_boards(const struct job *job, struct om_json *json, omino_error *error)
{
    omino_count_options options = OMINO_COUNT_DEFAULTS;
    OM_TRY(om_take_options(&options, sizeof options, job->options, error));
    options.memory = options.memory ? options.memory : om_count_default_memory();
    struct om_text text;
    struct om_label_table table = {0};
    struct om_board_counts boards = {&table};
    OM_TRY(om_text_or_file("target", job->text, job->notes, &text, error));
    omino_status status = om_read_label_table(&text, job->leave, &table, error);
    if (status == OMINO_OK)
        status = om_count_boards(&boards, &options, job->run, OM_COUNT_ANY, error);
    if (status == OMINO_OK)
        om_json_boards(json, &boards, NULL);
    om_board_counts_release(&boards);
    om_label_table_release(&table);
    om_text_free(&text);
    return status;
}

omino_status omino_report_boards(const char *table, const char *leave,
                                 const omino_count_options *options, const omino_notes *notes,
                                 const omino_run *run, omino_buffer **report, omino_error *error)
{
    OM_START_RESULT(report, error);
    OM_REFUSE_NULL(table, error);
    OM_REFUSE_NULL(leave, error);
    struct job job = {count_boards, .text = table, leave, .options = options, notes, run};
    return report_on(&job, report, error);
}

static omino_status list_labels(const struct job *job, struct om_json *json, omino_error *error)
{
    struct om_text text;
    struct om_label_table table = {0};
    OM_TRY(om_text_or_file("target", job->text, job->notes, &text, error));
    omino_status status = om_read_label_table(&text, NULL, &table, error);
    if (status == OMINO_OK)
        om_json_labels(json, &table);
    om_label_table_release(&table);
    om_text_free(&text);
    return status;
}

omino_status omino_report_labels(const char *table, const omino_notes *notes, omino_buffer **report,
                                 omino_error *error)
{
    OM_START_RESULT(report, error);
    OM_REFUSE_NULL(table, error);
    struct job job = {list_labels, .text = table, .notes = notes};
    return report_on(&job, report, error);
}
