#pragma once

#include "server/app/app.h"
#include "server/http/server.h"

/* The table for the HTTP server. It lasts as long as `app` does. */
const struct route *routes_new(struct app *app);
