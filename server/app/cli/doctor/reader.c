#include "server/app/cli/doctor/doctor.h"
#include "server/base/clock.h"
#include "server/features/import/score_file.h"

enum {
    READING_MS = 10000
};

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
