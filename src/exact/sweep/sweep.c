/* Counts by dynamic programming over broken profiles, also called the transfer-matrix method.
 *
 * Every tiling arises exactly once by always covering the first bare cell. What can follow depends
 * only on which of the later cells are covered already and on the stock left, so partial tilings
 * that agree in those are one state, which keeps only their number.
 *
 * Millions of states in one hash table would miss the cache at every access. But a few neighbouring
 * steps change only some bits of a key, and states that differ in the other bits cannot meet. So a
 * pass splits the states into buckets by those bits, and takes each bucket through all its steps in
 * a small table. The buckets are the parallel tasks. */
#include "exact/sweep/sweep.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/random.h"
#include "exact/sweep/state_table.h"

#include <string.h>

enum { STATES_PER_BUCKET = 4096, MAX_BUCKET_BITS = 10 };

/* What one task leaves: states, sorted by their bucket in the next pass. */
struct block {
    uint64_t *records; /* also holds `ends` */
    uint32_t *ends;    /* of each bucket's records */
    size_t bytes;
    int longest; /* the bits of its largest number */
};

struct layer {
    struct block blocks[1 << MAX_BUCKET_BITS];
    int block_count, bucket_bits;
    struct om_record_form form;
    uint64_t state_count;
};

struct om_sweep {
    const struct om_region *region;
    struct om_run *run;
    struct om_pass_compiler *compiler;
    struct om_allowance allowance;
    struct om_state_table *tables; /* one for each worker */
    struct om_pass passes[2], *pass, *next_pass;
    struct layer layers[2], *old, *new;
    double handled;
};

struct om_sweep *om_sweep_new(const struct om_region *region, struct om_run *run, uint64_t memory)
{
    struct om_sweep *sweep = om_allocate(1, sizeof *sweep);
    if (!sweep)
        return NULL;
    sweep->region = region;
    sweep->run = run;
    sweep->allowance.limit = memory;
    sweep->compiler = om_pass_compiler_new(region);
    sweep->tables = om_allocate(run->threads, sizeof *sweep->tables);
    for (int worker = 0; sweep->tables && worker < run->threads; worker++)
        sweep->tables[worker] = (struct om_state_table){&sweep->allowance, run};
    if (sweep->compiler && sweep->tables)
        return sweep;
    om_sweep_free(sweep);
    return NULL;
}

static void release_layer(struct om_sweep *sweep, struct layer *layer)
{
    for (int i = 0; i < layer->block_count; i++) {
        om_allowance_free(&sweep->allowance, layer->blocks[i].records, layer->blocks[i].bytes);
        layer->blocks[i] = (struct block){0};
    }
    layer->block_count = 0;
}

static void release_tables(struct om_sweep *sweep)
{
    for (int worker = 0; sweep->tables && worker < sweep->run->threads; worker++)
        om_state_table_release(&sweep->tables[worker]);
}

void om_sweep_free(struct om_sweep *sweep)
{
    if (!sweep)
        return;
    release_tables(sweep);
    om_pass_compiler_free(sweep->compiler);
    free(sweep->passes[0].masks);
    free(sweep->passes[1].masks);
    free(sweep->tables);
    free(sweep);
}

static bool new_block(struct om_sweep *sweep, struct block *block, size_t count)
{
    size_t words = count * om_record_words(sweep->new->form);
    size_t end_bytes = sizeof *block->ends << sweep->new->bucket_bits;
    block->records = om_allowance_take(&sweep->allowance, words * sizeof(uint64_t) + end_bytes);
    if (!block->records)
        return false;
    block->bytes = words * sizeof(uint64_t) + end_bytes;
    block->ends = memset(block->records + words, 0, end_bytes);
    return true;
}

static uint32_t bucket_of(const uint64_t *key, const uint64_t *untouched, int words, int bits)
{
    uint64_t hash = 0;
    for (int word = 0; word < words; word++)
        hash = om_hash(hash + (key[word] & untouched[word]));
    return (uint32_t)(hash >> 32 >> (32 - bits));
}

/* A counting sort of the table's states into a block. */
static void save_states(struct om_sweep *sweep, struct om_state_table *table, struct block *block)
{
    struct om_record_form form = sweep->new->form;
    size_t words = om_record_words(form);
    int bits = sweep->new->bucket_bits;
    if (table->count == 0 || !new_block(sweep, block, table->count))
        return;
    uint32_t *buckets = om_state_table_scratch(table);
    for (size_t i = 0; i < table->count; i++) {
        buckets[i] = bucket_of(om_state_table_record(table, i), sweep->next_pass->untouched,
                               bits ? form.key_words : 0, bits);
        block->ends[buckets[i]]++;
    }
    for (uint32_t bucket = 0, start = 0; bucket < UINT32_C(1) << bits; bucket++) {
        start += block->ends[bucket];
        block->ends[bucket] = start - block->ends[bucket];
    }
    for (size_t i = 0; i < table->count; i++) {
        const uint64_t *record = om_state_table_record(table, i);
        om_copy_words(block->records + words * block->ends[buckets[i]]++, record, words);
        int top = form.limbs - 1;
        while (top > 0 && record[form.key_words + top] == 0)
            top--;
        block->longest =
            OM_MAX(block->longest, 64 * top + om_bit_length(record[form.key_words + top]));
    }
}

