"""Imported days before round 1, as rounds and Cups."""

from harness.sandbox import instant, puzzle_of

FIRST = "2026-10-26 12:00"  # a Monday
DAY = puzzle_of(instant(FIRST))


def share_long_ago(slack, scores, first=0):
    """`scores` gives each player a digit for each day, or a dot for one not played."""
    for second, (user, digits) in enumerate(scores.items()):
        for day, digit in enumerate(digits, first):
            if digit != ".":
                slack.share(user, int(digit), ts=f"{instant(FIRST) + day * 86400 + second}.000100",
                            delivery="never")


def order(app, text, user="alice"):
    answer = app.slack.command(user, text)["body"]
    app.settle()
    return answer


def earlier(app):
    return [([puzzle - DAY for puzzle in each["puzzles"]], each["winners"])
            for each in app.export_channel()["earlier_rounds"]]


def champions(app):
    return [cup["winners"] for cup in app.export_channel()["cups"]]


def test_history_is_played_out_in_silence_and_again_after_a_ruling(app, slack):
    share_long_ago(slack, {"alice": "333333...44444", "bob": "44444422233333"})
    slack.invite()
    assert "can import scores" in order(app, "import", "bob")
    order(app, "import")
    # Bob was alone in the third round, and the last is unfinished.
    assert earlier(app) == [([0, 1, 2], ["UALICE"]), ([3, 4, 5], ["UALICE"]),
                            ([9, 10, 11], ["UBOB"])]
    assert champions(app) == [["UALICE"], []]
    assert "Rounds won *2*" in order(app, "stats") and "Cups won *1*" in order(app, "stats")
    assert "29 Oct to 31 Oct · alice won with 9" in order(app, "history")
    assert "bob · 4 + 4 + 4" in order(app, "round 2026-10-30")
    assert "No imported round" in order(app, "round 2026-11-02")

    order(app, "set holes 1")
    order(app, "disqualify <@UALICE> 27 Oct")
    order(app, "correct <@UBOB> 30 Oct 1")
    order(app, "correct <@UBOB> 31 Oct 1")
    assert earlier(app) == [([3, 4, 5], ["UBOB"]), ([9, 10, 11], ["UBOB"])]
    order(app, "reinstate <@UALICE>")
    assert [winners for _, winners in earlier(app)] == [["UALICE"], ["UBOB"], ["UBOB"]]
    assert champions(app) == [["UALICE", "UBOB"], []]
    assert not slack.posts("round_finished") + slack.posts("result_amended")

    before = app.export_channel()
    path = app.directory / "export.json"
    app.server.stop()
    path.write_text(app.run("export").stdout)
    app.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert app.run("restore", path).stderr == ""
    assert app.export_channel() == before


def test_a_month_is_an_earlier_cup_only_if_round_1_ends_after_it(app, slack):
    slack.set_clock("2026-10-31 09:00")
    share_long_ago(slack, {"alice": "3333", "bob": "4444"})
    slack.invite()
    order(app, "set holes 2")
    order(app, "import")
    assert (len(earlier(app)), champions(app)) == (2, [])
    for _ in range(2):
        slack.share("alice", 5)
        slack.share("carol", 2)
        slack.morning()
    october, november = app.export_channel()["cups"]
    assert (october["winners"], october["historic"]) == (["UALICE"], True)
    assert november["rounds"] == [1]
    assert [each["number"] for each in app.export_channel()["rounds"]] == [1]
    assert len(slack.posts("round_finished")) == 1 and not slack.posts("cup_finished")
