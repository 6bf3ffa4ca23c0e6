/* Tables are written with `|` between cells, and scores as "Ada 1298 4, ...". Model-labelled. */

#include "core/import/cell.h"
#include "core/import/chat.h"
#include "core/import/sheet.h"
#include "core/text/character.h"
#include "test/unit/support.h"

#define ROW "🟨⬛⬛⬛⬛\n"
#define WIN "🟩🟩🟩🟩🟩"

/* Puzzle 1298 was on 7 January 2025. */
#define THREE "Ada 1298 5, Mei 1298 7, Ada 1299 3"

struct example {
    const char *table;
    const char *scores;
};

static void lower(const char *text, bool fold, struct buffer *out)
{
    for (; *text != '\0'; text++) {
        buffer_add_bytes(
            out, &(char){(char)(fold ? character_lower((uint8_t)*text) : (uint8_t)*text)}, 1);
    }
}

static int day_in_chicago(int64_t instant)
{
    return calendar_utc_day(instant - 6 * INSTANT_HOUR);
}

static struct findings *read_answering(const char *text, enum import_question question,
                                       const char *answer)
{
    struct import_request request = {
        .today = 2000, .normalise = lower, .local_day = day_in_chicago};
    request.answers[question] = answer;
    struct findings *findings = findings_new(&request);
    if (!chat_read_whatsapp(findings, text, strlen(text))) {
        struct table table = {0};
        size_t column = 0;
        for (uint32_t line = 1; *text != '\0'; text += *text != '\0') {
            size_t length = strcspn(text, "|\n");
            table_put(&table, column++, text, length);
            text += length;
            if (*text != '|') {
                table_end_row(&table, line++);
                column = 0;
            }
        }
        table_end_row(&table, 0);
        sheet_read(findings, &table, NULL);
        table_release(&table);
    }
    findings_finish(findings);
    return findings;
}

static struct findings *read_table(const char *text)
{
    return read_answering(text, IMPORT_GAME, NULL);
}

static void check_scores(struct findings *findings, const char *expected, size_t skips)
{
    struct buffer found = {0};
    for (size_t i = 0; i < findings->score_count; i++) {
        const struct found_score *score = &findings->scores[i];
        buffer_printf(&found, "%s%s %s%s%d %d%s", i > 0 ? ", " : "",
                      findings->roster.players[score->player].name,
                      score->game != NULL ? score->game->name : "", score->game != NULL ? " " : "",
                      score->days[0], score->score, score->hard ? "*" : "");
    }
    assert_string_equal(buffer_text(&found), expected);
    assert_int_equal(findings->question, IMPORT_QUESTION_COUNT);
    for (enum import_skip reason = 0; reason < IMPORT_SKIP_COUNT; reason++) {
        skips -= findings->skipped[reason].count;
    }
    assert_int_equal(skips, 0);
    buffer_release(&found);
    findings_free(findings);
}

static void check_all(const struct example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        print_message("%s\n--\n", examples[i].table);
        check_scores(read_table(examples[i].table), examples[i].scores, 0);
    }
}

