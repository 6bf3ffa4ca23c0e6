/* /wordle help and /wordle rules. */
#include <ctype.h>
#include <string.h>

#include "core/golf/anonymous.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/names.h"
#include "server/game/wording/text.h"
#include "server/inbound/command.h"

static void add_commands(struct message *message)
{
    message_printf(
        message, LINE_MRKDWN,
        "⛳ *Wordle Golf.* Paste your Wordle share in the channel each day, and I'll keep "
        "your card.");
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        command_add_usage(&message->line, each);
        message_printf(message, LINE_MRKDWN, " · %c%s", toupper((unsigned char)each->summary[0]),
                       &each->summary[1]);
    }
}

static void add_organiser(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const char *team = game->channel.key.team;
    const char *organiser = game->channel.organiser;
    struct person person = {0};
    if (organiser != NULL) {
        person = db_person_read(db_person_request(game->db, team, organiser));
    }
    bool reachable = organiser != NULL && !person.profile.deactivated && !anonymous_is(organiser);
    if (reachable && !question->in_public) {
        /* The organiser need not be a player, and showing this to the channel takes their name. */
        names_ask_if_missing(game->db, team, organiser, &person, game->now.instant);
        message_printf(message, LINE_MRKDWN, "Questions? Ask <@%s>, this channel's organiser.",
                       organiser);
    } else if (reachable && person.profile.name != NULL) {
        buffer_add(&message->line, "Questions? Ask ");
        text_add_name(&message->line, person.profile.name, organiser);
        message_printf(message, LINE_PLAIN, ", this channel's organiser.");
    } else {
        message_printf(message, LINE_MRKDWN,
                       "Questions? Ask whoever invited me here, or a workspace admin.");
    }
}

bool help_answer(struct message *message, const struct question *question)
{
    add_commands(message);
    add_organiser(message, question);
    return true;
}

void help_answer_without_game(struct message *message)
{
    add_commands(message);
    message_printf(message, LINE_MRKDWN,
                   "There is no game here yet. `/invite` me to a channel to start one.");
}

static void add_scoring(struct message *message, const struct format *format)
{
    buffer_add(&message->line, "• A hole is one day's Wordle, and a round is ");
    text_add_count(&message->line, format->holes, "hole");
    message_printf(message, LINE_MRKDWN, ". Lowest total wins, and ties share the win.");
    message_printf(message, LINE_MRKDWN,
                   "• You score the guesses you needed, and par is %d. An X costs %d, and so does "
                   "each hole of the round that you miss. Hard mode changes no score.",
                   SCORE_PAR, SCORE_FAILED);
    message_printf(message, LINE_MRKDWN,
                   "• Your first share of the day's puzzle counts. Editing or deleting it changes "
                   "nothing.");
    message_printf(
        message, LINE_MRKDWN,
        "• Any share starts a round if none is open. A day that nobody plays is skipped.");
}

static void add_clock(struct message *message, const struct game *game)
{
    const struct format *format = game_format(game);
    int morning = game->channel.morning;
    message_printf(message, LINE_MRKDWN,
                   "• Holes close at midnight, and standings follow at %02d:%02d, in `%s`.",
                   morning / 60, morning % 60, format->timezone);
    message_printf(
        message, LINE_MRKDWN, "• %s",
        format->weekends
            ? "Saturday and Sunday are holes like any other day."
            : "Saturday and Sunday are never holes: their shares count for statistics only.");
    message_printf(message, LINE_MRKDWN, "• %s",
                   game->channel.early
                       ? "You may share tomorrow's puzzle as soon as you have it. It "
                         "goes on your card when that day opens here."
                       : "Tomorrow's puzzle counts only once its day has begun here.");
}

static bool play_alike(const struct format *left, const struct format *right)
{
    return left->holes == right->holes && left->weekends == right->weekends &&
           strcmp(left->timezone, right->timezone) == 0;
}

bool rules_answer(struct message *message, const struct question *question)
{
    static const char *const REPLIES[] = {
        [REPLIES_CHANNEL] = "in the channel",
        [REPLIES_THREAD] = "in its thread",
        [REPLIES_REACTION] = "with a reaction",
    };
    const struct game *game = question->game;
    const struct format *format = game_format(game);
    message_printf(message, LINE_MRKDWN, "⛳ *The rules in this channel*");
    add_scoring(message, format);
    add_clock(message, game);
    message_printf(message, LINE_MRKDWN, "• I answer each score %s.",
                   REPLIES[game->channel.replies]);
    if (!play_alike(format, &game->timeline.formats[game->timeline.format_count - 1])) {
        message_printf(message, LINE_SMALL,
                       "A change waits for the next round: see `/wordle settings`.");
    }
    return true;
}
