#include "server/game/child.h"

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

enum {
    NICENESS = 5,
    EXIT_POLL_MS = 2,
};

/* From the server's own directory: as built, and as packaged. */
static const char *const PLACES[] = {"", "../libexec/wordle-golf/"};

/* What the scorecard needs to find fonts and their cache. */
static const char *const INHERITED[] = {
    "HOME=", "XDG_CACHE_HOME=", "FONTCONFIG_FILE=", "FONTCONFIG_PATH=", "LANG=", "LC_ALL=",
};

enum {
    INHERITED_COUNT = sizeof INHERITED / sizeof *INHERITED
};

static enum child_end fail(const struct child *child, enum child_end end, const char *why)
{
    log_warning("cannot %s: %s %s", child->purpose, child->program, why);
    return end;
}

static bool find_program(const char *program, char path[PATH_MAX])
{
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
    const char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    if (slash == NULL) {
        return false;
    }
    size_t start = (size_t)(slash - path) + 1;
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        int added = snprintf(&path[start], PATH_MAX - start, "%s%s", PLACES[i], program);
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

/* Returns 0 or an error number. Its stderr is dropped, since libraries' warnings quote names. */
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

/* In case the server dies before the deadline. Where a sandbox refuses these, that still holds. */
static void restrain(pid_t process, int64_t deadline_ms)
{
    int64_t left_ms = deadline_ms - clock_steady_ms();
    rlim_t seconds = 2 + (rlim_t)(left_ms > 0 ? left_ms / 1000 : 0);
    setpriority(PRIO_PROCESS, (id_t)process, getpriority(PRIO_PROCESS, 0) + NICENESS);
    prlimit(process, RLIMIT_CPU, &(struct rlimit){seconds, seconds}, NULL);
    prlimit(process, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
}

/* Returns the descriptor of its output, or -1 and sets errno. */
static int start(const struct child *child, char *path, pid_t *process)
{
    char *command[CHILD_ARGUMENTS_MAX + 2] = {path};
    memcpy(&command[1], child->arguments, sizeof child->arguments);
    int ends[2];
    if (child->input < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return -1;
    }
    int error = spawn(command, child->input, ends[1], process);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        errno = error;
        return -1;
    }
    restrain(*process, child->deadline_ms);
    return ends[0];
}

static enum child_end read_output(const struct child *child, int pipe, struct buffer *output)
{
    for (int64_t left = 0; (left = child->deadline_ms - clock_steady_ms()) > 0;) {
        if (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, (int)left) <= 0) {
            continue;
        }
        char chunk[16384];
        ssize_t length = read(pipe, chunk, sizeof chunk);
        if (length <= 0) {
            return length == 0 ? CHILD_SUCCEEDED : fail(child, CHILD_FAILED, "could not be read");
        }
        if (output->length + (size_t)length > child->output_mib_max << 20) {
            snprintf(chunk, sizeof chunk, "wrote more than %zu MiB", child->output_mib_max);
            return fail(child, CHILD_FAILED, chunk);
        }
        buffer_add_bytes(output, chunk, (size_t)length);
    }
    return fail(child, CHILD_LATE, "ran out of time");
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

int child_input(const void *bytes, size_t length)
{
    int file = memfd_create("input", MFD_CLOEXEC);
    if (file >= 0 && pwrite(file, bytes, length, 0) != (ssize_t)length) {
        close(file);
        return -1;
    }
    return file;
}

enum child_end child_run(const struct child *child, struct buffer *output)
{
    char path[PATH_MAX];
    char why[128];
    if (!find_program(child->program, path)) {
        return fail(child, CHILD_NOT_STARTED,
                    "is neither beside the server nor in ../libexec/wordle-golf/");
    }
    pid_t process = 0;
    int pipe = start(child, path, &process);
    if (pipe < 0) {
        snprintf(why, sizeof why, "did not start: %s", strerror(errno));
        return fail(child, CHILD_NOT_STARTED, why);
    }
    enum child_end end = read_output(child, pipe, output);
    int status = reap(process, end == CHILD_SUCCEEDED ? child->deadline_ms : 0);
    close(pipe);
    if (end == CHILD_SUCCEEDED && status != 0) {
        snprintf(why, sizeof why, WIFEXITED(status) ? "exited with %d" : "died of signal %d",
                 WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
        end = fail(child, CHILD_FAILED, why);
    }
    if (end != CHILD_SUCCEEDED) {
        buffer_release(output);
    }
    return end;
}
