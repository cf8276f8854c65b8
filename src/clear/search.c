/* A depth-first search over the real moves. It prunes only by two conditions that every clear
 * meets, and so misses none:
 *
 *  - No piece crosses between two columns that have no row empty in both, now or after any clear,
 *    so the empty cells to the left of such a wall must be a multiple of four.
 *  - The pieces left in the queue must tile the empty cells in some order, as the parts of
 *    field.h. That exact cover asks for far less search than real moves do, and its answer serves
 *    every order of those pieces.
 *
 * Answers go into a transposition table. An entry holds its whole question and not a hash of it, so
 * the table may forget but never errs. */
#include "clear/search.h"

#include "base/memory.h"

#include <assert.h>

enum { STEPS_BETWEEN_POLLS = 4096, WINS_KEPT = 4096, LEAST_TABLE_BITS = 10, MOST_TABLE_BITS = 21 };

#define ABOUT_TILING (UINT64_C(1) << 62)
#define YES (UINT64_C(1) << 63)
static_assert((OM_PC_MAX_PIECES + 2) * OM_QUEUE_BITS <= 62, "a queue leaves those bits free");

struct entry {
    uint64_t empty;
    uint64_t pieces; /* an om_queue, or a stock with ABOUT_TILING; and then the answer */
};

struct om_pc_search {
    const struct om_pc_problem *problem;
    const struct om_pc_field *field;
    struct om_run *run;
    uint64_t steps;
    bool aborted;
    struct entry *table;
    int table_shift;
    uint32_t wins, last_wins[WINS_KEPT];      /* a count, and its value when some cells last won */
    struct om_pc_part path[OM_PC_MAX_PIECES]; /* of the latest search that succeeded */
};

struct om_pc_search *om_pc_search_new(const struct om_pc_problem *problem, struct om_run *run)
{
    int bits = OM_MAX(LEAST_TABLE_BITS, OM_MIN(2 * problem->field.pieces + 3, MOST_TABLE_BITS));
    struct om_pc_search *search = om_allocate(1, sizeof *search);
    if (!search)
        return NULL;
    *search = (struct om_pc_search){.problem = problem,
                                    .field = &problem->field,
                                    .run = run,
                                    .table = om_allocate((size_t)1 << bits, sizeof(struct entry)),
                                    .table_shift = 64 - bits};
    if (search->table)
        return search;
    om_pc_search_free(search);
    return NULL;
}

void om_pc_search_free(struct om_pc_search *search)
{
    if (!search)
        return;
    free(search->table);
    free(search);
}

static bool must_stop(struct om_pc_search *search)
{
    if (++search->steps % STEPS_BETWEEN_POLLS == 0)
        search->aborted = om_run_poll(search->run);
    return search->aborted;
}

static struct entry *entry_for(const struct om_pc_search *search, uint64_t empty, uint64_t pieces)
{
    return &search->table[om_hash(empty + pieces * OM_GOLDEN_RATIO) >> search->table_shift];
}

/* ---- What every clear needs ---- */

bool om_pc_can_tile(struct om_pc_search *search, uint64_t empty, om_stock pieces)
{
    if (!empty)
        return true;
    struct entry *entry = entry_for(search, empty, pieces | ABOUT_TILING);
    if (entry->empty == empty && (entry->pieces & ~YES) == (pieces | ABOUT_TILING))
        return entry->pieces & YES;
    if (must_stop(search))
        return false;
    const struct om_pc_field *field = search->field;
    const uint32_t *first = &field->first_part[om_lowest_bit(empty)];
    bool tiles = false;
    for (uint32_t i = first[0]; i < first[1] && !tiles; i++) {
        struct om_pc_part part = field->parts[i];
        if (!(part.cells & ~empty) && om_stock_count(pieces, part.piece))
            tiles = om_pc_can_tile(search, empty & ~part.cells, pieces - om_one_of(part.piece));
    }
    *entry = (struct entry){empty, pieces | ABOUT_TILING | (tiles ? YES : 0)};
    return tiles;
}

/* `empty` is what the placement leaves. */
static bool walls_divide_evenly(const struct om_pc_field *field,
                                const struct om_pc_position *position, struct om_pose placement,
                                uint64_t empty)
{
    const struct om_form *form = om_form_of(&field->setup->forms, placement);
    uint64_t all_rows = om_low_bits(position->lines), before = 0;
    for (int x = OM_MAX(placement.x - 1, 0); x < position->board.width; x++) {
        unsigned own = (unsigned)(x - placement.x);
        uint64_t column = position->board.columns[x] |
                          (uint64_t)(own < OM_PIECE_CELLS ? form->columns[own] : 0) << placement.y;
        if (x >= placement.x && (before | column) == all_rows &&
            om_bit_count(empty & field->left_of[x]) % OM_PIECE_CELLS)
            return false;
        before = column;
    }
    return true;
}

/* ---- Moves ---- */

