#include "server/inbound/presence.h"

#include "db/golf/records.h"
#include "server/game/attendance.h"
#include "server/game/membership.h"
#include "server/slack/fields.h"

enum {
    MEMBER_PAGES_MAX = 4, /* in a larger channel, a question is for the channel itself */
};

static const int64_t LATELY = 14 * INSTANT_DAY;

struct evidence {
    const struct interaction *interaction;
    bool present;
    bool absent;
};

bool presence_is_evident(const struct game *game)
{
    return game->channel.introduced || game->timeline.day_count > 0 ||
           game->timeline.announced_rounds > 0;
}

static void read_evidence(struct db *db, void *context)
{
    struct evidence *evidence = context;
    struct game game;
    bool known = game_view(&game, db, evidence->interaction->key, evidence->interaction->now);
    evidence->absent = known && game.channel.absence != ABSENCE_NONE;
    evidence->present = known && !evidence->absent && presence_is_evident(&game);
}

static void record_return(struct db *db, void *context)
{
    const struct interaction *interaction = ((const struct evidence *)context)->interaction;
    membership_change(db, interaction->key, ABSENCE_NONE, interaction->now, interaction->now);
}

static bool transact(db_body *body, struct evidence *evidence)
{
    const struct interaction *interaction = evidence->interaction;
    return db_transact(interaction->inbound->pool, interaction->deadline_ms, body, evidence) ==
           DB_OK;
}

bool presence_of_user(struct db *db, const struct interaction *interaction, struct channel_key key)
{
    enum attendance attendance = attendance_known(db, key, interaction->user, interaction->now);
    const char *cursor = NULL;
    for (int pages = 0; attendance == ATTENDANCE_UNKNOWN && pages < MEMBER_PAGES_MAX; pages++) {
        const struct slack_call *call =
            interaction_call(interaction, ATTENDANCE_METHOD,
                             attendance_question(key.channel, cursor), ARRIVAL_ACT_MS);
        if (call == NULL || call->ending != SLACK_OK) {
            return false;
        }
        attendance = attendance_read(db, key, interaction->user, call->reply, interaction->now);
        cursor = slack_next_cursor(call->reply);
    }
    return attendance == ATTENDANCE_PRESENT;
}

struct channel_key presence_channel_meant(struct db *db, const struct interaction *interaction)
{
    struct channel_key key = interaction->key;
    if (slack_is_direct(key.channel)) {
        const char *latest =
            db_latest_channel(db, key.team, interaction->user, interaction->now - LATELY);
        struct channel_key played = {key.team, latest};
        if (latest != NULL && presence_of_user(db, interaction, played)) {
            return played;
        }
    }
    return key;
}

static enum lookup ask_whether_bot_is_member(const struct interaction *interaction)
{
    const struct slack_call *call =
        interaction_call(interaction, "conversations.info",
                         json_pack("{s:s}", "channel", interaction->key.channel), ARRIVAL_ACT_MS);
    if (call == NULL) {
        return LOOKUP_FAILED;
    }
    const json_t *channel = json_object_get(call->reply, "channel");
    /* A private channel without the bot is not found, and a direct message needs another scope. */
    if (call->ending == SLACK_CHANNEL_GONE || json_text_is(call->reply, "error", "missing_scope") ||
        json_true_at(channel, "is_archived") || json_true_at(channel, "is_im") ||
        json_true_at(channel, "is_mpim")) {
        return LOOKUP_NO;
    }
    if (!json_is_boolean(json_object_get(channel, "is_member"))) {
        return LOOKUP_FAILED;
    }
    return json_true_at(channel, "is_member") ? LOOKUP_YES : LOOKUP_NO;
}

enum lookup presence_check(const struct interaction *interaction)
{
    if (interaction->key.channel == NULL || slack_is_direct(interaction->key.channel)) {
        return LOOKUP_NO;
    }
    struct evidence evidence = {.interaction = interaction};
    if (!transact(read_evidence, &evidence)) {
        return LOOKUP_FAILED;
    }
    if (evidence.present) {
        return LOOKUP_YES;
    }
    enum lookup answer = ask_whether_bot_is_member(interaction);
    if (!evidence.absent) {
        return answer == LOOKUP_NO ? LOOKUP_NO : LOOKUP_YES;
    }
    return answer == LOOKUP_YES && !transact(record_return, &evidence) ? LOOKUP_FAILED : answer;
}
