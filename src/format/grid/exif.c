/* EXIF data is a TIFF file: "II" or "MM" for the byte order, and at byte 4 the offset of a
 * directory. That is a count of entries, each with a tag, a type, a count and a value. */
#include "format/grid/exif.h"

#include "base/bits.h"

#include <string.h>

enum { ORIENTATION_TAG = 0x112, ENTRY_BYTES = 12 };
enum { SHORT_TYPE = 3, LONG_TYPE = 4, SIGNED_SHORT_TYPE = 8, SIGNED_LONG_TYPE = 9 };

/* 0 beyond the end. */
static uint32_t number_at(struct om_span exif, uint64_t offset, int length)
{
    if (offset + length > exif.length)
        return 0;
    return (uint32_t)om_read_integer((const uint8_t *)exif.text + offset, length,
                                     *exif.text == 'M');
}

omino_status om_read_orientation(struct om_span exif, struct om_orientation *turn,
                                 omino_error *error)
{
    static const struct om_orientation by_code[] = {
        [2] = {0, 1, 0}, [3] = {0, 1, 1}, [4] = {0, 0, 1}, [5] = {1, 0, 0},
        [6] = {1, 1, 0}, [7] = {1, 1, 1}, [8] = {1, 0, 1}};
    *turn = by_code[0];
    size_t prefix = sizeof OM_EXIF_PREFIX;
    if (exif.length >= prefix && memcmp(exif.text, OM_EXIF_PREFIX, prefix) == 0)
        exif = (struct om_span){exif.text + prefix, exif.length - prefix};
    uint64_t directory = number_at(exif, 4, 4), entry = directory + 2;
    for (uint32_t left = number_at(exif, directory, 2); left; left--, entry += ENTRY_BYTES) {
        if (number_at(exif, entry, 2) != ORIENTATION_TAG)
            continue;
        uint32_t type = number_at(exif, entry + 2, 2);
        bool is_long = type == LONG_TYPE || type == SIGNED_LONG_TYPE;
        if (!is_long && type != SHORT_TYPE && type != SIGNED_SHORT_TYPE)
            return om_bad_input(error, "the orientation in this picture's EXIF data is damaged");
        uint32_t code = number_at(exif, entry + 8, is_long ? 4 : 2);
        *turn = by_code[code < OM_LENGTH(by_code) ? code : 0];
    }
    return OMINO_OK;
}
