/* Constraint propagation on the placements of one window.
 *
 * Two rules, both of which hold in every perfect tiling, run until little changes.
 *
 * Neighbours: a cell is covered by one of its options, so a placement on its neighbour that clashes
 * with all of them cannot be used.
 *
 * Heights (see flux.h): corners whose difference is known form a class in a union-find. Within a
 * class, an option must give the known rise. Between two classes, it must give a rise that every
 * other cell between the same two allows. When only one is left, the classes join. */
#include "tile/prune/prune.h"

#include "base/random.h"

#include <string.h>

enum {
    MOST_OPTIONS_TO_CLASH = 16, /* cells with more hardly ever rule out a neighbour's */
    MOST_ROUNDS = 40,
    LEAST_CELLS_TO_JUDGE = 10000,
    CELLS_PER_IDLE_DROP = 8192, /* a round that drops less than one in this many is the last */
    LEVEL_BITS = 3
};

struct open_cell {
    int cell;
    uint8_t cells_to_left; /* modulo the modulus */
    uint8_t own_corners;   /* see corner_node() */
};

struct om_pruner {
    const struct om_catalog *catalog;
    const struct om_flux *flux;
    const struct om_planes *planes;
    const uint64_t *beside;
    uint64_t *sets, *scratch;
    int side_offsets[OM_SIDES];
    int64_t dropped;

    int *queue, queue_length;
    bool *may_queue; /* a certain cell that is not in the queue */

    struct open_cell *open; /* the cells whose corners are not yet all in one class */
    int open_count;
    int32_t *classes; /* parent << LEVEL_BITS | height above it; a root has minus its size */

