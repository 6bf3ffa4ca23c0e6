/*
 * What a message holds is written as "1499 3, 1500 X* mismatch": each share's puzzle, score, hard
 * mode and flaw. The cases here and in share_cases.jsonl are model-labelled.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "core/shares/share.h"
#include "test/unit/support.h"

#define MISS "⬛🟨⬛⬛🟩"
#define WIN "🟩🟩🟩🟩🟩"
#define CLIPPED "🟩🟩🟩🟩"
#define HEADER "Wordle 1,500 2/6"
#define GRID "\n\n" MISS "\n" WIN
#define GRID_3 "\n" MISS "\n" MISS "\n" WIN
#define FIVE_MISSES "\n" MISS "\n" MISS "\n" MISS "\n" MISS "\n" MISS
#define SHARE HEADER GRID

enum {
    TEXT_MAX = 2048
};

static const char score_signs[] = "0123456X";

struct text {
    char bytes[TEXT_MAX];
    size_t length;
};

struct example {
    const char *text;
    const char *shares;
};

__attribute__((format(printf, 2, 3))) static void append(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int added = vsnprintf(text->bytes + text->length, TEXT_MAX - text->length, format, arguments);
    va_end(arguments);
    assert_in_range(added, 0, TEXT_MAX - text->length - 1);
    text->length += (size_t)added;
}

static void describe(const struct share *share, void *context)
{
    static const char *const flaws[] = {[SHARE_SOUND] = "",
                                        [SHARE_ARCHIVE] = " archive",
                                        [SHARE_GRID_MISMATCH] = " mismatch",
                                        [SHARE_REMARK] = " remark"};
    struct text *found = context;
    append(found, "%s%d %c%s%s", found->length > 0 ? ", " : "", share->puzzle,
           score_signs[share->score], share->hard ? "*" : "", flaws[share->flaw]);
}

/* Scans a copy with no terminator, so that AddressSanitizer sees any read past its end. */
static bool holds(const char *text, size_t length, const char *shares)
{
    struct text found = {0};
    char *copy = malloc(length > 0 ? length : 1);
    memcpy(copy, text, length);
    share_scan(copy, length, describe, &found);
    free(copy);
    if (strcmp(found.bytes, shares) != 0) {
        print_error("found \"%s\", not \"%s\", in:\n%.300s\n", found.bytes, shares, text);
        return false;
    }
    return true;
}

static void check(const struct example *examples, size_t count)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        wrong += !holds(examples[i].text, strlen(examples[i].text), examples[i].shares);
    }
    assert_int_equal(wrong, 0);
}

static void keep_grid(const struct share *share, void *grid)
{
    *(struct grid *)grid = share->grid;
}

static void test_a_grid_that_agrees_is_kept(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {SHARE, "0100222222"},
        {HEADER "\n⬜🟦⬜⬜🟧\n🟧🟧🟧🟧🟧", "0100222222"},
        {HEADER "\n⚫🟡⚪🔵🟢\n🟢🟢🟢🟢🟢", "0101222222"},
        {HEADER " " MISS CLIPPED, "0100222222"},
        {HEADER "\nouch " MISS "\nphew " WIN "\n\n\n" MISS, "0100222222"},
        {"Wordle 1,500 X/6" FIVE_MISSES "\n🟩🟩🟩🟩⬛", "010020100201002010020100222220"},
        {"Wordle 1,500 X/6" FIVE_MISSES FIVE_MISSES, ""},
        {HEADER GRID_3, ""},
        {HEADER, ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct grid grid = {"none found"};
        share_scan(cases[i][0], strlen(cases[i][0]), keep_grid, &grid);
        assert_string_equal(grid.digits, cases[i][1]);
    }
}

static void test_whole_messages(void **state)
{
    (void)state;
    FILE *file = fopen("test/unit/share_cases.jsonl", "r");
    assert_non_null(file);
    size_t count = 0;
    json_t *line = NULL;
    while ((line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)) != NULL) {
        struct example example;
        assert_int_equal(
            json_unpack(line, "{s:s, s:s}", "text", &example.text, "shares", &example.shares), 0);
        check(&example, 1);
        json_decref(line);
        count++;
    }
    assert_true(feof(file));
    assert_true(count > 0);
    fclose(file);
}

