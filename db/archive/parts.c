#include "db/archive/parts.h"

#include "core/golf/earlier.h"
#include "core/rooms/room.h"
#include "core/weekly/lineup.h"
#include "db/golf/disqualifications.h"
#include "db/golf/links.h"
#include "db/golf/shares.h"

enum {
    DAY_MAX = 1000000, /* far enough from overflow to count on from */
    COUNT_MAX = 1000000000,
    MINUTE_MAX = 24 * 60 - 1,
    SCORE_MAX = 7,
    ROOM_NAME_BYTES_MAX = 160,
    DIGEST_DIGITS = 64,
    QUEUE_MAX = 4,
};

#define ONE_OF(...) FIELD_TEXT, .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define NUMBER(least, most) FIELD_NUMBER, .min = (least), .max = (most)
#define DAY NUMBER(-DAY_MAX, DAY_MAX)
#define DAYS FIELD_DAYS, .max = DAY_MAX
#define TEXT(least) FIELD_TEXT, .min = (least), .max = ARCHIVE_TEXT_MAX
#define OR_NULL .nullable = true, .fallback = "null"
#define INHERITED .role = FIELD_INHERITED
#define TEAM "team", FIELD_ID, INHERITED
#define CHANNEL "channel", FIELD_ID, INHERITED
#define USER "user", FIELD_ID, .column = "player"
#define SETTINGS "settings", .role = FIELD_SETTINGS
#define OUTCOME .write = "outcome::share_outcome"
#define GRID                                                                                       \
    "grid", FIELD_GRID, OR_NULL,                                                                   \
        .write = "translate(grid, '[\",]', '')",                                                   \
        .read = "'[\"' || regexp_replace(grid, '(.{5})(?=.)', '\\1\",\"', 'g') || '\"]'"
#define HUNDREDTHS NUMBER(-INT16_MAX, INT16_MAX), OR_NULL

/* For a field whose default depends on the rest of the channel. */
#define WORKED_OUT OR_NULL

static const struct archive_field FILE_FIELDS[] = {
    {"format", NUMBER(ARCHIVE_FORMAT, ARCHIVE_FORMAT)},
    {0},
};

static const struct archive_field CHANNEL_FIELDS[] = {
    {"team", .type = FIELD_ID},
    {"channel", .type = FIELD_ID},
    {SETTINGS},
    {"organiser", FIELD_ID, OR_NULL, .role = FIELD_SHOWN, .read = "organisers[1]"},
    {"organisers", FIELD_IDS, WORKED_OUT, .read = "to_json(organisers)",
     .write = "translate(organisers, '[]', '{}')::text[]"},
    {"introduced", FIELD_FLAG, .fallback = "true"},
    {"absence", ONE_OF("removed", "token"), OR_NULL},
    {"presence_at", FIELD_INSTANT, .fallback = "\"0\""},
    {"old_mornings", FIELD_DAYS, .max = INT32_MAX, .fallback = "[]"},
    {"late_since", DAY, .fallback = "0"},
    {"recount_days", DAYS, .fallback = "[]"},
    {"import_missed_early", FIELD_FLAG, .fallback = "false"},
    {"import_missed_late", FIELD_FLAG, .fallback = "false"},
    {"earlier_until", NUMBER(0, DAY_MAX), .fallback = "0"},
    {"joined_day", DAY, WORKED_OUT, .write = "coalesce(joined_day::int, 0)"},
    {"active_day", DAY, WORKED_OUT, .write = "coalesce(active_day::int, 0)"},
    {"standings_day", DAY, WORKED_OUT, .write = "coalesce(standings_day::int, 0)"},
    {"begun_rounds", NUMBER(0, COUNT_MAX), .fallback = "1000000000"},
    {"streak", NUMBER(-1, DAY_MAX), .fallback = "-1", .role = FIELD_SHOWN, .read = "-1"},
    {"stories_told", FIELD_DAYS, .max = INT32_MAX, .fallback = "[]"},
    {"link_key", FIELD_TEXT, .min = LINK_KEY_DIGITS, .max = LINK_KEY_DIGITS, OR_NULL},
    {"link_name", FIELD_TEXT, .min = 1, .max = LINK_NAME_BYTES_MAX, OR_NULL},
    {"year_reviewed", NUMBER(0, COUNT_MAX), .fallback = "0"},
    {"reply_day", DAY, .fallback = "-1"},
    {"reply_count", NUMBER(0, COUNT_MAX), .fallback = "0"},
    {"board_offered", FIELD_FLAG, .fallback = "false"},
    {"owed_after", DAY, .fallback = "-1"},
    {"next_draw", DAY, .fallback = "0"},
    {"week_posted", DAY, .fallback = "-1"},
    {"backlog", NUMBER(0, COUNT_MAX), .fallback = "1000000000", .role = FIELD_SHOWN, .read = "0"},
    {"check_day", DAY, WORKED_OUT, .write = "coalesce(check_day::int, 0)"},
    {"checked_until", FIELD_INSTANT, WORKED_OUT, .write = "coalesce(checked_until::int8, 0)"},
    {"days_off", DAYS, .fallback = "[]"},
    {"round_ends", DAYS, .fallback = "[]"},
    {"side_morning", DAY, .fallback = "-1"},
    {"linkedin_morning", DAY, .fallback = "-1"},
    {"checking", FIELD_FLAG, .fallback = "false"},
    {"waiting_since", FIELD_INSTANT, OR_NULL},
    {"due_at", FIELD_INSTANT, .nullable = true, .fallback = "\"0\""},
    {0},
};

