#include "server/features/import/dialogue.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "db/golf/imports.h"
#include "server/features/import/file_job.h"
#include "server/features/import/matching.h"
#include "server/inbound/presence.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

enum {
    APOLOGY_MS = 400, /* kept back from views.open, to say that it failed */
    MENU_OPTIONS_MAX = 100,
    MENU_OPTION_SIZE_MAX = 75,
};

static const char DEED[] = "import scores";
static const char TITLE[] = "Import scores";
static const char READING[] = "I'm reading the file again…";
static const char OUTDATED[] = "That is no longer waiting: it was answered, replaced by a newer "
                               "one, or is over an hour old. To start again, send me the file.";

/* An organiser keeps the role on leaving, and a preview tells of the channel's results. */
static json_t *refuse_if_gone(struct db *db, const struct interaction *interaction,
                              const char *channel)
{
    return presence_of_user(db, interaction, (struct channel_key){interaction->key.team, channel})
               ? NULL
               : message_of_mrkdwn(db_printf(
                     db, "Slack doesn't list you in <#%s> just now, so nothing was imported.",
                     channel));
}

/* NULL unless there is just one file. */
static json_t *new_state(const struct interaction *interaction, const json_t *files)
{
    return json_array_size(files) != 1
               ? NULL
               : json_pack("{s:s, s:s, s:{}, s:{}}", "user", interaction->user, "file",
                           slack_id_at(json_array_get(files, 0), "id"), "answers", "chosen");
}

static json_t *ask_for_channel(struct db *db, const struct interaction *interaction, json_t *state,
                               const char *const *channels, size_t count)
{
    struct message message = {0};
    json_t *choices = json_array();
    message_printf(&message, LINE_MRKDWN, "Which channel is this file for?");
    for (size_t i = 0; i < count && i < IMPORT_CHOICES_MAX; i++) {
        json_array_append_new(choices, json_string(channels[i]));
        message_printf(&message, LINE_MRKDWN, "%zu. <#%s>", i + 1, channels[i]);
        message_add_button(&message, file_job_choice(db, db_printf(db, "Channel %zu", i + 1), i,
                                                     interaction->now));
    }
    message_printf(&message, LINE_SMALL, "For another, type `/wordle import file` there.");
    json_object_set_new(state, "choices", choices);
    file_job_wait(db, interaction->key.team, state, interaction->now);
    return message_finish(&message);
}

static json_t *find_channel(struct db *db, const struct interaction *interaction, void *state)
{
    const char **channels = NULL;
    size_t count = db_channels_organised(db, interaction->key.team, interaction->user, &channels);
    if (count == 0) {
        return message_of_mrkdwn(
            "Which channel is this file for? You organise none, and only organisers and workspace "
            "admins can import scores. If you are an admin, type `/wordle import file` in the "
            "channel.");
    }
    if (count > 1) {
        return ask_for_channel(db, interaction, state, channels, count);
    }
    json_t *refusal = refuse_if_gone(db, interaction, channels[0]);
    if (refusal == NULL) {
        json_set_text(state, "channel", channels[0]);
        file_job_enqueue(db, interaction->key.team, state, interaction->now);
    }
    return refusal;
}

json_t *dialogue_take_message(const struct interaction *interaction)
{
    json_t *state = new_state(interaction, json_object_get(interaction->payload, "files"));
    if (state == NULL) {
        return message_of_mrkdwn("I can import one file at a time. Please send just one.");
    }
    json_t *answer = interaction_transact(interaction, find_channel, state);
    json_decref(state);
    return answer;
}

/* Not through the outbox: a trigger lasts three seconds. NULL until the call has ended. */
static const struct slack_call *open_modal(const struct interaction *interaction,
                                           struct message *form, struct modal modal)
{
    json_t *args = json_pack("{s:s*, s:o}", "trigger_id", interaction->trigger_id, "view",
                             message_finish_modal(form, modal));
    return interaction_call(interaction, "views.open", args, APOLOGY_MS);
}

json_t *dialogue_admit(struct game_action *action, void *context)
{
    (void)context;
    if (!action_may_take_role(action)) {
        return action_refusal(action, DEED);
    }
    action_take_role(action);
    game_tell(action->game, "organiser_changed", action->user,
              message_of_mrkdwn(
                  db_printf(action->game->db,
                            "This channel had no active organiser, so <@%s> is now the organiser.",
                            action->user)));
    return NULL;
}

