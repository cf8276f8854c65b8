#include "shape/pieces.h"

#include "base/bits.h"
#include "base/memory.h"
#include "shape/tetrominoes.h"

#include <stdio.h>
#include <string.h>

omino_pieces *om_pieces_new(void)
{
    return om_allocate(1, sizeof(omino_pieces));
}

omino_pieces *om_pieces_tetrominoes(void)
{
    omino_pieces *pieces = om_pieces_new();
    for (int i = 0; pieces && i < OM_TETROMINOES; i++) {
        struct om_shape north = om_shape_from_drawing(om_tetromino(i)->drawing);
        struct om_shape turns[OM_MAX_ORIENTATIONS];
        int count = om_shape_orientations(&north, OM_TURNS, turns);
        if (!om_pieces_add(pieces, om_tetromino(i)->name, OM_UNLIMITED, OM_TURNS, turns, count)) {
            omino_pieces_free(pieces);
            return NULL;
        }
    }
    return pieces;
}

omino_pieces *om_pieces_copy(const omino_pieces *pieces)
{
    if (!pieces)
        return om_pieces_tetrominoes();
    omino_pieces *copy = om_duplicate(pieces, 1, sizeof *pieces);
    if (!copy)
        return NULL;
    copy->pieces = om_duplicate(pieces->pieces, pieces->piece_count, sizeof *pieces->pieces);
    copy->shapes = om_duplicate(pieces->shapes, pieces->shape_count, sizeof *pieces->shapes);
    copy->piece_of_shape = om_duplicate(pieces->piece_of_shape, pieces->shape_count, sizeof(int));
    copy->kinds = om_duplicate(pieces->kinds, pieces->kind_count, sizeof *pieces->kinds);
    if (copy->pieces && copy->kinds && copy->shapes && copy->piece_of_shape)
        return copy;
    omino_pieces_free(copy);
    return NULL;
}

static bool extend(void *array_address, size_t count, size_t added, size_t item_size)
{
    size_t capacity = 0;
    return om_grow(array_address, &capacity, count + added, item_size);
}

bool om_pieces_add(omino_pieces *pieces, const char *name, int64_t stock, enum om_moves moves,
                   const struct om_shape *shapes, int shape_count)
{
    if (!extend(&pieces->pieces, pieces->piece_count, 1, sizeof *pieces->pieces) ||
        !extend(&pieces->shapes, pieces->shape_count, shape_count, sizeof *pieces->shapes) ||
        !extend(&pieces->piece_of_shape, pieces->shape_count, shape_count, sizeof(int)))
        return false;
    pieces->pieces[pieces->piece_count] =
        (struct om_piece){.moves = moves,
                          .joins_at_corners = !om_shape_is_connected(shapes, false),
                          .first_shape = pieces->shape_count,
                          .shape_count = shape_count,
                          .first_kind = pieces->kind_count};
    for (int i = 0; i < shape_count; i++) {
        pieces->shapes[pieces->shape_count] = shapes[i];
        pieces->piece_of_shape[pieces->shape_count++] = pieces->piece_count;
    }
    return om_pieces_add_kind(pieces, pieces->piece_count++, name, stock);
}

bool om_pieces_add_kind(omino_pieces *pieces, int piece, const char *name, int64_t stock)
{
    if (!extend(&pieces->kinds, pieces->kind_count, 1, sizeof *pieces->kinds))
        return false;
    int index = pieces->pieces[piece].first_kind + pieces->pieces[piece].kind_count++;
    struct om_kind *kind = &pieces->kinds[index];
    memmove(kind + 1, kind, (pieces->kind_count++ - index) * sizeof *kind);
    for (int later = piece + 1; later < pieces->piece_count; later++)
        pieces->pieces[later].first_kind++;
    *kind = (struct om_kind){.price = OMINO_PRICE_UNIT, .piece = piece};
    snprintf(kind->name, sizeof kind->name, "%s", name);
    om_pieces_add_stock(pieces, kind, stock);
    return true;
}

static int64_t add_stocks(int64_t a, int64_t b)
{
    return a == OM_UNLIMITED || b == OM_UNLIMITED ? OM_UNLIMITED
                                                  : OM_MIN(a + b, (INT64_C(1) << 53) - 1);
}

void om_pieces_add_stock(omino_pieces *pieces, struct om_kind *kind, int64_t stock)
{
    kind->stock = add_stocks(kind->stock, stock);
    pieces->pieces[kind->piece].stock = add_stocks(pieces->pieces[kind->piece].stock, stock);
}