static const struct archive_field FORMAT_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"position", FIELD_NUMBER, .role = FIELD_POSITION},
    {SETTINGS},
    {"since", .type = FIELD_INSTANT},
    {"first_puzzle", DAY},
    {"weekly", FIELD_FLAG, .fallback = "false"},
    {0},
};

static const struct archive_field SUBMISSION_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {USER},
    {"puzzle", NUMBER(0, DAY_MAX)},
    {"score", NUMBER(1, SCORE_MAX)},
    {"hard", .type = FIELD_FLAG},
    {"counted", FIELD_FLAG, .role = FIELD_SHOWN,
     .read = "outcome = 'played' AND puzzle IN (SELECT unnest($3::int[]) UNION ALL"
             " SELECT unnest(puzzles) FROM rounds WHERE team = $1 AND channel = $2 AND announced)"
             " AND NOT disqualified AND NOT " SHARE_IS_OF_LOST_ROUND},
    {"ts", .type = FIELD_INSTANT},
    {"sent_at", FIELD_INSTANT, WORKED_OUT},
    {"outcome", ONE_OF("played", "late", "imported"), WORKED_OUT, OUTCOME},
    {"answered", FIELD_FLAG, .fallback = "true"},
    {"corrected", FIELD_FLAG, .fallback = "false"},
    {"guessed", FIELD_FLAG, .fallback = "false"},
    {"imported_at", FIELD_INSTANT, OR_NULL},
    {GRID},
    {"lost_hundredths", HUNDREDTHS},
    {"luck_hundredths", HUNDREDTHS},
    {0},
};

static const struct archive_field REFUSAL_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {USER},
    {"puzzle", NUMBER(0, INT32_MAX)},
    {"score", NUMBER(1, SCORE_MAX)},
    {"hard", .type = FIELD_FLAG},
    {"ts", .type = FIELD_INSTANT},
    {"sent_at", FIELD_INSTANT, WORKED_OUT},
    {"outcome", ONE_OF("voided", "second", "early", "wrong_day", "archive", "bad_grid", "remark"),
     OUTCOME},
    {"answered", FIELD_FLAG, .fallback = "true"},
    {"voided_at", FIELD_INSTANT, OR_NULL},
    {"withdrawn", FIELD_FLAG, .fallback = "false"},
    {"corrected", FIELD_FLAG, .fallback = "false"},
    {"guessed", FIELD_FLAG, .fallback = "false"},
    {"imported_at", FIELD_INSTANT, OR_NULL},
    {GRID},
    {"lost_hundredths", HUNDREDTHS},
    {"luck_hundredths", HUNDREDTHS},
    {0},
};

