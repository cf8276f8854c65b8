/* Connected-component labelling by runs. Each row is cut into spans of target cells, and a
 * union-find joins the spans that touch from one row to the next. */
#include "problem/parts.h"

#include "base/bits.h"
#include "base/union_find.h"

#include <assert.h>
#include <string.h>

/* The columns of a word at which a row changes between empty and filled. */
static uint64_t edges_in(const omino_grid *target, int y, int word)
{
    const uint64_t *row = om_grid_row(target, y);
    uint64_t here = word < target->row_words ? row[word] : 0;
    return here ^ (here << 1 | (word ? row[word - 1] >> 63 : 0));
}

static void list_spans(struct om_parts *parts, const omino_grid *target, int y)
{
    int index = parts->row_starts[y];
    bool inside = false;
    for (int word = 0; word <= target->row_words; word++)
        for (uint64_t edges = edges_in(target, y, word); edges; edges &= edges - 1) {
            int x = 64 * word + om_lowest_bit(edges);
            if (inside)
                parts->spans[index++].right = x;
            else
                parts->spans[index] = (struct om_part_span){x, x};
            inside = !inside;
        }
}

static void join_to_row_above(struct om_parts *parts, int *links, int y)
{
    const struct om_part_span *spans = parts->spans;
    int above = parts->row_starts[y - 1], below = parts->row_starts[y];
    while (above < parts->row_starts[y] && below < parts->row_starts[y + 1]) {
        if ((spans[above].left < spans[below].right) & (spans[below].left < spans[above].right))
            parts->count -= om_unite(links, above, below);
        bool above_ends_first = spans[above].right < spans[below].right;
        above += above_ends_first;
        below += !above_ends_first;
    }
}

static bool number_parts(struct om_parts *parts, const omino_grid *target, int *links,
                         struct om_pool *pool)
{
    for (int span = 0; span < parts->count; span++)
        links[span] = span;
    for (int y = 0; y < target->height; y++) {
        list_spans(parts, target, y);
        if (y)
            join_to_row_above(parts, links, y);
    }
    if (!OM_POOL_NEW(pool, parts->parts, parts->count))
        return false;
    for (int y = 0, i = 0, numbered = 0; y < target->height; y++)
        for (; i < parts->row_starts[y + 1]; i++) {
            struct om_part_span *span = &parts->spans[i];
            span->part = links[i] == i ? numbered++ : parts->spans[links[i]].part;
            struct om_part *part = &parts->parts[span->part];
            part->size += span->right - span->left;
            part->imbalance += ((span->right ^ y) & 1) - ((span->left ^ y) & 1);
        }
    return true;
}

bool om_parts_find(struct om_parts *parts, const omino_grid *target, struct om_pool *pool)
{
    *parts = (struct om_parts){.height = target->height};
    if (!OM_POOL_NEW(pool, parts->row_starts, target->height + 1))
        return false;
    for (int y = 0; y < target->height; y++) {
        int edges = 0;
        for (int word = 0; word <= target->row_words; word++)
            edges += om_bit_count(edges_in(target, y, word));
        parts->row_starts[y + 1] = parts->row_starts[y] + edges / 2;
    }
    int span_count = parts->count = parts->row_starts[target->height];
    int *links = om_allocate(span_count, sizeof *links);
    bool found = links && OM_POOL_NEW(pool, parts->spans, span_count) &&
                 number_parts(parts, target, links, pool);
    free(links);
    return found;
}

int64_t om_parts_draw_chosen(const struct om_parts *parts, omino_grid *grid)
{
    int64_t cells = 0;
    memset(grid->words, 0, sizeof *grid->words * grid->row_words * grid->height);
    OM_FOR_EACH_SPAN (span, y, parts) {
        if (!parts->parts[span->part].chosen)
            continue;
        cells += span->right - span->left;
        for (int x = span->left; x < span->right; x = (x | 63) + 1)
            om_grid_row(grid, y)[x >> 6] |= om_low_bits(span->right - x) << (x & 63);
    }
    return cells;
}

int om_part_at(const struct om_parts *parts, int x, int y)
{
    int low = parts->row_starts[y], high = parts->row_starts[y + 1] - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (parts->spans[middle].right <= x)
            low = middle + 1;
        else
            high = middle;
    }
    assert(parts->spans[low].left <= x && x < parts->spans[low].right);
    return parts->spans[low].part;
}
