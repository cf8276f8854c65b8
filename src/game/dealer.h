/* Where a game's pieces come from. */
#ifndef OM_GAME_DEALER_H
#define OM_GAME_DEALER_H

#include "base/bits.h"
#include "base/random.h"
#include "game/form.h"

#include <stddef.h>

enum { OM_MAX_DEAL = 63, OM_FULL_BAG = (1 << OM_TETROMINOES) - 1 };

struct om_randomizer {
    bool is_bag; /* each of the pieces comes once before any comes again; if not, draws are uniform
                  */
    uint8_t count;
    uint8_t pieces[OM_MAX_DEAL]; /* sorted, and then zeros; one may stand several times */
};

/* clang-format off */
#define OM_SEVEN_PIECES .count = OM_TETROMINOES, .pieces = {0, 1, 2, 3, 4, 5, 6}
/* clang-format on */

/* A given queue, or else a randomizer's state. */
struct om_dealer {
    struct om_random random;
    const uint8_t *queue; /* borrowed; what is left of it */
    size_t queue_length;
    uint64_t garbage_seed;
    uint64_t bag; /* a bit for each of the randomizer's pieces that is still in it; 0 if none is */
};

/* "uniform" and "bag", by `is_bag`, and then NULL. */
extern const char *const om_randomizer_names[];

/* A bit for each piece that it can deal. */
unsigned om_dealt_pieces(const struct om_randomizer *randomizer);

static inline bool om_is_seven_bag(const struct om_randomizer *randomizer)
{
    return randomizer->is_bag && randomizer->count == OM_TETROMINOES &&
           om_dealt_pieces(randomizer) == OM_FULL_BAG;
}

/* One of the bits that are set, of which there must be some. */
static inline int om_pick_from_bag(uint64_t bag, struct om_random *random)
{
    for (uint32_t skip = om_random_below(random, om_bit_count(bag)); skip > 0; skip--)
        bag &= bag - 1;
    return om_lowest_bit(bag);
}

/* The next piece; OM_NO_PIECE past the end of a queue. */
static inline int om_deal_piece(struct om_dealer *dealer, const struct om_randomizer *randomizer)
{
    if (dealer->queue) {
        if (!dealer->queue_length)
            return OM_NO_PIECE;
        dealer->queue_length--;
        return *dealer->queue++;
    }
    if (!randomizer->is_bag)
        return randomizer->pieces[om_random_below(&dealer->random, randomizer->count)];
    uint64_t left = dealer->bag ? dealer->bag : om_low_bits(randomizer->count);
    int index = om_pick_from_bag(left, &dealer->random);
    dealer->bag = left & ~(UINT64_C(1) << index);
    return randomizer->pieces[index];
}

#endif
