#include "server/app/cli/doctor/doctor.h"
#include "server/base/clock.h"
#include "server/game/drawing_program.h"

enum {
    FONT_SEARCH_MS = 20000
};

void doctor_check_picture(struct doctor *doctor)
{
    struct buffer scripts = {0};
    if (!drawing_program_missing_scripts(clock_steady_ms() + FONT_SEARCH_MS, &scripts)) {
        doctor_fail(doctor, "picture",
                    "wordle-golf-scorecard is missing, does not run or finds no font, so results "
                    "have no picture\nPut it beside wordle-golf or in ../libexec/wordle-golf/, as "
                    "`make install` does, and install a font.");
    } else if (scripts.length > 0) {
        doctor_say("note", "picture",
                   "no font can draw names in: %sOn Debian, install fonts-noto-core, "
                   "fonts-noto-cjk (Chinese, Japanese, Korean) or fonts-noto-color-emoji.",
                   buffer_text(&scripts));
    } else {
        doctor_say("ok", "picture", "the program runs, and has fonts for the common scripts");
    }
    buffer_release(&scripts);
}
