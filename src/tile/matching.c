/* Dominoes are a matching between the black and the white cells of a chessboard, so a maximum
 * matching is a best cover. Single cells, if there are any, take what it leaves.
 *
 * A scan in the manner of Karp and Sipser matches nearly all cells, and Goldberg and Tarjan's
 * push-relabel method does the rest. Each white cell has a label, which is at most the number of
 * dominoes on an alternating path from it to a bare white cell. A bare black cell takes the
 * neighbour with the lowest label, whose partner then is bare in its place. One whose neighbours
 * have no such path can never be matched, so by Berge's lemma the end is a maximum. */
#include "base/bits.h"
#include "problem/draft.h"
#include "problem/fit.h"
#include "problem/inquiry.h"

#include <inttypes.h>
#include <stdio.h>

/* A matched cell holds the side of its partner. Opposite sides differ in the lowest bit. */
enum { RIGHT, LEFT, DOWN, UP, SIDES, BARE = SIDES, NO_CELL };

enum { UNREACHABLE = INT32_MAX, VISITS_PER_POLL = 1 << 16, VISITS_PER_STEP = 16 };

/* Cells are indices into a grid with a margin. Its stride is odd, so the even ones are black. */
struct matcher {
    struct om_inquiry *inquiry;
    int shapes[2], single; /* the domino across and down, and the single cell; or -1 */
    int stride, cell_count;
    int offsets[SIDES]; /* 0 where no domino lies that way */
    uint8_t *partners;
    int32_t *labels; /* of white cell c at c / 2 */
    int32_t *queue, *actives, *sinks;
    int active_count, sink_count;
    uint64_t visits;
};

/* False unless a maximum matching answers the problem. */
static bool find_shapes(struct matcher *it, const struct om_facts *facts)
{
    const omino_pieces *pieces = facts->problem->pieces;
    it->shapes[0] = it->shapes[1] = it->single = -1;
    for (int index = 0; index < pieces->shape_count; index++) {
        const struct om_shape *shape = &pieces->shapes[index];
        if (!facts->stock[pieces->piece_of_shape[index]])
            continue;
        if (shape->width * shape->height > 2)
            return false;
        *(shape->cell_count == 1 ? &it->single : &it->shapes[shape->height - 1]) = index;
    }
    if (it->shapes[0] < 0 || it->shapes[1] < 0)
        return it->shapes[0] != it->shapes[1];
    int across = pieces->piece_of_shape[it->shapes[0]],
        down = pieces->piece_of_shape[it->shapes[1]];
    return across == down || (!om_can_run_out(facts->problem, facts->cells, across) &&
                              !om_can_run_out(facts->problem, facts->cells, down));
}

static int cell_at(const struct matcher *it, int x, int y)
{
    return (y + 1) * it->stride + x;
}

static bool set_up(struct matcher *it, struct om_pool *pool)
{
    const omino_grid *target = it->inquiry->problem->target;
    it->stride = (target->width + 1) | 1;
    it->cell_count = it->stride * (target->height + 2);
    for (int side = 0; side < SIDES; side++)
        if (it->shapes[side / 2] >= 0)
            it->offsets[side] = (side < DOWN ? 1 : it->stride) * (side & 1 ? -1 : 1);
    OM_POOL_NEW(pool, it->partners, it->cell_count);
    int32_t **halves[] = {&it->labels, &it->queue, &it->actives, &it->sinks};
    for (size_t i = 0; i < sizeof halves / sizeof *halves; i++)
        OM_POOL_NEW(pool, *halves[i], it->cell_count / 2 + 2);
    if (pool->failed)
        return false;
    for (int cell = 0; cell < it->cell_count; cell++)
        it->partners[cell] = NO_CELL;
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++)
            it->partners[cell_at(it, x, y)] = om_grid_get(target, x, y) ? BARE : NO_CELL;
    return true;
}

static inline void match(struct matcher *it, int cell, int side)
{
    it->partners[cell] = side;
    it->partners[cell + it->offsets[side]] = side ^ 1;
}

/* A bit for each side with a bare neighbour. */
static inline unsigned bare_sides(const struct matcher *it, int cell)
{
    unsigned sides = 0;
    for (int side = 0; side < SIDES; side++)
        sides |= ((it->partners[cell + it->offsets[side]] == BARE) & !!it->offsets[side]) << side;
    return sides;
}

/* A cell with one bare neighbour loses nothing by taking it. That may leave others with one. */
static void match_if_forced(struct matcher *it, int start)
{
    int32_t *stack = it->queue, depth = 0, most = it->cell_count / 2 - SIDES;
    for (stack[depth++] = start; depth;) {
        int cell = stack[--depth];
        unsigned sides = it->partners[cell] == BARE ? bare_sides(it, cell) : 0;
        if (!sides || sides & (sides - 1))
            continue;
        match(it, cell, om_lowest_bit(sides));
        int partner = cell + it->offsets[om_lowest_bit(sides)];
        for (sides = bare_sides(it, partner); sides && depth < most; sides &= sides - 1)
            stack[depth++] = partner + it->offsets[om_lowest_bit(sides)];
    }
}

