// Turns the wall screen's slides in place. Unlike a reload, that outlasts a server that is away.
"use strict";

const FETCH_MS = 10000;

async function turn() {
    const main = document.querySelector("main");
    const link = main.querySelector("[rel=next]");
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), FETCH_MS);
    try {
        const answer = await fetch(link.href, { signal: limit.signal });
        const slide = new DOMParser().parseFromString(await answer.text(), "text/html");
        if (answer.ok) {
            slide.querySelector("noscript").remove();
            main.replaceWith(slide.querySelector("main"));
        } else if (answer.status === 404 && answer.headers.has("X-Robots-Tag")) {
            // Ours, and not a proxy's: the link was revoked, so the scores must go.
            document.body.replaceChildren(slide.querySelector("main"));
            return;
        } else {
            throw new Error(answer.statusText);
        }
    } catch {
        main.querySelector("[role=status]").textContent = "Reconnecting. This may be out of date.";
    } finally {
        clearTimeout(timer);
    }
    wait();
}

function wait() {
    setTimeout(turn, 1000 * document.querySelector("[rel=next]").dataset.seconds);
}

wait();
