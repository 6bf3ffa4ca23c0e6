#include "server/app/cli/selftest/probe.h"

#include <time.h>

#include "server/app/cli/doctor/doctor.h"

enum {
    TRIES_MAX = 4,
    WAIT_MS_MAX = 60 * 1000,
};

static const char *remedy_for(const struct slack_call *call)
{
    if (call->ending == SLACK_CHANNEL_GONE) {
        return "Give the id of a channel that is not archived, and /invite the bot there.";
    }
    bool of_set_up = call->ending == SLACK_TOKEN_DEAD || call->ending == SLACK_UNREACHED ||
                     slack_call_failed_with(call, "missing_scope");
    return of_set_up ? "`wordle-golf doctor` says what to put right." : "";
}

/* In full, unlike in the log: they can quote only the samples. JSON escapes their controls. */
static void report(struct probe *probe, const char *check)
{
    const struct slack_call *call = &probe->call;
    json_t *said =
        json_pack("{s:O*, s:O*, s:O*}", "warning", json_object_get(call->reply, "warning"),
                  "needed", json_object_get(call->reply, "needed"), "messages",
                  json_object_get(json_object_get(call->reply, "response_metadata"), "messages"));
    struct buffer remarks = {0};
    if (json_object_size(said) > 0) {
        json_write(&remarks, said);
    }
    if (call->ending != SLACK_OK) {
        doctor_say("FAIL", check, "%s: %s\n%s\n%s", call->method, call->error,
                   buffer_text(&remarks), remedy_for(call));
        probe->failures++;
    } else if (remarks.length > 0) {
        doctor_say("warn", check, "%s: %s", call->method, remarks.bytes);
        probe->warnings++;
    }
    buffer_release(&remarks);
    json_decref(said);
}

static void send_copy(struct probe *probe, const struct slack_call *call)
{
    slack_call_release(&probe->call);
    probe->call = (struct slack_call){
        .method = call->method, .url = call->url, .args = json_incref(call->args)};
    if (call->url != NULL) {
        buffer_add_bytes(&probe->call.bytes, call->bytes.bytes, call->bytes.length);
    } else {
        buffer_add(&probe->call.token, buffer_text(&probe->token));
    }
    slack_client_call(probe->client, &probe->call);
}

bool probe_call(struct probe *probe, const char *check, struct slack_call call)
{
    send_copy(probe, &call);
    for (int tries = 1; tries < TRIES_MAX && probe->call.ending == SLACK_LIMITED &&
                        probe->call.retry_after_ms <= WAIT_MS_MAX;
         tries++) {
        nanosleep(&(struct timespec){.tv_sec = probe->call.retry_after_ms / 1000}, NULL);
        send_copy(probe, &call);
    }
    slack_call_release(&call);
    report(probe, check);
    return probe->call.ending == SLACK_OK;
}

bool probe_ask(struct probe *probe, const char *check, const char *method, json_t *args)
{
    return probe_call(probe, check, (struct slack_call){.method = method, .args = args});
}

void probe_fail(struct probe *probe, const char *check, const char *why)
{
    doctor_say("FAIL", check, "%s", why);
    probe->failures++;
}
