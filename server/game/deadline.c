#include "server/game/deadline.h"

#include "server/game/wording/text.h"

struct deadline deadline_of(const struct game *game, const struct game_state *state, int puzzle)
{
    bool has_grace =
        state->late && (puzzle >= state->late_since || state_is_open_for(state, puzzle));
    int minute = has_grace ? state_grace_end(state, puzzle + 1) : 0;
    return (struct deadline){
        .at = game_instant(game, puzzle + 1, minute),
        .minute = minute,
        .is_tonight = minute == 0 && puzzle == game_today(game),
        .timezone = game_format(game)->timezone,
    };
}

void deadline_add(struct buffer *text, struct deadline deadline, const char *readers_zone)
{
    if (deadline.is_tonight) {
        text_add_midnight(text, deadline.at, deadline.timezone, readers_zone);
    } else {
        text_add_time(text, deadline.at, true, deadline.minute, deadline.timezone);
    }
}
