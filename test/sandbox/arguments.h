/* The arguments that each method has. Slack only warns of others, or ignores them. */
#pragma once

#include <jansson.h>

/* The first argument that the method does not have, or NULL. */
const char *arguments_find_foreign(const char *method, json_t *args);
