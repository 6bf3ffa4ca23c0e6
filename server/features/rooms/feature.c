#include "server/inbound/feature.h"

#include "server/features/rooms/card.h"
#include "server/features/rooms/change.h"
#include "server/features/rooms/controls.h"

static const struct job_kind *const JOBS[] = {&CARD_POST_JOB, &CARD_REDRAW_JOB, NULL};

const struct feature ROOMS_FEATURE = {
    .commands = ROOM_COMMANDS,
    .interactions = ROOM_INTERACTIONS,
    .jobs = JOBS,
    .sweep = &(const struct sweep){"rooms", change_sweep, .batch_size = 16},
    .forget = change_forget,
};
