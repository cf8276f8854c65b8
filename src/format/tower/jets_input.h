/* Jets: < and >, run together or as a list. */
#ifndef OM_FORMAT_TOWER_JETS_INPUT_H
#define OM_FORMAT_TOWER_JETS_INPUT_H

#include "format/text/text.h"
#include "tower/jets.h"

/* om_text_read() for a file of jets, which refuses too many before it holds them. */
omino_status om_read_jet_text(const char *path, const omino_notes *notes, struct om_text *text,
                              omino_error *error);

/* Release `jets->bits` with free(), unless these fail. */
omino_status om_read_jets(const struct om_text *text, struct om_jets *jets, omino_error *error);
omino_status om_jets_from_bytes(const char *data, size_t size, const omino_notes *notes,
                                struct om_jets *jets, omino_error *error);

#endif
