/* /wordle help and /wordle rules. */
#include <ctype.h>

#include "core/golf/anonymous.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/configure.h"
#include "server/game/names.h"
#include "server/game/wording/text.h"
#include "server/inbound/command.h"

static void add_group(struct message *message, enum command_group group)
{
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        if (each->group != group || each->summary == NULL) {
            continue;
        }
        command_add_usage(&message->line, each);
        buffer_printf(&message->line, " · %c%s", toupper((unsigned char)each->summary[0]),
                      &each->summary[1]);
        if (each->end_summary != NULL) {
            each->end_summary(&message->line);
        }
        message_end_line(message, LINE_MRKDWN);
    }
    message_end_block(message);
}

static void add_commands(struct message *message)
{
    message_printf(
        message, LINE_MRKDWN,
        "⛳ *Wordle Golf.* Paste your Wordle share in the channel each day, and I'll keep "
        "your card.");
    add_group(message, COMMANDS_EVERYDAY);
    message_printf(message, LINE_MRKDWN, "*More*");
    add_group(message, COMMANDS_MORE);
    message_printf(message, LINE_MRKDWN, "*For the organiser and admins*");
    add_group(message, COMMANDS_OFFICIAL);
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
        message_add_name(message, person.profile.name, organiser);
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
    text_add_round_length(&message->line, format);
    message_printf(message, LINE_MRKDWN, ". Lowest total wins%s.",
                   format->scoring.ties == TIES_SHARE ? ", and ties share the win" : "");
    message_printf(message, LINE_MRKDWN,
                   "• You score the guesses you needed, and par is %d. An X costs %d, and so does "
                   "each hole of the round that you miss, which cards show in brackets. Hard mode "
                   "changes no score.",
                   SCORE_PAR, SCORE_FAILED);
    message_printf(message, LINE_MRKDWN,
                   "• Your first share of the day's puzzle counts. Editing or deleting it changes "
                   "nothing.");
    message_printf(
        message, LINE_MRKDWN,
        "• Any share starts a round if none is open. A day that nobody plays is skipped.");
}

static void add_rules(struct message *message, const struct settings *settings, bool of_flags)
{
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        const char *rule = settings_wording(settings, each).rule;
        if (rule != NULL && (SETTING_ROWS[each].type == SETTING_IS_FLAG) == of_flags) {
            message_printf(message, LINE_MRKDWN, "• %s", rule);
        }
    }
}

bool rules_answer(struct message *message, const struct question *question)
{
    struct settings in_force = configure_in_force(question->game);
    struct settings chosen = configure_chosen(question->game);
    message_printf(message, LINE_MRKDWN, "⛳ *The rules in this channel*");
    add_scoring(message, &in_force.format);
    message_printf(message, LINE_MRKDWN,
                   "• Holes close at midnight, and standings follow at %s, in `%s`.",
                   settings_text(&in_force, SETTING_MORNING).text, in_force.format.timezone);
    add_rules(message, &in_force, true);
    add_rules(message, &in_force, false);
    bool waits = false;
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        waits = waits || !settings_agree(&in_force, &chosen, each);
    }
    if (waits) {
        message_printf(message, LINE_SMALL,
                       "A change waits for the next round: see `/wordle settings`.");
    }
    return true;
}