static void long_tables_are_found_by_headings_or_values(void **state)
{
    (void)state;
    static const char *const TABLES[] = {
        "puzzle|score|name\n1298|5|Ada\n1298|X|Mei\n1299|3|ada\n1299||Mei",
        "1298|Ada|5.00E+00\n1298|Mei|DNF\n1299|Ada.|3",
        "Wann|Wer|Wieviel\n2025-01-07|Ada|5\n2025-01-07|Mei|7,5\n2025-01-08|Ada|3.0",
        "Our league\nExported|2025-02-01\nWho|When|Result\nPlayer|Date|Score\n|(day)|(guesses)\n"
        "Ada|7 Jan 2025|5/6\nMei|7 Jan 2025|x/6\nPlayer|Date|Score\nAda|8 Jan 2025|3/6\nTotal||15",
        "From|2025-01-07|To|2025-01-08\nDate|Player|Word|Score\n45664|Ada|atlas|5\n"
        "45664|Mei|atlas|9999999\n45665|Ada|draft|3\n45665|Average||3",
        "id|user_id|user_name|game_number|guess_count|points|created_at\n"
        "1|81|Ada|1,298|5|2|2025-01-06\n2|82|Mei|1.298|7|0|2025-01-06\n3|81|Ada|#1299|3|4|2025-01-"
        "07",
        "ISODATE|NAME|WORDLENUMBER|GUESSES|DNF\n2025-01-06T20:31Z|Ada|1298|5|false\n"
        "2025-01-06T20:31Z|Mei|1298|6|true\n2025-01-07T20:31Z|Ada|1299|3|false",
        "date|name|attempts|solved\n20250107|Ada|5|1\n20250107|Mei||0\n20250108|Ada|3|1",
        "date|name|attempts|result\n2025/1/7|Ada|5|win\n2025/1/7|Mei|6|loss\n2025/1/8|Ada|3|win",
        "Hole|Date|Golfer|Strokes|Par\n1|2025-01-07|Ada|5|4\n1|2025-01-07|Mei|7|4\n2|2025-01-08|"
        "Ada|3|4",
        "Puzzle|Date|Player|Score\n1|2025-01-07|Ada|5\n1|2025-01-07|Mei|7\n2|2025-01-08|Ada|3",
        "name|puzzle|score\nAda|1298|5\nMei|1298|X\nscore|name|puzzle\n3|Ada|1299",
        "Ada|Wordle 1,298 5/6\nMei|Wordle 1,298 X/6\nAda|Wordle 1,299 3/6",
        "date|name|guesses|score\n2025-01-07|Ada|5|5\n2025-01-07|Mei|6|X\n2025-01-08|Ada|3|3",
        "date|name|Paste your score\n2025-01-07|Ada|Wordle 1,298 5/6\n2025-01-07|Mei|X\n"
        "2025-01-09|Ada|Wordle 1,299 3/6",
        "Date|Player|Score\n2025-01-07|Ada|5\n|Mei|X\n2025-01-08|Ada|3\n|Mei|",
        "game_id|date|name|score\n501|2025-01-07|Ada|5\n502|2025-01-07|Mei|X\n503|2025-01-08|Ada|3",
        "puzzle_id|date|name|score\n501|2025-01-07|Ada|5\n501|2025-01-07|Mei|X\n502|2025-01-08|Ada|"
        "3",
        "Date|Day "
        "name|Player|Score\n45664|Tuesday|Ada|5\n45664|Tuesday|Mei|X\n45665|Wednesday|Ada|3",
        "Timestamp|Name|How many guesses?|Which "
        "date?\n45666.4|Ada|5|45664\n45666.5|Mei|X|45664\n45666.6|Ada|3|45665",
        /* A spreadsheet has taken 5/6 and 3/6 for dates. */
        "puzzle|name|score\n1298|Ada|6-May\n1298|Mei|X/6\n1299|Ada|45811",
        /* It was the evening before in the channel's zone, but midnight is only a date. */
        "time|name|score\n2025-01-08T02:00:00Z|Ada|5\n1736301600|Mei|X\n2025-01-08T00:00:00.000Z|"
        "Ada|3",
    };
    for (size_t i = 0; i < COUNT(TABLES); i++) {
        check_all(&(struct example){TABLES[i], THREE}, 1);
    }
}

static void wide_tables_go_either_way(void **state)
{
    (void)state;
    static const char *const TABLES[] = {
        "Date|Ada|Mei\n2025-01-07|5|X\n2025-01-08|3|-\n2025-01-09||\nAverage|4|7",
        "|Ada|Mei|Avg|Winner\n1298|5|X|6|Ada\n1299|3||3|Ada",
        "Hole|Wordle #|Word|Par|Ada|Mei|Ada|Mei\n1|1298|atlas|4|5|7|2|1\n2|1299|draft|4|3||4|1",
        "Date|Ada|Mei\n2025-01-07|5|X\nWinner|Ada\nDate|Mei|Ada\n2025-01-08||3",
        "Player|#1298|#1299|Total\nHole|1|2\nPar|4|4|8\nAda|5|3|8\nMei|X||7\nAverage|6|3",
        "|2025-01-06|2025-01-07\n|1298|1299\n|Tue|Wed\nAda|5|3\nMei|fail",
        "Name|1297|1298\nAda||5\nMei||X\nRound 2\nName|1299|1300\nAda|3\nName|1301|1302",
        "Date|Ada|Mei|Min|Max|Spread|Winning score\n45664|5|X|5|7|2|5\n45665|3||3|3|0|3",
        "Date|Ada|Mei||Player|Score\n45664|5|X||Ada|4\n45665|3",
        "Date|Ada|Mei||Date|Ada|Mei\n45664|5|X||45664|2|1\n45665|3|||45665|4",
        "Date|Ada|Mei|Ada Connections\n45664|5|X|1\n45665|3||2",
        "Ada|Mei\nWordle 1,298 5/6|Wordle 1,298 X/6\nWordle 1,299 3/6",
    };
    for (size_t i = 0; i < COUNT(TABLES); i++) {
        check_all(&(struct example){TABLES[i], THREE}, 1);
    }
}

