"""What the transcripts cannot show: help, the button's requests, and large or imported pasts."""

import json
import re

from harness.past import fill_past

HOSTILE = "<!channel> *bold* =1+1 &amp; @here"
ESCAPED = "&lt;!channel&gt; *bold* =1+1 &amp;amp; @here"
SHOW = "Show to channel"


def ask(slack, user, text, **fields):
    """The top-level text of the answer, which the sandbox has held to Slack's limits."""
    return json.loads(slack.command(user, text, **fields)["body"])["text"]


def show(slack, user, text):
    """The post in the channel, with the texts of its thread."""
    before = len(slack.posts("answer_shown"))
    slack.command(user, text)
    slack.press(user, SHOW)
    slack.settle(120)  # a thread may have dozens of pages
    post, *thread = slack.posts("answer_shown")[before:]
    return {**post, "thread": "\n".join(page["text"] for page in thread)}


def markup_of(value):
    """Every text in these blocks that Slack would format."""
    if isinstance(value, dict) and value.get("type") == "mrkdwn":
        return value["text"]
    children = value.values() if isinstance(value, dict) else value
    return "\n".join(map(markup_of, children)) if isinstance(value, (dict, list)) else ""


def add_score(app, player, puzzle, score, outcome):
    app.sql("INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score, hard,"
            " answered, voided_at) SELECT 'T1', 'CWORDLE', %s, n, n, %s, %s, %s, false, true, %s"
            " FROM (SELECT count(*) FROM shares) c (n)",
            player, puzzle, outcome, score, 1 if outcome == "voided" else None)


def test_help_lists_commands_that_exist_and_names_the_organiser(app, slack):
    assert "none here yet" in ask(slack, "alice", "help")
    slack.rename("carol", HOSTILE)
    slack.invite("carol")
    listing = ask(slack, "bob", "")
    assert listing == ask(slack, "bob", " HELP me ")
    assert listing.endswith("Ask <@UCAROL>, this channel's organiser.")
    assert len(listing.splitlines()) < 10 and "void" not in listing
    pages = [ask(slack, "bob", f"help {topic}") for topic in ("scores", "personal", "games")]
    assert "unvoid" in ask(slack, "bob", "help organisers") and "unvoid" not in "".join(pages)
    names = set(re.findall(r"^`/wordle ([a-z-]+)", "\n".join(pages), re.M))
    assert names >= {"rules", "standings", "card", "history", "stats", "leaders", "room", "away"}
    for name in names:
        slip = name + name[-1]
        offered = f'"value":"{name}"' in slack.command("bob", slip)["body"].replace('": "', '":"')
        assert offered or ask(slack, "bob", slip) == ask(slack, "bob", name)

    slack.settle()
    shown = show(slack, "bob", "help")
    assert f"Ask {ESCAPED}, this channel's organiser." in shown["text"]
    assert "<@" not in json.dumps(shown["blocks"]) + shown["text"]

    app.sql("UPDATE channels SET organisers = '{ANON1}'")
    assert ask(slack, "bob", "help").endswith("Ask whoever invited me here, or a workspace admin.")


def test_a_direct_message_is_about_the_channel_where_one_lately_played(app, slack):
    slack.share("alice", 4)
    direct = slack.control("channel", id="UALICE", is_im=True)["id"]
    assert "In <#CWORDLE>" in ask(slack, "alice", "standings", channel=direct)
    slack.advance(days=15)
    assert "ask me in the channel where you play" in ask(slack, "alice", "card", channel=direct)
    assert app.sql("SELECT channel FROM channels") == [("CWORDLE",)]


def test_a_press_posts_once_and_trusts_no_value(app, slack):
    slack.share("alice", 4)
    slack.command("alice", "stats")
    press = slack.press("alice", SHOW, delivery="never")["form"]
    for _ in range(3):
        assert app.server.signed_form(press).status == 200
    slack.settle()
    assert len(slack.posts("answer_shown")) == 1

    for command in ("stats", "card", "history", "leaders"):
        slack.command("alice", command)
        slack.press("alice", SHOW, override={"value": "<!channel>"})
        slack.settle()
        assert "That button no longer works" in slack.ephemerals("alice")[-1]["text"]

    slack.command("alice", "standings")
    slack.control("kick")
    slack.press("alice", SHOW)
    slack.settle()
    assert "I can't post here" in slack.ephemerals("alice")[-1]["text"]
    assert len(slack.posts("answer_shown")) == 1
    assert SHOW not in slack.command("alice", "standings")["body"]


