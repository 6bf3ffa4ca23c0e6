/* What is said about each setting and its values. */
#pragma once

#include "core/golf/settings.h"

struct setting_wording {
    const char *meaning; /* follows the value in `/wordle settings` and when it is changed */
    const char *rule;    /* a line of `/wordle rules`, or NULL for none */
};

struct setting_wording settings_wording(const struct settings *settings, enum setting setting);

/* Why settings_read() did not understand a value, as misreading_text() says it. */
const char *setting_refusal(enum setting setting, const struct reading *reading);
