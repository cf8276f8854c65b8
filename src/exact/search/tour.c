/* Covering the first bare cell in every way reaches each tiling exactly once. Two things cut the
 * walk short, and both drop only boards that have no completion: a memo of those that led to none,
 * and, with limited pieces, a short look ahead on the far faster bitboard. */
#include "exact/search/tour.h"

#include "exact/memo.h"
#include "exact/search/bitboard.h"

enum {
    FIRST_MEMO_SIZE = 1 << 8,
    MAX_MEMO_SIZE = 1 << 24,
    LOOK_AHEAD_NODES = 1 << 12,
    STEPS_PER_MOVE = 28,
    STEPS_PER_BITBOARD_NODE = 4,
    STEPS_PER_POLL = 1 << 16,
};

struct level {
    struct om_walker_choice choice;
    struct om_fingerprint board; /* before the choice */
    bool is_fruitful;            /* some choice here has led to a tiling */
};

struct om_tour {
    const struct om_region *region;
    struct om_run *run;
    struct om_walker_tables tables;
    struct om_walker walker;
    struct level *levels;
    int32_t depth;
    bool has_started, looks_ahead;
    struct om_memo dead_ends;
    uint64_t dead_end_count, memory;
    struct om_bitboard bitboard;
};

struct om_tour *om_tour_new(struct om_region *region, struct om_run *run, uint64_t memory)
{
    struct om_tour *tour = om_allocate(1, sizeof *tour);
    if (!tour)
        return NULL;
    tour->region = region;
    tour->run = run;
    tour->memory = memory;
    tour->looks_ahead = region->is_limited && om_bitboard_prepare(&tour->bitboard, region);
    if (OM_POOL_NEW(&region->pool, tour->levels, om_region_most_pieces(region) + 1) &&
        om_memo_reset(&tour->dead_ends, FIRST_MEMO_SIZE) &&
        om_walker_tables_build(&tour->tables, region) &&
        om_walker_start(&tour->walker, &tour->tables, &region->pool))
        return tour;
    om_tour_free(tour);
    return NULL;
}

void om_tour_free(struct om_tour *tour)
{
    if (tour)
        free(tour->dead_ends.entries);
    free(tour);
}

int32_t om_tour_piece_count(const struct om_tour *tour)
{
    return tour->depth;
}

struct om_laid_shape om_tour_piece(const struct om_tour *tour, int32_t index)
{
    return tour->levels[index].choice.laid;
}

omino_tiling *om_tour_cover(const struct om_tour *tour, const struct om_problem *problem)
{
    struct om_laid_shape *laid = om_allocate(tour->depth, sizeof *laid);
    for (int32_t i = 0; laid && i < tour->depth; i++)
        laid[i] = om_tour_piece(tour, i);
    omino_tiling *cover = laid ? om_region_cover(tour->region, problem, laid, tour->depth) : NULL;
    free(laid);
    return cover;
}

static struct om_fingerprint board_after(const struct om_region *region, const struct level *level)
{
    struct om_laid_shape laid = level->choice.laid;
    const struct om_region_shape *shape = &region->shapes[laid.shape];
    struct om_fingerprint board = level->board;
    for (int k = 0; k < shape->size; k++)
        om_fingerprint_add(&board, om_fingerprint_of(laid.corner + shape->offsets[k]), 1);
    if (region->stock[shape->piece] != OM_UNLIMITED)
        om_fingerprint_add(&board, om_fingerprint_of(region->spot_count + shape->piece), 1);
    return board;
}

/* If there is no memory for a larger memo, the small one still serves. */
static void remember_dead_end(struct om_tour *tour, struct om_fingerprint board)
{
    size_t size = tour->dead_ends.size;
    if (++tour->dead_end_count == size && size < MAX_MEMO_SIZE &&
        4 * size * sizeof(struct om_memo_entry) <= tour->memory)
        om_memo_grow(&tour->dead_ends, 2 * size);
    om_memo_store(&tour->dead_ends, board, true);
}

static bool is_dead_end(struct om_tour *tour, struct om_fingerprint board, uint64_t *steps)
{
    if (om_memo_find(&tour->dead_ends, board, false))
        return true;
    if (!tour->looks_ahead)
        return false;
    uint64_t nodes = LOOK_AHEAD_NODES;
    bool is_dead = om_bitboard_rules_out(&tour->bitboard, &tour->walker, &nodes);
    *steps += tour->bitboard.place_count / 2 + STEPS_PER_BITBOARD_NODE * (LOOK_AHEAD_NODES - nodes);
    if (is_dead)
        remember_dead_end(tour, board);
    return is_dead;
}

static void go_back(struct om_tour *tour)
{
    struct level *level = &tour->levels[--tour->depth];
    if (tour->depth == 0)
        return;
    if (!level->is_fruitful)
        remember_dead_end(tour, level->board);
    level[-1].is_fruitful |= level->is_fruitful;
    om_walker_lift(&tour->walker, level[-1].choice.laid);
}

/* Makes one move of the walk. True if it completes a tiling. */
static bool move(struct om_tour *tour, uint64_t *steps)
{
    struct om_walker *walker = &tour->walker;
    struct level *level = &tour->levels[tour->depth - 1];
    *steps += STEPS_PER_MOVE;
    if (!om_walker_lay_next(walker, &level->choice)) {
        go_back(tour);
        return false;
    }
    if (walker->bare_count == 0) {
        level->is_fruitful = true;
        om_walker_lift(walker, level->choice.laid);
        return true;
    }
    struct om_fingerprint board = board_after(tour->region, level);
    if (is_dead_end(tour, board, steps))
        om_walker_lift(walker, level->choice.laid);
    else
        tour->levels[tour->depth++] =
            (struct level){om_walker_choice(walker, level->choice.rank), board};
    return false;
}

enum om_tour_stop om_tour_go(struct om_tour *tour, uint64_t *steps, uint64_t deadline)
{
    if (!tour->has_started) {
        tour->has_started = true;
        if (tour->region->cell_count == 0)
            return tour->region->owed_area ? OM_TOUR_OVER : OM_TOUR_AT_TILING;
        tour->depth = 1;
    }
    for (uint64_t next_poll = *steps; tour->depth > 0;) {
        if (*steps >= next_poll) {
            next_poll = *steps + STEPS_PER_POLL;
            om_run_poll(tour->run);
        }
        if (*steps >= deadline || om_run_aborted(tour->run))
            return OM_TOUR_PAUSED;
        if (move(tour, steps))
            return OM_TOUR_AT_TILING;
    }
    return OM_TOUR_OVER;
}
