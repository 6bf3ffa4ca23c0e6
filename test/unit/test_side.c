/* What a message holds is written as "zip 2026-12-25 33, ...". The cases are model-labelled. */
#include <stdlib.h>

#include "core/base/buffer.h"
#include "core/side/scan.h"
#include "core/side/scores.h"
#include "test/unit/support.h"

#define CONNECTIONS "Connections\nPuzzle #1293\n"
#define Y "🟨🟨🟨🟨\n"
#define G "🟩🟩🟩🟩\n"
#define B "🟦🟦🟦🟦\n"
#define P "🟪🟪🟪🟪\n"
#define MISS "🟪🟦🟪🟪\n"
#define STRANDS "Strands #1027\n“Well lit”\n"
#define WORDS "🔵🔵🟡🔵\n🔵🔵"
#define WORDLE "Wordle 2,015 2/6\n\n🟨🟩🟨🟩🟩\n🟩🟩🟩🟩🟩\n"
#define LINK "https://www.nytimes.com/badges/games/mini.html"
#define SOLVED(date, time) "I solved the " date " New York Times Mini Crossword in " time "!"
#define TODAY " 2026-12-25 "

enum {
    NONE = -99
};

struct example {
    const char *text;
    const char *shares;
};

/* Scans a copy with no terminator, so that AddressSanitizer sees any read past its end. */
static void check_text(const char *text, const char *expected)
{
    size_t length = strlen(text);
    char *copy = malloc(length + (length == 0));
    memcpy(copy, text, length); /* NOLINT(bugprone-not-null-terminated-result) */
    struct side_share shares[SIDE_SHARES_MAX];
    size_t count = side_scan(copy, length, shares);
    free(copy);
    struct buffer found = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&found, "%s%s %s %d", i > 0 ? ", " : "", shares[i].game->name,
                      calendar_iso_date(shares[i].day).text, shares[i].score);
    }
    if (strcmp(buffer_text(&found), expected) != 0) {
        fail_msg("\"%s\" and not \"%s\" in:\n%.500s", buffer_text(&found), expected, text);
    }
    buffer_release(&found);
}

/* Up to a NULL, each text in `pairs` is replaced by the next. */
static void check_variant(struct example example, const char *before, const char *const *pairs,
                          const char *after)
{
    struct buffer text = {0};
    buffer_add(&text, before);
    for (const char *at = example.text; *at != '\0';) {
        const char *const *pair = pairs;
        while (*pair != NULL && strncmp(at, pair[0], strlen(pair[0])) != 0) {
            pair += 2;
        }
        buffer_add_bytes(&text, *pair != NULL ? pair[1] : at, *pair != NULL ? strlen(pair[1]) : 1);
        at += *pair != NULL ? strlen(pair[0]) : 1;
    }
    buffer_add(&text, after);
    check_text(buffer_text(&text), example.shares);
    buffer_release(&text);
}

/* Each as it is, in shortcodes, with other line breaks, amid chat and Wordle, and quoted. */
static void check(const struct example *examples, size_t count)
{
    /* clang-format off */
    static const char *const SHORTCODES[] = {
        "🟨", ":large_yellow_square:", "🟩", ":large_green_square:", "🟦", ":large_blue_square:",
        "🟪", ":large_purple_square:", "🔵", ":large_blue_circle:", "🟡", ":large_yellow_circle:",
        "💡", ":bulb:", "🕯️", ":candle:", "🎆", ":fireworks:", "🇺🇸", ":us:", "👑", ":crown:", NULL};
    /* clang-format on */
    static const char *const AS_IT_IS[] = {NULL};
    for (const struct example *each = examples; each < examples + count; each++) {
        check_text(each->text, each->shares);
        check_variant(*each, "", SHORTCODES, "");
        check_variant(*each, "", (const char *[]){"\n", "\r\n", NULL}, "");
        check_variant(*each, "morning all :coffee:\n", AS_IT_IS, "\nphew, that took until 9:15");
        check_variant(*each, WORDLE, AS_IT_IS, "\n" WORDLE);
        check_variant((struct example){each->text, ""}, "&gt; ",
                      (const char *[]){"\n", "\n&gt; ", NULL}, "");
        if (each->shares[0] != '\0') {
            check_variant(*each, "", (const char *[]){"\n", "\n\n", NULL}, "");
            check_variant(*each, "mine: ", (const char *[]){"\n", " ", NULL}, " so close");
        }
    }
}

