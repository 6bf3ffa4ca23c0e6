#include "server/features/clubhouse/home.h"

#include <string.h>

#include "db/golf/departures.h"
#include "db/golf/records.h"
#include "server/features/clubhouse/answers.h"
#include "server/game/attendance.h"
#include "server/game/wording/text.h"
#include "server/inbound/feature.h"
#include "server/inbound/presence.h"
#include "server/outbox/lanes.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

enum {
    CHANNELS_MAX = 10,
    BLOCKS_MAX = 75, /* of Slack's 100, to leave room for one more channel */
    ROWS_IN_FIRST_CHANNEL = 10,
    ROWS_IN_OTHERS = 3,
    RECENT_DAYS = 30,
    DAYS_PER_ROW = 10,
    CHECK_FAILURES_MAX = 2,
};

bool home_is_opened(const json_t *envelope)
{
    return json_text_is(json_object_get(envelope, "event"), "tab", "home");
}

/* Emoji, since they are all as wide and so line up. */
static void add_recent_days(struct message *message, const struct stats_score *scores, size_t count,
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
    message_printf(message, LINE_MRKDWN, "*The last %d days*", RECENT_DAYS);
    for (int row = 0; row < RECENT_DAYS; row += DAYS_PER_ROW) {
        for (int i = row; i < row + DAYS_PER_ROW; i++) {
            buffer_printf(&message->line, "%s ", MARKS[recent[i]]);
        }
        text_add_date(&message->line, first + row, first + row);
        buffer_add(&message->line, " to ");
        text_add_date(&message->line, first + row + DAYS_PER_ROW - 1,
                      first + row + DAYS_PER_ROW - 1);
        message_end_line(message, LINE_MRKDWN);
    }
}

static void add_button(struct message *message, const struct game *game, const char *label,
                       const char *command)
{
    message_add_button(message, block_button(label, db_printf(game->db, HOME_ACTION "%s", command),
                                             game->channel.key.channel));
}

static void add_board(struct message *message, const struct game *game,
                      const struct board_offer *offer, struct board_view view)
{
    struct board board = {.arena = db_arena(game->db)};
    if (offer->on_home != BOARD_NOT_ON_HOME && !offer->describe(&board, game, "")) {
        return;
    }
    add_button(message, game, offer->label, offer->name);
    size_t own = board_find_player(&board, view.reader);
    if (offer->on_home == BOARD_TOP_ON_HOME && board.row_count > 0) {
        board_draw(message, &board, view);
    } else if (own < board.row_count) {
        board_draw_title(message, &board);
        board_write_row(message, &board, own);
        message_end_line(message, LINE_PLAIN);
    }
}

static void add_boards(struct message *message, const struct game *game, struct board_view view)
{
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct board_offer *offer = (*feature)->boards;
             offer != NULL && offer->name != NULL; offer++) {
            add_board(message, game, offer, view);
        }
    }
    add_button(message, game, "Rules", "rules");
}

static void add_channel(struct message *message, const struct game *game, const char *player,
                        size_t rows)
{
    const struct stats_score *scores = NULL;
    size_t count = db_scores_of(game->db, game->channel.key, player, &scores);
    message_add_divider(message);
    message_printf(message, LINE_MRKDWN, "⛳ <#%s>", game->channel.key.channel);
    if (count > 0) {
        card_add_lines(message, game, player);
    }
    message_end_block(message);
    add_boards(message, game, (struct board_view){.reader = player, .rows_max = rows});
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        if ((*feature)->add_to_home != NULL) {
            (*feature)->add_to_home(message, game, player);
        }
    }
    message_end_buttons(message);
    if (count == 0) {
        return;
    }
    stats_add_lines(message, game, player, scores, count);
    message_end_block(message);
    add_recent_days(message, scores, count, game_today(game));
    message_end_block(message);
}

static void add_footnote(struct message *message, size_t shown, size_t channel_count)
{
    if (channel_count == 0) {
        message_printf(message, LINE_MRKDWN,
                       "You have no scores yet. Paste your Wordle share in a channel that I am in, "
                       "or `/invite` me to one, and your card will be here.");
    } else if (channel_count > shown) {
        message_printf(message, LINE_SMALL,
                       "These are the %zu of your %zu channels that you played in last. "
                       "`/wordle stats` works in each of the others.",
                       shown, channel_count);
    } else {
        message_printf(message, LINE_SMALL,
                       "Only you see this. `/wordle help` lists what else I can do.");
    }
}

static bool is_among(const char *channel, const char *const *channels, size_t count)
{
    while (count > 0 && strcmp(channels[count - 1], channel) != 0) {
        count--;
    }
    return count > 0;
}

/* Golf's come first. */
static size_t find_channels(struct db *db, const char *team, const char *player,
                            const char ***channels)
{
    size_t count = db_channels_played(db, team, player, channels);
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        if ((*feature)->find_channels == NULL) {
            continue;
        }
        const char **more = NULL;
        size_t found = (*feature)->find_channels(db, team, player, &more);
        const char **all = db_new(db, count + found, sizeof *all);
        memcpy(all, *channels, count * sizeof *all);
        for (size_t i = 0; i < found; i++) {
            if (!is_among(more[i], all, count)) {
                all[count++] = more[i];
            }
        }
        *channels = all;
    }
    return count;
}

