#include "exact/piece_beam/layout.h"

#include "base/bits.h"
#include "base/random.h"

#include <string.h>

static int line_of(const struct om_region *region)
{
    return OM_MIN(region->width, region->height) + 1;
}

/* A shape's cells and its rim. */
static int window_bits(const struct om_region *region)
{
    int lines = 1;
    for (int i = 0; i < region->shape_count; i++) {
        const struct om_shape *shape = &region->pieces->shapes[region->shapes[i].index];
        lines = OM_MAX(lines, region->width <= region->height ? shape->height : shape->width);
    }
    return (lines + 1) * line_of(region);
}

bool om_layout_suits(const struct om_region *region)
{
    for (int i = 0; i < region->shape_count; i++)
        if (region->shapes[i].size > OM_LARGEST_BEAM_PIECE)
            return false;
    return region->cell_count && region->shape_count && line_of(region) < 64 &&
           window_bits(region) <= 64 * OM_MOST_WINDOW_WORDS;
}

/* From the box's first place; or backwards, so that it falls. */
static int place_of(const struct om_layout *layout, int x, int y)
{
    int place = layout->by_rows ? x + layout->line * y : y + layout->line * x;
    return layout->is_reversed ? -place : place;
}

static bool has_bit(const uint64_t *bits, int bit)
{
    return bits[bit / 64] >> bit % 64 & 1;
}

static void set_bit(uint64_t *bits, int bit)
{
    bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void draw_form(const struct om_layout *layout, int index)
{
    const struct om_region_shape *it = &layout->region->shapes[index];
    const struct om_shape *shape = &layout->region->pieces->shapes[it->index];
    const int steps[4] = {1, -1, layout->line, -layout->line};
    int places[OM_LARGEST_BEAM_PIECE] = {0}, first = 0;
    for (int k = 0; k < it->size; k++) {
        places[k] = place_of(layout, shape->cells[k].x, shape->cells[k].y);
        first = places[k] < places[first] ? k : first;
    }
    struct om_form *form = &layout->forms[index];
    *form = (struct om_form){it->piece, it->size, it->offsets[first]};
    for (int k = 0; k < it->size; k++) {
        set_bit(form->body, places[k] - places[first]);
        form->key += layout->keys[places[k] - places[first]];
    }
    for (int k = 0; k < 4 * it->size; k++) {
        int next = places[k / 4] - places[first] + steps[k % 4];
        if (next >= 0 && has_bit(form->body, next))
            continue;
        form->outline++;
        if (next < 0)
            form->sides_behind++;
        else
            set_bit(form->rim[has_bit(form->rim[0], next)], next);
    }
    set_bit(layout->siblings + (size_t)it->piece * layout->set_words, index);
}

static void draw_walls(const struct om_layout *layout, size_t wall_words)
{
    const struct om_region *region = layout->region;
    memset(layout->walls, UINT8_MAX, wall_words * sizeof *layout->walls);
    for (int32_t rank = 0; rank < region->cell_count; rank++) {
        int32_t spot = region->spots[rank];
        int place = place_of(layout, spot % region->stride, spot / region->stride) +
                    (layout->is_reversed ? layout->place_count - 2 : 0);
        layout->walls[place / 64] &= ~(UINT64_C(1) << place % 64);
        layout->spots[place] = spot;
    }
}

static void tabulate_fits(const struct om_layout *layout, int index)
{
    size_t words = layout->set_words;
    uint64_t *fitting = layout->fitting + 256 * words * index;
    memset(fitting, UINT8_MAX, words * sizeof *fitting);
    for (int bit = 0; bit < 8; bit++) {
        uint64_t *missing_it = fitting + (words << bit);
        for (int form = 0; form < layout->region->shape_count; form++)
            if (!has_bit(layout->forms[form].body, 8 * layout->bytes[index] + bit))
                set_bit(missing_it, form);
        for (size_t i = words; i < words << bit; i++)
            missing_it[i] = fitting[i] & missing_it[i % words];
    }
}

static void list_bytes(struct om_layout *layout)
{
    for (int byte = 0; byte < 8 * layout->words; byte++) {
        uint64_t reached = 0;
        for (int form = 0; form < layout->region->shape_count; form++)
            reached |= layout->forms[form].body[byte / 8] >> 8 * (byte % 8) & UINT8_MAX;
        if (reached)
            layout->bytes[layout->byte_count++] = byte;
    }
}

bool om_layout_build(struct om_layout *layout, const struct om_region *region, bool is_reversed,
                     struct om_pool *pool)
{
    int line = line_of(region), words = (window_bits(region) + 63) / 64;
    *layout = (struct om_layout){region,
                                 region->width <= region->height,
                                 is_reversed,
                                 line,
                                 line * OM_MAX(region->width, region->height),
                                 words <= 4 ? words : OM_MOST_WINDOW_WORDS,
                                 (region->shape_count + 63) / 64};
    size_t wall_words = layout->place_count / 64 + OM_MOST_WINDOW_WORDS + 3;
    OM_POOL_NEW(pool, layout->forms, region->shape_count);
    OM_POOL_NEW(pool, layout->walls, wall_words);
    OM_POOL_NEW(pool, layout->spots, layout->place_count);
    OM_POOL_NEW(pool, layout->keys, 64 * wall_words);
    OM_POOL_NEW(pool, layout->siblings, (size_t)region->pieces->piece_count * layout->set_words);
    if (pool->failed)
        return false;
    for (size_t place = 0; place < 64 * wall_words; place++)
        layout->keys[place] = place ? layout->keys[place - 1] * OM_GOLDEN_RATIO : 1;
    draw_walls(layout, wall_words);
    for (int index = 0; index < region->shape_count; index++)
        draw_form(layout, index);
    list_bytes(layout);
    if (!OM_POOL_NEW(pool, layout->fitting, (size_t)256 * layout->byte_count * layout->set_words))
        return false;
    for (int index = 0; index < layout->byte_count; index++)
        tabulate_fits(layout, index);
    return true;
}
