#include "core/shares/share_grid.h"

#include "core/text/emoji.h"

enum {
    STRAY_SQUARES_MAX = 3, /* so few together are decoration, and no attempt at a row */
};

enum square {
    SQUARE_NONE,
    SQUARE_MISS = '0',
    SQUARE_PRESENT = '1',
    SQUARE_HIT = '2',
    SQUARE_FOREIGN, /* a colour that Wordle never uses */
};

/* The text of the current line so far, as evidence that another game's share begins. */
struct line {
    struct token recent[3]; /* newest first, without spaces and emoji */
    bool has_text;
    bool has_row;
    bool has_wordle;
    bool has_score;
    bool is_title;
};

/* Squares that touch, up to a winning row. */
struct run {
    size_t length;
    size_t hits; /* in its last row, whole or not */
    bool foreign;
    struct grid squares;
};

struct grid_reader {
    struct lexer lexer;
    struct line line;
    bool rows_in_text; /* whether five squares after words on their line are a row */
    size_t rows_wanted;
    size_t rows;
    struct grid squares;
    size_t first_win; /* the winning row, from 1; 0 if none */
    bool ended;       /* by five hits. Four may yet prove to be no winning row */
    bool misshapen;
    size_t breaks;       /* since the header or the last row */
    size_t row_spacing;  /* the most breaks between two rows */
    bool text_between;   /* a line of text stands since the header or the last row */
    bool may_be_foreign; /* a line above the grid may be another game's title */
};

static enum square square_of(struct token token)
{
    switch (token.kind == TOKEN_EMOJI ? token.value : EMOJI_NONE) {
    case EMOJI_GREEN_SQUARE:
    case EMOJI_ORANGE_SQUARE:
    case EMOJI_GREEN_CIRCLE:
    case EMOJI_ORANGE_CIRCLE:
        return SQUARE_HIT;
    case EMOJI_YELLOW_SQUARE:
    case EMOJI_BLUE_SQUARE:
    case EMOJI_YELLOW_CIRCLE:
    case EMOJI_BLUE_CIRCLE:
        return SQUARE_PRESENT;
    case EMOJI_BLACK_SQUARE:
    case EMOJI_WHITE_SQUARE:
    case EMOJI_BLACK_CIRCLE:
    case EMOJI_WHITE_CIRCLE:
        return SQUARE_MISS;
    case EMOJI_RED_SQUARE:
    case EMOJI_PURPLE_SQUARE:
    case EMOJI_BROWN_SQUARE:
        return SQUARE_FOREIGN;
    default:
        return SQUARE_NONE;
    }
}

/* Titles run `Puzzle #778`, `Nerdle 728 3/6` or `Wordle Unlimited 4/6`. */
static void note_text(struct line *line, struct token token)
{
    struct token *recent = line->recent;
    if (token.kind == TOKEN_DIGITS) {
        bool numbered = token_is(recent[0], TOKEN_SIGN, '#') && token.digits > 1;
        bool score = token_is(recent[0], TOKEN_SIGN, '/') &&
                     (recent[1].kind == TOKEN_DIGITS || token_is_word(recent[1], "x"));
        line->has_score |= score;
        line->is_title |=
            numbered || (score && (recent[2].kind == TOKEN_DIGITS || line->has_wordle));
    }
    line->has_wordle |= token_is_word(token, "wordle");
    line->has_text = true;
    recent[2] = recent[1];
    recent[1] = recent[0];
    recent[0] = token;
}

static void end_line(struct grid_reader *reader)
{
    const struct line *line = &reader->line;
    /* What follows a header or a row on its own line is a note on it. */
    if (line->has_text && !line->has_row && reader->breaks > 0) {
        reader->text_between = true;
        reader->may_be_foreign |=
            reader->rows == 0 && (line->has_score || line->recent[0].kind == TOKEN_DIGITS);
    }
    reader->breaks++;
    reader->line = (struct line){0};
}

static bool is_circle(struct token token)
{
    return token.value != EMOJI_BLACK_SQUARE && token.value != EMOJI_WHITE_SQUARE &&
           token.value < EMOJI_RED_SQUARE;
}

/* Too many squares are no grid, so the rest need not be kept. */
static void set_square(struct grid *grid, size_t at, enum square square)
{
    if (at < sizeof grid->digits - 1) {
        grid->digits[at] = (char)square;
    }
}

static struct run read_run(struct lexer *lexer)
{
    struct run run = {0};
    bool circles = is_circle(lexer->token);
    for (; square_of(lexer->token) != SQUARE_NONE && run.hits < GRID_WIDTH; lexer_advance(lexer)) {
        if (run.length % GRID_WIDTH == 0) {
            if (is_circle(lexer->token) != circles) {
                break; /* it may be a note on the row */
            }
            run.hits = 0;
        }
        run.foreign |= square_of(lexer->token) == SQUARE_FOREIGN;
        run.hits += square_of(lexer->token) == SQUARE_HIT;
        set_square(&run.squares, run.length++, square_of(lexer->token));
    }
    return run;
}

