/* Dynamic programming over broken profiles, as in exact/beam/beam.c, but for covers that differ in
 * their costs more than in their errors. Losses alone tell good states from bad, so a state is far
 * cheaper here, and the beam can be wider.
 *
 * Of two states with one profile, that with more bare cells or else more losses goes. A state also
 * counts the copies that it has left, but those do not keep twins apart. */
#include "costs/beam.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "costs/lanes.h"

#include <string.h>

/* A score has the bare cells in its high bits, and the losses, which may be negative, below. */
enum { LOSS_BITS = 50, BINS_PER_OCTAVE_BITS = 3, BINS = 16 << BINS_PER_OCTAVE_BITS };

enum { SLOTS_PER_STATE = 4, MOVES_PER_VECTOR = 4 };

#define BARE_CELL (UINT64_C(1) << LOSS_BITS)
#define IS_GUIDED UINT64_C(1)

typedef uint64_t four_words __attribute__((vector_size(32), aligned(8), may_alias));

struct om_cost_state {
    uint64_t settled[2];
    uint64_t score;
    uint64_t origin; /* its parent in the trail, in the high half; its move; and IS_GUIDED */
};

struct om_cost_link {
    int32_t parent, move;
};

static inline int64_t losses_of(const struct om_cost_state *state)
{
    return (int64_t)(state->score & (BARE_CELL - 1));
}

static inline struct om_cost_link link_of(const struct om_cost_state *state)
{
    return (struct om_cost_link){(int32_t)(state->origin >> 32),
                                 (int32_t)((uint32_t)state->origin >> 1)};
}

static inline struct om_cost_queue *queue_of(struct om_cost_beam *beam, unsigned cell)
{
    return &beam->queues[cell % OM_LENGTH(beam->queues)];
}

/* A slot holds only the last state that came to it, so a few twins both stay. That costs less than
 * the branches of a search would. */
OM_ALWAYS_INLINE bool merge_twins(struct om_cost_beam *beam, struct om_cost_queue *queue)
{
    int bits = om_bit_length(SLOTS_PER_STATE * queue->count);
    if (!OM_RESERVE(beam->slots, beam->slot_capacity, (size_t)1 << bits))
        return false;
    uint32_t *slots = memset(beam->slots, 0, sizeof *slots << bits), kept = 1;
    struct om_cost_state *states = queue->states; /* an empty slot stands for the first */
    for (size_t i = 1; i < queue->count; i++) {
        struct om_cost_state state = states[kept] = states[i];
        uint64_t hash = state.settled[0] + state.settled[1] * 0x2545f4914f6cdd1dU;
        uint32_t *slot = &slots[(hash ^ hash >> 29) * OM_GOLDEN_RATIO >> (64 - bits)];
        uint64_t differences = (states[*slot].settled[0] ^ state.settled[0]) |
                               (states[*slot].settled[1] ^ state.settled[1]);
        *slot += (kept - *slot) & -(uint32_t)(differences != 0);
        kept += differences != 0;
        struct om_cost_state *twin = &states[*slot];
        uint64_t wins = -(uint64_t)(state.score < twin->score);
        twin->score ^= (twin->score ^ state.score) & wins;
        twin->origin ^= (twin->origin ^ state.origin) & wins & ~IS_GUIDED;
        twin->origin |= state.origin & IS_GUIDED;
    }
    beam->states += queue->count;
    queue->count = kept;
    return true;
}

/* On a logarithmic scale, which the bits of a float are. */
static inline int bin_of(int64_t excess)
{
    float real = (float)(excess + 1);
    int32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return (bits >> (23 - BINS_PER_OCTAVE_BITS)) - (127 << BINS_PER_OCTAVE_BITS);
}