static void test_connections(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {CONNECTIONS Y G B P, "connections" TODAY "0"},
        {CONNECTIONS MISS Y MISS G MISS B P, "connections" TODAY "3"},
        {CONNECTIONS MISS MISS MISS MISS, "connections" TODAY "4"},
        {CONNECTIONS Y G MISS MISS MISS MISS, "connections" TODAY "4"},
        {"CONNECTIONS Puzzle #1,293 "
         "🟨🟨🟨🟨🟩🟩🟩🟩🟪🟦🟪🟪🟦🟦🟦🟦🟪🟪🟪🟪",
         "connections" TODAY "1"},
        {"June 12, 2023\n*Connections* #1\n" P B G Y, "connections 2023-06-12 0"},
        {CONNECTIONS Y "🟪🟦🟪🟪 one away, that 🟦 again\n" G B P,
         "connections" TODAY "1"},
        {CONNECTIONS, ""},
        {CONNECTIONS Y G B, ""},
        {CONNECTIONS Y MISS MISS MISS, ""},
        {CONNECTIONS Y Y Y Y, ""},
        {CONNECTIONS MISS MISS MISS MISS Y, ""},
        {CONNECTIONS Y G "Conexo #412\n" B P, ""},
        {CONNECTIONS "🟨🟨🟨\n🟩🟩🟩\n🟦🟦🟦\n🟪🟪🟪", ""},
        {CONNECTIONS "🟡🟡🟡🟡\n🟢🟢🟢🟢\n🔵🔵🔵🔵\n🟣🟣🟣🟣", ""},
        {"Connections: Sports Edition\nPuzzle #1293\n" Y G B P, ""},
        {"Archive December 24, 2026\nConnections Puzzle #1292\n" Y G B P, ""},
        {"Not Connections #1293\n" Y G B P, ""},
        {"Connections\nPuzzle #0\n" Y G B P, ""},
        {"Connections today 🙂\nPuzzle #1293\n" MISS Y G B P, "connections" TODAY "1"},
        {CONNECTIONS "🟨 🟨 🟨 🟨\n🟪 🟦 🟪 🟪\n🟩 🟩 🟩 🟩\n🟦 🟦 "
                     "🟦 🟦 \n🟪 🟪 🟪 🟪",
         "connections" TODAY "1"},
        {CONNECTIONS "🟨 🟨 🟨\n🟩 🟩 🟩\n🟦 🟦 🟦\n🟪 🟪 🟪", ""},
        {"no Connections, but Conexo #412\n" Y G B P, ""},
        {"Harmonies Puzzle #1293\n" Y G B P, ""},
    };
    check(examples, COUNT(examples));
    check_text("ugh\n\nPuzzle #1293\n" Y G MISS B P, "connections" TODAY "1");
}

