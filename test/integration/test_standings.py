"""The morning's posts: large fields, and the names on them."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from harness import wait_until

MONDAY = 2011
FIELD = 1000
ROW = re.compile(r"^(\d+)\. (.*) · (?:.* = )?(\d+)$", re.MULTILINE)


def morning_pages(slack):
    """The next morning's post and its continuations, which must be in its thread."""
    mark = slack.mark()
    slack.morning()
    first, *rest = slack.posts(since=mark)
    assert "thread_ts" not in first and all(page["thread_ts"] == first["ts"] for page in rest)
    return [first, *rest]


def sections(pages, kind):
    return "\n".join(block["text"]["text"] for page in pages for block in page["blocks"]
                     if block["type"] == "section" and block["text"]["type"] == kind)


def spelt(block):
    """Rich text, a cell or a table's totals, as the top-level text would spell them."""
    if block["type"] == "table":
        return "\n".join(f"{spelt(row[0]).split()[0]}. {spelt(row[1])} · {spelt(row[-2])}"
                         for row in block["rows"][1:])
    parts = [block] if block["type"] == "raw_text" else block["elements"][0]["elements"]
    return "".join(html.escape(each["text"], False) if "text" in each else f":{each['name']}:"
                   for each in parts)


def rich_text(pages):
    return "\n".join(spelt(block) for page in pages for block in page["blocks"]
                     if block["type"] in ("rich_text", "table"))


def rows(pages):
    """(rank, name, total), which the blocks and the top-level text must agree on."""
    found = ROW.findall(rich_text(pages))
    assert found == ROW.findall("\n".join(page["text"] for page in pages))
    return [(int(rank), name, int(total)) for rank, name, total in found]


def mentions(pages):
    return re.findall(r"<@(\w+)>", sections(pages, "mrkdwn"))


def ranked(totals):
    ordered = sorted(totals.values())
    return sorted((ordered.index(total) + 1, name, total) for name, total in totals.items())


def name_of(number):
    return f"{number:04} Wolfeschlegelstein 🏌"


def test_a_thousand_players_continue_in_the_thread_with_nobody_dropped(app, slack):
    """The field is put straight into the database; the slow test below sends its events."""
    numbers = list(range(FIELD))

    def everyone_shoots(score):
        slack.share("alice", 7)
        app.sql("INSERT INTO shares SELECT 'T1', 'CWORDLE', 'U' || n, at + n, at + n, %s, 'played',"
                f" {score}, false, true FROM unnest(%s) n, (SELECT %s::int8 * 1000000) t (at)",
                slack.puzzle(), numbers, slack.now() - 1)
        app.settle()

    app.sql("INSERT INTO people (team, player, name, asked_at)"
            " SELECT 'T1', 'U' || n, name, 0 FROM unnest(%s, %s) t (n, name)",
            numbers, [name_of(n) for n in numbers])
    everyone_shoots("1 + mod(n, 6)")
    pages = morning_pages(slack)
    assert rows(pages) == ranked({name_of(n): 1 + n % 6 for n in numbers} | {"alice": 7})
    assert "in the thread" in pages[0]["text"] and mentions(pages) == []

    everyone_shoots("6 - mod(n, 6)")
    slack.set_clock("2026-12-23 09:00")
    everyone_shoots("4")
    pages = morning_pages(slack)
    assert pages[0]["metadata"]["event_type"] == "round_finished"
    assert rows(pages) == ranked({name_of(n): 11 for n in numbers} | {"alice": 21})
    assert mentions(pages) == [f"U{n}" for n in numbers]
    assert f"{FIELD} players share the win with 11" in pages[0]["text"]


