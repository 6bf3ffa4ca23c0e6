#include "server/messages/standings.h"

#include "core/share.h"
#include "server/messages/blocks.h"

enum {
    MENTIONS_PER_LINE = 40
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

static void add_to_par(struct buffer *line, const struct card *card)
{
    int over = card->total - SCORE_PAR * card->hole_count;
    if (over == 0) {
        buffer_add(line, "level par");
    } else {
        buffer_printf(line, "%d %s par", over > 0 ? over : -over, over > 0 ? "over" : "under");
    }
}

static void add_winners(struct pages *pages, const struct card *cards, size_t count)
{
    size_t winners = 0;
    while (winners < count && cards[winners].rank == 1) {
        winners++;
    }
    struct buffer line = {0};
    for (size_t i = 0; i < winners; i++) {
        buffer_printf(&line, "<@%s>", cards[i].user);
        if (i + 1 == winners) {
            buffer_printf(&line, " %s with %d, ", winners == 1 ? "wins" : "share the win",
                          cards[i].total);
            add_to_par(&line, &cards[i]);
            buffer_add(&line, ".");
        } else {
            buffer_add(&line, i + 2 == winners ? " and " : ", ");
        }
        if (i + 1 == winners || (i + 1) % MENTIONS_PER_LINE == 0) {
            pages_add(pages, LINE_MRKDWN, line.bytes);
            buffer_clear(&line);
        }
    }
    buffer_release(&line);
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
