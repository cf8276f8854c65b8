#include "format/tiling/wanted_list.h"

#include "base/bits.h"
#include "base/memory.h"
#include "format/grid/lego.h"
#include "format/grid/palette.h"
#include "format/tiling/tiling_file.h"

#include <inttypes.h>

enum { CORNER_PLATE = 2420 };

/* The item numbers of BrickLink's catalogue. */
static const struct {
    int short_side, long_side, id;
} plates[] = {
    {1, 1, 3024},  {1, 2, 3023},   {1, 3, 3623},    {1, 4, 3710},  {1, 5, 78329},  {1, 6, 3666},
    {1, 8, 3460},  {1, 10, 4477},  {1, 12, 60479},  {2, 2, 3022},  {2, 3, 3021},   {2, 4, 3020},
    {2, 6, 3795},  {2, 8, 3034},   {2, 10, 3832},   {2, 12, 2445}, {2, 14, 91988}, {2, 16, 4282},
    {3, 3, 11212}, {4, 4, 3031},   {4, 6, 3032},    {4, 8, 3035},  {4, 10, 3030},  {4, 12, 3029},
    {6, 6, 3958},  {6, 8, 3036},   {6, 10, 3033},   {6, 12, 3028}, {6, 14, 3456},  {6, 16, 3027},
    {8, 8, 41539}, {8, 16, 92438}, {16, 16, 91405},
};

/* 0 if no plate has the shape of that kind. */
static int plate_id(const omino_pieces *pieces, int kind)
{
    const struct om_piece *piece = &pieces->pieces[pieces->kinds[kind].piece];
    const struct om_shape *shape = &pieces->shapes[piece->first_shape];
    if (shape->cell_count < shape->width * shape->height)
        return shape->width == 2 && shape->height == 2 && shape->cell_count == 3 ? CORNER_PLATE : 0;
    for (size_t i = 0; i < OM_LENGTH(plates); i++)
        if (plates[i].short_side == OM_MIN(shape->width, shape->height) &&
            plates[i].long_side == OM_MAX(shape->width, shape->height))
            return plates[i].id;
    return 0;
}

static omino_status check_piece(const omino_pieces *pieces, int kind, omino_error *error)
{
    if (!pieces->kinds[kind].stock || plate_id(pieces, kind))
        return OMINO_OK;
    return om_bad_input(error,
                        "no BrickLink plate has the shape of %s; give `pieces` such as "
                        "1x1,1x2,2x4, or save the parts as .csv",
                        pieces->kinds[kind].name);
}

static omino_status check_color(const struct om_palette *palette, int color, omino_error *error)
{
    if (om_bricklink_color(palette, color))
        return OMINO_OK;
    return om_bad_input(error,
                        "the colour %s has no BrickLink id; use `colors` lego or a palette file "
                        "with a bricklink column, or save the parts as .csv",
                        om_color_label(palette, color).text);
}

omino_status om_check_wanted_list(const struct om_palette *palette, const omino_pieces *pieces,
                                  const struct om_lots *lots, omino_error *error)
{
    if (!palette)
        return om_bad_input(error, "a BrickLink wanted list needs the colours of a mosaic, and "
                                   "these pieces have none; save the parts as .csv");
    for (int kind = 0; !lots && kind < pieces->kind_count; kind++)
        OM_TRY(check_piece(pieces, kind, error));
    for (int color = 0; !lots && color < palette->count; color++)
        OM_TRY(check_color(palette, color, error));
    for (size_t i = 0; lots && i < lots->count; i++) {
        if (!lots->items[i].count)
            continue;
        OM_TRY(check_piece(pieces, lots->items[i].kind, error));
        OM_TRY(check_color(palette, lots->items[i].color, error));
    }
    return OMINO_OK;
}

/* `items` has ids for its colours and kinds, so lots of one part and colour become one. */
static omino_status gather_items(const omino_tiling *tiling, const struct om_lots *used,
                                 struct om_lots *items, omino_error *error)
{
    const struct om_palette *palette = om_grid_palette(tiling->target);
    OM_TRY(om_check_wanted_list(palette, tiling->pieces, used, error));
    for (size_t i = 0; i < used->count; i++) {
        struct om_lot lot = used->items[i];
        if (!om_lots_add(items, (struct om_lot){om_bricklink_color(palette, lot.color),
                                                plate_id(tiling->pieces, lot.kind), lot.count}))
            return om_no_memory(error);
    }
    return OMINO_OK;
}

/* BrickLink refuses an XML declaration. */
static void write_items(FILE *file, const struct om_lots *items)
{
    fputs("<INVENTORY>\n", file);
    for (size_t i = 0; i < items->count; i++)
        fprintf(file,
                "<ITEM><ITEMTYPE>P</ITEMTYPE><ITEMID>%d</ITEMID><COLOR>%d</COLOR>"
                "<MINQTY>%" PRId64 "</MINQTY></ITEM>\n",
                items->items[i].kind, items->items[i].color, items->items[i].count);
    fputs("</INVENTORY>\n", file);
}

omino_status om_write_wanted_list(FILE *file, const void *content, omino_error *error)
{
    struct om_lots used, items = {0};
    omino_status status = om_used_lots(content, &used) ? gather_items(content, &used, &items, error)
                                                       : om_no_memory(error);
    if (status == OMINO_OK)
        write_items(file, &items);
    free(used.items);
    free(items.items);
    return status;
}
