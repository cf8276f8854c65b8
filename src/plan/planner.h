/* Gives the methods for best covers their turns on one problem. */
#ifndef OM_PLAN_PLANNER_H
#define OM_PLAN_PLANNER_H

#include "omino/tile.h"
#include "problem/inquiry.h"

enum { OM_MOST_METHODS = 24 };

struct om_planner {
    struct om_inquiry inquiry;
    int round;
    int64_t top_gain; /* of the last round */
    struct om_seat {
        enum om_turn_result wish;
        uint64_t news_seen; /* at the end of its last turn */
        int64_t gain;       /* the errors that it removed in this round, or else in the last */
        struct om_turn turn;
    } seats[OM_MOST_METHODS];
};

/* The problem has no laid pieces. */
void om_planner_start(struct om_planner *planner, const struct om_problem *problem,
                      struct om_cover_request request, struct om_run *run);

/* Can another round bring anything? No limit ends the rounds before there is a cover. */
bool om_planner_goes_on(struct om_planner *planner);

/* These give false when memory runs out. */
bool om_planner_take_round(struct om_planner *planner);
bool om_planner_take_owed_turns(struct om_planner *planner);

/* Leaves the incumbent to the caller. */
void om_planner_release(struct om_planner *planner);

#endif