static void games_names_and_flags_are_told_apart(void **state)
{
    (void)state;
    static const struct example EXAMPLES[] = {
        {"date|name|game|score\n2025-01-07|Ada|Wordle|4*\n2025-01-07|Ada|The Mini|1:39\n"
         "2025-01-07|Ada|connections|0",
         "Ada 1298 4*, Ada connections 1298 0, Ada mini 1298 99"},
        {"game|puzzle|name|score\nConnections|576|Ada|1\nWordle|1298|Ada|4",
         "Ada 1298 4, Ada connections 1298 1"},
        {"Date|Player|Wordle|Mini\n2025-01-07|Ada|4|75", "Ada 1298 4, Ada mini 1298 75"},
        {"Date|Ada\n2025-01-07|4\nConnections\nDate|Ada\n2025-01-07|2",
         "Ada 1298 4, Ada connections 1298 2"},
        {"puzzle|name|score|won\n1298|Ada|3|yes\n1298|Mei|4|no\n1298|Bo|6|no",
         "Ada 1298 3, Mei 1298 4, Bo 1298 6"},
        {"+15550100123|1298|3\n+15550100124|1298|4", "+15550100123 1298 3, +15550100124 1298 4"},
        {"Day|word|L|F\n1298|atlas|3|4", "L 1298 3, F 1298 4"},
        {"900000000000000001|2025-01-07 09:57:20.382000|Si|Wordle|1298|5/6\n"
         "900000000000000002|2025-01-07 09:58:00.000000|Ada|Wordle|1298|4/6",
         "Si 1298 5, Ada 1298 4"},
        {"Day|Player 1|Player 2\n1298|3|4", "Player 1 1298 3, Player 2 1298 4"},
        {"Date|Max|Nick|Bo score\n2025-01-07|3|4|5", "Max 1298 3, Nick 1298 4, Bo score 1298 5"},
        {"Date|Bo guesses|Bo score\n2025-01-07|3|4", "Bo guesses 1298 3"},
        {"First name|Last name|Puzzle|Score\nAda|King|1298|3\nAda|Byron|1298|4",
         "Ada King 1298 3, Ada Byron 1298 4"},
        {"user|name|puzzle|score|hard\nU1|Sam|1298|3|WAHR\nU2|Sam|1298|4|FALSCH\nU3||1298|5|\n"
         "U4|'=1+1|1298|6|",
         "Sam 1298 3*, Sam (2) 1298 4, U3 1298 5, =1+1 1298 6"},
        {"author_id|name|puzzle|score\n9E+17|Ada|1298|3\n9E+17|Mei|1298|4",
         "Ada 1298 3, Mei 1298 4"},
    };
    check_all(EXAMPLES, COUNT(EXAMPLES));
}

static void dates_are_read_in_their_usual_spellings(void **state)
{
    (void)state;
    static const char *const DATES[] = {
        "2025-01-17",
        "2025-01-17T23:31:16.175-05:00",
        "2025-01-17 09:10:00 +0100",
        "2025/1/17",
        "17.01.25",
        "17-01-2025 9:10",
        "1/17/2025 9:10:11 PM",
        "17 Jan 2025",
        "17-Jan-25",
        "Friday, January 17th, 2025",
        "Fri Jan 17 09:10:11 UTC 2025",
        "2025年1月17日",
        "45674.75",
        "Fri Jan 17 2025 09:10:11 GMT+0100 (Central European Standard Time)",
        "ven. 17/01/2025",
        "20250117",
        "1737100000000",
        "１７/１/２０２５"};
    for (size_t i = 0; i < COUNT(DATES); i++) {
        const int *days = (struct cell[])
        {
            cell_read(DATES[i])
            } -> date.days;
        print_message("%s\n", DATES[i]);
        assert_int_equal(days[days[DAY_FIRST] < 0], 1308);
    }
    assert_int_equal(cell_read("mar 7 ene 2025").date.form, DATE_NONE);
    assert_int_equal(cell_read("17 Jan").date.form, DATE_YEARLESS);
}

