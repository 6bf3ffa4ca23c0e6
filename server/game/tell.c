#include "server/game/tell.h"

#include "server/outbox/post.h"

void game_tell(struct game *game, const char *event_type, const char *about, json_t *message)
{
    post_enqueue(game->db, game->channel.key,
                 (struct post){
                     .event_type = event_type,
                     .subject = db_printf(game->db, "%s:%s:%s", event_type, about,
                                          ts_format(game->now.instant).text),
                     .pages = json_pack("[o]", message),
                 },
                 game->now.instant);
}
