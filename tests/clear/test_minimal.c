/* The smallest set cover, against a search without bounds. */
#include "support/check.h"

#include "clear/minimal/branching.h"
#include "clear/minimal/minimal.h"

#include <math.h>

enum { QUEUES = 64, MOST_SOLUTIONS = 28 };

struct problem {
    uint64_t sets[MOST_SOLUTIONS], all;
    struct om_pc_layout items[MOST_SOLUTIONS];
    struct om_pc_layouts layouts;
};

/* A queue has up to four solutions, in some problems from only one half of them. */
static void make_problem(struct problem *problem, struct om_random *random)
{
    uint32_t count = 2 + om_random_below(random, MOST_SOLUTIONS - 1);
    uint32_t halves = 1 + om_random_below(random, 2), most = 2 + om_random_below(random, 3);
    *problem = (struct problem){.layouts = {problem->items, count}};
    for (uint32_t queue = om_random_below(random, QUEUES / 2); queue < QUEUES; queue++) {
        for (uint32_t i = 0; i < most; i++)
            problem->sets[om_random_below(random, count / halves) * halves + queue % halves] |=
                UINT64_C(1) << queue;
        problem->all |= UINT64_C(1) << queue;
    }
    for (size_t i = 0; i < count; i++)
        problem->items[i].covered = &problem->sets[i];
}

/* Without those that `barred` has a bit for. */
static bool can_cover(const struct problem *problem, uint64_t bare, size_t most, uint32_t barred)
{
    for (size_t i = 0; bare && most && i < problem->layouts.count; i++) {
        if (barred >> i & 1 || !(problem->sets[i] & bare & -bare))
            continue;
        barred |= 1U << i;
        if (can_cover(problem, bare & ~problem->sets[i], most - 1, barred))
            return true;
    }
    return !bare;
}

static void assert_covers(const struct problem *problem, const struct om_minimal *minimal)
{
    uint64_t covered = 0;
    for (size_t i = 0; i < minimal->chosen.count; i++) {
        covered |= problem->sets[minimal->chosen.numbers[i]];
        if (minimal->totals)
            assert_int_equal(minimal->totals[i], om_bit_count(covered));
    }
    assert_int_equal(covered, problem->all);
    assert_in_range(minimal->bound, 1, minimal->chosen.count);
    assert_false(can_cover(problem, problem->all, minimal->bound - 1, 0));
}

static void the_set_covers_all_and_its_bound_holds_with_any_work(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int unproved = 0;
    for (int round = 0; round < 300; round++) {
        struct problem problem;
        make_problem(&problem, &random);
        omino_run given = OMINO_RUN_DEFAULTS;
        given.work = round % 2 ? 0 : 1 + om_random_below(&random, 1 << round % 12);
        struct om_run run;
        struct om_minimal minimal;
        assert_ok(om_run_start(&run, &given, INFINITY, NULL));
        assert_ok(om_find_minimal(&problem.layouts, QUEUES, &run, &minimal, NULL));
        assert_covers(&problem, &minimal);
        require(given.work || minimal.bound == minimal.chosen.count);
        unproved += minimal.bound < minimal.chosen.count;
        om_minimal_free(&minimal);
    }
    assert_in_range(unproved, 20, 150);
}

static void branching_finds_the_smallest_set_without_a_good_start(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    for (int round = 0; round < 300; round++) {
        struct problem problem;
        make_problem(&problem, &random);
        struct om_effort effort = {&run, .most_work = UINT64_MAX};
        struct om_incidence all, live;
        require(om_incidence_init(&all, &problem.layouts, QUEUES, &effort) &&
                om_incidence_narrow(&live, &all));
        uint32_t numbers[MOST_SOLUTIONS];
        for (int i = 0; i < MOST_SOLUTIONS; i++)
            numbers[i] = i;
        struct om_minimal minimal = {{numbers, problem.layouts.count}};
        minimal.bound = om_branch_and_bound(&live, &minimal.chosen);
        assert_int_equal(minimal.bound, minimal.chosen.count);
        assert_covers(&problem, &minimal);
        om_pool_release(&all.pool);
        om_pool_release(&live.pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_set_covers_all_and_its_bound_holds_with_any_work),
        cmocka_unit_test(branching_finds_the_smallest_set_without_a_good_start)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
