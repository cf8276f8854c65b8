/* Tests 256 anchors at once: a shape fits where the planes of wanted cells, shifted by each of its
 * cells, all have a bit. With overhang, bit-sliced counters add those bits up instead. */
#include "tile/prune/planes.h"

#include <string.h>

enum { LANES = OM_PLANE_CHUNK_WORDS, COUNTER_BITS = 9 };

typedef uint64_t lanes __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

/* Macros, because passing vectors to functions ties the ABI to the processor. */
#define AT(words) (*(lanes *)(words))

/* Bit i is the plane's bit 64 * word + i + offset. */
#define SHIFTED(plane, word, offset)                                                               \
    (AT((plane) + (word) + ((offset) >> 6)) >> ((offset)&63) |                                     \
     AT((plane) + (word) + ((offset) >> 6) + 1) << 1 << (63 - ((offset)&63)))

#define OPTION_PLANE(planes, option, word)                                                         \
    SHIFTED((planes)->anchors + (planes)->plane_of[option], word, -(planes)->offsets[option])

bool om_planes_build(struct om_planes *planes, const struct om_tile_board *board, int stride,
                     int rows, struct om_pool *pool)
{
    const struct om_catalog *catalog = board->catalog;
    int words = (stride / 64 * rows + LANES - 1) / LANES * LANES;
    int padding = (catalog->reach + 2) * stride / 64 + 2; /* zeros, for shifts to read */
    *planes = (struct om_planes){catalog, board->tuning, stride, rows, words, words + padding};
    planes->offsets = om_catalog_offsets(catalog, stride, pool);
    OM_POOL_NEW(pool, planes->plane_of, catalog->option_count);
    uint64_t **others[] = {&planes->wanted,   &planes->inside,   &planes->certain,
                           &planes->bound[0], &planes->bound[1], &planes->bound[2],
                           &planes->bound[3], &planes->open,     &planes->anchors};
    size_t other_count = sizeof others / sizeof others[0];
    uint64_t *memory;
    OM_POOL_NEW(pool, memory, (other_count + catalog->pieces->shape_count) * planes->plane_stride);
    if (pool->failed)
        return false;
    for (size_t i = 0; i < other_count; i++)
        *others[i] = memory + padding + i * planes->plane_stride;
    for (int option = 1; option < catalog->option_count; option++)
        planes->plane_of[option] = catalog->options[option].shape * planes->plane_stride;
    return true;
}

/* The bits of the word at `start` that lie in [from, to). */
static uint64_t bits_between(int start, int from, int to)
{
    return om_low_bits(OM_MAX(to - start, 0)) & ~om_low_bits(OM_MAX(from - start, 0));
}

static void copy_window(struct om_planes *planes, const omino_grid *grid, int left, int top)
{
    int reach = planes->catalog->reach, right = left + planes->stride - 1;
    int bottom = top + planes->rows;
    struct om_rectangle certain = {left > 0 ? left + reach : 0, top > 0 ? top + reach : 0,
                                   right < grid->width ? right - reach : right,
                                   bottom < grid->height ? bottom - reach : bottom};
    for (int y = top, word = 0; y < bottom; y++)
        for (int x = left; x < right; x += 64, word++) {
            bool exists = y >= 0 && y < grid->height;
            uint64_t inside = exists ? bits_between(x, 0, OM_MIN(right, grid->width)) : 0;
            planes->inside[word] = inside;
            planes->wanted[word] = exists ? om_grid_columns(grid, x, y) & inside : 0;
            planes->certain[word] =
                y >= certain.top && y < certain.bottom
                    ? planes->wanted[word] & bits_between(x, certain.left, certain.right)
                    : 0;
        }
}

/* Counts the cells that overhang in binary, one plane to a digit. The count starts so high that it
 * overflows when half of the piece overhangs, from where on the piece gains nothing. */
OM_ALWAYS_INLINE void fit_with_overhang(const struct om_planes *planes, int first, int word)
{
    int size = planes->catalog->options[first].size, too_many = (size + 1) / 2;
    int digit_count = om_bit_length(too_many);
    lanes digits[COUNTER_BITS], fits = ~(lanes){0};
    for (int d = 0; d < digit_count; d++)
        digits[d] = (lanes){0} - (uint64_t)(-too_many >> d & 1);
    for (int k = 0; k < size; k++) {
        lanes carry = ~SHIFTED(planes->wanted, word, planes->offsets[first + k]);
        for (int d = 0; d < digit_count; d++) {
            digits[d] ^= carry;
            carry &= ~digits[d];
        }
        fits &= SHIFTED(planes->inside, word, planes->offsets[first + k]) & ~carry;
    }
    AT(planes->anchors + planes->plane_of[first] + word) = fits;
}

