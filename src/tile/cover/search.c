/* The augmenting search: a best-first search for an ejection chain, whose states are sets of holes.
 *
 * A move settles one hole: it gives the hole up, or covers it and lifts the pieces in its way,
 * whose other due cells become holes. The moves of one chain never overlap, so every state is a
 * valid cover, and differs from the first by `loss` errors plus its holes.
 *
 * The board's pieces change only when a chain is accepted. Until then the chain that leads to the
 * current state shows as flags: OM_LOCKED on what it settled, and OM_LIFTED on what it took off.
 *
 * A guided search values each hole at its cell's dual. By weak duality, settling the holes costs at
 * least that much, less any surplus on the pieces that are still to be lifted. */
#include "tile/cover/search.h"

#include "tile/view.h"

#include <string.h>

enum { BUCKETS = 2048, NO_NODE = -1, LEAST_SEEN_BITS = 9 };

/* A node's priority adds up these costs, and the lowest goes first. */
enum { DEPTH_WEIGHT = 3, GUIDED_DEPTH_WEIGHT = 2, VISIT_WEIGHT = 4, LOSS_WEIGHT = 24, JITTER = 8 };

/* A guided search drops a chain that is bound to lose more than this, in 1/OM_OUTLOOK_UNIT. */
enum { MOST_OUTLOOK = OM_OUTLOOK_UNIT * 3 / 4 };

/* The loops are compiled for each. */
enum manner { COVERS, TRADES, IS_GUIDED };

struct kernel {
    int words, size; /* as in om_dimensions */
    enum manner manner;
};

/* What a move changes is a sum over the cells that it covers and the pieces that it lifts. */
typedef uint32_t change __attribute__((vector_size(16)));
enum {
    KEY,   /* the state's hash */
    HOLES, /* due cells that are bare, and not given up */
    LOSS,  /* the errors made, less those removed */
    VISITS /* how often the search has had a hole on those cells; in the upper half, their outlooks
            */
};

struct node {
    int parent, next_in_bucket;
    int cell;        /* the hole that its move settled */
    int holes_at;    /* where hole_lists has its holes, once it has been taken from the queue */
    uint32_t key;    /* a hash of the holes and of the spare cells used */
    uint16_t option; /* OM_BARE gives the hole up */
    uint16_t depth, hole_count;
    int16_t loss;
    uint16_t priority; /* without the visits, which keep rising */
};

/* A piece around the hole, found by the position of its anchor. */
struct victim {
    change lifting;
    uint32_t valued_in, lifted_by; /* stamps */
};

struct om_augmenter {
    struct om_tile_board *board;
    const struct om_catalog *catalog;
    struct om_pool pool;

    struct om_block *block;
    struct om_search_rules rules;
    int64_t *stock;
    int start, most_holes, most_loss, hole_weight, loss_weight;
    uint32_t salt, stamp;
    int accepted;     /* the node that ends the best chain so far, or 0 */
    int equal_chains; /* how many were as good */
    bool gained;

    struct node *nodes;
    int *hole_lists, *route, *lifted;
    size_t node_count, node_capacity, hole_count, hole_capacity;
    size_t route_capacity, lifted_count, lifted_capacity;
    int current; /* the node whose chain the flags show */

    int head[BUCKETS], tail[BUCKETS], lowest_bucket, highest_bucket;
    uint32_t *seen;
    size_t seen_capacity;
    int seen_bits;

    uint64_t *usable;
    change *covering; /* for each near cell */
    int *victim_of, *victim_at_near, *victim_of_option;
    struct victim *victims;
    int victim_count;
};

