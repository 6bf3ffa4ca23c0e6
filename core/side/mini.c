/* A link with the date and the seconds in its query, or a sentence with both. */
#include "core/side/readers.h"

enum {
    ADDRESS_MAX = 512,
    YEAR_DIGITS = 4,
};

/* `lexer` is on the first of three numbers that `separator` parts. */
static bool read_numbers(struct lexer *lexer, char separator, int numbers[3])
{
    for (size_t i = 0; i < 3; i++) {
        if ((i > 0 && !lexer_accept(lexer, TOKEN_SIGN, (uint32_t)separator)) ||
            lexer->token.kind != TOKEN_DIGITS || lexer->token.digits > YEAR_DIGITS) {
            return false;
        }
        numbers[i] = (int)lexer->token.value;
        lexer_advance(lexer);
    }
    return true;
}

static bool set_date(struct side_share *share, struct calendar_date date)
{
    share->day = calendar_day(date);
    return share->day >= 0;
}

/* On the value of a query's parameter, up to the next. */
static struct lexer parameter(const char *query, char name)
{
    for (const char *at = query; *at == '?' || *at == '&'; at += 1 + strcspn(at + 1, "&#")) {
        if (at[1] == name && at[2] == '=') {
            return lexer_start(at + 3, strcspn(at + 3, "&#"));
        }
    }
    return lexer_start("", 0);
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static bool read_address(struct markup_span span, struct side_share *share)
{
    char address[ADDRESS_MAX] = "";
    for (size_t at = 0, length = 0; at < span.length && length < ADDRESS_MAX - 1; length++) {
        address[length] = markup_take_byte(span.start, span.length, &at);
    }
    const char *path = address;
    (void)(skip_prefix(&path, "https://") || skip_prefix(&path, "http://"));
    skip_prefix(&path, "www.");
    if (!skip_prefix(&path, "nytimes.com/")) {
        return false;
    }
    const char *query = path + strcspn(path, "?");
    const char *page = query;
    while (page[-1] != '/') {
        page--;
    }
    struct lexer date = parameter(query, 'd');
    struct lexer time = parameter(query, 't');
    uint32_t seconds = time.token.value;
    int numbers[3];
    if (!skip_prefix(&page, "mini") || strchr(".-?", *page) == NULL ||
        !read_numbers(&date, '-', numbers) || seconds == 0 || seconds > SIDE_SECONDS_MAX ||
        !lexer_accept(&time, TOKEN_DIGITS, seconds) || time.token.kind != TOKEN_END) {
        return false;
    }
    share->score = (int)seconds;
    return set_date(share, (struct calendar_date){numbers[0], numbers[1], numbers[2]});
}

/* A link that Slack has marked, with or without a label, or one that it has left as text. */
static bool read_link(struct lexer *lexer, struct side_share *share)
{
    if (lexer->next <= lexer->link.end) {
        bool is_last = lexer->next + 1 >= lexer->link.end;
        return is_last && read_address(lexer->link.address, share);
    }
    size_t host = strlen("nytimes");
    if (!token_is_word(lexer->token, "nytimes")) {
        return false;
    }
    struct markup_span span = {lexer->text + lexer->next - host, host};
    for (size_t at = lexer->next;
         at < lexer->length && span.length < ADDRESS_MAX && lexer->text[at] > ' '; at++) {
        span.length++;
    }
    return read_address(span, share);
}

static bool accept_word(struct lexer *lexer, const char *word)
{
    bool found = lexer_accept_word(lexer, word);
    side_skip_blanks(lexer);
    return found;
}

/* "solved the [Friday] 12/25/2026 New York Times Mini Crossword in 0:41" */
static bool read_sentence(struct lexer *lexer, struct side_share *share)
{
    static const char *const WORDS[] = {"new", "york", "times", "mini", "crossword", "in"};
    int numbers[3];
    if (!accept_word(lexer, "the")) {
        return false;
    }
    lexer_accept(lexer, TOKEN_WORD, 0);
    lexer_accept(lexer, TOKEN_SIGN, ',');
    side_skip_blanks(lexer);
    if (!read_numbers(lexer, '/', numbers)) {
        return false;
    }
    side_skip_blanks(lexer);
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (!accept_word(lexer, WORDS[i])) {
            return false;
        }
    }
    return side_read_time(lexer, share) &&
           set_date(share, (struct calendar_date){numbers[2], numbers[0], numbers[1]});
}

bool mini_read(struct lexer *lexer, struct side_share *share)
{
    if (token_is_word(lexer->token, "solved")) {
        return accept_word(lexer, "solved") && read_sentence(lexer, share);
    }
    return read_link(lexer, share);
}
