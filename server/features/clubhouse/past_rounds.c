/* /wordle history. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/golf/earlier.h"
#include "core/text/typed_day.h"
#include "db/golf/records.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"

enum {
    ROUNDS_LISTED_MAX = 15,
    ROUND_DIGITS_MAX = 6,
};

int history_read_round(const char *text)
{
    /* An earlier round goes by any of its dates, with the year, so today does not matter. */
    if (strspn(text, "0123456789") == strlen("2024") && strlen(text) == strlen("2024-03-01")) {
        struct reading day = typed_day(text, 0, DAY_FUTURE);
        return day.outcome == READING_UNDERSTOOD ? EARLIER_NUMBER_BASE + day.value : 0;
    }
    text += text[0] == '#';
    size_t digits = strspn(text, "0123456789");
    return digits <= ROUND_DIGITS_MAX && text[digits] == '\0' ? (int)strtol(text, NULL, 10) : 0;
}

static void add_winners(struct message *message, const struct past_round *round)
{
    struct buffer *line = &message->line;
    int named = round->winner_count < PAST_WINNERS_MAX ? round->winner_count : PAST_WINNERS_MAX;
    for (int i = 0; i < named; i++) {
        text_add_separator(line, (size_t)i, (size_t)round->winner_count, "and");
        message_add_name(message, round->winners[i].name, round->winners[i].user);
    }
    if (named < round->winner_count) {
        buffer_printf(line, " and %d more", round->winner_count - named);
    }
    buffer_printf(line, " won with %d", round->winning_total);
    buffer_add(line, round->on_countback ? ", on countback" : "");
    if (round->drop > 0) {
        buffer_printf(line, " · drop %d", round->drop);
    }
}

static bool add_round(struct message *message, const struct past_round *round, int today)
{
    bool earlier = round_is_earlier(round->number);
    if (!earlier) {
        buffer_printf(&message->line, "Round %d · ", round->number);
    }
    if (round->first_day != round->last_day) {
        text_add_date(&message->line, round->first_day, round->last_day);
        buffer_add(&message->line, " to ");
    }
    text_add_date(&message->line, round->last_day, today);
    buffer_add(&message->line, " · ");
    add_winners(message, round);
    buffer_add(&message->line, " · ");
    text_add_count(&message->line, round->player_count, "player");
    buffer_add(&message->line, round->announced || earlier ? "" : " · not yet announced");
    buffer_add(&message->line, round->amended ? " · amended" : "");
    return message_end_item(message, PAGE_LIST_BYTES_MAX);
}

bool history_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    int newest = question->argument[0] == '\0' ? INT_MAX : history_read_round(question->argument);
    if (newest == 0) {
        return false;
    }
    const struct past_round *rounds = NULL;
    size_t count = db_past_rounds(game->db, game->channel.key, newest, ROUNDS_LISTED_MAX, &rounds);
    if (count == 0 && round_is_earlier(newest)) {
        message_printf(message, LINE_MRKDWN, "No imported round had begun by then.");
        return true;
    }
    if (count == 0) {
        message_printf(message, LINE_MRKDWN,
                       "No round has finished here yet. `/wordle standings` shows the live one.");
        return true;
    }
    message_printf(message, LINE_MRKDWN, "🏆 *Past rounds*");
    int earlier = rounds[0].number;
    for (size_t i = 0; i < count && add_round(message, &rounds[i], game_today(game)); i++) {
        earlier = rounds[i].number - 1;
    }
    if (earlier <= 0 && game->channel.earlier_until > 0 &&
        db_past_rounds(game->db, game->channel.key, earlier, 1, &rounds) > 0) {
        message_printf(message, LINE_SMALL, "`/wordle history %s` goes on from there.",
                       calendar_iso_date(rounds->first_day).text);
    } else if (earlier > 0) {
        buffer_add(&message->line, "…and ");
        text_add_count(&message->line, earlier, "earlier round");
        message_printf(message, LINE_SMALL, ". `/wordle history %d` goes on from there.", earlier);
    }
    return true;
}
