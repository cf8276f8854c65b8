/* SVG pictures: the frame, and the layers of each style. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"
#include "base/error.h"
#include "format/picture/svg_layers.h"
#include "format/text/markup.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { CELL = OM_SVG_CELL, INSET = 4, MARGIN = 10 };
enum { FONT_SIZE = 13, LETTER_WIDTH = 8, TITLE_HEIGHT = 24 };
enum { SCREEN_DPI = 96, LEAST_LABEL_PIXELS = 6, LABEL_SIZE = 55 };

static void write_words(FILE *file, int x, int y, const char *words)
{
    if (!words)
        return;
    fprintf(file,
            "<text x=\"%d\" y=\"%d\" fill=\"#%06x\" font-family=\"sans-serif\" font-size=\"%d\">",
            x, y, OM_INK_CAPTION, FONT_SIZE);
    om_put_markup_text(file, words);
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

struct frame {
    int left, top, width, height;
};

static struct frame frame_of(const struct om_picture *picture)
{
    int margin = om_has_margin(picture) ? MARGIN : 0;
    int top = margin + (picture->title ? TITLE_HEIGHT : 0);
    int side = picture->band.rows ? CELL + width_of(picture->band.caption) : 0;
    int width = OM_MAX(picture->width * CELL + side, width_of(picture->title)) + 2 * margin;
    return (struct frame){-margin, -top, width, top + picture->height * CELL + margin};
}

/* On a screen. */
static double cell_pixels(const struct om_drawing *drawing)
{
    return drawing->cell_mm > 0  ? drawing->cell_mm * SCREEN_DPI / OM_MM_PER_INCH
           : drawing->cell       ? drawing->cell
           : drawing->has_labels ? 2 * CELL
                                 : CELL;
}

/* To three places. "%f" would follow the locale. */
static void write_measure(FILE *file, const char *name, double value, const char *unit)
{
    int64_t thousandths = llround(value * 1000);
    fprintf(file, " %s=\"%" PRId64, name, thousandths / 1000);
    if (thousandths % 1000)
        fprintf(file, ".%03d", (int)(thousandths % 1000));
    fprintf(file, "%s\"", unit);
}

static void open_svg(FILE *file, const struct om_drawing *drawing, struct frame frame)
{
    bool is_true_size = drawing->cell_mm > 0;
    double scale = (is_true_size ? drawing->cell_mm : cell_pixels(drawing)) / CELL;
    fputs("<svg xmlns=\"http://www.w3.org/2000/svg\"", file);
    write_measure(file, "width", frame.width * scale, is_true_size ? "mm" : "");
    write_measure(file, "height", frame.height * scale, is_true_size ? "mm" : "");
    fprintf(file, " viewBox=\"%d %d %d %d\">\n", frame.left, frame.top, frame.width, frame.height);
}

static void write_board(const struct om_picture *picture, FILE *file)
{
    struct frame frame = frame_of(picture);
    fputs(print_style, file);
    fprintf(file,
            "<defs><pattern id=\"dots\" width=\"%d\" height=\"%d\" patternUnits=\"userSpaceOnUse\">"
            "<rect class=\"omino-cell\" width=\"%d\" height=\"%d\" fill=\"none\"/>"
            "<circle cx=\"%d\" cy=\"%d\" r=\"1.2\" fill=\"#%06x\"/></pattern></defs>\n",
            CELL, CELL, CELL, CELL, CELL / 2, CELL / 2, OM_INK_DOT);
    fprintf(file,
            "<rect class=\"omino-board\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" "
            "fill=\"#%06x\"/>\n",
            frame.left, frame.top, frame.width, frame.height, picture->drawing.cell ? 0 : 8,
            OM_INK_BOARD);
    fprintf(file, "<rect width=\"%d\" height=\"%d\" fill=\"url(#dots)\"/>\n", picture->width * CELL,
            picture->height * CELL);
    write_words(file, 0, -MARGIN, picture->title);
}

/* A piece is drawn a little inside its cells and stroked in its own colour, which rounds the
 * corners and leaves a gap between neighbours. */
static bool write_on_board(const struct om_picture *picture, FILE *file)
{
    write_board(picture, file);
    fprintf(file, "<g stroke-width=\"%d\" stroke-linejoin=\"round\">\n", 2 * (INSET - 1));
    bool had_memory = om_svg_pieces(file, picture, INSET);
    fputs("</g>\n", file);
    om_svg_marks(file, picture);
    if (picture->band.rows)
        write_band(picture, file);
    return had_memory;
}

static bool write_on_white(const struct om_picture *picture, FILE *file)
{
    fprintf(file, "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", picture->width * CELL,
            picture->height * CELL);
    bool had_memory = om_svg_plates(file, picture);
    om_svg_marks(file, picture);
    return had_memory;
}

/* The lines are a tenth of a millimetre wide, or else a pixel. */
static void write_outline(const struct om_picture *picture, FILE *file)
{
    const struct om_drawing *drawing = &picture->drawing;
    fputs("<g class=\"cuts\" fill=\"none\" stroke=\"#000\" stroke-linecap=\"square\"", file);
    write_measure(file, "stroke-width",
                  CELL / (drawing->cell_mm > 0 ? 10 * drawing->cell_mm : cell_pixels(drawing)), "");
    fputs(">\n", file);
    om_svg_joints(file, picture);
    fputs("</g>\n", file);
}

omino_status om_picture_write_svg(FILE *file, const void *content, omino_error *error)
{
    const struct om_picture *picture = content;
    bool had_memory = true;
    open_svg(file, &picture->drawing, frame_of(picture));
    if (om_is_outline(picture))
        write_outline(picture, file);
    else
        had_memory = (om_is_on_board(picture) ? write_on_board : write_on_white)(picture, file);
    if (had_memory && picture->drawing.has_labels) {
        int least = (int)ceil(100 * LEAST_LABEL_PIXELS / cell_pixels(&picture->drawing));
        had_memory = om_svg_labels(file, picture, least, LABEL_SIZE);
    }
    fputs("</svg>\n", file);
    return had_memory ? OMINO_OK : om_no_memory(error);
}
