/* The problem as the local search has compiled it, and the cover so far. All its passes share it.
 *
 * A cell is an index into a grid with a locked margin, so that no placement needs a bounds check.
 */
#ifndef OM_TILE_BOARD_H
#define OM_TILE_BOARD_H

#include "base/run.h"
#include "problem/problem.h"
#include "tile/prune/flux.h"
#include "tile/tuned.h"

#include <assert.h>
#include <string.h>

enum om_cell_flag {
    OM_TARGET = 1,
    OM_DUE = 2,           /* a target cell that counts as a hole when it is bare */
    OM_PENDING = 4,       /* a target cell that the peel has still to reach, and to make due */
    OM_LOCKED = 8,        /* no move may touch it: the margin, a fence, or the search's own path */
    OM_LIFTED = 16,       /* the search's path has taken off what lay here */
    OM_MARKED = 32,       /* scratch for one task, which clears it again */
    OM_FINISHED = 64,     /* its group is proved to be covered as well as it can be */
    OM_REFUTES = 128,     /* a repair from here proved that its part has no perfect tiling */
    OM_ASIDE = OM_REFUTES /* without OM_TARGET: a target cell that a peel has given up for now */
};

/* Which placements the cells' options hold. Bounds on the errors need all that gain anything. */
enum om_placements {
    OM_NOT_FOUND,
    OM_PRUNED,      /* on the wanted cells, less many that no perfect tiling of them uses */
    OM_HOPEFUL,     /* the same for cells that have none, so it proves nothing */
    OM_INSIDE,      /* all that lie on the target */
    OM_OVERHANGING, /* all that lie more on the target than off it */
};

enum { OM_OUTLOOK_UNIT = 16 };

/* A stock of more copies than any grid has cells, and still safe to add to. */
enum { OM_PLENTY = INT32_MAX };

struct om_tile_cell {
    uint16_t option; /* how the piece on this cell lies, or OM_BARE */
    uint8_t flags;
    uint8_t visits; /* scratch for one search */
};

struct om_tile_board {
    struct om_run *run;
    const omino_grid *target;
    const omino_grid *peeled; /* the cells that the peel is to cover */
    const struct om_catalog *catalog;
    struct om_flux flux, chessboard_flux;
    const struct om_view *view; /* NULL unless the pieces fit one */
    enum om_kernel_variant tuning;
    int width, height, margin, stride, cell_count;
    int side_offsets[OM_SIDES];
    int *offsets;      /* of each option's cell from its anchor */
    int *near_offsets; /* of each near cell */
    struct om_tile_cell *cells;

    /* The options that are still open to each cell. When such sets would be too large to keep,
     * `option_stride` is 0 and all cells share one full set. */
    uint64_t *options;
    size_t option_stride;
    struct om_pool option_pool;
    enum om_placements placements;
    bool is_tight; /* pruning found most of the board to lie in the hard band */

    /* What each target cell's dual says that a hole there will cost, in 1/OM_OUTLOOK_UNIT errors;
     * or NULL. It only guides the search. */
    int8_t *outlooks;

    /* The copies left of each piece, which passes keep to and keep up to date; or NULL. */
    int64_t *stock;

    struct om_tools **tools; /* of each worker */

    bool overhang; /* may pieces cover cells outside the target? */
    bool probes;   /* may the pruning try each placement? */

    /* Is there a cover to fall back on? If not, a first one is finished after the run is aborted.
     */
    bool has_fallback;
    bool is_on_trial; /* the cover is dropped if the work runs out, so no pass need be finished */

    uint64_t work;    /* the most steps, or 0 */
    uint64_t steps;   /* the work done so far */
    uint64_t streams; /* the random streams handed out so far */
    atomic_bool out_of_memory;
};

bool om_tile_board_build(struct om_tile_board *board, const struct om_problem *problem,
                         const struct om_catalog *catalog, struct om_run *run,
                         struct om_pool *pool);

/* The options take most of the memory, so they can be let go and made again. Whoever built the
 * board drops them in the end. */
