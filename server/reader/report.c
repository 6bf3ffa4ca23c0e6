#include "server/reader/report.h"

#include "server/reader/wording.h"

/* Ends the line with that text, and empties it. */
static void write_last_field(struct buffer *text, FILE *out)
{
    struct buffer tidy = {0};
    roster_tidy(buffer_text(text), &tidy);
    fprintf(out, "\t%s\n", buffer_text(&tidy));
    buffer_release(&tidy);
    buffer_clear(text);
}

static void write_choice(const char *value, struct buffer *label, FILE *out)
{
    struct buffer tidy = {0};
    roster_tidy(value, &tidy);
    fprintf(out, "choice\t%s", buffer_text(&tidy));
    write_last_field(label, out);
    buffer_release(&tidy);
}

static void write_question(const struct findings *findings, struct buffer *text, FILE *out)
{
    fprintf(out, "question\t%s", import_question_name(findings->question));
    wording_add_question(text, findings);
    write_last_field(text, out);
    const char *value = NULL;
    for (size_t i = 0; (value = wording_add_choice(text, findings, i)) != NULL; i++) {
        write_choice(value, text, out);
    }
}

static void write_scores(const struct findings *findings, struct buffer *text, FILE *out)
{
    fputs("layout", out);
    wording_add_layout(text, findings);
    write_last_field(text, out);
    for (enum import_skip reason = 0; reason < IMPORT_SKIP_COUNT; reason++) {
        if (findings->skipped[reason].count > 0) {
            fprintf(out, "skipped\t%zu", findings->skipped[reason].count);
            wording_add_skipped(text, findings, reason);
            write_last_field(text, out);
        }
    }
    for (size_t i = 0; i < findings->roster.count; i++) {
        const struct roster_player *player = &findings->roster.players[i];
        fprintf(out, "player\t%s\t%s\n", player->name, player->id);
    }
    for (size_t i = 0; i < findings->score_count; i++) {
        const struct found_score *score = &findings->scores[i];
        fprintf(out, "score\t%u\t%s\t%d\t%d\t%d\n", score->player,
                score->game != NULL ? score->game->name : "wordle", score->days[0], score->score,
                score->hard);
    }
}

void report_write(const struct findings *findings, FILE *out)
{
    struct buffer text = {0};
    if (findings->trouble != TROUBLE_NONE) {
        fputs("refusal", out);
        wording_add_refusal(&text, findings);
        write_last_field(&text, out);
    } else if (findings->question != IMPORT_QUESTION_COUNT) {
        write_question(findings, &text, out);
    } else {
        write_scores(findings, &text, out);
    }
    buffer_release(&text);
}