#define ROUND_WINNERS                                                                              \
    "winners", FIELD_IDS,                                                                          \
        .role = FIELD_SHOWN,                                                                       \
        .read = "(SELECT coalesce(json_agg(player ORDER BY player), '[]') FROM cards"              \
                " WHERE team = $1 AND channel = $2 AND number = rounds.number AND won)"

static const struct archive_field ROUND_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"number", NUMBER(1, COUNT_MAX)},
    {"puzzles", FIELD_HOLES, .max = DAY_MAX},
    {"finished", .type = FIELD_FLAG},
    {"announced", FIELD_FLAG, WORKED_OUT},
    {"last_day", DAY, WORKED_OUT},
    {"drop", NUMBER(0, ROUND_DROP_MAX), .fallback = "0"},
    {"ties", ONE_OF("share", "countback"), .fallback = "\"share\""},
    {"days_off", DAYS, OR_NULL},
    {"announced_at", FIELD_INSTANT, OR_NULL},
    {"excuses_cards", FIELD_FLAG, WORKED_OUT},
    {"amended", FIELD_FLAG, .fallback = "false"},
    {ROUND_WINNERS},
    {0},
};

static const struct archive_field EARLIER_ROUND_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"number", NUMBER(EARLIER_NUMBER_BASE, -1), WORKED_OUT},
    {"puzzles", FIELD_HOLES, .max = DAY_MAX - 1},
    {"last_day", DAY, WORKED_OUT},
    {"drop", NUMBER(0, ROUND_DROP_MAX), .fallback = "0"},
    {"ties", ONE_OF("share", "countback"), .fallback = "\"share\""},
    {"finished", FIELD_FLAG, .role = FIELD_DERIVED},
    {"announced", FIELD_FLAG, .role = FIELD_DERIVED},
    {ROUND_WINNERS},
    {0},
};

static const struct archive_field EARLIER_SETTINGS_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"holes", NUMBER(1, ROUND_HOLES_MAX)},
    {"weekly", .type = FIELD_FLAG},
    {"weekends", .type = FIELD_FLAG},
    {"drop", NUMBER(0, ROUND_DROP_MAX)},
    {"ties", ONE_OF("share", "countback")},
    {"cup", ONE_OF("month", "quarter", "year", "off")},
    {0},
};

static const struct archive_field CARD_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"number", FIELD_NUMBER, INHERITED},
    {USER},
    {"scores", FIELD_HOLES, .min = 1, .max = SCORE_MAX},
    {"total", NUMBER(1, COUNT_MAX)},
    {"net", NUMBER(1, COUNT_MAX), WORKED_OUT, .column = "dropped", .read = "total - dropped",
     .write = "total::int - dropped::int"},
    {"won", FIELD_FLAG, .role = FIELD_DERIVED},
    {0},
};

static const struct archive_field CUP_TERM_FIELDS[] = {
    {TEAM}, {CHANNEL}, {"first_day", DAY}, {"span", ONE_OF("month", "quarter", "year", "off")}, {0},
};

static const struct archive_field CUP_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"first_puzzle", NUMBER(0, DAY_MAX), .column = "first_day"},
    {"last_puzzle", NUMBER(0, DAY_MAX), .column = "last_day"},
    {"announced", .type = FIELD_FLAG},
    {"historic", FIELD_FLAG, .fallback = "false"},
    {"amended", FIELD_FLAG, .fallback = "false"},
    {"rounds", DAYS, .min = EARLIER_NUMBER_BASE},
    {"winners", FIELD_IDS, .role = FIELD_SHOWN,
     .read = "(SELECT coalesce(json_agg(player ORDER BY player), '[]') FROM cup_entries"
             " WHERE team = $1 AND channel = $2 AND last_day = cups.last_day AND won)"},
    {0},
};

