/* Random grids and piece sets, in every spelling of docs/formats.md, read back the same. With a
 * stray line put in, they give the same with a note on that line, or a refusal. */
#include "support/check.h"

#include "base/random.h"
#include "format/grid/grid_text.h"
#include "format/pieces/piece_item.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 7, ROUNDS = 150 };

struct cells {
    int width, height;
    bool full[SIDE][SIDE];
};

struct page {
    char text[8000];
    size_t length;
};

enum labels { PLAIN, NAMED, NUMBERED, INDEXED, PRINTED, SIZED };

static const struct spelling {
    const char *empty, *full, *between, *row_start, *row_end, *start, *end;
    enum labels labels;
} spellings[] = {
    {"0", "1", ""},
    {".", "#", ""},
    {"_", "X", ""},
    {".", "x", ""},
    {"-", "#", ""},
    {".", "1", ""},
    {".", "*", ""},
    {".", "@", ""},
    {".", "o", ""},
    {"░", "█", ""},
    {"□", "■", ""},
    {"⬜\ufe0f", "⬛\ufe0f", ""},
    {".", "#", " "},
    {"-", "#", " "},
    {"□", "■", " "},
    {" ", "#", ""},
    {" ", "*", ""},
    {".", "#", "", "\t"},
    {".", "#", "", "    "},
    {"0", "1", "", "\t\t"},
    {"0", "1", " "},
    {"0", "1", ","},
    {"0", "1", ", "},
    {"0", "1", ";"},
    {"0", "1", "\t"},
    {".", "1", " "},
    {".", "#", ","},
    {"", "1", ","},
    {"", "x", "\t"},
    {"0", "255", " "},
    {"0", "255", ","},
    {"\"0\"", "\"1\"", ","},
    {"FALSE", "TRUE", ";"},
    {"False", "True", " "},
    {"0.0", "1.0", ","},
    {"0.000e+00", "1.000e+00", " "},
    {"0", "1", ",", .labels = NAMED},
    {"0", "1", ",", .labels = INDEXED},
    {"0.0", "1.0", "\t", .labels = INDEXED},
    {"False", "True", ",", .labels = NUMBERED},
    {"0", "1", "  ", .labels = PRINTED},
    {".", "#", "", .labels = SIZED},
    {"0", "1", " ", .labels = SIZED},
    {"0", "1", ", ", "[", "],", "[\n", "]\n"},
    {"0", "1", " ", " [", "]", "[\n", "]\n"},
    {"False", "True", ",", "(", ",),", "grid = [\n", "]\n"},
    {".", "#", "", "\"", "\",", "[\n", "]\n"},
};

/* None of them is a row in any spelling. */
static const char *const strays[] = {
    "My first try", "# a comment", "// a comment", "END",   "AABB##",  "7",
    "12 9",         "Jan,Feb,Mar", "Level 3",      "=====", "n/a",     "Total: 12 cells",
    "Größe",        "?",           "```",          "sep=,", "(draft)",
};

__attribute__((format(printf, 2, 3))) static void put(struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    page->length +=
        vsnprintf(page->text + page->length, sizeof page->text - page->length, format, arguments);
    va_end(arguments);
    require(page->length < sizeof page->text);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void write_cells(struct page *page, const struct cells *cells, const struct spelling *in)
{
    bool has_index = in->labels == INDEXED || in->labels == PRINTED;
    put(page, "%s", in->labels == PRINTED ? " " : or_empty(in->start));
    if (in->labels == SIZED)
        put(page, "%d %d\n", cells->width, cells->height);
    for (int x = 0; in->labels != PLAIN && in->labels != SIZED && x < cells->width; x++)
        put(page, "%s%s%d%s", x || has_index ? in->between : "", in->labels == NAMED ? "c" : "", x,
            x + 1 == cells->width ? "\n" : "");
    for (int y = 0; y < cells->height; y++) {
        put(page, "%s", or_empty(in->row_start));
        if (has_index)
            put(page, "%d%s", y, in->between);
        for (int x = 0; x < cells->width; x++)
            put(page, "%s%s", x ? in->between : "", cells->full[y][x] ? in->full : in->empty);
        put(page, "%s\n", or_empty(in->row_end));
    }
    put(page, "%s", or_empty(in->end));
}

/* Some spellings have no way to write some grids: white space cannot end one, an indent is empty
 * cells unless those have a mark, a lone column has no separator, and "1 1" is no size. */
static bool can_spell(const struct spelling *in, const struct cells *cells)
{
    if (*in->empty == ' ') {
        bool top = false, bottom = false, right = false, odd = cells->width == 1;
        for (int y = 0; y < cells->height; y++)
            for (int x = 0; x < cells->width; x++) {
                top |= cells->full[0][x];
                bottom |= cells->full[cells->height - 1][x];
                right |= cells->full[y][cells->width - 1];
                odd |= x % 2 && cells->full[y][x];
            }
        return top && bottom && right && odd;
    }
    bool has_empty = false;
    for (int i = 0; i < cells->width * cells->height; i++)
        has_empty |= !cells->full[i / cells->width][i % cells->width];
    if (!has_empty && !in->start && in->row_start && (*in->row_start == ' ' || cells->width == 1))
        return false;
    return cells->width > 1 ||
           (*in->empty && in->labels != NAMED && (in->labels != SIZED || cells->height > 1));
}

static struct cells random_grid(struct om_random *random)
{
    struct cells cells = {1 + (int)om_random_below(random, SIDE),
                          1 + (int)om_random_below(random, SIDE)};
    uint32_t share = 1 + om_random_below(random, 5);
    for (int y = 0; y < cells.height; y++)
        for (int x = 0; x < cells.width; x++)
            cells.full[y][x] = om_random_below(random, 5) < share;
    cells.full[om_random_below(random, cells.height)][om_random_below(random, cells.width)] = true;
    return cells;
}

/* A walk from the top left, which is connected, and touches all four sides of its box. */
static struct cells random_piece(struct om_random *random)
{
    struct cells cells = {1, 1, {{true}}};
    for (int x = 0, y = 0, steps = 3 + (int)om_random_below(random, 12); steps > 0; steps--) {
        int *side = om_random_below(random, 2) ? &x : &y;
        *side += *side == 0 || (*side + 1 < SIDE && om_random_below(random, 3)) ? 1 : -1;
        cells.full[y][x] = true;
        cells.width = x < cells.width ? cells.width : x + 1;
        cells.height = y < cells.height ? cells.height : y + 1;
    }
    return cells;
}

static void describe_cells(struct page *description, const struct cells *cells)
{
    write_cells(description, cells, &spellings[1]);
}

static void take_note(const char *note, void *notes)
{
    put(notes, "%s\n", note);
}

typedef omino_status describe_fn(const struct om_text *text, struct page *description,
                                 omino_error *error);

static omino_status describe_grid(const struct om_text *text, struct page *description,
                                  omino_error *error)
{
    omino_grid *grid;
    OM_TRY(om_parse_grid_text(text, false, &grid, error));
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x <= grid->width; x++)
            put(description, "%c", x == grid->width ? '\n' : om_grid_get(grid, x, y) ? '#' : '.');
    omino_grid_free(grid);
    return OMINO_OK;
}

