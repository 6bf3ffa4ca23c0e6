/* POST /slack/events: verifies a request and passes it on by its kind. */
#pragma once

#include "server/http/request.h"

/* Slack waits 3 s. After this long we answer that we could not do it. */
enum {
    SLACK_ANSWER_MS = 2500
};

void slack_endpoint_handle(struct request *request);

/* An empty 200. */
void slack_acknowledge(struct request *request);

/* 200 for what was committed, else 503, which makes Slack send the event again. */
void slack_answer_event(struct request *request, bool committed);
