#include "server/features/honours/honours.h"

#include <stdlib.h>
#include <string.h>

#include "db/golf/honours.h"
#include "server/game/days_off.h"
#include "server/game/settle.h"
#include "server/outbox/post.h"
#include "server/slack/board_drawing.h"
#include "server/slack/fields.h"

enum {
    POST_DAYS = 7, /* of January */
    POST_DAYS_PLAYED_MIN = 60,
};

static int last_day_of(int year)
{
    return calendar_day((struct calendar_date){year, YEAR_MONTHS, 31});
}

int review_read_year(const char *word)
{
    int year = strspn(word, "0123456789") == strlen("2026") ? (int)strtol(word, NULL, 10) : 0;
    return year > 0 && last_day_of(year) >= 0 ? year : 0;
}

struct look_back review_load(const struct game *game, int number, const char *player)
{
    int today = game_today(game);
    if (number == 0) {
        struct calendar_date date = calendar_date(today);
        bool looks_back = date.month == 1 && game->channel.joined_day <= today - date.day;
        number = date.year - looks_back;
    }
    struct period days = period_of_months(last_day_of(number), YEAR_MONTHS);
    days.last = days.last < today ? days.last : today - 1;
    struct db *db = game->db;
    struct db_rows *scores = db_score_sheet_request(db, game->channel.key, days);
    struct db_rows *wins = db_wins_request(db, game->channel.key, INT_MIN, INT_MAX);
    struct titles titles = db_titles(db, game->channel.key);
    struct look_back review = {
        .number = number, .sheet = db_score_sheet_read(scores, days), .player = player};
    days_off_excuse(game, &review.sheet);
    review.own = player != NULL ? sheet_find(&review.sheet, player) : NULL;
    if (player == NULL || review.own != NULL) {
        review.year =
            year_review(db_arena(db), &review.sheet, review.own, db_wins_read(wins), titles);
    }
    return review;
}

bool review_describe(struct board *board, const struct game *game, const char *argument)
{
    int number = review_read_year(argument);
    const char *rest = argument + (number != 0 ? strlen("2026") : 0);
    if (rest[0] != '\0' && (rest[0] != ' ' || !slack_is_id(rest + 1))) {
        return false;
    }
    struct look_back review = review_load(game, number, rest[0] != '\0' ? rest + 1 : NULL);
    review_add_to_board(board, &review, true);
    return true;
}

static json_t *write_post(const struct game *game, const struct look_back *review)
{
    struct board board = {.arena = db_arena(game->db)};
    review_add_to_board(&board, review, false);
    struct message message = {0};
    board_draw(&message, &board, (struct board_view){.as_lines = true});
    message_printf(&message, LINE_HINT, "Happy new year! `/wordle year me` has your own.");
    return message_finish_pages(&message);
}

void review_post_if_due(struct game *game)
{
    int today = game_today(game);
    struct calendar_date date = calendar_date(today);
    struct agenda agenda = game_agenda(game);
    int number = date.year - 1;
    if (date.month != 1 || date.day > POST_DAYS || game->channel.year_reviewed >= number ||
        timeline_is_day_off(&game->timeline, today) || !agenda_is_past(&agenda, today - 1) ||
        settle_must_wait(game, last_day_of(number))) {
        return;
    }
    game->channel.year_reviewed = number;
    if (game->channel.joined_day > last_day_of(number) - POST_DAYS_PLAYED_MIN + 1 &&
        game->channel.earlier_until == 0) {
        return; /* known without a question to Postgres */
    }
    struct look_back review = review_load(game, number, NULL);
    if (review.year.days_played >= POST_DAYS_PLAYED_MIN) {
        post_enqueue(game->db, game->channel.key,
                     (struct post){
                         .event_type = "year_finished",
                         .subject = db_printf(game->db, "year:%d", number),
                         .pages = write_post(game, &review),
                         .facts = json_pack("{s:i}", "year", number),
                         .follow_up_kind = &REVIEW_PICTURE_JOB,
                         .follow_up = json_pack("{s:i}", "year", number),
                     },
                     game->now.instant);
    }
}

json_t *review_rewrite_post(struct game *game, const json_t *facts)
{
    if (json_object_get(facts, "year") == NULL) {
        return NULL;
    }
    struct look_back review = review_load(game, (int)json_int_at(facts, "year"), NULL);
    return write_post(game, &review);
}
