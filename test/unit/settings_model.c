#include "test/unit/settings_model.h"

enum {
    A_SATURDAY = 0, /* the first puzzle */
};

int model_today(const struct model *model)
{
    return wall_time_in(model->in_force.format.timezone, model->now).day;
}

void model_start(struct model *model, const struct settings *settings, int64_t now)
{
    *model = (struct model){.in_force = *settings, .chosen = *settings, .now = now};
    model->next_day = model_today(model);
}

static bool is_day_off(const struct model *model, int day)
{
    return (day >= MODEL_FIRST_DAY && model->skipped[day - MODEL_FIRST_DAY]) ||
           (!model->in_force.format.weekends && (day - A_SATURDAY) % 7 < 2);
}

static bool is_played(const struct model *model, int day)
{
    bool played = false;
    for (int player = 0; player < MODEL_PLAYERS; player++) {
        played |= model->on_card[day - MODEL_FIRST_DAY][player];
    }
    return played;
}

/* A clock further west shows a date again, which is open once more unless it was a hole. */
static void adopt_chosen(struct model *model)
{
    model->in_force = model->chosen;
    while (model->next_day > model_today(model) && model->next_day - 1 > model->last_hole) {
        model->next_day--;
    }
}

static bool is_last_of_week(const struct model *model, int day)
{
    bool last = !is_day_off(model, day);
    for (int later = day + 1; (later - A_SATURDAY) % 7 != 2; later++) {
        last &= is_day_off(model, later);
    }
    return last;
}

static void finish_if_over(struct model *model)
{
    struct model_round *round = &model->rounds[model->finished];
    const struct format *format = &model->in_force.format;
    for (int day = model->last_hole; round->hole_count > 0 && day < model->next_day; day++) {
        if (model->ends_round[day - MODEL_FIRST_DAY] ||
            (format->weekly ? is_last_of_week(model, day) : round->hole_count == format->holes)) {
            round->last_day = model->last_hole = day;
            model->finished++;
            adopt_chosen(model);
            return;
        }
    }
}

static void close_days(struct model *model)
{
    while (model->next_day < model_today(model)) {
        int day = model->next_day++;
        struct model_round *round = &model->rounds[model->finished];
        if (is_played(model, day) && !is_day_off(model, day)) {
            round->holes[round->hole_count++] = day;
            model->last_hole = day;
        }
        finish_if_over(model);
    }
}

void model_advance(struct model *model, int64_t now)
{
    model->now = now;
    close_days(model);
}

static enum outcome submit(struct model *model, int player, int puzzle)
{
    int index = puzzle - MODEL_FIRST_DAY;
    if (model->submitted[index][player]) {
        return OUTCOME_SECOND;
    }
    model->submitted[index][player] = true;
    model->on_card[index][player] = puzzle > model->last_hole;
    return model->on_card[index][player] ? OUTCOME_PLAYED : OUTCOME_LATE;
}

enum outcome model_share(struct model *model, int player, int puzzle)
{
    int today = model_today(model);
    bool ahead = puzzle == today + 1 && puzzle <= wall_time_in("14", model->now).day;
    if (puzzle == today || (ahead && model->in_force.options.early)) {
        return submit(model, player, puzzle);
    }
    if (!ahead) {
        return OUTCOME_WRONG_DAY;
    }
    model->refused[puzzle - MODEL_FIRST_DAY][player]++;
    return OUTCOME_EARLY;
}

bool model_set(struct model *model, enum setting setting, const struct settings *wanted)
{
    bool early_begins = wanted->options.early && !model->chosen.options.early;
    bool hole_closed = model->rounds[model->finished].hole_count > 0;
    model->chosen = *wanted;
    model->in_force.options.morning = wanted->options.morning;
    model->in_force.options.early = wanted->options.early;
    if (!hole_closed) {
        adopt_chosen(model);
        model_advance(model, model->now);
    }
    int tomorrow = model_today(model) + 1;
    for (int player = 0; early_begins && player < MODEL_PLAYERS; player++) {
        if (model->refused[tomorrow - MODEL_FIRST_DAY][player] > 0) {
            model->refused[tomorrow - MODEL_FIRST_DAY][player] = 0;
            submit(model, player, tomorrow);
        }
    }
    return hole_closed &&
           (setting == SETTING_TIMEZONE || setting == SETTING_HOLES ||
            setting == SETTING_WEEKENDS || setting == SETTING_DROP || setting == SETTING_TIES);
}

void model_skip(struct model *model, int day, bool skipped)
{
    model->skipped[day - MODEL_FIRST_DAY] = skipped;
    finish_if_over(model);
    model_advance(model, model->now);
}

int model_end_round(struct model *model)
{
    int today = model_today(model);
    bool played = is_played(model, today) && !is_day_off(model, today) && today > model->last_hole;
    if (!played && model->rounds[model->finished].hole_count == 0) {
        return -1;
    }
    model->ends_round[today - !played - MODEL_FIRST_DAY] = true;
    finish_if_over(model);
    model_advance(model, model->now);
    return today - !played;
}

int model_void(struct model *model, int player)
{
    int index = model_today(model) - MODEL_FIRST_DAY;
    if (!model->submitted[index][player] && !model->struck[index][player]) {
        index++;
    }
    if (!model->submitted[index][player] || MODEL_FIRST_DAY + index <= model->last_hole) {
        return -1;
    }
    model->submitted[index][player] = false;
    model->on_card[index][player] = false;
    model->refused[index][player] = 0;
    model->struck[index][player] = true;
    return MODEL_FIRST_DAY + index;
}

/* How many mornings there have been since that hole, days off aside. */
static int mornings_since(const struct model *model, int hole)
{
    struct wall_time now = wall_time_in(model->in_force.format.timezone, model->now);
    int mornings = 0;
    for (int day = hole + 1; day <= now.day; day++) {
        mornings += !is_day_off(model, day) &&
                    (day < now.day || now.minute >= model->in_force.options.morning);
    }
    return mornings;
}

enum standings_due model_tick(struct model *model)
{
    while (model->announced < model->finished) {
        const struct model_round *round = &model->rounds[model->announced];
        if (mornings_since(model, round->last_day) == 0) {
            break;
        }
        model->announced++;
    }
    struct wall_time now = wall_time_in(model->in_force.format.timezone, model->now);
    int mornings = mornings_since(model, model->last_hole);
    if (model->rounds[model->finished].hole_count == 0 || is_day_off(model, now.day) ||
        now.minute < model->in_force.options.morning || now.day <= model->standings_day ||
        mornings > 3) {
        return STANDINGS_NOT_DUE;
    }
    model->standings_day = now.day;
    return mornings == 3 && !is_played(model, now.day) ? STANDINGS_DUE_LAST : STANDINGS_DUE;
}
