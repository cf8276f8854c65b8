/* The bit-parallel generator against a search that tries one key at a time. */
#include "support/check.h"
#include "support/games.h"

#include "base/error.h"
#include "game/guideline.h"
#include "game/keys.h"
#include "game/perft.h"
#include "game/srs.h"

#include <math.h>
#include <string.h>

/* ---- The naive twin. It places pieces by their centres. ---- */

enum { NORTH, EAST, SOUTH, WEST };

struct spot {
    int turns, x, y;
};

struct naive {
    const struct om_rules *rules;
    const struct om_board *board;
    int piece;
    bool seen[OM_TURN_COUNT][OM_MAX_BOARD_WIDTH][OM_MAX_BOARD_HEIGHT];
    /* By the fewest turns and the bounding box: 1 + the best spin, or 0 if it is no placement. */
    uint8_t found[OM_TURN_COUNT][OM_MAX_BOARD_WIDTH][OM_MAX_BOARD_HEIGHT];
};

static bool is_free(const struct naive *naive, struct spot spot, int right, int up)
{
    for (int i = 0; i < spot.turns; i++) {
        int old_right = right;
        right = up;
        up = -old_right;
    }
    int x = spot.x + right, y = spot.y + up;
    return x >= 0 && x < naive->board->width && y >= 0 && y < naive->board->height &&
           !om_board_cell(naive->board, x, y);
}

static bool naive_fits(const struct naive *naive, struct spot spot)
{
    static const int cells[OM_TETROMINOES][6] = {
        {-1, 0, 1, 0, 2, 0}, {-1, 0, 1, 0, -1, 1}, {-1, 0, 1, 0, 1, 1}, {1, 0, 0, 1, 1, 1},
        {-1, 0, 0, 1, 1, 1}, {-1, 0, 1, 0, 0, 1},  {-1, 1, 0, 1, 1, 0}};
    bool fits = is_free(naive, spot, 0, 0);
    for (int i = 0; i < 6; i += 2)
        fits &= is_free(naive, spot, cells[naive->piece][i], cells[naive->piece][i + 1]);
    return fits;
}

static const int *published_kicks(int piece, int from, int to)
{
    static const struct {
        int turns[2][2], kicks[10];
    } tables[2][4] = {{{{{NORTH, EAST}, {SOUTH, EAST}}, {0, 0, -1, 0, -1, 1, 0, -2, -1, -2}},
                       {{{EAST, NORTH}, {EAST, SOUTH}}, {0, 0, 1, 0, 1, -1, 0, 2, 1, 2}},
                       {{{NORTH, WEST}, {SOUTH, WEST}}, {0, 0, 1, 0, 1, 1, 0, -2, 1, -2}},
                       {{{WEST, NORTH}, {WEST, SOUTH}}, {0, 0, -1, 0, -1, -1, 0, 2, -1, 2}}},
                      {{{{NORTH, EAST}, {WEST, SOUTH}}, {1, 0, -1, 0, 2, 0, -1, -1, 2, 2}},
                       {{{EAST, SOUTH}, {NORTH, WEST}}, {0, -1, -1, -1, 2, -1, -1, 1, 2, -2}},
                       {{{SOUTH, WEST}, {EAST, NORTH}}, {-1, 0, 1, 0, -2, 0, 1, 1, -2, -2}},
                       {{{WEST, NORTH}, {SOUTH, EAST}}, {0, 1, 1, 1, -2, 1, 1, -1, -2, 2}}}};
    for (int i = 0;; i++) {
        const int *turns = tables[piece == OM_PIECE_I][i / 2].turns[i % 2];
        if (turns[0] == from && turns[1] == to)
            return tables[piece == OM_PIECE_I][i / 2].kicks;
    }
}

