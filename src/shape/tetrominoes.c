#include "shape/tetrominoes.h"

enum { I, J, L, O, S, T, Z };

static const struct om_tetromino tetrominoes[OM_TETROMINOES] = {
    [I] = {"I", "####", 0x3ec6e0},    [J] = {"J", "#../###", 0x4a78e0},
    [L] = {"L", "..#/###", 0xf0973a}, [O] = {"O", "##/##", 0xf2d13e},
    [S] = {"S", ".##/##.", 0x5cc35a}, [T] = {"T", ".#./###", 0xad62d6},
    [Z] = {"Z", "##./.##", 0xe8605a},
};

static const struct {
    uint8_t piece, clockwise_turns;
} coursework[OM_COURSEWORK_SHAPES] = {
    {O, 0}, {I, 1}, {I, 0}, {L, 1}, {L, 0}, {L, 3}, {L, 2}, {J, 3}, {J, 2}, {J, 1},
    {J, 0}, {T, 1}, {T, 0}, {T, 3}, {T, 2}, {S, 0}, {S, 1}, {Z, 0}, {Z, 1},
};

const struct om_tetromino *om_tetromino(int index)
{
    return &tetrominoes[index];
}

struct om_shape om_coursework_shape(int id)
{
    struct om_shape shape = om_shape_from_drawing(tetrominoes[coursework[id - 1].piece].drawing);
    for (int turn = 0; turn < coursework[id - 1].clockwise_turns; turn++)
        shape = om_shape_turned(&shape);
    return shape;
}

int om_coursework_id(const struct om_shape *shape)
{
    for (int id = 1; id <= OM_COURSEWORK_SHAPES && shape->cell_count == 4; id++) {
        struct om_shape candidate = om_coursework_shape(id);
        if (om_shape_equal(shape, &candidate))
            return id;
    }
    return 0;
}
