/* The moments of some cells are the sum of their x and the sum of their y. If m divides the size of
 * every piece, moving a shape does not change its moments modulo m. So the shapes of a tiling add
 * up to the target's moments, modulo m. For tetrominoes this includes the chessboard argument on
 * the number of Ts, and the stripe argument on Ls. */
#include "problem/moments.h"

#include "base/bits.h"
#include "problem/sizes.h"

#include <string.h>

/* A set of pairs of sums is a word, with bit x + modulus * y. */
enum { MAX_MODULUS = 8, SUMS_PER_STEP = 8 };

static uint64_t moments_of_piece(const omino_pieces *pieces, int piece, int modulus)
{
    uint64_t moments = 0;
    for (int i = 0; i < pieces->pieces[piece].shape_count; i++) {
        const struct om_shape *shape = &pieces->shapes[pieces->pieces[piece].first_shape + i];
        int x = 0, y = 0;
        for (int k = 0; k < shape->cell_count; k++) {
            x += shape->cells[k].x;
            y += shape->cells[k].y;
        }
        moments |= UINT64_C(1) << (x % modulus + modulus * (y % modulus));
    }
    return moments;
}

/* Every sum of a pair from `left` and a pair from `right`. */
static uint64_t add_moments(uint64_t left, uint64_t right, int modulus)
{
    int bits = modulus * modulus;
    uint64_t sums = 0, first_column = om_low_bits(bits) / om_low_bits(modulus);
    for (; left && right; right &= right - 1) {
        int x = om_lowest_bit(right) % modulus, rows = om_lowest_bit(right) - x;
        uint64_t staying = left & first_column * om_low_bits(modulus - x);
        uint64_t moved = staying << x | (left ^ staying) >> (modulus - x);
        sums |= rows ? moved << rows | moved >> (bits - rows) : moved;
    }
    return sums & om_low_bits(bits);
}

static int moment_of_target(const omino_grid *target, int modulus)
{
    int64_t sum_x = 0, sum_y = 0;
    for (int y = 0; y < target->height; y++)
        for (int word = 0; word < target->row_words; word++)
            for (uint64_t bits = om_grid_row(target, y)[word]; bits; bits &= bits - 1) {
                sum_x += 64 * word + om_lowest_bit(bits);
                sum_y += y;
            }
    return (int)(sum_x % modulus + modulus * (sum_y % modulus));
}

/* The passes over the table that a piece needs. One upward pass adds any number of copies. */
static int64_t passes_for(int64_t cells, int size, int64_t stock)
{
    return stock >= cells / size ? 1 : stock;
}

uint64_t om_moments_steps(int64_t cells, const omino_pieces *pieces, const int64_t *stock)
{
    int64_t passes = 0;
    for (int piece = 0; piece < pieces->piece_count && cells <= OM_MAX_MOMENT_CELLS; piece++)
        passes += passes_for(cells, om_piece_size(pieces, piece), stock[piece]);
    return passes * (cells / OM_MAX(om_size_unit(pieces, stock), 1)) / SUMS_PER_STEP;
}

bool om_moments_agree(const omino_grid *target, const omino_pieces *pieces, const int64_t *stock)
{
    int64_t cells = om_grid_count(target);
    int unit = om_size_unit(pieces, stock);
    if (cells > OM_MAX_MOMENT_CELLS || cells == 0)
        return true;
    if (unit == 0 || cells % unit)
        return false;
    int modulus = MAX_MODULUS, units = (int)cells / unit;
    while (unit % modulus)
        modulus--;

    uint64_t reached[OM_MAX_MOMENT_CELLS + 1]; /* by area, in units */
    memset(reached, 0, (units + 1) * sizeof *reached);
    reached[0] = 1;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        if (!stock[piece])
            continue;
        int size = om_piece_size(pieces, piece) / unit;
        uint64_t moments = moments_of_piece(pieces, piece, modulus);
        bool is_plenty = stock[piece] >= units / size;
        for (int area = size; is_plenty && area <= units; area++)
            reached[area] |= add_moments(reached[area - size], moments, modulus);
        for (int64_t copy = 0; !is_plenty && copy < stock[piece]; copy++)
            for (int area = units; area >= size; area--)
                reached[area] |= add_moments(reached[area - size], moments, modulus);
    }
    return reached[units] >> moment_of_target(target, modulus) & 1;
}
