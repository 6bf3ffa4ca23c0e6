/* `/wordle end-round`. */
#include "server/features/league/commands.h"
#include "server/game/wording/text.h"
#include "server/inbound/game_action.h"
#include "server/slack/message.h"

static void add_result_time(struct buffer *text, const struct game *game, const struct round *round)
{
    struct agenda agenda = game_agenda(game);
    struct wall_time time = agenda_result_time(&agenda, round);
    int64_t at = game_instant(game, time.day, time.minute);
    buffer_add(text, " Its result comes ");
    if (at <= game->now.instant) {
        buffer_add(text, "shortly");
    } else {
        text_add_time(text, at, true, time.minute, game_format(game)->timezone);
    }
    buffer_add(text, ".");
}

static json_t *act(struct game_action *action, void *context)
{
    (void)context;
    struct game *game = action->game;
    const struct round *round = timeline_open_round(&game->timeline, game->now);
    if (round == NULL) {
        return message_of_mrkdwn("No round is open, so there is none to end.");
    }
    struct message message = {0};
    int last_day = timeline_ending_day(&game->timeline, round, game->now);
    if (last_day == round->last_day) {
        buffer_printf(&message.line, "Nothing to change: round %d ends with today's hole.",
                      round->number);
        add_result_time(&message.line, game, round);
        return message_finish(&message);
    }
    /* The round keeps its place in the timeline, so `round` shows it as ended. */
    game_set_days(game, &game->timeline.round_ends, last_day, last_day, true);
    buffer_printf(&message.line, "🏁 <@%s> ended round %d ", action->user, round->number);
    if (timeline_is_finished(&game->timeline, round, game->now)) {
        buffer_add(&message.line, "after ");
        text_add_count(&message.line, round->hole_count, "hole");
        buffer_add(&message.line, ".");
    } else {
        buffer_add(&message.line, "with today's hole, which is still open.");
    }
    add_result_time(&message.line, game, round);
    game_tell(game, "round_ended", action->user, message_finish(&message));
    return NULL;
}

json_t *end_round_command(const struct interaction *interaction, const struct phrase *words)
{
    return words->count > 1 ? command_correct(words, "A round can only be ended now.")
                            : action_run(interaction, "end a round", act, NULL);
}
