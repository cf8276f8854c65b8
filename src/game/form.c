#include "game/form.h"

static struct om_form form_from(const struct om_shape *shape)
{
    struct om_form form = {.width = shape->width, .height = shape->height};
    for (int i = 0; i < shape->cell_count; i++) {
        int row = shape->height - 1 - shape->cells[i].y;
        form.columns[shape->cells[i].x] |= 1 << row;
        form.row_cells += 1 << 4 * row;
    }
    return form;
}

void om_forms_derive(struct om_forms *forms)
{
    *forms = (struct om_forms){0};
    for (int piece = 0; piece < OM_TETROMINOES; piece++) {
        struct om_shape north = om_shape_from_drawing(om_tetromino(piece)->drawing), shape = north;
        for (int turns = 0; turns < OM_TURN_COUNT; turns++) {
            forms->of[piece][turns] = form_from(&shape);
            shape = om_shape_turned(&shape);
            if (!forms->distinct[piece] && om_shape_equal(&shape, &north))
                forms->distinct[piece] = turns + 1;
        }
    }
}

void om_pose_cells(const struct om_forms *forms, struct om_pose pose,
                   struct om_point cells[OM_PIECE_CELLS])
{
    const struct om_form *form = om_form_of(forms, pose);
    for (int x = 0; x < form->width; x++)
        for (int y = 0; y < form->height; y++)
            if (form->columns[x] >> y & 1)
                *cells++ = (struct om_point){pose.x + x, pose.y + y};
}

int om_piece_named(char letter)
{
    int capital = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter, piece = 0;
    while (piece < OM_NO_PIECE && om_piece_letter(piece) != capital)
        piece++;
    return piece;
}

char om_piece_letter(int piece)
{
    return om_tetromino(piece)->name[0];
}

const char *om_facing_name(int turns)
{
    static const char *const names[OM_TURN_COUNT] = {"north", "east", "south", "west"};
    return names[turns];
}

const char *om_spin_name(int spin)
{
    static const char *const names[] = {"none", "mini", "full"};
    return names[spin];
}