static void check_question(const char *table, enum import_question question, const char *answer,
                           const char *scores)
{
    struct findings *findings = read_table(table);
    assert_int_equal(findings->question, question);
    findings_free(findings);
    check_scores(read_answering(table, question, answer), scores, 0);
}

static void day_and_month_are_told_apart_over_the_whole_file(void **state)
{
    (void)state;
    static const struct example EXAMPLES[] = {
        {"Date|Ada\n07/01/2025|5\n13/01/2025|", "Ada 1298 5"},
        {"Date|Ada\n01/07/2025|5\n01/13/2025|4", "Ada 1298 5, Ada 1304 4"},
        {"Date|Puzzle|Ada\n01/07/2025|1298|5\n01/08/2025||4", "Ada 1298 5, Ada 1299 4"},
        {"Date|Ada\n04/04/2025|5", "Ada 1385 5"},
        {"Date|Ada\n12/11/2026|5\n12/01/2026|4", "Ada 1668 4, Ada 1972 5"}, /* or in the future */
    };
    check_all(EXAMPLES, COUNT(EXAMPLES));
    check_question("Date|Ada\n07/01/2025|5", IMPORT_DATES, "dmy", "Ada 1298 5");
    check_question("Date|Ada\n07/01/2025|5", IMPORT_DATES, "mdy", "Ada 1473 5");
    struct findings *mixed = read_table("Date|Ada\n07/01/2025|5\n13/01/2025|4\n01/14/2025|3");
    assert_int_equal(mixed->question, IMPORT_DATES);
    findings_free(mixed);
}

static void a_short_year_may_come_first(void **state)
{
    (void)state;
    static const struct example EXAMPLES[] = {
        {"Date|Ada\n25/01/07|5\n25/01/24|4", "Ada 1298 5, Ada 1315 4"},
        {"Date|Ada\n25-1-7|5", "Ada 1298 5"},
        {"Date|Ada\n25-01-24|4\n25-01-31|3", "Ada 1315 4, Ada 1322 3"}, /* 2031 is to come */
        {"Date|Ada\n24/01/25|4\n31/01/25|3", "Ada 1315 4, Ada 1322 3"},
        {"Date|Ada\n07/01/25|5\n24/01/25|4", "Ada 1298 5, Ada 1315 4"},
        {"Date|Ada\n25/01/25|4", "Ada 1316 4"},
        {"Date|Puzzle|Ada\n25/01/23|1314|5\n25/01/24||4", "Ada 1314 5, Ada 1315 4"},
        {"Name|25/01/07|25/01/08\nAda|5|3\nMei|X", THREE},
        {"Date|Who|Score\n25.01.07|Ada|5\n25.01.07|Mei|X\n25.01.08|Ada|3", THREE},
    };
    check_all(EXAMPLES, COUNT(EXAMPLES));
    check_question("Date|Ada\n25/01/24|4", IMPORT_DATES, "ymd", "Ada 1315 4");
    check_question("Date|Ada\n25/01/24|4", IMPORT_DATES, "dmy", "Ada 950 4");
    struct findings *asked = read_table("Date|Ada\n25/01/24|4");
    assert_int_equal(asked->orders, 1U << DAY_FIRST | 1U << YEAR_FIRST);
    findings_free(asked);
}

