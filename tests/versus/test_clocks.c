/* The bot's and the referee's use of time, on a clock that the tests set. */
#include "support/check.h"
#include "support/games.h"

#include "agent/versus/thinker.h"
#include "agent/versus/turn_clock.h"

#include <math.h>
#include <stdlib.h>

static const double think = 0.008, tick = 0.0001;

/* A bot whose clock moves on by `step` each time that it is read. */
struct bot {
    struct om_thinker thinker;
    struct om_scorer *scorer;
    double now, step, message_at;
};

static double read_clock(void *context)
{
    struct bot *bot = context;
    return bot->now += bot->step;
}

static bool has_message(void *context)
{
    const struct bot *bot = context;
    return bot->now >= bot->message_at;
}

static struct bot *new_bot(double seconds, uint64_t nodes, bool can_be_hurried, double step)
{
    struct om_setup setup = setup_of(&om_guideline_rules, 0, 0);
    struct bot *bot = malloc(sizeof *bot);
    require(bot);
    *bot = (struct bot){.scorer = om_scorer_new(&setup, om_cpu_level()), .step = step};
    struct om_thinker *thinker = &bot->thinker;
    *thinker = (struct om_thinker){.host = {read_clock, has_message, bot},
                                   .scorer = bot->scorer,
                                   .seconds = seconds,
                                   .nodes = nodes,
                                   .can_be_hurried = can_be_hurried};
    require(bot->scorer && om_agent_named("best", &setup, &thinker->agent));
    thinker->beam = om_beam_new(&bot->scorer->setup, &thinker->agent.terms);
    require(thinker->beam);
    struct om_game game;
    om_game_start(&game, &setup, NULL, om_seeded_dealer(1, 0));
    om_position_of(&game, &thinker->position);
    return bot;
}

static void free_bot(struct bot *bot)
{
    om_beam_free(bot->thinker.beam);
    free(bot->scorer);
    free(bot);
}

/* Sends the position, and `suggest` after `wait`. Gives the seconds until the reply. */
static double take_turn(struct bot *bot, double wait, struct om_suggestion *suggestion)
{
    double started = bot->now;
    bot->message_at = started + wait;
    om_thinker_restart(&bot->thinker);
    while (!has_message(bot) && om_thinker_wants_to_think(&bot->thinker))
        om_thinker_think(&bot->thinker);
    bot->now = fmax(bot->now, bot->message_at);
    assert_ok(om_thinker_suggest(&bot->thinker, suggestion, NULL));
    assert_true(suggestion->count > 0);
    return bot->now - started;
}

/* Answering takes a few readings of the clock. */
static void assert_turn_takes(struct bot *bot, double wait, double seconds)
{
    struct om_suggestion suggestion;
    assert_float_equal(take_turn(bot, wait, &suggestion), seconds, 12 * tick);
}

static void a_bot_uses_its_time_whenever_it_is_asked(void **state)
{
    (void)state;
    struct bot *bot = new_bot(think, UINT64_MAX, false, tick);
    assert_turn_takes(bot, 0, think);
    assert_turn_takes(bot, think / 2, think);
    assert_turn_takes(bot, 1, 1);
    assert_true(bot->thinker.busy < think + 12 * tick);
    free_bot(bot);
}

static void a_bot_that_can_be_hurried_follows_the_front_end(void **state)
{
    (void)state;
    struct bot *bot = new_bot(2 * think, UINT64_MAX, true, tick);
    assert_turn_takes(bot, 0, 2 * think);
    for (int turn = 0; turn < 3; turn++)
        assert_turn_takes(bot, think / 2, think / 2);
    assert_turn_takes(bot, 0, think / 2);
    assert_turn_takes(bot, 0, think);
    assert_turn_takes(bot, 0, 2 * think);
    free_bot(bot);
}

static void under_a_budget_of_nodes_the_clock_changes_nothing(void **state)
{
    (void)state;
    struct om_suggestion found[2];
    for (int i = 0; i < 2; i++) {
        struct bot *bot = new_bot(INFINITY, 20000, false, i ? 100 : tick);
        take_turn(bot, i, &found[i]);
        free_bot(bot);
    }
    assert_in_range(found[0].valued, 15000, 25000);
    assert_int_equal(found[0].valued, found[1].valued);
    assert_memory_equal(found[0].placements, found[1].placements, sizeof found->placements);
}

static void a_clock_that_stands_still_leaves_the_speed_unmeasured(void **state)
{
    (void)state;
    struct bot *bot = new_bot(think, 20000, false, 0);
    struct om_suggestion suggestion;
    take_turn(bot, 0, &suggestion);
    assert_in_range(suggestion.valued, 15000, 25000);
    assert_true(isfinite(bot->thinker.nodes_a_second));
    free_bot(bot);
}

static void the_referee_asks_early_and_counts_late_replies(void **state)
{
    (void)state;
    const struct om_time_control control = {.think = 1, .slack = 0.25, .timeout = 3};
    struct om_turn_clock clock = {0};
    om_turn_start(&clock, control, 10);
    assert_true(clock.ask_at > 10.9 && clock.ask_at < 11);
    assert_true(om_turn_deadline(&clock, clock.ask_at) == 14);
    om_turn_end(&clock, 11.25);
    assert_int_equal(clock.overruns, 0);
    om_turn_start(&clock, control, 20);
    om_turn_end(&clock, 21.5);
    assert_true(clock.replies == 2 && clock.overruns == 1 && clock.seconds == 2.75);
}

static void a_bot_that_is_asked_at_once_has_the_same_time(void **state)
{
    (void)state;
    struct om_turn_clock clock = {.asks_at_once = true};
    om_turn_start(&clock, (struct om_time_control){.think = 1, .timeout = 3}, 10);
    assert_true(clock.ask_at == 10 && om_turn_deadline(&clock, 10) == 14);
    om_turn_end(&clock, 11);
    assert_int_equal(clock.overruns, 0);
}

static void a_referee_that_was_held_up_gives_the_whole_timeout(void **state)
{
    (void)state;
    struct om_turn_clock clock = {0};
    om_turn_start(&clock, (struct om_time_control){.think = 1, .timeout = 3}, 10);
    assert_true(om_turn_deadline(&clock, 500) == 503);
}

static void a_bot_without_a_move_is_asked_again_for_a_tenth_of_a_second(void **state)
{
    (void)state;
    struct om_turn_clock clock = {0};
    om_turn_start(&clock, (struct om_time_control){.think = 1, .timeout = 3}, 10);
    assert_true(om_turn_ask_again(&clock, 11.09));
    assert_true(clock.ask_at > 11.09 && clock.ask_at < 11.1);
    assert_false(om_turn_ask_again(&clock, 11.11));
    assert_int_equal(clock.replies, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_uses_its_time_whenever_it_is_asked),
        cmocka_unit_test(a_bot_that_can_be_hurried_follows_the_front_end),
        cmocka_unit_test(under_a_budget_of_nodes_the_clock_changes_nothing),
        cmocka_unit_test(a_clock_that_stands_still_leaves_the_speed_unmeasured),
        cmocka_unit_test(the_referee_asks_early_and_counts_late_replies),
        cmocka_unit_test(a_bot_that_is_asked_at_once_has_the_same_time),
        cmocka_unit_test(a_referee_that_was_held_up_gives_the_whole_timeout),
        cmocka_unit_test(a_bot_without_a_move_is_asked_again_for_a_tenth_of_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
