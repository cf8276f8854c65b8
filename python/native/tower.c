/* Files go through the library's reader, which knows their encodings and names them in messages. */
#include "bridge.h"

#include "format/tower/jets_input.h"
#include "format/tower/tower_input.h"

#include <string.h>

omino_status omino_py_tower_new(const char *jets_path, const char *jets, size_t length,
                                const char *pieces_path, const omino_tower_options *options,
                                omino_tower **out, omino_error *error)
{
    *out = NULL;
    const char *pieces = options->pieces;
    struct om_text jet_text = {0}, piece_text = {0};
    omino_status status =
        jets_path ? om_read_jet_text(jets_path, options->notes, &jet_text, error)
                  : om_text_from_bytes("jets", jets, length, options->notes, &jet_text, error);
    if (status == OMINO_OK && pieces_path)
        status = om_text_read(pieces_path, options->notes, &piece_text, error);
    else if (status == OMINO_OK && pieces)
        status = om_text_from_bytes("pieces", pieces, strlen(pieces), options->notes, &piece_text,
                                    error);
    if (status == OMINO_OK) {
        struct om_tower_input input = {.pieces = pieces_path || pieces ? &piece_text : NULL,
                                       .options = *options};
        status = om_read_tower(&jet_text, &input, out, error);
    }
    om_text_free(&jet_text);
    om_text_free(&piece_text);
    return status;
}
