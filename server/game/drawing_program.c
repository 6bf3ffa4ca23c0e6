#include "server/game/drawing_program.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/base/log.h"

#define PROGRAM "wordle-golf-scorecard"

enum {
    PNG_BYTES_MAX = 4 * 1024 * 1024,
    NICENESS = 5,
    CPU_SECONDS_MAX = 20, /* in case the server dies before it can enforce the deadline */
    EXIT_POLL_MS = 2,
};

/* From the server's own directory: as built, and as packaged. */
static const char *const PLACES[] = {"", "../libexec/wordle-golf/"};

/* What it needs to find fonts and their cache. */
static const char *const INHERITED[] = {
    "HOME=", "XDG_CACHE_HOME=", "FONTCONFIG_FILE=", "FONTCONFIG_PATH=", "LANG=", "LC_ALL=",
};

enum {
    INHERITED_COUNT = sizeof INHERITED / sizeof *INHERITED
};

static bool fail(const char *why)
{
    log_warning("cannot draw a scorecard: " PROGRAM " %s", why);
    return false;
}

static bool find_program(char path[PATH_MAX])
{
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
    const char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    if (slash == NULL) {
        return false;
    }
    size_t start = (size_t)(slash - path) + 1;
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        int added = snprintf(&path[start], PATH_MAX - start, "%s" PROGRAM, PLACES[i]);
        if (start + (size_t)added < PATH_MAX && access(path, X_OK) == 0) {
            return true;
        }
    }
    return false;
}

static void choose_environment(char *chosen[INHERITED_COUNT + 1])
{
    size_t count = 0;
    for (char **variable = environ; *variable != NULL; variable++) {
        for (size_t i = 0; i < INHERITED_COUNT && count < INHERITED_COUNT; i++) {
            if (strncmp(*variable, INHERITED[i], strlen(INHERITED[i])) == 0) {
                chosen[count++] = *variable;
            }
        }
    }
    chosen[count] = NULL;
}

static bool close_the_rest(posix_spawn_file_actions_t *files)
{
#ifdef __GLIBC__
    return posix_spawn_file_actions_addclosefrom_np(files, STDERR_FILENO + 1) == 0;
#else
    DIR *open = opendir("/proc/self/fd");
    bool arranged = open != NULL;
    for (const struct dirent *entry = NULL; arranged && (entry = readdir(open)) != NULL;) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        arranged = descriptor <= STDERR_FILENO ||
                   posix_spawn_file_actions_addclose(files, descriptor) == 0;
    }
    return open != NULL && closedir(open) == 0 && arranged;
#endif
}

/* Returns 0 or an error number. Its stderr is dropped, since pango's warnings quote names. */
static int spawn(char *const command[], int input, int output, pid_t *child)
{
    char *environment[INHERITED_COUNT + 1];
    choose_environment(environment);
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error != 0) {
        return error;
    }
    bool arranged =
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        close_the_rest(&files);
    error = arranged ? posix_spawn(child, command[0], &files, NULL, command, environment) : ENOMEM;
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* Where a sandbox refuses these, the deadline still holds. */
static void restrain(pid_t child)
{
    setpriority(PRIO_PROCESS, (id_t)child, getpriority(PRIO_PROCESS, 0) + NICENESS);
    prlimit(child, RLIMIT_CPU, &(struct rlimit){CPU_SECONDS_MAX, CPU_SECONDS_MAX}, NULL);
    prlimit(child, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
}

/* Returns the descriptor of its output, or -1. Its input is a file, so writing cannot block. */
static int start(char *const command[], const struct buffer *input, pid_t *child)
{
    int ends[2] = {-1, -1};
    int file = memfd_create("round", MFD_CLOEXEC);
    bool ready = file >= 0 &&
                 pwrite(file, buffer_text(input), input->length, 0) == (ssize_t)input->length &&
                 pipe2(ends, O_CLOEXEC) == 0;
    int error = ready ? spawn(command, file, ends[1], child) : errno;
    if (file >= 0) {
        close(file);
    }
    if (ready) {
        close(ends[1]);
    }
    if (ready && error == 0) {
        restrain(*child);
        return ends[0];
    }
    if (ready) {
        close(ends[0]);
    }
    log_warning("cannot start %s: %s", command[0], strerror(error));
    return -1;
}

static bool read_output(int output, int64_t deadline_ms, struct buffer *png)
{
    for (int64_t left = 0; (left = deadline_ms - clock_steady_ms()) > 0;) {
        if (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, (int)left) <= 0) {
            continue;
        }
        char chunk[16384];
        ssize_t length = read(output, chunk, sizeof chunk);
        if (length <= 0) {
            return length == 0 || fail("could not be read");
        }
        if (png->length + (size_t)length > PNG_BYTES_MAX) {
            return fail("wrote more than 4 MiB");
        }
        buffer_add_bytes(png, chunk, (size_t)length);
    }
    return fail("ran out of time");
}

/* Returns its wait status. It is killed if it is still there at the deadline. */
static int reap(pid_t child, int64_t deadline_ms)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (clock_steady_ms() >= deadline_ms) {
            kill(child, SIGKILL);
        }
        poll(NULL, 0, EXIT_POLL_MS);
    }
    return status;
}

static bool ended_well(int status)
{
    char why[32];
    snprintf(why, sizeof why, WIFEXITED(status) ? "exited with %d" : "died of signal %d",
             WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    return status == 0 || fail(why);
}

/* `option` may be NULL. */
static bool run(char *option, const struct buffer *input, int64_t deadline_ms, struct buffer *out)
{
    char path[PATH_MAX];
    if (!find_program(path)) {
        return fail("is neither beside the server nor in ../libexec/wordle-golf/");
    }
    pid_t child = 0;
    int output = start((char *[]){path, option, NULL}, input, &child);
    if (output < 0) {
        return false;
    }
    bool whole = read_output(output, deadline_ms, out);
    int status = reap(child, whole ? deadline_ms : 0);
    close(output);
    return whole && ended_well(status);
}

bool drawing_program_run(const struct buffer *input, int64_t deadline_ms, struct buffer *png)
{
    static const char SIGNATURE[] = "\x89PNG\r\n\x1A\n";
    bool drawn =
        run(NULL, input, deadline_ms, png) &&
        (strncmp(buffer_text(png), SIGNATURE, strlen(SIGNATURE)) == 0 || fail("wrote no PNG"));
    if (!drawn) {
        buffer_release(png);
    }
    return drawn;
}

bool drawing_program_missing_scripts(int64_t deadline_ms, struct buffer *scripts)
{
    return run((char[]){"--missing-scripts"}, &(struct buffer){0}, deadline_ms, scripts);
}
