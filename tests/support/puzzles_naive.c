/* The naive searches of puzzles.h. */
#include "support/puzzles.h"

#include "base/bits.h"
#include "support/check.h"

#include <string.h>

enum { MAX_CELLS = 80, MAX_PIECES = 12, VISIT_BITS = 18 };

struct visit {
    uint64_t ahead, used;
    int cell, round;
    struct naive_best so_far;
};

/* Cell (x, y) is number x + width * y. A window has a bit for the 64 cells from some cell on. */
struct board {
    const omino_pieces *pieces;
    int width, cells;
    uint64_t target[MAX_CELLS + 1], allowed[MAX_CELLS + 1]; /* the window at each cell */
    int64_t used[MAX_PIECES];
    struct naive_best best;
    struct visit *visits;
    int round;

    uint64_t laid[MAX_CELLS];
    int symmetry_count, images[8][MAX_CELLS];
    struct naive_counts counts;
};

static struct board new_board(struct puzzle puzzle, bool overhang)
{
    struct board board = {puzzle.pieces, puzzle.target->width,
                          puzzle.target->width * puzzle.target->height};
    require(board.cells <= MAX_CELLS && puzzle.pieces->piece_count <= MAX_PIECES);
    for (int cell = board.cells - 1; cell >= 0; cell--) {
        bool is_target = om_grid_get(puzzle.target, cell % board.width, cell / board.width);
        board.target[cell] = board.target[cell + 1] << 1 | is_target;
        board.allowed[cell] = board.allowed[cell + 1] << 1 | (is_target || overhang);
    }
    return board;
}

/* The window of a shape whose first cell is `cell`, or 0 if it cannot lie there. */
static uint64_t lay(const struct board *board, int index, int cell, uint64_t covered)
{
    const struct om_shape *shape = &board->pieces->shapes[index];
    int piece = board->pieces->piece_of_shape[index];
    int left = cell % board->width - shape->cells[0].x, top = cell / board->width;
    if (board->used[piece] == board->pieces->pieces[piece].stock || left < 0 ||
        left + shape->width > board->width || (top + shape->height) * board->width > board->cells)
        return 0;
    uint64_t cells = 0;
    for (int k = 0; k < shape->cell_count; k++)
        cells |= UINT64_C(1) << (shape->cells[k].x - shape->cells[0].x +
                                 board->width * shape->cells[k].y);
    return cells & (covered | ~board->allowed[cell]) ? 0 : cells;
}

static bool is_no_better(struct naive_best a, struct naive_best b)
{
    return a.errors != b.errors ? a.errors > b.errors : a.pieces >= b.pieces;
}

static bool was_here_with_less(struct board *board, int cell, uint64_t covered,
                               struct naive_best so_far)
{
    struct visit now = {covered, 0, cell, board->round, so_far};
    for (int piece = 0; piece < board->pieces->piece_count; piece++)
        if (board->pieces->pieces[piece].stock != OM_UNLIMITED)
            now.used = now.used << 5 | board->used[piece];
    struct visit *then =
        &board->visits[om_hash(om_hash(now.ahead + 1) + om_hash(now.used) + cell) >>
                       (64 - VISIT_BITS)];
    if (then->ahead == now.ahead && then->used == now.used && then->cell == cell &&
        then->round == now.round && is_no_better(so_far, then->so_far))
        return true;
    *then = now;
    return false;
}

static void cover_from(struct board *board, int cell, uint64_t covered, struct naive_best so_far)
{
    if (is_no_better(so_far, board->best))
        return;
    if (cell == board->cells) {
        board->best = so_far;
        return;
    }
    if (!(covered & 1) && was_here_with_less(board, cell, covered, so_far))
        return;
    for (int shape = 0; shape < board->pieces->shape_count && !(covered & 1); shape++) {
        uint64_t cells = lay(board, shape, cell, covered);
        if (!cells)
            continue;
        board->used[board->pieces->piece_of_shape[shape]]++;
        int errors = so_far.errors + om_bit_count(cells & ~board->target[cell]);
        cover_from(board, cell + 1, (covered | cells) >> 1,
                   (struct naive_best){errors, so_far.pieces + 1});
        board->used[board->pieces->piece_of_shape[shape]]--;
    }
    so_far.errors += (int)(board->target[cell] & ~covered & 1);
    cover_from(board, cell + 1, covered >> 1, so_far);
}