/* Appends the placements of a choice that stay within the lines and divide them evenly. */
static int append_moves(const struct om_pc_search *search, const struct om_pc_position *position,
                        struct om_pc_move choice, struct om_pc_move *moves, int count)
{
    const struct om_setup *setup = search->field->setup;
    struct om_pose placements[OM_MAX_PIECE_PLACEMENTS];
    int listed = om_list_moves(&setup->generator, &position->board,
                               setup->start[choice.placement.piece][0], false, placements);
    for (const struct om_pose *pose = placements; pose < placements + listed; pose++) {
        const struct om_form *form = om_form_of(&setup->forms, *pose);
        if (pose->y + form->height > position->lines ||
            (search->problem->controls.hard_drop &&
             !om_is_straight_drop(setup, &position->board, *pose)))
            continue;
        uint64_t empty = position->empty & ~om_pc_cells(search->field, position, *pose);
        if (!walls_divide_evenly(search->field, position, *pose, empty))
            continue;
        assert(count < OM_PC_MAX_MOVES);
        moves[count++] = (struct om_pc_move){*pose, choice.rest};
    }
    return count;
}

int om_pc_list_piece_moves(const struct om_pc_search *search, const struct om_pc_position *position,
                           int piece, struct om_pc_move moves[OM_PC_MAX_MOVES])
{
    return append_moves(search, position, (struct om_pc_move){{.piece = piece}}, moves, 0);
}

/* Where `last_wins` remembers the cells of a move. */
static size_t slot_of_win(const struct om_pc_search *search, const struct om_pc_position *position,
                          struct om_pc_move move)
{
    return om_hash(om_pc_cells(search->field, position, move.placement)) % WINS_KEPT;
}

/* Move ordering. Neighbouring queues mostly clear alike, so placements that have won lately go
 * first if it `heeds_wins`. Among the others the low ones do, which cover the fewest cells that
 * later pieces need to reach. */
static int list_by_promise(const struct om_pc_search *search, const struct om_pc_position *position,
                           om_queue queue, bool heeds_wins, struct om_pc_move *moves)
{
    struct om_pc_move choices[2];
    int count = 0, choice_count = om_list_choices(&search->problem->controls, queue, choices);
    for (int i = 0; i < choice_count; i++)
        count = append_moves(search, position, choices[i], moves, count);
    int64_t promises[OM_PC_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        struct om_pc_move moved = moves[i];
        int64_t last_win = heeds_wins ? search->last_wins[slot_of_win(search, position, moved)] : 0;
        int64_t promise = last_win * OM_PC_MAX_LINES - moved.placement.y;
        int place = i;
        for (; place > 0 && promise > promises[place - 1]; place--) {
            moves[place] = moves[place - 1];
            promises[place] = promises[place - 1];
        }
        moves[place] = moved;
        promises[place] = promise;
    }
    return count;
}

int om_pc_list_moves(const struct om_pc_search *search, const struct om_pc_position *position,
                     om_queue queue, struct om_pc_move moves[OM_PC_MAX_MOVES])
{
    return list_by_promise(search, position, queue, false, moves);
}

/* Can the queue clear the position? If so, search->path says how. */
static bool wins(struct om_pc_search *search, const struct om_pc_position *position, om_queue queue)
{
    if (!position->empty)
        return true;
    struct om_pc_move moves[OM_PC_MAX_MOVES];
    int count = must_stop(search) ? 0 : list_by_promise(search, position, queue, true, moves);
    for (int i = 0; i < count; i++)
        if (om_pc_wins_after(search, position, moves[i])) {
            search->last_wins[slot_of_win(search, position, moves[i])] = ++search->wins;
            int played = search->field->pieces - om_bit_count(position->empty) / OM_PIECE_CELLS;
            search->path[played] = (struct om_pc_part){
                om_pc_cells(search->field, position, moves[i].placement), moves[i].placement.piece};
            return true;
        }
    return false;
}

/* The table keeps only failures, because a success must give its path. */
bool om_pc_wins_after(struct om_pc_search *search, const struct om_pc_position *position,
                      struct om_pc_move move)
{
    uint64_t empty = position->empty & ~om_pc_cells(search->field, position, move.placement);
    const struct om_controls *controls = &search->problem->controls;
    om_stock left = om_stock_of(move.rest);
    if (!om_leaves_saved(controls, left) || !om_pc_can_tile(search, empty, left - controls->saved))
        return false;
    om_queue rest = om_canonical_queue(controls, move.rest);
    struct entry *entry = entry_for(search, empty, rest);
    if (empty && entry->empty == empty && entry->pieces == rest)
        return false;
    struct om_pc_position next = *position;
    om_pc_play(search->field, &next, move.placement);
    if (wins(search, &next, rest))
        return true;
    *entry = (struct entry){empty, rest};
    return false;
}

const struct om_pc_part *om_pc_find_clear(struct om_pc_search *search, om_queue queue)
{
    return wins(search, &search->field->start, queue) ? search->path : NULL;
}
