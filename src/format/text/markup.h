/* Users' words in SVG and HTML. */
#ifndef OM_FORMAT_TEXT_MARKUP_H
#define OM_FORMAT_TEXT_MARKUP_H

#include <stdio.h>

/* Writes text that stays text in an element or an attribute. What XML forbids becomes '?'. */
void om_put_markup_text(FILE *file, const char *text);

#endif
