#include "server/game/delivery.h"

struct versions delivery_versions(const json_t *event)
{
    if (!json_text_is(event, "subtype", "message_changed")) {
        return (struct versions){.message = event};
    }
    struct versions versions = {json_object_get(event, "message"),
                                json_object_get(event, "previous_message"), 0};
    const json_t *old_text = json_object_get(versions.previous, "text");
    if (json_equal(old_text, json_object_get(versions.message, "text"))) {
        return (struct versions){0}; /* a link was unfurled, or a thread grew */
    }
    if (old_text != NULL) {
        slack_ts_at(event, "ts", &versions.changed_at);
    }
    return versions;
}

bool delivery_read_origin(const json_t *message, int64_t changed_at, struct delivery *delivery)
{
    *delivery = (struct delivery){.player = slack_id_at(message, "user")};
    struct claim *claim = &delivery->claim;
    bool dated = slack_ts_at(message, "ts", &claim->ts);
    slack_ts_at(json_object_get(message, "edited"), "ts", &changed_at);
    /* Slack rounds the time of an edit down to the second, so it can come out before `ts`. */
    claim->sent_at = changed_at == 0 ? claim->ts : changed_at;
    if (changed_at != 0 && changed_at <= claim->ts) {
        claim->sent_at = claim->ts + 1;
    }
    return dated && delivery->player != NULL && slack_is_from_a_person(message);
}

enum message_reading delivery_read(const json_t *message, int64_t changed_at,
                                   struct delivery *delivery)
{
    const json_t *text = json_object_get(message, "text");
    if (!json_is_string(text) || !slack_is_from_a_person(message)) {
        return MESSAGE_IS_CHAT;
    }
    bool whole = delivery_read_origin(message, changed_at, delivery);
    struct claim *claim = &delivery->claim;
    if (!claim_read_text(claim, json_string_value(text), json_string_length(text))) {
        return MESSAGE_IS_CHAT;
    }
    int64_t thread = 0;
    if (slack_ts_at(message, "thread_ts", &thread) && thread != claim->ts) {
        delivery->thread_ts = json_text_at(message, "thread_ts");
    }
    return whole ? MESSAGE_HAS_SHARE : MESSAGE_IS_MALFORMED;
}
