/* Lays the twelve pentominoes on a chessboard without its middle, and prints their letters. */
#include <omino/omino.h>

#include <stdio.h>

enum { SIDE = 8 };

static omino_status make_board(omino_grid **board, omino_error *error)
{
    uint8_t cells[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            cells[y * SIDE + x] = x < 3 || x > 4 || y < 3 || y > 4;
    return omino_grid_new(SIDE, SIDE, cells, board, error);
}

static void print_letters(const omino_tiling *tiling)
{
    uint32_t numbers[SIDE * SIDE];
    omino_tiling_numbers(tiling, numbers);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const char *name = omino_tiling_piece_name(tiling, numbers[i]);
        printf("%c%c", name ? name[0] : '.', (i + 1) % SIDE ? ' ' : '\n');
    }
    const omino_summary *summary = omino_tiling_summary(tiling);
    printf("%d pieces, %d errors\n", (int)summary->pieces, (int)summary->errors);
}

int main(void)
{
    omino_grid *board = NULL;
    omino_pieces *pieces = NULL;
    omino_tiling *tiling = NULL;
    omino_error error;
    omino_status status = make_board(&board, &error);
    if (status == OMINO_OK)
        status = omino_pieces_read("pentominoes:1", NULL, &pieces, &error);
    if (status == OMINO_OK) {
        omino_tile_options options = OMINO_TILE_DEFAULTS;
        options.pieces = pieces;
        options.exact = true;
        status = omino_tile(board, &options, NULL, &tiling, &error);
    }
    if (status == OMINO_OK)
        print_letters(tiling);
    else
        fprintf(stderr, "%s\n", error.message);
    omino_tiling_free(tiling);
    omino_pieces_free(pieces);
    omino_grid_free(board);
    return status != OMINO_OK;
}
