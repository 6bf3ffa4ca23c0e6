#include "server/features/web/visit.h"

#include <ctype.h>
#include <openssl/sha.h>
#include <string.h>

#include "db/golf/records.h"
#include "server/inbound/feature.h"

enum {
    TOKEN_DIGITS_IN_A_NAME = 4
};

bool visit_describe(const struct visit *visit, struct board *board, const char *name,
                    const char *argument)
{
    *board = (struct board){.arena = db_arena(visit->game->db)};
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct board_offer *offer = (*feature)->boards;
             offer != NULL && offer->name != NULL; offer++) {
            if (strcmp(offer->name, name) == 0) {
                return offer->describe(board, visit->game, argument);
            }
        }
    }
    return false;
}

/* The channel's id, which no page shows, keeps it from being worked out for a known user. */
const char *visit_token_of(const struct visit *visit, const char *user)
{
    struct db *db = visit->game->db;
    const char *text = db_printf(db, "%s %s", visit->link.channel.channel, user);
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)text, strlen(text), digest);
    return db_printf(db, "%02x%02x%02x%02x%02x%02x", digest[0], digest[1], digest[2], digest[3],
                     digest[4], digest[5]);
}

/* In Slack, the id stands in for an unknown name, and tells namesakes apart as "Sam (U12)". */
const char *visit_name_of(const struct visit *visit, struct board_player player)
{
    const char *id = player.name != NULL ? strstr(player.name, player.user) : NULL;
    if (player.name != NULL && id == NULL) {
        return player.name;
    }
    const char *token = visit_token_of(visit, player.user);
    return id == NULL
               ? db_printf(visit->game->db, "Player %.*s", TOKEN_DIGITS_IN_A_NAME, token)
               : db_printf(visit->game->db, "%.*s%.*s%s", (int)(id - player.name), player.name,
                           TOKEN_DIGITS_IN_A_NAME, token, id + strlen(player.user));
}

struct board_player visit_find_player(const struct visit *visit)
{
    const struct named_player *players = NULL;
    size_t count = db_players(visit->game->db, visit->link.channel, &players);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(visit_token_of(visit, players[i].user), visit->player) == 0) {
            return (struct board_player){players[i].user, players[i].name};
        }
    }
    return (struct board_player){0};
}

const char *visit_address_of(const struct visit *visit, const char *command)
{
    int name = (int)strcspn(command, " ");
    char *address =
        db_printf(visit->game->db, "%s%.*s%s%s", visit->base, name, command,
                  command[name] != '\0' ? "?of=" : "", command + name + (command[name] != '\0'));
    for (char *at = address; *at != '\0'; at++) {
        *at = (char)(*at == ' ' ? '+' : tolower((unsigned char)*at));
    }
    return address;
}
