/* What may follow a piece's name: a count or a range of counts, and a price. */
#ifndef OM_FORMAT_PIECES_TERMS_H
#define OM_FORMAT_PIECES_TERMS_H

#include "format/text/text.h"
#include "shape/pieces.h"

struct om_terms {
    int64_t stock; /* OM_UNLIMITED if there is no most count */
    int64_t least, price;
    bool has_range, has_price;
};

#define OM_NO_TERMS ((struct om_terms){OM_UNLIMITED})

/* "5", "2..5", "2.." or "..5". Messages quote the text but do not say where it came from. */
omino_status om_parse_counts(struct om_span text, struct om_terms *terms, omino_error *error);

/* "10", "0.09" or ".5". */
omino_status om_parse_price(struct om_span text, struct om_terms *terms, omino_error *error);

#endif
