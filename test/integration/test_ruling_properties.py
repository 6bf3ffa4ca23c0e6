"""Rulings, late shares and remarks amid changing settings, in any order of delivery.

The real server plays random days against a naive model, which works every score out afresh from
the messages that have been delivered and the last ruling on it.
"""

import json
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

import pytest

from harness.sandbox import Json, Sandbox, instant, puzzle_of, share_text

VALUES = {
    "late": ["on", "on", "off"],
    "early": ["on", "off"],
    "morning": ["03:00", "08:00", "16:00", "22:00", "23:00"],
    "holes": ["1", "2", "3", "5", "week"],
    "weekends": ["on", "off"],
    "replies": ["channel", "thread", "reaction"],
}
ZONES = ["America/Los_Angeles", "Europe/Berlin", "Pacific/Auckland"]
ADMIN, PLAYERS = "UALICE", ("UALICE", "UBOB")
STEPS = 220
QUICK_SEED = 14  # it reaches every kind of ruling


@dataclass
class Message:
    player: str
    puzzle: int
    score: int
    is_remark: bool
    order: float
    sent: int
    event: Json
    delivered: bool = False
    valid: bool = False


@dataclass
class Ruling:
    order: float = 0  # nothing sent before it counts
    floor: int = 0
    corrected: bool = False
    score: int = 0  # that an official set


@dataclass
class Round:
    settings: dict[str, str]
    holes: list[int] = field(default_factory=list)
    last_day: float = float("inf")


class Model:
    def __init__(self, zone: str, now: int) -> None:
        self.zone, self.now = zone, now
        self.settings = {"late": "off", "early": "off", "morning": "08:00", "holes": "3",
                         "weekends": "on", "replies": "channel"}
        self.past_settings = [(-1, dict(self.settings))]  # each with the day it was chosen
        self.messages: list[Message] = []
        self.rulings: dict[tuple[str, int], Ruling] = {}
        self.days_off: set[int] = set()
        self.results: list[tuple[list[int], dict[str, list[int]]]] = []
        self.through = -1
        self.order = count(1)

    def today(self) -> int:
        return puzzle_of(self.now, self.zone)

    def settings_after(self, day: int) -> dict[str, str]:
        return [settings for chosen, settings in self.past_settings if chosen <= day][-1]

    def is_in_time(self, puzzle: int, sent: int) -> bool:
        day = puzzle_of(sent, self.zone)
        clock = f"{datetime.fromtimestamp(sent, ZoneInfo(self.zone)):%H:%M}"
        early = day + 1 == puzzle <= puzzle_of(sent, "Pacific/Kiritimati")
        late = puzzle == day - 1 and clock < self.settings_after(day - 1)["morning"]
        return puzzle > self.through and (puzzle == day or early and self.settings["early"] == "on"
                                          or late and self.settings["late"] == "on")

    def ruling(self, player: str, puzzle: int) -> Ruling:
        return self.rulings.get((player, puzzle), Ruling())

    def share(self, player: str, puzzle: int) -> Message | None:
        """The one that counts."""
        ruling = self.ruling(player, puzzle)
        return next((each for each in self.messages
                     if (each.player, each.puzzle) == (player, puzzle) and each.valid
                     and each.order > ruling.order and each.score >= ruling.floor
                     and not ruling.score), None)

    def score(self, player: str, puzzle: int) -> int:
        share = self.share(player, puzzle)
        return share.score if share else self.ruling(player, puzzle).score

    def has_had(self, player: str, puzzle: int) -> bool:
        return bool(self.score(player, puzzle)) or (player, puzzle) in self.rulings

    def scores(self) -> dict[tuple[str, int], int]:
        days = range(max(self.through + 1, self.today() - 60), self.today() + 2)
        return {(player, day): score for player in PLAYERS for day in days
                if (score := self.score(player, day))}

    def may_count(self, message: Message) -> bool:
        if message.is_remark and not message.valid:
            return (not self.has_had(message.player, message.puzzle)
                    and self.is_in_time(message.puzzle, self.now))
        first = self.share(message.player, message.puzzle)
        return bool(first and message.valid and message.puzzle >= self.today()
                    and first.order < message.order and first.score < message.score)

    def press(self, message: Message) -> None:
        if first := self.share(message.player, message.puzzle):
            self.rulings[message.player, message.puzzle] = Ruling(message.order - 0.5, first.score)
        message.valid = True

    def correct(self, player: str, puzzle: int, score: int) -> bool:
        repeats = (self.ruling(player, puzzle).corrected and not self.share(player, puzzle)
                   and self.score(player, puzzle) == score)
        if repeats or not self.through < puzzle:
            return False
        self.rulings[player, puzzle] = Ruling(next(self.order), corrected=True, score=score)
        return True

    def void(self, player: str, own: bool) -> bool:
        puzzle = self.today() + (not self.has_had(player, self.today()))
        share, ruling = self.share(player, puzzle), self.ruling(player, puzzle)
        if ruling.score:
            return not own and puzzle == self.today() and self.correct(player, puzzle, 0)
        if not (share or ruling.floor and not own):
            return False
        self.rulings[player, puzzle] = Ruling(next(self.order), share.score if share and own else 0)
        return True

    def set(self, name: str, value: str) -> None:
        self.settings[name] = value
        self.past_settings.append((self.today(), dict(self.settings)))
        puzzle = self.today() + (1 if name == "early" else -1)
        for each in self.messages if name in ("early", "late") and value == "on" else []:
            if each.delivered and not each.is_remark and each.puzzle == puzzle:
                on_its_side = (puzzle_of(each.sent, self.zone) < puzzle) == (name == "early")
                each.valid |= on_its_side and self.is_in_time(puzzle, each.sent)

    def is_off(self, settings: dict[str, str], day: int) -> bool:
        weekend = day % 7 < 2  # puzzle 0 was a Saturday
        return day in self.days_off or weekend and settings["weekends"] == "off"

    def rounds(self) -> list[Round]:
        rounds: list[Round] = []
        for day in sorted({puzzle for _, puzzle in self.scores()}):
            opens = not rounds or day > rounds[-1].last_day
            current = Round(self.settings_after(day)) if opens else rounds[-1]
            if self.is_off(current.settings, day):
                continue
            rounds += [current] * opens
            current.holes.append(day)
            if current.settings["holes"] == "week":
                current.last_day = max(each for each in range(day, day + (1 - day) % 7 + 1)
                                       if not self.is_off(current.settings, each))
            elif len(current.holes) == int(current.settings["holes"]):
                current.last_day = day
        return rounds

    def announce(self) -> None:
        first = self.rounds()[0]
        assert first.last_day < self.today()
        cards = {player: [self.score(player, hole) or 7 for hole in first.holes]
                 for player in PLAYERS if any(self.score(player, hole) for hole in first.holes)}
        self.results.append((first.holes, cards))
        self.through = int(first.last_day)


