/* Games of falling tetrominoes, and agents that play them. Cells are (x, y) from the bottom left.
 *
 * `options`, `run` and `error` may always be NULL. After a failure, `*out` is NULL. */
#ifndef OMINO_GAME_H
#define OMINO_GAME_H

#include "omino/base.h"

/* Only one thread may use a game at a time. Any number may share an agent. */
typedef struct omino_game omino_game;
typedef struct omino_agent omino_agent;

typedef enum omino_builtin {
    OMINO_BUILTIN_PIECE = 0,   /* in the order in which an environment numbers them */
    OMINO_BUILTIN_FEATURE = 1, /* by omino_feature */
    OMINO_BUILTIN_RULES = 2,
    OMINO_BUILTIN_AGENT = 3,
    OMINO_BUILTIN_RICH_FEATURE = 4 /* those of omino_feature, and then the rich ones */
} omino_builtin;

/* Lists the names of one kind, from index 0 on. NULL past the last. */
OMINO_API const char *omino_builtin_name(omino_builtin kind, int index);

/* ---- Games ---- */

typedef struct omino_game_options {
    uint32_t size;
    uint32_t width, height; /* 4x4 to 16x60; 0: the rules' default */
    int32_t preview;        /* how many next pieces are shown, 0 to 6; -1: the rules' default */
    const char *rules;      /* such as "tetrio"; a file's path; or, with a line break, its text */
    const char *board;      /* rows from the top down, such as "#.../##.#"; NULL: empty */
    const char *queue;      /* all the pieces, such as "TISZ"; NULL: they are dealt at random */
    uint64_t seed, number;  /* random pieces and garbage are those of this game of an evaluation */
    const char *hold;       /* the piece on hold, such as "T"; NULL: none */
    double garbage;         /* the mean rows a piece that arrive at random, 0 to 2 */
    const omino_notes *notes; /* on `board` and `queue`; NULL: nobody listens */
    /* These change the rules, unless they are NULL. */
    const char *kicks;      /* the path of a kick table, as solution-finder has them */
    const char *randomizer; /* "uniform" or "bag" */
    const char *deal;       /* the pieces to draw from, or the bag's content, such as "SZ" */
} omino_game_options;

/* clang-format off */
#define OMINO_GAME_DEFAULTS \
    {.size = sizeof(omino_game_options), .width = 0, .height = 0, .preview = -1, \
     .rules = "simple", .board = NULL, .queue = NULL, .seed = 1, .number = 0, .hold = NULL, \
     .garbage = 0, .notes = NULL, .kicks = NULL, .randomizer = NULL, .deal = NULL}
/* clang-format on */

typedef enum omino_key {
    OMINO_KEY_LEFT = 0,
    OMINO_KEY_RIGHT = 1,
    OMINO_KEY_CW = 2,
    OMINO_KEY_DOWN = 3, /* one row; under tetrix, the piece locks if that is refused */
    OMINO_KEY_DROP = 4,
    OMINO_KEY_CCW = 5, /* these only under rules with kicks */
    OMINO_KEY_HOLD = 6,
    OMINO_KEY_HALF = 7 /* a half turn, if the kicks have those */
} omino_key;

/* How a piece locks, under rules with kicks. */
typedef enum omino_spin {
    OMINO_SPIN_NONE = 0,
    OMINO_SPIN_MINI = 1,
    OMINO_SPIN_FULL = 2
} omino_spin;

typedef enum omino_game_phase {
    OMINO_PHASE_PLAYING = 0,
    OMINO_PHASE_LOST = 1,
    OMINO_PHASE_QUEUE_ENDED = 2 /* a given queue ran out, which is no loss */
} omino_game_phase;

typedef struct omino_cell {
    int8_t x, y;
} omino_cell;

/* The library owns this struct, and may add fields. */
typedef struct omino_game_state {
    omino_game_phase phase;
    int32_t width, height;
    const uint64_t *columns; /* bit y of columns[x] is set for a block */
    const char *pieces;      /* the letters of the falling piece and the previews */
    omino_cell falling[4];   /* above the board under rules without keys */
    size_t move_count;       /* at least 1 while the game is being played, and 0 after */
    uint64_t lines, placed, score;

    /* The rest is 0, except under rules with kicks. */
    char hold; /* a letter, or 0 */
    bool can_hold, back_to_back;
    int32_t combo;   /* the moves in a row that have cleared */
    int32_t waiting; /* the rows of garbage that are yet to rise */
    int32_t sent;    /* the latest move's attack, less what it cancelled */
    uint64_t attack; /* in all */
} omino_game_state;

/* Indices into a move's features and an agent's weights. All but the first two are measured after
 * full rows clear. Walls and floor count as filled. */
typedef enum omino_feature {
    OMINO_FEATURE_LANDING_HEIGHT = 0,     /* the piece's bottom row, plus (its height - 1) / 2 */
    OMINO_FEATURE_ERODED_CELLS = 1,       /* rows cleared, times the piece's cells in them */
    OMINO_FEATURE_ROW_TRANSITIONS = 2,    /* changes between filled and empty along every row */
    OMINO_FEATURE_COLUMN_TRANSITIONS = 3, /* the same up every column, into an empty sky */
    OMINO_FEATURE_HOLES = 4,              /* empty cells with a filled one anywhere above */
    /* For each empty cell between filled ones: 1 + the empty run below it. */
    OMINO_FEATURE_WELLS = 5,
    OMINO_FEATURE_HOLE_DEPTH = 6, /* filled cells with a hole anywhere below */
    OMINO_FEATURE_ROWS_WITH_HOLES = 7,
    OMINO_FEATURE_DIVERSITY = 8 /* how many of -2 to 2 occur as steps between adjacent columns */
} omino_feature;

