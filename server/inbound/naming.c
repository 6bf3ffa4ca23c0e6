#include "server/inbound/naming.h"

#include <stdio.h>
#include <string.h>

#include "core/text/spelling.h"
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

/*
 * How well the typed words fit a name: by how many are used, then by whether they are spelt as it
 * is, and then by whether they are all of it.
 */
struct likeness {
    size_t words;
    bool exact;
    bool whole;
};

static int compare(struct likeness left, struct likeness right)
{
    if (left.words != right.words) {
        return (int)left.words - (int)right.words;
    }
    return left.exact != right.exact ? left.exact - right.exact : left.whole - right.whole;
}

static const char *typed_word(const struct search *search, size_t index)
{
    const char *word = phrase_word(search->words, search->first + index);
    return word + (word[0] == '@');
}

static bool stands_for(const char *typed, const char *part)
{
    struct spelling plain = spelling_plain(typed);
    char *possessive = strstr(plain.text, "'s");
    if (possessive != NULL && possessive[2] == '\0' && strstr(part, "'s") == NULL) {
        *possessive = '\0';
    }
    return plain.text[0] != '\0' && (strcmp(plain.text, spelling_plain(part).text) == 0 ||
                                     strcmp(plain.text, spelling_written_out(part).text) == 0);
}

/* Whole words only, so that "tom" never rules on Tomasz. */
static struct likeness likeness_to(const struct search *search, const char *name)
{
    struct phrase parts;
    struct likeness best = {0};
    if (name == NULL || !phrase_split(&parts, name, strlen(name))) {
        return best;
    }
    for (size_t start = 0; start < parts.count; start++) {
        struct likeness each = {.exact = true};
        for (size_t i = start; i < parts.count; i++, each.words++) {
            const char *typed = typed_word(search, each.words);
            bool same = strcmp(typed, phrase_word(&parts, i)) == 0;
            if (!same && !stands_for(typed, phrase_word(&parts, i))) {
                break;
            }
            each.exact = each.exact && same;
        }
        each.whole = each.words == parts.count;
        best = compare(each, best) > 0 ? each : best;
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
    struct likeness best = {.words = 1};
    for (size_t i = 0; i < count; i++) {
        struct likeness each = likeness_to(search, players[i].name);
        int order = compare(each, best);
        if (order >= 0) {
            found = order > 0 ? 0 : found;
            fitting[found++] = players[i].user;
            best = each;
        }
    }
    if (found == 0) {
        return message_of_mrkdwn(
            "Nobody of that name has played here. Type @ to pick someone from Slack's list.");
    }
    return found == 1 ? name(search, fitting[0], best.words) : ask_which(fitting, found);
}

json_t *naming_read(const struct interaction *interaction, const struct phrase *words, size_t first,
                    struct named *named)
{
    first += first + 1 < words->count && word_is_listed(phrase_word(words, first), "for|of");
    struct search search = {words, first, named};
    const char *mention = phrase_mention(words, first);
    if (first >= words->count) {
        return command_correct(words, "Name a player.");
    }
    if (slack_is_id(mention)) {
        return name(&search, mention, 1);
    }
    if (word_is_listed(phrase_word(words, first), "me|myself|mine")) {
        return name(&search, interaction->user, 1);
    }
    return interaction_transact(interaction, search_players, &search);
}

json_t *game_naming_read(const struct interaction *interaction, const struct phrase *words,
                         struct named_in_game *named)
{
    size_t after_game = 1 + side_game_at(words, 1, &named->side);
    json_t *refusal = naming_read(interaction, words, 1, &named->who);
    if (named->side != NULL && (refusal != NULL || named->who.end <= after_game)) {
        struct named who = {0};
        json_t *second_refusal = naming_read(interaction, words, after_game, &who);
        if (second_refusal == NULL || refusal != NULL) {
            json_decref(refusal);
            named->who = who;
            (void)snprintf(named->rest, sizeof named->rest, "%s", phrase_rest(words, who.end));
            return second_refusal;
        }
        json_decref(second_refusal); /* nobody follows, so that word was a player's name */
    }
    if (refusal == NULL) {
        named->side = side_game_among(words, named->who.end, named->rest);
    }
    return refusal;
}
