/* The moments of some cells are the sum of their x and the sum of their y. If m divides the size of
 * every piece, moving a shape does not change its moments modulo m. So the shapes of a tiling add
 * up to the target's moments, modulo m. For tetrominoes this includes the chessboard argument on
 * the number of Ts, and the stripe argument on Ls. */
#include "exact/sums.h"

#include "base/bits.h"

#include <string.h>

/* A set of pairs of sums is a word, with bit x + modulus * y. */
enum { MAX_MODULUS = 8 };

int64_t om_stock_area(const omino_pieces *pieces, const int64_t *stock)
{
    int64_t area = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        area += OM_MIN(stock[piece], INT32_MAX) * om_piece_size(pieces, piece);
    return area;
}

void om_piece_areas(const omino_pieces *pieces, const int64_t *stock, int most, int32_t *copies)
{
    for (int area = 0; area <= most; area++)
        copies[area] = area ? -1 : 0;
    int64_t stock_of_size[OM_MAX_SHAPE_CELLS + 1] = {0};
    int largest = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        stock_of_size[om_piece_size(pieces, piece)] += OM_MIN(stock[piece], most);
        largest = OM_MAX(largest, om_piece_size(pieces, piece));
    }
    /* Within a round, copies[area] is the fewest pieces of this size that the area needs. */
    for (int size = 1; size <= largest; size++)
        for (int area = 0; stock_of_size[size] && area <= most; area++) {
            if (copies[area] >= 0)
                copies[area] = 0;
            else if (area >= size && copies[area - size] >= 0 &&
                     copies[area - size] < stock_of_size[size])
                copies[area] = copies[area - size] + 1;
        }
}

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

bool om_moments_agree(const omino_grid *target, const omino_pieces *pieces, const int64_t *stock)
{
    int64_t cells = om_grid_count(target);
    int unit = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        if (stock[piece] > 0)
            unit = (int)om_gcd(unit, om_piece_size(pieces, piece));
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
        int size = om_piece_size(pieces, piece) / unit;
        uint64_t moments = moments_of_piece(pieces, piece, modulus);
        bool grew = true;
        for (int64_t copy = 0; copy < stock[piece] && grew; copy++) {
            grew = false;
            for (int area = units; area >= size; area--) {
                uint64_t sums = add_moments(reached[area - size], moments, modulus);
                grew |= (sums & ~reached[area]) != 0;
                reached[area] |= sums;
            }
        }
    }
    return reached[units] >> moment_of_target(target, modulus) & 1;
}
