#include "server/game/wording/standings.h"

#include "core/golf/anonymous.h"
#include "server/slack/blocks.h"

enum {
    WINNERS_IN_A_SENTENCE = 10,
    MENTIONS_PER_LINE = 40,
};

static const char CONTINUED[] = "The rest of the field is in the thread.";

void standings_add_cards(struct pages *pages, const struct card *cards, size_t count)
{
    struct buffer line = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_clear(&line);
        buffer_printf(&line, "%d. ", cards[i].rank);
        text_add_name(&line, cards[i].name, cards[i].user);
        buffer_add(&line, " · ");
        text_add_card(&line, &cards[i]);
        pages_add(pages, LINE_PLAIN, line.bytes);
    }
    buffer_release(&line);
}

json_t *standings_pages(const struct round *round, int closed_holes, const struct card *cards,
                        size_t count, bool round_is_waiting)
{
    struct pages pages = {.continued = CONTINUED};
    struct buffer line = {0};
    buffer_printf(&line, "⛳ *Round %d standings* after hole %d of %d", round->number, closed_holes,
                  round->format->holes);
    pages_add(&pages, LINE_MRKDWN, line.bytes);
    if (round_is_waiting) {
        buffer_clear(&line);
        buffer_printf(&line,
                      "The round is waiting: I'll keep quiet until someone tees off on hole %d.",
                      closed_holes + 1);
        pages_add(&pages, LINE_MRKDWN, line.bytes);
    }
    buffer_release(&line);
    standings_add_cards(&pages, cards, count);
    return pages_finish(&pages);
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
static void add_crowd_of_winners(struct pages *pages, const struct card *cards, size_t winners)
{
    struct buffer line = {0};
    buffer_printf(&line, "%zu players share the win", winners);
    add_total(&line, cards);
    buffer_add(&line, ":");
    pages_add(pages, LINE_MRKDWN, line.bytes);
    for (size_t first = 0; first < winners; first += MENTIONS_PER_LINE) {
        buffer_clear(&line);
        for (size_t i = first; i < winners && i < first + MENTIONS_PER_LINE; i++) {
            buffer_add(&line, i > first ? " " : "");
            add_mention(&line, cards[i].user);
        }
        pages_add(pages, LINE_MRKDWN, line.bytes);
    }
    buffer_release(&line);
}

static void add_winners(struct pages *pages, const struct card *cards, size_t count)
{
    size_t winners = 0;
    while (winners < count && cards[winners].won) {
        winners++;
    }
    if (winners > WINNERS_IN_A_SENTENCE) {
        add_crowd_of_winners(pages, cards, winners);
    } else if (winners > 0) {
        struct buffer line = {0};
        add_mentions(&line, cards, winners);
        buffer_add(&line, winners == 1 ? " wins" : " share the win");
        add_total(&line, cards);
        buffer_add(&line, ".");
        pages_add(pages, LINE_MRKDWN, line.bytes);
        buffer_release(&line);
    }
}

json_t *standings_result_pages(const struct round *round, const struct card *cards, size_t count)
{
    struct pages pages = {.continued = CONTINUED};
    struct buffer line = {0};
    buffer_printf(&line, "🏆 *Round %d is in the clubhouse!*", round->number);
    pages_add(&pages, LINE_MRKDWN, line.bytes);
    buffer_release(&line);
    add_winners(&pages, cards, count);
    standings_add_cards(&pages, cards, count);
    return pages_finish(&pages);
}
