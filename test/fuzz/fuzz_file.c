/* Any bytes give a refusal, a question or sound scores, in a report of well-formed lines. */
#include <assert.h>
#include <stdlib.h>

#include "core/shares/share.h"
#include "core/side/scores.h"
#include "core/text/character.h"
#include "core/text/utf8.h"
#include "server/reader/formats.h"
#include "server/reader/report.h"
#include "server/reader/unicode.h"

enum {
    TODAY = 2000
};

static void check_scores(const struct findings *findings)
{
    assert(findings->score_count > 0);
    for (size_t i = 0; i < findings->score_count; i++) {
        const struct found_score *score = &findings->scores[i];
        assert(score->days[0] >= 0 && score->days[0] <= TODAY);
        assert(score->player < findings->roster.count);
        assert(findings->roster.players[score->player].name[0] != '\0');
        assert(score->game != NULL ? side_score_fits(score->game, score->score)
                                   : score->score >= 1 && score->score <= SCORE_FAILED);
        assert(i == 0 || score[-1].game != score->game || score[-1].days[0] != score->days[0] ||
               score[-1].player != score->player);
    }
}

static void check_report(const struct findings *findings)
{
    char *report = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&report, &length);
    report_write(findings, out);
    fclose(out);
    for (size_t at = 0; at < length;) {
        uint32_t code = utf8_take(report, length, &at);
        assert(character_is_printable(code) || code == '\t' || code == '\n');
    }
    free(report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct findings *findings = findings_new(&(struct import_request){
        .today = TODAY, .normalise = unicode_normalise, .local_day = unicode_local_day});
    file_read(findings, (const char *)data, size);
    findings_finish(findings);
    if (findings->trouble == TROUBLE_NONE && findings->question == IMPORT_QUESTION_COUNT) {
        check_scores(findings);
    }
    check_report(findings);
    findings_free(findings);
    return 0;
}
