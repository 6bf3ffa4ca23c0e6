/* A hole's board. */
#pragma once

#include "core/golf/live.h"
#include "server/base/json.h"

/* Both return an array of pages. The second is for a day whose only score was struck. */
json_t *live_board_pages(const struct live *live, int puzzle);
json_t *live_board_pages_without_hole(int puzzle);

/* For a page in the thread that the list no longer reaches. */
json_t *live_board_spare_page(void);

json_t *live_board_offer(int replies);