    uint64_t *pairs; /* open addressing: two classes << 8 | the rises left between them */
    int pair_bits, pair_count;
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

struct om_pruner *om_pruner_new(const struct om_tile_board *board, const uint64_t *table,
                                struct om_planes *planes, struct om_pool *pool)
{
    struct om_pruner *pruner = om_pool_allocate(pool, 1, sizeof *pruner);
    if (!pruner)
        return NULL;
    int cells = 64 * planes->words;
    *pruner = (struct om_pruner){.catalog = board->catalog,
                                 .flux = &board->flux,
                                 .planes = planes,
                                 .beside = table,
                                 .side_offsets = {1, -1, planes->stride, -planes->stride},
                                 .pair_bits = om_bit_length(cells - 1)};
    OM_POOL_NEW(pool, pruner->scratch, OM_SIDES * board->catalog->words);
    OM_POOL_NEW(pool, pruner->queue, cells + 1);
    OM_POOL_NEW(pool, pruner->may_queue, cells);
    OM_POOL_NEW(pool, pruner->open, cells);
    OM_POOL_NEW(pool, pruner->classes, node_count(planes));
    OM_POOL_NEW(pool, pruner->pairs, (size_t)1 << pruner->pair_bits);
    return pool->failed ? NULL : pruner;
}

OM_ALWAYS_INLINE uint64_t *set_at(const struct om_pruner *pruner, int cell,
                                  struct om_dimensions dimensions)
{
    return pruner->sets + (ptrdiff_t)cell * dimensions.words;
}

OM_ALWAYS_INLINE void drop_placement(struct om_pruner *pruner, int cell, int option,
                                     struct om_dimensions dimensions)
{
    const struct om_option *it = &pruner->catalog->options[option];
    const int *offsets = pruner->planes->offsets;
    int anchor = cell - offsets[option], first = it->first, length = pruner->queue_length;
    for (int k = 0; k < OM_SIZE_OF(dimensions, it); k++) {
        int other = anchor + offsets[first + k];
        om_set_remove(set_at(pruner, other, dimensions), first + k);
        pruner->queue[length] = other;
        length += pruner->may_queue[other];
        pruner->may_queue[other] = false;
    }
    pruner->queue_length = length;
    pruner->dropped++;
}

OM_ALWAYS_INLINE void drop_options(struct om_pruner *pruner, int cell, int word, uint64_t options,
                                   struct om_dimensions dimensions)
{
    for (; options; options &= options - 1)
        drop_placement(pruner, cell, 64 * word + om_lowest_bit(options), dimensions);
}

OM_ALWAYS_INLINE void prune_neighbours(struct om_pruner *pruner, int cell,
                                       struct om_dimensions dimensions)
{
    int words = dimensions.words;
    const uint64_t *set = set_at(pruner, cell, dimensions);
    int count = om_set_count(set, words);
    if (count == 0 || count > MOST_OPTIONS_TO_CLASH)
        return;
    uint64_t registers[2 * OM_SIDES];
    uint64_t *allowed = dimensions.size ? registers : pruner->scratch;
    memset(allowed, 0, sizeof *allowed * OM_SIDES * words);
    OM_FOR_EACH_OPTION (option, set, words)
        for (int i = 0; i < OM_SIDES * words; i++)
            allowed[i] |= pruner->beside[(size_t)option * OM_SIDES * words + i];
    uint64_t clashing = 0;
    for (int side = 0; side < OM_SIDES; side++)
        for (int w = 0; w < words; w++)
            clashing |= set_at(pruner, cell + pruner->side_offsets[side], dimensions)[w] &
                        ~allowed[side * words + w];
    for (int side = 0; side < OM_SIDES && clashing; side++) {
        int neighbour = cell + pruner->side_offsets[side];
        for (int w = 0; w < words; w++)
            drop_options(pruner, neighbour, w,
                         set_at(pruner, neighbour, dimensions)[w] & ~allowed[side * words + w],
                         dimensions);
    }
}

OM_ALWAYS_INLINE void drain_queue(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    while (pruner->queue_length) {
        int cell = pruner->queue[--pruner->queue_length];
        pruner->may_queue[cell] = true;
        prune_neighbours(pruner, cell, dimensions);
    }
}

/* Cells that touch only at a corner may belong to different parts, so the lower of the two gets a
 * node of its own for that corner. Bit 0 or 1 of own_corners says so for the top left or right. */
OM_ALWAYS_INLINE int corner_node(const struct om_pruner *pruner, struct open_cell open, int corner)
{
    int vertex = open.cell + (corner & 1) + (corner >> 1) * pruner->planes->stride;
    return 2 * vertex + (open.own_corners >> corner & 1);
}

OM_ALWAYS_INLINE struct corners find_corners(struct om_pruner *pruner, struct open_cell open,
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
            corner < 2 ? level : om_subtract_mod(level, open.cells_to_left, modulus);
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

OM_ALWAYS_INLINE void drop_rises(struct om_pruner *pruner, int cell, int pair, unsigned rises,
                                 struct om_dimensions dimensions)
{
    for (; rises; rises &= rises - 1) {
        size_t trait = 8 * pair + om_lowest_bit(rises);
        const uint64_t *giving = pruner->flux->giving + trait * dimensions.words;
        for (int w = 0; w < dimensions.words; w++)
            drop_options(pruner, cell, w, set_at(pruner, cell, dimensions)[w] & giving[w],
                         dimensions);
    }
}

/* False once the cell has nothing more to tell. */
OM_ALWAYS_INLINE bool prune_by_height(struct om_pruner *pruner, struct open_cell open,
                                      struct om_dimensions dimensions)
{
    int modulus = dimensions.size ? dimensions.size : pruner->flux->modulus;
    const uint64_t *set = set_at(pruner, open.cell, dimensions);
    uint64_t traits = om_traits_of(pruner->flux, set);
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
            drop_rises(pruner, open.cell, pair, rises & ~kept, dimensions);
            traits = om_traits_of(pruner->flux, set);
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

/* A cell with one option shares no placement with the others, so they do not need its corners. */
OM_ALWAYS_INLINE void list_open_cells(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    const struct om_planes *planes = pruner->planes;
    int modulus = dimensions.size ? dimensions.size : pruner->flux->modulus;
    int count = 0, row_words = planes->stride / 64;
    for (int word = 0, before = 0; word < planes->words; word++) {
        before = word % row_words ? before + om_bit_count(planes->wanted[word - 1]) : 0;
        for (uint64_t cells = planes->certain[word]; cells; cells &= cells - 1) {
            int bit = om_lowest_bit(cells), cell = 64 * word + bit;
            unsigned to_left = before + om_bit_count(planes->wanted[word] & om_low_bits(bit));
            int alone = 3 - is_wanted(planes, cell - 1) - 2 * is_wanted(planes, cell + 1);
            pruner->open[count] = (struct open_cell){
                cell, to_left % modulus, is_wanted(planes, cell - planes->stride) ? 0 : alone};
            count += om_set_count(set_at(pruner, cell, dimensions), dimensions.words) > 1;
        }
    }
    pruner->open_count = count;
}

/* Heights repay their cost where cells with a choice just about span the window. With fewer,
 * repairs stay small; with more, there is room to move. The shares are measured for tetrominoes. */
static bool needs_heights(const struct om_pruner *pruner)
{
    const double fewest = 0.64, most = 0.935;
    int cells = 0;
    for (int word = 0; word < pruner->planes->words; word++)
        cells += om_bit_count(pruner->planes->certain[word]);
    return pruner->catalog->smallest != 4 || pruner->catalog->largest != 4 ||
           cells < LEAST_CELLS_TO_JUDGE ||
           (pruner->open_count > fewest * cells && pruner->open_count < most * cells);
}

OM_ALWAYS_INLINE void prune_heights(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    list_open_cells(pruner, dimensions);
    if (!needs_heights(pruner))
        return;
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
            struct open_cell open = pruner->open[round % 2 ? pruner->open_count - 1 - i : i];
            if (prune_by_height(pruner, open, dimensions))
                pruner->open[round % 2 ? pruner->open_count - 1 - kept++ : kept++] = open;
            drain_queue(pruner, dimensions);
        }
        if (round % 2)
            memmove(pruner->open, pruner->open + pruner->open_count - kept,
                    kept * sizeof *pruner->open);
        pruner->open_count = kept;
        if (round > 0 && pruner->dropped <= idle)
            break;
    }
}

OM_ALWAYS_INLINE void prune_window(struct om_pruner *pruner, struct om_dimensions dimensions)
{
    const struct om_planes *planes = pruner->planes;
    memset(pruner->may_queue, 0, (size_t)64 * planes->words);
    for (int word = 0; word < planes->words; word++)
        for (uint64_t cells = planes->certain[word]; cells; cells &= cells - 1) {
            pruner->queue[pruner->queue_length++] = 64 * word + om_lowest_bit(cells);
            drain_queue(pruner, dimensions);
        }
    if (pruner->flux->modulus > 1)
        prune_heights(pruner, dimensions);
}

OM_DEFINE_TUNED(tuned_prune, prune_window, struct om_pruner);

void om_prune(struct om_pruner *pruner, uint64_t *sets)
{
    pruner->sets = sets;
    tuned_prune[pruner->planes->tuning](pruner);
}
