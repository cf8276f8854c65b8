#include "game/dealer.h"

const char *const om_randomizer_names[] = {"uniform", "bag", NULL};

unsigned om_dealt_pieces(const struct om_randomizer *randomizer)
{
    unsigned pieces = 0;
    for (int i = 0; i < randomizer->count; i++)
        pieces |= 1U << randomizer->pieces[i];
    return pieces;
}
