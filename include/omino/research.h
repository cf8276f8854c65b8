/* The command's jobs on agents and rules: eval, suggest, tune, perft and rules. docs/games.md and
 * docs/tuning.md explain the options and the reports.
 *
 * `game`, `options`, `run` and `error` may be NULL. A number that is 0 takes its default. */
#ifndef OMINO_RESEARCH_H
#define OMINO_RESEARCH_H

#include "omino/game.h"

/* ---- Reports ---- */

/* The result of one of these jobs. It never changes, so threads may share it. */
typedef struct omino_game_report omino_game_report;

/* `format` is "json" or "txt" for the command's report, or one that the job names. Release `*out`
 * with omino_buffer_free(). */
OMINO_API omino_status omino_game_report_render(const omino_game_report *report, const char *format,
                                                omino_buffer **out, omino_error *error);

/* Accepts NULL. */
OMINO_API void omino_game_report_free(omino_game_report *report);

/* ---- Features and weights ---- */

/* Those of omino_feature, and then the rich ones. OMINO_BUILTIN_RICH_FEATURE names them. */
#define OMINO_RICH_FEATURES 23

/* Writes OMINO_RICH_FEATURES for each of `count` boards. A board has a byte for each cell, row by
 * row from the top, and 0 for a bare one. Full rows clear first. The features of a move are 0. */
OMINO_API omino_status omino_board_features(const uint8_t *boards, size_t count, uint32_t width,
                                            uint32_t height, float *features, omino_error *error);

/* The same for the board of a game. */
OMINO_API omino_status omino_game_features(const omino_game *game, float *features,
                                           omino_error *error);

/* What a weights file with these fields gives. With `nodes`, that is the versus agent, and the
 * names are those of its terms. */
OMINO_API omino_status omino_agent_from_named_weights(const char *const *names,
                                                      const double *weights, size_t count,
                                                      uint32_t search, uint32_t nodes,
                                                      omino_agent **out, omino_error *error);

/* Writes OMINO_RICH_FEATURES weights, rounded as the agent plays them. Refuses one without any. */
OMINO_API omino_status omino_agent_weights(const omino_agent *agent, double *weights,
                                           omino_error *error);

/* ---- Agents that score afterstates ---- */

/* What every move of many games would leave, once rows have cleared and before garbage rises. Each
 * array has `count` entries. A game's moves stand together, without those that stick out. The
 * library owns this struct, and may add fields. */
typedef struct omino_afterstates {
    size_t count;
    int32_t width, height, preview;
    double *scores;          /* to be filled in */
    const uint8_t *boards;   /* as for omino_board_features() */
    const float *features;   /* OMINO_RICH_FEATURES for each */
    const uint8_t *previews; /* `preview` for each: the pieces that are still in sight */
    const uint32_t *game;    /* its place in the evaluation, from 0 */
    const uint8_t *piece;    /* that locks. Pieces go by OMINO_BUILTIN_PIECE, and 7 is none */
    const uint8_t *hold, *lines, *attack, *combo, *back_to_back;
} omino_afterstates;

/* Called on the thread that evaluates, with a batch that is valid during the call. Return false to
 * end the run, as a progress callback can. */
typedef bool omino_scoring_fn(const omino_afterstates *batch, void *context);

/* Takes the move with the highest score, and the first of those that agree with it to 12 digits.
 * It plays only in evaluations, which a NAN fails. `context` is borrowed for as long as the agent.
 */
OMINO_API omino_status omino_agent_from_scoring(omino_scoring_fn *score, void *context,
                                                omino_agent **out, omino_error *error);

/* ---- Comparing agents ---- */

typedef struct omino_compare_options {
    uint32_t size;
    uint32_t games;           /* 100, or one for a queue */
    uint64_t max_pieces;      /* 10^6, or all of a queue */
    const char *const *names; /* for the report, one for each agent; NULL: "agent 1" and so on */
    const char *queue_file;   /* a path, in place of the game's `queue` */
} omino_compare_options;

/* clang-format off */
#define OMINO_COMPARE_DEFAULTS \
    {.size = sizeof(omino_compare_options), .games = 0, .max_pieces = 0, .names = NULL, \
     .queue_file = NULL}
/* clang-format on */

