/* What the bot says when it is first invited. */
#pragma once

#include "core/golf/timeline.h"
#include "server/base/json.h"

struct introduction {
    const struct format *format;
    int64_t day_end;
    int morning;
    int64_t morning_at;
};

json_t *introduction_message(const struct introduction *introduction);
