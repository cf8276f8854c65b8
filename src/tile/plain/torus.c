/* Branch and bound on one word: the first open cell gets each piece that fits on it, and then stays
 * bare. All cells of a torus are alike, so the first piece is tried in one place only. */
#include "tile/plain/torus.h"

#include "base/bits.h"

enum { TESTS_PER_STEP = 48 };

struct packer {
    struct om_torus_packing *best;
    const omino_pieces *pieces;
    int cells, needed, tries;
    uint64_t tests;
    int shape_count, shapes[OM_MOST_TORUS_SHAPES];

    /* For each shape: the cells that it covers from each corner, and the corners that cover each.
     */
    uint64_t covers[OM_MOST_TORUS_SHAPES][OM_MOST_TORUS_CELLS];
    uint64_t corners[OM_MOST_TORUS_SHAPES][OM_MOST_TORUS_CELLS];
    struct om_placement path[OM_MOST_TORUS_CELLS];
};

static uint64_t cells_under(struct om_torus torus, const struct om_shape *shape, int x, int y)
{
    uint64_t cells = 0;
    for (int k = 0; k < shape->cell_count; k++)
        cells |= UINT64_C(1) << om_torus_cell(torus, x + shape->cells[k].x, y + shape->cells[k].y);
    return cells;
}

/* Leaves out a shape that would overlap its own copies. */
static void add_shape(struct packer *it, int index)
{
    struct om_torus torus = it->best->torus;
    const struct om_shape *shape = &it->pieces->shapes[index];
    it->tests += (uint64_t)4 * shape->cell_count;
    if (om_bit_count(cells_under(torus, shape, 0, 0)) < shape->cell_count)
        return;
    uint64_t *covers = it->covers[it->shape_count], *corners = it->corners[it->shape_count];
    uint64_t last_column = om_low_bits(it->cells) / om_low_bits(torus.width) << (torus.width - 1);
    it->shapes[it->shape_count++] = index;
    for (int cell = 0; cell < it->cells; cell++)
        corners[cell] = 0;
    for (int y = 0, corner = 0; y < torus.height; y++) {
        uint64_t cells = cells_under(torus, shape, 0, y);
        for (int x = 0; x < torus.width; x++, corner++) {
            covers[corner] = cells;
            for (uint64_t rest = cells; rest; rest &= rest - 1)
                corners[om_lowest_bit(rest)] |= UINT64_C(1) << corner;
            cells = (cells & ~last_column) << 1 | (cells & last_column) >> (torus.width - 1);
        }
    }
    it->tests += (uint64_t)it->cells * shape->cell_count / 2;
}

static void descend(struct packer *it, uint64_t open, int covered, int count)
{
    if (covered >= it->needed) {
        it->needed = covered + 1;
        it->best->covered = covered;
        it->best->count = count;
        for (int i = 0; i < count; i++)
            it->best->placements[i] = it->path[i];
    }
    int width = it->best->torus.width;
    for (; covered + om_bit_count(open) >= it->needed && it->tries > 0; open &= open - 1) {
        for (int i = 0; i < it->shape_count; i++) {
            uint64_t corners = count ? it->corners[i][om_lowest_bit(open)] : 1;
            for (; corners && it->tries > 0; corners &= corners - 1, it->tests++) {
                int corner = om_lowest_bit(corners), shape = it->shapes[i];
                if (it->covers[i][corner] & ~open)
                    continue;
                it->tries--;
                it->path[count] = (struct om_placement){corner % width, corner / width, shape};
                descend(it, open & ~it->covers[i][corner],
                        covered + it->pieces->shapes[shape].cell_count, count + 1);
            }
        }
        if (!count)
            return;
    }
}

uint64_t om_pack_torus(struct om_torus_packing *packing, const omino_pieces *pieces,
                       const int *shapes, int shape_count, int needed, int tries)
{
    struct packer it; /* too large to clear for each torus */
    it.best = packing;
    it.pieces = pieces;
    it.cells = packing->torus.width * packing->torus.height;
    it.needed = OM_MAX(needed, 1);
    it.tries = tries;
    it.tests = it.shape_count = packing->covered = 0;
    for (int i = 0; i < shape_count; i++)
        add_shape(&it, shapes[i]);
    descend(&it, om_low_bits(it.cells), 0, 0);
    return 1 + it.tests / TESTS_PER_STEP;
}
