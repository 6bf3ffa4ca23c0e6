/* /wordle help and /wordle rules. */
#include <ctype.h>

#include "core/golf/anonymous.h"
#include "db/golf/departures.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/configure.h"
#include "server/game/names.h"
#include "server/game/organisers.h"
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
    message_printf(message, LINE_MRKDWN, "*For organisers and admins*");
    add_group(message, COMMANDS_OFFICIAL);
}

/* Those who can be asked, and in public only those who can be named without a mention. */
static size_t find_organisers(const struct question *question, const char **ids, const char **names)
{
    const struct game *game = question->game;
    struct channel_key key = game->channel.key;
    size_t count = 0;
    for (size_t i = 0; i < game->channel.organisers.count; i++) {
        const char *id = game->channel.organisers.ids[i];
        struct person person = db_person_read(db_person_request(game->db, key.team, id));
        if (person.profile.deactivated || anonymous_is(id) || db_has_departed(game->db, key, id)) {
            continue;
        }
        if (!question->in_public) {
            /* An organiser need not be a player, and showing this to the channel takes their name.
             */
            names_ask_if_missing(game->db, key.team, id, &person, game->now.instant);
        }
        if (!question->in_public || person.profile.name != NULL) {
            ids[count] = id;
            names[count++] = person.profile.name;
        }
    }
    return count;
}

static void add_organisers(struct message *message, const struct question *question)
{
    const struct game *game = question->game;
    const char **ids = db_new(game->db, game->channel.organisers.count, sizeof *ids);
    const char **names = db_new(game->db, game->channel.organisers.count, sizeof *names);
    size_t count = find_organisers(question, ids, names);
    if (count == 0) {
        message_printf(message, LINE_MRKDWN,
                       "Questions? Ask whoever invited me here, or a workspace admin.");
        return;
    }
    buffer_add(&message->line, "Questions? Ask ");
    if (!question->in_public) {
        organisers_mention(&message->line, (struct id_list){ids, count}, "or");
    }
    for (size_t i = 0; question->in_public && i < count; i++) {
        text_add_separator(&message->line, i, count, "or");
        message_add_name(message, names[i], ids[i]);
    }
    message_printf(message, question->in_public ? LINE_PLAIN : LINE_MRKDWN,
                   ", this channel's organiser%s.", count > 1 ? "s" : "");
}

bool help_answer(struct message *message, const struct question *question)
{
    add_commands(message);
    add_organisers(message, question);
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
