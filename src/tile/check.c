/* Recounts a tiling from its grid of numbers. It shares no code with the solvers, or with what
 * sums up their results, so that one fault cannot hide itself.
 *
 * A number is one allowed piece exactly if some allowed shape, laid with its first cell on the
 * number's first cell, covers only that number and has as many cells as the number has. */
#include "tile/check.h"

#include "base/memory.h"
#include "base/options.h"
#include "shape/packing.h"
#include "shape/tetrominoes.h"
#include "shape/tiling.h"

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

/* Has the cell none of its own number above it or to its left? A piece's first cell has none. */
static bool is_corner(const struct om_claim *claim, int x, int y)
{
    uint32_t number = number_at(claim, x, y);
    return number && number != number_at(claim, x - 1, y) && number != number_at(claim, x, y - 1);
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
    size_t corners = 0;
    for (int y = 0; y < claim->height; y++)
        for (int x = 0; x < claim->width; x++) {
            uint32_t number = number_at(claim, x, y);
            checker->highest = number > checker->highest ? number : checker->highest;
            corners += is_corner(claim, x, y);
        }
    checker->slots = 2 * corners + 1;
    checker->tallies = om_allocate(checker->slots, sizeof *checker->tallies);
    for (size_t i = 0; checker->tallies && i < (size_t)claim->width * claim->height; i++)
        if (claim->numbers[i])
            summary->pieces += tally_of(checker, claim->numbers[i])->cells++ == 0;
    return checker->tallies;
}