OM_ALWAYS_INLINE void find_anchors(struct om_planes *planes, struct om_dimensions dimensions)
{
    const struct om_catalog *catalog = planes->catalog;
    for (int first = 1; first < catalog->option_count; first += catalog->options[first].size) {
        int size = OM_SIZE_OF(dimensions, &catalog->options[first]);
        for (int word = 0; word < planes->words; word += LANES) {
            if (planes->overhang) {
                fit_with_overhang(planes, first, word);
                continue;
            }
            lanes fits = ~(lanes){0};
            for (int k = 0; k < size; k++)
                fits &= SHIFTED(planes->wanted, word, planes->offsets[first + k]);
            AT(planes->anchors + planes->plane_of[first] + word) = fits;
        }
    }
}

OM_DEFINE_TUNED(tuned_find, find_anchors, struct om_planes);

void om_planes_find(struct om_planes *planes, const omino_grid *wanted, int left, int top,
                    bool overhang)
{
    copy_window(planes, wanted, left, top);
    planes->overhang = overhang;
    tuned_find[planes->tuning](planes);
}

/* Leaves in bound[side] the cells that must share a piece with their neighbour on that side. */
OM_ALWAYS_INLINE void find_bound_cells(const struct om_planes *planes)
{
    const struct om_catalog *catalog = planes->catalog;
    int words = planes->words;
    for (int side = 0; side < OM_SIDES; side++)
        memset(planes->bound[side], 0, words * sizeof(uint64_t));
    uint64_t *coverable = planes->inside; /* which has served its purpose */
    memset(coverable, 0, words * sizeof(uint64_t));
    for (int option = 1; option < catalog->option_count; option++) {
        uint64_t *avoiding[OM_SIDES];
        for (int side = 0; side < OM_SIDES; side++)
            avoiding[side] =
                om_set_has(om_options_crossing(catalog, side), option) ? NULL : planes->bound[side];
        const uint64_t *anchors = planes->anchors + planes->plane_of[option];
        int offset = -planes->offsets[option];
        for (int word = 0; word < words; word += LANES) {
            lanes cells = SHIFTED(anchors, word, offset);
            AT(coverable + word) |= cells;
            for (int side = 0; side < OM_SIDES; side++)
                if (avoiding[side])
                    AT(avoiding[side] + word) |= cells;
        }
    }
    for (int side = 0; side < OM_SIDES; side++)
        for (int word = 0; word < words; word += LANES)
            AT(planes->bound[side] + word) =
                ~AT(planes->bound[side] + word) & AT(coverable + word) & AT(planes->certain + word);
}

OM_ALWAYS_INLINE void prune_anchors(struct om_planes *planes, struct om_dimensions dimensions)
{
    (void)dimensions;
    const struct om_catalog *catalog = planes->catalog;
    int words = planes->words;
    find_bound_cells(planes);
    for (int option = 1; option < catalog->option_count; option++)
        for (int side = 0; side < OM_SIDES; side++) {
            if (om_set_has(om_options_crossing(catalog, side), option))
                continue;
            int neighbour = planes->offsets[option] + om_side_steps[side].x +
                            om_side_steps[side].y * planes->stride;
            uint64_t *anchors = planes->anchors + planes->plane_of[option];
            const uint64_t *bound = planes->bound[side ^ 1];
            for (int word = 0; word < words; word += LANES)
                AT(anchors + word) &= ~SHIFTED(bound, word, neighbour);
        }
}

OM_DEFINE_TUNED(tuned_prune, prune_anchors, struct om_planes);

void om_planes_prune(struct om_planes *planes)
{
    tuned_prune[planes->tuning](planes);
}

/* Transposes a 64x64 bit matrix in each lane, by swapping ever smaller blocks. */
OM_ALWAYS_INLINE void transpose(lanes *rows)
{
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (int half = 32; half; half /= 2, mask ^= mask << half)
        for (int start = 0; start < 64; start += 2 * half)
            for (int i = start; i < start + half; i++) {
                lanes swapped = (rows[i] >> half ^ rows[i + half]) & mask;
                rows[i] ^= swapped << half;
                rows[i + half] ^= swapped;
            }
}

OM_ALWAYS_INLINE void read_sets(struct om_planes *planes, struct om_dimensions dimensions)
{
    int option_count = planes->catalog->option_count, word = planes->word;
    uint64_t *sets = planes->sets;
    lanes once = {0}, twice = {0};
    for (int w = 0; w < dimensions.words; w++) {
        lanes rows[64];
        for (int i = 0, option = 64 * w; i < 64; i++, option++)
            if (option != OM_BARE && option < option_count) {
                rows[i] = OPTION_PLANE(planes, option, word);
                twice |= once & rows[i];
                once |= rows[i];
            } else {
                rows[i] = (lanes){0};
            }
        transpose(rows);
        for (int lane = 0; lane < LANES; lane++)
            for (int i = 0; i < 64; i++)
                sets[(size_t)(64 * lane + i) * dimensions.words + w] = rows[i][lane];
    }
    AT(planes->open + word) = twice;
}

OM_DEFINE_TUNED(tuned_read, read_sets, struct om_planes);

void om_planes_read(struct om_planes *planes, int word, uint64_t *sets)
{
    planes->word = word;
    planes->sets = sets;
    tuned_read[planes->tuning](planes);
}
