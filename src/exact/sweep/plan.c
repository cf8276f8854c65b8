/* A state's key tells which cells ahead are covered and how much stock is used. A move, which lays
 * one shape, then only tests some bits of the key and adds a number to it.
 *
 * A key starts with a counter for each limited piece. After those, each cell has a bit from the
 * first move that can cover it until its own step, so keys are as short as the edge allows in any
 * order of the cells.
 *
 * To count only the tilings that a symmetry keeps, cells that it maps onto each other share a bit
 * and a step, and a move lays a shape together with its images, which must not overlap. Exactly
 * one of them covers the step's own cell, so each such set is one move. */
#include "exact/sweep/plan.h"

#include "base/bits.h"

#include <string.h>

enum { MAX_IMAGES = 4, FEWEST_UNTOUCHED_BITS = 12 };

struct counter {
    int32_t bit, width; /* a width of 0: unlimited */
};

/* A move adds 1 at `bit`. */
struct change {
    size_t move;
    int32_t bit;
    bool must_be_clear;
};

struct om_planner {
    const struct om_region *region;
    const struct om_symmetry *symmetry; /* NULL for the identity */
    int32_t next, end;                  /* ranks */
    int32_t *bits;                      /* of each rank, or -1 */
    int32_t counter_bits, bit_count;    /* the counters' bits, and all that have been in use */
    int32_t *free_bits, free_count;
    int32_t holders[64]; /* the rank that had each of the first bits last */
    struct counter *counters;
    uint64_t *first_key, *overflow;
    struct change *changes;
    size_t change_count, change_capacity, move_count;
    struct om_pool pool;
};

/* A single piece is a bit, like a cell. A larger stock is a counter that starts so high that one
 * copy too many carries into its top bit. */
static void lay_out_counters(struct om_planner *planner)
{
    uint32_t bit = 0;
    for (int piece = 0; piece < planner->region->pieces->piece_count; piece++) {
        int64_t stock = planner->region->stock[piece];
        if (stock == 0 || stock == OM_UNLIMITED)
            continue;
        int width = stock == 1 ? 1 : om_bit_length(stock) + 1;
        if (bit % 64 + width > 64)
            bit += 64 - bit % 64;
        planner->counters[piece] = (struct counter){(int32_t)bit, width};
        if (stock > 1) {
            uint64_t most = om_low_bits(width - 1);
            planner->first_key[bit / 64] |= (most - stock) << bit % 64;
            planner->overflow[bit / 64] |= (most + 1) << bit % 64;
        }
        bit += width;
    }
    planner->counter_bits = (int32_t)bit;
}

struct om_planner *om_planner_new(const struct om_region *region)
{
    struct om_planner *planner = om_allocate(1, sizeof *planner);
    if (!planner)
        return NULL;
    planner->region = region;
    OM_POOL_NEW(&planner->pool, planner->bits, region->cell_count);
    OM_POOL_NEW(&planner->pool, planner->free_bits, region->cell_count);
    OM_POOL_NEW(&planner->pool, planner->counters, region->pieces->piece_count);
    OM_POOL_NEW(&planner->pool, planner->first_key, region->pieces->piece_count + 1);
    OM_POOL_NEW(&planner->pool, planner->overflow, region->pieces->piece_count + 1);
    if (planner->pool.failed) {
        om_planner_free(planner);
        return NULL;
    }
    lay_out_counters(planner);
    return planner;
}

void om_planner_free(struct om_planner *planner)
{
    if (!planner)
        return;
    om_pool_release(&planner->pool);
    free(planner->changes);
    free(planner);
}

static int words_for(int32_t bits)
{
    return OM_MAX((bits + 63) / 64, 1);
}

const uint64_t *om_planner_start(struct om_planner *planner, int32_t first, int32_t end,
                                 const struct om_symmetry *symmetry, int *words)
{
    bool moves_cells =
        symmetry && (symmetry->mirrors_x || symmetry->mirrors_y || symmetry->then_swaps);
    planner->symmetry = moves_cells ? symmetry : NULL;
    planner->next = first;
    planner->end = end;
    planner->bit_count = planner->counter_bits;
    planner->free_count = 0;
    for (int32_t rank = first; rank < end; rank++)
        planner->bits[rank] = -1;
    *words = words_for(planner->counter_bits);
    return planner->first_key;
}

