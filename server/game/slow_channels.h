/* The channels whose shares last took long to commit. The oldest gives way when it is full. */
#pragma once

#include "db/engine/channel_key.h"
#include "server/slack/fields.h"

enum {
    SLOW_CHANNELS_MAX = 32
};

/* Zeroed at first. */
struct slow_channels {
    struct slow_channel {
        char team[SLACK_ID_SIZE];
        char channel[SLACK_ID_SIZE];
    } list[SLOW_CHANNELS_MAX]; /* oldest first */
    size_t count;
};

bool slow_channels_have(const struct slow_channels *channels, struct channel_key key);
void slow_channels_note(struct slow_channels *channels, struct channel_key key, bool slow);
