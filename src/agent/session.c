#include "agent/session.h"

#include <assert.h>
#include <stdlib.h>

/* Without keys, a piece that the agent places step by step takes as long as this many. */
enum { KEYS_IN_A_PIECE = 4, FIRST_BLURRED_SPEED = 4 };

static const struct {
    const char *name;
    double seconds; /* for a key, or from FIRST_BLURRED_SPEED on for a piece */
} speeds[OM_SPEEDS + 1] = {
    [1] = {"key by key", 0.4}, {"steady", 0.1},          {"brisk", 0.025},
    {"30 pieces/s", 1.0 / 30}, {"1000 pieces/s", 0.001}, {"flat out", 0},
};

static bool has_keys(const struct om_session *session)
{
    return session->scorer->setup.rules->keys;
}

bool om_session_is_a_blur(const struct om_session *session)
{
    return session->agent_plays && session->speed >= FIRST_BLURRED_SPEED;
}

static double step_seconds(const struct om_session *session)
{
    if (!session->agent_plays)
        return om_gravity_wait(&session->gravity, &session->game);
    return speeds[session->speed].seconds *
           (has_keys(session) || om_session_is_a_blur(session) ? 1 : KEYS_IN_A_PIECE);
}

static void restart_timer(struct om_session *session, double now)
{
    session->next_step = now + step_seconds(session);
}

bool om_session_is_won(const struct om_session *session)
{
    return session->goal && session->game.lines >= session->goal;
}

bool om_session_is_over(const struct om_session *session)
{
    return session->game.phase != OMINO_PHASE_PLAYING || om_session_is_won(session);
}

bool om_session_is_running(const struct om_session *session)
{
    return !om_session_is_over(session) && !session->paused && !session->awaits_first_key;
}

double om_session_seconds(const struct om_session *session, double now)
{
    return session->seconds + (om_session_is_running(session) ? now - session->counted_until : 0);
}

/* Comes before all that may start or stop the game. */
static void count_time(struct om_session *session, double now)
{
    session->seconds = om_session_seconds(session, now);
    session->counted_until = now;
}

static void note_clear(struct om_session *session)
{
    if (session->game.clear.lines || session->game.clear.spin) {
        session->last_clear = session->game.clear;
        session->last_to_clear = session->game.last.piece;
    }
}

void om_session_play_again(struct om_session *session, struct om_recorded_move move)
{
    om_play_again(&session->game, &session->paint, move);
    note_clear(session);
}

static void go_to_end_of_history(struct om_session *session, double now)
{
    const struct om_history *history = &session->history;
    session->game = history->start;
    session->paint = history->paint;
    session->last_clear = (struct om_clear){0};
    for (size_t i = 0; i < history->count; i++)
        om_session_play_again(session, history->moves[i]);
    session->gravity = om_gravity_for(&session->game);
    session->has_plan = false;
    restart_timer(session, now);
}

void om_session_start(struct om_session *session, double now)
{
    assert(session->speed >= 1 && session->speed <= OM_SPEEDS);
    assert(session->agent_plays || has_keys(session));
    om_history_start(&session->history, &session->scorer->setup, session->situation, session->seed,
                     session->game_number);
    go_to_end_of_history(session, now);
    session->paused = false;
    session->undos = 0;
    session->awaits_first_key = session->goal && !session->agent_plays;
    session->seconds = 0;
    session->counted_until = now;
}

void om_session_free(struct om_session *session)
{
    free(session->history.moves);
}

/* Records the piece that has locked since `before`, if one has. */
static void record_lock(struct om_session *session, const struct om_game *before)
{
    struct om_game *game = &session->game;
    if (game->pieces == before->pieces)
        return;
    bool had_held = om_rules_have_key(game->setup->rules, OMINO_KEY_HOLD) && !before->can_hold;
    om_history_add(&session->history,
                   (struct om_recorded_move){game->last, had_held || game->last.piece !=
                                                                         before->falling.piece});
    om_follow_lock(game, &session->paint);
    note_clear(session);
}

