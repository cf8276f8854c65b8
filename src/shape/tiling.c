#include "shape/tiling.h"

#include "base/memory.h"

#include <string.h>

omino_tiling *om_tiling_new(const omino_grid *target, const omino_pieces *pieces, int64_t count)
{
    omino_tiling *tiling = om_allocate(1, sizeof *tiling);
    if (!tiling)
        return NULL;
    tiling->target = om_grid_copy(target);
    tiling->pieces = om_pieces_copy(pieces);
    tiling->placements = om_allocate(count, sizeof *tiling->placements);
    tiling->summary = (omino_summary){.width = target->width,
                                      .height = target->height,
                                      .target_cells = om_grid_count(target),
                                      .pieces = count};
    if (tiling->target && tiling->pieces && tiling->placements)
        return tiling;
    omino_tiling_free(tiling);
    return NULL;
}

static int compare_positions(const void *left, const void *right)
{
    const struct om_placement *a = left, *b = right;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

/* Moves each placement between its box's corner (sign -1) and its first cell (sign 1). */
static void shift_to_first_cells(omino_tiling *tiling, int sign)
{
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement *placement = &tiling->placements[i];
        placement->x += sign * tiling->pieces->shapes[placement->shape].cells[0].x;
    }
}

static void sort_placements(omino_tiling *tiling)
{
    struct om_placement *placements = tiling->placements;
    int64_t count = tiling->summary.pieces, sorted = 1;
    shift_to_first_cells(tiling, 1);
    while (sorted < count && compare_positions(&placements[sorted - 1], &placements[sorted]) < 0)
        sorted++;
    if (sorted < count)
        qsort(placements, count, sizeof *placements, compare_positions);
    shift_to_first_cells(tiling, -1);
}

void om_tiling_share_out(omino_tiling *tiling)
{
    const omino_pieces *pieces = tiling->pieces;
    bool has_one_price = pieces->kind_count == pieces->piece_count;
    for (int kind = 1; kind < pieces->kind_count; kind++)
        has_one_price &= pieces->kinds[kind].price == pieces->kinds[0].price;
    tiling->summary.price = 0;
    if (has_one_price && pieces->kind_count) {
        tiling->summary.price = tiling->summary.pieces * pieces->kinds[0].price;
        return;
    }
    int64_t taken[OM_MAX_SHAPES] = {0};
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        if (tiling->placements[i].keeps_kind)
            taken[om_placement_kind(tiling, i)]++;
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement *at = &tiling->placements[i];
        if (!at->keeps_kind) {
            int piece = pieces->piece_of_shape[at->shape],
                kind = om_next_kind(pieces, piece, taken);
            taken[kind]++;
            at->kind = kind - pieces->pieces[piece].first_kind;
        }
        tiling->summary.price += pieces->kinds[om_kind_of(pieces, *at)].price;
    }
}

struct om_placement om_named_placement(const omino_pieces *pieces, int x, int y, int shape,
                                       const char *name)
{
    const struct om_piece *piece = &pieces->pieces[pieces->piece_of_shape[shape]];
    for (int kind = 0; name && kind < piece->kind_count; kind++)
        if (strcmp(pieces->kinds[piece->first_kind + kind].name, name) == 0)
            return (struct om_placement){x, y, shape, kind, .keeps_kind = true};
    return (struct om_placement){x, y, shape};
}

int64_t om_tiling_cells_on(const omino_tiling *tiling, const omino_grid *grid)
{
    int64_t cells = 0;
    for (int64_t i = 0; grid && i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
        for (int k = 0; k < shape->cell_count; k++)
            cells += om_grid_get(grid, at.x + shape->cells[k].x, at.y + shape->cells[k].y);
    }
    return cells;
}

void om_tiling_finish(omino_tiling *tiling)
{
    sort_placements(tiling);
    om_tiling_share_out(tiling);
    int64_t covered = 0, on_target = om_tiling_cells_on(tiling, tiling->target);
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        covered += tiling->pieces->shapes[tiling->placements[i].shape].cell_count;
    tiling->summary.missing = tiling->summary.target_cells - on_target;
    tiling->summary.excess =
        covered - on_target - om_tiling_cells_on(tiling, tiling->target->optional);
    om_summary_derive(&tiling->summary);
}

void om_summary_derive(omino_summary *summary)
{
    summary->errors = summary->missing + summary->excess;
    summary->optimal = summary->errors == summary->lower_bound;
    summary->accuracy = summary->target_cells
                            ? 100 * (1 - (double)summary->errors / (double)summary->target_cells)
                            : 100;
}

const omino_summary *omino_tiling_summary(const omino_tiling *tiling)
{
    return tiling ? &tiling->summary : NULL;
}

void omino_tiling_numbers(const omino_tiling *tiling, uint32_t *numbers)
{
    if (!tiling || !numbers)
        return;
    size_t width = tiling->summary.width;
    memset(numbers, 0, width * tiling->summary.height * sizeof *numbers);
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        const struct om_shape *shape = &tiling->pieces->shapes[at.shape];
        for (int k = 0; k < shape->cell_count; k++)
            numbers[(at.y + shape->cells[k].y) * width + at.x + shape->cells[k].x] = i + 1;
    }
}

const char *omino_tiling_piece_name(const omino_tiling *tiling, uint32_t number)
{
    if (!tiling || number < 1 || number > tiling->summary.pieces)
        return NULL;
    return tiling->pieces->kinds[om_placement_kind(tiling, number - 1)].name;
}

void omino_tiling_kinds(const omino_tiling *tiling, uint32_t *kinds)
{
    for (int64_t i = 0; tiling && kinds && i < tiling->summary.pieces; i++)
        kinds[i] = om_placement_kind(tiling, i);
}

void omino_tiling_free(omino_tiling *tiling)
{
    if (!tiling)
        return;
    omino_grid_free(tiling->target);
    omino_pieces_free(tiling->pieces);
    free(tiling->placements);
    om_bill_free(tiling->bill);
    free(tiling);
}
