/* Labels as pixels, painted over a row of the picture. */
#include "format/picture/font.h"
#include "format/picture/labels.h"
#include "format/picture/picture_parts.h"

#include "base/bits.h"
#include "base/utf8.h"

struct om_label *om_canvas_labels(const struct om_canvas *canvas)
{
    int cell = canvas->cell, dot = cell < OM_GLYPH_HEIGHT + 2 ? 0 : OM_MAX(cell / 16, 1);
    return om_place_labels(canvas->picture, (struct om_label_sizes){cell, 1, dot});
}

/* Keeps the first byte of each character, and gives how many there are. */
static int keep_first_bytes(char *text)
{
    int count = 0;
    for (const char *next = text; *next; count++) {
        char first = *next;
        next += om_quoted_length(next);
        text[count] = first;
    }
    return count;
}

static void paint_label(const struct om_canvas *canvas, uint32_t number, int line)
{
    const struct om_label *label = &canvas->labels[number];
    struct om_label_text words = om_label_text(canvas->picture, number, label->has_name);
    int dot = label->dot, length = (keep_first_bytes(words.text) * OM_GLYPH_ADVANCE - 1) * dot;
    int width = label->is_turned ? OM_CAPITAL_HEIGHT * dot : length;
    int height = label->is_turned ? length : OM_CAPITAL_HEIGHT * dot;
    int left = label->left * canvas->cell + (label->width * canvas->cell - width) / 2;
    int y = line - label->top * canvas->cell - (label->height * canvas->cell - height) / 2;
    if (y < 0 || y >= (label->is_turned ? length : OM_GLYPH_HEIGHT * dot))
        return;
    uint32_t ink = om_is_outline(canvas->picture) ? 0 : om_ink_on(canvas->picture->colors[number]);
    for (int x = 0; x < (label->is_turned ? OM_GLYPH_HEIGHT * dot : length); x++) {
        int along = (label->is_turned ? length - 1 - y : x) / dot;
        if (om_glyph_has_dot(words.text[along / OM_GLYPH_ADVANCE], along % OM_GLYPH_ADVANCE,
                             (label->is_turned ? x : y) / dot))
            om_fill_pixels(canvas->row + 3 * (canvas->margin + left + x), ink, 1);
    }
}

void om_paint_labels(const struct om_canvas *canvas, int line)
{
    for (int x = 0; x < canvas->picture->width; x++) {
        uint32_t number = om_picture_number(canvas->picture, x, line / canvas->cell);
        if (canvas->labels[number].dot && canvas->labels[number].left == x)
            paint_label(canvas, number, line);
    }
}
