"""A channel's game is shown elsewhere only to those who are still in it, event or no event."""

import json

import pytest

MEMBERS = "conversations.members"


@pytest.fixture
def yesterday(slack):
    """Alice and Erin have played in a private channel, over a day ago. Members come in 3 pages."""
    slack.add_channel("wordle", is_private=True)
    slack.share("alice", 3)
    slack.share("erin", 4)
    slack.advance(hours=25)
    slack.cap_pages(2)


def remove(slack, user):
    slack.add_channel("wordle", absent=user)


def home(slack, user):
    slack.open_home(user)
    slack.settle()
    return json.dumps(slack.calls(method="views.publish")[-1]["args"])


def asks_directly(slack, user):
    direct = slack.control("channel", id=f"U{user.upper()}", is_im=True)["id"]
    return slack.command(user, "standings", channel=direct)["body"]


@pytest.mark.parametrize("look, shown", [(home, "Place 2 of 2"), (asks_directly, "alice")])
def test_slack_is_asked_before_a_channel_is_shown(app, slack, yesterday, look, shown):
    assert shown in look(slack, "erin")
    assert len(slack.calls(method=MEMBERS)) == 3

    slack.fault(MEMBERS, "error", error="missing_scope")
    assert shown not in look(slack, "erin")
    assert app.sql("SELECT FROM departures") == []

    remove(slack, "UERIN")
    assert shown not in look(slack, "erin")
    assert app.sql("SELECT player FROM departures") == [("UERIN",)]


def test_a_share_of_the_last_day_spares_the_question(slack):
    slack.share("alice", 3)
    slack.advance(hours=23)
    assert "Place 1" in home(slack, "alice") and "alice" in asks_directly(slack, "alice")
    assert slack.calls(method=MEMBERS) == []


@pytest.mark.parametrize("told", [False, True])
def test_reminders_stop_for_whoever_has_left_until_they_are_back(slack, yesterday, told):
    def move(event):
        slack.control("emit", event={"type": event, "user": "UALICE", "channel": "CWORDLE"})

    def reminded(day):
        since = slack.mark()
        slack.set_clock(f"2026-12-{day} 18:01")
        slack.catch_up()
        return sorted(dm["to"] for dm in slack.activity(since, kind="dm"))

    for user in ("alice", "erin"):
        slack.command(user, "remind 6pm")
    if told:
        move("member_left_channel")
    else:
        remove(slack, "UALICE")
    assert reminded(22) == ["UERIN"]
    remove(slack, "")
    move("member_joined_channel")
    slack.fault(MEMBERS, "error", error="missing_scope")
    assert reminded(23) == ["UALICE", "UERIN"]


@pytest.mark.parametrize("look, shown", [(home, "Place "), (asks_directly, "alice")])
def test_a_score_from_a_file_does_not_show_that_its_player_is_there(app, slack, yesterday, look,
                                                                    shown):
    remove(slack, "UERIN")
    assert shown not in look(slack, "erin")
    slack.advance(minutes=1)
    sheet = app.directory / "scores.csv"
    sheet.write_text("Player,Puzzle,Score\nErin,2012,6\n")
    app.run("import", "--team", "T1", "--channel", "CWORDLE", "--player", "Erin=UERIN", "--yes",
            sheet)
    assert app.sql("SELECT outcome::text FROM shares WHERE imported_at > 0") == [("played",)]
    assert shown not in look(slack, "erin")


def test_an_organiser_who_has_left_can_neither_preview_a_file_nor_import_it(app, slack):
    def told(action, *arguments):
        since = slack.mark()
        action("alice", *arguments)
        app.settle()
        return json.dumps(slack.activity(since))

    sheet = b"Player,Puzzle,Score\nAda,1955,3\n"
    slack.invite("alice")
    assert "The channel gains" in told(slack.send_file, sheet)
    remove(slack, "UALICE")
    assert "doesn't list you" in told(slack.press, "Import")
    assert "doesn't list you" in told(slack.send_file, sheet)
    assert app.sql("SELECT FROM shares") == []
