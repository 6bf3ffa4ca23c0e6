"""Rulings through a move, a new channel id and an erasure; buttons; and what they leave alone."""

from delivery_support import hurry
from harness.sandbox import share_text
from test_restore import move


def scores(stack, channel="CWORDLE"):
    return {(each["user"], each["puzzle"]): each["score"]
            for each in stack.export_channel(channel)["submissions"]}


def act(slack, *commands):
    for user, text in commands:
        slack.command(user, text)
        slack.settle()


def rule_on_monday(slack):
    """Leaves Bob corrected, Carol withdrawn, Dave corrected to none and Erin with a button."""
    slack.share("bob", 2)
    slack.share("carol", 4)
    slack.share("dave", 1, delivery="never")
    slack.say("erin", "Wordle 2,011 5/6 ugh")
    act(slack, ("alice", "correct <@UBOB> today 6"), ("carol", "void me"),
        ("alice", "correct <@UDAVE> today none"))


def test_the_export_marks_a_correction_and_a_late_share_is_played(app, slack):
    act(slack, ("alice", "set late on"))
    slack.share("bob", 2)
    slack.set_clock("2026-12-22 00:05")
    late = slack.share("carol", 3, puzzle=2011)
    act(slack, ("alice", "correct <@UBOB> yesterday X"))
    carol, bob = app.export_channel()["submissions"]
    assert (carol["outcome"], carol["ts"], carol["corrected"]) == ("played", late["ts"], False)
    assert (bob["puzzle"], bob["score"], bob["counted"], bob["corrected"]) == (2011, 7, True, True)
    assert float(late["ts"]) < float(bob["ts"]) <= slack.now() + 1


def test_rulings_hold_after_a_restore(app, slack):
    rule_on_monday(slack)
    act(slack, ("alice", "set late on"))
    move(app)
    app.start_server()
    slack.share("carol", 3)
    slack.press("erin", "Count my 5/6")
    slack.midnight()
    act(slack, ("alice", "set morning 10:00"))
    move(app)
    app.start_server()
    slack.set_clock("2026-12-22 09:00")
    slack.share("alice", 3, puzzle=2011)
    assert scores(app) == {("UBOB", 2011): 6, ("UERIN", 2011): 5}


def test_rulings_follow_a_new_channel_id_also_those_that_overtake_it(app, slack):
    rule_on_monday(slack)
    slack.share("alice", 3)
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    slack.command("alice", "correct <@UALICE> today 4", channel="CNEW")
    slack.settle()
    slack.deliver(change)
    slack.share("carol", 3, channel="CNEW")
    slack.midnight()
    assert scores(app, "CNEW") == {("UBOB", 2011): 6, ("UALICE", 2011): 4}


def test_rulings_go_with_forget_me(app, slack):
    rule_on_monday(slack)
    for user in ("bob", "carol", "dave", "erin"):
        act(slack, (user, "forget-me"))
        slack.press(user, "Erase me")
    slack.press("erin", "Count my 5/6")
    slack.midnight()
    exported = app.export_channel()
    [kept] = exported["submissions"]
    assert (kept["user"][:4], kept["score"], exported["refusals"]) == ("ANON", 6, [])


def test_a_button_counts_only_what_its_note_offered(app, slack):
    slack.share("alice", 4)
    better = slack.share("alice", 2)
    remark = slack.say("bob", "Wordle 2,011 3/6 nice")
    slack.share("alice", 5)
    slack.settle()
    for value in (f"2011 {better['ts']} -", f"2011 {remark['ts']} -", "2011 1.0 -", "-1 x", "x"):
        slack.share("alice", 6)
        slack.settle()
        assert slack.press("alice", "count_share", override={"value": value})["status"] == 200
    assert scores(app) == {("UALICE", 2011): 4}


def test_no_edit_undoes_a_correction_to_none(app, slack):
    chat = slack.say("bob", "good morning")
    act(slack, ("alice", "correct <@UBOB> today none"))
    slack.advance(minutes=1)
    slack.edit(chat["ts"], share_text(2011, 2))
    assert scores(app) == {}


def test_correcting_yesterday_keeps_a_new_channel_on_the_clock_that_it_chose(app, slack):
    act(slack, ("alice", "set timezone Europe/Berlin"), ("alice", "correct <@UBOB> yesterday 4"))
    slack.set_clock("2026-12-22 00:30", "Europe/Berlin")
    slack.share("bob", 3, puzzle=2012)
    assert scores(app) == {("UBOB", 2010): 4, ("UBOB", 2012): 3}


def test_the_organiser_hears_if_the_database_refuses_a_ruling(app, slack):
    act(slack, ("alice", "set holes 1"))
    slack.share("bob", 4)
    slack.morning()
    app.sql("ALTER TABLE shares ADD CHECK (score <> 3)")
    slack.command("alice", "correct <@UBOB> yesterday 3")
    hurry(app)
    [note] = slack.calls(method="chat.postEphemeral")
    assert "UALICE" in str(note) and "would not take that change" in str(note)
    assert scores(app) == {("UBOB", 2011): 4}
