"""Random days of shares and changes of settings, through the real server, against a naive model.

test/unit/test_settings_properties.c tries far more seeds on core/ alone. These add what it leaves
out: the commands, the stored formats, real time zones and the scheduling of ticks.
"""

import random
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from harness.sandbox import instant, puzzle_of

VALUES = {
    "timezone": ["America/Los_Angeles", "Pacific/Honolulu", "America/Havana", "Europe/Berlin",
                 "Asia/Kolkata", "Pacific/Auckland"],
    "morning": ["00:00", "06:00", "08:00", "20:30"],
    "holes": ["1", "2", "3"],
    "replies": ["channel", "thread", "reaction"],
    "weekends": ["on", "off"],
    "early": ["on", "off"],
}
DEFAULTS = {"timezone": "America/Los_Angeles", "morning": "08:00", "holes": "3",
            "replies": "channel", "weekends": "on", "early": "off"}
MAY_WAIT = ("timezone", "holes", "weekends")
PLAYERS = ("UALICE", "UBOB", "UCAROL")
STEPS = 70


class Model:
    """Lives through time, with one set of settings in force, and closes each day as it passes."""

    def __init__(self, now):
        self.now = now
        self.in_force, self.chosen = dict(DEFAULTS), dict(DEFAULTS)
        self.next_day = self.today()
        self.last_hole = self.standings_day = 0
        self.submissions, self.on_card, self.refused = {}, set(), []
        self.finished, self.open = [], []
        self.posts = Counter()

    def today(self):
        return puzzle_of(self.now, self.in_force["timezone"])

    def is_off(self, day):
        return self.in_force["weekends"] == "off" and day % 7 < 2  # puzzle 0 was a Saturday

    def is_morning(self):
        clock = datetime.fromtimestamp(self.now, ZoneInfo(self.in_force["timezone"]))
        return f"{clock:%H:%M}" >= self.in_force["morning"]

    def adopt_chosen(self):
        self.in_force = dict(self.chosen)
        self.next_day = max(min(self.next_day, self.today()), self.last_hole + 1)

    def advance(self, hours):
        for step in [0] + [3600] * hours:
            self.now += step
            while self.next_day < self.today():
                self.next_day += 1
                self.close(self.next_day - 1)

    def close(self, day):
        if any(puzzle == day for _, puzzle in self.on_card) and not self.is_off(day):
            self.open.append(day)
            self.last_hole = day
            if len(self.open) == int(self.in_force["holes"]):
                self.finished.append(self.open)
                self.open = []
                self.adopt_chosen()

    def submit(self, player, puzzle, score):
        if (player, puzzle) in self.submissions:
            return False
        self.submissions[player, puzzle] = score
        if puzzle > self.last_hole:
            self.on_card.add((player, puzzle))
        return puzzle > self.last_hole

    def share(self, player, puzzle, score):
        """True if it goes on a card."""
        ahead = self.today() + 1 == puzzle <= puzzle_of(self.now, "Pacific/Kiritimati")
        if puzzle == self.today() or (ahead and self.in_force["early"] == "on"):
            return self.submit(player, puzzle, score)
        if ahead:
            self.refused.append((player, puzzle, score))
        return False

    def set(self, name, value):
        """True if it waits."""
        waits = name in MAY_WAIT and bool(self.open)
        self.chosen[name] = value
        if not waits:
            self.in_force[name] = value
        if not self.open:
            self.adopt_chosen()
            self.advance(0)
        for share in self.refused if (name, value) == ("early", "on") else []:
            if share[1] == self.today() + 1:
                self.submit(*share)
        self.posts["setting_changed"] += 1
        return waits and value != self.in_force[name]

    def mornings_since(self, hole):
        days = range(hole + 1, self.today() + self.is_morning())
        return sum(not self.is_off(day) for day in days)

    def tick(self):
        for holes in self.finished[self.posts["round_finished"]:]:
            self.posts["round_finished"] += self.mornings_since(holes[-1]) > 0
        today = self.today()
        if (self.open and self.is_morning() and not self.is_off(today)
                and today > self.standings_day and self.mornings_since(self.last_hole) <= 3):
            self.standings_day = today
            self.posts["standings_posted"] += 1

    def cards(self, holes):
        players = {player for player, puzzle in self.on_card if puzzle in holes}
        return {player: [self.submissions[player, hole] if (player, hole) in self.on_card else 7
                         for hole in holes] for player in players}


def share(slack, model, dice):
    player, score = dice.choice(PLAYERS), dice.randint(1, 7)
    puzzle = model.today() + dice.choice([0, 0, 0, 1])
    mark = slack.mark()
    assert slack.share(player, score, puzzle)["status"] == 200
    slack.settle()
    [answer] = slack.activity(mark)
    way = {"post": "thread" if answer.get("thread_ts") else "channel"}.get(answer["kind"],
                                                                           answer["kind"])
    if not model.share(player, puzzle, score):
        assert way == "ephemeral"
    elif puzzle % 7 >= 2:
        assert way == model.in_force["replies"]


def change(slack, model, dice):
    name = dice.choice(sorted(VALUES))
    value = dice.choice([each for each in VALUES[name] if each != model.chosen[name]])
    mark = slack.mark()
    slack.command(dice.choice(PLAYERS), f"set {name} {value}")
    slack.settle()
    [post] = slack.posts(since=mark)
    assert f"set {name} to {value}," in post["text"]
    assert ("from the next round" in post["text"]) == model.set(name, value)


def pass_time(slack, model, hours):
    model.advance(hours)
    model.now += 5
    slack.set_clock(max(model.now, slack.now() + 1))
    slack.catch_up()
    model.tick()
    posts = Counter(post["metadata"]["event_type"] for post in slack.posts())
    del posts["hole_scored"]
    assert posts == +model.posts


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.slow)
                                          for seed in range(3, 21))])
def test_server_agrees_with_the_model(app, slack, seed):
    dice = random.Random(seed)
    # Daylight saving begins in America on the 14th. At ten past, no step is near a boundary.
    model = Model(instant("2027-03-10 09:10"))
    slack.set_clock(model.now)
    for _ in range(STEPS):
        act = dice.choice([share, share, change, pass_time, pass_time])
        act(slack, model, dice.choice([3, 7, 11, 19]) if act is pass_time else dice)
    pass_time(slack, model, 5 * 24)

    exported = app.export_channel()
    assert {(row["user"], row["puzzle"]): row["score"]
            for row in exported["submissions"]} == model.submissions
    rounds = model.finished + [model.open] * bool(model.open)
    assert [(each["puzzles"], {card["user"]: card["scores"] for card in each["cards"]})
            for each in exported["rounds"]] == [(holes, model.cards(holes)) for holes in rounds]
    holes = [hole for each in exported["rounds"] for hole in each["puzzles"]]
    assert holes == sorted(set(holes))
    assert len(slack.posts("round_finished")) == len(model.finished) > 0
    keys = [post["metadata"]["event_payload"]["key"] for post in slack.posts()]
    assert len(keys) == len(set(keys))
