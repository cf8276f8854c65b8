/* Ranks the supplies for each placement. A task takes a run of corners, for every shape. */
#include "costs/menu.h"

#include "base/parallel.h"
#include "costs/lanes.h"

enum { CORNERS_PER_TASK = 512, LANE_SUMS_PER_STEP = 256, ENTRIES_PER_STEP = 64 };

struct job {
    struct om_cost_board *board;
    bool wants_spare;
    _Atomic uint64_t steps;
};

/* The supplies that are best so far, for a corner in each lane. */
struct ranking {
    om_wholes totals[OM_MOST_LAYERS + 1],
        supplies[OM_MOST_LAYERS + 1]; /* the last is the best spare */
};

struct run_of_corners {
    const struct job *job;
    int shape, first, end;
    int offsets[OM_MAX_SHAPE_CELLS];
    bool fits[CORNERS_PER_TASK + OM_LANES];
    uint64_t lane_sums;
};

static void find_fits(struct run_of_corners *it)
{
    const struct om_cost_board *board = it->job->board;
    const struct om_shape *shape = &board->problem->pieces->shapes[it->shape];
    for (int k = 0; k < shape->cell_count; k++)
        it->offsets[k] = shape->cells[k].y * board->width + shape->cells[k].x;
    int x = it->first % board->width, y = it->first / board->width;
    for (int corner = it->first; corner < it->end; corner++) {
        bool fits = x + shape->width <= board->width && y + shape->height <= board->height;
        int area = fits ? board->area_of[corner + it->offsets[0]] : 0;
        for (int k = 1; k < shape->cell_count && area; k++)
            area = board->area_of[corner + it->offsets[k]] == area ? area : 0;
        it->fits[corner - it->first] = area;
        y += ++x == board->width;
        x *= x < board->width;
    }
}

OM_ALWAYS_INLINE void rank_supply(const struct job *job, struct ranking *ranking, int supply,
                                  const om_wholes *totals)
{
    om_wholes total = *totals, index = (om_wholes){0} + supply;
    if (job->wants_spare && om_is_spare(job->board, supply)) {
        om_wholes wins = total < ranking->totals[OM_MOST_LAYERS];
        ranking->totals[OM_MOST_LAYERS] = OM_PICK(wins, total, ranking->totals[OM_MOST_LAYERS]);
        ranking->supplies[OM_MOST_LAYERS] = OM_PICK(wins, index, ranking->supplies[OM_MOST_LAYERS]);
    }
    for (int layer = 0; layer < job->board->menu.layers; layer++) {
        om_wholes held = ranking->totals[layer], holder = ranking->supplies[layer];
        om_wholes wins = total < held;
        ranking->totals[layer] = OM_PICK(wins, total, held);
        ranking->supplies[layer] = OM_PICK(wins, index, holder);
        total = OM_PICK(wins, held, total);
        index = OM_PICK(wins, holder, index);
    }
}

OM_ALWAYS_INLINE void clear_ranking(struct ranking *ranking)
{
    for (int layer = 0; layer <= OM_MOST_LAYERS; layer++) {
        ranking->totals[layer] = (om_wholes){0} + INT32_MAX;
        ranking->supplies[layer] = (om_wholes){0} + OM_NO_SUPPLY;
    }
}

/* `ranking` is NULL where the shape does not fit. */
OM_ALWAYS_INLINE void write_entry(const struct run_of_corners *it, int corner,
                                  const struct ranking *ranking, int lane)
{
    const struct om_cost_board *board = it->job->board;
    int spare = ranking ? ranking->supplies[OM_MOST_LAYERS][lane] : OM_NO_SUPPLY;
    for (int layer = 0; layer < board->menu.layers; layer++) {
        int from =
            layer == board->menu.layers - 1 && spare != OM_NO_SUPPLY ? OM_MOST_LAYERS : layer;
        int supply = ranking ? ranking->supplies[from][lane] : OM_NO_SUPPLY;
        size_t entry = om_menu_plane(board, layer, it->shape) + corner;
        spare = supply == spare ? OM_NO_SUPPLY : spare;
        board->menu.supplies[entry] = supply;
        if (supply != OM_NO_SUPPLY)
            board->menu.costs[entry] = ranking->totals[from][lane] - om_rent_of(board, supply);
    }
}

