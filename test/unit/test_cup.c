/* The Cup against a naive model, which works each one out afresh from the whole of the past. */
#include "core/golf/cup_book.h"

#include <string.h>

#include "core/golf/agenda.h"
#include "core/golf/rivalry.h"
#include "test/unit/golf_support.h"

enum {
    PLAYERS = 9,
    DAYS = 130,
    HORIZON = DAYS + 800,
    SEASONS = 300,
    NO_CUP = -1,
    JANUARY = 2022, /* its first day, in 2027 */
};

static const char *const USERS[PLAYERS] = {"U5", "U1", "U8", "U2", "U9", "U3", "U7", "U4", "U6"};

struct result {
    struct round round;
    int cup;            /* its last day */
    int place[PLAYERS]; /* 0 without a card */
};

/* Arrays by day count from `start`. */
struct season {
    uint64_t seed;
    int start;
    int scores[DAYS][PLAYERS];
    struct leave leaves[PLAYERS];
    int joins[PLAYERS];
    struct format format;
    struct timeline timeline;
    int days[DAYS];
    int days_off[DAYS];
    int round_ends[DAYS];
    struct round rounds[DAYS];
    struct cup_term terms[DAYS + 2];
    struct cup_book book;

    int cup_of[HORIZON]; /* the model's calendar: the last day of each day's Cup */
    bool announced[HORIZON];
    struct result results[DAYS];
    int result_count;
};

static struct {
    int carried, excused, floored, tied, decided_by_wins, announced;
} seen;

static int below(struct season *season, int bound)
{
    return seeded_below(&season->seed, bound);
}

static void model_plan(struct season *season, int first, enum cup_span span)
{
    int months = span == CUP_YEAR ? 12 : 1 + 2 * (span == CUP_QUARTER);
    int last = NO_CUP;
    for (int day = HORIZON; day-- > first;) {
        struct calendar_date next = calendar_date(season->start + day + 1);
        last = next.day == 1 && (next.month - 1) % months == 0 ? day : last;
        season->cup_of[day] = span == CUP_OFF ? NO_CUP : last;
    }
}

static bool model_is_due(const struct season *season, int player, int index)
{
    bool has_begun = false;
    for (int i = 0; i <= index; i++) {
        has_begun |= season->results[i].place[player] > 0;
    }
    const struct round *round = &season->results[index].round;
    const struct leave *leave = &season->leaves[player];
    for (int hole = 0; hole < round->hole_count && round->holes[0] > leave->seen; hole++) {
        if (round->holes[hole] >= leave->first_day && round->holes[hole] <= leave->last_day) {
            return false;
        }
    }
    return has_begun;
}

/* After the Cup's first `rounds`. Its rank is 1 for someone with a card, and else 0. */
static struct cup_line model_line(const struct season *season, int cup, int rounds, int player)
{
    static const int POINTS[PLAYERS + 1] = {0, 10, 7, 5, 4, 3, 2, 1, 1, 1};
    struct cup_line line = {0};
    for (int i = 0, counted = 0; i < season->result_count && counted < rounds; i++) {
        int place = season->results[i].place[player];
        if (season->results[i].cup == cup) {
            bool due = model_is_due(season, player, i);
            counted++;
            line.rank |= place > 0;
            line.rounds_due += due || place > 0;
            line.points += POINTS[place];
            line.rounds_won += place == 1;
            seen.excused += !due && place > 0;
        }
    }
    while (2 * line.rounds_due < rounds) {
        line.rounds_due++;
        seen.floored += line.rank;
    }
    return line;
}

static int model_rounds(const struct season *season, int cup)
{
    int rounds = 0;
    for (int i = 0; i < season->result_count; i++) {
        rounds += season->results[i].cup == cup;
    }
    return rounds;
}

static int model_rank(const struct cup_line *lines, int player)
{
    int rank = 1;
    for (int other = 0; other < PLAYERS; other++) {
        int lead = lines[other].points * lines[player].rounds_due -
                   lines[player].points * lines[other].rounds_due;
        int wins = lines[other].rounds_won - lines[player].rounds_won;
        if (other != player && lines[other].rank > 0) {
            rank += lead > 0 || (lead == 0 && wins > 0);
            seen.tied += lead == 0 && wins == 0;
            seen.decided_by_wins += lead == 0 && wins > 0;
        }
    }
    return rank;
}

static void check_table(const struct season *season, const struct cup *cup, int rounds)
{
    struct cup_table table = cup_table(season->book.arena, cup, (size_t)rounds);
    struct cup_line lines[PLAYERS];
    for (int player = 0; player < PLAYERS; player++) {
        lines[player] = model_line(season, cup->days.last - season->start, rounds, player);
    }
    for (int player = 0; player < PLAYERS; player++) {
        const struct cup_line *line = NULL;
        for (size_t i = 0; i < table.count; i++) {
            line = strcmp(table.lines[i].entry->user, USERS[player]) == 0 ? &table.lines[i] : line;
        }
        assert_int_equal(line != NULL, lines[player].rank);
        if (line != NULL) {
            assert_int_equal(line->points, lines[player].points);
            assert_int_equal(line->rounds_due, lines[player].rounds_due);
            assert_int_equal(line->rank, model_rank(lines, player));
        }
    }
}

