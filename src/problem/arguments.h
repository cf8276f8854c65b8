/* The arguments that prove, without a search, that every cover has errors. */
#ifndef OM_PROBLEM_ARGUMENTS_H
#define OM_PROBLEM_ARGUMENTS_H

#include "problem/facts.h"

enum { OM_REASON_SIZE = sizeof((omino_summary){0}.bound_reason) };

/* Start from {0}. */
struct om_proof {
    int64_t errors;              /* no cover has fewer */
    char reason[OM_REASON_SIZE]; /* why none is perfect, in words; or empty */
    bool is_impossible;          /* no cover keeps the least counts, and `reason` says why */
    int64_t spare;               /* so many errors need no reason */
    unsigned tried;              /* a bit for each argument */
};

/* Tries the arguments that hold for the problem, have not been tried, and take at most `steps`
 * steps each. The first that succeeds gives the reason. Returns the steps that they took. */
uint64_t om_argue(const struct om_facts *facts, uint64_t steps, struct om_proof *proof);

/* One of them: do the copies that the least counts ask for plainly lack room? */
bool om_argue_from_least_counts(const struct om_problem *problem, char reason[OM_REASON_SIZE]);

/* One of them, for a single target cell: if no piece can cover it, that becomes the reason. */
bool om_argue_from_cell(const struct om_facts *facts, int x, int y, char reason[OM_REASON_SIZE]);

#endif
