/* peak_memory PROGRAM [ARGUMENT]...: runs it, and then prints the most KiB that it held.
 *
 * A process's peak starts at the size of the one that forked it, so Python cannot measure this. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    if (count < 2) {
        fputs("usage: peak_memory PROGRAM [ARGUMENT]...\n", stderr);
        return 2;
    }
    pid_t child = fork();
    if (child == 0)
        execv(arguments[1], arguments + 1);
    int status;
    struct rusage usage;
    if (child <= 0 || wait4(child, &status, 0, &usage) < 0) {
        perror(arguments[1]);
        return 2;
    }
    printf("%ld\n", usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 2;
}
