/* R1 to R10 as scenarios. Ann creates each room at time 0, and its word is always QUITE. */
#include "core/rooms/room.h"

#include <stdio.h>

#include "core/rooms/room_view.h"
#include "test/unit/room_support.h"

static const int64_t DAY = INSTANT_DAY;

static struct room room;
static struct room_outcome last;
static int64_t now;

static enum room_refusal step(const char *user, enum room_verb verb, const char *text)
{
    struct room_action action = {verb, now, user, {"quite"}, text, strlen(text)};
    last = room_step(&room, &action);
    return last.refusal;
}

static enum room_refusal attempt(const char *user, enum room_verb verb)
{
    return step(user, verb, "");
}

static void act(const char *user, enum room_verb verb)
{
    assert_int_equal(attempt(user, verb), ROOM_ACCEPTED);
}

static void guess(const char *user, const char *text)
{
    assert_int_equal(step(user, ROOM_GUESS, text), ROOM_ACCEPTED);
}

static void tick_at(int64_t time)
{
    now = time;
    act(NULL, ROOM_TICK);
}

static void open_lobby(const char *text)
{
    struct room_options options;
    now = 0;
    assert_int_equal(room_options_parse(text, strlen(text), &options).kind, ROOM_MISTAKE_NONE);
    assert_int_equal(room_create(&room, &options, "ann", now), ROOM_ACCEPTED);
}

static void start_with_bob(const char *options)
{
    open_lobby(options);
    act("bob", ROOM_JOIN);
    act("ann", ROOM_START);
}

/* The word, then each board: its rank, player, rows (letters or colours) and progress. */
static void assert_sees(const char *viewer, const char *expected)
{
    static const char *const progress[] = {"", " won", " lost", " gave up"};
    struct room_view view;
    room_view_for(&room, viewer, &view);
    char shown[1024] = "";
    FILE *out = fmemopen(shown, sizeof shown, "w");
    fprintf(out, "[%s]", view.answer.letters);
    for (const struct room_board *board = view.boards; board < view.boards + view.board_count;
         board++) {
        fprintf(out, " %d %s", board->rank, board->user);
        for (const struct room_row *row = board->rows; row < board->rows + board->row_count;
             row++) {
            fprintf(out, " %s", row->word.letters);
            for (int i = 0; i < WORD_LENGTH && row->word.letters[0] == '\0'; i++) {
                fputc("?.+#"[row->marks.at[i]], out);
            }
        }
        fprintf(out, "%s;", progress[board->progress]);
    }
    fclose(out);
    assert_string_equal(shown, expected);
}

static void r1_people_join_and_leave_a_lobby(void **state)
{
    (void)state;
    open_lobby("lunch");
    act("bob", ROOM_JOIN);
    act("cat", ROOM_JOIN);
    assert_int_equal(attempt("bob", ROOM_JOIN), ROOM_REFUSED_ALREADY_MEMBER);
    act("bob", ROOM_LEAVE);
    assert_false(last.host_changed);
    assert_false(room_has_member(&room, "bob"));
    assert_int_equal(attempt("bob", ROOM_LEAVE), ROOM_REFUSED_NOT_MEMBER);
    act("bob", ROOM_JOIN);
    assert_true(room_has_member(&room, "bob"));
    assert_sees(NULL, "[] 0 ann; 0 cat; 0 bob;");
}

static void r1_a_room_holds_fifty(void **state)
{
    (void)state;
    open_lobby("");
    for (int i = 2; i <= 50; i++) {
        char user[ROOM_USER_SIZE];
        snprintf(user, sizeof user, "U%030d", i);
        act(user, ROOM_JOIN);
    }
    assert_int_equal(attempt("bob", ROOM_JOIN), ROOM_REFUSED_FULL);
    act("ann", ROOM_LEAVE);
    act("bob", ROOM_JOIN);
}

static void an_id_that_does_not_fit_is_refused(void **state)
{
    (void)state;
    const char *too_long = "U0000000000000000000000000000032";
    open_lobby("");
    assert_int_equal(attempt(too_long, ROOM_JOIN), ROOM_REFUSED_BAD_USER);
    assert_int_equal(attempt("", ROOM_JOIN), ROOM_REFUSED_BAD_USER);
    assert_int_equal(attempt(NULL, ROOM_JOIN), ROOM_REFUSED_BAD_USER);
    assert_int_equal(room_create_solo(&room, false, word_of("quite"), too_long, 0),
                     ROOM_REFUSED_BAD_USER);
}

