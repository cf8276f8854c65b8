#include "tile/first_fit.h"

#include "base/bits.h"
#include "problem/draft.h"
#include "problem/fit.h"
#include "problem/inquiry.h"

struct wish {
    int piece, size;
    int64_t copies, price;
};

struct fitter {
    const struct om_problem *problem;
    struct om_run *run;
    struct om_draft draft;
    struct wish *wishes;
    int count;
};

/* Large pieces are the hardest to find room for. */
static int compare_sizes(const void *left, const void *right)
{
    const struct wish *a = left, *b = right;
    return a->size != b->size ? b->size - a->size : a->piece - b->piece;
}

static int compare_rates(const void *left, const void *right)
{
    const struct wish *a = left, *b = right;
    int64_t difference = a->price * b->size - b->price * a->size;
    return difference ? (difference > 0) - (difference < 0) : compare_sizes(left, right);
}

static bool fits(const struct fitter *it, struct om_placement at, int most_overhang)
{
    const struct om_shape *shape = &it->problem->pieces->shapes[at.shape];
    if (om_overhang_of(it->problem, shape, at.x, at.y, most_overhang) == OM_NO_FIT)
        return false;
    for (int k = 0; k < shape->cell_count; k++)
        if (*om_draft_at(&it->draft, at.x + shape->cells[k].x, at.y + shape->cells[k].y))
            return false;
    return true;
}

/* Lays a copy with one of its first `cells` cells on a bare cell. */
static void lay_on(struct fitter *it, struct wish *wish, int x, int y, int cells, int most_overhang)
{
    const struct om_piece *piece = &it->problem->pieces->pieces[wish->piece];
    for (int k = 0; k < cells && wish->copies && !*om_draft_at(&it->draft, x, y); k++)
        for (int shape = piece->first_shape; shape < piece->first_shape + piece->shape_count;
             shape++) {
            struct om_cell cell = it->problem->pieces->shapes[shape].cells[k];
            struct om_placement at = {x - cell.x, y - cell.y, shape};
            if (fits(it, at, most_overhang)) {
                om_draft_lay(&it->draft, at);
                wish->copies--;
                return;
            }
        }
}

/* Among optional cells, the few that must be covered go first. */
static void cover_target(struct fitter *it)
{
    const omino_grid *target = it->problem->target;
    for (int y = 0; y < target->height && !om_run_poll(it->run); y++)
        for (int x = 0; x < target->width; x++)
            for (int i = 0; om_grid_get(target, x, y) && i < it->count; i++)
                lay_on(it, &it->wishes[i], x, y, it->wishes[i].size, 0);
}

static void grant_wishes(struct fitter *it, int most_overhang)
{
    for (struct wish *wish = it->wishes; wish < it->wishes + it->count; wish++)
        for (int y = 0; y < it->draft.height && wish->copies && !om_run_poll(it->run); y++)
            for (int x = 0; x < it->draft.width && wish->copies; x++)
                lay_on(it, wish, x, y, 1, most_overhang);
}

static void make_wishes(struct fitter *it, bool for_rewards)
{
    const omino_pieces *pieces = it->problem->pieces;
    it->count = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++) {
        int64_t price = om_marginal_price(pieces, piece);
        int64_t copies = !for_rewards ? om_least_count(pieces, piece)
                         : price < 0  ? it->draft.stock[piece]
                                      : 0;
        if (copies)
            it->wishes[it->count++] =
                (struct wish){piece, om_piece_size(pieces, piece), copies, price};
    }
    qsort(it->wishes, it->count, sizeof *it->wishes, for_rewards ? compare_rates : compare_sizes);
}

omino_tiling *om_first_fit(const struct om_problem *problem, bool takes_rewards, struct om_run *run)
{
    struct om_pool pool = {0};
    struct fitter it = {problem, run};
    omino_tiling *cover = NULL;
    if (om_draft_build(&it.draft, problem, &pool) &&
        OM_POOL_NEW(&pool, it.wishes, problem->pieces->piece_count)) {
        for (int for_rewards = 0; for_rewards <= takes_rewards; for_rewards++) {
            make_wishes(&it, for_rewards);
            if (problem->optional)
                cover_target(&it);
            grant_wishes(&it, 0);
            if (problem->overhang)
                grant_wishes(&it, OM_MAX_SHAPE_CELLS);
        }
        cover = om_draft_cover(&it.draft);
    }
    om_pool_release(&pool);
    return cover;
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    const omino_pieces *pieces = inquiry->problem->pieces;
    if (!om_least_area(pieces) && !om_has_rewards(pieces) && !inquiry->problem->optional)
        return OM_IS_DONE;
    return om_offer(inquiry, om_first_fit(inquiry->problem, true, inquiry->run)) ? OM_IS_DONE
                                                                                 : OM_LACKS_MEMORY;
}

const struct om_cover_method om_by_first_fit = {take_turn, .handles = OM_EVERY_FEATURE,
                                                .saves_pieces = true, .is_owed = true};
