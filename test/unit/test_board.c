#include "server/slack/board_drawing.h"

#include <string.h>

#include "test/unit/support.h"

static struct arena arena;

static int release_arena(void **state)
{
    (void)state;
    arena_release(&arena);
    return 0;
}

/* Player N has N points and place N, or the place `tie_from` up to row `tie_to`. */
static struct board field_of(int count, int tie_from, int tie_to)
{
    struct board board = {.arena = &arena, .title = "League", .subtitle = "so far"};
    board_add_column(&board, "Player", CELL_PLAYERS, "#");
    board_add_column(&board, "Points", CELL_NUMBER, "# point(s)");
    for (int i = 1; i <= count; i++) {
        board_add_row(&board, i > tie_from && i <= tie_to ? tie_from : i);
        board_add_player(&board, board_printf(&board, "U%d", i), board_printf(&board, "p%d", i));
        board_add_number(&board, i);
    }
    return board;
}

static json_t *posted(const struct board *board)
{
    struct message message = {0};
    board_answer(&message, board, NULL);
    return message_finish_pages(&message);
}

static const json_t *rows_of(const json_t *holder)
{
    const json_t *blocks = json_object_get(holder, "blocks");
    const json_t *rows = NULL;
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        if (json_text_is(json_array_get(blocks, i), "type", "table")) {
            assert_null(rows);
            rows = json_object_get(json_array_get(blocks, i), "rows");
        }
    }
    return rows;
}

static void assert_row(const json_t *rows, size_t index, const char *expected)
{
    struct buffer text = {0};
    const json_t *row = json_array_get(rows, index);
    for (size_t i = 0; i < json_array_size(row); i++) {
        const char *raw = json_text_at(json_array_get(row, i), "text");
        buffer_printf(&text, "%s%s", i > 0 ? "|" : "", raw != NULL ? raw : "(rich)");
    }
    assert_string_equal(buffer_text(&text), expected);
    buffer_release(&text);
}

static void a_post_has_a_table_and_its_lines_as_text(void **state)
{
    (void)state;
    struct board board = field_of(2, 0, 0);
    board_add_row(&board, 0)->heading = "Yet to play";
    board_add_player(&board, "U3", "<!here> & co");
    json_t *pages = posted(&board);
    const json_t *page = json_array_get(pages, 0);
    assert_string_equal(json_text_at(page, "text"),
                        "League so far\n1. p1 · 1 point\n2. p2 · 2 points\n"
                        "Yet to play\n&lt;!here&gt; &amp; co");
    assert_int_equal(json_array_size(json_object_get(page, "blocks")), 2);
    assert_row(rows_of(page), 0, "Place|Player|Points");
    assert_row(rows_of(page), 2, "2|p2|2");
    assert_row(rows_of(page), 3, "–|Yet to play|–");
    assert_row(rows_of(page), 4, "–|(rich)|–");
    assert_int_equal(json_array_size(json_object_get(page, MESSAGE_CONCERNS)), 3);
    json_decref(pages);
}

static void the_channel_gets_twenty_rows_or_a_few_more_to_finish_a_tie(void **state)
{
    (void)state;
    static const int CASES[][3] = {{0, 0, 20}, {19, 23, 23}, {20, 25, 25}, {20, 26, 20}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct board board = field_of(30, CASES[i][0], CASES[i][1]);
        json_t *pages = posted(&board);
        assert_int_equal(json_array_size(rows_of(json_array_get(pages, 0))), 1 + CASES[i][2]);
        assert_int_equal(json_array_size(rows_of(json_array_get(pages, 1))), 1 + 30 - CASES[i][2]);
        json_decref(pages);
    }
}

static void a_second_table_or_one_too_large_stays_lines(void **state)
{
    (void)state;
    struct board board = field_of(500, 0, 0);
    struct board small = field_of(1, 0, 0);
    struct message message = {0};
    board_answer(&message, &board, NULL);
    board_answer(&message, &small, NULL);
    json_t *pages = message_finish_pages(&message);
    assert_int_equal(json_array_size(rows_of(json_array_get(pages, 0))), 21);
    size_t last = json_array_size(pages) - 1;
    assert_null(rows_of(json_array_get(pages, last)));
    assert_non_null(strstr(json_text_at(json_array_get(pages, last), "text"), "500. p500"));
    json_decref(pages);
}

static void a_table_has_the_latest_holes_with_their_marks(void **state)
{
    (void)state;
    struct board board = {.arena = &arena, .title = "Round"};
    for (int hole = 1; hole <= 7; hole++) {
        board_add_column(&board, board_printf(&board, "%d", hole), CELL_HOLE, NULL);
    }
    board_add_column(&board, "Total", CELL_NUMBER, "#");
    board_add_row(&board, 0);
    for (int hole = 1; hole <= 7; hole++) {
        board_add_hole(&board, hole, hole == 7, hole == 6);
    }
    board_add_number(&board, 22);
    json_t *pages = posted(&board);
    assert_row(rows_of(json_array_get(pages, 0)), 0, "3|4|5|6|7|Total");
    assert_row(rows_of(json_array_get(pages, 0)), 1, "3|4|5|(rich)|(7)|22");
    json_decref(pages);
}

static void an_answer_is_one_page_of_lines_with_the_readers_own(void **state)
{
    (void)state;
    struct board board = field_of(500, 0, 0);
    struct message message = {0};
    board_answer(&message, &board, "U400");
    json_t *answer = message_finish(&message);
    assert_null(rows_of(answer));
    assert_non_null(strstr(json_text_at(answer, "text"), "400. p400 · 400 points\nThese are the"));
    assert_non_null(strstr(json_text_at(answer, "text"), " of 500, and you."));
    json_decref(answer);
}

static void home_carries_lines_to_fall_back_on(void **state)
{
    (void)state;
    struct board board = field_of(9, 0, 0);
    struct message message = {0};
    board_draw(&message, &board, (struct board_view){.reader = "U9", .rows_max = 3});
    json_t *home = message_finish_home(&message, "U9");
    assert_row(rows_of(json_object_get(home, "view")), 4, "9|p9|9");
    struct buffer lines = {0};
    json_write(&lines, json_object_get(home, MESSAGE_VIEW_AS_LINES));
    assert_non_null(strstr(buffer_text(&lines), "3. p3 · 3 points\\n9. p9"));
    assert_null(rows_of(json_object_get(home, MESSAGE_VIEW_AS_LINES)));
    buffer_release(&lines);
    json_decref(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_post_has_a_table_and_its_lines_as_text),
        cmocka_unit_test(the_channel_gets_twenty_rows_or_a_few_more_to_finish_a_tie),
        cmocka_unit_test(a_second_table_or_one_too_large_stays_lines),
        cmocka_unit_test(a_table_has_the_latest_holes_with_their_marks),
        cmocka_unit_test(an_answer_is_one_page_of_lines_with_the_readers_own),
        cmocka_unit_test(home_carries_lines_to_fall_back_on),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
