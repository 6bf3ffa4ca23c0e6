#include "core/golf/verdict.h"

#include <string.h>

#include "test/unit/golf_support.h"

/* A three-hole channel on UTC that the bot joined on Monday, and one player's stored entries. */
struct court {
    struct course course;
    struct game_state state;
    struct entry entries[4];
};

static void open_court(struct court *court)
{
    course_start(&court->course, 3);
    court->state = (struct game_state){
        .timeline = &court->course.timeline, .joined_day = MONDAY, .entries = court->entries};
}

static struct paste message(int day, int hour, const char *text)
{
    struct paste paste = {.ts = utc(day, hour, 0), .sent_at = utc(day, hour, 0)};
    assert_true(paste_read_text(&paste, text, strlen(text)));
    return paste;
}

static struct paste edit_of(struct paste original, int day, int hour, const char *text)
{
    struct paste edit = message(day, hour, text);
    edit.ts = original.ts;
    return edit;
}

static struct paste recalled(struct paste paste)
{
    paste.recalled = true;
    return paste;
}

static struct verdict judge(struct court *court, struct paste paste)
{
    court->state.sent = course_moment(&court->course, paste.sent_at);
    return verdict_reach(&paste, &court->state);
}

static struct entry *keep(struct court *court, struct paste paste)
{
    struct verdict verdict = judge(court, paste);
    assert_int_equal(verdict.kind, VERDICT_NEW);
    verdict.entry.answered = verdict.answer;
    court->entries[court->state.entry_count] = verdict.entry;
    return &court->entries[court->state.entry_count++];
}

static void a_share_alone_is_judged_by_its_day_and_its_grid(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int hour;
        enum outcome outcome;
    } CASES[] = {
        {"Wordle 2,011 4/6", 0, OUTCOME_PLAYED},
        {"Wordle 2,010 4/6", 0, OUTCOME_WRONG_DAY},
        {"Wordle 2,012 4/6", 9, OUTCOME_WRONG_DAY}, /* Tuesday has begun nowhere */
        {"Wordle 2,012 4/6", 10, OUTCOME_EARLY},
        {"Wordle 2,013 4/6", 23, OUTCOME_WRONG_DAY},
        {"Archive December 21, 2026\nWordle 2,011 1/6\n🟩🟩🟩🟩🟩", 9, OUTCOME_ARCHIVE},
        {"Wordle 2,011 2/6\n🟩🟩🟩🟩🟩", 9, OUTCOME_BAD_GRID},
    };
    struct court court;
    open_court(&court);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct verdict verdict = judge(&court, message(MONDAY, CASES[i].hour, CASES[i].text));
        assert_int_equal(verdict.kind, VERDICT_NEW);
        assert_int_equal(verdict.entry.outcome, CASES[i].outcome);
        assert_true(verdict.answer);
        assert_int_equal(judge(&court, paste_from_entry(&verdict.entry)).entry.outcome,
                         CASES[i].outcome);
    }
    court.state.early = true;
    assert_int_equal(judge(&court, message(MONDAY, 10, "Wordle 2,012 4/6")).entry.outcome,
                     OUTCOME_PLAYED);
}

static void of_many_shares_the_first_valid_one_for_the_day_counts(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste paste =
        message(MONDAY, 12,
                "Wordle 1 1/6\nWordle 2 1/6\nWordle 2,010 1/6\nWordle 2,010 2/6\n"
                "Wordle 2,013 1/6\nWordle 2,012 1/6\nWordle 2,011 2/6\n🟩🟩🟩🟩🟩\n"
                "Wordle 2,011 5/6*\nWordle 2,011 3/6");
    struct entry entry = judge(&court, paste).entry;
    assert_int_equal(entry.outcome, OUTCOME_PLAYED);
    assert_int_equal(entry.score, 5);
    assert_true(entry.hard);
    assert_false(paste_read_text(&paste, "hello", 5));
}

static void the_earliest_share_wins_and_a_repeat_is_silent(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste noon = message(MONDAY, 12, "Wordle 2,011 4/6");
    const struct entry *kept = keep(&court, noon);
    assert_int_equal(judge(&court, noon).kind, VERDICT_KNOWN);
    assert_false(judge(&court, noon).answer);

    struct verdict later = judge(&court, message(MONDAY, 13, "Wordle 2,011 2/6"));
    assert_int_equal(later.entry.outcome, OUTCOME_SECOND);
    assert_ptr_equal(later.standing, kept);

    struct verdict earlier = judge(&court, message(MONDAY, 11, "Wordle 2,011 6/6"));
    assert_int_equal(earlier.entry.outcome, OUTCOME_PLAYED);
    assert_ptr_equal(earlier.displaced, kept);
    assert_true(earlier.answer);
}