static const struct archive_field CUP_ENTRY_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"last_puzzle", FIELD_NUMBER, INHERITED, .column = "last_day"},
    {USER},
    {"points", NUMBER(0, COUNT_MAX)},
    {"rounds_due", NUMBER(1, COUNT_MAX)},
    {"form", TEXT(1)},
    {"games", NUMBER(0, DAY_MAX)},
    {"strokes", NUMBER(0, DAY_MAX)},
    {"aces", NUMBER(0, DAY_MAX)},
    {"won", FIELD_FLAG, .role = FIELD_DERIVED},
    {0},
};

#define MONDAY "first_puzzle", NUMBER(0, DAY_MAX), .column = "first_day"
#define OF_THE_RESULT(index) "$3::jsonb -> (first_day || ' ' || player) -> " #index
#define SQUADS(most)                                                                               \
    "squads", FIELD_TEXTS, .max = (most), .read = "to_json(squads)",                               \
                           .write = "ARRAY (SELECT json_array_elements_text(squads::json))"

static const struct archive_field MATCH_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {MONDAY},
    {"players", FIELD_IDS, .column = "player", .read = "json_build_array(player, opponent)",
     .write = "player::json ->> 0"},
    {"opponent", FIELD_ID, .role = FIELD_DERIVED},
    {"strokes", FIELD_HOLES, .max = 7},
    {"away", FIELD_HOLES, .max = 127, .fallback = "[0, 0]"},
    {"holes_won", FIELD_HOLES, .max = 7, OR_NULL, .role = FIELD_SHOWN,
     .read = "json_build_array(" OF_THE_RESULT(0) ", " OF_THE_RESULT(1) ")"},
    {"finished", FIELD_FLAG, OR_NULL, .role = FIELD_SHOWN, .read = "(" OF_THE_RESULT(2) ")::bool"},
    {0},
};

static const struct archive_field BYE_FIELDS[] = {{TEAM}, {CHANNEL}, {MONDAY}, {USER}, {0}};

static const struct archive_field LINEUP_FIELDS[] = {
    {TEAM}, {CHANNEL}, {MONDAY}, {"playing", FIELD_FLAG, .fallback = "true"}, {SQUADS(SQUADS_MAX)},
    {0},
};

static const struct archive_field SQUAD_MEMBER_FIELDS[] = {
    {TEAM}, {CHANNEL}, {MONDAY, INHERITED}, {USER}, {"squad", NUMBER(0, SQUADS_MAX - 1)}, {0},
};

static const struct archive_field SQUAD_WEEK_FIELDS[] = {
    {"first_puzzle", NUMBER(0, DAY_MAX), .role = FIELD_SHOWN},
    {"days_won", FIELD_PAYLOAD, .role = FIELD_SHOWN},
    {"winners", FIELD_TEXTS, .max = SQUADS_MAX, .role = FIELD_SHOWN},
    {"finished", FIELD_FLAG, .role = FIELD_SHOWN},
    {0},
};

static const struct archive_field QUARTER_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"last_puzzle", NUMBER(0, DAY_MAX), .column = "last_day"},
    {"players", FIELD_IDS, .read = "to_json(players)",
     .write = "translate(players, '[]', '{}')::text[]"},
    {SQUADS(14 * SQUADS_MAX)}, /* each week may have had others */
    {0},
};

static const struct archive_field LEAVE_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"position", FIELD_NUMBER, .role = FIELD_POSITION},
    {USER},
    {"first_day", DAY},
    {"last_day", DAY},
    {"seen", DAY},
    {"back_day", DAY, OR_NULL},
    {"back_seen", DAY, OR_NULL},
    {0},
};

static const struct archive_field DISQUALIFICATION_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {USER},
    {"first_day", NUMBER(0, DAY_MAX)},
    {"last_day", NUMBER(0, DAY_MAX), OR_NULL, .read = "nullif(last_day, 2147483647)",
     .write = "coalesce(last_day::int, 2147483647)"},
    {0},
};

static const struct archive_field USER_FIELDS[] = {{TEAM}, {CHANNEL}, {USER}, {0}};

