/* A kind wants the colour of its shape: common shapes each have their own, and the others go by a
 * hash. Where several kinds want one colour, it goes to the first in an order that does not depend
 * on the list's, and the others take a free one by their names. */
#include "format/tiling/key.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "shape/named_pieces.h"
#include "shape/tetrominoes.h"

#include <string.h>

/* With the tetrominoes' colours, any two differ by about 10 or more in CIEDE2000. */
static const uint32_t other_colors[] = {
    /* the domino and the trominoes */
    0xb5714a, 0xa7b2f5, 0x9a9a32,
    /* the pentominoes */
    0xc9384a, 0x5aa9f5, 0xe2702f, 0x2fa48e, 0xf08fc0, 0xb9dc5c, 0x7a58c4, 0xf7c98b, 0x3a8a3f,
    0xcf4aa0, 0x8fe6cf, 0x2a6fa3,
    /* the hexominoes, of which the first is 1x6 and the thirteenth 2x3 */
    0x96477a, 0x70584c, 0x585870, 0xa07c88, 0xaca088, 0xd0e8f4, 0x346458, 0x7c5810, 0xa0401c,
    0x70887c, 0x94acb8, 0xd094f4, 0x1f8794, 0xc4f4b8, 0x947c4c, 0x406470, 0xaca0b8, 0x8870a0,
    0xf45888, 0xb89488, 0xc4c494, 0x884c4c, 0x40e8a0, 0xb8d0c4, 0x406410, 0xf4d0d0, 0x7c9464,
    0x9488dc, 0x1094c4, 0xdcdcf4, 0xac7010, 0x70acac, 0x707c10, 0xb87cac, 0x7c6470,
    /* the rectangles below */
    0xefe6d2, 0xf7aaa0, 0x8dbb94, 0x7f88a0, 0xc7961e, 0xe5c6ee, 0x6b6f45};

static const char *const rectangles[] = {
    "#",           "########",           "####/####", "######/######", "########/########",
    "###/###/###", "####/####/####/####"};

enum { SLOTS = OM_TETROMINOES + OM_LENGTH(other_colors) };

static uint32_t color_in(int slot)
{
    return slot < OM_TETROMINOES ? om_tetromino(slot)->color : other_colors[slot - OM_TETROMINOES];
}

/* The same however the shape lies. Only the tetrominoes differ from their mirror images. */
static uint64_t shape_hash(const struct om_shape *shape)
{
    struct om_shape ways[OM_MAX_ORIENTATIONS];
    int count = om_shape_orientations(shape, om_coursework_id(shape) ? OM_TURNS : OM_FREE, ways);
    uint64_t least = UINT64_MAX;
    for (int way = 0; way < count; way++) {
        uint64_t hash = 0;
        for (int i = 0; i < shape->cell_count; i++)
            hash = om_hash(hash + 1 + (ways[way].cells[i].y << 8 | ways[way].cells[i].x));
        least = OM_MIN(least, hash);
    }
    return least;
}

static void hash_common_shapes(uint64_t hashes[SLOTS])
{
    struct om_named_piece named;
    size_t slot = 0;
    for (int i = 0; slot < SLOTS - OM_LENGTH(rectangles) && om_named_piece(i, &named); i++)
        if (named.family)
            hashes[slot++] = shape_hash(&named.shape);
    for (size_t i = 0; i < OM_LENGTH(rectangles); i++) {
        struct om_shape rectangle = om_shape_from_drawing(rectangles[i]);
        hashes[slot++] = shape_hash(&rectangle);
    }
}

struct wish {
    int kind, slot;
    bool is_common;
    uint64_t shape;
    const char *name;
};

static struct wish wish_of(const omino_pieces *pieces, int kind, const uint64_t *common)
{
    const struct om_piece *piece = &pieces->pieces[pieces->kinds[kind].piece];
    uint64_t shape = shape_hash(&pieces->shapes[piece->first_shape]);
    int slot = 0;
    while (slot < SLOTS && common[slot] != shape)
        slot++;
    int hashed = OM_TETROMINOES + (int)(shape % OM_LENGTH(other_colors));
    return (struct wish){kind, slot < SLOTS ? slot : hashed, slot < SLOTS, shape,
                         pieces->kinds[kind].name};
}

static int compare_wishes(const void *left, const void *right)
{
    const struct wish *a = left, *b = right;
    return a->is_common != b->is_common ? b->is_common - a->is_common
           : a->shape != b->shape       ? (a->shape < b->shape ? -1 : 1)
                                        : strcmp(a->name, b->name);
}

/* Colours repeat once all are taken. */
static int free_slot(const char *name, const bool *is_taken)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = om_hash(hash + (unsigned char)*name);
    int slot = (int)(hash % SLOTS);
    for (int tries = 0; tries < SLOTS && is_taken[slot]; tries++)
        slot = (slot + 1) % SLOTS;
    return slot;
}

/* The coursework's fixed shapes are the ways in which one tetromino lies, and share its colour. */
static bool is_turned_tetromino(const omino_pieces *pieces, const struct wish *wish)
{
    const struct om_piece *piece = &pieces->pieces[pieces->kinds[wish->kind].piece];
    return wish->slot < OM_TETROMINOES && piece->kind_count == 1;
}

const uint32_t *om_piece_colors(const omino_pieces *pieces, struct om_pool *pool)
{
    uint32_t *colors;
    struct wish *wishes;
    OM_POOL_NEW(pool, colors, pieces->kind_count);
    OM_POOL_NEW(pool, wishes, pieces->kind_count);
    if (pool->failed)
        return NULL;
    uint64_t common[SLOTS] = {0};
    hash_common_shapes(common);
    for (int kind = 0; kind < pieces->kind_count; kind++)
        wishes[kind] = wish_of(pieces, kind, common);
    qsort(wishes, pieces->kind_count, sizeof *wishes, compare_wishes);
    bool is_taken[SLOTS] = {0};
    for (int round = 0; round < 2; round++)
        for (const struct wish *wish = wishes; wish < wishes + pieces->kind_count; wish++) {
            if (colors[wish->kind] ||
                (!round && is_taken[wish->slot] && !is_turned_tetromino(pieces, wish)))
                continue;
            int slot = round ? free_slot(wish->name, is_taken) : wish->slot;
            is_taken[slot] = true;
            colors[wish->kind] = color_in(slot);
        }
    return colors;
}