static void test_numbers_and_scores(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"Wordle 0 2/6", "0 2"},
        {"Wordle 999,999 x/6", "999999 X"},
        {"WORDLE#1500\t2/6", "1500 2"},
        {"Wordle ١٬٥٠٠ 2/6", "1500 2"},
        {"\uFEFFWordle \u200E1,500\u200E 2/6", "1500 2"},
        {"Wordle 1,500🎉2/6", "1500 2"},
        {"Wordle 1,500 👩🏽‍🚀 🇬🇧 ❤️ 1️⃣ 🟩 2/6", "1500 2"},
        {"Wordle 1,500 :+1::skin-tone-3: :100: 2/6", "1500 2"},
        {"Wordle 1,000,000 2/6", ""},
        {"Wordle 1000000 2/6", ""},
        {"Wordle 4294968796 2/6", ""},
        {"Wordle 18446744073709553116 2/6", ""},
        {"Wordle 1,50 2/6" GRID, ""},
        {"Wordle 1 50 2/6" GRID, ""},
        {"Wordle 1,5000 2/6" GRID, ""},
        {"Wordle 1500,000 2/6" GRID, ""},
        {"Wordle -1500 2/6" GRID, ""},
        {"Wordle 15002/6" GRID, ""},
        {"Wordle 1,500 12/6" GRID, ""},
        {"Wordle 1,500 2/60" GRID, ""},
        {"Wordle 1,500 2/06" GRID, ""},
        {"Wordle 1,500 2/5" GRID, ""},
        {"Wordle 1,500 2/6/2025" GRID, ""},
        {"Wordle 1,500 2/6.5" GRID, ""},
        {"Wordle 1,500 in 2/6" GRID, ""},
        {"Wordle\n1,500 2/6" GRID, ""},
    };
    check(examples, COUNT(examples));
}

static void test_markup(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"~" HEADER "~", "1500 2"},
        {"`" HEADER "*`", "1500 2*"},
        {"_*" HEADER "*_", "1500 2"},
        {"*_" HEADER "*_*", "1500 2*"},
        {"**" HEADER "**", "1500 2"},
        {"*Wordle* 1,500 2/6*", "1500 2*"},
        {"Wordle *1,500* *2/6*", "1500 2"},
        {"*wow!* " HEADER "*" GRID, "1500 2*"},
        {"*wow " HEADER "*" GRID, "1500 2"},
        {"*wow\n" HEADER "*", "1500 2*"},
        {"* " HEADER "*" GRID, "1500 2*"},
        {"5*3 " HEADER "*" GRID, "1500 2*"},
        {"<https://example.com|" HEADER ">", "1500 2"},
        {"<#C1|wordle> 1,500 2/6", "1500 2"},
        {"Wordle <tel:1500|1.500> 2/6", "1500 2"},
        {"<@U1> <!here> &lt;3 " SHARE " <https://example.com/?a=1&amp;b=2>", "1500 2"},
        {"<@U1|wordle> 1,500 2/6" GRID, ""},
        {"<https://example.com/wordle> 1,500 2/6" GRID, ""},
        {"< " SHARE, "1500 2"},
        {"Wordle 1,500 1/6 at 9:15:large_green_square:🟩🟩🟩🟩", "1500 1"},
    };
    check(examples, COUNT(examples));
}

static void test_quotations(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"&gt;" SHARE, ""},
        {"  &gt; " SHARE, ""},
        {"&gt;&gt;&gt; look\n" SHARE, ""},
        {SHARE "\n&gt;&gt;&gt;\nWordle 1,500 3/6" GRID_3, "1500 2"},
        {"&gt; look\r\n" SHARE, "1500 2"},
        {"me &gt; you " SHARE, "1500 2"},
        {"&amp;gt; " SHARE, "1500 2"},
        {HEADER "\n&gt; " WIN, "1500 2"},
    };
    check(examples, COUNT(examples));
}

