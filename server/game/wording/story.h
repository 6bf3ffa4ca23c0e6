#pragma once

#include "core/golf/story.h"
#include "server/slack/message.h"

/* A story that was found in that round, as one line. */
void story_write(struct message *message, const struct story *story,
                 const struct tallied_round *round);
