"""`wordle-golf status` says why a channel got no post, and alerts leave the operator in peace."""

import re

from delivery_support import HISTORY, POST, play_to_last_hole, wait_for_waiting
from golf_support import every_row
from harness import wait_until
from harness.install import MANY, install


def status(stack, *options):
    """The lines about one channel, by their labels."""
    done = stack.run("status", *(options or ("--channel", "CWORDLE")))
    assert (done.returncode, done.stderr) == (0, "")
    lines = re.findall(r"^  (.{10}) (.*)", done.stdout, re.M)
    return {label.strip(): text for label, text in lines}


def alarming(server):
    """The samples above 0 that WordleGolfTokenRefused and WordleGolfWorkGivenUp look at."""
    return re.findall(r'^wordle_golf_(channels_without_token|jobs_abandoned_total'
                      r'\{kind="(?:post|check)"\}) [1-9]', server.metrics(), re.M)


def test_it_foretells_each_post(app, slack):
    slack.invite()
    slack.settle()
    assert "There has been no tick" in app.run("status").stdout
    shown = status(app)
    assert shown.pop("settings").startswith(
        "timezone America/Los_Angeles, morning 8:00 AM, holes 3")
    assert shown == {"bot": "in the channel", "round": "1 begins with the next share",
                     "next post": "none until someone shares", "waiting": "nothing",
                     "last error": "none"}

    slack.share("alice", 4)
    assert status(app)["next post"] == "standings, on Tue 2026-12-22 08:00"
    slack.set_clock("2026-12-22 08:30")
    assert status(app)["next post"] == "standings, due now and waiting for a tick"
    slack.catch_up()
    assert len(slack.posts("standings_posted")) == 1
    slack.command("alice", "set holes 9")
    slack.share("alice", 4)
    slack.set_clock("2026-12-23 09:00")
    slack.share("alice", 4)
    slack.catch_up()

    before = every_row(app)
    shown = status(app, "--team", "T1")
    assert "holes 3 (9 from the next round)" in shown["settings"]
    assert shown["round"] == "1, open; holes closed: 2, last played: Wordle 2013"
    assert shown["next post"] == "the result, on Thu 2026-12-24 08:00"
    assert every_row(app) == before


def test_it_shows_what_waits_and_why(app, slack):
    slack.fault(POST, "429", retry_after=600)
    slack.share("alice", 4)
    slack.share("bob", 3)
    wait_for_waiting(app, "posts")
    shown = status(app)
    assert re.fullmatch(r"posts: 2 queued, 0 failed tries, next try in \d+ s", shown["waiting"])
    assert "from chat.postMessage, in a post job on Mon 2026-12-21 09:0" in shown["last error"]


def test_a_removed_bot_leaves_a_trace_and_raises_no_alert(app, slack):
    play_to_last_hole(slack)
    slack.control("kick", delivery="never")
    slack.morning()
    shown = status(app)
    assert shown["bot"].startswith("not in the channel") and "invite it again" in shown["bot"]
    assert shown["next post"] == "none until the bot is back"
    assert shown["waiting"] == "posts kept until they can be delivered: 1"
    assert shown["last error"].startswith("not_in_channel from ")
    assert alarming(app.server) == []


def test_a_solo_game_where_the_bot_is_not_starts_no_checks(app, slack):
    elsewhere = slack.add_channel("elsewhere", is_member=False)
    slack.command("alice", "play", channel=elsewhere)
    slack.morning()
    slack.morning()
    assert slack.calls(method=HISTORY) == []
    assert status(app, "--channel", elsewhere)["bot"] == "never seen in the channel: invite it"

    slack.invite(channel=elsewhere)
    slack.share("alice", 4, channel=elsewhere)
    slack.morning()
    assert len(slack.posts("standings_posted", channel=elsewhere)) == 1


def test_an_uninstall_raises_no_alert_but_a_refused_token_does(stack):
    slack = stack.slack
    server = stack.start_server(**MANY)
    for team in ("T1", "T2"):
        install(stack, team)
        slack.share("alice", 4, team=team)
    slack.settle()
    slack.control("uninstall")
    slack.morning()
    assert alarming(server) == []
    assert status(stack, "--team", "T1")["bot"].startswith("the workspace removed the app on Mon")

    slack.control("revoke", team="T2", delivery="never")
    slack.morning()
    assert alarming(server) == ["channels_without_token"]
    assert status(stack, "--team", "T2")["bot"].startswith("Slack refuses its token")
    assert server.health()["status"] == "ok"  # the other workspaces are served


def test_health_knows_that_the_only_token_is_revoked(app, slack):
    slack.control("revoke")
    health = wait_until(lambda: (now := app.server.health())["status"] == "degraded" and now)
    assert health["reasons"] == ["Slack refuses SLACK_BOT_TOKEN"]


def test_an_unknown_team_or_channel_is_named(app, slack):
    slack.share("alice", 4)
    for options, named in ((["--team", "T9"], "workspace T9"),
                           (["--channel", "#wordle"], "channel #wordle"),
                           (["--team", "T9", "--channel", "CWORDLE"], "T9 channel CWORDLE")):
        for command, code in ((["status"], 1), (["export"], 0), (["export", "--csv"], 0)):
            done = app.run(*command, *options)
            assert done.returncode == code and named in done.stderr
    assert app.run("export", "--team", "T1").stderr == ""
