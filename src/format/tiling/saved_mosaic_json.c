#include "format/tiling/saved_mosaic.h"

#include "base/memory.h"
#include "format/tiling/bill_json.h"
#include "mosaic/order.h"

#if OM_HAVE_JANSSON

#include <math.h>
#include <string.h>

static struct om_claimed_name piece_in(json_t *item)
{
    return om_read_json_name(json_object_get(item, "piece"));
}

/* An index into the palette, or -1. */
static int color_in(json_t *item, const struct om_palette *palette)
{
    uint32_t color;
    return om_read_json_color(json_object_get(item, "color"), &color)
               ? om_palette_find(palette, color)
               : -1;
}

static omino_status read_palette(json_t *root, struct om_palette *palette, omino_error *error)
{
    json_t *colors = json_object_get(root, "palette");
    if (json_array_size(colors) < 1 || json_array_size(colors) > OM_MAX_COLORS)
        return om_bad_input(error, "a mosaic needs a \"palette\" of 1 to %d colours",
                            OM_MAX_COLORS);
    for (size_t i = 0; i < json_array_size(colors); i++, palette->count++) {
        if (!om_read_json_color(json_array_get(colors, i), &palette->colors[i]) ||
            om_palette_find(palette, palette->colors[i]) >= 0)
            return om_bad_input(error, "item %zu of \"palette\" is no colour, or repeats one",
                                i + 1);
        snprintf(palette->names[i], OM_MAX_COLOR_NAME, "%s",
                 om_read_json_name(json_array_get(json_object_get(root, "palette_names"), i)).text);
        json_t *id = json_array_get(json_object_get(root, "palette_bricklink"), i);
        palette->bricklink_ids[i] = (uint16_t)json_integer_value(id);
        if (id && (!json_is_integer(id) || json_integer_value(id) != palette->bricklink_ids[i]))
            return om_bad_input(error, "item %zu of \"palette_bricklink\" is no id", i + 1);
    }
    return OMINO_OK;
}

static bool are_orientations(const struct om_shape *shapes, int count)
{
    struct om_shape all[OM_MAX_ORIENTATIONS];
    int found = 0;
    for (int i = om_shape_orientations(shapes, OM_FREE, all) - 1; i >= 0; i--) {
        bool is_listed = false;
        for (int k = 0; k < count; k++)
            is_listed |= om_shape_equal(&all[i], &shapes[k]);
        found += is_listed;
    }
    return found == count;
}

/* The file does not say, and only the summary asks. */
static enum om_moves likely_moves(const struct om_shape *shapes, int count)
{
    static const enum om_moves choices[] = {OM_TURNS, OM_FREE, OM_FLIPS};
    struct om_shape all[OM_MAX_ORIENTATIONS];
    for (size_t i = 0; i < OM_LENGTH(choices); i++)
        if (om_shape_orientations(shapes, choices[i], all) == count)
            return choices[i];
    return OM_FIXED;
}

/* The kinds of one piece follow each other, and list the same shapes. */
static omino_status add_kind(omino_pieces *pieces, const char *name, const struct om_shape *shapes,
                             int count, omino_error *error)
{
    if (!om_shape_is_connected(shapes, true))
        return om_bad_input(error, "the cells of the piece '%s' do not touch", name);
    int last = pieces->piece_count - 1, known = 0, of_last = 0;
    for (int i = 0; i < count; i++) {
        int shape = om_pieces_find_shape(pieces, &shapes[i]);
        known += shape >= 0;
        of_last += shape >= 0 && pieces->piece_of_shape[shape] == last;
    }
    if (!*name || om_pieces_find_kind(pieces, name) >= 0 || !are_orientations(shapes, count) ||
        (known && (of_last != count || pieces->pieces[last].shape_count != count)))
        return om_bad_input(error,
                            "\"shapes\" must list the piece '%s' once, in each way that it "
                            "may lie",
                            name);
    bool is_added = known ? om_pieces_add_kind(pieces, last, name, OM_UNLIMITED)
                          : om_pieces_add(pieces, name, OM_UNLIMITED, likely_moves(shapes, count),
                                          shapes, count);
    return is_added ? OMINO_OK : om_no_memory(error);
}

static omino_status read_pieces(const struct om_claimed_name *names, const struct om_shape *shapes,
                                size_t entries, omino_pieces *pieces, omino_error *error)
{
    if (!entries)
        return om_bad_input(error, "a mosaic needs some \"shapes\"");
    for (size_t first = 0, end = 0; first < entries; first = end) {
        while (end < entries && strcmp(names[end].text, names[first].text) == 0)
            end++;
        OM_TRY(add_kind(pieces, names[first].text, shapes + first, (int)(end - first), error));
    }
    return OMINO_OK;
}

