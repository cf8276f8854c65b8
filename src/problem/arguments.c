/* Each argument gives a number of errors that every cover has, or 0, and puts its case in words.
 *
 * Most of them count what a perfect tiling covers, and take that to be the target. An optional cell
 * breaks this, and they would then prove what is false. Walls, least counts and laid pieces only
 * take covers away, and prices only rank them, so no bound on the errors suffers from those.
 * A piece that joins at a corner may lie on two parts. */
#include "problem/arguments.h"

#include "base/bits.h"
#include "base/error.h"
#include "problem/fit.h"
#include "problem/moments.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { FITS_PER_STEP = 64 };

OM_PRINTF(2) static void say(char *reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, OM_REASON_SIZE, format, arguments);
    va_end(arguments);
}

static const char *cells_word(int64_t count)
{
    return count == 1 ? "cell" : "cells";
}

/* As the user counts it. */
static int row_number(const struct om_facts *facts, int y)
{
    int layer_rows = facts->problem->target->layer_rows;
    return 1 + (layer_rows ? y % layer_rows : y);
}

static int64_t argue_from_shortage(const struct om_facts *facts, char *reason)
{
    int64_t area = facts->sizes.stock_area;
    bool is_whole = !facts->problem->optional && !om_grid_count(facts->problem->walls);
    if (!area && facts->has_misfits)
        say(reason, "no piece fits the target");
    else
        say(reason, "the pieces %shave %" PRId64 " %s in all, and %s %" PRId64 "%s",
            facts->has_misfits ? "that fit " : "", area, cells_word(area),
            is_whole ? "the target has" : "there are", facts->cells,
            is_whole ? "" : " left to cover");
    return OM_MAX(facts->cells - area, 0);
}

/* Completes "N cells is ...". */
static void describe_size(const struct om_facts *facts, int64_t cells, char *text)
{
    if (cells % facts->sizes.gcd)
        say(text, "not a multiple of %d", facts->sizes.gcd);
    else
        say(text, "not a sum of the %s",
            facts->has_misfits ? "sizes of the pieces that fit" : "pieces' sizes");
}

static int64_t argue_from_area(const struct om_facts *facts, char *reason)
{
    char what[OM_REASON_SIZE];
    describe_size(facts, facts->cells, what);
    say(reason, "%" PRId64 " %s is %s", facts->cells, cells_word(facts->cells), what);
    return !om_sizes_allow(&facts->sizes, facts->cells);
}

/* Pieces are connected, so a perfect tiling covers each part by itself. */
static int64_t argue_from_parts(const struct om_facts *facts, char *reason)
{
    int next = 0; /* parts are numbered in the order of their first spans */
    OM_FOR_EACH_SPAN (span, y, &facts->parts) {
        if (span->part != next)
            continue;
        int cells = facts->parts.parts[next++].size;
        if (om_sizes_allow(&facts->sizes, cells))
            continue;
        char what[OM_REASON_SIZE];
        describe_size(facts, cells, what);
        say(reason, "the part at column %d, row %d has %d %s, which is %s", span->left + 1,
            row_number(facts, y), cells, cells_word(cells), what);
        return 1;
    }
    return 0;
}

/* Such a cell is an error, or lies under a piece that has one. */
bool om_argue_from_cell(const struct om_facts *facts, int x, int y, char reason[OM_REASON_SIZE])
{
    if (om_can_cover(facts->problem, x, y))
        return false;
    say(reason, "no piece fits inside the target at column %d, row %d", x + 1,
        row_number(facts, y));
    return true;
}

static int64_t argue_from_cells(const struct om_facts *facts, char *reason)
{
    OM_FOR_EACH_SPAN (span, y, &facts->parts)
        for (int x = span->left; x < span->right; x++)
            if (om_argue_from_cell(facts, x, y, reason))
                return 1;
    return 0;
}

static uint64_t steps_for_cells(const struct om_facts *facts)
{
    return (uint64_t)facts->cells * om_cells_of_all_shapes(facts->problem->pieces) / FITS_PER_STEP;
}

