#include "server/features/install/page.h"

#include "server/http/html.h"

/* It is escaped like any text, so it can have no quotation marks and no `>`. */
static const char STYLE[] =
    ":root{color-scheme:light dark;--page:#eef3ec;--card:#fff;--ink:#1b2620;--soft:#55635a;"
    "--green:#1d6b43;--line:#dbe3da}"
    "@media(prefers-color-scheme:dark){:root{--page:#101713;--card:#1a241e;--ink:#e9f0ea;"
    "--soft:#a3b2a8;--green:#2a8556;--line:#2e3c33}}"
    "*{box-sizing:border-box}"
    "body{margin:0;min-height:100vh;display:grid;place-content:center;padding:1.25rem;"
    "grid-template-columns:minmax(0,33rem);gap:1rem;background:var(--page);color:var(--ink);"
    "font:1.0625rem/1.5 system-ui,sans-serif}"
    "main{padding:clamp(1.5rem,6vw,2.5rem);border:1px solid var(--line);border-radius:1rem;"
    "background:var(--card);overflow-wrap:anywhere}"
    "h1{margin:1.25rem 0 .5rem;font-size:1.75rem;line-height:1.2}"
    "p{margin:.5rem 0}ol{margin:1rem 0;padding-left:1.4rem}li{margin:.4rem 0}"
    "code{padding:.1em .35em;border-radius:.3em;background:var(--page);font-size:.9em;"
    "white-space:nowrap}"
    ".tiles{display:flex;gap:.3rem}"
    ".tiles b{display:grid;place-content:center;width:2.5rem;height:2.5rem;border-radius:.3rem;"
    "background:var(--green);color:#fff;font-size:1.3rem}"
    ".tiles b:nth-child(2){background:#a87c12}"
    ".button{display:inline-block;margin-top:1rem;padding:.7rem 1.5rem;border-radius:.5rem;"
    "background:var(--green);color:#fff;font-weight:600;text-decoration:none}"
    ".button:hover{filter:brightness(1.12)}"
    ".button:focus-visible{outline:3px solid var(--ink);outline-offset:2px}"
    ".note,footer{color:var(--soft);font-size:.875rem}"
    ".note{margin:1.5rem 0 0;padding-top:1rem;border-top:1px solid var(--line)}"
    "footer{text-align:center}";

static void write_page(struct html *html, const struct page *page)
{
    html_add(html,
             "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<link rel=\"icon\" href=\"data:,\">\n<style>%s</style>\n<title>%s</title>\n"
             "<main>\n<div class=\"tiles\" aria-hidden=\"true\">"
             "<b>G</b><b>O</b><b>L</b><b>F</b></div>\n<h1>%s</h1>\n<p>%s</p>\n",
             STYLE, page->title, page->title, page->text);
    if (page->shows_steps) {
        html_add(html, "<ol><li>Invite the bot to a channel: <code>/invite @wordle</code></li>"
                       "<li>Everyone shares their Wordle there, as they always have.</li>"
                       "<li>Each day is a hole, and each morning brings the standings. The lowest "
                       "total after three holes wins.</li></ol>\n");
    }
    if (page->button != NULL) {
        html_add(html, "<a class=\"button\" href=\"%s\">%s</a>\n", page->link, page->button);
    }
    if (page->note != NULL) {
        html_add(html, "<p class=\"note\">%s</p>\n", page->note);
    }
    html_add(html, "</main>\n<footer>Wordle Golf is not affiliated with The New York Times or "
                   "Slack.</footer>\n</html>\n");
}

void page_answer(struct request *request, const struct page *page)
{
    static const char POLICY[] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
                                 "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    /* clang-format off */
    const char *const headers[] = {
        "Content-Type", HTML_TYPE,
        "Content-Security-Policy", POLICY,
        "Cache-Control", "no-store",
        "Referrer-Policy", "no-referrer", /* the address holds a code */
        "X-Content-Type-Options", "nosniff",
        page->cookie != NULL ? "Set-Cookie" : NULL, page->cookie,
        NULL,
    };
    /* clang-format on */
    struct html html = {0};
    write_page(&html, page);
    request_answer(request, page->status, headers, buffer_text(&html.source));
    buffer_release(&html.source);
}
