/*
 * wordle-golf-reader: someone's file or folder as stdin, the scores in it on stdout (see report.h).
 * A program of its own, so that a file which is huge or hostile never reaches the server's memory.
 */
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "server/reader/formats.h"
#include "server/reader/report.h"
#include "server/reader/unicode.h"

enum {
    MEMORY_BYTES_MAX = 1000 * 1000 * 1000,
    EXIT_USAGE = 2,
};

static const char USAGE[] =
    "Usage: wordle-golf-reader [--today PUZZLE] [--zone ZONE] [--tab NAME] [--channel NAME]\n"
    "                          [--game GAME] [--dates dmy|mdy|ymd] < FILE\n"
    "\n"
    "Prints the scores in a table or a chat export, or a question, or why it has none.\n"
    "`wordle-golf import` runs it.\n";

static bool take_option(struct import_request *request, const char *name, const char *value)
{
    if (strcmp(name, "today") == 0) {
        request->today = (int)strtol(value, NULL, 10);
        return true;
    }
    if (strcmp(name, "zone") == 0) {
        unicode_set_zone(value);
        return true;
    }
    for (enum import_question question = 0; question < IMPORT_QUESTION_COUNT; question++) {
        if (strcmp(name, import_question_name(question)) == 0) {
            request->answers[question] = value;
            return true;
        }
    }
    return false;
}

static void read_input(struct findings *findings)
{
    struct stat status = {0};
    fstat(STDIN_FILENO, &status);
    if (S_ISDIR(status.st_mode) && fchdir(STDIN_FILENO) == 0) {
        struct bundle folder = {.findings = findings};
        if (bundle_open_working_directory(&folder)) {
            file_read_bundle(&folder);
        }
        bundle_close(&folder);
    } else if (!S_ISREG(status.st_mode)) {
        findings_refuse(findings, TROUBLE_NOT_A_FILE, NULL);
    } else if (status.st_size > IMPORT_FILE_BYTES_MAX) {
        findings_refuse(findings, TROUBLE_LARGE, NULL);
    } else if (status.st_size > 0) {
        void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
        if (bytes == MAP_FAILED) {
            findings_refuse(findings, TROUBLE_DAMAGED, strerror(errno));
            return;
        }
        file_read(findings, bytes, (size_t)status.st_size);
        munmap(bytes, (size_t)status.st_size);
    }
}

int main(int argc, char **argv)
{
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_BYTES_MAX, MEMORY_BYTES_MAX});
#endif
    struct import_request request = {
        .today = calendar_latest_day(time(NULL) * INSTANT_SECOND),
        .normalise = unicode_normalise,
        .local_day = unicode_local_day,
    };
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc || strncmp(argv[i], "--", 2) != 0 ||
            !take_option(&request, argv[i] + 2, argv[i + 1])) {
            fputs(USAGE, stderr);
            return EXIT_USAGE;
        }
    }
    struct findings *findings = findings_new(&request);
    read_input(findings);
    findings_finish(findings);
    report_write(findings, stdout);
    findings_free(findings);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
