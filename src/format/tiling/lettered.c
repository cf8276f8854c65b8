#include "format/tiling/lettered.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/text/number.h"
#include "format/text/remark.h"
#include "format/text/scanner.h"
#include "format/text/table.h"
#include "omino/format.h"
#include "shape/tiling.h"

/* The rows are the last lines, since a row of letters cannot be told from a title by its words. */
static struct om_text last_rows(const struct om_text *text, size_t height)
{
    size_t end = text->line_count;
    while (end > 1 && (!text->lines[end - 1].length || om_is_comment(&text->lines[end - 1])))
        end--;
    size_t first = end;
    for (size_t rows = 0; first > 0 && rows < height; first--)
        rows += text->lines[first - 1].length && !om_is_comment(&text->lines[first - 1]);
    return om_text_part(text, first, end - first);
}

/* Spaces split cells only where each row has as many words as the target has columns. */
static char separator_of(const struct om_text *rows, size_t width)
{
    char separator = om_find_separator(rows);
    for (size_t i = 0; separator == ' ' && i < rows->line_count; i++)
        if (rows->lines[i].length && !om_is_comment(&rows->lines[i]) &&
            om_count_cells(om_cells_of(&rows->lines[i], ' ')) != width)
            return '\0';
    return separator;
}

/* A target's own marks are free cells too. */
static bool is_free(struct om_span cell)
{
    return !cell.length || (cell.length == 1 && strchr(".0_-#?!", *cell.text));
}

bool om_is_lettered(const struct om_text *text, const omino_grid *target)
{
    struct om_text rows = last_rows(text, target->height);
    char separator = om_find_separator(&rows);
    bool has_letters = false, has_numbers = false, has_dots = false, has_runs = false;
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++)
        if (om_literal_start(line, "[{"))
            return false;
    for (const struct om_line *line = rows.lines;
         line < om_text_end(&rows) &&
         !(separator && has_numbers && !has_dots && line > rows.lines + 1);
         line++) {
        has_runs |= !separator && line->length > 1 && target->width > 1;
        for (struct om_cells cells = om_cells_of(line, separator);
             cells.at && !om_is_comment(line);) {
            struct om_span cell = om_next_cell(&cells);
            has_letters |= cell.length && om_is_letter(*cell.text);
            has_numbers |= !is_free(cell) && om_is_digit(*cell.text);
            has_dots |= cell.length && *cell.text == '.' && !om_is_digit(cell.text[1]) &&
                        (separator || target->width > 1);
        }
    }
    return has_dots || has_runs || (has_letters && !has_numbers);
}

/* Labels that differ get different numbers: up to four letters or digits fit in one. */
static uint32_t number_of(struct om_span cell)
{
    uint32_t number = 2166136261U;
    for (size_t i = 0; i < cell.length; i++)
        number = cell.length <= 4 ? (i ? number << 8 : 0) | (unsigned char)cell.text[i]
                                  : (number ^ (unsigned char)cell.text[i]) * 16777619U;
    return number ? number : 1;
}

static omino_status read_row(const struct om_text *text, const struct om_line *line, char separator,
                             struct om_claim *claim, omino_error *error)
{
    uint32_t *row = claim->numbers + (size_t)claim->height++ * claim->width;
    struct om_cells cells = om_cells_of(line, separator);
    cells.at += separator ? 0 : strspn(cells.at, "\t");
    int x = 0;
    for (; cells.at && !(x == claim->width && om_is_margin(cells.at)); x++) {
        struct om_span cell = om_next_cell(&cells);
        if (x == claim->width)
            return om_text_refuse(text, line, cell.text, error,
                                  "this row is longer than the target's %d cells", claim->width);
        if (!is_free(cell) && !om_starts_letter(cell.text) && !om_is_digit(*cell.text))
            return om_text_refuse(text, line, cell.text, error,
                                  "'%.*s' is not a piece's letter or number, nor . for a free cell",
                                  om_shown_length(cell), cell.text);
        row[x] = is_free(cell) ? 0 : number_of(cell);
    }
    return OMINO_OK;
}

static bool could_be_row(const struct om_line *line, char separator, int width)
{
    size_t cells = om_count_cells(om_cells_of(line, separator));
    bool has_small_letters = strpbrk(line->text, "abcdefghijklmnopqrstuvwxyz");
    bool is_words = om_is_remark(line) && has_small_letters &&
                    (!separator || strlen(line->text) > 3 * cells || cells != (size_t)width);
    return !om_has_no_cells(line) && !om_is_comment(line) && !is_words && *line->text != '=';
}

