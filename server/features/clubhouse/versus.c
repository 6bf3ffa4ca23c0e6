/* /wordle vs. */
#include "core/golf/guest.h"
#include "core/golf/rivalry.h"
#include "db/golf/records.h"
#include "db/workspaces/people.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"
#include "server/slack/fields.h"

static void add_player(struct message *message, const struct game *game, const char *player)
{
    struct person person =
        db_person_read(db_person_request(game->db, game->channel.key.team, player));
    bool is_known = person.asked_at != 0 || guest_is(player);
    message_add_name(message, is_known ? person.profile.name : "a newcomer", player);
}

static void add_run(struct message *message, const struct question *question,
                    const struct rivalry *rivalry)
{
    buffer_add(&message->line, "Current run: ");
    text_add_count(&message->line, rivalry->run, "day");
    if (rivalry->run_sign == 0) {
        buffer_add(&message->line, " halved");
    } else {
        buffer_add(&message->line, " won by ");
        add_player(message, question->game,
                   rivalry->run_sign > 0 ? question->asker : question->argument);
    }
    message_end_line(message, LINE_PLAIN);
}

bool versus_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    if (!slack_is_id(question->argument)) {
        return false;
    }
    const struct stats_score *own = NULL;
    const struct stats_score *other = NULL;
    size_t own_count = db_scores_of(game->db, game->channel.key, question->asker, &own);
    size_t other_count = db_scores_of(game->db, game->channel.key, question->argument, &other);
    struct rivalry rivalry = rivalry_compare(own, own_count, other, other_count, game_today(game));
    buffer_add(&message->line, "⚔️ ");
    add_player(message, game, question->asker);
    buffer_add(&message->line, " against ");
    add_player(message, game, question->argument);
    message_end_line(message, LINE_PLAIN);
    if (rivalry.days == 0) {
        message_printf(message, LINE_MRKDWN, "There is no hole yet that both have played.");
        return true;
    }
    buffer_printf(&message->line, "Won *%d* · Lost *%d* · Halved *%d* of the ", rivalry.won,
                  rivalry.lost, rivalry.halved);
    text_add_count(&message->line, rivalry.days, "day");
    message_printf(message, LINE_MRKDWN, " that both played");
    buffer_add(&message->line, "Average *");
    text_add_hundredths(&message->line, rivalry.average_hundredths[0]);
    buffer_add(&message->line, "* against *");
    text_add_hundredths(&message->line, rivalry.average_hundredths[1]);
    message_printf(message, LINE_MRKDWN, "*");
    add_run(message, question, &rivalry);
    return true;
}