static void test_strands(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {STRANDS WORDS, "strands" TODAY "0"},
        {STRANDS "💡🔵💡🔵\n🔵🔵🔵💡\n🟡", "strands" TODAY "3"},
        {STRANDS "💡💡💡💡\n" WORDS, "strands" TODAY "4"},
        {STRANDS "🕯️🔵🔵🟡\n🕯️🔵🔵", "strands" TODAY "2"},
        {STRANDS "🎆🎆🇺🇸💡\n🎆🎆🎆", "strands" TODAY "1"},
        {STRANDS "🔵🔵🟡🔵\n🔵🔵🔵🔵\n💡 never needed", "strands" TODAY "0"},
        {STRANDS WORDS "\n💡🔵 is how I play tomorrow", "strands" TODAY "0"},
        {"Strands #1\n\"A \"bright\" 💡 idea\"\n" WORDS, "strands 2024-03-04 0"},
        {"Strands #1,027\n“We're #1 💡”\n💡" WORDS, "strands" TODAY "1"},
        {STRANDS "🔵🔵🟡🔵\n🔵🔵🔵🔵\n💡🎉 none needed", "strands" TODAY "0"},
        {"Strands #1027\n‘It’s lit’\n💡" WORDS, "strands" TODAY "1"},
        {STRANDS, ""},
        {STRANDS "🔵🔵💡🔵\n🔵🔵", ""},
        {STRANDS "🔵🟡", ""},
        {"Strands #1027 😂😂🙈😂😂😂", ""},
        {"Archive December 24, 2026\nStrands #1026\n“Eve”\n" WORDS, ""},
        {"Colorful Strands\nBonus December 23, 2026\n" WORDS, ""},
    };
    check(examples, COUNT(examples));
    check_text(STRANDS "🔵🔵🟡🔵 so far so good\n💡🔵🔵", "strands" TODAY "1");
}

static void test_mini(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"<" LINK "?d=2026-12-25&amp;t=52&amp;c=0f&amp;smid=url-share>", "mini" TODAY "52"},
        {"<https://nytimes.com/shared/v2/mini-xwd.html?t=204&amp;d=2026-12-26|my time>",
         "mini 2026-12-26 204"},
        {LINK "?d=2026-12-25&amp;t=7", "mini" TODAY "7"},
        {SOLVED("12/25/2026", "0:41"), "mini" TODAY "41"},
        {SOLVED("Friday 1/1/2027", "1:00:09"), "mini 2027-01-01 3609"},
        {SOLVED("12/25/2026", "0:41") " <" LINK "?d=2026-12-25&amp;t=41>", "mini" TODAY "41"},
        {"<" LINK ">", ""},
        {"<" LINK "?d=2026-12-25>", ""},
        {"<" LINK "?d=2026-12-25&amp;t=0>", ""},
        {"<" LINK "?d=2026-12-25&amp;t=5x>", ""},
        {"<" LINK "?d=2026-12-25&amp;t=4294967301>", ""},
        {"<" LINK "?d=2026-02-30&amp;t=52>", ""},
        {"<" LINK "?id=2026-12-25&amp;at=52>", ""},
        {"<https://www.nytimes.com/shared/v2/midi-xwd.html?d=2026-12-25&amp;t=52|mini>", ""},
        {"<https://example.com/nytimes.com/mini.html?d=2026-12-25&amp;t=52>", ""},
        {"I solved the 12/25/2026 New York Times Midi Crossword in 3:02, no Mini", ""},
        {SOLVED("13/25/2026", "0:41"), ""},
        {SOLVED("12/25/2026", "0:61"), ""},
        {"Mini Sudoku #501 | 1:04", "sudoku" TODAY "64"},
    };
    check(examples, COUNT(examples));
}

