#include "core/side/scan.h"

#include "core/shares/heading.h"
#include "core/text/character.h"

struct side_header {
    struct side_share share;
    struct lexer body; /* on the token after the header */
    bool real;         /* not of the archive, of a clone or of another person */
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

/* Moves past the next header, if any. `*start` is where the token before it ends. */
static bool find_header(struct lexer *lexer, struct lead_in *lead_in, struct side_header *header,
                        size_t *start)
{
    const struct side_game *game = header->share.game;
    bool found = false;
    while (!found && lexer->token.kind != TOKEN_END) {
        header->share = (struct side_share){.game = game, .mid_line = lead_in->line_has_text};
        header->body = *lexer;
        found = game->read_header(&header->body, &header->share);
        header->real = !lead_in->after_not && !lead_in->in_log &&
                       lexer->next != lead_in->archived && header->share.day >= 0;
        if (!found) {
            *start = lexer->next;
        }
        do {
            heading_pass_token(lead_in, lexer, game->name);
            lexer_advance(lexer);
        } while (found && lexer->next < header->body.next);
    }
    lead_in->in_log = false;
    return found;
}

static bool is_whole(struct side_header header)
{
    lexer_skip_spaces(&header.body);
    return !header.share.mid_line && !header.share.nameless &&
           (lexer_ends_line(&header.body) || token_is(header.body.token, TOKEN_SIGN, '|'));
}

static bool is_new(const struct side_share *shares, size_t count, int day)
{
    while (count > 0 && shares[count - 1].day != day) {
        count--;
    }
    return count == 0;
}

static void scan_for(const struct side_game *game, struct lexer lexer, struct side_paste *paste)
{
    struct side_share *shares = &paste->shares[paste->count];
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
        if (!header.real || !is_new(shares, count, header.share.day)) {
            continue;
        }
        struct lexer body = header.body;
        if (game->read_score == NULL || game->read_score(&body, &header.share)) {
            shares[count++] = header.share;
        } else if (is_whole(header)) {
            paste->unreadable = header.share;
        }
    }
    paste->count += count;
}

bool side_paste_read(struct side_paste *paste, const char *text, size_t length)
{
    paste->count = 0;
    paste->unreadable.game = NULL;
    for (const struct side_game *game = SIDE_GAMES; game < SIDE_GAMES + SIDE_GAME_COUNT; game++) {
        if (length > 0 &&
            (is_named(text, length, game->name) ||
             (game->other_word != NULL && is_named(text, length, game->other_word)))) {
            scan_for(game, lexer_start(text, length), paste);
        }
    }
    return paste->count > 0 || paste->unreadable.game != NULL;
}

size_t side_scan(const char *text, size_t length, struct side_share shares[SIDE_SHARES_MAX])
{
    struct side_paste paste;
    side_paste_read(&paste, text, length);
    memcpy(shares, paste.shares, paste.count * sizeof *shares);
    return paste.count;
}