def test_statistics_count_submissions_and_nothing_else(app, slack):
    slack.share("alice", 4)
    slack.settle()
    today = slack.puzzle()
    add_score(app, "UALICE", today - 1, 3, "late")
    add_score(app, "UALICE", today - 2, 3, "imported")
    add_score(app, "UALICE", today + 1, 1, "played")
    for outcome in ("voided", "second", "early", "wrong_day", "archive", "bad_grid"):
        add_score(app, "UALICE", today - 3, 1, outcome)
    slack.share("alice", 6, channel=slack.add_channel("other"))
    app.sql("INSERT INTO room_wins (team, channel, player, wins)"
            " VALUES ('T1', 'CWORDLE', 'UALICE', 2)")
    stats = ask(slack, "alice", "stats")
    assert "Rounds won 0 · Room wins 2" in stats
    assert "Played 3 · Average 3.33" in stats and "Current streak 3" in stats
    assert "1. alice · 0 rounds won · average 3.33 in 3 games" in ask(slack, "bob", "leaders all")
    assert "average 4.00 in 1 game" in ask(slack, "bob", "leaders week")


def test_rules_follow_the_settings(app, slack):
    slack.share("alice", 4)
    slack.midnight()
    app.sql("UPDATE channels SET morning = 570, replies = 'thread', early = true")
    app.sql("UPDATE formats SET holes = 9, weekends = false, timezone = 'America/Vancouver'")
    rules = ask(slack, "alice", "rules")
    for phrase in ("is 9 holes", "9:30 AM, in `America/Vancouver`", "never holes", "in its thread",
                   "You may share tomorrow's"):
        assert phrase in rules
    assert "A change waits" not in rules
    slack.command("alice", "set holes 2")
    assert ask(slack, "alice", "rules") == (
        f"{rules}\nA change waits for the next round: see `/wordle settings`.")
    slack.set_clock("2026-12-26 09:00")
    assert "it is no hole" in ask(slack, "alice", "standings")


def test_the_forgotten_stay_on_results_but_not_among_the_leaders(app, slack):
    fill_past(app, players=2, rounds=1)
    app.sql("UPDATE cards SET won = player = 'UP1'")
    slack.add_user("p1")
    [confirm, _] = json.loads(slack.command("p1", "forget-me")["body"])["blocks"][-1]["elements"]
    slack.press("p1", confirm["action_id"])
    slack.settle()
    assert "No scores" in ask(slack, "p1", "stats")
    assert "Anonymous player won" in ask(slack, "alice", "history")
    assert "Anonymous player · " in ask(slack, "alice", "standings")
    leaders = ask(slack, "alice", "leaders all")
    assert "1. Player 2" in leaders and "Anonymous" not in leaders


def test_a_thousand_players_with_long_hostile_names_fit(app, slack):
    fill_past(app, players=1000, rounds=2, name=f"{HOSTILE} %s {'&' * 40}")
    app.sql("UPDATE cards SET won = true")
    app.sql("UPDATE shares SET score = 7 WHERE player = 'UP1000'")
    slack.add_user("p1000")
    for number in range(1, 11):
        slack.add_user(f"p{number}", display_name=f"{HOSTILE} {'&' * 40}")
        slack.share(f"p{number}", 3)
    slack.settle()

    for command, players in (("standings", 1000), ("leaders all", 1000), ("history", 2000)):
        shown = show(slack, "p1000", command)
        assert shown["text"].count(ESCAPED) <= 26 or command == "history"
        body = re.sub("Shown by .*", "", shown["text"] + "\n" + shown["thread"])
        left_out = sum(map(int, re.findall(r"and (\d+) more(?! in the thread)", body)))
        left_out += sum(int(of) - int(n) for n, of in re.findall(r"first (\d+) of (\d+)", body))
        left_out += 1000 * sum(map(int, re.findall(r"and (\d+) earlier", body)))
        assert body.count(ESCAPED) + left_out == players, command
        assert "<" not in shown["text"] and "bold" not in markup_of(shown["blocks"])
    assert "\n1000. " in ask(slack, "p1000", "leaders all")


