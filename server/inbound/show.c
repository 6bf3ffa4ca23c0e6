#include "server/inbound/show.h"

#include <string.h>

#include "db/golf/repeats.h"
#include "db/workspaces/people.h"
#include "server/inbound/presence.h"
#include "server/outbox/post.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

enum {
    USERNAME_BYTES_MAX = 80
};

struct asking {
    const struct showable *showable;
    const char *argument;
    enum lookup presence; /* for the button */
};

const struct showable *show_find(const struct showable *table, const char *command)
{
    while (table->command != NULL && strcmp(table->command, command) != 0) {
        table++;
    }
    return table->command != NULL ? table : NULL;
}

json_t *show_no_game(void)
{
    return message_of_mrkdwn("There is no game here. Each channel has its own, so ask me in the "
                             "channel where you play. To start one, `/invite` me to a channel and "
                             "paste a Wordle share there. Your own scores are on my Home tab.");
}

void show_add_title(struct message *message, const struct question *question, const char *player,
                    const char *emoji, const char *noun)
{
    const struct game *game = question->game;
    struct person person =
        db_person_read(db_person_request(game->db, game->channel.key.team, player));
    if (person.profile.name == NULL && !question->in_public) {
        message_printf(message, LINE_MRKDWN, "%s <@%s>'s %s", emoji, player, noun);
        return;
    }
    buffer_printf(&message->line, "%s ", emoji);
    message_add_name(message, person.profile.name, person.asked_at != 0 ? player : "A newcomer");
    message_printf(message, LINE_PLAIN, "'s %s", noun);
}

static json_t *answer_privately(struct db *db, const struct interaction *interaction, void *context)
{
    static const char NOT_BEGUN[] =
        "Each channel has its own game, and there is none here yet. Once I am in the channel "
        "(`/invite`), a Wordle share starts it. Your scores from elsewhere are on my Home tab.";
    const struct asking *asking = context;
    const struct showable *showable = asking->showable;
    struct message message = {0};
    struct channel_key key = presence_channel_meant(db, interaction);
    if (slack_is_direct(key.channel)) {
        if (showable->answer_without_game == NULL) {
            return show_no_game();
        }
        showable->answer_without_game(&message);
        return message_finish(&message);
    }
    /* Where there is no game yet, one is begun for the answer, and then undone. */
    struct game game;
    bool begun = game_view(&game, db, key, interaction->now);
    if (!begun && !game_open_or_start(&game, db, key, interaction->now)) {
        return NULL;
    }
    struct question question = {&game, asking->argument != NULL ? asking->argument : "",
                                interaction->user, false};
    bool answered = showable->answer(&message, &question);
    if (!begun) {
        message_end_block(&message);
        message_printf(&message, LINE_SMALL, "%s", NOT_BEGUN);
        db_roll_back(db);
    }
    if (!answered) {
        message_release(&message);
        return NULL;
    }
    if (slack_is_direct(interaction->key.channel)) {
        message_printf(&message, LINE_SMALL, "In <#%s>, where you last played.", key.channel);
    } else if (game.channel.absence == ABSENCE_NONE) {
        message_add_button(&message,
                           block_button("Show to channel", showable->action, asking->argument));
    }
    return message_finish(&message);
}

json_t *show_privately(const struct interaction *interaction, const struct showable *showable,
                       const char *argument)
{
    return interaction_transact(interaction, answer_privately,
                                &(struct asking){.showable = showable, .argument = argument});
}

/* Only players' names are stored. For anyone else, Slack sends a username with the press. */
static const char *presser_name(struct db *db, const struct interaction *interaction)
{
    struct person person =
        db_person_read(db_person_request(db, interaction->key.team, interaction->user));
    if (person.profile.name != NULL) {
        return person.profile.name;
    }
    const char *username = json_text_at(json_object_get(interaction->payload, "user"), "username");
    bool usable = username != NULL && username[0] != '\0' && strlen(username) <= USERNAME_BYTES_MAX;
    return usable ? username : NULL;
}

static int64_t pressed_at(const struct interaction *interaction)
{
    const json_t *action = json_array_get(json_object_get(interaction->payload, "actions"), 0);
    int64_t instant = 0;
    return slack_ts_at(action, "action_ts", &instant) ? instant : interaction->now;
}

static void post_once(struct db *db, const struct interaction *interaction, json_t *pages)
{
    int64_t press = pressed_at(interaction);
    if (!db_shown_answer_add(db, interaction->key, press)) {
        json_decref(pages);
        return;
    }
    post_enqueue(db, interaction->key,
                 (struct post){
                     .event_type = "answer_shown",
                     .subject = db_printf(db, "shown:%s", ts_format(press).text),
                     .pages = pages,
                 },
                 interaction->now);
    interaction_dismiss(db, interaction);
}

static void refuse(struct db *db, const struct interaction *interaction, const char *why)
{
    interaction_respond(db, interaction, message_of_mrkdwn(why), false);
}

static json_t *answer_in_public(struct db *db, const struct interaction *interaction, void *context)
{
    const struct asking *asking = context;
    const struct showable *showable = asking->showable;
    struct game game;
    if (asking->presence != LOOKUP_YES ||
        !(game_view(&game, db, interaction->key, interaction->now) ||
          game_open_or_start(&game, db, interaction->key, interaction->now)) ||
        game.channel.absence != ABSENCE_NONE) {
        refuse(db, interaction, "I can't post here. `/invite` me to the channel, and try again.");
        return NULL;
    }
    struct message message = {0};
    if (!showable->answer(&message,
                          &(struct question){&game, interaction->text, interaction->user, true})) {
        message_release(&message);
        refuse(db, interaction, "That button no longer works. Please run the command again.");
        return NULL;
    }
    buffer_add(&message.line, "Shown by ");
    message_add_name(&message, presser_name(db, interaction), interaction->user);
    message_printf(&message, LINE_SMALL_PLAIN, " with /wordle %s", showable->command);
    post_once(db, interaction, message_finish_pages(&message));
    return NULL;
}

json_t *show_to_channel(const struct interaction *interaction, const struct showable *showable)
{
    struct asking asking = {.showable = showable, .presence = presence_check(interaction)};
    return interaction_transact(interaction, answer_in_public, &asking);
}