OM_ALWAYS_INLINE void rank_by_stains(struct run_of_corners *it, int corner, struct ranking *ranking)
{
    const struct om_cost_board *board = it->job->board;
    const struct om_cost_problem *problem = board->problem;
    int piece = problem->pieces->piece_of_shape[it->shape];
    int size = problem->pieces->shapes[it->shape].cell_count;
    for (int supply = board->first_supply[piece]; supply < board->first_supply[piece + 1];
         supply++) {
        const struct om_supply *from = &problem->supplies[supply];
        const uint16_t *stains = problem->stains + (size_t)from->color * board->cells + corner;
        om_wholes totals = {0};
        for (int k = 0; k < size; k++)
            totals +=
                __builtin_convertvector(*(const om_halves *)(stains + it->offsets[k]), om_wholes);
        totals = (totals << problem->stain_shift) + (from->cost + om_rent_of(board, supply));
        rank_supply(it->job, ranking, supply, &totals);
        it->lane_sums += size + 2 * board->menu.layers;
    }
}

/* With a lane for each colour. */
OM_ALWAYS_INLINE void rank_by_colors(struct run_of_corners *it, struct ranking *rankings)
{
    const struct om_cost_board *board = it->job->board;
    int piece = board->problem->pieces->piece_of_shape[it->shape];
    for (int i = 0; i < OM_MAX_COLORS / OM_LANES; i++)
        clear_ranking(&rankings[i]);
    for (int supply = board->first_supply[piece]; supply < board->first_supply[piece + 1];
         supply++) {
        const struct om_supply *from = &board->problem->supplies[supply];
        om_wholes totals = (om_wholes){0} + INT32_MAX;
        totals[from->color % OM_LANES] = from->cost + om_rent_of(board, supply);
        rank_supply(it->job, &rankings[from->color / OM_LANES], supply, &totals);
    }
}

OM_ALWAYS_INLINE void write_entries(struct run_of_corners *it)
{
    const uint8_t *colors = it->job->board->problem->colors;
    struct ranking rankings[OM_MAX_COLORS / OM_LANES];
    if (colors)
        rank_by_colors(it, rankings);
    for (int corner = it->first, ranked = -1; corner < it->end; corner++) {
        if (!it->fits[corner - it->first]) {
            write_entry(it, corner, NULL, 0);
        } else if (colors) {
            int color = colors[corner + it->offsets[0]];
            write_entry(it, corner, &rankings[color / OM_LANES], color % OM_LANES);
        } else {
            if (ranked < 0 || corner - ranked >= OM_LANES) {
                clear_ranking(rankings);
                rank_by_stains(it, ranked = corner, rankings);
            }
            write_entry(it, corner, rankings, corner - ranked);
        }
    }
}

OM_DEFINE_WIDE(write_entries_wide, write_entries, struct run_of_corners);

static void write_task(void *context, size_t task, int worker)
{
    (void)worker;
    struct job *job = context;
    int first = (int)task * CORNERS_PER_TASK;
    struct run_of_corners it = {job, 0, first, OM_MIN(first + CORNERS_PER_TASK, job->board->cells)};
    for (; it.shape < job->board->problem->pieces->shape_count; it.shape++) {
        find_fits(&it);
        write_entries_wide(&it, job->board->cpu);
    }
    job->steps += it.lane_sums / LANE_SUMS_PER_STEP;
}

void om_write_menu(struct om_cost_board *board, bool wants_spare)
{
    struct job job = {board, wants_spare};
    om_parallel_for(board->run, (board->cells + CORNERS_PER_TASK - 1) / CORNERS_PER_TASK,
                    write_task, &job);
    board->steps += job.steps + om_menu_plane(board, board->menu.layers, 0) / ENTRIES_PER_STEP;
}