/* The least rank among a cell's images, and how many different ones it has. */
static int32_t leader_of(const struct om_planner *planner, int32_t spot, int *image_count)
{
    const struct om_region *region = planner->region;
    int32_t leader = region->ranks[spot];
    *image_count = 1;
    if (!planner->symmetry)
        return leader;
    for (int32_t image = om_moved_spot(region, planner->symmetry, spot); image != spot;
         image = om_moved_spot(region, planner->symmetry, image), ++*image_count)
        leader = OM_MIN(leader, region->ranks[image]);
    return leader;
}

/* Lists the pieces of a laid shape's different images, its own first. */
static int list_images(const struct om_planner *planner, struct om_laid_shape laid, int *pieces)
{
    struct om_laid_shape image = laid;
    int count = 0;
    do {
        pieces[count++] = planner->region->shapes[image.shape].piece;
        if (planner->symmetry)
            image = om_moved_shape(planner->region, planner->symmetry, image);
    } while (count < MAX_IMAGES && (image.shape != laid.shape || image.corner != laid.corner));
    return count;
}

static bool lies_ahead(const struct om_planner *planner, struct om_laid_shape laid)
{
    const struct om_region *region = planner->region;
    const struct om_region_shape *shape = &region->shapes[laid.shape];
    if (!om_region_holds(region, shape, laid.corner))
        return false;
    for (int k = 0; k < shape->size; k++)
        if (region->ranks[laid.corner + shape->offsets[k]] < planner->next)
            return false;
    return true;
}

/* Lists the different leaders of a shape's cells. Gives 0 if one of them is done, or if the
 * shape's images overlap, which shows in their covering too few cells. */
static int list_leaders(const struct om_planner *planner, struct om_laid_shape laid, int images,
                        int32_t *leaders)
{
    const struct om_region_shape *shape = &planner->region->shapes[laid.shape];
    int count = 0, covered = 0;
    for (int k = 0; k < shape->size; k++) {
        int cells, same = planner->symmetry ? 0 : count;
        int32_t leader = leader_of(planner, laid.corner + shape->offsets[k], &cells);
        if (leader < planner->next)
            return 0;
        while (same < count && leaders[same] != leader)
            same++;
        if (same == count) {
            leaders[count++] = leader;
            covered += cells;
        }
    }
    return covered == images * shape->size ? count : 0;
}

static bool stock_allows(const struct om_region *region, const int *pieces, int count)
{
    for (int i = 0; i < count; i++) {
        int copies = 0;
        for (int k = 0; k < count; k++)
            copies += pieces[k] == pieces[i];
        if (copies > region->stock[pieces[i]])
            return false;
    }
    return true;
}

static int32_t bit_of(struct om_planner *planner, int32_t rank)
{
    if (planner->bits[rank] >= 0)
        return planner->bits[rank];
    int32_t bit =
        planner->free_count ? planner->free_bits[--planner->free_count] : planner->bit_count++;
    if (bit < 64)
        planner->holders[bit] = rank;
    return planner->bits[rank] = bit;
}

static bool add_move(struct om_planner *planner, struct om_laid_shape laid)
{
    int pieces[MAX_IMAGES], images = list_images(planner, laid, pieces);
    int32_t leaders[OM_MAX_SHAPE_CELLS];
    int count = list_leaders(planner, laid, images, leaders);
    if (count == 0 || !stock_allows(planner->region, pieces, images))
        return true;
    if (!OM_RESERVE(planner->changes, planner->change_capacity,
                    planner->change_count + count + images))
        return false;
    size_t move = planner->move_count++;
    for (int i = 0; i < count; i++)
        if (leaders[i] != planner->next)
            planner->changes[planner->change_count++] =
                (struct change){move, bit_of(planner, leaders[i]), true};
    for (int i = 0; i < images; i++) {
        struct counter counter = planner->counters[pieces[i]];
        if (counter.width)
            planner->changes[planner->change_count++] =
                (struct change){move, counter.bit, counter.width == 1};
    }
    return true;
}

/* The keys in which a cell is bare and its neighbours are not. False if there can be none yet. */
static bool find_trap(const struct om_planner *planner, int32_t rank, struct om_trap *trap)
{
    int32_t neighbours[4];
    om_region_neighbours(planner->region, planner->region->spots[rank], neighbours);
    trap->pattern = 0;
    for (int side = 0; side < 4; side++) {
        int images;
        int32_t leader = neighbours[side] < 0 ? -1 : leader_of(planner, neighbours[side], &images);
        if (leader <= planner->next)
            continue;
        if (leader == rank || planner->bits[leader] < 0)
            return false;
        trap->pattern |= UINT64_C(1) << planner->bits[leader];
    }
    trap->mask = trap->pattern | UINT64_C(1) << planner->bits[rank];
    return true;
}

