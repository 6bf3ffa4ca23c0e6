#include "server/features/settings/correct.h"

#include <string.h>

#include "core/text/typed_day.h"
#include "server/game/correction.h"
#include "server/inbound/command.h"
#include "server/inbound/hearing.h"
#include "server/inbound/naming.h"
#include "server/slack/message.h"

struct correction_asked {
    struct named who;
    char day[PHRASE_SIZE];
    const char *typed_score;
    int score;
};

/* 0 for none, or -1 if it is no score. "4/6" will do for 4. */
static int read_score(const char *word)
{
    static const char SCORES[] = "123456x";
    const char *found = word[0] != '\0' ? strchr(SCORES, word[0]) : NULL;
    if (found != NULL && (word[1] == '\0' || strcmp(word + 1, "/6") == 0)) {
        return (int)(found - SCORES) + 1;
    }
    return strcmp(word, "none") == 0 ? 0 : -1;
}

static json_t *ask_which_day(struct db *db, const struct correction_asked *order,
                             const struct reading *day)
{
    struct message message = {0};
    buffer_add(&message.line, "Nothing has changed. ");
    text_add_escaped(&message.line, day->reason);
    for (size_t i = 0; i < day->choice_count; i++) {
        const char *choice = day->choices[i];
        buffer_printf(&message.line, "%s `%s`%s", i > 0 ? " or" : " Do you mean", choice,
                      i + 1 == day->choice_count ? "?" : "");
        const char *command =
            db_printf(db, "correct <@%s> %s %s", order->who.player, choice, order->typed_score);
        message_add_button(
            &message, block_button(choice, db_printf(db, CORRECT_ACTION_PREFIX "%zu", i), command));
    }
    return message_finish(&message);
}

static json_t *hear(struct hearing *hearing, void *context)
{
    const struct correction_asked *order = context;
    struct game *game = hearing->game;
    struct reading day = typed_day(order->day, game_today(game), DAY_PAST);
    return day.outcome == READING_UNDERSTOOD
               ? correction_make(game, hearing->user, order->who.player, day.value, order->score)
               : ask_which_day(game->db, order, &day);
}

json_t *correct_command(const struct interaction *interaction, const struct phrase *words)
{
    struct correction_asked order = {0};
    json_t *refusal = words->count > 1 ? naming_read(interaction, words, 1, &order.who) : NULL;
    if (refusal != NULL) {
        return refusal;
    }
    if (words->count < order.who.end + 2) {
        return command_correct(words, "I need a player, a day and a score.");
    }
    order.typed_score = phrase_word(words, words->count - 1);
    order.score = read_score(order.typed_score);
    if (order.score < 0) {
        return command_correct(words, "The score comes last, and is 1 to 6, `X` or `none`.");
    }
    const char *day = phrase_rest(words, order.who.end);
    memcpy(order.day, day, strlen(day) - strlen(order.typed_score) - 1);
    return hearing_hold(interaction, "correct a score", hear, &order);
}

json_t *correct_button(const struct interaction *interaction)
{
    struct phrase words;
    if (interaction->key.channel != NULL &&
        phrase_split(&words, interaction->text, strlen(interaction->text)) &&
        strcmp(phrase_word(&words, 0), "correct") == 0) {
        json_decref(correct_command(interaction, &words)); /* the hearing has answered */
    }
    return NULL;
}
