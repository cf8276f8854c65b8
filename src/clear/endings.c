#include "clear/endings.h"

#include "base/error.h"
#include "base/random.h"

#define PLENTY (UINT64_C(0x01010101010101) * OM_PC_MAX_PIECES)

struct finder {
    struct om_pc_search *search;
    const struct om_pc_field *field;
    struct om_ending_table *table;
};

/* A bit for each piece that has a part among the cells. */
static unsigned pieces_that_fit(const struct om_pc_field *field, uint64_t empty)
{
    unsigned pieces = 0;
    for (uint64_t rest = empty; om_bit_count(rest) >= OM_PIECE_CELLS; rest &= rest - 1) {
        const uint32_t *first = &field->first_part[om_lowest_bit(rest)];
        for (uint32_t i = first[0]; i < first[1]; i++)
            pieces |= (unsigned)!(field->parts[i].cells & ~empty) << field->parts[i].piece;
    }
    return pieces;
}

static void add_orders(const struct finder *it, const struct om_pc_position *position,
                       uint64_t *orders);

/* It is valid until the next call. */
static const uint64_t *orders_after(const struct finder *it, const struct om_pc_position *position,
                                    struct om_pose placement)
{
    uint64_t empty = position->empty & ~om_pc_cells(it->field, position, placement);
    struct om_ending_entry *entry =
        &it->table->entries[om_hash(empty) % OM_LENGTH(it->table->entries)];
    if (entry->empty == empty && empty)
        return entry->orders;
    struct om_ending_entry found = {empty};
    if (om_pc_can_tile(it->search, empty, PLENTY)) {
        struct om_pc_position next = *position;
        om_pc_play(it->field, &next, placement);
        add_orders(it, &next, found.orders);
    }
    *entry = found;
    return entry->orders;
}

static void add_orders(const struct finder *it, const struct om_pc_position *position,
                       uint64_t *orders)
{
    if (!position->empty) {
        orders[0] = 1;
        return;
    }
    int after_first = 1 << 3 * (om_bit_count(position->empty) / OM_PIECE_CELLS - 1);
    for (unsigned pieces = pieces_that_fit(it->field, position->empty); pieces;
         pieces &= pieces - 1) {
        struct om_pc_move moves[OM_PC_MAX_MOVES];
        int piece = om_lowest_bit(pieces), first = piece * after_first;
        for (int i = om_pc_list_piece_moves(it->search, position, piece, moves); i-- > 0;) {
            const uint64_t *later = orders_after(it, position, moves[i].placement);
            for (int word = 0; 64 * word < after_first; word++)
                orders[first / 64 + word] |= later[word] << first % 64;
        }
    }
}

struct om_endings om_find_endings(struct om_pc_search *search, const struct om_pc_field *field,
                                  struct om_ending_table *table,
                                  const struct om_pc_position *position)
{
    struct om_endings endings = {{0}};
    add_orders(&(struct finder){search, field, table}, position, endings.orders);
    return endings;
}
