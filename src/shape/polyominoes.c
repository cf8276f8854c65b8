/* Every polyomino is a smaller one with one more cell. Of its eight images, the least word stands
 * for it. */
#include "shape/polyominoes.h"

#include "base/bits.h"

#include <string.h>

struct om_shape om_shape_of_polyomino(uint64_t polyomino)
{
    struct om_cell cells[OM_MOST_POLYOMINO_CELLS];
    int count = 0;
    for (; polyomino; polyomino &= polyomino - 1)
        cells[count++] =
            (struct om_cell){om_lowest_bit(polyomino) % 8, om_lowest_bit(polyomino) / 8};
    return om_shape_from_cells(cells, count);
}

static uint64_t least_image(const struct om_cell *cells, int count)
{
    uint64_t least = UINT64_MAX;
    for (int move = 0; move < 8; move++) {
        int xs[OM_MOST_POLYOMINO_CELLS], ys[OM_MOST_POLYOMINO_CELLS], left = INT8_MAX,
                                                                      top = INT8_MAX;
        for (int k = 0; k < count; k++) {
            xs[k] = (move & 4 ? cells[k].y : cells[k].x) * (move & 1 ? -1 : 1);
            ys[k] = (move & 4 ? cells[k].x : cells[k].y) * (move & 2 ? -1 : 1);
            left = OM_MIN(left, xs[k]);
            top = OM_MIN(top, ys[k]);
        }
        uint64_t image = 0;
        for (int k = 0; k < count; k++)
            image |= UINT64_C(1) << (xs[k] - left + 8 * (ys[k] - top));
        least = OM_MIN(least, image);
    }
    return least;
}

static int insert_in_order(uint64_t *words, int count, uint64_t word)
{
    int place = 0;
    while (place < count && words[place] < word)
        place++;
    if (place < count && words[place] == word)
        return count;
    memmove(words + place + 1, words + place, (count - place) * sizeof *words);
    words[place] = word;
    return count + 1;
}

int om_list_polyominoes(int size, uint64_t polyominoes[OM_MOST_POLYOMINOES])
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    polyominoes[0] = 1;
    if (size == 1)
        return 1;
    uint64_t smaller[OM_MOST_POLYOMINOES];
    int count = 0;
    for (int i = om_list_polyominoes(size - 1, smaller); i-- > 0;) {
        struct om_shape shape = om_shape_of_polyomino(smaller[i]);
        for (int k = 0; k < size - 1; k++) /* room for a cell above it, or to its left */
            shape.cells[k] = (struct om_cell){shape.cells[k].x + 1, shape.cells[k].y + 1};
        for (int k = 0; k < 4 * (size - 1); k++) {
            struct om_cell *added = &shape.cells[size - 1], from = shape.cells[k / 4];
            *added = (struct om_cell){from.x + steps[k % 4][0], from.y + steps[k % 4][1]};
            if (om_shape_find(&shape, added->x, added->y) < 0)
                count = insert_in_order(polyominoes, count, least_image(shape.cells, size));
        }
    }
    return count;
}
