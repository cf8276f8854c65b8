/* What a command is, and how it reads its arguments. Bad usage ends the program with one line on
 * stderr, so a command reads all its options before it starts any work. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "omino/base.h"

struct cli_option {
    const char *name;  /* without the dashes; NULL ends a table */
    const char *value; /* what --help calls its value, or NULL for a flag */
    const char *help;
    char letter;
    bool repeats;
    const char *const *choices; /* for completion: the values, which end with NULL; or NULL */
};

/* The options that mean the same everywhere. --json, --quiet and --help need no asking for. */
enum cli_shared { CLI_SEED = 1, CLI_THREADS = 2, CLI_TIME = 4, CLI_WORK = 8 };

enum cli_job { CLI_TILING, CLI_GAMES, CLI_TOWER };

struct cli_call;

struct cli_command {
    const char *name;
    enum cli_job job;
    int rank;             /* its place among the job's commands in --help */
    const char *summary;  /* one line */
    const char *operands; /* such as "TARGET TILING", "[FILE]" or "FUMEN..."; so many are taken */
    const char *description, *examples;
    const struct cli_option *options;
    unsigned shared;
    int (*run)(struct cli_call *call); /* gives the exit status */
};

struct cli_given {
    const struct cli_option *option;
    const char *value;
};

struct cli_call {
    const struct cli_command *command;
    char **operands;
    int operand_count;
    struct cli_given *given;
    int given_count;
    bool json, quiet;
    omino_run run; /* from the shared options; it draws the progress bar and hears Ctrl-C */
};

/* Every command, in the order of --help, and then NULL. */
const struct cli_command *const *cli_commands(void);

/* `arguments[0]` is the command's name. Release `call->given` with free(). */
void cli_parse(const struct cli_command *command, int count, char **arguments,
               struct cli_call *call);

/* The command's own options and then the shared ones that it takes; NULL past the last. */
const struct cli_option *cli_option_at(const struct cli_command *command, int index);

bool cli_flag(const struct cli_call *call, const char *name);
const char *cli_text(const struct cli_call *call, const char *name, const char *fallback);

/* The values of an option that repeats, in order; NULL past the last. */
const char *cli_text_at(const struct cli_call *call, const char *name, int index);

uint64_t cli_count(const struct cli_call *call, const char *name, uint64_t fallback, uint64_t least,
                   uint64_t most);
double cli_real(const struct cli_call *call, const char *name, double fallback, double least,
                double most);

/* The index of the value among `choices`, which end with NULL. */
int cli_choice(const struct cli_call *call, const char *name, const char *const *choices,
               int fallback);

#endif