static void test_names_and_archives(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"S" SHARE, ""},
        {"É" SHARE, ""},
        {"Anti-" SHARE, ""},
        {"not_" SHARE, ""},
        {"6" SHARE, ""},
        {"lol *NOT* #" SHARE, ""},
        {"Wordle2 150 2/6" GRID, ""},
        {"Wordles 1,500 2/6" GRID, ""},
        {"believe it or not, " SHARE, "1500 2"},
        {"why not\n" SHARE, "1500 2"},
        {"I cannot " SHARE, "1500 2"},
        {"今日の" SHARE, "1500 2"},
        {"Archive July 27, 2025 " SHARE, "1500 2 archive"},
        {"Archive July 27, 2025" SHARE, "1500 2 archive"},
        {"old one: *archive 27 July 2025*\r\n\r\n#" SHARE, "1500 2 archive"},
        {"Archive\n" HEADER, "1500 2 archive"},
        {"Archive 2025-07-27\n" HEADER GRID_3 "\n" SHARE, "1500 2 archive, 1500 2"},
        {"archive this channel\n" SHARE, "1500 2"},
        {"one for the archive\n" SHARE, "1500 2"},
        {"Archive July 27, 2025\nwas hard, but today:\n" SHARE, "1500 2"},
    };
    check(examples, COUNT(examples));
}

static void test_grids_that_contradict(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {HEADER "\n" WIN, "1500 2 mismatch"},
        {HEADER "\n" MISS, "1500 2 mismatch"},
        {HEADER "\n" WIN "\n" WIN, "1500 2 mismatch"},
        {HEADER "\n" WIN "\n" MISS, "1500 2 mismatch"},
        {HEADER MISS MISS WIN, "1500 2 mismatch"},
        {HEADER "\n\n" MISS "\n\n" MISS "\n\n" WIN, "1500 2 mismatch"},
        {HEADER "\n⬛🟨⬛⬛\n🟩🟩🟩🟩", "1500 2 mismatch"},
        {HEADER "\n" MISS "⬛\n" WIN "🟩", "1500 2 mismatch"},
        {HEADER "\n🟪🟨⬛⬛🟥\n" WIN, "1500 2 mismatch"},
        {HEADER "\nso lucky" GRID_3, "1500 2 mismatch"},
        {HEADER " should have been 1/6" GRID_3, "1500 2 mismatch"},
        {HEADER "\nSLATE " MISS "\nCRANE " MISS "\nQUITE " WIN, "1500 2 mismatch"},
        {"ha " HEADER GRID_3, "1500 2 mismatch"},
        {"Wordle 1,500 X/6" FIVE_MISSES, "1500 X mismatch"},
        {"Wordle 1,500 X/6" FIVE_MISSES "\n" WIN, "1500 X mismatch"},
        {"Wordle 1,500 X/6" FIVE_MISSES "\n" MISS "\n" WIN, "1500 X mismatch"},
        {HEADER "\n" MISS "\nLingo 412 1/6\n" WIN, "1500 2 mismatch"},
    };
    check(examples, COUNT(examples));
}

static void test_grids_among_other_things(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {HEADER "\nall those 🟨 hurt\n" MISS " one 🟩\nthen:\n" WIN " 🟩", "1500 2"},
        {HEADER " dreaming of " WIN GRID, "1500 2"},
        {"ha " HEADER "\nSLATE " MISS "\nQUITE " WIN, "1500 2"},
        {"ha " HEADER " phew " MISS " 212 left " WIN, "1500 2"},
        {"ha " HEADER "\n" MISS " guess #10, 12 3/6\n" WIN, "1500 2"},
        {"ha " HEADER "\nshould have been 1/6" GRID, "1500 2"},
        {SHARE "\n" MISS, "1500 2"},
        {HEADER MISS WIN WIN, "1500 2"},
        {SHARE "🟪🟪🟪🟪", "1500 2"},
        {SHARE " Quordle\n" MISS " " MISS "\n" WIN " " WIN, "1500 2"},
        {HEADER "\n" MISS "🟢\n" WIN "⚪", "1500 2"},
        {HEADER "\nStrands #512\n🔵🔵🔵🟡\n🔵🔵🔵", "1500 2"},
        {SHARE "\nat last " WIN "!", "1500 2"},
        {SHARE "\n\n" WIN, "1500 2"},
        {SHARE "\nand this one" GRID_3, "1500 2"},
        {SHARE " Lingo 412 1/6 " WIN, "1500 2"},
        {SHARE " Lingo 412 3/6" GRID_3, "1500 2"},
        {HEADER "\n🟩", "1500 2"},
        {HEADER "\nwanted " WIN " sooner", "1500 2"},
        {HEADER "\nConnections\n🟩🟩🟩🟩\n🟪🟪🟪🟪", "1500 2"},
        {HEADER "\nLingo 3/6" GRID_3, "1500 2"},
        {HEADER "\nLingo 412" GRID_3, "1500 2"},
        {HEADER "\nNot Wordle 1500 3/6" GRID_3, "1500 2"},
        {"Wordle 1,499 4/6\n" SHARE, "1499 4, 1500 2"},
        {HEADER MISS WIN HEADER MISS WIN, "1500 2, 1500 2"},
        {"who got " HEADER "?\n#Worldle #1500 2/6" GRID, ""},
        {"who got " HEADER "?\nWordle Unlimited 2/6" GRID, ""},
        {"who got " HEADER "? I had Wordle 1,500 3/6" GRID_3, "1500 3"},
        {"who got " HEADER " 🟩", ""},
        {HEADER " is what I need", "1500 2 remark"},
        {"hello\n*" HEADER "* 😅\n" SHARE, "1500 2 remark, 1500 2"},
        {"Archive\n" HEADER " ugh", ""},
        {"&gt; " HEADER " ugh", ""},
        {"Wordle 1,500\n2/6 ugh", ""},
        {"I need " HEADER, ""},
    };
    check(examples, COUNT(examples));
}

