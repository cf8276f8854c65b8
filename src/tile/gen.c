/* Planted targets, as the Tetriling coursework makes them: each attempt draws up to 1000 random
 * (row, column, shape) and keeps the first that lies on empty cells.
 *
 * On a crowded grid nearly all draws fail, so we list the placements that still fit. None can be
 * added later, so a draw outside the list is sure to fail, and only the number of such draws
 * matters. That number is geometric, and we sample it at once. A draw inside the list is a uniform
 * choice from it. So the outcome has the same distribution as if every draw were made. */
#include "omino/gen.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/random.h"
#include "base/run.h"
#include "shape/tiling.h"

#include <math.h>

enum { DRAWS_PER_ATTEMPT = 1000, DOUBLINGS = 10, ATTEMPTS_PER_LOOK = 256, LEAST_CROWDING = 16 };

struct placements {
    struct om_placement *items;
    size_t count, capacity;
};

struct planter {
    omino_grid *grid;
    omino_pieces *pieces; /* a copy, whose stocks run down */
    int *in_stock;        /* the shapes that may be drawn */
    int in_stock_count;
    struct om_random random;
    struct placements planted, candidates;
    bool crowded; /* `candidates` holds all that fits, and some that did once */
    int64_t draws;
    double wanted_cells, mean_cells; /* of the target, and of a piece */
};

