#include "server/game/slow_channels.h"

#include <stdio.h>
#include <string.h>

static size_t place_of(const struct slow_channels *channels, struct channel_key key)
{
    size_t place = 0;
    while (place < channels->count && (strcmp(channels->list[place].channel, key.channel) != 0 ||
                                       strcmp(channels->list[place].team, key.team) != 0)) {
        place++;
    }
    return place;
}

static void forget(struct slow_channels *channels, size_t place)
{
    if (place < channels->count) {
        channels->count--;
        memmove(&channels->list[place], &channels->list[place + 1],
                (channels->count - place) * sizeof *channels->list);
    }
}

bool slow_channels_have(const struct slow_channels *channels, struct channel_key key)
{
    return place_of(channels, key) < channels->count;
}

void slow_channels_note(struct slow_channels *channels, struct channel_key key, bool slow)
{
    forget(channels, place_of(channels, key));
    if (!slow) {
        return;
    }
    if (channels->count == SLOW_CHANNELS_MAX) {
        forget(channels, 0);
    }
    struct slow_channel *added = &channels->list[channels->count++];
    snprintf(added->team, sizeof added->team, "%s", key.team);
    snprintf(added->channel, sizeof added->channel, "%s", key.channel);
}
