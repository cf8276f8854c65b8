/* Every number is held to its range as it is read, and a count to the bytes that are left. After
 * the first fault each read gives its least value, so the loops end and no index is wrong. */
#include "format/tiling/snapshot.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/options.h"
#include "omino/format.h"
#include "shape/tiling.h"

struct reader {
    const uint8_t *at, *end;
    omino_status status;
};

/* Each gives whether all is still well. */
static bool expect(struct reader *in, bool holds)
{
    in->status = in->status || holds ? in->status : OMINO_BAD_INPUT;
    return holds && in->status == OMINO_OK;
}

static bool had_memory(struct reader *in, bool had)
{
    in->status = in->status || had ? in->status : OMINO_NO_MEMORY;
    return had && in->status == OMINO_OK;
}

static int64_t take(struct reader *in, int64_t least, int64_t most)
{
    uint64_t folded = 0;
    for (int shift = 0, byte = 128; byte > 127; shift += 7) {
        if (!expect(in, in->at < in->end && shift < 64))
            return least;
        byte = *in->at++;
        folded |= (uint64_t)(byte & 127) << shift;
    }
    int64_t number = (int64_t)(folded >> 1 ^ (folded & 1 ? UINT64_MAX : 0));
    return expect(in, number >= least && number <= most) ? number : least;
}

/* Of items that take a byte or more. */
static int take_count(struct reader *in, int least, int most)
{
    return (int)take(in, least, OM_MIN(most, in->end - in->at - 1));
}

