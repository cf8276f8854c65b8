/* Assigning, unassigning, and finding what follows from either. */
#include "tile/repair/sat_parts.h"

enum { LEAST_STALE_EFFECTS = 1 << 16, MOST_CLOCK = 1 << 29 };

/* ---- Causes and effects ---- */

/* Enters the variable among the effects of its reason, and gives the highest level there. */
OM_ALWAYS_INLINE int link_to_causes(struct om_sat *sat, int index)
{
    const struct om_sat_variable *variable = &sat->variables[index];
    const int *literals;
    int count = om_literals_of(sat, variable->reason, &literals), level = 0;
    if (!OM_RESERVE(sat->effects, sat->effect_capacity, sat->effect_count + count)) {
        sat->out_of_memory = sat->is_full = true;
        return 0;
    }
    for (int i = 0; i < count; i++) {
        struct om_sat_variable *cause = om_variable_of(sat, literals[i]);
        if (cause == variable || !cause->level)
            continue;
        level = OM_MAX(level, cause->level);
        sat->effects[sat->effect_count] =
            (struct om_sat_effect){cause->effects, index, variable->assigned_at};
        cause->effects = (int)sat->effect_count++;
    }
    return level;
}

void om_sat_tidy_effects(struct om_sat *sat)
{
    sat->is_full |= sat->clock > MOST_CLOCK || sat->bumps > MOST_CLOCK;
    if (sat->effect_count <
        sat->most_effects + 8 * (size_t)sat->variable_count + LEAST_STALE_EFFECTS)
        return;
    sat->effect_count = 1;
    for (int variable = 1; variable <= sat->variable_count; variable++)
        sat->variables[variable].effects = 0;
    for (int variable = 1; variable <= sat->variable_count; variable++)
        if (sat->value[om_true(variable)])
            link_to_causes(sat, variable);
    sat->most_effects = sat->effect_count;
}

void om_sat_assign(struct om_sat *sat, int literal, int reason, int second_reason)
{
    struct om_sat_variable *variable = om_variable_of(sat, literal);
    sat->value[literal] = 1;
    sat->value[literal ^ 1] = -1;
    variable->reason[0] = reason;
    variable->reason[1] = second_reason;
    variable->assigned_at = ++sat->clock;
    variable->likely = !(literal & 1);
    variable->level = link_to_causes(sat, literal >> 1);
    om_sat_enqueue(sat, literal >> 1);
}

void om_sat_unassign(struct om_sat *sat, int first)
{
    int *stack = sat->marked, depth = 0;
    stack[depth++] = first;
    sat->variables[first].assigned_at = 0;
    while (depth) {
        int index = stack[--depth];
        struct om_sat_variable *variable = &sat->variables[index];
        sat->value[om_true(index)] = sat->value[om_false(index)] = 0;
        om_sat_enqueue(sat, index);
        for (int place = variable->effects; place; place = sat->effects[place].next) {
            struct om_sat_effect effect = sat->effects[place];
            if (sat->variables[effect.variable].assigned_at == effect.assigned_at) {
                sat->variables[effect.variable].assigned_at = 0;
                stack[depth++] = effect.variable;
            }
        }
        variable->effects = 0;
    }
}

/* False on a conflict, which it records. */
OM_ALWAYS_INLINE bool force(struct om_sat *sat, int literal, int reason, int second_reason)
{
    if (sat->value[literal] < 0) {
        sat->conflict_literal = literal;
        sat->conflict_reason[0] = reason;
        sat->conflict_reason[1] = second_reason;
        return false;
    }
    if (!sat->value[literal])
        om_sat_assign(sat, literal, reason, second_reason);
    return true;
}

/* ---- What a true literal forces ---- */

struct sum {
    enum om_role role;
    int a, b;
};

OM_ALWAYS_INLINE struct sum sum_at(const struct om_sat *sat, int place)
{
    int first = sat->entries[place];
    return (struct sum){first & TAG_MASK, first >> TAG_BITS, sat->entries[place + 1]};
}

/* Of three values that fit a sum, any two force the third. `literal` is one; x and y are the rest.
 */
