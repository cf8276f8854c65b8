/* Conflict-driven clause learning: two watched literals, first-UIP clauses, saved phases, and a
 * move-to-front queue of the variables of recent conflicts. All assumptions share one level. */
#include "tile/sat.h"

#include "base/bits.h"
#include "base/memory.h"

#include <limits.h>
#include <string.h>

/* Variable 1 is false from the start. */
enum { NEVER = 2 };
enum { ASSUMED = 1, RESTART_INTERVAL = 300, MOST_STORE = 1 << 27 };

struct om_sat_variable {
    int reason[2]; /* the false literals that forced it; or minus a clause, which starts with it */
    int level;
    int older, newer; /* in the queue */
    int64_t bumped;   /* when it last went to the front; 0 if it is not in the queue */
    uint8_t residue_value;
    bool likely, marked;
};

/* Places in the store, of what to do when a literal becomes true. */
struct om_sat_lists {
    int triggers, clauses;
};

struct clause {
    int size, next[2]; /* next[i] continues the list that watches literals[i] */
    int literals[];
};

enum trigger_kind {
    IMPLIES,    /* literal a */
    EXCLUDES,   /* the other b literals at store[a] */
    ADDS_TO,    /* residue a, which gives residue b */
    IS_MADE_OF, /* residues a and b */
};

struct trigger {
    int next, kind, a, b;
};

enum { TRIGGER_INTS = sizeof(struct trigger) / sizeof(int) };

static inline struct om_sat_variable *variable_of(const struct om_sat *sat, int literal)
{
    return &sat->variables[literal >> 1];
}

static inline struct clause *clause_at(const struct om_sat *sat, int place)
{
    return (struct clause *)(sat->store + place);
}

bool om_sat_reset(struct om_sat *sat, int modulus)
{
    sat->modulus = modulus;
    sat->variable_count = sat->trail_length = sat->level = sat->propagated = 0;
    sat->newest = sat->next_active = sat->conflicts = 0;
    sat->store_length = 1;
    sat->contradiction = false;
    if (!om_sat_reserve(sat, 1, 1))
        return false;
    om_sat_add_clause(sat, (int[]){om_false(om_sat_add_variable(sat, false))}, 1);
    return true;
}

void om_sat_release(struct om_sat *sat)
{
    void *arrays[] = {sat->value, sat->trail,        sat->core,   sat->variables,
                      sat->lists, sat->level_starts, sat->marked, sat->store};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++)
        free(arrays[i]);
}

static bool resize(void *array_address, size_t count, size_t item_size)
{
    size_t capacity = 0;
    return om_grow(array_address, &capacity, count, item_size);
}

bool om_sat_reserve(struct om_sat *sat, size_t variables, size_t literals)
{
    size_t needed = sat->variable_count + variables + 2, room = 2 * needed;
    if (needed > sat->variable_capacity) {
        sat->out_of_memory |= !resize(&sat->value, 2 * room, sizeof *sat->value) ||
                              !resize(&sat->lists, 2 * room, sizeof *sat->lists) ||
                              !resize(&sat->variables, room, sizeof *sat->variables) ||
                              !resize(&sat->trail, room, sizeof(int)) ||
                              !resize(&sat->core, room, sizeof(int)) ||
                              !resize(&sat->level_starts, room, sizeof(int)) ||
                              !resize(&sat->marked, room, sizeof(int));
        sat->variable_capacity = sat->out_of_memory ? 0 : room;
    }
    size_t ints = sat->store_length + (TRIGGER_INTS + 1) * literals;
    if (ints <= MOST_STORE)
        sat->out_of_memory |= !OM_RESERVE(sat->store, sat->store_capacity, ints);
    sat->is_full = sat->out_of_memory || ints > MOST_STORE;
    return !sat->is_full;
}

/* ---- Building ---- */

int om_sat_add_variable(struct om_sat *sat, bool likely)
{
    int variable = ++sat->variable_count;
    sat->variables[variable] = (struct om_sat_variable){.likely = likely};
    for (int literal = om_true(variable); literal <= om_false(variable); literal++) {
        sat->value[literal] = 0;
        sat->lists[literal] = (struct om_sat_lists){0};
    }
    if (variable > 1) {
        struct om_sat_variable *v = sat->variables;
        v[variable].bumped = -variable;
        if (!sat->newest)
            sat->newest = variable;
        else {
            v[variable].newer = v[0].newer;
            v[v[0].newer].older = variable;
        }
        v[0].newer = variable;
    }
    return variable;
}

