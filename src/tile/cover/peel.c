/* Peeling builds a first cover. It takes the cells in the order of order.c, and tries three things
 * on each bare one: a piece that fits as it is, the augmenting search, and a repair. Each leaves a
 * valid cover, so the pass may end anywhere.
 *
 * Small blocks are peeled first, in parallel, and what waits beside their fences is peeled in ever
 * larger ones, up to the whole board. */
#include "tile/cover/peel.h"

#include "tile/tools.h"

enum { FIRST_BLOCK_SIDE = 200, BLOCK_GROWTH = 5, CELLS_PER_REPORT = 4096 };

/* Small blocks leave only thin paths waiting, so a late repair has far to go for a cell that can
 * take up its hole. In the hard band that costs more than the threads gain. */
enum { TIGHT_BLOCK_SIDE = 1024 };

/* A repair also covers about so many pending cells beyond its hole. If it stopped short, the next
 * cell of the same corridor would often need one as large. */
enum { CELLS_AHEAD = 24 };

/* A fence may be what stands in a repair's way, so it gets this many steps for each block row. */
enum { FENCED_REPAIR_STEPS = 100 };

/* The share of searches that fail is kept in 1/CERTAIN, over the last MEMORY searches at most. */
enum { CERTAIN = 1 << 20, FIRST_MEMORY = 16, MEMORY = 512, LEAST_BUDGET = 10 };

/* After this many steps for each of its cells, a block makes only the shortest searches, so that
 * the cover is finished within the default time. A board gets at least the second number in all. */
enum { HURRY_STEPS_PER_CELL = 20, LEAST_STEPS_BEFORE_HURRY = 20000000 };

/* The shortest searches go on for this many seconds after the time is up. They spare a cover that
 * was cut short most of the errors that it would have without any. */
static const double wrap_up_seconds = 0.2;

static const struct om_tile_cell aside_mask = {.flags = OM_TARGET | OM_ASIDE},
                                 aside = {.flags = OM_ASIDE};

struct peel {
    struct om_tile_board *board;
    const struct om_peel_rules *rules;
    _Atomic int64_t stuck, gave_up;
    _Atomic uint64_t wasted;
    uint64_t waste_left; /* at the start of the pass */
};

struct task {
    struct peel *peel;
    struct om_block *block;
    struct om_tools *tools;
    uint64_t waste_left;
    int64_t failure_rate, memory;
};

static bool start_task(struct task *task, struct peel *peel, struct om_block *block)
{
    *task = (struct task){peel,
                          block,
                          om_tools_of(peel->board, block->worker),
                          om_block_share(block, (int64_t)peel->waste_left),
                          CERTAIN / 50,
                          FIRST_MEMORY};
    return task->tools;
}

static enum om_sat_result repair_ahead(const struct task *task, int hole, uint64_t budget)
{
    struct om_tile_board *board = task->block->board;
    int cells[CELLS_AHEAD + OM_SIDES] = {hole}, count = 1;
    /* A flaw among them would fail this hole too. */
    int ahead = task->peel->rules->shrinks ? 0 : CELLS_AHEAD;
    for (int i = 0; i < count && count < ahead; i++) {
        uint64_t traits = om_traits_of(board->flux.tables, om_options_at(board, cells[i]));
        for (int side = 0; side < OM_SIDES; side++) {
            int next = cells[i] + board->side_offsets[side];
            if (om_crosses(traits, side) &&
                (board->cells[next].flags & (OM_PENDING | OM_LOCKED)) == OM_PENDING)
                board->cells[cells[count++] = next].flags ^= OM_PENDING | OM_DUE;
        }
    }
    enum om_sat_result result =
        om_repair_at(task->tools->formulas, task->block, hole, OM_BARE, budget);
    while (--count)
        board->cells[cells[count]].flags ^= OM_PENDING | OM_DUE;
    return result;
}