/*
 * Publishes it, or first has Slack asked about a channel. `answers` has, by channel, whether Slack
 * listed the player.
 */
static void publish(struct db *db, const char *team, const char *player, json_t *answers,
                    int64_t now)
{
    struct lane_key lane = lane_of_person(db, team, LANE_HOME, player);
    const char **channels = NULL;
    size_t count = find_channels(db, team, player, &channels);
    for (size_t i = 0; i < count && i < CHANNELS_MAX; i++) {
        if (json_object_get(answers, channels[i]) == NULL &&
            attendance_known(db, (struct channel_key){team, channels[i]}, player, now) ==
                ATTENDANCE_UNKNOWN) {
            job_enqueue(db, &HOME_JOB, lane,
                        json_pack("{s:s, s:s, s:O*}", "user", player, "channel", channels[i],
                                  "answers", answers),
                        now);
            return;
        }
    }
    struct message message = {0};
    message_printf(&message, LINE_HEADER, "Your Wordle Golf");
    size_t shown = 0;
    for (; shown < count && shown < CHANNELS_MAX && message_block_count(&message) < BLOCKS_MAX;
         shown++) {
        struct game game;
        struct channel_key key = {team, channels[shown]};
        if (db_has_departed(db, key, player)) {
            message_add_divider(&message);
            message_printf(&message, LINE_MRKDWN,
                           "⛳ You have left <#%s>. Its game shows here again when you are back.",
                           key.channel);
        } else if (json_is_false(json_object_get(answers, key.channel))) {
            message_add_divider(&message);
            message_printf(&message, LINE_MRKDWN,
                           "⛳ Slack won't tell me whether you are still in <#%s>, so I can't show "
                           "its game here just now.",
                           key.channel);
        } else if (game_view(&game, db, key, now)) {
            add_channel(&message, &game, player,
                        shown == 0 ? ROWS_IN_FIRST_CHANNEL : ROWS_IN_OTHERS);
        }
    }
    add_footnote(&message, shown, count);
    simple_enqueue_call(db, lane, "views.publish", message_finish_home(&message, player), now);
}

void home_publish(struct db *db, const struct event *event)
{
    publish(db, event->team, slack_id_at(event->body, "user"), NULL, event->now);
}

static void ask_for_members(struct db *db, struct job *job)
{
    (void)db;
    job->call.method = ATTENDANCE_METHOD;
    job->call.args = attendance_question(json_text_at(job->payload, "channel"),
                                         json_text_at(job->payload, "cursor"));
}

static enum job_step read_members(struct db *db, struct job *job, const json_t *reply)
{
    struct channel_key key = {job->lease.lane.team, json_text_at(job->payload, "channel")};
    const char *player = json_text_at(job->payload, "user");
    enum attendance attendance = attendance_read(db, key, player, reply, job->claimed_at);
    if (attendance == ATTENDANCE_UNKNOWN) {
        json_set_text(job->payload, "cursor", slack_next_cursor(reply));
        return JOB_CONTINUE;
    }
    json_t *answers = json_pack("{s:b}", key.channel, attendance == ATTENDANCE_PRESENT);
    json_object_update(answers, json_object_get(job->payload, "answers"));
    publish(db, key.team, player, answers, job->now);
    json_decref(answers);
    return JOB_DONE;
}

static enum job_step go_without_members(struct db *db, struct job *job)
{
    return read_members(db, job, NULL);
}

const struct job_kind HOME_JOB = {
    .name = "home",
    .queue = QUEUE_URGENT,
    .failures_max = CHECK_FAILURES_MAX,
    .prepare = ask_for_members,
    .finish = read_members,
    .finish_locks = true,
    .abandon = go_without_members,
};

static json_t *refuse_if_departed(struct db *db, const struct interaction *interaction,
                                  void *is_member)
{
    *(bool *)is_member = presence_of_user(db, interaction, interaction->key);
    return *(bool *)is_member ? NULL
                              : message_of_mrkdwn("Slack doesn't list you in that channel just "
                                                  "now, so I can't show its game here.");
}

json_t *home_press(const struct interaction *interaction)
{
    if (interaction_called(interaction, "views.open") != NULL || !slack_is_id(interaction->text)) {
        return NULL;
    }
    struct interaction asked = *interaction;
    asked.key.channel = interaction->text;
    asked.text = interaction->name + strlen(HOME_ACTION);
    bool is_member = false;
    json_t *answer = interaction_transact(&asked, refuse_if_departed, &is_member);
    if (is_member) {
        answer = command_handle(&asked);
    }
    if (answer != NULL) {
        interaction_call(interaction, "views.open",
                         json_pack("{s:s*, s:o}", "trigger_id", interaction->trigger_id, "view",
                                   message_as_modal(answer)),
                         0);
        json_decref(answer);
    }
    return NULL;
}
