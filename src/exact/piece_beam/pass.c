/* A state has covered all the places before its first bare one, and a move lays a shape there. A
 * layer holds the states with equally many cells covered, and keeps those with the lowest score:
 * the length of the edge between covered and bare cells, less a bonus for each piece that is used.
 * A move that shuts in more cells than the fillers can take is dropped. */
#include "exact/piece_beam/pass.h"

#include "base/bits.h"
#include "base/cpu.h"
#include "base/random.h"

#include <string.h>

enum {
    RING = OM_LARGEST_BEAM_PIECE + 1,
    MOVES_PER_STATE = 3, /* that a layer holds before it drops the worst */
    MANY_FILLERS = 24,   /* with more left, pockets are not worth looking for */
    NOISE_BITS = 6,
    TESTS_PER_STEP = 24,
    TESTS_PER_FLOOD = 12,
    STATES_PER_POLL = 512,
};

/* Its window, its set of forms in stock and its stock follow it. */
struct state {
    uint64_t key; /* of its covered places and its stock */
    int64_t price;
    int32_t place, score, link, owed_area;
    uint64_t words[];
};

struct move {
    uint64_t key;
    int32_t score, rank; /* the rank is the score with some noise */
    int32_t parent, form;
};

struct layer {
    char *states;
    struct move *moves;
    int count, move_count;
    int32_t worst; /* no move of this rank can get in any more */
};

struct link {
    int32_t parent;
    struct om_laid_shape laid;
};

struct runner {
    struct om_beam_pass *pass;
    const struct om_layout *layout;
    size_t state_size;
    int smallest; /* of the real pieces, or 1 if they can reach any pocket */
    int first_filler;
    struct layer layers[RING];
    int ring;
    int32_t *slots;
    int slot_bits;
    struct link *trail;
    size_t trail_count, trail_capacity;
    struct link end; /* the last move of the cheapest tiling; its parent is -1 if there is none */
    int64_t end_price;
    uint64_t tests;
    struct om_pool pool;
};

static struct state *state_at(const struct runner *it, const struct layer *layer, int index)
{
    return (struct state *)(void *)(layer->states + index * it->state_size);
}

static uint16_t *stock_of(const struct om_layout *layout, struct state *state)
{
    return (uint16_t *)(state->words + layout->words + layout->set_words);
}

static bool is_owed(const struct om_region *region, const uint16_t *stock, int piece)
{
    return region->surplus && stock[piece] > region->surplus[piece];
}

/* ---- Windows ---- */

/* Word w of a window that is moved down by 1 to 63 places, or up, where covered places come in. */
OM_ALWAYS_INLINE uint64_t moved_down(const uint64_t *bits, int w, int by, int words)
{
    return bits[w] >> by | (w + 1 < words ? bits[w + 1] << (64 - by) : 0);
}

OM_ALWAYS_INLINE uint64_t moved_up(const uint64_t *bits, int w, int by)
{
    return bits[w] << by | (w ? bits[w - 1] >> (64 - by) : 0);
}

OM_ALWAYS_INLINE void advance(const struct om_layout *layout, struct state *state, int words)
{
    uint64_t *window = state->words;
    while (window[0] & 1 && state->place < layout->place_count) {
        int by = om_lowest_bit(~window[0] | UINT64_C(1) << 63);
        state->place += by;
        const uint64_t *walls = layout->walls + state->place / 64;
        int shift = state->place % 64;
        for (int w = 0; w < words; w++)
            window[w] = moved_down(window, w, by, words) | walls[w] >> shift |
                        walls[w + 1] << 1 << (63 - shift);
    }
}

/* Grows `pocket` through bare places. Gives its size if it closes with fewer than `limit`, or 0. */
OM_ALWAYS_INLINE int flood(uint64_t *pocket, const uint64_t *covered, int line, int limit,
                           int words)
{
    for (int size = 1;;) {
        uint64_t grown[OM_MOST_WINDOW_WORDS];
        for (int w = 0; w < words; w++)
            grown[w] = (pocket[w] | moved_up(pocket, w, 1) | moved_up(pocket, w, line) |
                        moved_down(pocket, w, 1, words) | moved_down(pocket, w, line, words)) &
                       ~covered[w];
        int new_size = 0;
        for (int w = 0; w < words; w++)
            new_size += om_bit_count(pocket[w] = grown[w]);
        if (new_size >= limit || pocket[words - 1] >> (64 - line))
            return 0;
        if (new_size == size)
            return size;
        size = new_size;
    }
}