class Table:
    """Does each thing to both the server and the model."""

    def __init__(self, slack: Sandbox, seed: int) -> None:
        self.slack, self.dice = slack, random.Random(seed)
        # Daylight saving begins in America on the 14th. At ten past, no step is near a boundary.
        self.model = Model(ZONES[seed % len(ZONES)], instant("2027-03-04 09:10"))
        self.buttons: list[tuple[Message, str]] = []
        self.reached: Counter[str] = Counter()
        slack.set_clock(self.model.now)
        slack.command(ADMIN, f"set timezone {self.model.zone}")
        self.set("late", "on")
        self.model.now += 4 * 86400  # so that no ruling reaches back to the zone before
        slack.set_clock(self.model.now)

    def tells_channel(self, user: str, text: str) -> bool:
        self.slack.settle()
        mark = self.slack.mark()
        self.slack.command(user, text)
        self.slack.settle()
        assert self.slack.activity(mark), "a refusal says why"
        return bool(self.slack.posts(since=mark))

    def send(self) -> None:
        dice, model = self.dice, self.model
        player, score, is_remark = dice.choice(PLAYERS), dice.randint(1, 6), dice.random() < 0.3
        puzzle = model.today() + dice.choice([0, 0, 0, 0, -1, -1, 1])
        if model.messages and dice.random() < 0.35:  # a second thought
            player, puzzle = model.messages[-1].player, model.today()
        text = f"Wordle {puzzle} {score}/6 ugh" if is_remark else share_text(puzzle, score)
        event = self.slack.say(player, text, delivery="held")
        model.messages.append(
            Message(player, puzzle, score, is_remark, next(model.order), model.now, event))
        if dice.random() < 0.6:
            self.deliver(model.messages[-1])
        else:
            self.slack.delete(event["ts"], delivery="never")  # or history would bring it in

    def deliver(self, message: Message) -> None:
        self.slack.settle()
        mark = self.slack.mark()
        assert self.slack.deliver(message.event)["status"] == 200
        self.slack.settle()
        if message.delivered:
            assert self.slack.activity(mark) == []
            return
        in_time = self.model.is_in_time(message.puzzle, message.sent)
        message.delivered = True
        message.valid = in_time and not message.is_remark
        self.reached["late"] += message.valid and (
            message.puzzle < puzzle_of(message.sent, self.model.zone))
        offers = [note for note in self.slack.ephemerals(since=mark)
                  if "count_share" in json.dumps(note)]
        assert len(offers) == (in_time and self.model.may_count(message))
        self.buttons += [(message, note["ts"]) for note in offers]

    def deliver_any(self) -> None:
        """For the first time or again. A remark that was passed over is judged afresh."""
        recent = [each for each in self.model.messages[-6:]
                  if not (each.is_remark and each.delivered)]
        if recent:
            self.deliver(self.dice.choice(recent))

    def press(self) -> None:
        if self.buttons:
            message, ts = self.buttons.pop()
            self.slack.press(message.player, "count_share", ts=ts)
            if self.model.may_count(message):
                self.model.press(message)
                self.reached["remark" if message.is_remark else "exchange"] += 1

    def void(self) -> None:
        player, own = self.dice.choice(PLAYERS), self.dice.random() < 0.7
        done = self.model.void(player, own)
        assert done == (self.tells_channel(player, "void me") if own
                        else self.tells_channel(ADMIN, f"void <@{player}>"))
        self.reached["void"] += done

    def date(self, puzzle: int) -> str:
        return str(datetime.fromordinal(datetime(2021, 6, 19).toordinal() + puzzle).date())

    def correct(self) -> None:
        player, score = self.dice.choice(PLAYERS), self.dice.choice([0, 0, 1, 4, 7])
        puzzle = self.model.today() + self.dice.randint(-3, 1)
        done = puzzle <= self.model.today() and self.model.correct(player, puzzle, score)
        typed = {0: "none", 7: "X"}.get(score, score)
        assert done == self.tells_channel(ADMIN, f"correct <@{player}> {self.date(puzzle)} {typed}")
        self.reached["correct"] += done

    def skip(self) -> None:
        day = self.model.today() + self.dice.randint(-1, 3)
        if self.tells_channel(ADMIN, f"skip {self.date(day)}"):
            self.model.days_off.add(day)

    def change(self) -> None:
        name = self.dice.choice([*VALUES, "late", "morning"])
        self.set(name, self.dice.choice(VALUES[name]))

    def set(self, name: str, value: str) -> None:
        # Only the last day on which it changed keeps the morning time that it began with.
        for each in self.model.messages if name == "morning" else []:
            if not each.delivered and puzzle_of(each.sent, self.model.zone) < self.model.today():
                self.deliver(each)
        if value != self.model.settings[name]:
            assert self.tells_channel(ADMIN, f"set {name} {value}")
            self.model.set(name, value)

    def pass_time(self) -> None:
        self.model.now += 3600 * self.dice.choice([2, 7, 13, 19]) + 5
        self.slack.settle()
        self.slack.set_clock(self.model.now)
        self.slack.catch_up()
        while len(self.model.results) < len(self.slack.posts("round_finished")):
            self.model.announce()


