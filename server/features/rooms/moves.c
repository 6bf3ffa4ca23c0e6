#include "server/features/rooms/moves.h"

#include <stdio.h>
#include <string.h>

#include "core/rooms/room_draw.h"
#include "server/base/random.h"
#include "server/features/rooms/card.h"
#include "server/features/rooms/change.h"
#include "server/inbound/presence.h"
#include "server/slack/fields.h"

enum {
    SEVERAL_GAMES = -1
};

bool report_is_refusal(const struct report *report)
{
    return report->obstacle != OBSTACLE_NONE || report->outcome.refusal != ROOM_ACCEPTED;
}

/* `stored` may be NULL. */
static struct report *report_on(struct db *db, const struct interaction *interaction,
                                const struct stored_room *stored, enum obstacle obstacle)
{
    struct report *report = db_new(db, 1, sizeof *report);
    report->obstacle = obstacle;
    if (stored != NULL) {
        report->id = stored->key.id;
        room_view_for(&stored->room, interaction->user, &report->view);
    }
    return report;
}

static struct word draw_word(const struct room *room)
{
    unsigned char bytes[ROOM_DRAW_BYTES];
    struct word word;
    do {
        random_bytes(bytes, sizeof bytes);
    } while (!room_draw(room, bytes, &word));
    return word;
}

static struct room_outcome step(const struct interaction *interaction, struct room *room,
                                struct move move)
{
    struct room_action action = {
        .verb = move.verb,
        .now = interaction->now,
        .user = interaction->user,
        .text = move.text.start,
        .length = move.text.length,
    };
    if (move.verb == ROOM_START) {
        action.answer = draw_word(room);
    }
    return room_step(room, &action);
}

/* Locked. NULL if the person is in none. */
static struct stored_room *own_room(struct db *db, const struct interaction *interaction)
{
    struct room_key key = {interaction->key.team,
                           db_room_of_member(db, interaction->key, interaction->user)};
    return key.id != 0 ? db_room_load(db, key, ROOM_LOCK) : NULL;
}

static bool awaits_guess(const struct stored_room *stored, const struct interaction *interaction)
{
    struct room_view view;
    room_view_for(&stored->room, interaction->user, &view);
    return view.state == ROOM_PLAYING && stored->room.deadline > interaction->now &&
           room_has_member(&stored->room, interaction->user) &&
           view.boards[view.own_board].progress == ROOM_UNFINISHED;
}

/*
 * The game that a guess in a direct message is for: the one begun there, or else the only one that
 * awaits a guess. 0 for none, and SEVERAL_GAMES if that does not settle it.
 */
static int64_t find_game_meant(struct db *db, const struct interaction *interaction)
{
    struct room_keys keys = db_rooms_of_player(db, interaction->key.team, interaction->user);
    int64_t meant = 0;
    for (size_t i = 0; i < keys.count; i++) {
        const struct stored_room *stored = db_room_load(db, keys.at[i], ROOM_READ_ONLY);
        if (stored == NULL || !awaits_guess(stored, interaction)) {
            continue;
        }
        if (strcmp(stored->channel.channel, interaction->key.channel) == 0) {
            return stored->key.id;
        }
        meant = meant == 0 ? stored->key.id : SEVERAL_GAMES;
    }
    return meant;
}

/* Locked. A payload can name any room: it reaches its channel's, and in private its player's. */
static struct stored_room *named_room(struct db *db, const struct interaction *interaction,
                                      int64_t id)
{
    struct channel_key here = interaction->key;
    struct stored_room *stored = db_room_load(db, (struct room_key){here.team, id}, ROOM_LOCK);
    if (stored == NULL) {
        return NULL;
    }
    bool in_reach = here.channel == NULL || slack_is_direct(here.channel)
                        ? room_has_board(&stored->room, interaction->user)
                        : strcmp(stored->channel.channel, here.channel) == 0;
    return in_reach ? stored : NULL;
}

/*
 * Takes the person out of a room whose game is over, or closes it if they are its host and want
 * its name for a new one. `wanted_name` may be "". Returns a room that still holds them.
 */
static const struct stored_room *make_free(struct db *db, const struct interaction *interaction,
                                           const char *wanted_name)
{
    struct room_key key = {interaction->key.team,
                           db_room_of_member(db, interaction->key, interaction->user)};
    struct stored_room *stored = key.id != 0 ? change_catch_up(db, key, interaction->now) : NULL;
    if (stored == NULL || !room_has_member(&stored->room, interaction->user)) {
        return NULL;
    }
    if (stored->room.state != ROOM_FINISHED) {
        return stored;
    }
    struct room *room = &stored->room;
    bool replaced = strcmp(room_host(room), interaction->user) == 0 &&
                    room_options_name_matches(room->options.name, wanted_name, strlen(wanted_name));
    struct room_outcome outcome =
        step(interaction, room, (struct move){.verb = replaced ? ROOM_END : ROOM_LEAVE});
    change_commit(db, stored, &outcome, interaction->now);
    return NULL;
}