static void add_trigger(struct om_sat *sat, int literal, enum trigger_kind kind, int a, int b)
{
    struct trigger *trigger = (struct trigger *)(sat->store + sat->store_length);
    *trigger = (struct trigger){sat->lists[literal].triggers, kind, a, b};
    sat->lists[literal].triggers = (int)sat->store_length;
    sat->store_length += TRIGGER_INTS;
}

/* False on a conflict, which it records. */
OM_ALWAYS_INLINE bool assign(struct om_sat *sat, int literal, int reason, int second_reason)
{
    if (sat->value[literal] > 0)
        return true;
    if (sat->value[literal] < 0) {
        sat->conflict_literal = literal;
        sat->conflict_reason[0] = reason;
        sat->conflict_reason[1] = second_reason;
        return false;
    }
    struct om_sat_variable *variable = variable_of(sat, literal);
    sat->value[literal] = 1;
    sat->value[literal ^ 1] = -1;
    variable->level = sat->level;
    variable->reason[0] = reason;
    variable->reason[1] = second_reason;
    sat->trail[sat->trail_length++] = literal;
    return true;
}

/* Gives the reason for which the clause would force its first literal. */
static int store_clause(struct om_sat *sat, const int *literals, int count)
{
    if (count == 2) {
        add_trigger(sat, literals[0] ^ 1, IMPLIES, literals[1], 0);
        add_trigger(sat, literals[1] ^ 1, IMPLIES, literals[0], 0);
        return literals[1];
    }
    int place = (int)sat->store_length;
    struct clause *clause = clause_at(sat, place);
    sat->store_length += sizeof *clause / sizeof(int) + count;
    clause->size = count;
    memcpy(clause->literals, literals, count * sizeof *literals);
    for (int i = 0; i < 2; i++) {
        clause->next[i] = sat->lists[literals[i] ^ 1].clauses;
        sat->lists[literals[i] ^ 1].clauses = place;
    }
    return -place;
}

void om_sat_add_clause(struct om_sat *sat, const int *literals, int count)
{
    if (count > 1)
        store_clause(sat, literals, count);
    else
        sat->contradiction |= count == 0 || !assign(sat, literals[0], 0, 0);
}

void om_sat_add_at_most_one(struct om_sat *sat, const int *literals, int count)
{
    int list = (int)sat->store_length;
    memcpy(sat->store + list, literals, count * sizeof *literals);
    sat->store_length += count;
    for (int i = 0; i < count && count > 1; i++)
        add_trigger(sat, literals[i], EXCLUDES, list, count);
}

int om_sat_add_residue(struct om_sat *sat, int likely_value)
{
    int literals[CHAR_BIT], first = sat->variable_count + 1;
    for (int value = 0; value < sat->modulus; value++) {
        literals[value] = om_true(om_sat_add_variable(sat, value == likely_value));
        variable_of(sat, literals[value])->residue_value = value;
    }
    om_sat_add_clause(sat, literals, sat->modulus);
    om_sat_add_at_most_one(sat, literals, sat->modulus);
    return first;
}

void om_sat_add_sum(struct om_sat *sat, int a, int b, int sum)
{
    for (int i = 0; i < 2 * sat->modulus; i++) {
        add_trigger(sat, om_true(a) + i, ADDS_TO, b, sum);
        add_trigger(sat, om_true(b) + i, ADDS_TO, a, sum);
        add_trigger(sat, om_true(sum) + i, IS_MADE_OF, a, b);
    }
}

/* ---- Propagating ---- */

/* Of three values that fit a sum, any two force the third. `literal` is one; x and y are the rest.
 */
OM_ALWAYS_INLINE bool complete_triple(struct om_sat *sat, int literal, int x, int y)
{
    if (sat->value[x] > 0)
        return assign(sat, y ^ (literal & 1), literal ^ 1, x ^ 1);
    if (sat->value[y] > 0)
        return assign(sat, x ^ (literal & 1), literal ^ 1, y ^ 1);
    if (literal & 1 || sat->value[x] == sat->value[y])
        return true;
    return sat->value[x] < 0 ? assign(sat, y ^ 1, literal ^ 1, x)
                             : assign(sat, x ^ 1, literal ^ 1, y);
}

