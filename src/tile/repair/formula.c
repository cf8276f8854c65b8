/* Without heights, a solver has to rediscover counting by cases, and stalls on a few hundred cells.
 * So each class of corners (see prune.c) has a residue for its height, each pair of neighbouring
 * classes has one for their difference, and each placement fixes the differences around it. */
#include "tile/repair/formula.h"

#include <string.h>

/* A corner, in a union-find. Number 0 is unused. */
struct om_height_node {
    int parent; /* itself for a root */
    int level;  /* above the parent */
    int size;
    int height; /* a root's residue, or 0 while it has none */
};

struct corner {
    int root, level;
};

static bool make_room(struct om_formula *formula);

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

static bool allocated(struct om_formula *formula, bool success)
{
    formula->sat.out_of_memory |= !success;
    return success;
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

/* NULL for a cell outside the window. */
static const struct om_window_cell *find_cell(const struct om_formula *formula, int cell)
{
    int number = om_map_get(&formula->cell_numbers, cell);
    return number ? &formula->cells[number - 1] : NULL;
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

/* ---- Placements ---- */

static bool is_open(const struct om_board *board, struct om_footprint piece)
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
    const struct om_board *board = formula->board;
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
    it->traits |= board->flux.traits[option];
}

static void encode_placements(struct om_formula *formula, struct om_window_cell *it)
{
    const struct om_board *board = formula->board;
    const uint64_t *options = om_options_at(board, it->cell);
    struct om_board_cell cell = board->cells[it->cell];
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

/* ---- Heights ---- */

/* The p of flux.h. It counts whole parts that are not being swept too, unless their size rules out
 * a perfect tiling. */
static int cells_to_left(const struct om_board *board, int cell)
{
    const uint64_t *row = om_grid_row(board->swept, om_row_of(board, cell));
    int x = om_column_of(board, cell), count = om_bit_count(row[x >> 6] & om_low_bits(x & 63));
    for (int word = 0; word < x >> 6; word++)
        count += om_bit_count(row[word]);
    return count % board->flux.modulus;
}

static void find_corners(struct om_formula *formula, int cell, struct corner *corners)
{
    const struct om_board *board = formula->board;
    struct om_height_node *nodes = formula->nodes;
    int modulus = board->flux.modulus, to_left = cells_to_left(board, cell);
    for (int corner = 0; corner < OM_CORNERS; corner++) {
        int vertex = cell + (corner & 1) + (corner >> 1) * board->stride;
        int *node = om_map_at(&formula->node_numbers, vertex);
        if (!*node) {
            *node = (int)formula->node_count++;
            nodes[*node] = (struct om_height_node){.parent = *node, .size = 1};
        }
        struct corner found = {*node, corner < 2 ? 0 : om_subtract_mod(0, to_left, modulus)};
        for (; nodes[found.root].parent != found.root; found.root = nodes[found.root].parent)
            found.level = om_add_mod(found.level, nodes[found.root].level, modulus);
        corners[corner] = found;
    }
}

static int new_residue(struct om_formula *formula, int likely_value)
{
    int first = om_sat_add_residue(&formula->sat, likely_value);
    memset(&formula->placements[first], 0, formula->sat.modulus * sizeof *formula->placements);
    return first;
}

/* Records that root `to` is `rise` above root `from`. */
static void join_classes(struct om_formula *formula, struct corner *corners, int from, int to,
                         int rise)
{
    struct om_height_node *nodes = formula->nodes;
    int modulus = formula->sat.modulus;
    bool swaps = !nodes[from].height == !nodes[to].height ? nodes[from].size < nodes[to].size
                                                          : !nodes[from].height;
    int root = swaps ? to : from, child = swaps ? from : to;
    int level = swaps ? om_subtract_mod(0, rise, modulus) : rise;
    nodes[child].parent = root;
    nodes[child].level = level;
    nodes[root].size += nodes[child].size;
    for (int value = 0; value < modulus && nodes[child].height; value++) {
        int a = om_true(nodes[root].height + value);
        int b = om_true(nodes[child].height + om_add_mod(value, level, modulus));
        om_sat_add_clause(&formula->sat, (int[]){a ^ 1, b}, 2);
        om_sat_add_clause(&formula->sat, (int[]){a, b ^ 1}, 2);
    }
    for (int corner = 0; corner < OM_CORNERS; corner++)
        if (corners[corner].root == child)
            corners[corner] =
                (struct corner){root, om_add_mod(corners[corner].level, level, modulus)};
}

static void join_known_corners(struct om_formula *formula, const struct om_window_cell *it)
{
    struct corner corners[OM_CORNERS];
    int modulus = formula->sat.modulus;
    find_corners(formula, it->cell, corners);
    for (int pair = 0; pair < OM_CORNER_PAIRS; pair++) {
        struct corner from = corners[om_corner_pairs[pair].from];
        struct corner to = corners[om_corner_pairs[pair].to];
        unsigned rises = om_rises_in(it->traits, pair);
        if (from.root != to.root && om_bit_count(rises) == 1)
            join_classes(formula, corners, from.root, to.root,
                         om_subtract_mod(om_lowest_bit(rises),
                                         om_subtract_mod(to.level, from.level, modulus), modulus));
    }
}

static int height_of(struct om_formula *formula, int root, int likely_value)
{
    int *height = &formula->nodes[root].height;
    if (*height)
        return *height;
    *height = new_residue(formula, formula->has_datum ? likely_value : 0);
    if (!formula->has_datum) /* only differences matter, so the first height may be fixed */
        om_sat_add_clause(&formula->sat, (int[]){om_true(*height)}, 1);
    formula->has_datum = true;
    return *height;
}

/* The residue for the height of root `high` minus that of root `low`. */
static int rise_between(struct om_formula *formula, int low, int high, int likely_value)
{
    int *rise = om_map_at(&formula->rises, (uint64_t)low << 32 | high);
    if (!*rise) {
        *rise = new_residue(formula, likely_value);
        om_sat_add_sum(&formula->sat, formula->nodes[low].height, *rise,
                       formula->nodes[high].height);
    }
    return *rise;
}

static int option_of(const struct om_formula *formula, int cell, int literal)
{
    struct om_window_placement placement = formula->placements[literal >> 1];
    int option = placement.first;
    while (placement.anchor + formula->board->offsets[option] != cell)
        option++;
    return option;
}

/* What a rise along a side makes the difference of its ends' roots, the lower number first. */
static int root_rise(struct corner from, struct corner to, int rise, int modulus)
{
    rise = om_subtract_mod(rise, om_subtract_mod(to.level, from.level, modulus), modulus);
    return from.root < to.root ? rise : om_subtract_mod(0, rise, modulus);
}

/* A placement with flux through a side fixes the rise along it, and such a rise needs one of its
 * placements. What holds without flux follows from that, for the cells on both sides. */
static void encode_side(struct om_formula *formula, const struct om_window_cell *it, int side,
                        const struct corner *corners, const uint64_t *traits)
{
    struct corner from = corners[om_corner_pairs[side].from],
                  to = corners[om_corner_pairs[side].to];
    const int *literals = formula->literals + it->first_literal;
    int modulus = formula->sat.modulus, without_flux = side == OM_RIGHT, residue = 0;
    if (from.root != to.root) {
        int laid = formula->board->cells[it->cell].option;
        int present = laid == OM_BARE
                          ? without_flux
                          : om_lowest_bit(om_rises_in(formula->board->flux.traits[laid], side));
        residue = rise_between(formula, OM_MIN(from.root, to.root), OM_MAX(from.root, to.root),
                               root_rise(from, to, present, modulus));
    }
    for (int rise = 0; rise < modulus; rise++) {
        int value = root_rise(from, to, rise, modulus), size = 0;
        if (residue ? rise == without_flux : value == 0)
            continue;
        formula->clause[size++] = om_false(residue + value);
        for (int i = 0; i < it->literal_count; i++)
            if (om_rises_in(traits[i], side) >> rise & 1) {
                formula->clause[size++] = literals[i];
                om_sat_add_clause(&formula->sat, (int[]){literals[i] ^ 1, om_true(residue + value)},
                                  residue ? 2 : 1);
            }
        if (residue)
            om_sat_add_clause(&formula->sat, formula->clause, size);
    }
}

/* Gives each class at the corners a height, likely as the present piece has it. */
static void add_heights(struct om_formula *formula, int cell, const struct corner *corners)
{
    static const int pair_from_first[OM_CORNERS] = {-1, OM_UP, OM_LEFT, OM_SIDES};
    int modulus = formula->sat.modulus, laid = formula->board->cells[cell].option;
    int above_first[OM_CORNERS], known = 0; /* for each corner's root */
    bool are_one_class = true;
    for (int corner = 0; corner < OM_CORNERS; corner++) {
        int rise = corner && laid != OM_BARE
                       ? om_lowest_bit(om_rises_in(formula->board->flux.traits[laid],
                                                   pair_from_first[corner]))
                       : 0;
        above_first[corner] = om_subtract_mod(rise, corners[corner].level, modulus);
        are_one_class &= corners[corner].root == corners[0].root;
        if (formula->nodes[corners[corner].root].height)
            known = corner;
    }
    if (are_one_class)
        return;
    int height = om_sat_likely_value(&formula->sat, height_of(formula, corners[known].root, 0));
    int first = om_subtract_mod(height, above_first[known], modulus);
    for (int corner = 0; corner < OM_CORNERS; corner++)
        height_of(formula, corners[corner].root, om_add_mod(first, above_first[corner], modulus));
}

static void encode_heights(struct om_formula *formula, const struct om_window_cell *it)
{
    const struct om_board *board = formula->board;
    struct corner corners[OM_CORNERS];
    uint64_t traits[OM_MOST_FORMULA_OPTIONS];
    find_corners(formula, it->cell, corners);
    add_heights(formula, it->cell, corners);
    for (int i = 0; i < it->literal_count; i++)
        traits[i] =
            board->flux
                .traits[option_of(formula, it->cell, formula->literals[it->first_literal + i])];
    for (int side = 0; side < OM_SIDES; side++) {
        int next = it->cell + board->side_offsets[side];
        const struct om_window_cell *neighbour =
            board->cells[next].flags & OM_DUE ? find_cell(formula, next) : NULL;
        if (!neighbour || neighbour > it || !om_crosses(it->traits, side))
            encode_side(formula, it, side, corners, traits);
    }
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
            join_known_corners(formula, it);
    }
    for (const struct om_window_cell *it = first; it < end; it++) {
        if (!has_heights(formula, it))
            continue;
        if (!make_room(formula))
            return false;
        encode_heights(formula, it);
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
