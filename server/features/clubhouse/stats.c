/* /wordle stats. */
#include <stdlib.h>

#include "db/golf/records.h"
#include "db/rooms/room_wins.h"
#include "server/features/clubhouse/answers.h"
#include "server/slack/blocks.h"
#include "server/slack/fields.h"

enum {
    BAR_WIDTH_MAX = 12
};

static void add_distribution(struct sheet *sheet, const struct stats *stats)
{
    int most = 1;
    for (int i = 0; i < SCORE_FAILED; i++) {
        most = stats->distribution[i] > most ? stats->distribution[i] : most;
    }
    for (int score = 1; score <= SCORE_FAILED; score++) {
        int games = stats->distribution[score - 1];
        buffer_printf(&sheet->line, "`%s` ", text_score(score));
        /* Rounded up, so that a single game shows. */
        for (int width = (games * BAR_WIDTH_MAX + most - 1) / most; width > 0; width--) {
            buffer_add(&sheet->line, "█");
        }
        sheet_printf(sheet, LINE_MRKDWN, "%s%d", games > 0 ? " " : "", games);
    }
}

static void add_handicap(struct sheet *sheet, const struct stats *stats)
{
    if (stats->handicap_window == 0) {
        sheet_printf(sheet, LINE_MRKDWN, "A handicap takes %d scores.", HANDICAP_MIN_SCORES);
        return;
    }
    int tenths = stats->handicap_tenths;
    const char *sign = tenths < 0 ? "-" : "+";
    sheet_printf(sheet, LINE_MRKDWN,
                 "Handicap *%s%d.%d* (the best %d of the last %d, against par %d)",
                 tenths == 0 ? "" : sign, abs(tenths) / 10, abs(tenths) % 10, stats->handicap_best,
                 stats->handicap_window, SCORE_PAR);
}

void stats_add_lines(struct sheet *sheet, const struct game *game, const char *player,
                     const struct stats_score *scores, size_t count)
{
    struct stats stats = stats_compute(scores, count, game_today(game));
    int room_wins = db_room_wins(game->db, game->channel.key, player);
    if (stats.played == 0) {
        buffer_add(&sheet->line, "No scores in this channel yet.");
        if (room_wins > 0) {
            buffer_printf(&sheet->line, " Room wins *%d*", room_wins);
        }
        sheet_end_line(sheet, LINE_MRKDWN);
        return;
    }
    buffer_printf(&sheet->line, "Played *%d* · Average *", stats.played);
    sheet_add_hundredths(sheet, stats.average_hundredths);
    sheet_printf(sheet, LINE_MRKDWN, "* · Hard mode *%d%%*", stats.hard_percent);
    sheet_printf(sheet, LINE_MRKDWN, "Current streak *%d* · Best streak *%d*", stats.current_streak,
                 stats.best_streak);
    sheet_printf(sheet, LINE_MRKDWN, "Rounds won *%d* · Room wins *%d*",
                 db_rounds_won(game->db, game->channel.key, player), room_wins);
    add_handicap(sheet, &stats);
    add_distribution(sheet, &stats);
}

json_t *stats_answer(const struct question *question)
{
    const struct game *game = question->game;
    const char *player = question->argument;
    if (!slack_is_id(player)) {
        return NULL;
    }
    const struct stats_score *scores = NULL;
    size_t count = db_scores_of(game->db, game->channel.key, player, &scores);
    struct sheet sheet = {0};
    card_add_title(&sheet, question, "📊 Statistics for");
    stats_add_lines(&sheet, game, player, scores, count);
    return sheet_finish(&sheet);
}