def compare(model: Model, exported: dict[str, Any]) -> None:
    assert {(each["user"], each["puzzle"]): each["score"] for each in exported["submissions"]
            if each["puzzle"] > model.through} == model.scores()
    assert {each["puzzle"] for each in exported["submissions"]
            if each["counted"] and each["puzzle"] > model.through} == {
                hole for each in model.rounds() for hole in each.holes}
    assert [(each["puzzles"], {card["user"]: card["scores"] for card in each["cards"]})
            for each in exported["rounds"] if each["announced"]] == model.results


@pytest.mark.parametrize("seed", [
    pytest.param(seed, marks=() if seed == QUICK_SEED else pytest.mark.slow)
    for seed in range(1, 21)])
def test_server_agrees_with_the_model(app, slack, seed):
    table = Table(slack, seed)
    acts = {table.send: 10, table.deliver_any: 4, table.press: 7, table.void: 2, table.correct: 1.5,
            table.change: 3, table.skip: 0.3, table.pass_time: 2.5}
    for step in range(1, STEPS + 1):
        table.dice.choices(list(acts), list(acts.values()))[0]()
        if step % 20 == 0:
            compare(table.model, app.export_channel())
    if seed == QUICK_SEED:
        assert set(+table.reached) == {"late", "remark", "exchange", "void", "correct"}
        assert table.model.results
