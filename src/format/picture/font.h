/* A font of dots, for ASCII. */
#ifndef OM_FORMAT_PICTURE_FONT_H
#define OM_FORMAT_PICTURE_FONT_H

#include <stdbool.h>

/* A glyph has a blank column after it. Descenders go below the height of the capitals. */
enum { OM_GLYPH_ADVANCE = 6, OM_CAPITAL_HEIGHT = 7, OM_GLYPH_HEIGHT = 8 };

/* What is not printable ASCII looks like '?'. */
bool om_glyph_has_dot(char character, int x, int y);

#endif