static void test_linkedin(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"Queens #969 | 1:37 👑\n<http://lnkd.in/queens|lnkd.in/queens>.", "queens" TODAY "97"},
        {"Queens #969\n0:54👑", "queens" TODAY "54"},
        {"Queens n.º 969 | <tel:10009|1:00:09> y sin errores", "queens" TODAY "3609"},
        {"Tango Nr. 809 | 1:12 und fehlerfrei\n🟨🟨🟨🟨🟨🟨", "tango" TODAY "72"},
        {"Zip n° 648 | en 0:33\nPlus vite que 2:10.", "zip" TODAY "33"},
        {"Zip #1 | 12:05", "zip 2025-03-18 725"},
        {"Queens #969\n👑\n<http://lnkd.in/queens|lnkd.in/queens>.", ""},
        {"Zip #648\nlunch at\n12:30", ""},
        {"Zip #648\n🏁\n12:30", ""},
        {"shall we do Zip #648 at 12:30?", ""},
        {"Zip #648\n12:30 pm?", ""},
        {"Zip #648 | 0:00", ""},
        {"Zip #648 | 1:375", ""},
        {"Zip #648 | 99999999999:00:00", ""},
        {"Unzip #648 | 0:33", ""},
        {"Pinpoint #969 | 0:33", ""},
        {"Crossclimb #969 | 1:12\nFill order: 1️⃣ 2️⃣", "crossclimb" TODAY "72"},
        {"Mini-Sudoku Nr. 501 | 1:04", "sudoku" TODAY "64"},
        {"Sudoku #501 | 1:04", ""},
        {"648. Zip | 0:21 🏁", "zip" TODAY "21"},
        {"1.001. Queens | 1:00", "queens 2027-01-26 60"},
        {"Zip 第 648 | 0:37 🏁", "zip" TODAY "37"},
        {"Zip第648期 | 用时 0:37", "zip" TODAY "37"},
        {"3. Zip #648 | 0:33", "zip" TODAY "33"},
        {"1. Zip 0:33\n2. Tango 1:12", ""},
        {"phew, Queens #969\n0:54 👑", "queens" TODAY "54"},
        {"anyone up for Queens #969\n1:30?", ""},
        {"anyone up for Queens #969\n1:30 suits me", ""},
        {"Queens #969?\n1:30", ""},
        {"Queens #969\n1:30?", ""},
    };
    check(examples, COUNT(examples));
}

static void test_fractions(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"#Worldle #1799 (25.12.2026) 2/6 "
         "(100%)\n🟩🟩🟨⬛⬛⬅️\n🟩🟩🟩🟩🟩🎉",
         "worldle" TODAY "2"},
        {"<#C1|worldle> #1,799 X/6 (89%)\n🟩🟩🟩🟩⬛⬅️", "worldle" TODAY "7"},
        {"#Tradle #1755 1/6\n🟩🟩🟩🟩🟩", "tradle" TODAY "1"},
        {"#waffle1799 0/5\n\n🟩🟩🟩🟩🟩\n🟩⬜🟩⬜🟩", "waffle" TODAY "0"},
        {"#waffle1799 5/5\n\n🟩🟩🟩🟩🟩\n🟩⭐🟩⭐🟩", "waffle" TODAY "5"},
        {"#waffle1799 X/5\n\n🟩🟩🟩🟩🟩\n🟩⬛🟩⬜🟩", "waffle" TODAY "-1"},
        {"#deluxewaffle1799 3/5\n\n🟩🟩🟩🟩🟩🟩🟩", ""},
        {"#waffle1799 6/5\n\n🟩🟩🟩🟩🟩", ""},
        {"#Tradle #1755 0/6\n🟩🟩🟩🟩🟩", ""},
        {"#Tradle #1755 3/6/2026", ""},
        {"who got Tradle #1755 1/6?", ""},
        {"Waffle 2 1/5 cups of flour", ""},
    };
    check(examples, COUNT(examples));
    check_text("#Tradle #1755 3/6", "tradle" TODAY "3");
}

static void test_a_pasted_chat_log_is_other_peoples(void **state)
{
    (void)state;
    check_text("[25/12/2026, 08:31:44] Pat: " CONNECTIONS Y G B P "Zip #648 | 0:33", "");
    check_text("12/25/26, 8:31 AM - Pat: phew\nZip #648 | 0:33\nmine:\nZip #648 | 0:50",
               "zip" TODAY "50");
}

static void test_a_whole_header_without_its_score_is_noted(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {CONNECTIONS Y G, "connections"},
        {"Queens #969 | 👑", "queens"},
        {"hm\n" STRANDS, "strands"},
        {"Queens #969 | 1:37", ""},
        {"Queens #969 was hard", ""},
        {"on to Queens #969", ""},
        {"Puzzle #1293", ""},
        {"Archive December 24, 2026\nConnections Puzzle #1292", ""},
    };
    for (const struct example *each = examples; each < examples + COUNT(examples); each++) {
        struct side_paste paste;
        side_paste_read(&paste, each->text, strlen(each->text));
        const struct side_game *game = paste.unreadable.game;
        assert_string_equal(game != NULL ? game->name : "", each->shares);
    }
}

