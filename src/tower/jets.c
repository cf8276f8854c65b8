#include "tower/jets.h"

#include "base/memory.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

#ifdef __SSE2__
/* Gives false, and stores nothing, if one of the 64 is no jet. */
static bool pack_sixty_four(uint8_t *bits, const char *text)
{
    __m128i are_jets = _mm_set1_epi8(-1);
    uint64_t rights = 0;
    for (int i = 0; i < 64; i += 16) {
        __m128i marks = _mm_loadu_si128((const void *)(text + i));
        __m128i are_right = _mm_cmpeq_epi8(marks, _mm_set1_epi8('>'));
        are_jets &= are_right | _mm_cmpeq_epi8(marks, _mm_set1_epi8('<'));
        rights |= (uint64_t)_mm_movemask_epi8(are_right) << i;
    }
    if (_mm_movemask_epi8(are_jets) != 0xffff)
        return false;
    om_store_bytes(bits, 8, rights);
    return true;
}
#endif

/* '<' and '>' differ in bit 1 alone, and one product gathers that bit from eight bytes. */
static size_t pack_eights(uint8_t *bits, const char *text, size_t length)
{
    size_t used = 0;
#ifdef __SSE2__
    while (used + 64 <= length && pack_sixty_four(bits + used / 8, text + used))
        used += 64;
#endif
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

static void repeat_first_jets(struct om_jets *jets)
{
    uint64_t first = om_load_bytes(jets->bits, 8);
    for (uint32_t known = jets->length; known < REPEATED_JETS; known *= 2)
        first |= first << known;
    uint8_t *end = jets->bits + jets->length / 8;
    int taken = (int)(jets->length % 8); /* bits of that byte */
    *end |= (uint8_t)(first << taken);
    om_store_bytes(end + 1, 8, first >> (8 - taken));
}

void om_jets_finish(struct om_jets *jets)
{
    repeat_first_jets(jets);

    /* The shortest unit divides every other, so prime factors can be taken out one by one. */
    jets->unit = jets->length;
    for (uint32_t rest = jets->length, factor = 2; rest > 1; factor += 1 + factor % 2) {
        if (factor * factor > rest)
            factor = rest;
        for (; rest % factor == 0; rest /= factor)
            if (repeats_after(jets, jets->unit / factor))
                jets->unit /= factor;
    }
}
