#include "server/app/cli/cli.h"

#include <stdio.h>
#include <string.h>

int cli_fail(int status, const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    bool ends_line = line.length > 0 && line.bytes[line.length - 1] == '\n';
    fprintf(stderr, "wordle-golf: %s%s", buffer_text(&line), ends_line ? "" : "\n");
    buffer_release(&line);
    return status;
}

bool cli_load_config(struct config *config, enum config_scope scope)
{
    struct buffer problems = {0};
    bool loaded = config_load(config, scope, &problems);
    for (const char *line = buffer_text(&problems); *line != '\0';) {
        size_t length = strcspn(line, "\n");
        cli_fail(0, "%.*s", (int)length, line);
        line += length + (line[length] != '\0');
    }
    buffer_release(&problems);
    if (!loaded) {
        config_release(config);
    }
    return loaded;
}
