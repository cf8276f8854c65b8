/* The jets, at one bit each: 1 pushes right. */
#ifndef OM_TOWER_JETS_H
#define OM_TOWER_JETS_H

#include "tower/bytes.h"

#include <stdbool.h>

enum { OM_MAX_JETS = 1000000000, OM_JETS_AT_ONCE = 56 };

struct om_jets {
    uint8_t *bits;   /* the first jets follow the last again, so that a read never wraps */
    uint32_t length; /* as given */
    uint32_t unit;   /* the shortest prefix that repeats to give them all */
};

/* Makes room for `most` jets, up to OM_MAX_JETS. Release `jets->bits` with free(). */
bool om_jets_start(struct om_jets *jets, size_t most);

/* Takes the run of '<' and '>' at the start of `text`, and gives its length. */
size_t om_jets_append(struct om_jets *jets, const char *text, size_t length);

/* Call once, after the last of at least one jet. */
void om_jets_finish(struct om_jets *jets);

/* At least OM_JETS_AT_ONCE jets from `index` on, the first in the lowest bit. */
OM_ALWAYS_INLINE uint64_t om_jets_from(const uint8_t *bits, uint32_t index)
{
    return om_load_bytes(bits + index / 8, 8) >> index % 8;
}

#endif