omino_status om_parse_lettered(const struct om_text *text, const omino_grid *target,
                               struct om_claim *claim, omino_error *error)
{
    struct om_text rows = last_rows(text, target->height);
    char separator = separator_of(&rows, target->width);
    struct om_findings findings = {0};
    *claim = (struct om_claim){
        target->width, 0, om_allocate((size_t)target->width * target->height, sizeof(uint32_t))};
    if (!claim->numbers)
        return om_no_memory(error);
    for (const struct om_line *line = text->lines; line < om_text_end(text); line++) {
        if (line < rows.lines && could_be_row(line, separator, target->width))
            return om_text_refuse(text, line, NULL, error,
                                  "there are more rows than the target's %d; start a title with //",
                                  target->height);
        if (line < rows.lines || line >= om_text_end(&rows) || om_is_comment(line))
            om_find_skipped(&findings, line);
        else if (line->length)
            OM_TRY(read_row(text, line, separator, claim, error));
    }
    if (claim->height < target->height)
        return om_text_refuse(text, om_text_end(&rows) - 1, NULL, error,
                              "there %s %d row%s, and the target has %d; fill the others with .",
                              claim->height == 1 ? "is" : "are", claim->height,
                              om_plural(claim->height), target->height);
    om_note_findings(text, &findings);
    return OMINO_OK;
}

/* The eight neighbours, with those at the edges first. */
static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

/* The index of a cell's neighbour, or -1. */
static int64_t neighbour_of(int width, int height, int64_t cell, int side)
{
    int64_t x = cell % width + steps[side][0], y = cell / width + steps[side][1];
    return x < 0 || y < 0 || x >= width || y >= height ? -1 : y * width + x;
}

bool om_split_claim(struct om_claim *claim, bool by_corners)
{
    size_t cells = (size_t)claim->width * claim->height;
    uint32_t *numbers = om_allocate(cells, sizeof *numbers),
             *stack = om_allocate(cells, sizeof *stack), count = 0;
    for (size_t first = 0; numbers && stack && first < cells; first++) {
        if (!claim->numbers[first] || numbers[first])
            continue;
        size_t depth = 0;
        numbers[stack[depth++] = first] = ++count;
        while (depth) {
            uint32_t cell = stack[--depth];
            for (int side = 0; side < (by_corners ? 8 : 4); side++) {
                int64_t next = neighbour_of(claim->width, claim->height, cell, side);
                if (next >= 0 && !numbers[next] && claim->numbers[next] == claim->numbers[first])
                    numbers[stack[depth++] = next] = count;
            }
        }
    }
    bool has_memory = numbers && stack;
    free(stack);
    free(claim->numbers);
    claim->numbers = numbers;
    return has_memory;
}

/* Its own letter if no piece that touches it has that, or else the next such. 0 if there is none.
 */
static char choose_letter(const omino_tiling *tiling, int64_t index, const char *drawn)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789";
    enum { CAPITALS = 26, LETTERS = sizeof letters - 1 };
    struct om_placement at = tiling->placements[index];
    const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
    int width = tiling->summary.width;
    bool is_taken[UINT8_MAX + 1] = {false};
    for (int k = 0; k < 8 * shape->cell_count; k++) {
        struct om_cell cell = shape->cells[k / 8];
        int64_t next = neighbour_of(width, tiling->summary.height,
                                    (int64_t)(at.y + cell.y) * width + at.x + cell.x, k % 8);
        is_taken[next < 0 ? 0 : (unsigned char)drawn[next]] = true;
    }
    for (int i = 0; i < LETTERS; i++) {
        char letter = letters[i < CAPITALS ? (index + i) % CAPITALS : i];
        if (!is_taken[(unsigned char)letter])
            return letter;
    }
    return 0;
}

static omino_status write_lettered(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    size_t width = tiling->summary.width, cells = width * tiling->summary.height;
    char *drawn = om_allocate(cells, 1), letter = 'A';
    if (!drawn)
        return om_no_memory(error);
    memset(drawn, '.', cells);
    for (int64_t i = 0; i < tiling->summary.pieces && (letter = choose_letter(tiling, i, drawn));
         i++) {
        struct om_placement at = tiling->placements[i];
        const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
        for (int k = 0; k < shape->cell_count; k++)
            drawn[(at.y + shape->cells[k].y) * width + at.x + shape->cells[k].x] = letter;
    }
    for (size_t start = 0; start < cells && letter; start += width) {
        fwrite(drawn + start, 1, width, file);
        fputc('\n', file);
    }
    free(drawn);
    return letter
               ? OMINO_OK
               : om_bad_input(
                     error, "a piece touches more others than there are letters; save it as .csv");
}

/* A start cannot be read from the drawing that a tiling has as .txt. */
bool om_is_lettered_path(const char *path)
{
    static const char *const endings[] = {".csv", ".json", ".py", ".png", ".svg", ".html"};
    for (size_t i = 0; i < OM_LENGTH(endings); i++)
        if (om_has_ending(path, endings[i]))
            return false;
    return true;
}

omino_status omino_tiling_save_as_start(const omino_tiling *tiling, const char *path,
                                        const omino_drawing_options *options, omino_error *error)
{
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(path, error);
    return om_is_lettered_path(path) ? om_write_file(path, write_lettered, tiling, error)
                                     : omino_tiling_save_with(tiling, path, options, error);
}
