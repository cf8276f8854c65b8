/* Titles and comments, as people put them above a grid or a list. */
#ifndef OM_FORMAT_TEXT_REMARK_H
#define OM_FORMAT_TEXT_REMARK_H

#include "format/text/text.h"

/* Does it start with "//", or with "# " and go on as no drawing would? */
bool om_is_comment(const struct om_line *line);

/* Past the "# " that numpy.savetxt puts, or the "#" that people put, before a header. */
static inline const char *om_skip_comment_mark(const char *line)
{
    bool is_word = line[0] == '#' && om_is_letter(line[1]) && line[1] != 'x' && line[1] != 'X';
    return line[0] == '#' && line[1] == ' ' ? line + 2 : line + is_word;
}

/* Such as True or NaN: a cell, or what programs write in place of one. */
bool om_is_cell_word(struct om_span word);

/* Does it start with a letter, and is it no such word? */
bool om_is_name(struct om_span word);

/* A comment, or a line of words. One stray letter, repeated or not, makes no words. */
bool om_is_remark(const struct om_line *line);

/* Is it a remark only as "x,y" is? Unless that is a table's header, it may be a row such as X,O. */
bool om_is_only_names(const struct om_line *line);

/* The lines of a comment from line `first` on, with the lines of bare '#' that frame it; or 0. */
size_t om_count_comment_lines(const struct om_text *text, size_t first);

/* Refuses a remark that starts as a row would, of a drawing or of `width` digits. */
omino_status om_check_remark(const struct om_text *text, const struct om_line *line, size_t width,
                             omino_error *error);

/* Does that line underline a title, or is it a spreadsheet's blank row above a header? */
bool om_is_gap_in_titles(const struct om_text *text, size_t index);

/* Both count the lines at the top that are titles, comments or blank, up to a literal that starts
 * with one of `openings`. Above cells any line of words is a title, and all lines may be. */
size_t om_count_titles_over_cells(const struct om_text *text, const char *openings);

/* Above data of any of `characters`, which may be letters, a title starts with a letter and has
 * more other letters than it has of those. Above a list it may be any capitalised word, and must
 * not end in data. 0 if there is nothing else. */
size_t om_count_titles_over_letters(const struct om_text *text, const char *characters,
                                    const char *openings);

#endif