OM_ALWAYS_INLINE bool propagate_sum(struct om_sat *sat, int literal, const struct trigger *sum)
{
    int modulus = sat->modulus, b = variable_of(sat, literal)->residue_value;
    if (literal & 1) {
        for (int i = 0; i < modulus; i++)
            if (sat->value[literal - 1 + 2 * (i - b)] > 0)
                return true;
    }
    int step = sum->kind == ADDS_TO ? 1 : modulus - 1;
    for (int a = 0; a < modulus; a++) {
        if (!complete_triple(sat, literal, om_true(sum->a + a), om_true(sum->b + b)))
            return false;
        b += b + step >= modulus ? step - modulus : step;
    }
    return true;
}

OM_ALWAYS_INLINE bool propagate_triggers(struct om_sat *sat, int literal)
{
    for (int place = sat->lists[literal].triggers; place;) {
        const struct trigger *trigger = (const struct trigger *)(sat->store + place);
        place = trigger->next;
        if (trigger->kind == IMPLIES) {
            if (!assign(sat, trigger->a, literal ^ 1, 0))
                return false;
        } else if (trigger->kind == EXCLUDES) {
            const int *others = sat->store + trigger->a;
            for (int i = 0; i < trigger->b; i++)
                if (others[i] != literal && !assign(sat, others[i] ^ 1, literal ^ 1, 0))
                    return false;
        } else if (!propagate_sum(sat, literal, trigger)) {
            return false;
        }
    }
    return true;
}

OM_ALWAYS_INLINE bool propagate_clauses(struct om_sat *sat, int literal)
{
    for (int *link = &sat->lists[literal].clauses; *link;) {
        int place = *link;
        struct clause *clause = clause_at(sat, place);
        int *literals = clause->literals, side = literals[0] != (literal ^ 1);
        int other = literals[!side];
        if (sat->value[other] > 0) {
            link = &clause->next[side];
            continue;
        }
        int i = 2;
        while (i < clause->size && sat->value[literals[i]] < 0)
            i++;
        if (i < clause->size) {
            int *list = &sat->lists[literals[i] ^ 1].clauses;
            literals[side] = literals[i];
            literals[i] = literal ^ 1;
            *link = clause->next[side];
            clause->next[side] = *list;
            *list = place;
        } else if (assign(sat, other, -place, 0)) {
            link = &clause->next[side];
        } else {
            return false;
        }
    }
    return true;
}

static bool propagate(struct om_sat *sat)
{
    while (sat->propagated < sat->trail_length) {
        int literal = sat->trail[sat->propagated++];
        sat->assignments++;
        if (!propagate_triggers(sat, literal) || !propagate_clauses(sat, literal))
            return false;
    }
    return true;
}

static void backtrack(struct om_sat *sat, int level)
{
    if (sat->level <= level)
        return;
    int64_t latest = sat->next_active ? sat->variables[sat->next_active].bumped : INT64_MIN;
    while (sat->trail_length > sat->level_starts[level]) {
        int literal = sat->trail[--sat->trail_length];
        struct om_sat_variable *variable = variable_of(sat, literal);
        sat->value[literal] = sat->value[literal ^ 1] = 0;
        variable->likely = !(literal & 1);
        if (variable->bumped > latest) {
            latest = variable->bumped;
            sat->next_active = literal >> 1;
        }
    }
    sat->propagated = sat->trail_length;
    sat->level = level;
}

/* ---- Learning ---- */

static void move_to_front(struct om_sat *sat, int index)
{
    struct om_sat_variable *variables = sat->variables, *variable = &variables[index];
    if (index != sat->newest) {
        if (variable->bumped) {
            variables[variable->newer].older = variable->older;
            variables[variable->older].newer = variable->newer;
        }
        variable->older = sat->newest;
        variables[sat->newest].newer = index;
        sat->newest = index;
    }
    variable->bumped = ++sat->bumps;
}

/* Lists the literals of a reason. Those of a clause include the one that it forced. */
static inline int literals_of(const struct om_sat *sat, const int *reason, const int **literals)
{
    *literals = reason[0] < 0 ? clause_at(sat, -reason[0])->literals : reason;
    return reason[0] < 0 ? clause_at(sat, -reason[0])->size : !!reason[0] + !!reason[1];
}

/* Marks a false literal as part of the conflict. Gives 1 if it is new, and on the top level. */
static inline int mark(struct om_sat *sat, int literal)
{
    struct om_sat_variable *variable = variable_of(sat, literal);
    if (variable->marked || !variable->level)
        return 0;
    variable->marked = true;
    sat->marked[sat->marked_count++] = literal;
    return variable->level == sat->level;
}

static inline int mark_reason(struct om_sat *sat, const int *reason)
{
    const int *literals;
    int on_top = 0;
    for (int i = 0, count = literals_of(sat, reason, &literals); i < count; i++)
        on_top += mark(sat, literals[i]);
    return on_top;
}