static const struct archive_field ALIAS_FIELDS[] = {
    {TEAM}, {CHANNEL}, {"guest", .type = FIELD_ID}, {USER}, {"imported_at", FIELD_INSTANT, OR_NULL},
    {0},
};

static const struct archive_field DEPARTURE_FIELDS[] = {
    {TEAM}, {CHANNEL}, {USER}, {"at", .type = FIELD_INSTANT}, {0},
};

static const struct archive_field HELD_POST_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    /* Below the id of any job that may be held later. */
    {"id", FIELD_NUMBER, .role = FIELD_POSITION, .write = "id::int8 - 2147483647"},
    {"payload", .type = FIELD_PAYLOAD},
    {0},
};

static const struct archive_field HOLE_BOARD_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"puzzle", NUMBER(0, DAY_MAX)},
    {"page", NUMBER(0, COUNT_MAX)},
    {"ts", TEXT(1)},
    {"drawn", NUMBER(0, INT32_MAX)},
    {0},
};

static const struct archive_field REMINDER_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {USER},
    {"minute", NUMBER(0, MINUTE_MAX), .nullable = true},
    {"set_at", .type = FIELD_INSTANT},
    {"last_day", DAY},
    {"due_at", FIELD_INSTANT, .nullable = true},
    {0},
};

static const struct archive_field ROOM_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"id", NUMBER(1, INT64_C(1) << 53)}, /* kept, since buttons in Slack carry it */
    {"name", FIELD_TEXT, .max = ROOM_NAME_BYTES_MAX},
    {"solo", .type = FIELD_FLAG},
    {"guess_limit", NUMBER(1, ROOM_GUESSES_MAX)},
    {"hard", .type = FIELD_FLAG},
    {"words", FIELD_WORDS, .max = (int64_t)ROOM_WORDS_MAX * WORD_LENGTH},
    {"state", ONE_OF("lobby", "playing", "finished", "closed")},
    {"ending", ONE_OF("none", "all_done", "host", "deadline")},
    {"game", NUMBER(1, COUNT_MAX)},
    {"answer", FIELD_WORDS, .max = WORD_LENGTH},
    {"due_at", .type = FIELD_INSTANT},
    {"card_ts", TEXT(0), .nullable = true},
    {"revision", NUMBER(0, COUNT_MAX)},
    {"drawn", NUMBER(0, COUNT_MAX)},
    {0},
};

static const struct archive_field BOARD_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"id", FIELD_NUMBER, INHERITED, .column = "room"},
    {"seat", FIELD_NUMBER, .role = FIELD_POSITION},
    {USER},
    {"left", FIELD_FLAG, .column = "has_left"},
    {"gave_up", .type = FIELD_FLAG},
    {"guesses", FIELD_WORDS, .max = (int64_t)ROOM_GUESSES_MAX * WORD_LENGTH},
    {"member", FIELD_FLAG, .role = FIELD_DERIVED},
    {0},
};

static const struct archive_field ROOM_WINS_FIELDS[] = {
    {TEAM}, {CHANNEL}, {USER}, {"wins", NUMBER(1, COUNT_MAX)}, {0},
};

static const struct archive_field SIDE_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {USER},
    {"game", TEXT(1)},
    {"date", TEXT(1), .column = "day", .read = "to_char(DATE '2021-06-19' + day, 'YYYY-MM-DD')",
     .write = "puzzle_of(day::timestamp)"},
    {"score", NUMBER(-1, COUNT_MAX)},
    {"ts", FIELD_INSTANT, .fallback = "\"0\""},
    {"sent_at", FIELD_INSTANT, WORKED_OUT},
    {"voided_at", FIELD_INSTANT, OR_NULL},
    {"corrected", FIELD_FLAG, .fallback = "false"},
    {"withdrawn", FIELD_FLAG, .fallback = "false"},
    {"answered", FIELD_FLAG, .fallback = "true"},
    {"imported_at", FIELD_INSTANT, OR_NULL},
    {"struck", FIELD_FLAG, .role = FIELD_DERIVED},
    {0},
};

