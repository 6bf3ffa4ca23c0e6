#include "core/weekly/draw.h"

#include <string.h>

#include "test/unit/golf_support.h"
#include "test/unit/support.h"

enum {
    PLAYERS_MAX = 14,
    WEEKS = 30,
    DAYS = WEEKS * WEEK_DAYS,
    SEASONS = 200,
};

static const char *const USERS[PLAYERS_MAX] = {"A", "B", "C", "D", "E", "F", "G",
                                               "H", "I", "J", "K", "L", "M", "N"};

struct season {
    struct arena arena;
    struct scorebook book;
    struct sheet_line players[PLAYERS_MAX];
    uint8_t scores[PLAYERS_MAX][DAYS];
    bool off[DAYS];
    struct match matches[WEEKS * PLAYERS_MAX];
    size_t match_count;
    int last_met[PLAYERS_MAX][PLAYERS_MAX]; /* a Monday, or 0; with oneself, the last bye */
};

static void begin(struct season *season)
{
    *season = (struct season){0};
    season->book =
        (struct scorebook){{{MONDAY, MONDAY + DAYS - 1}, season->players, PLAYERS_MAX, NULL},
                           MONDAY + DAYS,
                           season->off};
    for (int i = 0; i < PLAYERS_MAX; i++) {
        season->players[i] = (struct sheet_line){{USERS[i], NULL}, season->scores[i], NULL};
    }
}

/* A character a day: a score, or `.` for none. The result has `A`, `B`, `=` or `?` for each hole.
 */
static const char *play(struct season *season, struct match match, const char *first,
                        const char *second)
{
    static char outcome[WEEK_DAYS + 1];
    for (int day = 0; day < WEEK_DAYS; day++) {
        season->scores[0][day] = (uint8_t)(first[day] == '.' ? 0 : first[day] - '0');
        season->scores[1][day] = (uint8_t)(second[day] == '.' ? 0 : second[day] - '0');
    }
    match.monday = MONDAY;
    match.players[0] = "A";
    match.players[1] = "B";
    struct match_card card = match_play(&season->book, &match);
    memset(outcome, 0, sizeof outcome);
    for (int i = 0; i < card.hole_count; i++) {
        outcome[i] = "?=AB"[card.holes[i].winner - MATCH_OPEN];
    }
    return outcome;
}

static void holes_go_to_the_lower_score_after_strokes(void **state)
{
    (void)state;
    struct season season;
    begin(&season);
    assert_string_equal(play(&season, (struct match){0}, "3457..7", "444.3.7"), "A=BAB==");
    assert_string_equal(play(&season, (struct match){.strokes = {0, 3}}, "4447444", "54.7555"),
                        "=BA=AAA");
    assert_string_equal(play(&season, (struct match){.away = {1 | 2, 4}}, ".34...4", "44.4..."),
                        "=A=B==A");
    season.off[0] = season.off[5] = season.off[6] = true;
    assert_string_equal(play(&season, (struct match){.strokes = {1, 0}}, "1444411", "4444444"),
                        "A===");
}

static void a_hole_is_open_until_both_have_played_or_its_day_is_over(void **state)
{
    (void)state;
    struct season season;
    begin(&season);
    season.book.today = WEDNESDAY;
    assert_string_equal(play(&season, (struct match){0}, "333....", "4......"), "AA?????");
    assert_string_equal(play(&season, (struct match){0}, "3333...", "4.24..."), "AAB????");
    season.book.today = SATURDAY;
    assert_false(scorebook_is_finished(&season.book, MONDAY));
    season.off[5] = season.off[6] = true;
    assert_true(scorebook_is_finished(&season.book, MONDAY));
}

static void a_week_belongs_to_the_quarter_of_its_sunday(void **state)
{
    (void)state;
    /* 21 to 27 December 2026, and then 28 December to 3 January. */
    assert_int_equal(week_run(week_quarter(MONDAY)).last, SUNDAY);
    assert_int_equal(week_run(week_quarter(SUNDAY + 1)).first, SUNDAY + 1);
    for (int day = MONDAY; day < MONDAY + 3000; day++) {
        struct period run = week_run(week_quarter(day));
        assert_true(run.first <= day && day <= run.last);
        assert_int_equal(calendar_weekday(run.first), 0);
        assert_int_equal(week_run(week_quarter(run.last + 1)).first, run.last + 1);
    }
}

