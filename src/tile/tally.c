#include "tile/tally.h"

static struct om_cover_tally tally_area(const struct om_tile_board *board, struct om_rectangle area)
{
    int pieces = 0, missing = 0, excess = 0;
    OM_FOR_EACH_CELL (cell, board, area) {
        struct om_tile_cell it = board->cells[cell];
        int covered = it.option != OM_BARE, wanted = it.flags & OM_TARGET;
        pieces += covered & (board->offsets[it.option] == 0);
        missing += wanted > covered;
        excess += covered > wanted;
    }
    return (struct om_cover_tally){pieces, missing, excess, missing + excess};
}

struct census {
    const struct om_tile_board *board;
    _Atomic int64_t pieces, missing, excess;
    int64_t *band_starts; /* where each band's pieces come in the tiling, and their end; or NULL */
    struct om_placement *placements;
};

static void count_band(void *context, struct om_rectangle band, size_t index)
{
    struct census *census = context;
    struct om_cover_tally tally = tally_area(census->board, band);
    census->pieces += tally.pieces;
    census->missing += tally.missing;
    census->excess += tally.excess;
    if (census->band_starts)
        census->band_starts[index + 1] = tally.pieces;
}

struct om_cover_tally om_tile_board_tally(const struct om_tile_board *board)
{
    struct census census = {board};
    om_for_each_band(board, count_band, &census);
    return (struct om_cover_tally){census.pieces, census.missing, census.excess,
                                   census.missing + census.excess};
}

bool om_tile_board_has_bare_cell(const struct om_tile_board *board)
{
    struct om_tile_cell mask = {UINT16_MAX, OM_TARGET}, bare = {OM_BARE, OM_TARGET};
    return om_seek_cell(board, 0, board->cell_count, mask, bare) < board->cell_count;
}

void om_tile_board_take_from(const struct om_tile_board *board, int64_t *stock)
{
    for (int cell = 0; cell < board->cell_count; cell++) {
        int option = board->cells[cell].option;
        stock[board->catalog->options[option].piece] -=
            (option != OM_BARE) & (board->offsets[option] == 0);
    }
}

static void export_band(void *context, struct om_rectangle band, size_t index)
{
    const struct census *census = context;
    const struct om_tile_board *board = census->board;
    const struct om_catalog *catalog = board->catalog;
    struct om_placement *start = census->placements + census->band_starts[index], *next = start;
    struct om_placement *end = census->placements + census->band_starts[index + 1];
    for (int y = band.top; y < band.bottom; y++) {
        const struct om_tile_cell *row = &board->cells[om_cell_at(board, 0, y)];
        for (int x = 0; x < band.right && next < end; x++) {
            int option = row[x].option;
            *next = (struct om_placement){x, y, option}; /* kept only if it is an anchor */
            next += (option != OM_BARE) & (board->offsets[option] == 0);
        }
    }
    for (next = start; next < end; next++) {
        next->shape = catalog->options[next->shape].shape;
        next->x -= catalog->pieces->shapes[next->shape].cells[0].x;
    }
}

omino_tiling *om_tile_board_to_tiling(const struct om_tile_board *board)
{
    size_t bands = om_band_count(board);
    struct census census = {board, .band_starts = om_allocate(bands + 1, sizeof(int64_t))};
    if (!census.band_starts)
        return NULL;
    om_for_each_band(board, count_band, &census);
    for (size_t band = 0; band < bands; band++)
        census.band_starts[band + 1] += census.band_starts[band];
    omino_tiling *tiling = om_tiling_new(board->target, board->catalog->pieces, census.pieces);
    if (tiling) {
        census.placements = tiling->placements;
        om_for_each_band(board, export_band, &census);
        om_tiling_share_out(tiling);
        tiling->summary.missing = census.missing;
        tiling->summary.excess = census.excess;
        om_summary_derive(&tiling->summary);
    }
    free(census.band_starts);
    return tiling;
}