static void r2_only_the_host_starts_and_ends(void **state)
{
    (void)state;
    open_lobby("");
    act("bob", ROOM_JOIN);
    assert_int_equal(attempt("bob", ROOM_START), ROOM_REFUSED_NOT_HOST);
    assert_int_equal(attempt("cat", ROOM_START), ROOM_REFUSED_NOT_MEMBER);
    assert_int_equal(step("bob", ROOM_GUESS, "crane"), ROOM_REFUSED_NOT_STARTED);
    act("ann", ROOM_START);
    assert_int_equal(attempt("ann", ROOM_START), ROOM_REFUSED_RUNNING);
    assert_int_equal(attempt("cat", ROOM_JOIN), ROOM_REFUSED_RUNNING);
    assert_int_equal(attempt("bob", ROOM_END), ROOM_REFUSED_NOT_HOST);
    act("ann", ROOM_END);
    assert_true(last.game_ended);
    assert_int_equal(room.ending, ROOM_ENDED_BY_HOST);
    assert_int_equal(step("bob", ROOM_GUESS, "quite"), ROOM_REFUSED_GAME_OVER);
    act("ann", ROOM_END);
    assert_true(last.closed);
}

static void r2_the_longest_standing_player_takes_over_and_an_empty_room_closes(void **state)
{
    (void)state;
    open_lobby("");
    act("cat", ROOM_JOIN);
    act("bob", ROOM_JOIN);
    act("ann", ROOM_LEAVE);
    assert_true(last.host_changed);
    assert_string_equal(room_host(&room), "cat");
    act("cat", ROOM_START);
    act("cat", ROOM_LEAVE);
    assert_string_equal(room_host(&room), "bob");
    assert_int_equal(attempt("cat", ROOM_END), ROOM_REFUSED_NOT_MEMBER);
    act("bob", ROOM_LEAVE);
    assert_true(last.game_ended && last.closed && !last.host_changed);
    assert_null(room_host(&room));
    assert_int_equal(attempt("ann", ROOM_JOIN), ROOM_REFUSED_CLOSED);
}

static void r4_a_refused_guess_costs_nothing(void **state)
{
    (void)state;
    start_with_bob("guesses=3");
    guess("ann", "SPEED");
    assert_int_equal(step("ann", ROOM_GUESS, "speed"), ROOM_REFUSED_REPEATED_GUESS);
    assert_int_equal(step("ann", ROOM_GUESS, "spee"), ROOM_REFUSED_BAD_WORD);
    assert_int_equal(last.flaw, WORD_TOO_SHORT);
    assert_int_equal(step("ann", ROOM_GUESS, "ZZZZZ"), ROOM_REFUSED_BAD_WORD);
    assert_string_equal(last.guess.letters, "zzzzz");
    guess("ann", "about");
    guess("ann", "speed");
    assert_sees("ann", "[quite] 0 ann speed about speed lost; 0 bob;");
}

static void r4_a_slur_is_refused_unless_a_stored_room_has_it_as_its_word(void **state)
{
    (void)state;
    start_with_bob("");
    assert_int_equal(step("ann", ROOM_GUESS, "boche"), ROOM_REFUSED_BAD_WORD);
    room.answer = word_of("boche");
    guess("ann", "boche");
    assert_int_equal(room_progress_of(&room, &room.players[0]), ROOM_WON);
}

static void r6_hard_mode_follows_each_players_own_board(void **state)
{
    (void)state;
    start_with_bob("hard");
    guess("ann", "crane");
    assert_int_equal(step("ann", ROOM_GUESS, "speed"), ROOM_REFUSED_HARD_MODE);
    assert_int_equal(last.breach.position, 5);
    guess("bob", "speed");
    guess("ann", "slate");
}

