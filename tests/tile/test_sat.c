/* The clause-learning solver against trying every assignment, as formulas grow and assumptions
 * come and go. */
#include "base/random.h"
#include "support/check.h"
#include "tile/repair/sat.h"

enum { PLAIN = 6, RESIDUES = 3, MOST_RULES = 64, MOST_SIZE = 4 };

struct rule {
    bool is_at_most_one;
    int size, literals[MOST_SIZE];
};

/* The plain variables come first, and the residues have first + second = third. */
struct formula {
    struct om_sat sat;
    struct om_random random;
    struct rule rules[MOST_RULES];
    int rule_count;
    int assumed[PLAIN + 1]; /* a literal of each variable, or 0 */
};

static bool holds(uint32_t truths, int literal)
{
    return (truths >> (literal >> 1) & 1) != (literal & 1U);
}

static bool satisfies(const struct formula *formula, uint32_t truths, uint32_t assumptions)
{
    for (int variable = 1; variable <= PLAIN; variable++)
        if (assumptions >> variable & 1 && formula->assumed[variable] &&
            !holds(truths, formula->assumed[variable]))
            return false;
    for (const struct rule *it = formula->rules; it < formula->rules + formula->rule_count; it++) {
        int true_count = 0;
        for (int i = 0; i < it->size; i++)
            true_count += holds(truths, it->literals[i]);
        if (it->is_at_most_one ? true_count > 1 : true_count == 0)
            return false;
    }
    return true;
}

static uint32_t residue_truths(int modulus, int a, int b)
{
    return (1U << a | 1U << (modulus + b) | 1U << (2 * modulus + (a + b) % modulus)) << (PLAIN + 1);
}

/* With the assumptions on the variables of a mask. */
static bool has_solution(const struct formula *formula, uint32_t assumptions)
{
    int modulus = formula->sat.modulus;
    for (uint32_t plain = 0; plain < 1U << PLAIN; plain++)
        for (int pair = 0; pair < modulus * modulus; pair++)
            if (satisfies(formula,
                          plain << 1 | residue_truths(modulus, pair / modulus, pair % modulus),
                          assumptions))
                return true;
    return false;
}

static void add_random_rule(struct formula *formula)
{
    struct om_random *random = &formula->random;
    struct rule *rule = &formula->rules[formula->rule_count++];
    *rule = (struct rule){om_random_below(random, 8) == 0};
    int size = om_random_below(random, 30) ? 2 + (int)om_random_below(random, MOST_SIZE - 1) : 1;
    for (uint32_t used = 0; rule->size < size;) {
        int variable = 1 + (int)om_random_below(random, formula->sat.variable_count);
        if (!(used >> variable & 1))
            rule->literals[rule->size++] = om_true(variable) + (int)om_random_below(random, 2);
        used |= 1U << variable;
    }
    require(om_sat_reserve(&formula->sat, 0, size));
    (rule->is_at_most_one ? om_sat_add_at_most_one : om_sat_add_clause)(&formula->sat,
                                                                        rule->literals, size);
}

static void assert_model(const struct formula *formula)
{
    const struct om_sat *sat = &formula->sat;
    uint32_t truths = 0;
    for (int variable = 1; variable <= sat->variable_count; variable++)
        truths |= (uint32_t)(sat->value[om_true(variable)] > 0) << variable;
    int a = om_sat_likely_value(sat, PLAIN + 1),
        b = om_sat_likely_value(sat, PLAIN + 1 + sat->modulus);
    assert_int_equal(truths >> (PLAIN + 1) << (PLAIN + 1), residue_truths(sat->modulus, a, b));
    assert_true(satisfies(formula, truths, UINT32_MAX));
}

/* Drops assumptions until the formula is satisfied. False if it cannot be. */
static bool solve(struct formula *formula)
{
    struct om_sat *sat = &formula->sat;
    for (int variable = 1; variable <= PLAIN; variable++)
        if (formula->assumed[variable] && !om_sat_assume(sat, formula->assumed[variable])) {
            assert_false(has_solution(formula, 1U << variable));
            formula->assumed[variable] = 0;
        }
    while (om_sat_search(sat, UINT32_MAX) == OM_UNSATISFIABLE) {
        uint32_t core = 0;
        for (int i = 0; i < sat->core_length; i++)
            core |= 1U << sat->core[i];
        assert_false(has_solution(formula, core));
        if (!core)
            return false;
        formula->assumed[sat->core[0]] = 0;
        om_sat_free_variable(sat, sat->core[0]);
    }
    assert_model(formula);
    return true;
}

static void growing_formulas_agree_with_trying_everything(void **state)
{
    (void)state;
    struct formula formula = {.random = om_random_from(1)};
    struct om_sat *sat = &formula.sat;
    int refuted = 0, learned = 0;
    for (int round = 0; round < 2000; round++) {
        int modulus = 2 + round % 4, residues[RESIDUES];
        require(om_sat_reset(sat, modulus) && om_sat_reserve(sat, 32, 32));
        for (int variable = 1; variable <= PLAIN; variable++) {
            uint32_t coins = om_random_below(&formula.random, 8);
            om_sat_add_variable(sat, coins & 1);
            formula.assumed[variable] = coins & 2 ? om_true(variable) + (coins > 3) : 0;
        }
        for (int i = 0; i < RESIDUES; i++)
            residues[i] = om_sat_add_residue(sat, round % modulus);
        om_sat_add_sum(sat, residues[0], residues[1], residues[2]);
        for (formula.rule_count = 0; formula.rule_count < MOST_RULES && solve(&formula);)
            for (int i = 0; i < 4; i++)
                add_random_rule(&formula);
        refuted += formula.rule_count < MOST_RULES;
        learned += sat->learned;
    }
    assert_true(refuted > 500 && learned > 500);
    om_sat_release(sat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(growing_formulas_agree_with_trying_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
