/* A bot as a child process: started without a shell, in a process group of its own. */
#ifndef CLI_VERSUS_PROCESS_H
#define CLI_VERSUS_PROCESS_H

#include "versus/lines.h"

#include <sys/types.h>

enum { VERSUS_STDOUT, VERSUS_STDERR, VERSUS_OUTPUTS };

struct versus_process {
    pid_t id; /* 0 if it is not running */
    int input;
    struct versus_lines outputs[VERSUS_OUTPUTS];
    double cpu_seconds; /* of all that have ended */
    char ending[64];    /* how the last one did, such as "exited with status 1" */
};

/* Refuses a core that this process may not use. */
omino_status versus_check_core(int core, omino_error *error);

/* `core` is the one to keep it on, or -1. */
omino_status versus_launch(struct versus_process *process, char *const *words, int core,
                           omino_error *error);

/* Stops it and its children, or lets them go on. */
void versus_let_run(const struct versus_process *process, bool runs);

/* False if it has closed its input, or has not taken everything by `deadline`. */
bool versus_write(const struct versus_process *process, const char *bytes, size_t size,
                  double deadline);

/* Closes its input, gives it that long to end, and kills what is left of its group. True if it
 * ended by itself. */
bool versus_end(struct versus_process *process, double seconds);

#endif
