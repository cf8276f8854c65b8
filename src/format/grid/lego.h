/* The solid colours of LEGO's bricks, and BrickLink's numbers for them. */
#ifndef OM_FORMAT_GRID_LEGO_H
#define OM_FORMAT_GRID_LEGO_H

#include "shape/grid.h"

struct om_lego_color {
    uint16_t id;
    uint32_t value;
    const char *name;
};

/* The common ones, with names and ids. */
void om_lego_palette(struct om_palette *palette);

/* In either letter case, however their words are joined, and with "grey" for "gray". */
bool om_is_same_color_name(const char *one, const char *other);

/* Rare ones too; NULL if there is none. */
const struct om_lego_color *om_lego_color_named(const char *name);

/* Names each colour that has no name, if it has the value of one of these. */
void om_name_lego_colors(struct om_palette *palette);

/* A colour's id: the one that its file gave, or else that of its name, or else that of its value.
 * 0 if it has none. */
int om_bricklink_color(const struct om_palette *palette, int index);

#endif
