#include "core/import/census.h"

#include "core/import/chat.h"

static void count_text(struct census *census, const struct cell *cell, const char *text)
{
    const char *plain = cell->plain.text;
    const struct side_game *game = NULL;
    if (plain[0] == '+' && plain_is_digit(plain[1]) && plain[2] == '\0') {
        census->scores++;
        census->with_sign++;
    } else if (chat_has_share(text)) {
        census->shares++;
    } else {
        census->games += cell_game(text, &game) == GAME_NAMED;
        census->text += strpbrk(plain, "abcdefghijklmnopqrstuvwxyz?") != NULL;
    }
}

struct cell census_count(struct census *census, const char *text)
{
    struct cell cell = cell_read(text);
    if (cell.kind == CELL_BLANK) {
        return cell;
    }
    bool number = cell.kind == CELL_NUMBER;
    bool low = number && cell.number <= 0 && cell.number >= -3;
    census->filled++;
    census->numbers += number;
    census->scores += cell_is_usual_score(&cell) || low || cell.kind == CELL_TIME;
    census->times += cell.kind == CELL_TIME;
    census->low += low;
    census->ones += cell.score == 1;
    census->high +=
        cell.score >= 5 && cell_is_usual_score(&cell) && plain_is_digit(cell.plain.text[0]);
    census->with_sign += low && cell.number < 0;
    census->dates += cell.date.form == DATE_WHOLE;
    census->timed_dates += cell.date.has_time;
    census->yearless += cell.date.form == DATE_YEARLESS;
    census->puzzles += cell.puzzle >= 0;
    census->likely_puzzles += cell.puzzle >= FIRST_LIKELY_PUZZLE;
    const char *plain = cell.plain.text;
    census->ids += cell.date.form == DATE_NONE && strlen(plain) >= 10 &&
                   plain[strspn(plain, "+0123456789 ()-")] == '\0';
    census->flags += cell_flag(&cell) != FLAG_UNKNOWN;
    if (cell.kind == CELL_TEXT) {
        count_text(census, &cell, text);
    }
    return cell;
}
