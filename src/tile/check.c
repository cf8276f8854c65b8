/* Recounts a tiling from its grid of numbers. It shares no code with the solvers, or with what
 * sums up their results, so that one fault cannot hide itself.
 *
 * A number is one allowed piece exactly if some allowed shape, laid with its first cell on the
 * number's first cell, covers only that number and has as many cells as the number has. */
#include "tile/check.h"

#include "base/memory.h"
#include "base/options.h"
#include "shape/grid.h"
#include "shape/pieces.h"
#include "shape/tetrominoes.h"

#include <inttypes.h>

#define broken(checker, ...) om_fail((checker)->error, OMINO_IMPOSSIBLE, __VA_ARGS__)

struct tally {
    uint32_t number, cells; /* `cells` returns to 0 when the piece has been judged */
};

struct checker {
    const omino_grid *target;
    const struct om_claim *claim;
    const omino_pieces *pieces;
    struct tally *tallies; /* a hash table, since a file may number its pieces as it likes */
    size_t slots;
    uint32_t highest;      /* number; while it is below `slots`, each number is its own slot */
    int64_t *used, *taken; /* copies of each kind: in each colour, and in all */
    omino_error *error;
};

static uint32_t number_at(const struct om_claim *claim, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < claim->width && y < claim->height;
    return inside ? claim->numbers[(size_t)y * claim->width + x] : 0;
}

static struct tally *tally_of(const struct checker *checker, uint32_t number)
{
    size_t slot = checker->highest < checker->slots
                      ? number
                      : (uint64_t)(uint32_t)(number * 2654435761U) * checker->slots >> 32;
    while (checker->tallies[slot].number && checker->tallies[slot].number != number)
        slot = slot + 1 < checker->slots ? slot + 1 : 0;
    checker->tallies[slot].number = number;
    return &checker->tallies[slot];
}

static bool tally_cells(struct checker *checker, omino_summary *summary)
{
    const struct om_claim *claim = checker->claim;
    size_t corners = 0; /* every piece has a cell with none of its own above it or to its left */
    for (int y = 0; y < claim->height; y++)
        for (int x = 0; x < claim->width; x++) {
            uint32_t number = number_at(claim, x, y);
            checker->highest = number > checker->highest ? number : checker->highest;
            corners += number && number != number_at(claim, x - 1, y) &&
                       number != number_at(claim, x, y - 1);
        }
    checker->slots = 2 * corners + 1;
    checker->tallies = om_allocate(checker->slots, sizeof *checker->tallies);
    for (size_t i = 0; checker->tallies && i < (size_t)claim->width * claim->height; i++)
        if (claim->numbers[i])
            summary->pieces += tally_of(checker, claim->numbers[i])->cells++ == 0;
    return checker->tallies;
}

static void count_errors(const omino_grid *target, const struct om_claim *claim,
                         omino_summary *summary)
{
    *summary = (omino_summary){omino_grid_width(target), omino_grid_height(target)};
    for (int y = 0; y < summary->height; y++)
        for (int x = 0; x < summary->width; x++) {
            bool wanted = omino_grid_cell(target, x, y), covered = number_at(claim, x, y);
            summary->target_cells += wanted;
            summary->missing += wanted && !covered;
            summary->excess += covered && !wanted;
        }
    summary->errors = summary->missing + summary->excess;
    double wrong =
        summary->target_cells ? (double)summary->errors / (double)summary->target_cells : 0;
    summary->accuracy = 100 * (1 - wrong);
}

static bool lies_at(const struct om_claim *claim, const struct om_shape *shape, int x, int y)
{
    uint32_t number = number_at(claim, x, y);
    for (int i = 1; i < shape->cell_count; i++)
        if (number_at(claim, x + shape->cells[i].x - shape->cells[0].x, y + shape->cells[i].y) !=
            number)
            return false;
    return true;
}

static bool has_its_id(const struct om_claim *claim, const struct om_shape *shape, int x, int y)
{
    const uint8_t *first = claim->shape_ids + (size_t)y * claim->width + x;
    if (*first < 1 || *first > OM_COURSEWORK_SHAPES)
        return false;
    struct om_shape claimed = om_coursework_shape(*first);
    for (int i = 0; i < shape->cell_count; i++)
        if (first[shape->cells[i].y * claim->width + shape->cells[i].x - shape->cells[0].x] !=
            *first)
            return false;
    return om_shape_equal(shape, &claimed);
}

/* The first of the piece's kinds that has a copy left, or else its last. */
static int take_kind(const struct checker *checker, int index)
{
    const struct om_piece *piece = &checker->pieces->pieces[index];
    int kind = piece->first_kind;
    while (kind + 1 < piece->first_kind + piece->kind_count &&
           checker->taken[kind] == checker->pieces->kinds[kind].stock)
        kind++;
    checker->taken[kind]++;
    return kind;
}

/* NULL if the piece whose first cell is (x, y) is sound. */
static const char *find_fault(const struct checker *checker, int x, int y, uint32_t cells)
{
    const omino_pieces *pieces = checker->pieces;
    for (int i = 0; i < pieces->shape_count; i++) {
        const struct om_shape *shape = &pieces->shapes[i];
        if ((uint32_t)shape->cell_count != cells || !lies_at(checker->claim, shape, x, y))
            continue;
        int color =
            omino_grid_cell(checker->target, x, y) ? om_grid_color(checker->target, x, y) : 0;
        checker->used[color * pieces->kind_count + take_kind(checker, pieces->piece_of_shape[i])]++;
        return checker->claim->shape_ids && !has_its_id(checker->claim, shape, x, y)
                   ? "does not have the shape that its shape id names"
                   : NULL;
    }
    return "is not an allowed shape";
}

