/* Combines the bounds. Those of one group compete, and the highest counts. Those of different
 * groups add up, since no piece lies on two. Each is then rounded up to the next number of errors
 * that the sizes of the pieces allow. */
#include "tile/bound/bounds.h"

#include "tile/bound/bridges.h"
#include "tile/bound/cutting.h"
#include "tile/bound/duals.h"

/* Smaller groups are left to the exact solver. */
enum { LEAST_COLOURED_GROUP = 256 };

/* A group whose parts average fewer cells gets no bound from bridges. So many parts do not fit the
 * table of residues and would be merged, and the duals and the exact solver do better there. */
enum { LEAST_MEAN_PART = 32 };

static void raise_group(const struct om_bounds *bounds, struct om_group *group, int64_t errors)
{
    group->bound = (int)om_sizes_raise(&bounds->facts->sizes, group->size,
                                       OM_MAX(errors, group->bound), bounds->board->overhang);
}

void om_bounds_raise(struct om_bounds *bounds, int64_t errors)
{
    int64_t sum = 0;
    for (int index = 0; index < bounds->groups.count; index++)
        sum += bounds->groups.groups[index].bound;
    errors = OM_MAX(OM_MAX(errors, sum), bounds->errors);
    bounds->errors = om_round_bound(bounds->facts, errors);
}

/* Its pieces would add up to 0. False when memory runs out. */
static bool blame_weights(const struct om_flux *flux, struct om_parts *parts)
{
    if (flux->modulus <= flux->size_modulus || flux->modulus == 1)
        return true;
    uint8_t *weights = om_allocate(parts->count, sizeof *weights);
    if (!weights)
        return false;
    OM_FOR_EACH_SPAN (span, y, parts) {
        int length = span->right - span->left;
        int weight = (length + 1) / 2 * flux->tables[om_colour_at(span->left, y)].weight +
                     length / 2 * flux->tables[om_colour_at(span->left + 1, y)].weight;
        weights[span->part] = (weights[span->part] + weight) % flux->modulus;
    }
    for (int part = 0; part < parts->count; part++)
        parts->parts[part].flawed |= weights[part] != 0;
    free(weights);
    return true;
}

bool om_bounds_build(struct om_bounds *bounds, struct om_tile_board *board, struct om_facts *facts,
                     struct om_pool *pool)
{
    assert(!facts->problem->optional);
    *bounds = (struct om_bounds){board, pool, facts};
    for (int index = 0; index < bounds->facts->parts.count; index++) {
        struct om_part *part = &bounds->facts->parts.parts[index];
        part->flawed = !om_sizes_allow(&bounds->facts->sizes, part->size);
    }
    return blame_weights(&board->flux, &facts->parts) &&
           blame_weights(&board->chessboard_flux, &facts->parts) && om_bounds_add_flaws(bounds);
}

static bool colour_group(const struct om_bounds *bounds, struct om_group *group)
{
    const struct om_tile_board *board = bounds->board;
    struct om_rectangle area = om_group_area(&bounds->groups, group, board);
    omino_grid *target = om_group_as_target(&bounds->groups, group, board, area);
    if (!target)
        return false;
    raise_group(bounds, group,
                om_worst_imbalance(&bounds->facts->colourings, target, board->overhang).errors);
    omino_grid_free(target);
    return true;
}

bool om_bounds_add_groups(struct om_bounds *bounds)
{
    struct om_groups *groups = &bounds->groups;
    if (!om_groups_find(groups, bounds->board, bounds->pool))
        return false;
    for (struct om_group *group = groups->groups; group < groups->groups + groups->count; group++) {
        raise_group(bounds, group, 0);
        if (group->size >= LEAST_COLOURED_GROUP && !om_run_poll(bounds->board->run) &&
            !colour_group(bounds, group))
            return false;
    }
    om_bounds_raise(bounds, 0);
    return true;
}

void om_bounds_add_bridges(struct om_bounds *bounds)
{
    struct om_groups *groups = &bounds->groups;
    for (struct om_group *group = groups->groups; group < groups->groups + groups->count; group++)
        if (group->errors > group->bound && group->size >= 2 * LEAST_MEAN_PART &&
            !om_tile_board_must_stop(bounds->board))
            raise_group(bounds, group,
                        om_bridge_bound(bounds->board, &bounds->facts->parts,
                                        groups->cells + group->first, group->size,
                                        group->size / LEAST_MEAN_PART));
    om_bounds_raise(bounds, 0);
}

