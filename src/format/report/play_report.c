#include "format/report/play_report.h"

#include "format/text/number.h"

#include <inttypes.h>

struct om_play_words om_clock_face(double seconds)
{
    struct om_play_words face;
    uint64_t hundredths = (uint64_t)(100 * seconds);
    snprintf(face.text, sizeof face.text, "%" PRIu64 ":%02d.%02d", hundredths / 6000,
             (int)(hundredths / 100 % 60), (int)(hundredths % 100));
    return face;
}

struct om_play_words om_clear_words(const struct om_session *session)
{
    static const char *const lines[] = {"", "Single\n", "Double\n", "Triple\n", "Quad\n"};
    struct om_clear clear = session->last_clear;
    char spin[16] = "", combo[16] = "";
    if (clear.spin)
        snprintf(spin, sizeof spin, "%s%c-spin\n", clear.spin == OMINO_SPIN_MINI ? "Mini " : "",
                 om_piece_letter(session->last_to_clear));
    if (clear.combo)
        snprintf(combo, sizeof combo, "Combo %d\n", clear.combo);
    struct om_play_words words;
    snprintf(words.text, sizeof words.text, "%s%s%s%s%s",
             clear.back_to_back ? "Back to back\n" : "", spin, lines[clear.lines], combo,
             clear.all_clear ? "All clear\n" : "");
    return words;
}

/* A line for the totals, one for a sprint, and one for the seed, with `separator` between them. */
static struct om_play_words describe(const struct om_session *session, const char *separator)
{
    const struct om_game *game = &session->game;
    char undos[48] = "", sprint[96] = "";
    if (session->undos)
        snprintf(undos, sizeof undos, ", undone %s", om_grouped(session->undos).text);
    if (session->goal)
        snprintf(sprint, sizeof sprint, "sprint of %s line%s %s %.20s%s",
                 om_grouped(session->goal).text, om_plural(session->goal),
                 om_session_is_won(session) ? "done in" : "not done after",
                 om_clock_face(session->seconds).text, separator);
    struct om_play_words words;
    snprintf(words.text, sizeof words.text,
             "score %s, lines %s, pieces %s%s%s%sseed %" PRIu64 ", game %" PRIu64,
             om_grouped(game->score).text, om_grouped(game->lines).text,
             om_grouped(game->pieces).text, undos, separator, sprint, session->seed,
             session->game_number);
    return words;
}

void om_json_play(struct om_json *json, const struct om_session *session)
{
    const struct om_game *game = &session->game;
    om_json_integer(json, "seed", (int64_t)session->seed);
    om_json_integer(json, "game", (int64_t)session->game_number);
    om_json_integer(json, "score", (int64_t)game->score);
    om_json_integer(json, "lines", (int64_t)game->lines);
    om_json_integer(json, "pieces", (int64_t)game->pieces);
    if (game->setup->rules->has_attack) {
        om_json_integer(json, "level", om_level_at(game->setup, game->lines));
        om_json_integer(json, "attack", (int64_t)game->attack);
    }
    om_json_bool(json, "lost", game->phase == OMINO_PHASE_LOST && !om_session_is_won(session));
    if (session->goal) {
        om_json_integer(json, "goal", (int64_t)session->goal);
        om_json_bool(json, "won", om_session_is_won(session));
    }
    om_json_integer(json, "undone", (int64_t)session->undos);
    om_json_seconds(json, session->seconds);
}

void om_print_play(FILE *file, const struct om_session *session)
{
    fprintf(file, "%s\n", describe(session, "\n").text);
}

void om_replay_add_session(struct om_replay *replay, const struct om_session *session)
{
    if (session->game.pieces)
        om_replay_add_history(replay, &session->history, describe(session, "; ").text);
}