/* As omino_evaluate(), for 1 to 64 agents on the same pieces. Release `*out`, here and below, with
 * omino_game_report_free(). */
OMINO_API omino_status omino_compare(const omino_agent *const *agents, size_t count,
                                     const omino_game_options *game,
                                     const omino_compare_options *options, const omino_run *run,
                                     omino_game_report **out, omino_error *error);

/* Gives how many games an agent of a comparison has started, and writes a row for up to `capacity`
 * of them: the game, its lines, pieces and score, 1 if it was lost, and its attack. */
OMINO_API size_t omino_game_report_games(const omino_game_report *report, size_t agent,
                                         int64_t (*rows)[6], size_t capacity);

/* ---- Suggesting a move ---- */

typedef struct omino_suggest_options {
    uint32_t size;
    uint32_t page;  /* of a fumen that is the board, from 1 */
    uint32_t list;  /* how many of the best moves to report; 0: none */
    uint32_t combo; /* the latest pieces that have each cleared rows */
    uint32_t chain; /* the latest clears that were of four lines or with a spin */
    uint32_t nodes; /* that the versus agent values */
    bool fumen;     /* report the line as a fumen too */
    double think; /* the milliseconds for which the versus agent may think; 0: nodes alone count */
    const char *name; /* of the agent, for the report */
} omino_suggest_options;

/* clang-format off */
#define OMINO_SUGGEST_DEFAULTS \
    {.size = sizeof(omino_suggest_options), .page = 0, .list = 5, .combo = 0, .chain = 0, \
     .nodes = 0, .fumen = false, .think = 0, .name = NULL}
/* clang-format on */

/* The game's `queue` may be a quiz, or NULL for that of the board's fumen. Without a width, the
 * board's rows set it. Gives OMINO_IMPOSSIBLE if the piece cannot spawn. The report also has "svg",
 * a picture of the move. */
OMINO_API omino_status omino_suggest(const omino_agent *agent, const omino_game_options *game,
                                     const omino_suggest_options *options, const omino_run *run,
                                     omino_game_report **out, omino_error *error);

/* ---- Tuning ---- */

/* Hears of each generation, on the caller's thread. The report is valid during the call. Return
 * false to end the run. */
typedef bool omino_generation_fn(const omino_game_report *so_far, void *context);

typedef struct omino_tune_options {
    uint32_t size;
    uint32_t generations, search, nodes, population, games, rows;
    bool no_garbage; /* if not, a game whose `garbage` is 0 gets the objective's */
    uint64_t max_pieces;
    double step;
    const char *objective, *features;   /* NULL: the default */
    const char *checkpoint;             /* a path, from which it resumes if it exists; or NULL */
    const omino_agent *start;           /* the command's `from`, or NULL */
    omino_generation_fn *on_generation; /* or NULL */
    void *context;                      /* handed to that */
} omino_tune_options;

/* clang-format off */
#define OMINO_TUNE_DEFAULTS \
    {.size = sizeof(omino_tune_options), .generations = 0, .search = 0, .nodes = 0, \
     .population = 0, .games = 0, .rows = 0, .no_garbage = false, .max_pieces = 0, .step = 0, \
     .objective = NULL, .features = NULL, .checkpoint = NULL, .start = NULL, \
     .on_generation = NULL, .context = NULL}
/* clang-format on */

/* The game has no board, queue or hold. The report also has "weights", a weights file, and the
 * learning curve as "csv" and "svg". Once a generation has ended there is a report: also if the run
 * is ended early, and even if the call fails, as when a checkpoint cannot be written. */
OMINO_API omino_status omino_tune(const omino_game_options *game, const omino_tune_options *options,
                                  const omino_run *run, omino_game_report **out,
                                  omino_error *error);

/* ---- Rules ---- */

/* Counts the ways to play the game's `queue` without hold, under rules with kicks. `page` and the
 * width are as for omino_suggest(). */
OMINO_API omino_status omino_perft(const omino_game_options *game, uint32_t page,
                                   const omino_run *run, uint64_t *nodes, omino_error *error);

/* The game's rules as a rules file with every field. Release `*out` with omino_buffer_free(). */
OMINO_API omino_status omino_rules_render(const omino_game_options *game, omino_buffer **out,
                                          omino_error *error);

#endif