/* Gives the most losses that one of them has. A later state with more is unlikely to be kept. */
OM_ALWAYS_INLINE int64_t keep_best(struct om_cost_beam *beam, struct om_cost_queue *queue,
                                   int width)
{
    struct om_cost_state *states = queue->states;
    uint32_t *bins = beam->slots, counts[BINS];
    int64_t least = INT64_MAX, most = 0;
    for (size_t i = 0; i < queue->count; i++) {
        least = OM_MIN(least, losses_of(&states[i]));
        most = OM_MAX(most, losses_of(&states[i]));
    }
    int top = bin_of(most - least), bottom = OM_MAX(top - BINS + 1, 0);
    memset(counts, 0, sizeof counts);
    for (size_t i = 0; i < queue->count; i++)
        counts[bins[i] = OM_MAX(bin_of(losses_of(&states[i]) - least) - bottom, 0)]++;
    int last = top - bottom, room = width - (int)queue->count;
    while ((room += (int)counts[last]) < 0)
        last--;
    size_t kept = 0;
    most = least;
    for (size_t i = 0; i < queue->count; i++) {
        room -= (int)bins[i] == last;
        bool stays = (int)bins[i] < last + (room >= 0);
        most = OM_MAX(most, losses_of(&states[i]) & -(int64_t)stays);
        states[kept] = states[i];
        kept += stays | (states[i].origin & IS_GUIDED);
    }
    queue->count = kept;
    return most;
}

OM_ALWAYS_INLINE bool enqueue(struct om_cost_beam *beam, int cell, struct om_cost_state state)
{
    uint64_t low = state.settled[0], high = state.settled[1];
    for (; !~low; high = 0, cell += 64)
        low = high;
    int step = om_lowest_bit(~low);
    state.settled[0] = low >> step | high << 1 << (63 - step);
    state.settled[1] = high >> step;
    struct om_cost_queue *queue = queue_of(beam, cell + step);
    if (!OM_RESERVE(queue->states, queue->capacity, queue->count + 1))
        return false;
    queue->states[queue->count++] = state;
    return true;
}

/* Gives the state's counters, or NULL if the course has none. */
OM_ALWAYS_INLINE const uint8_t *add_link(struct om_cost_beam *beam,
                                         const struct om_cost_state *state)
{
    const struct om_cost_course *course = beam->course;
    size_t index = beam->trail_count++, size = course->counter_count;
    struct om_cost_link link = beam->trail[index] = link_of(state);
    if (!size)
        return NULL;
    uint8_t *counters =
        memcpy(beam->counters + index * size,
               index ? beam->counters + link.parent * size : course->counters, size);
    for (int i = 0; index && i < OM_LIMITS_PER_SUPPLY; i++)
        counters[course->moves[link.move].counters[i]] -=
            counters[course->moves[link.move].counters[i]] > 0;
    counters[OM_NO_COUNTER] = 1;
    return counters;
}

/* The cells of a cell's moves: the low words of four, and then their high words. */
static bool line_up_moves(struct om_cost_beam *beam, const struct om_cost_move *moves, int count)
{
    int padded = (count + MOVES_PER_VECTOR - 1) / MOVES_PER_VECTOR * MOVES_PER_VECTOR;
    if (!OM_RESERVE(beam->words, beam->word_capacity, 2 * padded))
        return false;
    for (int i = 0; i < padded; i++)
        for (int word = 0; word < 2; word++)
            beam->words[2 * i - i % MOVES_PER_VECTOR + word * MOVES_PER_VECTOR] =
                i < count ? moves[i].cells[word] : 0;
    return true;
}

/* A bit for each of at most 64 moves. */
OM_ALWAYS_INLINE uint64_t fitting_moves(const uint64_t *words, int count, const uint64_t *settled)
{
    const four_words *cells = (const four_words *)words;
    four_words found = {0}, bits = {1, 2, 4, 8};
    for (int i = 0; i < count; i += MOVES_PER_VECTOR, cells += 2, bits <<= MOVES_PER_VECTOR)
        found |= bits & (four_words)(((cells[0] & settled[0]) | (cells[1] & settled[1])) == 0);
    return (found[0] | found[1] | found[2] | found[3]) & om_low_bits(count);
}