static struct matches draw(struct season *season, int week, const struct entrant *entrants,
                           size_t count)
{
    struct draw_facts facts = {.monday = MONDAY + week * WEEK_DAYS,
                               .entrants = entrants,
                               .entrant_count = count,
                               .earlier = {season->matches, season->match_count}};
    facts.hole_count = scorebook_holes(&season->book, facts.monday, facts.holes);
    return draw_make(&season->arena, &facts);
}

static int index_of(const struct match *match, int side)
{
    return (side == 1 && match->players[1] != NULL ? match->players[1] : match->players[0])[0] -
           'A';
}

static int last_meeting(const struct season *season, const struct match *match)
{
    return season->last_met[index_of(match, 0)][index_of(match, 1)];
}

static void record(struct season *season, struct matches week)
{
    for (const struct match *match = week.list; match < week.list + week.count; match++) {
        season->matches[season->match_count++] = *match;
        season->last_met[index_of(match, 0)][index_of(match, 1)] = match->monday;
        season->last_met[index_of(match, 1)][index_of(match, 0)] = match->monday;
    }
}

static void a_steady_field_plays_a_round_robin(void **state)
{
    (void)state;
    struct entrant entrants[PLAYERS_MAX] = {{.user = "A"}};
    for (int count = 2; count <= PLAYERS_MAX; count++) {
        struct season season;
        begin(&season);
        entrants[count - 1].user = USERS[count - 1];
        int cycle = count - 1 + count % 2;
        for (int week = 0; week < 2 * cycle; week++) {
            struct matches drawn = draw(&season, week, entrants, (size_t)count);
            assert_int_equal(drawn.count, (count + 1) / 2);
            for (const struct match *match = drawn.list; match < drawn.list + drawn.count;
                 match++) {
                assert_int_equal(last_meeting(&season, match),
                                 week < cycle ? 0 : match->monday - cycle * WEEK_DAYS);
            }
            record(&season, drawn);
        }
        arena_release(&season.arena);
    }
}

static void someone_away_for_most_holes_has_a_bye(void **state)
{
    (void)state;
    struct season season;
    begin(&season);
    season.off[5] = season.off[6] = true;
    const struct entrant entrants[] = {
        {"A", {0, 9}, 0x07}, {"B", {0.1, 9}, 0x63}, {"C", {0.6, 9}, 0}};
    struct matches drawn = draw(&season, 0, entrants, 3);
    assert_int_equal(drawn.count, 2);
    assert_null(drawn.list[0].players[1]);
    struct match expected = {MONDAY, {entrants[1].user, entrants[2].user}, {0, 2}, {0x63, 0}};
    assert_memory_equal(drawn.list[1].players, expected.players, sizeof expected.players);
    assert_memory_equal(drawn.list[1].strokes, expected.strokes, sizeof expected.strokes);
    assert_memory_equal(drawn.list[1].away, expected.away, sizeof expected.away);
    assert_int_equal(draw(&season, 0, entrants, 2).count, 0);
    arena_release(&season.arena);
}

static int later(int a, int b)
{
    return a > b ? a : b;
}

static void check_no_swap_is_better(const struct season *season, const struct match *one,
                                    const struct match *other)
{
    for (int side = 0; side < 2; side++) {
        assert_true(later(season->last_met[index_of(one, 0)][index_of(other, side)],
                          season->last_met[index_of(one, 1)][index_of(other, !side)]) >=
                    later(last_meeting(season, one), last_meeting(season, other)));
    }
}

static void check_draw(const struct season *season, struct matches drawn,
                       const struct entrant *entrants, size_t count)
{
    assert_int_equal(drawn.count, count < 2 ? 0 : (count + 1) / 2);
    for (size_t i = 0; drawn.count > 0 && i < count; i++) {
        assert_non_null(matches_find(drawn, entrants[i].user, &(int){0}));
    }
    for (const struct match *one = drawn.list; one < drawn.list + drawn.count; one++) {
        for (size_t i = 0; one->players[1] == NULL && i < count; i++) {
            int other = entrants[i].user[0] - 'A';
            assert_true(last_meeting(season, one) <= season->last_met[other][other]);
        }
        for (const struct match *other = drawn.list; other < one; other++) {
            if (one->players[1] != NULL && other->players[1] != NULL) {
                check_no_swap_is_better(season, one, other);
            }
        }
    }
}

