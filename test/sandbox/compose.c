/* Turns typed text into what Slack would send. */
#include "test/sandbox/chat.h"

#include "test/sandbox/emoji.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_GUESSES = 6,
    LAST_PUZZLE = 999999
};

#define SHARE_COMMAND ".share "

static void write_row(FILE *out, const char *marks)
{
    fputc('\n', out);
    for (; *marks; marks++) {
        const char *miss_or_present = *marks == 'y' ? "large_yellow_square" : "black_large_square";
        fprintf(out, ":%s:", *marks == 'g' ? "large_green_square" : miss_or_present);
    }
}

/* Each row keeps what the one before found, so the grid also suits hard mode. */
static void write_grid(FILE *out, char score)
{
    static const char *const approach[MOST_GUESSES] = {"..y..", "y...y", "g.y..",
                                                       "g..gy", "gg.g.", "gg.gg"};
    int misses = score == 'X' ? MOST_GUESSES : score - '1';
    for (int row = 0; row < misses; row++) {
        write_row(out, approach[(2 * row + 1) * MOST_GUESSES / (2 * misses)]);
    }
    if (score != 'X') {
        write_row(out, "ggggg");
    }
}

static char *compose_share(struct chat *chat, const char *argument)
{
    char score = (char)toupper((unsigned char)argument[0]);
    if (!score || !strchr("123456X", score)) {
        return NULL;
    }
    bool hard = argument[1] == '*';
    const char *rest = argument + (hard ? 2 : 1);
    if (*rest && *rest != ' ') {
        return NULL;
    }
    rest += strspn(rest, " ");
    char *end = NULL;
    int64_t puzzle = strtoll(rest, &end, 10);
    if (!isdigit((unsigned char)*rest) && puzzle <= LAST_PUZZLE) {
        puzzle += travel_todays_puzzle(chat);
    }
    if (*end || puzzle < 0 || puzzle > LAST_PUZZLE) {
        return NULL;
    }
    struct text text;
    FILE *out = text_open(&text);
    if (puzzle >= 1000) {
        fprintf(out, "Wordle %d,%03d", (int)puzzle / 1000, (int)puzzle % 1000);
    } else {
        fprintf(out, "Wordle %d", (int)puzzle);
    }
    fprintf(out, " %c/6%s\n", score, hard ? "*" : "");
    write_grid(out, score);
    return text_close(&text);
}

/* Writes what the start of `typed` stands for, and returns how many bytes that was. */
static size_t write_piece(const struct chat *chat, FILE *out, const char *typed)
{
    static const char *const spellings[][2] = {
        {"\\n", "\n"}, {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (text_starts(typed, spellings[i][0])) {
            fputs(spellings[i][1], out);
            return strlen(spellings[i][0]);
        }
    }
    size_t picture = emoji_write_shortcode(out, typed);
    if (picture > 0) {
        return picture;
    }
    size_t length = *typed == '@' ? strcspn(typed + 1, " ,.:;!?\\") : 0;
    const char *user = length > 0 ? chat_find_user(chat, typed + 1, length) : NULL;
    if (user) {
        fprintf(out, "<@%s|%.*s>", user, (int)length, typed + 1);
        return length + 1;
    }
    fputc(*typed, out);
    return 1;
}

char *compose_message(struct chat *chat, const char *typed)
{
    if (text_starts(typed, SHARE_COMMAND)) {
        return compose_share(chat, typed + strlen(SHARE_COMMAND));
    }
    struct text text;
    FILE *out = text_open(&text);
    while (*typed) {
        typed += write_piece(chat, out, typed);
    }
    return text_close(&text);
}