const struct report *move_make(struct db *db, const struct interaction *interaction,
                               struct move move)
{
    if (move.verb == ROOM_JOIN) {
        db_channel_request(db, interaction->key, CHANNEL_LOCK);
    }
    bool on_board = move.verb == ROOM_GUESS || move.verb == ROOM_LOOK;
    if (move.id == 0 && on_board && slack_is_direct(interaction->key.channel)) {
        move.id = find_game_meant(db, interaction);
        if (move.id == SEVERAL_GAMES) {
            return report_on(db, interaction, NULL, OBSTACLE_SEVERAL_GAMES);
        }
    }
    struct stored_room *stored =
        move.id != 0 ? named_room(db, interaction, move.id) : own_room(db, interaction);
    if (stored == NULL) {
        return report_on(db, interaction, NULL,
                         move.id != 0 ? OBSTACLE_ROOM_GONE : OBSTACLE_NOT_IN_A_ROOM);
    }
    if (move.game != 0 && move.game != stored->room.game) {
        return report_on(db, interaction, stored, OBSTACLE_EARLIER_GAME);
    }
    struct room_outcome outcome = step(interaction, &stored->room, move);
    /* Only now, so that a refused join does not cost them their place in a finished room. */
    if (move.verb == ROOM_JOIN && outcome.refusal == ROOM_ACCEPTED) {
        const struct stored_room *other = make_free(db, interaction, "");
        if (other != NULL) {
            return report_on(db, interaction, other, OBSTACLE_BUSY);
        }
    }
    change_commit(db, stored, &outcome, interaction->now);
    struct report *report = report_on(db, interaction, stored, OBSTACLE_NONE);
    report->verb = move.verb;
    report->outcome = outcome;
    return report;
}

struct room_list move_list_rooms(struct db *db, const struct interaction *interaction)
{
    struct room_list list = {0};
    struct room_keys keys = db_rooms_open(db, interaction->key);
    for (size_t i = 0; i < keys.count && list.count < CHANNEL_ROOMS_MAX; i++) {
        const struct stored_room *stored = db_room_load(db, keys.at[i], ROOM_READ_ONLY);
        if (stored != NULL && stored->room.deadline <= interaction->now) {
            stored = change_catch_up(db, keys.at[i], interaction->now);
        }
        if (stored != NULL && stored->room.state != ROOM_CLOSED) {
            list.rooms[list.count++] = report_on(db, interaction, stored, OBSTACLE_NONE);
        }
    }
    return list;
}

/* Locks the channel, which may be new to us, and returns the interaction with its present id. */
static struct interaction enter_channel(struct db *db, const struct interaction *interaction)
{
    struct interaction entered = *interaction;
    struct game game;
    if (game_open_or_start(&game, db, interaction->key, interaction->now)) {
        entered.key = game.channel.key;
        /* The bot may not be here. An invitation or a share will start the nightly checks. */
        if (!presence_is_evident(&game)) {
            game.channel.due_at = CHANNEL_NEVER_DUE;
            game.changed = true;
            game_save(&game);
        }
    }
    return entered;
}

static const struct report *find_name(const struct room_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (room_options_name_matches(list->rooms[i]->view.name, name, strlen(name))) {
            return list->rooms[i];
        }
    }
    return NULL;
}

static void choose_name(const struct room_list *list, struct room_options *options)
{
    int number = 0;
    do {
        (void)snprintf(options->name, sizeof options->name, "Room %d", ++number);
    } while (find_name(list, options->name) != NULL);
}

/* Undoes the host's leaving of a finished room. */
static const struct report *refuse_room(struct db *db, const struct report *namesake)
{
    struct report *report = db_new(db, 1, sizeof *report);
    if (namesake != NULL) {
        *report = *namesake;
    }
    report->obstacle = namesake != NULL ? OBSTACLE_NAME_TAKEN : OBSTACLE_TOO_MANY_ROOMS;
    db_roll_back(db);
    return report;
}

const struct report *move_open_room(struct db *db, const struct interaction *interaction,
                                    struct room_options options)
{
    struct interaction host = enter_channel(db, interaction);
    const struct stored_room *other = make_free(db, &host, options.name);
    if (other != NULL) {
        return report_on(db, &host, other, OBSTACLE_BUSY);
    }
    struct room_list list = move_list_rooms(db, &host);
    if (options.name[0] == '\0') {
        choose_name(&list, &options);
    }
    const struct report *namesake = find_name(&list, options.name);
    if (namesake != NULL || list.count == CHANNEL_ROOMS_MAX) {
        return refuse_room(db, namesake);
    }
    struct room room;
    room_create(&room, &options, host.user, host.now);
    const struct stored_room *stored = db_room_add(db, host.key, &room);
    card_enqueue_post(db, stored, host.response_url, host.now);
    return report_on(db, &host, stored, OBSTACLE_NONE);
}

const struct report *move_play_solo(struct db *db, const struct interaction *interaction, bool hard)
{
    struct interaction player = enter_channel(db, interaction);
    const struct stored_room *other = make_free(db, &player, "");
    if (other != NULL) {
        return report_on(db, &player, other, OBSTACLE_BUSY);
    }
    struct room room;
    room_create_solo(&room, hard, draw_word(NULL), player.user, player.now);
    return report_on(db, &player, db_room_add(db, player.key, &room), OBSTACLE_NONE);
}
