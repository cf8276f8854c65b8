/* Where flexible regions meet only at corridors, a hole can be stuck because the sweep gave some
 * empty regions the wrong heights. The cure lays hundreds of pieces anew, along the loops around
 * them. So a window around the hole becomes a formula, in which the placements that cross its rim
 * are assumed to stay as they are, and it grows wherever a refutation blames the rim.
 *
 * A laid piece whose variable is unassigned overlaps no true placement, so it can simply stay. The
 * window is therefore solved as soon as the cells of all the pieces that became false are covered
 * again, and what the conflicts never touched is never assigned. */
#include "tile/repair.h"

enum { ASSIGNMENTS_PER_STEP = 16, STEPS_PER_CELL = 2, LEAST_GROWTH = 200 };

/* A due cell that its old piece no longer covers, since `trail_position`. */
struct om_exposed {
    int window_cell, trail_position;
};

struct cursor {
    int scanned;    /* how much of the trail has been looked at */
    size_t covered; /* how many of the exposed cells are known to be covered */
};

void om_repair_release(struct om_repair *repair)
{
    om_formula_release(&repair->formula);
    free(repair->exposed);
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

static void expose(struct om_repair *repair, const struct om_window_cell *it, int trail_position)
{
    if (repair->formula.board->cells[it->cell].flags & OM_DUE)
        repair->exposed[repair->exposed_count++] =
            (struct om_exposed){(int)(it - repair->formula.cells), trail_position};
}

static void scan_trail(struct om_repair *repair, struct cursor *cursor)
{
    const struct om_formula *formula = &repair->formula;
    for (; cursor->scanned < formula->sat.trail_length; cursor->scanned++) {
        int literal = formula->sat.trail[cursor->scanned];
        if (!(literal & 1) || !formula->placements[literal >> 1].laid)
            continue;
        struct om_footprint piece = footprint_of(formula, literal >> 1);
        for (int k = 0; k < piece.size; k++)
            expose(repair, om_formula_find_cell(formula, piece.anchor + piece.offsets[k]),
                   cursor->scanned);
    }
}

/* How many cells of the placement lie under old pieces that might still stay. */
static int disturbance(const struct om_formula *formula, int variable)
{
    const struct om_board *board = formula->board;
    struct om_footprint piece = footprint_of(formula, variable);
    int cells = 0;
    for (int k = 0; k < piece.size; k++) {
        struct om_footprint old = om_piece_on(board, piece.anchor + piece.offsets[k]);
        if (old.size)
            cells += !formula->sat.value[om_true(
                om_map_get(&formula->variables, (uint64_t)old.anchor << 16 | old.first))];
    }
    return cells;
}

/* A placement to try on an exposed cell, or 0 if one already covers it. */
static int literal_for(const struct om_formula *formula, const struct om_window_cell *it)
{
    const int *literals = formula->literals + it->first_literal;
    for (int i = 0; i < it->literal_count; i++)
        if (formula->sat.value[literals[i]] > 0)
            return 0;
    int best = 0, least = INT32_MAX;
    for (int i = 0; i < it->literal_count; i++) {
        if (formula->sat.value[literals[i]])
            continue;
        if (om_sat_is_likely(&formula->sat, literals[i] >> 1))
            return literals[i];
        int cost = disturbance(formula, literals[i] >> 1);
        if (cost < least) {
            least = cost;
            best = literals[i];
        }
    }
    return best;
}

static int next_decision(struct om_repair *repair, struct cursor *cursor)
{
    struct om_formula *formula = &repair->formula;
    int literal = om_sat_active_literal(&formula->sat);
    if (literal)
        return literal;
    scan_trail(repair, cursor);
    for (; cursor->covered < repair->exposed_count; cursor->covered++) {
        literal =
            literal_for(formula, &formula->cells[repair->exposed[cursor->covered].window_cell]);
        if (literal)
            return literal;
    }
    return 0;
}

static void rewind_to(struct om_repair *repair, struct cursor *cursor, int trail_length)
{
    cursor->scanned = OM_MIN(cursor->scanned, trail_length);
    cursor->covered = 0;
    while (repair->exposed_count &&
           repair->exposed[repair->exposed_count - 1].trail_position >= trail_length)
        repair->exposed_count--;
}

static bool spend(struct om_sat *sat, struct om_block *block, uint64_t last_step)
{
    block->steps += sat->assignments / ASSIGNMENTS_PER_STEP;
    sat->assignments %= ASSIGNMENTS_PER_STEP;
    return block->steps < last_step && !om_block_must_stop(block);
}

static enum om_repair_result solve(struct om_repair *repair, struct om_block *block,
                                   uint64_t last_step)
{
    struct om_formula *formula = &repair->formula;
    struct om_sat *sat = &formula->sat;
    if (!om_sat_assume(sat, formula->rim, (int)formula->rim_count))
        return OM_REFUTED;
    repair->exposed_count = 0;
    for (size_t i = 0; i < formula->cell_count; i++)
        if (formula->board->cells[formula->cells[i].cell].option == OM_BARE)
            expose(repair, &formula->cells[i], -1);
    struct cursor cursor = {0};
    for (int literal, kept; (literal = next_decision(repair, &cursor));) {
        int before = sat->trail_length, conflicts = sat->conflicts;
        if (!om_sat_decide(sat, literal, &kept))
            return sat->is_full ? OM_GAVE_UP : OM_REFUTED;
        if (kept < before || sat->conflicts != conflicts)
            rewind_to(repair, &cursor, kept);
        if (!spend(sat, block, last_step))
            return OM_GAVE_UP;
    }
    return OM_REPAIRED;
}

static void lay_solution(const struct om_formula *formula, struct om_block *block)
{
    for (int i = 0; i < formula->sat.trail_length; i++) {
        int literal = formula->sat.trail[i];
        struct om_window_placement placement = formula->placements[literal >> 1];
        if (!(literal & 1) && placement.first && !placement.laid)
            om_lay(block->board, block->stock, placement.anchor, placement.first);
    }
}

enum om_repair_result om_repair_hole(struct om_repair *repair, struct om_block *block, int hole,
                                     uint64_t step_budget)
{
    struct om_formula *formula = &repair->formula;
    uint64_t last_step = block->steps + step_budget;
    enum om_repair_result result = OM_GAVE_UP;
    for (bool grown = om_formula_reset(formula) && om_formula_add_cell(formula, hole); grown;) {
        size_t old_count = formula->encoded_count;
        result = OM_GAVE_UP;
        if (!grow_window(formula) || !om_formula_encode(formula))
            break;
        if (!OM_RESERVE(repair->exposed, repair->exposed_capacity, formula->cell_count)) {
            formula->sat.out_of_memory = true;
            break;
        }
        block->steps += STEPS_PER_CELL * (formula->cell_count - old_count);
        result = solve(repair, block, last_step);
        if (result != OM_REFUTED || !formula->sat.core_length)
            break;
        result = OM_GAVE_UP;
        grown = spend(&formula->sat, block, last_step) && add_core_cells(formula);
    }
    if (result == OM_REPAIRED)
        lay_solution(formula, block);
    if (formula->sat.out_of_memory)
        block->board->out_of_memory = true;
    formula->sat.assignments = 0; /* a task's steps must not depend on its worker's last task */
    return result;
}
