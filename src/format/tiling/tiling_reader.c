/* A tiling from a file, with its pieces known by their shapes, and their kinds by any names. */
#include "format/tiling/lettered.h"

#include "base/memory.h"
#include "base/options.h"
#include "omino/format.h"
#include "shape/tiling.h"

static bool has_number(const struct om_claim *claim, int x, int y, uint32_t number)
{
    return x >= 0 && x < claim->width && y < claim->height &&
           claim->numbers[(size_t)y * claim->width + x] == number;
}

/* The shape that has just the cells of the number whose first cell is (x, y), or -1. */
static int shape_from(const struct om_claim *claim, const omino_pieces *pieces, int x, int y,
                      uint32_t size)
{
    uint32_t number = claim->numbers[(size_t)y * claim->width + x];
    for (int index = 0; index < pieces->shape_count; index++) {
        const struct om_shape *shape = &pieces->shapes[index];
        uint32_t k = 0;
        while ((uint32_t)shape->cell_count == size && k < size &&
               has_number(claim, x + shape->cells[k].x - shape->cells[0].x, y + shape->cells[k].y,
                          number))
            k++;
        if (k == size)
            return index;
    }
    return -1;
}

/* The numbers of `split` count up in reading order. The names go by those of `claim`. */
static omino_status place_pieces(const struct om_claim *claim, const struct om_claim *split,
                                 const uint32_t *sizes, omino_tiling *tiling, omino_error *error)
{
    uint32_t placed = 0;
    for (int y = 0; y < claim->height; y++)
        for (int x = 0; x < claim->width; x++) {
            size_t cell = (size_t)y * claim->width + x;
            if (split->numbers[cell] != placed + 1)
                continue;
            uint32_t size = sizes[placed + 1];
            int shape = shape_from(split, tiling->pieces, x, y, size);
            if (shape < 0)
                return om_bad_input(error,
                                    "the piece of %u cell%s at row %d, column %d is not among the "
                                    "pieces, or may not lie that way",
                                    size, size == 1 ? "" : "s", y + 1, x + 1);
            tiling->placements[placed++] =
                om_named_placement(tiling->pieces, x - tiling->pieces->shapes[shape].cells[0].x, y,
                                   shape, om_name_of_number(claim, claim->numbers[cell]));
        }
    om_tiling_finish(tiling);
    return OMINO_OK;
}

static omino_status make_tiling(const struct om_claim *claim, const struct om_claim *split,
                                const omino_grid *target, const omino_pieces *pieces,
                                omino_tiling **out, omino_error *error)
{
    size_t cells = (size_t)claim->width * claim->height;
    uint32_t count = 0;
    for (size_t cell = 0; cell < cells; cell++)
        count += split->numbers[cell] > count;
    uint32_t *sizes = om_allocate(count + 1, sizeof *sizes);
    for (size_t cell = 0; sizes && cell < cells; cell++)
        sizes[split->numbers[cell]]++;
    *out = om_tiling_new(target, pieces, count);
    omino_status status =
        sizes && *out ? place_pieces(claim, split, sizes, *out, error) : om_no_memory(error);
    free(sizes);
    return status;
}

omino_status om_claim_to_tiling(const struct om_claim *claim, const omino_grid *target,
                                const omino_pieces *pieces, omino_tiling **out, omino_error *error)
{
    *out = NULL;
    if (claim->width != target->width || claim->height != target->height)
        return om_bad_input(error, "this is %dx%d, but the target is %dx%d", claim->width,
                            claim->height, target->width, target->height);
    if (*claim->fault.message)
        return om_bad_input(error, "%s", claim->fault.message);
    struct om_claim split = {
        claim->width, claim->height,
        om_duplicate(claim->numbers, (size_t)claim->width * claim->height, sizeof *claim->numbers)};
    omino_status status =
        split.numbers && om_split_claim(&split, pieces && om_has_corner_joins(pieces))
            ? make_tiling(claim, &split, target, pieces, out, error)
            : om_no_memory(error);
    free(split.numbers);
    if (status != OMINO_OK) {
        omino_tiling_free(*out);
        *out = NULL;
    }
    return status;
}

omino_status omino_tiling_read(const char *path, const omino_grid *target,
                               const omino_pieces *pieces, const omino_notes *notes,
                               omino_tiling **out, omino_error *error)
{
    OM_START_RESULT(out, error);
    OM_REFUSE_NULL(path, error);
    OM_REFUSE_NULL(target, error);
    struct om_text text;
    struct om_claim claim;
    OM_TRY(om_text_or_file("start", path, notes, &text, error));
    omino_status status = om_parse_claim(&text, target, pieces, &claim, error);
    om_text_free(&text);
    if (status == OMINO_OK)
        status =
            om_name_error(text.name, om_claim_to_tiling(&claim, target, pieces, out, error), error);
    om_claim_free(&claim);
    return status;
}
