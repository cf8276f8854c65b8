#include "format/grid/label_table.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/table.h"

#include <strings.h>

static bool is_label(struct om_span cell)
{
    return cell.length && !om_span_is(cell, ".");
}

/* A line at the top is a title if it lacks the separator of the rows, or stands over a blank line
 * that the rows have none of. */
static struct om_text without_titles(const struct om_text *text, struct om_findings *findings)
{
    size_t first = 0, end = text->line_count;
    while (end > 1 &&
           (om_has_no_cells(&text->lines[end - 1]) || om_is_comment(&text->lines[end - 1])))
        om_find_skipped(findings, &text->lines[--end]);
    for (; first + 1 < end; first++) {
        const struct om_line *line = &text->lines[first];
        struct om_text rest = om_text_part(text, first + 1, end - first - 1);
        char separator = om_find_separator(&rest);
        bool stands_apart = !line[1].length && first + 3 < end && line[2].length && line[3].length;
        if (!om_has_no_cells(line) && !om_is_comment(line) && !stands_apart &&
            (!separator || strchr(line->text, separator) || line->trailing_tabs))
            break;
        om_find_skipped(findings, line);
    }
    return om_text_part(text, first, end - first);
}

static omino_status read_row(const struct om_text *text, const struct om_line *line, char separator,
                             int y, struct om_label_table *table, omino_error *error)
{
    int x = 0;
    bool is_all_blank = true; /* beside the first label */
    for (struct om_cells cells = om_cells_of(line, separator); cells.at; x++) {
        struct om_span cell = om_next_cell(&cells);
        is_all_blank &= !cell.length || !table->count;
        if (!is_label(cell))
            continue;
        if (x >= OM_MAX_GRID_SIDE || table->count == OM_MOST_BOARDS)
            return om_text_refuse(text, line, NULL, error,
                                  "there are too many labels; the limit is %d", OM_MOST_BOARDS);
        if (!OM_RESERVE(table->labels, table->capacity, table->count + 1))
            return om_no_memory(error);
        table->labels[table->count++] = (struct om_label){cell, x, y};
    }
    if (!y && is_all_blank && x + line->trailing_tabs > 1 && table->count &&
        om_starts_letter(table->labels->text.text))
        return om_text_refuse(
            text, line, NULL, error,
            "this could be a title or a row; start it with //, or write . in its blank cells");
    return OMINO_OK;
}

/* Blank columns at the left are a spreadsheet's margin. */
static omino_status draw_cells(const struct om_text *text, struct om_label_table *table,
                               omino_error *error)
{
    int left = INT32_MAX, right = 0;
    if (!table->count)
        return om_text_refuse(text, text->lines, NULL, error, "there is no label for `leave`");
    for (const struct om_label *it = table->labels; it < table->labels + table->count; it++) {
        left = OM_MIN(left, it->x);
        right = OM_MAX(right, it->x + 1);
    }
    OM_TRY(om_name_error(
        text->name,
        om_grid_new_empty(right - left, table->labels[table->count - 1].y + 1, &table->grid, error),
        error));
    for (struct om_label *it = table->labels; it < table->labels + table->count; it++)
        om_grid_set(table->grid, it->x -= left, it->y);
    return OMINO_OK;
}

static omino_status read_labels(const struct om_text *text, struct om_findings *findings,
                                struct om_label_table *table, omino_error *error)
{
    struct om_text rows = without_titles(text, findings);
    char separator = om_find_separator(&rows);
    int y = 0;
    for (const struct om_line *line = rows.lines; line < om_text_end(&rows); line++)
        if (om_is_comment(line))
            om_find_skipped(findings, line);
        else if (!line->length && !line->trailing_tabs)
            om_find(findings, OM_FOUND_BLANK_LINE, line);
        else
            OM_TRY(read_row(text, line, separator ? separator : ',', y++, table, error));
    return draw_cells(text, table, error);
}

static bool matches(struct om_span label, struct om_span name)
{
    uint64_t number;
    if (om_is_digit(*name.text) &&
        om_parse_count_at(name.text, name.length, 0, UINT32_MAX, &number, NULL) == OMINO_OK)
        return om_is_number(label, number);
    return label.length == name.length && strncasecmp(label.text, name.text, name.length) == 0;
}

