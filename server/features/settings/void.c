#include "server/features/settings/void.h"

#include <string.h>

#include "server/game/rulings.h"
#include "server/game/wording/ruling.h"
#include "server/inbound/lookup.h"
#include "server/inbound/show.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

typedef json_t *ruling_action(struct game *game, const char *official, const char *player);

struct appeal {
    ruling_action *act;
    const char *player;
    bool asked; /* whether the user is an admin */
    enum lookup admin;
};

/* NULL if it depends on whether the user is an admin. */
static json_t *hear(struct db *db, const struct interaction *interaction, void *context)
{
    const struct appeal *appeal = context;
    struct game game;
    if (!game_open(&game, db, interaction->key, interaction->now)) {
        return show_no_game();
    }
    if (game.channel.absence != ABSENCE_NONE) {
        return message_of_mrkdwn("I can't post here to tell the channel, so nothing has changed. "
                                 "`/invite` me, and try again.");
    }
    const char *organiser = game.channel.organiser;
    if ((organiser != NULL && strcmp(organiser, interaction->user) == 0) ||
        (appeal->asked && appeal->admin == LOOKUP_YES)) {
        json_t *answer = appeal->act(&game, interaction->user, appeal->player);
        game_save(&game);
        return answer;
    }
    return appeal->asked ? ruling_not_entitled(organiser, appeal->admin == LOOKUP_NO) : NULL;
}

static json_t *run(const struct interaction *interaction, const struct phrase *words,
                   ruling_action *act)
{
    struct appeal appeal = {.act = act, .player = phrase_mention(words, 1)};
    if (words->count == 2 && strcmp(phrase_word(words, 1), "me") == 0) {
        appeal.player = interaction->user;
    }
    if (words->count != 2 || !slack_is_id(appeal.player)) {
        struct message message = {0};
        buffer_printf(&message.line,
                      "Name one player: `/wordle %s @player`. Pick them from the list that Slack "
                      "offers after the @.",
                      phrase_word(words, 0));
        return message_finish(&message);
    }
    json_t *answer = interaction_transact(interaction, hear, &appeal);
    if (answer != NULL) {
        return answer;
    }
    appeal.asked = true;
    appeal.admin = lookup_user_is_admin(interaction);
    return interaction_transact(interaction, hear, &appeal);
}

json_t *void_command(const struct interaction *interaction, const struct phrase *words)
{
    return run(interaction, words, rulings_void);
}

json_t *unvoid_command(const struct interaction *interaction, const struct phrase *words)
{
    return run(interaction, words, rulings_unvoid);
}
