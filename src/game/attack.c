#include "game/attack.h"

#include <assert.h>
#include <string.h>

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