static int naive_spin(const struct naive *naive, struct spot spot, bool makes_full)
{
    int front = !is_free(naive, spot, -1, 1) + !is_free(naive, spot, 1, 1);
    int back = !is_free(naive, spot, -1, -1) + !is_free(naive, spot, 1, -1);
    enum om_spins spins = naive->rules->spins;
    if (spins != OM_NO_SPINS && naive->piece == OM_PIECE_T && front + back >= 3)
        return front == 2 || makes_full ? OMINO_SPIN_FULL : OMINO_SPIN_MINI;
    for (int step = -1; step <= 1; step += 2)
        if (naive_fits(naive, (struct spot){spot.turns, spot.x + step, spot.y}) ||
            naive_fits(naive, (struct spot){spot.turns, spot.x, spot.y + step}))
            return OMINO_SPIN_NONE;
    if (spins == OM_ALL_SPINS && naive->piece != OM_PIECE_T)
        return OMINO_SPIN_FULL;
    return spins == OM_ALL_SPINS || spins == OM_ALL_MINIS ? OMINO_SPIN_MINI : OMINO_SPIN_NONE;
}

/* False if the piece does not fit there. */
static bool visit(struct naive *naive, struct spot spot, int spin)
{
    if (!naive_fits(naive, spot))
        return false;
    if (!naive_fits(naive, (struct spot){spot.turns, spot.x, spot.y - 1})) {
        struct om_pose pose =
            om_srs_pose(naive->piece, spot.turns, (struct om_point){spot.x, spot.y});
        uint8_t *found = &naive->found[spot.turns % om_srs_distinct(naive->piece)][pose.x][pose.y];
        *found = OM_MAX(*found, 1 + spin);
    }
    if (naive->seen[spot.turns][spot.x][spot.y])
        return true;
    naive->seen[spot.turns][spot.x][spot.y] = true;
    visit(naive, (struct spot){spot.turns, spot.x - 1, spot.y}, OMINO_SPIN_NONE);
    visit(naive, (struct spot){spot.turns, spot.x + 1, spot.y}, OMINO_SPIN_NONE);
    visit(naive, (struct spot){spot.turns, spot.x, spot.y - 1}, OMINO_SPIN_NONE);
    for (int to = 0; to < 4; to++) {
        const struct om_turn *turn = &naive->rules->kicks.of[naive->piece][spot.turns][to];
        for (const struct om_kick *kick = turn->kicks; kick < turn->kicks + turn->count; kick++) {
            struct spot turned = {to, spot.x + kick->x, spot.y + kick->y};
            if (visit(naive, turned, naive_spin(naive, turned, kick->makes_full)))
                break;
        }
    }
    return true;
}

static int naive_list(const struct om_rules *rules, const struct om_board *board,
                      struct om_pose start, struct om_pose *list)
{
    struct naive naive = {rules, board, start.piece};
    struct om_point centre = om_srs_centre(start);
    require(visit(&naive, (struct spot){start.turns, centre.x, centre.y}, OMINO_SPIN_NONE));
    int count = 0;
    for (int turns = 0; turns < OM_TURN_COUNT; turns++)
        for (int x = 0; x < board->width; x++)
            for (int y = 0; y < board->height; y++)
                if (naive.found[turns][x][y])
                    list[count++] =
                        (struct om_pose){start.piece, turns, naive.found[turns][x][y] - 1, x, y};
    return count;
}

/* ---- Tests ---- */

enum { ROUNDS = 5000 };

static void the_guideline_has_the_published_kicks(void **state)
{
    (void)state;
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int from = 0; from < 4 && piece != OM_PIECE_O; from++)
            for (int to = 1 - from % 2; to < 4; to += 2) {
                const struct om_turn *turn = &om_guideline_rules.kicks.of[piece][from][to];
                const int *kicks = published_kicks(piece, from, to);
                assert_int_equal(turn->count, 5);
                for (int i = 0; i < 5; i++)
                    assert_true(turn->kicks[i].x == kicks[2 * i] &&
                                turn->kicks[i].y == kicks[2 * i + 1] &&
                                turn->kicks[i].makes_full == (piece == OM_PIECE_T && i == 4));
            }
}