struct om_augmenter *om_augmenter_new(struct om_tile_board *board)
{
    struct om_augmenter *search = om_allocate(1, sizeof *search);
    if (!search)
        return NULL;
    const struct om_catalog *catalog = board->catalog;
    int side = 4 * catalog->reach + 1;
    search->board = board;
    search->catalog = catalog;
    search->victim_count = side * side + 1; /* the last stands for none */
    search->victim_of_option = om_catalog_offsets(catalog, side, &search->pool);
    OM_POOL_NEW(&search->pool, search->usable, catalog->words);
    OM_POOL_NEW(&search->pool, search->covering, catalog->near_count);
    OM_POOL_NEW(&search->pool, search->victim_of, catalog->near_count);
    OM_POOL_NEW(&search->pool, search->victim_at_near, catalog->near_count);
    OM_POOL_NEW(&search->pool, search->victims, search->victim_count);
    if (search->pool.failed) {
        om_augmenter_free(search);
        return NULL;
    }
    for (int near = 0; near < catalog->near_count; near++)
        search->victim_at_near[near] =
            side * side / 2 + catalog->near[near].y * side + catalog->near[near].x;
    return search;
}

void om_augmenter_free(struct om_augmenter *search)
{
    if (!search)
        return;
    om_pool_release(&search->pool);
    free(search->nodes);
    free(search->hole_lists);
    free(search->route);
    free(search->lifted);
    free(search->seen);
    free(search);
}

/* ---- The queue, and the states seen ---- */

OM_ALWAYS_INLINE void enqueue(struct om_augmenter *search, int node, int priority)
{
    int bucket = OM_MIN(priority, BUCKETS - 1);
    search->nodes[node].next_in_bucket = 0;
    int *link = search->head[bucket] ? &search->nodes[search->tail[bucket]].next_in_bucket
                                     : &search->head[bucket];
    *link = search->tail[bucket] = node;
    search->lowest_bucket = OM_MIN(search->lowest_bucket, bucket);
    search->highest_bucket = OM_MAX(search->highest_bucket, bucket);
}

/* 0 if the queue is empty. */
OM_ALWAYS_INLINE int dequeue(struct om_augmenter *search)
{
    for (; search->lowest_bucket <= search->highest_bucket; search->lowest_bucket++) {
        int node = search->head[search->lowest_bucket];
        if (node) {
            search->head[search->lowest_bucket] = search->nodes[node].next_in_bucket;
            return node;
        }
    }
    return 0;
}

/* The table keeps the last key in each slot. A state that it forgets is only searched twice. */
OM_ALWAYS_INLINE uint32_t *seen_slot(const struct om_augmenter *search, uint32_t key)
{
    return &search->seen[key * 0x9e3779b1U >> (32 - search->seen_bits)];
}

OM_ALWAYS_INLINE uint32_t state_key(uint32_t key, int loss)
{
    return key + (uint32_t)loss * 0x85ebca6bU;
}

static bool size_seen_table(struct om_augmenter *search, int bits)
{
    if (!OM_RESERVE(search->seen, search->seen_capacity, (size_t)1 << bits))
        return false;
    search->seen_bits = bits;
    memset(search->seen, 0, sizeof *search->seen << bits);
    for (size_t i = 0; i < search->node_count; i++) {
        uint32_t key = state_key(search->nodes[i].key, search->nodes[i].loss);
        *seen_slot(search, key) = key;
    }
    return true;
}

/* Makes room for the children of a node, and for the chain that leads to one of them. */
OM_ALWAYS_INLINE bool make_room(struct om_augmenter *search, int depth)
{
    size_t nodes = search->node_count + search->catalog->option_count + 1;
    return OM_RESERVE(search->nodes, search->node_capacity, nodes) &&
           OM_RESERVE(search->route, search->route_capacity, depth + 2) &&
           OM_RESERVE(search->lifted, search->lifted_capacity,
                      (size_t)(depth + 2) * (search->catalog->largest + 1)) &&
           (4 * search->node_count >> search->seen_bits == 0 ||
            size_seen_table(search, search->seen_bits + 2));
}

/* ---- Showing a chain on the board ---- */

OM_ALWAYS_INLINE void toggle_lifted(const struct om_tile_board *board, int cell,
                                    struct kernel kernel)
{
    struct om_footprint piece = om_piece_on(board, cell);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++)
        board->cells[piece.anchor + piece.offsets[k]].flags ^= OM_LIFTED;
}

static inline void restock(struct om_augmenter *search, int option, int copies)
{
    om_restock(search->board, search->stock, option, copies);
}