/* False if either is out of range. Without a price, a copy costs one whole. */
static bool read_count_and_price(json_t *item, struct om_lot *lot)
{
    double price = 1;
    json_int_t count;
    if (json_unpack(item, "{s:I, s?F}", "count", &count, "price", &price) != 0 || count < 1 ||
        count > INT64_C(1) << 53 || price < 0 || price * OMINO_PRICE_UNIT > (double)OM_MAX_PRICE)
        return false;
    lot->count = count;
    lot->price = llround(price * OMINO_PRICE_UNIT);
    return true;
}

static omino_status read_lots(json_t *root, const char *key, const struct om_saved_mosaic *mosaic,
                              struct om_lots *lots, omino_error *error)
{
    const omino_pieces *pieces =
        lots == &mosaic->bill->lacking ? mosaic->bill->fillers : mosaic->pieces;
    json_t *list = json_object_get(root, key);
    for (size_t i = 0, total = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i), *parts = json_object_get(item, "lots");
        struct om_lot lot = {color_in(item, &mosaic->palette),
                             om_pieces_find_kind(pieces, piece_in(item).text)};
        for (size_t k = 0; k == 0 || k < json_array_size(parts); k++) {
            if (++total > OM_MAX_LOTS)
                return om_bad_input(error, "\"%s\" is too long; the limit is %d", key, OM_MAX_LOTS);
            if (lot.color < 0 || lot.kind < 0 ||
                !read_count_and_price(parts ? json_array_get(parts, k) : item, &lot))
                return om_bad_input(error,
                                    "item %zu of \"%s\" needs a \"color\" and a \"piece\" that the "
                                    "file lists, and a \"count\" and any \"price\" in range",
                                    i + 1, key);
            if (!om_lots_add(lots, lot))
                return om_no_memory(error);
        }
    }
    return OMINO_OK;
}

static omino_status read_stand_ins(json_t *list, struct om_saved_mosaic *mosaic, omino_error *error)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        int color = color_in(json_array_get(list, i), &mosaic->palette);
        json_int_t cells = json_integer_value(json_object_get(json_array_get(list, i), "cells"));
        if (color < 0 || cells < 1 || cells > OM_MAX_GRID_CELLS)
            return om_bad_input(error, "item %zu of \"stand_ins\" needs a \"color\" and \"cells\"",
                                i + 1);
        mosaic->bill->stand_ins[color] = cells;
    }
    return OMINO_OK;
}

static omino_status read_bill(json_t *root, struct om_saved_mosaic *mosaic, omino_error *error)
{
    struct om_bill *bill = mosaic->bill;
    struct om_claimed_name mode = om_read_json_name(json_object_get(root, "mode"));
    bill->is_poster = strcmp(mode.text, OM_MODE_POSTER) == 0;
    if (!bill->is_poster && strcmp(mode.text, OM_MODE_BRICKS) != 0)
        return om_bad_input(error, "\"mode\" must be " OM_MODE_BRICKS " or " OM_MODE_POSTER);
    mosaic->color_error = json_number_value(json_object_get(root, "color_error"));
    OM_TRY(read_lots(root, "used", mosaic, &bill->used, error));
    for (size_t i = 0; i < bill->used.count; i++)
        mosaic->pieces->kinds[bill->used.items[i].kind].price = bill->used.items[i].price;
    OM_TRY(read_lots(root, "left_over", mosaic, &bill->left_over, error));
    if (!om_add_fillers(bill, mosaic->pieces))
        return om_no_memory(error);
    OM_TRY(read_lots(root, "lacking", mosaic, &bill->lacking, error));
    return read_stand_ins(json_object_get(root, "stand_ins"), mosaic, error);
}

omino_status om_read_saved_mosaic(json_t *root, const struct om_shape *shapes,
                                  const struct om_json_rows *placements, struct om_claim *claim,
                                  omino_error *error)
{
    struct om_saved_mosaic *mosaic = claim->mosaic = om_allocate(1, sizeof *mosaic);
    if (!mosaic)
        return om_no_memory(error);
    mosaic->pieces = om_pieces_new();
    mosaic->bill = om_allocate(1, sizeof *mosaic->bill);
    mosaic->color_of_number = om_allocate(placements->count + 1, sizeof *mosaic->color_of_number);
    if (!mosaic->pieces || !mosaic->bill || !mosaic->color_of_number)
        return om_no_memory(error);
    OM_TRY(read_palette(root, &mosaic->palette, error));
    OM_TRY(read_pieces(claim->names, shapes, json_array_size(json_object_get(root, "shapes")),
                       mosaic->pieces, error));
    for (size_t i = 0; i < placements->count; i++)
        mosaic->color_of_number[i + 1] = placements->items[i][OM_PLACED_COLOR];
    return read_bill(root, mosaic, error);
}

#endif
