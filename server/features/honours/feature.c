/* Looking back: a channel's champions, its records, and a year in review. */
#include "server/inbound/feature.h"

#include <stdio.h>
#include <string.h>

#include "server/features/honours/honours.h"
#include "server/inbound/naming.h"
#include "server/inbound/presence.h"
#include "server/inbound/show.h"
#include "server/outbox/lanes.h"
#include "server/slack/board_drawing.h"
#include "server/slack/fields.h"

#define SHOW_ACTION "honours:show:"
#define PICTURE_ACTION "honours:picture"

static bool answer_with(struct message *message, const struct question *question,
                        bool (*describe)(struct board *, const struct game *, const char *))
{
    struct board board = {.arena = db_arena(question->game->db)};
    if (!describe(&board, question->game, question->argument)) {
        return false;
    }
    board_answer(message, &board, question->in_public ? NULL : "");
    return true;
}

static bool answer_champions(struct message *message, const struct question *question)
{
    return answer_with(message, question, champions_describe);
}

static bool answer_records(struct message *message, const struct question *question)
{
    return answer_with(message, question, records_describe);
}

static bool answer_year(struct message *message, const struct question *question)
{
    struct board board = {.arena = db_arena(question->game->db)};
    if (!review_describe(&board, question->game, question->argument)) {
        return false;
    }
    struct board_view view = {.reader = question->in_public ? NULL : "", .as_lines = true};
    const char *player = strchr(question->argument, ' ');
    if (player == NULL) {
        board_draw(message, &board, view);
        return true;
    }
    show_add_title(message, question, player + 1, board.emoji, board.title);
    if (board_draw_rows(message, &board, view) > 0 && !question->in_public &&
        strcmp(player + 1, question->asker) == 0) {
        message_add_button(message,
                           block_button("Send me the picture", PICTURE_ACTION, board.title));
    }
    return true;
}

static const struct showable ANSWERS[] = {
    {"champions", SHOW_ACTION "champions", answer_champions, NULL},
    {"records", SHOW_ACTION "records", answer_records, NULL},
    {"year", SHOW_ACTION "year", answer_year, NULL},
    {0},
};

static json_t *run_alone(const struct interaction *interaction, const struct phrase *words)
{
    return show_privately(interaction, show_find(ANSWERS, phrase_word(words, 0)), NULL);
}

static json_t *run_year(const struct interaction *interaction, const struct phrase *words)
{
    size_t at = strcmp(phrase_word(words, 1), "in") == 0 ? 2 : 1;
    at += strcmp(phrase_word(words, at), "review") == 0;
    int number = review_read_year(phrase_word(words, at));
    at += number != 0;
    struct named who = {.end = at};
    const char *next = phrase_word(words, at);
    bool is_date = strspn(next, "0123456789") == strlen(next) || word_is_listed(next, "last|this");
    json_t *refusal = is_date ? NULL : naming_read(interaction, words, at, &who);
    if (refusal != NULL) {
        return refusal;
    }
    at = who.end;
    if (number == 0) {
        number = review_read_year(phrase_word(words, at));
        at += number != 0;
    }
    if (at < words->count) {
        return command_correct(words, "Give a year's number, from 2021 on, a player, or both.");
    }
    char argument[sizeof "2026 " + SLACK_ID_SIZE];
    snprintf(argument, sizeof argument, "%.0d%s%s", number, who.player[0] != '\0' ? " " : "",
             who.player);
    return show_privately(interaction, show_find(ANSWERS, "year"),
                          argument[0] != '\0' ? argument : NULL);
}

static json_t *on_show(const struct interaction *interaction)
{
    const struct showable *showable = show_find(ANSWERS, interaction->name + strlen(SHOW_ACTION));
    return showable != NULL ? show_to_channel(interaction, showable) : NULL;
}

static json_t *send_picture(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct channel_key key = presence_channel_meant(db, interaction);
    if (!slack_is_direct(key.channel)) {
        job_enqueue(db, &REVIEW_PICTURE_JOB,
                    lane_of_person(db, key.team, LANE_UPLOADS, interaction->user),
                    json_pack("{s:i, s:s, s:s}", "year", review_read_year(interaction->text), "to",
                              interaction->user, "of", key.channel),
                    interaction->now);
    }
    return NULL;
}

static json_t *on_picture(const struct interaction *interaction)
{
    return interaction_transact(interaction, send_picture, NULL);
}

static const struct command COMMANDS[] = {
    {"champions", NULL, "Who won each Cup", .only_looks = true, .run = run_alone},
    {"records", NULL, "The best round, the longest streak and more", .only_looks = true,
     .run = run_alone},
    {"year", "[YEAR] [@player]", "A year in review", .only_looks = true, .run = run_year},
    {0},
};

static const struct board_offer BOARDS[] = {
    {"champions", "Champions", champions_describe, BOARD_NOT_ON_HOME},
    {"records", "Records", records_describe, BOARD_NOT_ON_HOME},
    {"year", "The year", review_describe, BOARD_NOT_ON_HOME},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", SHOW_ACTION, on_show},
    {"block_actions", PICTURE_ACTION, on_picture},
    {0},
};

static const struct job_kind *const JOBS[] = {&REVIEW_PICTURE_JOB, NULL};

const struct feature HONOURS_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .jobs = JOBS,
    .boards = BOARDS,
    .game = {.post_after_golf = review_post_if_due, .rewrite_post = review_rewrite_post},
};
