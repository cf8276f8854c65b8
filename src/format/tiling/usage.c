#include "format/tiling/usage.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "format/grid/palette.h"

#include <inttypes.h>
#include <string.h>

struct om_usage om_usage_new(const omino_grid *target, const omino_pieces *pieces)
{
    const struct om_palette *palette = om_grid_palette(target);
    int rows = palette ? palette->count : 1;
    return (struct om_usage){pieces, palette, rows,
                             om_allocate((size_t)rows * pieces->kind_count, sizeof(int64_t))};
}

struct om_usage om_usage_of(const omino_tiling *tiling)
{
    struct om_usage usage = om_usage_new(tiling->target, tiling->pieces);
    usage.bill = tiling->bill;
    for (int64_t i = 0; usage.counts && i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        om_usage_row(&usage, om_placement_color(tiling, at))[om_placement_kind(tiling, i)]++;
    }
    return usage;
}

bool om_used_lots(const omino_tiling *tiling, struct om_lots *lots)
{
    *lots = (struct om_lots){0};
    bool has_room = true;
    for (size_t i = 0; has_room && tiling->bill && i < tiling->bill->used.count; i++)
        has_room = om_lots_add(lots, tiling->bill->used.items[i]);
    for (int64_t i = 0; has_room && !tiling->bill && i < tiling->summary.pieces; i++) {
        int color = om_placement_color(tiling, tiling->placements[i]);
        int kind = om_placement_kind(tiling, i);
        int64_t price = tiling->pieces->kinds[kind].price;
        has_room = om_lots_add(lots, (struct om_lot){color, kind, 1, price});
    }
    return has_room;
}

void om_json_usage(struct om_json *json, const struct om_usage *usage)
{
    om_json_array(json, "used");
    for (int row = 0; row < usage->rows; row++)
        for (int i = 0; i < usage->pieces->kind_count; i++) {
            if (!om_usage_row(usage, row)[i])
                continue;
            om_json_object(json, NULL);
            om_json_string(json, "piece", usage->pieces->kinds[i].name);
            om_json_integer(json, "count", om_usage_row(usage, row)[i]);
            if (usage->palette)
                om_json_string(json, "color", om_name_color(usage->palette->colors[row]).text);
            om_json_end(json);
        }
    om_json_end(json);
}

int64_t om_copies_left(const struct om_usage *usage, int kind)
{
    int64_t left = usage->pieces->kinds[kind].stock;
    if (left == OM_UNLIMITED)
        return 0;
    for (int row = 0; row < usage->rows; row++)
        left -= om_usage_row(usage, row)[kind];
    return left;
}

void om_json_left_over(struct om_json *json, const struct om_usage *usage)
{
    om_json_array(json, "left_over");
    for (int kind = 0; kind < usage->pieces->kind_count; kind++) {
        if (om_copies_left(usage, kind) <= 0)
            continue;
        om_json_object(json, NULL);
        om_json_string(json, "piece", usage->pieces->kinds[kind].name);
        om_json_integer(json, "count", om_copies_left(usage, kind));
        om_json_end(json);
    }
    om_json_end(json);
}

struct om_color_label om_color_label(const struct om_palette *palette, int color)
{
    struct om_color_label label;
    struct om_color_name value = om_name_color(palette->colors[color]);
    const char *name = palette->names[color];
    om_copy_printable(label.text, sizeof label.text, *name ? name : value.text);
    return label;
}

struct om_price_text om_price_text(int64_t price)
{
    struct om_price_text it;
    int length = snprintf(it.text, sizeof it.text, "%" PRId64 ".%04d", price / OMINO_PRICE_UNIT,
                          (int)(price % OMINO_PRICE_UNIT));
    while (it.text[length - 1] == '0')
        length--;
    it.text[length - (it.text[length - 1] == '.')] = '\0';
    return it;
}

void om_json_price(struct om_json *json, const char *key, int64_t price)
{
    om_json_begin_value(json, key);
    fputs(om_price_text(price).text, json->file);
}