static void test_several_in_one_message(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"Zip #648 | 0:33\n" STRANDS WORDS "\n" CONNECTIONS MISS Y G B P "Tango #809\n1:12",
         "connections" TODAY "1, strands" TODAY "0, tango" TODAY "72, zip" TODAY "33"},
        {"Zip #647 | 0:20\nZip #648 | 0:33\nZip #648 | 0:05", "zip 2026-12-24 20, zip" TODAY "33"},
        {"Connections #1292\n" Y G CONNECTIONS Y G B P, "connections" TODAY "0"},
        {"Queens #969 | \nZip #648 | 0:33", "zip" TODAY "33"},
    };
    check(examples, COUNT(examples));
}

/* A reader that went over the text again for each header would not finish. */
static void test_floods_of_headers(void **state)
{
    (void)state;
    static const char *const PIECES[] = {"Connections #1 ", "Strands #1 “", "Zip #1 | a ",
                                         "mini nytimes.",   "archive zip ", "[1:00 zip ",
                                         "waffle1 ("};
    for (size_t i = 0; i < COUNT(PIECES); i++) {
        struct buffer text = {0};
        while (text.length < 300000) {
            buffer_add(&text, PIECES[i]);
        }
        check_text(text.bytes, "");
        buffer_release(&text);
    }
}

static void test_names(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"Strands, connections and the Mini", "connections strands mini"},
        {"zip,zip+tango", "tango zip"},
        {"`all`",
         "connections strands sudoku mini queens tango zip crossclimb worldle tradle waffle"},
        {"mini sudoku", "sudoku"},
        {"mini and sudoku", "sudoku mini"},
        {"the mini, mini sudoku", "sudoku mini"},
        {"None", "none"},
        {"off", "none"},
        {"", NULL},
        {"the", NULL},
        {"zip pinpoint", NULL},
    };
    for (const struct example *each = examples; each < examples + COUNT(examples); each++) {
        struct side_names names = {"as before"};
        struct reading reading = side_names_read(each->text, &names);
        assert_int_equal(reading.outcome == READING_UNDERSTOOD, each->shares != NULL);
        assert_string_equal(names.text, each->shares != NULL ? each->shares : "as before");
    }
    assert_true(side_names_have(&(struct side_names){"mini zip"}, side_game_named("zip")));
    assert_false(side_names_have(&(struct side_names){"minis zipper"}, side_game_named("zip")));
}

static void test_every_game_is_offered_and_can_be_kept(void **state)
{
    (void)state;
    struct side_names all;
    struct side_names again;
    struct reading refusal = side_names_read("chess", &all);
    assert_int_equal(side_names_read("all", &all).outcome, READING_UNDERSTOOD);
    assert_int_equal(side_names_read(all.text, &again).outcome, READING_UNDERSTOOD);
    for (size_t i = 0; i < SIDE_GAME_COUNT; i++) {
        assert_true(strlen(SIDE_GAMES[i].name) <= SIDE_NAME_LETTERS_MAX);
        assert_string_equal(refusal.choices[i], SIDE_GAMES[i].name);
        assert_true(side_names_have(&again, &SIDE_GAMES[i]));
    }
}

