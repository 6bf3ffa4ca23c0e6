/* The pages of "Add to Slack". They load nothing and run no script. */
#pragma once

#include "server/http/request.h"

/* Every member is plain text, and is escaped. */
struct page {
    unsigned status;
    const char *title;
    const char *text;
    bool shows_steps;   /* how to play */
    const char *button; /* optional, as is the rest */
    const char *link;
    const char *note;
    const char *cookie; /* a Set-Cookie header */
};

void page_answer(struct request *request, const struct page *page);
