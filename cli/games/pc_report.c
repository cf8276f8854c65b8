#include "games/pc_report.h"

#include "games/words.h"
#include "report.h"

#include "format/fumen/fumen.h"
#include "format/game/finder_options.h"
#include "format/game/pc_output.h"
#include "format/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_COLUMNS = 80 };

/* As the pattern gave it, without the piece on hold. */
static struct om_letters letters_of(const struct pc_job *job, om_queue queue)
{
    return om_queue_letters(job->hold == OM_NO_PIECE ? queue : om_queue_rest(queue));
}

/* Release it with free(). */
static char *fumen_of(const struct pc_job *job, const struct om_pc_solution *solution)
{
    omino_error error;
    char *text = NULL;
    if (job->setup.width == OM_FUMEN_WIDTH)
        cli_require(om_pc_fumen(&job->problem.field, solution, &text, &error), &error);
    return text;
}

static void print_json_solution(const struct pc_job *job, const struct om_pc_solution *solution,
                                struct om_json *json)
{
    struct om_scene scene = om_pc_scene(&job->problem.field, solution);
    char *fumen = fumen_of(job, solution);
    om_json_object(json, NULL);
    om_json_string(json, "queue", letters_of(job, solution->queue).text);
    om_json_string(json, "order", om_pc_order(&job->problem.field, solution).text);
    om_scene_json(&scene, json, "rows");
    om_json_string(json, "fumen", fumen);
    om_json_end(json);
    free(fumen);
}

void pc_print_json(const struct pc_job *job)
{
    const struct cli_call *call = job->call;
    struct om_json json = cli_json_begin(call);
    cli_json_board(call, call->operands[0], &json);
    om_json_string(&json, "queue", job->pattern);
    om_json_string(&json, "hold", cli_text(call, "hold", NULL));
    om_json_integer(&json, "lines", job->problem.field.lines);
    om_json_bool(&json, "no_hold", !job->problem.holds);
    om_json_bool(&json, "hard_drop", job->problem.hard_drop);
    om_json_integer(&json, "pieces", job->problem.field.pieces);
    om_json_integer(&json, "solved", (int64_t)job->solved);
    om_json_integer(&json, "total", (int64_t)job->batch.count);
    om_json_array(&json, "failed");
    for (size_t i = 0, shown = 0; i < job->batch.count && shown < job->most_failed; i++)
        if (!job->batch.clears[i]) {
            om_json_string(&json, NULL, letters_of(job, job->queues[i]).text);
            shown++;
        }
    om_json_end(&json);
    om_json_array(&json, "solutions");
    for (size_t i = 0; i < job->listed; i++)
        print_json_solution(job, &job->solutions[i], &json);
    om_json_end(&json);
    om_json_seconds(&json, job->seconds);
    om_json_end(&json);
}

static void print_rate(const struct pc_job *job)
{
    const struct om_pc_problem *problem = &job->problem;
    size_t total = job->batch.count;
    if (total == 1) {
        printf("%s %s", letters_of(job, *job->queues).text, job->solved ? "can" : "cannot");
    } else {
        /* Rounding must not turn "nearly all" into all, or "hardly any" into none. */
        double percent = 100.0 * (double)job->solved / (double)total;
        if (job->solved && job->solved < total)
            percent = fmax(0.01, fmin(percent, 99.99));
        printf("%.2f %%: %s of %s queues can", percent, om_grouped(job->solved).text,
               om_grouped(total).text);
    }
    printf(" clear %d line%s with %d piece%s (%s, %s).\n", problem->field.lines,
           cli_plural(problem->field.lines), problem->field.pieces,
           cli_plural(problem->field.pieces), problem->holds ? "hold" : "no hold",
           problem->hard_drop ? "hard drop" : "soft drop");
}

static void print_failed(const struct pc_job *job)
{
    size_t failed = job->batch.count - job->solved, shown = OM_MIN(failed, job->most_failed);
    if (!shown || !job->solved)
        return;
    printf("\nFailing queues");
    if (shown < failed)
        printf(", the first %s of %s (--failed N shows more)", om_grouped(shown).text,
               om_grouped(failed).text);
    putchar(':');
    size_t per_line = (TEXT_COLUMNS - 1) / (strlen(letters_of(job, *job->queues).text) + 1);
    for (size_t i = 0, count = 0; count < shown; i++)
        if (!job->batch.clears[i])
            printf("%s%s", count++ % per_line ? " " : "\n  ", letters_of(job, job->queues[i]).text);
    putchar('\n');
}

void pc_print_text(const struct pc_job *job)
{
    const struct om_pc_field *field = &job->problem.field;
    print_rate(job);
    print_failed(job);
    for (const struct om_pc_solution *each = job->solutions; each < job->solutions + job->listed;
         each++) {
        printf("\nSolution %td: with the queue %s, play %s\n", each - job->solutions + 1,
               letters_of(job, each->queue).text, om_pc_order(field, each).text);
        struct om_scene scene = om_pc_scene(field, each);
        om_scene_print(&scene, stdout, cli_text_style());
        char *fumen = cli_flag(job->call, "fumen") ? fumen_of(job, each) : NULL;
        if (fumen)
            puts(fumen);
        free(fumen);
    }
}

static void hint_at_comment(const struct pc_job *job)
{
    const struct cli_call *call = job->call;
    struct om_finder_options finder = om_finder_options_in(job->drawn.comment);
    const char *start = "solution-finder would take the fumen's comment for";
    if (job->pattern == job->commented_pattern)
        cli_remark(call, "the queue is from the fumen's comment: %s",
                   cli_printable(job->pattern).text);
    if (finder.lines && finder.lines != job->problem.field.lines && !cli_flag(call, "lines"))
        cli_remark(call, "%s %d line%s, not %d; for that, give --lines %d", start, finder.lines,
                   cli_plural(finder.lines), job->problem.field.lines, finder.lines);
    if (finder.avoids_hold && job->problem.holds)
        cli_remark(call, "%s no hold; for that, give --no-hold", start);
    bool is_hard = om_span_is(finder.drop, "hard") || om_span_is(finder.drop, "harddrop");
    if (is_hard && !job->problem.hard_drop)
        cli_remark(call, "%s hard drops; for that, give --hard-drop", start);
    if (finder.kicks.length || (finder.drop.length && !is_hard))
        cli_remark(call, "%s other kicks or drops; this rate is for SRS without half turns", start);
}

void pc_print_hints(const struct pc_job *job)
{
    hint_at_comment(job);
    for (int lines = 1; lines < job->problem.field.lines; lines++) {
        size_t count = job->lower_clears[lines];
        if (count)
            cli_remark(job->call, "%s%s can clear the board in %d line%s; see --lines %d",
                       job->batch.count == 1 ? letters_of(job, *job->queues).text
                                             : om_grouped(count).text,
                       job->batch.count == 1 ? "" : " of the failing queues", lines,
                       cli_plural(lines), lines);
    }
}
