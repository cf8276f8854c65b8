/* Where flexible regions meet only at corridors, a hole can be stuck because the sweep gave some
 * empty regions the wrong heights. The cure lays hundreds of pieces anew, along the loops around
 * them. So a window around the hole becomes a formula, in which the placements that cross its rim
 * are assumed to stay as they are, and it grows wherever a refutation blames the rim. */
#include "tile/repair.h"

enum { VISITS_PER_STEP = 8, VISITS_PER_POLL = 8192, STEPS_PER_CELL = 2, LEAST_GROWTH = 200 };

bool om_repair_applies(const struct om_board *board)
{
    return board->option_stride && board->catalog->option_count <= OM_MOST_FORMULA_OPTIONS;
}

/* Breadth-first, from the cells that are not yet encoded. */
static bool grow_window(struct om_formula *formula)
{
    const struct om_board *board = formula->board;
    size_t limit = formula->cell_count + LEAST_GROWTH + formula->encoded_count / 8;
    for (size_t i = formula->encoded_count; i < formula->cell_count && formula->cell_count < limit;
         i++) {
        int cell = formula->cells[i].cell;
        uint64_t traits = om_traits_of(&board->flux, om_options_at(board, cell));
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

static enum om_sat_result solve(struct om_formula *formula, struct om_block *block,
                                uint64_t last_step)
{
    struct om_sat *sat = &formula->sat;
    if (!om_formula_hold_rim(formula))
        return OM_UNSATISFIABLE;
    enum om_sat_result result = OM_UNDECIDED;
    while (result == OM_UNDECIDED && !sat->is_full && block->steps < last_step &&
           !om_block_must_stop(block) && !om_board_is_late(block->board)) {
        uint64_t before = sat->visits;
        result = om_sat_search(sat, VISITS_PER_POLL);
        block->steps += 1 + (sat->visits - before) / VISITS_PER_STEP;
    }
    return result;
}

static void lay_solution(const struct om_formula *formula, struct om_block *block)
{
    for (int variable = 1; variable <= formula->sat.variable_count; variable++) {
        struct om_window_placement placement = formula->placements[variable];
        if (placement.first && !placement.laid && formula->sat.value[om_true(variable)] > 0)
            om_lay(block->board, block->stock, placement.anchor, placement.first);
    }
}

enum om_sat_result om_repair_at(struct om_formula *formula, struct om_block *block, int cell,
                                int option, uint64_t step_budget)
{
    uint64_t last_step = block->steps + step_budget;
    enum om_sat_result result = OM_UNDECIDED;
    for (bool grown = om_formula_reset(formula) && om_formula_add_cell(formula, cell); grown;) {
        size_t old_count = formula->encoded_count;
        if (!grow_window(formula) || !om_formula_encode(formula))
            break;
        if (option != OM_BARE)
            om_formula_require(formula, cell, option);
        block->steps += STEPS_PER_CELL * (formula->cell_count - old_count);
        result = solve(formula, block, last_step);
        if (result != OM_UNSATISFIABLE || !formula->sat.core_length)
            break;
        result = OM_UNDECIDED;
        grown = add_core_cells(formula);
    }
    if (result == OM_SATISFIED)
        lay_solution(formula, block);
    if (formula->sat.out_of_memory)
        block->board->out_of_memory = true;
    return result;
}
