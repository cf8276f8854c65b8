#include "problem/fit.h"

#include "base/bits.h"

bool om_can_run_out(const struct om_problem *problem, int64_t cells, int piece)
{
    if (problem->optional)
        return problem->pieces->pieces[piece].stock != OM_UNLIMITED;
    int size = om_piece_size(problem->pieces, piece);
    int least_on_target = size - (problem->overhang ? om_most_useful_overhang(size) : 0);
    return problem->pieces->pieces[piece].stock < cells / least_on_target;
}

bool om_can_cover(const struct om_problem *problem, int x, int y)
{
    const omino_pieces *pieces = problem->pieces;
    for (int index = 0; index < pieces->shape_count; index++) {
        const struct om_shape *shape = &pieces->shapes[index];
        for (int k = 0; k < shape->cell_count && om_is_in_stock(pieces, index); k++)
            if (!om_overhang_of(problem, shape, x - shape->cells[k].x, y - shape->cells[k].y, 0))
                return true;
    }
    return false;
}

bool om_fits_anywhere(const struct om_problem *problem, int piece)
{
    const struct om_piece *it = &problem->pieces->pieces[piece];
    const struct om_shape *shapes = problem->pieces->shapes + it->first_shape;
    for (int y = 0; y < problem->target->height; y++)
        for (int x = 0; x < problem->target->width; x++)
            for (int i = 0; i < it->shape_count; i++)
                if (om_overhang_of(problem, &shapes[i], x, y, OM_MAX_SHAPE_CELLS) != OM_NO_FIT)
                    return true;
    return false;
}

struct om_rectangle om_problem_box(const struct om_problem *problem)
{
    const omino_grid *target = problem->target;
    if (problem->overhang || problem->optional)
        return (struct om_rectangle){0, 0, target->width, target->height};
    struct om_rectangle box = {target->width, target->height, 0, 0};
    for (int y = 0; y < target->height; y++)
        for (int word = 0; word < target->row_words; word++) {
            uint64_t bits = om_grid_row(target, y)[word];
            if (!bits)
                continue;
            box.left = OM_MIN(box.left, 64 * word + om_lowest_bit(bits));
            box.right = OM_MAX(box.right, 64 * word + om_bit_length(bits));
            box.top = OM_MIN(box.top, y);
            box.bottom = y + 1;
        }
    return box.bottom ? box : (struct om_rectangle){0};
}
