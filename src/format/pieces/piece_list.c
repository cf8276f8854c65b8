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

typedef omino_status item_fn(struct builder *builder, const char *item, struct om_terms terms,
                             omino_error *error);

static char *trim(char *start)
{
    start += strspn(start, " \t\r\n");
    for (char *end = start + strlen(start); end > start && strchr(" \t\r\n", end[-1]);)
        *--end = '\0';
    return start;
}

/* Cuts a count and a price off the end of an item, in either order. A file's name may hold their
 * marks. */
static omino_status split_terms(char *item, struct om_terms *terms, omino_error *error)
{
    *terms = OM_NO_TERMS;
    for (bool has_count = false; *item != '{' && !om_path_exists(item);) {
        char *colon = has_count ? NULL : strrchr(item, ':');
        char *at = terms->has_price ? NULL : strrchr(item, '@');
        char *mark = at && !strchr(at, '/') && (!colon || at > colon) ? at : colon;
        if (!mark)
            break;
        struct om_span text = {mark + 1, strlen(mark + 1)};
        OM_TRY(om_name_error(
            item, (mark == colon ? om_parse_counts : om_parse_price)(text, terms, error), error));
        has_count |= mark == colon;
        *mark = '\0';
    }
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
        struct om_terms terms;
        item = trim(item);
        status = split_terms(item, &terms, error);
        if (status == OMINO_OK)
            status = *trim(item) ? take_item(builder, item, terms, error)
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

/* The piece's kind of that name and price, or NULL. 2x4 and 4x2 are one name. */
static struct om_kind *find_kind(const omino_pieces *pieces, int piece, const char *name,
                                 int64_t price)
{
    int64_t side;
    struct om_kind *kinds = pieces->kinds + pieces->pieces[piece].first_kind;
    for (int i = 0; i < pieces->pieces[piece].kind_count; i++)
        if (kinds[i].price == price &&
            (strcmp(kinds[i].name, name) == 0 ||
             (om_parse_size(name, &side, &side) && om_parse_size(kinds[i].name, &side, &side))))
            return &kinds[i];
    return NULL;
}

/* Copies of a plain count stay optional when a range is added to them. */
static void add_terms(omino_pieces *pieces, struct om_kind *kind, struct om_terms terms)
{
    om_pieces_add_stock(pieces, kind, terms.stock);
    kind->least = OM_MIN(kind->least + terms.least, (int64_t)OM_MAX_JSON_INTEGER);
    kind->has_range |= terms.has_range;
    kind->price = terms.price;
}

struct joining {
    const char *item;
    int earlier_pieces; /* those that came before this item */
    int notes;
};

/* Only another price can tell why a piece that has no limit should be listed again. */
static omino_status check_repeat(const struct builder *builder, struct joining *joining,
                                 const struct om_item_piece *given, int piece, omino_error *error)
{
    const omino_pieces *pieces = builder->pieces;
    const struct om_piece *known = &pieces->pieces[piece];
    struct om_terms terms = given->terms;
    if (terms.price == pieces->kinds[known->first_kind].price && !terms.has_range &&
        (terms.stock == OM_UNLIMITED || known->stock == OM_UNLIMITED))
        return om_bad_input(
            error,
            terms.stock ? "%s repeats the piece %s without a count; for two, write %s:2"
                        : "%s does not take out %s, as counts add up; use `forbid` %s",
            joining->item, om_piece_name(pieces, piece), om_piece_name(pieces, piece));
    if ((!terms.stock || find_kind(pieces, piece, given->name, terms.price)) && !terms.has_range &&
        !joining->notes++)
        om_note(builder->notes,
                "counts add up, so %s:%" PRId64
                " comes on top of those listed before; `forbid` takes a piece out",
                given->name, terms.stock);
    return OMINO_OK;
}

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
    if (piece >= 0 && piece < joining->earlier_pieces)
        OM_TRY(check_repeat(builder, joining, given, piece, error));
    struct om_kind *kind =
        piece < 0 ? NULL : find_kind(pieces, piece, given->name, given->terms.price);
    if (!kind) {
        if ((builder->orientations += count) > OM_MAX_SHAPES)
            return om_bad_input(error,
                                "there are too many pieces; the limit is %d orientations in all",
                                OM_MAX_SHAPES);
        if (!(piece < 0 ? om_pieces_add(pieces, given->name, 0, moves, shapes, count)
                        : om_pieces_add_kind(pieces, piece, given->name, 0)))
            return om_no_memory(error);
        const struct om_piece *owner = &pieces->pieces[piece < 0 ? pieces->piece_count - 1 : piece];
        kind = &pieces->kinds[owner->first_kind + owner->kind_count - 1];
    }
    add_terms(pieces, kind, given->terms);
    return OMINO_OK;
}

