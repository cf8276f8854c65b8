#include "format/picture/svg_layers.h"

#include "base/memory.h"
#include "format/picture/font.h"
#include "format/picture/labels.h"
#include "format/picture/picture_parts.h"
#include "format/text/markup.h"

enum { CELL = OM_SVG_CELL };
enum { EAST, SOUTH, WEST, NORTH };

static const int step_x[4] = {1, 0, -1, 0}, step_y[4] = {0, 1, 0, -1};

struct tracer {
    const struct om_picture *picture;
    FILE *file;
    int inset;
    uint32_t *first, *next; /* each number's cells that have a border on top, as index + 1 */
    bool *traced;           /* for each cell: has an outline passed along its top? */
};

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
        int reach = CELL / 2 - tracer->inset, along = goes_on ? -reach : reach;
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
    fprintf(tracer->file, "<path fill=\"#%06x\" ", color);
    if (om_is_on_board(picture))
        fprintf(tracer->file, "stroke=\"#%06x\" ", color);
    fputs("d=\"", tracer->file);
    for (uint32_t link = tracer->first[number]; link; link = tracer->next[link - 1])
        if (!tracer->traced[link - 1])
            trace_outline(tracer, (int)(link - 1) % picture->width,
                          (int)(link - 1) / picture->width);
    if (!picture->names) {
        fputs("\"/>\n", tracer->file);
        return;
    }
    fputs("\"><title>", tracer->file);
    om_put_markup_text(tracer->file, picture->names[number]);
    fputs("</title></path>\n", tracer->file);
}

bool om_svg_pieces(FILE *file, const struct om_picture *picture, int inset)
{
    size_t width = picture->width, cells = width * picture->height;
    size_t highest = om_picture_highest(picture);
    struct om_pool pool = {0};
    struct tracer tracer = {picture, file, inset};
    OM_POOL_NEW(&pool, tracer.first, highest + 1);
    OM_POOL_NEW(&pool, tracer.next, cells);
    OM_POOL_NEW(&pool, tracer.traced, cells);
    bool allocated = !pool.failed;
    for (size_t i = cells; allocated && i-- > 0;)
        if (i < width || picture->numbers[i - width] != picture->numbers[i]) {
            tracer.next[i] = tracer.first[picture->numbers[i]];
            tracer.first[picture->numbers[i]] = i + 1;
        }
    for (size_t number = 1; allocated && number <= highest; number++)
        if (tracer.first[number])
            write_piece(&tracer, number);
    om_pool_release(&pool);
    return allocated;
}

static void write_mark(const struct om_picture *picture, FILE *file, int x, int y)
{
    uint32_t number = om_picture_number(picture, x, y);
    int middle_x = x * CELL + CELL / 2, middle_y = y * CELL + CELL / 2;
    bool on_board = om_is_on_board(picture);
    switch (om_picture_mark(picture, x, y)) {
    case OM_MARK_MISSING:
        fprintf(file,
                "<circle class=\"missing\" cx=\"%d\" cy=\"%d\" r=\"5\" fill=\"#%06x\" "
                "stroke=\"%s\" stroke-width=\"2.5\"/>\n",
                middle_x, middle_y, on_board ? OM_INK_BOARD : OM_INK_WHITE,
                on_board ? "#fff" : "#d01040");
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
                x * CELL, y * CELL, CELL, CELL, on_board ? OM_INK_PAPER : OM_INK_GREY_PAPER);
        break;
    case OM_MARK_NONE:
        break;
    }
}

