/* Each game's readers, and the pieces that they share. */
#pragma once

#include "core/side/games.h"

enum {
    CONNECTIONS_MISTAKES_MAX = 4,
    STRANDS_HINTS_MAX = 48, /* one for each letter on the board */
};

side_reader connections_read_header;
side_reader connections_read_score;
side_reader strands_read_score;
side_reader mini_read;
side_reader linkedin_read_header;
side_reader linkedin_read_score;
side_reader fraction_read_header;
side_reader fraction_read_score;

/* "Strands #1,027" or "Zip n° 648": the game's title, a sign and its number. */
side_reader side_read_header;

/* The game's title, and any spaces after it. */
side_reader side_read_title;

/* "1,027", which gives the day. */
side_reader side_read_number;

/* "2/6" or "X/6", which gives the score. */
side_reader side_read_fraction;

/* "1:37" or "1:00:09", which gives the score. */
side_reader side_read_time;

/* Passes spaces and line breaks. */
void side_skip_blanks(struct lexer *lexer);

/* Passes "#", "n°" or "第", and any spaces after it. */
bool side_accept_number_sign(struct lexer *lexer);
