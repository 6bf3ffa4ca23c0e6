/* The grammar of a share's header, and the walk over a message that pairs headers with grids. */
#include "core/shares/share.h"

#include <string.h>

#include "core/shares/heading.h"
#include "core/shares/share_grid.h"

struct header {
    struct share share;
    struct lexer body; /* on the token after the header */
    bool starts_line;
    bool ends_line;
    bool foreign; /* of a clone, or of another person */
};

static bool skip_spaces_and_emoji(struct lexer *lexer)
{
    bool found = false;
    while (lexer->token.kind == TOKEN_SPACE || lexer->token.kind == TOKEN_EMOJI) {
        found = true;
        lexer_advance(lexer);
    }
    return found;
}

/* `lexer` is on the word `Wordle`. */
static bool read_header(struct lexer lexer, const struct lead_in *lead_in, struct header *header)
{
    struct share share = {.flaw = lexer.next == lead_in->archived ? SHARE_ARCHIVE : SHARE_SOUND};
    lexer_advance(&lexer);
    bool apart = lexer_skip_spaces(&lexer); /* `Wordle2` is another name */
    apart |= lexer_accept(&lexer, TOKEN_SIGN, '#');
    lexer_skip_spaces(&lexer);
    if (!apart || !heading_read_puzzle(&lexer, &share.puzzle)) {
        return false;
    }
    apart = skip_spaces_and_emoji(&lexer);
    bool slipped = false; /* the score, to a later line: then only a grid shows that it belongs */
    while (lexer_accept(&lexer, TOKEN_BREAK, 0)) {
        slipped = true;
        lexer_skip_spaces(&lexer);
    }
    if (!(apart || slipped) || !heading_read_fraction(&lexer, SHARE_GUESSES_MAX, &share.score) ||
        share.score == 0) {
        return false;
    }
    share.hard = lexer_accept(&lexer, TOKEN_SIGN, '*');
    *header = (struct header){
        .share = share,
        .body = lexer,
        .starts_line = !lead_in->line_has_text && !slipped,
        .ends_line = heading_ends_line(lexer),
        .foreign = lead_in->after_not || lead_in->after_prefix || lead_in->in_log,
    };
    return true;
}

/* Moves past the next header, if there is one. `*start` is where the token before it ends. */
static bool find_header(struct lexer *lexer, struct lead_in *lead_in, struct header *header,
                        size_t *start)
{
    bool found = false;
    while (!found && lexer->token.kind != TOKEN_END) {
        found = token_is_word(lexer->token, "wordle") && read_header(*lexer, lead_in, header);
        if (!found) {
            *start = lexer->next;
        }
        heading_pass_token(lead_in, lexer, "wordle");
        lexer_advance(lexer);
    }
    lead_in->in_log = false;
    return found;
}

void share_scan(const char *text, size_t length, share_visitor *visit, void *context)
{
    /* Every header has one, and most chat does not. */
    if (length == 0 || memchr(text, '/', length) == NULL) {
        return;
    }
    struct lexer lexer = lexer_start(text, length);
    struct lead_in lead_in = {0};
    struct header next;
    size_t end = 0;
    bool found = find_header(&lexer, &lead_in, &next, &end);
    while (found) {
        /* A grid ends at the next header, so each token is read a bounded number of times. */
        struct header header = next;
        found = find_header(&lexer, &lead_in, &next, &end);
        if (header.foreign) {
            continue;
        }
        enum share_grid grid = share_grid_check(&header.body, end, &header.share);
        if (grid == GRID_CONTRADICTS && header.share.flaw == SHARE_SOUND) {
            header.share.flaw = SHARE_GRID_MISMATCH;
        }
        if (grid != GRID_ABSENT || (header.starts_line && header.ends_line)) {
            visit(&header.share, context);
        } else if (header.starts_line && header.share.flaw == SHARE_SOUND) {
            header.share.flaw = SHARE_REMARK;
            visit(&header.share, context);
        }
    }
}
