/* The language of piece lists: items with counts, joined into one set, less what is forbidden. */
#include "omino/format.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/pieces/piece_item.h"
#include "format/text/number.h"
#include "format/text/text.h"

#include <inttypes.h>
#include <stdio.h>

struct builder {
    omino_pieces *pieces;
    enum om_moves allowed;
    const omino_notes *notes;
    int orientations; /* of all kinds, as a saved tiling lists them */
    bool forbidden_shapes[OM_MAX_SHAPES], forbidden_kinds[OM_MAX_SHAPES];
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

/* The piece that has these shapes, or -1 if none has any of them. */
static omino_status find_piece(const omino_pieces *pieces, const char *item,
                               const struct om_shape *shapes, int count, int *piece,
                               omino_error *error)
{
    int shared = 0;
    *piece = -1;
    for (int i = 0; i < count; i++) {
        int known = om_pieces_find_shape(pieces, &shapes[i]);
        *piece = *piece < 0 && known >= 0 ? pieces->piece_of_shape[known] : *piece;
        shared += known >= 0 && pieces->piece_of_shape[known] == *piece;
    }
    if (*piece >= 0 && (shared != count || shared != pieces->pieces[*piece].shape_count))
        return om_bad_input(error, "%s overlaps %s: they share some shapes but not all; keep one",
                            item, om_piece_name(pieces, *piece));
    return OMINO_OK;
}

/* The piece's kind of that name, or NULL. 2x4 and 4x2 are one name. */
static struct om_kind *find_kind(const omino_pieces *pieces, int piece, const char *name)
{
    int64_t side;
    struct om_kind *kinds = pieces->kinds + pieces->pieces[piece].first_kind;
    for (int i = 0; i < pieces->pieces[piece].kind_count; i++)
        if (strcmp(kinds[i].name, name) == 0 ||
            (om_parse_size(name, &side, &side) && om_parse_size(kinds[i].name, &side, &side)))
            return &kinds[i];
    return NULL;
}

struct joining {
    const char *item;
    int earlier_pieces; /* those that came before this item */
    int notes;
};

static omino_status join_piece(struct builder *builder, struct joining *joining,
                               struct om_item_piece *given, omino_error *error)
{
    omino_pieces *pieces = builder->pieces;
    struct om_shape shapes[OM_MAX_ORIENTATIONS];
    enum om_moves moves = given->moves & builder->allowed;
    int count = om_shape_orientations(&given->shape, moves, shapes), piece;
    OM_TRY(find_piece(pieces, joining->item, shapes, count, &piece, error));
    if (!*given->name)
        snprintf(given->name, OM_MAX_NAME, "piece%d",
                 (piece < 0 ? pieces->piece_count : piece) + 1);
    bool repeats = piece >= 0 && piece < joining->earlier_pieces;
    if (repeats && (given->stock == OM_UNLIMITED || pieces->pieces[piece].stock == OM_UNLIMITED))
        return om_bad_input(
            error,
            given->stock ? "%s repeats the piece %s without a count; for two, write %s:2"
                         : "%s does not take out %s, as counts add up; use `forbid` %s",
            joining->item, om_piece_name(pieces, piece), om_piece_name(pieces, piece));
    if (repeats && (!given->stock || find_kind(pieces, piece, given->name)) && !joining->notes++)
        om_note(builder->notes,
                "counts add up, so %s:%" PRId64
                " comes on top of those listed before; `forbid` takes a piece out",
                given->name, given->stock);
    struct om_kind *kind = piece < 0 ? NULL : find_kind(pieces, piece, given->name);
    if (kind) {
        om_pieces_add_stock(pieces, kind, given->stock);
        return OMINO_OK;
    }
    if ((builder->orientations += count) > OM_MAX_SHAPES)
        return om_bad_input(error, "there are too many pieces; the limit is %d orientations in all",
                            OM_MAX_SHAPES);
    bool added = piece < 0 ? om_pieces_add(pieces, given->name, given->stock, moves, shapes, count)
                           : om_pieces_add_kind(pieces, piece, given->name, given->stock);
    return added ? OMINO_OK : om_no_memory(error);
}

static omino_status add_item(struct builder *builder, const char *text, int64_t count,
                             omino_error *error)
{
    struct om_piece_item item = {0};
    struct joining joining = {text, builder->pieces->piece_count};
    omino_status status = om_read_piece_item(text, builder->notes, &item, error);
    count = item.lists_copies && count == OM_UNLIMITED ? 1 : count;
    for (size_t i = 0; i < item.count && status == OMINO_OK; i++) {
        item.pieces[i].stock = OM_MIN(item.pieces[i].stock, count);
        status = join_piece(builder, &joining, &item.pieces[i], error);
    }
    free(item.pieces);
    return status;
}

static omino_status forbid_item(struct builder *builder, const char *text, int64_t count,
                                omino_error *error)
{
    if (count != OM_UNLIMITED)
        return om_bad_input(error, "%s cannot have a count here; give counts with `pieces|list`",
                            text);
    int own = om_pieces_find_kind(builder->pieces, text);
    if (own >= 0) {
        builder->forbidden_kinds[own] = true;
        return OMINO_OK;
    }
    struct om_piece_item item = {0};
    omino_status status = om_read_piece_item(text, builder->notes, &item, error);
    for (size_t i = 0; i < item.count && status == OMINO_OK; i++) {
        struct om_shape shapes[OM_MAX_ORIENTATIONS];
        for (int k = om_shape_orientations(&item.pieces[i].shape, item.pieces[i].moves, shapes);
             k--;) {
            int known = om_pieces_find_shape(builder->pieces, &shapes[k]);
            if (known >= 0)
                builder->forbidden_shapes[known] = true;
        }
    }
    free(item.pieces);
    return status;
}

static omino_status forbid(struct builder *builder, const char *list, omino_error *error)
{
    omino_status status = for_each_item(builder, list, forbid_item, error);
    if (status == OMINO_BAD_INPUT)
        om_error_prepend(error, "`forbid`: ");
    OM_TRY(status);
    omino_pieces *all = builder->pieces;
    omino_pieces *kept =
        om_pieces_without(all, builder->forbidden_shapes, builder->forbidden_kinds);
    if (!kept)
        return om_no_memory(error);
    bool is_same = kept->shape_count == all->shape_count && kept->kind_count == all->kind_count;
    builder->pieces = kept;
    omino_pieces_free(all);
    if (is_same)
        return om_bad_input(
            error, "`forbid` %.200s takes out nothing: the pieces have no such shape", list);
    if (!kept->shape_count)
        return om_bad_input(error, "`forbid` %.200s takes out every piece", list);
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
    om_pieces_make_names_distinct(builder.pieces);
    if (status == OMINO_OK && settings.forbid)
        status = forbid(&builder, settings.forbid, error);
    if (status == OMINO_OK)
        *out = builder.pieces;
    else
        omino_pieces_free(builder.pieces);
    return status;
}
