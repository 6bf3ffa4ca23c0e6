#include "server/features/honours/honours.h"
#include "server/game/upload.h"
#include "server/game/wording/text.h"

static const char *name_of(struct board_player player)
{
    return player.name != NULL ? player.name : player.user;
}

static json_t *describe_row(const struct board_row *row)
{
    const struct board_cell *label = &row->cells[0];
    struct buffer text = {0};
    buffer_add(&text, label->text != NULL ? label->text : "");
    for (size_t i = 0; i < label->player_count; i++) {
        text_add_separator(&text, i, label->player_count, "and");
        buffer_add(&text, name_of(label->players[i]));
    }
    json_t *described = json_pack("{s:s, s:s, s:s*}", "label", buffer_text(&text), "text",
                                  row->cells[1].text, "heading", row->heading);
    buffer_release(&text);
    return described;
}

static bool describe(struct db *db, const struct job *job, struct picture *picture)
{
    const char *player = json_text_at(job->payload, "to");
    struct channel_key key = job_channel(job);
    key.channel = player != NULL ? json_text_at(job->payload, "of") : key.channel;
    struct game game;
    if (key.channel == NULL || !game_view(&game, db, key, job->now)) {
        return false;
    }
    struct look_back review = review_load(&game, (int)json_int_at(job->payload, "year"), player);
    struct board board = {.arena = db_arena(db)};
    review_add_to_board(&board, &review, false);
    if (board.row_count == 0) {
        return false;
    }
    json_t *months = json_array();
    for (size_t i = 0; i < YEAR_MONTHS; i++) {
        json_array_append_new(months, json_integer(review.year.month_averages[i]));
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < board.row_count; i++) {
        json_array_append_new(rows, describe_row(&board.rows[i]));
    }
    *picture = (struct picture){
        db_printf(db, "year-%d.png", review.number),
        json_pack("{s:s, s:s, s:o, s:o}", "year", board.title, "of",
                  review.own != NULL ? name_of(review.own->player) : "Wordle Golf", "months",
                  months, "rows", rows),
        json_sprintf("%s: %s. A chart shows the average month by month, and a list the year's "
                     "highlights.",
                     board.title, board.rows[0].cells[1].text)};
    return true;
}

static void prepare(struct db *db, struct job *job)
{
    int number = (int)json_int_at(job->payload, "year");
    bool own = json_text_at(job->payload, "to") != NULL;
    upload_prepare(db, job, db_printf(db, "%s%d in review", own ? "Your " : "", number), describe);
}

const struct job_kind REVIEW_PICTURE_JOB = {.name = "year", .prepare = prepare, UPLOAD_JOB_STEPS};
