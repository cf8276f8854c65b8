/* The options of a drawing, read and held to their limits. */
#include "format/picture/picture_parts.h"

#include "base/bits.h"
#include "base/options.h"
#include "format/text/number.h"

#include <math.h>
#include <strings.h>

enum { MOST_CELL_PIXELS = 10000, MOST_CELL_MM = 1000, MOST_PIXELS = 1 << 28, PRINTED_DPI = 300 };

#define LEAST_CELL_MM 0.1

/* Gives the text after it. strtod() would follow the locale, and take signs and exponents. */
static const char *read_decimal(const char *text, double *value)
{
    double digits = 0, divisor = 1;
    for (; om_is_digit(*text); text++)
        digits = 10 * digits + (*text - '0');
    if (*text == '.')
        for (text++; om_is_digit(*text); text++) {
            digits = 10 * digits + (*text - '0');
            divisor *= 10;
        }
    *value = digits / divisor;
    return text;
}

/* 0 if it is no unit of length. */
static double millimetres_in(const char *unit)
{
    return strcasecmp(unit, "mm") == 0   ? 1
           : strcasecmp(unit, "cm") == 0 ? 10
           : strcasecmp(unit, "in") == 0 ? OM_MM_PER_INCH
                                         : 0;
}

static omino_status read_cell(const char *text, struct om_drawing *drawing, omino_error *error)
{
    double value;
    const char *end = read_decimal(text, &value), *unit = end + (*end == ' ');
    bool is_pixels = !*unit || strcasecmp(unit, "px") == 0;
    if (end == text || (is_pixels ? value != floor(value) : millimetres_in(unit) == 0))
        return om_bad_input(error,
                            "`cell`: '%.40s' is not a size; write whole pixels like 24, or a "
                            "length like 8mm, 2.5cm or 1in",
                            text);
    drawing->cell_mm = value * millimetres_in(unit);
    if (is_pixels ? !(value >= 1 && value <= MOST_CELL_PIXELS)
                  : !(drawing->cell_mm >= LEAST_CELL_MM && drawing->cell_mm <= MOST_CELL_MM))
        return om_bad_input(error,
                            "`cell`: '%.40s' is out of range; a cell has 1 to %s pixels, or 0.1mm "
                            "to %dmm",
                            text, om_grouped(MOST_CELL_PIXELS).text, MOST_CELL_MM);
    drawing->cell =
        (int)lround(is_pixels ? value : drawing->cell_mm * PRINTED_DPI / OM_MM_PER_INCH);
    return OMINO_OK;
}

omino_status om_read_drawing(const omino_drawing_options *given, struct om_drawing *drawing,
                             omino_error *error)
{
    omino_drawing_options options = OMINO_DRAWING_DEFAULTS;
    OM_TRY(om_take_options(&options, sizeof options, given, error));
    if ((unsigned)options.style > OMINO_STYLE_FLAT)
        return om_bad_input(error, "there is no `style` %d", (int)options.style);
    *drawing = (struct om_drawing){options.style, options.labels};
    return options.cell ? read_cell(options.cell, drawing, error) : OMINO_OK;
}

omino_status om_check_png_size(const struct om_picture *picture, omino_error *error)
{
    int64_t cell = picture->drawing.cell;
    int64_t width = picture->width * cell, height = picture->height * cell;
    if (OM_MAX(width, height) <= OM_LONGEST_PNG_SIDE && width * height <= MOST_PIXELS)
        return OMINO_OK;
    return om_bad_input(error,
                        "the PNG would have %s by %s pixels, and the limit is %s, or %s a side; "
                        "take a smaller `cell`, or SVG",
                        om_grouped(width).text, om_grouped(height).text,
                        om_grouped(MOST_PIXELS).text, om_grouped(OM_LONGEST_PNG_SIDE).text);
}
