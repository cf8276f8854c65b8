/* Reads a saved tiling as it stands, right or wrong, for the checker to judge. */
#ifndef OM_FORMAT_TILING_CLAIM_H
#define OM_FORMAT_TILING_CLAIM_H

#include "format/text/text.h"
#include "tile/check.h"

/* If so, om_parse_claim() needs no target and no pieces. */
bool om_is_json_claim(const struct om_text *text);

/* Tells CSV, our JSON, the coursework's matrix and a lettered grid apart by their content. The size
 * of `target` tells a table's labels from piece numbers. om_claim_free() is safe after a failure
 * too. */
omino_status om_parse_claim(const struct om_text *text, const omino_grid *target,
                            const omino_pieces *pieces, struct om_claim *claim, omino_error *error);
void om_claim_free(struct om_claim *claim);

/* Its joined cells of one number as the pieces of a tiling. They keep the kinds that it names. */
omino_status om_claim_to_tiling(const struct om_claim *claim, const omino_grid *target,
                                const omino_pieces *pieces, omino_tiling **out, omino_error *error);

/* The JSON part of om_parse_claim(). */
omino_status om_parse_json_claim(const struct om_text *text, struct om_claim *claim,
                                 omino_error *error);

#endif
