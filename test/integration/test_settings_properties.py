"""Random days of shares, rulings and changes of settings, through the real server,
against a naive model.

test/unit/test_settings_properties.c tries far more seeds on core/ alone. These add what it leaves
out: the commands, the stored formats, real time zones and the scheduling of ticks.
"""

import random
from collections import Counter
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from harness.sandbox import instant, puzzle_of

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
DEFAULTS = {"drop": "0", "ties": "share",
            "timezone": "America/Los_Angeles", "morning": "08:00", "holes": "3",
            "replies": "channel", "weekends": "on", "early": "off"}
MAY_WAIT = ("timezone", "holes", "weekends", "drop", "ties")
ADMIN = "UALICE"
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
        self.finished, self.open = [], []  # the first as (holes, last day, settings)
        self.skipped, self.ends = set(), set()
        self.posts = Counter()

    def today(self):
        return puzzle_of(self.now, self.in_force["timezone"])

    def is_off(self, day):
        weekend = day % 7 < 2  # puzzle 0 was a Saturday
        return day in self.skipped or (weekend and self.in_force["weekends"] == "off")

    def is_hole(self, day):
        return any(puzzle == day for _, puzzle in self.on_card) and not self.is_off(day)

    def is_morning(self):
        clock = datetime.fromtimestamp(self.now, ZoneInfo(self.in_force["timezone"]))
        return f"{clock:%H:%M}" >= self.in_force["morning"]

    def adopt_chosen(self):
        self.in_force = dict(self.chosen)
        self.next_day = max(min(self.next_day, self.today()), self.last_hole + 1)

    def advance(self, hours):
        for step in [0] + [3600] * hours:
            self.now += step
            self.close_days()

    def close_days(self):
        while self.next_day < self.today():
            if self.is_hole(self.next_day):
                self.open.append(self.next_day)
                self.last_hole = self.next_day
            self.next_day += 1
            self.finish_if_over()

    def finish_if_over(self):
        for day in range(self.last_hole, self.next_day) if self.open else []:
            rest_of_week = range(day + 1, day + 7 - (day - 2) % 7)
            week_over = self.in_force["holes"] == "week" and all(map(self.is_off, rest_of_week))
            if day in self.ends or week_over or str(len(self.open)) == self.in_force["holes"]:
                self.finished.append((self.open, day, self.in_force))
                self.open, self.last_hole = [], day
                self.adopt_chosen()
                return

    def submit(self, player, puzzle, score):
        if (player, puzzle) in self.submissions:
            return False
        self.submissions[player, puzzle] = score
        if puzzle > self.last_hole:
            self.on_card.add((player, puzzle))
        return (player, puzzle) in self.on_card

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
        for _, last_day, _ in self.finished[self.posts["round_finished"]:]:
            self.posts["round_finished"] += self.mornings_since(last_day) > 0
        today = self.today()
        if (self.open and self.is_morning() and not self.is_off(today)
                and today > self.standings_day and self.mornings_since(self.last_hole) <= 3):
            self.standings_day = today
            self.posts["standings_posted"] += 1

    def cards(self, holes):
        players = {player for player, puzzle in self.on_card if puzzle in holes}
        return {player: [self.submissions[player, hole] if (player, hole) in self.on_card else 7
                         for hole in holes] for player in players}


def merit(scores, settings):
    net = sum(sorted(scores)[:max(1, len(scores) - int(settings["drop"]))])
    return [net] + (scores[::-1] if settings["ties"] == "countback" else [])


def share(slack, model, dice):
    player, score = dice.choice(PLAYERS), dice.randint(1, 7)
    puzzle = model.today() + dice.choice([0, 0, 0, 1])
    mark = slack.mark()
    assert slack.share(player, score, puzzle)["status"] == 200
    slack.settle()
    counts = model.share(player, puzzle, score)
    may_be_off = puzzle % 7 < 2 or puzzle in model.skipped
    if counts and may_be_off and not slack.activity(mark):
        return  # they have been told about days off
    [answer] = slack.activity(mark)
    way = {"post": "thread" if answer.get("thread_ts") else "channel"}.get(answer["kind"],
                                                                           answer["kind"])
    if not counts:
        assert way == "ephemeral"
    elif not may_be_off:
        assert way == model.in_force["replies"]


def change(slack, model, dice):
    name = dice.choice(sorted(VALUES))
    value = dice.choice([each for each in VALUES[name] if each != model.chosen[name]])
    user = dice.choice((ADMIN, *PLAYERS))
    mark = slack.mark()
    if "Close the hole" in slack.command(user, f"set {name} {value}")["body"]:
        assert (user, model.open, model.is_hole(model.today())) == (ADMIN, [], True)
        slack.press(user, "Close the hole and move")
    slack.settle()
    if user != ADMIN:
        assert slack.posts(since=mark) == []
        return
    [post] = slack.posts(since=mark)
    assert f"set {name} to " in post["text"]
    assert ("from the next round" in post["text"]) == model.set(name, value)


def rule(slack, model, dice):
    today, day = model.today(), model.next_day + dice.randrange(3)
    if dice.random() < 0.5:
        slack.command(ADMIN, f"skip {date(2021, 6, 19) + timedelta(day)}")
        model.skipped.add(day)
    else:
        slack.command(ADMIN, "end-round")
        played = model.is_hole(today) and today > model.last_hole
        if played or model.open:
            model.ends.add(today if played else today - 1)
    slack.settle()
    model.finish_if_over()
    model.advance(0)


def pass_time(slack, model, hours):
    model.advance(hours)
    model.now += 5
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
    model = Model(instant("2027-03-10 09:10"))
    slack.set_clock(model.now)
    slack.command(ADMIN, "organiser me")
    slack.settle()
    for _ in range(STEPS):
        act = dice.choice([share] * 4 + [change] * 2 + [rule] + [pass_time] * 4)
        act(slack, model, dice.choice([3, 7, 11, 19]) if act is pass_time else dice)
    pass_time(slack, model, 12 * 24)

    exported = app.export_channel()
    assert {(row["user"], row["puzzle"]): row["score"]
            for row in exported["submissions"]} == model.submissions
    rounds = [holes for holes, _, _ in model.finished] + [model.open] * bool(model.open)
    assert [(each["puzzles"], {card["user"]: card["scores"] for card in each["cards"]})
            for each in exported["rounds"]] == [(holes, model.cards(holes)) for holes in rounds]
    for each, (holes, last_day, settings) in zip(exported["rounds"], model.finished):
        merits = {player: merit(scores, settings) for player, scores in model.cards(holes).items()}
        assert {card["user"]: card["net"] for card in each["cards"]} == {
            player: merits[player][0] for player in merits}
        assert (each["last_day"], each["winners"]) == (last_day, sorted(
            player for player in merits if merits[player] == min(merits.values())))
    holes = [hole for each in exported["rounds"] for hole in each["puzzles"]]
    assert holes == sorted(set(holes))
    assert len(slack.posts("round_finished")) == len(model.finished) > 0
    keys = [post["metadata"]["event_payload"]["key"] for post in slack.posts()]
    assert len(keys) == len(set(keys))