static void test_damaged_pastes(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"ha " HEADER "\n" MISS "\n" CLIPPED, "1500 2"},
        {"ha " HEADER " " MISS " " CLIPPED " phew", "1500 2"},
        {"ha " HEADER MISS CLIPPED "Wordle 1,501 1/6\n🟠🟠🟠🟠", "1500 2, 1501 1"},
        {"ha " HEADER "\n" MISS "\n" CLIPPED "\nConnections\n" CLIPPED, "1500 2"},
        {HEADER "\n" CLIPPED, "1500 2 mismatch"},
        {HEADER "\n" MISS "\n🟩🟩🟨🟩", "1500 2 mismatch"},
        {HEADER "\n" MISS "\n🟩🟩🟩", "1500 2 mismatch"},
        {HEADER "\n" MISS "\n" CLIPPED "\n" WIN, "1500 2 mismatch"},
        {HEADER "\n" MISS "\n" MISS "\n" CLIPPED, "1500 2 mismatch"},
        {"Wordle 1,500 X/6" FIVE_MISSES "\n" CLIPPED, "1500 X mismatch"},
        {"who got Wordle 1,500 1/6\nConnections\n" CLIPPED, ""},
        {"Wordle 1,500\n2/6*" GRID, "1500 2*"},
        {"Wordle 1,500 🎉 \r\n\r\n 2/6" GRID, "1500 2"},
        {"Wordle 1,500\n2/6" GRID_3, "1500 2 mismatch"},
        {"Wordle 1,500\n2/6", ""},
        {"Wordle 1,500\nLingo 2/6" GRID, ""},
        {"Tango #88 1:07" SHARE, "1500 2"},
        {"Puzzle 778" SHARE, "1500 2"},
        {"Wordle 1,499 4/6" SHARE, "1499 4 remark, 1500 2"},
        {"(100%)" SHARE, "1500 2"},
        {"Tango #88 1:07" HEADER, ""},
        {"Pips #40 Easy" SHARE, ""},
    };
    check(examples, COUNT(examples));
}

static uint64_t pick(uint64_t *seed, uint64_t choices)
{
    return (uint64_t)seeded_below(seed, (int)choices);
}

static void append_grid(struct text *text, uint64_t *seed, size_t rows, bool won)
{
    static const char *const palettes[][3] = {
        {"🟩", "🟨", "⬛"},
        {"🟧", "🟦", "⬜\uFE0F"},
        {"🟢", "🟡", "⚫\uFE0F"},
        {"🟠", "🔵", "⚪"},
        {":large_green_circle:", ":large_yellow_circle:", ":white_circle:"},
        {":large_orange_circle:", ":large_blue_circle:", ":black_circle:"},
        {":large_green_square:", ":large_yellow_square:", ":white_large_square:"},
        {":large_orange_square:", ":large_blue_square:", ":black_large_square:\uFE0F"},
    };
    static const char *const breaks[] = {"\n", "\r\n", "\n\n", "\r\n\r\n",
                                         " ",  "",     "\r",   " 12 left :eyes:\n"};
    const char *const *palette = palettes[pick(seed, COUNT(palettes))];
    const char *line_break = breaks[pick(seed, COUNT(breaks))];
    for (size_t row = 1; row <= rows; row++) {
        append(text, "%s", line_break);
        uint64_t never_hit = pick(seed, 5);
        for (size_t column = 0; column < 5; column++) {
            uint64_t colour = column == never_hit ? 1 + pick(seed, 2) : pick(seed, 3);
            append(text, "%s", palette[won && row == rows ? 0 : colour]);
        }
    }
}

