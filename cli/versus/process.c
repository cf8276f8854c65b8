#include "versus/process.h"

#include "interrupt.h"

#include "base/memory.h"
#include "base/run.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The last pipe carries errno if the program cannot be run. */
enum { FAILURE_PIPE = 3, PIPES, POLL_MILLISECONDS = 2 };

omino_status versus_check_core(int core, omino_error *error)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || !CPU_ISSET(core, &allowed))
        return om_bad_input(error, "--core: this process cannot use core %d", core);
    return OMINO_OK;
}

static _Noreturn void become_bot(char *const *words, int core, int pipes[PIPES][2])
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* or a stopped bot would outlive a killed referee */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (core >= 0) {
        cpu_set_t cores;
        CPU_ZERO(&cores);
        CPU_SET(core, &cores);
        sched_setaffinity(0, sizeof cores, &cores);
    }
    for (int file = 0; file < FAILURE_PIPE; file++) {
        dup2(pipes[file][file != STDIN_FILENO], file);
        fcntl(file, F_SETFD, 0); /* dup2() does nothing if the pipe has that number already */
    }
    execvp(words[0], words);
    int cause = errno;
    _exit(write(pipes[FAILURE_PIPE][1], &cause, sizeof cause) < 0 ? 126 : 127);
}

static omino_status cannot_start(const char *program, int cause, omino_error *error)
{
    if (cause == ENOENT && !strchr(program, '/'))
        return om_bad_input(error,
                            "cannot start '%.200s': it is not on the PATH; give its path, and "
                            "quote each bot's whole command",
                            program);
    return om_bad_input(error, "cannot start '%.200s': %s", program, strerror(cause));
}

omino_status versus_launch(struct versus_process *process, char *const *words, int core,
                           omino_error *error)
{
    int pipes[PIPES][2], made = 0;
    while (made < PIPES && pipe2(pipes[made], O_CLOEXEC) == 0)
        made++;
    pid_t id = made == PIPES ? fork() : -1;
    if (id == 0)
        become_bot(words, core, pipes);
    int cause = errno;
    if (id < 0) {
        for (int i = 0; i < 2 * made; i++)
            close(pipes[i / 2][i % 2]);
        return cannot_start(words[0], cause, error);
    }
    for (int i = 0; i < PIPES; i++)
        close(pipes[i][i != STDIN_FILENO]);
    process->id = id;
    process->input = pipes[STDIN_FILENO][1];
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    versus_lines_start(&process->outputs[VERSUS_STDOUT], pipes[STDOUT_FILENO][0]);
    versus_lines_start(&process->outputs[VERSUS_STDERR], pipes[STDERR_FILENO][0]);
    bool has_failed = read(pipes[FAILURE_PIPE][0], &cause, sizeof cause) == sizeof cause;
    close(pipes[FAILURE_PIPE][0]);
    if (!has_failed)
        return OMINO_OK;
    versus_end(process, 0);
    return cannot_start(words[0], cause, error);
}

/* The bot itself is named too, in case it has left its group. */
static void send_signal(const struct versus_process *process, int number)
{
    if (process->id > 0) {
        kill(-process->id, number);
        kill(process->id, number);
    }
}

void versus_let_run(const struct versus_process *process, bool runs)
{
    send_signal(process, runs ? SIGCONT : SIGSTOP);
}

bool versus_write(const struct versus_process *process, const char *bytes, size_t size,
                  double deadline)
{
    while (size) {
        ssize_t count = write(process->input, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= count;
        } else if ((errno != EAGAIN && errno != EINTR) || om_clock() > deadline ||
                   cli_interrupted()) {
            return false;
        } else {
            poll(&(struct pollfd){process->input, POLLOUT}, 1, POLL_MILLISECONDS);
        }
    }
    return true;
}

/* It is not reaped yet, so that its id cannot pass to another process before the last signal. */
static bool has_exited(const struct versus_process *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

bool versus_end(struct versus_process *process, double seconds)
{
    if (!process->id)
        return true;
    close(process->input);
    versus_let_run(process, true);
    for (double until = om_clock() + seconds; !has_exited(process) && om_clock() < until;)
        poll(NULL, 0, POLL_MILLISECONDS);
    bool by_itself = has_exited(process);
    send_signal(process, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    wait4(process->id, &status, 0, &usage);
    process->cpu_seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                            (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    if (WIFSIGNALED(status))
        snprintf(process->ending, sizeof process->ending, "died of signal %d (%s)",
                 WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        snprintf(process->ending, sizeof process->ending, "exited with status %d",
                 WEXITSTATUS(status));
    for (int i = 0; i < VERSUS_OUTPUTS; i++)
        close(process->outputs[i].file);
    process->id = 0;
    return by_itself;
}
