/* The public calls for a game in real time. */
#include "omino/session.h"

#include "agent/public_game.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/game/session_snapshot.h"
#include "format/game/situation.h"
#include "format/report/play_report.h"
#include "format/text/buffer.h"

#include <assert.h>

static_assert(OMINO_SPEEDS == OM_SPEEDS, "the header states the speeds");

struct omino_session {
    struct om_session session;
    struct om_rules rules;
    struct om_scorer *scorer;
    struct om_given_situation given;

    omino_session_state state; /* and what it points to */
    char rows[OM_ROWS_TEXT_SIZE], previews[OM_MAX_PREVIEWS + 1];
    struct om_play_words clock, clear;
};

static omino_status start(omino_session *it, const omino_agent *agent,
                          const omino_game_options *game, const omino_session_options *options,
                          omino_error *error)
{
    struct om_setup setup;
    OM_TRY(om_read_situation_options(game, options->page, &it->rules, &setup, &it->given, error));
    OM_TRY(om_set_level(&setup, options->level, error));
    it->scorer = om_scorer_new(&setup, om_cpu_level());
    if (!it->scorer)
        return om_no_memory(error);
    it->session = (struct om_session){.scorer = it->scorer,
                                      .situation = &it->given.position,
                                      .seed = game->seed,
                                      .game_number = game->number,
                                      .goal = options->lines,
                                      .speed = OM_DEFAULT_SPEED,
                                      .agent_plays = !it->rules.keys};
    OM_TRY(om_resolve_agent(agent, &setup, &it->session.agent, error));
    om_session_start(&it->session, 0);
    om_session_pause(&it->session, true, 0);
    return options->snapshot ? om_restore_session(&it->session, options->snapshot, error)
                             : OMINO_OK;
}

omino_status omino_session_new(const omino_agent *agent, const omino_game_options *game,
                               const omino_session_options *options, omino_session **out,
                               omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(agent, error);
    omino_game_options taken_game = OMINO_GAME_DEFAULTS;
    omino_session_options taken = OMINO_SESSION_DEFAULTS;
    OM_TRY(om_take_options(&taken_game, sizeof taken_game, game, error));
    OM_TRY(om_take_options(&taken, sizeof taken, options, error));
    omino_session *session = om_allocate(1, sizeof *session);
    if (!session)
        return om_no_memory(error);
    omino_status status = start(session, agent, &taken_game, &taken, error);
    if (status == OMINO_OK)
        *out = session;
    else
        omino_session_free(session);
    return status;
}

void omino_session_free(omino_session *session)
{
    if (!session)
        return;
    om_session_free(&session->session);
    om_situation_free(&session->given);
    free(session->scorer);
    free(session);
}

void omino_session_set(omino_session *session, bool paused, bool agent_plays, int32_t speed,
                       double now)
{
    if (!session)
        return;
    struct om_session *inner = &session->session;
    int change = OM_MAX(1, OM_MIN(speed, OM_SPEEDS)) - inner->speed;
    if (change)
        om_session_change_speed(inner, change, now);
    if (agent_plays != inner->agent_plays && session->rules.keys)
        om_session_hand_over(inner, now);
    om_session_pause(inner, paused, now);
}

void omino_session_press(omino_session *session, omino_key key, double now)
{
    if (session)
        om_session_press(&session->session, key, now);
}

bool omino_session_step(omino_session *session, double now)
{
    return session && om_session_step(&session->session, now);
}

static bool can_undo(const struct om_session *session)
{
    return session->game.setup->rules->keys && session->history.count && !session->history.is_cut;
}

void omino_session_undo(omino_session *session, double now)
{
    if (session && can_undo(&session->session))
        om_session_undo(&session->session, now);
}

/* ---- The view ---- */

static omino_session_phase phase_of(const struct om_session *session)
{
    if (om_session_is_won(session))
        return OMINO_SESSION_WON;
    if (om_session_is_over(session))
        return session->game.phase == OMINO_PHASE_LOST ? OMINO_SESSION_LOST
                                                       : OMINO_SESSION_QUEUE_ENDED;
    if (session->paused)
        return OMINO_SESSION_PAUSED;
    return session->awaits_first_key ? OMINO_SESSION_READY : OMINO_SESSION_RUNNING;
}

static void show_falling(struct om_session *session, bool with_hint, omino_session_state *state)
{
    struct om_pose falling, ghost;
    om_session_poses(session, state->drawn_rows, &falling, &ghost);
    state->piece = om_piece_letter(falling.piece);
    om_cells_of_pose(&session->game, falling, state->falling);
    om_cells_of_pose(&session->game, ghost, state->ghost);
    if (with_hint) {
        struct om_pose hint = om_session_hint(session);
        state->hinted_piece = om_piece_letter(hint.piece);
        om_cells_of_pose(&session->game, hint, state->hint);
    }
}

const omino_session_state *omino_session_view(omino_session *session, bool with_hint, double now)
{
    if (!session)
        return NULL;
    struct om_session *inner = &session->session;
    const struct om_game *game = &inner->game;
    om_paint_text(&inner->paint, game->board.width, session->rows);
    om_preview_letters(game, session->previews);
    session->clock = om_clock_face(om_session_seconds(inner, now));
    session->clear = om_clear_words(inner);
    session->state = (omino_session_state){
        .phase = phase_of(inner),
        .width = game->board.width,
        .height = game->board.height,
        .shown_rows = game->setup->shown_rows,
        .drawn_rows = om_drawn_rows(game->setup),
        .rows = session->rows,
        .previews = session->previews,
        .hold = game->hold == OM_NO_PIECE ? 0 : om_piece_letter(game->hold),
        .can_hold = game->can_hold,
        .can_undo = can_undo(inner),
        .agent_plays = inner->agent_plays,
        .keys = session->rules.keys,
        .lines = game->lines,
        .placed = game->pieces,
        .score = game->score,
        .clock = session->clock.text,
        .speed = om_session_speed_name(inner),
        .level = session->rules.has_attack ? om_level_at(game->setup, game->lines) : 0,
        .waiting = om_garbage_rows(&game->garbage),
        .attack = game->attack,
        .clear = session->clear.text};
    if (!om_session_is_over(inner) && !om_session_is_a_blur(inner))
        show_falling(inner, with_hint, &session->state);
    return &session->state;
}

/* ---- What is saved ---- */

struct moment {
    const struct om_session *session;
    double now;
};

static omino_status write_snapshot(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const struct moment *moment = content;
    om_print_session_snapshot(file, moment->session, moment->now);
    return OMINO_OK;
}

omino_status omino_session_snapshot(const omino_session *session, double now, omino_buffer **out,
                                    omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(session, error);
    return om_write_buffer(write_snapshot, &(struct moment){&session->session, now}, out, error);
}

omino_status omino_session_fumen(const omino_session *session, omino_buffer **out,
                                 omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(session, error);
    OM_TRY(om_check_fits_fumen(&session->session.history.start, error));
    if (!session->session.game.pieces)
        return om_bad_input(error, "no piece has been played yet");
    struct om_replay replay = {0};
    om_replay_add_session(&replay, &session->session);
    omino_status status = om_write_buffer(om_write_replay, &replay, out, error);
    om_replay_free(&replay);
    return status;
}