/* `lifted` is a stack of a cell of each lifted piece, with NO_NODE before those of each move. */
OM_ALWAYS_INLINE void do_move(struct om_augmenter *search, const struct node *node,
                              struct kernel kernel)
{
    const struct om_tile_board *board = search->board;
    search->lifted[search->lifted_count++] = NO_NODE;
    board->cells[node->cell].flags |= OM_LOCKED;
    if (node->option == OM_BARE)
        return;
    restock(search, node->option, -1);
    struct om_footprint piece = om_footprint_of(board, node->cell, node->option);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++) {
        int cell = piece.anchor + piece.offsets[k];
        struct om_tile_cell *it = &board->cells[cell];
        it->flags |= OM_LOCKED;
        if (it->option != OM_BARE && !(it->flags & OM_LIFTED)) {
            toggle_lifted(board, cell, kernel);
            restock(search, it->option, 1);
            search->lifted[search->lifted_count++] = cell;
        }
    }
}

OM_ALWAYS_INLINE void undo_move(struct om_augmenter *search, const struct node *node,
                                struct kernel kernel)
{
    const struct om_tile_board *board = search->board;
    for (int cell; (cell = search->lifted[--search->lifted_count]) != NO_NODE;) {
        toggle_lifted(board, cell, kernel);
        restock(search, board->cells[cell].option, -1);
    }
    board->cells[node->cell].flags &= ~OM_LOCKED;
    if (node->option == OM_BARE)
        return;
    restock(search, node->option, 1);
    struct om_footprint piece = om_footprint_of(board, node->cell, node->option);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++)
        board->cells[piece.anchor + piece.offsets[k]].flags &= ~OM_LOCKED;
}

/* Undoes moves up to the common ancestor, and then does those down to the goal. */
OM_ALWAYS_INLINE void go_to(struct om_augmenter *search, int goal, struct kernel kernel)
{
    const struct node *nodes = search->nodes;
    int from = search->current, to = goal, length = 0;
    while (from != to)
        if (nodes[from].depth >= nodes[to].depth) {
            undo_move(search, &nodes[from], kernel);
            from = nodes[from].parent;
        } else {
            search->route[length++] = to;
            to = nodes[to].parent;
        }
    while (length)
        do_move(search, &nodes[search->route[--length]], kernel);
    search->current = goal;
}

OM_ALWAYS_INLINE void add_hole(struct om_augmenter *search, int cell)
{
    search->hole_lists[search->hole_count] = cell;
    search->hole_count += (search->board->cells[cell].flags & (OM_DUE | OM_LOCKED)) == OM_DUE;
}

OM_ALWAYS_INLINE void add_holes_of_piece(struct om_augmenter *search, int cell,
                                         struct kernel kernel)
{
    struct om_footprint piece = om_piece_on(search->board, cell);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++)
        add_hole(search, piece.anchor + piece.offsets[k]);
}

/* Lists the current node's holes: what is left of its parent's, and of what its move lifted. */
OM_ALWAYS_INLINE bool list_holes(struct om_augmenter *search, struct kernel kernel)
{
    struct node *node = &search->nodes[search->current];
    if (!OM_RESERVE(search->hole_lists, search->hole_capacity,
                    search->hole_count + node->hole_count + 1))
        return false;
    const struct node *parent = &search->nodes[node->parent];
    node->holes_at = (int)search->hole_count;
    for (int i = 0; i < parent->hole_count; i++)
        add_hole(search, search->hole_lists[parent->holes_at + i]);
    for (size_t i = search->lifted_count - 1; search->lifted[i] != NO_NODE; i--)
        add_holes_of_piece(search, search->lifted[i], kernel);
    return true;
}

/* ---- Expanding a node ---- */

OM_ALWAYS_INLINE uint32_t cell_key(const struct om_augmenter *search, int cell)
{
    uint64_t product = (uint64_t)((uint32_t)cell * 0x9e3779b1U ^ search->salt) * 0xd6e8feb9U;
    return (uint32_t)(product ^ product >> 32);
}

