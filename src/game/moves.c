/* Chooses the kernel. Narrow lanes are faster, but lack the upper rows, which is sound as follows.
 *
 * Call a table plain if each quarter turn first tries the piece in place, as SRS does. Then a piece
 * with three rows to spare reaches every orientation and column in the open. Let no step go more
 * than D rows down or U up. A pose that fits but is not under open sky has its centre at most
 * in the first row over the stack, so only poses up to D rows above that can kick into one. It is
 * enough that the lanes hold those, that the piece can get to them, and that their kicks meet no
 * ceiling. */
#include "game/moves.h"

#include "game/srs.h"

#include <assert.h>
#include <stdlib.h>

enum { ROOM_TO_TURN = 4 };

struct survey {
    bool is_plain;
    int down, up;
};

static bool is_srs_kick(struct om_kick kick, int piece, int from, int to, int index)
{
    struct om_point srs = om_srs_kick(piece, from, to, index);
    return kick.x == srs.x && kick.y == srs.y;
}

static bool is_srs_turn(const struct om_turn *turn, int piece, int from, int to)
{
    bool is_same = turn->count == OM_KICK_COUNT;
    for (int i = 0; is_same && i < turn->count; i++)
        is_same = is_srs_kick(turn->kicks[i], piece, from, to, i);
    return is_same;
}

static void add_steps(struct om_turning *turning, const struct om_turn *turn, int piece, int from,
                      int to, struct survey *survey)
{
    struct om_turn *steps = &turning->steps[from][to];
    for (const struct om_kick *kick = turn->kicks; kick < turn->kicks + turn->count; kick++) {
        struct om_point step = om_plane_step(piece, from, to, (struct om_point){kick->x, kick->y});
        steps->kicks[steps->count++] =
            (struct om_kick){(int8_t)step.x, (int8_t)step.y, kick->makes_full};
        turning->widest_step = OM_MAX(turning->widest_step, abs(step.x));
        survey->down = OM_MAX(survey->down, -step.y);
        survey->up = OM_MAX(survey->up, step.y);
    }
}

static struct om_turning survey_piece(const struct om_kicks *kicks, int piece,
                                      struct survey *survey)
{
    struct om_turning turning = {.widest_step = 1};
    bool is_srs = piece != OM_PIECE_O, stays = piece == OM_PIECE_O;
    for (int from = 0; from < OM_TURN_COUNT; from++)
        for (int to = 0; to < OM_TURN_COUNT; to++) {
            const struct om_turn *turn = &kicks->of[piece][from][to];
            bool starts_in_place = !turn->count || is_srs_kick(*turn->kicks, piece, from, to, 0);
            survey->is_plain &= starts_in_place || (from + to) % 2 == 0;
            stays &= starts_in_place;
            is_srs &= (from + to) % 2 == 0 || is_srs_turn(turn, piece, from, to);
            add_steps(&turning, turn, piece, from, to, survey);
        }
    turning.is_srs = is_srs || stays;
    turning.has_more_turns = om_has_half_turns(kicks) && !stays;
    return turning;
}

static struct om_generator kernels_for(enum om_cpu level)
{
#if OM_X86
    if (level == OM_CPU_AVX512)
        return (struct om_generator){&om_moves_avx512_16, &om_moves_avx512_32,
                                     &om_moves_portable_64};
    if (level == OM_CPU_AVX2)
        return (struct om_generator){&om_moves_avx2_16, &om_moves_avx2_32, &om_moves_portable_64};
#else
    (void)level;
#endif
    return (struct om_generator){&om_moves_portable_16, &om_moves_portable_32,
                                 &om_moves_portable_64};
}

struct om_generator om_generator_for(const struct om_kicks *kicks, enum om_spins spins, int height,
                                     enum om_cpu level)
{
    struct om_generator generator = kernels_for(level);
    generator.spins = spins;
    om_forms_derive(&generator.forms);
    struct survey survey = {.is_plain = true};
    for (int piece = 0; piece < OM_TETROMINOES; piece++)
        generator.turning[piece] = survey_piece(kicks, piece, &survey);
    int room = ROOM_TO_TURN + OM_MAX(survey.down, 2);
    generator.room_for_16_rows = room;
    generator.highest_for_16_rows =
        survey.is_plain ? OM_MIN(19 - room, height - room - survey.up) : -1;
    generator.highest_for_32_rows = survey.is_plain ? 32 - room - OM_MAX(survey.up, 2) : -1;
    return generator;
}

int om_list_moves(const struct om_generator *generator, const struct om_board *board,
                  struct om_pose start, bool with_spins, struct om_pose *placements)
{
    assert(start.piece < OM_TETROMINOES);
    int stack = om_stack_height(board);
    const struct om_move_kernel *kernel = generator->rows_64;
    if (stack <= om_low_stack_limit(generator, start))
        kernel = generator->rows_16;
    else if (OM_MAX(stack, start.y) <= generator->highest_for_32_rows)
        kernel = generator->rows_32;
    int count = kernel->list(generator, board, start, with_spins, placements);
    assert(count <= OM_MAX_PIECE_PLACEMENTS);
    return count;
}
