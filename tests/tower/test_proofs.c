#include "support/check.h"
#include "support/towers.h"

#include "base/error.h"
#include "tower/guess.h"
#include "tower/replay.h"

#include <math.h>

static struct om_run untimed_run(void)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    return run;
}

static void assert_top_is_naive(omino_tower *tower, const struct naive *naive, int rows)
{
    uint64_t top_rows[64];
    struct om_tower_top top = {top_rows, rows};
    struct om_natural rocks = {&(uint64_t){naive->rocks}, 1};
    struct om_run run = untimed_run();
    assert_ok(om_tower_top(tower, &rocks, &run, &top, NULL));
    assert_int_equal(top.count, OM_MIN(rows, naive->height));
    assert_int_equal(top.on_floor, naive->height <= rows);
    for (int i = 0; i < top.count; i++)
        assert_int_equal(top_rows[i], naive_row(naive, naive->height - 1 - i));
}

/* Compares every height well past what the proof has seen, unless that takes too many steps. */
static void assert_heights_are_naive(omino_tower *tower, const struct setup *setup, int64_t steps)
{
    int64_t rocks = 2022 + 3 * tower->chamber.rocks;
    struct naive naive = {setup};
    struct om_natural height = {0};
    struct om_run run = untimed_run();
    while (naive.rocks < rocks && naive.steps < steps) {
        naive_drop(&naive);
        struct om_natural count = {&(uint64_t){naive.rocks}, 1};
        assert_ok(om_tower_height(tower, &count, &run, &height, NULL));
        assert_int_equal(om_natural_clamped(&height), naive.height);
    }
    assert_top_is_naive(tower, &naive, 1 + naive.height % 64);
    om_natural_free(&height);
    free(naive.cells);
}

static omino_proof_kind prove_and_compare(const struct setup *setup, int64_t rocks, int64_t steps)
{
    omino_tower *tower = tower_from(setup);
    struct om_run run = untimed_run();
    assert_ok(om_proof_search_run(&tower->search, &tower->chamber, rocks, &run));
    omino_proof_kind kind = omino_tower_proof(tower)->kind;
    if (kind != OMINO_PROOF_SIMULATED)
        assert_heights_are_naive(tower, setup, steps);
    omino_tower_free(tower);
    return kind;
}

/* Past 8 jets this takes a sample, unless TOWER_EFFORT is 29 or more. */
static void all_short_jets_are_proved_and_right(void **state)
{
    (void)state;
    int fronts = 0;
    for (int length = 1; length <= 14; length++) {
        int stride = length <= 8 ? 1 : OM_MAX(29 / tower_effort(), 1);
        for (int bits = 0; bits < 1 << length; bits += stride) {
            char jets[16] = "";
            for (int i = 0; i < length; i++)
                jets[i] = bits >> i & 1 ? '>' : '<';
            struct setup setup = puzzle_setup(jets);
            omino_proof_kind kind = prove_and_compare(&setup, 100000, INT64_MAX);
            assert_int_not_equal(kind, OMINO_PROOF_SIMULATED);
            fronts += kind == OMINO_PROOF_FRONTS;
        }
    }
    assert_true(fronts > 0);
}

static void random_towers_are_never_wrong(void **state)
{
    (void)state;
    struct om_random random = om_random_from(4);
    int kinds[3] = {0};
    for (int round = 0; round < 500 * tower_effort(); round++) {
        struct setup setup = random_setup(&random);
        kinds[prove_and_compare(&setup, 3000, 1000000)]++;
    }
    assert_true(kinds[OMINO_PROOF_CYCLE] > 300 && kinds[OMINO_PROOF_FRONTS] > 10);
}

/* Snapshots at any time and of any depth, against every later state. */
static void no_snapshot_proves_a_false_cycle(void **state)
{
    (void)state;
    struct om_random random = om_random_from(5);
    struct om_run run = untimed_run();
    int proofs = 0;
    for (int round = 0; round < 1000 * tower_effort(); round++) {
        struct setup setup = random_setup(&random);
        omino_tower *tower = tower_from(&setup);
        struct om_chamber *chamber = &tower->chamber;
        struct om_proof_search *search = &tower->search;
        while (chamber->rocks < 150 && !om_has_proof(search)) {
            assert_ok(om_chamber_fill(chamber, chamber->rocks + 1, NULL, &run));
            for (struct om_snapshot *old = search->snapshots; old; old = old->older)
                om_check_cycle(chamber, old, &search->certificate);
            assert_ok(om_snapshot_push(&search->snapshots, chamber,
                                       om_random_below(&random, chamber->height + 1)));
        }
        if (om_has_proof(search)) {
            proofs++;
            assert_heights_are_naive(tower, &setup, 20000);
        }
        omino_tower_free(tower);
    }
    assert_true(proofs > 300);
}

static void distort(struct om_period_claim *claim, struct om_random *random)
{
    struct om_front *front = &claim->fronts[om_random_below(random, claim->front_count)];
    int64_t *fields[] = {&front->low, &front->high, &front->rise, &claim->period};
    uint32_t choice = om_random_below(random, 6), parts = 2 + om_random_below(random, 2);
    if (choice < OM_LENGTH(fields)) {
        *fields[choice] += (int)om_random_below(random, 13) - 6;
    } else if (choice == OM_LENGTH(fields)) {
        claim->front_count = OM_MAX(claim->front_count - 1, 1);
    } else {
        claim->period /= parts;
        for (int f = 0; f < claim->front_count; f++)
            claim->fronts[f].rise /= parts;
    }
}

/* Guesses from so few landings are often wrong, and half of them are distorted as well. */
static void no_claim_proves_false_fronts(void **state)
{
    (void)state;
    struct om_random random = om_random_from(6);
    struct om_run run = untimed_run();
    int claims = 0, proofs = 0;
    for (int round = 0; round < 2000 * tower_effort(); round++) {
        struct setup setup = random_setup(&random);
        omino_tower *tower = tower_from(&setup);
        struct om_chamber *chamber = &tower->chamber;
        while (chamber->rocks < 600 && !om_has_proof(&tower->search)) {
            struct om_place landings[200];
            int count = 3 + (int)om_random_below(&random, 197);
            assert_ok(om_chamber_fill(chamber, chamber->rocks + count, landings, &run));
            struct om_period_claim claim;
            assert_ok(om_guess_claim(chamber, landings, count, &claim));
            if (!claim.period)
                continue;
            while (om_random_below(&random, 2))
                distort(&claim, &random);
            claims++;
            assert_ok(om_check_fronts(chamber, &claim, &run, &tower->search.certificate));
        }
        if (om_has_proof(&tower->search)) {
            proofs++;
            assert_heights_are_naive(tower, &setup, 1000000);
        }
        omino_tower_free(tower);
    }
    assert_true(proofs > 30 && claims > proofs + 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_short_jets_are_proved_and_right),
        cmocka_unit_test(random_towers_are_never_wrong),
        cmocka_unit_test(no_snapshot_proves_a_false_cycle),
        cmocka_unit_test(no_claim_proves_false_fronts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
