#include <string.h>

#include "server/app/cli/doctor/doctor.h"

/* systemd keeps a comment that follows a value, and `docker --env-file` keeps quotes as well. */
static const char *secret_mistake(const char *secret)
{
    if (strpbrk(secret, "\"'") != NULL) {
        return "has quotes in its value";
    }
    if (strpbrk(secret, " #") != NULL) {
        return "has a space or a comment in its value";
    }
    bool is_token = strncmp(secret, "xox", 3) == 0 || strncmp(secret, "xapp-", 5) == 0;
    return is_token ? "holds a token" : NULL;
}

/* Slack offers no way to try these, so only their shape is checked. */
static void check_secret(struct doctor *doctor, const char *name, const char *secret,
                         const char *label)
{
    const char *mistake = secret != NULL ? secret_mistake(secret) : NULL;
    if (mistake != NULL) {
        doctor_fail(
            doctor, "settings",
            "%s %s\nSet it to a %s from the app's Basic Information page, and nothing else.", name,
            mistake, label);
    }
}

void doctor_check_settings(struct doctor *doctor)
{
    const struct config *config = &doctor->config;
    struct buffer problems = {0};
    if (!config_load(&doctor->config, CONFIG_SERVER, &problems)) {
        doctor_fail(doctor, "settings", "%sSet them in the environment, as the server gets them.",
                    buffer_text(&problems));
    }
    buffer_release(&problems);
    check_secret(doctor, "SLACK_SIGNING_SECRET", config->signing_secret, "Signing Secret");
    check_secret(doctor, "SLACK_SIGNING_SECRET_PREVIOUS", config->previous_signing_secret,
                 "Signing Secret");
    check_secret(doctor, "SLACK_CLIENT_SECRET", config->client_secret, "Client Secret");
    if (doctor->failures == 0) {
        doctor_say("ok", "settings", "for %s",
                   config->many_workspaces ? "many workspaces" : "one workspace");
    }
}