static void editing_a_submission_changes_nothing_on_any_day(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste original = message(MONDAY, 9, "Wordle 2,011 6/6");
    keep(&court, original);
    assert_int_equal(judge(&court, edit_of(original, MONDAY, 10, "Wordle 2,011 1/6")).kind,
                     VERDICT_IGNORE);
    struct verdict next_day = judge(&court, edit_of(original, TUESDAY, 10, "Wordle 2,012 1/6"));
    assert_int_equal(next_day.entry.outcome, OUTCOME_SECOND);
    assert_false(next_day.answer);
}

static void an_original_retracts_an_edit_that_arrived_first(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste original = message(MONDAY, 9, "Wordle 2,011 6/6");
    const struct entry *edit = keep(&court, edit_of(original, TUESDAY, 10, "Wordle 2,012 1/6"));
    assert_int_equal(edit->outcome, OUTCOME_PLAYED);
    assert_ptr_equal(judge(&court, original).retracted, edit);
    assert_null(judge(&court, message(MONDAY, 9, "Wordle 2,010 6/6")).retracted);
}

static void a_refused_message_gets_one_note_and_can_be_mended(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste original = message(MONDAY, 9, "Wordle 2,010 3/6");
    keep(&court, original);
    assert_false(judge(&court, edit_of(original, MONDAY, 10, "Wordle 2,009 3/6")).answer);
    struct verdict mended = judge(&court, edit_of(original, MONDAY, 10, "Wordle 2,011 3/6"));
    assert_int_equal(mended.entry.outcome, OUTCOME_PLAYED);
    assert_true(mended.answer);
    assert_int_equal(judge(&court, edit_of(original, TUESDAY, 0, "Wordle 2,011 3/6")).entry.outcome,
                     OUTCOME_WRONG_DAY);
}

static void only_an_announced_result_makes_a_share_too_late(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    course_play(&court.course, 7);
    keep(&court, message(MONDAY, 12, "Wordle 2,011 4/6"));
    struct paste late = message(WEDNESDAY, 23, "Wordle 2,013 2/6");
    assert_int_equal(judge(&court, late).entry.outcome, OUTCOME_PLAYED);
    timeline_announce(&court.course.timeline);
    assert_int_equal(judge(&court, late).entry.outcome, OUTCOME_LATE);
    assert_true(judge(&court, late).answer);

    struct verdict earlier = judge(&court, message(MONDAY, 11, "Wordle 2,011 6/6"));
    assert_int_equal(earlier.entry.outcome, OUTCOME_SECOND);
    assert_null(earlier.displaced);
}

static void history_is_silent_until_the_event_itself_comes(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste paste = message(MONDAY, 9, "Wordle 2,011 3/6");
    assert_false(keep(&court, recalled(paste))->answered);
    assert_true(judge(&court, paste).answer);

    assert_int_equal(
        judge(&court, recalled(message(MONDAY - 1, 9, "Wordle 2,010 3/6"))).entry.outcome,
        OUTCOME_IMPORTED);
    assert_int_equal(judge(&court, recalled(message(MONDAY - 1, 9, "Wordle 2,000 3/6"))).kind,
                     VERDICT_IGNORE);
}

static void an_event_puts_an_imported_share_on_the_card(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste paste = message(MONDAY - 1, 23, "Wordle 2,010 3/6");
    assert_int_equal(keep(&court, recalled(paste))->outcome, OUTCOME_IMPORTED);
    assert_int_equal(judge(&court, recalled(paste)).kind, VERDICT_KNOWN);
    struct verdict verdict = judge(&court, paste);
    assert_int_equal(verdict.kind, VERDICT_PROMOTED);
    assert_int_equal(verdict.entry.outcome, OUTCOME_PLAYED);
    assert_true(verdict.answer);
}

static void old_history_is_dated_by_the_newest_clock(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    course_change(&court.course, utc(MONDAY, 12, 0), 3, "9");
    struct paste paste = recalled(message(MONDAY - 5, 20, "Wordle 2,007 3/6"));
    assert_int_equal(judge(&court, paste).entry.outcome, OUTCOME_IMPORTED);
}

static void after_a_void_only_a_newer_share_counts(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct entry *voided = keep(&court, message(MONDAY, 9, "Wordle 2,011 1/6"));
    voided->outcome = OUTCOME_VOIDED;
    voided->voided_at = utc(MONDAY, 12, 0);
    assert_int_equal(judge(&court, message(MONDAY, 11, "Wordle 2,011 2/6")).entry.outcome,
                     OUTCOME_SECOND);
    assert_int_equal(judge(&court, message(MONDAY, 13, "Wordle 2,011 2/6")).entry.outcome,
                     OUTCOME_PLAYED);
}

static void a_remark_far_from_today_never_leaves_the_parser(void **state)
{
    (void)state;
    static const char OLD[] = "Wordle 1,500 4/6 was my best";
    struct paste paste = {.ts = utc(MONDAY, 9, 0), .sent_at = utc(MONDAY, 9, 0)};
    assert_false(paste_read_text(&paste, OLD, strlen(OLD)));
}

