/* The groups are the connected components of a union-find over the target's cells, in which each
 * placement that gains anything joins the cells that it covers. Joining too much only weakens a
 * bound, so where the placements are too many to list, all cells form one group. */
#include "tile/bound/groups.h"

#include "base/union_find.h"

#include <assert.h>

enum { GAPS_PER_POLL = 256 };

static inline bool is_target(const struct om_tile_board *board, int cell)
{
    return board->cells[cell].flags & OM_TARGET;
}

static void join_across_gap(int *links, const struct om_tile_board *board, int gap)
{
    OM_FOR_EACH_OPTION (option, om_options_at(board, gap), board->catalog->words) {
        struct om_footprint piece = om_footprint_of(board, gap, option);
        int previous = 0;
        for (int k = 0; k < piece.size; k++) {
            int cell = piece.anchor + piece.offsets[k];
            if (!is_target(board, cell))
                continue;
            if (previous && links[previous] != links[cell])
                om_unite(links, previous, cell);
            previous = cell;
        }
    }
}

/* Neighbours link the cells of a placement, unless it overhangs. False if the run is aborted. */
static bool link_cells(int *links, const struct om_tile_board *board)
{
    const struct om_catalog *catalog = board->catalog;
    for (int cell = 0; cell < board->cell_count; cell++)
        links[cell] = cell;
    int previous = 0;
    OM_FOR_EACH_CELL (cell, board, om_whole_board(board)) {
        if (!is_target(board, cell))
            continue;
        for (int side = OM_LEFT; side < OM_SIDES; side += 2)
            if (is_target(board, cell + board->side_offsets[side]) &&
                om_sets_meet(om_options_at(board, cell), om_options_crossing(catalog, side),
                             catalog->words))
                om_unite(links, cell, cell + board->side_offsets[side]);
        if (previous && board->overhang && !board->option_stride) /* too many to look through */
            om_unite(links, previous, cell);
        previous = cell;
    }
    if (!board->overhang || !board->option_stride)
        return true;
    int looks = 0;
    OM_FOR_EACH_CELL (cell, board, om_whole_board(board)) {
        if (is_target(board, cell))
            continue;
        join_across_gap(links, board, cell);
        if (++looks % GAPS_PER_POLL == 0 && om_run_poll(board->run))
            return false;
    }
    return true;
}

bool om_groups_find(struct om_groups *groups, const struct om_tile_board *board,
                    struct om_pool *pool)
{
    assert(board->placements == om_all_placements(board));
    *groups = (struct om_groups){0};
    int *group_of = OM_POOL_NEW(pool, groups->group_of, board->cell_count);
    OM_POOL_NEW(pool, groups->cells, om_grid_count(board->target));
    if (pool->failed)
        return false;
    if (!link_cells(group_of, board))
        return OM_POOL_NEW(pool, groups->groups, 0);
    /* Links point to earlier cells, which get their numbers first. */
    for (int cell = 0; cell < board->cell_count; cell++)
        if (is_target(board, cell))
            group_of[cell] = group_of[cell] == cell ? groups->count++ : group_of[group_of[cell]];
    if (!OM_POOL_NEW(pool, groups->groups, groups->count))
        return false;
    for (int cell = 0; cell < board->cell_count; cell++)
        if (is_target(board, cell))
            groups->groups[group_of[cell]].size++;
    for (int index = 0, end = 0; index < groups->count; index++)
        groups->groups[index].first = end += groups->groups[index].size;
    for (int cell = board->cell_count; cell-- > 0;)
        if (is_target(board, cell))
            groups->cells[--groups->groups[group_of[cell]].first] = cell;
    return true;
}

void om_groups_recount(struct om_groups *groups, struct om_tile_board *board)
{
    for (int index = 0; index < groups->count; index++)
        groups->groups[index].errors = 0;
    for (int cell = 0; cell < board->cell_count; cell++)
        if (om_is_error(board->cells[cell]))
            groups->groups[groups->group_of[om_target_cell_of(board, cell)]].errors++;
    for (int index = 0; index < groups->count; index++) {
        const struct om_group *group = &groups->groups[index];
        const int *cells = groups->cells + group->first;
        int finished = group->errors <= group->bound ? OM_FINISHED : 0;
        if ((board->cells[cells[0]].flags & OM_FINISHED) != finished)
            for (int i = 0; i < group->size; i++)
                board->cells[cells[i]].flags ^= OM_FINISHED;
    }
}

struct om_rectangle om_group_area(const struct om_groups *groups, const struct om_group *group,
                                  const struct om_tile_board *board)
{
    const int *cells = groups->cells + group->first;
    int left = board->width, right = 0, reach = board->overhang ? board->catalog->reach : 0;
    for (int i = 0; i < group->size; i++) {
        left = OM_MIN(left, om_column_of(board, cells[i]));
        right = OM_MAX(right, om_column_of(board, cells[i]) + 1);
    }
    int top = om_row_of(board, cells[0]), bottom = om_row_of(board, cells[group->size - 1]) + 1;
    return (struct om_rectangle){OM_MAX(left - reach, 0), OM_MAX(top - reach, 0),
                                 OM_MIN(right + reach, board->width),
                                 OM_MIN(bottom + reach, board->height)};
}

omino_grid *om_group_as_target(const struct om_groups *groups, const struct om_group *group,
                               const struct om_tile_board *board, struct om_rectangle area)
{
    omino_grid *target;
    if (om_grid_new_empty(area.right - area.left, area.bottom - area.top, &target, NULL) !=
        OMINO_OK)
        return NULL;
    const int *cells = groups->cells + group->first;
    for (int i = 0; i < group->size; i++)
        om_grid_set(target, om_column_of(board, cells[i]) - area.left,
                    om_row_of(board, cells[i]) - area.top);
    return target;
}
