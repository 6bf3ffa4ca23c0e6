"""Every setting and ruling together, in mid-round and after the result.

The real server plays random days against ruling_model.py, and gets its shares in any order.
"""

import json
import random
from collections import Counter
from datetime import UTC, datetime
from typing import Any

import pytest
from ruling_model import PLAYERS, SHAPE, Message, Model, date_of

from harness.sandbox import Sandbox, instant, share_text

ZONES = ["America/Los_Angeles", "Europe/Berlin", "Pacific/Auckland"]
VALUES = {
    "late": ["on", "on", "off"],
    "early": ["on", "off"],
    "morning": ["03:00", "08:00", "16:00", "22:00", "23:00"],
    "replies": ["channel", "thread", "reaction"],
    "timezone": ZONES,
    "holes": ["1", "2", "3", "5", "week"],
    "weekends": ["on", "off"],
    "drop": ["0", "1", "2"],
    "ties": ["share", "countback"],
}
ADMIN = PLAYERS[0]
STEPS = 260
QUICK_SEED = 12  # it reaches every kind of ruling


class Table:
    """Does each thing to both the server and the model."""

    def __init__(self, slack: Sandbox, seed: int) -> None:
        self.slack, self.dice = slack, random.Random(seed)
        # Daylight saving begins in America on the 14th. At ten past, no step is near a boundary.
        # The bot joins while every zone has the same date.
        self.model = Model(instant("2027-03-08 02:10"))
        self.buttons: list[tuple[Message, str]] = []
        self.winners: list[list[str]] = []  # as the channel last heard
        self.reached: Counter[str] = Counter()
        slack.set_clock(self.model.now)
        slack.invite()
        self.set(ADMIN, "timezone", ZONES[seed % len(ZONES)])
        self.set(ADMIN, "late", "on")

    def trace(self, *deed: object) -> None:
        """pytest shows this after a failure."""
        print(f"{datetime.fromtimestamp(self.model.now, UTC):%d %b %H:%M}", self.model.today(),
              *deed)

    def winners_changed(self) -> bool:
        return any(heard != self.model.winners(each)
                   for heard, each in zip(self.winners, self.model.results))

    def check_amendments(self) -> None:
        self.slack.settle()
        self.reached["amended"] += self.winners_changed()
        assert len(self.slack.posts("result_amended")) == self.reached["amended"]
        self.winners = [self.model.winners(each) for each in self.model.results]

    def tells_channel(self, user: str, text: str) -> bool:
        self.trace(user, text)
        self.slack.settle()
        mark = self.slack.mark()
        if "Close the hole" in self.slack.command(user, text)["body"]:
            self.slack.press(user, "Close the hole and move")
        self.slack.settle()
        asks = "This would change who won" in json.dumps(self.slack.activity(mark))
        assert asks == self.winners_changed()
        if asks:
            self.slack.press(user, "Confirm")
            self.slack.settle()
            self.reached["confirm"] += 1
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
        self.trace(message.player, f"#{message.order}", message.puzzle, message.score,
                   "remark" * message.is_remark)
        self.slack.settle()
        mark = self.slack.mark()
        assert self.slack.deliver(message.event)["status"] == 200
        self.slack.settle()
        if message.delivered:
            assert self.slack.activity(mark) == []
            return
        model = self.model
        in_time = model.is_in_time(message.puzzle, message.sent)
        is_behind = message.puzzle < model.in_force(message.sent).day(message.sent)
        message.delivered = True
        if not message.is_remark:
            model.judge(message)
        self.reached["after the result"] += message.valid and any(
            message.puzzle in each.holes for each in model.results)
        self.reached["late"] += message.valid and is_behind
        offers = [note for note in self.slack.ephemerals(since=mark)
                  if "count_share" in json.dumps(note)]
        assert len(offers) == (in_time and self.model.may_count(message))
        self.buttons += [(message, note["ts"]) for note in offers]

    def deliver_any(self) -> None:
        """For the first time or again. A remark that was passed over is judged afresh."""
        recent = [each for each in self.model.messages[-self.dice.choice([6, 6, 30]):]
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
        player, own = self.dice.choice(PLAYERS), self.dice.random() < 0.5
        days_ago = 0 if own else self.dice.choice([0, 1, 2, 3, 4])
        day = self.model.today() - days_ago if days_ago else None
        done = self.model.void(player, own, day)
        assert done == (self.tells_channel(player, "void me") if own else self.tells_channel(
            ADMIN, f"void <@{player}> {date_of(day) if day else ''}"))
        self.reached["void"] += done

    def correct(self) -> None:
        player, score = self.dice.choice(PLAYERS), self.dice.choice([0, 0, 1, 4, 7])
        puzzle = self.model.today() + self.dice.randint(-4, 1)
        done = puzzle <= self.model.today() and self.model.correct(player, puzzle, score)
        typed = {0: "none", 7: "X"}.get(score, score)
        assert done == self.tells_channel(ADMIN, f"correct <@{player}> {date_of(puzzle)} {typed}")
        self.reached["correct"] += done

    def skip(self) -> None:
        model = self.model
        day = model.today() + self.dice.randint(-2, 2)
        if model.days_off and self.dice.random() < 0.4:
            day = max(model.days_off)
        done = all(day > each.last_day for each in model.results)
        command = "unskip" if day in model.days_off else "skip"
        assert done == self.tells_channel(ADMIN, f"{command} {date_of(day)}")
        model.days_off ^= {day} if done else set()

    def end_round(self) -> None:
        done = self.model.end_round()
        assert done == self.tells_channel(ADMIN, "end-round")
        self.reached["end-round"] += done

    def change(self) -> None:
        name = self.dice.choice([*VALUES, "late", "morning", "timezone", "timezone"])
        self.set(self.dice.choice([ADMIN] * 3 + [*PLAYERS]), name, self.dice.choice(VALUES[name]))

    def set(self, user: str, name: str, value: str) -> None:
        model = self.model
        if value == {**model.options, **model.choices[-1].settings}[name]:
            return
        assert (user == ADMIN) == self.tells_channel(user, f"set {name} {value}")
        if user == ADMIN:
            (model.choose if name in SHAPE else model.set_option)(name, value)

    def pass_time(self) -> None:
        self.model.now = int(self.model.now) + 3600 * self.dice.choice([2, 7, 13, 19]) + 5
        self.slack.settle()
        self.slack.set_clock(self.model.now)
        self.slack.catch_up()
        while len(self.model.results) < len(self.slack.posts("round_finished")):
            self.model.announce()
            self.trace("result", self.model.results[-1].holes)


def compare(model: Model, exported: dict[str, Any]) -> None:
    open_scores = [each for each in exported["submissions"]
                   if each["puzzle"] > model.through and each["outcome"] == "played"]
    assert {(each["user"], each["puzzle"]): each["score"] for each in open_scores} == model.scores()
    assert {each["puzzle"] for each in open_scores if each["counted"]} == {
        hole for each in model.rounds() for hole in each.holes}
    assert [(each["puzzles"], each["last_day"], each["winners"],
             {card["user"]: (card["scores"], card["net"]) for card in each["cards"]})
            for each in exported["rounds"] if each["announced"]] == [
                (each.holes, each.last_day, model.winners(each),
                 {player: (card, each.merit(card)[0])
                  for player, card in model.cards(each).items()})
                for each in model.results]


@pytest.mark.parametrize("seed", [
    pytest.param(seed, marks=() if seed == QUICK_SEED else pytest.mark.slow)
    for seed in range(1, 21)])
def test_server_agrees_with_the_model(app, slack, seed):
    table = Table(slack, seed)
    acts = {table.send: 10, table.deliver_any: 4, table.press: 7, table.void: 2, table.correct: 1.5,
            table.change: 6, table.skip: 0.6, table.end_round: 0.6, table.pass_time: 3}
    for step in range(1, STEPS + 1):
        table.model.now += 0.001  # the model's clock, too, tells one deed from the next
        table.dice.choices(list(acts), list(acts.values()))[0]()
        table.check_amendments()
        if step % 20 == 0:
            compare(table.model, app.export_channel())
    if seed == QUICK_SEED:
        assert set(+table.reached) == {"late", "remark", "exchange", "void", "correct", "end-round",
                                       "confirm", "amended", "after the result"}
        assert table.model.results
