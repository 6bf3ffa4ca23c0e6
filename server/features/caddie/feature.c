/* The caddie: /wordle caddie, and the ways to it from a direct message, `card` and Home. */
#include "server/inbound/feature.h"

#include <string.h>

#include "core/text/typed_day.h"
#include "server/features/caddie/buttons.h"
#include "server/features/caddie/wording.h"
#include "server/inbound/interactions.h"
#include "server/slack/fields.h"

enum {
    WORDS_UNLIKE_CHAT = 3
};

static void add_review(struct message *message, const struct caddie_request *request)
{
    caddie_add_review(message, request);
    if (request->can_post) {
        struct buffer shown = {0};
        shown_write(&shown, request);
        message_add_button(message, block_button(SHOW_BUTTON_LABEL, SHOWN_ACTION, shown.bytes));
        buffer_release(&shown);
    }
}

static void add_explanation(struct message *message, const struct caddie_request *request)
{
    struct buffer text = {0};
    caddie_explain(&text, request);
    text_add_escaped(&message->line, text.bytes);
    buffer_release(&text);
    message_end_line(message, LINE_PLAIN);
}

static json_t *answer(const struct interaction *interaction, const struct caddie_request *request)
{
    struct message message = {0};
    bool misfit = request->state == REQUEST_MISFIT;
    if (request->state == REQUEST_REVIEWED) {
        add_review(&message, request);
    } else if (misfit && request->typed.count == 0) {
        caddie_add_invitation(&message, &request->share);
    } else {
        add_explanation(&message, request);
    }
    if (misfit) {
        message_printf(&message, LINE_HINT,
                       "Press the button, or type `/wordle caddie crane moist lousy` with your own "
                       "words. For another day, put it first, as in `/wordle caddie yesterday`.");
        message_add_button(&message, caddie_form_button(request->channel, request->puzzle));
    }
    if (interaction->spoken && !slack_is_direct(interaction->key.channel) &&
        request->typed.count > 0) {
        message_printf(&message, LINE_MRKDWN,
                       "The whole channel can read the words in your message, so please delete it. "
                       "`/wordle caddie` keeps them private.");
    }
    if (request->typed.count == 0 && request->state != REQUEST_NOT_UNDERSTOOD) {
        return message_finish(&message);
    }
    return unstored_answer(interaction, message_finish(&message),
                           "I had trouble sending the caddie's answer, and I don't keep your "
                           "guesses. If it hasn't come, please send them again.");
}

static json_t *run_caddie(const struct interaction *interaction, const struct phrase *words)
{
    const struct caddie_request *done = interaction_computed(interaction);
    if (done != NULL) {
        request_keep_totals(interaction, done);
        return answer(interaction, done);
    }
    struct caddie_request request = request_of_words(interaction->key.channel, words, 1);
    json_t *apology = interaction_transact(interaction, request_check, &request);
    if (apology != NULL || request.state != REQUEST_READY) {
        return apology != NULL ? apology : answer(interaction, &request);
    }
    request_review(interaction, &request);
    return NULL;
}

/* Two words are often chat, and a command's name can be an opener: then only a fit shows. */
static bool claims(const struct interaction *interaction, const struct phrase *words)
{
    if (interaction_computed(interaction) != NULL) {
        return true;
    }
    struct caddie_request request = request_of_words(interaction->key.channel, words, 0);
    bool many = request.typed.count >= WORDS_UNLIKE_CHAT;
    bool is_command = command_exists(phrase_word(words, 0));
    if (request.typed.rest[0] != '\0') {
        int today = calendar_utc_day(interaction->now);
        bool is_day = typed_day(request.typed.rest, today, DAY_PAST).outcome != READING_UNKNOWN;
        bool is_slip =
            strchr(request.typed.rest, ' ') == NULL && !command_is_meant(interaction->text);
        return many && !is_command && (is_day || is_slip);
    }
    if (many && !is_command) {
        return true;
    }
    if (request.typed.count < 2) {
        return false; /* HELLO fits any hole in one */
    }
    json_decref(interaction_transact(interaction, request_check, &request));
    return request.misfit.kind == MISFIT_NO_ANSWER ||
           (request.state == REQUEST_READY && (many || request.share.grid.digits[0] != '\0'));
}

static void add_button(struct message *message, const struct game *game, const char *player)
{
    struct share share;
    if (db_share_to_review(game->db, game->channel.key, player, LATEST_PUZZLE, &share)) {
        message_add_button(message, caddie_form_button(game->channel.key.channel, share.puzzle));
    }
}

static void add_trend(struct message *message, const struct game *game, const char *player)
{
    struct review_totals totals[2 * TREND_REVIEWS];
    size_t count = db_reviews_latest(game->db, game->channel.key.team, player, totals,
                                     sizeof totals / sizeof *totals);
    if (count > 0) {
        caddie_add_trend(message, totals, count);
    }
}

static const struct command COMMANDS[] = {
    {
        .name = "caddie",
        .arguments = "[day] [your guesses]",
        .summary = "what each guess cost you, and how much was luck",
        .topic = HELP_PERSONAL,
        .run = run_caddie,
        .claims = claims,
    },
    {.name = "caddy", .run = run_caddie},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", FORM_ACTION, caddie_form_open},
    {"view_submission", FORM_ACTION, caddie_form_submit},
    {"block_actions", SHOWN_ACTION, shown_post},
    {"view_submission", SHOWN_ACTION, shown_post},
    {"block_actions", "caddie_room", room_review_press},
    {0},
};

const struct feature CADDIE_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .add_to_home = add_button,
    .add_to_own_card = add_button,
    .add_to_own_stats = add_trend,
};
