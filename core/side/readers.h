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
side_reader linkedin_read_score;

/* "Strands #1,027": the game's name, and then its number. */
side_reader side_read_header;

/* "#1027" or "n° 1027", which gives the day. */
side_reader side_read_number;

/* "1:37" or "1:00:09", which gives the score. */
side_reader side_read_time;

/* Passes spaces and line breaks. */
void side_skip_blanks(struct lexer *lexer);