static bool follows_from_marked(const struct om_sat *sat, int literal)
{
    const int *literals;
    int count = literals_of(sat, variable_of(sat, literal)->reason, &literals);
    for (int i = 0; i < count; i++)
        if (!variable_of(sat, literals[i])->marked && variable_of(sat, literals[i])->level)
            return false;
    return count > 0;
}

static int first_unique_implication(struct om_sat *sat)
{
    int open = mark(sat, sat->conflict_literal) + mark_reason(sat, sat->conflict_reason);
    for (int position = sat->trail_length - 1;; position--) {
        const struct om_sat_variable *variable = variable_of(sat, sat->trail[position]);
        if (!variable->marked)
            continue;
        if (--open == 0)
            return sat->trail[position];
        open += mark_reason(sat, variable->reason);
    }
}

/* Learns a clause, and jumps back to where it forces a literal. */
static bool learn(struct om_sat *sat)
{
    int *learned = sat->core, size = 1, level = ASSUMED;
    learned[0] = first_unique_implication(sat) ^ 1;
    for (int i = 0; i < sat->marked_count; i++) {
        int literal = sat->marked[i];
        if (variable_of(sat, literal)->level == sat->level || follows_from_marked(sat, literal))
            continue;
        learned[size++] = literal;
        if (variable_of(sat, literal)->level > level) { /* watch the last to have become false */
            level = variable_of(sat, literal)->level;
            learned[size - 1] = learned[1];
            learned[1] = literal;
        }
    }
    while (sat->marked_count) {
        int literal = sat->marked[--sat->marked_count];
        variable_of(sat, literal)->marked = false;
        move_to_front(sat, literal >> 1);
    }
    backtrack(sat, level);
    if (size == 1) /* level 0 lies under the assumptions, so a fact is kept as a clause */
        learned[size++] = NEVER;
    if (!om_sat_reserve(sat, 0, size))
        return false;
    return assign(sat, learned[0], store_clause(sat, learned, size), 0);
}

static void find_core(struct om_sat *sat)
{
    sat->core_length = 0;
    mark(sat, sat->conflict_literal);
    mark_reason(sat, sat->conflict_reason);
    for (int i = 0; i < sat->marked_count; i++) {
        const int *reason = variable_of(sat, sat->marked[i])->reason;
        if (!reason[0])
            sat->core[sat->core_length++] = sat->marked[i] >> 1;
        mark_reason(sat, reason);
    }
    while (sat->marked_count)
        variable_of(sat, sat->marked[--sat->marked_count])->marked = false;
}

/* ---- Driving ---- */

void om_sat_retract(struct om_sat *sat)
{
    backtrack(sat, 0);
}

bool om_sat_assume(struct om_sat *sat, const int *literals, int count)
{
    sat->propagated = sat->core_length = 0; /* new constraints have not seen the old facts */
    sat->next_active = sat->newest;
    if (sat->contradiction || !propagate(sat))
        return false;
    sat->level_starts[sat->level++] = sat->trail_length;
    for (int i = 0; i < count; i++)
        if (!assign(sat, literals[i], 0, 0))
            sat->core[sat->core_length++] = literals[i] >> 1;
    if (!sat->core_length && propagate(sat))
        return true;
    if (!sat->core_length)
        find_core(sat);
    return false;
}

bool om_sat_decide(struct om_sat *sat, int literal, int *kept)
{
    *kept = sat->level_starts[sat->level++] = sat->trail_length;
    assign(sat, literal, 0, 0);
    bool restarts = false;
    while (!propagate(sat)) {
        if (sat->level == ASSUMED) {
            find_core(sat);
            return false;
        }
        if (!learn(sat))
            return false;
        *kept = OM_MIN(*kept, sat->propagated);
        restarts |= ++sat->conflicts % RESTART_INTERVAL == 0;
    }
    if (restarts) {
        backtrack(sat, ASSUMED);
        *kept = OM_MIN(*kept, sat->trail_length);
    }
    return true;
}

int om_sat_active_literal(struct om_sat *sat)
{
    int variable = sat->next_active;
    while (variable && sat->value[om_true(variable)])
        variable = sat->variables[variable].older;
    sat->next_active = variable;
    if (!variable)
        return 0;
    return sat->variables[variable].likely ? om_true(variable) : om_false(variable);
}

bool om_sat_is_likely(const struct om_sat *sat, int variable)
{
    return sat->variables[variable].likely;
}
