/* Adding to a formula. The literals that a new constraint could act on join the queue again. */
#include "tile/repair/sat_parts.h"

#include <limits.h>
#include <string.h>

bool om_sat_reset(struct om_sat *sat, int modulus)
{
    sat->modulus = modulus;
    sat->variable_count = sat->first_queued = sat->bumps = sat->learned = 0;
    sat->visits = sat->entry_count = sat->heap_count = sat->most_effects = 0;
    sat->store_length = sat->effect_count = sat->next_fresh = 1;
    sat->clock = ASSUMED;
    sat->contradiction = sat->is_full = false;
    return om_sat_reserve(sat, 1, 1);
}

void om_sat_release(struct om_sat *sat)
{
    void *arrays[] = {sat->value, sat->core,    sat->variables, sat->lists,  sat->marked,
                      sat->store, sat->effects, sat->heap,      sat->entries};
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
                              !resize(&sat->lists, room, sizeof *sat->lists) ||
                              !resize(&sat->variables, room, sizeof *sat->variables) ||
                              !resize(&sat->core, room, sizeof(int)) ||
                              !resize(&sat->marked, room, sizeof(int));
        sat->variable_capacity = sat->out_of_memory ? 0 : room;
    }
    size_t ints = sat->store_length + 2 * literals;
    if (ints <= MOST_STORE)
        sat->out_of_memory |= !OM_RESERVE(sat->store, sat->store_capacity, ints);
    sat->is_full |= sat->out_of_memory || ints > MOST_STORE;
    return !sat->is_full;
}

int om_sat_add_variable(struct om_sat *sat, bool likely)
{
    int variable = ++sat->variable_count;
    sat->variables[variable] =
        (struct om_sat_variable){.next_queued = NOT_QUEUED, .residue_value = -1, .likely = likely};
    sat->value[om_true(variable)] = sat->value[om_false(variable)] = 0;
    sat->lists[variable] = (struct om_sat_lists){0};
    return variable;
}

bool om_sat_move_list(struct om_sat *sat, struct om_sat_list *list)
{
    int capacity = OM_MAX(2 * list->count + 1, LEAST_LIST);
    size_t start = sat->entry_count + 1, end = start + capacity;
    if (end <= MOST_STORE)
        sat->out_of_memory |= !OM_RESERVE(sat->entries, sat->entry_capacity, end);
    sat->is_full |= sat->out_of_memory || end > MOST_STORE;
    if (sat->is_full)
        return false;
    sat->entries[start - 1] = capacity;
    for (int i = 0; i < list->count; i++)
        sat->entries[start + i] = sat->entries[list->start + i];
    list->start = (int)start;
    sat->entry_count = end;
    return true;
}

static void add_trigger(struct om_sat *sat, int literal, enum om_trigger kind, int number)
{
    om_sat_append(sat, om_triggers_of(sat, literal), number << TAG_BITS | (int)kind);
}

static int store_literals(struct om_sat *sat, const int *literals, int count)
{
    int place = (int)sat->store_length;
    struct om_clause *clause = om_clause_at(sat, place);
    sat->store_length += 1 + count;
    clause->size = count;
    memcpy(clause->literals, literals, count * sizeof *literals);
    return place;
}

int om_sat_store_clause(struct om_sat *sat, const int *literals, int count)
{
    int place = count > 2 ? store_literals(sat, literals, count) : 0;
    for (int i = 0; i < 2; i++)
        add_trigger(sat, literals[i] ^ 1, place ? OM_WATCHES : OM_IMPLIES,
                    place ? place : literals[!i]);
    return place ? -place : literals[1];
}

void om_sat_free_variable(struct om_sat *sat, int variable)
{
    if (sat->value[om_true(variable)] && sat->variables[variable].level)
        om_sat_unassign(sat, variable);
}

/* False if a fact says otherwise. */
static bool impose(struct om_sat *sat, int literal, int level)
{
    om_sat_free_variable(sat, literal >> 1);
    if (!sat->value[literal]) {
        om_sat_assign(sat, literal, 0, 0);
        om_variable_of(sat, literal)->level = level;
    }
    return sat->value[literal] > 0;
}

bool om_sat_assume(struct om_sat *sat, int literal)
{
    const struct om_sat_variable *variable = om_variable_of(sat, literal);
    bool is_held = sat->value[literal] > 0 && variable->level == ASSUMED && !variable->reason[0];
    return is_held || impose(sat, literal, ASSUMED);
}

static void enqueue_if_true(struct om_sat *sat, int literal)
{
    if (sat->value[literal] > 0)
        om_sat_enqueue(sat, literal >> 1);
}

void om_sat_add_clause(struct om_sat *sat, const int *literals, int count)
{
    if (count < 2) {
        sat->contradiction |= count == 0 || !impose(sat, literals[0], 0);
        return;
    }
    om_sat_store_clause(sat, literals, count);
    enqueue_if_true(sat, literals[0] ^ 1);
    enqueue_if_true(sat, literals[1] ^ 1);
}

void om_sat_add_at_most_one(struct om_sat *sat, const int *literals, int count)
{
    int place = count > 2 ? store_literals(sat, literals, count) : 0;
    for (int i = 0; i < count && count > 1; i++) {
        add_trigger(sat, literals[i], place ? OM_EXCLUDES : OM_IMPLIES,
                    place ? place : literals[!i] ^ 1);
        enqueue_if_true(sat, literals[i]);
    }
}

int om_sat_add_residue(struct om_sat *sat, int likely_value)
{
    int literals[CHAR_BIT] = {0}, first = sat->variable_count + 1;
    for (int value = 0; value < sat->modulus; value++) {
        literals[value] = om_true(om_sat_add_variable(sat, value == likely_value));
        om_variable_of(sat, literals[value])->residue_value = (int8_t)value;
    }
    om_sat_add_clause(sat, literals, sat->modulus);
    return first;
}

static void add_role(struct om_sat *sat, int residue, enum om_role role, int a, int b)
{
    om_sat_append(sat, &sat->lists[residue].sums, a << TAG_BITS | (int)role);
    om_sat_append(sat, &sat->lists[residue].sums, b);
}

void om_sat_add_sum(struct om_sat *sat, int a, int b, int sum)
{
    add_role(sat, a, OM_ADDS_TO, b, sum);
    add_role(sat, b, OM_ADDS_TO, a, sum);
    add_role(sat, sum, OM_IS_MADE_OF, a, b);
    om_sat_enqueue(sat, b);
}
