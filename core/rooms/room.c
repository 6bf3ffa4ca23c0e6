#include "core/rooms/room.h"

#include <assert.h>
#include <string.h>

#include "core/rooms/room_draw.h"

enum {
    NOBODY = -1
};

/* An action in progress. */
struct step {
    struct room *room;
    const struct room_action *action;
    struct room_outcome outcome;
    int member; /* the actor's index in `players`, or NOBODY */
};

static bool is_user_id(const char *user)
{
    return user != NULL && user[0] != '\0' && strlen(user) < ROOM_USER_SIZE;
}

static int find_member(const struct room *room, const char *user)
{
    for (int i = 0; i < room->player_count; i++) {
        if (!room->players[i].left && strcmp(room->players[i].user, user) == 0) {
            return i;
        }
    }
    return NOBODY;
}

static int find_host(const struct room *room)
{
    for (int i = 0; i < room->player_count; i++) {
        if (!room->players[i].left) {
            return i;
        }
    }
    return NOBODY;
}

static void add_player(struct room *room, const char *user)
{
    struct room_player *player = &room->players[room->player_count++];
    *player = (struct room_player){0};
    memcpy(player->user, user, strlen(user) + 1);
}

/* Leaves only the members, in their order, each with an empty board. */
static void clear_boards(struct room *room)
{
    int count = room->player_count;
    room->player_count = 0;
    for (int i = 0; i < count; i++) {
        struct room_player player = room->players[i];
        room->players[i] = (struct room_player){0};
        if (!player.left) {
            add_player(room, player.user);
        }
    }
}

static void enter(struct room *room, enum room_state state, int64_t now)
{
    room->state = state;
    room->deadline = now + ROOM_WAIT;
}

static void begin_game(struct room *room, struct word answer, int64_t now)
{
    assert(dictionary_contains(answer));
    room->answer = answer;
    room_draw_record(room, answer);
    enter(room, ROOM_PLAYING, now);
}

static void close_room(struct step *step)
{
    step->room->state = ROOM_CLOSED;
    step->room->deadline = 0;
    step->outcome.closed = true;
}

/* Ends a running game; with none running, closes the room. */
static void wind_up(struct step *step, enum room_ending ending, int64_t when)
{
    struct room *room = step->room;
    if (room->state != ROOM_PLAYING) {
        close_room(step);
        return;
    }
    room->ending = ending;
    step->outcome.game_ended = true;
    enter(room, ROOM_FINISHED, when);
    if (room->solo) {
        close_room(step);
    }
}

/* Each wait runs from the previous deadline, so it does not matter when a tick comes. */
static void enforce_deadline(struct step *step)
{
    struct room *room = step->room;
    while (room->state != ROOM_CLOSED && step->action->now >= room->deadline) {
        wind_up(step, ROOM_ENDED_BY_DEADLINE, room->deadline);
        step->outcome.changed = true;
    }
}

static void end_if_all_done(struct step *step)
{
    const struct room *room = step->room;
    for (int i = 0; i < room->player_count; i++) {
        if (room_progress_of(room, &room->players[i]) == ROOM_UNFINISHED) {
            return;
        }
    }
    wind_up(step, ROOM_ENDED_ALL_DONE, step->action->now);
}

static enum room_refusal join(struct step *step)
{
    if (step->room->player_count == ROOM_PLAYERS_MAX) {
        return ROOM_REFUSED_FULL;
    }
    add_player(step->room, step->action->user);
    return ROOM_ACCEPTED;
}

static enum room_refusal leave(struct step *step)
{
    struct room *room = step->room;
    bool was_host = step->member == find_host(room);
    struct room_player *player = &room->players[step->member];
    player->left = true;
    if (room->state == ROOM_LOBBY) {
        clear_boards(room);
    } else if (room->state == ROOM_PLAYING) {
        player->gave_up = room_progress_of(room, player) == ROOM_UNFINISHED;
        end_if_all_done(step);
    }
    if (find_host(room) == NOBODY) {
        close_room(step);
    } else {
        step->outcome.host_changed = was_host;
    }
    return ROOM_ACCEPTED;
}

