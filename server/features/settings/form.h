/* The set-up form: a field for each row of the settings table, and recipes that fill them in. */
#pragma once

#include "core/golf/settings.h"
#include "db/golf/zones.h"
#include "server/slack/message.h"

#define FORM_RECIPE_ACTION "setup:recipe:"
#define FORM_CALLBACK "setup:save:"

struct form {
    const char *channel;
    const char *values[SETTING_COUNT]; /* as typed; NULL where the form has none */

    /* Slack keeps what a field holds unless its id changes, so each drawing has new ids. */
    long edition;
};

/* Borrows from a view that Slack has sent. The channel is NULL if it is not such a form. */
struct form form_read(const json_t *view);

json_t *form_field(const struct form *form, enum setting setting);

/* `own_zone` is the reader's, or NULL. `spread` is of the zone that the form holds. */
json_t *form_open(const struct form *form, const struct settings *chosen, const char *own_zone,
                  struct zone_spread spread);

/* The form once that recipe's button is pressed, or NULL if there is no such recipe. */
json_t *form_with_recipe(struct form form, const char *label);

/* These add to the `errors` of a response. */
void form_refuse_value(json_t *errors, const struct form *form, enum setting setting,
                       const struct reading *reading);
void form_refuse_closing(json_t *errors, const struct form *form, const char *timezone);
