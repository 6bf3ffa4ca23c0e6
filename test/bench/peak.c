/*
 * Runs a program, then prints its peak resident memory in KiB on stderr.
 *
 *   peak PROGRAM
 *
 * Linux starts a child's peak at its parent's size, so the parent has to be as small as this.
 */
#include <err.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        errx(2, "usage: peak PROGRAM");
    }
    pid_t child = fork();
    if (child == 0) {
        execv(argv[1], &argv[1]);
        err(1, "%s", argv[1]);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        errx(1, "%s failed", argv[1]);
    }
    fprintf(stderr, "%ld\n", usage.ru_maxrss);
    return 0;
}
