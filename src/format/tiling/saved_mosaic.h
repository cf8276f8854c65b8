/* What a file of omino_mosaic() says beyond where its pieces lie: colours, a piece set, a bill. */
#ifndef OM_FORMAT_TILING_SAVED_MOSAIC_H
#define OM_FORMAT_TILING_SAVED_MOSAIC_H

#include "base/utf8.h"
#include "format/grid/palette.h"
#include "format/text/json_reader.h"
#include "format/tiling/claim.h"
#include "shape/bill.h"

struct om_saved_mosaic {
    struct om_palette palette;
    omino_pieces *pieces; /* those that it lists, in any number. A kind has a price of its lots */
    struct om_bill *bill; /* as it is listed, whatever lies. It has fillers */
    double color_error;
    uint16_t *color_of_number; /* an index into the palette, for each number of the claim */
};

#if OM_HAVE_JANSSON

/* The items of a placement in any saved tiling. */
enum { OM_PLACED_SHAPE, OM_PLACED_X, OM_PLACED_Y, OM_PLACED_COLOR };

static inline bool om_read_json_color(json_t *value, uint32_t *color)
{
    return om_parse_color((struct om_span){json_string_value(value), json_string_length(value)},
                          color);
}

/* Empty if it is no string. */
static inline struct om_claimed_name om_read_json_name(json_t *value)
{
    struct om_claimed_name name;
    om_copy_printable(name.text, sizeof name.text,
                      json_is_string(value) ? json_string_value(value) : "");
    return name;
}

/* Gives a claim with names its `mosaic`. `shapes` are those of the file, and the placements have
 * been checked against them and the palette. */
omino_status om_read_saved_mosaic(json_t *root, const struct om_shape *shapes,
                                  const struct om_json_rows *placements, struct om_claim *claim,
                                  omino_error *error);

#endif

/* Accepts NULL. */
void om_saved_mosaic_free(struct om_saved_mosaic *mosaic);

/* As om_claim_to_tiling(), for a claim with a `mosaic` and a target without colours. The tiling has
 * the file's pieces and colours, and its bill with the used lots counted anew. Release `*out` after
 * a failure too. */
omino_status om_saved_mosaic_to_tiling(const struct om_claim *claim, const omino_grid *target,
                                       omino_tiling **out, omino_error *error);

#endif