/* The cells beside a form that it shuts into pockets too small for any piece. */
OM_ALWAYS_INLINE int shut_in(const struct runner *it, const uint64_t *window,
                             const struct om_form *form, int words)
{
    uint64_t covered[OM_MOST_WINDOW_WORDS], seeds[OM_MOST_WINDOW_WORDS];
    for (int w = 0; w < words; w++) {
        covered[w] = window[w] | form->body[w];
        seeds[w] = form->rim[0][w] & ~covered[w];
    }
    int cells = 0;
    for (int first = 0; first < words; first++)
        while (seeds[first]) {
            uint64_t pocket[OM_MOST_WINDOW_WORDS];
            for (int w = 0; w < words; w++)
                pocket[w] = w == first ? seeds[w] & -seeds[w] : 0;
            cells += flood(pocket, covered, it->layout->line, it->smallest, words);
            for (int w = 0; w < words; w++)
                seeds[w] &= ~pocket[w];
        }
    return cells;
}

/* ---- Choosing the moves that are made ---- */

static void drop_twins(struct runner *it, struct layer *layer)
{
    int bits = OM_MIN(it->slot_bits, om_bit_length(2 * layer->move_count)), kept = 0;
    int32_t *slots = memset(it->slots, 0, sizeof *slots << bits); /* from 1 */
    for (int i = 0; i < layer->move_count; i++) {
        struct move move = layer->moves[i];
        size_t slot = move.key * OM_GOLDEN_RATIO >> (64 - bits);
        while (slots[slot] && layer->moves[slots[slot] - 1].key != move.key)
            slot = (slot + 1) & om_low_bits(bits);
        if (!slots[slot])
            layer->moves[(slots[slot] = ++kept) - 1] = move;
        else if (move.rank < layer->moves[slots[slot] - 1].rank)
            layer->moves[slots[slot] - 1] = move;
    }
    layer->move_count = kept;
}

/* Hoare's quickselect. */
static void keep_best(struct runner *it, struct layer *layer)
{
    drop_twins(it, layer);
    struct move *moves = layer->moves;
    int last = it->pass->width - 1;
    if (layer->move_count <= last)
        return;
    for (int low = 0, high = layer->move_count - 1; low < high;) {
        int32_t pivot = moves[last].rank;
        int left = low, right = high;
        while (left <= right) {
            while (moves[left].rank < pivot)
                left++;
            while (moves[right].rank > pivot)
                right--;
            if (left <= right) {
                struct move swapped = moves[left];
                moves[left++] = moves[right];
                moves[right--] = swapped;
            }
        }
        low = right < last ? left : low;
        high = last < left ? right : high;
    }
    layer->move_count = last + 1;
    layer->worst = moves[last].rank;
}

/* ---- Moves ---- */

static struct link link_for(const struct runner *it, const struct state *parent, int form)
{
    const struct om_layout *layout = it->layout;
    return (struct link){parent->link,
                         {form, layout->spots[parent->place] - layout->forms[form].first_offset}};
}

static int64_t price_after(const struct runner *it, const struct state *parent, int piece)
{
    return it->pass->prices ? parent->price + it->pass->prices[piece] : 0;
}

OM_ALWAYS_INLINE void make_move(struct runner *it, struct move move, int covered,
                                struct state *state, int words)
{
    const struct om_layout *layout = it->layout;
    const struct om_form *form = &layout->forms[move.form];
    const struct state *parent =
        state_at(it, &it->layers[(covered - form->size) % it->ring], move.parent);
    memcpy(state, parent, it->state_size);
    it->trail[it->trail_count] = link_for(it, parent, move.form);
    state->link = (int32_t)it->trail_count++;
    state->key = move.key;
    state->score = move.score;
    state->price = price_after(it, parent, form->piece);
    for (int w = 0; w < words; w++)
        state->words[w] |= form->body[w];
    advance(layout, state, words);
    uint16_t *stock = stock_of(layout, state);
    state->owed_area -= is_owed(layout->region, stock, form->piece) ? form->size : 0;
    if (--stock[form->piece] == 0)
        for (int w = 0; w < layout->set_words; w++)
            state->words[words + w] &=
                ~layout->siblings[(size_t)form->piece * layout->set_words + w];
}

