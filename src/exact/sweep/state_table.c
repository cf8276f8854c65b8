/* A step gives each state's successors, and adds up the ways of those with the same key in a hash
 * table. Keys are compared whole, so the counts are exact. */
#include "exact/sweep/state_table.h"

#include "base/bits.h"
#include "base/random.h"

#include <string.h>

/* States go through a step in batches: first all their moves are tried, with no branch on the
 * outcome, and then the candidates that this gives are merged into the successors. */
enum { BATCH = 64, BATCHES_PER_POLL = 256, MAX_STATES = 1 << 30 };

void *om_allowance_take(struct om_allowance *allowance, size_t bytes)
{
    bool is_within = atomic_fetch_add(&allowance->taken, bytes) + bytes <= allowance->limit;
    void *memory = is_within ? malloc(bytes) : NULL;
    if (!memory) {
        atomic_fetch_sub(&allowance->taken, bytes);
        atomic_store(&allowance->is_exceeded, true);
    }
    return memory;
}

void om_allowance_free(struct om_allowance *allowance, void *memory, size_t bytes)
{
    atomic_fetch_sub(&allowance->taken, bytes);
    free(memory);
}

static void release(struct om_state_table *table, struct om_buffer *buffer)
{
    om_allowance_free(table->allowance, buffer->data, buffer->bytes);
    *buffer = (struct om_buffer){0};
}

/* Makes room for `bytes`, of which the first `kept` keep their content. */
static bool reserve(struct om_state_table *table, struct om_buffer *buffer, uint64_t bytes,
                    size_t kept)
{
    if (bytes <= buffer->bytes)
        return true;
    if (kept == 0)
        release(table, buffer);
    struct om_buffer grown = {.bytes = (size_t)OM_MIN(bytes + bytes / 2, PTRDIFF_MAX)};
    grown.data = om_allowance_take(table->allowance, grown.bytes);
    if (!grown.data)
        return false;
    if (kept)
        memcpy(grown.data, buffer->data, kept);
    release(table, buffer);
    *buffer = grown;
    return true;
}

void om_state_table_clear(struct om_state_table *table, struct om_record_form form)
{
    table->form = form;
    table->count = 0;
}

void om_state_table_release(struct om_state_table *table)
{
    release(table, &table->records);
    release(table, &table->successors);
    release(table, &table->slots);
    release(table, &table->candidates);
}

static bool must_stop(const struct om_state_table *table)
{
    return atomic_load_explicit(&table->allowance->is_exceeded, memory_order_relaxed) ||
           om_run_aborted(table->run);
}

bool om_state_table_append(struct om_state_table *table, const uint64_t *records, size_t count,
                           struct om_record_form form)
{
    if (count == 0)
        return true;
    uint64_t words = om_record_words(table->form), bytes = words * sizeof *records;
    if (must_stop(table) ||
        !reserve(table, &table->records, (table->count + count) * bytes, table->count * bytes))
        return false;
    uint64_t *to = (uint64_t *)table->records.data + table->count * words;
    table->count += count;
    if (form.key_words == table->form.key_words && form.limbs == table->form.limbs) {
        memcpy(to, records, count * bytes);
        return true;
    }
    memset(to, 0, count * bytes);
    for (; count > 0; count--, to += words, records += om_record_words(form)) {
        om_copy_words(to, records, form.key_words);
        om_copy_words(to + table->form.key_words, records + form.key_words,
                      OM_MIN(form.limbs, table->form.limbs));
    }
    return true;
}

/* A step at work. A slot holds 0, or a successor's index plus 1. A candidate is a key, and then the
 * index of the state that it comes from. */
struct stepper {
    const struct om_step *step;
    const uint64_t *records, *moves, *overflow;
    uint64_t *successors, *candidates;
    uint32_t *slots;
    size_t move_count, successor_count;
    int slot_bits, word;
    uint64_t bit; /* the cell's, within that word of a key */
};

