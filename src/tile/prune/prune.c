/* Constraint propagation on the placements of one window.
 *
 * Two rules, both of which hold in every perfect tiling, run until little changes.
 *
 * Neighbours: a cell is covered by one of its options, so a placement on its neighbour that clashes
 * with all of them cannot be used.
 *
 * Heights (see flux.h): corners whose difference is known form a class in a union-find. Within a
 * class, an option must give the known rise. Between two classes, it must give a rise that every
 * other cell between the same two allows. When only one is left, the classes join.
 *
 * Where they leave much open, probe.c may go on. */
#include "tile/prune/prune.h"

#include "base/random.h"
#include "tile/prune/pruner.h"

enum {
    MOST_ROUNDS = 40,
    LEAST_CELLS_TO_JUDGE = 4000,
    CELLS_PER_IDLE_DROP = 8192, /* a round that drops less than one in this many is the last */
    LEVEL_BITS = 3,
    FIRST_PROBE_DEPTH = 25,
    MOST_PROBE_DEPTH = 400,
};

struct corners {
    int root[OM_CORNERS], level[OM_CORNERS];
};

uint64_t *om_prune_build_table(const struct om_catalog *catalog, struct om_pool *pool)
{
    size_t words = catalog->words;
    uint64_t *table = om_pool_allocate(pool, words * OM_SIDES * catalog->option_count, 8);
    for (int option = 1; table && option < catalog->option_count; option++)
        for (int side = 0; side < OM_SIDES; side++) {
            const struct om_option *it = &catalog->options[option];
            uint64_t *beside = table + words * (OM_SIDES * option + side);
            memset(beside, 0xff, words * sizeof *beside);
            int same_placement = OM_BARE;
            for (int k = 0; k < it->size; k++) {
                struct om_offset cell = catalog->near[catalog->near_of[it->near_start + k]];
                int near = om_catalog_find_near(catalog, cell.x - om_side_steps[side].x,
                                                cell.y - om_side_steps[side].y);
                for (size_t w = 0; w < words && near >= 0; w++)
                    beside[w] &= ~om_options_touching(catalog, near)[w];
                if (near == 0)
                    same_placement = it->first + k;
            }
            om_set_add(beside, same_placement);
        }
    return table;
}

static int node_count(const struct om_planes *planes)
{
    return 2 * planes->stride * (planes->rows + 2);
}

struct om_pruner *om_pruner_new(struct om_tile_board *board, const uint64_t *table,
                                struct om_planes *planes, struct om_pool *pool)
{
    struct om_pruner *pruner = om_pool_allocate(pool, 1, sizeof *pruner);
    if (!pruner)
        return NULL;
    int cells = 64 * planes->words;
    *pruner = (struct om_pruner){.board = board,
                                 .catalog = board->catalog,
                                 .planes = planes,
                                 .pool = pool,
                                 .beside = table,
                                 .side_offsets = {1, -1, planes->stride, -planes->stride},
                                 .pair_bits = om_bit_length(cells - 1)};
    OM_POOL_NEW(pool, pruner->scratch, OM_SIDES * board->catalog->words);
    OM_POOL_NEW(pool, pruner->queue, cells + MOST_PROBE_DEPTH + 1);
    OM_POOL_NEW(pool, pruner->trail,
                OM_LONGEST_TRAIL + (size_t)OM_MAX(board->catalog->largest, OM_SIDES) *
                                       board->catalog->option_count);
    OM_POOL_NEW(pool, pruner->may_queue, cells);
    return pool->failed ? NULL : pruner;
}

/* Cells that touch only at a corner may belong to different parts, so the lower of the two gets a
 * node of its own for that corner. Bit 0 or 1 of own_corners says so for the top left or right. */
OM_ALWAYS_INLINE int corner_node(const struct om_pruner *pruner, struct om_open_cell open,
                                 int corner)
{
    int vertex = open.cell + (corner & 1) + (corner >> 1) * pruner->planes->stride;
    return 2 * vertex + (open.own_corners >> corner & 1);
}

