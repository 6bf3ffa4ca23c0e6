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

int cli_doctor(int argc, char **argv)
{
    if (argc > 1) {
        return cli_fail(EXIT_USAGE, "doctor takes no arguments, not '%s'", argv[1]);
    }
    struct doctor doctor = {.sealed_tokens = json_object(), .playing_teams = json_object()};
    doctor_check_settings(&doctor);
    doctor_check_database(&doctor);
    doctor_check_tokens(&doctor);
    doctor_check_picture(&doctor);
    doctor_check_tick(&doctor);
    json_decref(doctor.sealed_tokens);
    json_decref(doctor.playing_teams);
    config_release(&doctor.config);
    return doctor.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
