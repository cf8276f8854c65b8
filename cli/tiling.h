/* What tile, pack, check, gen and count share: their pieces and targets, and how they show a
 * tiling. */
#ifndef CLI_TILING_H
#define CLI_TILING_H

#include "command.h"

#include "format/picture/picture.h"
#include "format/report/tiling_lines.h"
#include "omino/format.h"

extern const char *const cli_styles[];

/* Rows for a command's table of options. */
/* clang-format off */
#define CLI_PIECE_OPTIONS \
    {"pieces", "LIST", "such as T:2,L4,2x3, pentominoes:1, O:1..3@2.5, shapes 1 to 19, or a file " \
                       "of drawings or counts (default tetrominoes, except in pack)"}, \
    CLI_PIECE_LIMITS

#define CLI_PIECE_LIMITS \
    {"forbid", "LIST", "pieces or shapes to take out, such as O,I or 1,2,3"}, \
    {"no-flip", NULL, "no piece may be turned over"}, \
    {"no-rotate", NULL, "no piece may be turned round"}

#define CLI_TARGET_OPTIONS \
    {"invert", NULL, "take the other cells: of a picture, the light ones"}, \
    {"threshold", "LEVEL", "pixels below this brightness are dark: 1 to 255, or a share such as " \
                           "0.3 (default 128)"}, \
    {"resize", "W[xH]", "scale the target to this many cells"}, \
    {"leave", "LABELS", "the target is a table of labels, and these cells stay bare: Mar,14"}

#define CLI_START_OPTION \
    {"start", "FILE", "pieces that already lie: a saved tiling, or a grid with a letter for each"}

#define CLI_DRAWING_OPTIONS \
    {"cell", "SIZE", "in a .png or .svg, a cell's size: pixels such as 24, or a true size such " \
                     "as 8mm"}, \
    {"style", "STYLE", "of a .png or .svg: fill, outline (for a cutter), studs or flat", \
     .choices = cli_styles}, \
    {"labels", NULL, "in a .png or .svg, write each piece's name on it"}

#define CLI_SAVE_OPTIONS \
    {"output", "FILE", "save the tiling as .csv, .json or .py, draw it as .txt, .png or .svg, or " \
                       "write instructions as .html", 'o', .repeats = true}, \
    CLI_DRAWING_OPTIONS, \
    {"parts", "FILE", "save the parts list as CSV, or a mosaic's as .xml for BrickLink"}

#define CLI_MOSAIC_OPTION \
    {"colors", "N|LIST", "make a mosaic of a picture, in N colours or in those of a list such as " \
                         "'#000000,#ff8000'; each piece lies on one colour"}
/* clang-format on */

omino_pieces_options cli_piece_options(const struct cli_call *call);

/* 0 for a side that is not given. */
void cli_read_resize(const struct cli_call *call, int32_t *width, int32_t *height);

/* Ends the program if two inputs are "-". */
void cli_check_one_stdin(const struct cli_call *call);

/* Both readers end the program if their input is bad. The target is the first operand. */
omino_pieces *cli_read_pieces(const struct cli_call *call);

struct cli_problem {
    omino_pieces *pieces;
    omino_grid *target;
    omino_tiling *start; /* or NULL */
};

struct cli_problem cli_read_problem(const struct cli_call *call);
void cli_problem_free(struct cli_problem *problem);

/* With these of omino_grid_flag for the target. */
struct cli_problem cli_read_problem_with(const struct cli_call *call, uint64_t grid_flags);

/* Not with --no-overhang, nor in a mosaic. */
bool cli_allows_overhang(const struct cli_call *call);

/* Does this output path name stdout? With --json, which needs stdout, that ends the program. */
bool cli_is_stdout(const struct cli_call *call, const char *path);

/* For CLI_DRAWING_OPTIONS. They end the program if those are bad. */
omino_drawing_options cli_drawing_options(const struct cli_call *call);
struct om_drawing cli_read_drawing(const struct cli_call *call);

/* Ends the program unless a tiling of that size could be saved there; 0 if the size is not known.
 * Tells if the drawing options apply to it. */
bool cli_check_tiling_path(const struct cli_call *call, const char *path,
                           const omino_pieces *pieces, int width, int height);

/* For a call that draws nothing: ends the program if a drawing option is given. */
void cli_refuse_drawing_options(const struct cli_call *call);

omino_status cli_save_tiling(const struct cli_call *call, const omino_tiling *tiling,
                             const char *path, omino_error *error);

/* For CLI_SAVE_OPTIONS. The first ends the program if some path will not do, and tells if one is
 * stdout. The second is false if a file was lost. `target` is NULL if its size is not known yet.
 * `objection` may be NULL; otherwise it says why no file that exists is to be replaced. */
bool cli_check_outputs(const struct cli_call *call, const omino_pieces *pieces,
                       const omino_grid *target);
bool cli_save_outputs(const struct cli_call *call, const omino_tiling *tiling,
                      const char *objection);

/* Echo the options above, and the target. */
void cli_json_piece_settings(const struct cli_call *call, struct om_json *json);
void cli_json_target_settings(const struct cli_call *call, struct om_json *json);

/* As the first, for pieces with another default. `list` is NULL if they come from a file. */
void cli_json_piece_list(const struct cli_call *call, const char *list, struct om_json *json);

struct om_piece_words cli_piece_words(const struct cli_call *call);

/* Draws on stdout if the tiling fits the terminal, or is small and stdout is no terminal. */
bool cli_draw_if_it_fits(const omino_tiling *tiling);

#endif
