/* A channel's web pages, and `/wordle link`, which hands out their address. */
#include "server/inbound/feature.h"

#include <inttypes.h>
#include <string.h>

#include "server/base/random.h"
#include "server/features/web/visit.h"
#include "server/inbound/game_action.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

static json_t *tell_address(struct db *db, const struct interaction *interaction, const char *key)
{
    const char *address =
        db_printf(db, "%s" SITE_PATH "%s", interaction->inbound->config->public_url, key);
    return message_of_mrkdwn(
        db_printf(db,
                  "<%s|This channel's pages> have the live round, every result "
                  "and each player. <%s/tv|This one> is for a screen on a wall. "
                  "Anyone with the address can see them: `%s`",
                  address, address, address));
}

static json_t *look_up(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    /* We may not have heard that they left, and a new link is how a channel shuts them out. */
    if (slack_is_direct(interaction->key.channel)) {
        return message_of_mrkdwn("Each channel has its own pages. Type `/wordle link` in the "
                                 "channel where you play, and only you will see the answer.");
    }
    const char *key = db_link_key(db, interaction->key);
    return key != NULL ? tell_address(db, interaction, key)
                       : message_of_mrkdwn("This channel has no web pages. An organiser can make "
                                           "them with `/wordle link new`.");
}

/* Slack gives a private channel's name as "privategroup", and a mention of the bot has none. */
static const char *name_of_channel(const struct interaction *interaction)
{
    const char *name = json_text_at(interaction->payload, "channel_name");
    bool usable = name != NULL && name[0] != '\0' && strlen(name) <= LINK_NAME_BYTES_MAX &&
                  strcmp(name, "privategroup") != 0;
    return usable ? name : NULL;
}

static void tell_channel(const struct game_action *action, const char *deed)
{
    game_tell(action->game, "link_changed", action->user,
              message_of_mrkdwn(db_printf(action->game->db, "🔗 <@%s> %s", action->user, deed)));
}

static json_t *make_link(struct game_action *action, void *context)
{
    (void)context;
    struct db *db = action->game->db;
    struct channel_key channel = action->game->channel.key;
    bool replaces = db_link_key(db, channel) != NULL;
    uint64_t bits[2];
    random_bytes(bits, sizeof bits);
    const char *key = db_printf(db, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
    db_link_save(db, (struct web_link){channel, key, name_of_channel(action->interaction)});
    tell_channel(action, replaces ? "gave this channel's web pages a new address, and the old one "
                                    "no longer works. `/wordle link` has the new one."
                                  : "put this channel's names and scores on web pages, for anyone "
                                    "who has their address. `/wordle link` gives it to you.");
    return tell_address(db, action->interaction, key);
}

static json_t *end_link(struct game_action *action, void *context)
{
    (void)context;
    struct db *db = action->game->db;
    if (db_link_key(db, action->game->channel.key) == NULL) {
        return message_of_mrkdwn("This channel has no web pages, so there is nothing to turn off.");
    }
    db_link_save(db, (struct web_link){.channel = action->game->channel.key});
    tell_channel(action, "turned off this channel's web pages.");
    return NULL;
}

static json_t *run_link(const struct interaction *interaction, const struct phrase *words)
{
    const char *wish = phrase_rest(words, 1);
    if (word_is_listed(wish, "off|stop|remove|delete|revoke")) {
        return action_run(interaction, "turn off the web pages", end_link, NULL);
    }
    if (words->count > 1 && !word_is_listed(wish, "new|on|create")) {
        return command_correct(words, "A link can be shown, made anew or turned off.");
    }
    if (interaction->inbound->config->public_url == NULL) {
        return message_of_mrkdwn("I have no web address to serve pages at. Ask whoever runs me to "
                                 "set `WORDLE_GOLF_URL`; the manual's page on the web says how.");
    }
    return words->count > 1 ? action_run(interaction, "put scores on the web", make_link, NULL)
                            : interaction_transact(interaction, look_up, NULL);
}

static const struct command COMMANDS[] = {
    {"link", "[new|off]", "This channel's web pages", .run = run_link},
    {0},
};

static const struct route ROUTES[] = {{SITE_PATH, "GET, HEAD", site_handle, NULL}, {0}};

const struct feature WEB_FEATURE = {.commands = COMMANDS, .routes = ROUTES};
