#include "core/text/lexer.h"

#include "core/base/buffer.h"
#include "core/text/emoji.h"
#include "test/unit/support.h"

static void add_token(struct buffer *shown, const struct lexer *lexer)
{
    struct token token = lexer->token;
    if (token.kind == TOKEN_WORD) {
        buffer_add(shown, token.word);
    } else if (token.kind == TOKEN_DIGITS) {
        buffer_printf(shown, "%u", token.value);
    } else if (token.kind == TOKEN_EMOJI) {
        buffer_printf(shown, "[%X]", token.value < EMOJI_UNKNOWN ? token.value : 0);
    } else if (token.kind == TOKEN_SIGN) {
        buffer_printf(shown, "%c", (char)token.value);
    } else if (token.kind == TOKEN_QUOTATION) {
        buffer_add(shown, "[quotation]");
    } else if (token.kind != TOKEN_LINK) {
        buffer_add(shown, token.kind == TOKEN_BREAK ? "\n" : " ");
    }
    if (lexer->next <= lexer->link.end) {
        buffer_printf(shown, "(%.*s)", (int)lexer->link.address.length, lexer->link.address.start);
    }
}

static void a_message_is_read_as_it_is_seen(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"*Con\u200Bnections* _Café_ R&amp;D\r\n\u0664\u0662", "connections caf? r&d\n42"},
        {"Incomprehensibilities", "incomprehensibi"},
        {":large_green_square:🟩 ⬛\uFE0F:black_large_square:", "[1F7E9][1F7E9] [2B1B][2B1B]"},
        {":large_green: 9:15:large_red_square:", "[0] 9:15[1F7E5]"},
        {"<http://a.io?t=52> x <tel:1|my 2> y", "(http://a.io?t=52) x my(tel:1) (tel:1)2(tel:1) y"},
        {"a < b <@U1|bob>", "a < b (@U1)"},
        {"&gt; a\nb &gt; c\n&gt;&gt;&gt; d\ne", "[quotation]\nb > c\n[quotation]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct buffer shown = {0};
        for (struct lexer lexer = lexer_start(cases[i][0], strlen(cases[i][0]));
             lexer.token.kind != TOKEN_END; lexer_advance(&lexer)) {
            add_token(&shown, &lexer);
        }
        assert_string_equal(buffer_text(&shown), cases[i][1]);
        buffer_release(&shown);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_is_read_as_it_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