static void r7_r8_letters_and_the_word_stay_private_until_the_end(void **state)
{
    (void)state;
    start_with_bob("");
    guess("ann", "speed");
    guess("bob", "crane");
    assert_sees("ann", "[] 0 ann speed; 0 bob ....#;");
    guess("ann", "quite");
    assert_int_equal(step("ann", ROOM_GUESS, "crane"), ROOM_REFUSED_BOARD_DONE);
    assert_sees("ann", "[quite] 0 ann speed quite won; 0 bob ....#;");
    assert_sees("bob", "[] 0 ann ..+.. ##### won; 0 bob crane;");
    assert_sees("cat", "[] 0 ann ..+.. ##### won; 0 bob ....#;");
    guess("bob", "quite");
    assert_sees(NULL, "[quite] 1 ann speed quite won; 1 bob crane quite won;");
}

static void a_player_sees_the_best_mark_of_each_letter(void **state)
{
    (void)state;
    start_with_bob("");
    guess("ann", "quota");
    guess("bob", "untie");
    guess("bob", "speed");
    struct room_view view;
    room_view_for(&room, "bob", &view);
    assert_int_equal(view.own_board, 1);
    assert_int_equal(view.letters['e' - 'a'], MARK_HIT);
    assert_int_equal(view.letters['u' - 'a'], MARK_PRESENT);
    assert_int_equal(view.letters['s' - 'a'], MARK_MISS);
    assert_int_equal(view.letters['q' - 'a'], MARK_UNTRIED);
}

static void r9_fewest_guesses_rank_first_and_ties_share(void **state)
{
    (void)state;
    static const char *const others[] = {"bob", "cat", "dan", "eve", "fay"};
    open_lobby("guesses=2");
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        act(others[i], ROOM_JOIN);
    }
    act("ann", ROOM_START);
    act("ann", ROOM_LEAVE);
    assert_sees("ann", "[] 0 ann gave up; 0 bob; 0 cat; 0 dan; 0 eve; 0 fay;");
    guess("cat", "crane");
    guess("cat", "slate");
    guess("dan", "crane");
    guess("dan", "quite");
    guess("fay", "quite");
    guess("eve", "quite");
    act("eve", ROOM_LEAVE);
    act("bob", ROOM_END);
    act("bob", ROOM_LEAVE);
    assert_sees(NULL, "[quite] 1 eve quite won; 1 fay quite won; 3 dan crane quite won; "
                      "0 cat crane slate lost; 0 bob; 0 ann gave up;");
}

static void r9_a_rematch_keeps_the_players_and_options(void **state)
{
    (void)state;
    start_with_bob("guesses=2");
    guess("bob", "quite");
    assert_int_equal(attempt("ann", ROOM_REMATCH), ROOM_REFUSED_RUNNING);
    act("ann", ROOM_LEAVE);
    assert_true(last.game_ended);
    assert_int_equal(attempt("cat", ROOM_JOIN), ROOM_REFUSED_GAME_OVER);
    act("bob", ROOM_REMATCH);
    act("cat", ROOM_JOIN);
    assert_sees("bob", "[] 0 bob; 0 cat;");
    assert_int_equal(room.game, 2);
    assert_string_equal(room.answer.letters, "");
    assert_int_equal(room.options.guess_limit, 2);
}

static void r9_an_unstarted_room_closes_after_a_day(void **state)
{
    (void)state;
    open_lobby("");
    tick_at(DAY - 1);
    assert_false(last.changed);
    tick_at(DAY);
    assert_true(last.changed && last.closed && !last.game_ended);
    assert_false(room_has_member(&room, "ann"));
}

static void r9_a_game_ends_a_day_after_its_start_with_or_without_a_tick(void **state)
{
    (void)state;
    static const enum room_verb late[] = {ROOM_GUESS, ROOM_END, ROOM_REMATCH};
    for (size_t i = 0; i < sizeof late / sizeof late[0]; i++) {
        open_lobby("");
        now = 100;
        act("ann", ROOM_START);
        now += DAY - 1;
        guess("ann", "crane");
        now += 60;
        assert_int_equal(step("ann", late[i], "quite"), ROOM_REFUSED_GAME_OVER);
        assert_true(last.changed && last.game_ended);
        assert_int_equal(room.ending, ROOM_ENDED_BY_DEADLINE);
        assert_int_equal(room.deadline, 100 + 2 * DAY);
    }
}

