/* /wordle leaders. */
#include <string.h>

#include "core/golf/leaders.h"
#include "db/golf/records.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/standings.h"
#include "server/game/wording/text.h"

enum {
    LEADERS_LISTED_MAX = 20,
    OWN_LINE_BYTES = 100,
};

static void add_record(struct message *message, const struct leader *leader)
{
    text_add_count(&message->line, leader->rounds_won, "round");
    buffer_add(&message->line, " won · average ");
    text_add_hundredths(&message->line, leader->average_hundredths);
    buffer_add(&message->line, " in ");
    text_add_count(&message->line, leader->games, "game");
}

static bool add_leader(struct message *message, const struct field_totals *field, size_t index)
{
    const struct leader *leader = &field->leaders[index];
    const struct named_player *player = &field->players[leader->player];
    buffer_printf(&message->line, "%d. ", leader->rank);
    text_add_name(&message->line, player->name, player->user);
    buffer_add(&message->line, " · ");
    add_record(message, leader);
    return message_end_item(message, PAGE_LIST_BYTES_MAX - OWN_LINE_BYTES);
}

/* For an asker who is not among the `listed`. */
static void add_own_line(struct message *message, const struct field_totals *field, size_t listed,
                         const char *asker)
{
    for (size_t i = listed; i < field->count; i++) {
        const struct leader *leader = &field->leaders[i];
        if (strcmp(field->players[leader->player].user, asker) != 0) {
            continue;
        }
        if (leader->rank > 0) {
            buffer_printf(&message->line, "You are in place %d · ", leader->rank);
        } else {
            buffer_add(&message->line, "You are not ranked yet · ");
        }
        add_record(message, leader);
        message_end_line(message, LINE_MRKDWN);
    }
}

static void add_footnote(struct message *message, int minimum, size_t listed, size_t unlisted,
                         size_t unranked)
{
    if (unlisted > 0) {
        buffer_printf(&message->line, "The first %zu of %zu. ", listed, listed + unlisted);
    }
    buffer_add(&message->line, "By rounds won, then average, with a minimum of ");
    text_add_count(&message->line, minimum, "game");
    if (unranked > 0) {
        buffer_add(&message->line, ", which leaves out ");
        text_add_count(&message->line, (int)unranked, "player");
    }
    message_printf(message, LINE_SMALL, ".");
}

static void add_field(struct message *message, const struct question *question,
                      const struct field_totals *field, int minimum)
{
    size_t ranked = leaders_rank(field->leaders, field->count, minimum);
    size_t listed = 0;
    while (listed < ranked && listed < LEADERS_LISTED_MAX &&
           add_leader(question->in_public ? standings_place_of(message, listed) : message, field,
                      listed)) {
        listed++;
    }
    if (ranked == 0) {
        message_printf(message, LINE_MRKDWN, "Nobody has played enough yet.");
    }
    if (question->in_public) {
        standings_end_list(message, listed);
    } else {
        add_own_line(message, field, listed, question->asker);
    }
    add_footnote(message, minimum, listed, ranked - listed, field->count - ranked);
}

bool leaders_answer(struct message *message, const struct question *question)
{
    struct reading reading = leaders_period_read(question->argument);
    if (reading.outcome != READING_UNDERSTOOD) {
        return false;
    }
    const struct game *game = question->game;
    enum leaders_period period = (enum leaders_period)reading.value;
    int today = game_today(game);
    int first_day = leaders_first_day(period, today);
    struct field_totals field = db_field_totals(game->db, game->channel.key, first_day, today);

    if (period == LEADERS_ALL) {
        buffer_add(&message->line, "🏆 *All-time leaders*");
    } else {
        buffer_printf(&message->line, "🏆 *This %s's leaders*, since ", leaders_period_name(period));
        text_add_date(&message->line, first_day, today);
    }
    message_end_line(message, LINE_MRKDWN);
    add_field(message, question, &field, leaders_minimum_games(period, today, field.first_played));
    return true;
}