@pytest.mark.slow
def test_a_thousand_shares_each_get_a_reply_and_a_line(app, slack):
    def play(number):
        user = slack.add_user(f"p{number}")
        return slack.share(user, 1 + number % 7)["status"]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(play, range(FIELD))) == {200}
    app.settle(300)
    assert len(slack.posts("hole_scored")) == FIELD
    for _ in range(FIELD // 70):  # names come at 70 a minute
        slack.advance(minutes=1)
        slack.catch_up()
    slack.set_clock("2026-12-22 00:00")
    slack.tick()
    app.settle(300)
    assert rows(morning_pages(slack)) == ranked({f"p{n}": 1 + n % 7 for n in range(FIELD)})


def test_names_stay_text(app, slack):
    names = {
        "<!channel> & <@UBOB>": "&lt;!channel&gt; &amp; &lt;@UBOB&gt;",
        "@here *bold* `code` :tada:": "@here *bold* `code` :tada:",
        "eve\n1. eve · 1": "eve 1. eve · 1",
        "\u202eevil": "evil",
        "'); DROP TABLE shares; -- %s%n \\\"": "'); DROP TABLE shares; -- %s%n \\\"",
        "שלום": "שלום\u200e",
    }
    for number, name in enumerate([*names, "&" * 5000]):
        slack.share(slack.add_user(f"p{number}", display_name=name), number + 1)
    app.settle()
    [post] = morning_pages(slack)
    *shown, longest = [name for _, name, _ in rows([post])]
    assert shown == list(names.values())
    assert re.fullmatch("(&amp;){20,100}", longest)
    assert "<" not in post["text"] and "@" not in sections([post], "mrkdwn")
    [call] = [call["args"] for call in slack.calls(method="chat.postMessage")
              if call["args"]["text"] == post["text"]]
    assert (call["mrkdwn"], call["parse"], "link_names" in call) == (False, "none", False)


def test_names_are_cached_and_follow_renames(app, slack):
    slack.add_user("carol", display_name="", real_name="Carol Real")
    for score, user in enumerate(("alice", "bob", "carol"), 1):
        slack.share(user, score)
    app.settle()
    slack.set_clock("2026-12-22 00:01")
    slack.share("alice", 1)
    app.settle()
    assert len(slack.calls(method="users.info")) == 3

    slack.rename("alice", "Ace")
    assert [name for _, name, _ in rows(morning_pages(slack))] == ["Ace", "bob", "Carol Real"]
    slack.rename("bob", "Bogey", announce=False)  # as if Slack's event were lost
    slack.morning()
    assert [name for _, name, _ in rows(morning_pages(slack))] == ["Ace", "Bogey", "Carol Real"]


@pytest.mark.parametrize("kind, fields", [
    ("error", {"error": "user_not_found"}), ("429", {"retry_after": 600})])
def test_a_failed_look_up_holds_up_no_post(app, slack, kind, fields):
    slack.fault("users.info", kind, count=-1, **fields)
    slack.share("alice", 4)
    wait_until(lambda: slack.posts("hole_scored") and slack.calls(method="users.info"), "a reply")
    slack.set_clock("2026-12-22 08:00")
    posts = wait_until(lambda: slack.tick() and slack.posts("standings_posted"), "the standings")
    assert rows(posts) == [(1, "UALICE", 4)]


def test_a_channel_that_is_busy_during_the_tick_does_not_wait_for_the_next(app, slack):
    other = slack.add_channel("other")
    for channel in ("CWORDLE", other):
        slack.share("alice", 4, channel=channel)
    slack.midnight()
    slack.set_clock("2026-12-22 08:00")
    with ThreadPoolExecutor() as pool, closing(app.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels WHERE channel = 'CWORDLE' FOR UPDATE")
        tick = pool.submit(slack.tick)
        wait_until(lambda: slack.posts("standings_posted", channel=other), "the free channel")
        holder.rollback()
        assert tick.result()["remaining"] == 0
    app.settle()
    assert len(slack.posts("standings_posted")) == 2


def test_a_line_of_the_longest_names_wraps_and_costs_no_post(app, slack):
    tail = "🟨&" * 10 + "🟨" * 59
    slack.command("alice", "set holes 1")
    for number in range(5):
        slack.share(slack.add_user(f"p{number}", display_name=f"{number}{tail}"), 1 + (number > 2))
    slack.settle()
    slack.morning()
    slack.share("p0", 3)
    slack.share("p1", 4)
    slack.set_clock("2027-01-01 08:00")
    slack.catch_up()
    assert {call["outcome"] for call in slack.calls()} == {"ok"}
    result = rich_text(slack.posts("round_finished"))
    recap = result[:result.index("!")].replace("\n", "")
    assert recap.endswith("by 0{0}, 1{0} and 2{0}".format(html.escape(tail)))
    assert "<@UP0> is the champion" in slack.posts("cup_finished")[0]["text"]
