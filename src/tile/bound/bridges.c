/* A bound from the sizes of the parts. A bridge is a piece that overhangs from one onto another.
 *
 * When every piece size is a multiple of m, a piece that lies within one part leaves the number of
 * its open cells the same, modulo m. Only errors change that: a hole takes one cell from a part,
 * and a piece that overhangs takes some from each part that it lies on. The cheapest set of those
 * that brings every part to 0 is a bound, and it is a shortest path through the residues.
 *
 * Counting two parts as one only weakens it, so that is done until the residues fit a table. */
#include "tile/bound/bridges.h"

#include <string.h>

enum { MOST_PARTS = 64, MOST_STATES = 1 << 16, MOST_MOVES = 512 };
enum { UNREACHED = UINT8_MAX };

struct bridges {
    struct om_tile_board *board;
    const struct om_parts *parts;
    const int *cells;
    int cell_count, modulus;
    int numbers[MOST_PARTS], count; /* of the group's parts, among the target's */
    int residues[MOST_PARTS];
    int joined_to[MOST_PARTS]; /* the part that each is counted with; at first itself */
    uint64_t neighbours[MOST_PARTS];
    int places[MOST_PARTS], states; /* a state has a digit for each part that is left */
    uint8_t *costs;                 /* of the cheapest single move that changes by each state */
};

/* Its index in `numbers`, which it joins if it is new; or -1 if there is no room. */
static int part_on(struct bridges *it, int cell)
{
    int number = om_part_at(it->parts, om_column_of(it->board, cell), om_row_of(it->board, cell));
    for (int part = 0; part < it->count; part++)
        if (it->numbers[part] == number)
            return part;
    if (it->count == MOST_PARTS)
        return -1;
    it->numbers[it->count] = number;
    it->joined_to[it->count] = it->count;
    return it->count++;
}

static bool find_residues(struct bridges *it)
{
    for (int i = 0, part = 0; i < it->cell_count; i++) {
        if ((!i || it->cells[i] != it->cells[i - 1] + 1) && (part = part_on(it, it->cells[i])) < 0)
            return false;
        it->residues[part] = om_add_mod(it->residues[part], 1, it->modulus);
    }
    return true;
}

static bool is_on_edge(const struct om_tile_board *board, int cell)
{
    for (int side = 0; side < OM_SIDES; side++)
        if (!(board->cells[cell + board->side_offsets[side]].flags & OM_TARGET))
            return true;
    return false;
}

typedef void overhang_fn(struct bridges *it, const int *parts, int count, int overhang);

/* Gives each placement that overhangs, some more than once, as the parts under its other cells. */
static void for_each_overhang(struct bridges *it, overhang_fn *visit)
{
    struct om_tile_board *board = it->board;
    for (int i = 0; i < it->cell_count; i++) {
        if (!is_on_edge(board, it->cells[i]))
            continue;
        board->steps += 1 + board->catalog->option_count / 16;
        OM_FOR_EACH_OPTION (option, om_options_at(board, it->cells[i]), board->catalog->words) {
            struct om_footprint piece = om_footprint_of(board, it->cells[i], option);
            int parts[OM_MAX_SHAPE_CELLS], count = 0;
            for (int k = 0; k < piece.size; k++)
                if (board->cells[piece.anchor + piece.offsets[k]].flags & OM_TARGET)
                    parts[count++] = piece.anchor + piece.offsets[k];
            if (count == piece.size)
                continue;
            for (int k = 0; k < count; k++)
                parts[k] = part_on(it, parts[k]);
            visit(it, parts, count, piece.size - count);
        }
    }
}

static void note_neighbours(struct bridges *it, const int *parts, int count, int overhang)
{
    (void)overhang;
    for (int k = 1; k < count; k++) {
        it->neighbours[parts[0]] |= UINT64_C(1) << parts[k];
        it->neighbours[parts[k]] |= UINT64_C(1) << parts[0];
    }
}

