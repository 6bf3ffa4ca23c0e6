#include "server/game/wording/story.h"

#include "server/game/wording/text.h"

static void add_players(struct message *message, const char *before, const struct story *story)
{
    buffer_add(&message->line, before);
    for (size_t i = 0; i < story->player_count; i++) {
        text_add_separator(&message->line, i, story->player_count, "and");
        message_add_name(message, story->players[i].name, story->players[i].user);
    }
}

void story_write(struct message *message, const struct story *story,
                 const struct tallied_round *round)
{
    struct buffer *line = &message->line;
    bool one = story->player_count == 1;
    switch (story->kind) {
    case STORY_RECORD:
        add_players(message, "📣 ", story);
        buffer_printf(line, " %s a channel record: %d is the lowest total yet over ",
                      one ? "sets" : "set", story->figure);
        text_add_count(line, round->closed_holes, "hole");
        break;
    case STORY_HARD_WORD:
        buffer_add(line, "🧱 ");
        text_add_puzzle(line, round->round->holes[round->closed_holes - 1]);
        buffer_printf(line, " was the hardest word here in %d months", story->figure);
        break;
    case STORY_FIRST_WIN:
        add_players(message, "🎉 That's a first win for ", story);
        break;
    case STORY_STREAK:
        add_players(message, "🔥 ", story);
        buffer_printf(line, " %s reached a streak of %d days", one ? "has" : "have", story->figure);
        break;
    case STORY_RUN:
        buffer_printf(line, "👑 That makes %d rounds in a row", story->figure);
        add_players(message, " for ", story);
        break;
    case STORY_COMEBACK:
        add_players(message, "🚀 ", story);
        buffer_printf(line, " came from %d strokes behind on the last hole", story->figure);
        break;
    case STORY_NEW_LEADER:
        add_players(message, "📈 ", story);
        buffer_add(line, " has come from behind to lead by ");
        text_add_count(line, story->figure, "stroke");
        break;
    case STORY_CHASE:
        add_players(message, "👀 To catch up, ", story);
        buffer_add(line, one ? " needs to beat " : " need to beat ");
        message_add_name(message, round->cards->name, round->cards->user);
        buffer_printf(line, " by %d on the last hole", story->figure);
        break;
    case STORY_NONE:
        return;
    }
    message_printf(message, LINE_PLAIN, ".");
}
