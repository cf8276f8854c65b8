#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "format/tiling/tiling_file.h"
#include "shape/tetrominoes.h"

#include <inttypes.h>

static omino_status write_numbers(FILE *file, const void *content, omino_error *error)
{
    (void)error;
    const omino_tiling *tiling = content;
    int ids[OM_COURSEWORK_SHAPES];
    om_coursework_ids(tiling->pieces, ids);
    int64_t counts[OM_COURSEWORK_SHAPES] = {0};
    for (int64_t i = 0; i < tiling->summary.pieces; i++)
        counts[ids[tiling->placements[i].shape] - 1]++;
    for (int i = 0; i < OM_COURSEWORK_SHAPES; i++)
        fprintf(file, "%" PRId64 "%c", counts[i], i + 1 < OM_COURSEWORK_SHAPES ? ' ' : '\n');
    return OMINO_OK;
}

static omino_status write_piece_file(FILE *file, const void *content, omino_error *error)
{
    const omino_tiling *tiling = content;
    int64_t *used = om_usage_of(tiling).counts;
    if (!used)
        return om_no_memory(error);
    for (int i = 0; i < tiling->pieces->kind_count; i++) {
        const struct om_kind *kind = &tiling->pieces->kinds[i];
        const struct om_piece *piece = &tiling->pieces->pieces[kind->piece];
        fprintf(file, "%s%s:%" PRId64 "\n%s\n", i ? "\n" : "", kind->name, used[i],
                om_draw_shape(&tiling->pieces->shapes[piece->first_shape], '\n').text);
    }
    free(used);
    return OMINO_OK;
}

omino_status omino_tiling_save_inventory(const omino_tiling *tiling, const char *path,
                                         omino_error *error)
{
    OM_REFUSE_NULL(tiling, error);
    OM_REFUSE_NULL(path, error);
    int ids[OM_COURSEWORK_SHAPES];
    bool tetrominoes = om_coursework_ids(tiling->pieces, ids) &&
                       tiling->pieces->kind_count == tiling->pieces->piece_count;
    return om_write_file(path, tetrominoes ? write_numbers : write_piece_file, tiling, error);
}