static void r9_a_result_survives_an_outage(void **state)
{
    (void)state;
    start_with_bob("");
    guess("bob", "quite");
    tick_at(5 * DAY);
    assert_true(last.game_ended && last.closed);
    assert_sees(NULL, "[quite] 1 bob quite won; 0 ann;");
}

static void r10_only_ended_games_between_players_on_drawn_words_count(void **state)
{
    (void)state;
    start_with_bob("");
    assert_false(room_counts_for_statistics(&room));
    act("ann", ROOM_END);
    assert_true(room_counts_for_statistics(&room));

    start_with_bob("words=quite");
    act("ann", ROOM_END);
    assert_false(room_counts_for_statistics(&room));

    open_lobby("");
    act("ann", ROOM_START);
    guess("ann", "quite");
    assert_false(room_counts_for_statistics(&room));
}

static void r10_a_solo_game_starts_at_once_and_closes_when_over(void **state)
{
    (void)state;
    now = 0;
    assert_int_equal(room_create_solo(&room, true, word_of("quite"), "ann", now), ROOM_ACCEPTED);
    assert_int_equal(attempt("bob", ROOM_JOIN), ROOM_REFUSED_RUNNING);
    guess("ann", "crane");
    assert_int_equal(step("ann", ROOM_GUESS, "about"), ROOM_REFUSED_HARD_MODE);
    guess("ann", "quite");
    assert_true(last.game_ended && last.closed);
    assert_sees("ann", "[quite] 1 ann crane quite won;");
    assert_false(room_counts_for_statistics(&room));
}

static void a_look_needs_a_board_and_changes_nothing(void **state)
{
    (void)state;
    open_lobby("");
    assert_int_equal(attempt("ann", ROOM_LOOK), ROOM_REFUSED_NOT_STARTED);
    act("ann", ROOM_START);
    assert_int_equal(attempt("bob", ROOM_LOOK), ROOM_REFUSED_NOT_MEMBER);
    struct room_action look = {.verb = ROOM_LOOK, .now = now, .user = "ann"};
    struct room_outcome outcome = room_step(&room, &look);
    assert_int_equal(outcome.refusal, ROOM_ACCEPTED);
    assert_false(outcome.changed);
}

static void someone_forgotten_leaves_and_takes_their_board(void **state)
{
    (void)state;
    start_with_bob("");
    guess("ann", "crane");
    guess("bob", "quite");
    struct room_outcome outcome = room_forget(&room, "ann", now);
    assert_true(outcome.changed && outcome.game_ended && outcome.host_changed);
    assert_sees(NULL, "[quite] 1 bob quite won;");
    assert_false(room_forget(&room, "ann", now).changed);
    act("bob", ROOM_END);
    assert_true(room_forget(&room, "bob", now).changed);
    assert_false(room_has_board(&room, "bob"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(r1_people_join_and_leave_a_lobby),
        cmocka_unit_test(r1_a_room_holds_fifty),
        cmocka_unit_test(an_id_that_does_not_fit_is_refused),
        cmocka_unit_test(r2_only_the_host_starts_and_ends),
        cmocka_unit_test(r2_the_longest_standing_player_takes_over_and_an_empty_room_closes),
        cmocka_unit_test(r4_a_refused_guess_costs_nothing),
        cmocka_unit_test(r4_a_slur_is_refused_unless_a_stored_room_has_it_as_its_word),
        cmocka_unit_test(r6_hard_mode_follows_each_players_own_board),
        cmocka_unit_test(r7_r8_letters_and_the_word_stay_private_until_the_end),
        cmocka_unit_test(a_player_sees_the_best_mark_of_each_letter),
        cmocka_unit_test(r9_fewest_guesses_rank_first_and_ties_share),
        cmocka_unit_test(r9_a_rematch_keeps_the_players_and_options),
        cmocka_unit_test(r9_an_unstarted_room_closes_after_a_day),
        cmocka_unit_test(r9_a_game_ends_a_day_after_its_start_with_or_without_a_tick),
        cmocka_unit_test(r9_a_result_survives_an_outage),
        cmocka_unit_test(r10_only_ended_games_between_players_on_drawn_words_count),
        cmocka_unit_test(r10_a_solo_game_starts_at_once_and_closes_when_over),
        cmocka_unit_test(a_look_needs_a_board_and_changes_nothing),
        cmocka_unit_test(someone_forgotten_leaves_and_takes_their_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
