#include "server/slack/fields.h"

#include <ctype.h>
#include <string.h>

bool slack_is_id(const char *text)
{
    size_t length = 0;
    while (text != NULL &&
           (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '-')) {
        length++;
    }
    return length > 0 && length < SLACK_ID_SIZE && text[length] == '\0';
}

const char *slack_id_at(const json_t *object, const char *key)
{
    const char *text = json_text_at(object, key);
    return slack_is_id(text) ? text : NULL;
}

bool slack_ts_at(const json_t *object, const char *key, int64_t *instant)
{
    const char *text = json_text_at(object, key);
    return text != NULL && ts_parse(text, strlen(text), instant);
}

const char *slack_event_team(const json_t *envelope)
{
    const json_t *authorization = json_array_get(json_object_get(envelope, "authorizations"), 0);
    const char *team = slack_id_at(authorization, "team_id");
    return team != NULL ? team : slack_id_at(envelope, "team_id");
}

static bool is_from_a_person(const json_t *message)
{
    static const char *const SUBTYPES[] = {"file_share", "thread_broadcast", "me_message"};
    if (json_text_at(message, "bot_id") != NULL || json_object_get(message, "user") == NULL ||
        json_text_is(message, "user", "USLACKBOT")) {
        return false;
    }
    bool allowed = json_text_at(message, "subtype") == NULL;
    for (size_t i = 0; i < sizeof SUBTYPES / sizeof *SUBTYPES; i++) {
        allowed = allowed || json_text_is(message, "subtype", SUBTYPES[i]);
    }
    return allowed;
}

enum message_reading slack_read_message(const json_t *message, int64_t changed_at,
                                        struct delivery *delivery)
{
    const json_t *text = json_object_get(message, "text");
    if (!json_is_string(text) || !is_from_a_person(message)) {
        return MESSAGE_IS_CHAT;
    }
    *delivery = (struct delivery){.player = slack_id_at(message, "user")};
    struct claim *claim = &delivery->claim;
    bool dated = slack_ts_at(message, "ts", &claim->ts);
    slack_ts_at(json_object_get(message, "edited"), "ts", &changed_at);
    /* Slack rounds the time of an edit down to the second, so it can come out before `ts`. */
    claim->sent_at = changed_at == 0 ? claim->ts : changed_at;
    if (changed_at != 0 && changed_at <= claim->ts) {
        claim->sent_at = claim->ts + 1;
    }
    if (!claim_read_text(claim, json_string_value(text), json_string_length(text))) {
        return MESSAGE_IS_CHAT;
    }
    int64_t thread = 0;
    if (slack_ts_at(message, "thread_ts", &thread) && thread != claim->ts) {
        delivery->thread_ts = json_text_at(message, "thread_ts");
    }
    return dated && delivery->player != NULL ? MESSAGE_HAS_SHARE : MESSAGE_IS_MALFORMED;
}
