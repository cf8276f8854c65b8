#include "command.h"
#include "games/options.h"
#include "play/terminal.h"
#include "report.h"

#include "base/run.h"
#include "format/report/game_words.h"
#include "format/text/number.h"

#include <stdlib.h>
#include <string.h>

static void print_result(const struct cli_call *call, const struct om_session *session)
{
    const struct om_game *game = &session->game;
    if (!call->json) {
        printf("score %s, lines %s, pieces %s\n", om_grouped(game->score).text,
               om_grouped(game->lines).text, om_grouped(game->pieces).text);
        return;
    }
    struct om_json json = cli_json_begin(call);
    om_json_setup(&json, game->setup);
    om_json_string(&json, "agent", cli_text(call, "agent", "best"));
    om_json_integer(&json, "game", (int64_t)session->game_number);
    om_json_integer(&json, "score", (int64_t)game->score);
    om_json_integer(&json, "lines", (int64_t)game->lines);
    om_json_integer(&json, "pieces", (int64_t)game->pieces);
    if (game->setup->rules->has_attack) {
        om_json_integer(&json, "level", om_level_at(game->setup, game->lines));
        om_json_integer(&json, "attack", (int64_t)game->attack);
    }
    om_json_bool(&json, "lost", game->phase == OMINO_PHASE_LOST);
    om_json_end(&json);
}

static int run_play(struct cli_call *call)
{
    struct om_setup setup = cli_read_setup(call, "guideline");
    if (cli_flag(call, "level") && !setup.rules->has_attack)
        cli_fail("--level: the %s rules have no levels", setup.rules->name);
    setup.first_level = (int)cli_count(call, "level", 1, 1, OM_MAX_LEVEL);
    const char *name = cli_text(call, "agent", "best"), *slash = strrchr(name, '/');
    struct play_state state = {.agent_name = slash ? slash + 1 : name};
    state.session =
        (struct om_session){.agent = cli_read_agent(name, &setup),
                            .seed = call->run.seed,
                            .game_number = cli_count(call, "game", 0, 0, OM_MAX_JSON_INTEGER),
                            .speed = (int)cli_count(call, "speed", OM_DEFAULT_SPEED, 1, OM_SPEEDS),
                            .agent_plays = cli_flag(call, "watch") || !setup.rules->keys};
    struct om_scorer *scorer = cli_new_scorer(&setup);
    state.session.scorer = scorer;
    om_session_start(&state.session, om_clock());
    omino_error error;
    omino_status status = play_on_terminal(&state, &error);
    if (status == OMINO_OK)
        print_result(call, &state.session);
    free(scorer);
    cli_require(status, &error);
    return CLI_DONE;
}

static const struct cli_option options[] = {
    {"rules", "R", "guideline (the default), tetrix, or simple, which can only be watched"},
    {"agent", "A", CLI_AGENT_NAMES " or a weights file"},
    {"watch", NULL, "start with the agent playing"},
    {"speed", "N", "the agent's speed, from 1 (key by key) to 6 (flat out); default 2"},
    CLI_GAME_OPTIONS,
    {"level", "N", "guideline: the level to start at, from 1 (the default) to 20"},
    CLI_GARBAGE_OPTION,
    {"game", "N", "deal the pieces of this game of 'omino eval' (default 0)"},
    {NULL},
};

const struct cli_command cli_play_command = {
    .name = "play",
    .job = CLI_GAMES,
    .summary = "play in the terminal, or watch an agent",
    .description =
        "The arrows move and turn the piece, z turns it back, c holds it and Space drops it.\n"
        "Press a to hand the game to the agent or take it back, h for a hint, + and - for the\n"
        "agent's speed, p to pause, ? for help and q to quit.\n",
    .examples = "  omino play\n"
                "  omino play --level 8 --garbage 0.2\n"
                "  omino play --rules tetrix --watch --agent tetrix8 --size 10x23\n"
                "  omino play --rules simple --agent dt10 --size 10x10 --speed 5\n",
    .options = options,
    .shared = CLI_SEED,
    .run = run_play,
};
