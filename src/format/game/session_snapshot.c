/* A move is its piece, and then a character from '0' on for each of its turns, spin, x and y. A
 * hold adds OM_TURN_COUNT to the turns. */
#include "format/game/session_snapshot.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOVE_LENGTH = 5 };

void om_print_session_snapshot(FILE *file, const struct om_session *session, double now)
{
    fprintf(file, "%" PRIu64 " %" PRIu64 " ", session->undos,
            (uint64_t)(1000 * om_session_seconds(session, now)));
    for (size_t i = 0; i < session->history.count; i++) {
        struct om_recorded_move move = session->history.moves[i];
        struct om_pose pose = move.placement;
        uint8_t text[MOVE_LENGTH] = {om_piece_letter(pose.piece),
                                     '0' + pose.turns + OM_TURN_COUNT * move.holds, '0' + pose.spin,
                                     '0' + pose.x, '0' + pose.y};
        fwrite(text, 1, sizeof text, file);
    }
}

/* False if it is malformed, like the next. */
static bool read_number(const char **at, uint64_t *number)
{
    enum { MOST_DIGITS = 15 };
    size_t digits = strspn(*at, "0123456789");
    if (!digits || digits > MOST_DIGITS || (*at)[digits] != ' ')
        return false;
    *number = strtoull(*at, NULL, 10);
    *at += digits + 1;
    return true;
}

static bool read_move(const char *at, struct om_recorded_move *move)
{
    static const int ends[MOVE_LENGTH] = {0, 2 * OM_TURN_COUNT, OMINO_SPIN_FULL + 1,
                                          OM_MAX_BOARD_WIDTH, OM_MAX_BOARD_HEIGHT};
    for (int i = 1; i < MOVE_LENGTH; i++)
        if (at[i] < '0' || at[i] >= '0' + ends[i])
            return false;
    int turns = at[1] - '0';
    *move = (struct om_recorded_move){{om_piece_named(*at), turns % OM_TURN_COUNT, at[2] - '0',
                                       (int8_t)(at[3] - '0'), (int8_t)(at[4] - '0')},
                                      turns >= OM_TURN_COUNT};
    return true;
}

static bool can_play(struct om_game game, struct om_recorded_move move)
{
    if (move.holds && game.phase == OMINO_PHASE_PLAYING)
        om_game_hold(&game);
    return game.phase == OMINO_PHASE_PLAYING && game.falling.piece == move.placement.piece &&
           om_game_fits(&game, move.placement);
}

omino_status om_restore_session(struct om_session *session, const char *snapshot,
                                omino_error *error)
{
    uint64_t milliseconds;
    if (!read_number(&snapshot, &session->undos) || !read_number(&snapshot, &milliseconds))
        return om_bad_input(error, "that is no snapshot of a session");
    session->seconds = (double)milliseconds / 1000;
    struct om_history *history = &session->history;
    for (struct om_recorded_move move; *snapshot; snapshot += MOVE_LENGTH) {
        if (history->count == OM_MAX_RECORDED || !read_move(snapshot, &move) ||
            !can_play(session->game, move))
            return om_bad_input(error, "move %zu of the snapshot does not belong to this game",
                                history->count + 1);
        om_history_add(history, move);
        if (history->is_cut)
            return om_no_memory(error);
        om_session_play_again(session, move);
    }
    session->gravity = om_gravity_for(&session->game);
    session->awaits_first_key = session->awaits_first_key && !history->count;
    return OMINO_OK;
}
