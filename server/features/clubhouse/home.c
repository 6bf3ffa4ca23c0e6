#include "server/features/clubhouse/home.h"

#include "db/golf/records.h"
#include "server/features/clubhouse/answers.h"
#include "server/outbox/simple.h"
#include "server/slack/blocks.h"
#include "server/slack/fields.h"

enum {
    CHANNELS_MAX = 10,
    RECENT_DAYS = 30,
    DAYS_PER_ROW = 10,
};

bool home_is_opened(const json_t *envelope)
{
    return json_text_is(json_object_get(envelope, "event"), "tab", "home");
}

/* Emoji, since they are all as wide and so line up. */
static void add_recent_days(struct sheet *sheet, const struct stats_score *scores, size_t count,
                            int today)
{
    static const char *const MARKS[] = {"⬜",       "1️⃣", "2️⃣", "3️⃣",
                                        "4️⃣", "5️⃣", "6️⃣", "❌"};
    int first = today - RECENT_DAYS + 1;
    int recent[RECENT_DAYS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (scores[i].puzzle >= first && scores[i].puzzle <= today) {
            recent[scores[i].puzzle - first] = scores[i].score;
        }
    }
    sheet_printf(sheet, LINE_MRKDWN, "*The last %d days*", RECENT_DAYS);
    for (int row = 0; row < RECENT_DAYS; row += DAYS_PER_ROW) {
        for (int i = row; i < row + DAYS_PER_ROW; i++) {
            buffer_printf(&sheet->line, "%s ", MARKS[recent[i]]);
        }
        sheet_add_date(sheet, first + row, first + row);
        buffer_add(&sheet->line, " to ");
        sheet_add_date(sheet, first + row + DAYS_PER_ROW - 1, first + row + DAYS_PER_ROW - 1);
        sheet_end_line(sheet, LINE_MRKDWN);
    }
}

/* Leaves the sheet empty, for the next section. */
static void move_to_blocks(json_t *blocks, struct sheet *sheet)
{
    json_t *message = sheet_finish(sheet);
    json_array_extend(blocks, json_object_get(message, "blocks"));
    json_decref(message);
    *sheet = (struct sheet){0};
}

static void add_channel(json_t *blocks, const struct game *game, const char *player)
{
    const struct stats_score *scores = NULL;
    size_t count = db_scores_of(game->db, game->channel.key, player, &scores);
    struct sheet sheet = {0};
    json_array_append_new(blocks, json_pack("{s:s}", "type", "divider"));
    sheet_printf(&sheet, LINE_MRKDWN, "⛳ <#%s>", game->channel.key.channel);
    card_add_lines(&sheet, game, player);
    move_to_blocks(blocks, &sheet);
    stats_add_lines(&sheet, game, player, scores, count);
    move_to_blocks(blocks, &sheet);
    add_recent_days(&sheet, scores, count, game_today(game));
    move_to_blocks(blocks, &sheet);
}

static json_t *footnote(struct db *db, size_t channel_count)
{
    if (channel_count == 0) {
        return block_mrkdwn("You have no scores yet. Paste your Wordle share in a channel that I "
                            "am in, or `/invite` me to one, and your card will be here.");
    }
    if (channel_count > CHANNELS_MAX) {
        return block_context(db_printf(db,
                                       "These are the %d of your %zu channels that you played in "
                                       "last. `/wordle stats` works in each of the others.",
                                       CHANNELS_MAX, channel_count));
    }
    return block_context("Only you see this. `/wordle help` lists what else I can do.");
}

void home_publish(struct db *db, const struct event *event)
{
    const char *player = slack_id_at(event->body, "user");
    const char **channels = NULL;
    size_t count = db_channels_played(db, event->team, player, &channels);
    json_t *blocks = json_pack("[o]", block_header("Your Wordle Golf"));
    for (size_t i = 0; i < count && i < CHANNELS_MAX; i++) {
        struct game game;
        if (game_view(&game, db, (struct channel_key){event->team, channels[i]}, event->now)) {
            add_channel(blocks, &game, player);
        }
    }
    json_array_append_new(blocks, footnote(db, count));
    simple_enqueue_call(db, (struct lane_key){event->team, "", db_printf(db, "home:%s", player)},
                        "views.publish",
                        json_pack("{s:s, s:{s:s, s:o}}", "user_id", player, "view", "type", "home",
                                  "blocks", blocks),
                        event->now);
}