static void replan(struct season *season, int today)
{
    struct timeline *timeline = &season->timeline;
    timeline->day_count = 0;
    for (int day = 0; day <= today; day++) {
        static const int NOBODY[PLAYERS];
        if (season->start + day > timeline->announced_through &&
            memcmp(season->scores[day], NOBODY, sizeof NOBODY) != 0) {
            timeline->days[timeline->day_count++] = season->start + day;
        }
    }
    timeline_plan(timeline);
}

static void enter_result(struct season *season, const struct round *round)
{
    struct submission submissions[PLAYERS * ROUND_HOLES_MAX];
    struct card cards[PLAYERS];
    size_t count = 0;
    for (int player = 0; player < PLAYERS; player++) {
        for (int hole = 0; hole < round->hole_count; hole++) {
            int score = season->scores[round->holes[hole] - season->start][player];
            submissions[count] = (struct submission){
                .user = USERS[player], .puzzle = round->holes[hole], .score = score};
            count += score > 0;
        }
    }
    struct tallied_round tallied =
        tally_round((struct tally_scope){round, round->hole_count, round->hole_count, true},
                    submissions, count, cards);
    tallied.announcement = &(struct announcement){0};
    count = tallied.card_count;
    cup_book_enter(&season->book, &tallied);

    struct result *result = &season->results[season->result_count++];
    *result = (struct result){*round, NO_CUP, {0}};
    result->cup = count > 1 ? season->cup_of[round->last_day - season->start] : NO_CUP;
    while (result->cup != NO_CUP && season->announced[result->cup]) {
        result->cup = season->cup_of[result->cup + 1];
        seen.carried++;
    }
    for (size_t i = 0; i < count * PLAYERS; i++) {
        if (cards[i / PLAYERS].user == USERS[i % PLAYERS]) {
            result->place[i % PLAYERS] = cards[i / PLAYERS].rank;
        }
    }
}

static void tick(struct season *season, int today)
{
    struct timeline *timeline = &season->timeline;
    struct wall_time clock = {season->start + today, EIGHT_O_CLOCK};
    struct agenda agenda = {timeline, {utc(clock.day, 8, 0), &clock}, EIGHT_O_CLOCK, 0, 0};
    replan(season, today);
    while (agenda_result_due(&agenda)) {
        enter_result(season, &timeline->rounds[0]);
        timeline_announce(timeline);
    }
    struct cup *owed = NULL;
    while ((owed = cup_book_owed(&season->book)) != NULL &&
           agenda_is_past(&agenda, owed->days.last)) {
        owed->announced = true;
        seen.announced++;
    }
    for (int cup = 0; cup < today; cup++) {
        bool had_a_morning = false;
        for (int day = cup + 1; season->cup_of[cup] == cup && day <= today; day++) {
            had_a_morning |= timeline_plays_on(timeline, &season->format, season->start + day);
        }
        season->announced[cup] |= had_a_morning && model_rounds(season, cup) >= 2;
    }
}

static void play(struct season *season, int today, int keenness)
{
    struct timeline *timeline = &season->timeline;
    for (int player = 0; player < PLAYERS; player++) {
        if (today >= season->joins[player] && below(season, 10) < keenness) {
            season->scores[today][player] = 3 + below(season, 3);
        }
    }
    int corrected = today - below(season, 4);
    if (corrected >= 0 && season->start + corrected > timeline->announced_through) {
        season->scores[corrected][below(season, PLAYERS)] = below(season, 8);
    }
    if (below(season, 12) == 0) {
        day_list_set(&timeline->days_off, season->start + today, season->start + today, true);
    }
    int yesterday = season->start + today - 1;
    if (below(season, 8) == 0 && yesterday > timeline->announced_through) {
        day_list_set(&timeline->round_ends, yesterday, yesterday, true);
    }
    if (below(season, 40) == 0) {
        enum cup_span span = (enum cup_span)(below(season, 6) % 4);
        int first = (season->cup_of[today] != NO_CUP ? season->cup_of[today] : today) + 1;
        model_plan(season, first, span);
        assert_int_equal(cup_terms_choose(&season->book.terms, span, season->start + today),
                         season->start + first);
    }
}

