#include "format/tiling/bill_json.h"

#include "format/grid/palette.h"

static void put_color(struct om_json *json, const struct om_palette *palette, int color)
{
    om_json_string(json, "color", om_name_color(palette->colors[color]).text);
    if (*palette->names[color])
        om_json_string(json, "name", palette->names[color]);
}

static void put_prices(struct om_json *json, const struct om_lot *lot, const struct om_lot *end)
{
    if (lot + 1 == end) {
        om_json_price(json, "price", lot->price);
        return;
    }
    om_json_array(json, "lots");
    for (; lot < end; lot++) {
        om_json_object(json, NULL);
        om_json_integer(json, "count", lot->count);
        om_json_price(json, "price", lot->price);
        om_json_end(json);
    }
    om_json_end(json);
}

/* An item for each colour and kind. Lots that differ only in price are neighbours. */
static void put_lots(struct om_json *json, const char *key, const struct om_lots *lots,
                     const struct om_usage *usage)
{
    om_json_array(json, key);
    for (size_t first = 0, end = 0; first < lots->count; first = end) {
        const struct om_lot *lot = &lots->items[first];
        int64_t count = 0;
        while (end < lots->count && lots->items[end].color == lot->color &&
               lots->items[end].kind == lot->kind)
            count += lots->items[end++].count;
        om_json_object(json, NULL);
        om_json_string(json, "piece", usage->pieces->kinds[lot->kind].name);
        om_json_integer(json, "count", count);
        put_color(json, usage->palette, lot->color);
        if (lots == &usage->bill->used)
            put_prices(json, lot, lots->items + end);
        om_json_end(json);
    }
    om_json_end(json);
}

void om_json_bill_used(struct om_json *json, const struct om_usage *usage)
{
    put_lots(json, "used", &usage->bill->used, usage);
}

static void put_stand_ins(struct om_json *json, const struct om_usage *usage)
{
    om_json_array(json, "stand_ins");
    for (int color = 0; color < usage->palette->count; color++) {
        if (!usage->bill->stand_ins[color])
            continue;
        om_json_object(json, NULL);
        put_color(json, usage->palette, color);
        om_json_integer(json, "cells", usage->bill->stand_ins[color]);
        om_json_end(json);
    }
    om_json_end(json);
}

void om_json_bill(struct om_json *json, const omino_summary *summary, const struct om_usage *usage)
{
    const struct om_bill *bill = usage->bill;
    put_lots(json, "left_over", &bill->left_over, usage);
    put_lots(json, "lacking", &bill->lacking, usage);
    put_stand_ins(json, usage);
    om_json_string(json, "mode", bill->is_poster ? OM_MODE_POSTER : OM_MODE_BRICKS);
    om_json_real(json, "color_error", summary->color_error);
    if (bill->is_poster)
        om_json_real(json, "color_error_bound", summary->color_error_bound);
}
