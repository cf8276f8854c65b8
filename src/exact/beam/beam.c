/* Dynamic programming over broken profiles, with a limit on the states.
 *
 * A state has settled all the cells before some cell, which is still open, and its profile says
 * which later ones are settled too. A move lays a piece on the open cell or leaves it bare, and the
 * new state waits for its own first open cell. Of two states with one profile, the one with more
 * losses can go. So if no cell has more states than the beam is wide, the result is the optimum.
 *
 * Otherwise the states with the best prospects go on: few losses, and few cells ahead that only one
 * or two placements can still cover. */
#include "exact/beam/beam.h"

#include "base/bits.h"
#include "base/cpu.h"
#include "base/memory.h"

#include <string.h>

enum {
    BINS = 1024,
    NO_LINK = -1,
    LONGEST_IDLE_QUEUE = 4096,
    LEAST_TRAIL = 1 << 16,
    TESTS_PER_STEP = 128,
    TESTS_PER_STATE = 48,
    STATES_PER_POLL = 256,
};

/* What counts against a state's prospects, beside its losses. */
enum { PER_FORCED_CELL = OM_LOSS_UNIT / 4, PER_TIGHT_CELL = OM_LOSS_UNIT / 11, PER_DEMERIT = 2 };

typedef uint64_t lanes __attribute__((vector_size(32), aligned(8)));

enum { LANES = 4 };

/* The two words of their profiles. */
struct four_moves {
    lanes low, high;
};

struct state {
    struct om_profile settled;
    int32_t losses;
    uint32_t demerits : 31, is_guided : 1;
    int32_t parent; /* in the trail */
    int32_t move;   /* from there; OM_NO_MOVE if it only left cells bare */
};

struct queue {
    struct state *states;
    size_t count, capacity;
};

/* The moves that led to the states, as a forest. A parent comes before its children. */
struct link {
    int32_t parent, move;
};

struct om_cover_beam {
    struct om_cover_beam_request request;
    const struct om_course *course;
    struct om_cover_beam_outcome outcome;
    unsigned judged;
    bool has_avx2;
    int cell; /* whose states are going on */
    struct queue queues[OM_COURSE_SPAN + 1];

    struct link *trail;
    size_t trail_count, trail_capacity, trail_limit;
    int32_t *flush; /* for each cell, the link of its state with an empty profile, or NO_LINK */
    int32_t *slots, *prospects, *new_places;
    size_t flush_capacity, slot_capacity, prospect_capacity, place_capacity;

    /* The moves that start in the next `horizon` cells, as seen from this one. */
    int horizon;
    struct four_moves *ahead;
    size_t ahead_count, ahead_capacity;
};

struct om_cover_beam *om_cover_beam_new(void)
{
    return om_allocate(1, sizeof(struct om_cover_beam));
}

void om_cover_beam_free(struct om_cover_beam *beam)
{
    if (!beam)
        return;
    for (int i = 0; i <= OM_COURSE_SPAN; i++)
        free(beam->queues[i].states);
    free(beam->trail);
    free(beam->flush);
    free(beam->slots);
    free(beam->prospects);
    free(beam->new_places);
    free(beam->ahead);
    free(beam);
}

static struct queue *queue_of(struct om_cover_beam *beam, int cell)
{
    return &beam->queues[cell % (OM_COURSE_SPAN + 1)];
}

static inline bool is_empty(struct om_profile it)
{
    return !(it.low | it.high);
}

/* ---- The trail ---- */

static void for_each_root(struct om_cover_beam *beam, void (*visit)(int32_t *places, int32_t *link))
{
    for (int cell = 0; cell < beam->cell; cell++)
        if (beam->flush[cell] != NO_LINK)
            visit(beam->new_places, &beam->flush[cell]);
    for (int i = 0; i <= OM_COURSE_SPAN; i++)
        for (size_t k = 0; k < beam->queues[i].count; k++)
            visit(beam->new_places, &beam->queues[i].states[k].parent);
}

static void mark_link(int32_t *places, int32_t *link) // NOLINT(readability-non-const-parameter)
{
    places[*link] = 1;
}

static void move_link(int32_t *places, int32_t *link) // NOLINT(readability-non-const-parameter)
{
    *link = places[*link];
}

