/* A small clause-learning solver, whose caller makes the decisions.
 *
 * It is ours because the formulas are easy and many, so that building one costs as much as solving
 * it: at-most-one and sums need no clauses here, and variables that the caller never asks about
 * stay unassigned. Literal 2v says that variable v is true, and 2v + 1 that it is false. */
#ifndef OM_TILE_SAT_H
#define OM_TILE_SAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {0}. Callers read `value`, `trail` and `core`, and leave the rest alone. */
struct om_sat {
    int8_t *value; /* of each literal: 1, -1, or 0 while it is unassigned */
    int *trail, trail_length;
    int *core, core_length; /* after a refutation: variables of the assumptions to blame */
    uint64_t assignments;   /* so far: a measure of work */
    bool is_full;           /* the formula has outgrown its limit, or the memory */
    bool out_of_memory;

    struct om_sat_variable *variables;
    struct om_sat_lists *lists; /* of each literal */
    int *level_starts, *marked, *store;
    size_t variable_capacity, store_length, store_capacity;
    int variable_count, modulus, level, propagated, marked_count;
    int newest, next_active, conflicts;
    int64_t bumps;
    bool contradiction;
    int conflict_literal, conflict_reason[2];
};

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
 * that add to the formula rely on it, and may be made only after om_sat_retract(). */
bool om_sat_reserve(struct om_sat *sat, size_t variables, size_t literals);

int om_sat_add_variable(struct om_sat *sat, bool likely);

/* A residue is `modulus` consecutive variables, of which exactly one is true. Gives the first. */
int om_sat_add_residue(struct om_sat *sat, int likely_value);

void om_sat_add_clause(struct om_sat *sat, const int *literals, int count);
void om_sat_add_at_most_one(struct om_sat *sat, const int *literals, int count);

/* For three residues: a + b = sum. */
void om_sat_add_sum(struct om_sat *sat, int a, int b, int sum);

/* Undoes all decisions and assumptions. What was learned stays. */
void om_sat_retract(struct om_sat *sat);

/* Assumes literals until the next retraction. False if that is refuted at once. */
bool om_sat_assume(struct om_sat *sat, const int *literals, int count);

/* Assigns a literal and all that follows from it. On a conflict it learns, and undoes decisions
 * until there is none; `*kept` is how much of the earlier trail is left. False if the assumptions
 * are refuted, or if the formula is full. */
bool om_sat_decide(struct om_sat *sat, int literal, int *kept);

/* The unassigned variable of the most recent conflict, with the value that it last had, or 0. */
int om_sat_active_literal(struct om_sat *sat);

/* The value that a variable last had. */
bool om_sat_is_likely(const struct om_sat *sat, int variable);

#endif