def test_history_reaches_every_round_and_a_round_counts_when_it_ends(app, slack):
    fill_past(app, players=1, rounds=40)
    seen, command = [], "history"
    while command:
        page = ask(slack, "alice", command)
        seen += map(int, re.findall(r"^Round (\d+)", page, re.MULTILINE))
        command = "".join(re.findall(r"`/wordle (history \d+)`", page))
    assert seen == list(range(40, 0, -1))
    # Rounds ended on 1, 4, ... 19 December, the first of them begun in November.
    assert re.search(r"7 rounds won .* in 20 games", ask(slack, "alice", "leaders"))
    assert "Rounds won 40" in ask(slack, "alice", "stats <@UP1>")


def test_leaders_agree_with_the_shares_whatever_happens_to_them(app, slack):
    fill_past(app, players=3, rounds=130)
    app.sql("UPDATE shares SET outcome = 'voided', voided_at = 1"
            " WHERE player = 'UP1' AND puzzle < 2000 AND score = 3")
    app.sql("UPDATE shares SET score = 1 WHERE player = 'UP2' AND score = 5")
    app.sql("DELETE FROM shares WHERE player = 'UP2' AND puzzle < 1800")
    app.sql("UPDATE shares SET player = 'ANON1' WHERE player = 'UP3'")
    add_score(app, "UP1", 900, 7, "imported")
    slack.control("change_channel_id", new_id="CMOVED")
    assert app.sql("SELECT DISTINCT channel, player FROM score_totals ORDER BY player") == [
        ("CMOVED", "ANON1"), ("CMOVED", "UP1"), ("CMOVED", "UP2")]

    # A span of totals ends with puzzle 1,983, on 23 November.
    for day in (22, 23, 24):
        slack.set_clock(f"2026-11-{day} 09:00")
        for period, first in (("month", 1961), ("year", 1657), ("all", 0)):
            leaders = ask(slack, "alice", f"leaders {period}", channel="CMOVED")
            found = re.findall(r"Player (\d) .* average (\S+) in (\d+) games", leaders)
            assert sorted(found) == app.sql(
                "SELECT right(player, 1), round(avg(score), 2)::text, count(*)::text FROM shares"
                " WHERE puzzle BETWEEN %s AND %s AND outcome <> 'voided' AND player <> 'ANON1'"
                " GROUP BY player ORDER BY player", first, slack.puzzle()), (day, period)

    app.sql("DELETE FROM channels")
    assert app.sql("SELECT * FROM score_totals") == []


def test_home_says_which_channels_it_leaves_out(app, slack):
    for number in range(12):
        slack.share("alice", 4, channel=slack.add_channel(f"c{number}"))
    slack.share("bob", 4)
    slack.share("alice", 4, puzzle=1500)
    slack.open_home("alice", tab="messages")
    slack.open_home("alice")
    slack.settle()
    [call] = slack.calls(method="views.publish")
    view = json.dumps(call["args"])
    assert call["outcome"] == "ok" and view.count("<#") == 10 and "CWORDLE" not in view
    assert "10 of your 12 channels" in view


def test_a_channel_is_answered_before_its_first_share(app, slack):
    for command, expected in [("rules", "a round is 3 holes"), ("standings", "No round is open"),
                              ("stats", "<@UALICE>'s stat"), ("card", "No round is open"),
                              ("history", "No round has finished"), ("leaders", "to get a place"),
                              ("settings", "America/Los_Angeles")]:
        assert expected in ask(slack, "alice", command)
    assert app.sql("SELECT FROM channels") == []
    shown = show(slack, "alice", "rules")["text"]
    assert "a round is 3 holes" in shown and "none here yet" not in shown

    without = slack.add_channel("without", is_member=False)
    slack.command("bob", "rules", channel=without)
    slack.press("bob", SHOW, channel=without)
    slack.settle()
    assert "I can't post here" in slack.ephemerals("bob")[-1]["text"]
    assert app.sql("SELECT channel FROM channels") == [("CWORDLE",)]


def test_a_home_whose_table_is_refused_is_published_as_lines(app, slack):
    slack.share("alice", 4)
    slack.settle()
    slack.fault("views.publish", "error", error="invalid_arguments")
    slack.open_home("alice")
    slack.settle()
    refused, taken = (json.dumps(call["args"]) for call in slack.calls(method="views.publish"))
    assert '"table"' in refused and '"table"' not in taken and "1. alice" in taken
