#include "shape/packing.h"

omino_grid *om_target_for_packing(const omino_grid *target)
{
    omino_grid *must;
    if (om_grid_new_empty(target->width, target->height, &must, NULL) != OMINO_OK)
        return NULL;
    if (!(must->optional = om_grid_union(target, target->optional))) {
        omino_grid_free(must);
        return NULL;
    }
    for (size_t i = 0; target->required && i < (size_t)must->row_words * must->height; i++) {
        must->words[i] = target->required->words[i];
        must->optional->words[i] &= ~must->words[i];
    }
    return must;
}

omino_pieces *om_pieces_for_packing(const omino_pieces *pieces, bool takes_all)
{
    omino_pieces *copy = om_pieces_copy(pieces);
    if (!copy)
        return NULL;
    for (struct om_kind *kind = copy->kinds; kind < copy->kinds + copy->kind_count; kind++) {
        if (kind->has_range)
            continue;
        kind->stock = kind->stock == OM_UNLIMITED ? 1 : kind->stock;
        kind->least = takes_all ? kind->stock : 0;
    }
    om_pieces_add_up_stock(copy);
    return copy;
}

omino_pieces *om_pieces_with_copies(const omino_pieces *pieces, const int64_t *copies)
{
    omino_pieces *copy = om_pieces_copy(pieces);
    if (!copy)
        return NULL;
    for (int index = 0; index < copy->kind_count; index++) {
        struct om_kind *kind = &copy->kinds[index];
        kind->stock = copy->pieces[kind->piece].first_kind == index ? copies[kind->piece] : 0;
        kind->least = 0;
    }
    om_pieces_add_up_stock(copy);
    return copy;
}

void om_hide_prices(omino_pieces *pieces)
{
    for (int kind = 0; kind < pieces->kind_count; kind++)
        pieces->kinds[kind].price = OMINO_PRICE_UNIT;
}
