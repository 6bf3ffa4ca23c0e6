#include "core/side/readers.h"

#include "core/shares/heading.h"
#include "core/side/scores.h"
#include "core/text/character.h"

enum {
    ORDINAL_SIGN = 0xBA,
    DEGREE_SIGN = 0xB0,
    NUMERO_SIGN = 0x2116,
    CHINESE_ORDINAL_SIGN = 0x7B2C,
    TIME_FIELDS_MAX = 3,
};

void side_skip_blanks(struct lexer *lexer)
{
    while (lexer->token.kind == TOKEN_SPACE || lexer->token.kind == TOKEN_BREAK) {
        lexer_advance(lexer);
    }
}

bool side_accept_number_sign(struct lexer *lexer)
{
    bool found = lexer_accept(lexer, TOKEN_SIGN, '#') ||
                 lexer_accept(lexer, TOKEN_EMOJI, NUMERO_SIGN) ||
                 lexer_accept(lexer, TOKEN_SIGN, CHINESE_ORDINAL_SIGN);
    if (!found && (lexer_accept_word(lexer, "n") || lexer_accept_word(lexer, "no") ||
                   lexer_accept_word(lexer, "nr"))) {
        bool dotted = lexer_accept(lexer, TOKEN_SIGN, '.');
        found = lexer_accept(lexer, TOKEN_SIGN, ORDINAL_SIGN) ||
                lexer_accept(lexer, TOKEN_SIGN, DEGREE_SIGN) || dotted;
    }
    lexer_skip_spaces(lexer);
    return found;
}

bool side_read_title(struct lexer *lexer, struct side_share *share)
{
    const char *title = share->game->title;
    while (*title != '\0' && lexer->token.kind == TOKEN_WORD) {
        for (const char *letter = lexer->token.word; *letter != '\0'; letter++, title++) {
            if (character_lower((uint8_t)*title) != (uint8_t)(*letter == '-' ? ' ' : *letter)) {
                return false;
            }
        }
        title += *title == ' ';
        lexer_advance(lexer);
        lexer_skip_spaces(lexer);
    }
    return *title == '\0';
}

bool side_read_number(struct lexer *lexer, struct side_share *share)
{
    int number = 0;
    if (!heading_read_puzzle(lexer, &number) || number == 0) {
        return false;
    }
    share->day = calendar_day(share->game->first) + number - 1;
    return true;
}

bool side_read_header(struct lexer *lexer, struct side_share *share)
{
    return side_read_title(lexer, share) && side_accept_number_sign(lexer) &&
           side_read_number(lexer, share);
}

bool side_read_fraction(struct lexer *lexer, struct side_share *share)
{
    const struct side_game *game = share->game;
    int out_of = game->best > game->worst ? game->best : game->worst - 1;
    int count = 0;
    bool found = heading_read_fraction(lexer, out_of, &count);
    share->score = count > out_of ? game->worst : count;
    return found && side_score_fits(game, share->score);
}

/* A colon and two digits below 60, or else -1. By characters: `:00:` would pass for an emoji. */
static int read_field(const struct lexer *lexer, size_t *at)
{
    struct character colon = character_read(lexer->text, lexer->length, *at);
    struct character tens = character_read(lexer->text, lexer->length, colon.end);
    struct character ones = character_read(lexer->text, lexer->length, tens.end);
    if (colon.code != ':' || tens.kind != CHARACTER_DIGIT || tens.code > '5' ||
        ones.kind != CHARACTER_DIGIT ||
        character_read(lexer->text, lexer->length, ones.end).kind == CHARACTER_DIGIT) {
        return -1;
    }
    *at = ones.end;
    return (int)((tens.code - '0') * 10 + ones.code - '0');
}

bool side_read_time(struct lexer *lexer, struct side_share *share)
{
    if (lexer->token.kind != TOKEN_DIGITS) {
        return false;
    }
    int64_t seconds = lexer->token.value;
    int fields = 1;
    for (int field = 0; fields < TIME_FIELDS_MAX && (field = read_field(lexer, &lexer->next)) >= 0;
         fields++) {
        seconds = seconds * 60 + field;
    }
    lexer_advance(lexer);
    lexer_skip_spaces(lexer);
    bool of_day = token_is_word(lexer->token, "am") || token_is_word(lexer->token, "pm");
    if (fields == 1 || of_day || seconds == 0 || seconds > SIDE_SECONDS_MAX) {
        return false;
    }
    share->score = (int)seconds;
    return true;
}
