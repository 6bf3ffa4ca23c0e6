/* Checks a set-up from the outside in, and changes nothing. */
#include "server/app/cli/doctor/doctor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/app/cli/cli.h"

__attribute__((format(printf, 3, 0))) static void print_line(const char *verdict, const char *check,
                                                             const char *format, va_list arguments)
{
    struct buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    for (const char *line = buffer_text(&text); *line != '\0'; verdict = check = "") {
        size_t length = strcspn(line, "\n");
        printf("%-5s %-9s %.*s\n", verdict, check, (int)length, line);
        line += length + strspn(line + length, "\n\t");
    }
    buffer_release(&text);
}

void doctor_say(const char *verdict, const char *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(verdict, check, format, arguments);
    va_end(arguments);
}

void doctor_fail(struct doctor *doctor, const char *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("FAIL", check, format, arguments);
    va_end(arguments);
    doctor->failures++;
}

static void check_everything(struct doctor *doctor)
{
    doctor_check_settings(doctor);
    doctor_check_database(doctor);
    doctor_check_tokens(doctor);
    doctor_check_socket(doctor);
    doctor_check_picture(doctor);
    doctor_check_reader(doctor);
    doctor_check_backups(doctor);
    doctor_check_tick(doctor);
}

/* For a set-up that has got no further than this token, so other settings may be missing. */
static void check_one_token(struct doctor *doctor, bool of_app)
{
    struct config *config = &doctor->config;
    struct buffer problems = {0};
    config_load(config, CONFIG_SERVER, &problems);
    if (config->api_url == NULL || (of_app ? config->app_token : config->bot_token) == NULL) {
        doctor_fail(doctor, "settings", "%sThis check needs SLACK_API_URL and %s.",
                    buffer_text(&problems), of_app ? "SLACK_APP_TOKEN" : "SLACK_BOT_TOKEN");
    } else {
        (of_app ? doctor_check_socket : doctor_check_tokens)(doctor);
    }
    buffer_release(&problems);
}

int cli_doctor(int argc, char **argv)
{
    const char *token = argc == 3 && strcmp(argv[1], "--token") == 0 ? argv[2] : "";
    if (argc > 1 && strcmp(token, "app") != 0 && strcmp(token, "bot") != 0) {
        return cli_fail(EXIT_USAGE, "doctor takes only --token app or --token bot, not '%s'",
                        argv[argc - 1]);
    }
    struct doctor doctor = {.sealed_tokens = json_object(), .playing_teams = json_object()};
    if (argc > 1) {
        check_one_token(&doctor, strcmp(token, "app") == 0);
    } else {
        check_everything(&doctor);
    }
    buffer_release(&doctor.socket_trouble);
    json_decref(doctor.sealed_tokens);
    json_decref(doctor.playing_teams);
    config_release(&doctor.config);
    return doctor.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
