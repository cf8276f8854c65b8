/* States a window of the board as an exact-cover formula.
 *
 * Each open placement on a cell of the window is a variable. Those that stick out of the window are
 * its rim, and are assumed to stay as they are until the window grows over them. */
#include "tile/repair/formula.h"

#include "tile/repair/heights.h"

#include <string.h>

static bool allocated(struct om_formula *formula, bool success)
{
    formula->sat.out_of_memory |= !success;
    return success;
}

/* Makes room for all that one cell can add. */
static bool make_room(struct om_formula *formula)
{
    size_t options = formula->board->catalog->option_count, residues = OM_CORNERS + OM_SIDES;
    size_t variables = options + residues * OM_MAX_MODULUS;
    return om_sat_reserve(&formula->sat, variables, 16 * options + 16 * variables) &&
           allocated(
               formula,
               om_map_reserve(&formula->variables, options) &&
                   om_map_reserve(&formula->node_numbers, OM_CORNERS) &&
                   om_map_reserve(&formula->rises, OM_SIDES) &&
                   OM_RESERVE(formula->placements, formula->placement_capacity,
                              formula->sat.variable_count + variables + 1) &&
                   OM_RESERVE(formula->literals, formula->literal_capacity,
                              formula->literal_count + options) &&
                   OM_RESERVE(formula->rim, formula->rim_capacity, formula->rim_count + options) &&
                   OM_RESERVE(formula->clause, formula->clause_capacity, options + 1) &&
                   OM_RESERVE(formula->nodes, formula->node_capacity,
                              formula->node_count + OM_CORNERS));
}

static void release_maps(struct om_formula *formula)
{
    om_map_release(&formula->cell_numbers);
    om_map_release(&formula->variables);
    om_map_release(&formula->node_numbers);
    om_map_release(&formula->rises);
}

bool om_formula_reset(struct om_formula *formula)
{
    release_maps(formula);
    formula->cell_count = formula->encoded_count = formula->literal_count = formula->rim_count = 0;
    formula->node_count = 1;
    formula->has_datum = false;
    if (!om_sat_reset(&formula->sat, formula->board->flux.modulus) || !make_room(formula))
        return false;
    memset(formula->placements, 0, (formula->sat.variable_count + 1) * sizeof *formula->placements);
    return true;
}

void om_formula_release(struct om_formula *formula)
{
    release_maps(formula);
    om_sat_release(&formula->sat);
    void *arrays[] = {formula->cells, formula->placements, formula->literals,
                      formula->rim,   formula->clause,     formula->nodes};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++)
        free(arrays[i]);
}

bool om_formula_add_cell(struct om_formula *formula, int cell)
{
    if (!allocated(formula,
                   om_map_reserve(&formula->cell_numbers, 1) &&
                       OM_RESERVE(formula->cells, formula->cell_capacity, formula->cell_count + 1)))
        return false;
    int *number = om_map_at(&formula->cell_numbers, cell);
    if (!*number) {
        formula->cells[formula->cell_count++] = (struct om_window_cell){cell};
        *number = (int)formula->cell_count;
    }
    return true;
}

static bool is_open(const struct om_tile_board *board, struct om_footprint piece)
{
    for (int k = 0; k < piece.size; k++) {
        int cell = piece.anchor + piece.offsets[k];
        if ((board->cells[cell].flags & (OM_TARGET | OM_LOCKED)) != OM_TARGET ||
            !om_set_has(om_options_at(board, cell), piece.first + k))
            return false;
    }
    return true;
}

static uint64_t key_of(struct om_footprint piece)
{
    return (uint64_t)piece.anchor << 16 | piece.first;
}

void om_formula_require(struct om_formula *formula, int cell, int option)
{
    int variable =
        om_map_get(&formula->variables, key_of(om_footprint_of(formula->board, cell, option)));
    om_sat_add_clause(&formula->sat, (int[]){om_true(variable)}, variable > 0);
}

static void add_placement(struct om_formula *formula, struct om_window_cell *it, int option)
{
    const struct om_tile_board *board = formula->board;
    struct om_footprint piece = om_footprint_of(board, it->cell, option);
    int *variable = om_map_at(&formula->variables, key_of(piece));
    if (!*variable) {
        bool laid = board->cells[it->cell].option == option;
        *variable = laid || is_open(board, piece) ? om_sat_add_variable(&formula->sat, laid) : -1;
        if (*variable > 0) {
            formula->placements[*variable] =
                (struct om_window_placement){piece.anchor, piece.first, piece.size, laid};
            formula->rim[formula->rim_count++] = laid ? om_true(*variable) : om_false(*variable);
        }
    }
    if (*variable < 0)
        return;
    if (!--formula->placements[*variable].cells_outside)
        om_sat_free_variable(&formula->sat, *variable);
    formula->literals[formula->literal_count++] = om_true(*variable);
    it->literal_count++;
    it->traits |= om_flux_at(board, it->cell)->traits[option];
}

static void encode_placements(struct om_formula *formula, struct om_window_cell *it)
{
    const struct om_tile_board *board = formula->board;
    const uint64_t *options = om_options_at(board, it->cell);
    struct om_tile_cell cell = board->cells[it->cell];
    it->first_literal = (int)formula->literal_count;
    OM_FOR_EACH_OPTION (option, options, board->catalog->words)
        add_placement(formula, it, option);
    if (cell.option != OM_BARE && !om_set_has(options, cell.option))
        add_placement(formula, it, cell.option);
    const int *literals = formula->literals + it->first_literal;
    om_sat_add_at_most_one(&formula->sat, literals, it->literal_count);
    if (cell.flags & OM_DUE)
        om_sat_add_clause(&formula->sat, literals, it->literal_count);
}

static bool has_heights(const struct om_formula *formula, const struct om_window_cell *it)
{
    return formula->sat.modulus > 1 && formula->board->cells[it->cell].flags & OM_DUE;
}

bool om_formula_encode(struct om_formula *formula)
{
    struct om_window_cell *first = formula->cells + formula->encoded_count;
    struct om_window_cell *end = formula->cells + formula->cell_count;
    for (struct om_window_cell *it = first; it < end; it++) {
        if (!make_room(formula))
            return false;
        encode_placements(formula, it);
        if (has_heights(formula, it))
            om_join_known_corners(formula, it);
    }
    for (const struct om_window_cell *it = first; it < end; it++) {
        if (!has_heights(formula, it))
            continue;
        if (!make_room(formula))
            return false;
        om_encode_heights(formula, it);
    }
    formula->encoded_count = formula->cell_count;
    return true;
}

bool om_formula_hold_rim(struct om_formula *formula)
{
    struct om_sat *sat = &formula->sat;
    size_t kept = 0;
    sat->core_length = 0;
    for (size_t i = 0; i < formula->rim_count; i++) {
        int literal = formula->rim[i];
        if (!formula->placements[literal >> 1].cells_outside)
            continue;
        formula->rim[kept++] = literal;
        if (!om_sat_assume(sat, literal))
            sat->core[sat->core_length++] = literal >> 1;
    }
    formula->rim_count = kept;
    return !sat->core_length;
}
