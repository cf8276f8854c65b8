/* What the three files of the clause-learning solver share.
 *
 * Each assigned variable has a level: 0 for a fact, ASSUMED for an assumption, a higher number
 * of its own for a decision, and else the highest level in its reason. It also lists its effects,
 * the variables whose reasons it is in, so that they can be unassigned with it.
 *
 * A variable that has changed waits in a queue. Once that is empty, no constraint is violated and
 * none forces an unassigned variable. */
#ifndef OM_TILE_REPAIR_SAT_PARTS_H
#define OM_TILE_REPAIR_SAT_PARTS_H

#include "base/bits.h"
#include "base/memory.h"
#include "tile/repair/sat.h"

enum { ASSUMED = 1, NOT_QUEUED = -1 };

struct om_sat_variable {
    int reason[2]; /* the false literals that forced it; or minus the place of a clause */
    int level, assigned_at;
    int effects;          /* a list in sat->effects */
    int next_queued;      /* 0 at the queue's end */
    int bumped;           /* when it was last in a conflict; 0 for never */
    int8_t residue_value; /* -1 for a variable of no residue */
    bool likely, marked, is_in_heap;
};

/* It is stale unless the variable still has the assignment of that time. */
struct om_sat_effect {
    int next, variable, assigned_at;
};

/* A run of sat->entries, after an entry with its capacity. It moves to the end when it is full. */
struct om_sat_list {
    int start, count;
};

/* What to do when a literal becomes true: a number, and one of these in its low bits. */
enum om_trigger {
    OM_IMPLIES,  /* a literal */
    OM_EXCLUDES, /* the other literals of a set in the store */
    OM_WATCHES,  /* a clause in the store, which has its negation first or second */
};

/* A sum takes two entries in the list of each of its residues: a, with one of these, and b. */
enum om_role {
    OM_ADDS_TO,    /* residue a, which gives residue b */
    OM_IS_MADE_OF, /* residues a and b */
};

enum { TAG_BITS = 2, TAG_MASK = 3, LEAST_LIST = 3, MOST_STORE = 1 << 27 };

struct om_sat_lists {
    struct om_sat_list triggers[2]; /* of its two literals */
    struct om_sat_list sums;        /* if it is the first of a residue */
};

struct om_clause {
    int size, literals[];
};

static inline struct om_sat_variable *om_variable_of(const struct om_sat *sat, int literal)
{
    return &sat->variables[literal >> 1];
}

static inline struct om_clause *om_clause_at(const struct om_sat *sat, int place)
{
    return (struct om_clause *)(sat->store + place);
}

static inline struct om_sat_list *om_triggers_of(const struct om_sat *sat, int literal)
{
    return &sat->lists[literal >> 1].triggers[literal & 1];
}

/* Gives false, and marks the formula full, if there is no room. */
bool om_sat_move_list(struct om_sat *sat, struct om_sat_list *list);

static inline void om_sat_append(struct om_sat *sat, struct om_sat_list *list, int entry)
{
    bool is_full = !list->start || list->count == sat->entries[list->start - 1];
    if (!is_full || om_sat_move_list(sat, list))
        sat->entries[list->start + list->count++] = entry;
}

/* Lists the literals of a reason. Those of a clause include the one that it forced. */
static inline int om_literals_of(const struct om_sat *sat, const int *reason, const int **literals)
{
    *literals = reason[0] < 0 ? om_clause_at(sat, -reason[0])->literals : reason;
    return reason[0] < 0 ? om_clause_at(sat, -reason[0])->size : !!reason[0] + !!reason[1];
}

static inline void om_sat_enqueue(struct om_sat *sat, int variable)
{
    if (sat->variables[variable].next_queued != NOT_QUEUED)
        return;
    sat->variables[variable].next_queued = 0;
    *(sat->first_queued ? &sat->variables[sat->last_queued].next_queued : &sat->first_queued) =
        variable;
    sat->last_queued = variable;
}

/* For an unassigned literal. Without a reason it is a fact, until the caller sets its level. */
void om_sat_assign(struct om_sat *sat, int literal, int reason, int second_reason);

/* Unassigns a variable and all that followed from it. */
void om_sat_unassign(struct om_sat *sat, int first);

/* Works through the queue. False on a conflict, which it records. */
bool om_sat_propagate(struct om_sat *sat);

/* Frees the stale effects, if there are many. */
void om_sat_tidy_effects(struct om_sat *sat);

/* Gives the reason for which the clause would force its first literal. */
int om_sat_store_clause(struct om_sat *sat, const int *literals, int count);

/* Makes an unassigned variable a candidate for a decision. */
void om_sat_offer(struct om_sat *sat, int index);

#endif
