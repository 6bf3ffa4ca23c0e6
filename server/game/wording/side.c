#include "server/game/wording/side.h"

#include "core/side/scores.h"

static void add_time(struct buffer *text, int seconds)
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
        add_time(text, score);
    } else if (side_is_loss(game, score)) {
        buffer_add(text, "a loss");
    } else {
        buffer_printf(text, "%d %s", score, score == 1 ? game->unit : game->units);
    }
}

void side_add_average(struct buffer *text, const struct side_game *game, int hundredths)
{
    int average = side_average_of(game, hundredths);
    if (game->unit == NULL) {
        add_time(text, average / 100);
    } else {
        buffer_printf(text, "%.2f", average / 100.0);
    }
}

void side_add_if_off(struct message *message, const struct side_names *on,
                     const struct side_game *game)
{
    if (!side_names_have(on, game)) {
        bool others = side_names_have_any(on);
        message_printf(message, LINE_SMALL,
                       "%s is off here. `/wordle set games %s%s%s` turns it on.", game->title,
                       others ? on->text : "", others ? " and " : "", game->name);
    }
}

json_t *side_note_unreadable(const struct side_game *game)
{
    struct message message = {0};
    buffer_printf(&message.line,
                  "%s I couldn't read your result in %s, so it hasn't counted. To count it, paste "
                  "the whole share, with %s.",
                  game->emoji, game->title, game->unit == NULL ? "its time" : "all of its grid");
    return message_finish(&message);
}
