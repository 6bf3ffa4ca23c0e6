"""`champions`, `records` and `year`, and the post of January's first week."""

import re

import pytest
from harness.past import add_scores, fill_past

NEW_YEARS_DAY = 2022


def answer(slack, user, text, **fields):
    slack.command(user, text, **fields)
    return slack.ephemerals(user)[-1]["text"]


def test_records_and_the_year_agree_with_the_export(app, slack):
    fill_past(app, players=30, rounds=40)
    app.sql("UPDATE shares SET score = 1 WHERE player = 'UP7' AND puzzle = %s", slack.puzzle() - 1)
    app.sql("DELETE FROM shares WHERE player = 'UP8' AND puzzle = %s", slack.puzzle() - 1)
    app.sql("UPDATE cup_entries SET won = true WHERE player = 'UP8'"
            " AND last_day = (SELECT min(last_day) FROM cup_entries)")  # who played least
    channel = app.export_channel()
    scores = {(each["user"], each["puzzle"]): each["score"] for each in channel["submissions"]}
    rounds = [each for each in channel["rounds"] if each["finished"]]

    def streak(user, day):
        return 1 + streak(user, day - 1) if scores.get((user, day), 7) < 7 else 0

    records = answer(slack, "alice", "records")
    best = min(card["total"] for each in rounds for card in each["cards"])
    assert f"Best round · {best} over 3 holes" in records
    assert f"Longest streak · {max(streak(*each) for each in scores)} days" in records
    assert "Most holes in one · 1 of the channel's 1 · Player 7" in records

    year = answer(slack, "alice", "year in review")
    average = sum(scores.values()) / len(scores)
    assert f"{len(scores)} games by 30 players, average score {average:.2f}" in year.replace(
        f"{len(scores):,}", str(len(scores)))
    regulars = re.findall(r"^Player (\d+) · (\D+)([\d.]+)(.*)", year, re.MULTILINE)
    assert len({number for number, *_ in regulars}) == 20
    champions = re.findall(r"Player (\d+)", answer(slack, "alice", "champions"))
    assert "8" in champions and set(champions) <= {number for number, *_ in regulars}
    for number, verb, figure, rest in regulars:
        user = f"UP{number}"
        own = {day: score for (player, day), score in scores.items() if player == user}
        truth = {
            "averaged ": f"{sum(own.values()) / len(own) + 1e-9:.2f}",
            "had a streak of ": max(streak(user, day) for day in own),
            "solved ": list(own.values()).count(2),
            "made ": list(own.values()).count(1),
            "played on ": len(own),
            "had the day's best score ": sum(
                score == min(other for (_, when), other in scores.items() if when == day)
                for day, score in own.items()),
            "won ": sum(user in each["winners"] for each in rounds) if "round" in rest else
            champions.count(number),
        }
        assert figure == str(truth[verb]), (number, verb, rest)


@pytest.mark.parametrize("ahead, behind", [("alice", "bob"), ("bob", "alice")])
def test_of_the_closest_rivals_the_one_who_won_more_days_is_named_first(app, slack, ahead, behind):
    slack.invite()
    for name in (ahead, behind):
        slack.share(name, 4)
    slack.settle()
    add_scores(app, [(name, slack.puzzle() - back, score) for back in range(1, 11)
                     for name, score in ((ahead, 3 if back <= 6 else 5), (behind, 4))])
    year = answer(slack, "alice", "year")
    assert f"{ahead} and {behind} · were the closest rivals, 6 days to 4" in year


@pytest.mark.parametrize("days_played, posts", [(59, 0), (60, 1)])
def test_a_year_of_sixty_days_gets_one_post_with_a_picture(app, slack, days_played, posts):
    slack.set_clock("2026-12-31 09:00")
    slack.invite()
    add_scores(app, [(name, NEW_YEARS_DAY - 1 - 5 * back, 2 + (back * len(name)) % 5)
                     for name in ("alice", "bob", "dave") for back in range(1, days_played)])
    app.sql("UPDATE channels SET joined_day = %s", NEW_YEARS_DAY - 365)
    slack.share("alice", 4)
    slack.midnight()
    assert slack.posts("year_finished") == []
    for _ in range(2):
        slack.morning()
        slack.share("alice", 3)
    assert len(slack.posts("year_finished")) == posts
    pictures = slack.activity(kind="upload")
    assert [each["title"] for each in pictures] == ["2026 in review"] * posts


def test_a_player_gets_their_own_picture_by_direct_message(app, slack):
    fill_past(app, players=3, rounds=10)
    slack.share("alice", 3)
    slack.morning()
    mark = slack.mark()
    slack.command("alice", "year me")
    slack.press("alice", "Send me the picture")
    slack.settle()
    [picture] = slack.activity(mark, kind="upload")
    assert picture["title"] == "Your 2026 in review" and picture["channel"].startswith("D")
    assert slack.activity(mark, kind="post") == []
