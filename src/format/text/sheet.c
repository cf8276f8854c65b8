#include "format/text/sheet.h"

#include "base/bits.h"
#include "format/text/remark.h"
#include "format/text/table.h"

#include <strings.h>

static struct om_cells titles_of(const struct om_sheet *sheet)
{
    return (struct om_cells){om_skip_comment_mark(sheet->header->text), sheet->separator};
}

/* A unit may follow, as in "Price (EUR)". */
static bool is_titled(struct om_span title, struct om_span name)
{
    return title.length >= name.length && strncasecmp(title.text, name.text, name.length) == 0 &&
           (title.length == name.length || strspn(om_skip_spaces(title.text + name.length), "(["));
}

/* The column that is read from that place, or -1. */
static int column_at(const struct om_sheet *sheet, int place)
{
    for (int column = 0; column < OM_MAX_COLUMNS; column++)
        if (sheet->places[column] == place)
            return column;
    return -1;
}

/* The first place under that name that no column has, or -1. */
static int free_place(const struct om_sheet *sheet, struct om_span name)
{
    struct om_cells titles = titles_of(sheet);
    for (int place = 0; titles.at; place++)
        if (is_titled(om_next_cell(&titles), name) && column_at(sheet, place) < 0)
            return place;
    return -1;
}

/* Gives how many of the needed columns it found. */
static int place_columns(struct om_sheet *sheet)
{
    int found = 0;
    memset(sheet->places, -1, sizeof sheet->places);
    for (int column = 0; column < OM_MAX_COLUMNS; column++) {
        struct om_cells names = {sheet->columns->of[column].names, '|'};
        while (names.at && sheet->places[column] < 0)
            sheet->places[column] = free_place(sheet, om_next_cell(&names));
        found += sheet->columns->of[column].is_needed && sheet->places[column] >= 0;
    }
    sheet->width = (int)om_count_cells(titles_of(sheet));
    return found;
}

/* The first needed column that has no place, or -1. */
static int lacking_column(const struct om_sheet *sheet)
{
    for (int column = 0; column < OM_MAX_COLUMNS; column++)
        if (sheet->columns->of[column].is_needed && sheet->places[column] < 0)
            return column;
    return -1;
}

/* Spaces come last, since they split the words of a title too. */
omino_status om_find_header(const struct om_text *text, size_t line_count,
                            const struct om_columns *columns, struct om_sheet *sheet,
                            omino_error *error)
{
    enum { MOST_TITLES = 1000 };
    struct om_sheet trial = {text, columns, text->lines};
    *sheet = trial;
    memset(sheet->places, -1, sizeof sheet->places);
    for (int by_spaces = 0, most = 0; by_spaces < 2; by_spaces++)
        for (size_t i = 0; i < OM_MIN(line_count, MOST_TITLES) && lacking_column(sheet) >= 0; i++) {
            const char *mark = strpbrk(text->lines[i].text, ";\t,|");
            trial.header = &text->lines[i];
            trial.separator = mark ? *mark : by_spaces ? ' ' : ',';
            int found = place_columns(&trial);
            *sheet = found > most ? trial : *sheet;
            most = OM_MAX(most, found);
        }
    if (lacking_column(sheet) < 0)
        return OMINO_OK;
    const char *names = columns->of[lacking_column(sheet)].names;
    return om_text_refuse(text, sheet->header, NULL, error,
                          "there is no header with the column '%.*s'", (int)strcspn(names, "|"),
                          names);
}

const char *om_take_row(struct om_sheet *sheet, const struct om_line *line)
{
    struct om_cells cells = om_cells_of(line, sheet->separator);
    sheet->line = line;
    memset(sheet->cells, 0, sizeof sheet->cells);
    for (sheet->cell_count = 0; cells.at && sheet->cell_count < sheet->width; sheet->cell_count++) {
        struct om_span cell = om_next_cell(&cells);
        int column = column_at(sheet, sheet->cell_count);
        if (column >= 0)
            sheet->cells[column] = cell;
    }
    sheet->cell_count += (int)om_count_cells(cells);
    return cells.at;
}

/* Blank cells, or the rule under the header of a table in Markdown. */
static bool is_blank(const char *cells)
{
    return !cells[strspn(cells, ",;|\t \"-:")];
}

static omino_status check_titles_differ(const struct om_sheet *sheet, omino_error *error)
{
    struct om_cells titles = titles_of(sheet);
    for (int place = 0; titles.at; place++) {
        struct om_span title = om_next_cell(&titles);
        if (column_at(sheet, place) >= 0 && free_place(sheet, title) >= 0)
            return om_text_refuse(sheet->text, sheet->header, title.text, error,
                                  "two columns are called '%.*s'; keep one", om_shown_length(title),
                                  title.text);
    }
    return OMINO_OK;
}

