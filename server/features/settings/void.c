#include "server/features/settings/void.h"

#include <string.h>

#include "server/game/rulings.h"
#include "server/inbound/hearing.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

typedef json_t *ruling_action(struct game *game, const char *official, const char *player);

struct appeal {
    ruling_action *act;
    const char *player;
};

static json_t *hear(struct hearing *hearing, void *context)
{
    const struct appeal *appeal = context;
    return appeal->act(hearing->game, hearing->user, appeal->player);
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
    return hearing_hold(interaction, "strike or restore a score", hear, &appeal);
}

json_t *void_command(const struct interaction *interaction, const struct phrase *words)
{
    return run(interaction, words, rulings_void);
}

json_t *unvoid_command(const struct interaction *interaction, const struct phrase *words)
{
    return run(interaction, words, rulings_unvoid);
}