static void a_surname_may_be_a_headings_word(void **state)
{
    (void)state;
    static const struct example EXAMPLES[] = {
        {"Date|Tom Best|Ann Day|Best|Day\n2025-01-07|3|4|3|1", "Tom Best 1298 3, Ann Day 1298 4"},
        {"Day|Tom Low|Tom Winslow|Tom Li\n1298|3|4|5",
         "Tom Low 1298 3, Tom Winslow 1298 4, Tom Li 1298 5"},
        {"Name|1298|1299\nTom Best|3\nAnn Day|4\nBest|3", "Tom Best 1298 3, Ann Day 1298 4"},
        {"Date|League Day|Ada|Mei|Ada Best|Today's Best|Group low|Rolling "
         "average\n45664|1|5|X|5|5|5|6\n45665|2|3||3|3|3|5",
         THREE},
        {"Date|Bo guesses|Bo best\n2025-01-07|4|3", "Bo guesses 1298 4"},
    };
    check_all(EXAMPLES, COUNT(EXAMPLES));
}

static void what_may_be_another_game_or_channel_is_asked_about(void **state)
{
    (void)state;
    check_question("Date|Ada|Mei\n2025-01-07|0|2", IMPORT_GAME, "connections",
                   "Ada connections 1298 0, Mei connections 1298 2");
    check_question("date|name|score\n2025-01-07|Ada|0:41", IMPORT_GAME, "mini", "Ada mini 1298 41");
    check_question("Office Strands league\nDate|Ada\n2025-01-07|2", IMPORT_GAME, "wordle",
                   "Ada 1298 2");
    check_question("channel|name|puzzle|score\nC1|Ada|1298|3\nC2|Mei|1298|4", IMPORT_CHANNEL, "C2",
                   "Mei 1298 4");
}

static void points_do_not_pass_for_guesses(void **state)
{
    (void)state;
    struct findings *places =
        read_table("Day|A|B|C|D\n1298|1|1|3|4\n1299|2|1|2|2\n1300|1|1|1|4\n1301|1|3|1|3");
    assert_int_equal(places->question, IMPORT_GAME);
    findings_free(places);
    check_scores(
        read_table("Points\nDate|Ada|Mei\n45664|2|0\nGuesses\nDate|Ada|Mei\n45664|5|X\n45665|3"),
        THREE, 1);
}

static void a_row_is_given_no_day_unless_days_are_merged(void **state)
{
    (void)state;
    check_scores(
        read_table("Date|Player|Score\n45664|Ada|5\n45664|Mei|X\n|Bo|4\n|Al|4\n45665|Ada|3"), THREE,
        2);
    check_scores(read_table("Date|Player|Score\n45664|Ada|5\n|Mei|X\n45665|Ada|3\n\n|Mei|7"), THREE,
                 1);
}

static void a_table_that_could_be_misread_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *table;
        enum trouble trouble;
    } CASES[] = {
        {"", TROUBLE_EMPTY},
        {"name|puzzle|score", TROUBLE_NO_SCORES},
        {"Lowest score wins.", TROUBLE_NO_SCORES},
        {"name|score\nAda|4\nMei|3", TROUBLE_NO_DAYS},
        {"Hole|Ada|Mei\n1|4|3\n2|5|5", TROUBLE_NO_DAYS},
        {"Date|Ada|Mei\n7 Jan|4|3\n8 Jan|5|5", TROUBLE_NO_YEAR},
        {"Name|1/7|1/8\nAda|4|3", TROUBLE_NO_YEAR},
        {"Date|Score|Greens|Mood\n2025-01-07|4|2|glad\n2025-01-08|3|1|glad", TROUBLE_NO_PLAYERS},
        {"date|name|points\n2025-01-07|Ada|3", TROUBLE_NOT_GUESSES},
        {"date|name|score\n2025-01-07|Ada|300\n2025-01-07|Mei|150", TROUBLE_NOT_GUESSES},
        {"Date|Ada|Mei\n2025-01-07|-1|+1\n2025-01-08|0|2", TROUBLE_AGAINST_PAR},
        {"1298|Ada|4|3\n1298|Mei|5|2", TROUBLE_WHICH_SCORE},
        {"Points\nDate|Ada|Mei\n2025-01-07|3|5", TROUBLE_POINTS},
        {"Wordle|Ada|Mei\n999|4|3\n1|000|3|4", TROUBLE_SPLIT_NUMBER},
        {"name|puzzle|score\nAda|1|298|4", TROUBLE_SPLIT_NUMBER},
        {"Date|Ada|Mei||Date|Ada|Bo\n45664|4|3||45700|5|6", TROUBLE_SIDE_BY_SIDE},
        {"puzzle|name|score\n2001|Ada|4", TROUBLE_ALL_SKIPPED},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        struct findings *findings = read_table(CASES[i].table);
        print_message("%s\n--\n", CASES[i].table);
        assert_int_equal(findings->trouble, CASES[i].trouble);
        findings_free(findings);
    }
}