OM_ALWAYS_INLINE size_t slot_of(const uint64_t *key, int key_words, int slot_bits)
{
    uint64_t hash = 0;
    for (int word = 0; word < key_words; word++)
        hash = (hash ^ key[word] ^ key[word] >> 19) * OM_GOLDEN_RATIO + (hash >> 32);
    return hash >> (64 - slot_bits);
}

/* Keeps the slots at most a third full, even if all of the candidates are new. */
static bool make_room(struct om_state_table *table, struct stepper *stepper, size_t candidates)
{
    uint64_t words = om_record_words(table->form), most = stepper->successor_count + candidates;
    if (most > MAX_STATES)
        atomic_store(&table->allowance->is_exceeded, true);
    if (must_stop(table) || !reserve(table, &table->successors, most * words * sizeof(uint64_t),
                                     stepper->successor_count * words * sizeof(uint64_t)))
        return false;
    stepper->successors = table->successors.data;
    if (stepper->slots && 3 * most <= UINT64_C(1) << stepper->slot_bits)
        return true;
    stepper->slot_bits = om_bit_length(OM_MAX(3 * most, 4 * (uint64_t)table->count));
    uint64_t slot_count = UINT64_C(1) << stepper->slot_bits;
    if (!reserve(table, &table->slots, slot_count * sizeof(uint32_t), 0))
        return false;
    stepper->slots = memset(table->slots.data, 0, slot_count * sizeof(uint32_t));
    for (size_t i = 0; i < stepper->successor_count; i++) {
        size_t slot =
            slot_of(stepper->successors + i * words, table->form.key_words, stepper->slot_bits);
        while (stepper->slots[slot])
            slot = (slot + 1) & (slot_count - 1);
        stepper->slots[slot] = (uint32_t)i + 1;
    }
    return true;
}

/* Drops the candidates that wall in a cell, and gives their new end. Keys have one word. */
OM_ALWAYS_INLINE uint64_t *drop_trapped(const struct om_step *step, uint64_t *candidate,
                                        const uint64_t *end)
{
    uint64_t *kept = candidate;
    for (; candidate < end; candidate += 2) {
        uint64_t key = candidate[0], source = candidate[1];
        bool is_free = true;
        for (int i = 0; i < step->trap_count; i++)
            is_free &= (key & step->traps[i].mask) != step->traps[i].pattern;
        kept[0] = key;
        kept[1] = source;
        kept += 2 * (size_t)is_free;
    }
    return kept;
}

/* A state whose cell is covered only loses that bit. Each of the others tries every move. */
OM_ALWAYS_INLINE size_t list_candidates(const struct stepper *stepper, size_t first, size_t end,
                                        int key_words, int limbs)
{
    uint64_t *candidate = stepper->candidates;
    size_t bare[BATCH + 1] = {0}, bare_count = 0, words = (size_t)key_words + limbs;
    int word = key_words == 1 ? 0 : stepper->word;
    for (size_t i = first; i < end; i++) {
        const uint64_t *key = stepper->records + i * words;
        bool is_covered = key[word] & stepper->bit;
        om_copy_words(candidate, key, key_words);
        candidate[word] ^= stepper->bit;
        candidate[key_words] = bare[bare_count] = i;
        candidate += (size_t)is_covered * (key_words + 1);
        bare_count += !is_covered;
    }
    uint64_t *moved = candidate;
    for (size_t move = 0; move < stepper->move_count; move++) {
        const uint64_t *restrict clear = stepper->moves + 2 * move * key_words;
        for (size_t i = 0; i < bare_count; i++) {
            const uint64_t *key = stepper->records + bare[i] * words;
            uint64_t clash = 0;
            for (int w = 0; w < key_words; w++) {
                candidate[w] = key[w] + clear[key_words + w];
                clash |= (key[w] & clear[w]) | (candidate[w] & stepper->overflow[w]);
            }
            candidate[key_words] = bare[i];
            candidate += (size_t)(clash == 0) * (key_words + 1);
        }
    }
    if (key_words == 1 && stepper->step->trap_count)
        candidate = drop_trapped(stepper->step, moved, candidate);
    return (size_t)(candidate - stepper->candidates) / (key_words + 1);
}

