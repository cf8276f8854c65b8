/* The --pieces language: items with counts, joined into one set, less what is forbidden. */
#include "omino/format.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/pieces/piece_item.h"
#include "format/text/number.h"
#include "format/text/text.h"

#include <stdio.h>

struct builder {
    omino_pieces *pieces;
    enum om_moves allowed;
    const omino_notes *notes;
    bool forbidden[OM_MAX_SHAPES];
};

typedef omino_status item_fn(struct builder *builder, const char *item, int64_t count,
                             omino_error *error);

static char *trim(char *start)
{
    start += strspn(start, " \t\r\n");
    for (char *end = start + strlen(start); end > start && strchr(" \t\r\n", end[-1]);)
        *--end = '\0';
    return start;
}

static omino_status split_count(char *item, int64_t *count, omino_error *error)
{
    *count = OM_UNLIMITED;
    char *colon = strrchr(item, ':');
    if (!colon || *item == '{' || om_path_exists(item))
        return OMINO_OK;
    uint64_t value;
    OM_TRY(om_name_error(
        item, om_parse_count(trim(colon + 1), 0, OM_MAX_JSON_INTEGER, &value, error), error));
    *count = (int64_t)value;
    *colon = '\0';
    return OMINO_OK;
}

static omino_status for_each_item(struct builder *builder, const char *list, item_fn *take_item,
                                  omino_error *error)
{
    char *copy = om_duplicate(list, strlen(list) + 1, 1);
    if (!copy)
        return om_no_memory(error);
    omino_status status = OMINO_OK;
    for (char *item = copy, *comma; item && status == OMINO_OK; item = comma ? comma + 1 : NULL) {
        comma = strchr(item + (*om_skip_spaces(item) == '{' ? strcspn(item, "}") : 0), ',');
        if (comma)
            *comma = '\0';
        int64_t count;
        item = trim(item);
        status = split_count(item, &count, error);
        if (status == OMINO_OK)
            status = *trim(item) ? take_item(builder, item, count, error)
                                 : om_bad_input(error, "the list '%.200s' has an empty item", list);
    }
    free(copy);
    return status;
}

static int find_name(const omino_pieces *pieces, const char *name)
{
    for (int i = 0; i < pieces->piece_count; i++)
        if (strcmp(pieces->pieces[i].name, name) == 0)
            return i;
    return -1;
}

/* Summaries tell pieces apart by their names. */
static void make_name_distinct(const omino_pieces *pieces, char name[OM_MAX_NAME])
{
    if (!*name)
        snprintf(name, OM_MAX_NAME, "piece%d", pieces->piece_count + 1);
    size_t kept = OM_MIN(strlen(name), OM_MAX_NAME - 16);
    while ((name[kept] & 0xc0) == 0x80)
        kept--;
    for (int copy = 2; find_name(pieces, name) >= 0; copy++)
        snprintf(name + kept, 16, "-%d", copy);
}

static omino_status join_piece(omino_pieces *pieces, const char *item, struct om_piece piece,
                               const struct om_shape *shapes, omino_error *error)
{
    struct om_piece *other = NULL;
    int shared = 0;
    for (int i = 0; i < piece.shape_count; i++) {
        int known = om_pieces_find_shape(pieces, &shapes[i]);
        struct om_piece *owner = known < 0 ? NULL : &pieces->pieces[pieces->piece_of_shape[known]];
        other = other ? other : owner;
        shared += owner && owner == other;
    }
    if (!other) {
        make_name_distinct(pieces, piece.name);
        return om_append_piece(pieces, &piece, shapes, error);
    }
    if (shared != piece.shape_count || shared != other->shape_count)
        return om_bad_input(error, "%s overlaps %s: they share some shapes but not all; keep one",
                            item, other->name);
    if (piece.stock == OM_UNLIMITED || other->stock == OM_UNLIMITED)
        return om_bad_input(error, "%s repeats the piece %s without a count; for two, write %s:2",
                            item, other->name, other->name);
    other->stock = om_add_stocks(other->stock, piece.stock);
    return OMINO_OK;
}