static bool may_be_covered(const omino_grid *target, int x, int y)
{
    return omino_grid_cell(target, x, y) ||
           (target->optional && omino_grid_cell(target->optional, x, y));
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
            summary->excess += covered && !may_be_covered(target, x, y);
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

/* The piece whose first cell is (x, y). False if no allowed shape has just its cells from there. */
static bool find_piece(const struct checker *checker, int x, int y, struct om_placement *at)
{
    const omino_pieces *pieces = checker->pieces;
    uint32_t number = number_at(checker->claim, x, y), cells = tally_of(checker, number)->cells;
    for (int i = 0; i < pieces->shape_count; i++) {
        const struct om_shape *shape = &pieces->shapes[i];
        if ((uint32_t)shape->cell_count == cells && lies_at(checker->claim, shape, x, y)) {
            *at = om_named_placement(pieces, x - shape->cells[0].x, y, i,
                                     om_name_of_number(checker->claim, number));
            return true;
        }
    }
    return false;
}

/* The other copies are shared out among what these leave. */
static void take_named_copies(const struct checker *checker)
{
    const struct om_claim *claim = checker->claim;
    struct om_placement at;
    for (int y = 0; claim->names && y < claim->height; y++)
        for (int x = 0; x < claim->width; x++)
            if (is_corner(claim, x, y) && find_piece(checker, x, y, &at) && at.keeps_kind)
                checker->taken[om_kind_of(checker->pieces, at)]++;
}

static int take_kind(const struct checker *checker, struct om_placement at)
{
    const omino_pieces *pieces = checker->pieces;
    if (at.keeps_kind)
        return om_kind_of(pieces, at);
    int kind = om_next_kind(pieces, pieces->piece_of_shape[at.shape], checker->taken);
    checker->taken[kind]++;
    return kind;
}

/* NULL if the piece whose first cell is (x, y) is sound. */
static const char *find_fault(const struct checker *checker, int x, int y)
{
    const omino_pieces *pieces = checker->pieces;
    struct om_placement at;
    if (!find_piece(checker, x, y, &at))
        return "is not an allowed shape";
    int color = omino_grid_cell(checker->target, x, y) ? om_grid_color(checker->target, x, y) : 0;
    checker->used[color * pieces->kind_count + take_kind(checker, at)]++;
    return checker->claim->shape_ids && !has_its_id(checker->claim, &pieces->shapes[at.shape], x, y)
               ? "does not have the shape that its shape id names"
               : NULL;
}

/* It goes on past the first fault, so that `used` is complete. */
static omino_status check_shapes(const struct checker *checker)
{
    omino_status status = OMINO_OK;
    take_named_copies(checker);
    for (int y = 0; y < checker->claim->height; y++)
        for (int x = 0; x < checker->claim->width; x++) {
            uint32_t number = number_at(checker->claim, x, y);
            struct tally *tally = number ? tally_of(checker, number) : NULL;
            if (!tally || !tally->cells)
                continue;
            const char *fault = find_fault(checker, x, y);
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
        if (checker->taken[i] < kind->least)
            return broken(checker, "%s must lie %s%" PRId64 " time%s, but the tiling uses %" PRId64,
                          kind->name, kind->least < kind->stock ? "at least " : "", kind->least,
                          kind->least == 1 ? "" : "s", checker->taken[i]);
    }
    return OMINO_OK;
}

static omino_status check_no_overhang(const struct checker *checker)
{
    for (int y = 0; y < checker->claim->height; y++)
        for (int x = 0; x < checker->claim->width; x++)
            if (number_at(checker->claim, x, y) && !may_be_covered(checker->target, x, y))
                return broken(checker,
                              "piece %" PRIu32 " overhangs the target at row %d, column %d",
                              number_at(checker->claim, x, y), y + 1, x + 1);
    return OMINO_OK;
}

static omino_status check_none_missing(const struct checker *checker)
{
    for (int y = 0; y < checker->claim->height; y++)
        for (int x = 0; x < checker->claim->width; x++)
            if (!number_at(checker->claim, x, y) && omino_grid_cell(checker->target, x, y))
                return broken(checker, "the cell at row %d, column %d must be covered", y + 1,
                              x + 1);
    return OMINO_OK;
}

/* It comes before the shapes are judged, which spends the tallies. */
static omino_status check_start(const struct checker *checker, const omino_tiling *start)
{
    for (int64_t i = 0; start && i < start->summary.pieces; i++) {
        struct om_placement at = start->placements[i];
        const struct om_shape *shape = &start->pieces->shapes[at.shape];
        int x = at.x + shape->cells[0].x;
        uint32_t number = number_at(checker->claim, x, at.y);
        if (!number || !lies_at(checker->claim, shape, x, at.y) ||
            tally_of(checker, number)->cells != (uint32_t)shape->cell_count)
            return broken(checker, "it lacks the start's piece at row %d, column %d", at.y + 1,
                          x + 1);
    }
    return OMINO_OK;
}

/* A mosaic's pieces join at their edges, so one that crosses colours does so between two
 * neighbours. */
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

static omino_status check_rules(const omino_grid *target, const struct om_claim *claim,
                                const omino_check_options *options, omino_summary *summary,
                                int64_t *used, omino_error *error)
{
    int64_t taken[OM_MAX_SHAPES] = {0};
    const omino_pieces *pieces = options->pieces;
    struct checker checker = {target, claim, pieces, .used = used, .taken = taken, .error = error};
    count_errors(target, claim, summary);
    if (!tally_cells(&checker, summary))
        return om_no_memory(error);
    omino_status start = check_start(&checker, options->start), shapes = check_shapes(&checker);
    free(checker.tallies);
    for (int kind = 0; kind < pieces->kind_count; kind++)
        summary->price += taken[kind] * pieces->kinds[kind].price;
    if (claim->width != summary->width || claim->height != summary->height)
        return broken(&checker, "the tiling is %dx%d, but the target is %dx%d", claim->width,
                      claim->height, summary->width, summary->height);
    if (*claim->fault.message)
        return broken(&checker, "%s", claim->fault.message);
    OM_TRY(shapes);
    OM_TRY(start);
    OM_TRY(check_stock(&checker));
    if (options->flags)
        OM_TRY(check_none_missing(&checker));
    if (!options->overhang || options->flags || target->colors)
        OM_TRY(check_no_overhang(&checker));
    return target->colors ? check_colors(&checker) : OMINO_OK;
}

omino_status om_check_claim(const omino_grid *target, const struct om_claim *claim,
                            const omino_check_options *options, omino_summary *summary,
                            int64_t *used, omino_error *error)
{
    if (options->flags > (OMINO_CHECK_PACKING | OMINO_CHECK_SELECTION))
        return om_bad_input(error, "this library does not know all of the check's flags");
    if (target->colors && (options->flags || om_has_corner_joins(options->pieces)))
        return om_bad_input(error, options->flags
                                       ? "a mosaic is no packing"
                                       : "a mosaic cannot have pieces that join at corners");
    if (!options->flags)
        return check_rules(target, claim, options, summary, used, error);
    omino_check_options rules = *options;
    omino_grid *cells = om_target_for_packing(target);
    omino_pieces *copies =
        om_pieces_for_packing(options->pieces, !(options->flags & OMINO_CHECK_SELECTION));
    rules.pieces = copies;
    omino_status status = cells && copies ? check_rules(cells, claim, &rules, summary, used, error)
                                          : om_no_memory(error);
    summary->target_cells += cells ? om_grid_count(cells->optional) : 0;
    omino_pieces_free(copies);
    omino_grid_free(cells);
    return status;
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
    settings.pieces = pieces;
    omino_status status = used ? om_check_claim(target, &claim, &settings, &summary, used, error)
                               : om_no_memory(error);
    free(used);
    omino_pieces_free(pieces);
    if (missing)
        *missing = summary.missing;
    if (excess)
        *excess = summary.excess;
    return status;
}
