#include "format/report/boards_report.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "format/text/natural_text.h"

#include <math.h>

struct batch {
    struct om_board_counts *boards;
    omino_count_options options;
    enum om_count_method method;
    struct om_run run;
    struct failure {
        omino_status status;
        omino_error error;
    } * failures; /* each worker's first */
    atomic_bool has_failed;
};

static omino_status count_board(struct batch *batch, size_t board, omino_error *error)
{
    omino_grid *target = om_board_target(batch->boards->table, board);
    if (!target)
        return om_no_memory(error);
    struct om_run run;
    struct om_count count;
    om_run_start_child(&run, &batch->run);
    omino_status status =
        om_count_in_run(target, &batch->options, &run, batch->method, &count, error);
    if (status == OMINO_OK)
        status = om_natural_format(count.is_unique ? &count.unique : &count.all,
                                   &batch->boards->counts[board], error);
    om_count_free(&count);
    omino_grid_free(target);
    return status;
}

static void run_board(void *context, size_t board, int worker)
{
    struct batch *batch = context;
    struct failure *failure = &batch->failures[worker];
    if (!batch->has_failed && om_is_board(batch->boards->table, board) &&
        !om_run_poll(&batch->run)) {
        if ((failure->status = count_board(batch, board, &failure->error)) != OMINO_OK)
            batch->has_failed = true;
    }
    om_run_advance(&batch->run, 1);
}

/* The boards are the parallel tasks, and share the memory. */
omino_status om_count_boards(struct om_board_counts *boards, const omino_count_options *options,
                             const omino_run *run, enum om_count_method method, omino_error *error)
{
    struct batch batch = {boards, *options, method};
    OM_TRY(om_run_start(&batch.run, run, INFINITY, error));
    batch.options.memory = OM_MAX(options->memory / batch.run.threads, 1);
    boards->counts = om_allocate(boards->table->board_count, sizeof *boards->counts);
    if (!boards->counts ||
        !(batch.failures = om_allocate(batch.run.threads, sizeof *batch.failures)))
        return om_no_memory(error);
    om_run_stage(&batch.run, "counting", boards->table->board_count);
    om_parallel_for(&batch.run, boards->table->board_count, run_board, &batch);
    boards->seconds = om_run_seconds(&batch.run);
    omino_status status = om_run_verdict(&batch.run, "the count", error);
    for (int worker = 0; worker < batch.run.threads && status == OMINO_OK; worker++)
        if ((status = batch.failures[worker].status) != OMINO_OK && error)
            *error = batch.failures[worker].error;
    free(batch.failures);
    return status;
}

void om_board_counts_release(struct om_board_counts *boards)
{
    for (size_t board = 0; boards->counts && board < boards->table->board_count; board++)
        free(boards->counts[board]);
    free(boards->counts);
}

static struct om_printable text_of(const struct om_label *label)
{
    struct om_printable text;
    snprintf(text.text, sizeof text.text, "%.*s", (int)label->text.length, label->text.text);
    return text;
}

static struct om_printable label_of(const struct om_board_counts *boards, size_t board, int item)
{
    return text_of(om_label_left(boards->table, board, item));
}

void om_json_labels(struct om_json *json, const struct om_label_table *table)
{
    om_json_integer(json, "width", table->grid->width);
    om_json_integer(json, "height", table->grid->height);
    om_json_array(json, "labels");
    for (const struct om_label *it = table->labels; it < table->labels + table->count; it++) {
        om_json_object(json, NULL);
        om_json_string(json, "text", text_of(it).text);
        om_json_integer(json, "x", it->x);
        om_json_integer(json, "y", it->y);
        om_json_end(json);
    }
    om_json_end(json);
}

void om_json_boards(struct om_json *json, const struct om_board_counts *boards, const char *failure)
{
    om_json_array(json, "boards");
    for (size_t board = 0; board < boards->table->board_count; board++) {
        if (!om_is_board(boards->table, board))
            continue;
        om_json_object(json, NULL);
        om_json_array(json, "leave");
        for (int item = 0; item < boards->table->item_count; item++)
            om_json_string(json, NULL, label_of(boards, board, item).text);
        om_json_end(json);
        om_json_string(json, "count", boards->counts[board]);
        om_json_end(json);
    }
    om_json_end(json);
    om_json_string(json, "reason", failure);
    om_json_seconds(json, boards->seconds);
}

void om_print_boards(FILE *file, const struct om_board_counts *boards)
{
    for (size_t board = 0; board < boards->table->board_count; board++) {
        for (int item = 0; boards->counts[board] && item < boards->table->item_count; item++)
            fprintf(file, "%s%s", item ? "," : "",
                    om_printable(label_of(boards, board, item).text).text);
        if (boards->counts[board])
            fprintf(file, "  %s\n", boards->counts[board]);
    }
}