static bool repair(struct task *task, int hole)
{
    struct om_block *block = task->block;
    uint64_t before = block->steps;
    uint64_t budget = OM_MIN(task->peel->rules->repair_budget, task->waste_left);
    if (block->count > 1)
        budget =
            OM_MIN(budget, (uint64_t)FENCED_REPAIR_STEPS * (block->area.bottom - block->area.top));
    if (!budget || om_block_must_stop(block))
        return false;
    enum om_sat_result result = repair_ahead(task, hole, budget);
    if (result == OM_SATISFIED)
        return true;
    if (block->count == 1 && result == OM_UNSATISFIABLE && !task->peel->rules->shrinks)
        block->board->cells[hole].flags |= OM_REFUTES;
    task->peel->gave_up += block->count == 1 && result == OM_UNDECIDED;
    task->peel->wasted += block->steps - before;
    task->waste_left -= OM_MIN(task->waste_left, block->steps - before);
    return false;
}

static bool hurries(const struct om_block *block)
{
    struct om_rectangle area = block->area;
    uint64_t cells = (uint64_t)(area.right - area.left) * (area.bottom - area.top);
    return block->is_wrapping_up || block->steps > OM_MAX(HURRY_STEPS_PER_CELL * cells,
                                                          LEAST_STEPS_BEFORE_HURRY / block->count);
}

/* Where searches seldom fail, as in pictures, long ones are cheap and keep errors from being left
 * behind. Where they often fail, as in sparse noise, they are wasted. */
static bool search(struct task *task, int hole)
{
    struct om_search_rules rules = task->peel->rules->search;
    if (rules.trades) {
        double gains_per_failure =
            (double)(CERTAIN - task->failure_rate) / (double)(task->failure_rate + 1);
        double square = gains_per_failure * gains_per_failure;
        double more = hurries(task->block) ? 0 : square * square / 2;
        rules.budget = (int)OM_MIN(rules.budget, LEAST_BUDGET + more);
    }
    bool gained = om_augment(task->tools->search, task->block, hole, &rules);
    task->failure_rate += ((gained ? 0 : CERTAIN) - task->failure_rate) / task->memory;
    task->memory += task->memory < MEMORY;
    return gained;
}

static bool wrap_up(struct task *task, int hole)
{
    struct om_block *block = task->block;
    struct om_run *run = block->board->run;
    if (!task->peel->rules->search.trades || om_run_aborted(run) != OM_OUT_OF_TIME ||
        block->steps >= block->step_limit ||
        om_run_seconds(run) > run->time_limit + wrap_up_seconds)
        return false;
    block->is_wrapping_up = true;
    bool gained = search(task, hole);
    block->is_wrapping_up = false;
    return gained;
}

/* For the rest of the peel, the cell is no part of the target; or it is again. */
static void set_aside(const struct peel *peel, int cell, bool is_aside)
{
    struct om_tile_board *board = peel->board;
    int x = om_column_of(board, cell), y = om_row_of(board, cell);
    om_grid_row(peel->rules->shrinks, y)[x >> 6] ^= UINT64_C(1) << (x & 63);
    board->cells[cell].flags = is_aside ? OM_ASIDE : OM_TARGET | OM_DUE;
}

static bool try_to_cover(struct task *task, int hole)
{
    if (((task->block->board->has_fallback || task->block->board->is_on_trial) &&
         om_block_must_stop(task->block)) ||
        (task->peel->rules->quits && !task->waste_left))
        return false;
    if (om_lay_snugly(&task->tools->snug, task->block, hole))
        return true;
    if (om_block_must_stop(task->block))
        return wrap_up(task, hole);
    return search(task, hole) || repair(task, hole);
}

static bool cover(struct task *task, int hole)
{
    bool is_covered = try_to_cover(task, hole);
    if (!is_covered && task->peel->rules->shrinks && task->block->count == 1)
        set_aside(task->peel, hole, true);
    return is_covered;
}

static void mark_pending(void *context, struct om_rectangle band, size_t index)
{
    (void)index;
    const struct peel *peel = context;
    const struct om_tile_board *board = peel->board;
    int skipped = peel->rules->skips_due ? OM_DUE : 0;
    for (int y = band.top; y < band.bottom; y++) {
        const uint64_t *bits = om_grid_row(board->peeled, y);
        struct om_tile_cell *row = &board->cells[om_cell_at(board, 0, y)];
        for (int x = band.left; x < band.right; x++) {
            int wanted = (int)(bits[x >> 6] >> (x & 63)) & !(row[x].flags & skipped);
            row[x].flags = (row[x].flags & ~(wanted * OM_DUE)) | wanted * OM_PENDING;
        }
    }
}