static omino_status add_item(struct builder *builder, const char *item, int64_t count,
                             omino_error *error)
{
    omino_pieces *named = om_pieces_new();
    if (!named)
        return om_no_memory(error);
    omino_status status = om_read_piece_item(item, builder->allowed, builder->notes, named, error);
    for (int i = 0; i < named->piece_count && status == OMINO_OK; i++) {
        struct om_piece piece = named->pieces[i];
        piece.stock = OM_MIN(piece.stock, count);
        status = join_piece(builder->pieces, item, piece, named->shapes + piece.first_shape, error);
    }
    omino_pieces_free(named);
    return status;
}

static omino_status forbid_item(struct builder *builder, const char *item, int64_t count,
                                omino_error *error)
{
    const omino_pieces *pieces = builder->pieces;
    if (count != OM_UNLIMITED)
        return om_bad_input(error, "%s cannot have a count here; give counts with --pieces", item);
    int own = find_name(pieces, item);
    for (int i = 0; i < pieces->shape_count; i++)
        builder->forbidden[i] |= pieces->piece_of_shape[i] == own;
    if (own >= 0)
        return OMINO_OK;
    omino_pieces *named = om_pieces_new();
    if (!named)
        return om_no_memory(error);
    omino_status status = om_read_piece_item(item, OM_FREE, builder->notes, named, error);
    for (int i = 0; i < pieces->shape_count; i++)
        builder->forbidden[i] |= om_pieces_find_shape(named, &pieces->shapes[i]) >= 0;
    omino_pieces_free(named);
    return status;
}

/* Closes the gaps in place: nothing moves to a later index. */
static void remove_forbidden(omino_pieces *pieces, const bool *forbidden)
{
    int piece_count = 0, shape_count = 0;
    for (int i = 0; i < pieces->piece_count; i++) {
        struct om_piece piece = pieces->pieces[i];
        int first = shape_count;
        for (int k = piece.first_shape; k < piece.first_shape + piece.shape_count; k++)
            if (!forbidden[k]) {
                memmove(&pieces->shapes[shape_count], &pieces->shapes[k], sizeof *pieces->shapes);
                pieces->piece_of_shape[shape_count++] = piece_count;
            }
        piece.first_shape = first;
        piece.shape_count = shape_count - first;
        if (piece.shape_count)
            pieces->pieces[piece_count++] = piece;
    }
    pieces->piece_count = piece_count;
    pieces->shape_count = shape_count;
}

static omino_status forbid(struct builder *builder, const char *list, omino_error *error)
{
    OM_TRY(om_name_error("--forbid", for_each_item(builder, list, forbid_item, error), error));
    int before = builder->pieces->shape_count;
    remove_forbidden(builder->pieces, builder->forbidden);
    if (builder->pieces->shape_count == before)
        return om_bad_input(
            error, "--forbid %.200s takes out nothing: the pieces have no such shape", list);
    if (!builder->pieces->shape_count)
        return om_bad_input(error, "--forbid %.200s takes out every piece", list);
    return OMINO_OK;
}

omino_status omino_pieces_read(const char *list, const omino_pieces_options *options,
                               omino_pieces **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    omino_pieces_options settings = OMINO_PIECES_DEFAULTS;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    struct builder builder = {om_pieces_new(),
                              (settings.rotate ? OM_TURNS : 0) | (settings.flip ? OM_FLIPS : 0),
                              settings.notes};
    if (!builder.pieces)
        return om_no_memory(error);
    omino_status status = for_each_item(&builder, list ? list : "tetrominoes", add_item, error);
    if (status == OMINO_OK && settings.forbid)
        status = forbid(&builder, settings.forbid, error);
    if (status == OMINO_OK)
        *out = builder.pieces;
    else
        omino_pieces_free(builder.pieces);
    return status;
}
