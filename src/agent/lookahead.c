/* The lookahead is an expectimax search that follows up only the best few placements. It rescores
 * each by the best reply to the next piece: the one that a preview shows, or else a mean over all
 * seven. A reply's score describes the board after both moves, so only the features of the first
 * move itself are added to it. At depth 3, the two leaders are scored again, by replies that look
 * ahead themselves. It is a heuristic: any choice is a legal move.
 *
 * A stack must climb through every height before it kills, so better choices at any one height cut
 * the risk by about the same factor. High stacks are rare, so that is where search is cheap: the
 * higher the stack, the more moves are followed up, and the further.
 *
 * The constants are part of omino1, which must never play differently. */
#include "agent/lookahead.h"

#include "base/powers.h"

#include <assert.h>
#include <math.h>

/* Danger is in rows. A move is followed up if it scores within a margin of the best, so wider
 * margins trade speed for strength. They are in units of the weights' spread. */
static const double calm_danger = 1.5, deep_danger = 5.5, most_danger = 8.5, margin_per_row = 0.22;
static const double preview_margin = 0.75, deep_margin = 0.12, reply_margin = 0.2;

enum { REPLY_BEAM = 2 };

struct judge {
    const struct om_scorer *scorer;
    const struct om_weights *weights;
};

/* ---- Scoring one move ---- */

/* After two means over the pieces that may be dealt, om_risks_loss() still sees it. */
static int64_t score_of_loss(const struct judge *judge)
{
    int count = judge->scorer->setup.rules->randomizer.count;
    return (int64_t)OM_LOST_SCORE * count * count;
}

static int64_t score_of_move_itself(const struct om_game *after, const struct om_weights *weights)
{
    const struct om_form *form = om_game_form(after, after->last);
    int lines = 0, cells = 0;
    for (uint64_t rows = after->cleared_rows >> after->last.y & 15; rows; rows &= rows - 1, lines++)
        cells += form->row_cells >> 4 * om_lowest_bit(rows) & 15;
    return om_weight_value(weights->of[OM_LANDING_HEIGHT]) *
               (2 * after->last.y + form->height - 1) +
           om_weight_value(weights->of[OM_ERODED_CELLS]) * lines * cells;
}

/* A score is like the logarithm of a risk, so it is the risks that are averaged, and a bad reply
 * counts for more than a good one (a soft minimum, or log-sum-exp). If some replies lose, the plain
 * mean is taken instead, which favours the move with the fewest of them. */
static int64_t cautious_mean(const int64_t *scores, int count, int32_t spread)
{
    int64_t sum = 0, worst = scores[0];
    for (int i = 0; i < count; i++) {
        sum += scores[i];
        worst = OM_MIN(worst, scores[i]);
    }
    if (om_risks_loss(worst) || !spread)
        return sum / count;
    double risk = 0;
    for (int i = 0; i < count; i++)
        risk += om_exp2(fmax((double)(worst - scores[i]) / spread, -64));
    return worst - (int64_t)(spread * om_log2(risk / count));
}

static int64_t score_reply(const struct judge *judge, struct om_game *trial, int piece, int depth);

/* `depth` counts this move and those after it. */
static int64_t score_ahead(const struct judge *judge, const struct om_game *game,
                           struct om_pose placement, int depth)
{
    struct om_game trial;
    int next = om_game_foresee(game, placement, &trial);
    int64_t own = score_of_move_itself(&trial, judge->weights), replies[OM_MAX_DEAL];
    if (next != OM_NO_PIECE)
        return own + score_reply(judge, &trial, next, depth - 1);
    const struct om_randomizer *randomizer = &game->setup->rules->randomizer;
    const uint8_t *pieces = randomizer->pieces;
    replies[0] = score_reply(judge, &trial, pieces[0], depth - 1);
    int count = 1;
    for (; count < randomizer->count; count++)
        replies[count] = pieces[count] == pieces[count - 1]
                             ? replies[count - 1]
                             : score_reply(judge, &trial, pieces[count], depth - 1);
    return own + cautious_mean(replies, count, judge->weights->spread);
}

/* ---- Choosing among moves ---- */

/* The first of the best placements that are not yet followed up, or -1 if all of them lose. */
static int next_to_follow(const struct om_weighing *weighing)
{
    int best = -1;
    int32_t best_score = OM_LOST_SCORE;
    for (int i = 0; i < weighing->count; i++) {
        int32_t score = weighing->ahead[i] == OM_UNSEEN ? weighing->scores[i] : OM_LOST_SCORE;
        best = score > best_score ? i : best;
        best_score = OM_MAX(best_score, score);
    }
    return best;
}

/* False if every move loses. */
static bool score_moves(const struct judge *judge, const struct om_game *game,
                        struct om_weighing *weighing)
{
    assert(game->phase == OMINO_PHASE_PLAYING);
    weighing->count =
        om_score_all(judge->scorer, game, judge->weights, weighing->placements, weighing->scores);
    assert(weighing->count > 0);
    for (int i = 0; i < weighing->count; i++)
        weighing->ahead[i] = OM_UNSEEN;
    int best = next_to_follow(weighing);
    weighing->chosen = OM_MAX(best, 0);
    return best >= 0;
}