static bool append(struct placements *list, struct om_placement placement)
{
    if (!OM_RESERVE(list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = placement;
    return true;
}

static bool fits(const struct planter *planter, struct om_placement at)
{
    const struct om_shape *shape = &planter->pieces->shapes[at.shape];
    const omino_grid *grid = planter->grid;
    if (at.x < 0 || at.x + shape->width > grid->width || at.y + shape->height > grid->height)
        return false;
    for (int i = 0; i < shape->cell_count; i++)
        if (om_grid_get(grid, at.x + shape->cells[i].x, at.y + shape->cells[i].y))
            return false;
    return true;
}

static int64_t *stock_of(const struct planter *planter, int shape)
{
    return &planter->pieces->pieces[planter->pieces->piece_of_shape[shape]].stock;
}

static void drop_sold_out(struct planter *planter)
{
    planter->in_stock_count = 0;
    for (int shape = 0; shape < planter->pieces->shape_count; shape++)
        if (*stock_of(planter, shape))
            planter->in_stock[planter->in_stock_count++] = shape;
    struct placements *list = &planter->candidates;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (*stock_of(planter, list->items[i].shape))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool plant(struct planter *planter, struct om_placement at)
{
    const struct om_shape *shape = &planter->pieces->shapes[at.shape];
    for (int i = 0; i < shape->cell_count; i++)
        om_grid_set(planter->grid, at.x + shape->cells[i].x, at.y + shape->cells[i].y);
    if (--*stock_of(planter, at.shape) == 0)
        drop_sold_out(planter);
    return append(&planter->planted, at);
}

static bool draw_from_grid(struct planter *planter, struct om_placement *at)
{
    for (int draw = 0; draw < DRAWS_PER_ATTEMPT; draw++) {
        planter->draws++;
        at->y = (int)om_random_below(&planter->random, planter->grid->height);
        at->x = (int)om_random_below(&planter->random, planter->grid->width);
        at->shape = planter->in_stock[om_random_below(&planter->random, planter->in_stock_count)];
        if (fits(planter, *at))
            return true;
    }
    return false;
}

/* How many draws miss in a row, up to 1023. It avoids log(), which differs between machines. */
static int sample_misses(struct om_random *random, double miss_chance)
{
    double powers[DOUBLINGS] = {miss_chance}, reached = 1;
    for (int i = 1; i < DOUBLINGS; i++)
        powers[i] = powers[i - 1] * powers[i - 1];
    double uniform = om_random_fraction(random);
    int misses = 0;
    for (int i = DOUBLINGS - 1; i >= 0; i--)
        if (reached * powers[i] > uniform) {
            reached *= powers[i];
            misses += 1 << i;
        }
    return misses;
}

static bool draw_from_candidates(struct planter *planter, struct om_placement *at)
{
    struct placements *list = &planter->candidates;
    double choices = (double)planter->grid->width * planter->grid->height * planter->in_stock_count;
    for (int draws = 0; list->count;) {
        draws += sample_misses(&planter->random, 1 - (double)list->count / choices) + 1;
        if (draws > DRAWS_PER_ATTEMPT)
            break;
        struct om_placement *drawn = &list->items[om_random_below(&planter->random, list->count)];
        *at = *drawn;
        *drawn = list->items[--list->count];
        if (fits(planter, *at))
            return true;
    }
    return false;
}

static bool list_candidates(struct planter *planter, struct om_run *run)
{
    planter->crowded = true;
    for (int y = 0; y < planter->grid->height && !om_run_poll(run); y++)
        for (int x = 0; x < planter->grid->width; x++)
            for (int i = 0; i < planter->in_stock_count && !om_grid_get(planter->grid, x, y); i++) {
                int shape = planter->in_stock[i];
                struct om_placement at = {x - planter->pieces->shapes[shape].cells[0].x, y, shape};
                if (fits(planter, at) && !append(&planter->candidates, at))
                    return false;
            }
    return true;
}

static double mean_cells_in_stock(const struct planter *planter)
{
    int cells = 0;
    for (int i = 0; i < planter->in_stock_count; i++)
        cells += planter->pieces->shapes[planter->in_stock[i]].cell_count;
    return cells ? (double)cells / planter->in_stock_count : INFINITY;
}

/* Whole pieces seldom make up the exact number of cells. That matters only on a small grid. */
static bool falls_short(const struct planter *planter)
{
    double lacking = planter->wanted_cells - (double)om_grid_count(planter->grid);
    return lacking >= fmin(planter->mean_cells, fmax(1, planter->wanted_cells / 20));
}

static bool plant_all(struct planter *planter, double density, struct om_run *run)
{
    drop_sold_out(planter);
    planter->wanted_cells = (double)planter->grid->width * planter->grid->height * density;
    planter->mean_cells = mean_cells_in_stock(planter);
    int64_t attempts = (int64_t)(planter->wanted_cells / planter->mean_cells);
    om_run_stage(run, "planting", attempts);
    for (int64_t done = 1; done <= attempts && planter->in_stock_count; done++) {
        struct om_placement at = {0};
        bool found =
            planter->crowded ? draw_from_candidates(planter, &at) : draw_from_grid(planter, &at);
        if (found && !plant(planter, at))
            return false;
        if (done % ATTEMPTS_PER_LOOK)
            continue;
        /* From this many draws an attempt on, the list has about one entry a cell, or fewer. */
        int crowding = OM_MAX(planter->in_stock_count, LEAST_CROWDING);
        if (planter->draws > crowding * ATTEMPTS_PER_LOOK && !list_candidates(planter, run))
            return false;
        planter->draws = 0;
        om_run_advance(run, ATTEMPTS_PER_LOOK);
        if (om_run_poll(run))
            break;
    }
    return true;
}

static omino_tiling *make_solution(const struct planter *planter, const omino_pieces *pieces,
                                   const struct om_run *run)
{
    const struct placements *planted = &planter->planted;
    omino_tiling *tiling = om_tiling_new(planter->grid, pieces, (int64_t)planted->count);
    if (!tiling)
        return NULL;
    for (size_t i = 0; i < planted->count; i++)
        tiling->placements[i] = planted->items[i];
    om_tiling_finish(tiling);
    tiling->summary.seconds = om_run_seconds(run);
    return tiling;
}

omino_status omino_gen(int width, int height, const omino_gen_options *options,
                       const omino_run *run, omino_grid **target, omino_tiling **solution,
                       omino_error *error)
{
    OM_START_RESULT(target, error);
    if (solution)
        *solution = NULL;
    omino_gen_options settings = OMINO_GEN_DEFAULTS;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    if (!(settings.density >= 0 && settings.density <= 1))
        return om_bad_input(error, "the density must be from 0 to 1");
    struct om_run live;
    OM_TRY(om_run_start(&live, run, INFINITY, error));
    struct planter planter = {.random = om_random_from(live.given.seed)};
    OM_TRY(om_grid_new_empty(width, height, &planter.grid, error));
    planter.pieces = om_pieces_copy(settings.pieces);
    if (planter.pieces)
        planter.in_stock = om_allocate(planter.pieces->shape_count, sizeof *planter.in_stock);
    bool done = planter.in_stock && plant_all(&planter, settings.density, &live);
    free(planter.candidates.items);
    if (done && solution)
        done = (*solution = make_solution(&planter, settings.pieces, &live)) != NULL;
    free(planter.planted.items);
    free(planter.in_stock);
    omino_pieces_free(planter.pieces);
    if (!done) {
        omino_grid_free(planter.grid);
        return om_no_memory(error);
    }
    if (settings.fell_short)
        *settings.fell_short = falls_short(&planter);
    *target = planter.grid;
    return om_run_verdict(&live, "planting", error);
}
