/* Covers a hole by large-neighbourhood search with a SAT solver.
 *
 * Where flexible regions meet only at corridors, a hole can be stuck because the peel gave some
 * empty regions the wrong heights. The cure lays hundreds of pieces anew, along the loops around
 * them. So a window around the hole becomes a formula. Pieces that cross the window's edge are
 * assumed to stay. If the formula is unsatisfiable, the window grows around the assumptions in the
 * conflict (the unsatisfiable core). A conflict without assumptions holds for any window. */
#include "tile/repair/repair.h"

#include "base/parallel.h"

enum {
    VISITS_PER_STEP = 8,
    VISITS_PER_POLL = 8192,
    STEPS_PER_CELL = 2,
    LEAST_GROWTH = 200,
    STEPS_PER_LAP = 20000,
    STEPS_ALONE = 3 * STEPS_PER_LAP
};

bool om_repair_applies(const struct om_tile_board *board)
{
    return board->option_stride && board->catalog->option_count <= OM_MOST_FORMULA_OPTIONS;
}

/* Breadth-first, from the cells that are not yet encoded. */
static bool grow_window(struct om_formula *formula)
{
    const struct om_tile_board *board = formula->board;
    size_t limit = formula->cell_count + LEAST_GROWTH + formula->encoded_count / 8;
    for (size_t i = formula->encoded_count; i < formula->cell_count && formula->cell_count < limit;
         i++) {
        int cell = formula->cells[i].cell;
        uint64_t traits = om_traits_of(board->flux.tables, om_options_at(board, cell));
        for (int side = 0; side < OM_SIDES; side++) {
            int next = cell + board->side_offsets[side], flags = board->cells[next].flags;
            if (om_crosses(traits, side) && (flags & (OM_TARGET | OM_LOCKED)) == OM_TARGET &&
                (flags | board->cells[cell].flags) & OM_DUE && !om_formula_add_cell(formula, next))
                return false;
        }
    }
    return true;
}

static struct om_footprint footprint_of(const struct om_formula *formula, int variable)
{
    struct om_window_placement placement = formula->placements[variable];
    return om_footprint_of(formula->board, placement.anchor, placement.first);
}

static bool add_core_cells(struct om_formula *formula)
{
    for (int i = 0; i < formula->sat.core_length; i++) {
        struct om_footprint piece = footprint_of(formula, formula->sat.core[i]);
        for (int k = 0; k < piece.size; k++)
            if (!om_formula_add_cell(formula, piece.anchor + piece.offsets[k]))
                return false;
    }
    return true;
}

/* A repair that can be put down and taken up again. It counts its steps in its own copy of the
 * block. */
struct attempt {
    struct om_formula *formula;
    struct om_block block;
    int cell, option;
    enum om_sat_result result;
    bool must_grow, has_ended;
    uint64_t pause_at;
};

static struct attempt start(struct om_formula *formula, const struct om_block *block, int cell,
                            int option)
{
    bool started = om_formula_reset(formula) && om_formula_add_cell(formula, cell);
    return (struct attempt){
        formula, *block, cell, option, OM_UNDECIDED, .must_grow = true, .has_ended = !started};
}

static enum om_sat_result grow(struct attempt *it)
{
    struct om_formula *formula = it->formula;
    size_t old_count = formula->encoded_count;
    it->must_grow = false;
    it->has_ended = !grow_window(formula) || !om_formula_encode(formula);
    if (it->has_ended)
        return OM_UNDECIDED;
    if (it->option != OM_BARE)
        om_formula_require(formula, it->cell, it->option);
    it->block.steps += STEPS_PER_CELL * (formula->cell_count - old_count);
    return om_formula_hold_rim(formula) ? OM_UNDECIDED : OM_UNSATISFIABLE;
}

static enum om_sat_result search(struct attempt *it)
{
    struct om_sat *sat = &it->formula->sat;
    uint64_t before = sat->visits;
    enum om_sat_result result = om_sat_search(sat, VISITS_PER_POLL);
    it->block.steps += 1 + (sat->visits - before) / VISITS_PER_STEP;
    return result;
}

static void advance(void *attempts, size_t index, int worker)
{
    (void)worker;
    struct attempt *it = (struct attempt *)attempts + index;
    while (!it->has_ended && it->block.steps < it->pause_at) {
        it->result = it->must_grow ? grow(it) : search(it);
        if (it->result == OM_UNSATISFIABLE && it->formula->sat.core_length) {
            it->result = OM_UNDECIDED;
            it->must_grow = true;
            it->has_ended = !add_core_cells(it->formula);
        }
        it->has_ended |= it->result != OM_UNDECIDED || it->formula->sat.is_full ||
                         om_block_must_stop(&it->block);
    }
}

static void lay_solution(const struct om_formula *formula, struct om_block *block)
{
    for (int variable = 1; variable <= formula->sat.variable_count; variable++) {
        struct om_window_placement placement = formula->placements[variable];
        if (placement.first && !placement.laid && formula->sat.value[om_true(variable)] > 0)
            om_lay(block->board, block->stock, placement.anchor, placement.first);
    }
}

/* The work of a large repair varies tenfold with small changes of method. So where no other block
 * has a use for the cores, a second method soon joins in. Both pause after the same steps, which
 * makes the winner the same on any number of threads. */
enum om_sat_result om_repair_at(struct om_formula formulas[OM_RIVALS], struct om_block *block,
                                int cell, int option, uint64_t step_budget)
{
    struct attempt attempts[OM_RIVALS] = {start(formulas, block, cell, option)}, *winner = attempts;
    size_t count = 1;
    for (uint64_t spent = 0; spent < step_budget && !winner->has_ended;) {
        if (spent >= STEPS_ALONE && count == 1 && block->count == 1)
            attempts[count++] = start(&formulas[1], block, cell, option);
        uint64_t lap = OM_MIN(STEPS_PER_LAP, step_budget - spent);
        spent += lap;
        for (size_t i = 0; i < count; i++)
            attempts[i].pause_at = attempts[i].block.steps + lap;
        om_parallel_for(block->board->run, count, advance, attempts);
        for (size_t i = count; i-- > 0;)
            winner = attempts[i].has_ended ? &attempts[i] : winner;
    }
    uint64_t before = block->steps;
    for (size_t i = 0; i < count; i++) {
        block->steps += attempts[i].block.steps - before;
        if (formulas[i].sat.out_of_memory)
            block->board->out_of_memory = true;
    }
    if (winner->result == OM_SATISFIED)
        lay_solution(&formulas[winner - attempts], block);
    return winner->result;
}
