/* An agent's move must depend on the game alone, so om_versus_method searches each one anew. */
#include "agent/versus/agent.h"

#include "agent/versus/beam.h"
#include "agent/versus/expand.h"
#include "base/error.h"

#include <math.h>

bool om_versus_plays(const struct om_setup *setup)
{
    return setup->rules->has_attack && setup->width == OM_VERSUS_WIDTH &&
           setup->height == OM_VERSUS_HEIGHT;
}

struct om_agent om_versus_agent(const struct om_term_weights *weights, uint32_t nodes)
{
    return (struct om_agent){
        .method = &om_versus_method, .beam = 1, .terms = *weights, .nodes = nodes};
}

/* Without memory for a search, any move will have to do. */
static struct om_pose best_move(const struct om_beam *beam, const struct om_game *game)
{
    struct om_line_of_play line;
    if (beam && om_beam_rank(beam, &line, 1))
        return line.placement;
    return om_game_dropped(game, game->falling);
}

struct om_pose om_versus_move(struct om_beam *beam, const struct om_game *game, uint64_t nodes)
{
    struct om_position position;
    om_position_of(game, &position);
    om_beam_follow(beam, &position, 0);
    om_beam_widen(beam, &(struct om_widening){nodes});
    return best_move(beam, game);
}

/* Searches a game anew. Gives `beam`, which may be NULL. */
static struct om_beam *think(struct om_beam *beam, const struct om_agent *agent,
                             const struct om_game *game)
{
    if (beam) {
        om_beam_restart(beam, game);
        om_beam_widen(beam, &(struct om_widening){agent->nodes});
    }
    return beam;
}

static omino_status play(const struct om_agent *agent, const struct om_scorer *scorer,
                         struct om_game *game, uint64_t until, omino_error *error)
{
    struct om_beam *beam = om_beam_new(&scorer->setup, &agent->terms);
    if (!beam)
        return om_no_memory(error);
    while (om_game_goes_on(game, until) && !om_beam_is_starved(think(beam, agent, game)))
        om_game_place(game, best_move(beam, game));
    bool is_starved = om_beam_is_starved(beam);
    om_beam_free(beam);
    return is_starved ? om_no_memory(error) : OMINO_OK;
}

static bool make_plan(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game, struct om_plan *plan)
{
    struct om_beam *beam = think(om_beam_new(&scorer->setup, &agent->terms), agent, game);
    plan->placement = best_move(beam, game);
    bool had_memory = beam && !om_beam_is_starved(beam);
    om_beam_free(beam);
    om_game_find_keys(game, plan->placement, &plan->keys);
    return had_memory;
}

/* Lines of different lengths cannot be compared, so only the longest show their value. */
int om_versus_candidates(const struct om_beam *beam, struct om_candidate *candidates)
{
    struct om_line_of_play lines[OM_MAX_PLACEMENTS];
    int count = om_beam_rank(beam, lines, OM_MAX_PLACEMENTS);
    for (int i = 0; i < count; i++)
        candidates[i] = (struct om_candidate){
            lines[i].placement, (double)lines[i].value / OM_ROW_OF_ATTACK,
            lines[i].depth == lines->depth ? (double)lines[i].value_ahead / OM_ROW_OF_ATTACK : NAN};
    return count;
}

static double utility(const struct om_agent *agent, const struct om_scorer *scorer,
                      const struct om_game *game)
{
    struct om_valuer valuer;
    om_valuer_init(&valuer, &scorer->setup, &agent->terms);
    struct om_appraisal appraisal;
    om_appraise(&valuer.appraiser, &game->board, &(struct om_pose){.piece = OM_NO_PIECE}, 1,
                (const uint8_t[OM_NO_PIECE + 1]){0}, &appraisal);
    return (double)appraisal.value / OM_ROW_OF_ATTACK;
}

const struct om_method om_versus_method = {
    .only_rules = &om_guideline_rules, .play = play, .plan = make_plan, .utility = utility};