OM_ALWAYS_INLINE uint32_t outlook_of(const struct om_augmenter *search, int cell,
                                     struct kernel kernel)
{
    return kernel.manner == IS_GUIDED ? (uint32_t)search->board->outlooks[cell] << 16 : 0;
}

OM_ALWAYS_INLINE change lifting_piece(const struct om_augmenter *search, int cell,
                                      struct kernel kernel)
{
    struct om_footprint piece = om_piece_on(search->board, cell);
    uint32_t key = 0, holes = 0, loss = 0, visits = 0;
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++) {
        int other = piece.anchor + piece.offsets[k];
        struct om_tile_cell it = search->board->cells[other];
        uint32_t due = (it.flags & OM_DUE) != 0;
        key += -due & cell_key(search, other);
        holes += due;
        loss -= !(it.flags & OM_TARGET);
        visits += it.visits + outlook_of(search, other, kernel);
    }
    return (change){key, holes, loss, visits};
}

/* Works out what covering a near cell changes, and which piece that lifts. */
OM_ALWAYS_INLINE void value_near_cell(struct om_augmenter *search, int near, int cell,
                                      uint32_t stamp, struct kernel kernel)
{
    struct om_tile_cell it = search->board->cells[cell];
    uint32_t wanted = it.flags & OM_TARGET, due = (it.flags & OM_DUE) != 0;
    uint32_t lifted = (it.flags & OM_LIFTED) != 0, covered = it.option != OM_BARE;
    uint32_t old_error = due & !covered & !lifted;
    search->covering[near] =
        (change){-(-wanted & cell_key(search, cell)), old_error - due, !wanted - old_error,
                 -(uint32_t)it.visits - (outlook_of(search, cell, kernel) & (old_error - 1))};
    search->victim_of[near] = search->victim_count - 1;
    if (covered & !lifted) {
        int index = search->victim_at_near[near] - search->victim_of_option[it.option];
        struct victim *victim = &search->victims[search->victim_of[near] = index];
        if (victim->valued_in != stamp) {
            victim->valued_in = stamp;
            victim->lifting = lifting_piece(search, cell, kernel);
        }
    }
}

/* Leaves the options that the hole can still take in `usable`, and values the cells they cover. */
OM_ALWAYS_INLINE void survey(struct om_augmenter *search, int hole, uint64_t *usable,
                             struct kernel kernel)
{
    const struct om_tile_board *board = search->board;
    const struct om_catalog *catalog = search->catalog;
    int words = kernel.words, needed = kernel.manner != COVERS && board->overhang ? 0 : OM_TARGET;
    uint32_t stamp = ++search->stamp;
    if (kernel.size) {
        uint64_t touched = 0,
                 open =
                     om_view_from(board, hole, (struct om_tile_cell){.flags = OM_LOCKED | needed},
                                  (struct om_tile_cell){.flags = needed});
        om_options_within(board, hole, open, usable, words);
        OM_FOR_EACH_OPTION (option, usable, words)
            touched |= board->view->cells[option];
        for (; touched; touched &= touched - 1) {
            int near = board->view->near[om_lowest_bit(touched)];
            value_near_cell(search, near, hole + board->near_offsets[near], stamp, kernel);
        }
        return;
    }
    memcpy(usable, om_options_at(board, hole), words * sizeof *usable);
    for (int near = 1; near < catalog->near_count; near++) {
        int flags = board->cells[hole + board->near_offsets[near]].flags;
        uint64_t barred = -(uint64_t)((flags & (OM_LOCKED | needed)) != needed);
        for (int w = 0; w < words; w++)
            usable[w] &= ~(catalog->touching[(size_t)near * words + w] & barred);
    }
    for (int start = 0; start < catalog->near_count; start += 64) {
        uint64_t touched = 0;
        for (int i = 0; i < OM_MIN(64, catalog->near_count - start); i++)
            touched |= (uint64_t)om_sets_meet(
                           usable, catalog->touching + (size_t)(start + i) * words, words)
                       << i;
        for (; touched; touched &= touched - 1) {
            int near = start + om_lowest_bit(touched);
            value_near_cell(search, near, hole + board->near_offsets[near], stamp, kernel);
        }
    }
}

