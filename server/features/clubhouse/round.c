/* /wordle round. */
#include <string.h>

#include "core/golf/earlier.h"
#include "db/golf/records.h"
#include "db/golf/rounds.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    OWN_CARD_BYTES = 400
};

static void write_card(struct message *message, const struct card *card)
{
    struct buffer *line = &message->line;
    buffer_printf(line, "%d. ", card->rank);
    message_add_name(message, card->name, card->user);
    buffer_add(line, " · ");
    text_add_whole_card(line, card);
}

static void add_in_private(struct message *message, const struct result *result, const char *asker)
{
    size_t listed = 0;
    for (; listed < result->card_count; listed++) {
        write_card(message, &result->cards[listed]);
        if (!message_end_item(message, PAGE_LIST_BYTES_MAX - OWN_CARD_BYTES)) {
            break;
        }
    }
    for (size_t i = listed; i < result->card_count; i++) {
        if (strcmp(result->cards[i].user, asker) == 0) {
            write_card(message, &result->cards[i]);
            message_end_line(message, LINE_PLAIN);
        }
    }
    if (listed < result->card_count) {
        message_printf(message, LINE_SMALL,
                       "The first %zu of %zu. Shown to the channel, the list is whole.", listed,
                       result->card_count);
    }
}

/* The number of the earlier round that has the day which `number` stands for, or else `number`. */
static int find_earlier(const struct game *game, int number)
{
    const struct past_round *round = NULL;
    return db_past_rounds(game->db, game->channel.key, number, 1, &round) > 0 &&
                   number <= EARLIER_NUMBER_BASE + round->last_day
               ? round->number
               : number;
}

bool round_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    int announced = game->timeline.announced_rounds;
    int number = question->argument[0] == '\0' ? announced : history_read_round(question->argument);
    bool earlier = round_is_earlier(number);
    number = earlier ? find_earlier(game, number) : number;
    struct result result;
    if (!db_result_read(game->db, game->channel.key, number, &result)) {
        if (earlier) {
            buffer_add(&message->line, "No imported round has that day.");
        } else if (number > 0 && number <= announced) {
            buffer_printf(&message->line, "No card is left in round %d.", number);
        } else if (announced > 0) {
            buffer_printf(&message->line, "Results go up to round %d.", announced);
        } else {
            buffer_add(&message->line, "No round has had its result yet.");
        }
        message_printf(message, LINE_MRKDWN, " `/wordle standings` shows the live one.");
        return true;
    }
    int last_hole = round_last_hole(&result.round);
    buffer_printf(&message->line, earlier ? "⛳ *Imported round* · " : "⛳ *Round %d* · ", number);
    if (result.round.hole_count > 1) {
        text_add_date(&message->line, result.round.holes[0], last_hole);
        buffer_add(&message->line, " to ");
    }
    text_add_date(&message->line, last_hole, game_today(game));
    buffer_add(&message->line, result.announcement.amended ? " · amended" : "");
    message_end_line(message, LINE_MRKDWN);
    if (!question->in_public) {
        add_in_private(message, &result, question->asker);
        return true;
    }
    for (size_t i = 0; i < result.card_count; i++) {
        struct message *place = standings_place_of(message, i);
        write_card(place, &result.cards[i]);
        message_end_line(place, LINE_PLAIN);
    }
    standings_end_list(message, result.card_count);
    return true;
}