static const struct archive_field WORKSPACE_FIELDS[] = {
    {"team", FIELD_ID, .read = "w.team"},
    {"sealed_token", FIELD_HEX, .min = 2, .max = ARCHIVE_TEXT_MAX, OR_NULL, .column = "token"},
    {"installed_at", FIELD_INSTANT, OR_NULL},
    {"uninstalled_at", FIELD_INSTANT, OR_NULL},
    {"erasing", FIELD_FLAG, .fallback = "false", .read = "erasing IS TRUE"},
    {0},
};

static const struct archive_field PERSON_FIELDS[] = {
    {TEAM},
    {USER},
    {"name", TEXT(1), .nullable = true},
    {"full_name", TEXT(1), OR_NULL},
    {"timezone", TEXT(0), OR_NULL},
    {"deactivated", FIELD_FLAG, .fallback = "false"},
    {"asked_at", .type = FIELD_INSTANT},
    {0},
};

static const struct archive_field ERASURE_FIELDS[] = {
    {TEAM},
    {"digest", FIELD_HEX, .min = DIGEST_DIGITS, .max = DIGEST_DIGITS},
    {"erased_at", .type = FIELD_INSTANT},
    {"first_puzzle", NUMBER(0, DAY_MAX), .fallback = "0"},
    {"first_side_day", NUMBER(0, DAY_MAX), .fallback = "0"},
    {0},
};

static const struct archive_field MOVE_FIELDS[] = {
    {TEAM},
    {"from", FIELD_ID, .column = "old_channel"},
    {"to", FIELD_ID, .column = "channel"},
    {0},
};

static const struct archive_field LANE_FIELDS[] = {
    {TEAM},
    {"channel", TEXT(0)},
    {"lane", TEXT(1)},
    {"queue", NUMBER(0, QUEUE_MAX)},
    {"in_doubt", FIELD_FLAG, .read = "in_doubt OR lease IS NOT NULL"},
    {"ready_at", FIELD_NUMBER, .role = FIELD_POSITION, .write = "now()"},
    {0},
};

static const struct archive_field JOB_FIELDS[] = {
    {TEAM},
    {CHANNEL},
    {"lane", FIELD_TEXT, INHERITED},
    {"kind", TEXT(1)},
    {"queued_at", .type = FIELD_INSTANT},
    {"yields", FIELD_FLAG, .fallback = "false"},
    {"payload", .type = FIELD_PAYLOAD},
    {0},
};

#define OF_THE_CHANNEL "($2::text IS NULL OR channel = $2)"
#define PLAYERS_IN(table) "SELECT player FROM " table " WHERE team = $1 AND channel = $2"
#define NEXT_TEAM_IN(table, condition)                                                             \
    "(SELECT team::text FROM " table " WHERE team > $3 AND ($1::text IS NULL OR team = $1)"        \
    " AND " condition " ORDER BY " table ".team LIMIT 1)"
#define OR_NEXT_TEAM_IN(table) ", " NEXT_TEAM_IN(table, "$2 IS NULL")

