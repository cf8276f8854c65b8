/* Saved tilings, and the checker on whatever they claim. */
#include "fuzz.h"

#include "format/tiling/claim.h"
#include "shape/pieces.h"

enum { MOST_CELLS = 1 << 16 };

static void check(const struct om_claim *claim)
{
    omino_grid *target = NULL;
    omino_pieces *pieces = om_pieces_tetrominoes();
    omino_summary summary;
    omino_error error = {0};
    int64_t used[OM_MAX_SHAPES] = {0};
    EXPECT(pieces && omino_grid_new(claim->width, claim->height, NULL, &target, NULL) == OMINO_OK);
    if (accepted(om_check_claim(target, claim,
                                &(omino_check_options){.overhang = true, .pieces = pieces},
                                &summary, used, &error),
                 &error))
        EXPECT(summary.missing + 4 * summary.pieces == summary.target_cells);
    omino_grid_free(target);
    omino_pieces_free(pieces);
}

static void parse(const struct om_text *text)
{
    struct om_claim claim;
    omino_error error = {0};
    omino_grid *target;
    omino_pieces *pieces = om_pieces_tetrominoes();
    EXPECT(pieces && omino_grid_new(4, 2, NULL, &target, NULL) == OMINO_OK);
    if (accepted(om_parse_claim(text, target, pieces, &claim, &error), &error) &&
        (int64_t)claim.width * claim.height <= MOST_CELLS)
        check(&claim);
    om_claim_free(&claim);
    omino_pieces_free(pieces);
    omino_grid_free(target);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    with_text(data, size, parse);
    return 0;
}
