/* How many ways do the twelve pentominoes fill a 20x3 box, and what are they? */
#include <omino/count.h>
#include <omino/format.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 20, HEIGHT = 3 };

static bool print_tiling(const omino_tiling *tiling, void *context)
{
    uint32_t numbers[WIDTH * HEIGHT];
    omino_tiling_numbers(tiling, numbers);
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
        fprintf(context, "%c%s", omino_tiling_piece_name(tiling, numbers[cell])[0],
                cell % WIDTH == WIDTH - 1 ? "\n" : "");
    return fputc('\n', context) != EOF;
}

static omino_status report(const omino_grid *box, const omino_pieces *pieces, omino_error *error)
{
    omino_count_options options = OMINO_COUNT_DEFAULTS;
    options.pieces = pieces;
    options.unique = true;
    omino_number *count;
    char *digits = NULL;
    omino_status status = omino_count(box, &options, NULL, &count, error);
    if (status == OMINO_OK)
        status = omino_number_text(count, &digits, error);
    if (status == OMINO_OK) {
        printf("%s tilings, apart from turns and reflections\n\n", digits);
        status = omino_list(box, &options, NULL, print_tiling, stdout, error);
    }
    free(digits);
    omino_number_free(count);
    return status;
}

int main(void)
{
    omino_grid *box;
    omino_pieces *pieces = NULL;
    omino_error error;
    omino_status status = omino_grid_new(WIDTH, HEIGHT, NULL, &box, &error);
    if (status == OMINO_OK)
        status = omino_pieces_read("pentominoes:1", NULL, &pieces, &error);
    if (status == OMINO_OK)
        status = report(box, pieces, &error);
    if (status != OMINO_OK)
        fprintf(stderr, "%s\n", error.message);
    omino_pieces_free(pieces);
    omino_grid_free(box);
    return status != OMINO_OK;
}