/* Loose blocks make the caves and long ways round that a stack seldom has. */
static struct om_board some_board(const struct om_setup *setup, struct om_random *random)
{
    int rows = 1 + (int)om_random_below(random, om_random_below(random, 2) ? setup->height : 14);
    rows = OM_MIN(rows, setup->height);
    if (om_random_below(random, 2))
        return random_board(setup, rows, random);
    struct om_board board = {.width = setup->width, .height = setup->height};
    uint32_t percent = 10 + om_random_below(random, 30);
    for (int y = 0; y < rows; y++)
        for (int x = 0, gap = (int)om_random_below(random, board.width); x < board.width; x++)
            board.columns[x] |= (uint64_t)(x != gap && om_random_below(random, 100) < percent) << y;
    return board;
}

/* The first `kept` kicks stay, and up to five others follow. */
static void scramble(struct om_turn *turn, int kept, int length, struct om_random *random)
{
    turn->count = OM_MIN(turn->count, kept);
    for (uint32_t more = !kept + om_random_below(random, 5); more > 0; more--)
        turn->kicks[turn->count++] =
            (struct om_kick){(int8_t)((int)om_random_below(random, 2 * length + 1) - length),
                             (int8_t)((int)om_random_below(random, 2 * length + 1) - length),
                             om_random_below(random, 2)};
}

/* Built-in rules, or kicks at random: after a turn in place, only in half turns, or throughout. */
static struct om_rules some_rules(struct om_random *random)
{
    static const struct om_rules *const bases[] = {&om_guideline_rules, &om_tetrio_rules,
                                                   &om_jstris_rules};
    static const int kept[][2] = {{1, 1}, {1, 0}, {5, 0}, {0, 0}};
    struct om_rules rules = *bases[om_random_below(random, OM_LENGTH(bases))];
    uint32_t kind = om_random_below(random, 2 * OM_LENGTH(kept));
    if (kind >= OM_LENGTH(kept))
        return rules;
    rules.spins = om_random_below(random, OM_ALL_SPINS + 1);
    int length =
        1 + (int)om_random_below(random, om_random_below(random, 2) ? 3 : OM_MAX_KICK_LENGTH);
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        for (int from = 0; from < 4; from++)
            for (int to = 0; to < 4; to++) {
                struct om_turn *turn = &rules.kicks.of[piece][from][to];
                int stay = kept[kind][(from + to + 1) % 2];
                if (turn->count && stay < 5)
                    scramble(turn, stay, length, random);
            }
    return rules;
}

static struct om_setup some_setup(int round, struct om_rules *rules, struct om_random *random)
{
    *rules = some_rules(random);
    return round % 2 ? setup_of(rules, 10, 40)
                     : setup_of(rules, 4 + (int)om_random_below(random, 13),
                                4 + (int)om_random_below(random, 57));
}

/* False if the game is over at once. Some pieces have been moved about already. */
static bool start_some_game(const struct om_setup *setup, struct om_random *random,
                            struct om_game *game)
{
    static const omino_key keys[] = {OMINO_KEY_LEFT, OMINO_KEY_RIGHT, OMINO_KEY_CW,
                                     OMINO_KEY_CCW,  OMINO_KEY_HALF,  OMINO_KEY_DOWN,
                                     OMINO_KEY_DOWN, OMINO_KEY_DOWN};
    struct om_board board = some_board(setup, random);
    om_game_start(game, setup, &board, om_seeded_dealer(om_random_next(random), 0));
    for (uint32_t i = om_random_below(random, 3) ? 0 : om_random_below(random, 60); i > 0; i--)
        om_game_press(game, keys[om_random_below(random, OM_LENGTH(keys))]);
    return game->phase == OMINO_PHASE_PLAYING;
}

