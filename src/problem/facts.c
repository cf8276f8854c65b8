#include "problem/facts.h"

#include "base/bits.h"
#include "problem/fit.h"

enum { FLEXIBLE_PIECES = 4, LARGEST_HANDY_PIECE = 6 };

enum { MOST_PUZZLE_CELLS = 4096, FEW_COPIES = 3 };

/* Noise is plain from a density of 0.97 on. */
enum { CELLS_PER_EDGE = 8 };

static void find_stock(struct om_facts *facts)
{
    const omino_pieces *pieces = facts->problem->pieces;
    struct om_rectangle box = om_problem_box(facts->problem);
    for (int shape = 0; shape < pieces->shape_count; shape++) {
        int piece = pieces->piece_of_shape[shape];
        if (om_fits_box(&pieces->shapes[shape], box))
            facts->stock[piece] = pieces->pieces[piece].stock;
    }
    for (int piece = 0; piece < pieces->piece_count; piece++)
        facts->has_misfits |= facts->stock[piece] != pieces->pieces[piece].stock;
}

static bool can_run_out(const struct om_facts *facts, int piece)
{
    return om_can_run_out(facts->problem, facts->cells, piece);
}

/* A piece counts towards flexibility if it can cover a quarter of an even share of the target. */
static void judge_pieces(struct om_facts *facts)
{
    const omino_pieces *pieces = facts->problem->pieces;
    int handy = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        int size = om_piece_size(pieces, piece);
        int64_t area = OM_MIN(facts->stock[piece], INT32_MAX) * size;
        facts->can_run_out |= pieces->pieces[piece].stock && can_run_out(facts, piece);
        facts->has_plentiful |= area && !can_run_out(facts, piece);
        facts->piece_count += area > 0;
        facts->copy_count += area / size;
        facts->has_mixed_sizes |= area && size != facts->sizes.gcd;
        handy +=
            area && size <= LARGEST_HANDY_PIECE && 4 * area * pieces->piece_count >= facts->cells;
    }
    facts->is_flexible = handy >= FLEXIBLE_PIECES;
}

static bool is_plain(const struct om_facts *facts)
{
    const omino_grid *target = facts->problem->target;
    int64_t frame = 2 * ((int64_t)target->width + target->height);
    return om_grid_outline(target) <= 2 * frame + facts->cells / CELLS_PER_EDGE;
}

bool om_facts_build(struct om_facts *facts, const struct om_problem *problem, struct om_pool *pool)
{
    const omino_pieces *pieces = problem->pieces;
    *facts = (struct om_facts){problem, om_grid_count(problem->target)};
    if (!OM_POOL_NEW(pool, facts->stock, pieces->piece_count))
        return false;
    find_stock(facts);
    om_colourings_build(&facts->colourings, pieces, facts->stock);
    if (!om_sizes_build(&facts->sizes, pieces, facts->stock, facts->cells, pool))
        return false;
    judge_pieces(facts);
    facts->is_plain = is_plain(facts);
    return om_parts_find(&facts->parts, problem->target, pool);
}

bool om_is_a_puzzle(const struct om_facts *facts)
{
    const struct om_problem *problem = facts->problem;
    struct om_rectangle box = om_problem_box(problem);
    return facts->cells + om_grid_count(problem->optional) <= MOST_PUZZLE_CELLS &&
           (int64_t)(box.right - box.left) * (box.bottom - box.top) <= 16 * MOST_PUZZLE_CELLS &&
           (facts->can_run_out || om_problem_features(problem));
}

bool om_has_few_copies(const struct om_facts *facts)
{
    return facts->copy_count <= FEW_COPIES * facts->piece_count;
}

omino_pieces *om_pieces_for_bulk(const struct om_facts *facts)
{
    omino_pieces *pieces = om_pieces_copy(facts->problem->pieces);
    for (int i = 0; pieces && i < pieces->kind_count; i++) {
        int piece = pieces->kinds[i].piece;
        if (!facts->stock[piece] || (facts->has_plentiful && can_run_out(facts, piece)))
            pieces->kinds[i].stock = pieces->pieces[piece].stock = 0;
    }
    return pieces;
}

int64_t om_round_bound(const struct om_facts *facts, int64_t errors)
{
    const struct om_problem *problem = facts->problem;
    if (problem->optional || errors > facts->cells) /* least counts can force that many */
        return errors;
    return om_sizes_raise(&facts->sizes, facts->cells, errors, problem->overhang);
}
