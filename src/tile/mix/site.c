#include "tile/mix/site.h"

#include "base/bits.h"

/* The margin shows the joints of so many pieces beyond the block. */
enum { MARGIN_PIECES = 3 };

void om_site_mark(struct om_site *site, struct om_placement at, bool lays)
{
    const struct om_shape *shape = &site->stencils->pieces->shapes[at.shape];
    int16_t piece = (int16_t)(lays ? site->stencils->of_shape[at.shape].piece : OM_NO_PIECE);
    struct om_site_cell *corner = om_site_at(site, at.x, at.y);
    for (int k = 0, width = site->width, size = shape->cell_count; k < size; k++) {
        struct om_cell cell = shape->cells[k];
        corner[cell.y * width + cell.x] = (struct om_site_cell){piece, at.shape, cell};
    }
}

static void take_piece(struct om_site *site, struct om_placement at)
{
    const struct om_stencil *it = &site->stencils->of_shape[at.shape];
    struct om_rectangle box = site->box;
    om_site_mark(site, at, true);
    om_joints_toggle(&site->joints, it, at.x, at.y);
    if (at.x + it->anchor >= box.left && at.x + it->anchor < box.right && at.y >= box.top &&
        at.y < box.bottom)
        om_spread_count(&site->spread, at, 1);
}

static void take_pieces(struct om_site *site, const struct om_draft *draft)
{
    struct om_rectangle inside = {1, 1, site->width - 1, site->height - 1};
    for (int i = 0; i < site->width * site->height; i++)
        site->cells[i].piece = OM_NO_PIECE;
    for (int y = site->top + inside.top; y < site->top + inside.bottom; y++)
        for (int x = site->left + inside.left; x < site->left + inside.right; x++) {
            if (*om_draft_at(draft, x, y) < OM_DRAFT_ANCHOR)
                continue;
            struct om_placement at = om_draft_piece(draft, x, y);
            at.x -= site->left;
            at.y -= site->top;
            if (om_lies_in(site->stencils, at, inside))
                take_piece(site, at);
        }
}

/* Toggles the joint between any two covered cells, and lists those that are loose. */
static void take_cells(struct om_site *site)
{
    for (int y = 1; y < site->height; y++)
        for (int x = 1; x < site->width; x++) {
            if (om_site_at(site, x, y)->piece == OM_NO_PIECE)
                continue;
            uint64_t has_above = om_site_at(site, x, y - 1)->piece != OM_NO_PIECE;
            uint64_t has_left = om_site_at(site, x - 1, y)->piece != OM_NO_PIECE;
            om_grid_row(&site->joints.across, y)[x / 64] ^= has_above << x % 64;
            om_grid_row(&site->joints.down, x)[y / 64] ^= has_left << y % 64;
            if (om_lies_in(site->stencils, om_site_piece(site, x, y), site->box))
                site->loose[site->loose_count++] = y * site->width + x;
        }
}

bool om_site_load(struct om_site *site, const struct om_stencils *stencils,
                  const struct om_draft *draft, const struct om_mix_block *block, uint64_t seed)
{
    struct om_rectangle box = block->box;
    int margin = MARGIN_PIECES * stencils->longest_side;
    int left = OM_MAX(box.left - margin, 0) - 1, top = OM_MAX(box.top - margin, 0) - 1;
    int width = OM_MIN(box.right + margin, draft->width) + 1 - left;
    int height = OM_MIN(box.bottom + margin, draft->height) + 1 - top;
    box = (struct om_rectangle){box.left - left, box.top - top, box.right - left, box.bottom - top};
    *site = (struct om_site){stencils, draft->problem->target,        left, top, width, height,
                             box,      .random = om_random_from(seed)};
    struct om_pool *pool = &site->pool;
    if (!OM_POOL_NEW(pool, site->cells, (size_t)width * height) ||
        !OM_POOL_NEW(pool, site->loose, block->area) ||
        !om_joints_build(&site->joints, width, height, stencils->mean_side, pool) ||
        !om_spread_build(&site->spread, stencils, block->quotas, box, block->area, &site->random,
                         pool))
        return false;
    take_pieces(site, draft);
    take_cells(site);
    return true;
}

void om_site_store(const struct om_site *site, struct om_draft *draft)
{
    for (int i = 0; i < site->loose_count; i++) {
        int x = site->loose[i] % site->width, y = site->loose[i] / site->width;
        struct om_placement at = om_site_piece(site, x, y);
        if (at.y == y && at.x + site->stencils->of_shape[at.shape].anchor == x)
            om_draft_mark(draft, (struct om_placement){at.x + site->left, y + site->top, at.shape},
                          true);
    }
}
