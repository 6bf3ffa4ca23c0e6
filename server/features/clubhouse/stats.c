/* /wordle stats. */
#include <stdlib.h>
#include <string.h>

#include "db/golf/honours.h"
#include "db/golf/records.h"
#include "db/rooms/rooms.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/days_off.h"
#include "server/game/wording/text.h"
#include "server/inbound/feature.h"
#include "server/slack/fields.h"

enum {
    BAR_WIDTH_MAX = 12
};

static void add_distribution(struct message *message, const struct stats *stats)
{
    int most = 1;
    for (int i = 0; i < SCORE_FAILED; i++) {
        most = stats->distribution[i] > most ? stats->distribution[i] : most;
    }
    for (int score = 1; score <= SCORE_FAILED; score++) {
        int games = stats->distribution[score - 1];
        buffer_printf(&message->line, "`%s` ", text_score(score));
        /* Rounded up, so that a single game shows. */
        for (int width = (games * BAR_WIDTH_MAX + most - 1) / most; width > 0; width--) {
            buffer_add(&message->line, "█");
        }
        message_printf(message, LINE_MRKDWN, "%s%d", games > 0 ? " " : "", games);
    }
}

static void add_handicap(struct message *message, const struct game *game, const char *player)
{
    struct handicap handicap =
        *db_handicaps(game->db, game->channel.key, (struct id_list){&player, 1}, game_today(game));
    if (handicap.days == 0) {
        return;
    }
    int hundredths = handicap_hundredths(handicap);
    buffer_printf(&message->line, "Handicap *%s", hundredths > 0 ? "+" : "");
    buffer_add(&message->line, hundredths < 0 ? "-" : "");
    text_add_hundredths(&message->line, abs(hundredths));
    message_printf(message, LINE_MRKDWN,
                   "* (guesses a day against the others here, so lower is better)");
}

void stats_add_lines(struct message *message, const struct game *game, const char *player,
                     const struct stats_score *scores, size_t count)
{
    struct stats stats =
        stats_compute(scores, count, game_today(game), days_off_excused(game, player));
    int room_wins = db_room_wins(game->db, game->channel.key, player);
    if (stats.played == 0) {
        buffer_add(&message->line,
                   count > 0 ? "No statistics yet." : "No scores in this channel yet.");
        if (room_wins > 0) {
            buffer_printf(&message->line, " Room wins *%d*", room_wins);
        }
        message_end_line(message, LINE_MRKDWN);
        return;
    }
    buffer_printf(&message->line, "Played *%d* · Average *", stats.played);
    text_add_hundredths(&message->line, stats.average_hundredths);
    message_printf(message, LINE_MRKDWN, "* · Hard mode *%d%%*", stats.hard_percent);
    message_printf(message, LINE_MRKDWN, "Current streak *%d* · Best streak *%d*",
                   stats.current_streak, stats.best_streak);
    message_printf(message, LINE_MRKDWN, "Rounds won *%d* · Room wins *%d*",
                   db_rounds_won(game->db, game->channel.key, player), room_wins);
    add_handicap(message, game, player);
    add_distribution(message, &stats);
}

bool stats_answer(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const char *player = question->argument;
    if (!slack_is_id(player)) {
        return false;
    }
    const struct stats_score *scores = NULL;
    size_t count = db_scores_of(game->db, game->channel.key, player, &scores);
    show_add_title(message, question, player, "📊", "statistics");
    stats_add_lines(message, game, player, scores, count);
    card_add_early(message, game, player);
    bool own = !question->in_public && strcmp(player, question->asker) == 0;
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        if ((*feature)->add_to_stats != NULL) {
            (*feature)->add_to_stats(message, game, player);
        }
        if (own && (*feature)->add_to_own_stats != NULL) {
            (*feature)->add_to_own_stats(message, game, player);
        }
    }
    return true;
}
