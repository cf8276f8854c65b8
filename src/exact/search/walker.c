/* Exact cover by backtracking, on a region of any size.
 *
 * Some shape must cover the first bare cell, so trying each shape there by each of its cells misses
 * no tiling. A shape is passed over only if it does not fit, or if it cuts off a pocket whose area
 * no pieces have. The bits of a window rule out most shapes before any cell is looked at. */
#include "exact/search/walker.h"

#include "base/bits.h"
#include "problem/sizes.h"

#include <string.h>

/* A window is the 8x8 spots around a cell, as bits. Most shapes lie wholly inside it. */
enum { WINDOW_LEFT = 3, WINDOW_TOP = 3, WINDOW_CENTRE = WINDOW_LEFT + 8 * WINDOW_TOP };

/* What `bare` holds while pockets are sought. */
enum { BARE = 1, IN_THIS_POCKET, SEEN };

/* A shape, held by one of its cells. */
struct om_anchor {
    uint64_t window; /* its cells around that one */
    int32_t shape, offset;
};

/* The centre's left, right, upper and lower neighbours, as bits 0 to 3. */
static unsigned neighbours_in(uint64_t window)
{
    return (window >> (WINDOW_CENTRE - 1) & 1) | (window >> WINDOW_CENTRE & 2) |
           (window >> (WINDOW_CENTRE - 10) & 4) | (window >> (WINDOW_CENTRE + 5) & 8);
}

static uint64_t window_of_shape(const struct om_shape *shape, int held)
{
    uint64_t window = 0;
    for (int k = 0; k < shape->cell_count; k++) {
        int x = shape->cells[k].x - shape->cells[held].x + WINDOW_LEFT;
        int y = shape->cells[k].y - shape->cells[held].y + WINDOW_TOP;
        if (x >= 0 && x < 8 && y >= 0 && y < 8)
            window |= UINT64_C(1) << (x + 8 * y);
    }
    return window;
}

bool om_walker_tables_build(struct om_walker_tables *tables, struct om_region *region)
{
    size_t cells = 0;
    for (int shape = 0; shape < region->shape_count; shape++)
        cells += region->shapes[shape].size;
    tables->region = region;
    tables->pocket_limit = om_region_has_pockets(region) ? 2 * region->smallest_size : 0;
    OM_POOL_NEW(&region->pool, tables->areas, tables->pocket_limit + 1);
    for (int set = 0; set < 16; set++)
        OM_POOL_NEW(&region->pool, tables->anchors[set], cells);
    if (region->pool.failed)
        return false;
    om_piece_areas(region->pieces, region->stock, tables->pocket_limit, tables->areas);
    for (int shape = 0; shape < region->shape_count; shape++)
        for (int k = 0; k < region->shapes[shape].size; k++) {
            const struct om_shape *drawn = &region->pieces->shapes[region->shapes[shape].index];
            struct om_anchor anchor = {window_of_shape(drawn, k), shape,
                                       region->shapes[shape].offsets[k]};
            for (unsigned set = 0; set < 16; set++)
                if (!(neighbours_in(anchor.window) & ~set))
                    tables->anchors[set][tables->anchor_counts[set]++] = anchor;
        }
    return true;
}

bool om_walker_start(struct om_walker *walker, const struct om_walker_tables *tables,
                     struct om_pool *pool)
{
    const struct om_region *region = tables->region;
    size_t margin = 4 * (size_t)region->stride + 8; /* so that every window can be read */
    *walker = (struct om_walker){tables, .bare_count = region->cell_count,
                                 .owed_area = region->owed_area};
    OM_POOL_NEW(pool, walker->bare, region->spot_count + 2 * margin);
    OM_POOL_NEW(pool, walker->stock, region->pieces->piece_count);
    OM_POOL_NEW(pool, walker->queue, (2 * OM_MAX_SHAPE_CELLS + 2) * (tables->pocket_limit + 4));
    if (pool->failed)
        return false;
    walker->bare += margin;
    for (int32_t spot = 0; spot < region->spot_count; spot++)
        walker->bare[spot] = region->ranks[spot] >= 0;
    for (int piece = 0; piece < region->pieces->piece_count; piece++)
        walker->stock[piece] = region->stock[piece];
    return true;
}

/* Does a least count still ask for the next copy of the piece? */
static bool is_owed(const struct om_walker *walker, int piece)
{
    const int64_t *surplus = walker->tables->region->surplus;
    return surplus && walker->stock[piece] > surplus[piece];
}

/* A board that is full then owes nothing. */
static bool leaves_room(const struct om_walker *walker, const struct om_region_shape *shape)
{
    return walker->owed_area <=
           walker->bare_count - (is_owed(walker, shape->piece) ? 0 : shape->size);
}

