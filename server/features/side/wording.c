#include "server/features/side/side.h"

#include "core/side/scores.h"
#include "server/game/wording/text.h"

void side_add_time(struct buffer *text, int seconds)
{
    if (seconds >= 60 * 60) {
        buffer_printf(text, "%d:%02d:%02d", seconds / (60 * 60), seconds / 60 % 60, seconds % 60);
    } else {
        buffer_printf(text, "%d:%02d", seconds / 60, seconds % 60);
    }
}

void side_add_score(struct buffer *text, const struct side_game *game, int score)
{
    if (game->unit == NULL) {
        side_add_time(text, score);
    } else if (side_is_loss(game, score)) {
        buffer_add(text, "a loss");
    } else {
        text_add_count(text, score, game->unit);
    }
}

void side_add_puzzle(struct buffer *text, const struct side_game *game, int day, int today)
{
    buffer_printf(text, "%s for ", game->title);
    text_add_date(text, day, today);
}

void side_add_if_off(struct message *message, const struct side_names *on,
                     const struct side_game *game)
{
    if (!side_names_have(on, game)) {
        bool others = side_names_have_any(on);
        message_printf(message, LINE_SMALL,
                       "%s is off here. `/wordle set games %s%s%s` turns it on.", game->title,
                       others ? on->text : "", others ? " " : "", game->name);
    }
}
