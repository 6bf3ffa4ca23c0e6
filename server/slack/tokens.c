#include "server/slack/tokens.h"

bool tokens_find(const struct app *app, struct db *db, const char *team, struct buffer *token)
{
    (void)db;
    (void)team;
    buffer_add(token, app->config->bot_token);
    return true;
}
