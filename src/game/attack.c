#include "game/attack.h"

#include <assert.h>
#include <string.h>

static int with_combo(const struct om_attack_table *table, int rows, int combo)
{
    rows = rows * (100 + table->combo_percent * combo) / 100;
    if (table->combo.count)
        rows += table->combo.of[OM_MIN(combo, table->combo.count - 1)];
    while (rows < table->combo_floor.count && combo >= table->combo_floor.of[rows])
        rows++;
    return rows;
}

/* Moves the chain of hard clears on, and gives the surge that its end sends. */
static int follow_chain(const struct om_attack_table *table, uint8_t *chain, bool is_hard)
{
    int before = *chain;
    *chain = is_hard ? OM_MIN(before + 1, table->surge_from ? UINT8_MAX : 1) : 0;
    return !is_hard && table->surge_from && before >= table->surge_from ? before - 1 : 0;
}

struct om_clear om_judge_lines(const struct om_attack_table *table, struct om_streak *streak,
                               struct om_lock lock)
{
    /* A front end may start a bot on a board with full rows, which clear along with the piece's. */
    int lines = OM_MIN(lock.lines, OM_PIECE_CELLS);
    bool is_hard = lines == OM_PIECE_CELLS || lock.spin != OMINO_SPIN_NONE;
    bool chains = is_hard || (lock.empties && table->all_clear_is_hard);
    struct om_clear clear = {lines, lock.spin, streak->combo, chains && streak->back_to_back,
                             lock.empties};
    clear.surge = follow_chain(table, &streak->back_to_back, chains);
    streak->combo += streak->combo < UINT8_MAX;
    int rows = lock.empties && table->all_clear_replaces ? 0 : table->rows[lock.spin][lines - 1];
    rows = with_combo(table, rows + clear.back_to_back * table->back_to_back, clear.combo);
    rows +=
        lock.empties * table->all_clear + (is_hard && lock.clears_garbage) * table->garbage_bonus;
    clear.attack = OM_MIN(rows + clear.surge, OM_MAX_ATTACK);
    return clear;
}

int om_points_of(struct om_clear clear)
{
    static const int for_lines[][5] = {[OMINO_SPIN_NONE] = {0, 100, 300, 500, 800},
                                       [OMINO_SPIN_MINI] = {100, 200, 400, 500, 800},
                                       [OMINO_SPIN_FULL] = {400, 800, 1200, 1600, 2000}};
    static const int for_all_clear[] = {0, 800, 1200, 1800, 2000};
    assert(clear.spin <= OMINO_SPIN_FULL && clear.lines <= OM_PIECE_CELLS);
    int points = for_lines[clear.spin][clear.lines];
    return points + (clear.back_to_back ? points / 2 : 0) + 50 * clear.combo +
           (clear.all_clear ? for_all_clear[clear.lines] : 0);
}

bool om_garbage_add(struct om_garbage *garbage, int rows, int hole)
{
    assert(rows >= 1 && rows <= UINT8_MAX && hole >= 0 && hole < OM_MAX_BOARD_WIDTH);
    if (garbage->count == OM_MAX_WAITING_ATTACKS)
        return false;
    garbage->attacks[garbage->count].rows = rows;
    garbage->attacks[garbage->count++].hole = hole;
    return true;
}

int om_garbage_rows(const struct om_garbage *garbage)
{
    int rows = 0;
    for (int i = 0; i < garbage->count; i++)
        rows += garbage->attacks[i].rows;
    return rows;
}

/* Takes up to `most` rows from the oldest attack, and gives how many. */
static int take_rows(struct om_garbage *garbage, int most)
{
    assert(garbage->count > 0);
    int rows = OM_MIN(most, garbage->attacks[0].rows);
    garbage->attacks[0].rows -= rows;
    if (!garbage->attacks[0].rows)
        memmove(garbage->attacks, garbage->attacks + 1,
                --garbage->count * sizeof *garbage->attacks);
    return rows;
}

int om_garbage_cancel(struct om_garbage *garbage, int attack)
{
    while (attack && garbage->count)
        attack -= take_rows(garbage, attack);
    return attack;
}

int om_garbage_raise(struct om_garbage *garbage, int most, struct om_board *board)
{
    int risen = 0;
    while (risen < most && garbage->count) {
        int hole = garbage->attacks[0].hole, rows = take_rows(garbage, most - risen);
        for (int x = 0; x < board->width; x++)
            board->columns[x] = (board->columns[x] << rows | (x == hole ? 0 : om_low_bits(rows))) &
                                om_low_bits(board->height);
        risen += rows;
    }
    return risen;
}
