/* /wordle leaders. */
#include "server/features/clubhouse/answers.h"
#include "server/game/wording/text.h"
#include "server/inbound/leaders_command.h"

static struct field_totals load(const struct game *game, const void *which, struct period days)
{
    (void)which;
    return db_field_totals(game->db, game->channel.key, days.first, days.last);
}

static const struct contest GOLF = {
    .prize = "round", .add_average = text_add_hundredths, .load = load};

bool golf_leaders_describe(struct board *board, const struct game *game, const char *argument)
{
    return leaders_describe(board, game, &GOLF, argument, NULL);
}

bool leaders_answer(struct message *message, const struct question *question)
{
    return leaders_answer_for(message, question, &GOLF, question->argument);
}