int om_cells_of_all_shapes(const omino_pieces *pieces)
{
    int cells = 0;
    for (int shape = 0; shape < pieces->shape_count; shape++)
        cells += pieces->shapes[shape].cell_count;
    return cells;
}

int64_t om_least_count(const omino_pieces *pieces, int piece)
{
    const struct om_piece *it = &pieces->pieces[piece];
    int64_t least = 0;
    for (int kind = it->first_kind; kind < it->first_kind + it->kind_count; kind++)
        least += OM_MIN(pieces->kinds[kind].least, INT32_MAX);
    return least;
}

int64_t om_least_area(const omino_pieces *pieces)
{
    int64_t area = 0;
    for (int piece = 0; piece < pieces->piece_count; piece++)
        area += om_least_count(pieces, piece) * om_piece_size(pieces, piece);
    return area;
}

bool om_has_corner_joins(const omino_pieces *pieces)
{
    for (const struct om_piece *it = pieces->pieces; it < pieces->pieces + pieces->piece_count;
         it++)
        if (it->stock && it->joins_at_corners)
            return true;
    return false;
}

void om_pieces_add_up_stock(omino_pieces *pieces)
{
    for (int piece = 0; piece < pieces->piece_count; piece++)
        pieces->pieces[piece].stock = 0;
    for (const struct om_kind *kind = pieces->kinds; kind < pieces->kinds + pieces->kind_count;
         kind++)
        pieces->pieces[kind->piece].stock =
            add_stocks(pieces->pieces[kind->piece].stock, kind->stock);
}

int om_next_kind(const omino_pieces *pieces, int piece, const int64_t *taken)
{
    const struct om_kind *kinds = pieces->kinds;
    int first = pieces->pieces[piece].first_kind, end = first + pieces->pieces[piece].kind_count;
    int cheapest = -1;
    for (int kind = first; kind < end; kind++) {
        if (taken[kind] >= kinds[kind].stock)
            continue;
        if (taken[kind] < kinds[kind].least)
            return kind;
        cheapest = cheapest < 0 || kinds[kind].price < kinds[cheapest].price ? kind : cheapest;
    }
    return cheapest < 0 ? end - 1 : cheapest;
}

int om_pieces_find_shape(const omino_pieces *pieces, const struct om_shape *shape)
{
    for (int i = 0; i < pieces->shape_count; i++)
        if (om_shape_equal(&pieces->shapes[i], shape))
            return i;
    return -1;
}

int om_pieces_find_kind(const omino_pieces *pieces, const char *name)
{
    for (int i = 0; i < pieces->kind_count; i++)
        if (strcmp(pieces->kinds[i].name, name) == 0)
            return i;
    return -1;
}

void om_pieces_make_names_distinct(omino_pieces *pieces)
{
    for (int i = 0; i < pieces->kind_count; i++) {
        char *name = pieces->kinds[i].name;
        size_t kept = OM_MIN(strlen(name), OM_MAX_NAME - 16);
        while ((name[kept] & 0xc0) == 0x80)
            kept--;
        for (int copy = 2; om_pieces_find_kind(pieces, name) < i; copy++)
            snprintf(name + kept, 16, "-%d", copy);
    }
}

omino_pieces *om_pieces_without(const omino_pieces *all, const bool *shapes_out,
                                const bool *kinds_out)
{
    omino_pieces *kept = om_pieces_new();
    bool added = kept;
    for (int i = 0, latest = -1; added && i < all->kind_count; i++) {
        const struct om_kind *kind = &all->kinds[i];
        const struct om_piece *piece = &all->pieces[kind->piece];
        struct om_shape shapes[OM_MAX_ORIENTATIONS];
        int count = 0;
        for (int k = piece->first_shape; k < piece->first_shape + piece->shape_count; k++)
            if (!shapes_out[k])
                shapes[count++] = all->shapes[k];
        if (!count || kinds_out[i])
            continue;
        added = kind->piece == latest
                    ? om_pieces_add_kind(kept, kept->piece_count - 1, kind->name, kind->stock)
                    : om_pieces_add(kept, kind->name, kind->stock, piece->moves, shapes, count);
        latest = kind->piece;
        if (added) {
            kept->kinds[kept->kind_count - 1] = *kind;
            kept->kinds[kept->kind_count - 1].piece = kept->piece_count - 1;
        }
    }
    if (!added)
        omino_pieces_free(kept);
    return added ? kept : NULL;
}

void omino_pieces_free(omino_pieces *pieces)
{
    if (!pieces)
        return;
    free(pieces->pieces);
    free(pieces->shapes);
    free(pieces->kinds);
    free(pieces->piece_of_shape);
    free(pieces);
}
