/* Shows the chain of a node on the board, as flags, and lists its holes. */
#ifndef OM_TILE_COVER_SEARCH_CHAIN_H
#define OM_TILE_COVER_SEARCH_CHAIN_H

#include "tile/cover/search_state.h"

OM_ALWAYS_INLINE void toggle_lifted(const struct om_tile_board *board, int cell,
                                    struct kernel kernel)
{
    struct om_footprint piece = om_piece_on(board, cell);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++)
        board->cells[piece.anchor + piece.offsets[k]].flags ^= OM_LIFTED;
}

static inline void restock(struct om_augmenter *search, int option, int copies)
{
    om_restock(search->board, search->stock, option, copies);
}

/* `lifted` is a stack of a cell of each lifted piece, with NO_NODE before those of each move. */
OM_ALWAYS_INLINE void do_move(struct om_augmenter *search, const struct node *node,
                              struct kernel kernel)
{
    const struct om_tile_board *board = search->board;
    search->lifted[search->lifted_count++] = NO_NODE;
    board->cells[node->cell].flags |= OM_LOCKED;
    if (node->option == OM_BARE)
        return;
    restock(search, node->option, -1);
    struct om_footprint piece = om_footprint_of(board, node->cell, node->option);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++) {
        int cell = piece.anchor + piece.offsets[k];
        struct om_tile_cell *it = &board->cells[cell];
        it->flags |= OM_LOCKED;
        if (it->option != OM_BARE && !(it->flags & OM_LIFTED)) {
            toggle_lifted(board, cell, kernel);
            restock(search, it->option, 1);
            search->lifted[search->lifted_count++] = cell;
        }
    }
}

OM_ALWAYS_INLINE void undo_move(struct om_augmenter *search, const struct node *node,
                                struct kernel kernel)
{
    const struct om_tile_board *board = search->board;
    for (int cell; (cell = search->lifted[--search->lifted_count]) != NO_NODE;) {
        toggle_lifted(board, cell, kernel);
        restock(search, board->cells[cell].option, -1);
    }
    board->cells[node->cell].flags &= ~OM_LOCKED;
    if (node->option == OM_BARE)
        return;
    restock(search, node->option, 1);
    struct om_footprint piece = om_footprint_of(board, node->cell, node->option);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++)
        board->cells[piece.anchor + piece.offsets[k]].flags &= ~OM_LOCKED;
}

/* Undoes moves up to the common ancestor, and then does those down to the goal. */
OM_ALWAYS_INLINE void go_to(struct om_augmenter *search, int goal, struct kernel kernel)
{
    const struct node *nodes = search->nodes;
    int from = search->current, to = goal, length = 0;
    while (from != to)
        if (nodes[from].depth >= nodes[to].depth) {
            undo_move(search, &nodes[from], kernel);
            from = nodes[from].parent;
        } else {
            search->route[length++] = to;
            to = nodes[to].parent;
        }
    while (length)
        do_move(search, &nodes[search->route[--length]], kernel);
    search->current = goal;
}

OM_ALWAYS_INLINE void add_hole(struct om_augmenter *search, int cell)
{
    search->hole_lists[search->hole_count] = cell;
    search->hole_count += (search->board->cells[cell].flags & (OM_DUE | OM_LOCKED)) == OM_DUE;
}

OM_ALWAYS_INLINE void add_holes_of_piece(struct om_augmenter *search, int cell,
                                         struct kernel kernel)
{
    struct om_footprint piece = om_piece_on(search->board, cell);
#pragma GCC unroll 4
    for (int k = 0, size = OM_SIZE_OF(kernel, &piece); k < size; k++)
        add_hole(search, piece.anchor + piece.offsets[k]);
}

/* Lists the current node's holes: what is left of its parent's, and of what its move lifted. */
OM_ALWAYS_INLINE bool list_holes(struct om_augmenter *search, struct kernel kernel)
{
    struct node *node = &search->nodes[search->current];
    if (!OM_RESERVE(search->hole_lists, search->hole_capacity,
                    search->hole_count + node->hole_count + 1))
        return false;
    const struct node *parent = &search->nodes[node->parent];
    node->holes_at = (int)search->hole_count;
    for (int i = 0; i < parent->hole_count; i++)
        add_hole(search, search->hole_lists[parent->holes_at + i]);
    for (size_t i = search->lifted_count - 1; search->lifted[i] != NO_NODE; i--)
        add_holes_of_piece(search, search->lifted[i], kernel);
    return true;
}

#endif