static bool grid_is_full(const struct grid_reader *reader)
{
    return reader->rows >= reader->rows_wanted || reader->first_win != 0;
}

/* Until the grid is full, whatever follows a row on its line is a note. */
static bool another_game_begins(const struct grid_reader *reader)
{
    return reader->line.is_title && (!reader->line.has_row || grid_is_full(reader));
}

/* Whether squares here stand where the grid's next row would. */
static bool adjoins_grid(const struct grid_reader *reader)
{
    return !reader->line.has_text && !reader->text_between &&
           (!grid_is_full(reader) || reader->breaks <= reader->row_spacing);
}

/* A paste can lose the winning row's last square. */
static bool is_clipped_win(const struct grid_reader *reader, struct run run)
{
    return run.length % GRID_WIDTH == GRID_WIDTH - 1 && run.hits == GRID_WIDTH - 1 &&
           !run.foreign && reader->rows + run.length / GRID_WIDTH + 1 == reader->rows_wanted &&
           adjoins_grid(reader);
}

static void take_run(struct grid_reader *reader, struct run run)
{
    bool clipped = is_clipped_win(reader, run);
    if (clipped) {
        set_square(&run.squares, run.length++, SQUARE_HIT);
    } else if (run.foreign || run.length % GRID_WIDTH != 0) {
        reader->misshapen |= run.length > STRAY_SQUARES_MAX && !grid_is_full(reader) &&
                             !reader->line.has_row && adjoins_grid(reader);
        return;
    }
    if (grid_is_full(reader) ? !adjoins_grid(reader)
                             : reader->line.has_text && !reader->rows_in_text) {
        return;
    }
    reader->ended = run.hits == GRID_WIDTH;
    if (reader->first_win == 0 && (reader->ended || clipped)) {
        reader->first_win = reader->rows + run.length / GRID_WIDTH;
    }
    if (reader->rows > 0 && !reader->text_between && reader->breaks > reader->row_spacing) {
        reader->row_spacing = reader->breaks;
    }
    for (size_t i = 0; run.squares.digits[i] != '\0'; i++) {
        set_square(&reader->squares, reader->rows * GRID_WIDTH + i,
                   (enum square)run.squares.digits[i]);
    }
    reader->rows += run.length / GRID_WIDTH;
    reader->breaks = 0;
    reader->text_between = false;
    reader->line = (struct line){.has_row = true};
}

static struct grid_reader read_grid(const struct lexer *body, size_t end, int score,
                                    bool rows_in_text)
{
    struct grid_reader reader = {
        .lexer = *body,
        .rows_in_text = rows_in_text,
        .rows_wanted = score == SCORE_FAILED ? SHARE_GUESSES_MAX : (size_t)score,
        .row_spacing = 1,
    };
    while (reader.lexer.token.kind != TOKEN_END && reader.lexer.next <= end && !reader.ended &&
           !another_game_begins(&reader)) {
        struct token token = reader.lexer.token;
        if (square_of(token) != SQUARE_NONE) {
            take_run(&reader, read_run(&reader.lexer));
            continue;
        }
        if (token.kind == TOKEN_BREAK) {
            end_line(&reader);
        } else if (token.kind != TOKEN_SPACE && token.kind != TOKEN_EMOJI) {
            note_text(&reader.line, token);
        }
        lexer_advance(&reader.lexer);
    }
    return reader;
}

static bool agrees(const struct grid_reader *grid, int score)
{
    return !grid->misshapen && grid->rows == grid->rows_wanted &&
           grid->first_win == (score == SCORE_FAILED ? 0 : grid->rows);
}

/*
 * Five squares after words may be a row with a note before it, or part of a comment. Both readings
 * are tried, and the player has the benefit of the doubt.
 */
enum share_grid share_grid_check(const struct lexer *body, size_t end, struct share *share)
{
    struct grid_reader plain = read_grid(body, end, share->score, false);
    if (agrees(&plain, share->score)) {
        share->grid = plain.squares;
        return GRID_AGREES;
    }
    struct grid_reader annotated = read_grid(body, end, share->score, true);
    if (agrees(&annotated, share->score)) {
        share->grid = annotated.squares;
        return GRID_AGREES;
    }
    bool present = plain.misshapen || plain.rows > 0 || annotated.rows > 1;
    return present && !annotated.may_be_foreign ? GRID_CONTRADICTS : GRID_ABSENT;
}