static void match_by_scan(struct matcher *it)
{
    for (int cell = 0; cell < it->cell_count; cell++)
        if (it->partners[cell] == BARE)
            match_if_forced(it, cell);
    for (int cell = 0; cell < it->cell_count; cell++) {
        unsigned sides = it->partners[cell] == BARE ? bare_sides(it, cell) : 0;
        if (!sides)
            continue;
        int pair[2] = {cell, cell + it->offsets[om_lowest_bit(sides)]};
        match(it, cell, om_lowest_bit(sides));
        for (int i = 0; i < 2; i++)
            for (sides = bare_sides(it, pair[i]); sides; sides &= sides - 1)
                match_if_forced(it, pair[i] + it->offsets[om_lowest_bit(sides)]);
    }
    for (int cell = 0; cell < it->cell_count; cell++)
        if (it->partners[cell] == BARE)
            *(cell & 1 ? &it->sinks[it->sink_count++] : &it->actives[it->active_count++]) = cell;
    it->visits += it->cell_count;
}

static bool must_stop(struct matcher *it)
{
    it->inquiry->steps += it->visits / VISITS_PER_STEP;
    it->visits %= VISITS_PER_STEP;
    return om_run_poll(it->inquiry->run);
}

/* Makes the labels exact, by a breadth-first search from the bare white cells. Gives the number of
 * cells that it reached. */
static int relabel_all(struct matcher *it)
{
    int32_t *labels = it->labels, *queue = it->queue, count = 0;
    for (int i = 0; i <= it->cell_count / 2; i++)
        labels[i] = UNREACHABLE;
    for (int i = 0; i < it->sink_count; i++)
        if (it->partners[it->sinks[i]] == BARE) {
            queue[count] = it->sinks[count] = it->sinks[i];
            labels[queue[count++] / 2] = 0;
        }
    it->sink_count = count;
    for (int head = 0; head < count; head++)
        for (int side = 0, white = queue[head]; side < SIDES; side++) {
            int black = white + it->offsets[side], way = it->partners[black];
            int next = way < SIDES ? black + it->offsets[way] : white;
            bool is_new = labels[next >> 1] == UNREACHABLE;
            labels[next >> 1] = is_new ? labels[white >> 1] + 1 : labels[next >> 1];
            queue[count] = next;
            count += is_new;
        }
    it->visits += count + it->cell_count / 32;
    return count;
}

/* Gives the black cell that is bare in its place, or 0. */
static inline int push(struct matcher *it, int black)
{
    int32_t least = UNREACHABLE, second = UNREACHABLE, best = 0;
    for (int side = 0; side < SIDES; side++) {
        int32_t label = it->labels[(black + it->offsets[side]) >> 1];
        second = OM_MIN(second, OM_MAX(label, least));
        best = label < least ? side : best;
        least = OM_MIN(least, label);
    }
    if (least == UNREACHABLE)
        return 0;
    int white = black + it->offsets[best], way = it->partners[white];
    int ousted = way == BARE ? 0 : white + it->offsets[way];
    if (ousted)
        it->partners[ousted] = BARE;
    match(it, black, best);
    it->labels[white >> 1] = second + (second != UNREACHABLE);
    return ousted;
}

/* False if a limit came first. Where dominoes lie only one way, the scan leaves nothing to do. */
static bool maximise(struct matcher *it)
{
    int64_t pushes_left = 0;
    while (it->active_count && it->offsets[RIGHT] && it->offsets[DOWN]) {
        if ((pushes_left <= 0 || it->visits > VISITS_PER_POLL) && must_stop(it))
            return false;
        if (pushes_left <= 0)
            pushes_left = 1 + (relabel_all(it) + it->cell_count / 32) / 2;
        int count = it->active_count;
        it->active_count = 0;
        for (int i = 0; i < count; i++) {
            int ousted = it->actives[it->active_count] = push(it, it->actives[i]);
            it->active_count += ousted != 0;
        }
        pushes_left -= count;
        it->visits += count;
    }
    return true;
}

static omino_tiling *lay_pieces(const struct matcher *it, struct om_pool *pool)
{
    struct om_draft draft;
    if (!om_draft_build(&draft, it->inquiry->problem, pool))
        return NULL;
    for (int y = 0; y < draft.height; y++)
        for (int x = 0; x < draft.width; x++) {
            int way = it->partners[cell_at(it, x, y)];
            if (way == RIGHT || way == DOWN)
                om_draft_lay(&draft, (struct om_placement){x, y, it->shapes[way / 2]});
            if (it->single >= 0 && way != NO_CELL && !*om_draft_at(&draft, x, y))
                om_draft_lay(&draft, (struct om_placement){x, y, it->single});
        }
    return om_draft_cover(&draft);
}

static void note_proof(struct om_inquiry *inquiry)
{
    int64_t errors = inquiry->best->summary.errors;
    om_prove(inquiry, errors);
    inquiry->price_bound = inquiry->score.cost;
    if (errors && !*inquiry->proof.reason)
        snprintf(inquiry->proof.reason, OM_REASON_SIZE,
                 "a maximum matching of neighbours shows that dominoes leave %" PRId64 " bare",
                 errors);
}

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    (void)turn;
    struct matcher it = {inquiry};
    if (!find_shapes(&it, &inquiry->facts))
        return OM_IS_DONE;
    om_run_stage(inquiry->run, "matching", 0);
    struct om_pool pool = {0};
    bool has_memory = set_up(&it, &pool);
    if (has_memory) {
        match_by_scan(&it);
        bool is_maximum = maximise(&it);
        has_memory = om_offer(inquiry, lay_pieces(&it, &pool));
        if (has_memory && is_maximum)
            note_proof(inquiry);
    }
    om_pool_release(&pool);
    return has_memory ? OM_IS_DONE : OM_LACKS_MEMORY;
}

const struct om_cover_method om_by_matching = {take_turn};
