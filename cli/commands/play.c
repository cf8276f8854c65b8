#include "command.h"
#include "games/situation.h"
#include "play/terminal.h"
#include "report.h"

#include "base/run.h"
#include "format/report/play_report.h"
#include "format/text/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FRESH_SEEDS = 1000000, MOST_LINES = 1000000000 };

/* A fresh one is short, so that it can be typed again. --game alone means a game of `eval`. */
static uint64_t choose_seed(const struct cli_call *call)
{
    if (cli_flag(call, "seed") || cli_flag(call, "game"))
        return call->run.seed;
    uint32_t noise;
    if (getentropy(&noise, sizeof noise) != 0)
        cli_fail("no seed could be drawn (%s); give --seed", strerror(errno));
    return noise % FRESH_SEEDS;
}

static void start_session(const struct cli_call *call, const struct om_scorer *scorer,
                          const struct om_situation *situation, struct play_state *state)
{
    const char *name = cli_text(call, "agent", "best"), *slash = strrchr(name, '/');
    state->agent_name = slash ? slash + 1 : name;
    state->session =
        (struct om_session){.scorer = scorer,
                            .agent = cli_read_agent(name, &scorer->setup),
                            .situation = situation,
                            .seed = choose_seed(call),
                            .game_number = cli_count(call, "game", 0, 0, OM_MAX_JSON_INTEGER),
                            .goal = cli_count(call, "lines", 0, 1, MOST_LINES),
                            .speed = (int)cli_count(call, "speed", OM_DEFAULT_SPEED, 1, OM_SPEEDS),
                            .agent_plays = cli_flag(call, "watch") || !scorer->setup.rules->keys};
    om_session_start(&state->session, om_clock());
}

/* If the file cannot be written, gives false and the fumen to print in its place. */
static bool save_games(const struct cli_call *call, const struct om_replay *replay,
                       const char *path, char **unsaved)
{
    if (!replay->count) {
        cli_remark(call, "no piece was played, so no fumen was written");
        return true;
    }
    if (replay->is_cut)
        cli_remark(call, "the fumen has only the first %d pieces of a game, and %d pages in all",
                   OM_MAX_RECORDED, OM_FUMEN_MAX_PAGES);
    omino_error error, ignored;
    if (om_write_file(path, om_write_replay, replay, &error) == OMINO_OK)
        return true;
    bool has_text = om_replay_text(replay, unsaved, &ignored) == OMINO_OK;
    cli_complain("%s%s", cli_spelled(&error).message,
                 has_text ? "; the fumen is printed instead" : "");
    return false;
}

static void print_json(const struct cli_call *call, const struct om_given_situation *situation,
                       const struct om_session *session, const char *unsaved)
{
    struct om_json json = cli_json_begin(call);
    om_json_setup(&json, session->game.setup);
    om_json_string(&json, "agent", cli_text(call, "agent", "best"));
    cli_json_situation(call, situation, &json);
    om_json_play(&json, session);
    if (unsaved)
        om_json_string(&json, "fumen", unsaved);
    om_json_end(&json);
}

/* False if the games could not be saved. */
static bool conclude(const struct cli_call *call, const struct om_given_situation *situation,
                     const struct play_state *state, const char *path)
{
    char *unsaved = NULL;
    bool is_saved = !path || save_games(call, state->replay, path, &unsaved);
    if (call->json) {
        print_json(call, situation, &state->session, unsaved);
    } else {
        if (unsaved)
            puts(unsaved);
        om_print_play(stdout, &state->session);
    }
    free(unsaved);
    return is_saved;
}

static int run_play(struct cli_call *call)
{
    struct om_setup setup = cli_read_setup(call, "guideline");
    struct om_given_situation situation = cli_read_situation(call, &setup);
    if (situation.position.queue && (cli_flag(call, "randomizer") || cli_flag(call, "deal")))
        cli_fail("the queue gives all the pieces, so --randomizer and --deal do not apply");
    omino_error error;
    cli_require(om_set_level(&setup, cli_count(call, "level", 0, 1, OM_MAX_LEVEL), &error), &error);
    const char *path = cli_read_output(call, "output", &(bool){false});
    struct om_scorer *scorer = cli_new_scorer(&setup);
    struct om_replay replay = {0};
    struct play_state state = {.replay = path ? &replay : NULL};
    start_session(call, scorer, &situation.position, &state);
    if (path && om_check_fits_fumen(&state.session.game, &error) != OMINO_OK)
        cli_fail("-o: %s", error.message);
    omino_status status = play_on_terminal(&state, &error);
    bool is_saved = status == OMINO_OK && conclude(call, &situation, &state, path);
    om_replay_free(&replay);
    om_session_free(&state.session);
    om_situation_free(&situation);
    free(scorer);
    cli_require(status, &error);
    return is_saved ? CLI_DONE : CLI_BAD;
}

static const struct cli_option options[] = {
    {"rules", "R", CLI_RULES_NAMES " (default: guideline)"},
    {"agent", "A", CLI_AGENT_NAMES " or a weights file"},
    {"watch", NULL, "start with the agent playing"},
    {"speed", "N", "the agent's speed, from 1 (key by key) to 6 (flat out); default 2"},
    CLI_GAME_OPTIONS,
    {"level", "N", "with kicks: the level to start at, from 1 (the default) to 20"},
    CLI_GARBAGE_OPTION,
    CLI_RANDOMIZER_OPTIONS,
    CLI_BOARD_OPTIONS,
    {"queue", "LETTERS", "all the pieces, in order (default: the fumen's quiz, or random ones)"},
    CLI_HOLD_OPTION,
    {"lines", "N", "a sprint: clear this many lines against the clock"},
    {"output", "FUMEN", "write the games as a fumen, with a page for each piece", 'o'},
    {"seed", "N", "fixes the pieces (default: a new one each time; 1 with --game)"},
    {"game", "N", "deal the pieces of this game of 'omino eval' (default 0)"},
    {NULL},
};

const struct cli_command cli_play_command = {
    .name = "play",
    .job = CLI_GAMES,
    .summary = "play in the terminal, or watch an agent",
    .description =
        "The arrows move and turn the piece, z turns it back, c holds it and Space drops it.\n"
        "Under rules with half turns, v makes one. u takes back a piece, r starts the same game\n"
        "again and n a new one. Press a to hand the game to the agent or take it back, h for a\n"
        "hint, + and - for the agent's speed, p to pause, ? for help and q to quit.\n",
    .examples = "  omino play\n"
                "  omino play --rules tetrio --lines 40 -o sprint.txt\n"
                "  omino play --board 'XX......../X...XXXXXX/XX.XXXXXXX' --queue OT\n"
                "  omino play --level 8 --garbage 0.2\n"
                "  omino play --rules tetrix --watch --agent tetrix8 --size 10x23\n"
                "  omino play --rules simple --agent dt10 --size 10x10 --speed 5\n",
    .options = options,
    .run = run_play,
};
