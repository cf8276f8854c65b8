#include "format/report/pack_report.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/run.h"
#include "format/text/number.h"
#include "format/tiling/tiling_file.h"

/* Does it say yes, no or undecided, and not that the call failed? */
static bool is_verdict(omino_status status)
{
    return status == OMINO_OK || status == OMINO_IMPOSSIBLE || status == OMINO_LIMIT ||
           status == OMINO_CANCELLED;
}

static omino_stop why_stopped(const omino_run *run, const struct om_pack_report *report)
{
    if (report->packing)
        return report->packing->summary.stopped;
    if (report->answer != OMINO_LIMIT)
        return report->answer == OMINO_CANCELLED ? OMINO_STOP_INTERRUPT : OMINO_STOP_OPTIMAL;
    return run && run->work && !(run->seconds > 0 && report->seconds >= run->seconds)
               ? OMINO_STOP_WORK
               : OMINO_STOP_TIME;
}

omino_status om_answer_pack(const omino_grid *target, const omino_pack_options *options,
                            const omino_run *run, struct om_pack_report *report, omino_error *error)
{
    *report = (struct om_pack_report){.question = !target         ? OM_HOW_SMALL
                                                  : options->best ? OM_WHICH_ARE_BEST
                                                                  : OM_DO_ALL_FIT,
                                      .target = target,
                                      .pieces = options->pieces,
                                      .reason = error->message};
    double started = om_clock();
    report->answer = target ? omino_pack(target, options, run, &report->packing, error)
                            : omino_pack_smallest(options->pieces, run, &report->packing, error);
    report->seconds = om_clock() - started;
    if (!is_verdict(report->answer))
        return report->answer;
    report->stopped = why_stopped(run, report);
    if (!report->packing)
        return OMINO_OK;
    report->usage = om_usage_of(report->packing);
    return report->usage.counts ? OMINO_OK : om_no_memory(error);
}

void om_pack_report_release(struct om_pack_report *report)
{
    free(report->usage.counts);
    omino_tiling_free(report->packing);
}

static void put_fits(struct om_json *json, omino_status answer, const char *reason)
{
    if (answer == OMINO_OK || answer == OMINO_IMPOSSIBLE)
        om_json_bool(json, "fits", answer == OMINO_OK);
    else
        om_json_string(json, "fits", NULL);
    om_json_string(json, "reason", answer != OMINO_OK && *reason ? reason : NULL);
}

static int64_t bare_cells(const omino_tiling *packing)
{
    return om_grid_count(packing->target->optional) -
           om_tiling_cells_on(packing, packing->target->optional);
}

void om_json_pack(struct om_json *json, const struct om_pack_report *report)
{
    const omino_tiling *packing = report->packing;
    put_fits(json, report->answer, report->reason);
    if (packing) {
        om_json_contents(json, &packing->summary, &report->usage);
        om_json_integer(json, "bare", bare_cells(packing));
        om_json_price(json, "price", packing->summary.price);
    } else {
        om_json_array(json, "used");
        om_json_end(json);
    }
    if (packing && report->question == OM_WHICH_ARE_BEST) {
        om_json_price(json, "price_bound", packing->summary.price_bound);
        om_json_left_over(json, &report->usage);
    }
    if (report->question != OM_DO_ALL_FIT)
        om_json_bool(json, "optimal", packing && packing->summary.optimal);
    om_json_string(json, "stopped", om_stop_name(report->stopped));
    om_json_seconds(json, report->seconds);
}

static void print_result(FILE *file, const struct om_pack_report *report)
{
    const omino_summary *summary = &report->packing->summary;
    int64_t bare = bare_cells(report->packing);
    om_print_label(file, "Result");
    if (report->question == OM_WHICH_ARE_BEST)
        fprintf(file, "a price of %s", om_price_text(summary->price).text);
    else if (report->question == OM_HOW_SMALL)
        fprintf(file, "the pieces fit %dx%d", summary->width, summary->height);
    else
        fputs("the pieces fit", file);
    fprintf(file, ", with %s cell%s bare\n", bare ? om_grouped(bare).text : "no",
            om_plural(bare ? bare : 1));
    if (report->question == OM_DO_ALL_FIT)
        return;
    om_print_label(file, "Bound");
    if (report->question == OM_HOW_SMALL)
        fputs(summary->optimal ? "no smaller rectangle holds them\n"
                               : "some smaller rectangles are undecided\n",
              file);
    else if (summary->optimal)
        fputs("no selection that fits is dearer\n", file);
    else
        fprintf(file, "no selection that fits is dearer than %s\n",
                om_price_text(summary->price_bound).text);
}

void om_print_pack(FILE *file, const struct om_pack_report *report, struct om_text_style style)
{
    if (report->target)
        om_print_target(file, report->target);
    om_print_pieces(file, report->words, report->pieces);
    if (report->packing) {
        om_print_placed(file, &report->usage, style);
        if (report->question == OM_WHICH_ARE_BEST)
            om_print_left_over(file, &report->usage);
        print_result(file, report);
    } else if (report->answer == OMINO_IMPOSSIBLE) {
        om_print_line(file, "Result",
                      report->question == OM_WHICH_ARE_BEST
                          ? "no selection fits that keeps the least counts and covers each !"
                          : "the pieces do not fit");
        om_print_line(file, "Reason", report->reason);
    } else {
        om_print_label(file, "Result");
        fprintf(file, "undecided: %s\n", report->reason);
    }
    om_print_time(file, report->seconds, om_ran_until(report->stopped, report->interrupter),
                  report->stop_hint);
}

void om_count_verdict(struct om_verdict_tally *tally, const omino_verdict *verdict)
{
    tally->regions++;
    tally->fitting += verdict->status == OMINO_OK;
    tally->undecided += verdict->status == OMINO_LIMIT;
}

void om_json_verdict(struct om_json *json, const omino_verdict *verdict)
{
    om_json_object(json, NULL);
    om_json_integer(json, "width", verdict->width);
    om_json_integer(json, "height", verdict->height);
    put_fits(json, verdict->status, verdict->reason);
    om_json_end(json);
}

void om_json_verdict_tally(struct om_json *json, const struct om_verdict_tally *tally,
                           double seconds)
{
    om_json_integer(json, "fitting", (int64_t)tally->fitting);
    om_json_integer(json, "undecided", (int64_t)tally->undecided);
    om_json_seconds(json, seconds);
}

void om_print_verdict(FILE *file, const omino_verdict *verdict)
{
    int length = fprintf(file, "%dx%d ", verdict->width, verdict->height);
    fprintf(file, "%*s", length < OM_LABEL_WIDTH ? OM_LABEL_WIDTH - length : 0, "");
    if (verdict->status == OMINO_IMPOSSIBLE)
        fprintf(file, "no: %s\n", verdict->reason);
    else
        fputs(verdict->status == OMINO_OK ? "yes\n" : "undecided\n", file);
}

void om_print_verdict_tally(FILE *file, const struct om_verdict_tally *tally)
{
    om_print_label(file, "Result");
    fprintf(file, "the pieces fit %s of %s region%s", om_grouped(tally->fitting).text,
            om_grouped(tally->regions).text, om_plural(tally->regions));
    if (tally->undecided)
        fprintf(file, ", and %s %s undecided", om_grouped(tally->undecided).text,
                tally->undecided == 1 ? "is" : "are");
    fputc('\n', file);
}
