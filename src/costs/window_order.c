/* The cells that a window frees fall apart where colours meet. Each part is solved alone, or the
 * beam would fill with all the ways to combine them. */
#include "costs/window_parts.h"

#include "base/bits.h"

enum { FIXED = -1, FREE = -2 };

bool om_window_frees(const struct om_cost_board *board, const struct om_window *window, int x,
                     int y)
{
    struct om_laid laid = board->cover[y * board->width + x];
    if (board->areas[board->area_of[y * board->width + x]].is_settled)
        return false;
    if (laid.supply == OM_NO_SUPPLY)
        return true;
    const struct om_shape *shape = &board->problem->pieces->shapes[laid.shape];
    struct om_rectangle area = window->area;
    int span = window->is_upright ? (shape->height - 1) * (area.right - area.left) + shape->width
                                  : (shape->width - 1) * (area.bottom - area.top) + shape->height;
    return span <= OM_COST_SPAN &&
           om_holds_shape(area, shape, x - laid.offset.x, y - laid.offset.y);
}

static int flood_part(struct om_window_tools *it, struct om_window_cell start, int part)
{
    static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const struct om_cost_board *board = it->board;
    int area = board->area_of[om_window_cell(it, start.x, start.y)], size = 1;
    struct om_window_cell *queue = it->order; /* it is not in use yet */
    queue[0] = start;
    it->part_of[start.y * it->width + start.x] = part;
    for (int head = 0; head < size; head++)
        for (int i = 0; i < 4 << board->joins_at_corners; i++) {
            int x = queue[head].x + steps[i][0], y = queue[head].y + steps[i][1];
            if (x < 0 || y < 0 || x >= it->width || y >= it->height ||
                it->part_of[y * it->width + x] != FREE ||
                board->area_of[om_window_cell(it, x, y)] != area)
                continue;
            it->part_of[y * it->width + x] = part;
            queue[size++] = (struct om_window_cell){(int16_t)x, (int16_t)y};
        }
    return size;
}

static int find_parts(struct om_window_tools *it)
{
    int cells = it->width * it->height, parts = 0, ranked = 0;
    for (int y = 0, place = 0; y < it->height; y++)
        for (int x = 0; x < it->width; x++, place++)
            it->part_of[place] = it->rank_of[place] =
                om_window_frees(it->board, &it->window, it->window.area.left + x,
                                it->window.area.top + y)
                    ? FREE
                    : FIXED;
    for (int place = 0; place < cells; place++)
        if (it->part_of[place] == FREE) {
            it->part_ends[parts] = ranked;
            ranked += flood_part(
                it,
                (struct om_window_cell){(int16_t)(place % it->width), (int16_t)(place / it->width)},
                parts++);
        }
    for (int i = 0; i < cells; i++) {
        int turn = it->window.is_reversed ? cells - 1 - i : i;
        int x = it->window.is_upright ? turn % it->width : turn / it->height;
        int y = it->window.is_upright ? turn / it->width : turn % it->height,
            place = y * it->width + x;
        if (it->part_of[place] == FIXED)
            continue;
        it->rank_of[place] = it->part_ends[it->part_of[place]]++;
        it->order[it->rank_of[place]] = (struct om_window_cell){(int16_t)x, (int16_t)y};
    }
    return parts;
}

static void find_leads(struct om_window_tools *it)
{
    const omino_pieces *pieces = it->board->problem->pieces;
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        const struct om_cell *cells = pieces->shapes[shape].cells;
        for (int k = 0, least = INT32_MAX; k < pieces->shapes[shape].cell_count; k++) {
            int turn = it->window.is_upright ? k : cells[k].x * OM_MAX_SHAPE_SIDE + cells[k].y;
            turn = it->window.is_reversed ? -turn : turn;
            it->leads[shape] = turn < least ? cells[k] : it->leads[shape];
            least = OM_MIN(least, turn);
        }
    }
}

int om_order_window(struct om_window_tools *tools)
{
    find_leads(tools);
    return find_parts(tools);
}