/* 1 if the cell is left bare. */
static inline int reach(struct task *task, int cell)
{
    struct om_tile_cell *it = &task->block->board->cells[cell];
    it->flags ^= OM_PENDING | OM_DUE;
    return it->option == OM_BARE && !cover(task, cell);
}

static void peel_block(void *context, struct om_block *block)
{
    struct om_tile_board *board = block->board;
    struct task task;
    if (!start_task(&task, context, block))
        return;
    struct om_order *order = &task.tools->order;
    int64_t stuck = 0;
    if (om_run_poll(board->run)) {
        OM_FOR_EACH_CELL (cell, board, block->area)
            if ((board->cells[cell].flags & (OM_PENDING | OM_LOCKED)) == OM_PENDING)
                stuck += reach(&task, cell);
    } else if (om_order_block(order, block)) {
        for (size_t i = order->count; i-- > 0;) {
            stuck += reach(&task, order->cells[i]);
            if (i % CELLS_PER_REPORT == 0)
                om_run_advance(board->run, OM_MIN(CELLS_PER_REPORT, order->count - i));
        }
    } else {
        board->out_of_memory = true;
    }
    task.peel->stuck += stuck;
}

/* An earlier peel may have left holes in other parts. */
static bool is_peeled(const struct om_tile_board *board, int cell)
{
    return om_grid_get(board->peeled, om_column_of(board, cell), om_row_of(board, cell));
}

/* Holes that the fences of smaller blocks left may yield now. */
static void retry_block(void *context, struct om_block *block)
{
    struct om_tile_board *board = block->board;
    struct task task;
    if (!start_task(&task, context, block))
        return;
    struct om_tile_cell mask = {UINT16_MAX, OM_DUE | OM_LOCKED}, hole = {OM_BARE, OM_DUE};
    if (!task.peel->rules->shrinks || block->count > 1) {
        OM_FOR_EACH_CELL_LIKE (cell, board, block->area, mask, hole)
            task.peel->stuck += is_peeled(board, cell) && !cover(&task, cell);
        return;
    }
    OM_FOR_EACH_CELL_LIKE (cell, board, block->area, mask, hole)
        if (is_peeled(board, cell))
            set_aside(task.peel, cell, true);
    OM_FOR_EACH_CELL_LIKE (cell, board, block->area, aside_mask, aside) {
        set_aside(task.peel, cell, false);
        task.peel->stuck += !cover(&task, cell);
    }
}

static void run_pass(struct peel *peel, struct om_cut cut, om_block_fn *run_block)
{
    uint64_t budget = peel->rules->waste_budget;
    peel->waste_left = budget - OM_MIN(budget, peel->wasted);
    om_for_each_block(peel->board, cut, run_block, peel);
}

struct om_peel_result om_peel(struct om_tile_board *board, const omino_grid *wanted,
                              const struct om_peel_rules *rules)
{
    struct peel peel = {board, rules};
    board->peeled = wanted;
    om_run_stage(board->run, "covering", om_grid_count(wanted));
    om_for_each_band(board, mark_pending, &peel);
    struct om_cut cut = {
        om_block_side(board, board->is_tight ? TIGHT_BLOCK_SIDE : FIRST_BLOCK_SIDE)};
    for (bool is_last = false; !is_last && !board->out_of_memory; cut.side *= BLOCK_GROWTH) {
        is_last = om_block_count(board, cut) == 1;
        if (peel.stuck && !rules->search.trades) {
            if (is_last) /* holes under a fence go uncounted, so only this pass counts anew */
                peel.stuck = 0;
            run_pass(&peel, cut, retry_block);
        }
        run_pass(&peel, cut, peel_block);
    }
    if (rules->shrinks)
        OM_FOR_EACH_CELL_LIKE (cell, board, om_whole_board(board), aside_mask, aside)
            set_aside(&peel, cell, false);
    return (struct om_peel_result){peel.stuck, peel.gave_up, peel.wasted};
}