struct naive_best naive_best_cover(struct puzzle puzzle, bool overhang)
{
    struct board board = new_board(puzzle, overhang);
    static struct visit visits[1 << VISIT_BITS];
    static int rounds;
    board.visits = visits;
    for (int errors = 0;; errors++) {
        board.round = ++rounds;
        board.best = (struct naive_best){errors, MAX_CELLS + 1};
        cover_from(&board, 0, 0, (struct naive_best){0});
        if (board.best.pieces <= MAX_CELLS)
            return board.best;
    }
}

static int piece_of_moved_shape(const omino_pieces *pieces, int index, int move)
{
    struct om_shape shape = pieces->shapes[index];
    for (int k = 0; k < shape.cell_count; k++)
        shape.cells[k] = moved_cell(move, shape.cells[k].x, shape.cells[k].y, 64, 64);
    shape = om_shape_from_cells(shape.cells, shape.cell_count);
    index = om_pieces_find_shape(pieces, &shape);
    return index < 0 ? -1 : pieces->piece_of_shape[index];
}

static bool keeps_pieces(const omino_pieces *pieces, int move)
{
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        const struct om_piece *piece = &pieces->pieces[pieces->piece_of_shape[shape]];
        int image = piece_of_moved_shape(pieces, shape, move);
        if (piece->stock == 0)
            continue;
        if (image < 0 || pieces->pieces[image].stock != piece->stock)
            return false;
        if (piece->stock != OM_UNLIMITED &&
            image != piece_of_moved_shape(pieces, piece->first_shape, move))
            return false;
    }
    return true;
}

static void find_symmetries(struct board *board)
{
    int left = MAX_CELLS, top = MAX_CELLS, right = 0, bottom = 0;
    for (int cell = 0; cell < board->cells; cell++)
        if (board->target[cell] & 1) {
            left = OM_MIN(left, cell % board->width);
            right = OM_MAX(right, cell % board->width + 1);
            top = OM_MIN(top, cell / board->width);
            bottom = cell / board->width + 1;
        }
    for (int move = 0; move < (right - left == bottom - top ? 8 : 4); move++) {
        uint64_t moved = 0;
        for (int cell = 0; cell < board->cells; cell++)
            if (board->target[cell] & 1) {
                struct om_cell to =
                    moved_cell(move, cell % board->width - left, cell / board->width - top,
                               right - left, bottom - top);
                int image = left + to.x + board->width * (top + to.y);
                board->images[board->symmetry_count][cell] = image;
                moved |= UINT64_C(1) << image;
            }
        board->symmetry_count += moved == board->target[0] && keeps_pieces(board->pieces, move);
    }
}

/* Is the tiling the least of its images, when each cell holds the cells of its piece? */
static bool is_least_image(const struct board *board, int count)
{
    uint64_t owners[8][MAX_CELLS] = {0};
    for (int symmetry = 0; symmetry < OM_MIN(board->symmetry_count, 8); symmetry++) {
        for (int i = 0; i < count; i++) {
            uint64_t moved = 0;
            for (uint64_t rest = board->laid[i]; rest; rest &= rest - 1)
                moved |= UINT64_C(1) << board->images[symmetry][om_lowest_bit(rest)];
            owners[symmetry][om_lowest_bit(moved)] = moved;
        }
        if (memcmp(owners[symmetry], owners[0], sizeof owners[0]) < 0)
            return false;
    }
    return true;
}

static void count_from(struct board *board, uint64_t covered, int count)
{
    if (covered == board->target[0]) {
        board->counts.all++;
        board->counts.unique += is_least_image(board, count);
        return;
    }
    int cell = om_lowest_bit(board->target[0] & ~covered);
    for (int shape = 0; shape < board->pieces->shape_count; shape++) {
        board->laid[count] = lay(board, shape, cell, covered >> cell) << cell;
        if (!board->laid[count])
            continue;
        board->used[board->pieces->piece_of_shape[shape]]++;
        count_from(board, covered | board->laid[count], count + 1);
        board->used[board->pieces->piece_of_shape[shape]]--;
    }
}

struct naive_counts naive_count(struct puzzle puzzle)
{
    struct board board = new_board(puzzle, false);
    require(board.cells <= 64);
    find_symmetries(&board);
    count_from(&board, 0, 0);
    return board.counts;
}
