#include <string.h>

#include "server/app/cli/doctor/doctor.h"

enum {
    CRON_SECRET_BYTES_LEAST = 16
};

/* systemd keeps a comment that follows a value, and `docker --env-file` keeps quotes as well. */
static const char *secret_mistake(const char *secret, bool wants_token)
{
    if (strpbrk(secret, "\"'") != NULL) {
        return "has quotes in its value";
    }
    if (strpbrk(secret, " #") != NULL) {
        return "has a space or a comment in its value";
    }
    bool is_token = strncmp(secret, "xox", 3) == 0 || strncmp(secret, "xapp-", 5) == 0;
    return is_token && !wants_token ? "holds a token" : NULL;
}

/* Slack offers no way to try a secret, and would not say what is wrong with a token. */
static void check_shape(struct doctor *doctor, const char *name, const char *secret,
                        const char *label)
{
    const char *mistake =
        secret != NULL ? secret_mistake(secret, strstr(name, "_TOKEN") != NULL) : NULL;
    if (mistake != NULL) {
        doctor_fail(doctor, "settings", "%s %s\nSet it to the app's %s, and nothing else.", name,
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
    check_shape(doctor, "SLACK_SIGNING_SECRET", config->signing_secret, "Signing Secret");
    check_shape(doctor, "SLACK_SIGNING_SECRET_PREVIOUS", config->previous_signing_secret,
                "Signing Secret");
    check_shape(doctor, "SLACK_CLIENT_SECRET", config->client_secret, "Client Secret");
    check_shape(doctor, "SLACK_APP_TOKEN", config->app_token, "App-Level Token");
    check_shape(doctor, "SLACK_BOT_TOKEN", config->bot_token, "Bot User OAuth Token");
    if (config->cron_secret != NULL && strlen(config->cron_secret) < CRON_SECRET_BYTES_LEAST) {
        doctor_fail(doctor, "settings",
                    "CRON_SECRET is short enough to guess\nUse %d characters or more, such as the "
                    "output of `openssl rand -hex 24`.",
                    CRON_SECRET_BYTES_LEAST);
    }
    if (doctor->failures == 0) {
        doctor_say("ok", "settings", "for %s",
                   config->many_workspaces ? "many workspaces" : "one workspace");
    }
}
