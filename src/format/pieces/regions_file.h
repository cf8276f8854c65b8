/* A file of shapes and regions, for omino_pack_regions(). */
#ifndef OM_FORMAT_PIECES_REGIONS_FILE_H
#define OM_FORMAT_PIECES_REGIONS_FILE_H

#include "format/text/text.h"
#include "omino/format.h"
#include "plan/pack.h"

/* Start `regions` from {0}, and release them after a failure too. */
omino_status om_read_regions(const struct om_text *text, const omino_pieces_options *options,
                             struct om_regions *regions, omino_error *error);
void om_regions_release(struct om_regions *regions);

#endif