static double take_real(struct reader *in)
{
    int64_t bits = take(in, INT64_MIN, INT64_MAX);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* `text` comes as zeros. */
static void take_text(struct reader *in, char *text, int size)
{
    int length = take_count(in, 0, size - 1);
    if (!expect(in, length <= in->end - in->at))
        return;
    memcpy(text, in->at, length);
    in->at += length;
}

/* ---- The target ---- */

static omino_grid *take_cells(struct reader *in, int width, int height)
{
    omino_grid *grid = NULL;
    int64_t words = (int64_t)(width + 63) / 64 * height;
    if (!take(in, 0, 1) || !expect(in, words <= in->end - in->at) ||
        (in->status = om_grid_new_empty(width, height, &grid, NULL)) != OMINO_OK)
        return NULL;
    for (int64_t i = 0; i < words; i++)
        grid->words[i] = (uint64_t)take(in, INT64_MIN, INT64_MAX);
    for (int y = 0; width % 64 && y < height; y++)
        expect(in, !(om_grid_row(grid, y)[width / 64] >> width % 64));
    return grid;
}

static void take_colors(struct reader *in, omino_grid *target)
{
    struct om_palette palette = {take_count(in, 0, OM_MAX_COLORS)};
    for (int i = 0; i < palette.count; i++) {
        palette.colors[i] = (uint32_t)take(in, 0, 0xffffff);
        palette.bricklink_ids[i] = (uint16_t)take(in, 0, UINT16_MAX);
        take_text(in, palette.names[i], OM_MAX_COLOR_NAME);
    }
    int64_t cells = (int64_t)target->width * target->height;
    if (palette.count && expect(in, cells <= in->end - in->at) &&
        had_memory(in, om_grid_add_colors(target, &palette)))
        for (int64_t i = 0; i < cells; i++)
            target->colors->of_cell[i] = (uint8_t)take(in, 0, palette.count - 1);
}

static bool take_target(struct reader *in, omino_tiling *tiling)
{
    int width = tiling->summary.width = (int)take(in, 1, OM_MAX_GRID_SIDE);
    int height = tiling->summary.height = (int)take(in, 1, OM_MAX_GRID_SIDE);
    tiling->target = take_cells(in, width, height);
    if (!expect(in, tiling->target))
        return false;
    tiling->target->optional = take_cells(in, width, height);
    tiling->target->required = take_cells(in, width, height);
    take_colors(in, tiling->target);
    return in->status == OMINO_OK;
}

/* ---- The pieces ---- */

static struct om_shape take_shape(struct reader *in)
{
    struct om_cell cells[OM_MAX_SHAPE_CELLS];
    int count = take_count(in, 1, OM_MAX_SHAPE_CELLS);
    for (int k = 0, place = -1; k < count; k++) {
        place = (int)take(in, place + 1, OM_MAX_SHAPE_SIDE * OM_MAX_SHAPE_SIDE - count + k);
        cells[k] = (struct om_cell){place % OM_MAX_SHAPE_SIDE, place / OM_MAX_SHAPE_SIDE};
    }
    return om_shape_from_cells(cells, count);
}

static void take_piece(struct reader *in, omino_pieces *pieces, int most)
{
    struct om_shape shapes[OM_MAX_ORIENTATIONS];
    enum om_moves moves = (enum om_moves)take(in, OM_FIXED, OM_FREE);
    int count = take_count(in, 1, OM_MIN(OM_MAX_ORIENTATIONS, most - pieces->shape_count));
    for (int i = 0; i < count; i++)
        shapes[i] = take_shape(in);
    for (int i = 0, kinds = take_count(in, 1, most - pieces->kind_count); i < kinds; i++) {
        if (!had_memory(in, i ? om_pieces_add_kind(pieces, pieces->piece_count - 1, "", 0)
                              : om_pieces_add(pieces, "", 0, moves, shapes, count)))
            return;
        struct om_kind *kind = &pieces->kinds[pieces->kind_count - 1];
        take_text(in, kind->name, OM_MAX_NAME);
        kind->stock = take(in, 0, OM_UNLIMITED);
        expect(in, kind->stock == OM_UNLIMITED || kind->stock <= INT64_C(1) << 53);
        kind->least = take(in, 0, OM_UNLIMITED);
        kind->price = take(in, 0, OM_MAX_PRICE);
        kind->has_range = take(in, 0, 1);
    }
}

/* Of up to `most` shapes, and as many kinds. */
static bool take_pieces(struct reader *in, int most, omino_pieces **out)
{
    int count = take_count(in, 1, most);
    *out = om_pieces_new();
    if (!had_memory(in, *out))
        return false;
    for (int i = 0; i < count && in->status == OMINO_OK; i++)
        take_piece(in, *out, most);
    if (in->status == OMINO_OK)
        om_pieces_add_up_stock(*out);
    return in->status == OMINO_OK;
}

/* ---- The tiling ---- */

/* It must lie on cells that are not `covered`, and covers them. */
static struct om_placement take_placement(struct reader *in, const omino_pieces *pieces,
                                          omino_grid *covered)
{
    struct om_placement at = {.shape = (uint16_t)take(in, 0, pieces->shape_count - 1)};
    const struct om_shape *shape = &pieces->shapes[at.shape];
    at.x = (int32_t)take(in, 0, covered->width - shape->width);
    at.y = (int32_t)take(in, 0, covered->height - shape->height);
    at.kind = take(in, 0, pieces->pieces[pieces->piece_of_shape[at.shape]].kind_count - 1);
    at.keeps_kind = take(in, 0, 1);
    for (int k = 0; k < shape->cell_count && in->status == OMINO_OK; k++) {
        int x = at.x + shape->cells[k].x, y = at.y + shape->cells[k].y;
        expect(in, !om_grid_get(covered, x, y));
        om_grid_set(covered, x, y);
    }
    return at;
}

static void take_placements(struct reader *in, omino_tiling *tiling)
{
    omino_summary *summary = &tiling->summary;
    omino_grid *covered = NULL;
    summary->pieces = take_count(in, 0, OM_MAX_GRID_CELLS);
    tiling->placements = om_allocate(summary->pieces, sizeof *tiling->placements);
    om_grid_new_empty(summary->width, summary->height, &covered, NULL);
    for (int64_t i = 0; had_memory(in, tiling->placements && covered) && i < summary->pieces; i++)
        tiling->placements[i] = take_placement(in, tiling->pieces, covered);
    omino_grid_free(covered);
}

static void take_summary(struct reader *in, omino_summary *summary)
{
    int64_t *const counts[] = {&summary->target_cells, &summary->missing, &summary->excess,
                               &summary->errors};
    for (size_t i = 0; i < OM_LENGTH(counts); i++)
        *counts[i] = take(in, 0, OM_MAX_GRID_CELLS);
    summary->lower_bound = take(in, 0, INT64_MAX);
    summary->price = take(in, 0, INT64_MAX);
    summary->price_bound = take(in, -INT64_MAX, INT64_MAX);
    summary->stopped = (omino_stop)take(in, OMINO_STOP_OPTIMAL, OMINO_STOP_INTERRUPT);
    summary->optimal = take(in, 0, 1);
    summary->accuracy = take_real(in);
    summary->seconds = take_real(in);
    summary->color_error = take_real(in);
    summary->color_error_bound = take_real(in);
    take_text(in, summary->bound_reason, sizeof summary->bound_reason);
}

/* Of up to `copies` in all. */
static void take_lots(struct reader *in, int colors, int kinds, int64_t copies,
                      struct om_lots *lots)
{
    for (int left = take_count(in, 0, INT32_MAX); left > 0 && in->status == OMINO_OK; left--) {
        struct om_lot lot = {(int)take(in, 0, colors - 1)};
        lot.kind = (int)take(in, 0, kinds - 1);
        copies -= lot.count = take(in, 1, copies);
        lot.price = take(in, 0, OM_MAX_PRICE);
        had_memory(in, om_lots_add(lots, lot));
    }
}

static void take_bill(struct reader *in, omino_tiling *tiling)
{
    const struct om_grid_colors *mosaic = tiling->target->colors;
    if (!take(in, 0, 1) || !expect(in, mosaic))
        return;
    struct om_bill *bill = tiling->bill = om_allocate(1, sizeof *bill);
    if (!had_memory(in, bill))
        return;
    int colors = mosaic->palette.count, kinds = tiling->pieces->kind_count;
    bill->is_poster = take(in, 0, 1);
    if (take(in, 0, 1) && !(take_pieces(in, OM_MAX_SHAPES + 1, &bill->fillers) &&
                            expect(in, bill->fillers->kind_count >= kinds)))
        return;
    take_lots(in, colors, kinds, tiling->summary.pieces, &bill->used);
    take_lots(in, colors, kinds, INT64_MAX, &bill->left_over);
    take_lots(in, colors, bill->fillers ? bill->fillers->kind_count : 0, OM_MAX_GRID_CELLS,
              &bill->lacking);
    for (int i = 0; i < colors; i++)
        bill->stand_ins[i] = take(in, 0, OM_MAX_GRID_CELLS);
}

omino_status omino_tiling_restore(const void *bytes, size_t size, omino_tiling **out,
                                  omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(bytes, error);
    size_t tag = strlen(OM_SNAPSHOT_TAG);
    if (size < tag || memcmp(bytes, OM_SNAPSHOT_TAG, tag) != 0)
        return om_bad_input(error, "this is no snapshot of a tiling, or one from a later release");
    struct reader in = {(const uint8_t *)bytes + tag, (const uint8_t *)bytes + size};
    omino_tiling *tiling = om_allocate(1, sizeof *tiling);
    if (had_memory(&in, tiling) && take_target(&in, tiling) &&
        take_pieces(&in, OM_MAX_SHAPES, &tiling->pieces)) {
        take_placements(&in, tiling);
        take_summary(&in, &tiling->summary);
        take_bill(&in, tiling);
    }
    if (expect(&in, in.at == in.end)) {
        *out = tiling;
        return OMINO_OK;
    }
    omino_tiling_free(tiling);
    return in.status == OMINO_NO_MEMORY ? om_no_memory(error)
                                        : om_bad_input(error, "the tiling's snapshot is damaged");
}
