/* Compiles a problem for the classic methods, mirrored for each direction of the scan. */
#include "tile/classic/classic_parts.h"

#include "base/bits.h"

#include <string.h>

bool om_scan_board_init(struct om_scan_board *board, struct om_draft *draft, struct om_pool *pool)
{
    const omino_grid *target = draft->problem->target;
    const omino_pieces *pieces = draft->problem->pieces;
    *board = (struct om_scan_board){draft, target, pieces};
    int wall = 1;
    OM_POOL_NEW(pool, board->ranked, pieces->shape_count);
    for (int i = 0; board->ranked && i < pieces->shape_count; i++) {
        const struct om_shape *shape = &pieces->shapes[i];
        wall = OM_MAX(wall, OM_MAX(shape->width, shape->height));
        board->ranked[i] =
            (struct om_ranked_shape){i, pieces->piece_of_shape[i], shape->cell_count};
        OM_POOL_NEW(pool, board->ranked[i].offsets, shape->cell_count);
        int64_t stock = pieces->pieces[pieces->piece_of_shape[i]].stock;
        board->has_limits |= stock && stock != OM_UNLIMITED;
    }
    board->stride = target->width + wall;
    board->end = board->stride * target->height;
    size_t size = (size_t)board->stride * (target->height + wall);
    if (OM_POOL_NEW(pool, board->cells, size))
        memset(board->cells, OM_SCAN_BLOCKED, size);
    OM_POOL_NEW(pool, board->stock, pieces->piece_count);
    return !pool->failed;
}

static void mirror_shape(const struct om_scan_board *board, struct om_ranked_shape *ranked)
{
    struct om_shape shape = board->pieces->shapes[ranked->shape];
    for (int i = 0; i < shape.cell_count; i++) {
        struct om_cell *cell = &shape.cells[i];
        cell->x = board->direction & OM_SCAN_LEFTWARD ? shape.width - 1 - cell->x : cell->x;
        cell->y = board->direction & OM_SCAN_UPWARD ? shape.height - 1 - cell->y : cell->y;
    }
    shape = om_shape_from_cells(shape.cells, shape.cell_count);
    ranked->first_x = shape.cells[0].x;
    ranked->weight = 0;
    for (int i = 0; i < shape.cell_count; i++) {
        int dx = shape.cells[i].x - ranked->first_x, dy = shape.cells[i].y;
        ranked->offsets[i] = dy * board->stride + dx;
        ranked->weight += shape.cell_count * dy + dx; /* a row down is worse than any column */
    }
}

/* Large shapes first, and then those that take the cells which the scan would reach soonest. */
static int compare_ranks(const void *left, const void *right)
{
    const struct om_ranked_shape *a = left, *b = right;
    if (a->cell_count != b->cell_count)
        return b->cell_count - a->cell_count;
    return a->weight != b->weight ? (int)(a->weight - b->weight) : a->shape - b->shape;
}

void om_scan_board_turn(struct om_scan_board *board, int direction)
{
    board->direction = direction;
    for (int i = 0; i < board->pieces->shape_count; i++)
        mirror_shape(board, &board->ranked[i]);
    qsort(board->ranked, board->pieces->shape_count, sizeof *board->ranked, compare_ranks);
}

int64_t om_scan_board_reset(struct om_scan_board *board, int direction)
{
    const omino_grid *target = board->target;
    int width = target->width, step = direction & OM_SCAN_LEFTWARD ? -1 : 1;
    int64_t wanted = 0;
    for (int y = 0; y < target->height; y++) {
        int row = direction & OM_SCAN_UPWARD ? target->height - 1 - y : y;
        uint8_t *cell = board->cells + row * board->stride + (step < 0 ? width - 1 : 0);
        const uint16_t *drafted = om_draft_at(board->draft, 0, y);
        const uint64_t *bits = om_grid_row(target, y);
        for (int x = 0; x < width; x++, cell += step) {
            int value =
                drafted[x] ? OM_SCAN_BLOCKED : OM_SCAN_SPARE - (int)(bits[x >> 6] >> (x & 63) & 1);
            wanted += value == OM_SCAN_WANTED;
            *cell = value;
        }
    }
    om_scan_board_turn(board, direction);
    memcpy(board->stock, board->draft->stock, board->pieces->piece_count * sizeof *board->stock);
    return wanted;
}

omino_tiling *om_scan_board_tiling(const struct om_scan_board *board,
                                   const struct om_anchored *placed, int64_t count)
{
    const omino_grid *target = board->target;
    for (int64_t i = 0; i < count; i++) {
        const struct om_ranked_shape *ranked = &board->ranked[placed[i].rank];
        const struct om_shape *shape = &board->pieces->shapes[ranked->shape];
        int x = placed[i].cell % board->stride - ranked->first_x,
            y = placed[i].cell / board->stride;
        om_draft_lay(board->draft,
                     (struct om_placement){
                         board->direction & OM_SCAN_LEFTWARD ? target->width - shape->width - x : x,
                         board->direction & OM_SCAN_UPWARD ? target->height - shape->height - y : y,
                         ranked->shape});
    }
    return om_draft_cover(board->draft);
}
