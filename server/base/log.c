#include "server/base/log.h"

#include <stdio.h>
#include <time.h>

__attribute__((format(printf, 2, 0))) static void write_line(const char *level, const char *format,
                                                             va_list arguments)
{
    struct buffer message = {0};
    buffer_add(&message, "");
    buffer_vprintf(&message, format, arguments);
    /* Nothing that is quoted can start a line of its own or steer a terminal. */
    for (size_t i = 0; i < message.length; i++) {
        if ((unsigned char)message.bytes[i] < ' ') {
            message.bytes[i] = ' ';
        }
    }
    while (message.length > 0 && message.bytes[message.length - 1] == ' ') {
        message.bytes[--message.length] = '\0';
    }
    struct tm utc;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &utc));
    fprintf(stderr, "%s %s %s\n", stamp, level, message.bytes);
    buffer_release(&message);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("info", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("warning", format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("error", format, arguments);
    va_end(arguments);
}

static void log_line(void *line)
{
    log_info("%s", (const char *)line);
}

void log_info_on_commit(struct db *db, char *line)
{
    db_on_commit(db, log_line, line);
}
