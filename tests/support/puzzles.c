#include "support/puzzles.h"

#include "base/bits.h"
#include "omino/format.h"
#include "support/check.h"

static struct om_shape random_shape(struct om_random *random, int size)
{
    struct om_cell cells[OM_MAX_SHAPE_CELLS] = {{100, 100}};
    for (int count = 1; count < size;) {
        struct om_cell cell = cells[om_random_below(random, count)];
        uint8_t *moved = om_random_below(random, 2) ? &cell.x : &cell.y;
        *moved += om_random_below(random, 2) ? 1 : -1;
        int same = 0;
        while (same < count && (cells[same].x != cell.x || cells[same].y != cell.y))
            same++;
        if (same == count)
            cells[count++] = cell;
    }
    return om_shape_from_cells(cells, size);
}

static omino_pieces *random_pieces(struct om_random *random)
{
    static const enum om_moves kinds[] = {OM_FIXED, OM_TURNS, OM_FLIPS, OM_FREE, OM_FREE, OM_TURNS};
    omino_pieces *pieces = om_pieces_new();
    require(pieces);
    int smallest = 1 + (int)om_random_below(random, 4), sizes = 1 + (int)om_random_below(random, 3);
    int share_limited = (int)om_random_below(random, 3);
    int most_stock = 1 + (int)om_random_below(random, 4);
    enum om_moves moves = kinds[om_random_below(random, 6)];
    for (int tries = 1 + (int)om_random_below(random, 10); tries > 0; tries--) {
        int size = smallest + (int)om_random_below(random, sizes);
        struct om_shape shape = random_shape(random, OM_MIN(size, 5)), moved[OM_MAX_ORIENTATIONS];
        if (om_random_below(random, 8) == 0)
            moves = kinds[om_random_below(random, 6)];
        int count = om_shape_orientations(&shape, moves, moved), known = 0;
        for (int i = 0; i < count; i++)
            known += om_pieces_find_shape(pieces, &moved[i]) >= 0;
        int64_t stock = om_random_below(random, 12) ? 1 + om_random_below(random, most_stock) : 0;
        if ((int)om_random_below(random, 2) >= share_limited)
            stock = OM_UNLIMITED;
        if (!known)
            require(om_pieces_add(pieces, "piece", stock, moves, moved, count));
    }
    return pieces;
}

omino_grid *noisy_target(struct om_random *random, int width, int height, int percent)
{
    omino_grid *target;
    assert_ok(om_grid_new_empty(width, height, &target, NULL));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if ((int)om_random_below(random, 100) < percent)
                om_grid_set(target, x, y);
    return target;
}

struct om_cell moved_cell(int move, int x, int y, int width, int height)
{
    x = move & 1 ? width - 1 - x : x;
    y = move & 2 ? height - 1 - y : y;
    return move & 4 ? (struct om_cell){y, x} : (struct om_cell){x, y};
}

static void add_images(omino_grid *target, int move)
{
    for (int round = 0; round < 3; round++)
        for (int y = 0; y < target->height; y++)
            for (int x = 0; x < target->width; x++) {
                struct om_cell to = moved_cell(move, x, y, target->width, target->height);
                if (om_grid_get(target, x, y) && to.x < target->width && to.y < target->height)
                    om_grid_set(target, to.x, to.y);
            }
}

struct puzzle random_puzzle(struct om_random *random, int most_cells)
{
    int width, height;
    do {
        width = 1 + (int)om_random_below(random, 9);
        height = om_random_below(random, 3) ? 1 + (int)om_random_below(random, 9) : width;
    } while (width * height > most_cells ||
             (2 * width * height < most_cells && om_random_below(random, 8)));
    omino_grid *target = noisy_target(random, width, height, 40 + (int)om_random_below(random, 70));
    if (om_random_below(random, 2))
        add_images(target, (int)om_random_below(random, 8));
    return (struct puzzle){target, random_pieces(random)};
}

struct puzzle read_puzzle(const char *target, const char *pieces)
{
    struct puzzle puzzle;
    assert_ok(omino_grid_read(target, NULL, &puzzle.target, NULL));
    assert_ok(omino_pieces_read(pieces, NULL, &puzzle.pieces, NULL));
    return puzzle;
}

void puzzle_free(struct puzzle puzzle)
{
    omino_grid_free(puzzle.target);
    omino_pieces_free(puzzle.pieces);
}

int64_t recount_errors(struct puzzle puzzle, const struct om_placement *placements, int64_t count,
                       bool overhang)
{
    omino_grid *covered;
    assert_ok(om_grid_new_empty(puzzle.target->width, puzzle.target->height, &covered, NULL));
    int64_t errors = om_grid_count(puzzle.target), used[OM_MAX_SHAPES] = {0};
    for (int64_t i = 0; i < count; i++) {
        const struct om_shape *shape = &puzzle.pieces->shapes[placements[i].shape];
        int piece = puzzle.pieces->piece_of_shape[placements[i].shape];
        require(++used[piece] <= puzzle.pieces->pieces[piece].stock);
        for (int k = 0; k < shape->cell_count; k++) {
            int x = placements[i].x + shape->cells[k].x, y = placements[i].y + shape->cells[k].y;
            require(x >= 0 && y >= 0 && x < covered->width && y < covered->height);
            require(!om_grid_get(covered, x, y) && (overhang || om_grid_get(puzzle.target, x, y)));
            om_grid_set(covered, x, y);
            errors += om_grid_get(puzzle.target, x, y) ? -1 : 1;
        }
    }
    omino_grid_free(covered);
    return errors;
}

unsigned cells_under(struct puzzle puzzle, struct om_placement at)
{
    const struct om_shape *shape = &puzzle.pieces->shapes[at.shape];
    unsigned cells = 0;
    for (int k = 0; k < shape->cell_count; k++)
        cells |=
            1U << ((at.y + shape->cells[k].y) * puzzle.target->width + at.x + shape->cells[k].x);
    return cells;
}
