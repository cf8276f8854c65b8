/* A parts list: how often each kind of piece is used, and in a mosaic, in which colour. */
#ifndef OM_FORMAT_TILING_USAGE_H
#define OM_FORMAT_TILING_USAGE_H

#include "format/text/json_writer.h"
#include "shape/tiling.h"

struct om_usage {
    const omino_pieces *pieces;       /* borrowed */
    const struct om_palette *palette; /* borrowed; NULL unless it is a mosaic */
    int rows;                         /* one for each colour, or just one */
    int64_t *counts;                  /* a count for each kind in each row; release with free() */
    const struct om_bill *bill;       /* borrowed; NULL unless omino_mosaic() made the tiling */
};

/* All zero, or counted from a tiling. `counts` is NULL when memory runs out. */
struct om_usage om_usage_new(const omino_grid *target, const omino_pieces *pieces);
struct om_usage om_usage_of(const omino_tiling *tiling);

static inline int64_t *om_usage_row(const struct om_usage *usage, int row)
{
    return usage->counts + (size_t)row * usage->pieces->kind_count;
}

/* What any tiling uses: its bill's lots, or else each kind at its price. The colour is 0 unless it
 * is a mosaic. Release `lots->items` with free(), also after false, which means no memory. */
bool om_used_lots(const omino_tiling *tiling, struct om_lots *lots);

/* The field `used`. */
void om_json_usage(struct om_json *json, const struct om_usage *usage);

/* Of a kind that has a count; 0 for one that has none. */
int64_t om_copies_left(const struct om_usage *usage, int kind);

/* The field `left_over`. */
void om_json_left_over(struct om_json *json, const struct om_usage *usage);

/* NULL unless it is a mosaic. */
static inline const struct om_palette *om_grid_palette(const omino_grid *grid)
{
    return grid && grid->colors ? &grid->colors->palette : NULL;
}

struct om_color_label {
    char text[OM_MAX_COLOR_NAME];
};

/* A colour's name, made harmless for a terminal, or else its "#rrggbb". Use it in place. */
struct om_color_label om_color_label(const struct om_palette *palette, int color);

struct om_price_text {
    char text[32];
};

/* 900 as "0.09". Use it in place. */
struct om_price_text om_price_text(int64_t price);

void om_json_price(struct om_json *json, const char *key, int64_t price);

#endif