OM_ALWAYS_INLINE struct corners find_corners(struct om_pruner *pruner, struct om_open_cell open,
                                             int modulus)
{
    struct corners corners;
    int32_t *classes = pruner->classes;
    for (int corner = 0; corner < OM_CORNERS; corner++) {
        int node = corner_node(pruner, open, corner), root = node, level = 0;
        for (; classes[root] >= 0; root = classes[root] >> LEVEL_BITS)
            level = om_add_mod(level, classes[root] & ((1 << LEVEL_BITS) - 1), modulus);
        classes[node] = root == node ? classes[node] : root << LEVEL_BITS | level;
        corners.root[corner] = root;
        corners.level[corner] =
            corner < 2 ? level : om_subtract_mod(level, open.weight_to_left, modulus);
    }
    return corners;
}

/* Records that root `to` is `rise` above root `from`. */
OM_ALWAYS_INLINE void join_classes(struct om_pruner *pruner, struct corners *corners, int from,
                                   int to, int rise, int modulus)
{
    int32_t *classes = pruner->classes;
    bool from_is_smaller = classes[from] > classes[to];
    int large = from_is_smaller ? to : from, small = from_is_smaller ? from : to;
    int level = from_is_smaller ? om_subtract_mod(0, rise, modulus) : rise;
    classes[large] += classes[small];
    classes[small] = large << LEVEL_BITS | level;
    for (int corner = 0; corner < OM_CORNERS; corner++) {
        bool moves = corners->root[corner] == small;
        corners->root[corner] = moves ? large : corners->root[corner];
        corners->level[corner] = om_add_mod(corners->level[corner], moves ? level : 0, modulus);
    }
}

/* Intersects the rises that are left from one root to another with `rises`. */
OM_ALWAYS_INLINE unsigned narrow_pair(struct om_pruner *pruner, int from, int to, unsigned rises)
{
    const uint8_t *negated = pruner->flux->negated;
    uint64_t key = (uint64_t)OM_MIN(from, to) << 28 | (uint64_t)OM_MAX(from, to);
    size_t mask = ((size_t)1 << pruner->pair_bits) - 1;
    size_t slot = key * OM_GOLDEN_RATIO >> (64 - pruner->pair_bits);
    while (pruner->pairs[slot] && pruner->pairs[slot] >> 8 != key)
        slot = (slot + 1) & mask;
    unsigned left = from < to ? rises : negated[rises];
    if (pruner->pairs[slot])
        left &= pruner->pairs[slot] & 255;
    else if (om_bit_count(rises) < pruner->flux->modulus && (size_t)pruner->pair_count < mask / 2)
        pruner->pair_count++;
    else
        return rises; /* nothing to learn, or no room: to forget is always sound */
    if (left)
        pruner->pairs[slot] = key << 8 | left;
    return from < to ? left : negated[left];
}

OM_ALWAYS_INLINE void drop_rises(struct om_pruner *pruner, const struct om_flux_table *flux,
                                 int cell, int pair, unsigned rises,
                                 struct om_dimensions dimensions)
{
    for (; rises; rises &= rises - 1) {
        size_t trait = 8 * pair + om_lowest_bit(rises);
        const uint64_t *giving = flux->giving + trait * dimensions.words;
        for (int w = 0; w < dimensions.words; w++)
            om_drop_options(pruner, cell, w, om_set_at(pruner, cell, dimensions)[w] & giving[w],
                            dimensions);
    }
}

/* False once the cell has nothing more to tell. */
OM_ALWAYS_INLINE bool prune_by_height(struct om_pruner *pruner, struct om_open_cell open,
                                      struct om_dimensions dimensions)
{
    int modulus = dimensions.size ? dimensions.size : pruner->flux->modulus;
    const struct om_flux_table *flux = &pruner->flux->tables[dimensions.size ? 0 : open.colour];
    const uint64_t *set = om_set_at(pruner, open.cell, dimensions);
    uint64_t traits = om_traits_of(flux, set);
    struct corners corners = find_corners(pruner, open, modulus);
    for (int pair = 0; pair < OM_CORNER_PAIRS && traits; pair++) {
        int from = om_corner_pairs[pair].from, to = om_corner_pairs[pair].to;
        int from_root = corners.root[from], to_root = corners.root[to];
        int known = om_subtract_mod(corners.level[to], corners.level[from], modulus);
        unsigned rises = om_rises_in(traits, pair), kept = rises;
        if (from_root == to_root) {
            kept &= 1U << known;
        } else if (rises & (rises - 1) && pruner->classes[from_root] < -1 &&
                   pruner->classes[to_root] < -1) {
            kept = om_rises_plus(rises, modulus - known, modulus);
            kept = om_rises_plus(narrow_pair(pruner, from_root, to_root, kept), known, modulus);
        }
        if (kept != rises) {
            drop_rises(pruner, flux, open.cell, pair, rises & ~kept, dimensions);
            traits = om_traits_of(flux, set);
        }
        if (from_root != to_root && kept && !(kept & (kept - 1)))
            join_classes(pruner, &corners, from_root, to_root,
                         om_subtract_mod(om_lowest_bit(kept), known, modulus), modulus);
    }
    const int *root = corners.root;
    return traits && ((root[0] != root[1]) | (root[0] != root[2]) | (root[0] != root[3]));
}