/* Mark and compact: nearly all links lead only to states that were dropped. */
static bool compact_trail(struct om_cover_beam *beam)
{
    if (!OM_RESERVE(beam->new_places, beam->place_capacity, beam->trail_count))
        return false;
    int32_t *places = memset(beam->new_places, 0, beam->trail_count * sizeof *places), kept = 0;
    for_each_root(beam, mark_link);
    for (size_t i = beam->trail_count; i-- > 0;)
        places[beam->trail[i].parent] |= places[i];
    for (size_t i = 0; i < beam->trail_count; i++)
        if (places[i]) {
            places[i] = kept;
            beam->trail[kept++] = (struct link){places[beam->trail[i].parent], beam->trail[i].move};
        }
    for_each_root(beam, move_link);
    beam->trail_count = kept;
    beam->trail_limit = OM_MAX(beam->trail_limit, 4 * (size_t)kept);
    return true;
}

static int32_t add_link(struct om_cover_beam *beam, const struct state *state)
{
    if (state->move == OM_NO_MOVE)
        return state->parent;
    beam->trail[beam->trail_count] = (struct link){state->parent, state->move};
    return (int32_t)beam->trail_count++;
}

int om_cover_beam_cover(const struct om_cover_beam *beam, int end, struct om_placement *placements)
{
    if (end >= beam->cell || beam->flush[end] == NO_LINK)
        return -1;
    int count = 0;
    for (int32_t link = beam->flush[end]; link; link = beam->trail[link].parent, count++)
        if (placements)
            placements[count] = om_placement_of(beam->course, beam->trail[link].move);
    return count;
}

/* ---- Choosing the states that go on ---- */

static bool merge_twins(struct om_cover_beam *beam, struct queue *queue)
{
    int bits = om_bit_length(2 * queue->count);
    if (!OM_RESERVE(beam->slots, beam->slot_capacity, (size_t)1 << bits))
        return false;
    int32_t *slots = memset(beam->slots, 0, sizeof *slots << bits), kept = 0; /* from 1 */
    for (size_t i = 0; i < queue->count; i++) {
        struct state state = queue->states[i], *twin = NULL;
        uint64_t hash = (state.settled.low + state.settled.high * 0x2545f4914f6cdd1dU);
        size_t slot = (hash ^ hash >> 29) * OM_GOLDEN_RATIO >> (64 - bits);
        for (; slots[slot]; slot = (slot + 1) & om_low_bits(bits), twin = NULL) {
            twin = &queue->states[slots[slot] - 1];
            if (twin->settled.low == state.settled.low && twin->settled.high == state.settled.high)
                break;
        }
        if (!twin) {
            queue->states[kept] = state;
            slots[slot] = ++kept;
            continue;
        }
        bool is_guided = twin->is_guided | state.is_guided;
        if (state.losses != twin->losses ? state.losses < twin->losses
                                         : state.demerits < twin->demerits)
            *twin = state;
        twin->is_guided = is_guided;
    }
    queue->count = kept;
    return true;
}

static inline struct om_profile shifted_up(struct om_profile it, int by)
{
    return (struct om_profile){it.low << by, it.high << by | it.low >> 1 >> (63 - by)};
}

static bool look_ahead(struct om_cover_beam *beam)
{
    const struct om_course *course = beam->course;
    const int32_t *starts = course->starts + beam->cell;
    int left = course->packing.cell_count - beam->cell;
    beam->horizon = OM_MIN(OM_MIN(left, 64), course->packing.span + 1);
    beam->ahead_count = (starts[beam->horizon] - starts[0] + LANES - 1) / LANES;
    if (!OM_RESERVE(beam->ahead, beam->ahead_capacity, beam->ahead_count + 1))
        return false;
    beam->ahead[(starts[beam->horizon] - starts[0]) / LANES] = (struct four_moves){0};
    for (int step = 0, index = 0; step < beam->horizon; step++)
        for (int move = starts[step]; move < starts[step + 1]; move++, index++) {
            struct om_profile cells = shifted_up(course->moves[move].cells, step);
            beam->ahead[index / LANES].low[index % LANES] = cells.low;
            beam->ahead[index / LANES].high[index % LANES] = cells.high;
        }
    return true;
}

/* The cells that at least one, two and three of the moves that still fit can cover. */
struct coverage {
    uint64_t once, twice, thrice;
};