/* An item's counts narrow those in its file, and its price is for the pieces that have none. */
static omino_status narrow(struct om_item_piece *piece, const char *item, struct om_terms terms,
                           omino_error *error)
{
    struct om_terms *own = &piece->terms;
    own->stock = OM_MIN(own->stock, terms.stock);
    own->least = OM_MAX(own->least, terms.least);
    own->has_range |= terms.has_range;
    own->price = own->has_price ? own->price : terms.has_price ? terms.price : OMINO_PRICE_UNIT;
    if (own->least > own->stock)
        return om_bad_input(error,
                            "%s: %s would need at least %" PRId64 " copies and at most %" PRId64,
                            item, *piece->name ? piece->name : "a piece", own->least, own->stock);
    return OMINO_OK;
}

static omino_status join_item(struct builder *builder, const char *text, struct om_piece_item *item,
                              struct om_terms terms, omino_error *error)
{
    struct joining joining = {text, builder->pieces->piece_count};
    if (item->lists_copies && terms.stock == OM_UNLIMITED && !terms.has_range)
        terms.stock = 1;
    for (size_t i = 0; i < item->count; i++) {
        OM_TRY(narrow(&item->pieces[i], text, terms, error));
        OM_TRY(join_piece(builder, &joining, &item->pieces[i], error));
    }
    return OMINO_OK;
}

static omino_status add_item(struct builder *builder, const char *text, struct om_terms terms,
                             omino_error *error)
{
    struct om_piece_item item = {0};
    omino_status status = om_read_piece_item(text, builder->notes, &item, error);
    if (status == OMINO_OK)
        status = join_item(builder, text, &item, terms, error);
    free(item.pieces);
    return status;
}

static omino_status forbid_item(struct builder *builder, const char *text, struct om_terms terms,
                                omino_error *error)
{
    if (terms.stock != OM_UNLIMITED || terms.has_range || terms.has_price)
        return om_bad_input(
            error, "%s cannot have a count or a price here; give those with `pieces|list`", text);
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

/* From an item if there is one, or else from the list. */
static omino_status build(const char *list, struct om_piece_item *item,
                          const omino_pieces_options *options, omino_pieces **out,
                          omino_error *error)
{
    omino_pieces_options settings = OMINO_PIECES_DEFAULTS;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    struct builder builder = {om_pieces_new(),
                              (settings.rotate ? OM_TURNS : 0) | (settings.flip ? OM_FLIPS : 0),
                              settings.notes};
    if (!builder.pieces)
        return om_no_memory(error);
    omino_status status = item ? join_item(&builder, list, item, OM_NO_TERMS, error)
                               : for_each_item(&builder, list, add_item, error);
    om_pieces_make_names_distinct(builder.pieces);
    if (status == OMINO_OK && settings.forbid)
        status = forbid(&builder, settings.forbid, error);
    if (status == OMINO_OK)
        *out = builder.pieces;
    else
        omino_pieces_free(builder.pieces);
    return status;
}

omino_status om_pieces_of_item(struct om_piece_item *item, const omino_pieces_options *options,
                               omino_pieces **out, omino_error *error)
{
    return build("a shape", item, options, out, error);
}

omino_status omino_pieces_read(const char *list, const omino_pieces_options *options,
                               omino_pieces **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    return build(list ? list : "tetrominoes", NULL, options, out, error);
}
