#include "mosaic/matches.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"

enum { CELLS_PER_TASK = 4096 };

struct job {
    struct om_matches *matches;
    struct om_run *run;
    om_task_fn *run_task;
    size_t cells;
    _Atomic int64_t rounded_up;
};

/* A colour often stands in several cells of a task, and is matched once. */
static void find_nearest(void *context, size_t task, int worker)
{
    (void)worker;
    const struct job *job = context;
    struct om_matches *it = job->matches;
    const uint32_t *aims = it->order->aims;
    size_t first = task * CELLS_PER_TASK;
    uint16_t seen[CELLS_PER_TASK] = {0};
    for (size_t cell = first; cell < OM_MIN(first + CELLS_PER_TASK, job->cells); cell++) {
        uint16_t *slot = &seen[om_hash(aims[cell]) % CELLS_PER_TASK];
        size_t twin = first + *slot;
        *slot = cell - first;
        if (twin < cell && aims[twin] == aims[cell]) {
            it->nearest[cell] = it->nearest[twin];
            it->nearest_in_stock[cell] = it->nearest_in_stock[twin];
            it->least[cell] = it->least[twin];
            continue;
        }
        struct om_lab color = om_lab_of(aims[cell]);
        it->nearest_in_stock[cell] =
            it->at_hand.indices[om_nearest_swatch(&it->in_stock, &color, &it->least[cell])];
        it->nearest[cell] = it->in_stock.count == it->swatches.count
                                ? it->nearest_in_stock[cell]
                                : om_nearest_swatch(&it->swatches, &color, NULL);
    }
}

/* Stains are rounded down, but only the nearest colour's to 0. */
static void find_stains(void *context, size_t task, int worker)
{
    (void)worker;
    struct job *job = context;
    struct om_matches *it = job->matches;
    for (size_t cell = task * CELLS_PER_TASK;
         cell < OM_MIN((task + 1) * CELLS_PER_TASK, job->cells); cell++) {
        struct om_lab color = om_lab_of(it->order->aims[cell]);
        int nearest = it->nearest_in_stock[cell];
        bool is_rounded_up = false;
        for (int i = 0; i < it->in_stock.count; i++) {
            if (it->at_hand.indices[i] == nearest)
                continue;
            int stain =
                (int)(OM_STAIN_UNIT *
                      (om_color_difference(&color, &it->in_stock.colors[i]) - it->least[cell]));
            it->stains[it->at_hand.indices[i] * job->cells + cell] = OM_MAX(stain, 1);
            is_rounded_up |= stain < 1;
        }
        if (is_rounded_up)
            job->rounded_up++;
    }
}

/* Even a run that is stopped needs every cell's match, so this only shows that it is alive. */
static void poll_and_run(void *context, size_t task, int worker)
{
    struct job *job = context;
    (void)om_run_poll(job->run);
    job->run_task(job, task, worker);
}

static void for_each_cell(struct om_matches *matches, struct om_run *run, om_task_fn *run_task)
{
    struct job job = {matches, run, run_task, om_order_cells(matches->order)};
    om_parallel_for(run, (job.cells + CELLS_PER_TASK - 1) / CELLS_PER_TASK, poll_and_run, &job);
    matches->rounded_up = job.rounded_up;
}

bool om_find_nearest(struct om_matches *matches, const struct om_mosaic_order *order,
                     struct om_run *run)
{
    *matches = (struct om_matches){order, .nearest = om_allocate(om_order_cells(order), 1),
                                   .nearest_in_stock = om_allocate(om_order_cells(order), 1)};
    matches->least = om_allocate(om_order_cells(order), sizeof *matches->least);
    if (!matches->least || !matches->nearest || !matches->nearest_in_stock)
        return false;
    om_swatches_of(order->palette, &matches->swatches);
    matches->at_hand = om_colors_at_hand(order);
    om_swatches_of_choice(order->palette, &matches->at_hand, &matches->in_stock);
    for_each_cell(matches, run, find_nearest);
    return true;
}

bool om_find_stains(struct om_matches *matches, struct om_run *run)
{
    matches->stains =
        om_allocate(matches->swatches.count * om_order_cells(matches->order) + OM_STAIN_PADDING,
                    sizeof *matches->stains);
    if (matches->stains)
        for_each_cell(matches, run, find_stains);
    return matches->stains;
}

void om_matches_release(struct om_matches *matches)
{
    free(matches->nearest);
    free(matches->nearest_in_stock);
    free(matches->least);
    free(matches->stains);
}
