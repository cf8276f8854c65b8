/* SVG pictures. A piece is one path: its outlines, drawn a little inside its cells and stroked in
 * its own colour, which rounds the corners and leaves a gap between neighbours. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <string.h>

enum { CELL = 20, INSET = 4, MARGIN = 10, FONT_SIZE = 13, LETTER_WIDTH = 8, TITLE_HEIGHT = 24 };
enum { EAST, SOUTH, WEST, NORTH };

static const int step_x[4] = {1, 0, -1, 0}, step_y[4] = {0, 1, 0, -1};

struct tracer {
    const struct om_picture *picture;
    FILE *file;
    uint32_t *first, *next; /* each number's cells that have a border on top, as index + 1 */
    bool *traced;           /* for each cell: has an outline passed along its top? */
};

static void write_escaped(FILE *file, const char *text)
{
    for (int length; *text; text += OM_MAX(length, 1)) {
        length = om_utf8_length(text);
        bool is_noncharacter =
            length == 3 && memcmp(text, "\xef\xbf", 2) == 0 && (unsigned char)text[2] >= 0xbe;
        if (!length || (unsigned char)*text < ' ' || is_noncharacter)
            fputc('?', file);
        else if (strchr("<>&\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            fwrite(text, 1, length, file);
    }
}

/* Walks once round an outline from the top of cell (x, y), with the piece on its right hand. */
static void trace_outline(const struct tracer *tracer, int x, int y)
{
    const struct om_picture *picture = tracer->picture;
    uint32_t number = om_picture_number(picture, x, y);
    int start_x = x, start_y = y, heading = EAST;
    bool started = false;
    do {
        if (heading == EAST)
            tracer->traced[(size_t)y * picture->width + x] = true;
        int left = (heading + 3) % 4, ahead_x = x + step_x[heading], ahead_y = y + step_y[heading];
        bool goes_on = om_picture_number(picture, ahead_x, ahead_y) == number;
        if (goes_on) {
            x = ahead_x;
            y = ahead_y;
            if (om_picture_number(picture, x + step_x[left], y + step_y[left]) != number)
                continue;
        }
        int reach = CELL / 2 - INSET, along = goes_on ? -reach : reach;
        int corner_x = x * CELL + CELL / 2 + step_x[left] * reach + step_x[heading] * along;
        int corner_y = y * CELL + CELL / 2 + step_y[left] * reach + step_y[heading] * along;
        if (started)
            fprintf(tracer->file, heading % 2 ? "V%d" : "H%d", heading % 2 ? corner_y : corner_x);
        else
            fprintf(tracer->file, "M%d %d", corner_x, corner_y);
        started = true;
        heading = goes_on ? left : (heading + 1) % 4;
        x += goes_on * step_x[left];
        y += goes_on * step_y[left];
    } while (x != start_x || y != start_y || heading != EAST);
    fputc('z', tracer->file);
}

static void write_piece(const struct tracer *tracer, uint32_t number)
{
    const struct om_picture *picture = tracer->picture;
    unsigned color = picture->colors[number];
    fprintf(tracer->file, "<path fill=\"#%06x\" stroke=\"#%06x\" d=\"", color, color);
    for (uint32_t link = tracer->first[number]; link; link = tracer->next[link - 1])
        if (!tracer->traced[link - 1])
            trace_outline(tracer, (int)(link - 1) % picture->width,
                          (int)(link - 1) / picture->width);
    if (!picture->names) {
        fputs("\"/>\n", tracer->file);
        return;
    }
    fputs("\"><title>", tracer->file);
    write_escaped(tracer->file, picture->names[number]);
    fputs("</title></path>\n", tracer->file);
}

static bool write_pieces(const struct om_picture *picture, FILE *file)
{
    size_t width = picture->width, cells = width * picture->height;
    uint32_t highest = 0;
    for (size_t i = 0; i < cells; i++)
        highest = OM_MAX(highest, picture->numbers[i]);
    struct om_pool pool = {0};
    struct tracer tracer = {picture, file};
    OM_POOL_NEW(&pool, tracer.first, (size_t)highest + 1);
    OM_POOL_NEW(&pool, tracer.next, cells);
    OM_POOL_NEW(&pool, tracer.traced, cells);
    bool allocated = !pool.failed;
    for (size_t i = cells; allocated && i-- > 0;)
        if (i < width || picture->numbers[i - width] != picture->numbers[i]) {
            tracer.next[i] = tracer.first[picture->numbers[i]];
            tracer.first[picture->numbers[i]] = i + 1;
        }
    fprintf(file, "<g stroke-width=\"%d\" stroke-linejoin=\"round\">\n", 2 * (INSET - 1));
    for (size_t number = 1; allocated && number <= highest; number++)
        if (tracer.first[number])
            write_piece(&tracer, number);
    fputs("</g>\n", file);
    om_pool_release(&pool);
    return allocated;
}

static void write_mark(const struct om_picture *picture, FILE *file, int x, int y)
{
    uint32_t number = om_picture_number(picture, x, y);
    int middle_x = x * CELL + CELL / 2, middle_y = y * CELL + CELL / 2;
    switch (om_picture_mark(picture, x, y)) {
    case OM_MARK_MISSING:
        fprintf(file,
                "<circle class=\"missing\" cx=\"%d\" cy=\"%d\" r=\"5\" fill=\"#%06x\" "
                "stroke=\"#fff\" stroke-width=\"2.5\"/>\n",
                middle_x, middle_y, OM_INK_BOARD);
        break;
    case OM_MARK_EXCESS:
        fprintf(file,
                "<polyline class=\"excess\" transform=\"translate(%d %d)\" stroke=\"#%06x\" "
                "points=\"-4,-4 4,4 0,0 4,-4 -4,4\" fill=\"none\" stroke-width=\"2.5\"/>\n",
                middle_x, middle_y, om_color_contrast(number ? picture->colors[number] : 0));
        break;
    case OM_MARK_ACCENT:
        fprintf(file, "<circle cx=\"%d\" cy=\"%d\" r=\"4\" fill=\"#fff\"/>\n", middle_x, middle_y);
        break;
    case OM_MARK_OUTSIDE:
        fprintf(file,
                "<rect class=\"omino-outside\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                "fill=\"#%06x\" "
                "shape-rendering=\"crispEdges\"/>\n",
                x * CELL, y * CELL, CELL, CELL, OM_INK_PAPER);
        break;
    case OM_MARK_NONE:
        break;
    }
}

static void write_words(FILE *file, int x, int y, const char *words)
{
    if (!words)
        return;
    fprintf(file,
            "<text x=\"%d\" y=\"%d\" fill=\"#%06x\" font-family=\"sans-serif\" font-size=\"%d\">",
            x, y, OM_INK_CAPTION, FONT_SIZE);
    write_escaped(file, words);
    fputs("</text>\n", file);
}

static void write_band(const struct om_picture *picture, FILE *file)
{
    const struct om_band *band = &picture->band;
    int left = picture->width * CELL + CELL / 4, right = left + CELL / 2;
    int top = band->top * CELL, bottom = top + band->rows * CELL;
    fprintf(file,
            "<polyline points=\"%d,%d %d,%d %d,%d %d,%d\" fill=\"none\" stroke=\"#%06x\" "
            "stroke-width=\"1.5\"/>\n",
            left, top, right, top, right, bottom, left, bottom, OM_INK_CAPTION);
    write_words(file, right + CELL / 4, (top + bottom) / 2 + FONT_SIZE / 3, band->caption);
}

static int width_of(const char *words)
{
    return words ? (int)strlen(words) * LETTER_WIDTH : 0;
}

/* On paper the board is white, with a line round each cell. */
static const char print_style[] = "<style>@media print{"
                                  ".omino-board{fill:#fff}"
                                  ".omino-cell{stroke:#888}"
                                  ".omino-outside{fill:#888}"
                                  ".omino-board~text{fill:#000}"
                                  ".omino-board~.missing{fill:#fff;stroke:#000}"
                                  "}</style>\n";

static void write_board(const struct om_picture *picture, FILE *file)
{
    int top = MARGIN + (picture->title ? TITLE_HEIGHT : 0);
    int side = picture->band.rows ? CELL + width_of(picture->band.caption) : 0;
    int width = OM_MAX(picture->width * CELL + side, width_of(picture->title)) + 2 * MARGIN;
    int height = top + picture->height * CELL + MARGIN;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"%d %d %d %d\">\n",
            width, height, -MARGIN, -top, width, height);
    fputs(print_style, file);
    fprintf(file,
            "<defs><pattern id=\"dots\" width=\"%d\" height=\"%d\" patternUnits=\"userSpaceOnUse\">"
            "<rect class=\"omino-cell\" width=\"%d\" height=\"%d\" fill=\"none\"/>"
            "<circle cx=\"%d\" cy=\"%d\" r=\"1.2\" fill=\"#%06x\"/></pattern></defs>\n",
            CELL, CELL, CELL, CELL, CELL / 2, CELL / 2, OM_INK_DOT);
    fprintf(file,
            "<rect class=\"omino-board\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"8\" "
            "fill=\"#%06x\"/>\n",
            -MARGIN, -top, width, height, OM_INK_BOARD);
    fprintf(file, "<rect width=\"%d\" height=\"%d\" fill=\"url(#dots)\"/>\n", picture->width * CELL,
            picture->height * CELL);
    write_words(file, 0, -MARGIN, picture->title);
}

omino_status om_picture_write_svg(FILE *file, const void *content, omino_error *error)
{
    const struct om_picture *picture = content;
    write_board(picture, file);
    if (!write_pieces(picture, file))
        return om_no_memory(error);
    for (int y = 0; picture->marks && y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            write_mark(picture, file, x, y);
    if (picture->band.rows)
        write_band(picture, file);
    fputs("</svg>\n", file);
    return OMINO_OK;
}