static void press(struct om_session *session, omino_key key, double now)
{
    struct om_game before = session->game;
    double wait = om_gravity_press(&session->gravity, &session->game, key);
    if (wait != OM_SAME_WAIT)
        session->next_step = now + wait;
    record_lock(session, &before);
    session->has_plan = false;
}

void om_session_press(struct om_session *session, omino_key key, double now)
{
    if (session->agent_plays || session->paused || om_session_is_over(session) ||
        !om_rules_have_key(session->game.setup->rules, key))
        return;
    count_time(session, now);
    if (session->awaits_first_key)
        restart_timer(session, now);
    session->awaits_first_key = false;
    press(session, key, now);
}

void om_session_undo(struct om_session *session, double now)
{
    if (!has_keys(session) || session->history.is_cut)
        return;
    count_time(session, now);
    if (session->history.count) {
        session->history.count--;
        session->undos++;
    }
    session->agent_plays = false;
    go_to_end_of_history(session, now);
}

void om_session_pause(struct om_session *session, bool paused, double now)
{
    count_time(session, now);
    if (session->paused && !paused)
        restart_timer(session, now);
    session->paused = paused;
}

void om_session_hand_over(struct om_session *session, double now)
{
    count_time(session, now);
    session->awaits_first_key = false;
    session->agent_plays = !session->agent_plays || !has_keys(session);
    session->gravity = om_gravity_for(&session->game);
    restart_timer(session, now);
}

void om_session_change_speed(struct om_session *session, int change, double now)
{
    session->speed = OM_MAX(1, OM_MIN(session->speed + change, OM_SPEEDS));
    if (session->agent_plays)
        restart_timer(session, now);
}

const char *om_session_speed_name(const struct om_session *session)
{
    return speeds[session->speed].name;
}

struct om_pose om_session_hint(struct om_session *session)
{
    assert(session->game.phase == OMINO_PHASE_PLAYING);
    if (!session->has_plan) {
        session->agent.method->plan(&session->agent, session->scorer, &session->game,
                                    &session->plan);
        session->planned_from = session->game;
        session->keys_pressed = 0;
        session->has_plan = true;
    }
    return session->plan.placement;
}

void om_session_poses(struct om_session *session, int top, struct om_pose *falling,
                      struct om_pose *ghost)
{
    const struct om_game *game = &session->game;
    if (has_keys(session)) {
        *falling = game->falling;
        *ghost = om_game_dropped(game, game->falling);
    } else {
        *falling = *ghost = om_session_hint(session);
        falling->y = OM_MAX(ghost->y, top - om_game_form(game, *ghost)->height);
    }
}

/* The keys of a plan are only for show: the agent's own `play` locks the piece, from where the plan
 * began, so that a game is the same at any speed and in `eval`. */
static void step_agent(struct om_session *session)
{
    struct om_game *game = &session->game;
    if (!om_session_is_a_blur(session)) {
        om_session_hint(session);
        if (session->keys_pressed + 1 < session->plan.keys.count) {
            om_game_press(game, session->plan.keys.keys[session->keys_pressed++]);
            return;
        }
    }
    if (session->has_plan)
        *game = session->planned_from;
    session->has_plan = false;
    struct om_game before = *game;
    session->agent.method->play(&session->agent, session->scorer, game, game->pieces + 1, NULL);
    record_lock(session, &before);
}

/* Each wait counts from when the last step was due, not from when it was taken, so the pace does
 * not depend on how often the caller looks. */
bool om_session_step(struct om_session *session, double now)
{
    if (!om_session_is_running(session) || session->next_step > now)
        return false;
    count_time(session, now);
    /* Time in which the program was stopped is not made up for. */
    session->next_step = OM_MAX(session->next_step, now - 2 * OM_FRAME_SECONDS);
    if (session->agent_plays) {
        step_agent(session);
        session->next_step += step_seconds(session);
    } else {
        press(session, om_gravity_key(&session->game), session->next_step);
    }
    return true;
}