OM_ALWAYS_INLINE bool complete_triple(struct om_sat *sat, int literal, int x, int y)
{
    if (sat->value[x] > 0)
        return force(sat, y ^ (literal & 1), literal ^ 1, x ^ 1);
    if (sat->value[y] > 0)
        return force(sat, x ^ (literal & 1), literal ^ 1, y ^ 1);
    if (literal & 1 || sat->value[x] == sat->value[y])
        return true;
    return sat->value[x] < 0 ? force(sat, y ^ 1, literal ^ 1, x)
                             : force(sat, x ^ 1, literal ^ 1, y);
}

/* -1 while no value is true. */
OM_ALWAYS_INLINE int value_of(const struct om_sat *sat, int residue, int modulus)
{
    int found = -1;
    for (int value = 0; value < modulus; value++)
        found = sat->value[om_true(residue + value)] > 0 ? value : found;
    return found;
}

/* Mostly the other two residues agree already, which is worth finding out without a branch. */
OM_ALWAYS_INLINE bool propagate_sum(struct om_sat *sat, int literal, int value, struct sum sum,
                                    int modulus)
{
    int step = sum.role == OM_ADDS_TO ? 1 : modulus - 1;
    unsigned open = 0;
    for (int a = 0; a < modulus; a++) {
        int8_t x = sat->value[om_true(sum.a + a)];
        int8_t y = sat->value[om_true(sum.b + (int)((unsigned)(value + a * step) % modulus))];
        open |= (unsigned)(literal & 1 ? x + y > 0 : x != y) << a;
    }
    for (; open; open &= open - 1) {
        int a = om_lowest_bit(open), b = (int)((unsigned)(value + a * step) % modulus);
        if (!complete_triple(sat, literal, om_true(sum.a + a), om_true(sum.b + b)))
            return false;
    }
    return true;
}

OM_ALWAYS_INLINE bool propagate_residue(struct om_sat *sat, int literal, int modulus)
{
    int value = (uint8_t)om_variable_of(sat, literal)->residue_value,
        first = (literal >> 1) - value;
    if (literal & 1 && value_of(sat, first, modulus) >= 0)
        return true;
    for (int other = 0; other < modulus && !(literal & 1); other++)
        if (other != value && !force(sat, om_false(first + other), literal ^ 1, 0))
            return false;
    struct om_sat_list sums = sat->lists[first].sums;
    for (int i = 0; i < sums.count; i += 2)
        if (!propagate_sum(sat, literal, value, sum_at(sat, sums.start + i), modulus))
            return false;
    return true;
}

OM_ALWAYS_INLINE bool exclude_others(struct om_sat *sat, int literal, const struct om_clause *set)
{
    for (int i = 0; i < set->size; i++)
        if (set->literals[i] != literal && !force(sat, set->literals[i] ^ 1, literal ^ 1, 0))
            return false;
    return true;
}

/* The literal of the clause that is watched besides `watched`. */
OM_ALWAYS_INLINE int other_watch(const struct om_clause *clause, int watched)
{
    return clause->literals[0] ^ clause->literals[1] ^ watched;
}

/* Has the clause watch a literal that is not false, if there is one, in place of `watched`. */
OM_ALWAYS_INLINE bool move_watch(struct om_sat *sat, int place, int watched)
{
    struct om_clause *clause = om_clause_at(sat, place);
    for (int i = 2; i < clause->size; i++) {
        int literal = clause->literals[i];
        if (sat->value[literal] < 0)
            continue;
        clause->literals[clause->literals[0] != watched] = literal;
        clause->literals[i] = watched;
        om_sat_append(sat, om_triggers_of(sat, literal ^ 1), place << TAG_BITS | OM_WATCHES);
        return true;
    }
    return false;
}

OM_ALWAYS_INLINE bool propagate_triggers(struct om_sat *sat, int literal)
{
    struct om_sat_list *list = om_triggers_of(sat, literal);
    bool agrees = true;
    for (int i = 0; i < list->count && agrees; i++) {
        int entry = sat->entries[list->start + i], number = entry >> TAG_BITS;
        if ((entry & TAG_MASK) == OM_IMPLIES) {
            agrees = force(sat, number, literal ^ 1, 0);
        } else if ((entry & TAG_MASK) == OM_EXCLUDES) {
            agrees = exclude_others(sat, literal, om_clause_at(sat, number));
        } else {
            int other = other_watch(om_clause_at(sat, number), literal ^ 1);
            if (sat->value[other] > 0)
                continue;
            if (!move_watch(sat, number, literal ^ 1)) {
                agrees = force(sat, other, -number, 0);
                continue;
            }
            sat->entries[list->start + i--] = sat->entries[list->start + --list->count];
            if (sat->value[other]) /* that watch must move too */
                om_sat_enqueue(sat, other >> 1);
        }
    }
    return agrees;
}

