/* A clause-learning solver for formulas that are large, laid out in the plane, and nearly solved.
 *
 * Their conflicts are few and local. A solver that jumps back to an earlier decision spends its
 * time on redoing all that it decided since, far away. This one takes back a single decision with
 * just what followed from it. In the same way an assumption can be dropped, and constraints added,
 * while the rest of the assignment stands.
 *
 * Literal 2v says that variable v is true, and 2v + 1 that it is false. */
#ifndef OM_TILE_REPAIR_SAT_H
#define OM_TILE_REPAIR_SAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {0}, or with `keeps_guesses`. Callers read the first group of fields, and leave the
 * rest alone. */
struct om_sat {
    bool keeps_guesses; /* old decisions yield by their age alone; as good, but on other formulas */
    int8_t *value;      /* of each literal: 1, -1, or 0 while it is unassigned */
    int variable_count, modulus;
    int *core, core_length; /* after a refutation: variables of the assumptions to blame */
    uint64_t visits;        /* to variables, so far: a measure of work */
    int learned;            /* clauses, so far */
    bool is_full;           /* the formula has outgrown its limit, or the memory */
    bool out_of_memory;

    struct om_sat_variable *variables;
    struct om_sat_lists *lists; /* of each variable */
    int *marked, marked_count;
    size_t variable_capacity;
    int *store, *entries; /* of clauses, and of lists */
    size_t store_length, store_capacity, entry_count, entry_capacity;
    struct om_sat_effect *effects;
    size_t effect_count, effect_capacity, most_effects;
    uint64_t *heap; /* of variables to decide */
    size_t heap_count, heap_capacity;
    int first_queued, last_queued;
    int next_fresh; /* no variable from here on has had its turn to be decided */
    int clock, bumps;
    bool contradiction;
    int conflict_literal, conflict_reason[2];
};

enum om_sat_result { OM_SATISFIED, OM_UNSATISFIABLE, OM_UNDECIDED };

static inline int om_true(int variable)
{
    return 2 * variable;
}

static inline int om_false(int variable)
{
    return 2 * variable + 1;
}

/* Forgets the formula. `modulus` is that of its residues. False when memory runs out. */
bool om_sat_reset(struct om_sat *sat, int modulus);
void om_sat_release(struct om_sat *sat);

/* Makes room for more variables, and for constraints with `literals` literals in all. The calls
 * that add to the formula rely on it. */
bool om_sat_reserve(struct om_sat *sat, size_t variables, size_t literals);

/* `likely` is the value to try first. */
int om_sat_add_variable(struct om_sat *sat, bool likely);

/* A residue is `modulus` consecutive variables, of which exactly one is true. Gives the first. */
int om_sat_add_residue(struct om_sat *sat, int likely_value);

/* The value that a residue has, or last had, or was given as likely. */
int om_sat_likely_value(const struct om_sat *sat, int residue);

void om_sat_add_clause(struct om_sat *sat, const int *literals, int count);
void om_sat_add_at_most_one(struct om_sat *sat, const int *literals, int count);

/* For three residues, of which b is in no constraint yet: a + b = sum. */
void om_sat_add_sum(struct om_sat *sat, int a, int b, int sum);

/* Holds a literal until its variable is freed. False if the formula itself rules it out. */
bool om_sat_assume(struct om_sat *sat, int literal);
void om_sat_free_variable(struct om_sat *sat, int variable);

/* Goes on until about `visits` more have been made. After OM_UNSATISFIABLE with a core, it may go
 * on once those variables are freed. */
enum om_sat_result om_sat_search(struct om_sat *sat, uint64_t visits);

#endif
