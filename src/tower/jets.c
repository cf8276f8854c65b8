#include "tower/jets.h"

#include "base/memory.h"

enum { REPEATED_JETS = 64, SPARE_BYTES = 24 };

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

bool om_jets_start(struct om_jets *jets, size_t most)
{
    *jets = (struct om_jets){.bits = om_allocate(most / 8 + SPARE_BYTES, 1)};
    return jets->bits != NULL;
}

static void set_jet(uint8_t *bits, uint32_t index, bool pushes_right)
{
    bits[index / 8] |= pushes_right << index % 8;
}

/* '<' and '>' differ in bit 1 alone, and one product gathers that bit from eight bytes. */
static size_t pack_eights(uint8_t *bits, const char *text, size_t length)
{
    size_t used = 0;
    for (; used + 8 <= length; used += 8) {
        uint64_t rights = om_load_bytes(text + used, 8) ^ EACH_BYTE('<');
        if (rights & ~EACH_BYTE(2))
            break;
        bits[used / 8] = rights * UINT64_C(0x0081020408102040) >> 56;
    }
    return used;
}

size_t om_jets_append(struct om_jets *jets, const char *text, size_t length)
{
    size_t used = 0;
    for (;; used++) {
        size_t index = jets->length + used;
        if (index % 8 == 0)
            used += pack_eights(jets->bits + index / 8, text + used, length - used);
        if (used == length || (text[used] != '<' && text[used] != '>'))
            break;
        set_jet(jets->bits, jets->length + used, text[used] == '>');
    }
    jets->length += used;
    return used;
}

static bool repeats_after(const struct om_jets *jets, uint32_t shift)
{
    for (uint32_t i = 0; i + shift < jets->unit; i += OM_JETS_AT_ONCE)
        if ((om_jets_from(jets->bits, i) ^ om_jets_from(jets->bits, i + shift)) &
            om_low_bits(OM_JETS_AT_ONCE))
            return false;
    return true;
}

void om_jets_finish(struct om_jets *jets)
{
    for (uint32_t i = 0; i < REPEATED_JETS; i++)
        set_jet(jets->bits, jets->length + i, jets->bits[i / 8] >> i % 8 & 1);

    /* The shortest unit divides every other, so prime factors can be taken out one by one. */
    jets->unit = jets->length;
    for (uint32_t rest = jets->length, factor = 2; rest > 1; factor++) {
        if (factor * factor > rest)
            factor = rest;
        for (; rest % factor == 0; rest /= factor)
            if (repeats_after(jets, jets->unit / factor))
                jets->unit /= factor;
    }
}
