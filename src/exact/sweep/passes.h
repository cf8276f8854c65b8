/* Turns the next few cells of a sweep into operations on the keys of its states. */
#ifndef OM_EXACT_SWEEP_PASSES_H
#define OM_EXACT_SWEEP_PASSES_H

#include "exact/symmetry.h"

enum { OM_MAX_PASS_STEPS = 8, OM_MAX_TRAPS = 16 };

/* A key whose bits in `mask` equal `pattern` has a bare cell that no piece can reach any more. */
struct om_trap {
    uint64_t mask, pattern;
};

/* A step covers one cell. A key that has the cell's bit only loses it. Any other key gives, for
 * each move, key + add if it has no bit of `clear` and the sum has no bit of `overflow`. */
struct om_step {
    int32_t bit; /* -1 if no earlier step can have covered the cell */
    size_t first_move, move_count;
    int trap_count; /* that the step can lead into; none if keys have several words */
    struct om_trap traps[OM_MAX_TRAPS];
};

/* A few steps. Each mask has `words` words. Start from {0}, and release `masks` with free(). */
struct om_pass {
    int step_count, words;
    int growth;    /* no number of ways gains more bits than this */
    int32_t cells; /* how many the steps finish */
    struct om_step steps[OM_MAX_PASS_STEPS];
    const uint64_t *overflow, *untouched; /* no step changes an untouched bit */
    const uint64_t *moves;                /* `clear` and then `add`, for each move */
    uint64_t *masks;
    size_t mask_capacity;
};

struct om_pass_compiler;

/* NULL when memory runs out. */
struct om_pass_compiler *om_pass_compiler_new(const struct om_region *region);
void om_pass_compiler_free(struct om_pass_compiler *compiler);

/* Starts on the cells of ranks `first` to `end` - 1, which are whole parts that `symmetry` maps
 * onto themselves. Gives the first key, which is valid until the next start. */
const uint64_t *om_pass_compiler_start(struct om_pass_compiler *compiler, int32_t first,
                                       int32_t end, const struct om_symmetry *symmetry, int *words);

bool om_key_keeps_least_counts(const struct om_pass_compiler *compiler, const uint64_t *key);

/* Compiles no steps once the cells are done. With `to_be_split`, it keeps enough bits untouched to
 * split the states by. False when memory runs out. */
bool om_compile_pass(struct om_pass_compiler *compiler, bool to_be_split, struct om_pass *pass);

#endif
