/* Exact cover by always covering the first bare place, as the walker does. Here all that matters of
 * the board is one word, the 64 places from that one on. A table look-up for each of its bytes
 * gives every shape that fits, so the search never tries one that does not. */
#include "exact/bitboard.h"

#include "base/bits.h"

#include <string.h>

enum { NODES_PER_POLL = 1 << 17 };

/* False if the shape spans more than a word. */
static bool draw_shape(struct om_bitboard *board, int index)
{
    const struct om_region *region = board->region;
    const struct om_shape *shape = &region->pieces->shapes[region->shapes[index].index];
    int places[OM_MAX_SHAPE_CELLS], first = INT32_MAX;
    for (int k = 0; k < shape->cell_count; k++) {
        struct om_cell cell = shape->cells[k];
        places[k] = board->by_rows ? cell.x + board->line * cell.y : cell.y + board->line * cell.x;
        first = OM_MIN(first, places[k]);
    }
    for (int k = 0; k < shape->cell_count; k++) {
        if (places[k] - first >= 64)
            return false;
        board->cells[index] |= UINT64_C(1) << (places[k] - first);
    }
    board->span = OM_MAX(board->span, om_bit_length(board->cells[index]));
    return true;
}

static void tabulate_fits(struct om_bitboard *board)
{
    for (int byte = 0; byte < 8; byte++) {
        board->fitting[byte][0] = UINT64_MAX;
        for (int bit = 0; bit < 8; bit++) {
            uint64_t missing_it = 0;
            for (int shape = 0; shape < board->region->shape_count; shape++)
                missing_it |= (~board->cells[shape] >> (8 * byte + bit) & 1) << shape;
            for (int lower = 0; lower < 1 << bit; lower++)
                board->fitting[byte][lower | 1 << bit] = board->fitting[byte][lower] & missing_it;
        }
    }
}

bool om_bitboard_prepare(struct om_bitboard *board, const struct om_region *region)
{
    memset(board, 0, sizeof *board);
    board->region = region;
    board->by_rows = region->width <= region->height;
    board->line = OM_MIN(region->width, region->height) + 1;
    board->place_count = board->line * OM_MAX(region->width, region->height);
    board->is_single = true;
    if (region->shape_count > OM_BITBOARD_SHAPES || board->place_count > OM_BITBOARD_PLACES)
        return false;
    for (int shape = 0; shape < region->shape_count; shape++) {
        if (!draw_shape(board, shape))
            return false;
        for (int other = 0; other < region->shape_count; other++)
            if (region->shapes[other].piece == region->shapes[shape].piece)
                board->siblings[shape] |= UINT64_C(1) << other;
        board->counters[shape] = om_lowest_bit(board->siblings[shape]);
        board->is_single &= region->stock[region->shapes[shape].piece] == 1;
    }
    tabulate_fits(board);
    return true;
}

struct descent {
    const struct om_bitboard *board;
    struct om_run *run;
    uint64_t blocked[OM_BITBOARD_PLACES + 1]; /* the word at each place, before the search */
    int64_t stock[OM_BITBOARD_SHAPES];
    int end; /* the place after the last bare one */
};

struct frame {
    uint64_t covered, in_stock, untried;
    int place, counter;
};

/* Has a bare place only covered neighbours? Places beyond the word may be bare. */
OM_ALWAYS_INLINE bool has_lone_cell(uint64_t covered, int line)
{
    return ~covered & (covered << 1 | 1) & covered >> 1 & ~(~covered << line) & covered >> line;
}

/* Moves to the first bare place, or to the end. */
OM_ALWAYS_INLINE void advance(const struct descent *descent, uint64_t *covered, int *place)
{
    while (__builtin_expect(*covered == UINT64_MAX, 0)) {
        *place = OM_MIN(*place + 64, descent->end);
        *covered = descent->blocked[*place];
        if (*place == descent->end)
            return;
    }
    int skipped = om_lowest_bit(~*covered);
    *place += skipped;
    *covered = *covered >> skipped | descent->blocked[*place];
}

OM_ALWAYS_INLINE uint64_t fitting_shapes(const struct om_bitboard *board, uint64_t covered,
                                         uint64_t in_stock, int bytes)
{
    for (int byte = 0; byte < bytes; byte++)
        in_stock &= board->fitting[byte][covered >> 8 * byte & 255];
    return in_stock;
}

OM_ALWAYS_INLINE uint64_t descend(struct descent *descent, struct frame at, int bytes,
                                  bool is_single)
{
    const struct om_bitboard *board = descent->board;
    struct frame stack[OM_BITBOARD_PLACES], *top = stack;
    uint64_t count = 0, nodes = 0,
             lone_cells_matter = board->region->smallest_size == 1 ? 0 : UINT64_MAX;
    at.untried = fitting_shapes(board, at.covered, at.in_stock, bytes);
    for (;;) {
        while (at.untried) {
            int shape = om_lowest_bit(at.untried), counter = board->counters[shape];
            at.untried &= at.untried - 1;
            struct frame next = {at.covered | board->cells[shape], at.in_stock, 0, at.place,
                                 counter};
            advance(descent, &next.covered, &next.place);
            if (next.place == descent->end) {
                count++;
                continue;
            }
            if (is_single || descent->stock[counter] == 1)
                next.in_stock &= ~board->siblings[shape];
            next.untried = fitting_shapes(board, next.covered, next.in_stock, bytes);
            next.untried &=
                ~(-(uint64_t)has_lone_cell(next.covered, board->line) & lone_cells_matter);
            if (!next.untried)
                continue;
            if (++nodes % NODES_PER_POLL == 0 && om_run_poll(descent->run))
                return 0;
            if (!is_single)
                descent->stock[counter]--;
            *top++ = at;
            at = next;
        }
        if (top == stack)
            return count;
        if (!is_single)
            descent->stock[at.counter]++;
        at = *--top;
    }
}

uint64_t om_bitboard_count(const struct om_bitboard *board, const struct om_walker *walker,
                           struct om_run *run)
{
    const struct om_region *region = board->region;
    struct descent descent = {board, run};
    descent.blocked[board->place_count] = UINT64_MAX;
    for (int place = board->place_count - 1; place >= 0; place--) {
        int along = place % board->line, line = place / board->line;
        int32_t spot =
            board->by_rows ? along + region->stride * line : line + region->stride * along;
        bool is_bare = along < board->line - 1 && walker->bare[spot];
        descent.blocked[place] = descent.blocked[place + 1] << 1 | !is_bare;
        if (is_bare && !descent.end)
            descent.end = place + 1;
    }
    struct frame first = {descent.blocked[0]};
    for (int shape = 0; shape < region->shape_count; shape++) {
        descent.stock[shape] = walker->stock[region->shapes[shape].piece];
        first.in_stock |= (uint64_t)(descent.stock[shape] > 0) << shape;
    }
    advance(&descent, &first.covered, &first.place);
    if (first.place == descent.end)
        return 1;
    if (!board->is_single)
        return descend(&descent, first, 8, false);
    return board->span <= 32 ? descend(&descent, first, 4, true)
                             : descend(&descent, first, 8, true);
}
