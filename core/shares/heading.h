/* What the headers of all games' shares have in common. */
#pragma once

#include "core/text/lexer.h"

/* What stands before a header, as far as it changes the header's meaning. */
struct lead_in {
    size_t tokens;
    bool after_prefix; /* of digits that start the message, and so end no earlier paste */
    bool after_not;
    bool line_has_text;
    bool in_log;     /* a chat log's stamp makes the next header another person's: then clear it */
    size_t archived; /* where the game's name under the last archive heading ends */
};

/* Call it for each token in turn, on a zeroed `lead_in`. `name` is the game's, in lower case. */
void heading_pass_token(struct lead_in *lead_in, const struct lexer *lexer, const char *name);

/* A number up to PUZZLE_MAX, with any locale's thousands separator. */
bool heading_read_puzzle(struct lexer *lexer, int *puzzle);

/* "4/6", from 0 to `out_of`. "X/6" gives one more than that. */
bool heading_read_fraction(struct lexer *lexer, int out_of, int *count);

/* Whether nothing but spaces is left of the line. */
bool heading_ends_line(struct lexer lexer);
