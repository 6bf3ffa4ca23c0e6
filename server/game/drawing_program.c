#include "server/game/drawing_program.h"

#include <string.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/game/child.h"

/* `option` may be NULL. */
static bool run(const char *option, const struct buffer *input, int64_t deadline_ms,
                struct buffer *output)
{
    struct child child = {
        .program = "wordle-golf-scorecard",
        .arguments = {option},
        .input = child_input(buffer_text(input), input->length),
        .output_mib_max = 4,
        .deadline_ms = deadline_ms,
        .purpose = "draw a scorecard",
    };
    enum child_end end = child_run(&child, output);
    close(child.input);
    return end == CHILD_SUCCEEDED;
}

bool drawing_program_run(const struct buffer *input, int64_t deadline_ms, struct buffer *png)
{
    static const char SIGNATURE[] = "\x89PNG\r\n\x1A\n";
    if (!run(NULL, input, deadline_ms, png)) {
        return false;
    }
    if (strncmp(buffer_text(png), SIGNATURE, strlen(SIGNATURE)) != 0) {
        log_warning("cannot draw a scorecard: wordle-golf-scorecard wrote no PNG");
        buffer_release(png);
        return false;
    }
    return true;
}

bool drawing_program_missing_scripts(int64_t deadline_ms, struct buffer *scripts)
{
    return run("--missing-scripts", &(struct buffer){0}, deadline_ms, scripts);
}
