#include "count_output.h"

#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/bits.h"
#include "base/memory.h"

#include <unistd.h>

enum { PIPE_COLUMNS = 100 };

/* Prints what comes before the first tiling, unless that is done. */
static struct om_json *begun_json(const struct cli_call *call, struct cli_counted *result)
{
    struct om_json *json = &result->json;
    if (json->file)
        return json;
    *json = cli_json_begin(call);
    cli_json_target_settings(call, json);
    cli_json_piece_settings(call, json);
    om_json_bool(json, "unique", cli_flag(call, "unique"));
    om_json_count_start(json, &result->report);
    return json;
}

void cli_print_counted_json(const struct cli_call *call, struct cli_counted *result,
                            const char *failure)
{
    struct om_json *json = begun_json(call, result);
    om_json_count_finish(json, &result->report, failure);
    om_json_end(json);
}

/* How many tilings fit the terminal side by side. */
static size_t tilings_per_row(const omino_grid *target, struct om_text_style style)
{
    int room = PIPE_COLUMNS, columns, rows;
    cli_terminal_size(stdout, &room, &rows);
    for (size_t fitting = 0;; fitting++) {
        struct om_picture outline = om_sheet_outline(target, fitting + 1, fitting + 1);
        outline.style = style;
        om_picture_text_size(&outline, &columns, &rows);
        if (columns > room)
            return OM_MAX(fitting, 1);
    }
}

void cli_draw_row(struct cli_counted *result)
{
    struct om_tiling_list *row = &result->row;
    if (!row->count)
        return;
    struct om_pool pool = {0};
    struct om_picture sheet;
    if (!om_contact_sheet(row, row->count, &pool, &sheet))
        cli_fail("out of memory");
    sheet.style = cli_text_style();
    cli_progress_clear();
    om_picture_print(&sheet, stdout);
    putchar('\n');
    om_pool_release(&pool);
    om_tiling_list_release(row);
}

void cli_show_tiling(struct cli_call *call, struct cli_counted *result, const omino_tiling *tiling)
{
    if (result->report.listed == 1) {
        result->row = (struct om_tiling_list){result->report.target, result->report.pieces};
        result->per_row = tilings_per_row(result->report.target, cli_text_style());
        if (call->json && isatty(STDOUT_FILENO)) { /* the bar would erase the unfinished line */
            cli_progress_clear();
            cli_progress_attach(&call->run, true);
        }
    }
    bool had_memory = call->json ? om_json_listed_tiling(begun_json(call, result), NULL, tiling)
                                 : om_tiling_list_add(&result->row, tiling);
    if (!had_memory)
        cli_fail("out of memory");
    if (result->row.count == result->per_row)
        cli_draw_row(result);
}
