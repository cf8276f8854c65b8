/* Sorts the lines of a board's text: titles, comments, the number of lines to clear with which
 * solution-finder's files start, and then rows or a fumen. */
#include "format/game/board_parts.h"
#include "format/text/remark.h"

#include <string.h>

/* No row is as narrow as two digits. Gives 0 for any other line. */
static int lines_given_by(const struct om_line *line)
{
    const char *start = om_skip_spaces(line->text);
    size_t digits = strspn(start, "0123456789");
    const char *rest = om_skip_spaces(start + digits);
    bool stands_alone = !*rest || (*rest == '#' && rest[strspn(rest, OM_MARKS "01 \t")]);
    return digits <= 2 && stands_alone && digits ? (int)strtol(start, NULL, 10) : 0;
}

static void note_unused_lines(const struct om_text *text, const struct om_line *line,
                              const struct om_drawn_board *drawn)
{
    if (drawn->lines && !drawn->takes_lines)
        om_text_note(text, line, "skipped as the number of lines for a perfect clear: '%d'",
                     drawn->lines);
}

/* ---- Rows ---- */

struct sorted_lines {
    struct om_text kept; /* the titles and the rows, without the comments among and after those */
    size_t titles;
    const struct om_line *count; /* the number of lines, or NULL */
    struct om_line *comments;
    size_t comment_count;
    struct om_pool pool;
};

static void cut_comments_after_rows(struct sorted_lines *sorted, bool has_lettered_blocks)
{
    for (size_t i = 0; i < sorted->kept.line_count; i++) {
        struct om_line *line = &sorted->kept.lines[i];
        const char *comment = om_comment_after_row(line, has_lettered_blocks);
        if (!comment)
            continue;
        size_t length = comment - line->text;
        sorted->comments[sorted->comment_count++] =
            (struct om_line){line->text + length, line->length - length, line->number};
        while (om_is_space(line->text[length - 1]))
            length--;
        char *row = om_pool_allocate(&sorted->pool, length + 1, 1);
        if (row)
            *line = (struct om_line){memcpy(row, line->text, length), length, line->number};
    }
}

static omino_status sort_lines(const struct om_text *text, struct sorted_lines *sorted,
                               omino_error *error)
{
    struct om_text *kept = &sorted->kept;
    *kept = om_text_part(text, 0, text->line_count);
    OM_POOL_NEW(&sorted->pool, kept->lines, text->line_count);
    OM_POOL_NEW(&sorted->pool, sorted->comments, 2 * text->line_count);
    if (sorted->pool.failed)
        return om_no_memory(error);
    memcpy(kept->lines, text->lines, text->line_count * sizeof *text->lines);
    bool has_lettered_blocks = om_has_lettered_blocks(text);
    cut_comments_after_rows(sorted, has_lettered_blocks);
    size_t end = sorted->titles = om_count_titles_over_letters(kept, OM_BOARD_CELLS, "[");
    for (size_t i = end; i < text->line_count; i++) {
        struct om_line line = kept->lines[i];
        if (om_is_board_comment(&line, has_lettered_blocks)) {
            sorted->comments[sorted->comment_count++] = line;
        } else if (end == sorted->titles && !sorted->count && lines_given_by(&line)) {
            sorted->count = &text->lines[i];
        } else if (line.length || end > sorted->titles) {
            kept->lines[end++] = line;
        }
    }
    while (end > sorted->titles && !kept->lines[end - 1].length)
        end--;
    kept->line_count = end;
    if (end == sorted->titles)
        return om_text_refuse(
            text, &text->lines[text->line_count - 1], NULL, error, "there is no board, as %s",
            sorted->count ? "no row follows the number of lines" : "every line is a comment");
    return sorted->pool.failed ? om_no_memory(error) : OMINO_OK;
}

static omino_status read_rows(const struct om_text *text, struct om_drawn_board *drawn,
                              omino_error *error)
{
    struct sorted_lines sorted = {0};
    omino_status status = sort_lines(text, &sorted, error);
    if (status == OMINO_OK)
        status = om_read_board_rows(&sorted.kept, sorted.titles, drawn, error);
    if (status == OMINO_OK) {
        drawn->lines = sorted.count ? lines_given_by(sorted.count) : 0;
        note_unused_lines(text, sorted.count, drawn);
        struct om_findings findings = {0};
        for (size_t i = 0; i < sorted.comment_count; i++)
            om_find(&findings, OM_FOUND_COMMENT, &sorted.comments[i]);
        om_note_findings(text, &findings);
    }
    om_pool_release(&sorted.pool);
    return status;
}

