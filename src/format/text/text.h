/* The one reader: turns the bytes of any text format into clean lines with their positions. */
#ifndef OM_FORMAT_TEXT_TEXT_H
#define OM_FORMAT_TEXT_TEXT_H

#include "base/error.h"

/* A tiling of the largest grid takes 1.2 GB as CSV. */
enum { OM_MAX_INPUT_BYTES = 1500 * 1000 * 1000, OM_MAX_LINES = 1 << 25 };

#define OM_STRAY_BYTE "\xef\xbf\xbd"

/* A whole input. A NUL follows the last byte. */
struct om_bytes {
    const char *name; /* for messages: the path, or "stdin"; borrowed */
    char *data;
    size_t size;
    const omino_notes *notes; /* for whoever reads them; borrowed, and may be NULL */
};

/* How often two characters may stand in an input. They are counted before it is held in memory. */
struct om_quota {
    char counted[2];
    size_t most;
    const char *things;                           /* such as "lines" */
    bool (*spares)(const struct om_bytes *start); /* NULL, or tells inputs that it does not bind */
};

#define OM_LINE_QUOTA .counted = {'\n', '\n'}, .most = OM_MAX_LINES, .things = "lines"

/* Adds those in `size` bytes to `*count`, and refuses too many. */
omino_status om_check_quota(const struct om_quota *quota, const char *name, const char *data,
                            size_t size, size_t *count, omino_error *error);

/* Reads a file, or stdin for "-". Refuses an empty one. `quota` may be NULL. Release `bytes->data`
 * with free(). */
omino_status om_read_file(const char *path, const struct om_quota *quota, struct om_bytes *bytes,
                          omino_error *error);

/* From memory instead. */
omino_status om_copy_bytes(const char *name, const void *data, size_t size, struct om_bytes *bytes,
                           omino_error *error);

/* True for "-" too. */
bool om_path_exists(const char *path);

struct om_line {
    char *text; /* ends with a NUL, and has no line break and no trailing spaces */
    size_t length;
    size_t number;        /* from 1, as an editor counts */
    size_t trailing_tabs; /* trimmed off: a spreadsheet's empty cells */
};

/* UTF-8, with U+FFFD for each byte that was not. There is at least one line, and the first and the
 * last are not blank. */
struct om_text {
    const char *name; /* borrowed */
    struct om_line *lines;
    size_t line_count;
    char *storage;
    const omino_notes *notes;                 /* borrowed, and may be NULL */
    size_t tab_lines_before, tab_lines_after; /* dropped as blank: a spreadsheet's empty rows */
};

/* Both refuse input that is blank or is not text. om_text_free() is safe after a failure too. */
omino_status om_text_read(const char *path, const omino_notes *notes, struct om_text *text,
                          omino_error *error);
omino_status om_text_from_bytes(const char *name, const char *data, size_t size,
                                const omino_notes *notes, struct om_text *text, omino_error *error);
void om_text_free(struct om_text *text);

/* With a line break, `given` is the text itself, and messages call it `name`. Else it is a path. */
omino_status om_text_or_file(const char *name, const char *given, const omino_notes *notes,
                             struct om_text *text, omino_error *error);

/* From bytes without a copy: it takes over `bytes->data`, whether or not it succeeds. */
omino_status om_text_adopt(struct om_bytes *bytes, struct om_text *text, omino_error *error);

/* A view of `count` lines from `first` on. It is not to be freed. */
struct om_text om_text_part(const struct om_text *text, size_t first, size_t count);

static inline const struct om_line *om_text_end(const struct om_text *text)
{
    return text->lines + text->line_count;
}

/* Refuses a blank line among the rows of a grid, unless one follows every row. */
omino_status om_check_no_gap(const struct om_text *rows, omino_error *error);

/* Some characters of a line. */
struct om_span {
    const char *text;
    size_t length;
};

/* Is it `word`, in either letter case? */
bool om_span_is(struct om_span span, const char *word);

/* How much of it a message quotes, for "%.*s": whole characters, and not too many. */
int om_shown_length(struct om_span span);

static inline struct om_span om_unquoted(struct om_span span)
{
    bool quoted = span.length >= 2 && (*span.text == '"' || *span.text == '\'') &&
                  span.text[span.length - 1] == *span.text;
    return quoted ? (struct om_span){span.text + 1, span.length - 2} : span;
}

static inline bool om_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool om_is_space(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *om_skip_spaces(const char *text)
{
    while (om_is_space(*text))
        text++;
    return text;
}

/* Puts "NAME: " before the message of a refusal, and gives `status`. */
static inline omino_status om_name_error(const char *name, omino_status status, omino_error *error)
{
    if (status == OMINO_BAD_INPUT)
        om_error_prepend(error, "%s: ", name);
    return status;
}

/* Sets "NAME:LINE:COLUMN: cause" for the character at `at` in `line`, or "NAME:LINE: cause" if `at`
 * is NULL, and gives OMINO_BAD_INPUT. */
#define om_text_refuse(text, line, at, error, ...)                                                 \
    (om_text_error(text, line, at, error, __VA_ARGS__), OMINO_BAD_INPUT)

/* Puts that place before the message that is there. */
void om_text_place_error(const struct om_text *text, const struct om_line *line, const char *at,
                         omino_error *error);

/* A count that lies in `line`, and is refused with its place. */
omino_status om_read_count(const struct om_text *text, const struct om_line *line,
                           struct om_span span, uint64_t least, uint64_t most, uint64_t *count,
                           omino_error *error);

/* Notes "NAME:LINE: what". Do so once the text is accepted, so that a refusal stands alone. */
OM_PRINTF(3)
void om_text_note(const struct om_text *text, const struct om_line *line, const char *format, ...);

OM_PRINTF(5)
void om_text_error(const struct om_text *text, const struct om_line *line, const char *at,
                   omino_error *error, const char *format, ...);

#endif
