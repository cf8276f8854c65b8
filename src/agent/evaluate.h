/* Plays many games on all cores. */
#ifndef OM_AGENT_EVALUATE_H
#define OM_AGENT_EVALUATE_H

#include "agent/agent.h"
#include "base/run.h"

enum {
    OM_DEFAULT_GAMES = 100,
    OM_MAX_GAMES = 10000000,
    OM_DEFAULT_MAX_PIECES = 1000000,
    OM_MOST_AGENTS = 64
};

enum om_ending {
    OM_NOT_STARTED,
    OM_ENDED_BY_LOSS,
    OM_ENDED_BY_PIECES, /* the limit, or the end of a queue */
    OM_ENDED_BY_ABORT
};

struct om_outcome {
    uint64_t lines, pieces, score;
    double seconds;
    enum om_ending ending;
    uint64_t attack;
};

/* Every agent plays every game, on the same pieces. Everything is borrowed. */
struct om_batch {
    const struct om_scorer *scorer;
    const struct om_agent *agents;
    size_t agent_count;
    uint64_t seed, first_game; /* game i is dealt by (seed, first_game + i), */
    const uint8_t *queue;      /* or from here, if this is not NULL */
    size_t queue_length;
    const struct om_game *start; /* whose board and hold games start with; NULL: empty ones */
    size_t games, games_before;  /* in this round, and in those before it */
    uint64_t max_pieces;
    struct om_outcome *outcomes; /* game by game, and within each agent by agent */
};

static inline struct om_outcome *om_outcome_of(const struct om_batch *batch, size_t game,
                                               size_t agent)
{
    return &batch->outcomes[game * batch->agent_count + agent];
}

/* Deals game `number` of the batch. */
void om_start_in_batch(const struct om_batch *batch, size_t number, struct om_game *game);

/* Of a game that is played no further. */
struct om_outcome om_outcome_at(const struct om_batch *batch, const struct om_game *game,
                                double seconds);

/* Fills in the outcomes, also if the run is aborted. Fails if an agent does. */
typedef omino_status om_batch_fn(const struct om_batch *batch, struct om_run *run,
                                 omino_error *error);
om_batch_fn om_play_batch;

/* Has `play` take the games a round at a time, and allocates their outcomes as it goes. An aborted
 * run lowers `batch->games` to the rounds that it began. Release `batch->outcomes` with free(),
 * after a failure too. */
omino_status om_play_rounds(struct om_batch *batch, om_batch_fn *play, struct om_run *run,
                            omino_error *error);

/* Plays what belongs in batch->outcomes[task]. If the agent fails, the game ends as if aborted. */
struct om_outcome om_play_game(const struct om_batch *batch, size_t task, struct om_run *run);

#endif
