/* Dynamic programming over broken profiles, as in exact/beam/beam.c, but for covers that differ in
 * their costs more than in their errors. Losses alone tell good states from bad, so a state is far
 * cheaper here, and the beam can be wider.
 *
 * Of two states with one profile, that with more bare cells or else more losses goes. A state also
 * counts the copies that it has left, but those do not keep twins apart. */
#include "costs/beam.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"
#include "costs/tune.h"

#include <string.h>

/* A score has the bare cells in its high bits, and the losses, which may be negative, below. */
enum { LOSS_BITS = 50, BINS_PER_OCTAVE_BITS = 3, BINS = (LOSS_BITS + 1) << BINS_PER_OCTAVE_BITS };

#define BARE_CELL (UINT64_C(1) << LOSS_BITS)

struct om_cost_state {
    uint64_t settled[2];
    uint64_t score;
    int32_t parent; /* in the trail */
    uint32_t move : 31, is_guided : 1;
};

struct om_cost_link {
    int32_t parent, move;
};

static inline int64_t losses_of(const struct om_cost_state *state)
{
    return (int64_t)(state->score & (BARE_CELL - 1));
}

static inline struct om_cost_queue *queue_of(struct om_cost_beam *beam, unsigned cell)
{
    return &beam->queues[cell % (OM_COST_SPAN + 1)];
}

