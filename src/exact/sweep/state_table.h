/* The states of one bucket of a sweep, and the step that takes them to the next cell. */
#ifndef OM_EXACT_SWEEP_STATE_TABLE_H
#define OM_EXACT_SWEEP_STATE_TABLE_H

#include "base/run.h"
#include "exact/sweep/passes.h"

/* Memory that threads share a limit on. */
struct om_allowance {
    uint64_t limit;
    _Atomic uint64_t taken;
    atomic_bool is_exceeded; /* a request was refused, by the limit or by the system */
};

/* Not zeroed. NULL if it is refused. */
void *om_allowance_take(struct om_allowance *allowance, size_t bytes);
void om_allowance_free(struct om_allowance *allowance, void *memory, size_t bytes);

/* A state's record is its key, and then the number of ways to reach it, lowest limb first. */
struct om_record_form {
    int key_words, limbs;
};

static inline size_t om_record_words(struct om_record_form form)
{
    return (size_t)form.key_words + form.limbs;
}

static inline void om_copy_words(uint64_t *to, const uint64_t *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

struct om_buffer {
    void *data;
    size_t bytes;
};

/* Start from {allowance, run}. */
struct om_state_table {
    struct om_allowance *allowance;
    struct om_run *run;
    struct om_record_form form;
    size_t count;
    struct om_buffer records, successors, slots, candidates;
    char apart[64]; /* so that the tables of two threads share no cache line */
};

void om_state_table_clear(struct om_state_table *table, struct om_record_form form);
void om_state_table_release(struct om_state_table *table);

/* These two are false if the allowance is exceeded or the run is aborted. */

/* Adds states that the table does not have, in a form with no more key words than its own. */
bool om_state_table_append(struct om_state_table *table, const uint64_t *records, size_t count,
                           struct om_record_form form);
bool om_state_table_step(struct om_state_table *table, const struct om_pass *pass, int index);

static inline const uint64_t *om_state_table_record(const struct om_state_table *table, size_t i)
{
    return (const uint64_t *)table->records.data + i * om_record_words(table->form);
}

/* After a step: room for a number for each state, until the next step. */
static inline uint32_t *om_state_table_scratch(struct om_state_table *table)
{
    return table->slots.data;
}

#endif
