#include "server/game/wording/leaders.h"

#include <string.h>

#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    LEADERS_LISTED_MAX = 20,
    OWN_LINE_BYTES = 100,
};

static void add_record(struct message *message, const struct leaderboard *board,
                       const struct leader *leader)
{
    text_add_count(&message->line, leader->rounds_won, board->prize);
    buffer_add(&message->line, " won · average ");
    board->add_average(&message->line, leader->average_hundredths);
    buffer_add(&message->line, " in ");
    text_add_count(&message->line, leader->games, "game");
}

static bool add_leader(struct message *message, const struct leaderboard *board, size_t index)
{
    const struct field_totals *field = &board->field;
    const struct leader *leader = &field->leaders[index];
    const struct named_player *player = &field->players[leader->player];
    buffer_printf(&message->line, "%d. ", leader->rank);
    message_add_name(message, player->name, player->user);
    buffer_add(&message->line, " · ");
    add_record(message, board, leader);
    return message_end_item(message, PAGE_LIST_BYTES_MAX - OWN_LINE_BYTES);
}

/* For an asker who is not among the `listed`. */
static void add_own_line(struct message *message, const struct leaderboard *board, size_t listed)
{
    const struct field_totals *field = &board->field;
    for (size_t i = listed; i < field->count; i++) {
        const struct leader *leader = &field->leaders[i];
        if (strcmp(field->players[leader->player].user, board->asker) != 0) {
            continue;
        }
        if (leader->rank > 0) {
            buffer_printf(&message->line, "You are in place %d · ", leader->rank);
        } else {
            buffer_printf(&message->line, "You are not ranked%s · ",
                          board->past != NULL ? "" : " yet");
        }
        add_record(message, board, leader);
        message_end_line(message, LINE_MRKDWN);
    }
}

static void add_footnote(struct message *message, const struct leaderboard *board, int minimum,
                         size_t listed, size_t ranked)
{
    size_t unranked = board->field.count - ranked;
    if (listed < ranked) {
        buffer_printf(&message->line, "The first %zu of %zu. ", listed, ranked);
    }
    buffer_printf(&message->line, "By %ss won, then average, with a minimum of ", board->prize);
    text_add_count(&message->line, minimum, "game");
    if (unranked > 0) {
        buffer_add(&message->line, ", which leaves out ");
        text_add_count(&message->line, (int)unranked, "player");
    }
    message_printf(message, LINE_SMALL, ".");
}

static void add_title(struct message *message, const struct leaderboard *board)
{
    if (board->past != NULL && board->period == LEADERS_WEEK) {
        buffer_add(&message->line, "🏆 *Last week's leaders");
    } else if (board->past != NULL) {
        buffer_printf(&message->line, "🏆 *The leaders of %s", period_name(*board->past).text);
    } else if (board->period == LEADERS_ALL) {
        buffer_add(&message->line, "🏆 *All-time leaders");
    } else {
        buffer_printf(&message->line, "🏆 *This %s's leaders", leaders_period_name(board->period));
    }
    if (board->contest != NULL) {
        buffer_printf(&message->line, " in %s", board->contest);
    }
    buffer_add(&message->line, "*");
    if (board->period != LEADERS_ALL && board->past == NULL) {
        buffer_add(&message->line, ", since ");
        text_add_date(&message->line, leaders_first_day(board->period, board->today), board->today);
    }
    message_end_line(message, LINE_MRKDWN);
}

void leaderboard_add(struct message *message, const struct leaderboard *board)
{
    const struct field_totals *field = &board->field;
    bool in_public = board->asker == NULL;
    int last_day = board->past != NULL ? board->past->last : board->today;
    int minimum = leaders_minimum_games(board->period, last_day, field->first_played);
    add_title(message, board);
    size_t ranked = leaders_rank(field->leaders, field->count, minimum);
    size_t listed = 0;
    while (listed < ranked && listed < LEADERS_LISTED_MAX &&
           add_leader(in_public ? standings_place_of(message, listed) : message, board, listed)) {
        listed++;
    }
    if (ranked == 0) {
        message_printf(message, LINE_MRKDWN,
                       board->past != NULL ? "Nobody played enough."
                                           : "Nobody has played enough yet.");
    }
    if (in_public) {
        standings_end_list(message, listed);
    } else {
        add_own_line(message, board, listed);
    }
    add_footnote(message, board, minimum, listed, ranked);
}