static omino_status find_label(const struct om_label_table *table, const char *start,
                               const char *end, size_t *index, omino_error *error)
{
    start = OM_MIN(om_skip_spaces(start), end);
    while (end > start && om_is_space(end[-1]))
        end--;
    struct om_span name = {start, end - start};
    if (!name.length)
        return om_bad_input(
            error,
            "`leave`: a label is missing beside a comma or '..'; write a list like Jan..Dec,14");
    size_t found = 0;
    for (size_t i = 0; i < table->count; i++)
        if (matches(table->labels[i].text, name) && !found++)
            *index = i;
    if (found > 1)
        return om_bad_input(error, "`leave`: %zu cells have the label '%.*s'; give each its own",
                            found, om_shown_length(name), start);
    if (!found)
        return om_bad_input(error, "`leave`: no cell has the label '%.*s'; the first is '%.*s'",
                            om_shown_length(name), start, om_shown_length(table->labels->text),
                            table->labels->text.text);
    return OMINO_OK;
}

static omino_status add_item(struct om_label_table *table, const char *start, const char *end,
                             omino_error *error)
{
    const char *dots = strstr(start, "..");
    dots = dots && dots < end ? dots : NULL;
    size_t first, last;
    OM_TRY(find_label(table, start, dots ? dots : end, &first, error));
    OM_TRY(find_label(table, dots ? dots + 2 : start, end, &last, error));
    if (last < first)
        return om_bad_input(error, "`leave`: the range '%.*s' runs against the reading order",
                            om_shown_length((struct om_span){start, end - start}), start);
    if (table->item_count == OM_MOST_LEFT_CELLS)
        return om_bad_input(error, "`leave` has too many labels; the limit is %d",
                            OM_MOST_LEFT_CELLS);
    table->items[table->item_count++] = (struct om_label_range){first, last - first + 1};
    if ((table->board_count *= last - first + 1) > OM_MOST_BOARDS)
        return om_bad_input(error, "`leave` stands for too many boards; the limit is %d",
                            OM_MOST_BOARDS);
    return OMINO_OK;
}

omino_status om_read_label_table(const struct om_text *text, const char *leave,
                                 struct om_label_table *table, omino_error *error)
{
    struct om_findings findings = {0};
    OM_TRY(read_labels(text, &findings, table, error));
    table->board_count = 1;
    for (const char *start = leave, *end; start; start = *end ? end + 1 : NULL) {
        end = start + strcspn(start, ",");
        OM_TRY(add_item(table, start, end, error));
    }
    if (table->board_count == 1 && !om_is_board(table, 0))
        return om_bad_input(error, "`leave` names one cell twice");
    om_note_findings(text, &findings);
    return OMINO_OK;
}

void om_label_table_release(struct om_label_table *table)
{
    omino_grid_free(table->grid);
    free(table->labels);
}

const struct om_label *om_label_left(const struct om_label_table *table, size_t board, int item)
{
    for (int later = table->item_count - 1; later > item; later--)
        board /= table->items[later].count;
    return &table->labels[table->items[item].first + board % table->items[item].count];
}

bool om_is_board(const struct om_label_table *table, size_t board)
{
    for (int item = 1; item < table->item_count; item++)
        for (int earlier = 0; earlier < item; earlier++)
            if (om_label_left(table, board, item) == om_label_left(table, board, earlier))
                return false;
    return true;
}

omino_grid *om_board_target(const struct om_label_table *table, size_t board)
{
    omino_grid *target = om_grid_copy(table->grid);
    for (int item = 0; target && item < table->item_count; item++) {
        const struct om_label *label = om_label_left(table, board, item);
        om_grid_clear(target, label->x, label->y);
    }
    return target;
}

omino_status om_parse_target_to_leave(const struct om_text *text, const char *leave,
                                      omino_grid **out, omino_error *error)
{
    struct om_label_table table = {0};
    omino_status status = om_read_label_table(text, leave, &table, error);
    if (status == OMINO_OK && table.board_count > 1)
        status = om_bad_input(
            error,
            "`leave` stands for %zu boards, and only a count takes a range; name single labels",
            table.board_count);
    if (status == OMINO_OK && !(*out = om_board_target(&table, 0)))
        status = om_no_memory(error);
    om_label_table_release(&table);
    return status;
}
