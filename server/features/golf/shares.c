#include "server/features/golf/shares.h"

#include "server/game/share_queue.h"
#include "server/inbound/events.h"

/*
 * An edit also tells us the old text. Taking that in first makes the outcome the same whether or
 * not the original's own event has come yet.
 */
static enum message_reading read_change(const json_t *body, struct share_event *share)
{
    const json_t *message = json_object_get(body, "message");
    const json_t *previous = json_object_get(body, "previous_message");
    const json_t *old_text = json_object_get(previous, "text");
    if (json_equal(old_text, json_object_get(message, "text"))) {
        return MESSAGE_IS_CHAT; /* a link was unfurled, or a thread grew */
    }
    int64_t changed_at = 0;
    if (old_text != NULL) {
        slack_ts_at(body, "ts", &changed_at);
    }
    enum message_reading reading =
        player_paste_read_all(message, changed_at, &share->pasted, &share->side);
    if (reading != MESSAGE_HAS_SHARE) {
        return reading;
    }
    struct paste *paste = &share->pasted.paste;
    paste->recalled = paste->sent_at == paste->ts;
    struct player_paste old;
    struct side_paste old_side;
    if (player_paste_read_all(previous, 0, &old, &old_side) == MESSAGE_HAS_SHARE &&
        old.paste.ts == paste->ts) {
        share->previous = old.paste;
        share->previous_side = old_side;
        share->previous.recalled = true;
        /* Two edits within a second carry the same time. */
        if (paste->sent_at <= old.paste.sent_at) {
            paste->sent_at = old.paste.sent_at + 1;
        }
    }
    return reading;
}

static void answer(void *arrival, bool committed)
{
    events_answer(arrival, committed);
}

void shares_take_message(struct arrival *arrival)
{
    const json_t *body = json_object_get(arrival->payload, "event");
    struct share_event share = {
        .key = {slack_event_team(arrival->payload), slack_id_at(body, "channel")}};
    enum message_reading reading = json_text_is(body, "subtype", "message_changed")
                                       ? read_change(body, &share)
                                       : player_paste_read_all(body, 0, &share.pasted, &share.side);
    if (reading == MESSAGE_IS_CHAT || json_text_is(body, "channel_type", "im")) {
        arrival_accept(arrival, NULL);
    } else if (reading == MESSAGE_IS_MALFORMED || share.key.team == NULL ||
               share.key.channel == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED,
                       "the message lacks a valid team_id, channel, user or ts");
    } else {
        share_queue_add(arrival->inbound->shares, &share, arrival->deadline_ms, answer, arrival);
    }
}
