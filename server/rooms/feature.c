#include "server/feature.h"

#include "server/rooms/buttons.h"
#include "server/rooms/card.h"
#include "server/rooms/change.h"
#include "server/rooms/commands.h"

static const struct job_kind *const JOBS[] = {&CARD_POST_JOB, &CARD_REDRAW_JOB, NULL};

const struct feature ROOMS_FEATURE = {
    .commands = ROOM_COMMANDS,
    .interactions = ROOM_INTERACTIONS,
    .jobs = JOBS,
    .sweep = change_sweep,
    .forget = change_forget,
};