/* May the form be laid, whatever its score? */
OM_ALWAYS_INLINE bool is_allowed(struct runner *it, struct state *state, int index, int cells_left,
                                 int words)
{
    const struct om_region *region = it->layout->region;
    const struct om_form *form = &it->layout->forms[index];
    const uint16_t *stock = stock_of(it->layout, state);
    if (state->owed_area > cells_left - (is_owed(region, stock, form->piece) ? 0 : form->size))
        return false;
    if (form->piece >= it->first_filler)
        return om_region_admits(region, &region->shapes[index], it->layout->spots[state->place]);
    int fillers = 0;
    for (int piece = it->first_filler; piece < region->pieces->piece_count; piece++)
        fillers += stock[piece];
    if (it->smallest == 1 || fillers >= MANY_FILLERS)
        return true;
    it->tests += TESTS_PER_FLOOD;
    return shut_in(it, state->words, form, words) <= fillers;
}

OM_ALWAYS_INLINE void try_form(struct runner *it, int covered, int parent, struct state *state,
                               int index, int words)
{
    const struct om_region *region = it->layout->region;
    const struct om_form *form = &it->layout->forms[index];
    int contact = form->sides_behind, next = covered % it->ring + form->size;
    for (int w = 0; w < words; w++)
        contact += om_bit_count(form->rim[0][w] & state->words[w]) +
                   om_bit_count(form->rim[1][w] & state->words[w]);
    int32_t score = state->score + OM_SIDE_UNIT * (form->outline - 2 * contact) -
                    it->pass->bonuses[form->piece];
    struct layer *layer = &it->layers[next - (next >= it->ring ? it->ring : 0)];
    it->tests++;
    if (score >= layer->worst || !is_allowed(it, state, index, region->cell_count - covered, words))
        return;
    if (covered + form->size == region->cell_count) {
        if (price_after(it, state, form->piece) < it->end_price) {
            it->end_price = price_after(it, state, form->piece);
            it->end = link_for(it, state, index);
        }
        return;
    }
    uint64_t key = state->key + form->key * it->layout->keys[state->place];
    key += region->stock[form->piece] == OM_UNLIMITED ? 0 : om_hash(form->piece + 1);
    int32_t noise = (int32_t)(om_hash(key + it->pass->seed) >> (64 - NOISE_BITS));
    layer->moves[layer->move_count++] = (struct move){key, score, score + noise, parent, index};
    if (layer->move_count == MOVES_PER_STATE * it->pass->width)
        keep_best(it, layer);
}

OM_ALWAYS_INLINE void try_forms(struct runner *it, int covered, int parent, struct state *state,
                                int words)
{
    const struct om_layout *layout = it->layout;
    size_t set_words = layout->set_words;
    const uint64_t *rows[8 * OM_MOST_WINDOW_WORDS];
    for (int i = 0; i < layout->byte_count; i++) {
        int byte = layout->bytes[i];
        rows[i] = layout->fitting +
                  (256 * i + (state->words[byte / 8] >> 8 * (byte % 8) & 255)) * set_words;
    }
    for (size_t w = 0; w < set_words; w++) {
        uint64_t forms = state->words[words + w];
        for (int i = 0; i < layout->byte_count; i++)
            forms &= rows[i][w];
        for (; forms; forms &= forms - 1)
            try_form(it, covered, parent, state, 64 * (int)w + om_lowest_bit(forms), words);
    }
    it->tests += TESTS_PER_STEP / 2 + set_words * layout->byte_count / 8;
}

static void note_held_copies(struct runner *it, const struct layer *layer)
{
    struct om_beam_pass *pass = it->pass;
    int pieces = it->layout->region->pieces->piece_count;
    pass->was_full |= layer->count == pass->width;
    if (4 * layer->count < pass->width && layer->count <= pass->holders)
        return;
    uint32_t *restrict held = memset(pass->held, 0, pieces * sizeof *held);
    for (int i = 0; i < layer->count; i++) {
        const uint16_t *stock = stock_of(it->layout, state_at(it, layer, i));
        for (int piece = 0; piece < pieces; piece++)
            held[piece] += stock[piece];
    }
    pass->holders = layer->count;
}

static bool must_stop(struct runner *it)
{
    it->pass->steps += it->tests / TESTS_PER_STEP;
    it->tests %= TESTS_PER_STEP;
    return it->pass->steps > *it->pass->most_steps || om_run_poll(it->pass->run);
}

