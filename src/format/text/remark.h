/* The lines around a file's data: comments, and titles. */
#ifndef OM_FORMAT_TEXT_REMARK_H
#define OM_FORMAT_TEXT_REMARK_H

#include "format/text/findings.h"

/* Does it start with "//", or with "# " and go on in letters or digits, as no drawing would? */
bool om_is_comment(const struct om_line *line);

/* Past the "# " that numpy.savetxt puts before a header. */
static inline const char *om_skip_comment_mark(const char *line)
{
    return line[0] == '#' && line[1] == ' ' ? line + 2 : line;
}

/* Does a letter of any script start here? A byte that was not UTF-8 may have been one. */
bool om_starts_letter(const char *at);

/* Does it start with a letter, and is it no word for a cell, such as True or NaN? */
bool om_is_name(struct om_span word);

/* A comment, or a line of words: two different letters other than x, outside words for cells. */
bool om_is_remark(const struct om_line *line);

/* Counts the lines at the top that are remarks, what frames or underlines those, or blank. It stops
 * at a literal that starts with one of `openings`. */
size_t om_count_titles_over_cells(const struct om_text *text, const char *openings);

/* The same above data of any of `characters`, which may be letters: a title starts with a letter
 * and has more other letters than it has of those. Above a list it may be any capitalised word, and
 * must not end in data. 0 if there is nothing else. */
size_t om_count_titles_over_letters(const struct om_text *text, const char *characters,
                                    const char *openings);

/* Finds a line that is no part of the data to be a comment, a title or a spreadsheet's blank row.
 */
void om_find_skipped(struct om_findings *findings, const struct om_line *line);

/* For data from `first` up to `end` in which '#' starts a comment: finds the lines around it and
 * the comments within it, and notes them. */
void om_note_skipped(const struct om_text *text, const struct om_line *first,
                     const struct om_line *end);

#endif
