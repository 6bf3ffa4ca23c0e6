#include "server/slack/message.h"

#include <string.h>

#include "test/unit/support.h"

static void assert_blocks(const json_t *holder, const char *expected)
{
    struct buffer types = {0};
    const json_t *blocks = json_object_get(holder, "blocks");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        buffer_printf(&types, "%s%s", i > 0 ? " " : "",
                      json_text_at(json_array_get(blocks, i), "type"));
    }
    assert_string_equal(buffer_text(&types), expected);
    buffer_release(&types);
}

/* Each takes 100 bytes with its newline, so 28 fill a page. */
static void add_lines(struct message *message, int count)
{
    for (int i = 0; i < count; i++) {
        message_printf(message, LINE_PLAIN, "%099d", i);
    }
}

static void notifications_lose_our_bold_and_hints_but_not_peoples_stars(void **state)
{
    (void)state;
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN, "*One*");
    message_printf(&message, LINE_MRKDWN, "two");
    message_printf(&message, LINE_PLAIN, "*star*");
    message_printf(&message, LINE_HINT, "a hint");
    buffer_add(&message.line, "*unfinished*");
    json_t *finished = message_finish(&message);
    assert_blocks(finished, "section rich_text context section");
    assert_string_equal(json_text_at(finished, "text"), "One\ntwo\n*star*\nunfinished");
    json_decref(finished);
}

static void buttons_end_the_first_page_whenever_they_were_added(void **state)
{
    (void)state;
    struct message message = {.continued = "More below."};
    message_add_button(&message, block_button("Go", "go", NULL));
    add_lines(&message, 57);
    json_t *pages = message_finish_pages(&message);
    assert_int_equal(json_array_size(pages), 3);
    assert_blocks(json_array_get(pages, 0), "rich_text context actions");
    assert_blocks(json_array_get(pages, 1), "rich_text");
    assert_int_equal(strlen(json_text_at(json_array_get(pages, 2), "text")), 99);
    json_decref(pages);
}

static void one_message_keeps_the_blocks_that_outgrow_a_page(void **state)
{
    (void)state;
    struct message message = {0};
    message_add_button(&message, block_button("Go", "go", NULL));
    add_lines(&message, 29);
    json_t *finished = message_finish(&message);
    assert_blocks(finished, "rich_text rich_text actions");
    assert_int_equal(strlen(json_text_at(finished, "text")), PAGE_BYTES_MAX - 1);
    json_decref(finished);
}

static void a_divider_gives_a_page_of_room(void **state)
{
    (void)state;
    struct message message = {0};
    add_lines(&message, 20);
    message_add_divider(&message);
    add_lines(&message, 20);
    json_t *home = message_finish_home(&message, "U1");
    assert_blocks(json_object_get(home, "view"), "rich_text divider rich_text");
    json_decref(home);
}

static void home_keeps_to_a_hundred_blocks_and_its_last(void **state)
{
    (void)state;
    struct message message = {0};
    for (int i = 0; i < 120; i++) {
        message_add_divider(&message);
    }
    message_printf(&message, LINE_SMALL, "The end.");
    json_t *home = message_finish_home(&message, "U1");
    const json_t *blocks = json_object_get(json_object_get(home, "view"), "blocks");
    assert_int_equal(json_array_size(blocks), 100);
    assert_true(json_text_is(json_array_get(blocks, 99), "type", "context"));
    json_decref(home);
}

static void an_item_that_does_not_fit_is_dropped(void **state)
{
    (void)state;
    struct message message = {0};
    buffer_add(&message.line, "fits");
    assert_true(message_end_item(&message, 8));
    buffer_add(&message.line, "over");
    assert_false(message_end_item(&message, 8));
    json_t *finished = message_finish(&message);
    assert_string_equal(json_text_at(finished, "text"), "fits");
    json_decref(finished);
}

static void peoples_text_is_literal_but_for_its_emoji(void **state)
{
    (void)state;
    struct message message = {0};
    message_printf(&message, LINE_PLAIN, ":pizza: R&amp;D &lt;@U1&gt; &amp;lt;");
    message_printf(&message, LINE_PLAIN, "12:30:00 :: 9:wave::skin-tone-3:");
    json_t *finished = message_finish(&message);
    json_t *expected =
        json_pack("[{s:s, s:[{s:s, s:[{s:s, s:s}, {s:s, s:s}, {s:s, s:s}]}]}]", "type", "rich_text",
                  "elements", "type", "rich_text_section", "elements", "type", "emoji", "name",
                  "pizza", "type", "text", "text", " R&D <@U1> &lt;\n12:30:00 :: 9", "type",
                  "emoji", "name", "wave::skin-tone-3");
    assert_true(json_equal(json_object_get(finished, "blocks"), expected));
    json_decref(expected);
    json_decref(finished);
}

