#include "server/game/player_paste.h"

/* False unless it says who sent it, and when. */
static bool read_origin(const json_t *message, int64_t changed_at, struct player_paste *pasted)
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
    int64_t thread = 0;
    if (slack_ts_at(message, "thread_ts", &thread) && thread != paste->ts) {
        pasted->thread_ts = json_text_at(message, "thread_ts");
    }
    return dated && pasted->player != NULL;
}

enum message_reading player_paste_read(const json_t *message, int64_t changed_at,
                                       struct player_paste *pasted, struct side_paste *side)
{
    const char *text = json_string_value(json_object_get(message, "text"));
    size_t length = json_string_length(json_object_get(message, "text"));
    if (text == NULL || !slack_is_from_a_person(message)) {
        return MESSAGE_IS_CHAT;
    }
    bool whole = read_origin(message, changed_at, pasted);
    bool has_side_share = side != NULL && side_paste_read(side, text, length);
    if (!paste_read_text(&pasted->paste, text, length) && !has_side_share) {
        return MESSAGE_IS_CHAT;
    }
    return whole ? MESSAGE_HAS_SHARE : MESSAGE_IS_MALFORMED;
}