bool om_walker_fits(const struct om_walker *walker, struct om_laid_shape laid)
{
    const struct om_region_shape *shape = &walker->tables->region->shapes[laid.shape];
    if (walker->stock[shape->piece] == 0 ||
        !om_region_holds(walker->tables->region, shape, laid.corner) ||
        !om_region_admits(walker->tables->region, shape, laid.corner) ||
        (walker->owed_area && !leaves_room(walker, shape)))
        return false;
    uint8_t fits = BARE;
    for (int k = 0; k < shape->size; k++)
        fits &= walker->bare[laid.corner + shape->offsets[k]];
    return fits;
}

static void set_cells(struct om_walker *walker, struct om_laid_shape laid, bool is_bare)
{
    const struct om_region_shape shape = walker->tables->region->shapes[laid.shape];
    uint8_t *corner = walker->bare + laid.corner;
    for (int k = 0; k < shape.size; k++)
        corner[shape.offsets[k]] = is_bare;
    walker->stock[shape.piece] += is_bare;
    if (is_owed(walker, shape.piece))
        walker->owed_area += is_bare ? shape.size : -shape.size;
    walker->stock[shape.piece] -= !is_bare;
    walker->bare_count += is_bare ? shape.size : -shape.size;
}

void om_walker_lay(struct om_walker *walker, struct om_laid_shape laid)
{
    set_cells(walker, laid, false);
}

void om_walker_lift(struct om_walker *walker, struct om_laid_shape laid)
{
    set_cells(walker, laid, true);
}

/* Floods from queue[0] and gives the cells reached. It stops early, and the pocket counts as open,
 * at the limit or at a cell of an earlier flood, which must have stopped early too. */
static int flood_pocket(struct om_walker *walker, int32_t *queue, const int32_t *steps,
                        bool *is_closed)
{
    uint8_t *bare = walker->bare;
    int count = 1, head = 0, limit = walker->tables->pocket_limit;
    bool is_open = false;
    bare[queue[0]] = IN_THIS_POCKET;
    for (; head < count && count <= limit && !is_open; head++)
        for (int side = 0; side < 4; side++) {
            int32_t next = queue[head] + steps[side];
            uint8_t mark = bare[next];
            is_open |= mark == SEEN;
            queue[count] = next;
            count += mark == BARE;
            bare[next] = mark + (mark == BARE);
        }
    for (int i = 0; i < count; i++)
        bare[queue[i]] = SEEN;
    *is_closed = count <= limit && !is_open;
    return count;
}

bool om_walker_is_stuck(struct om_walker *walker, struct om_laid_shape laid)
{
    const struct om_walker_tables *tables = walker->tables;
    const struct om_region_shape *shape = &tables->region->shapes[laid.shape];
    const int32_t steps[4] = {-1, 1, -tables->region->stride, tables->region->stride};
    int seen = 0;
    bool is_stuck = false;
    for (int k = 0; k < shape->size && tables->pocket_limit && !is_stuck; k++)
        for (int side = 0; side < 4 && !is_stuck; side++) {
            walker->queue[seen] = laid.corner + shape->offsets[k] + steps[side];
            if (walker->bare[walker->queue[seen]] != BARE)
                continue;
            bool is_closed;
            int area = flood_pocket(walker, walker->queue + seen, steps, &is_closed);
            is_stuck = is_closed && tables->areas[area] < 0;
            seen += area;
        }
    for (int i = 0; i < seen; i++)
        walker->bare[walker->queue[i]] = BARE;
    return is_stuck;
}

struct om_walker_choice om_walker_choice(const struct om_walker *walker, int32_t rank)
{
    while (!walker->bare[walker->tables->region->spots[rank]])
        rank++;
    return (struct om_walker_choice){rank};
}

static uint64_t bare_window(const struct om_walker *walker, int32_t spot)
{
    const uint64_t gather = UINT64_C(0x0102040810204080); /* takes byte i's low bit to bit 56 + i */
    int stride = walker->tables->region->stride;
    const uint8_t *row = walker->bare + spot - WINDOW_LEFT - WINDOW_TOP * stride;
    uint64_t window = 0;
    for (int y = 0; y < 8; y++, row += stride) {
        uint64_t bytes;
        memcpy(&bytes, row, sizeof bytes);
        if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
            bytes = __builtin_bswap64(bytes);
        window |= bytes * gather >> 56 << 8 * y;
    }
    return window;
}

bool om_walker_lay_next(struct om_walker *walker, struct om_walker_choice *choice)
{
    const struct om_walker_tables *tables = walker->tables;
    int32_t spot = tables->region->spots[choice->rank];
    uint64_t window = bare_window(walker, spot);
    const struct om_anchor *anchors = tables->anchors[neighbours_in(window)];
    int32_t count = tables->anchor_counts[neighbours_in(window)];
    for (int32_t i = choice->next_anchor; i < count; i++) {
        if (anchors[i].window & ~window)
            continue;
        struct om_laid_shape laid = {anchors[i].shape, spot - anchors[i].offset};
        if (!om_walker_fits(walker, laid))
            continue;
        om_walker_lay(walker, laid);
        if (!om_walker_is_stuck(walker, laid)) {
            *choice = (struct om_walker_choice){choice->rank, i + 1, laid};
            return true;
        }
        om_walker_lift(walker, laid);
    }
    return false;
}
