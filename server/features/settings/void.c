#include "server/features/settings/void.h"

#include <stdlib.h>
#include <string.h>

#include "core/shares/share.h"
#include "server/game/rulings.h"
#include "server/inbound/hearing.h"
#include "server/inbound/naming.h"
#include "server/slack/message.h"

static const char DEED[] = "strike or restore someone's score";

struct petition {
    struct named who;
    bool said_me;
};

/* An official who names themselves strikes as an official; `void me` is the same for everyone. */
static json_t *hear_void(struct hearing *hearing, void *context)
{
    const struct petition *petition = context;
    const char *player = petition->who.player;
    if (petition->said_me ||
        (strcmp(player, hearing->user) == 0 && hearing_is_official(hearing) == LOOKUP_NO)) {
        return rulings_withdraw(hearing->game, player);
    }
    json_t *refusal = hearing_refusal(hearing, DEED);
    return refusal != NULL ? refusal : rulings_void(hearing->game, hearing->user, player);
}

static json_t *hear_unvoid(struct hearing *hearing, void *context)
{
    const struct petition *petition = context;
    return rulings_unvoid(hearing->game, hearing->user, petition->who.player);
}

static json_t *run(const struct interaction *interaction, const struct phrase *words,
                   const char *deed, hearing_action *act)
{
    struct petition petition = {.said_me = strcmp(phrase_rest(words, 1), "me") == 0};
    json_t *refusal = words->count > 1 ? naming_read(interaction, words, 1, &petition.who) : NULL;
    if (refusal != NULL) {
        return refusal;
    }
    if (petition.who.end != words->count) {
        struct message message = {0};
        buffer_printf(&message.line, "Name one player, and nothing else: `/wordle %s @player`%s.",
                      phrase_word(words, 0), act == hear_void ? ", or `/wordle void me`" : "");
        return message_finish(&message);
    }
    return hearing_hold(interaction, deed, act, &petition);
}

json_t *void_command(const struct interaction *interaction, const struct phrase *words)
{
    return run(interaction, words, NULL, hear_void);
}

json_t *unvoid_command(const struct interaction *interaction, const struct phrase *words)
{
    return run(interaction, words, DEED, hear_unvoid);
}

struct pressed {
    int puzzle;
    int64_t sent_at;
    const char *thread_ts;
};

static json_t *hear_count(struct hearing *hearing, void *context)
{
    const struct pressed *pressed = context;
    return rulings_count(hearing->game, hearing->user, pressed->puzzle, pressed->sent_at,
                         pressed->thread_ts);
}

json_t *count_button(const struct interaction *interaction)
{
    struct phrase value;
    struct pressed pressed = {0};
    if (interaction->key.channel == NULL ||
        !phrase_split(&value, interaction->text, strlen(interaction->text))) {
        return NULL;
    }
    long puzzle = strtol(phrase_word(&value, 0), NULL, 10);
    const char *sent = phrase_word(&value, 1);
    if (puzzle < 0 || puzzle > PUZZLE_MAX || !ts_parse(sent, strlen(sent), &pressed.sent_at)) {
        return NULL;
    }
    const char *thread = phrase_word(&value, 2);
    pressed.puzzle = (int)puzzle;
    pressed.thread_ts = ts_parse(thread, strlen(thread), &(int64_t){0}) ? thread : NULL;
    return hearing_hold(interaction, NULL, hear_count, &pressed);
}
