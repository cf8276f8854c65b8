#include "format/tower_input.h"

#include "base/memory.h"
#include "base/options.h"
#include "base/utf8.h"
#include "format/list.h"
#include "format/number.h"
#include "format/piece_file.h"
#include "format/remark.h"
#include "format/scanner.h"

#include <stdio.h>
#include <strings.h>

static omino_status refuse_jet(const struct om_text *text, const struct om_line *line,
                               const char *at, omino_error *error)
{
    if (at > line->text && at[-1] == '<' &&
        (strncasecmp(at, "!doctype", 8) == 0 || strncasecmp(at, "html", 4) == 0))
        return om_text_refuse(text, line, at, error,
                              "this is a web page; save only the jets, as plain text");
    if (strncmp(at, "&lt;", 4) == 0 || strncmp(at, "&gt;", 4) == 0)
        return om_text_refuse(text, line, at, error,
                              "'%.4s' is not a jet; write < for &lt; and > for &gt;", at);
    if (om_is_space(*at))
        return om_text_refuse(text, line, at, error, "a %s is not a jet; only < and > are",
                              *at == ' ' ? "space" : "tab");
    return om_text_refuse(text, line, at, error, "'%.*s' is not a jet; only < and > are",
                          om_utf8_length(at), at);
}

static omino_status refuse_too_many(const char *name, omino_error *error)
{
    return om_bad_input(error, "%s: there are too many jets; the limit is %s", name,
                        om_grouped(OM_MAX_JETS).text);
}

/* They may stand under a title, and in quotes as a program or a spreadsheet has them. */
static omino_status append_lines(const struct om_text *text, struct om_jets *jets,
                                 omino_error *error)
{
    static const char quotes[] = "\"'";
    const struct om_line *line = text->lines + om_count_titles_over_letters(text, "<>", quotes);
    const char *literal = om_literal_start(line, quotes);
    for (const char *at = literal; line < text->lines + text->line_count; line++, at = NULL) {
        at = at ? at : om_skip_spaces(line->text);
        at += literal ? strspn(at, quotes) : 0;
        at += om_jets_append(jets, at, line->text + line->length - at);
        at += literal ? strspn(at, quotes) : 0;
        if (*at)
            return refuse_jet(text, line, at, error);
    }
    return OMINO_OK;
}

static omino_status append_items(struct om_list *list, struct om_jets *jets, omino_error *error)
{
    for (size_t position = 0;; position++) {
        struct om_item item;
        OM_TRY(om_list_next(list, &item, error));
        if (!item.text.text)
            return OMINO_OK;
        OM_TRY(om_list_check_order(list, &item, position, error));
        size_t taken = om_jets_append(jets, item.text.text, item.text.length);
        if (taken < item.text.length)
            return refuse_jet(list->scanner.text, list->scanner.line, item.text.text + taken,
                              error);
    }
}

/* Jets that are run together skip the reader of lists, which would search their one long line. */
static omino_status append_jets(const struct om_text *text, struct om_jets *jets,
                                omino_error *error)
{
    const char *last = text->lines[text->line_count - 1].text;
    if (last[0] && last[1] && strchr("<>", last[0]) && strchr("<>", last[1]) &&
        strcmp(text->lines->text, "0") != 0)
        return append_lines(text, jets, error);
    struct om_list list = om_list_start(text, "<>");
    const char *first = list.scanner.at + (*list.scanner.at == '"');
    bool is_split = first[0] && (om_has_no_cells(list.scanner.line) || !first[1] ||
                                 strchr(",;\t", first[1 + (first[1] == '"')]));
    if (list.layout == OM_BARE_LIST && !is_split && strcmp(text->lines->text, "0") != 0)
        return append_lines(text, jets, error);
    return append_items(&list, jets, error);
}

static omino_status read_jets(const struct om_text *text, struct om_jets *jets, omino_error *error)
{
    size_t size = 0;
    for (size_t i = 0; i < text->line_count; i++)
        size += text->lines[i].length;
    if (size > OM_MAX_JETS)
        return refuse_too_many(text->name, error);
    if (!om_jets_start(jets, size))
        return om_no_memory(error);
    omino_status status = append_jets(text, jets, error);
    if (status == OMINO_OK && !jets->length)
        status = om_bad_input(error, "%s: there are no jets in it", text->name);
    if (status != OMINO_OK) {
        free(jets->bits);
        return status;
    }
    om_jets_finish(jets);
    return OMINO_OK;
}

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
                              const struct om_drawn_piece *drawn, int count, omino_error *error)
{
    int widest = 0;
    for (int i = 0; i < count; i++)
        widest = shapes[i].width > shapes[widest].width ? i : widest;
    const omino_tower_options *options = &input->options;
    uint32_t width = shapes[widest].width;
    if (width <= options->width && options->spawn_x <= options->width - width)
        return OMINO_OK;

    const char *prefix = input->option_prefix;
    char rock[sizeof error->message] = "the rock ####";
    if (drawn)
        snprintf(rock, sizeof rock, "%.300s:%zu: this rock", input->pieces->name,
                 drawn[widest].line_number);
    if (width > options->width)
        return om_bad_input(error,
                            "%s is %u wide, and the chamber only %u; %swidth %u with %sspawn 0,%u "
                            "would fit",
                            rock, width, options->width, prefix, width, prefix, options->spawn_gap);
    return om_bad_input(
        error, "%s does not fit at spawn %u,%u in a chamber %u wide; %sspawn %u,%u would fit", rock,
        options->spawn_x, options->spawn_gap, options->width, prefix, options->width - width,
        options->spawn_gap);
}

