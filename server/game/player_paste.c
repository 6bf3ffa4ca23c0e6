#include "server/game/player_paste.h"

struct versions player_paste_versions(const json_t *event)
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

bool player_paste_read_origin(const json_t *message, int64_t changed_at,
                              struct player_paste *pasted)
{
    *pasted = (struct player_paste){.player = slack_id_at(message, "user")};
    struct paste *paste = &pasted->paste;
    bool dated = slack_ts_at(message, "ts", &paste->ts);
    slack_ts_at(json_object_get(message, "edited"), "ts", &changed_at);
    /* Slack rounds the time of an edit down to the second, so it can come out before `ts`. */
    paste->sent_at = changed_at == 0 ? paste->ts : changed_at;
    if (changed_at != 0 && changed_at <= paste->ts) {
        paste->sent_at = paste->ts + 1;
    }
    return dated && pasted->player != NULL && slack_is_from_a_person(message);
}

enum message_reading player_paste_read(const json_t *message, int64_t changed_at,
                                       struct player_paste *pasted)
{
    const json_t *text = json_object_get(message, "text");
    if (!json_is_string(text) || !slack_is_from_a_person(message)) {
        return MESSAGE_IS_CHAT;
    }
    bool whole = player_paste_read_origin(message, changed_at, pasted);
    struct paste *paste = &pasted->paste;
    if (!paste_read_text(paste, json_string_value(text), json_string_length(text))) {
        return MESSAGE_IS_CHAT;
    }
    int64_t thread = 0;
    if (slack_ts_at(message, "thread_ts", &thread) && thread != paste->ts) {
        pasted->thread_ts = json_text_at(message, "thread_ts");
    }
    return whole ? MESSAGE_HAS_SHARE : MESSAGE_IS_MALFORMED;
}