/* Joining a part that needs no errors loses the least, and then joining two that need the same. */
static void join_two_parts(struct bridges *it)
{
    int best_loss = INT32_MAX, from = 0, to = 0;
    for (int a = 0; a < it->count; a++)
        for (int b = 0; b < it->count; b++) {
            int x = it->joined_to[a], y = it->joined_to[b];
            int sum = om_add_mod(it->residues[x], it->residues[y], it->modulus);
            int loss = (it->residues[x] != 0) + (it->residues[x] && !sum) +
                       3 * !(it->neighbours[a] >> b & 1);
            if (x != y && loss < best_loss) {
                best_loss = loss;
                from = x;
                to = y;
            }
        }
    it->residues[to] = om_add_mod(it->residues[to], it->residues[from], it->modulus);
    for (int part = 0; part < it->count; part++)
        it->joined_to[part] = it->joined_to[part] == from ? to : it->joined_to[part];
}

static void number_states(struct bridges *it)
{
    int digits = 0;
    for (int states = it->modulus; states <= MOST_STATES; states *= it->modulus)
        digits++;
    if (it->count > digits)
        for_each_overhang(it, note_neighbours);
    for (int left = it->count; left > digits; left--)
        join_two_parts(it);
    it->states = 1;
    for (int part = 0; part < it->count; part++)
        if (it->joined_to[part] == part) {
            it->places[part] = it->states;
            it->states *= it->modulus;
        }
}

static int add_cells(const struct bridges *it, int state, int place, int cells)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): each part that is left has a place
    int digit = state / place % it->modulus;
    return state + (om_add_mod(digit, cells, it->modulus) - digit) * place;
}

static void note_move(struct bridges *it, const int *parts, int count, int errors)
{
    int change = 0;
    for (int k = 0; k < count; k++)
        change = add_cells(it, change, it->places[it->joined_to[parts[k]]], 1);
    it->costs[change] = (uint8_t)OM_MIN(it->costs[change], errors);
}

static int add_states(const struct bridges *it, int state, int change)
{
    for (int place = 1; change; place *= it->modulus, change /= it->modulus)
        if (change % it->modulus)
            state = add_cells(it, state, place, change % it->modulus);
    return state;
}

/* Holes alone reach every state, in fewer than UNREACHED errors. */
static int shortest_path(struct bridges *it, uint8_t *distances, int goal)
{
    int moves[MOST_MOVES], move_count = 0;
    for (int change = 1; change < it->states; change++) {
        if (it->costs[change] == UNREACHED)
            continue;
        if (move_count == MOST_MOVES)
            return 0;
        moves[move_count++] = change;
    }
    memset(distances, UNREACHED, it->states);
    distances[0] = 0;
    for (int errors = 0; errors + 1 < distances[goal]; errors++)
        for (int state = 0; state < it->states; state++) {
            if (distances[state] != errors)
                continue;
            it->board->steps += 1 + move_count / 16;
            for (int i = 0; i < move_count; i++) {
                uint8_t *next = &distances[add_states(it, state, moves[i])];
                *next = (uint8_t)OM_MIN(*next, errors + it->costs[moves[i]]);
            }
        }
    return distances[goal];
}

int om_bridge_bound(struct om_tile_board *board, const struct om_parts *parts, const int *cells,
                    int cell_count, int most_parts)
{
    assert(board->placements == om_all_placements(board));
    struct bridges it = {board, parts, cells, cell_count, board->flux.size_modulus};
    if (it.modulus <= 1 || !board->overhang || !board->option_stride || !find_residues(&it) ||
        it.count < 2 || it.count > most_parts)
        return 0;
    number_states(&it);
    if (!(it.costs = om_allocate(2, it.states))) {
        board->out_of_memory = true;
        return 0;
    }
    memset(it.costs, UNREACHED, it.states);
    int goal = 0;
    for (int part = 0; part < it.count; part++) {
        note_move(&it, &part, 1, 1);
        goal += it.places[part] * it.residues[part];
    }
    for_each_overhang(&it, note_move);
    int errors = shortest_path(&it, it.costs + it.states, goal);
    free(it.costs);
    return errors;
}
