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

#include "tile/cover/search_chain.h"
#include "tile/view.h"

/* A node's priority adds up these costs, and the lowest goes first. */
enum { DEPTH_WEIGHT = 3, GUIDED_DEPTH_WEIGHT = 2, VISIT_WEIGHT = 4, LOSS_WEIGHT = 24, JITTER = 8 };

/* A guided search drops a chain that is bound to lose more than this, in 1/OM_OUTLOOK_UNIT. */
enum { MOST_OUTLOOK = OM_OUTLOOK_UNIT * 3 / 4 };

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
