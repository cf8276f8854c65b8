/* Compiles the next cells of a sweep into masks.
 *
 * A state's key tells which cells ahead are covered and how much stock is used. A move, which lays
 * one shape, then only tests some bits of the key and adds a number to it.
 *
 * A key starts with a counter for each limited piece. After those, each cell has a bit from the
 * first move that can cover it until its own step, so keys are as short as the edge allows in any
 * order of the cells.
 *
 * To count only the tilings that a symmetry keeps, cells that it maps onto each other share a bit
 * and a step, and a move lays a shape together with its images, which must not overlap. Exactly
 * one of them covers the step's own cell, so each such set is one move. */
#include "exact/sweep/passes.h"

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

struct om_pass_compiler {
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
static void lay_out_counters(struct om_pass_compiler *compiler)
{
    uint32_t bit = 0;
    for (int piece = 0; piece < compiler->region->pieces->piece_count; piece++) {
        int64_t stock = compiler->region->stock[piece];
        if (stock == 0 || stock == OM_UNLIMITED)
            continue;
        int width = stock == 1 ? 1 : om_bit_length(stock) + 1;
        if (bit % 64 + width > 64)
            bit += 64 - bit % 64;
        compiler->counters[piece] = (struct counter){(int32_t)bit, width};
        if (stock > 1) {
            uint64_t most = om_low_bits(width - 1);
            compiler->first_key[bit / 64] |= (most - stock) << bit % 64;
            compiler->overflow[bit / 64] |= (most + 1) << bit % 64;
        }
        bit += width;
    }
    compiler->counter_bits = (int32_t)bit;
}

struct om_pass_compiler *om_pass_compiler_new(const struct om_region *region)
{
    struct om_pass_compiler *compiler = om_allocate(1, sizeof *compiler);
    if (!compiler)
        return NULL;
    compiler->region = region;
    OM_POOL_NEW(&compiler->pool, compiler->bits, region->cell_count);
    OM_POOL_NEW(&compiler->pool, compiler->free_bits, region->cell_count);
    OM_POOL_NEW(&compiler->pool, compiler->counters, region->pieces->piece_count);
    OM_POOL_NEW(&compiler->pool, compiler->first_key, region->pieces->piece_count + 1);
    OM_POOL_NEW(&compiler->pool, compiler->overflow, region->pieces->piece_count + 1);
    if (compiler->pool.failed) {
        om_pass_compiler_free(compiler);
        return NULL;
    }
    lay_out_counters(compiler);
    return compiler;
}

void om_pass_compiler_free(struct om_pass_compiler *compiler)
{
    if (!compiler)
        return;
    om_pool_release(&compiler->pool);
    free(compiler->changes);
    free(compiler);
}

static int words_for(int32_t bits)
{
    return OM_MAX((bits + 63) / 64, 1);
}

const uint64_t *om_pass_compiler_start(struct om_pass_compiler *compiler, int32_t first,
                                       int32_t end, const struct om_symmetry *symmetry, int *words)
{
    bool moves_cells =
        symmetry && (symmetry->mirrors_x || symmetry->mirrors_y || symmetry->then_swaps);
    compiler->symmetry = moves_cells ? symmetry : NULL;
    compiler->next = first;
    compiler->end = end;
    compiler->bit_count = compiler->counter_bits;
    compiler->free_count = 0;
    for (int32_t rank = first; rank < end; rank++)
        compiler->bits[rank] = -1;
    *words = words_for(compiler->counter_bits);
    return compiler->first_key;
}

bool om_key_keeps_least_counts(const struct om_pass_compiler *compiler, const uint64_t *key)
{
    const struct om_region *region = compiler->region;
    for (int piece = 0; region->surplus && piece < region->pieces->piece_count; piece++) {
        struct counter it = compiler->counters[piece];
        uint64_t used = (key[it.bit / 64] >> it.bit % 64 & om_low_bits(it.width)) -
                        (compiler->first_key[it.bit / 64] >> it.bit % 64 & om_low_bits(it.width));
        if (region->stock[piece] - (int64_t)used > region->surplus[piece])
            return false;
    }
    return true;
}

/* The least rank among a cell's images, and how many different ones it has. */
static int32_t leader_of(const struct om_pass_compiler *compiler, int32_t spot, int *image_count)
{
    const struct om_region *region = compiler->region;
    int32_t leader = region->ranks[spot];
    *image_count = 1;
    if (!compiler->symmetry)
        return leader;
    for (int32_t image = om_moved_spot(region, compiler->symmetry, spot); image != spot;
         image = om_moved_spot(region, compiler->symmetry, image), ++*image_count)
        leader = OM_MIN(leader, region->ranks[image]);
    return leader;
}

/* Lists the pieces of a laid shape's different images, its own first. */
static int list_images(const struct om_pass_compiler *compiler, struct om_laid_shape laid,
                       int *pieces)
{
    struct om_laid_shape image = laid;
    int count = 0;
    do {
        pieces[count++] = compiler->region->shapes[image.shape].piece;
        if (compiler->symmetry)
            image = om_moved_shape(compiler->region, compiler->symmetry, image);
    } while (count < MAX_IMAGES && (image.shape != laid.shape || image.corner != laid.corner));
    return count;
}

static bool lies_ahead(const struct om_pass_compiler *compiler, struct om_laid_shape laid)
{
    const struct om_region *region = compiler->region;
    const struct om_region_shape *shape = &region->shapes[laid.shape];
    if (!om_region_holds(region, shape, laid.corner) ||
        !om_region_admits(region, shape, laid.corner))
        return false;
    for (int k = 0; k < shape->size; k++)
        if (region->ranks[laid.corner + shape->offsets[k]] < compiler->next)
            return false;
    return true;
}

/* Lists the different leaders of a shape's cells. Gives 0 if one of them is done, or if the
 * shape's images overlap, which shows in their covering too few cells. */
static int list_leaders(const struct om_pass_compiler *compiler, struct om_laid_shape laid,
                        int images, int32_t *leaders)
{
    const struct om_region_shape *shape = &compiler->region->shapes[laid.shape];
    int count = 0, covered = 0;
    for (int k = 0; k < shape->size; k++) {
        int cells, same = compiler->symmetry ? 0 : count;
        int32_t leader = leader_of(compiler, laid.corner + shape->offsets[k], &cells);
        if (leader < compiler->next)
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

static int32_t bit_of(struct om_pass_compiler *compiler, int32_t rank)
{
    if (compiler->bits[rank] >= 0)
        return compiler->bits[rank];
    int32_t bit =
        compiler->free_count ? compiler->free_bits[--compiler->free_count] : compiler->bit_count++;
    if (bit < 64)
        compiler->holders[bit] = rank;
    return compiler->bits[rank] = bit;
}

static bool add_move(struct om_pass_compiler *compiler, struct om_laid_shape laid)
{
    int pieces[MAX_IMAGES], images = list_images(compiler, laid, pieces);
    int32_t leaders[OM_MAX_SHAPE_CELLS];
    int count = list_leaders(compiler, laid, images, leaders);
    if (count == 0 || !stock_allows(compiler->region, pieces, images))
        return true;
    if (!OM_RESERVE(compiler->changes, compiler->change_capacity,
                    compiler->change_count + count + images))
        return false;
    size_t move = compiler->move_count++;
    for (int i = 0; i < count; i++)
        if (leaders[i] != compiler->next)
            compiler->changes[compiler->change_count++] =
                (struct change){move, bit_of(compiler, leaders[i]), true};
    for (int i = 0; i < images; i++) {
        struct counter counter = compiler->counters[pieces[i]];
        if (counter.width)
            compiler->changes[compiler->change_count++] =
                (struct change){move, counter.bit, counter.width == 1};
    }
    return true;
}

/* The keys in which a cell is bare and its neighbours are not. False if there can be none yet. */
static bool find_trap(const struct om_pass_compiler *compiler, int32_t rank, struct om_trap *trap)
{
    int32_t neighbours[4];
    om_region_neighbours(compiler->region, compiler->region->spots[rank], neighbours);
    trap->pattern = 0;
    for (int side = 0; side < 4; side++) {
        int images;
        int32_t leader = neighbours[side] < 0 ? -1 : leader_of(compiler, neighbours[side], &images);
        if (leader <= compiler->next)
            continue;
        if (leader == rank || compiler->bits[leader] < 0)
            return false;
        trap->pattern |= UINT64_C(1) << compiler->bits[leader];
    }
    trap->mask = trap->pattern | UINT64_C(1) << compiler->bits[rank];
    return true;
}

/* About half of all states would have a walled-in cell, and be carried along until its step. */
static void list_traps(const struct om_pass_compiler *compiler, size_t first_change,
                       struct om_step *step)
{
    if (compiler->bit_count > 64 || !om_region_has_pockets(compiler->region))
        return;
    uint64_t changed = 0;
    for (size_t i = first_change; i < compiler->change_count; i++)
        changed |= UINT64_C(1) << compiler->changes[i].bit;
    for (int32_t bit = compiler->counter_bits; bit < compiler->bit_count; bit++) {
        struct om_trap trap;
        if (step->trap_count < OM_MAX_TRAPS && compiler->holders[bit] > compiler->next &&
            find_trap(compiler, compiler->holders[bit], &trap) && trap.mask & changed)
            step->traps[step->trap_count++] = trap;
    }
}

static bool add_step(struct om_pass_compiler *compiler, struct om_step *step)
{
    const struct om_region *region = compiler->region;
    size_t first_change = compiler->change_count;
    *step = (struct om_step){compiler->bits[compiler->next], compiler->move_count};
    if (step->bit >= 0) /* the moves start from keys without it, so they may use it anew */
        compiler->free_bits[compiler->free_count++] = step->bit;
    for (int shape = 0; shape < region->shape_count; shape++)
        for (int k = 0; k < region->shapes[shape].size; k++) {
            struct om_laid_shape laid = {shape, region->spots[compiler->next] -
                                                    region->shapes[shape].offsets[k]};
            if (lies_ahead(compiler, laid) && !add_move(compiler, laid))
                return false;
        }
    step->move_count = compiler->move_count - step->first_move;
    list_traps(compiler, first_change, step);
    return true;
}

static void remove_bit(uint64_t *mask, int32_t bit)
{
    mask[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

/* Makes the masks of the steps so far, and counts the untouched bits; -1 when memory runs out. */
static int make_masks(const struct om_pass_compiler *compiler, struct om_pass *pass,
                      bool with_moves)
{
    size_t words = pass->words = words_for(compiler->bit_count);
    size_t size = 2 * words * (1 + (with_moves ? compiler->move_count : 0));
    if (!OM_RESERVE(pass->masks, pass->mask_capacity, size))
        return -1;
    memset(pass->masks, 0, size * sizeof *pass->masks);
    uint64_t *untouched = pass->masks + words, *moves = untouched + words;
    memcpy(pass->masks, compiler->overflow, words_for(compiler->counter_bits) * sizeof(uint64_t));
    for (int32_t bit = compiler->counter_bits; bit < compiler->bit_count; bit++)
        untouched[bit / 64] |= UINT64_C(1) << bit % 64;
    for (int i = 0; i < pass->step_count; i++)
        if (pass->steps[i].bit >= 0)
            remove_bit(untouched, pass->steps[i].bit);
    for (size_t i = 0; i < compiler->change_count; i++) {
        struct change change = compiler->changes[i];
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
    int count = -compiler->free_count;
    for (size_t word = 0; word < words; word++)
        count += om_bit_count(untouched[word]);
    return OM_MAX(count, 0);
}

bool om_compile_pass(struct om_pass_compiler *compiler, bool to_be_split, struct om_pass *pass)
{
    compiler->change_count = compiler->move_count = 0;
    pass->step_count = pass->growth = pass->cells = 0;
    while (compiler->next < compiler->end && pass->step_count < OM_MAX_PASS_STEPS) {
        int cells;
        if (leader_of(compiler, compiler->region->spots[compiler->next], &cells) ==
            compiler->next) {
            struct om_step *step = &pass->steps[pass->step_count++];
            if (!add_step(compiler, step))
                return false;
            pass->cells += cells;
            /* A new key comes from at most one key by each move, and one by none. */
            pass->growth += om_bit_length(step->move_count);
        }
        compiler->next++;
        if (to_be_split && pass->step_count &&
            make_masks(compiler, pass, false) < FEWEST_UNTOUCHED_BITS)
            break;
    }
    return make_masks(compiler, pass, true) >= 0;
}