static omino_status describe_pieces(const struct om_text *text, struct page *description,
                                    omino_error *error)
{
    struct om_piece_item item = {0};
    omino_status status = om_read_piece_text(text, &item, error);
    for (size_t i = 0; status == OMINO_OK && i < item.count; i++) {
        const struct om_shape *shape = &item.pieces[i].shape;
        put(description, "%s:%d\n", item.pieces[i].name,
            item.pieces[i].terms.stock == OM_UNLIMITED ? 0 : (int)item.pieces[i].terms.stock);
        for (int y = 0; y < shape->height; y++)
            for (int x = 0; x <= shape->width; x++)
                put(description, "%c",
                    x == shape->width                ? '\n'
                    : om_shape_find(shape, x, y) < 0 ? '.'
                                                     : '#');
    }
    free(item.pieces);
    return status;
}

/* False if it is refused, with the message in `notes`. */
static bool reads_as(const struct page *page, describe_fn *describe, const struct page *expected,
                     struct page *notes)
{
    struct om_text text;
    struct page found = {0};
    omino_error error;
    omino_status status = om_text_from_bytes("input", page->text, page->length,
                                             &(omino_notes){take_note, notes}, &text, &error);
    if (status == OMINO_OK)
        status = describe(&text, &found, &error);
    om_text_free(&text);
    if (status != OMINO_OK)
        put(notes, "%s", error.message);
    else if (strcmp(found.text, expected->text) != 0)
        fail_msg("\n%swas read as\n%s%s", page->text, found.text, notes->text);
    return status == OMINO_OK;
}

static void check_page(const struct page *page, describe_fn *describe, const struct page *expected,
                       struct om_random *random)
{
    struct page notes = {0};
    if (!reads_as(page, describe, expected, &notes))
        fail_msg("\n%swas refused: %s", page->text, notes.text);
    const char *at = page->text;
    for (int line = 1; at; line++, at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL) {
        if (strncmp(at, "#\n", 2) == 0 && line > 1 && at[-2] == '#')
            continue; /* two such rows would frame a comment */
        struct page strayed = {0}, place = {0};
        put(&strayed, "%.*s%s\n%s", (int)(at - page->text), page->text,
            strays[om_random_below(random, OM_LENGTH(strays))], at);
        notes = (struct page){0};
        bool is_read = reads_as(&strayed, describe, expected, &notes);
        put(&place, is_read ? "input:%d: " : "input:", line);
        if (!strstr(notes.text, place.text))
            fail_msg("\n%sgave no word of line %d, but\n%s", strayed.text, line, notes.text);
    }
}

static void grids_read_back_the_same(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < ROUNDS; round++) {
        struct cells grid = random_grid(&random);
        struct page expected = {0};
        describe_cells(&expected, &grid);
        for (const struct spelling *in = spellings; in < spellings + OM_LENGTH(spellings); in++) {
            struct page page = {0};
            write_cells(&page, &grid, in);
            if (can_spell(in, &grid))
                check_page(&page, describe_grid, &expected, &random);
        }
    }
}

static void piece_sets_read_back_the_same(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 10 * ROUNDS; round++) {
        struct page page = {0}, expected = {0};
        for (int left = 1 + (int)om_random_below(&random, 3); left > 0; left--) {
            struct cells piece = random_piece(&random);
            struct spelling in;
            do
                in = spellings[om_random_below(&random, OM_LENGTH(spellings))];
            while (!can_spell(&in, &piece));
            bool is_lettered = !*in.between && !in.start && *in.full == '#' && round % 2;
            in.full = is_lettered ? "P" : in.full;
            int form = (int)om_random_below(&random, 3), count = form == 2 ? left : 0;
            const char *name = form ? "gem" : is_lettered ? "P" : "";
            put(&expected, "%s:%d\n", name, count);
            describe_cells(&expected, &piece);
            if (form)
                put(&page, count ? "%s:%d\n" : "%s:\n", name, count);
            write_cells(&page, &piece, &in);
            put(&page, "\n");
        }
        check_page(&page, describe_pieces, &expected, &random);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_read_back_the_same),
        cmocka_unit_test(piece_sets_read_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