/* Holes won less holes lost. Not playing is worse than any score. */
static int model_margin(const struct season *season, const struct match *match, int side)
{
    int margin = 0;
    int hole = 0;
    for (int day = match->monday - MONDAY;
         match->players[1] != NULL && day < match->monday - MONDAY + 7; day++) {
        int net[2];
        bool excused = false;
        for (int each = 0; each < 2; each++) {
            int score = season->scores[index_of(match, each)][day];
            net[each] = score == 0 ? 99 : score - (hole < match->strokes[each]);
            excused |= score == 0 && (match->away[each] & (1 << day % 7)) != 0;
        }
        if (!season->off[day]) {
            margin += excused ? 0 : (net[side] < net[!side]) - (net[side] > net[!side]);
            hole++;
        }
    }
    return margin;
}

/* Points, and then holes, as one number. */
static int model_merit(const struct season *season, const char *user)
{
    int merit = 0;
    for (const struct match *match = season->matches; match < season->matches + season->match_count;
         match++) {
        for (int side = 0; side < 2; side++) {
            if (match->players[side] == user && match->monday + WEEK_DAYS <= season->book.today) {
                int margin = model_margin(season, match, side);
                merit += 1000 * (3 * (margin > 0) + (margin == 0)) + margin;
            }
        }
    }
    return merit;
}

static void check_table(struct season *season)
{
    struct match_table table = match_table(&season->arena, &season->book,
                                           (struct matches){season->matches, season->match_count});
    assert_true(table.count > 0);
    size_t champions = 0;
    for (const struct match_line *line = table.lines; line < table.lines + table.count; line++) {
        int merit = model_merit(season, line->player->player.user);
        int rank = 1;
        for (size_t other = 0; other < table.count; other++) {
            rank += model_merit(season, table.lines[other].player->player.user) > merit;
        }
        assert_int_equal(1000 * line->points + line->holes_up, merit);
        assert_int_equal(line->rank, rank);
        champions += rank == 1;
    }
    assert_int_equal(match_table_champions(table), champions);
}

static void play_season(struct season *season, uint64_t *seed)
{
    int field = 3 + seeded_below(seed, PLAYERS_MAX - 2);
    for (int day = 0; day < DAYS; day++) {
        season->off[day] = day % WEEK_DAYS < 6 && seeded_below(seed, 8) == 0;
        for (int i = 0; i < field; i++) {
            season->scores[i][day] = (uint8_t)seeded_below(seed, SCORE_FAILED + 1);
        }
    }
    for (int week = 0; week < WEEKS; week++) {
        struct entrant entrants[PLAYERS_MAX];
        size_t count = 0;
        for (int i = 0; i < field; i++) {
            /* Away on Sunday at most, and with Thursday a hole, so that makes no bye. */
            entrants[count] = (struct entrant){
                USERS[i], {seeded_below(seed, 100) / 100.0, 9}, seeded_below(seed, 2) << 6};
            count += seeded_below(seed, 6) > 0;
        }
        season->off[week * WEEK_DAYS + 3] = false;
        struct matches drawn = draw(season, week, entrants, count);
        check_draw(season, drawn, entrants, count);
        record(season, drawn);
    }
}

static void random_seasons_agree_with_a_model(void **state)
{
    (void)state;
    uint64_t seed = 26;
    for (int i = 0; i < SEASONS; i++) {
        struct season season;
        begin(&season);
        play_season(&season, &seed);
        season.book.today -= seeded_below(&seed, 2 * WEEK_DAYS);
        check_table(&season);
        arena_release(&season.arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holes_go_to_the_lower_score_after_strokes),
        cmocka_unit_test(a_hole_is_open_until_both_have_played_or_its_day_is_over),
        cmocka_unit_test(a_week_belongs_to_the_quarter_of_its_sunday),
        cmocka_unit_test(a_steady_field_plays_a_round_robin),
        cmocka_unit_test(someone_away_for_most_holes_has_a_bye),
        cmocka_unit_test(random_seasons_agree_with_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
