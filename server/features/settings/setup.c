#include "server/features/settings/setup.h"

#include "db/golf/zones.h"
#include "server/features/settings/form.h"
#include "server/game/configure.h"
#include "server/game/organisers.h"
#include "server/game/wording/settings.h"
#include "server/slack/fields.h"

enum {
    OPENING_MS = 1200, /* kept back from asking for the user's zone */
    APOLOGY_MS = 400,  /* and from views.open */
    MEMBERS_ASKED_MAX = 15,
    SAMPLING_RESERVE_MS = 1500, /* kept back from asking about them */
};

json_t *setup_refusal(struct game_action *action, bool *takes_role)
{
    if (interaction_is_outsider(action->interaction)) {
        return message_of_mrkdwn("Only people in the workspace that added me can change settings.");
    }
    *takes_role = action_may_take_role(action);
    return *takes_role ? NULL : action_refusal(action, "change settings");
}

/* As Postgres spells it; NULL if Slack does not say, or Postgres does not know it. */
static const char *zone_of_user(const struct game_action *action)
{
    const struct slack_call *call = interaction_call(
        action->interaction, "users.info", json_pack("{s:s}", "user", action->user), OPENING_MS);
    const char *zone =
        call != NULL ? json_text_at(json_object_get(call->reply, "user"), "tz") : NULL;
    struct settings read = settings_default();
    return zone != NULL && settings_read(&read, SETTING_TIMEZONE, zone, db_zones(action->game->db))
                                   .outcome == READING_UNDERSTOOD
               ? read.format.timezone
               : NULL;
}

/* The zones of the first few members, as far as Slack answers in time. Nothing is stored. */
static const char *zones_of_members(const struct game_action *action)
{
    const struct interaction *interaction = action->interaction;
    const struct slack_call *call = interaction_call(
        interaction, "conversations.members",
        json_pack("{s:s, s:i}", "channel", interaction->key.channel, "limit", MEMBERS_ASKED_MAX),
        SAMPLING_RESERVE_MS);
    const json_t *members = call != NULL ? json_object_get(call->reply, "members") : NULL;
    const char *zones = "";
    for (size_t i = 0; i < json_array_size(members) && i < MEMBERS_ASKED_MAX; i++) {
        call = interaction_call(interaction, "users.info",
                                json_pack("{s:O}", "user", json_array_get(members, i)),
                                SAMPLING_RESERVE_MS);
        if (call == NULL || call->ending != SLACK_OK) {
            break;
        }
        const json_t *user = json_object_get(call->reply, "user");
        if (json_text_at(user, "tz") != NULL && !json_true_at(user, "is_bot") &&
            !json_true_at(user, "deleted")) {
            zones = db_printf(action->game->db, "%s %s", zones, json_text_at(user, "tz"));
        }
    }
    return zones;
}

/* In a new channel, few of those who will play have scored yet. */
static struct zone_spread spread_around(const struct game_action *action, const char *zone)
{
    const struct game *game = action->game;
    struct channel_key key = game->channel.key;
    struct zone_spread spread = db_zone_spread(game->db, key, zone, game->now.instant, "");
    return spread.ahead + spread.behind == 0 && configure_is_new(game)
               ? db_zone_spread(game->db, key, zone, game->now.instant, zones_of_members(action))
               : spread;
}

static json_t *draw_form(struct game_action *action, void *view)
{
    const struct game *game = action->game;
    bool takes_role = false;
    json_t *refusal = setup_refusal(action, &takes_role);
    if (refusal != NULL) {
        return refusal;
    }
    const struct settings chosen = configure_chosen(game);
    const struct settings defaults = settings_default();
    struct form form = {.channel = game->channel.key.channel};
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        form.values[each] = db_printf(game->db, "%s", settings_text(&chosen, each).text);
    }
    const char *own_zone = zone_of_user(action);
    if (own_zone != NULL && configure_is_new(game) && game->timeline.format_count == 1 &&
        settings_agree(&chosen, &defaults, SETTING_TIMEZONE) &&
        !configure_closes_hole(game, own_zone)) {
        form.values[SETTING_TIMEZONE] = own_zone;
    }
    json_decref(*(json_t **)view);
    *(json_t **)view =
        form_open(&form, &chosen, own_zone, spread_around(action, form.values[SETTING_TIMEZONE]));
    return NULL;
}