/* It goes on past the first fault, so that `used` is complete. */
static omino_status check_shapes(const struct checker *checker)
{
    omino_status status = OMINO_OK;
    for (int y = 0; y < checker->claim->height; y++)
        for (int x = 0; x < checker->claim->width; x++) {
            uint32_t number = number_at(checker->claim, x, y);
            struct tally *tally = number ? tally_of(checker, number) : NULL;
            if (!tally || !tally->cells)
                continue;
            const char *fault = find_fault(checker, x, y, tally->cells);
            if (fault && status == OMINO_OK)
                status = broken(
                    checker, "piece %" PRIu32 " (%" PRIu32 " cell%s, from row %d, column %d) %s",
                    number, tally->cells, tally->cells == 1 ? "" : "s", y + 1, x + 1, fault);
            tally->cells = 0;
        }
    return status;
}

static int count_colors(const omino_grid *target)
{
    return target->colors ? target->colors->palette.count : 1;
}

static omino_status check_stock(const struct checker *checker)
{
    for (int i = 0; i < checker->pieces->kind_count; i++) {
        const struct om_kind *kind = &checker->pieces->kinds[i];
        if (checker->taken[i] > kind->stock)
            return broken(checker, "%s has a count of %" PRId64 ", but the tiling uses %" PRId64,
                          kind->name, kind->stock, checker->taken[i]);
    }
    return OMINO_OK;
}

static omino_status check_no_overhang(const struct checker *checker)
{
    for (int y = 0; y < checker->claim->height; y++)
        for (int x = 0; x < checker->claim->width; x++)
            if (number_at(checker->claim, x, y) && !omino_grid_cell(checker->target, x, y))
                return broken(checker,
                              "piece %" PRIu32 " overhangs the target at row %d, column %d",
                              number_at(checker->claim, x, y), y + 1, x + 1);
    return OMINO_OK;
}

/* Pieces are connected, so one that crosses colours does so between two neighbours. */
static omino_status check_colors(const struct checker *checker)
{
    const struct om_claim *claim = checker->claim;
    for (int y = 0; y < claim->height; y++)
        for (int x = 0; x < claim->width; x++) {
            uint32_t number = number_at(claim, x, y);
            int32_t color = omino_grid_color(checker->target, x, y);
            if (!number)
                continue;
            if ((number == number_at(claim, x - 1, y) &&
                 color != omino_grid_color(checker->target, x - 1, y)) ||
                (number == number_at(claim, x, y - 1) &&
                 color != omino_grid_color(checker->target, x, y - 1)))
                return broken(checker, "piece %" PRIu32 " crosses colours at row %d, column %d",
                              number, y + 1, x + 1);
            if (claim->colors && claim->colors[number] != (uint32_t)color)
                return broken(checker,
                              "piece %" PRIu32 " is #%06" PRIx32
                              ", but row %d, column %d is #%06" PRIx32,
                              number, claim->colors[number], y + 1, x + 1, (uint32_t)color);
        }
    return OMINO_OK;
}

omino_status om_check_claim(const omino_grid *target, const struct om_claim *claim,
                            const omino_pieces *pieces, bool overhang, omino_summary *summary,
                            int64_t *used, omino_error *error)
{
    int64_t taken[OM_MAX_SHAPES] = {0};
    struct checker checker = {target, claim, pieces, .used = used, .taken = taken, .error = error};
    count_errors(target, claim, summary);
    if (!tally_cells(&checker, summary))
        return om_no_memory(error);
    omino_status shapes = check_shapes(&checker);
    free(checker.tallies);
    if (claim->width != summary->width || claim->height != summary->height)
        return broken(&checker, "the tiling is %dx%d, but the target is %dx%d", claim->width,
                      claim->height, summary->width, summary->height);
    if (*claim->fault.message)
        return broken(&checker, "%s", claim->fault.message);
    OM_TRY(shapes);
    OM_TRY(check_stock(&checker));
    if (!overhang || target->colors)
        OM_TRY(check_no_overhang(&checker));
    return target->colors ? check_colors(&checker) : OMINO_OK;
}

omino_status omino_check(const omino_grid *target, const uint32_t *numbers,
                         const omino_check_options *options, int64_t *missing, int64_t *excess,
                         omino_error *error)
{
    OM_REFUSE_NULL(target, error);
    OM_REFUSE_NULL(numbers, error);
    omino_check_options settings = OMINO_CHECK_DEFAULTS;
    OM_TRY(om_take_options(&settings, sizeof settings, options, error));
    struct om_claim claim = {omino_grid_width(target), omino_grid_height(target),
                             (uint32_t *)numbers};
    omino_summary summary = {0};
    omino_pieces *pieces = om_pieces_copy(settings.pieces);
    int64_t *used =
        pieces ? om_allocate((size_t)count_colors(target) * pieces->kind_count, sizeof *used)
               : NULL;
    omino_status status =
        used ? om_check_claim(target, &claim, pieces, settings.overhang, &summary, used, error)
             : om_no_memory(error);
    free(used);
    omino_pieces_free(pieces);
    if (missing)
        *missing = summary.missing;
    if (excess)
        *excess = summary.excess;
    return status;
}
