/* Seeded puzzles that mix ?, !, least counts, prices, corner joins and a start. Through the public
 * API, every verdict, count and optimum must be that of a naive search. */
#include "omino/omino.h"
#include "plan/count.h"
#include "support/check.h"

#include "support/naive_puzzles.h"
#include <string.h>

enum { PUZZLES = 5000 };

#define expect(it, condition)                                                                      \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s with %s%s: %s", (it)->drawing, (it)->list,                                \
                     (it)->start ? " and a start" : "", #condition);                               \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

static const omino_run one_thread = {sizeof one_thread, .threads = 1, .seed = 1, .work = 3000000};

static void expect_valid(const struct full_puzzle *it, const omino_tiling *tiling, bool overhang,
                         uint64_t flags)
{
    uint32_t numbers[32];
    int64_t missing, excess;
    omino_check_options options = {sizeof options, overhang, it->puzzle.pieces, it->start, flags};
    omino_tiling_numbers(tiling, numbers);
    expect(it,
           omino_check(it->puzzle.target, numbers, &options, &missing, &excess, NULL) == OMINO_OK);
    expect(it, missing == tiling->summary.missing && excess == tiling->summary.excess);
}

static void compare_tile(const struct full_puzzle *it, struct naive_answer naive, bool overhang,
                         bool exact)
{
    omino_tile_options options = {sizeof options, OMINO_METHOD_BEST, overhang,
                                  exact,          it->puzzle.pieces, it->start};
    omino_tiling *tiling;
    omino_status status = omino_tile(it->puzzle.target, &options, &one_thread, &tiling, NULL);
    bool is_refuted = naive.errors < 0 || (exact && naive.errors);
    expect(it, status == (naive.is_start_bad ? OMINO_BAD_INPUT
                          : is_refuted       ? OMINO_IMPOSSIBLE
                                             : OMINO_OK));
    if (status == OMINO_OK) {
        const omino_summary *summary = &tiling->summary;
        expect_valid(it, tiling, overhang, 0);
        expect(it, summary->errors == naive.errors && summary->optimal);
        expect(it, summary->price_bound <= naive.price && naive.price <= summary->price);
        expect(it, summary->price_bound == summary->price || !strchr(it->list, '@'));
    }
    omino_tiling_free(tiling);
}

static void compare_pack(const struct full_puzzle *it, struct naive_answer naive, bool best)
{
    omino_pack_options options = {sizeof options, best, it->puzzle.pieces, it->start};
    omino_tiling *packing;
    omino_error error;
    omino_status status = omino_pack(it->puzzle.target, &options, &one_thread, &packing, &error);
    expect(it, status == (naive.is_start_bad ? OMINO_BAD_INPUT
                          : naive.perfect    ? OMINO_OK
                                             : OMINO_IMPOSSIBLE));
    expect(it, status == OMINO_OK ? packing != NULL : !packing && *error.message);
    if (packing) {
        expect_valid(it, packing, false, best ? OMINO_CHECK_SELECTION : OMINO_CHECK_PACKING);
        expect(it, !best ||
                       (packing->summary.price == naive.highest_price && packing->summary.optimal));
    }
    omino_tiling_free(packing);
}

struct listing {
    const struct full_puzzle *puzzle;
    uint64_t flags, count;
};

static bool take_tiling(const omino_tiling *tiling, void *context)
{
    struct listing *listing = context;
    expect_valid(listing->puzzle, tiling, false, listing->flags);
    listing->count++;
    return true;
}

static uint64_t value_of(const struct om_natural *number)
{
    return number->length ? number->limbs[0] : 0;
}

static void compare_count(const struct full_puzzle *it, struct naive_answer naive, bool packs,
                          int round)
{
    bool only_turns = round / 4 % 2;
    omino_count_options options = {
        sizeof options,
        it->is_free,
        it->puzzle.pieces,
        0,
        it->start,
        (packs ? OMINO_COUNT_PACKINGS : 0) | (only_turns ? OMINO_COUNT_ONLY_TURNS : 0)};
    uint64_t unique = !it->is_free ? naive.perfect
                      : only_turns ? naive.unique_by_turns
                                   : naive.unique;
    struct om_count count;
    omino_status status =
        om_count(it->puzzle.target, &options, &one_thread, round % 4, &count, NULL);
    expect(it, status == (naive.is_start_bad ? OMINO_BAD_INPUT : OMINO_OK));
    expect(it, value_of(&count.all) == naive.perfect);
    expect(it, !it->is_free || value_of(&count.unique) == unique);
    om_count_free(&count);
    struct listing listing = {it, packs ? OMINO_CHECK_PACKING : 0};
    if (naive.perfect < 500)
        expect(it, omino_list(it->puzzle.target, &options, &one_thread, take_tiling, &listing,
                              NULL) == status &&
                       listing.count == unique);
}

static void every_answer_is_that_of_a_naive_search(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int tiled = 0, packed = 0;
    for (int round = 0; round < PUZZLES; round++) {
        struct full_puzzle it = random_full_puzzle(&random);
        struct naive_answer cover = naive_answer(&it, NAIVE_COVER),
                            packing = naive_answer(&it, NAIVE_PACK_ALL);
        bool overhang = round % 2;
        compare_tile(&it, overhang ? naive_answer(&it, NAIVE_OVERHANGING_COVER) : cover, overhang,
                     round % 6 < 2);
        compare_count(&it, cover, false, round);
        compare_pack(&it, packing, false);
        compare_count(&it, packing, true, round);
        compare_pack(&it, naive_answer(&it, NAIVE_PACK_SOME), true);
        tiled += cover.perfect > 0;
        packed += packing.perfect > 0;
        full_puzzle_free(&it);
    }
    assert_in_range(tiled, PUZZLES / 5, PUZZLES * 4 / 5);
    assert_in_range(packed, PUZZLES / 5, PUZZLES * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_answer_is_that_of_a_naive_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