json_t *dialogue_open_form(const struct interaction *interaction)
{
    if (interaction->trigger_id == NULL) {
        return message_of_mrkdwn("Send me the file in a direct message, and I'll show you what it "
                                 "would import.");
    }
    const struct slack_call *call = interaction_called(interaction, "views.open");
    json_t *refusal = call == NULL ? action_run(interaction, NULL, dialogue_admit, NULL) : NULL;
    if (call == NULL && refusal == NULL) {
        struct message form = {0};
        message_printf(&form, LINE_MRKDWN,
                       "Choose a spreadsheet of scores (CSV, TSV, XLSX or JSON), or an export of a "
                       "WhatsApp or Slack chat. Nothing is stored until you confirm a preview. A "
                       "file over 10 MB has to come by direct message.");
        message_add_block(&form, block_file_field("file", "File"));
        call =
            open_modal(interaction, &form,
                       (struct modal){TITLE, "Preview", NULL, FILE_FORM, interaction->key.channel});
    }
    if (call == NULL || call->ending == SLACK_OK) {
        return refusal;
    }
    /* Slack refuses the whole form for a field that the app has no right to. */
    return message_of_mrkdwn(call->ending == SLACK_REFUSED && strstr(call->error, "trigger") == NULL
                                 ? "Slack would not open the form for a file. " FILE_SCOPE_ADVICE
                                 : "Slack did not open the form. Please try again, or send me the "
                                   "file in a direct message.");
}

static json_t *show_in_modal(const char *words)
{
    struct message message = {0};
    buffer_add(&message.line, words);
    return json_pack("{s:s, s:o}", "response_action", "update", "view",
                     message_finish_modal(&message, (struct modal){.title = TITLE}));
}

static json_t *field_state(const struct interaction *interaction, const char *id)
{
    const json_t *state = json_object_get(json_object_get(interaction->payload, "view"), "state");
    return json_object_get(json_object_get(json_object_get(state, "values"), id), id);
}

static json_t *start_from_form(struct db *db, const struct interaction *interaction, void *state)
{
    file_job_enqueue(db, interaction->key.team, state, interaction->now);
    return show_in_modal("I'm reading your file. The preview will come in a direct message.");
}

json_t *dialogue_take_form(const struct interaction *interaction)
{
    json_t *state =
        new_state(interaction, json_object_get(field_state(interaction, "file"), "files"));
    json_t *answer = NULL;
    if (state != NULL && slack_is_id(interaction->text)) {
        json_set_text(state, "channel", interaction->text);
        answer = interaction_transact(interaction, start_from_form, state);
    }
    json_decref(state);
    return answer;
}

/* The state that a button or a form is about, if it still waits. `read` is from imports.h. */
static json_t *load(struct db *db, const struct interaction *interaction,
                    const char *(*read)(struct db *, const char *, const char *, int64_t))
{
    int64_t asked_at = 0;
    const char *state = ts_parse(interaction->text, strcspn(interaction->text, " "), &asked_at) &&
                                interaction->now < asked_at + FILE_WAITS_FOR
                            ? read(db, interaction->key.team, interaction->user, asked_at)
                            : NULL;
    return state != NULL ? json_loads(state, 0, NULL) : NULL;
}

static json_t *look(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    bool cancels = strcmp(interaction->name, FILE_CANCEL_ACTION) == 0;
    json_t *state = load(db, interaction, cancels ? db_waiting_import_take : db_waiting_import);
    if (state == NULL || cancels) {
        interaction_respond(db, interaction,
                            message_of_mrkdwn(state != NULL ? "Nothing was imported." : OUTDATED),
                            true);
        json_decref(state);
        return NULL;
    }
    return state;
}

/* The value of the choice that was pressed, or NULL. */
static const char *choice_of(const struct interaction *interaction, const json_t *state)
{
    size_t length = strlen(FILE_CHOICE_ACTION);
    return strncmp(interaction->name, FILE_CHOICE_ACTION, length) == 0
               ? json_string_value(json_array_get(json_object_get(state, "choices"),
                                                  strtoul(interaction->name + length, NULL, 10)))
               : NULL;
}

static json_t *go_on(struct game_action *action, void *context)
{
    (void)context;
    const struct interaction *interaction = action->interaction;
    struct db *db = action->game->db;
    json_t *refusal = refuse_if_gone(db, interaction, action->game->channel.key.channel);
    json_t *state = refusal == NULL ? load(db, interaction, db_waiting_import_take) : NULL;
    if (state == NULL) {
        return refusal; /* or another press came first */
    }
    bool confirmed = strcmp(interaction->name, FILE_CONFIRM_ACTION) == 0;
    if (json_text_at(state, "question") != NULL) {
        json_set_text(json_object_get(state, "answers"), json_text_at(state, "question"),
                      choice_of(interaction, state));
        json_object_del(state, "question");
    }
    json_set_text(state, "channel", action->game->channel.key.channel);
    json_object_set_new(state, "confirmed", json_boolean(confirmed));
    file_job_enqueue(db, interaction->key.team, state, interaction->now);
    json_decref(state);
    interaction_respond(db, interaction,
                        message_of_mrkdwn(confirmed ? "I'm importing the file…" : READING), true);
    return NULL;
}

