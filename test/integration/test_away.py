"""What `away` and `back` store, where a transcript cannot go."""

from test_league import answer

TODAY = 2011


def stored(app):
    return [(each["first_day"], each["last_day"], each["seen"], each["back_day"], each["back_seen"])
            for each in app.export_channel("CWORDLE")["away"]]


def test_today_is_stored_once_however_often_it_is_asked_for(app, slack):
    for text in ("away today", "away today", "away until friday", "away until thursday"):
        assert "You're away Mon 21 Dec" in answer(slack, "bob", text)
    assert stored(app) == [(TODAY, TODAY, TODAY, None, None),
                           (TODAY + 1, TODAY + 3, TODAY, None, None)]


def test_a_leave_that_excuses_the_round_under_way_outlives_back(app, slack):
    answer(slack, "bob", "away wednesday")
    slack.morning()
    slack.share("alice", 3)
    assert "won't count against you in the Cup" in answer(slack, "bob", "away")
    answer(slack, "bob", "back")
    assert stored(app) == [(TODAY + 2, TODAY + 2, TODAY, TODAY + 2, TODAY + 1)]


def test_an_admin_who_is_no_organiser_can_do_it_for_a_player(app, slack):
    slack.invite("alice")
    slack.add_user("root", is_admin=True)
    assert "<@UBOB> is away" in answer(slack, "root", "away <@UBOB> until friday")
    assert "<@UBOB>'s time away ends today" in answer(slack, "root", "back <@UBOB>")
    assert [len(slack.posts(kind)) for kind in ("player_away", "player_back")] == [1, 1]
    assert stored(app) == [(TODAY, TODAY + 4, TODAY, TODAY + 1, TODAY)]


def test_without_a_cup_the_answer_speaks_of_none(app, slack):
    slack.share("alice", 3)
    answer(slack, "alice", "set cup off")
    assert "Cup" in answer(slack, "bob", "away tomorrow")
    slack.set_clock("2027-01-02 09:00")
    assert "Cup" not in answer(slack, "bob", "away tomorrow")


def test_a_button_of_an_earlier_release_still_chooses_its_days(app, slack):
    answer(slack, "bob", "away until 1/2")
    slack.press("bob", "command:0",
                override={"action_id": "league:away:0", "value": "until 2 Jan 2027"})
    assert stored(app) == [(TODAY, TODAY + 12, TODAY, None, None)]