static void test_generated_combinations(void **state)
{
    (void)state;
    static const char *const separators[] = {
        "",       ",",      ".",      "'",      "\u2019", " ",      "\u00A0", "\u1680",
        "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
        "\u2008", "\u2009", "\u200A", "\u200B", "\u202F", "\u205F", "\u3000"};
    static const char *const marks[] = {"", "*", "_", "~", "`"};
    static const char *const emoji[] = {"", " :tada:", " 🎉", "✨"};
    static const char *const neighbours[] = {
        "",
        "phew 🟨 that was <https://example.com|close>",
        "&gt; Wordle 1,500 1/6\n&gt; " WIN,
        "Connections\nPuzzle #778\n🟩🟩🟩🟩\n🟪🟦🟪🟪",
        "Wördl 1500 3/6" GRID_3,
        "Not " SHARE,
        "WordleBot\nSkill 83/99",
    };
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        int puzzle = 1000 + (int)pick(&seed, 9000);
        size_t score = 1 + pick(&seed, SCORE_FAILED);
        const char *hard = pick(&seed, 2) ? "*" : "";
        const char *mark = marks[pick(&seed, COUNT(marks))];
        bool honest = pick(&seed, 2);
        size_t shown = honest ? score : 1 + (score + pick(&seed, 6)) % SCORE_FAILED;

        struct text text = {0};
        append(&text, "%s\n%sWordle ", neighbours[pick(&seed, COUNT(neighbours))], mark);
        append(&text, "%d%s%03d", puzzle / 1000, separators[pick(&seed, COUNT(separators))],
               puzzle % 1000);
        append(&text, "%s %c/6%s%s", emoji[pick(&seed, COUNT(emoji))], score_signs[score], hard,
               mark);
        append_grid(&text, &seed, shown == SCORE_FAILED ? 6 : shown, shown != SCORE_FAILED);
        append(&text, "\n%s", neighbours[pick(&seed, COUNT(neighbours))]);

        struct text shares = {0};
        append(&shares, "%d %c%s%s", puzzle, score_signs[score], hard, honest ? "" : " mismatch");
        assert_true(holds(text.bytes, text.length, shares.bytes));
    }
}

static void test_any_bytes(void **state)
{
    (void)state;
    static const char text[] = "\0\xFF\xC0\x8A\xF0\x9F\n" SHARE "\xE2\xAC";
    assert_true(holds(text, sizeof text - 1, "1500 2"));
    assert_true(holds("", 0, ""));
    for (size_t length = 0; length < strlen(HEADER); length++) {
        assert_true(holds(HEADER, length, ""));
    }
}

/* Each of these would take a parser that rereads its input hours. */
static void test_share_after_a_megabyte_of_near_misses(void **state)
{
    (void)state;
    static const char *const fillers[] = {
        "<",        "<a|",  ":a",     "*",           "\u200B",          "a-",      "9",
        "Archive ", "🟩", "&gt;\n", "Wordle 1,5 ", "a Wordle 1 2/6 ", "Wordle 🎉"};
    enum {
        SIZE = 1 << 20
    };
    char *text = malloc(SIZE + TEXT_MAX);
    for (size_t i = 0; i < COUNT(fillers); i++) {
        char *end = text;
        while (end < text + SIZE) {
            end = stpcpy(end, fillers[i]);
        }
        end = stpcpy(end, " and so\n" SHARE);
        assert_true(holds(text, (size_t)(end - text), "1500 2"));
    }
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_whole_messages),
        cmocka_unit_test(test_a_grid_that_agrees_is_kept),
        cmocka_unit_test(test_numbers_and_scores),
        cmocka_unit_test(test_markup),
        cmocka_unit_test(test_quotations),
        cmocka_unit_test(test_names_and_archives),
        cmocka_unit_test(test_grids_that_contradict),
        cmocka_unit_test(test_grids_among_other_things),
        cmocka_unit_test(test_damaged_pastes),
        cmocka_unit_test(test_generated_combinations),
        cmocka_unit_test(test_any_bytes),
        cmocka_unit_test(test_share_after_a_megabyte_of_near_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
