/* Names a channel, in every table that has rows for one. */
#pragma once

struct channel_key {
    const char *team;
    const char *channel;
};
