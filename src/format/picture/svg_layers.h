/* The layers of an SVG picture, for its styles and for pages that hold pictures. The first cell's
 * corner is at the origin. Those that give a bool are false when memory runs out. */
#ifndef OM_FORMAT_PICTURE_SVG_LAYERS_H
#define OM_FORMAT_PICTURE_SVG_LAYERS_H

#include "format/picture/picture.h"

enum { OM_SVG_CELL = 20 };

/* A path for each piece, in its colour, that runs `inset` inside its cells. */
bool om_svg_pieces(FILE *file, const struct om_picture *picture, int inset);

/* Paths with each edge between different numbers once, in the longest strokes. */
void om_svg_joints(FILE *file, const struct om_picture *picture);

/* Pieces without gaps, with thin joints, and with studs in that style. Once in a document. */
bool om_svg_plates(FILE *file, const struct om_picture *picture);

/* Font sizes are in hundredths of a cell. A label that needs less than the least is left out. */
bool om_svg_labels(FILE *file, const struct om_picture *picture, int least_size, int most_size);

void om_svg_marks(FILE *file, const struct om_picture *picture);

#endif
