/* Misbehaviour of the Web API, on request. docs/maintainers/sandbox.md lists a fault's fields. */
#pragma once

#include "test/sandbox/http.h"

/* Returns NULL, or what is wrong with `fault`. */
const char *faults_add(struct world *world, json_t *fault);
/* The fault that strikes this call, or NULL. The caller owns it. */
json_t *faults_draw(struct world *world, const char *method, const char *team, const char *channel);
/* Acts before the call. Returns true when `reply` is made and the call must not take effect. */
bool faults_before(struct world *world, const json_t *fault, struct reply *reply);
/* Spoils the answer to a call that has taken effect. */
void faults_after(struct world *world, const json_t *fault, struct reply *reply);