/* clang-format off */
const struct archive_part ARCHIVE_PARTS[PART_COUNT] = {
    [PART_FILE] = {.listed = FILE_FIELDS, .lists = {PART_CHANNEL, PART_WORKSPACE}},

    [PART_CHANNEL] = {"channels", true, CHANNEL_FIELDS, .table = "channels", .retired = "lock",
        .lists = {PART_FORMAT, PART_DISQUALIFICATION, PART_SUBMISSION, PART_REFUSAL,
                  PART_EARLIER_SETTINGS, PART_EARLIER_ROUND, PART_ROUND, PART_ALIAS,
                  PART_HELD_POST, PART_HOLE_BOARD, PART_REMINDER, PART_ROOM, PART_ROOM_WINS,
                  PART_LEAVE, PART_DEPARTURE, PART_DAY_OFF_NOTE,
                  PART_SIDE_SCORE, PART_SIDE_STRIKE, PART_CUP_TERM, PART_CUP,
                  PART_MATCH, PART_BYE, PART_MATCH_OPT_OUT, PART_LINEUP, PART_SQUAD_WEEK,
                  PART_QUARTER},
        .next_from = "channels WHERE (team, channel) > ($3::text, $4::text)"
                     " AND ($1::text IS NULL OR team = $1) AND " OF_THE_CHANNEL
                     " ORDER BY team, channel LIMIT 1"},
    [PART_FORMAT] = {"formats", false, FORMAT_FIELDS, .table = "formats", .order = "position"},
    [PART_SUBMISSION] = {"submissions", true, SUBMISSION_FIELDS, .table = "shares",
        .where = IS_SUBMISSION, .order = "puzzle, sent_at, player",
        .argument = ARGUMENT_OPEN_HOLES},
    [PART_REFUSAL] = {"refusals", false, REFUSAL_FIELDS, .table = "shares",
        .where = "NOT " IS_SUBMISSION, .order = "ts, sent_at, puzzle"},
    [PART_ROUND] = {"rounds", true, ROUND_FIELDS, {PART_CARD}, "rounds",
        .where = "number > 0", .order = "number"},
    [PART_EARLIER_ROUND] = {"earlier_rounds", false, EARLIER_ROUND_FIELDS, {PART_CARD}, "rounds",
        .where = "number < 0", .order = "number"},
    [PART_EARLIER_SETTINGS] = {"earlier_settings", false, EARLIER_SETTINGS_FIELDS,
        .table = "earlier_settings", .order = "team"},
    [PART_ALIAS] = {"aliases", false, ALIAS_FIELDS, .table = "aliases", .order = "guest"},
    [PART_CARD] = {"cards", true, CARD_FIELDS, .table = "cards", .order = "total, player"},
    [PART_CUP_TERM] = {"cup_terms", false, CUP_TERM_FIELDS, .table = "cup_terms",
        .order = "first_day"},
    [PART_CUP] = {"cups", false, CUP_FIELDS, {PART_CUP_ENTRY}, "cups", .order = "last_day"},
    [PART_CUP_ENTRY] = {"standings", true, CUP_ENTRY_FIELDS, .table = "cup_entries",
        .order = "won DESC, points::numeric / rounds_due DESC, player"},
    [PART_MATCH] = {"matches", false, MATCH_FIELDS, .table = "matches",
        .where = "opponent IS NOT NULL", .order = "first_day, player",
        .argument = ARGUMENT_MATCH_RESULTS},
    [PART_BYE] = {"byes", false, BYE_FIELDS, .table = "matches", .where = "opponent IS NULL",
        .order = "first_day, player"},
    [PART_MATCH_OPT_OUT] = {"match_opt_outs", false, USER_FIELDS, .table = "match_opt_outs",
        .order = "player"},
    [PART_LINEUP] = {"lineups", false, LINEUP_FIELDS, {PART_SQUAD_MEMBER}, "lineups",
        .order = "first_day"},
    [PART_SQUAD_MEMBER] = {"members", true, SQUAD_MEMBER_FIELDS, .table = "squad_members",
        .order = "squad, player"},
    [PART_SQUAD_WEEK] = {"squad_weeks", false, SQUAD_WEEK_FIELDS,
        .table = "json_to_recordset($1)"
                 " w (first_puzzle int, days_won json, winners json, finished bool)",
        .order = "first_puzzle", .argument = ARGUMENT_SQUAD_WEEKS},
    [PART_QUARTER] = {"quarters", false, QUARTER_FIELDS, .table = "quarters", .order = "last_day"},
    [PART_LEAVE] = {"away", false, LEAVE_FIELDS, .table = "leaves", .order = "position"},
    [PART_DISQUALIFICATION] = {"disqualifications", false, DISQUALIFICATION_FIELDS,
        .table = "disqualifications", .order = "player, first_day"},
    [PART_DAY_OFF_NOTE] = {"day_off_notes", false, USER_FIELDS, .table = "day_off_notes",
        .order = "player"},
    [PART_DEPARTURE] = {"departures", false, DEPARTURE_FIELDS, .table = "departures",
        .order = "player"},
    [PART_HELD_POST] = {"held_posts", false, HELD_POST_FIELDS, .table = "held_posts",
        .order = "id"},
    [PART_HOLE_BOARD] = {"boards", false, HOLE_BOARD_FIELDS, .table = "boards",
        .order = "puzzle, page"},
    [PART_REMINDER] = {"reminders", false, REMINDER_FIELDS, .table = "reminders",
        .order = "player", .after_insert = "ON CONFLICT DO NOTHING"},
    [PART_ROOM] = {"rooms", false, ROOM_FIELDS, {PART_BOARD}, "rooms", .order = "id"},
    [PART_BOARD] = {"players", true, BOARD_FIELDS, .table = "room_players", .order = "seat"},
    [PART_ROOM_WINS] = {"room_wins", false, ROOM_WINS_FIELDS, .table = "room_wins",
        .order = "player"},
    [PART_SIDE_SCORE] = {"side_scores", false, SIDE_FIELDS, .table = "side_scores",
        .where = "NOT struck", .order = "day, game, player"},
    [PART_SIDE_STRIKE] = {"side_strikes", false, SIDE_FIELDS, .table = "side_scores",
        .where = "struck", .order = "day, game, player"},

    [PART_WORKSPACE] = {"workspaces", false, WORKSPACE_FIELDS, .table = "installations",
        .lists = {PART_PERSON, PART_ERASURE, PART_MOVE, PART_LANE},
        .after_insert = "WHERE installed_at IS NOT NULL ON CONFLICT DO NOTHING",
        .next_from = "(SELECT least(" NEXT_TEAM_IN("channels", OF_THE_CHANNEL)
                     OR_NEXT_TEAM_IN("installations") OR_NEXT_TEAM_IN("people")
                     OR_NEXT_TEAM_IN("erasures") OR_NEXT_TEAM_IN("channel_moves")
                     OR_NEXT_TEAM_IN("lanes") ") OFFSET 0) w (team)"
                     " LEFT JOIN installations i ON i.team = w.team AND $2 IS NULL"
                     " WHERE w.team IS NOT NULL"},
    [PART_PERSON] = {"people", false, PERSON_FIELDS, .table = "people", .order = "player",
        .where = "($2::text IS NULL OR player IN (" PLAYERS_IN("shares")
                 " UNION " PLAYERS_IN("reminders") " UNION " PLAYERS_IN("room_players")
                 " UNION " PLAYERS_IN("side_scores") " UNION " PLAYERS_IN("squad_members")
                 " UNION " PLAYERS_IN("room_wins") "))",
        .argument = ARGUMENT_CHANNEL_FILTER, .after_insert = "ON CONFLICT DO NOTHING"},
    [PART_ERASURE] = {"erasures", false, ERASURE_FIELDS, .table = "erasures", .order = "digest",
        .after_insert = "ON CONFLICT (team, digest) DO UPDATE"
                        " SET erased_at = excluded.erased_at, first_puzzle = excluded.first_puzzle,"
                        " first_side_day = excluded.first_side_day"
                        " WHERE excluded.erased_at >= erasures.erased_at"},
    [PART_MOVE] = {"channel_moves", false, MOVE_FIELDS, .table = "channel_moves",
        .where = OF_THE_CHANNEL, .order = "old_channel", .argument = ARGUMENT_CHANNEL_FILTER,
        .after_insert = "ON CONFLICT DO NOTHING"},
    [PART_LANE] = {"pending", false, LANE_FIELDS, {PART_JOB}, "lanes",
        .where = OF_THE_CHANNEL, .order = "channel, lane", .argument = ARGUMENT_CHANNEL_FILTER,
        .after_insert = "ON CONFLICT (team, channel, lane) DO UPDATE SET queue = lanes.queue"},
    [PART_JOB] = {"jobs", true, JOB_FIELDS, .table = "outbox", .order = "id"},
};
/* clang-format on */
