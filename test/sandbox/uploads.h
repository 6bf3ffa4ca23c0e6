/* The three steps of an upload. The Web API's handlers are declared in methods.h. */
#pragma once

#include "test/sandbox/methods.h"

/* A POST of a file's bytes to its upload URL. */
const char *uploads_receive(struct call *call);