void om_svg_marks(FILE *file, const struct om_picture *picture)
{
    for (int y = 0; picture->marks && y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            write_mark(picture, file, x, y);
}

/* The strokes along one line of the grid, which is upright or level. */
static void write_strokes(FILE *file, const struct om_picture *picture, int line, bool is_upright)
{
    bool has_path = false, is_drawing = false;
    for (int i = 0; i <= (is_upright ? picture->height : picture->width); i++) {
        int x = is_upright ? line : i, y = is_upright ? i : line;
        if ((is_upright ? om_has_joint_left : om_has_joint_above)(picture, x, y) == is_drawing)
            continue;
        if (is_drawing)
            fprintf(file, "%c%d", is_upright ? 'V' : 'H', i * CELL);
        else
            fprintf(file, "%sM%d %d", has_path ? "" : "<path d=\"", x * CELL, y * CELL);
        has_path = true;
        is_drawing = !is_drawing;
    }
    if (has_path)
        fputs("\"/>\n", file);
}

void om_svg_joints(FILE *file, const struct om_picture *picture)
{
    for (int y = 0; y <= picture->height; y++)
        write_strokes(file, picture, y, false);
    for (int x = 0; x <= picture->width; x++)
        write_strokes(file, picture, x, true);
}

static void write_studs(FILE *file, const struct om_picture *picture)
{
    fputs("<defs><g id=\"stud\">"
          "<path d=\"M14.2 5.8A6.2 6.2 0 1 1 5.8 14.2A6 6 0 0 0 14.2 5.8\" fill-opacity=\".26\"/>"
          "<path d=\"M5.1 12.7A5.5 5.5 0 0 1 12.7 5.1\" fill=\"none\" stroke=\"#fff\" "
          "stroke-opacity=\".35\" stroke-linecap=\"round\"/></g></defs>\n",
          file);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (om_picture_number(picture, x, y))
                fprintf(file, "<use href=\"#stud\" x=\"%d\" y=\"%d\"/>\n", x * CELL, y * CELL);
}

/* Smoothed edges would let the ground shine through. A joint has a light side and a dark one, so
 * that it shows in any colour. */
bool om_svg_plates(FILE *file, const struct om_picture *picture)
{
    fputs("<g shape-rendering=\"crispEdges\">\n", file);
    bool had_memory = om_svg_pieces(file, picture, 0);
    fputs("</g>\n<g stroke=\"#000\" stroke-opacity=\".4\" stroke-width=\".8\"><g id=\"joints\">\n",
          file);
    om_svg_joints(file, picture);
    fputs("</g></g>\n<use href=\"#joints\" x=\".8\" y=\".8\" stroke=\"#fff\" stroke-opacity=\".2\" "
          "stroke-width=\".8\"/>\n",
          file);
    if (picture->drawing.style == OMINO_STYLE_STUDS)
        write_studs(file, picture);
    return had_memory;
}

/* Labels are placed in thousandths of a cell, so that a dot is the font's size in hundredths. */
enum { LABEL_CELL = 1000 };

static void write_label(FILE *file, const struct om_picture *picture, uint32_t number,
                        const struct om_label *label)
{
    int x = label->left * CELL + label->width * CELL / 2;
    int y = label->top * CELL + label->height * CELL / 2;
    int size = label->dot * CELL, baseline = y * 10 + size * OM_CAPITAL_HEIGHT / 200;
    fprintf(file, "<text x=\"%d\" y=\"%d.%d\" font-size=\"%d.%d\"", x, baseline / 10, baseline % 10,
            size / 100, size / 10 % 10);
    if (label->is_turned)
        fprintf(file, " transform=\"rotate(-90 %d %d)\"", x, y);
    bool is_white = !om_is_outline(picture) && om_ink_on(picture->colors[number]);
    fputs(is_white ? " fill=\"#fff\">" : ">", file);
    om_put_markup_text(file, om_label_text(picture, number, label->has_name).text);
    fputs("</text>\n", file);
}

bool om_svg_labels(FILE *file, const struct om_picture *picture, int least_size, int most_size)
{
    struct om_label *labels =
        om_place_labels(picture, (struct om_label_sizes){LABEL_CELL, least_size, most_size});
    if (!labels)
        return false;
    fprintf(file,
            "<g class=\"labels\" fill=\"%s\" font-family=\"monospace\" font-weight=\"bold\" "
            "text-anchor=\"middle\">\n",
            om_is_outline(picture) ? "#00f" : "#000");
    for (size_t number = 1, highest = om_picture_highest(picture); number <= highest; number++)
        if (labels[number].dot)
            write_label(file, picture, number, &labels[number]);
    fputs("</g>\n", file);
    free(labels);
    return true;
}