/* NULL if Slack's menus cannot hold them. */
static json_t *menu_of_names(json_t *names)
{
    json_t *menu = json_array();
    bool fits = json_object_size(names) <= MENU_OPTIONS_MAX;
    for (void *each = json_object_iter(names); fits && each != NULL;
         each = json_object_iter_next(names, each)) {
        json_array_append_new(menu, json_string(json_object_iter_key(each)));
        fits = text_size(json_object_iter_key(each)) <= MENU_OPTION_SIZE_MAX;
    }
    if (!fits) {
        json_decref(menu);
    }
    return fits ? menu : NULL;
}

static json_t *apologise(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    interaction_respond(db, interaction,
                        message_of_mrkdwn("Slack did not open the form. Please press again."),
                        false);
    return NULL;
}

/* The form's metadata is the button's value, and the URL that replaces its message. */
static void open_match_form(const struct interaction *interaction, json_t *names)
{
    struct message form = {0};
    struct buffer metadata = {0};
    json_t *menu = menu_of_names(names);
    message_add_block(&form, block_field("name", "Name in the file", "As the preview shows it.",
                                         json_object_iter_key(json_object_iter(names)), menu));
    message_add_block(&form, block_member_field("member", "Member",
                                                "Leave this empty to make the name a guest."));
    buffer_printf(&metadata, "%s %s", interaction->text,
                  interaction->response_url != NULL ? interaction->response_url : "");
    const struct slack_call *call =
        open_modal(interaction, &form,
                   (struct modal){"Change a match", "Change", NULL, MATCH_FORM, metadata.bytes});
    if (call != NULL && call->ending != SLACK_OK) {
        interaction_transact(interaction, apologise, NULL);
    }
    buffer_release(&metadata);
}

json_t *dialogue_press(const struct interaction *interaction)
{
    json_t *state = interaction_transact(interaction, look, NULL);
    if (state != NULL && strcmp(interaction->name, FILE_MATCH_ACTION) == 0) {
        open_match_form(interaction, json_object_get(state, "names"));
    } else if (state != NULL) {
        /* The button is in a direct message, but it takes an organiser of the file's channel. */
        struct interaction there = *interaction;
        there.key.channel = json_text_at(state, "channel");
        there.key.channel =
            there.key.channel != NULL ? there.key.channel : choice_of(interaction, state);
        action_run(&there, DEED, go_on, NULL);
    }
    json_decref(state);
    return NULL;
}

/* As the file spells it, or NULL. */
static const char *find_name(json_t *names, const char *typed)
{
    void *each = typed != NULL ? json_object_iter(names) : NULL;
    while (each != NULL && strcasecmp(json_object_iter_key(each), typed) != 0) {
        each = json_object_iter_next(names, each);
    }
    return json_object_iter_key(each);
}

static json_t *refuse_field(const char *id, const char *why)
{
    return json_pack("{s:s, s:{s:s}}", "response_action", "errors", "errors", id, why);
}

static json_t *change_match(struct db *db, const struct interaction *interaction, void *member)
{
    json_t *state = load(db, interaction, db_waiting_import_take);
    if (state == NULL) {
        return show_in_modal(OUTDATED);
    }
    const char *name =
        find_name(json_object_get(state, "names"),
                  view_field_value(json_object_get(interaction->payload, "view"), "name"));
    if (name != NULL) {
        json_set_text(json_object_get(state, "chosen"), name,
                      member != NULL ? member : CHOSEN_GUEST);
        json_object_set_new(state, "pending", json_pack("[s*]", member));
        file_job_enqueue(db, interaction->key.team, state, interaction->now);
        struct interaction pressed = *interaction;
        const char *space = strchr(interaction->text, ' ');
        pressed.response_url = space != NULL ? space + 1 : NULL;
        interaction_respond(db, &pressed, message_of_mrkdwn(READING), true);
    } else {
        db_roll_back(db);
    }
    json_decref(state);
    return name != NULL ? NULL : refuse_field("name", "The file has no player of that name.");
}

json_t *dialogue_take_match(const struct interaction *interaction)
{
    const char *member = slack_id_at(field_state(interaction, "member"), "selected_user");
    if (member != NULL && lookup_account(interaction, member).is_bot) {
        return refuse_field("member", "That is an app. Choose a person, or nobody.");
    }
    return interaction_transact(interaction, change_match, (void *)member);
}
