/* A move's value, in fractions of a row of attack, has two parts. What its line has earned (attack,
 * bonuses for clears, and a cost for high stacks) is summed along the way, and passes to the child.
 * What its position promises (the board's appraisal, the streaks and the spare piece) counts only
 * at the end of a line, and does not. */
#include "agent/versus/expand.h"

#include "game/guideline.h"

#include <assert.h>

enum { LONGEST_VALUED_COMBO = 4 };

/* Under rules with a surge, each hard clear charges a row that the chain's end will send. At a
 * whole row the bot would never cash them in, and at none it ends every chain as soon as that pays.
 */
enum { CHARGED_ROW = OM_ROW_OF_ATTACK * 95 / 100 };

void om_valuer_init(struct om_valuer *valuer, const struct om_setup *setup,
                    const struct om_term_weights *weights)
{
    valuer->setup = setup;
    valuer->weights = *weights;
    om_appraiser_init(&valuer->appraiser, &setup->forms, weights, om_cpu_level());
}

int om_list_node_moves(const struct om_valuer *valuer, const struct om_node *node,
                       struct om_deal deal, bool is_root,
                       struct om_pose placements[OM_MAX_PLACEMENTS])
{
    const struct om_setup *setup = valuer->setup;
    int dealt = om_rules_have_key(setup->rules, OMINO_KEY_HOLD) ? deal.piece : OM_NO_PIECE;
    const int pieces[] = {dealt, node->spare == dealt ? OM_NO_PIECE : node->spare};
    int count = 0;
    for (int i = 0; i < 2; i++) {
        struct om_pose start;
        if (pieces[i] == OM_NO_PIECE)
            continue;
        if (om_guideline_spawn(setup, &node->board, pieces[i], &start))
            count +=
                om_list_moves(&setup->generator, &node->board, start, true, placements + count);
        else if (!is_root)
            return 0;
    }
    return count;
}

static int spare_after(const struct om_node *node, struct om_deal deal, int placed)
{
    assert(placed == deal.piece || placed == node->spare);
    return placed == deal.piece ? node->spare : deal.piece;
}

static int32_t worth_of_clear(const int16_t *weights, int piece, struct om_clear clear)
{
    int32_t worth = 0;
    if (clear.lines && clear.spin == OMINO_SPIN_MINI)
        worth = weights[OM_TERM_MINI];
    else if (clear.lines && clear.spin)
        worth = weights[OM_MIN(OM_TERM_SPIN_SINGLE + clear.lines - 1, OM_TERM_SPIN_TRIPLE)];
    else if (clear.lines)
        worth = weights[OM_TERM_SINGLE + clear.lines - 1];
    if (piece == OM_PIECE_T && !(clear.lines && clear.spin == OMINO_SPIN_FULL))
        worth += weights[OM_TERM_WASTED_T];
    if (piece == OM_PIECE_I && clear.lines < 4)
        worth += weights[OM_TERM_WASTED_I];
    return worth + OM_ROW_OF_ATTACK * clear.attack;
}

/* All of a move's value but for its board. */
OM_ALWAYS_INLINE int32_t worth_of_move(const struct om_valuer *valuer, const struct om_node *node,
                                       struct om_deal deal, struct om_pose placement,
                                       struct om_appraisal appraisal)
{
    const int16_t *weights = valuer->weights.of;
    struct om_streak streak = node->streak;
    struct om_clear clear =
        om_judge_clear(&valuer->setup->rules->attack, &streak,
                       (struct om_lock){appraisal.lines, placement.spin, appraisal.is_empty});
    int spare = spare_after(node, deal, placement.piece);
    return node->earned + worth_of_clear(weights, placement.piece, clear) +
           weights[OM_TERM_BACK_TO_BACK] * (streak.back_to_back > 0) +
           CHARGED_ROW * OM_MAX(streak.back_to_back - 1, 0) +
           weights[OM_TERM_COMBO] * OM_MIN(streak.combo, LONGEST_VALUED_COMBO) +
           weights[OM_TERM_SPARE_T] * (spare == OM_PIECE_T) +
           weights[OM_TERM_SPARE_I] * (spare == OM_PIECE_I);
}

void om_value_moves(const struct om_valuer *valuer, struct om_node *node, uint32_t index,
                    struct om_deal deal, const struct om_pose *placements, int count, int32_t least,
                    struct om_move *moves)
{
    const int pieces[] = {deal.piece, node->spare};
    uint8_t waits[OM_NO_PIECE + 1];
    int32_t without_clear[OM_NO_PIECE + 1];
    for (int i = 0; i < 2; i++) {
        waits[pieces[i]] = spare_after(node, deal, pieces[i]) == OM_PIECE_T ? 0 : deal.t_wait;
        without_clear[pieces[i]] = worth_of_move(
            valuer, node, deal, (struct om_pose){.piece = pieces[i]}, (struct om_appraisal){0});
    }
    struct om_appraisal appraisals[OM_MAX_PLACEMENTS];
    om_appraise(&valuer->appraiser, &node->board, placements, count, waits, appraisals);
    int32_t best = INT32_MIN;
    uint32_t kept = 0;
    for (int i = 0; i < count; i++) {
        int32_t value =
            appraisals[i].value +
            (appraisals[i].lines ? worth_of_move(valuer, node, deal, placements[i], appraisals[i])
                                 : without_clear[placements[i].piece]);
        moves[kept] = (struct om_move){value, index, placements[i], OM_NO_INDEX};
        kept += value >= least;
        best = OM_MAX(best, value);
    }
    node->child_count = kept;
    node->best_child = best;
}

void om_make_child(const struct om_valuer *valuer, const struct om_node *parent,
                   struct om_deal deal, struct om_pose placement, struct om_node *child)
{
    const int16_t *weights = valuer->weights.of;
    child->board = parent->board;
    child->streak = parent->streak;
    child->spare = spare_after(parent, deal, placement.piece);
    struct om_clear clear = om_lock_and_judge(&valuer->setup->rules->attack, &valuer->setup->forms,
                                              &child->board, &child->streak, placement, 0);
    int danger = OM_MAX(om_stack_height(&child->board) - OM_SAFE_HEIGHT, 0);
    child->earned = parent->earned + worth_of_clear(weights, placement.piece, clear) +
                    weights[OM_TERM_RISK] * danger * danger;
    child->key = om_node_key(child);
}
