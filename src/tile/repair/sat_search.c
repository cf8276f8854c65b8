/* Deciding, and learning from conflicts.
 *
 * A conflict takes back the decision of its highest level, and forces a literal on a lower one. */
#include "tile/repair/sat_parts.h"

/* A decision on a variable that is not among the last bumped is only a guess from the old solution.
 * It gets a level above all others, so that it is the first to yield. */
enum { RECENT_BUMPS = 3000, GUESSED = 1 << 30 };

/* ---- Decisions: the variables of the latest conflicts, and then the rest in their order ---- */

static void sift_up(uint64_t *heap, size_t place, uint64_t key)
{
    for (; place && heap[(place - 1) / 2] < key; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = key;
}

static void heap_push(struct om_sat *sat, uint64_t key)
{
    if (OM_RESERVE(sat->heap, sat->heap_capacity, sat->heap_count + 1))
        sift_up(sat->heap, sat->heap_count++, key);
    else
        sat->out_of_memory = sat->is_full = true;
}

static uint64_t heap_pop(uint64_t *heap, size_t *count)
{
    uint64_t top = heap[0], last = heap[--*count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < *count; place = child) {
        child += child + 1 < *count && heap[child + 1] > heap[child];
        heap[place] = heap[child];
    }
    sift_up(heap, place, last);
    return top;
}

void om_sat_offer(struct om_sat *sat, int index)
{
    struct om_sat_variable *variable = &sat->variables[index];
    if (variable->is_in_heap || (!variable->bumped && index >= sat->next_fresh))
        return;
    variable->is_in_heap = true;
    heap_push(sat, (uint64_t)variable->bumped << 32 | ~(uint32_t)index);
}

int om_sat_likely_value(const struct om_sat *sat, int residue)
{
    int value = sat->modulus - 1;
    while (value && !sat->variables[residue + value].likely)
        value--;
    return value;
}

/* 0 if all are assigned. */
static int next_variable(struct om_sat *sat)
{
    while (sat->heap_count) {
        int index = (int)~(uint32_t)heap_pop(sat->heap, &sat->heap_count);
        sat->variables[index].is_in_heap = false;
        if (!sat->value[om_true(index)])
            return index;
    }
    while (sat->next_fresh <= sat->variable_count)
        if (!sat->value[om_true(sat->next_fresh++)])
            return sat->next_fresh - 1;
    return 0;
}

static void decide(struct om_sat *sat, int index)
{
    struct om_sat_variable *variable = &sat->variables[index];
    om_sat_assign(sat, variable->likely ? om_true(index) : om_false(index), 0, 0);
    variable->level = variable->assigned_at;
    if (!sat->keeps_guesses && (!variable->bumped || sat->bumps - variable->bumped > RECENT_BUMPS))
        variable->level += GUESSED;
}

/* ---- Conflicts ---- */

/* Marks a false literal as part of the conflict. */
static inline void mark(struct om_sat *sat, int literal)
{
    struct om_sat_variable *variable = om_variable_of(sat, literal);
    if (variable->marked || !variable->level)
        return;
    variable->marked = true;
    sat->marked[sat->marked_count++] = literal;
}

static inline void mark_reason(struct om_sat *sat, const int *reason)
{
    const int *literals;
    for (int i = 0, count = om_literals_of(sat, reason, &literals); i < count; i++)
        mark(sat, literals[i]);
}

static void unmark_all(struct om_sat *sat, bool bumps)
{
    while (sat->marked_count) {
        struct om_sat_variable *variable = om_variable_of(sat, sat->marked[--sat->marked_count]);
        variable->marked = false;
        if (bumps) {
            variable->bumped = ++sat->bumps;
            variable->is_in_heap = false; /* at least not with this key */
        }
    }
}

/* Marks the conflict's literals, and gives their highest level. */
static int mark_conflict(struct om_sat *sat)
{
    int level = 0;
    mark(sat, sat->conflict_literal);
    mark_reason(sat, sat->conflict_reason);
    for (int i = 0; i < sat->marked_count; i++)
        level = OM_MAX(level, om_variable_of(sat, sat->marked[i])->level);
    return level;
}

static void find_core(struct om_sat *sat)
{
    sat->core_length = 0;
    for (int i = 0; i < sat->marked_count; i++) {
        const int *reason = om_variable_of(sat, sat->marked[i])->reason;
        if (!reason[0])
            sat->core[sat->core_length++] = sat->marked[i] >> 1;
        mark_reason(sat, reason);
    }
    unmark_all(sat, false);
}

/* Replaces the latest marked literal of the level by its reason, until only one is left. */
static int first_unique_implication(struct om_sat *sat, int level)
{
    int *open = sat->core, count = 0;
    for (int seen = 0;;) {
        for (; seen < sat->marked_count; seen++) {
            const struct om_sat_variable *variable = om_variable_of(sat, sat->marked[seen]);
            if (variable->level != level)
                continue;
            int place = count++;
            for (;
                 place && om_variable_of(sat, open[place - 1])->assigned_at > variable->assigned_at;
                 place--)
                open[place] = open[place - 1];
            open[place] = sat->marked[seen];
        }
        if (count == 1)
            return open[0];
        mark_reason(sat, om_variable_of(sat, open[--count])->reason);
    }
}

/* The decision that gave a variable its level. */
static int decision_behind(const struct om_sat *sat, int index)
{
    int level = sat->variables[index].level;
    while (sat->variables[index].reason[0]) {
        const int *literals;
        om_literals_of(sat, sat->variables[index].reason, &literals);
        while (*literals >> 1 == index || om_variable_of(sat, *literals)->level != level)
            literals++;
        index = *literals >> 1;
    }
    return index;
}

static bool follows_from_marked(const struct om_sat *sat, int literal)
{
    const int *literals;
    int count = om_literals_of(sat, om_variable_of(sat, literal)->reason, &literals);
    for (int i = 0; i < count; i++)
        if (!om_variable_of(sat, literals[i])->marked && om_variable_of(sat, literals[i])->level)
            return false;
    return count > 0;
}

/* The violated constraint, read as a clause, forces the literal of it that has been unassigned. */
static void assign_by_conflict(struct om_sat *sat, int literal)
{
    int *reason = sat->conflict_reason;
    for (int i = 0; i < 2; i++)
        reason[i] = reason[i] == literal ? sat->conflict_literal : reason[i];
    om_sat_assign(sat, literal, reason[0], reason[1]);
}

/* With just one literal on the highest level, the violated constraint is the lesson already. */
static void learn(struct om_sat *sat, int level)
{
    int *learned = sat->core, size = 1, on_top = 0;
    for (int i = 0; i < sat->marked_count; i++)
        on_top += om_variable_of(sat, sat->marked[i])->level == level;
    learned[0] = first_unique_implication(sat, level);
    for (int i = 0; i < sat->marked_count && on_top > 1; i++)
        if (om_variable_of(sat, sat->marked[i])->level != level &&
            !follows_from_marked(sat, sat->marked[i]))
            learned[size++] = sat->marked[i];
    unmark_all(sat, on_top > 1);
    om_sat_unassign(sat, decision_behind(sat, learned[0] >> 1));
    sat->learned += on_top > 1;
    if (on_top == 1)
        assign_by_conflict(sat, learned[0]);
    else if (om_sat_reserve(sat, 0, size))
        om_sat_assign(sat, sat->core[0], size > 1 ? om_sat_store_clause(sat, sat->core, size) : 0,
                      0);
}

enum om_sat_result om_sat_search(struct om_sat *sat, uint64_t visits)
{
    sat->core_length = 0;
    for (uint64_t last = sat->visits + visits; !sat->contradiction;) {
        om_sat_tidy_effects(sat);
        bool agrees = om_sat_propagate(sat);
        if (sat->is_full)
            return OM_UNDECIDED;
        if (agrees) {
            int variable = next_variable(sat);
            if (!variable)
                return OM_SATISFIED;
            decide(sat, variable);
        } else {
            int level = mark_conflict(sat);
            if (level <= ASSUMED) {
                find_core(sat);
                break;
            }
            learn(sat, level);
        }
        if (sat->visits >= last)
            return OM_UNDECIDED;
    }
    return OM_UNSATISFIABLE;
}
