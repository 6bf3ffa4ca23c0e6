#include "core/golf/earlier.h"

#include <stdlib.h>

#include "core/base/memory.h"

size_t earlier_plan(struct day_list days, const struct format *format, int until,
                    struct announced_round *rounds)
{
    struct timeline timeline = {
        .announced_through = -1,
        .formats = format,
        .format_count = 1,
        .days = days.days,
        .day_count = days.count,
        .rounds = memory_new(days.count, sizeof *timeline.rounds),
    };
    timeline_plan(&timeline);
    size_t count = 0;
    for (; count < timeline.round_count && timeline.rounds[count].last_day < until; count++) {
        rounds[count] = (struct announced_round){.round = timeline.rounds[count]};
        rounds[count].round.number = EARLIER_NUMBER_BASE + timeline.rounds[count].holes[0];
    }
    free(timeline.rounds);
    return count;
}