/* Among moves that are equal ahead, the one that is better now wins, and then the first. */
static bool outranks(const struct om_weighing *weighing, int a, int b)
{
    if (weighing->ahead[a] != weighing->ahead[b])
        return weighing->ahead[a] > weighing->ahead[b];
    return weighing->scores[a] != weighing->scores[b] ? weighing->scores[a] > weighing->scores[b]
                                                      : a < b;
}

static int64_t least_within(const struct judge *judge, int64_t best, double margin)
{
    return best - (int64_t)(margin * judge->weights->spread);
}

/* Follows up the best `beam` moves that score `least` or more; and if it `persists`, more for as
 * long as all of them risk a loss. */
static void follow_up(const struct judge *judge, const struct om_game *game,
                      struct om_weighing *weighing, int beam, int64_t least, bool persists)
{
    for (int next = weighing->chosen; next >= 0; next = next_to_follow(weighing), beam--) {
        bool in_beam = beam > 0 && weighing->scores[next] >= least;
        if (!in_beam && !(persists && om_risks_loss(weighing->ahead[weighing->chosen])))
            break;
        weighing->ahead[next] = score_ahead(judge, game, weighing->placements[next], 2);
        if (outranks(weighing, next, weighing->chosen))
            weighing->chosen = next;
    }
}

/* Apart from score_reply(), so that only deep replies put a weighing on the stack. */
__attribute__((noinline)) static int64_t score_deep_reply(const struct judge *judge,
                                                          const struct om_game *trial)
{
    struct om_weighing weighing;
    if (!score_moves(judge, trial, &weighing))
        return score_of_loss(judge);
    follow_up(judge, trial, &weighing, REPLY_BEAM,
              least_within(judge, weighing.scores[weighing.chosen], reply_margin), false);
    return weighing.ahead[weighing.chosen];
}

static int64_t score_reply(const struct judge *judge, struct om_game *trial, int piece, int depth)
{
    om_game_spawn(trial, piece);
    if (trial->phase != OMINO_PHASE_PLAYING)
        return score_of_loss(judge);
    if (depth > 1)
        return score_deep_reply(judge, trial);
    int32_t score = om_best_placement(judge->scorer, trial, judge->weights).score;
    return score == OM_LOST_SCORE ? score_of_loss(judge) : score;
}

/* If the runner-up is close, looks one move further at it and the leader, and drops the rest. */
static void settle_close_race(const struct judge *judge, const struct om_game *game,
                              struct om_weighing *weighing)
{
    int first = weighing->chosen, second = first ? 0 : weighing->count - 1;
    for (int i = 0; i < weighing->count; i++)
        if (i != first && outranks(weighing, i, second))
            second = i;
    if (second == first ||
        weighing->ahead[second] < least_within(judge, weighing->ahead[first], deep_margin))
        return;
    for (int i = 0; i < weighing->count; i++)
        weighing->ahead[i] = i == first || i == second
                                 ? score_ahead(judge, game, weighing->placements[i], 3)
                                 : OM_UNSEEN;
    weighing->chosen = outranks(weighing, second, first) ? second : first;
}

/* ---- How far to look ---- */

/* Mostly the mean height, since one tall column is soon levelled. */
static double danger_of(const struct om_board *board, int top)
{
    int sum = 0;
    for (int x = 0; x < board->width; x++)
        sum += om_column_height(board, x);
    return fmin(0.7 * sum / board->width + 0.3 * top, most_danger);
}

static bool has_rival(const struct om_weighing *weighing, int64_t least)
{
    int count = 0;
    for (int i = 0; i < weighing->count; i++)
        count += weighing->scores[i] >= least;
    return count > 1;
}

void om_weigh_moves(const struct om_agent *agent, const struct om_scorer *scorer,
                    const struct om_game *game, struct om_weighing *weighing)
{
    const struct judge judge = {scorer, &agent->weights};
    if (!score_moves(&judge, game, weighing) || !agent->beam)
        return;
    struct om_pose best = weighing->placements[weighing->chosen];
    int top = OM_MAX(om_stack_height(&game->board), best.y + om_game_form(game, best)->height);
    double danger = danger_of(&game->board, top);
    bool sees_next = game->setup->previews && game->previews[0] != OM_NO_PIECE;
    double margin = fmax(margin_per_row * (danger - calm_danger), sees_next ? preview_margin : 0);
    int64_t least = least_within(&judge, weighing->scores[weighing->chosen], margin);
    bool next_fits = top + OM_PIECE_CELLS <= game->setup->shown_rows;
    if (next_fits && !(margin > 0 && has_rival(weighing, least)))
        return;
    follow_up(&judge, game, weighing, agent->beam, least, true);
    if (agent->looks_deeper && danger >= deep_danger)
        settle_close_race(&judge, game, weighing);
}
