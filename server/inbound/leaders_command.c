#include "server/inbound/leaders_command.h"

#include "core/text/nearest.h"
#include "server/game/wording/leaders.h"
#include "server/game/wording/misreading.h"
#include "server/inbound/command.h"
#include "server/slack/board_drawing.h"

json_t *leaders_correct_period(const struct phrase *words)
{
    char period[PHRASE_SIZE];
    side_game_among(words, 1, period);
    enum leaders_period unit;
    struct period days;
    struct reading reading = leaders_period_read(period);
    if (period[0] == '\0' || reading.outcome == READING_UNDERSTOOD ||
        period_read(period, 0, &unit, &days)) {
        return NULL;
    }
    const char *choices[READING_MAX_CHOICES];
    for (size_t i = 0; i < reading.choice_count; i++) {
        choices[i] = reading.choices[i];
    }
    const char *nearest =
        nearest_word(phrase_word(words, words->count - 1), choices, reading.choice_count);
    if (nearest == NULL) {
        return command_correct(words, misreading_text(&reading));
    }
    struct message message = {0};
    message_printf(&message, LINE_MRKDWN, "%s Did you mean `%s`?", misreading_text(&reading),
                   nearest);
    return message_finish(&message);
}

bool leaders_answer(struct message *message, const struct question *question)
{
    const char *reader = question->in_public ? NULL : question->asker;
    struct board board = {.arena = db_arena(question->game->db)};
    if (!leaders_describe(&board, question->game, question->argument, reader)) {
        return false;
    }
    board_answer(message, &board, reader);
    return true;
}