static void a_page_of_struck_scores_fits_one_message(void **state)
{
    (void)state;
    struct message message = {0};
    for (int i = 0; i < 200; i++) {
        message_printf(&message, LINE_PLAIN, "7" TEXT_STRUCK " 6" TEXT_STRUCK " 3");
    }
    json_t *pages = message_finish_pages(&message);
    struct buffer blocks = {0};
    json_write(&blocks, json_object_get(json_array_get(pages, 0), "blocks"));
    assert_non_null(strstr(blocks.bytes, "\"strike\":true"));
    assert_in_range(blocks.length, 1, BLOCKS_SIZE_MAX);
    buffer_release(&blocks);
    json_decref(pages);
}

static void plain_footnotes_never_share_a_block(void **state)
{
    (void)state;
    struct message message = {0};
    message_printf(&message, LINE_SMALL_PLAIN, "one");
    message_printf(&message, LINE_SMALL_PLAIN, "two");
    json_t *finished = message_finish(&message);
    assert_blocks(finished, "context context");
    json_decref(finished);
}

static void squares_fill_blocks_and_pages_as_their_shortcodes(void **state)
{
    (void)state;
    assert_int_equal(text_size("🟨⬛ ●○×"), 21 + 21 + 1 + 3 + 3 + 2);
    assert_int_equal(text_size("a:x:17" TEXT_STRUCK), 1 + 42 + 1 + 42);
    assert_int_equal(text_fitting_length("a&amp;b", 3), 1);
    struct message message = {0};
    for (int row = 0; row < 36; row++) {
        message_printf(&message, LINE_MRKDWN, "🟩🟩🟨⬛⬛");
    }
    json_t *pages = message_finish_pages(&message);
    assert_int_equal(json_array_size(pages), 2);
    assert_blocks(json_array_get(pages, 0), "section section");
    assert_string_equal(json_text_at(json_array_get(pages, 1), "text"), "🟩🟩🟨⬛⬛");
    json_decref(pages);
}

static void one_message_says_that_it_stops_short_and_keeps_its_buttons(void **state)
{
    (void)state;
    struct message message = {0};
    message_add_button(&message, block_button("Go", "go", NULL));
    add_lines(&message, 28 * 6);
    json_t *finished = message_finish(&message);
    assert_blocks(finished, "rich_text rich_text rich_text rich_text context actions");
    json_decref(finished);
}

static void a_view_can_be_shortened_to_fit_an_acknowledgement(void **state)
{
    (void)state;
    struct message message = {0};
    add_lines(&message, 28 * 9);
    message_add_block(&message, block_input("word", "Word", "word", 5));
    json_t *view = message_finish_modal(&message, (struct modal){.title = "Long"});
    json_t *answer = json_pack("{s:o}", "view", view);
    message_shorten(answer);
    assert_blocks(view, "rich_text rich_text rich_text rich_text context input");
    json_decref(answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notifications_lose_our_bold_and_hints_but_not_peoples_stars),
        cmocka_unit_test(buttons_end_the_first_page_whenever_they_were_added),
        cmocka_unit_test(one_message_keeps_the_blocks_that_outgrow_a_page),
        cmocka_unit_test(a_divider_gives_a_page_of_room),
        cmocka_unit_test(home_keeps_to_a_hundred_blocks_and_its_last),
        cmocka_unit_test(an_item_that_does_not_fit_is_dropped),
        cmocka_unit_test(peoples_text_is_literal_but_for_its_emoji),
        cmocka_unit_test(a_page_of_struck_scores_fits_one_message),
        cmocka_unit_test(plain_footnotes_never_share_a_block),
        cmocka_unit_test(squares_fill_blocks_and_pages_as_their_shortcodes),
        cmocka_unit_test(one_message_says_that_it_stops_short_and_keeps_its_buttons),
        cmocka_unit_test(a_view_can_be_shortened_to_fit_an_acknowledgement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
