#include "server/inbound/arrival.h"

void arrival_accept(const struct arrival *arrival, json_t *body)
{
    arrival->answer(arrival->context, (struct arrival_answer){.body = body});
}

void arrival_refuse(const struct arrival *arrival, enum arrival_outcome outcome, const char *reason)
{
    arrival->answer(arrival->context, (struct arrival_answer){outcome, NULL, reason});
}