static inline bool is_wanted(const struct om_planes *planes, int cell)
{
    return planes->wanted[cell >> 6] >> (cell & 63) & 1;
}

OM_ALWAYS_INLINE int weight_of(const struct om_pruner *pruner, uint64_t cells, int y,
                               struct om_dimensions dimensions)
{
    return dimensions.size ? om_bit_count(cells) : om_weight_of(pruner->flux, cells, y);
}

/* A cell with one option shares no placement with the others, so they do not need its corners. */
OM_ALWAYS_INLINE void list_open_cells(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    const struct om_planes *planes = pruner->planes;
    int modulus = dimensions.size ? dimensions.size : pruner->flux->modulus;
    int count = 0, row_words = planes->stride / 64;
    for (int word = 0, before = 0; word < planes->words; word++) {
        int y = word / row_words;
        before = word % row_words
                     ? before + weight_of(pruner, planes->wanted[word - 1], y, dimensions)
                     : 0;
        for (uint64_t cells = planes->certain[word]; cells; cells &= cells - 1) {
            int bit = om_lowest_bit(cells), cell = 64 * word + bit;
            unsigned to_left =
                before + weight_of(pruner, planes->wanted[word] & om_low_bits(bit), y, dimensions);
            int alone = 3 - is_wanted(planes, cell - 1) - 2 * is_wanted(planes, cell + 1);
            pruner->open[count] = (struct om_open_cell){
                cell, to_left % modulus, is_wanted(planes, cell - planes->stride) ? 0 : alone,
                om_colour_at(bit, y)};
            count += om_set_count(om_set_at(pruner, cell, dimensions), dimensions.words) > 1;
        }
    }
    pruner->open_count = count;
}

/* Heights and probes repay their cost where cells with a choice just about span the window. With
 * fewer, repairs stay small; with more, there is room to move. Measured for tetrominoes. */
static const double fewest_open = 0.64, most_open = 0.935;

OM_ALWAYS_INLINE void count_cells(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    const struct om_planes *planes = pruner->planes;
    int certain = 0, open = 0, dead = 0;
    for (int word = 0; word < planes->words; word++)
        for (uint64_t cells = planes->certain[word]; cells; cells &= cells - 1) {
            const uint64_t *set = om_set_at(pruner, 64 * word + om_lowest_bit(cells), dimensions);
            int options = om_set_count(set, dimensions.words);
            certain++;
            open += options > 1;
            dead += options == 0;
        }
    pruner->census = (struct om_census){certain, open, dead};
}

OM_DEFINE_TUNED(tuned_count, count_cells, struct om_pruner);

static struct om_census take_census(struct om_pruner *pruner)
{
    tuned_count[pruner->planes->tuning](pruner);
    return pruner->census;
}

/* Is the rule of thumb for tetrominoes of use here? */
static bool can_judge(const struct om_pruner *pruner)
{
    return pruner->catalog->smallest == 4 && pruner->catalog->largest == 4 &&
           !pruner->board->probes;
}