OM_ALWAYS_INLINE struct coverage coverage_of(const struct om_cover_beam *beam,
                                             struct om_profile settled)
{
    lanes once = {0}, twice = {0}, thrice = {0};
    for (const struct four_moves *it = beam->ahead; it < beam->ahead + beam->ahead_count; it++) {
        lanes cells = it->low & (lanes)(((it->low & settled.low) | (it->high & settled.high)) == 0);
        thrice |= twice & cells;
        twice |= once & cells;
        once |= cells;
    }
    struct coverage all = {0};
    for (int lane = 0; lane < LANES; lane++) {
        all.thrice |= thrice[lane] | (all.twice & once[lane]) | (all.once & twice[lane]);
        all.twice |= twice[lane] | (all.once & once[lane]);
        all.once |= once[lane];
    }
    return all;
}

/* Settles the cells ahead that nothing can cover any more, and gives the state's prospects. */
OM_ALWAYS_INLINE int32_t judge(const struct om_cover_beam *beam, struct state *state)
{
    const struct om_course *course = beam->course;
    struct coverage it = coverage_of(beam, state->settled);
    uint64_t open = ~state->settled.low & om_low_bits(beam->horizon);
    state->settled.low |= open & ~it.once;
    for (uint64_t dead = open & ~it.once; dead; dead &= dead - 1)
        state->losses += course->duals[beam->cell + om_lowest_bit(dead)];
    return state->losses + PER_FORCED_CELL * om_bit_count(open & it.once & ~it.twice) +
           PER_TIGHT_CELL * om_bit_count(open & it.twice & ~it.thrice) +
           PER_DEMERIT * (int32_t)state->demerits;
}

/* Drops the states that cannot be afforded, and notes the prospects of the others. */
OM_ALWAYS_INLINE void judge_each(struct om_cover_beam *beam, struct queue *queue,
                                 struct om_run *run)
{
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        if (++beam->judged % STATES_PER_POLL == 0 && om_run_poll(run))
            break;
        struct state *state = &queue->states[kept];
        *state = queue->states[i];
        beam->prospects[kept] = judge(beam, state);
        kept += state->losses <= beam->request.most_losses;
    }
    queue->count = kept;
}

#if OM_X86
OM_TARGET_AVX2
#endif
static void judge_each_with_avx2(struct om_cover_beam *beam, struct queue *queue,
                                 struct om_run *run)
{
    judge_each(beam, queue, run);
}

static bool judge_all(struct om_cover_beam *beam, struct queue *queue, struct om_run *run)
{
    if (!look_ahead(beam) || !OM_RESERVE(beam->prospects, beam->prospect_capacity, queue->count))
        return false;
    uint64_t tests =
        (beam->ahead_count + TESTS_PER_STATE) * queue->count + LANES * beam->ahead_count;
    beam->outcome.steps += 1 + tests / TESTS_PER_STEP;
    if (beam->has_avx2)
        judge_each_with_avx2(beam, queue, run);
    else
        judge_each(beam, queue, run);
    return true;
}

/* A histogram of the prospects shows where to cut. */
static void keep_best(struct om_cover_beam *beam, struct queue *queue)
{
    int32_t least = INT32_MAX, most = 0, *prospects = beam->prospects;
    for (size_t i = 0; i < queue->count; i++) {
        least = OM_MIN(least, prospects[i]);
        most = OM_MAX(most, prospects[i]);
    }
    int bins = OM_MIN(BINS, 4 * beam->request.width), counts[BINS], last = 0;
    int shift = om_bit_length((most - least) / bins), room = beam->request.width;
    memset(counts, 0, bins * sizeof *counts);
    for (size_t i = 0; i < queue->count; i++)
        counts[(prospects[i] - least) >> shift]++;
    for (; counts[last] < room; last++)
        room -= counts[last];
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        int bin = (prospects[i] - least) >> shift;
        struct state state = queue->states[i];
        queue->states[kept] = state;
        kept +=
            bin < last || (bin == last && room-- > 0) || state.is_guided || is_empty(state.settled);
    }
    queue->count = kept;
    beam->outcome.is_complete = false;
}

/* ---- Moves ---- */

static inline bool enqueue(struct om_cover_beam *beam, struct state state)
{
    struct om_profile it = state.settled;
    int step = ~it.low ? om_lowest_bit(~it.low) : ~it.high ? 64 + om_lowest_bit(~it.high) : 128;
    if (step < 64)
        state.settled =
            (struct om_profile){it.low >> step | it.high << (64 - step), it.high >> step};
    else
        state.settled = (struct om_profile){step < 128 ? it.high >> (step - 64) : 0};
    struct queue *queue = queue_of(beam, beam->cell + step);
    if (!OM_RESERVE(queue->states, queue->capacity, queue->count + 1))
        return false;
    queue->states[queue->count++] = state;
    return true;
}

