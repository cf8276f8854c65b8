#include "support/check.h"
#include "support/towers.h"

#include "tower/drift.h"

#include <math.h>

/* Rocks go singly, through the three-part calls, or in bulk, by turns at random. */
static void assert_lands_like_naive(const struct setup *setup, struct om_random *random,
                                    uint64_t steps_before_cache, int rocks, int64_t steps)
{
    omino_tower *tower = tower_from(setup);
    struct om_chamber *chamber = &tower->chamber;
    chamber->steps_before_cache = steps_before_cache;
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    struct naive naive = {setup};
    while (naive.rocks < rocks && naive.steps < steps) {
        struct om_place landings[40];
        int count = 1 + (int)om_random_below(random, 40);
        if (count % 2) {
            count = 1;
            assert_ok(om_chamber_prepare(chamber, &run));
            landings[0] = om_chamber_spawn(chamber);
            if (om_chamber_fall(chamber, landings, om_random_below(random, landings[0].y)))
                assert_false(om_chamber_fall(chamber, landings, 0));
            om_chamber_settle(chamber, landings);
        } else {
            assert_ok(om_chamber_fill(chamber, chamber->rocks + count, landings, &run));
        }
        for (int i = 0; i < count; i++) {
            naive_drop(&naive);
            assert_int_equal(landings[i].x, naive.x);
            assert_int_equal(landings[i].y, naive.y + 1);
            assert_int_equal(landings[i].jet, naive.jet % tower->jets.unit);
            assert_int_equal(om_chamber_height_after(chamber, naive.rocks), naive.height);
        }
    }
    for (int y = 0; y < naive.height; y++)
        assert_int_equal(om_chamber_row(chamber, y + 1), naive_row(&naive, y));
    free(naive.cells);
    omino_tower_free(tower);
}

static void rocks_land_as_in_the_naive_simulator(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    for (int round = 0; round < 1000 * tower_effort(); round++) {
        struct setup setup = random_setup(&random);
        assert_lands_like_naive(&setup, &random, UINT64_MAX, 600, 10000);
    }
}

static void cached_falls_change_no_landing(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    for (int round = 0; round < 150 * tower_effort(); round++) {
        struct setup setup = random_setup(&random);
        assert_lands_like_naive(&setup, &random, 1, 3000, 300000);
    }
    struct setup growing = puzzle_setup("<<>><><><>>>");
    assert_lands_like_naive(&growing, &random, 1, 12000, INT64_MAX);
}

/* Here most rocks fall clear of the tower, and some just graze it. */
static void glides_change_no_landing(void **state)
{
    (void)state;
    struct om_random random = om_random_from(7);
    for (int round = 0; round < 100 * tower_effort(); round++) {
        struct setup setup = random_setup(&random);
        setup.options.width += om_random_below(&random, 65 - setup.options.width);
        size_t half = 3 + om_random_below(&random, 40);
        memset(setup.jets, 0, sizeof setup.jets);
        for (size_t i = 0; i < 2 * half; i++) {
            size_t other = om_random_below(&random, i + 1);
            setup.jets[i] = setup.jets[other];
            setup.jets[other] = "<>"[i % 2];
        }
        assert_lands_like_naive(&setup, &random, 1, 3000, 200000);
    }
}

static void drifts_agree_with_pushing_between_walls(void **state)
{
    (void)state;
    struct om_random random = om_random_from(8);
    for (int round = 0; round < 20000; round++) {
        uint64_t jets = om_random_next(&random);
        int cut = (int)om_random_below(&random, 41), last = (int)om_random_below(&random, 20);
        int start = (int)om_random_below(&random, last + 1);
        struct om_path naive = {start, start, start}, path;
        bool blocked[2] = {false, false};
        for (int i = 0; i < 40; i++) {
            int way = (int)(jets >> i & 1), pushed = naive.end + 2 * way - 1;
            if (pushed < 0 || pushed > last)
                blocked[way] = true;
            else
                naive = (struct om_path){pushed, OM_MIN(naive.least, pushed),
                                         OM_MAX(naive.most, pushed)};
        }
        struct om_drift drift =
            om_drift_join(om_drift_of(jets, cut), om_drift_of(jets >> cut, 40 - cut));
        bool is_known = om_drift_between_walls(drift, start, last, &path);
        assert_int_equal(is_known, !blocked[0] || !blocked[1]);
        if (is_known)
            assert_memory_equal(&path, &naive, sizeof path);
    }
}

static uint32_t naive_unit(const char *text, uint32_t length)
{
    uint32_t unit = 1;
    while (length % unit || memcmp(text, text + unit, length - unit) != 0)
        unit++;
    return unit;
}

static void jets_are_packed_and_reduced_however_they_are_cut(void **state)
{
    (void)state;
    struct om_random random = om_random_from(3);
    for (int round = 0; round < 3000; round++) {
        char text[90 * 12];
        uint32_t unit = 1 + om_random_below(&random, 90);
        uint32_t length = unit * (1 + om_random_below(&random, 12));
        for (uint32_t i = 0; i < length; i++)
            text[i] = i < unit ? "<>"[om_random_below(&random, 2)] : text[i - unit];
        if (round % 2)
            text[om_random_below(&random, length)] ^= '<' ^ '>';

        struct om_jets jets;
        require(om_jets_start(&jets, length));
        while (jets.length < length)
            om_jets_append(&jets, text + jets.length,
                           1 + om_random_below(&random, length - jets.length));
        om_jets_finish(&jets);
        assert_int_equal(jets.unit, naive_unit(text, length));
        for (uint32_t start = 0; start < length; start += 1 + om_random_below(&random, 20))
            for (uint32_t i = 0; i < OM_JETS_AT_ONCE; i++)
                assert_int_equal(om_jets_from(jets.bits, start) >> i & 1,
                                 text[(start + i) % length] == '>');
        free(jets.bits);
    }
}

static void packing_stops_at_any_other_byte(void **state)
{
    (void)state;
    enum { LENGTH = 64 + 16 + 4 }; /* which are packed in three ways */
    for (int byte = 0; byte < 256; byte++)
        for (size_t at = 0; at < LENGTH && byte != '<' && byte != '>'; at++) {
            char text[LENGTH];
            for (int i = 0; i < LENGTH; i++)
                text[i] = "<><<>><"[i % 7];
            text[at] = (char)byte;
            struct om_jets jets;
            require(om_jets_start(&jets, LENGTH));
            assert_int_equal(om_jets_append(&jets, text, LENGTH), at);
            free(jets.bits);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rocks_land_as_in_the_naive_simulator),
        cmocka_unit_test(cached_falls_change_no_landing),
        cmocka_unit_test(glides_change_no_landing),
        cmocka_unit_test(drifts_agree_with_pushing_between_walls),
        cmocka_unit_test(jets_are_packed_and_reduced_however_they_are_cut),
        cmocka_unit_test(packing_stops_at_any_other_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
