#include "core/side/scan.h"

#include "core/shares/heading.h"
#include "core/text/character.h"

struct side_header {
    struct side_share share;
    struct lexer body; /* on the token after the header */
    bool real;         /* not of the archive, or of a clone */
};

/* Most chat names no game, and is spared the lexer. */
static bool is_named(const char *text, size_t length, const char *name)
{
    const char initials[] = {name[0], (char)(name[0] - 'a' + 'A')};
    const char *end = text + length;
    for (size_t i = 0; i < sizeof initials; i++) {
        for (const char *at = text; (at = memchr(at, initials[i], (size_t)(end - at))) != NULL;
             at++) {
            size_t same = 1;
            while (name[same] != '\0' && at + same < end &&
                   character_lower((uint8_t)at[same]) == (uint8_t)name[same]) {
                same++;
            }
            if (name[same] == '\0') {
                return true;
            }
        }
    }
    return false;
}

/* Moves past the start of the next header, if any. `*start` is where the token before it ends. */
static bool find_header(struct lexer *lexer, struct lead_in *lead_in, struct side_header *header,
                        size_t *start)
{
    const struct side_game *game = header->share.game;
    bool found = false;
    while (!found && lexer->token.kind != TOKEN_END) {
        header->body = *lexer;
        header->real = !lead_in->after_not && lexer->next != lead_in->archived;
        found = game->read_header(&header->body, &header->share);
        if (!found) {
            *start = lexer->next;
        }
        heading_pass_token(lead_in, lexer, game->name);
        lexer_advance(lexer);
    }
    return found;
}

static bool is_new(const struct side_share *shares, size_t count, int day)
{
    while (count > 0 && shares[count - 1].day != day) {
        count--;
    }
    return count == 0;
}

static size_t scan_for(const struct side_game *game, struct lexer lexer, struct side_share *shares)
{
    struct lead_in lead_in = {0};
    struct side_header next = {.share.game = game};
    size_t end = 0;
    size_t count = 0;
    bool found = find_header(&lexer, &lead_in, &next, &end);
    while (found && count < SIDE_SHARES_PER_GAME) {
        /* A score ends at the next header, so each token is read a bounded number of times. */
        struct side_header header = next;
        found = find_header(&lexer, &lead_in, &next, &end);
        header.body.length = end > header.body.next ? end : header.body.next;
        if (header.real && is_new(shares, count, header.share.day) &&
            (game->read_score == NULL || game->read_score(&header.body, &header.share))) {
            shares[count++] = header.share;
        }
    }
    return count;
}

size_t side_scan(const char *text, size_t length, struct side_share shares[SIDE_SHARES_MAX])
{
    size_t count = 0;
    for (const struct side_game *game = SIDE_GAMES; game < SIDE_GAMES + SIDE_GAME_COUNT; game++) {
        if (length > 0 && is_named(text, length, game->name)) {
            count += scan_for(game, lexer_start(text, length), &shares[count]);
        }
    }
    return count;
}
