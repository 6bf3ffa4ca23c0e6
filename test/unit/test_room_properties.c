/* Plays seeded random actions, and checks after each what must hold of every room. */
#include "core/rooms/room.h"
#include "core/rooms/room_view.h"
#include "test/unit/room_support.h"

enum {
    ROOMS = 1500,
    STEPS_MAX = 150,
    USERS = 4,
    WORDS = 6,
};

static const char *const users[USERS] = {"ann", "bob", "cat", "dan"};

/* Few enough that players often win. Each is used as a guess, an answer and a host's word. */
static const struct word words[WORDS] = {{"quite"}, {"quiet"}, {"speed"},
                                         {"crane"}, {"slate"}, {"suite"}};

static struct room_action random_action(uint64_t *seed, int64_t now)
{
    static const enum room_verb verbs[] = {
        ROOM_JOIN,  ROOM_JOIN,  ROOM_JOIN,  ROOM_START, ROOM_START, ROOM_REMATCH, ROOM_REMATCH,
        ROOM_GUESS, ROOM_GUESS, ROOM_GUESS, ROOM_GUESS, ROOM_GUESS, ROOM_GUESS,   ROOM_GUESS,
        ROOM_GUESS, ROOM_GUESS, ROOM_GUESS, ROOM_TICK,  ROOM_LEAVE, ROOM_END,
    };
    struct room_action action = {.now = now};
    action.verb = verbs[seeded_below(seed, sizeof verbs / sizeof verbs[0])];
    action.user = users[seeded_below(seed, USERS)];
    action.answer = words[seeded_below(seed, WORDS)];
    action.text = words[seeded_below(seed, WORDS)].letters;
    action.length = seeded_below(seed, 10) == 0 ? WORD_LENGTH - 1 : WORD_LENGTH;
    return action;
}

static void check_shape(const struct room *room, int64_t now)
{
    bool someone_unfinished = false;
    for (int i = 0; i < room->player_count; i++) {
        const struct room_player *player = &room->players[i];
        assert_in_range(player->guess_count, 0, room->options.guess_limit);
        assert_true(room->state != ROOM_LOBBY || (player->guess_count == 0 && !player->left));
        someone_unfinished |= room_progress_of(room, player) == ROOM_UNFINISHED;
        for (int earlier = 0; earlier < i; earlier++) {
            assert_string_not_equal(player->user, room->players[earlier].user);
        }
    }
    assert_true(room->state != ROOM_PLAYING || someone_unfinished);
    if (room->state != ROOM_CLOSED) {
        assert_non_null(room_host(room));
        assert_in_range(room->deadline, now + 1, now + ROOM_WAIT);
        assert_int_equal(room->state == ROOM_FINISHED, room->ending != ROOM_NOT_ENDED);
    }
}

static void check_outcome(const struct room *before, const struct room *after,
                          const struct room_action *action, struct room_outcome outcome)
{
    bool was_playing = before->state == ROOM_PLAYING;
    assert_int_equal(outcome.game_ended, was_playing && after->state != ROOM_PLAYING);
    assert_int_equal(outcome.closed, after->state == ROOM_CLOSED);
    assert_true(!outcome.game_ended || after->ending != ROOM_NOT_ENDED);
    if (!outcome.changed) {
        assert_memory_equal(before, after, sizeof *before);
    }
    if (outcome.refusal != ROOM_ACCEPTED) {
        assert_int_equal(outcome.changed, action->now >= before->deadline);
    } else if (action->verb == ROOM_START || action->verb == ROOM_END ||
               action->verb == ROOM_REMATCH) {
        assert_string_equal(action->user, room_host(before));
    }
}

static void check_result_is_final(const struct room *before, const struct room *after)
{
    if (before->ending == ROOM_NOT_ENDED || before->game != after->game) {
        return;
    }
    assert_int_equal(after->ending, before->ending);
    assert_int_equal(after->player_count, before->player_count);
    for (int i = 0; i < before->player_count; i++) {
        assert_int_equal(after->players[i].guess_count, before->players[i].guess_count);
        assert_int_equal(room_progress_of(after, &after->players[i]),
                         room_progress_of(before, &before->players[i]));
    }
}

static bool may_know(const struct room *room, const char *viewer, struct word word)
{
    for (int i = 0; i < room->player_count && viewer != NULL; i++) {
        const struct room_player *player = &room->players[i];
        if (strcmp(player->user, viewer) != 0) {
            continue;
        }
        for (int row = 0; row < player->guess_count; row++) {
            if (dictionary_same_word(player->guesses[row], word)) {
                return true;
            }
        }
        return player->guess_count == room->options.guess_limit &&
               dictionary_same_word(room->answer, word);
    }
    return false;
}

/* Searches the view's bytes, so a field added later is covered too. */
static void check_secrecy(const struct room *room, const char *viewer)
{
    struct room_view view;
    room_view_for(room, viewer, &view);
    for (int i = 0; i < WORDS && room->ending == ROOM_NOT_ENDED; i++) {
        bool shown = memmem(&view, sizeof view, words[i].letters, WORD_LENGTH) != NULL;
        assert_int_equal(shown, may_know(room, viewer, words[i]));
    }
}

static void check_ranks(const struct room *room)
{
    struct room_view view;
    room_view_for(room, NULL, &view);
    for (int i = 0; i < view.board_count; i++) {
        const struct room_board *board = &view.boards[i];
        int ahead = 0;
        for (int other = 0; other < room->player_count; other++) {
            const struct room_player *player = &room->players[other];
            ahead += room_progress_of(room, player) == ROOM_WON &&
                     player->guess_count < board->row_count;
        }
        assert_int_equal(board->rank, board->progress == ROOM_WON ? ahead + 1 : ROOM_UNRANKED);
    }
}

/* Returns a bit for each refusal met. */
static unsigned play_room(uint64_t seed)
{
    struct room_options options = {.word_count = WORDS};
    memcpy(options.words, words, sizeof words);
    options.guess_limit = 1 + seeded_below(&seed, ROOM_GUESSES_MAX);
    options.hard = seeded_below(&seed, 2) == 0;
    struct room room;
    int64_t now = 0;
    assert_int_equal(room_create(&room, &options, users[0], now), ROOM_ACCEPTED);
    unsigned refusals = 0;
    for (int i = 0; i < STEPS_MAX && room.state != ROOM_CLOSED; i++) {
        now +=
            INSTANT_SECOND *
            seeded_below(&seed, seeded_below(&seed, 50) == 0 ? 2 * ROOM_WAIT / INSTANT_SECOND : 60);
        struct room before;
        memcpy(&before, &room, sizeof room);
        struct room_action action = random_action(&seed, now);
        struct room_outcome outcome = room_step(&room, &action);
        refusals |= 1U << outcome.refusal;
        check_shape(&room, now);
        check_outcome(&before, &room, &action, outcome);
        check_result_is_final(&before, &room);
        if (outcome.changed) {
            check_secrecy(&room, NULL);
            check_secrecy(&room, users[seeded_below(&seed, USERS)]);
        }
        if (outcome.game_ended) {
            check_ranks(&room);
        }
    }
    return refusals;
}

static void random_play_keeps_every_invariant(void **state)
{
    (void)state;
    unsigned refusals = 1U << ROOM_REFUSED_BAD_USER | 1U << ROOM_REFUSED_FULL; /* out of reach */
    for (uint64_t seed = 0; seed < ROOMS; seed++) {
        refusals |= play_room(seed);
    }
    assert_int_equal(refusals, (2U << ROOM_REFUSED_HARD_MODE) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_keeps_every_invariant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