/* About half of all states would have a walled-in cell, and be carried along until its step. */
static void list_traps(const struct om_planner *planner, size_t first_change, struct om_step *step)
{
    if (planner->bit_count > 64 || planner->region->smallest_size == 1)
        return;
    uint64_t changed = 0;
    for (size_t i = first_change; i < planner->change_count; i++)
        changed |= UINT64_C(1) << planner->changes[i].bit;
    for (int32_t bit = planner->counter_bits; bit < planner->bit_count; bit++) {
        struct om_trap trap;
        if (step->trap_count < OM_MAX_TRAPS && planner->holders[bit] > planner->next &&
            find_trap(planner, planner->holders[bit], &trap) && trap.mask & changed)
            step->traps[step->trap_count++] = trap;
    }
}

static bool add_step(struct om_planner *planner, struct om_step *step)
{
    const struct om_region *region = planner->region;
    size_t first_change = planner->change_count;
    *step = (struct om_step){planner->bits[planner->next], planner->move_count};
    if (step->bit >= 0) /* the moves start from keys without it, so they may use it anew */
        planner->free_bits[planner->free_count++] = step->bit;
    for (int shape = 0; shape < region->shape_count; shape++)
        for (int k = 0; k < region->shapes[shape].size; k++) {
            struct om_laid_shape laid = {shape, region->spots[planner->next] -
                                                    region->shapes[shape].offsets[k]};
            if (lies_ahead(planner, laid) && !add_move(planner, laid))
                return false;
        }
    step->move_count = planner->move_count - step->first_move;
    list_traps(planner, first_change, step);
    return true;
}

static void remove_bit(uint64_t *mask, int32_t bit)
{
    mask[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

/* Makes the masks of the steps so far, and counts the untouched bits; -1 when memory runs out. */
static int make_masks(const struct om_planner *planner, struct om_pass *pass, bool with_moves)
{
    size_t words = pass->words = words_for(planner->bit_count);
    size_t size = 2 * words * (1 + (with_moves ? planner->move_count : 0));
    if (!OM_RESERVE(pass->masks, pass->mask_capacity, size))
        return -1;
    memset(pass->masks, 0, size * sizeof *pass->masks);
    uint64_t *untouched = pass->masks + words, *moves = untouched + words;
    memcpy(pass->masks, planner->overflow, words_for(planner->counter_bits) * sizeof(uint64_t));
    for (int32_t bit = planner->counter_bits; bit < planner->bit_count; bit++)
        untouched[bit / 64] |= UINT64_C(1) << bit % 64;
    for (int i = 0; i < pass->step_count; i++)
        if (pass->steps[i].bit >= 0)
            remove_bit(untouched, pass->steps[i].bit);
    for (size_t i = 0; i < planner->change_count; i++) {
        struct change change = planner->changes[i];
        remove_bit(untouched, change.bit);
        if (with_moves) {
            uint64_t *clear = moves + 2 * words * change.move + change.bit / 64;
            clear[0] |= (uint64_t)change.must_be_clear << change.bit % 64;
            clear[words] += UINT64_C(1) << change.bit % 64;
        }
    }
    pass->overflow = pass->masks;
    pass->untouched = untouched;
    pass->moves = moves;
    int count = -planner->free_count;
    for (size_t word = 0; word < words; word++)
        count += om_bit_count(untouched[word]);
    return OM_MAX(count, 0);
}

bool om_plan_pass(struct om_planner *planner, bool to_be_split, struct om_pass *pass)
{
    planner->change_count = planner->move_count = 0;
    pass->step_count = pass->growth = pass->cells = 0;
    while (planner->next < planner->end && pass->step_count < OM_MAX_PASS_STEPS) {
        int cells;
        if (leader_of(planner, planner->region->spots[planner->next], &cells) == planner->next) {
            struct om_step *step = &pass->steps[pass->step_count++];
            if (!add_step(planner, step))
                return false;
            pass->cells += cells;
            /* A new key comes from at most one key by each move, and one by none. */
            pass->growth += om_bit_length(step->move_count);
        }
        planner->next++;
        if (to_be_split && pass->step_count &&
            make_masks(planner, pass, false) < FEWEST_UNTOUCHED_BITS)
            break;
    }
    return make_masks(planner, pass, true) >= 0;
}
