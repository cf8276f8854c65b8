/* Where the pieces' labels go. Sizes are in dots of the font of font.h, which are a tenth of the
 * size of a monospaced font. */
#ifndef OM_FORMAT_PICTURE_LABELS_H
#define OM_FORMAT_PICTURE_LABELS_H

#include "format/picture/picture.h"

/* It is centred in a rectangle of its piece's cells. */
struct om_label {
    int left, top;
    uint8_t width, height;
    bool is_turned; /* it reads upwards */
    bool has_name;  /* else it is the key alone */
    int dot;        /* 0 if it does not fit */
};

/* All in one unit, of which a dot is a whole number. */
struct om_label_sizes {
    int cell, least_dot, most_dot;
};

/* One for each number. Release them with free(). NULL when memory runs out. */
struct om_label *om_place_labels(const struct om_picture *picture, struct om_label_sizes sizes);

struct om_label_text {
    char text[80];
};

/* Use it in place. */
struct om_label_text om_label_text(const struct om_picture *picture, uint32_t number,
                                   bool has_name);

#endif
