/* The two programs that the server runs. */
#include "server/app/cli/doctor/doctor.h"
#include "server/base/clock.h"
#include "server/features/import/score_file.h"
#include "server/game/drawing_program.h"

enum {
    FONT_SEARCH_MS = 20000,
    READING_MS = 10000,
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

void doctor_check_reader(struct doctor *doctor)
{
    static const char SAMPLE[] = "player,puzzle,score\nAda,1298,4\n";
    struct score_file file;
    score_file_read_bytes(&file, SAMPLE, strlen(SAMPLE),
                          &(struct score_file_request){
                              .now = clock_real(), .deadline_ms = clock_steady_ms() + READING_MS});
    if (file.outcome == SCORE_FILE_READ) {
        doctor_say("ok", "reader", "the program that reads imported files runs");
    } else {
        doctor_fail(
            doctor, "reader",
            "wordle-golf-reader is missing or does not run, so no file can be imported\nPut "
            "it beside wordle-golf or in ../libexec/wordle-golf/, as `make install` does.");
    }
    score_file_release(&file);
}
