/* Gives the arguments their turns. Before any search they get few steps, since most targets have a
 * perfect tiling that is found at once. */
#include "problem/inquiry.h"

enum { STEPS_BEFORE_ANY_SEARCH = 2000 };

static enum om_turn_result take_turn(struct om_inquiry *inquiry, struct om_turn *turn)
{
    const struct om_facts *facts = om_facts_of(inquiry);
    if (!facts)
        return OM_LACKS_MEMORY;
    inquiry->steps +=
        om_argue(facts, turn->round ? turn->steps : STEPS_BEFORE_ANY_SEARCH, &inquiry->proof);
    return inquiry->proof.errors ? OM_IS_DONE : OM_WANTS_ANOTHER_TURN;
}

const struct om_cover_method om_by_arguments = {take_turn, .handles = OM_EVERY_FEATURE,
                                                .only_proves = true};
