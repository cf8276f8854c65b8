/* A mosaic's colours as users write them: in a list, in a palette file, or in a stock's rows. */
#ifndef OM_FORMAT_MOSAIC_COLORS_H
#define OM_FORMAT_MOSAIC_COLORS_H

#include "format/grid/image.h"
#include "format/text/sheet.h"

/* The first columns of a palette and of a stock. */
enum { OM_COLOR_COLUMN, OM_HEX_COLUMN, OM_NAME_COLUMN, OM_BRICKLINK_COLUMN, OM_COLOR_COLUMNS };

#define OM_COLOR_TITLES                                                                            \
    {"color|colour|hex|rgb", true}, {"hex|rgb"}, {"name|color name|colour name"},                  \
    {                                                                                              \
        "bricklink"                                                                                \
    }

struct om_given_color {
    uint32_t value;
    char name[OM_MAX_COLOR_NAME]; /* or empty */
    uint16_t bricklink_id;        /* or 0 */
};

/* Does the row start as one of a palette or a stock? */
bool om_row_has_color(const struct om_sheet *sheet);

/* The row's colour: a value, or the name of one in `palette`, or else of a lego colour. */
omino_status om_read_row_color(struct om_sheet *sheet, const struct om_palette *palette,
                               struct om_given_color *color, omino_error *error);

/* Adds the row's colour if it is new, and gives it the name and the id that it lacks. */
omino_status om_enter_row_color(struct om_sheet *sheet, const struct om_given_color *color,
                                struct om_palette *palette, omino_error *error);

/* The option `colors`, into an empty palette. A count chooses them for `cells`. */
omino_status om_read_palette(const char *colors, const struct om_image *cells,
                             const omino_notes *notes, struct om_palette *palette,
                             omino_error *error);

#endif
