/* Tells a board's comments from its blocks. What stays in doubt is left in, to be refused. */
#include "format/game/board_parts.h"
#include "format/text/remark.h"

#include <string.h>

enum { FIELD_WIDTH = 10 };

#define LETTERED_CELLS "Xx_" OM_BLOCK_LETTERS

bool om_has_lettered_blocks(const struct om_text *text)
{
    for (size_t i = 0; i < text->line_count; i++) {
        const char *row = om_skip_spaces(text->lines[i].text);
        if (strspn(row, LETTERED_CELLS) == FIELD_WIDTH && strspn(row, "_") < FIELD_WIDTH &&
            memchr(row, '_', FIELD_WIDTH))
            return true;
    }
    return false;
}

const char *om_comment_after_row(const struct om_line *line, bool has_lettered_blocks)
{
    const char *start = om_skip_spaces(line->text);
    size_t run = strspn(start, OM_BOARD_CELLS "/"), lettered = strspn(start, LETTERED_CELLS);
    const char *after_run = om_skip_spaces(start + run);
    if (has_lettered_blocks && lettered == FIELD_WIDTH && start[lettered] == '#' &&
        start[lettered + strspn(start + lettered, "#_X/")])
        return start + lettered;
    /* A run with an empty cell in it is a whole row, so a mark that stands apart is no block. */
    if (strcspn(start, "._0") < run && run >= OM_MIN_BOARD_SIDE &&
        (!strncmp(after_run, "//", 2) ||
         (*after_run == '#' && (om_is_space(after_run[1]) || run >= FIELD_WIDTH))))
        return after_run;
    /* Otherwise it is the last mark before words. */
    const char *first_cell = start + strspn(start, "#" OM_BETWEEN_CELLS);
    for (const char *at = start + strspn(start, OM_ROW_CHARACTERS); --at > first_cell;) {
        struct om_line rest = {(char *)at, line->text + line->length - at};
        if (om_is_space(at[-1]) && strchr("#/", *at) && om_is_comment(&rest))
            return strchr("._01Xx", *first_cell) || *start != '#' ? at : NULL;
    }
    return NULL;
}

bool om_is_board_comment(const struct om_line *line, bool has_lettered_blocks)
{
    const char *start = om_skip_spaces(line->text);
    if (*start != '#')
        return om_is_comment(line);
    if (om_is_fumen(start) && strspn(start, OM_BOARD_CELLS) < OM_MIN_BOARD_SIDE)
        return true;
    size_t word = strcspn(start, " \t/"), letters = 1;
    bool may_be_row = word == FIELD_WIDTH ? strcspn(start + 1, "#._") < word - 1
                                          : line->length == FIELD_WIDTH && strpbrk(start, "Xx") &&
                                                !start[strspn(start, OM_MARKS " ")];
    if (has_lettered_blocks)
        return !may_be_row;
    if (word == 1)
        return om_is_comment(line) && !strchr(OM_MARKS, *om_skip_spaces(start + 1));
    while (om_is_letter(start[letters]) && !strchr(OM_MARKS, start[letters]))
        letters++;
    return letters == word && word > 3 && strspn(start, OM_BOARD_CELLS) < word;
}
