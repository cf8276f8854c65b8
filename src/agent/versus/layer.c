/* A layer's waiting moves are in a bucket queue: a list for each narrow range of values. A move
 * goes in or out in constant time, and the one that is taken is the best to within a bucket's
 * width.
 *
 * Its nodes are in a transposition table, with linear probing. Two lines that reach one position
 * have the same future, so only a line that has earned more than those before it gets a node. */
#include "agent/versus/layer.h"

#include "agent/versus/appraise.h"
#include "base/memory.h"
#include "base/random.h"

#include <assert.h>
#include <string.h>

/* The `link` of a move that has been followed up. */
#define HAS_NODE (OM_NO_INDEX - 1)

void om_layer_free(struct om_layer *layer)
{
    free(layer->moves);
    free(layer->nodes);
    free(layer->table);
}

void om_layer_clear(struct om_layer *layer)
{
    layer->move_count = layer->node_count = 0;
    om_layer_refresh(layer);
}

void om_layer_refresh(struct om_layer *layer)
{
    layer->best = layer->top = INT32_MIN;
    layer->queued = layer->table_size = 0;
    layer->first_bucket = OM_BUCKETS;
    for (size_t i = 0; i < layer->move_count; i++) {
        layer->best = OM_MAX(layer->best, layer->moves[i].value);
        layer->moves[i].link = OM_NO_INDEX;
    }
    for (size_t i = 0; layer->move_count && i < layer->node_count; i++)
        layer->moves[layer->nodes[i].move].link = HAS_NODE;
}

/* Moves are queued only when one is wanted, since by then the best of them is known. */
static void queue_moves(struct om_layer *layer)
{
    if (layer->best > layer->top) {
        layer->top = layer->best + OM_ROW_OF_ATTACK;
        layer->queued = 0;
        memset(layer->buckets, 0xff, sizeof layer->buckets);
    }
    for (size_t i = layer->move_count; i-- > layer->queued;) {
        struct om_move *move = &layer->moves[i];
        assert(move->value <= layer->top);
        uint32_t bucket = (uint32_t)(layer->top - move->value) / OM_BUCKET_WIDTH;
        if (bucket >= OM_BUCKETS || move->link == HAS_NODE)
            continue;
        move->link = layer->buckets[bucket];
        layer->buckets[bucket] = (uint32_t)i;
    }
    layer->queued = layer->move_count;
    layer->first_bucket = 0;
}

uint32_t om_layer_take(struct om_layer *layer)
{
    if (layer->queued < layer->move_count)
        queue_moves(layer);
    for (; layer->first_bucket < OM_BUCKETS; layer->first_bucket++) {
        uint32_t index = layer->buckets[layer->first_bucket];
        if (index != OM_NO_INDEX) {
            layer->buckets[layer->first_bucket] = layer->moves[index].link;
            return index;
        }
    }
    return OM_NO_INDEX;
}

/* The entry that holds a node with this key, or else the free one where it belongs. Two positions
 * with one key would cost the search a line, but no more. */
static uint32_t *entry_for(const struct om_layer *layer, uint64_t key)
{
    for (size_t at = key;; at++) {
        uint32_t *entry = &layer->table[at & (layer->table_size - 1)];
        if (*entry == OM_NO_INDEX || layer->nodes[*entry].key == key)
            return entry;
    }
}

bool om_layer_reserve(struct om_layer *layer, size_t count)
{
    size_t needed = layer->node_count + count;
    if (!OM_RESERVE(layer->nodes, layer->node_capacity, needed))
        return false;
    if (2 * needed <= layer->table_size)
        return true;
    size_t size = (size_t)4 << om_bit_length(needed);
    if (!OM_RESERVE(layer->table, layer->table_capacity, size))
        return false;
    layer->table_size = size;
    memset(layer->table, 0xff, size * sizeof *layer->table);
    for (size_t i = 0; i < layer->node_count; i++)
        *entry_for(layer, layer->nodes[i].key) = (uint32_t)i;
    return true;
}

void om_layer_admit(struct om_layer *layer)
{
    assert(layer->node_count < layer->node_capacity && 2 * layer->node_count < layer->table_size);
    struct om_node *node = &layer->nodes[layer->node_count];
    uint32_t *entry = entry_for(layer, node->key);
    if (*entry != OM_NO_INDEX && layer->nodes[*entry].earned >= node->earned)
        return;
    *entry = (uint32_t)layer->node_count++;
    layer->moves[node->move].link = HAS_NODE;
}

uint64_t om_node_key(const struct om_node *node)
{
    uint64_t key = node->spare | (node->streak.back_to_back & 1) << 3 | node->streak.combo << 4 |
                   node->streak.back_to_back >> 1 << 12;
    for (int x = 0; x < OM_VERSUS_WIDTH; x++)
        key =
            ((key << 23 | key >> 41) + node->board.columns[x] * OM_GOLDEN_RATIO) * OM_GOLDEN_RATIO;
    return om_hash(key);
}