OM_ALWAYS_INLINE change laying(struct om_augmenter *search, int option, struct kernel kernel)
{
    const struct om_option *it = &search->catalog->options[option];
    const uint16_t *cells = search->catalog->near_of + it->near_start;
    uint32_t stamp = ++search->stamp;
    change sum = {0};
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, it); k < size; k++) {
        struct victim *victim = &search->victims[search->victim_of[cells[k]]];
        sum += search->covering[cells[k]] + (victim->lifting & -(victim->lifted_by != stamp));
        victim->lifted_by = stamp;
    }
    return sum;
}

/* Is there a copy left, or does the move itself lift one? */
static bool is_in_stock(const struct om_augmenter *search, int hole, int option)
{
    const struct om_option *options = search->catalog->options;
    if (search->stock[options[option].piece] > 0)
        return true;
    struct om_footprint piece = om_footprint_of(search->board, hole, option);
    for (int k = 0; k < piece.size; k++) {
        struct om_tile_cell it = search->board->cells[piece.anchor + piece.offsets[k]];
        if (it.option != OM_BARE && !(it.flags & OM_LIFTED) &&
            options[it.option].piece == options[option].piece)
            return true;
    }
    return false;
}

/* Keeps the chain that adds the fewest errors, and a random one among equals. */
OM_ALWAYS_INLINE void offer_chain(struct om_augmenter *search, int node, int added_errors)
{
    const struct node *best = &search->nodes[search->accepted];
    int margin = search->accepted ? best->loss + best->hole_count - added_errors : 1;
    search->equal_chains = margin > 0 ? 1 : search->equal_chains + (margin == 0);
    if (margin >= 0 && !om_random_below(&search->block->random, search->equal_chains))
        search->accepted = node;
    search->gained |= added_errors < 0;
}

/* `state` is the sum of all the changes of the child's chain. */
OM_ALWAYS_INLINE void add_child(struct om_augmenter *search, int hole, int option, change state,
                                struct kernel kernel)
{
    int holes = (int)state[HOLES], loss = (int)state[LOSS];
    int visits = (int16_t)state[VISITS], outlook = OM_OUTLOOK_UNIT * loss;
    outlook += kernel.manner == IS_GUIDED ? ((int)state[VISITS] - visits) / (1 << 16) : 0;
    bool trades = kernel.manner != COVERS;
    bool ends = trades ? loss + holes <= 0 : holes == 0;
    bool goes_on = (holes > 0) & (holes <= search->most_holes) & (loss <= search->most_loss);
    goes_on &= kernel.manner != IS_GUIDED || outlook <= MOST_OUTLOOK;
    if (!(ends | goes_on))
        return;
    uint32_t key = state_key(state[KEY], loss), *slot = seen_slot(search, key);
    if (*slot == key && !ends)
        return;
    *slot = key;
    int index = (int)search->node_count++, depth = search->nodes[search->current].depth + 1;
    int priority =
        (search->hole_weight * holes +
         search->loss_weight * OM_MAX(outlook + 3 * OM_OUTLOOK_UNIT, 0) / OM_OUTLOOK_UNIT) /
            16 +
        (kernel.manner == IS_GUIDED ? GUIDED_DEPTH_WEIGHT : DEPTH_WEIGHT) * depth +
        (trades ? (int)(key % JITTER) : 0);
    search->nodes[index] = (struct node){.parent = search->current,
                                         .cell = hole,
                                         .holes_at = NO_NODE,
                                         .key = state[KEY],
                                         .option = option,
                                         .depth = depth,
                                         .hole_count = holes,
                                         .loss = loss,
                                         .priority = OM_MIN(priority, BUCKETS)};
    if (ends)
        offer_chain(search, index, loss + holes);
    if (goes_on)
        enqueue(search, index, priority + VISIT_WEIGHT * visits);
}