static int64_t argue_from_colours(const struct om_facts *facts, char *reason)
{
    static const char *const patterns[OM_PATTERNS] = {"diagonal", "diagonal", "column", "row",
                                                      "row and column"};
    const struct om_problem *problem = facts->problem;
    struct om_imbalance it =
        om_worst_imbalance(&facts->colourings, problem->target, problem->overhang);
    if (problem->target->layer_rows) { /* each layer has its own marking, so none is named */
        say(reason, "a colouring shows that the pieces cannot add up to the areas of one colour");
        return it.errors;
    }
    char marking[OM_REASON_SIZE] = "mark one colour of a chessboard";
    if (it.period > 2 || it.pattern > OM_ANTIDIAGONALS)
        say(marking, "mark %sthe cells that lie on one %s in every %d",
            it.marks_others ? "all but " : "", patterns[it.pattern], it.period);
    say(reason,
        "%s: the target has %" PRId64 " marked %s and %" PRId64
        " unmarked, but a piece has at most %d marked in every %d",
        marking, it.marked, cells_word(it.marked), it.unmarked, it.quota.most, it.quota.of);
    return it.errors;
}

/* The surplus of one part may hide the lack of another from argue_from_colours(). */
static int64_t argue_from_chessboard(const struct om_facts *facts, char *reason)
{
    struct om_marked_share quota = facts->colourings.quotas[2][OM_DIAGONALS][0];
    int next = 0;
    if (2 * quota.most != quota.of)
        return 0;
    OM_FOR_EACH_SPAN (span, y, &facts->parts) {
        if (span->part != next || !facts->parts.parts[next++].imbalance)
            continue;
        say(reason,
            "on a chessboard each piece covers both colours equally, but the part at column %d, "
            "row %d does not",
            span->left + 1, row_number(facts, y));
        return 1;
    }
    return 0;
}

static int64_t argue_from_moments(const struct om_facts *facts, char *reason)
{
    say(reason, "colouring the cells in stripes shows that the pieces cannot add up to the target");
    return !om_moments_agree(facts->problem->target, facts->problem->pieces, facts->stock);
}

static uint64_t steps_for_moments(const struct om_facts *facts)
{
    return om_moments_steps(facts->cells, facts->problem->pieces, facts->stock);
}

bool om_argue_from_least_counts(const struct om_problem *problem, char reason[OM_REASON_SIZE])
{
    const omino_pieces *pieces = problem->pieces;
    int64_t area = om_least_area(pieces), room = area ? om_usable_cells(problem) : 0;
    if (area > room) {
        say(reason, "the pieces to be laid have %s%" PRId64 " %s, and there is room for %" PRId64,
            area >= INT32_MAX ? "over " : "", OM_MIN(area, INT32_MAX), cells_word(area), room);
        return true;
    }
    for (int piece = 0; piece < pieces->piece_count && area; piece++)
        if (om_least_count(pieces, piece) && !om_fits_anywhere(problem, piece)) {
            say(reason, "%s fits nowhere", om_piece_name(pieces, piece));
            return true;
        }
    return false;
}

/* Those that are simplest to follow come first. */
static const struct argument {
    int64_t (*argue)(const struct om_facts *facts, char *reason);
    unsigned fails_with;                             /* the features that make it unsound */
    uint64_t (*steps)(const struct om_facts *facts); /* NULL if the facts have done the work */
} arguments[] = {
    {argue_from_shortage},
    {argue_from_area, .fails_with = OM_OPTIONAL_CELLS},
    {argue_from_parts, .fails_with = OM_OPTIONAL_CELLS | OM_CORNER_JOINS},
    {argue_from_cells, .steps = steps_for_cells},
    {argue_from_colours, .fails_with = OM_OPTIONAL_CELLS},
    {argue_from_chessboard, .fails_with = OM_OPTIONAL_CELLS | OM_CORNER_JOINS},
    {argue_from_moments, .fails_with = OM_OPTIONAL_CELLS, .steps = steps_for_moments},
};

uint64_t om_argue(const struct om_facts *facts, uint64_t steps, struct om_proof *proof)
{
    unsigned features = om_problem_features(facts->problem);
    uint64_t taken = 0;
    if (!proof->tried && om_argue_from_least_counts(facts->problem, proof->reason)) {
        proof->is_impossible = true;
        proof->errors = 1;
        return 0;
    }
    for (size_t i = 0; i < OM_LENGTH(arguments); i++) {
        const struct argument *argument = &arguments[i];
        uint64_t needed = argument->steps ? argument->steps(facts) : 0;
        bool is_needless =
            argument->steps && (*proof->reason || proof->spare); /* these prove only one error */
        if (proof->tried >> i & 1 || features & argument->fails_with || needed > steps ||
            is_needless)
            continue;
        char reason[OM_REASON_SIZE];
        int64_t errors = argument->argue(facts, reason);
        if (errors > proof->spare && !*proof->reason)
            say(proof->reason, "%s", reason);
        proof->errors = OM_MAX(proof->errors, errors);
        proof->tried |= 1U << i;
        taken += needed;
    }
    proof->errors = om_round_bound(facts, proof->errors);
    return taken;
}