/* A place in which the falling piece can lock, or the one that `hold` would bring. The library owns
 * this struct, and may add fields. */
typedef struct omino_move {
    omino_cell cells[4];
    int32_t lines;         /* that it clears */
    bool sticks_out;       /* of the board, which loses; `lines` and the features are then 0 */
    const float *features; /* by omino_feature; every value is exact */
    char piece;            /* its letter */
    bool holds;            /* it starts with a hold */
    omino_spin spin;       /* the best that keys can give it */
    int32_t attack;        /* the rows of garbage that it is worth */
} omino_move;

/* Nothing is borrowed. Release `*out` with omino_game_free(). */
OMINO_API omino_status omino_game_new(const omino_game_options *options, omino_game **out,
                                      omino_error *error);

/* A trial that goes on with the same pieces, also those that no preview shows yet. */
OMINO_API omino_status omino_game_copy(const omino_game *game, omino_game **out,
                                       omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_game_free(omino_game *game);

/* Valid, and kept up to date, for as long as the game. */
OMINO_API const omino_game_state *omino_game_view(const omino_game *game);

/* NULL from `move_count` on. Valid until the game changes. */
OMINO_API const omino_move *omino_game_move(const omino_game *game, size_t index);

/* Locks the falling piece as that move says, clears rows and deals the next piece. */
OMINO_API omino_status omino_game_play(omino_game *game, size_t index, omino_error *error);

/* A key that is blocked does nothing. One that the rules lack is bad input. */
OMINO_API omino_status omino_game_press(omino_game *game, omino_key key, omino_error *error);

/* The fewest keys that play a move: none under rules without keys. Writes up to `capacity` of them,
 * and gives how many there are. */
OMINO_API size_t omino_game_keys(const omino_game *game, size_t index, omino_key *keys,
                                 size_t capacity);

/* An opponent's attack under rules with kicks: 1 to 255 rows, open in column `hole`. They wait,
 * and rise after a move that clears nothing. */
OMINO_API omino_status omino_game_receive(omino_game *game, int32_t rows, int32_t hole,
                                          omino_error *error);

/* ---- Agents ---- */

/* Gives the index of one of the game's moves. An evaluation calls it from several threads. */
typedef size_t omino_agent_fn(const omino_game *game, void *context);

/* A built-in agent such as "dt10" or "best", or else the path of a weights file. Release `*out`,
 * here and below, with omino_agent_free(). */
OMINO_API omino_status omino_agent_read(const char *name, omino_agent **out, omino_error *error);

/* The same, with the notes on a weights file. `notes` may be NULL. */
OMINO_API omino_status omino_agent_read_noting(const char *name, const omino_notes *notes,
                                               omino_agent **out, omino_error *error);

/* Takes the move with the highest weighted sum of the first `count` features, which the rich ones
 * follow. */
OMINO_API omino_status omino_agent_from_weights(const double *weights, size_t count,
                                                omino_agent **out, omino_error *error);

/* `context` is borrowed for as long as the agent. */
OMINO_API omino_status omino_agent_from_function(omino_agent_fn *choose, void *context,
                                                 omino_agent **out, omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_agent_free(omino_agent *agent);

/* The index of the move that the agent would make. */
OMINO_API omino_status omino_agent_choose(const omino_agent *agent, const omino_game *game,
                                          size_t *index, omino_error *error);

/* ---- Evaluations ---- */

/* Set `size` before the call. What is not known is NAN. A library that knows fewer fields zeroes
 * the others, and lowers `size` to the bytes that it filled in. */
typedef struct omino_evaluation {
    uint32_t size;
    uint32_t games, unfinished; /* those started, and those of them that were cut short */
    uint64_t lines, pieces;     /* over all games */
    double mean_lines, ci95;    /* with the half-width of its interval, if no game was cut short */
    double lines_per_death;     /* the estimate that holds either way */
    double seconds;
    uint64_t attack;         /* over all games */
    double attack_per_piece; /* not known under rules without attack */
    double pieces_per_second;
} omino_evaluation;

/* clang-format off */
#define OMINO_EVALUATION_DEFAULTS \
    {.size = sizeof(omino_evaluation), .games = 0, .unfinished = 0, .lines = 0, .pieces = 0, \
     .mean_lines = 0, .ci95 = 0, .lines_per_death = 0, .seconds = 0, .attack = 0, \
     .attack_per_piece = 0, .pieces_per_second = 0}
/* clang-format on */

/* Plays games of at most `max_pieces` each, numbered from `options->number` on and dealt by the
 * run's seed. An `options->seed` that is neither that nor its default is refused. If the clock or
 * the callback ends the run, it reports the games so far. */
OMINO_API omino_status omino_evaluate(const omino_agent *agent, const omino_game_options *options,
                                      uint32_t games, uint64_t max_pieces, const omino_run *run,
                                      omino_evaluation *result, omino_error *error);

#endif
