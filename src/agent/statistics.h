/* What the outcomes of games say about agents. */
#ifndef OM_AGENT_STATISTICS_H
#define OM_AGENT_STATISTICS_H

#include "agent/evaluate.h"

/* A mean, and the half-width of its 95 % interval. NAN stands for what is not known. */
struct om_estimate {
    double mean, ci95;
};

/* How one agent did in a batch. */
struct om_record {
    uint64_t games, unfinished, lines, pieces, attack; /* over the games that were started */
    struct om_estimate mean_lines;                     /* unknown if any game is unfinished */
    double lines_per_death;                            /* unknown if none was lost */
    double attack_per_piece;                           /* unknown under rules without attack */
    double share_of_time;                              /* among the batch's agents */
};

struct om_record om_record_of(const struct om_batch *batch, size_t agent);

/* An agent's speed in a batch that took `seconds`. */
static inline double om_pieces_per_second(const struct om_record *record, double seconds)
{
    return (double)record->pieces / (seconds * record->share_of_time);
}

/* The lines of `agent` less those of `other`, game by game, as far as the piece limit lets them
 * play. Unknown if the run was aborted, since that spares the short games. */
struct om_estimate om_paired_difference(const struct om_batch *batch, size_t agent, size_t other);

struct om_interval {
    double low, high;
};

/* Wilson's 95 % interval for the chance to win one of the decided games, which must not be 0. */
struct om_interval om_win_interval(uint64_t wins, uint64_t decided);

#endif
