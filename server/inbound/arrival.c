#include "server/inbound/arrival.h"

#include "server/slack/message.h"

struct task_owner inbound_owner(const struct inbound *inbound, const char *team, const char *place)
{
    /* A server's only workspace has nobody to leave workers to. */
    return (struct task_owner){inbound->config->many_workspaces ? team : NULL, place};
}

void arrival_accept(const struct arrival *arrival, json_t *body)
{
    json_object_del(body, MESSAGE_CONCERNS);
    arrival->answer(arrival->context, (struct arrival_answer){.body = body});
}

void arrival_refuse(const struct arrival *arrival, enum arrival_outcome outcome, const char *reason)
{
    arrival->answer(arrival->context, (struct arrival_answer){outcome, NULL, reason});
}