OM_ALWAYS_INLINE bool same_key(const uint64_t *a, const uint64_t *b, int key_words)
{
    uint64_t difference = 0;
    for (int word = 0; word < key_words; word++)
        difference |= a[word] ^ b[word];
    return difference == 0;
}

/* The pass has enough limbs for the sum. */
OM_ALWAYS_INLINE void add_ways(uint64_t *sum, const uint64_t *addend, int limbs)
{
    bool carry = false;
    for (int i = 0; i < limbs; i++) {
        uint64_t limb;
        bool wraps = __builtin_add_overflow(sum[i], addend[i], &limb);
        carry = wraps | __builtin_add_overflow(limb, (uint64_t)carry, &sum[i]);
    }
}

OM_ALWAYS_INLINE void merge_candidates(struct stepper *stepper, size_t count, int key_words,
                                       int limbs)
{
    size_t words = (size_t)key_words + limbs, last_slot = ((size_t)1 << stepper->slot_bits) - 1;
    size_t successor_count = stepper->successor_count;
    const uint64_t *candidate = stepper->candidates, *records = stepper->records;
    uint64_t *successors = stepper->successors;
    uint32_t *slots = stepper->slots;
    int slot_bits = stepper->slot_bits;
    for (; count > 0; count--, candidate += key_words + 1) {
        const uint64_t *ways = records + candidate[key_words] * words + key_words;
        size_t slot = slot_of(candidate, key_words, slot_bits);
        for (;; slot = (slot + 1) & last_slot) {
            if (!slots[slot]) {
                om_copy_words(successors + successor_count * words, candidate, key_words);
                om_copy_words(successors + successor_count * words + key_words, ways, limbs);
                slots[slot] = (uint32_t)++successor_count;
                break;
            }
            uint64_t *successor = successors + (slots[slot] - 1) * words;
            if (same_key(successor, candidate, key_words)) {
                add_ways(successor + key_words, ways, limbs);
                break;
            }
        }
    }
    stepper->successor_count = successor_count;
}

OM_ALWAYS_INLINE bool take_step(struct om_state_table *table, struct stepper *stepper,
                                int key_words, int limbs)
{
    for (size_t first = 0, batch = 1; first < table->count; first += BATCH, batch++) {
        size_t count =
            list_candidates(stepper, first, OM_MIN(first + BATCH, table->count), key_words, limbs);
        if (!make_room(table, stepper, count))
            return false;
        merge_candidates(stepper, count, key_words, limbs);
        if (batch % BATCHES_PER_POLL == 0)
            om_run_poll(table->run);
    }
    return true;
}

bool om_state_table_step(struct om_state_table *table, const struct om_pass *pass, int index)
{
    const struct om_step *step = &pass->steps[index];
    int key_words = table->form.key_words, limbs = table->form.limbs;
    uint64_t most_candidates = BATCH * (uint64_t)(step->move_count + 1) + 1;
    if (!reserve(table, &table->candidates, most_candidates * (key_words + 1) * sizeof(uint64_t),
                 0))
        return false;
    struct stepper stepper = {.step = step,
                              .records = table->records.data,
                              .moves = pass->moves + 2 * step->first_move * key_words,
                              .overflow = pass->overflow,
                              .candidates = table->candidates.data,
                              .move_count = step->move_count,
                              .word = step->bit < 0 ? 0 : step->bit / 64,
                              .bit = step->bit < 0 ? 0 : UINT64_C(1) << step->bit % 64};
    /* Constant sizes let the compiler unroll the usual forms. */
    bool is_done = key_words > 1 ? take_step(table, &stepper, key_words, limbs)
                   : limbs == 1  ? take_step(table, &stepper, 1, 1)
                   : limbs == 2  ? take_step(table, &stepper, 1, 2)
                                 : take_step(table, &stepper, 1, limbs);
    struct om_buffer spent = table->records;
    table->records = table->successors;
    table->successors = spent;
    table->count = stepper.successor_count;
    return is_done;
}
