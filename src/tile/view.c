#include "tile/view.h"

static int bit_of(struct om_offset step)
{
    return 8 * (OM_VIEW_REACH + step.y) + OM_VIEW_REACH + step.x;
}

static void fill_row(struct om_view *view, const struct om_catalog *catalog, int y)
{
    enum { FULL = (1 << OM_VIEW_SIDE) - 1 };
    memset(view->within[y][FULL], 0xff, sizeof view->within[y][FULL]);
    for (int cells = FULL - 1; cells >= 0; cells--) {
        int x = om_lowest_bit(~cells);
        int near = om_catalog_find_near(catalog, x - OM_VIEW_REACH, y - OM_VIEW_REACH);
        for (int w = 0; w < catalog->words; w++)
            view->within[y][cells][w] = view->within[y][cells | 1 << x][w] &
                                        ~(near < 0 ? 0 : om_options_touching(catalog, near)[w]);
    }
}

const struct om_view *om_view_build(const struct om_catalog *catalog, struct om_pool *pool)
{
    struct om_view *view;
    if (catalog->reach > OM_VIEW_REACH || catalog->words > OM_VIEW_WORDS ||
        !OM_POOL_NEW(pool, view, 1))
        return NULL;
    for (int near = 0; near < catalog->near_count; near++) {
        view->near[bit_of(catalog->near[near])] = (uint8_t)near;
        OM_FOR_EACH_OPTION (option, om_options_touching(catalog, near), catalog->words)
            view->cells[option] |= UINT64_C(1) << bit_of(catalog->near[near]);
    }
    for (int y = 0; y < OM_VIEW_SIDE; y++)
        fill_row(view, catalog, y);
    return view;
}
