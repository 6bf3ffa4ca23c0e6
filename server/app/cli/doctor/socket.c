#include "server/app/socket/socket.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/calendar.h"
#include "server/app/cli/doctor/doctor.h"
#include "server/app/socket/census.h"
#include "server/base/clock.h"

enum {
    UNREPORTED_SECONDS_MAX = 3 * SOCKET_REPORT_SECONDS
};

/* The connection is asked for but not opened, which would draw envelopes away from the server. */
static bool check_app_token(struct doctor *doctor)
{
    struct slack_call call;
    struct slack_client *client = slack_client_start(&doctor->config);
    socket_mode_ask(client, &doctor->config, &call);
    slack_client_stop(client);
    bool taken = call.ending == SLACK_OK;
    if (taken) {
        doctor_say("ok", "socket", "Slack takes SLACK_APP_TOKEN");
    } else if (socket_mode_is_refused(&call)) {
        bool swapped = strncmp(doctor->config.app_token, "xoxb-", strlen("xoxb-")) == 0;
        doctor_fail(doctor, "socket",
                    "Slack refuses SLACK_APP_TOKEN: %s\n%sOn the app's Basic Information page, "
                    "generate an App-Level Token (xapp-...) with the scope connections:write.",
                    call.error, swapped ? "That is a bot token: are the two swapped?\n" : "");
    } else {
        doctor_fail(doctor, "socket",
                    "cannot ask Slack about SLACK_APP_TOKEN: %s\nCheck that this host can reach "
                    "SLACK_API_URL, through https_proxy if need be.",
                    call.error);
    }
    slack_call_release(&call);
    return taken;
}

void doctor_check_socket(struct doctor *doctor)
{
    if (doctor->config.app_token == NULL || doctor->config.api_url == NULL ||
        !check_app_token(doctor) || !doctor->has_records) {
        return;
    }
    int64_t age = (clock_real() - doctor->socket_reported_at) / INSTANT_SECOND;
    if (age > UNREPORTED_SECONDS_MAX) {
        doctor_fail(doctor, "socket",
                    "it is down: no server has reported a connection lately\nStart the server "
                    "with SLACK_APP_TOKEN.");
    } else if (doctor->socket_trouble.length > 0) {
        doctor_fail(doctor, "socket",
                    "it is down: %s\nThe server keeps trying. It needs Socket Mode switched on in "
                    "the app's settings, and a way out for wss://, through https_proxy if need be.",
                    doctor->socket_trouble.bytes);
    } else if (doctor->socket_strangers > 0) {
        doctor_fail(doctor, "socket", CENSUS_WARNING "\n" CENSUS_REMEDY);
    } else {
        doctor_say("ok", "socket", "a server was connected %" PRId64 " s ago", age > 0 ? age : 0);
    }
}