static void a_remark_gives_way_to_a_share_that_counts_and_hides_no_note(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    struct paste both = message(MONDAY, 9, "Wordle 2,011 4/6 ugh\nWordle 2,010 3/6");
    assert_int_equal(judge(&court, both).entry.outcome, OUTCOME_REMARK);
    assert_int_equal(judge(&court, recalled(both)).entry.outcome, OUTCOME_WRONG_DAY);
    keep(&court, message(MONDAY, 8, "Wordle 2,011 1/6 I wish\nWordle 2,011 3/6"));
    assert_int_equal(court.entries[0].score, 3);
    assert_int_equal(judge(&court, both).entry.outcome, OUTCOME_WRONG_DAY);
}

static void a_late_share_goes_by_the_morning_time_at_midnight(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    course_play(&court.course, 7);
    struct game_state *game = &court.state;
    game->morning = EIGHT_O_CLOCK;
    struct paste seven = message(THURSDAY, 7, "Wordle 2,013 4/6");
    struct paste eight = message(THURSDAY, 8, "Wordle 2,013 4/6");
    assert_true(judge(&court, message(WEDNESDAY, 7, "Wordle 2,012 4/6")).needs_late);
    assert_false(judge(&court, message(WEDNESDAY, 8, "Wordle 2,012 4/6")).needs_late);
    assert_true(judge(&court, seven).round_was_over);
    assert_false(judge(&court, seven).needs_late);

    game->late = true;
    game->old_mornings.times = (int[3]){0};
    for (int hour = 12; hour >= 6; hour -= 6) {
        old_mornings_note(&game->old_mornings, (struct wall_time){THURSDAY, game->morning}, -1);
        game->morning = hour * 60;
        assert_int_equal(judge(&court, seven).entry.outcome, OUTCOME_PLAYED);
        assert_int_equal(judge(&court, eight).entry.outcome, OUTCOME_WRONG_DAY);
    }
    assert_int_equal(judge(&court, message(FRIDAY, 7, "Wordle 2,014 4/6")).entry.outcome,
                     OUTCOME_WRONG_DAY);
    old_mornings_note(&game->old_mornings, (struct wall_time){FRIDAY, game->morning}, -1);
    assert_int_equal(judge(&court, seven).entry.outcome, OUTCOME_PLAYED);

    timeline_announce(&court.course.timeline);
    assert_int_equal(judge(&court, seven).entry.outcome, OUTCOME_WRONG_DAY);
    assert_int_equal(judge(&court, message(THURSDAY, 5, "Wordle 2,013 4/6")).entry.outcome,
                     OUTCOME_LATE);
    old_mornings_note(&game->old_mornings, (struct wall_time){SUNDAY, game->morning}, FRIDAY);
    assert_int_equal(game->old_mornings.count, 1);
}

static void after_a_move_west_late_reaches_only_the_hole_that_closed_last(void **state)
{
    (void)state;
    struct court court;
    open_court(&court);
    course_play(&court.course, 7);
    course_change(&court.course, utc(WEDNESDAY, 12, 0), 3, "-20");
    court.state.morning = EIGHT_O_CLOCK;
    struct paste last = message(THURSDAY, 1, "Wordle 2,013 4/6"); /* Wednesday 05:00 there */
    assert_int_equal(judge(&court, last).entry.outcome, OUTCOME_LATE);
    court.state.late = true;
    assert_int_equal(judge(&court, last).entry.outcome, OUTCOME_PLAYED);
    assert_int_equal(judge(&court, message(THURSDAY, 1, "Wordle 2,012 4/6")).entry.outcome,
                     OUTCOME_LATE);
}

static void outcomes_survive_being_stored_by_name(void **state)
{
    (void)state;
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        assert_int_equal(outcome_named(outcome_name(outcome)), outcome);
    }
    assert_int_equal(outcome_named("mulligan"), OUTCOME_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_share_alone_is_judged_by_its_day_and_its_grid),
        cmocka_unit_test(of_many_shares_the_first_valid_one_for_the_day_counts),
        cmocka_unit_test(the_earliest_share_wins_and_a_repeat_is_silent),
        cmocka_unit_test(editing_a_submission_changes_nothing_on_any_day),
        cmocka_unit_test(an_original_retracts_an_edit_that_arrived_first),
        cmocka_unit_test(a_refused_message_gets_one_note_and_can_be_mended),
        cmocka_unit_test(only_an_announced_result_makes_a_share_too_late),
        cmocka_unit_test(history_is_silent_until_the_event_itself_comes),
        cmocka_unit_test(an_event_puts_an_imported_share_on_the_card),
        cmocka_unit_test(old_history_is_dated_by_the_newest_clock),
        cmocka_unit_test(after_a_void_only_a_newer_share_counts),
        cmocka_unit_test(a_remark_far_from_today_never_leaves_the_parser),
        cmocka_unit_test(a_remark_gives_way_to_a_share_that_counts_and_hides_no_note),
        cmocka_unit_test(a_late_share_goes_by_the_morning_time_at_midnight),
        cmocka_unit_test(after_a_move_west_late_reaches_only_the_hole_that_closed_last),
        cmocka_unit_test(outcomes_survive_being_stored_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
