#include "server/app/features.h"

extern const struct feature GOLF_FEATURE;
extern const struct feature CLUBHOUSE_FEATURE;
extern const struct feature CUP_FEATURE;
extern const struct feature WEEKLY_FEATURE;
extern const struct feature HONOURS_FEATURE;
extern const struct feature WEB_FEATURE;
extern const struct feature SETTINGS_FEATURE;
extern const struct feature RULINGS_FEATURE;
extern const struct feature LEAGUE_FEATURE;
extern const struct feature REMINDERS_FEATURE;
extern const struct feature IMPORT_FEATURE;
extern const struct feature EXPORT_FEATURE;
extern const struct feature CADDIE_FEATURE;
extern const struct feature SIDE_FEATURE;
extern const struct feature ROOMS_FEATURE;
extern const struct feature ERASURE_FEATURE;
extern const struct feature PICTURE_FEATURE;
extern const struct feature INSTALL_FEATURE;

/* `/wordle help` lists commands in this order. */
static const struct feature *const FEATURES[] = {
    &GOLF_FEATURE,
    &CLUBHOUSE_FEATURE,
    &CUP_FEATURE,
    &WEEKLY_FEATURE,
    &HONOURS_FEATURE,
    &WEB_FEATURE,
    &SETTINGS_FEATURE,
    &RULINGS_FEATURE,
    &LEAGUE_FEATURE,
    &REMINDERS_FEATURE,
    &CADDIE_FEATURE,
    &IMPORT_FEATURE,
    &EXPORT_FEATURE,
    &SIDE_FEATURE,
    &ROOMS_FEATURE,
    &ERASURE_FEATURE,
    &PICTURE_FEATURE,
    &INSTALL_FEATURE,
    NULL,
};

enum {
    FEATURE_COUNT = sizeof FEATURES / sizeof(struct feature *) - 1
};

void features_hand_down(void)
{
    static const struct game_hooks *hooks[FEATURE_COUNT + 1];
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        hooks[i] = &FEATURES[i]->game;
    }
    game_hooks_set(hooks);
    features_set(FEATURES);
}

static size_t count_jobs(const struct feature *feature)
{
    size_t count = 0;
    while (feature->jobs != NULL && feature->jobs[count] != NULL) {
        count++;
    }
    return count;
}

struct feature_tables features_gather(struct arena *arena)
{
    size_t jobs = 0;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        jobs += count_jobs(FEATURES[i]);
    }
    struct feature_tables tables = {
        .job_kinds = arena_new(arena, jobs + 1, sizeof(struct job_kind *)),
        .sweeps = arena_new(arena, FEATURE_COUNT + 1, sizeof(struct sweep *)),
    };
    struct feature_tables end = tables;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const struct feature *feature = FEATURES[i];
        for (size_t job = 0; job < count_jobs(feature); job++) {
            *end.job_kinds++ = feature->jobs[job];
        }
        if (feature->sweep != NULL) {
            *end.sweeps++ = feature->sweep;
        }
    }
    return tables;
}
