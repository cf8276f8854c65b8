#include "count_output.h"

#include "progress.h"
#include "report.h"
#include "tiling.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"

#include <string.h>
#include <unistd.h>

enum { PIPE_COLUMNS = 100, MOST_GROUPED_DIGITS = 30 };

static void print_json_tiling(struct om_json *json, const omino_tiling *tiling)
{
    uint32_t *numbers =
        om_allocate((size_t)tiling->summary.width * tiling->summary.height, sizeof *numbers);
    if (!numbers)
        cli_fail("out of memory");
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
            om_json_integer(json, NULL, numbers[(size_t)y * tiling->summary.width + x]);
        om_json_end(json);
    }
    om_json_end(json);
    om_json_end(json);
    free(numbers);
}

static const char *method_name(const struct om_count *count)
{
    if (count->why_none)
        return "argument";
    return count->method == OM_COUNT_SWEEP ? "sweep" : "search";
}

static void print_json_count(struct om_json *json, const struct cli_counted *result,
                             const char *failure)
{
    const struct om_count *count = &result->count;
    bool is_done = result->all_text != NULL;
    const char *answer = count->is_unique ? result->unique_text : result->all_text;
    om_json_string(json, "count", is_done ? answer : NULL);
    om_json_string(json, "count_all", result->all_text);
    if (is_done)
        om_json_integer(json, "symmetries", count->symmetries);
    else
        om_json_string(json, "symmetries", NULL);
    om_json_string(json, "method", is_done ? method_name(count) : NULL);
    om_json_string(json, "reason", is_done ? count->why_none : failure);
}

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
    om_json_integer(json, "width", result->target->width);
    om_json_integer(json, "height", result->target->height);
    om_json_integer(json, "target_cells", om_grid_count(result->target));
    if (result->shows_list)
        om_json_array(json, "tilings");
    return json;
}

void cli_print_counted_json(const struct cli_call *call, struct cli_counted *result,
                            const char *failure)
{
    struct om_json *json = begun_json(call, result);
    if (result->shows_list)
        om_json_end(json);
    om_json_integer(json, "listed", (int64_t)result->listed);
    print_json_count(json, result, failure);
    om_json_seconds(json, result->seconds);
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
    if (result->listed == 1) {
        result->row = (struct om_tiling_list){result->target, result->pieces};
        result->per_row = tilings_per_row(result->target, cli_text_style());
        if (call->json && isatty(STDOUT_FILENO)) { /* the bar would erase the unfinished line */
            cli_progress_clear();
            cli_progress_attach(&call->run, true);
        }
    }
    if (call->json)
        print_json_tiling(begun_json(call, result), tiling);
    else if (!om_tiling_list_add(&result->row, tiling))
        cli_fail("out of memory");
    else if (result->row.count == result->per_row)
        cli_draw_row(result);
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

void cli_print_counted(const struct cli_call *call, const struct cli_counted *result)
{
    const omino_grid *target = result->target;
    int64_t cells = om_grid_count(target);
    cli_print_label("Target");
    printf("%dx%d, %s cell%s\n", target->width, target->height, om_grouped(cells).text,
           cells == 1 ? "" : "s");
    cli_print_pieces(call, result->pieces);
    if (result->listed) {
        cli_print_label("Listed");
        puts(om_grouped(result->listed).text);
    }
    print_number("Tilings", result->all_text);
    if (result->count.why_none)
        printf(": %s", result->count.why_none);
    putchar('\n');
    if (!result->count.is_unique)
        return;
    print_number("Unique", result->unique_text);
    if (result->count.symmetries > 1)
        printf(", under the %d symmetries of the target and the pieces\n",
               result->count.symmetries);
    else
        puts(": the target and the pieces share no symmetry");
}