static omino_status check_quotes_close(const struct om_sheet *sheet, omino_error *error)
{
    for (struct om_cells cells = om_cells_of(sheet->line, sheet->separator); cells.at;) {
        const char *start = om_skip_spaces(cells.at);
        if (*start == '"' && !strchr(start + 1, '"'))
            return om_text_refuse(sheet->text, sheet->line, start, error,
                                  "this quote is not closed; a cell cannot hold a line break");
        om_next_cell(&cells);
    }
    return OMINO_OK;
}

static omino_status skip_title(struct om_sheet *sheet, const struct om_line *line,
                               omino_error *error)
{
    om_take_row(sheet, line);
    if (!om_is_comment(line) && sheet->columns->is_row && sheet->columns->is_row(sheet))
        return om_text_refuse(sheet->text, line, NULL, error,
                              "this could be a row; move it under the header, or start it with //");
    om_find_skipped(&sheet->findings, line);
    return OMINO_OK;
}

/* The header may come again, where two files were joined. */
static bool skips(struct om_sheet *sheet, const struct om_line *line)
{
    if (strcasecmp(line->text, titles_of(sheet).at) == 0)
        om_find(&sheet->findings, "skipped a repeated header", line);
    else if (om_is_comment(line))
        om_find(&sheet->findings, OM_FOUND_COMMENT, line);
    else if (!is_blank(line->text))
        return false;
    else if (line->length)
        om_find(&sheet->findings, OM_FOUND_BLANK_LINE, line);
    return true;
}

omino_status om_read_rows(struct om_sheet *sheet, om_row_fn *read, void *context,
                          omino_error *error)
{
    const struct om_text *text = sheet->text;
    bool has_rows = false;
    sheet->findings = (struct om_findings){0};
    OM_TRY(check_titles_differ(sheet, error));
    for (const struct om_line *line = text->lines; line < sheet->header; line++)
        OM_TRY(skip_title(sheet, line, error));
    for (const struct om_line *line = sheet->header + 1; line < om_text_end(text); line++) {
        if (skips(sheet, line))
            continue;
        const char *beyond = om_take_row(sheet, line);
        OM_TRY(check_quotes_close(sheet, error));
        if (beyond && !is_blank(beyond))
            return om_text_refuse(
                text, line, beyond, error, "this cell has no column in the header%s",
                sheet->separator == ',' ? "; put quotes around a cell with a comma" : "");
        OM_TRY(read(sheet, context, error));
        has_rows = true;
    }
    return has_rows ? OMINO_OK
                    : om_text_refuse(text, sheet->header, NULL, error,
                                     "nothing is listed under this header");
}

void om_note_sheet(const struct om_sheet *sheet)
{
    om_note_findings(sheet->text, &sheet->findings);
    omino_error list = {0};
    struct om_cells titles = titles_of(sheet);
    int count = 0;
    for (int place = 0; titles.at; place++) {
        struct om_span title = om_next_cell(&titles);
        if (title.length && column_at(sheet, place) < 0)
            om_error_append(&list, "%s'%.*s'", count++ ? ", " : "", om_shown_length(title),
                            title.text);
    }
    if (count)
        om_text_note(sheet->text, sheet->header, "skipped the column%s %s", count > 1 ? "s" : "",
                     list.message);
}

omino_status om_read_cell_text(struct om_sheet *sheet, int column, char text[OM_MAX_CELL_TEXT],
                               omino_error *error)
{
    const char *at = sheet->cells[column].length ? sheet->cells[column].text : "";
    const char *end = at + sheet->cells[column].length;
    char quote = at < end && at > sheet->line->text ? at[-1] : '\0', plain[OM_MAX_CELL_TEXT] = "";
    if (quote == '\'' && strspn(at, "=+-@")) /* that was a guard, so the last one is text */
        end++;
    else if (*at == '\'' && strspn(at + 1, "=+-@"))
        at++;
    for (size_t length = 0; at < end; at += 1 + (quote == '"' && *at == '"' && at[1] == '"')) {
        if (length == OM_MAX_CELL_TEXT - 1)
            return om_sheet_refuse(sheet, column, error,
                                   "this name is too long; the limit is %d bytes",
                                   OM_MAX_CELL_TEXT - 1);
        plain[length++] = *at == '\t' ? ' ' : *at;
    }
    om_copy_printable(text, OM_MAX_CELL_TEXT, plain);
    if (strstr(plain, OM_STRAY_BYTE))
        om_find(&sheet->findings, OM_FOUND_STRAY_BYTES, sheet->line);
    return OMINO_OK;
}
