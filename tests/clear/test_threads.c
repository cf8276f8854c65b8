/* The perfect-clear search, on several threads, against one that plays every move of a game. */
#include "support/check.h"
#include "support/clears.h"
#include "support/games.h"

#include "clear/book.h"
#include "clear/pc.h"

#include <math.h>

/* `held` may be played once the queue has run out, as it can be in a game that goes on. */
static bool naive_clears(const struct om_pc_problem *problem, const struct om_board *board,
                         int lines, int held, om_queue queue)
{
    if (!lines)
        return true;
    if (problem->controls.holds && held < 0 && queue)
        return naive_clears(problem, board, lines, om_queue_first(queue), om_queue_rest(queue));
    int pieces[2] = {om_queue_first(queue), held};
    for (int choice = 0; choice < 2; choice++) {
        struct om_pose moves[OM_MAX_PIECE_PLACEMENTS];
        int count = pieces[choice] < 0
                        ? 0
                        : naive_placements(&problem->controls, board, pieces[choice], moves);
        for (const struct om_pose *move = moves; move < moves + count; move++) {
            struct om_board next = *board;
            const struct om_form *form = om_form_of(&problem->field.setup->forms, *move);
            int left = lines - om_bit_count(om_board_lock(&next, form, move->x, move->y));
            if (om_stack_height(&next) <= left &&
                naive_clears(problem, &next, left, pieces[!choice], om_queue_rest(queue)))
                return true;
        }
    }
    return false;
}

enum { QUEUES = 60 };

/* Gives how many of them clear. */
static int compare_on_random_queues(const struct om_pc_problem *problem, struct om_random *random)
{
    const struct om_pc_field *field = &problem->field;
    om_queue queues[QUEUES] = {0};
    int length = field->pieces + (problem->controls.holds && om_random_below(random, 3)),
        cleared = 0;
    for (int i = 0; i < QUEUES * length; i++)
        queues[i % QUEUES] =
            om_queue_push((int)om_random_below(random, OM_TETROMINOES), queues[i % QUEUES]);
    bool clears[QUEUES];
    struct om_pc_batch batch = {problem, {queues, QUEUES, length}, clears};
    omino_run given = OMINO_RUN_DEFAULTS;
    given.threads = 1 + om_random_below(random, 3);
    struct om_run run;
    assert_ok(om_run_start(&run, &given, INFINITY, NULL));
    assert_ok(om_pc_decide(&batch, &run, NULL));
    for (int i = 0; i < QUEUES; i++) {
        assert_int_equal(clears[i], naive_clears(problem, &field->start.board, field->start.lines,
                                                 -1, queues[i]));
        cleared += clears[i];
    }
    return cleared;
}

static void pruning_and_memory_change_no_answer(void **state)
{
    (void)state;
    struct om_random random = om_random_from(1);
    int cleared = 0;
    for (int round = 0; round < 300; round++) {
        int width = 4 + (int)om_random_below(&random, 13);
        int lines = 1 + (int)om_random_below(&random, round % 4 ? 5 : OM_PC_MAX_LINES);
        int pieces = 1 + (int)om_random_below(&random, OM_MIN(width * lines / 4, 4));
        struct om_setup setup = setup_of(rules_for(round / 7), width, 40);
        struct om_board board = dig_board(width, lines, 4 * pieces, &random);
        struct om_pc_problem problem = {
            .controls = {&setup, round % 3 > 0, .hard_drop = round % 5 == 0}};
        assert_ok(om_pc_field_init(&problem.field, &setup, &board, lines, NULL));
        cleared += compare_on_random_queues(&problem, &random);
        om_pc_field_free(&problem.field);
    }
    assert_in_range(cleared, 1000, 15000);
}

/* Most queues keep the start of the last one. Gives how many clear. */
static int compare_book_with_search(const struct om_pc_problem *problem, struct om_random *random)
{
    struct om_run run;
    assert_ok(om_run_start(&run, NULL, INFINITY, NULL));
    struct om_pc_book *book = om_pc_book_new(problem, &run);
    struct om_pc_search *search = om_pc_search_new(problem, &run);
    require(book && search);
    int length = problem->field.pieces + (problem->controls.holds && om_random_below(random, 3)),
        cleared = 0;
    om_queue queue = 0;
    for (int round = 0; round < 300; round++) {
        int kept = round % 10 ? length - 1 - (int)om_random_below(random, 4) : 0;
        queue &= om_low_bits(OM_QUEUE_BITS * kept);
        for (int i = kept; i < length; i++)
            queue |= om_queue_push((int)om_random_below(random, OM_TETROMINOES), 0)
                     << OM_QUEUE_BITS * i;
        bool clears = om_pc_find_clear(search, queue);
        assert_int_equal(om_pc_can_clear(book, queue), clears);
        cleared += clears;
    }
    om_pc_book_free(book);
    om_pc_search_free(search);
    return cleared;
}

static void openings_from_the_book_change_no_answer(void **state)
{
    (void)state;
    struct om_random random = om_random_from(2);
    int cleared = 0;
    for (int round = 0; round < 30; round++) {
        struct om_setup setup = setup_of(rules_for(round / 4), 8 + round % 2, 40);
        struct om_board board = dig_board(8 + round % 2, 4, 4 * (5 + round / 10), &random);
        struct om_pc_problem problem = {
            .controls = {&setup, round % 3 > 0, .hard_drop = round % 5 == 0}};
        problem.controls.saved = round % 7 == 1 ? om_one_of(OM_PIECE_T) : 0;
        assert_ok(om_pc_field_init(&problem.field, &setup, &board, 4, NULL));
        cleared += compare_book_with_search(&problem, &random);
        om_pc_field_free(&problem.field);
    }
    assert_in_range(cleared, 1000, 8000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pruning_and_memory_change_no_answer),
                                       cmocka_unit_test(openings_from_the_book_change_no_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