/* A flawed part has an error in one of its groups, so it tells most if it has only one. */
static bool blame_groups(struct om_bounds *bounds)
{
    enum { UNSEEN = 0, SEVERAL = -1 };
    const struct om_parts *parts = &bounds->facts->parts;
    int *homes = om_allocate(parts->count, sizeof *homes); /* each part's group, from 1 */
    if (!homes)
        return false;
    OM_FOR_EACH_SPAN (span, y, parts)
        for (int x = span->left; x < span->right && parts->parts[span->part].flawed; x++) {
            int group = 1 + bounds->groups.group_of[om_cell_at(bounds->board, x, y)];
            int *home = &homes[span->part];
            *home = *home == UNSEEN || *home == group ? group : SEVERAL;
        }
    for (int part = 0; part < parts->count; part++)
        if (homes[part] > 0)
            raise_group(bounds, &bounds->groups.groups[homes[part] - 1], 1);
    free(homes);
    return true;
}

bool om_bounds_add_flaws(struct om_bounds *bounds)
{
    bool is_flawed = false;
    for (int part = 0; part < bounds->facts->parts.count; part++)
        is_flawed |= bounds->facts->parts.parts[part].flawed;
    if (is_flawed && bounds->groups.count && !blame_groups(bounds))
        return false;
    om_bounds_raise(bounds, is_flawed);
    return true;
}

static int64_t duals_of(const struct om_bounds *bounds, const struct om_group *group)
{
    int64_t total = 0;
    for (int i = 0; i < group->size; i++)
        total += bounds->duals[bounds->groups.cells[group->first + i]];
    return total;
}

static void raise_group_by_duals(const struct om_bounds *bounds, struct om_group *group,
                                 int64_t gain)
{
    raise_group(bounds, group, (duals_of(bounds, group) + gain + OM_DUAL_UNIT - 1) / OM_DUAL_UNIT);
}

void om_bounds_add_duals(struct om_bounds *bounds, int sweeps)
{
    struct om_tile_board *board = bounds->board;
    if (!om_duals_apply(board))
        return;
    if (!bounds->duals && !(OM_POOL_NEW(bounds->pool, board->outlooks, board->cell_count) &&
                            OM_POOL_NEW(bounds->pool, bounds->duals, board->cell_count))) {
        board->out_of_memory = true;
        return;
    }
    om_raise_duals(board, bounds->duals, sweeps);
    for (int cell = 0; cell < board->cell_count; cell++) {
        int32_t halves = bounds->duals[cell] / (OM_DUAL_UNIT / OM_OUTLOOK_UNIT / 2);
        board->outlooks[cell] = (int8_t)OM_MAX(halves - halves / 2, INT8_MIN);
    }
    for (int index = 0; index < bounds->groups.count; index++)
        raise_group_by_duals(bounds, &bounds->groups.groups[index], 0);
    om_bounds_raise(bounds, 0);
}

/* The gain over its duals with which a group meets its errors. */
static int64_t gain_to_settle(const struct om_bounds *bounds, const struct om_group *group)
{
    int errors = group->errors;
    while (errors > group->bound && om_sizes_raise(&bounds->facts->sizes, group->size, errors - 1,
                                                   bounds->board->overhang) == group->errors)
        errors--;
    return (int64_t)(errors - 1) * OM_DUAL_UNIT + 1 - duals_of(bounds, group);
}

void om_bounds_add_cuts(struct om_bounds *bounds, uint64_t steps)
{
    struct om_groups *groups = &bounds->groups;
    if (!bounds->duals)
        return;
    _Atomic int64_t *gains = om_allocate(groups->count, sizeof *gains);
    if (!gains) {
        bounds->board->out_of_memory = true;
        return;
    }
    int64_t enough = 0;
    for (struct om_group *group = groups->groups; group < groups->groups + groups->count; group++)
        if (group->errors > group->bound)
            enough += gain_to_settle(bounds, group);
    om_cut_beyond_duals(bounds->board, &(struct om_cutting){groups, bounds->duals, enough, gains},
                        steps);
    for (int index = 0; index < groups->count; index++)
        raise_group_by_duals(bounds, &groups->groups[index], gains[index]);
    free(gains);
    om_bounds_raise(bounds, 0);
}
