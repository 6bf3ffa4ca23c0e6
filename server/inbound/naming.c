#include "server/inbound/naming.h"

#include <stdio.h>
#include <string.h>

#include "db/golf/records.h"
#include "server/inbound/command.h"
#include "server/inbound/presence.h"
#include "server/slack/message.h"

enum {
    CANDIDATES_SHOWN_MAX = 10
};

struct search {
    const struct phrase *words;
    size_t first;
    struct named *named;
};

/* How well the typed words fit a name: by how many are used, and then by whether that is all. */
struct fit {
    size_t words;
    bool whole;
};

static int compare_fits(struct fit left, struct fit right)
{
    return left.words != right.words ? (int)left.words - (int)right.words
                                     : left.whole - right.whole;
}

static const char *typed_word(const struct search *search, size_t index)
{
    const char *word = phrase_word(search->words, search->first + index);
    return word + (word[0] == '@');
}

/* Whole words only, so that "tom" never rules on Tomasz. */
static struct fit fit_of(const struct search *search, const char *name)
{
    struct phrase parts;
    struct fit best = {0};
    if (name == NULL || !phrase_split(&parts, name, strlen(name))) {
        return best;
    }
    for (size_t start = 0; start < parts.count; start++) {
        size_t used = 0;
        while (start + used < parts.count &&
               strcmp(phrase_word(&parts, start + used), typed_word(search, used)) == 0) {
            used++;
        }
        best = used > best.words ? (struct fit){used, used == parts.count} : best;
    }
    return best;
}

static json_t *name(const struct search *search, const char *player, size_t words)
{
    (void)snprintf(search->named->player, sizeof search->named->player, "%s", player);
    search->named->end = search->first + words;
    return NULL;
}

static json_t *ask_which(const char *const *players, size_t count)
{
    struct message message = {0};
    buffer_add(&message.line, "That name fits more than one player:");
    for (size_t i = 0; i < count && i < CANDIDATES_SHOWN_MAX; i++) {
        buffer_printf(&message.line, "%s <@%s>", i > 0 ? "," : "", players[i]);
    }
    buffer_printf(&message.line, "%s. Type @ and pick one from Slack's list.",
                  count > CANDIDATES_SHOWN_MAX ? " and others" : "");
    return message_finish(&message);
}

static json_t *search_players(struct db *db, const struct interaction *interaction, void *context)
{
    const struct search *search = context;
    const struct named_player *players = NULL;
    size_t count = db_players(db, presence_channel_meant(db, interaction), &players);
    const char **fitting = db_new(db, count, sizeof *fitting);
    size_t found = 0;
    struct fit best = {.words = 1};
    for (size_t i = 0; i < count; i++) {
        struct fit fit = fit_of(search, players[i].name);
        int order = compare_fits(fit, best);
        if (order >= 0) {
            found = order > 0 ? 0 : found;
            fitting[found++] = players[i].user;
            best = fit;
        }
    }
    if (found == 0) {
        return command_correct(search->words, "Nobody of that name has played here. Type @ to pick "
                                              "someone from Slack's list.");
    }
    return found == 1 ? name(search, fitting[0], best.words) : ask_which(fitting, found);
}

json_t *naming_read(const struct interaction *interaction, const struct phrase *words, size_t first,
                    struct named *named)
{
    struct search search = {words, first, named};
    const char *mention = phrase_mention(words, first);
    if (first >= words->count) {
        return command_correct(words, "Name a player.");
    }
    if (slack_is_id(mention)) {
        return name(&search, mention, 1);
    }
    if (strcmp(phrase_word(words, first), "me") == 0) {
        return name(&search, interaction->user, 1);
    }
    return interaction_transact(interaction, search_players, &search);
}
