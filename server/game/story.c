#include "server/game/story.h"

#include "core/golf/story.h"
#include "db/golf/honours.h"
#include "db/golf/records.h"
#include "server/game/days_off.h"
#include "server/game/wording/story.h"

enum {
    KIND_STEP = 1000000 /* in the channel's `stories_told` */
};

/* Only the recent past is read every morning. The whole of it is asked to confirm a story. */
struct story_sources {
    struct period days;
    struct db_rows *scores; /* until they are read */
    struct score_sheet sheet;
    struct db_rows *latest_wins; /* for one result; any that follows at once does without */
};

void story_request(struct game *game)
{
    int first = game->timeline.rounds[0].holes[0] - STORY_SHEET_DAYS;
    struct story_sources *sources = db_new(game->db, 1, sizeof *sources);
    sources->days = (struct period){first > 0 ? first : 0, game_today(game)};
    sources->scores = db_score_sheet_request(game->db, game->channel.key, sources->days);
    struct agenda agenda = game_agenda(game);
    int last = game->timeline.announced_rounds;
    if (agenda_result_due(&agenda)) {
        sources->latest_wins =
            db_wins_request(game->db, game->channel.key,
                            last > STORY_PAST_ROUNDS ? last - STORY_PAST_ROUNDS : INT_MIN, last);
    }
    game->story_sources = sources;
}

/* Which days were really off or away would take two more questions for every channel. */
static void guess_days_excused(const struct game *game, struct score_sheet *sheet)
{
    bool *excused = db_new(game->db, (size_t)sheet->days.last + 1, sizeof *excused);
    for (int day = sheet->days.first; day <= sheet->days.last; day++) {
        excused[day] =
            !format_plays_on(game_format(game), day) || sheet_field(sheet, day).played == 0;
    }
    for (size_t i = 0; i < sheet->line_count; i++) {
        sheet->lines[i].excused = excused;
    }
}

static int streak_on(void *context, const char *user, int day)
{
    const struct game *game = context;
    const struct stats_score *scores = NULL;
    size_t count = db_scores_of(game->db, game->channel.key, user, &scores);
    return stats_compute(scores, count, day, days_off_excused(game, user)).current_streak;
}

static bool is_fresh(const struct game *game, int hole)
{
    int day = hole + 1;
    while (day < game_today(game) && timeline_is_day_off(&game->timeline, day)) {
        day++;
    }
    return day >= game_today(game);
}

static struct story find(struct game *game, struct story_facts *facts)
{
    if (game->story_sources == NULL) {
        story_request(game);
    }
    struct story_sources *sources = game->story_sources;
    if (sources->scores != NULL) {
        sources->sheet = db_score_sheet_read(sources->scores, sources->days);
        sources->scores = NULL;
        guess_days_excused(game, &sources->sheet);
    }
    facts->sheet = sources->sheet;
    if (facts->round->finished && sources->latest_wins != NULL) {
        facts->wins = db_wins_read(sources->latest_wins);
        sources->latest_wins = NULL;
    }
    struct story story = story_find(facts);
    int last = game->timeline.announced_rounds;
    if (story_rests_on_wins(story.kind) && last > STORY_PAST_ROUNDS) {
        facts->wins = db_wins_read(db_wins_request(game->db, game->channel.key, INT_MIN, last));
        story = story_find(facts);
    }
    return story;
}

void story_tell(struct message *message, struct game *game, const struct tallied_round *round)
{
    if (round->card_count == 0) {
        return;
    }
    struct day_list *told = &game->channel.stories_told;
    struct story_facts facts = {
        .round = round,
        .fresh = is_fresh(game, round->round->holes[round->closed_holes - 1]),
        .today = game_today(game),
        .streak_on = streak_on,
        .context = game,
    };
    for (size_t kind = 0; kind < told->count && kind < STORY_NONE; kind++) {
        facts.told[kind] = told->days[kind] % KIND_STEP;
    }
    struct story story = find(game, &facts);
    if (story.kind != STORY_NONE) {
        story_write(message, &story, round);
        facts.told[story.kind] = facts.today;
        *told = (struct day_list){db_new(game->db, STORY_NONE, sizeof(int)), STORY_NONE};
        for (int kind = 0; kind < STORY_NONE; kind++) {
            told->days[kind] = kind * KIND_STEP + facts.told[kind];
        }
    }
}