static bool go_on(struct om_cover_beam *beam, struct state state)
{
    const struct om_course *course = beam->course;
    int cell = beam->cell;
    int32_t link = add_link(beam, &state);
    int64_t slack = beam->request.most_losses - state.losses;
    int guided = state.is_guided ? beam->request.guide[cell] : OM_NO_MOVE - 1;
    if (is_empty(state.settled))
        beam->flush[cell] = link;
    if (cell == course->packing.cell_count)
        return true;
    struct om_profile settled = state.settled;
    for (int index = course->starts[cell]; index < course->starts[cell + 1]; index++) {
        const struct om_move *move = &course->moves[index];
        if (move->loss > slack)
            break;
        if ((move->cells.low & settled.low) | (move->cells.high & settled.high))
            continue;
        struct state next = {{settled.low | move->cells.low, settled.high | move->cells.high},
                             state.losses + move->loss,
                             state.demerits + move->demerit,
                             index == guided,
                             link,
                             index};
        if (!enqueue(beam, next))
            return false;
    }
    int32_t loss = settled.low & 1 ? 0 : course->duals[cell]; /* judge() may have charged it */
    return loss > slack || enqueue(beam, (struct state){{settled.low | 1, settled.high},
                                                        state.losses + loss,
                                                        state.demerits,
                                                        guided == OM_NO_MOVE,
                                                        link,
                                                        OM_NO_MOVE});
}

/* Most states wait for the next cell or two. So large arrays move along with the cell, or else
 * every queue would come to have one. */
static void pass_memory_on(struct queue *done, struct queue *coming)
{
    done->count = 0;
    if (done->capacity <= LONGEST_IDLE_QUEUE)
        return;
    if (done->capacity > coming->capacity) {
        struct queue small = *coming;
        if (small.count)
            memcpy(done->states, small.states, small.count * sizeof *small.states);
        *coming = (struct queue){done->states, small.count, done->capacity};
        *done = small;
    }
    free(done->states);
    *done = (struct queue){0};
}

static bool take_cell(struct om_cover_beam *beam, struct om_run *run)
{
    struct queue *queue = queue_of(beam, beam->cell);
    beam->flush[beam->cell] = NO_LINK;
    if (!queue->count)
        return true;
    if (!merge_twins(beam, queue) || !judge_all(beam, queue, run))
        return false;
    if (queue->count > (size_t)beam->request.width)
        keep_best(beam, queue);
    if ((beam->trail_count > beam->trail_limit && !compact_trail(beam)) ||
        !OM_RESERVE(beam->trail, beam->trail_capacity, beam->trail_count + queue->count))
        return false;
    for (size_t i = 0; i < queue->count; i++)
        if (!go_on(beam, queue->states[i]))
            return false;
    pass_memory_on(queue, queue_of(beam, beam->cell + 2));
    return true;
}

bool om_cover_beam_run(struct om_cover_beam *beam, const struct om_cover_beam_request *request,
                       struct om_run *run, struct om_cover_beam_outcome *outcome)
{
    int cell_count = request->course->packing.cell_count;
    beam->request = *request;
    beam->request.most_losses = OM_MIN(request->most_losses, INT32_MAX / 4);
    beam->course = request->course;
    beam->outcome =
        (struct om_cover_beam_outcome){beam->request.most_losses == request->most_losses};
    beam->cell = 0;
    beam->has_avx2 = om_cpu_level() != OM_CPU_PORTABLE;
    for (int i = 0; i <= OM_COURSE_SPAN; i++)
        beam->queues[i].count = 0;
    struct queue *first = queue_of(beam, 0);
    if (!OM_RESERVE(beam->flush, beam->flush_capacity, cell_count + 1) ||
        !OM_RESERVE(beam->trail, beam->trail_capacity, 1) ||
        !OM_RESERVE(first->states, first->capacity, 1))
        return false;
    beam->trail[0] = (struct link){0, OM_NO_MOVE};
    beam->trail_count = 1;
    beam->trail_limit = OM_MAX(LEAST_TRAIL, (size_t)32 * request->width);
    first->states[first->count++] =
        (struct state){.is_guided = !!request->guide, .move = OM_NO_MOVE};
    for (; beam->cell <= cell_count && beam->outcome.steps < request->most_steps; beam->cell++)
        if (om_run_aborted(run))
            break;
        else if (!take_cell(beam, run))
            return false;
    beam->outcome.is_complete &= beam->cell > cell_count && !om_run_aborted(run);
    *outcome = beam->outcome;
    return true;
}