static void every_path_lists_what_the_naive_search_finds(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int spins[2][3] = {{0}};
    for (int round = 0; round < ROUNDS; round++) {
        struct om_rules rules;
        struct om_setup setup = some_setup(round, &rules, &random);
        struct om_game game;
        if (!start_some_game(&setup, &random, &game))
            continue;
        struct om_pose expected[OM_MAX_PLACEMENTS], listed[OM_MAX_PLACEMENTS];
        int count = naive_list(setup.rules, &game.board, game.falling, expected);
        for (int level = 0; level <= (int)om_cpu_level(); level++) {
            struct om_generator generator =
                om_generator_for(&setup.rules->kicks, setup.rules->spins, setup.height, level);
            assert_int_equal(om_list_moves(&generator, &game.board, game.falling, true, listed),
                             count);
            assert_memory_equal(listed, expected, count * sizeof *listed);
            assert_int_equal(om_list_moves(&generator, &game.board, game.falling, false, listed),
                             count);
        }
        for (int i = 0; i < count; i++)
            spins[expected[i].piece == OM_PIECE_T][expected[i].spin]++;
    }
    for (int is_t = 0; is_t < 2; is_t++)
        assert_true(spins[is_t][OMINO_SPIN_MINI] > 100 && spins[is_t][OMINO_SPIN_FULL] > 100);
}

static void the_keys_of_every_move_play_that_move(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    int holds = 0, halves = 0, spins = 0;
    for (int round = 0; round < 200; round++) {
        struct om_rules rules;
        struct om_setup setup = some_setup(round, &rules, &random);
        struct om_game game;
        if (!start_some_game(&setup, &random, &game))
            continue;
        struct om_pose moves[OM_MAX_PLACEMENTS];
        for (int i = om_game_list(&game, moves) - 1; i >= 0; i--) {
            struct om_keys keys;
            om_game_find_keys(&game, moves[i], &keys);
            struct om_game pressed = game, placed = game;
            for (int k = 0; k < keys.count; k++)
                om_game_press(&pressed, keys.keys[k]);
            om_game_place(&placed, moves[i]);
            assert_int_equal(pressed.pieces, 1);
            assert_memory_equal(&pressed.board, &placed.board, sizeof placed.board);
            assert_int_equal(pressed.last.spin, moves[i].spin);
            assert_int_equal(pressed.score, placed.score);
            assert_int_equal(pressed.hold, placed.hold);
            assert_int_equal(pressed.falling.piece, placed.falling.piece);
            halves += memchr(keys.keys, OMINO_KEY_HALF, keys.count) != NULL;
            holds += keys.keys[0] == OMINO_KEY_HOLD;
            spins += moves[i].spin != OMINO_SPIN_NONE;
        }
    }
    assert_true(holds > 1000 && halves > 100 && spins > 50);
}

static uint64_t naive_perft(const struct om_setup *setup, const struct om_board *board,
                            const uint8_t *queue, int length)
{
    struct om_pose start, moves[OM_MAX_PIECE_PLACEMENTS];
    if (!length || !om_guideline_spawn(setup, board, *queue, &start))
        return !length;
    uint64_t nodes = 0;
    for (int i = naive_list(setup->rules, board, start, moves) - 1; i >= 0; i--) {
        struct om_board next = *board;
        om_board_lock(&next, om_form_of(&setup->forms, moves[i]), moves[i].x, moves[i].y);
        nodes += naive_perft(setup, &next, queue + 1, length - 1);
    }
    return nodes;
}

static void perft_counts_as_the_naive_search_does_on_any_board(void **state)
{
    (void)state;
    struct om_random random = om_random_from(3);
    for (int round = 0; round < 100; round++) {
        struct om_rules rules;
        struct om_setup setup = some_setup(round, &rules, &random);
        struct om_board board = some_board(&setup, &random);
        uint8_t queue[3];
        for (int i = 0; i < 3; i++)
            queue[i] = om_random_below(&random, OM_TETROMINOES);
        int length = setup.width <= 5 && setup.height <= 24 ? 3 : 2;
        uint64_t expected = naive_perft(&setup, &board, queue, length), nodes;
        for (int level = 0; level <= (int)om_cpu_level(); level++) {
            setup.generator =
                om_generator_for(&setup.rules->kicks, setup.rules->spins, setup.height, level);
            struct om_run run;
            assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
            assert_ok(om_perft(&setup, &board, queue, length, &run, &nodes, NULL));
            assert_int_equal(nodes, expected);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guideline_has_the_published_kicks),
        cmocka_unit_test(every_path_lists_what_the_naive_search_finds),
        cmocka_unit_test(the_keys_of_every_move_play_that_move),
        cmocka_unit_test(perft_counts_as_the_naive_search_does_on_any_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
