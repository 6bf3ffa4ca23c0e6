/* /wordle history. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "db/golf/records.h"
#include "server/features/clubhouse/answers.h"
#include "server/slack/blocks.h"

enum {
    ROUNDS_LISTED_MAX = 15,
    ROUND_DIGITS_MAX = 6,
};

int history_read_round(const char *text)
{
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789");
    return digits <= ROUND_DIGITS_MAX && text[digits] == '\0' ? (int)strtol(text, NULL, 10) : 0;
}

static void add_winners(struct buffer *line, const struct past_round *round)
{
    int named = round->winner_count < PAST_WINNERS_MAX ? round->winner_count : PAST_WINNERS_MAX;
    for (int i = 0; i < named; i++) {
        if (i > 0) {
            buffer_add(line, i + 1 == round->winner_count ? " and " : ", ");
        }
        text_add_name(line, round->winners[i].name, round->winners[i].user);
    }
    if (named < round->winner_count) {
        buffer_printf(line, " and %d more", round->winner_count - named);
    }
    buffer_printf(line, " won with %d", round->winning_total);
}

static bool add_round(struct sheet *sheet, const struct past_round *round, int today)
{
    buffer_printf(&sheet->line, "Round %d · ", round->number);
    if (round->first_day != round->last_day) {
        sheet_add_date(sheet, round->first_day, round->last_day);
        buffer_add(&sheet->line, " to ");
    }
    sheet_add_date(sheet, round->last_day, today);
    buffer_add(&sheet->line, " · ");
    add_winners(&sheet->line, round);
    buffer_add(&sheet->line, " · ");
    text_add_count(&sheet->line, round->player_count, "player");
    buffer_add(&sheet->line, round->announced ? "" : " · not yet announced");
    return sheet_end_item(sheet, SHEET_LIST_BYTES_MAX);
}

json_t *history_answer(const struct question *question)
{
    const struct game *game = question->game;
    int newest = question->argument[0] == '\0' ? INT_MAX : history_read_round(question->argument);
    if (newest == 0) {
        return NULL;
    }
    const struct past_round *rounds = NULL;
    size_t count = db_past_rounds(game->db, game->channel.key, newest, ROUNDS_LISTED_MAX, &rounds);
    if (count == 0) {
        return message_of_mrkdwn(
            "No round has finished here yet. `/wordle standings` shows the live one.");
    }
    struct sheet sheet = {0};
    sheet_printf(&sheet, LINE_MRKDWN, "🏆 *Past rounds*");
    int earlier = rounds[0].number;
    for (size_t i = 0; i < count && add_round(&sheet, &rounds[i], game_today(game)); i++) {
        earlier = rounds[i].number - 1;
    }
    if (earlier > 0) {
        buffer_add(&sheet.line, "…and ");
        text_add_count(&sheet.line, earlier, "earlier round");
        sheet_printf(&sheet, LINE_SMALL, ". `/wordle history %d` goes on from there.", earlier);
    }
    return sheet_finish(&sheet);
}
