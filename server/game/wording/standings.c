#include "server/game/wording/standings.h"

#include "core/golf/anonymous.h"
#include "server/game/wording/text.h"

enum {
    WINNERS_IN_A_SENTENCE = 10,
    MENTIONS_PER_LINE = 40,
};

static const char CONTINUED[] = "The rest of the field is in the thread.";

static void add_cards(struct message *message, const struct card *cards, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&message->line, "%d. ", cards[i].rank);
        text_add_name(&message->line, cards[i].name, cards[i].user);
        buffer_add(&message->line, " · ");
        text_add_card(&message->line, &cards[i]);
        message_end_line(message, LINE_PLAIN);
    }
}

void standings_add_morning(struct message *message, const struct round *round, int closed_holes,
                           const struct card *cards, size_t count, bool round_is_waiting)
{
    message->continued = CONTINUED;
    message_printf(message, LINE_MRKDWN, "⛳ *Round %d standings* after hole %d of %d",
                   round->number, closed_holes, round->format->holes);
    if (round_is_waiting) {
        message_printf(message, LINE_MRKDWN,
                       "The round is waiting: I'll keep quiet until someone tees off on hole %d.",
                       closed_holes + 1);
    }
    add_cards(message, cards, count);
}

static void add_total(struct buffer *line, const struct card *card)
{
    buffer_printf(line, " with %d, ", card->total);
    text_add_to_par(line, card);
}

static void add_mention(struct buffer *line, const char *user)
{
    if (anonymous_is(user)) {
        buffer_add(line, ANONYMOUS_NAME);
    } else {
        buffer_printf(line, "<@%s>", user);
    }
}

static void add_mentions(struct buffer *line, const struct card *cards, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            buffer_add(line, i + 1 == count ? " and " : ", ");
        }
        add_mention(line, cards[i].user);
    }
}

/* The news comes first, or it would end up pages down the thread. */
static void add_crowd_of_winners(struct message *message, const struct card *cards, size_t winners)
{
    buffer_printf(&message->line, "%zu players share the win", winners);
    add_total(&message->line, cards);
    buffer_add(&message->line, ":");
    message_end_line(message, LINE_MRKDWN);
    for (size_t first = 0; first < winners; first += MENTIONS_PER_LINE) {
        for (size_t i = first; i < winners && i < first + MENTIONS_PER_LINE; i++) {
            buffer_add(&message->line, i > first ? " " : "");
            add_mention(&message->line, cards[i].user);
        }
        message_end_line(message, LINE_MRKDWN);
    }
}

static void add_winners(struct message *message, const struct card *cards, size_t count)
{
    size_t winners = 0;
    while (winners < count && cards[winners].won) {
        winners++;
    }
    if (winners > WINNERS_IN_A_SENTENCE) {
        add_crowd_of_winners(message, cards, winners);
    } else if (winners > 0) {
        add_mentions(&message->line, cards, winners);
        buffer_add(&message->line, winners == 1 ? " wins" : " share the win");
        add_total(&message->line, cards);
        buffer_add(&message->line, ".");
        message_end_line(message, LINE_MRKDWN);
    }
}

void standings_add_result(struct message *message, const struct round *round,
                          const struct card *cards, size_t count)
{
    message->continued = CONTINUED;
    message_printf(message, LINE_MRKDWN, "🏆 *Round %d is in the clubhouse!*", round->number);
    add_winners(message, cards, count);
    add_cards(message, cards, count);
}
