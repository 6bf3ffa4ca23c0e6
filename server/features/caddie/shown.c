#include "server/features/caddie/buttons.h"

#include <math.h>
#include <string.h>

#include "core/caddie/word_blocks.h"
#include "server/features/caddie/review_text.h"
#include "server/features/caddie/wording.h"
#include "server/game/wording/text.h"
#include "server/inbound/presence.h"
#include "server/inbound/show.h"

static const double STROKES_MAX = 100;

void shown_write(struct buffer *value, const struct caddie_request *request)
{
    const struct review *review = &request->review;
    json_t *rows = json_array();
    for (const struct review_row *row = review->rows; row < &review->rows[review->count]; row++) {
        json_array_append_new(
            rows, json_pack("[i, i, f]", pattern_of(row->marks), row->left, row->strokes_lost));
    }
    json_t *all =
        json_pack("[s, i, i, f, f, f, o]", request->channel, request->puzzle, review->usually_left,
                  review->expected, review->strokes_lost, review->luck, rows);
    json_write(value, all);
    json_decref(all);
}

static bool is_count(int words)
{
    return words > 0 && words <= REVIEW_LIST_MAX;
}

static bool read_rows(json_t *rows, struct review *review)
{
    review->count = json_array_size(rows) <= SHARE_GUESSES_MAX ? (int)json_array_size(rows) : 0;
    for (int i = 0; i < review->count; i++) {
        struct review_row *row = &review->rows[i];
        int pattern = 0;
        if (json_unpack(json_array_get(rows, (size_t)i), "[i, i, F]", &pattern, &row->left,
                        &row->strokes_lost) != 0 ||
            !is_count(row->left) || fabs(row->strokes_lost) > STROKES_MAX) {
            return false;
        }
        row->marks = pattern_marks((uint8_t)pattern);
        review->solved = pattern == PATTERN_SOLVED;
    }
    return review->count > 0;
}

static bool answer(struct message *message, const struct question *question)
{
    json_t *all = json_loads(question->argument, 0, NULL);
    const char *channel = NULL;
    int puzzle = 0;
    json_t *rows = NULL;
    struct review review = {0};
    bool sound =
        json_unpack(all, "[s, i, i, F, F, F, o]", &channel, &puzzle, &review.usually_left,
                    &review.expected, &review.strokes_lost, &review.luck, &rows) == 0 &&
        is_count(review.usually_left) && read_rows(rows, &review) &&
        fabs(review.expected) + fabs(review.strokes_lost) + fabs(review.luck) < STROKES_MAX;
    json_decref(all);
    const struct game *game = question->game;
    struct share share;
    if (!sound ||
        !db_share_to_review(game->db, game->channel.key, question->asker, puzzle, &share)) {
        return false;
    }
    struct buffer noun = {0};
    text_add_puzzle(&noun, share.puzzle);
    buffer_add(&noun, ", as the caddie saw it");
    show_add_title(message, question, question->asker, "⛳", noun.bytes);
    buffer_release(&noun);
    review_text_add(&message->line, &review, FOR_CHANNEL);
    message_end_line(message, LINE_MRKDWN);
    return true;
}

static json_t *check_presence(struct db *db, const struct interaction *interaction, void *present)
{
    *(bool *)present = presence_of_user(db, interaction, interaction->key);
    return NULL;
}

static json_t *refuse(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct message message = {0};
    buffer_add(&message.line,
               "Slack doesn't list you in that channel just now, so I can't show this there.");
    if (interaction->response_url == NULL) {
        return json_pack("{s:s, s:o}", "response_action", "push", "view",
                         message_finish_modal(&message, (struct modal){.title = CADDIE_TITLE}));
    }
    interaction_respond(db, interaction, message_finish(&message), false);
    return NULL;
}

static json_t *post_in(const char *channel, const struct interaction *interaction)
{
    static const struct showable REVIEW = {"caddie", SHOWN_ACTION, .answer = answer};
    struct interaction there = *interaction;
    there.key.channel = channel;
    bool present =
        interaction->key.channel != NULL && strcmp(interaction->key.channel, channel) == 0;
    json_t *apology = present ? NULL : interaction_transact(&there, check_presence, &present);
    if (apology != NULL) {
        return apology;
    }
    return present ? show_to_channel(&there, &REVIEW) : interaction_transact(&there, refuse, NULL);
}

/* It goes to the share's channel, wherever the review was asked for. */
json_t *shown_post(const struct interaction *interaction)
{
    json_t *all = json_loads(interaction->text, 0, NULL);
    const char *channel = json_string_value(json_array_get(all, 0));
    json_t *reply = slack_is_id(channel) ? post_in(channel, interaction) : NULL;
    json_decref(all);
    return reply;
}