/* ---- What still forces a variable that was unassigned ---- */

/* A false literal that `literal` would force, or 0. On the way it queues the false watches of the
 * clauses that may force its negation. */
OM_ALWAYS_INLINE int obstacle_to(struct om_sat *sat, int literal)
{
    struct om_sat_list list = *om_triggers_of(sat, literal);
    for (int i = 0; i < list.count; i++) {
        int entry = sat->entries[list.start + i], number = entry >> TAG_BITS;
        if ((entry & TAG_MASK) == OM_IMPLIES) {
            if (sat->value[number] < 0)
                return number;
        } else if ((entry & TAG_MASK) == OM_EXCLUDES) {
            const struct om_clause *set = om_clause_at(sat, number);
            for (int k = 0; k < set->size; k++)
                if (sat->value[set->literals[k]] > 0)
                    return set->literals[k] ^ 1;
        } else {
            int other = other_watch(om_clause_at(sat, number), literal ^ 1);
            if (sat->value[other] < 0)
                om_sat_enqueue(sat, other >> 1);
        }
    }
    return 0;
}

/* Looks at each sum from the side of a residue whose value is known. */
OM_ALWAYS_INLINE bool review_sums(struct om_sat *sat, int residue, int modulus)
{
    struct om_sat_list sums = sat->lists[residue].sums;
    for (int i = 0; i < sums.count; i += 2) {
        struct sum sum = sum_at(sat, sums.start + i);
        bool is_addend = sum.role == OM_ADDS_TO;
        int known = sum.a, value = value_of(sat, known, modulus), other = sum.b;
        if (value < 0) {
            value = value_of(sat, known = sum.b, modulus);
            other = sum.a;
        }
        struct sum view = {is_addend && known == sum.b ? OM_IS_MADE_OF : OM_ADDS_TO,
                           is_addend ? residue : other, is_addend ? other : residue};
        if (value >= 0 && !propagate_sum(sat, om_true(known + value), value, view, modulus))
            return false;
    }
    return true;
}

OM_ALWAYS_INLINE bool review_residue(struct om_sat *sat, int variable, int modulus)
{
    int first = variable - sat->variables[variable].residue_value;
    int value = value_of(sat, first, modulus);
    if (value >= 0)
        return force(sat, om_false(variable), om_false(first + value), 0);
    for (int other = first; other < first + modulus; other++) /* the last in the queue does it */
        if (!sat->value[om_true(other)] && sat->variables[other].next_queued != NOT_QUEUED)
            return true;
    return review_sums(sat, first, modulus);
}

OM_ALWAYS_INLINE bool review(struct om_sat *sat, int variable, int modulus)
{
    if (sat->variables[variable].residue_value >= 0 && !review_residue(sat, variable, modulus))
        return false;
    for (int literal = om_true(variable); literal <= om_false(variable); literal++) {
        int obstacle = sat->value[literal] ? 0 : obstacle_to(sat, literal);
        if (obstacle)
            om_sat_assign(sat, literal ^ 1, obstacle, 0);
    }
    if (!sat->value[om_true(variable)])
        om_sat_offer(sat, variable);
    return true;
}

OM_ALWAYS_INLINE bool visit(struct om_sat *sat, int variable, int modulus)
{
    if (!sat->value[om_true(variable)])
        return review(sat, variable, modulus);
    int literal = om_true(variable) + (sat->value[om_true(variable)] < 0);
    return (sat->variables[variable].residue_value < 0 ||
            propagate_residue(sat, literal, modulus)) &&
           propagate_triggers(sat, literal);
}

bool om_sat_propagate(struct om_sat *sat)
{
    for (int variable; (variable = sat->first_queued);) {
        sat->first_queued = sat->variables[variable].next_queued;
        sat->variables[variable].next_queued = NOT_QUEUED;
        sat->visits++;
        if (!(sat->modulus == 4 ? visit(sat, variable, 4) : visit(sat, variable, sat->modulus))) {
            om_sat_enqueue(sat, variable);
            return false;
        }
    }
    return true;
}