static void test_verdicts(void **state)
{
    (void)state;
    struct side_score sent = {side_game_named("waffle"), 100, .score = 3, .ts = 50, .sent_at = 60};
    for (int day = 98; day <= 102; day++) {
        assert_int_equal(side_judge(&sent, day, NULL),
                         day == 98 || day == 102 ? SIDE_IGNORED : SIDE_COUNTS);
    }
    static const struct {
        struct side_score standing;
        enum side_verdict verdict;
    } CASES[] = {
        {{.ts = 50, .sent_at = 60}, SIDE_KNOWN},
        {{.ts = 50, .sent_at = 50}, SIDE_IGNORED},
        {{.ts = 55, .sent_at = 55}, SIDE_IGNORED},
        {{.ts = 70, .sent_at = 70}, SIDE_COUNTS},
        {{.ts = 70, .sent_at = 70, .corrected = true}, SIDE_IGNORED},
        {{.ts = 30, .sent_at = 30, .voided_at = 40, .struck = true}, SIDE_COUNTS},
        {{.ts = 50, .sent_at = 50, .voided_at = 55, .struck = true}, SIDE_IGNORED},
        {{.ts = 70, .sent_at = 70, .voided_at = 65}, SIDE_IGNORED},
        {{.score = 2, .voided_at = 40, .struck = true, .withdrawn = true}, SIDE_IGNORED},
        {{.score = 3, .voided_at = 40, .struck = true, .withdrawn = true}, SIDE_COUNTS},
        {{.score = 2, .ts = 70, .sent_at = 70, .voided_at = 40, .withdrawn = true}, SIDE_IGNORED},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_int_equal(side_judge(&sent, 100, &CASES[i].standing), CASES[i].verdict);
    }
}

static void test_typed_scores_and_summaries(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        const char *word;
        int score;
    } CASES[] = {
        {"zip", "1:37", 97},       {"zip", "97", 97},          {"zip", "0", NONE},
        {"zip", "1:37x", NONE},    {"zip", "x", NONE},         {"strands", "0", 0},
        {"strands", "1:37", NONE}, {"strands", "", NONE},      {"strands", "-1", NONE},
        {"connections", "x", 4},   {"connections", "5", NONE}, {"connections", "1/3", NONE},
        {"worldle", "3/6", 3},     {"worldle", "x/6", 7},      {"worldle", "0", NONE},
        {"waffle", "0/5", 0},      {"waffle", "x", -1},        {"waffle", "-1", -1},
        {"waffle", "6", NONE},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        int score = 0;
        bool found = side_typed_score(side_game_named(CASES[i].game), CASES[i].word, &score);
        assert_int_equal(found ? score : NONE, CASES[i].score);
    }
    struct side_summary summary = side_summarise((int[]){600, 40, 31, 10}, 4);
    assert_int_equal(summary.best, 10);
    assert_int_equal(summary.median, 36);
    assert_int_equal(summary.average_hundredths, 17025);
}

static void test_strokes_are_fewer_for_a_better_score(void **state)
{
    (void)state;
    const struct side_game *waffle = side_game_named("waffle");
    assert_int_equal(side_strokes(waffle, 5), 1);
    assert_int_equal(side_strokes(waffle, -1), 7);
    assert_int_equal(side_score_of(waffle, 6), 0);
    assert_int_equal(side_total_strokes(waffle, 2, 5 - 1), 1 + 7);
    assert_int_equal(side_total_strokes(side_game_named("connections"), 3, 7), 10);
    assert_int_equal(side_total_strokes(side_game_named("zip"), 3, 7), 3 * 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_connections),
        cmocka_unit_test(test_strands),
        cmocka_unit_test(test_mini),
        cmocka_unit_test(test_linkedin),
        cmocka_unit_test(test_fractions),
        cmocka_unit_test(test_a_pasted_chat_log_is_other_peoples),
        cmocka_unit_test(test_a_whole_header_without_its_score_is_noted),
        cmocka_unit_test(test_several_in_one_message),
        cmocka_unit_test(test_floods_of_headers),
        cmocka_unit_test(test_names),
        cmocka_unit_test(test_every_game_is_offered_and_can_be_kept),
        cmocka_unit_test(test_verdicts),
        cmocka_unit_test(test_typed_scores_and_summaries),
        cmocka_unit_test(test_strokes_are_fewer_for_a_better_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
