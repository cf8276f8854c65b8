/* Adds the height function of flux.h to a formula. Every perfect tiling obeys it, so no solution
 * is lost.
 *
 * Without heights, a solver has to rediscover counting by cases, and stalls on a few hundred cells.
 * So each class of corners (see prune.c) has a residue for its height, each pair of neighbouring
 * classes has one for their difference, and each placement fixes the differences around it. */
#include "tile/repair/heights.h"

#include <string.h>

struct corner {
    int root, level;
};

/* NULL for a cell outside the window. */
static const struct om_window_cell *find_cell(const struct om_formula *formula, int cell)
{
    int number = om_map_get(&formula->cell_numbers, cell);
    return number ? &formula->cells[number - 1] : NULL;
}

/* The p of flux.h. It counts whole parts that are not being peeled too, unless their weight rules
 * out a perfect tiling. */
static int weight_to_left(const struct om_tile_board *board, int cell)
{
    int x = om_column_of(board, cell), y = om_row_of(board, cell);
    assert(om_grid_get(board->peeled, x, y));
    const uint64_t *row = om_grid_row(board->peeled, y);
    int weight = om_weight_of(&board->flux, row[x >> 6] & om_low_bits(x & 63), y);
    for (int word = 0; word < x >> 6; word++)
        weight += om_weight_of(&board->flux, row[word], y);
    return weight % board->flux.modulus;
}

static void find_corners(struct om_formula *formula, int cell, struct corner *corners)
{
    const struct om_tile_board *board = formula->board;
    struct om_height_node *nodes = formula->nodes;
    int modulus = board->flux.modulus, to_left = weight_to_left(board, cell);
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

void om_join_known_corners(struct om_formula *formula, const struct om_window_cell *it)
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
    const struct om_flux_table *flux = om_flux_at(formula->board, it->cell);
    int modulus = formula->sat.modulus, residue = 0;
    int without_flux = side == OM_RIGHT ? flux->weight : 0;
    if (from.root != to.root) {
        int laid = formula->board->cells[it->cell].option;
        int present =
            laid == OM_BARE ? without_flux : om_lowest_bit(om_rises_in(flux->traits[laid], side));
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
                       ? om_lowest_bit(om_rises_in(om_flux_at(formula->board, cell)->traits[laid],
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

void om_encode_heights(struct om_formula *formula, const struct om_window_cell *it)
{
    const struct om_tile_board *board = formula->board;
    const struct om_flux_table *flux = om_flux_at(board, it->cell);
    struct corner corners[OM_CORNERS];
    uint64_t traits[OM_MOST_FORMULA_OPTIONS];
    find_corners(formula, it->cell, corners);
    add_heights(formula, it->cell, corners);
    const int *literals = formula->literals + it->first_literal;
    for (int i = 0; i < it->literal_count; i++)
        traits[i] = flux->traits[option_of(formula, it->cell, literals[i])];
    for (int side = 0; side < OM_SIDES; side++) {
        int next = it->cell + board->side_offsets[side];
        const struct om_window_cell *neighbour =
            board->cells[next].flags & OM_DUE ? find_cell(formula, next) : NULL;
        if (!neighbour || neighbour > it || !om_crosses(it->traits, side))
            encode_side(formula, it, side, corners, traits);
    }
}
