#include "server/features/cup/cup.h"

#include "server/game/upload.h"
#include "server/game/wording/text.h"

static json_t *describe_for_drawing(struct cup_race race, struct cup_table last, const char *title)
{
    json_t *players = json_array();
    for (size_t i = 0; i < race.player_count; i++) {
        const struct cup_entry *entry = last.lines[i].entry;
        json_t *places = json_array();
        for (size_t round = 0; round < race.round_count; round++) {
            json_array_append_new(places, json_integer(race.places[i * race.round_count + round]));
        }
        json_array_append_new(players,
                              json_pack("{s:s, s:i, s:o}", "name",
                                        entry->name != NULL ? entry->name : entry->user, "average",
                                        last.lines[i].average_hundredths, "places", places));
    }
    return json_pack("{s:s, s:o, s:i}", "cup", title, "players", players, "more",
                     (int)(last.count - race.player_count));
}

/* The round after which the first player led to the end. */
static size_t led_since(const json_t *drawing)
{
    const json_t *places =
        json_object_get(json_array_get(json_object_get(drawing, "players"), 0), "places");
    size_t round = json_array_size(places);
    while (round > 1 && json_integer_value(json_array_get(places, round - 2)) == 1) {
        round--;
    }
    return round;
}

static json_t *describe_as_alt_text(const struct cup *cup, struct cup_table table,
                                    const json_t *drawing)
{
    struct buffer text = {0};
    struct buffer entry = {0};
    buffer_printf(&text, "Line chart of places after each of the %zu rounds of the %s Cup",
                  cup->round_count, period_name(cup->days).text);
    buffer_add(&text, ". At the end");
    for (size_t i = 0; i < table.count && i < CUP_RACE_PLAYERS; i++) {
        const struct cup_line *line = &table.lines[i];
        buffer_clear(&entry);
        buffer_printf(&entry, "%s %d. ", i == 0 ? ":" : ";", line->rank);
        text_add_name(&entry, line->entry->name, line->entry->user);
        buffer_add(&entry, ", ");
        text_add_hundredths(&entry, line->average_hundredths);
        buffer_add(&entry, " points a round");
        if (i == 0) {
            buffer_printf(&entry, ", in the lead from round %zu on", led_since(drawing));
        }
        if (text.length + entry.length > UPLOAD_ALT_TEXT_BYTES) {
            break;
        }
        buffer_add(&text, entry.bytes);
    }
    buffer_add(&text, ".");
    json_t *alt_text = json_string(text.bytes);
    buffer_release(&entry);
    buffer_release(&text);
    return alt_text;
}

static struct period days_of(const struct job *job)
{
    return (struct period){(int)json_int_at(job->payload, "first_day"),
                           (int)json_int_at(job->payload, "last_day")};
}

static const char *title_of(struct db *db, const struct job *job)
{
    return db_printf(db, "%s Cup", period_name(days_of(job)).text);
}

static bool describe(struct db *db, const struct job *job, struct picture *picture)
{
    struct cup_book book = {0};
    const struct cup *cup = keeping_read(db, job_channel(job), days_of(job).last, &book);
    if (cup == NULL || cup->entry_count == 0) {
        return false;
    }
    struct cup_table table = cup_table(db_arena(db), cup, cup->round_count);
    picture->filename = db_printf(db, "cup-%s.png", calendar_iso_date(cup->days.last).text);
    picture->drawing =
        describe_for_drawing(cup_race(db_arena(db), cup, table), table, title_of(db, job));
    picture->alt_text = describe_as_alt_text(cup, table, picture->drawing);
    return true;
}

static void prepare(struct db *db, struct job *job)
{
    upload_prepare(db, job, db_printf(db, "The race for the %s", title_of(db, job)), describe);
}

const struct job_kind RACE_JOB = {.name = "race", .prepare = prepare, UPLOAD_JOB_STEPS};
