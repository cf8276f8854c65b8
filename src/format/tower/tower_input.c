#include "format/tower/tower_input.h"

#include "base/memory.h"
#include "base/options.h"
#include "format/pieces/piece_item.h"
#include "format/tower/jets_input.h"

#include <stdio.h>

static omino_status check_options(const omino_tower_options *options, omino_error *error)
{
    if (options->width < 1 || options->width > OM_MAX_TOWER_WIDTH)
        return om_bad_input(error, "a width of %u is out of range; it must be from 1 to %d",
                            options->width, OM_MAX_TOWER_WIDTH);
    if (options->spawn_gap > OM_MAX_SPAWN_GAP)
        return om_bad_input(error, "a spawn gap of %u is out of range; it must be from 0 to %d",
                            options->spawn_gap, OM_MAX_SPAWN_GAP);
    return OMINO_OK;
}

/* Speaks of the widest rock, so that the fix suits them all. */
static omino_status check_fit(const struct om_tower_input *input, const struct om_shape *shapes,
                              const struct om_item_piece *drawn, int count, omino_error *error)
{
    int widest = 0;
    for (int i = 0; i < count; i++)
        widest = shapes[i].width > shapes[widest].width ? i : widest;
    const omino_tower_options *options = &input->options;
    uint32_t width = shapes[widest].width;
    if (width <= options->width && options->spawn_x <= options->width - width)
        return OMINO_OK;

    char rock[sizeof error->message] = "the rock ####";
    if (drawn)
        snprintf(rock, sizeof rock, "%.300s:%zu: this rock", input->pieces->name,
                 drawn[widest].line_number);
    if (width > options->width)
        return om_bad_input(error,
                            "%s is %u wide, and the chamber only %u; `width` %u with "
                            "`spawn|spawn_x,spawn_gap` 0,%u would fit",
                            rock, width, options->width, width, options->spawn_gap);
    return om_bad_input(error,
                        "%s does not fit at spawn %u,%u in a chamber %u wide; "
                        "`spawn|spawn_x,spawn_gap` %u,%u would fit",
                        rock, options->spawn_x, options->spawn_gap, options->width,
                        options->width - width, options->spawn_gap);
}

/* Release `*shapes` with free(), whatever the status. */
static omino_status read_rocks(const struct om_tower_input *input, struct om_shape **shapes,
                               int *count, omino_error *error)
{
    struct om_piece_item item = {0};
    omino_status status = om_read_drawings(input->pieces, false, &item, error);
    const struct om_item_piece *drawn = item.pieces;
    *count = (int)item.count;
    if (status == OMINO_OK && !(*shapes = om_allocate(*count, sizeof **shapes)))
        status = om_no_memory(error);
    for (int i = 0; status == OMINO_OK && i < *count; i++) {
        (*shapes)[i] = drawn[i].shape;
        if (drawn[i].terms.stock != OM_UNLIMITED || drawn[i].terms.has_range ||
            drawn[i].terms.has_price)
            status = om_bad_input(error,
                                  "%s:%zu: rocks never run out, so they take no count; remove it, "
                                  "and draw a rock again to repeat it",
                                  input->pieces->name, drawn[i].line_number);
    }
    if (status == OMINO_OK)
        status = check_fit(input, *shapes, drawn, *count, error);
    free(item.pieces);
    return status;
}

/* Takes over the jets. */
static omino_status build_tower(const struct om_tower_input *input, struct om_jets jets,
                                omino_tower **out, omino_error *error)
{
    struct om_shape *own = NULL;
    int count = OM_PUZZLE_ROCKS;
    omino_status status = check_options(&input->options, error);
    if (status == OMINO_OK)
        status = input->pieces ? read_rocks(input, &own, &count, error)
                               : check_fit(input, om_puzzle_rocks, NULL, count, error);
    if (status == OMINO_OK)
        status =
            om_tower_new(jets, &input->options, own ? own : om_puzzle_rocks, count, out, error);
    else
        free(jets.bits);
    free(own);
    return status;
}

omino_status om_read_tower(const struct om_text *jet_text, const struct om_tower_input *input,
                           omino_tower **out, omino_error *error)
{
    struct om_jets jets;
    OM_TRY(om_read_jets(jet_text, &jets, error));
    return build_tower(input, jets, out, error);
}

/* Fills in `input` from a caller's options. Its pieces, if any, are then `piece_text`. */
static omino_status take_options(const omino_tower_options *given, struct om_tower_input *input,
                                 struct om_text *piece_text, omino_error *error)
{
    *input = (struct om_tower_input){NULL, OMINO_TOWER_DEFAULTS};
    OM_TRY(om_take_options(&input->options, sizeof input->options, given, error));
    const char *pieces = input->options.pieces, *path = input->options.pieces_path;
    if (!pieces && !path)
        return OMINO_OK;
    if (pieces && path)
        return om_bad_input(error, "the rocks are given both as text and by a path; give one");
    input->pieces = piece_text;
    const omino_notes *notes = input->options.notes;
    return path ? om_text_read(path, notes, piece_text, error)
                : om_text_from_bytes("pieces", pieces, strlen(pieces), notes, piece_text, error);
}

omino_status omino_tower_new(const char *jets, size_t length, const omino_tower_options *options,
                             omino_tower **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(jets, error);
    struct om_tower_input input;
    struct om_text piece_text = {0};
    struct om_jets packed;
    omino_status status = take_options(options, &input, &piece_text, error);
    if (status == OMINO_OK)
        status = om_jets_from_bytes(jets, length, input.options.notes, &packed, error);
    if (status == OMINO_OK)
        status = build_tower(&input, packed, out, error);
    om_text_free(&piece_text);
    return status;
}

omino_status omino_tower_read(const char *path, const omino_tower_options *options,
                              omino_tower **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(path, error);
    struct om_tower_input input;
    struct om_text piece_text = {0}, jet_text = {0};
    omino_status status = take_options(options, &input, &piece_text, error);
    if (status == OMINO_OK)
        status = om_read_jet_text(path, input.options.notes, &jet_text, error);
    if (status == OMINO_OK)
        status = om_read_tower(&jet_text, &input, out, error);
    om_text_free(&jet_text);
    om_text_free(&piece_text);
    return status;
}
