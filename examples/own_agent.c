/* Brings its own agent: steps a game with it, and then measures it beside a published one. */
#include <omino/game.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Stays low and smooth, and avoids holes. */
static size_t choose(const omino_game *game, void *context)
{
    (void)context;
    size_t best = 0;
    double least_cost = INFINITY;
    const omino_move *move;
    for (size_t i = 0; (move = omino_game_move(game, i)); i++) {
        const float *features = move->features;
        double cost = features[OMINO_FEATURE_LANDING_HEIGHT] +
                      features[OMINO_FEATURE_ROW_TRANSITIONS] + 6 * features[OMINO_FEATURE_HOLES];
        if (!move->sticks_out && cost < least_cost) {
            least_cost = cost;
            best = i;
        }
    }
    return best;
}

static omino_error error;

static void check(omino_status status)
{
    if (status != OMINO_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void play_a_little(const omino_game_options *options)
{
    omino_game *game;
    check(omino_game_new(options, &game, &error));
    const omino_game_state *state = omino_game_view(game);
    while (state->phase == OMINO_PHASE_PLAYING && state->placed < 30)
        check(omino_game_play(game, choose(game, NULL), &error));
    for (int y = state->height - 1; y >= 0; y--, putchar('\n'))
        for (int x = 0; x < state->width; x++)
            putchar(state->columns[x] >> y & 1 ? '#' : '.');
    printf("%" PRIu64 " lines after %" PRIu64 " pieces\n", state->lines, state->placed);
    omino_game_free(game);
}

static void measure(const char *name, const omino_agent *agent, const omino_game_options *options)
{
    omino_evaluation result = OMINO_EVALUATION_DEFAULTS;
    check(omino_evaluate(agent, options, 100, 1000000, NULL, &result, &error));
    printf("%s: %.0f +- %.0f lines a game\n", name, result.mean_lines, result.ci95);
}

int main(void)
{
    omino_game_options options = OMINO_GAME_DEFAULTS;
    options.height = 8;
    play_a_little(&options);

    omino_agent *own, *published;
    check(omino_agent_from_function(choose, NULL, &own, &error));
    check(omino_agent_read("dt10", &published, &error));
    measure("own", own, &options);
    measure("dt10", published, &options);
    omino_agent_free(own);
    omino_agent_free(published);
    return 0;
}
