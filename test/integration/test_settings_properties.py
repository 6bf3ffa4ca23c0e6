"""Random days of shares, rulings and changes of settings, through the real server,
against ruling_model.py.

test/unit/test_settings_properties.c tries far more seeds on core/ alone. These add what it leaves
out: the commands, the stored formats, real time zones and the scheduling of ticks.
"""

import random
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from ruling_model import SHAPE, Message, Model, date_of

from harness.sandbox import instant

VALUES = {
    "timezone": ["America/Los_Angeles", "Pacific/Honolulu", "America/Havana", "Europe/Berlin",
                 "Asia/Kolkata", "Pacific/Auckland"],
    "morning": ["00:00", "06:00", "08:00", "20:30"],
    "holes": ["1", "2", "3", "week"],
    "drop": ["0", "1", "2"],
    "ties": ["share", "countback"],
    "replies": ["channel", "thread", "reaction"],
    "weekends": ["on", "off"],
    "early": ["on", "off"],
}
ADMIN = "UALICE"
PLAYERS = ("UALICE", "UBOB", "UCAROL")
STEPS = 70


class Schedule(Model):
    """Also works out which posts each tick makes."""

    def __init__(self, now):
        super().__init__(now)
        self.standings_day = 0
        self.posts = Counter()

    def settings(self):
        return self.in_force(self.now).settings

    def has_closed_hole(self):
        playing = self.open_round(self.now)
        return bool(playing) and playing.holes[0] < self.today()

    def mornings_since(self, hole):
        clock = datetime.fromtimestamp(self.now, ZoneInfo(self.settings()["timezone"]))
        days = range(hole + 1, self.today() + (f"{clock:%H:%M}" >= self.options["morning"]))
        return sum(not self.is_off(self.settings(), day) for day in days)

    def tick(self):
        for finished in self.finished(self.now)[len(self.results):]:
            if self.mornings_since(finished.last_day):
                self.announce()
                self.posts["round_finished"] += 1
        today = self.today()
        if (self.has_closed_hole() and self.mornings_since(today - 1)
                and today > self.standings_day and self.mornings_since(self.closed_through()) <= 3):
            self.standings_day = today
            self.posts["standings_posted"] += 1


def share(slack, model, dice):
    player, score = dice.choice(PLAYERS), dice.randint(1, 7)
    puzzle = model.today() + dice.choice([0, 0, 0, 1])
    mark = slack.mark()
    event = slack.share(player, score, puzzle)
    assert event["status"] == 200
    slack.settle()
    message = Message(player, puzzle, score, False, next(model.order), model.now, event, True)
    model.messages.append(message)
    model.judge(message)
    counts = model.share(player, puzzle) is message
    may_be_off = puzzle % 7 < 2 or puzzle in model.days_off
    if counts and may_be_off and not slack.activity(mark):
        return  # they have been told about days off
    [answer] = slack.activity(mark)
    way = {"post": "thread" if answer.get("thread_ts") else "channel"}.get(answer["kind"],
                                                                           answer["kind"])
    if not counts:
        assert way == "ephemeral"
    elif not may_be_off:
        assert way == model.options["replies"]


def change(slack, model, dice):
    name = dice.choice(sorted(VALUES))
    chosen = {**model.options, **model.choices[-1].settings}
    value = dice.choice([each for each in VALUES[name] if each != chosen[name]])
    user = dice.choice((ADMIN, *PLAYERS))
    mark = slack.mark()
    if "Close the hole" in slack.command(user, f"set {name} {value}")["body"]:
        assert (user, model.open_round(model.now).holes[0]) == (ADMIN, model.today())
        slack.press(user, "Close the hole and move")
    slack.settle()
    if user != ADMIN:
        assert slack.posts(since=mark) == []
        return
    [post] = slack.posts(since=mark)
    assert f"set {name} to " in post["text"]
    waits = name in SHAPE and model.has_closed_hole() and value != model.settings()[name]
    assert ("from the next round" in post["text"]) == waits
    (model.choose if name in SHAPE else model.set_option)(name, value)
    model.posts["setting_changed"] += 1


def rule(slack, model, dice):
    day = max(model.today(), model.closed_through() + 1) + dice.randrange(3)
    if dice.random() < 0.5:
        slack.command(ADMIN, f"skip {date_of(day)}")
        model.days_off.add(day)
    else:
        slack.command(ADMIN, "end-round")
        model.end_round()
    slack.settle()


def pass_time(slack, model, hours):
    model.now = int(model.now) + 3600 * hours + 5
    slack.set_clock(max(model.now, slack.now() + 1))
    slack.catch_up()
    model.tick()
    posts = Counter(post["metadata"]["event_type"] for post in slack.posts())
    for uncounted in ("hole_scored", "days_skipped", "round_ended", "cup_finished",
                      "organiser_changed"):
        del posts[uncounted]
    assert posts == +model.posts


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.slow)
                                          for seed in range(3, 21))])
def test_server_agrees_with_the_model(app, slack, seed):
    dice = random.Random(seed)
    # Daylight saving begins in America on the 14th. At ten past, no step is near a boundary.
    model = Schedule(instant("2027-03-10 09:10"))
    slack.set_clock(model.now)
    slack.command(ADMIN, "organiser me")
    slack.settle()
    for _ in range(STEPS):
        model.now += 0.001  # tells one deed from the next
        act = dice.choice([share] * 4 + [change] * 2 + [rule] + [pass_time] * 4)
        act(slack, model, dice.choice([3, 7, 11, 19]) if act is pass_time else dice)
    pass_time(slack, model, 12 * 24)

    exported = app.export_channel()
    assert {(row["user"], row["puzzle"]): row["score"]
            for row in exported["submissions"]} == {
                (each.player, each.puzzle): each.score for each in reversed(model.messages)
                if each.valid or each.for_statistics}
    assert [(each["puzzles"], {card["user"]: card["scores"] for card in each["cards"]})
            for each in exported["rounds"]] == [
                (each.holes, model.cards(each)) for each in model.results + model.rounds()]
    for each, result in zip(exported["rounds"], model.results):
        assert {card["user"]: card["net"] for card in each["cards"]} == {
            player: result.merit(card)[0] for player, card in model.cards(result).items()}
        assert (each["last_day"], each["winners"]) == (result.last_day, model.winners(result))
    holes = [hole for each in exported["rounds"] for hole in each["puzzles"]]
    assert holes == sorted(set(holes))
    assert len(slack.posts("round_finished")) == len(model.finished(model.now)) > 0
    keys = [post["metadata"]["event_payload"]["key"] for post in slack.posts()]
    assert len(keys) == len(set(keys))