static bool merge_twins(struct om_cost_beam *beam, struct om_cost_queue *queue)
{
    int bits = om_bit_length(4 * queue->count);
    if (!OM_RESERVE(beam->slots, beam->slot_capacity, (size_t)1 << bits))
        return false;
    int32_t *slots = memset(beam->slots, 0, sizeof *slots << bits), kept = 0; /* from 1 */
    struct om_cost_state *states = queue->states;
    for (size_t i = 0, mask = om_low_bits(bits); i < queue->count; i++) {
        struct om_cost_state state = states[i], *twin = NULL;
        uint64_t hash = state.settled[0] + state.settled[1] * 0x2545f4914f6cdd1dU;
        size_t slot = (hash ^ hash >> 29) * OM_GOLDEN_RATIO >> (64 - bits);
        for (; slots[slot]; slot = (slot + 1) & mask, twin = NULL) {
            twin = &states[slots[slot] - 1];
            if (twin->settled[0] == state.settled[0] && twin->settled[1] == state.settled[1])
                break;
        }
        if (!twin) {
            states[kept] = state;
            slots[slot] = ++kept;
            continue;
        }
        bool is_guided = twin->is_guided | state.is_guided;
        if (state.score < twin->score)
            *twin = state;
        twin->is_guided = is_guided;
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

/* Gives the losses beyond which a state that comes of these is unlikely to be kept. */
static int64_t keep_best(struct om_cost_queue *queue, int width)
{
    struct om_cost_state *states = queue->states;
    int64_t least = INT64_MAX, most = 0;
    for (size_t i = 0; i < queue->count; i++)
        least = OM_MIN(least, losses_of(&states[i]));
    uint16_t counts[BINS] = {0};
    for (size_t i = 0; i < queue->count; i++) {
        uint16_t *count = &counts[bin_of(losses_of(&states[i]) - least)];
        *count += *count < UINT16_MAX;
    }
    int last = 0, room = width;
    for (; counts[last] < room; last++)
        room -= counts[last];
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        int64_t losses = losses_of(&states[i]);
        int bin = bin_of(losses - least);
        bool stays = bin < last || (bin == last && room-- > 0);
        most = stays ? OM_MAX(most, losses) : most;
        states[kept] = states[i];
        kept += stays | states[i].is_guided;
    }
    queue->count = kept;
    static float ce = -1; if (ce < 0) ce = TUNE(CE,0.5);
    return most + (int64_t)((most - least) * ce);
}

static inline bool enqueue(struct om_cost_beam *beam, int cell, struct om_cost_state state)
{
    uint64_t low = state.settled[0], high = state.settled[1];
    int step = ~low ? om_lowest_bit(~low) : ~high ? 64 + om_lowest_bit(~high) : 128;
    state.settled[0] = step < 64 ? low >> step | high << (64 - step) : step < 128 ? high >> (step - 64) : 0;
    state.settled[1] = step < 64 ? high >> step : 0;
    struct om_cost_queue *queue = queue_of(beam, cell + step);
    if (!OM_RESERVE(queue->states, queue->capacity, queue->count + 1))
        return false;
    queue->states[queue->count++] = state;
    return true;
}

/* Gives the state's counters, or NULL if the course has none. */
static const uint8_t *add_link(struct om_cost_beam *beam, const struct om_cost_course *course,
                               const struct om_cost_state *state)
{
    size_t link = beam->trail_count++, size = course->counter_count;
    beam->trail[link] = (struct om_cost_link){state->parent, (int32_t)state->move};
    if (!size)
        return NULL;
    uint8_t *counters = memcpy(beam->counters + link * size,
                               link ? beam->counters + state->parent * size : course->counters, size);
    for (int i = 0; link && i < OM_LIMITS_PER_SUPPLY; i++)
        counters[course->moves[state->move].counters[i]]--;
    counters[OM_NO_COUNTER] = 1;
    return counters;
}

/* A state's best move is always tried, so that a place where all lose much ends none. */
static bool go_on(struct om_cost_beam *beam, const struct om_cost_course *course, int cell,
                  struct om_cost_state state, int64_t ceiling)
{
    int32_t link = (int32_t)beam->trail_count, start = course->starts[cell];
    const uint8_t *counters = add_link(beam, course, &state);
    int guided = state.is_guided ? course->guide[cell] : -1, end = course->starts[cell + 1];
    int64_t room = INT64_MAX;
    for (int first = start; first < end; first += 64) {
        const struct om_cost_move *moves = course->moves + first;
        uint64_t fitting = 0;
        for (int i = OM_MIN(end - first, 64); i-- > 0;)
            fitting = 2 * fitting + !((moves[i].cells[0] & state.settled[0]) | (moves[i].cells[1] & state.settled[1]));
        for (; fitting; fitting &= fitting - 1) {
            int index = first + om_lowest_bit(fitting);
            const struct om_cost_move *move = &course->moves[index];
            if (move->loss > room && index > guided)
                return true;
            if (counters && !(counters[move->counters[0]] && counters[move->counters[1]]))
                continue;
            room = ceiling - losses_of(&state);
            struct om_cost_state next = {
                {state.settled[0] | move->cells[0], state.settled[1] | move->cells[1]},
                state.score + move->loss + (move->supply == OM_NO_SUPPLY) * BARE_CELL,
                link, index, index == guided};
            if (!enqueue(beam, cell, next))
                return false;
        }
    }
    return true;
}

static bool take_cell(struct om_cost_beam *beam, const struct om_cost_course *course, int cell)
{
    struct om_cost_queue *queue = queue_of(beam, cell);
    if (!queue->count)
        return true;
    if (!merge_twins(beam, queue))
        return false;
    if (cell == course->cell_count)
        return true;
    bool is_full = queue->count > (size_t)course->width;
    int64_t ceiling = is_full ? keep_best(queue, course->width) : INT64_MAX;
    size_t links = beam->trail_count + queue->count;
    beam->is_complete &= !is_full;
    if (!OM_RESERVE(beam->trail, beam->trail_capacity, links) ||
        !OM_RESERVE(beam->counters, beam->counter_capacity, links * course->counter_count))
        return false;
    for (size_t i = 0; i < queue->count; i++)
        if (!go_on(beam, course, cell, queue->states[i], ceiling))
            return false;
    beam->states += queue->count;
    queue->count = 0;
    return true;
}

int om_cost_beam_run(struct om_cost_beam *beam, const struct om_cost_course *course, int32_t *chosen)
{
    struct om_cost_queue *first = queue_of(beam, 0), *last = queue_of(beam, course->cell_count);
    if (!OM_RESERVE(first->states, first->capacity, 1))
        return 0;
    first->states[first->count++] = (struct om_cost_state){.score = BARE_CELL / 2, .is_guided = true};
    beam->trail_count = 0;
    beam->is_complete = true;
    for (int cell = 0; cell <= course->cell_count; cell++)
        if (!take_cell(beam, course, cell))
            return 0;
    int count = 0;
    last->count = 0;
    chosen[count++] = (int32_t)last->states->move;
    for (int32_t link = last->states->parent; link; link = beam->trail[link].parent)
        chosen[count++] = beam->trail[link].move;
    return count;
}

void om_cost_beam_release(struct om_cost_beam *beam)
{
    for (int i = 0; i <= OM_COST_SPAN; i++)
        free(beam->queues[i].states);
    free(beam->trail);
    free(beam->counters);
    free(beam->slots);
}