/* False when memory runs out. */
OM_ALWAYS_INLINE bool take_layers(struct runner *it, int words)
{
    advance(it->layout, state_at(it, it->layers, 0), words);
    for (int covered = 0, states = 0; covered < it->layout->region->cell_count; covered++) {
        struct layer *layer = &it->layers[covered % it->ring];
        if (covered && !layer->move_count)
            continue;
        if (covered) {
            keep_best(it, layer);
            if (!OM_RESERVE(it->trail, it->trail_capacity, it->trail_count + layer->move_count))
                return false;
            for (int i = 0; i < layer->move_count; i++)
                make_move(it, layer->moves[i], covered, state_at(it, layer, i), words);
            *layer = (struct layer){layer->states, layer->moves, layer->move_count, 0, INT32_MAX};
        }
        note_held_copies(it, layer);
        for (int i = 0; i < layer->count; i++) {
            if (++states % STATES_PER_POLL == 0 && must_stop(it))
                return true;
            try_forms(it, covered, i, state_at(it, layer, i), words);
        }
    }
    return true;
}

OM_ALWAYS_INLINE bool take_layers_for_any_window(struct runner *it)
{
    switch (it->layout->words) {
    case 1:
        return take_layers(it, 1);
    case 2:
        return take_layers(it, 2);
    case 3:
        return take_layers(it, 3);
    case 4:
        return take_layers(it, 4);
    default:
        return take_layers(it, OM_MOST_WINDOW_WORDS);
    }
}

#if OM_X86
OM_TARGET_AVX2 static bool take_layers_with_avx2(struct runner *it)
{
    return take_layers_for_any_window(it);
}
#endif

static bool run_layers(struct runner *it)
{
#if OM_X86
    if (om_cpu_level() != OM_CPU_PORTABLE)
        return take_layers_with_avx2(it);
#endif
    return take_layers_for_any_window(it);
}

static void make_first_state(struct runner *it)
{
    const struct om_layout *layout = it->layout;
    const struct om_region *region = layout->region;
    struct state *state = state_at(it, it->layers, 0);
    state->owed_area = (int32_t)OM_MIN(region->owed_area, INT32_MAX);
    memcpy(state->words, layout->walls, layout->words * sizeof *layout->walls);
    for (int form = 0; form < region->shape_count; form++) {
        int piece = layout->forms[form].piece;
        stock_of(layout, state)[piece] = OM_MIN(region->stock[piece], UINT16_MAX);
        state->words[layout->words + form / 64] |= (uint64_t)(region->stock[piece] > 0)
                                                   << form % 64;
    }
    it->layers->count = 1;
    it->trail_count = 1; /* link 0 ends every chain */
}

static bool set_up(struct runner *it)
{
    const struct om_layout *layout = it->layout;
    const struct om_region *region = layout->region;
    int pieces = it->first_filler = region->pieces->piece_count, width = it->pass->width;
    it->smallest = region->joins_at_corners ? 1 : OM_LARGEST_BEAM_PIECE;
    for (const struct om_region_shape *shape = region->shapes;
         shape < region->shapes + region->shape_count; shape++) {
        it->ring = OM_MAX(it->ring, shape->size + 1);
        if (shape->filler)
            it->first_filler = OM_MIN(it->first_filler, shape->piece);
        else
            it->smallest = OM_MIN(it->smallest, shape->size);
    }
    it->state_size = sizeof(struct state) +
                     sizeof(uint64_t) * (layout->words + layout->set_words + (pieces + 3) / 4);
    it->slot_bits = om_bit_length((uint64_t)2 * MOVES_PER_STATE * width);
    OM_POOL_NEW(&it->pool, it->slots, (size_t)1 << it->slot_bits);
    for (struct layer *layer = it->layers; layer < it->layers + it->ring; layer++) {
        layer->states = om_pool_allocate(&it->pool, width, it->state_size);
        OM_POOL_NEW(&it->pool, layer->moves, (size_t)MOVES_PER_STATE * width);
        layer->worst = INT32_MAX;
    }
    if (it->pool.failed)
        return false;
    make_first_state(it);
    return true;
}

bool om_take_beam_pass(struct om_beam_pass *pass)
{
    struct runner it = {pass, pass->layout, .end.parent = -1, .end_price = INT64_MAX};
    pass->holders = pass->laid_count = 0;
    pass->was_full = false;
    bool has_memory = set_up(&it) && run_layers(&it);
    pass->steps +=
        1 + it.tests / TESTS_PER_STEP + (pass->layout->region->cell_count + pass->width) / 16;
    for (struct link link = it.end; link.parent >= 0;
         link = link.parent ? it.trail[link.parent] : (struct link){-1})
        pass->laid[pass->laid_count++] = link.laid;
    free(it.trail);
    om_pool_release(&it.pool);
    return has_memory;
}