bool om_tile_board_make_options(struct om_tile_board *board);
void om_tile_board_drop_options(struct om_tile_board *board);

/* Runs a task on each band of rows, in parallel. It may change only the cells of its band. */
typedef void om_band_fn(void *context, struct om_rectangle band, size_t index);
size_t om_band_count(const struct om_tile_board *board);
void om_for_each_band(const struct om_tile_board *board, om_band_fn *run_band, void *context);

/* Lifts every piece. */
void om_tile_board_clear(struct om_tile_board *board);

/* Lays those pieces of a cover that gain something and find their cells bare. */
void om_tile_board_adopt(struct om_tile_board *board, const omino_tiling *cover);

/* The steps that the work budget still allows. */
uint64_t om_tile_board_steps_left(const struct om_tile_board *board);

/* Have the clock, the caller, the work budget or the memory ended the run? */
bool om_tile_board_must_stop(struct om_tile_board *board);

/* Has the run been aborted, with no need to finish the cover? */
static inline bool om_tile_board_gives_up(struct om_tile_board *board)
{
    return board->has_fallback && om_run_poll(board->run);
}

static inline enum om_placements om_all_placements(const struct om_tile_board *board)
{
    return board->overhang ? OM_OVERHANGING : OM_INSIDE;
}

static inline int om_cell_at(const struct om_tile_board *board, int x, int y)
{
    return (y + board->margin) * board->stride + x + board->margin;
}

static inline int om_column_of(const struct om_tile_board *board, int cell)
{
    return cell % board->stride - board->margin;
}

static inline int om_row_of(const struct om_tile_board *board, int cell)
{
    return cell / board->stride - board->margin;
}

static inline const struct om_flux_table *om_flux_at(const struct om_tile_board *board, int cell)
{
    return &board->flux.tables[om_colour_at(om_column_of(board, cell), om_row_of(board, cell))];
}

static inline struct om_rectangle om_whole_board(const struct om_tile_board *board)
{
    return (struct om_rectangle){0, 0, board->width, board->height};
}

/* Loops over the cells of a rectangle in reading order. `break` ends only that row. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its variables
#define OM_FOR_EACH_CELL(cell, board, area)                                                        \
    for (int each_row = (area).top; each_row < (area).bottom; each_row++)                          \
        for (int cell = om_cell_at(board, (area).left, each_row),                                  \
                 each_end = (cell) + (area).right - (area).left;                                   \
             (cell) < each_end; (cell)++)
// NOLINTEND(bugprone-macro-parentheses)

OM_ALWAYS_INLINE uint32_t om_bits_of(struct om_tile_cell cell)
{
    uint32_t bits;
    memcpy(&bits, &cell, sizeof bits);
    return bits;
}

/* The first cell from `cell` on that equals `wanted` in the bits of `mask`, or else `end`. It is
 * for cells that are rare, and passes over the others eight at a time. */
OM_ALWAYS_INLINE int om_seek_cell(const struct om_tile_board *board, int cell, int end,
                                  struct om_tile_cell mask, struct om_tile_cell wanted)
{
    typedef uint32_t cells __attribute__((vector_size(16), aligned(2), may_alias));
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint32_t mask_bits = om_bits_of(mask), wanted_bits = om_bits_of(wanted);
    for (; cell + 8 <= end; cell += 8) {
        const cells *next = (const cells *)(board->cells + cell);
        halves hits = (halves)(((next[0] & mask_bits) == wanted_bits) |
                               ((next[1] & mask_bits) == wanted_bits));
        if (hits[0] | hits[1])
            break;
    }
    while (cell < end && (om_bits_of(board->cells[cell]) & mask_bits) != wanted_bits)
        cell++;
    return cell;
}

/* Loops over such cells of a rectangle. */
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its variables
#define OM_FOR_EACH_CELL_LIKE(cell, board, area, mask, wanted)                                     \
    for (int each_row = (area).top; each_row < (area).bottom; each_row++)                          \
        for (int cell = om_cell_at(board, (area).left, each_row),                                  \
                 each_end = (cell) + (area).right - (area).left;                                   \
             ((cell) = om_seek_cell(board, cell, each_end, mask, wanted)) < each_end; (cell)++)
