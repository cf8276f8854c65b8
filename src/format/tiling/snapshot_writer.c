#include "format/tiling/snapshot.h"

#include "base/options.h"
#include "format/text/buffer.h"
#include "omino/format.h"
#include "shape/tiling.h"

static void put(FILE *file, int64_t number)
{
    uint64_t folded = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
    for (; folded > 127; folded >>= 7)
        putc_unlocked((int)(folded & 127) | 128, file);
    putc_unlocked((int)folded, file);
}

static void put_real(FILE *file, double real)
{
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    put(file, bits);
}

static void put_text(FILE *file, const char *text)
{
    put(file, (int64_t)strlen(text));
    fputs(text, file);
}

static void put_cells(FILE *file, const omino_grid *grid)
{
    put(file, grid != NULL);
    for (size_t i = 0; grid && i < (size_t)grid->row_words * grid->height; i++)
        put(file, (int64_t)grid->words[i]);
}

static void put_target(FILE *file, const omino_grid *target)
{
    put(file, target->width);
    put(file, target->height);
    put_cells(file, target);
    put_cells(file, target->optional);
    put_cells(file, target->required);
    const struct om_grid_colors *colors = target->colors;
    put(file, colors ? colors->palette.count : 0);
    if (!colors)
        return;
    for (int i = 0; i < colors->palette.count; i++) {
        put(file, colors->palette.colors[i]);
        put(file, colors->palette.bricklink_ids[i]);
        put_text(file, colors->palette.names[i]);
    }
    for (size_t i = 0; i < (size_t)target->width * target->height; i++)
        put(file, colors->of_cell[i]);
}

static void put_piece(FILE *file, const omino_pieces *pieces, const struct om_piece *piece)
{
    put(file, piece->moves);
    put(file, piece->shape_count);
    for (int i = 0; i < piece->shape_count; i++) {
        const struct om_shape *shape = &pieces->shapes[piece->first_shape + i];
        put(file, shape->cell_count);
        for (int k = 0; k < shape->cell_count; k++)
            put(file, shape->cells[k].y * OM_MAX_SHAPE_SIDE + shape->cells[k].x);
    }
    put(file, piece->kind_count);
    for (int i = 0; i < piece->kind_count; i++) {
        const struct om_kind *kind = &pieces->kinds[piece->first_kind + i];
        put_text(file, kind->name);
        put(file, kind->stock);
        put(file, kind->least);
        put(file, kind->price);
        put(file, kind->has_range);
    }
}

static void put_pieces(FILE *file, const omino_pieces *pieces)
{
    put(file, pieces->piece_count);
    for (int i = 0; i < pieces->piece_count; i++)
        put_piece(file, pieces, &pieces->pieces[i]);
}

static void put_placements(FILE *file, const omino_tiling *tiling)
{
    put(file, tiling->summary.pieces);
    for (int64_t i = 0; i < tiling->summary.pieces; i++) {
        struct om_placement at = tiling->placements[i];
        put(file, at.shape);
        put(file, at.x);
        put(file, at.y);
        put(file, at.kind);
        put(file, at.keeps_kind);
    }
}

static void put_summary(FILE *file, const omino_summary *summary)
{
    const int64_t numbers[] = {summary->target_cells, summary->missing,     summary->excess,
                               summary->errors,       summary->lower_bound, summary->price,
                               summary->price_bound,  summary->stopped,     summary->optimal};
    for (size_t i = 0; i < OM_LENGTH(numbers); i++)
        put(file, numbers[i]);
    put_real(file, summary->accuracy);
    put_real(file, summary->seconds);
    put_real(file, summary->color_error);
    put_real(file, summary->color_error_bound);
    put_text(file, summary->bound_reason);
}

static void put_lots(FILE *file, const struct om_lots *lots)
{
    put(file, (int64_t)lots->count);
    for (size_t i = 0; i < lots->count; i++) {
        put(file, lots->items[i].color);
        put(file, lots->items[i].kind);
        put(file, lots->items[i].count);
        put(file, lots->items[i].price);
    }
}

static void put_bill(FILE *file, const omino_tiling *tiling)
{
    const struct om_bill *bill = tiling->bill;
    put(file, bill != NULL);
    if (!bill)
        return;
    put(file, bill->is_poster);
    put(file, bill->fillers != NULL);
    if (bill->fillers)
        put_pieces(file, bill->fillers);
    put_lots(file, &bill->used);
    put_lots(file, &bill->left_over);
    put_lots(file, &bill->lacking);
    for (int i = 0; i < tiling->target->colors->palette.count; i++)
        put(file, bill->stand_ins[i]);
}

static omino_status write_snapshot(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const omino_tiling *tiling = content;
    fputs(OM_SNAPSHOT_TAG, file);
    put_target(file, tiling->target);
    put_pieces(file, tiling->pieces);
    put_placements(file, tiling);
    put_summary(file, &tiling->summary);
    put_bill(file, tiling);
    return OMINO_OK;
}

omino_status omino_tiling_snapshot(const omino_tiling *tiling, omino_buffer **out,
                                   omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(tiling, error);
    return om_write_buffer(write_snapshot, tiling, out, error);
}
