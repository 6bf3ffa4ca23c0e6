#include "server/features/rooms/change.h"

#include <inttypes.h>

#include "server/features/rooms/card.h"
#include "server/features/rooms/messages.h"
#include "server/game/names.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"

/* Long enough for the card's last redrawing to outlast an outage. */
static const int64_t CLOSED_ROOM_KEPT = INSTANT_DAY;

/* Statistics show a name, and a winner may never have played golf. */
static void count_wins(struct db *db, const struct stored_room *stored, int64_t now)
{
    const struct room *room = &stored->room;
    struct db_rows *winners[ROOM_PLAYERS_MAX] = {0};
    for (int i = 0; i < room->player_count; i++) {
        if (room_progress_of(room, &room->players[i]) == ROOM_WON) {
            db_room_win_add(db, stored->channel, room->players[i].user);
            winners[i] = db_person_request(db, stored->key.team, room->players[i].user);
        }
    }
    for (int i = 0; i < room->player_count; i++) {
        if (winners[i] != NULL) {
            struct person person = db_person_read(winners[i]);
            names_ask_if_missing(db, stored->key.team, room->players[i].user, &person, now);
        }
    }
}

/* Drawn now and not when it is sent, because a rematch clears the boards. */
static void announce(struct db *db, const struct stored_room *stored, const char *event_type,
                     json_t *(*draw)(const struct room_view *view, int64_t id), int64_t now)
{
    struct room_view view;
    room_view_for(&stored->room, NULL, &view);
    post_enqueue(
        db, stored->channel,
        (struct post){
            .event_type = event_type,
            .subject = db_printf(db, "%s:%" PRId64 ":%d", event_type, stored->key.id, view.game),
            .pages = draw(&view, stored->key.id),
        },
        now);
}

void change_commit(struct db *db, struct stored_room *stored, const struct room_outcome *outcome,
                   int64_t now)
{
    if (!outcome->changed) {
        return;
    }
    const struct room *room = &stored->room;
    bool moved_on = room->state != stored->saved.state;
    bool card_was_fresh = stored->drawn == stored->revision;
    db_room_save(db, stored, now + CLOSED_ROOM_KEPT);
    if (room->solo) {
        return;
    }
    if (outcome->game_ended && room_counts_for_statistics(room)) {
        count_wins(db, stored, now);
    }
    if (outcome->game_ended && room->player_count > 0) {
        announce(db, stored, "room_finished", public_result, now);
    } else if (moved_on && room->state == ROOM_PLAYING) {
        announce(db, stored, "room_started", public_start, now);
    } else if (moved_on && room->state == ROOM_LOBBY) {
        announce(db, stored, "room_reopened", public_rematch, now);
    }
    if (outcome->host_changed) {
        simple_enqueue_note(db, stored->channel, room_host(room), NULL,
                            private_new_host(room->options.name), now, now + INSTANT_HOUR);
    }
    /* A stale card has a job already. Another at each new state makes up for one that was lost. */
    if (stored->card_ts != NULL && (card_was_fresh || moved_on)) {
        card_enqueue_redraw(db, stored->key, now);
    }
}

static void enforce_deadline(struct db *db, struct stored_room *stored, int64_t now)
{
    struct room_action tick = {.verb = ROOM_TICK, .now = now};
    struct room_outcome outcome = room_step(&stored->room, &tick);
    change_commit(db, stored, &outcome, now);
}

struct stored_room *change_catch_up(struct db *db, struct room_key key, int64_t now)
{
    struct stored_room *stored = db_room_load(db, key, ROOM_LOCK);
    if (stored != NULL) {
        enforce_deadline(db, stored, now);
    }
    return stored;
}

static void sweep_room(struct db *db, struct room_key key, int64_t now)
{
    struct stored_room *stored = db_room_load(db, key, ROOM_READ_ONLY);
    if (stored != NULL && stored->room.state != ROOM_CLOSED) {
        enforce_deadline(db, stored, now);
    } else {
        db_room_delete(db, key);
    }
}

bool change_sweep(struct db *db, struct sweep_batch *batch)
{
    struct room_keys due = db_rooms_lock_due(db, batch->now, batch->skip, batch->limit);
    if (due.count == 0) {
        db_card_prune_bookings(db, batch->now);
        return false;
    }
    sweep_took(db, batch, due.count,
               db_printf(db, "room %" PRId64 " of %s", due.at->id, due.at->team));
    for (size_t i = 0; i < due.count; i++) {
        sweep_room(db, due.at[i], batch->now);
    }
    return true;
}

/* No other player's result depends on a board, so nothing passes to `anonymous`. */
void change_forget(struct db *db, const struct erasure *erasure)
{
    struct room_keys keys = db_rooms_of_player(db, erasure->team, erasure->user);
    for (size_t i = 0; i < keys.count; i++) {
        struct stored_room *stored = db_room_load(db, keys.at[i], ROOM_LOCK);
        if (stored != NULL) {
            struct room_outcome outcome = room_forget(&stored->room, erasure->user, erasure->now);
            change_commit(db, stored, &outcome, erasure->now);
        }
    }
    db_room_wins_erase(db, erasure->team, erasure->user);
}
