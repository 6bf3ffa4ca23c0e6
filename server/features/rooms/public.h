/* What the channel sees of a room. Every view given here must be the channel's own (R8). */
#pragma once

#include "core/rooms/room_view.h"
#include "server/base/json.h"

/* One message. */
json_t *public_card(const struct room_view *view, int64_t id);

/* Arrays of messages, for post_enqueue(). */
json_t *public_start(const struct room_view *view, int64_t id);
json_t *public_result(const struct room_view *view, int64_t id);
json_t *public_rematch(const struct room_view *view, int64_t id);
