#include "core/weekly/squad_week.h"

#include "core/weekly/squad_order.h"
#include "test/unit/golf_support.h"
#include "test/unit/support.h"

enum {
    PLAYERS = 12,
    SQUADS = 3,
    WEEKS = 4,
    DAYS = WEEKS * WEEK_DAYS,
    SEASONS = 2000,
};

static const char *const USERS[PLAYERS] = {"A", "B", "C", "D", "E", "F",
                                           "G", "H", "I", "J", "K", "L"};

struct squad_season {
    struct scorebook book;
    struct sheet_line players[PLAYERS];
    uint8_t scores[PLAYERS][DAYS];
    bool off[DAYS];
    struct squad_member members[PLAYERS];
    struct lineup lineup;
};

static void invent(struct squad_season *season, uint64_t *seed)
{
    season->book = (struct scorebook){{{MONDAY, MONDAY + DAYS - 1}, season->players, PLAYERS, NULL},
                                      MONDAY + seeded_below(seed, DAYS + 2),
                                      season->off};
    season->lineup = (struct lineup){MONDAY + WEEK_DAYS, true,   {"x", "y", "z"}, SQUADS,
                                     season->members,    PLAYERS};
    for (int i = 0; i < PLAYERS; i++) {
        season->players[i] = (struct sheet_line){{USERS[i], NULL}, season->scores[i], NULL};
        season->members[i] = (struct squad_member){USERS[i], seeded_below(seed, SQUADS)};
        for (int day = 0; day < DAYS; day++) {
            season->scores[i][day] = (uint8_t)(seeded_below(seed, 2) * (3 + seeded_below(seed, 3)));
            season->off[day] = day % WEEK_DAYS < 6 && seeded_below(seed, 6) == 0;
        }
    }
}

/* Times 27,720, which any number of players up to 12 divides. 0 for no score. */
static int model_mean(const struct squad_season *season, int squad, int day)
{
    int players = 0;
    int strokes = 0;
    for (int i = 0; i < PLAYERS; i++) {
        if (season->members[i].squad == squad && season->scores[i][day] > 0) {
            players++;
            strokes += season->scores[i][day];
        }
    }
    return players < 2 ? 0 : 27720 * strokes / players;
}

static int model_days(const struct squad_season *season, int squad, int week)
{
    int days = 0;
    for (int day = week * 7; day < week * 7 + 7 && MONDAY + day < season->book.today; day++) {
        int own = model_mean(season, squad, day);
        int next = model_mean(season, (squad + 1) % SQUADS, day);
        int last = model_mean(season, (squad + 2) % SQUADS, day);
        days += !season->off[day] && own > 0 && next + last > 0 && (next == 0 || own <= next) &&
                (last == 0 || own <= last);
    }
    return days;
}

static void random_weeks_agree_with_a_model(void **state)
{
    (void)state;
    uint64_t seed = 26;
    for (int i = 0; i < SEASONS; i++) {
        struct squad_season season;
        struct arena arena = {0};
        invent(&season, &seed);
        struct squad_table table =
            squad_table(&arena, &season.book, (struct lineups){&season.lineup, 1});
        for (int squad = 0; squad < SQUADS; squad++) {
            int weeks_won = 0;
            for (int week = 1; week < WEEKS; week++) {
                int days = model_days(&season, squad, week);
                assert_int_equal(squad_week_play(&season.book, &season.lineup, MONDAY + 7 * week)
                                     .days_won[squad],
                                 days);
                weeks_won += MONDAY + 7 * week + 7 <= season.book.today && days > 0 &&
                             days >= model_days(&season, (squad + 1) % SQUADS, week) &&
                             days >= model_days(&season, (squad + 2) % SQUADS, week);
            }
            assert_int_equal(squad_table_weeks_of(table, season.lineup.names[squad]), weeks_won);
        }
        arena_release(&arena);
    }
}

