#include "server/base/clock.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "core/base/calendar.h"

/* Keeps game time after 1970, and within what a Slack ts can hold. */
static const double OFFSET_SECONDS_MIN = -1e9;
static const double OFFSET_SECONDS_MAX = 5e9;

int64_t clock_real(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * INSTANT_SECOND + now.tv_nsec / 1000;
}

bool clock_read_offset(const char *clock_file, int64_t *offset)
{
    char text[64] = {0};
    int file = open(clock_file, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (length <= 0 || end == text || end[strspn(end, " \t\r\n")] != '\0' ||
        !(seconds > OFFSET_SECONDS_MIN && seconds < OFFSET_SECONDS_MAX)) {
        return false;
    }
    *offset = (int64_t)(seconds * (double)INSTANT_SECOND);
    return true;
}

int64_t clock_game(const char *clock_file)
{
    /* Serves while the file is being rewritten. */
    static _Atomic int64_t last_offset;
    int64_t offset = 0;
    if (clock_file != NULL) {
        if (clock_read_offset(clock_file, &offset)) {
            last_offset = offset;
        } else {
            offset = last_offset;
        }
    }
    return clock_real() + offset;
}