/* The hole with the fewest options; among such, the one where the search keeps getting stuck. */
OM_ALWAYS_INLINE int choose_hole(const struct om_augmenter *search, const int *holes, int count,
                                 struct kernel kernel)
{
    const struct om_tile_board *board = search->board;
    int best = holes[0], best_options = 1, best_visits = 0;
    for (int i = 0; i < count && count > 1; i++) {
        int options = 0, visits = 1 + board->cells[holes[i]].visits;
        for (int w = 0; w < kernel.words; w++) {
            uint64_t usable = om_options_at(board, holes[i])[w];
            for (int side = 0; side < OM_SIDES; side++) {
                int flags = board->cells[holes[i] + board->side_offsets[side]].flags;
                usable &= ~(search->catalog->touching[(1 + side) * kernel.words + w] &
                            -(uint64_t)((flags & (OM_LOCKED | OM_TARGET)) != OM_TARGET));
            }
            options += om_bit_count(usable);
        }
        bool better = options * best_visits < best_options * visits;
        best = better ? holes[i] : best;
        best_options = better ? options : best_options;
        best_visits = better ? visits : best_visits;
    }
    return best;
}

OM_ALWAYS_INLINE void expand(struct om_augmenter *search, struct kernel kernel)
{
    struct om_tile_cell *cells = search->board->cells;
    const struct node *node = &search->nodes[search->current];
    const int *holes = search->hole_lists + node->holes_at;
    int hole = choose_hole(search, holes, node->hole_count, kernel);
    uint32_t visits = 0;
    for (int i = 0; i < node->hole_count; i++) {
        cells[holes[i]].visits += cells[holes[i]].visits < UINT8_MAX;
        visits += cells[holes[i]].visits + outlook_of(search, holes[i], kernel);
    }
    change state = {node->key, node->hole_count, node->loss, visits};
    uint64_t registers[2];
    uint64_t *usable = kernel.size ? registers : search->usable;
    survey(search, hole, usable, kernel);
    OM_FOR_EACH_OPTION (option, usable, kernel.words)
        if (!search->stock || is_in_stock(search, hole, option))
            add_child(search, hole, option, state + laying(search, option, kernel), kernel);
    if (kernel.manner != COVERS && search->current)
        add_child(search, hole, OM_BARE,
                  state + (change){-cell_key(search, hole), -1, 1,
                                   -cells[hole].visits - outlook_of(search, hole, kernel)},
                  kernel);
}

/* Moves to the best node in the queue; false if there is none. Holes on well-trodden cells cost
 * more, which drives the search outwards rather than through every rearrangement of one spot. */
OM_ALWAYS_INLINE bool advance(struct om_augmenter *search, struct kernel kernel)
{
    for (int index; (index = dequeue(search));) {
        const struct node *node = &search->nodes[index];
        if (node->holes_at == NO_NODE) {
            go_to(search, index, kernel);
            if (!list_holes(search, kernel)) {
                search->board->out_of_memory = true;
                return false;
            }
        }
        int priority = node->priority, bucket = search->lowest_bucket;
        for (int i = 0; i < node->hole_count; i++)
            priority +=
                VISIT_WEIGHT * search->board->cells[search->hole_lists[node->holes_at + i]].visits;
        if (OM_MIN(priority, BUCKETS - 1) <= bucket + 2 + bucket / 8) {
            go_to(search, index, kernel);
            return true;
        }
        enqueue(search, index, priority);
    }
    return false;
}

OM_ALWAYS_INLINE void explore(struct om_augmenter *search, struct kernel kernel)
{
    struct om_block *block = search->block;
    uint64_t last_step =
        block->steps + (uint64_t)search->rules.budget * search->catalog->steps_per_search;
    do {
        if (!make_room(search, search->nodes[search->current].depth)) {
            search->board->out_of_memory = true;
            break;
        }
        expand(search, kernel);
        block->steps += search->catalog->steps_per_search;
    } while (!search->gained && block->steps < last_step && !om_block_must_stop(block) &&
             search->nodes[search->current].depth < INT16_MAX && advance(search, kernel));
    go_to(search, 0, kernel);
}

