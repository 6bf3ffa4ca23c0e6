#include "server/game/wording/live_board.h"

#include "server/game/wording/settings.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    ACES_NAMED_MAX = 10
};

static void add_holes_in_one(struct message *message, const struct live *live)
{
    for (size_t i = 0; i < live->ranked_count && i < ACES_NAMED_MAX; i++) {
        const struct card *card = &live->cards[i];
        if (card->scores[live->closed_holes] == 1) {
            buffer_add(&message->line, "🎯 A hole in one by ");
            message_add_name(message, card->name, card->user);
            message_printf(message, LINE_PLAIN, "!");
        }
    }
}

json_t *live_board_pages(const struct live *live, int puzzle)
{
    struct message message = {0};
    buffer_printf(&message.line, "⛳ *Round %d%s hole %d of %d · ", live->round->number,
                  live->closed_holes == 0 ? " has begun!* Live on" : ", live* on",
                  live->closed_holes + 1, live->round->length);
    text_add_puzzle(&message.line, puzzle);
    message_end_line(&message, LINE_MRKDWN);
    add_holes_in_one(&message, live);
    standings_add_cards(&message, live->round, live->cards, live->count, true);
    return message_finish_pages(&message);
}

json_t *live_board_pages_without_hole(int puzzle)
{
    struct message message = {0};
    buffer_add(&message.line, "⛳ ");
    text_add_puzzle(&message.line, puzzle);
    message_printf(&message, LINE_PLAIN, " is not a hole, as things stand.");
    return message_finish_pages(&message);
}

/* Plain, as the list was: Slack lets only rich text replace a message that has nothing else. */
json_t *live_board_spare_page(void)
{
    struct message message = {0};
    message_printf(&message, LINE_PLAIN, "Everyone is listed above.");
    return message_finish(&message);
}

json_t *live_board_offer(int replies)
{
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN,
                   "I have answered %d scores here today. If that crowds the channel, I can react "
                   "to each share instead, and keep one live board for the day. You are the "
                   "organiser, so only you see this, and I won't ask again.",
                   replies);
    setting_button_add(&message, "Use one live board", "replies", "board");
    return message_finish(&message);
}
