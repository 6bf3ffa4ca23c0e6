#include "server/inbound/lookup.h"

#include <string.h>

#include "core/golf/guest.h"
#include "server/slack/fields.h"

/* On Enterprise Grid, `team_id` is only one of a person's workspaces, or the organisation. */
static bool is_of_workspace(const json_t *user, const char *team)
{
    const json_t *teams = json_object_get(json_object_get(user, "enterprise_user"), "teams");
    bool listed = json_text_at(user, "team_id") == NULL || json_text_is(user, "team_id", team);
    for (size_t i = 0; i < json_array_size(teams); i++) {
        const char *each = json_string_value(json_array_get(teams, i));
        listed |= each != NULL && strcmp(each, team) == 0;
    }
    return listed;
}

static bool is_of_enterprise(const json_t *user, const char *enterprise)
{
    return enterprise != NULL &&
           (json_text_is(user, "team_id", enterprise) ||
            json_text_is(json_object_get(user, "enterprise_user"), "enterprise_id", enterprise));
}

struct account lookup_account(const struct interaction *interaction, const char *user)
{
    if (guest_is(user)) {
        return (struct account){.known = true, .deactivated = true};
    }
    const struct slack_call *call = interaction_call(
        interaction, "users.info", json_pack("{s:s}", "user", user), ARRIVAL_ACT_MS);
    const json_t *found = call != NULL ? json_object_get(call->reply, "user") : NULL;
    if (!json_is_object(found) || call->ending != SLACK_OK) {
        return (struct account){0};
    }
    bool member = is_of_workspace(found, interaction->key.team);
    return (struct account){
        .known = true,
        .is_admin = member && (json_true_at(found, "is_admin") || json_true_at(found, "is_owner")),
        .is_bot = json_true_at(found, "is_bot"),
        .deactivated = json_true_at(found, "deleted"),
        .outsider = !member && !is_of_enterprise(found, slack_enterprise(interaction->payload)),
    };
}

bool interaction_is_outsider(const struct interaction *interaction)
{
    /* A button names it in `user`, and a message that is a command in `user_team`. */
    const char *team = json_text_at(json_object_get(interaction->payload, "user"), "team_id");
    team = team != NULL ? team : json_text_at(interaction->payload, "user_team");
    const char *enterprise = slack_enterprise(interaction->payload);
    if (team == NULL || strcmp(team, interaction->key.team) == 0) {
        return false;
    }
    if (enterprise == NULL || strcmp(team, enterprise) == 0) {
        return enterprise == NULL;
    }
    struct account account = lookup_account(interaction, interaction->user);
    return !account.known || account.outsider;
}