static enum room_refusal start(struct step *step)
{
    begin_game(step->room, step->action->answer, step->action->now);
    return ROOM_ACCEPTED;
}

static enum room_refusal check_guess(struct step *step, const struct room_player *player)
{
    const struct room *room = step->room;
    struct room_outcome *outcome = &step->outcome;
    if (room_progress_of(room, player) != ROOM_UNFINISHED) {
        return ROOM_REFUSED_BOARD_DONE;
    }
    outcome->flaw = dictionary_parse(step->action->text, step->action->length, &outcome->guess);
    /* A host's list may be older than the list of slurs, and its game can still be won. */
    if (outcome->flaw == WORD_SLUR && dictionary_same_word(outcome->guess, room->answer)) {
        outcome->flaw = WORD_SOUND;
    }
    if (outcome->flaw != WORD_SOUND) {
        return ROOM_REFUSED_BAD_WORD;
    }
    if (player->guess_count == 0) {
        return ROOM_ACCEPTED;
    }
    struct word previous = player->guesses[player->guess_count - 1];
    if (dictionary_same_word(outcome->guess, previous)) {
        return ROOM_REFUSED_REPEATED_GUESS;
    }
    if (room->options.hard) {
        struct marks marks = marks_for(previous, room->answer);
        outcome->breach = marks_check_hard(outcome->guess, previous, marks);
    }
    return outcome->breach.rule == HARD_KEPT ? ROOM_ACCEPTED : ROOM_REFUSED_HARD_MODE;
}

static enum room_refusal guess(struct step *step)
{
    struct room_player *player = &step->room->players[step->member];
    enum room_refusal refusal = check_guess(step, player);
    if (refusal == ROOM_ACCEPTED) {
        player->guesses[player->guess_count++] = step->outcome.guess;
        end_if_all_done(step);
    }
    return refusal;
}

static enum room_refusal look(struct step *step)
{
    (void)step;
    return ROOM_ACCEPTED;
}

static enum room_refusal end(struct step *step)
{
    wind_up(step, ROOM_ENDED_BY_HOST, step->action->now);
    return ROOM_ACCEPTED;
}

static enum room_refusal rematch(struct step *step)
{
    struct room *room = step->room;
    clear_boards(room);
    room->game++;
    room->ending = ROOM_NOT_ENDED;
    room->answer = (struct word){0};
    enter(room, ROOM_LOBBY, step->action->now);
    return ROOM_ACCEPTED;
}

enum role {
    OUTSIDER,
    MEMBER,
    HOST,
};

enum {
    IN_LOBBY = 1U << ROOM_LOBBY,
    IN_GAME = 1U << ROOM_PLAYING,
    AFTER_GAME = 1U << ROOM_FINISHED,
};

/* Who may do what, and when. */
static const struct verb_rule {
    enum role role;
    unsigned states;
    enum room_refusal (*apply)(struct step *step);
} verb_rules[] = {
    [ROOM_JOIN] = {OUTSIDER, IN_LOBBY, join},
    [ROOM_LEAVE] = {MEMBER, IN_LOBBY | IN_GAME | AFTER_GAME, leave},
    [ROOM_START] = {HOST, IN_LOBBY, start},
    [ROOM_GUESS] = {MEMBER, IN_GAME, guess},
    [ROOM_LOOK] = {MEMBER, IN_GAME | AFTER_GAME, look},
    [ROOM_END] = {HOST, IN_LOBBY | IN_GAME | AFTER_GAME, end},
    [ROOM_REMATCH] = {HOST, AFTER_GAME, rematch},
};

static enum room_refusal check_role(const struct step *step, enum role role)
{
    if (role == OUTSIDER) {
        return step->member == NOBODY ? ROOM_ACCEPTED : ROOM_REFUSED_ALREADY_MEMBER;
    }
    if (step->member == NOBODY) {
        return ROOM_REFUSED_NOT_MEMBER;
    }
    bool entitled = role == MEMBER || step->member == find_host(step->room);
    return entitled ? ROOM_ACCEPTED : ROOM_REFUSED_NOT_HOST;
}

