#include "server/game/organisers.h"

#include <string.h>

#include "server/game/names.h"
#include "server/game/wording/text.h"

bool organisers_include(const struct channel *channel, const char *user)
{
    for (size_t i = 0; i < channel->organisers.count; i++) {
        if (strcmp(channel->organisers.ids[i], user) == 0) {
            return true;
        }
    }
    return false;
}

static void store(struct game *game, const char **ids, size_t count)
{
    game->channel.organisers = (struct id_list){ids, count};
    game->changed = true;
}

void organisers_add(struct game *game, const char *user)
{
    if (organisers_include(&game->channel, user)) {
        return;
    }
    struct id_list old = game->channel.organisers;
    const char **ids = db_new(game->db, old.count + 1, sizeof *ids);
    memcpy(ids, old.ids, old.count * sizeof *ids);
    ids[old.count] = user;
    store(game, ids, old.count + 1);
    if (old.count > 0) {
        /* So that we hear if their account is deactivated. Slack is asked about the first. */
        const char *team = game->channel.key.team;
        struct person person = db_person_read(db_person_request(game->db, team, user));
        names_ask_if_missing(game->db, team, user, &person, game->now.instant);
    }
}

void organisers_remove(struct game *game, const char *user)
{
    struct id_list old = game->channel.organisers;
    size_t kept = 0;
    for (size_t i = 0; i < old.count; i++) {
        if (strcmp(old.ids[i], user) != 0) {
            old.ids[kept++] = old.ids[i];
        }
    }
    store(game, old.ids, kept);
}

void organisers_replace(struct game *game, const char *user)
{
    game->channel.organisers.count = 0;
    organisers_add(game, user);
}

void organisers_mention(struct buffer *text, struct id_list organisers, const char *conjunction)
{
    for (size_t i = 0; i < organisers.count; i++) {
        text_add_separator(text, i, organisers.count, conjunction);
        buffer_printf(text, "<@%s>", organisers.ids[i]);
    }
}