static void each_skipped_row_has_its_line_and_reason(void **state)
{
    (void)state;
    struct findings *findings = read_table(
        "name|puzzle|game|score\nAda|1298|wordle|4\nAda|1298|wordle|4\nAda|1298|wordle|3\n"
        "|1298|wordle|3\nMei||wordle|3\nMei|1.3|wordle|3\nMei|2001|wordle|3\nMei|1298|wordle|3.5\n"
        "Mei|1298|Quordle|3");
    static const enum import_skip REASONS[] = {SKIP_REPEAT,    SKIP_SECOND,      SKIP_NO_PLAYER,
                                               SKIP_NO_DAY,    SKIP_BAD_DAY,     SKIP_FUTURE,
                                               SKIP_BAD_SCORE, SKIP_UNKNOWN_GAME};
    for (size_t i = 0; i < COUNT(REASONS); i++) {
        assert_int_equal(findings->skipped[REASONS[i]].places[0].line, 3 + i);
    }
    assert_int_equal(findings->roster.count, 1);
    check_scores(findings, "Ada 1298 4", COUNT(REASONS));
}

static void whatsapp_is_read_in_any_language(void **state)
{
    (void)state;
    static const char *const STAMPS[] = {"07/01/2025, 09:10 - ",
                                         "1/7/25, 9:10\u202FAM - ",
                                         "7/1/25 9:10 a. m. - ",
                                         "\u200E[1/7/25, 8:31:44\u202FAM] ",
                                         "[7.1.2025 klo 14.08.18] ~\u202F",
                                         "07.01.25, 09:10:11: ",
                                         "2025-01-07, 9:10 p.m. - ",
                                         "2025. 1. 7. 오전 9:10 - ",
                                         "[09:10, 07/01/2025] ",
                                         "٧/١/٢٠٢٥، ٩:١٠ ص - "};
    for (size_t i = 0; i < COUNT(STAMPS); i++) {
        struct buffer chat = {0};
        const char *stamp = STAMPS[i];
        buffer_printf(&chat,
                      "%sAda created group \"Words\"\n%sAda: Wordle 1,298 2/6*\n\n" ROW WIN
                      " <This message was edited>\r\n%sMei: 2/6 & lucky\n%sAda added Bo\n"
                      "Wordle 1,298 3/6\n%s+44 7700 900123: Phew\nWordle 1.200 1/6\n" WIN "\n"
                      "%sMei: Wordle 1,298 3/6\n" ROW WIN,
                      stamp, stamp, stamp, stamp, stamp, stamp);
        print_message("%s\n", stamp);
        struct findings *findings = read_table(chat.bytes);
        assert_int_equal(findings->skipped[SKIP_BAD_GRID].places[0].line, 12);
        check_scores(findings, "+44 7700 900123 1200 1, Ada 1298 2*", 1);
        buffer_release(&chat);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_tables_are_found_by_headings_or_values),
        cmocka_unit_test(wide_tables_go_either_way),
        cmocka_unit_test(games_names_and_flags_are_told_apart),
        cmocka_unit_test(dates_are_read_in_their_usual_spellings),
        cmocka_unit_test(day_and_month_are_told_apart_over_the_whole_file),
        cmocka_unit_test(a_short_year_may_come_first),
        cmocka_unit_test(a_surname_may_be_a_headings_word),
        cmocka_unit_test(what_may_be_another_game_or_channel_is_asked_about),
        cmocka_unit_test(points_do_not_pass_for_guesses),
        cmocka_unit_test(a_row_is_given_no_day_unless_days_are_merged),
        cmocka_unit_test(a_table_that_could_be_misread_is_refused),
        cmocka_unit_test(each_skipped_row_has_its_line_and_reason),
        cmocka_unit_test(whatsapp_is_read_in_any_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