OM_ALWAYS_INLINE void prune_heights(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    list_open_cells(pruner, dimensions);
    memset(pruner->classes, -1, node_count(pruner->planes) * sizeof *pruner->classes);
    int64_t idle = 64 * pruner->planes->words / CELLS_PER_IDLE_DROP;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        /* Old keys are mostly of roots that have since been joined. */
        if (!round || pruner->pair_count > 1 << (pruner->pair_bits - 2)) {
            memset(pruner->pairs, 0, sizeof *pruner->pairs << pruner->pair_bits);
            pruner->pair_count = 0;
        }
        int kept = 0;
        pruner->dropped = 0;
        for (int i = 0; i < pruner->open_count; i++) {
            struct om_open_cell open = pruner->open[round % 2 ? pruner->open_count - 1 - i : i];
            if (prune_by_height(pruner, open, dimensions))
                pruner->open[round % 2 ? pruner->open_count - 1 - kept++ : kept++] = open;
            om_drain_queue(pruner, dimensions);
        }
        if (round % 2)
            memmove(pruner->open, pruner->open + pruner->open_count - kept,
                    kept * sizeof *pruner->open);
        pruner->open_count = kept;
        if (round > 0 && pruner->dropped <= idle)
            break;
    }
}

/* Only a cell that has a choice, or is beside one, can rule anything out. */
OM_ALWAYS_INLINE uint64_t near_choice(const struct om_planes *planes, int word)
{
    const uint64_t *open = planes->open + word;
    int row = planes->stride / 64;
    return *open | *open << 1 | open[-1] >> 63 | *open >> 1 | open[1] << 63 | open[-row] |
           open[row];
}

OM_ALWAYS_INLINE void prune_by_neighbours(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    const struct om_planes *planes = pruner->planes;
    memset(pruner->may_queue, 0, (size_t)64 * planes->words);
    for (int word = 0; word < planes->words; word++)
        for (uint64_t cells = planes->certain[word] & near_choice(planes, word); cells;
             cells &= cells - 1) {
            pruner->queue[pruner->queue_length++] = 64 * word + om_lowest_bit(cells);
            om_drain_queue(pruner, dimensions);
        }
}

OM_DEFINE_TUNED(tuned_neighbours, prune_by_neighbours, struct om_pruner);
OM_DEFINE_TUNED(tuned_heights, prune_heights, struct om_pruner);

/* Most targets never need it. */
static bool make_room_for_heights(struct om_pruner *pruner)
{
    struct om_pool *pool = pruner->pool;
    if (!pruner->open && !pool->failed) {
        OM_POOL_NEW(pool, pruner->open, (size_t)64 * pruner->planes->words);
        OM_POOL_NEW(pool, pruner->classes, node_count(pruner->planes));
        OM_POOL_NEW(pool, pruner->pairs, (size_t)1 << pruner->pair_bits);
    }
    if (pool->failed)
        pruner->board->out_of_memory = true;
    return !pool->failed;
}

static void prune_by_flux(struct om_pruner *pruner, const struct om_flux *flux)
{
    enum om_kernel_variant tuning = pruner->planes->tuning;
    pruner->flux = flux;
    if (flux->modulus > 1 && make_room_for_heights(pruner))
        tuned_heights[tuning == OM_TUNED_TETROMINOES && flux->modulus != 4 ? OM_TUNED_AVX2
                                                                           : tuning](pruner);
}

static bool needs_probes(struct om_pruner *pruner)
{
    struct om_census cells = take_census(pruner);
    return cells.open > fewest_open * cells.certain;
}

void om_prune_by_neighbours(struct om_pruner *pruner, uint64_t *sets)
{
    pruner->sets = sets;
    tuned_neighbours[pruner->planes->tuning](pruner);
}

bool om_has_dead_end(struct om_pruner *pruner)
{
    return take_census(pruner).dead;
}

struct om_pruning om_prune_further(struct om_pruner *pruner)
{
    const struct om_tile_board *board = pruner->board;
    struct om_census cells = can_judge(pruner) ? take_census(pruner) : (struct om_census){0};
    bool is_judged = cells.certain >= LEAST_CELLS_TO_JUDGE;
    bool is_tight = is_judged && cells.open > fewest_open * cells.certain &&
                    cells.open < most_open * cells.certain;
    if (is_tight || !is_judged)
        prune_by_flux(pruner, &board->flux);
    pruner->steps = 0;
    if (board->probes && needs_probes(pruner))
        for (int depth = FIRST_PROBE_DEPTH;
             depth <= MOST_PROBE_DEPTH && om_probe_placements(pruner, depth); depth *= 2) {
            prune_by_flux(pruner, &board->chessboard_flux);
            prune_by_flux(pruner, &board->flux);
        }
    return (struct om_pruning){pruner->steps, is_tight};
}