OM_ALWAYS_INLINE void explore_by_rules(struct om_augmenter *search, struct om_dimensions dimensions)
{
    if (!search->rules.trades)
        explore(search, (struct kernel){dimensions.words, dimensions.size, COVERS});
    else if (!search->rules.is_guided)
        explore(search, (struct kernel){dimensions.words, dimensions.size, TRADES});
    else
        explore(search, (struct kernel){dimensions.words, dimensions.size, IS_GUIDED});
}

OM_DEFINE_TUNED(tuned_explore, explore_by_rules, struct om_augmenter);

/* ---- A whole search ---- */

/* They were measured on tetrominoes, and are scaled to the pieces' size. */
static void set_limits(struct om_augmenter *search)
{
    int largest = search->catalog->largest, size = OM_MAX(largest, 4);
    bool trades = search->rules.trades, is_guided = search->rules.is_guided;
    search->most_holes = is_guided ? 2 * largest : trades ? largest + largest / 2 : 3 * largest + 1;
    search->most_loss = trades ? size / 4 + (is_guided ? 2 : 0) : -1;
    search->hole_weight = 16 * (is_guided ? 12 : trades ? 32 : 16) / size;
    search->loss_weight = trades ? 16 * LOSS_WEIGHT * 4 / size : 0;
}

/* The first state has the start's piece lifted, if there is one, and its error as a hole. */
static bool begin(struct om_augmenter *search)
{
    const struct kernel any = {search->catalog->words, 0};
    int largest = search->catalog->largest;
    set_limits(search);
    search->salt = (uint32_t)om_random_next(&search->block->random);
    search->accepted = search->current = search->equal_chains = 0;
    search->gained = false;
    search->node_count = search->hole_count = search->lifted_count = 0;
    search->lowest_bucket = BUCKETS;
    search->highest_bucket = 0;
    if (search->stamp > UINT32_MAX / 2) {
        memset(search->victims, 0, search->victim_count * sizeof *search->victims);
        search->stamp = 0;
    }
    if (!size_seen_table(search, LEAST_SEEN_BITS) || !make_room(search, 0) ||
        !OM_RESERVE(search->hole_lists, search->hole_capacity, largest + 1))
        return false;
    struct om_tile_cell *start = &search->board->cells[search->start];
    change state = {cell_key(search, search->start), 1, -1, 0};
    if (start->option == OM_BARE) {
        start->flags |= OM_LIFTED;
        add_hole(search, search->start);
    } else {
        state = lifting_piece(search, search->start, any);
        toggle_lifted(search->board, search->start, any);
        restock(search, start->option, 1);
        add_holes_of_piece(search, search->start, any);
    }
    search->nodes[search->node_count++] =
        (struct node){.key = state[KEY], .hole_count = state[HOLES], .loss = (int)state[LOSS]};
    return true;
}

static void end(struct om_augmenter *search)
{
    struct om_tile_board *board = search->board;
    struct om_tile_cell *start = &board->cells[search->start];
    toggle_lifted(board, search->start, (struct kernel){0});
    start->flags &= ~OM_LIFTED;
    restock(search, start->option, -1);
    for (size_t i = 0; i < search->hole_count; i++)
        board->cells[search->hole_lists[i]].visits = 0;
    for (int bucket = search->lowest_bucket; bucket <= search->highest_bucket; bucket++)
        search->head[bucket] = 0;
    if (search->accepted)
        om_lift_to_stock(board, search->stock, search->start);
    for (int index = search->accepted; index; index = search->nodes[index].parent)
        om_lay(board, search->stock, search->nodes[index].cell, search->nodes[index].option);
}

bool om_augment(struct om_augmenter *search, struct om_block *block, int cell,
                const struct om_search_rules *rules)
{
    search->block = block;
    search->rules = *rules;
    search->stock = block->stock;
    search->start = cell;
    if (!begin(search)) {
        search->board->out_of_memory = true;
        return false;
    }
    if (search->nodes[0].hole_count)
        tuned_explore[search->board->tuning](search);
    end(search);
    return search->gained;
}