static void run_bucket(void *context, size_t bucket, int worker)
{
    struct om_sweep *sweep = context;
    struct om_state_table *table = &sweep->tables[worker];
    const struct layer *old = sweep->old;
    om_state_table_clear(table, sweep->new->form);
    for (int i = 0; i < old->block_count; i++) {
        const struct block *block = &old->blocks[i];
        if (!block->records)
            continue;
        size_t start = bucket ? block->ends[bucket - 1] : 0;
        if (!om_state_table_append(table, block->records + start * om_record_words(old->form),
                                   block->ends[bucket] - start, old->form))
            return;
    }
    for (int step = 0; step < sweep->pass->step_count; step++)
        if (!om_state_table_step(table, sweep->pass, step))
            return;
    save_states(sweep, table, &sweep->new->blocks[bucket]);
    om_run_poll(sweep->run);
}

static void swap_layers(struct om_sweep *sweep)
{
    struct layer *done = sweep->new;
    done->state_count = 0;
    for (int i = 0; i < done->block_count; i++)
        if (done->blocks[i].records)
            done->state_count += done->blocks[i].ends[(1 << done->bucket_bits) - 1];
    release_layer(sweep, sweep->old);
    sweep->new = sweep->old;
    sweep->old = done;
}

/* Its results must be sorted for the pass after it, so that one is compiled first. */
static bool run_pass(struct om_sweep *sweep)
{
    struct layer *old = sweep->old, *new = sweep->new;
    int bits = om_bit_length(old->state_count / STATES_PER_BUCKET), longest = 0;
    if (!om_compile_pass(sweep->compiler, bits > 0, sweep->next_pass))
        return false;
    for (int i = 0; i < old->block_count; i++)
        longest = OM_MAX(longest, old->blocks[i].longest);
    new->form =
        (struct om_record_form){sweep->pass->words, (longest + sweep->pass->growth + 63) / 64};
    new->bucket_bits = OM_MIN(bits, MAX_BUCKET_BITS);
    new->block_count = 1 << old->bucket_bits;
    om_parallel_for(sweep->run, new->block_count, run_bucket, sweep);
    om_run_advance(sweep->run, sweep->pass->cells);
    swap_layers(sweep);
    struct om_pass *spent = sweep->pass;
    sweep->pass = sweep->next_pass;
    sweep->next_pass = spent;
    return true;
}

static bool start(struct om_sweep *sweep, struct om_sweep_job job)
{
    sweep->old = &sweep->layers[0];
    sweep->new = &sweep->layers[1];
    sweep->pass = &sweep->passes[0];
    sweep->next_pass = &sweep->passes[1];
    atomic_store(&sweep->allowance.is_exceeded, false);

    int words;
    const uint64_t *key =
        om_pass_compiler_start(sweep->compiler, job.first, job.end, job.symmetry, &words);
    struct block *block = &sweep->new->blocks[0];
    sweep->new->form = (struct om_record_form){words, 1};
    sweep->new->bucket_bits = 0;
    sweep->new->block_count = 1;
    if (!new_block(sweep, block, 1))
        return false;
    om_copy_words(block->records, key, words);
    block->records[words] = block->ends[0] = block->longest = 1;
    swap_layers(sweep);
    return om_compile_pass(sweep->compiler, false, sweep->pass);
}

/* The last states differ only in the stock that they leave. */
static bool add_up(const struct om_sweep *sweep, struct om_natural *count)
{
    const struct layer *layer = sweep->old;
    struct om_natural ways = {0};
    bool has_memory = true;
    count->length = 0;
    for (int i = 0; i < layer->block_count; i++) {
        const struct block *block = &layer->blocks[i];
        size_t records = block->records ? block->ends[(1 << layer->bucket_bits) - 1] : 0;
        for (size_t k = 0; k < records && has_memory; k++) {
            const uint64_t *record = block->records + k * om_record_words(layer->form);
            if (om_key_keeps_least_counts(sweep->compiler, record))
                has_memory =
                    om_natural_set(&ways, record + layer->form.key_words, layer->form.limbs) &&
                    om_natural_add(count, &ways);
        }
    }
    om_natural_free(&ways);
    return has_memory;
}

static omino_status run_passes(struct om_sweep *sweep, struct om_sweep_job job, omino_error *error)
{
    for (int32_t done = 0; sweep->pass->step_count && sweep->old->state_count;) {
        uint64_t states = sweep->old->state_count;
        int32_t cells = sweep->pass->cells;
        sweep->handled += (double)states * sweep->pass->step_count;
        if (sweep->handled > job.patience)
            return om_fail(error, OMINO_LIMIT, "a sweep would take longer than a search");
        if (!run_pass(sweep))
            return om_no_memory(error);
        if (om_run_poll(sweep->run))
            return OMINO_CANCELLED;
        if (atomic_load(&sweep->allowance.is_exceeded))
            return om_fail(error, OMINO_LIMIT,
                           "out of reach: at cell %d of %d, the partial tilings have too many "
                           "different edges for %.0f MiB of memory",
                           done + cells, job.end - job.first,
                           (double)sweep->allowance.limit / (1 << 20));
        done += cells;
    }
    return OMINO_OK;
}

omino_status om_sweep_count(struct om_sweep *sweep, struct om_sweep_job job,
                            struct om_natural *count, omino_error *error)
{
    sweep->handled = 0;
    omino_status status = start(sweep, job) ? run_passes(sweep, job, error) : om_no_memory(error);
    if (status == OMINO_OK && !add_up(sweep, count))
        status = om_no_memory(error);
    release_layer(sweep, sweep->old);
    release_layer(sweep, sweep->new);
    if (status != OMINO_OK)
        release_tables(sweep);
    return status;
}

double om_sweep_handled(const struct om_sweep *sweep)
{
    return sweep->handled;
}