// NOLINTEND(bugprone-macro-parentheses)

static inline uint64_t *om_options_at(const struct om_tile_board *board, int cell)
{
    return board->options + cell * board->option_stride;
}

static inline bool om_is_hole(struct om_tile_cell cell)
{
    return cell.flags & OM_DUE && cell.option == OM_BARE;
}

static inline bool om_is_error(struct om_tile_cell cell)
{
    return (cell.flags & OM_TARGET) == (cell.option == OM_BARE);
}

static inline bool om_is_anchor(const struct om_tile_board *board, int cell)
{
    int option = board->cells[cell].option;
    return option != OM_BARE && board->offsets[option] == 0;
}

/* The cells of a placement: cell k is at anchor + offsets[k], and has the option first + k. */
struct om_footprint {
    int anchor, first, size;
    const int *offsets;
};

OM_ALWAYS_INLINE struct om_footprint om_footprint_of(const struct om_tile_board *board, int cell,
                                                     int option)
{
    const struct om_option *it = &board->catalog->options[option];
    return (struct om_footprint){cell - board->offsets[option], it->first, it->size,
                                 board->offsets + it->first};
}

/* The piece that lies on a cell. It has no cells if that one is bare. */
OM_ALWAYS_INLINE struct om_footprint om_piece_on(const struct om_tile_board *board, int cell)
{
    return om_footprint_of(board, cell, board->cells[cell].option);
}

static inline void om_lift(struct om_tile_board *board, int cell)
{
    struct om_footprint piece = om_piece_on(board, cell);
    for (int k = 0; k < piece.size; k++)
        board->cells[piece.anchor + piece.offsets[k]].option = OM_BARE;
}

/* Lays a piece on cells that are bare, or whose pieces are all being replaced. */
static inline void om_put(struct om_tile_board *board, int cell, int option)
{
    struct om_footprint piece = om_footprint_of(board, cell, option);
    assert(option < board->catalog->option_count);
    for (int k = 0; k < piece.size; k++)
        board->cells[piece.anchor + piece.offsets[k]].option = piece.first + k;
}

/* A target cell of the piece that overhangs on `cell`, or else that cell. */
static inline int om_target_cell_of(const struct om_tile_board *board, int cell)
{
    struct om_footprint piece = om_piece_on(board, cell);
    for (int k = 0; k < piece.size && !(board->cells[cell].flags & OM_TARGET); k++)
        cell = piece.anchor + piece.offsets[k];
    return cell;
}

/* An error that a block may work on, in a group that may have too many. */
static inline bool om_is_open_error(const struct om_tile_board *board, int cell)
{
    return om_is_error(board->cells[cell]) && !(board->cells[cell].flags & OM_LOCKED) &&
           !(board->cells[om_target_cell_of(board, cell)].flags & OM_FINISHED);
}

static inline bool om_has_open_error(const struct om_tile_board *board, struct om_rectangle area)
{
    OM_FOR_EACH_CELL (cell, board, area)
        if (om_is_open_error(board, cell))
            return true;
    return false;
}

/* `stock` may be NULL. */
static inline void om_restock(const struct om_tile_board *board, int64_t *stock, int option,
                              int copies)
{
    if (stock && option != OM_BARE)
        stock[board->catalog->options[option].piece] += copies;
}

static inline void om_lift_to_stock(struct om_tile_board *board, int64_t *stock, int cell)
{
    om_restock(board, stock, board->cells[cell].option, 1);
    om_lift(board, cell);
}

/* Lays a piece, and lifts whatever it overlaps. */
static inline void om_lay(struct om_tile_board *board, int64_t *stock, int cell, int option)
{
    struct om_footprint piece = om_footprint_of(board, cell, option);
    for (int k = 0; k < piece.size; k++)
        om_lift_to_stock(board, stock, piece.anchor + piece.offsets[k]);
    om_put(board, cell, option);
    om_restock(board, stock, option, -1);
}

#endif