static json_t *offer_form(bool failed_to_open)
{
    struct message message = {0};
    buffer_add(&message.line, failed_to_open ? "Slack did not open the form. Please try again."
                                             : "One form has all of this channel's settings.");
    message_add_button(&message, block_button("Set up this channel", SETUP_OPEN_ACTION, NULL));
    return message_finish(&message);
}

/* Not through the outbox: a trigger lasts three seconds. Returns what only the user sees. */
static json_t *open_form(const struct interaction *interaction)
{
    if (interaction->trigger_id == NULL) {
        return offer_form(false); /* a message has none, but its answer's button will */
    }
    const struct slack_call *call = interaction_called(interaction, "views.open");
    if (call == NULL) {
        json_t *view = NULL;
        json_t *refusal = action_run(interaction, NULL, draw_form, &view);
        if (refusal != NULL || view == NULL) {
            json_decref(view);
            return refusal;
        }
        call = interaction_call(
            interaction, "views.open",
            json_pack("{s:s, s:o}", "trigger_id", interaction->trigger_id, "view", view),
            APOLOGY_MS);
    }
    return call != NULL && call->ending != SLACK_OK ? offer_form(true) : NULL;
}

json_t *setup_command(const struct interaction *interaction, const struct phrase *words)
{
    (void)words;
    return open_form(interaction);
}

json_t *setup_open_button(const struct interaction *interaction)
{
    struct interaction placed = *interaction;
    if (placed.key.channel == NULL && slack_is_id(interaction->text)) {
        placed.key.channel = interaction->text;
    }
    interaction_commit_response(interaction, open_form(&placed));
    return NULL;
}

json_t *setup_recipe_button(const struct interaction *interaction)
{
    const json_t *view = json_object_get(interaction->payload, "view");
    struct form form = form_read(view);
    json_t *filled = form.channel != NULL ? form_with_recipe(form, interaction->text) : NULL;
    if (filled != NULL) {
        interaction_call(
            interaction, "views.update",
            json_pack("{s:s*, s:o}", "view_id", json_text_at(view, "id"), "view", filled), 0);
    }
    return NULL;
}

static json_t *read_values(const struct game *game, const struct form *form,
                           struct settings *wanted)
{
    json_t *errors = json_object();
    const struct settings chosen = *wanted;
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        if (form->values[each] == NULL) {
            continue;
        }
        struct reading reading =
            settings_read(wanted, each, form->values[each], db_zones(game->db));
        if (reading.outcome != READING_UNDERSTOOD) {
            form_refuse_value(errors, form, each, &reading);
        }
    }
    if (!settings_agree(wanted, &chosen, SETTING_TIMEZONE) &&
        configure_closes_hole(game, wanted->format.timezone)) {
        form_refuse_closing(errors, form, wanted->format.timezone);
    }
    return errors;
}

static json_t *save(struct game_action *action, void *form)
{
    bool takes_role = false;
    json_t *refusal = setup_refusal(action, &takes_role);
    if (refusal != NULL) {
        return refusal;
    }
    struct settings wanted = configure_chosen(action->game);
    json_t *errors = read_values(action->game, form, &wanted);
    if (json_object_size(errors) > 0) {
        return json_pack("{s:s, s:o}", "response_action", "errors", "errors", errors);
    }
    json_decref(errors);
    if (!configure_change_all(action->game, action->user, &wanted, takes_role)) {
        return message_of_mrkdwn(db_printf(
            action->game->db,
            "Those are this channel's settings already, so I have posted nothing.%s",
            configure_is_new(action->game)
                ? " If people shared scores there before I came, type `/wordle import` in it."
                : ""));
    }
    if (takes_role) {
        action_take_role(action);
    }
    return NULL;
}

json_t *setup_save(const struct interaction *interaction)
{
    struct form form = form_read(json_object_get(interaction->payload, "view"));
    struct interaction placed = *interaction;
    placed.key.channel = form.channel;
    json_t *answer = action_run(&placed, NULL, save, &form);
    if (answer == NULL || json_text_at(answer, "response_action") != NULL) {
        return answer;
    }
    /* Pushed, so that closing it brings back what was typed. */
    json_t *response =
        json_pack("{s:s, s:o}", "response_action", "push", "view", message_as_modal(answer));
    json_decref(answer);
    return response;
}

void setup_add_to_home(struct message *message, const struct game *game, const char *player)
{
    if (organisers_include(&game->channel, player)) {
        message_add_button(message,
                           block_button("Settings", SETUP_OPEN_ACTION, game->channel.key.channel));
    }
}