/* A state's best move is always tried, so that a place where all lose much ends none. */
OM_ALWAYS_INLINE bool go_on(struct om_cost_beam *beam, int cell, struct om_cost_state state,
                            int64_t ceiling)
{
    const struct om_cost_course *course = beam->course;
    uint64_t parent = (uint64_t)beam->trail_count << 32;
    const uint8_t *counters = add_link(beam, &state);
    int start = course->starts[cell], end = course->starts[cell + 1];
    int guided = state.origin & IS_GUIDED ? course->guide[cell] : -1;
    int64_t room = INT64_MAX;
    for (int first = start; first < end; first += 64)
        for (uint64_t fitting = fitting_moves(beam->words + 2 * (first - start),
                                              OM_MIN(end - first, 64), state.settled);
             fitting; fitting &= fitting - 1) {
            int index = first + om_lowest_bit(fitting);
            const struct om_cost_move *move = &course->moves[index];
            if (move->loss > room && index > guided)
                return true;
            int64_t more = index == end - 1 && !course->surcharges ? BARE_CELL : 0;
            if (!counters || (counters[move->counters[0]] && counters[move->counters[1]]))
                room = ceiling - losses_of(&state);
            else if (!course->surcharges)
                continue;
            else
                for (int i = 0; i < OM_LIMITS_PER_SUPPLY; i++)
                    more += counters[move->counters[i]] ? 0 : course->surcharges[move->counters[i]];
            struct om_cost_state next = {
                {state.settled[0] | move->cells[0], state.settled[1] | move->cells[1]},
                state.score + move->loss + more,
                parent | 2 * index | (index == guided)};
            if (!enqueue(beam, cell, next))
                return false;
        }
    return true;
}

OM_ALWAYS_INLINE bool take_cell(struct om_cost_beam *beam, int cell)
{
    const struct om_cost_course *course = beam->course;
    struct om_cost_queue *queue = queue_of(beam, cell);
    if (!queue->count)
        return true;
    if (!merge_twins(beam, queue))
        return false;
    if (cell == course->cell_count)
        return true;
    bool is_full = queue->count > (size_t)course->width;
    int64_t ceiling = is_full ? keep_best(beam, queue, course->width) : INT64_MAX;
    size_t links = beam->trail_count + queue->count;
    beam->is_complete &= !is_full;
    if (!OM_RESERVE(beam->trail, beam->trail_capacity, links) ||
        !OM_RESERVE(beam->counters, beam->counter_capacity, links * course->counter_count) ||
        !line_up_moves(beam, course->moves + course->starts[cell],
                       course->starts[cell + 1] - course->starts[cell]))
        return false;
    for (size_t i = 0; i < queue->count; i++)
        if (!go_on(beam, cell, queue->states[i], ceiling))
            return false;
    beam->states += queue->count;
    queue->count = 0;
    return true;
}

OM_ALWAYS_INLINE void take_cells(struct om_cost_beam *beam)
{
    for (int cell = 0; cell <= beam->course->cell_count && !beam->lacks_memory; cell++)
        beam->lacks_memory = !take_cell(beam, cell);
}

OM_DEFINE_WIDE(take_cells_wide, take_cells, struct om_cost_beam);

int om_cost_beam_run(struct om_cost_beam *beam, const struct om_cost_course *course,
                     int32_t *chosen)
{
    struct om_cost_queue *first = queue_of(beam, 0), *last = queue_of(beam, course->cell_count);
    if (!OM_RESERVE(first->states, first->capacity, 1))
        return 0;
    first->states[first->count++] =
        (struct om_cost_state){.score = BARE_CELL / 2, .origin = IS_GUIDED};
    beam->course = course;
    beam->trail_count = 0;
    beam->is_complete = true;
    take_cells_wide(beam, beam->cpu);
    if (beam->lacks_memory)
        return 0;
    int count = 0;
    last->count = 0;
    for (struct om_cost_link link = link_of(last->states);; link = beam->trail[link.parent]) {
        chosen[count++] = link.move;
        if (!link.parent)
            return count;
    }
}

void om_cost_beam_release(struct om_cost_beam *beam)
{
    for (int i = 0; i < (int)OM_LENGTH(beam->queues); i++)
        free(beam->queues[i].states);
    free(beam->trail);
    free(beam->counters);
    free(beam->slots);
    free(beam->words);
}