/* ---- A fumen ---- */

/* A line that starts with '#' is a comment here, unless it could be nothing but a row. */
static bool is_row(const struct om_line *line)
{
    const char *start = om_skip_spaces(line->text);
    return strspn(start, OM_BOARD_CELLS) == OM_FUMEN_WIDTH && strcspn(start, "._") < OM_FUMEN_WIDTH;
}

/* Rows beside a fumen must show the same board, or nothing says which one is meant. */
static omino_status check_rows_beside(const struct om_text *text, const struct om_fumen *fumen,
                                      const struct om_drawn_board *drawn, omino_error *error)
{
    const struct om_line *top = NULL;
    int y = 0;
    bool differ = false;
    for (size_t i = text->line_count; i-- > 0;) {
        const struct om_line *line = &text->lines[i];
        if (!is_row(line) || (line >= fumen->first_line && line <= fumen->last_line))
            continue;
        top = line;
        for (int x = 0; x < OM_FUMEN_WIDTH; x++)
            differ |= !strchr("._0", om_skip_spaces(line->text)[x]) !=
                      (y < OM_FUMEN_HEIGHT && om_board_cell(&drawn->board, x, y));
        y++;
    }
    if (top && (differ || om_stack_height(&drawn->board) > y))
        return om_text_refuse(
            text, top, NULL, error,
            "these rows and the fumen on line %zu show different boards; keep one",
            fumen->first_line->number);
    return OMINO_OK;
}

static omino_status read_fumen(const struct om_text *text, struct om_drawn_board *drawn,
                               omino_error *error)
{
    struct om_fumen fumen;
    OM_TRY(om_fumen_read(text, &fumen, error));
    omino_status status = om_take_fumen_page(text, &fumen, drawn, error);
    if (status == OMINO_OK)
        status = check_rows_beside(text, &fumen, drawn, error);
    if (status == OMINO_OK) {
        const struct om_line *count = text->lines;
        while (count < fumen.first_line && !(drawn->lines = lines_given_by(count)))
            count++;
        om_fumen_note_rest(text, &fumen, count);
        note_unused_lines(text, count, drawn);
        om_note_loose_piece(text, &fumen, drawn);
    }
    om_fumen_free(&fumen);
    return status;
}

omino_status om_read_drawn_board(const struct om_text *text, struct om_drawn_board *drawn,
                                 omino_error *error)
{
    drawn->board = (struct om_board){.width = drawn->board.width, .height = drawn->board.height};
    drawn->paint = (struct om_paint){0};
    drawn->lines = 0;
    *drawn->comment = '\0';
    if (om_has_fumen(text))
        return read_fumen(text, drawn, error);
    if (drawn->page > 1)
        return om_bad_input(error, "%s: there is no page %zu; only a fumen has pages", text->name,
                            drawn->page);
    return read_rows(text, drawn, error);
}

omino_status om_read_board(const struct om_text *text, struct om_board *board, omino_error *error)
{
    struct om_drawn_board drawn = {.board = *board};
    OM_TRY(om_read_drawn_board(text, &drawn, error));
    *board = drawn.board;
    return OMINO_OK;
}

static size_t find_row(const struct om_text *text, size_t index)
{
    while (index < text->line_count &&
           (!text->lines[index].length || lines_given_by(&text->lines[index]) ||
            om_is_board_comment(&text->lines[index], false)))
        index++;
    return index;
}

struct om_text om_next_board_text(const struct om_text *text, size_t first, size_t *end)
{
    size_t last = find_row(text, first);
    while (last < text->line_count && text->lines[last].length)
        last++;
    if (find_row(text, last) == text->line_count)
        last = text->line_count;
    for (*end = last; *end < text->line_count && !text->lines[*end].length;)
        ++*end;
    return om_text_part(text, first, last - first);
}