static void begin(struct season *season, struct arena *arena)
{
    season->start = JANUARY + below(season, 400);
    season->format = (struct format){
        .timezone = "UTC", .weekends = below(season, 3) > 0, .weekly = below(season, 4) == 0};
    season->format.holes = season->format.weekly ? 7 : 1 + below(season, 4);
    season->timeline = (struct timeline){.announced_through = -1,
                                         .formats = &season->format,
                                         .format_count = 1,
                                         .days = season->days,
                                         .days_off.days = season->days_off,
                                         .round_ends.days = season->round_ends,
                                         .rounds = season->rounds};
    season->book = (struct cup_book){.arena = arena, .terms.list = season->terms};
    model_plan(season, 0, CUP_MONTH);
    for (int player = 0; player < PLAYERS; player++) {
        int away = season->start + below(season, DAYS);
        season->joins[player] = player < 3 ? 0 : below(season, DAYS);
        season->leaves[player] =
            (struct leave){away, away + below(season, 30), away - 1 - below(season, 3),
                           AWAY_NOT_BACK, AWAY_NOT_BACK};
        struct cup_player *known = cup_book_player(&season->book, USERS[player]);
        known->leaves = &season->leaves[player];
        known->leave_count = 1;
    }
}

static void random_seasons_agree_with_the_model(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEASONS; seed++) {
        struct arena arena = {0};
        struct season *season = arena_new(&arena, 1, sizeof *season);
        season->seed = seed;
        begin(season, &arena);
        int keenness = 1 + below(season, 9);
        for (int today = 0; today < DAYS; today++) {
            if (below(season, 5) > 0) {
                tick(season, today);
            }
            play(season, today, keenness);
        }
        int entered = model_rounds(season, NO_CUP);
        for (size_t i = 0; i < season->book.cup_count; i++) {
            const struct cup *cup = &season->book.cups[i];
            int rounds = model_rounds(season, cup->days.last - season->start);
            entered += rounds;
            assert_int_equal(cup->round_count, rounds);
            assert_int_equal(cup->announced, season->announced[cup->days.last - season->start]);
            check_table(season, cup, rounds);
            check_table(season, cup, 1 + below(season, rounds));
        }
        assert_int_equal(entered, season->result_count);
        arena_release(&arena);
    }
    assert_true(seen.carried > 0 && seen.excused > 0 && seen.floored > 0 && seen.tied > 0 &&
                seen.decided_by_wins > 0 && seen.announced > SEASONS);
}

static void periods_are_read_and_named(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"january", "January 2027"},
        {"feb", "February 2026"},
        {"sept 2024", "September 2024"},
        {"2026", "2026"},
        {"last month", "December 2026"},
        {"last year", "2026"},
        {"2021", "June–December 2021"},
        {"ja", NULL},
        {"may 2021", NULL},
        {"januaryy", NULL},
        {"march 26", NULL},
        {"2026 2027", NULL},
        {"", NULL},
    };
    enum leaders_period unit;
    struct period period;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_int_equal(period_read(CASES[i][0], JANUARY + 9, &unit, &period),
                         CASES[i][1] != NULL);
        if (CASES[i][1] != NULL) {
            assert_string_equal(period_name(period).text, CASES[i][1]);
        }
    }
    assert_true(period_read("last week", FRIDAY, &unit, &period));
    assert_true(period.first == MONDAY - 7 && period.last == MONDAY - 1);
}

static void improvement_takes_ten_games_in_both(void **state)
{
    (void)state;
    struct cup_entry before[] = {{.user = "U1", .games = 10, .strokes = 45},
                                 {.user = "U2", .games = 9, .strokes = 60}};
    struct cup previous = {.entries = before, .entry_count = 2};
    assert_int_equal(
        cup_improvement(&(struct cup_entry){"U1", .games = 10, .strokes = 40}, &previous), 50);
    assert_int_equal(
        cup_improvement(&(struct cup_entry){"U1", .games = 10, .strokes = 46}, &previous), 0);
    assert_int_equal(
        cup_improvement(&(struct cup_entry){"U1", .games = 9, .strokes = 9}, &previous), 0);
    assert_int_equal(
        cup_improvement(&(struct cup_entry){"U2", .games = 10, .strokes = 40}, &previous), 0);
}

static void rivals_meet_on_the_days_that_both_played(void **state)
{
    (void)state;
    const struct stats_score own[] = {{1, 3, 0}, {2, 4, 0}, {3, 4, 0},
                                      {5, 7, 0}, {6, 5, 0}, {7, 1, 0}};
    const struct stats_score other[] = {{1, 4, 0}, {3, 4, 0}, {4, 2, 0},
                                        {5, 6, 0}, {6, 3, 0}, {7, 6, 0}};
    struct rivalry expected = {4, 1, 2, 1, {475, 425}, 2, -1};
    struct rivalry rivalry = rivalry_compare(own, 6, other, 6, 6);
    assert_memory_equal(&rivalry, &expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_seasons_agree_with_the_model),
        cmocka_unit_test(periods_are_read_and_named),
        cmocka_unit_test(improvement_takes_ten_games_in_both),
        cmocka_unit_test(rivals_meet_on_the_days_that_both_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
