/* Windows share no cell, so without limits they run in parallel, and any order gives the same
 * cover. With limits each must know what the last has left, so they are short and take turns at
 * random. */
#include "costs/strips.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "costs/beam.h"
#include "costs/menu.h"
#include "costs/smoothing.h"

#include <string.h>

/* Thicker strips free more pieces, but need a wider beam. */
enum { LEAST_THICKNESS = 7, THICKNESSES = 7, MOST_THICKNESS = 20, LENGTH_WITH_LIMITS = 32 };
enum { WINDOWS_PER_BATCH = 64, PEN_SWEEPS = 4, FINE_TO_PEN_HEAT = 2 };

struct batch {
    struct om_strips *strips;
    struct om_cost_board *board;
    const struct om_window *windows;
    _Atomic uint64_t steps;
    atomic_bool lacks_memory;
};

static bool add_window(struct om_strips *it, struct om_window window, struct om_random *random)
{
    if (!OM_RESERVE(it->windows, it->window_capacity, it->window_count + 1))
        return false;
    size_t place = om_random_below(random, it->window_count + 1);
    window.random = om_random_from(om_random_next(random));
    it->windows[it->window_count++] = window;
    it->windows[it->window_count - 1] = it->windows[place];
    it->windows[place] = window;
    return true;
}

static int first_cut(int side, int size, struct om_random *random)
{
    return side > size ? -(int)om_random_below(random, size) : 0;
}

/* In the thinnest strips the longest piece can lie along them. */
static bool cut_windows(struct om_strips *it, const struct om_cost_board *board,
                        struct om_window window)
{
    struct om_random random = om_random_for_task(board->run->given.seed, it->passes);
    int side = window.is_upright ? board->width : board->height;
    int length = window.is_upright ? board->height : board->width;
    int reach = OM_MAX(board->widest, board->tallest);
    int thickness = OM_MIN(LEAST_THICKNESS + reach / 2, OM_COST_SPAN / reach) +
                    (int)om_random_below(&random, THICKNESSES);
    int longest = om_has_limits(board) ? LENGTH_WITH_LIMITS : OM_MOST_WINDOW_CELLS / MOST_THICKNESS;
    it->window_count = 0;
    for (int top = first_cut(side, thickness, &random); top < side; top += thickness)
        for (int left = first_cut(length, longest, &random); left < length; left += longest) {
            struct om_rectangle area = {OM_MAX(left, 0), OM_MAX(top, 0),
                                        OM_MIN(left + longest, length),
                                        OM_MIN(top + thickness, side)};
            window.area = om_turned_rectangle(area, window.is_upright);
            if (!add_window(it, window, &random))
                return false;
        }
    return true;
}

static void lay_window(void *context, size_t task, int worker)
{
    struct batch *it = context;
    struct om_window_tools **tools = &it->strips->tools[worker];
    if (it->lacks_memory || om_run_poll(it->board->run))
        return;
    *tools = *tools ? *tools : om_window_tools_new(it->board);
    uint64_t steps = *tools ? om_lay_costs_anew(*tools, it->windows[task]) : 0;
    it->steps += steps;
    it->lacks_memory |= !steps;
}

static bool lay_windows(struct om_strips *it, struct om_cost_board *board, size_t per_batch)
{
    for (size_t first = 0; first < it->window_count && om_board_goes_on(board);
         first += per_batch) {
        struct batch batch = {it, board, it->windows + first};
        om_parallel_for(board->run, OM_MIN(it->window_count - first, per_batch), lay_window,
                        &batch);
        board->steps += batch.steps;
        if (batch.lacks_memory)
            return false;
    }
    return true;
}

/* The pieces that stay rule out many placements. Duals that know of it steer the beam clear of dead
 * ends along the rim. */
static bool fit_duals_to_windows(struct om_strips *it, struct om_cost_board *board)
{
    for (size_t i = 0; i < it->window_count; i++) {
        const struct om_window *window = &it->windows[i];
        for (int y = window->area.top; y < window->area.bottom; y++)
            for (int x = window->area.left; x < window->area.right; x++)
                it->pens[y * board->width + x] =
                    om_window_frees(board, window, x, y) ? (int32_t)i + 1 : 0;
    }
    board->pens = it->pens;
    bool has_memory =
        om_smooth(board, (struct om_smoothing){(double)FINE_TO_PEN_HEAT * board->problem->fine,
                                               PEN_SWEEPS, it->passes});
    board->pens = NULL;
    return has_memory;
}

void om_strips_build(struct om_strips *strips, struct om_cost_board *board)
{
    strips->tools =
        om_pool_allocate(&board->pool, board->run->threads, sizeof(struct om_window_tools *));
    OM_POOL_NEW(&board->pool, strips->pens, board->cells);
    OM_POOL_NEW(&board->pool, strips->duals, board->cells);
}

bool om_lay_strips(struct om_strips *strips, struct om_cost_board *board, int beam_width,
                   bool is_soft)
{
    struct om_window window = {.is_upright = strips->passes & 1,
                               .is_reversed = strips->passes & 2,
                               .is_soft = is_soft,
                               .beam_width = beam_width};
    if (!cut_windows(strips, board, window))
        return false;
    strips->passes++;
    if (om_has_limits(board)) {
        om_write_menu(board, true);
        return lay_windows(strips, board, 1);
    }
    memcpy(strips->duals, board->duals, board->cells * sizeof *board->duals);
    bool has_memory =
        fit_duals_to_windows(strips, board) && lay_windows(strips, board, WINDOWS_PER_BATCH);
    memcpy(board->duals, strips->duals, board->cells * sizeof *board->duals);
    return has_memory;
}

void om_strips_release(struct om_strips *strips, const struct om_cost_board *board)
{
    for (int worker = 0; strips->tools && worker < board->run->threads; worker++)
        om_window_tools_free(strips->tools[worker]);
    free(strips->windows);
}