static void members_keep_their_squads_when_another_goes(void **state)
{
    (void)state;
    struct squad_member members[3];
    struct lineup lineup = {.members = members};
    lineup_place(&lineup, "A", lineup_find_or_add(&lineup, "London"));
    lineup_place(&lineup, "B", lineup_find_or_add(&lineup, "LONDON"));
    lineup_place(&lineup, "B", lineup_find_or_add(&lineup, "Berlin"));
    assert_int_equal(lineup.member_count, 2);
    lineup_disband(&lineup, lineup_find(&lineup, "london"));
    assert_int_equal(lineup_squad_of(&lineup, "A"), SQUAD_NONE);
    assert_string_equal(lineup.names[lineup_squad_of(&lineup, "B")], "Berlin");
    for (int i = 0; i < PLAYERS; i++) {
        assert_int_equal(lineup_find_or_add(&lineup, USERS[i]),
                         i + 1 < SQUADS_MAX ? i + 1 : SQUAD_NONE);
    }
}

static void a_draw_evens_out_the_mean_handicaps(void **state)
{
    (void)state;
    /* Picking in turns alone would give 0, 0.3 and 1.4 against 0.1 and 0.2. */
    const struct handicap handicaps[] = {{0, 9}, {0.1, 9}, {0.2, 9}, {0.3, 9}, {1.4, 9}};
    struct squad_member members[5] = {0};
    struct lineup lineup = {.squad_count = 2, .members = members, .member_count = 5};
    struct arena arena = {0};
    lineup_balance(&arena, &lineup, handicaps);
    int hundredths[2] = {0};
    for (int i = 0; i < 5; i++) {
        hundredths[members[i].squad] += handicap_hundredths(handicaps[i]);
    }
    assert_int_equal(lineup_size_of(&lineup, 0), 3);
    assert_int_equal(hundredths[0], 150);
    assert_int_equal(hundredths[1], 50);
    arena_release(&arena);
}

static void zones_that_keep_one_time_make_one_squad(void **state)
{
    (void)state;
    const struct zoned_player players[] = {
        {"A", "America/New_York", "1"},
        {"B", "America/New_York", "1"},
        {"C", "Asia/Tokyo", "2"},
        {"D", "Europe/Berlin", "3"},
        {"E", "Europe/Paris", "3"},
        {"F", "Europe/Paris", "3"},
        {"G", NULL, NULL},
        {"H", NULL, NULL},
    };
    struct arena arena = {0};
    struct lineup lineup = lineup_by_zone(&arena, players, 8);
    assert_int_equal(lineup.squad_count, 2);
    assert_int_equal(lineup.member_count, 5);
    assert_string_equal(lineup.names[lineup_squad_of(&lineup, "D")], "Paris");
    assert_string_equal(lineup.names[1], "New York");
    arena_release(&arena);
}

static void names_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        const char *name;
        size_t players;
    } SOUND[] = {
        {" New\u00A0 York <@U1|a> <@U2>, and <@U1>", "New York", 2},
        {"“R&amp;D &lt;3”: <@U1>", "R&D <3", 1},
        {"<@U1> &amp; <@U2> to *São Paulo*", "São Paulo", 2},
        {"<http://acme.com|acme.com>", "acme.com", 0},
        {":pizza: <@U1>", ":pizza:", 1},
        {"to infinity", "to infinity", 0},
        {"<@U1>", "", 1},
    };
    static const struct {
        const char *text;
        enum squad_order_flaw flaw;
    } FLAWED[] = {
        {"London @bob", SQUAD_ORDER_NOT_MENTIONS},
        {"London <@U1> carol <@U2>", SQUAD_ORDER_NOT_MENTIONS},
        {"12345678901234567890123456789012345678901", SQUAD_ORDER_NAME_TOO_LONG},
        {"a\xFF", SQUAD_ORDER_NAME_UNPRINTABLE},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < sizeof SOUND / sizeof *SOUND; i++) {
        struct squad_order order = squad_order_read(&arena, SOUND[i].text);
        assert_int_equal(order.flaw, SQUAD_ORDER_SOUND);
        assert_string_equal(order.name, SOUND[i].name);
        assert_int_equal(order.player_count, SOUND[i].players);
    }
    for (size_t i = 0; i < sizeof FLAWED / sizeof *FLAWED; i++) {
        assert_int_equal(squad_order_read(&arena, FLAWED[i].text).flaw, FLAWED[i].flaw);
    }
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_weeks_agree_with_a_model),
        cmocka_unit_test(members_keep_their_squads_when_another_goes),
        cmocka_unit_test(a_draw_evens_out_the_mean_handicaps),
        cmocka_unit_test(zones_that_keep_one_time_make_one_squad),
        cmocka_unit_test(names_are_read_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
