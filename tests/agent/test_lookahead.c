/* The lookahead against a plain search that follows up every move. */
#include "support/check.h"
#include "support/games.h"

#include "agent/lookahead.h"

#include <math.h>
#include <stdlib.h>

static int32_t score_of(const struct om_scorer *scorer, const struct om_game *game,
                        struct om_pose placement, const struct om_weights *weights,
                        struct om_features *features)
{
    int32_t score;
    om_score(scorer, &game->board, &placement, 1, weights, &score, features);
    return score;
}

/* -INFINITY if some piece then loses. With `depth` 3, replies are chosen by looking ahead too. */
static double naive_ahead(const struct om_scorer *scorer, const struct om_game *game,
                          struct om_pose placement, const struct om_weights *weights, int depth)
{
    struct om_features features;
    int32_t score = score_of(scorer, game, placement, weights, &features);
    if (score == OM_LOST_SCORE)
        return -INFINITY;
    if (depth == 1)
        return score;
    struct om_game trial = *game;
    om_game_place(&trial, placement);
    double risk = 0, own = 0;
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        om_game_spawn(&trial, piece);
        struct om_pose replies[OM_MAX_PLACEMENTS];
        double best = -INFINITY;
        for (int i = om_game_list(&trial, replies) - 1; i >= 0; i--)
            best = fmax(best, naive_ahead(scorer, &trial, replies[i], weights, depth - 1));
        risk += exp2(-best / weights->spread) / OM_TETROMINOES;
    }
    for (int i = OM_LANDING_HEIGHT; i <= OM_ERODED_CELLS; i++)
        own += features.of[i] * om_weight_value(weights->of[i]);
    return own - weights->spread * log2(risk);
}

struct position {
    struct om_scorer *scorer;
    struct om_agent agent;
    struct om_game game;
    struct om_weighing weighing;
};

static void weigh(struct position *at)
{
    om_weigh_moves(&at->agent, at->scorer, &at->game, &at->weighing);
}

static struct position *new_position(int width, int height)
{
    struct om_setup setup = setup_of(&om_simple_rules, width, height);
    struct position *at = malloc(sizeof *at);
    require(at);
    at->scorer = om_scorer_new(&setup, om_cpu_level());
    require(at->scorer && om_agent_named("omino1", &setup, &at->agent));
    return at;
}

static void set_random_stack(struct position *at, int rows, int round)
{
    struct om_random random = om_random_from(round);
    struct om_board board = random_board(&at->scorer->setup, rows, &random);
    om_game_start(&at->game, &at->scorer->setup, &board, om_seeded_dealer(1, round));
}

static void free_position(struct position *at)
{
    free(at->scorer);
    free(at);
}

static double plain_value(const struct position *at, int move, int depth)
{
    return naive_ahead(at->scorer, &at->game, at->weighing.placements[move], &at->agent.weights,
                       depth);
}

static void one_piece_ahead_it_agrees_and_misses_no_safe_move(void **state)
{
    (void)state;
    struct position *at = new_position(6, 8);
    const struct om_weighing *weighing = &at->weighing;
    at->agent.looks_deeper = false;
    int followed = 0, rescued = 0;
    for (int round = 0; round < 400; round++) {
        set_random_stack(at, 5 + round % 4, round);
        weigh(at);
        int greedy = 0;
        bool some_is_safe = false;
        for (int i = 0; i < weighing->count; i++) {
            double expected = plain_value(at, i, 2);
            some_is_safe |= isfinite(expected);
            greedy = weighing->scores[i] > weighing->scores[greedy] ? i : greedy;
            if (weighing->ahead[i] == OM_UNSEEN)
                continue;
            followed++;
            assert_true(isfinite(expected) ? fabs((double)weighing->ahead[i] - expected) < 2
                                           : om_risks_loss(weighing->ahead[i]));
            assert_true(weighing->ahead[i] <= weighing->ahead[weighing->chosen]);
        }
        assert_int_equal(isfinite(plain_value(at, weighing->chosen, 2)), some_is_safe);
        rescued += some_is_safe && !isfinite(plain_value(at, greedy, 2));
    }
    assert_true(followed > 400 && rescued > 0);
    free_position(at);
}

/* Its replies are the best of two, not of all, so it may fall short, but it cannot do better. */
static void two_pieces_ahead_it_is_bounded_by_the_full_search_and_near_it(void **state)
{
    (void)state;
    struct position *at = new_position(5, 20);
    int deepened = 0;
    double shortfall = 0;
    for (int round = 0; round < 200 && deepened < 12; round++) {
        set_random_stack(at, 10, round);
        weigh(at);
        int64_t ahead = at->weighing.ahead[at->weighing.chosen];
        if (ahead == OM_UNSEEN || fabs((double)ahead - plain_value(at, at->weighing.chosen, 2)) < 2)
            continue;
        double full = plain_value(at, at->weighing.chosen, 3);
        assert_true((double)ahead < full + 3);
        shortfall += (full - (double)ahead) / at->agent.weights.spread;
        deepened++;
    }
    assert_int_equal(deepened, 12);
    assert_true(shortfall / deepened < 0.15);
    free_position(at);
}

static void an_empty_board_needs_no_search(void **state)
{
    (void)state;
    struct position *at = new_position(10, 20);
    for (int round = 0; round < 20; round++) {
        set_random_stack(at, 0, round);
        weigh(at);
        for (int i = 0; i < at->weighing.count; i++)
            assert_true(at->weighing.ahead[i] == OM_UNSEEN);
    }
    free_position(at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_piece_ahead_it_agrees_and_misses_no_safe_move),
        cmocka_unit_test(two_pieces_ahead_it_is_bounded_by_the_full_search_and_near_it),
        cmocka_unit_test(an_empty_board_needs_no_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
