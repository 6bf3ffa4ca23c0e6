/* /wordle leaders. */
#include <string.h>

#include "core/text/typed.h"
#include "db/golf/records.h"
#include "server/features/clubhouse/answers.h"
#include "server/slack/blocks.h"

enum {
    LEADERS_LISTED_MAX = 20,
    OWN_LINE_BYTES = 100,
};

static void add_record(struct sheet *sheet, const struct leader *leader)
{
    text_add_count(&sheet->line, leader->rounds_won, "round");
    buffer_add(&sheet->line, " won · average ");
    sheet_add_hundredths(sheet, leader->average_hundredths);
    buffer_add(&sheet->line, " in ");
    text_add_count(&sheet->line, leader->games, "game");
}

static bool add_leader(struct sheet *sheet, const struct field_totals *field, size_t index)
{
    const struct leader *leader = &field->leaders[index];
    const struct named_player *player = &field->players[leader->player];
    buffer_printf(&sheet->line, "%d. ", leader->rank);
    text_add_name(&sheet->line, player->name, player->user);
    buffer_add(&sheet->line, " · ");
    add_record(sheet, leader);
    return sheet_end_item(sheet, SHEET_LIST_BYTES_MAX - OWN_LINE_BYTES);
}

/* For an asker who is not among the `listed`. */
static void add_own_line(struct sheet *sheet, const struct field_totals *field, size_t listed,
                         const char *asker)
{
    for (size_t i = listed; i < field->count; i++) {
        const struct leader *leader = &field->leaders[i];
        if (strcmp(field->players[leader->player].user, asker) != 0) {
            continue;
        }
        if (leader->rank > 0) {
            buffer_printf(&sheet->line, "You are in place %d · ", leader->rank);
        } else {
            buffer_add(&sheet->line, "You are not ranked yet · ");
        }
        add_record(sheet, leader);
        sheet_end_line(sheet, LINE_MRKDWN);
    }
}

static void add_footnote(struct sheet *sheet, int minimum, size_t unlisted, size_t unranked)
{
    if (unlisted > 0) {
        buffer_printf(&sheet->line, "…and %zu more. ", unlisted);
    }
    buffer_add(&sheet->line, "By rounds won, then average, with a minimum of ");
    text_add_count(&sheet->line, minimum, "game");
    if (unranked > 0) {
        buffer_add(&sheet->line, ", which leaves out ");
        text_add_count(&sheet->line, (int)unranked, "player");
    }
    sheet_printf(sheet, LINE_SMALL, ".");
}

static void add_field(struct sheet *sheet, const struct question *question,
                      const struct field_totals *field, int minimum)
{
    size_t ranked = leaders_rank(field->leaders, field->count, minimum);
    size_t listed = 0;
    while (listed < ranked && listed < LEADERS_LISTED_MAX && add_leader(sheet, field, listed)) {
        listed++;
    }
    if (ranked == 0) {
        sheet_printf(sheet, LINE_MRKDWN, "Nobody has played enough yet.");
    }
    if (!question->in_public) {
        add_own_line(sheet, field, listed, question->asker);
    }
    add_footnote(sheet, minimum, ranked - listed, field->count - ranked);
}

json_t *leaders_answer(const struct question *question)
{
    struct reading reading = typed_period(question->argument);
    if (reading.outcome != READING_UNDERSTOOD) {
        return NULL;
    }
    const struct game *game = question->game;
    enum leaders_period period = (enum leaders_period)reading.value;
    int today = game_today(game);
    int first_day = leaders_first_day(period, today);
    struct field_totals field = db_field_totals(game->db, game->channel.key, first_day, today);

    struct sheet sheet = {0};
    if (period == LEADERS_ALL) {
        buffer_add(&sheet.line, "🏆 *All-time leaders*");
    } else {
        buffer_printf(&sheet.line, "🏆 *This %s's leaders*, since ", leaders_period_name(period));
        sheet_add_date(&sheet, first_day, today);
    }
    sheet_end_line(&sheet, LINE_MRKDWN);
    add_field(&sheet, question, &field, leaders_minimum_games(period, today, field.first_played));
    return sheet_finish(&sheet);
}