/* Release `*shapes` with free(), whatever the status. */
static omino_status read_rocks(const struct om_tower_input *input, struct om_shape **shapes,
                               int *count, omino_error *error)
{
    struct om_drawn_piece *drawn;
    OM_TRY(om_parse_piece_file(input->pieces, &drawn, count, error));
    *shapes = om_allocate(*count, sizeof **shapes);
    omino_status status = *shapes ? OMINO_OK : om_no_memory(error);
    for (int i = 0; status == OMINO_OK && i < *count; i++) {
        (*shapes)[i] = drawn[i].shape;
        if (drawn[i].stock != OM_UNLIMITED)
            status = om_bad_input(error,
                                  "%s:%zu: rocks never run out, so they take no count; remove it, "
                                  "and draw a rock again to repeat it",
                                  input->pieces->name, drawn[i].line_number);
    }
    if (status == OMINO_OK)
        status = check_fit(input, *shapes, drawn, *count, error);
    free(drawn);
    return status;
}

/* Takes over the jets. */
static omino_status build_tower(const struct om_tower_input *input, struct om_jets jets,
                                omino_tower **out, omino_error *error)
{
    struct om_shape puzzle[OM_PUZZLE_ROCKS], *own = NULL;
    int count = OM_PUZZLE_ROCKS;
    for (int i = 0; i < count; i++)
        puzzle[i] = om_puzzle_rock(i);
    omino_status status = check_options(&input->options, error);
    if (status == OMINO_OK)
        status = input->pieces ? read_rocks(input, &own, &count, error)
                               : check_fit(input, puzzle, NULL, count, error);
    if (status == OMINO_OK)
        status = om_tower_new(jets, &input->options, own ? own : puzzle, count, out, error);
    else
        free(jets.bits);
    free(own);
    return status;
}

omino_status om_read_tower(const struct om_text *jet_text, const struct om_tower_input *input,
                           omino_tower **out, omino_error *error)
{
    struct om_jets jets;
    OM_TRY(read_jets(jet_text, &jets, error));
    return build_tower(input, jets, out, error);
}

/* One clean line is packed where it lies: for the puzzle, a copy would show in the time. */
static omino_status jets_from_bytes(const char *data, size_t size, struct om_jets *jets,
                                    omino_error *error)
{
    size_t length = size;
    while (length && (data[length - 1] == '\n' || data[length - 1] == '\r'))
        length--;
    if (!length)
        return om_bad_input(error, "there are no jets; give at least one < or >");
    if (length <= OM_MAX_JETS) {
        if (!om_jets_start(jets, length))
            return om_no_memory(error);
        if (om_jets_append(jets, data, length) == length) {
            om_jets_finish(jets);
            return OMINO_OK;
        }
        free(jets->bits);
    }
    if (size > OM_MAX_INPUT_BYTES)
        return refuse_too_many("jets", error);
    struct om_text text;
    OM_TRY(om_text_from_bytes("jets", data, size, &text, error));
    omino_status status = read_jets(&text, jets, error);
    om_text_free(&text);
    return status;
}

omino_status omino_tower_new(const char *jets, size_t length, const omino_tower_options *options,
                             omino_tower **out, omino_error *error)
{
    *out = NULL;
    struct om_tower_input input = {NULL, OMINO_TOWER_DEFAULTS, ""};
    OM_TRY(om_take_options(&input.options, sizeof input.options, options, error));
    struct om_text piece_text = {0};
    const char *pieces = input.options.pieces;
    if (pieces) {
        OM_TRY(om_text_from_bytes("pieces", pieces, strlen(pieces), &piece_text, error));
        input.pieces = &piece_text;
    }
    struct om_jets packed;
    omino_status status = jets_from_bytes(jets, length, &packed, error);
    if (status == OMINO_OK)
        status = build_tower(&input, packed, out, error);
    om_text_free(&piece_text);
    return status;
}
