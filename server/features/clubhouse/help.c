/* /wordle help and /wordle rules. */

#include <ctype.h>
#include <string.h>

#include "core/golf/anonymous.h"
#include "db/golf/departures.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/configure.h"
#include "server/game/names.h"
#include "server/game/organisers.h"
#include "server/game/wording/setting_words.h"
#include "server/game/wording/text.h"
#include "server/inbound/command.h"

enum {
    PAGE_OF_WORDS = HELP_TOPIC_COUNT,
    PAGE_OF_PLAYING,
};

static const struct choice PAGES[] = {
    {HELP_SCORES, {"scores", "score", "boards", "statistics", "more"}},
    {HELP_PERSONAL, {"personal", "reminders", "reminder", "holiday", "holidays", "privacy"}},
    {HELP_GAMES, {"games", "rooms", "side"}},
    {HELP_ORGANISERS, {"organisers", "organizers", "organizer", "admin", "admins"}},
    {PAGE_OF_WORDS,
     {"words", "golf", "terms", "glossary", "birdie", "eagle", "par", "bogey", "hole"}},
    {PAGE_OF_PLAYING, {"playing", "join", "start", "share"}},
    {0},
};

static const char *const TITLES[] = {
    [HELP_SCORES] = "Scores and contests", [HELP_PERSONAL] = "Just for you",
    [HELP_GAMES] = "More games",           [HELP_ORGANISERS] = "For organisers",
    [PAGE_OF_WORDS] = "Golf words",        [PAGE_OF_PLAYING] = "How to play",
};

static const char HOW_TO_PLAY[] =
    "There is nothing to join. Solve the day's Wordle, press its *Share* button, and paste the "
    "result in a channel that I am in.\n"
    "Your score is the number of guesses you took. A few days make a round, and the lowest total "
    "wins it. `/wordle rules` says how your channel plays.";

static const char GOLF_WORDS[] =
    "A *hole* is one day's Wordle, and a few holes make a *round*. Your *card* is your scores in "
    "the round, and the lowest total wins.\n"
    "1 guess is a *hole in one*, 2 an *eagle*, 3 a *birdie*, 4 *par*, 5 a *bogey* and 6 a *double "
    "bogey*. An X is a *triple bogey* and scores 7, as does a hole that you miss.";

static void add_command(struct message *message, const struct command *command)
{
    command_add_usage(&message->line, command);
    buffer_printf(&message->line, " · %c%s", toupper((unsigned char)command->summary[0]),
                  &command->summary[1]);
    if (command->end_summary != NULL) {
        command->end_summary(&message->line);
    }
}

/* Those of one name, or with NULL those of a topic. False if there are none. */
static bool add_commands(struct message *message, const char *name, int topic)
{
    bool any = false;
    for (const struct command *each = command_next(NULL); each != NULL; each = command_next(each)) {
        if (each->summary != NULL &&
            (name != NULL ? strcmp(each->name, name) == 0 : (int)each->topic == topic)) {
            add_command(message, each);
            bool unsaid = name != NULL && each->topic == HELP_ORGANISERS && !each->only_looks;
            message_printf(message, LINE_MRKDWN, "%s", unsaid ? " (for organisers)" : "");
            any = true;
        }
    }
    return any;
}

static void add_page(struct message *message, int page)
{
    message_printf(message, LINE_MRKDWN, "⛳ *%s*", TITLES[page]);
    if (!add_commands(message, NULL, page)) {
        buffer_add(&message->line, page == PAGE_OF_WORDS ? GOLF_WORDS : HOW_TO_PLAY);
    }
}

json_t *help_page(const struct phrase *words)
{
    struct message message = {0};
    for (size_t i = 1; i < words->count; i++) {
        struct reading page = choice_read(PAGES, phrase_word(words, i));
        if (page.outcome == READING_UNDERSTOOD) {
            add_page(&message, page.value);
            return message_finish(&message);
        }
        if (add_commands(&message, phrase_word(words, i), 0)) {
            return message_finish(&message);
        }
    }
    return NULL;
}

static void add_first_page(struct message *message)
{
    static const char *const EVERYDAY[] = {"standings", "stats", "rules", "remind", "away"};
    message_printf(message, LINE_MRKDWN,
                   "⛳ *Wordle Golf.* Paste your Wordle share in the channel each day. Each guess "
                   "is a stroke, and the lowest total wins the round.");
    for (size_t i = 0; i < sizeof EVERYDAY / sizeof *EVERYDAY; i++) {
        add_commands(message, EVERYDAY[i], 0);
    }
    message_printf(
        message, LINE_MRKDWN,
        "You can also mention me or message me, and ask in your own words. For the rest, "
        "press a button or type `/wordle help` and a command or topic.");
    struct buffer command = {0};
    for (int page = 0; page <= PAGE_OF_WORDS; page++) {
        buffer_clear(&command);
        buffer_printf(&command, "help %s", choice_name(PAGES, page));
        command_add_button(message, TITLES[page], command.bytes);
    }
    buffer_release(&command);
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
    add_first_page(message);
    add_organisers(message, question);
    return true;
}

void help_answer_without_game(struct message *message)
{
    add_first_page(message);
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
                   "• The day ends at midnight, and standings follow at %s, in `%s`.",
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