static enum room_refusal act(struct step *step)
{
    static const enum room_refusal wrong_state[] = {
        [ROOM_LOBBY] = ROOM_REFUSED_NOT_STARTED,
        [ROOM_PLAYING] = ROOM_REFUSED_RUNNING,
        [ROOM_FINISHED] = ROOM_REFUSED_GAME_OVER,
    };
    const struct verb_rule *rule = &verb_rules[step->action->verb];
    enum room_state state = step->room->state;
    if (!is_user_id(step->action->user)) {
        return ROOM_REFUSED_BAD_USER;
    }
    if (state == ROOM_CLOSED) {
        return ROOM_REFUSED_CLOSED;
    }
    step->member = find_member(step->room, step->action->user);
    enum room_refusal refusal = check_role(step, rule->role);
    if (refusal != ROOM_ACCEPTED) {
        return refusal;
    }
    if (step->outcome.game_ended && rule->role == HOST) {
        return ROOM_REFUSED_GAME_OVER; /* nobody has seen the result yet, the host included */
    }
    return (rule->states & 1U << state) ? rule->apply(step) : wrong_state[state];
}

struct room_outcome room_step(struct room *room, const struct room_action *action)
{
    struct step step = {.room = room, .action = action, .member = NOBODY};
    enforce_deadline(&step);
    if (action->verb != ROOM_TICK) {
        enum room_refusal refusal = act(&step);
        step.outcome.refusal = refusal;
        step.outcome.changed |= refusal == ROOM_ACCEPTED && action->verb != ROOM_LOOK;
    }
    return step.outcome;
}

struct room_outcome room_forget(struct room *room, const char *user, int64_t now)
{
    struct room_action leaving = {.verb = ROOM_LEAVE, .now = now, .user = user};
    struct room_outcome outcome = room_step(room, &leaving);
    int kept = 0;
    for (int i = 0; i < room->player_count; i++) {
        if (strcmp(room->players[i].user, user) != 0) {
            room->players[kept++] = room->players[i];
        }
    }
    outcome.refusal = ROOM_ACCEPTED;
    outcome.changed |= kept < room->player_count;
    room->player_count = kept;
    return outcome;
}

enum room_refusal room_create(struct room *room, const struct room_options *options,
                              const char *host, int64_t now)
{
    assert(options->guess_limit >= 1 && options->guess_limit <= ROOM_GUESSES_MAX);
    if (!is_user_id(host)) {
        return ROOM_REFUSED_BAD_USER;
    }
    *room = (struct room){.options = *options, .game = 1};
    add_player(room, host);
    enter(room, ROOM_LOBBY, now);
    return ROOM_ACCEPTED;
}

enum room_refusal room_create_solo(struct room *room, bool hard, struct word answer,
                                   const char *user, int64_t now)
{
    struct room_options options = {.guess_limit = ROOM_GUESSES_DEFAULT, .hard = hard};
    enum room_refusal refusal = room_create(room, &options, user, now);
    if (refusal == ROOM_ACCEPTED) {
        room->solo = true;
        begin_game(room, answer, now);
    }
    return refusal;
}

const char *room_host(const struct room *room)
{
    int host = find_host(room);
    return host == NOBODY ? NULL : room->players[host].user;
}

bool room_has_member(const struct room *room, const char *user)
{
    return room->state != ROOM_CLOSED && find_member(room, user) != NOBODY;
}

bool room_has_board(const struct room *room, const char *user)
{
    for (int i = 0; i < room->player_count; i++) {
        if (strcmp(room->players[i].user, user) == 0) {
            return true;
        }
    }
    return false;
}

enum room_progress room_progress_of(const struct room *room, const struct room_player *player)
{
    int count = player->guess_count;
    if (count > 0 && dictionary_same_word(player->guesses[count - 1], room->answer)) {
        return ROOM_WON;
    }
    if (count == room->options.guess_limit) {
        return ROOM_LOST;
    }
    return player->gave_up ? ROOM_GAVE_UP : ROOM_UNFINISHED;
}

bool room_counts_for_statistics(const struct room *room)
{
    return room->ending != ROOM_NOT_ENDED && room->player_count > 1 &&
           room->options.word_count == 0;
}
