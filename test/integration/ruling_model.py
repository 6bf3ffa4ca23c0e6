"""A naive model of a channel's game, for the tests of rulings and of settings.

It keeps every message, ruling and choice, and works each score, round and clock out afresh.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import count, takewhile
from math import inf
from zoneinfo import ZoneInfo

from harness.sandbox import Json, puzzle_of

PLAYERS = ("UALICE", "UBOB")
SHAPE = {"timezone": "America/Los_Angeles", "holes": "3", "weekends": "on", "drop": "0",
         "ties": "share"}
OPTIONS = {"late": "off", "early": "off", "morning": "08:00", "replies": "channel"}


def date_of(puzzle: int) -> date:
    return date(2021, 6, 19) + timedelta(puzzle)


@dataclass
class Message:
    player: str
    puzzle: int
    score: int
    is_remark: bool
    order: float
    sent: float
    event: Json
    delivered: bool = False
    valid: bool = False
    for_statistics: bool = False
    was_ahead: bool = False


@dataclass
class Ruling:
    order: float = 0  # nothing sent before it counts
    floor: int = 0
    corrected: bool = False
    score: int = 0  # that an organiser set


@dataclass
class Choice:
    """Of the settings that shape a round."""
    settings: dict[str, str]
    since: float = 0
    first_day: int = 0  # of the rounds that it shapes

    def day(self, instant: float) -> int:
        return puzzle_of(instant, self.settings["timezone"])


@dataclass
class Round:
    choice: Choice
    holes: list[int] = field(default_factory=list)
    last_day: int = 10**6
    announced: float = inf

    def merit(self, card: list[int]) -> list[int]:
        settings = self.choice.settings
        net = sum(sorted(card)[:max(1, len(card) - int(settings["drop"]))])
        return [net] + (card[::-1] if settings["ties"] == "countback" else [])


class Model:
    def __init__(self, now: float) -> None:
        self.now = now
        self.options = dict(OPTIONS)
        self.choices = [Choice(SHAPE)]
        self.old_mornings: dict[int, str] = {}  # at the start of each day on which it changed
        self.messages: list[Message] = []
        self.rulings: dict[tuple[str, int], Ruling] = {}
        self.days_off: set[int] = set()
        self.ends: set[int] = set()
        self.results: list[Round] = []
        self.joined = self.choices[0].day(now)
        self.ended_before_late = 0  # the last day of the rounds that were over when it came on
        self.order = count(1)

    @property
    def through(self) -> int:
        """No day up to this becomes a hole. Only a late share reaches the eve of joining."""
        return self.results[-1].last_day if self.results else min(
            [self.joined, *(each.puzzle for each in self.messages if each.valid)]) - 1

    def finished(self, instant: float) -> list[Round]:
        return list(takewhile(lambda each: each.choice.since <= instant
                              and each.last_day < each.choice.day(instant),
                              self.results + self.rounds()))

    def open_round(self, instant: float) -> Round | None:
        unfinished = (self.results + self.rounds())[len(self.finished(instant)):]
        return next((each for each in unfinished[:1] if each.choice.since <= instant
                     and each.holes[0] <= each.choice.day(instant)), None)

    def in_force(self, instant: float) -> Choice:
        playing = self.open_round(instant)
        return playing.choice if playing else [
            each for each in self.choices if each.since <= instant][-1]

    def today(self) -> int:
        return self.in_force(self.now).day(self.now)

    def closed_through(self) -> int:
        playing = self.open_round(self.now)
        return max([self.through, *(each.last_day for each in self.finished(self.now)),
                    *(hole for hole in (playing.holes if playing else []) if hole < self.today())])

    def is_submission(self, puzzle: int, sent: float) -> bool:
        """Perhaps only for statistics."""
        choice = self.in_force(sent)
        day = choice.day(sent)
        clock = f"{datetime.fromtimestamp(sent, ZoneInfo(choice.settings['timezone'])):%H:%M}"
        morning = next((old for changed, old in self.old_mornings.items() if changed >= day),
                       self.options["morning"])
        early = day + 1 == puzzle <= puzzle_of(sent, "Pacific/Kiritimati")
        late = puzzle == day - 1 and clock < morning
        return (puzzle == day or early and self.options["early"] == "on"
                or late and self.is_late_on(puzzle))

    def is_late_on(self, puzzle: int) -> bool:
        return self.options["late"] == "on" and puzzle > self.ended_before_late

    def is_in_time(self, puzzle: int, sent: float) -> bool:
        """A move west shows a closed date again. `late` reaches only the one that closed last."""
        closed = max([self.in_force(sent).first_day - 1,
                      *(each.last_day for each in self.finished(sent))])
        told = any(puzzle <= each.last_day and each.announced <= sent for each in self.results)
        return (self.is_submission(puzzle, sent) and not told
                and puzzle + self.is_late_on(puzzle) > closed)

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
        return (bool(self.score(player, puzzle)) or (player, puzzle) in self.rulings
                or bool(self.off_the_card(player, puzzle)))

    def off_the_card(self, player: str, puzzle: int) -> list[Message]:
        return [each for each in self.messages if (each.player, each.puzzle) == (player, puzzle)
                and each.for_statistics and each.order > self.ruling(player, puzzle).order]

    def scores(self) -> dict[tuple[str, int], int]:
        played = {(each.player, each.puzzle) for each in self.messages} | set(self.rulings)
        return {key: score for key in played
                if key[1] > self.through and (score := self.score(*key))}

    def is_open(self, puzzle: int) -> bool:
        return puzzle >= self.today() and puzzle > self.closed_through()

    def may_count(self, message: Message) -> bool:
        if message.is_remark and not message.valid:
            return (not self.has_had(message.player, message.puzzle)
                    and self.is_in_time(message.puzzle, self.now))
        first = self.share(message.player, message.puzzle)
        return bool(first and message.valid and self.is_open(message.puzzle)
                    and first.order < message.order and first.score < message.score)

    def press(self, message: Message) -> None:
        if first := self.share(message.player, message.puzzle):
            self.rulings[message.player, message.puzzle] = Ruling(message.order - 0.5, first.score)
        message.valid = True

    def correct(self, player: str, puzzle: int, score: int) -> bool:
        repeats = (self.ruling(player, puzzle).corrected and not self.share(player, puzzle)
                   and self.score(player, puzzle) == score)
        if repeats:
            return False
        self.rulings[player, puzzle] = Ruling(next(self.order), corrected=True, score=score)
        return True

    def void(self, player: str, own: bool, day: int | None) -> bool:
        puzzle = day or self.today() + (not self.has_had(player, self.today()))
        share, ruling = self.share(player, puzzle), self.ruling(player, puzzle)
        if not (day or self.is_open(puzzle)):  # a closed day must be named
            return False
        if ruling.score:
            return not own and puzzle <= self.today() and self.correct(player, puzzle, 0)
        if not (share or not own and (ruling.floor or self.off_the_card(player, puzzle))):
            return False
        self.rulings[player, puzzle] = Ruling(next(self.order), share.score if share and own else 0)
        return True

    def set_option(self, name: str, value: str) -> None:
        if name == "morning" and self.today() > max(self.old_mornings, default=0):
            self.old_mornings[self.today()] = self.options[name]
        if name == "late":
            self.ended_before_late = max([0, *(each.last_day for each in self.finished(self.now))])
        self.options[name] = value
        puzzle = self.today() + (1 if name == "early" else -1)
        for each in self.messages if name in ("early", "late") and value == "on" else []:
            if each.delivered and not each.is_remark and each.puzzle == puzzle:
                if each.was_ahead == (name == "early"):
                    self.judge(each)

    def judge(self, message: Message) -> None:
        if not (message.valid or message.for_statistics):
            message.was_ahead = message.puzzle > self.in_force(message.sent).day(message.sent)
            message.valid = self.is_in_time(message.puzzle, message.sent) and not any(
                each.order < message.order
                for each in self.off_the_card(message.player, message.puzzle))
            message.for_statistics = not message.valid and self.is_submission(message.puzzle,
                                                                              message.sent)

    def choose(self, name: str, value: str) -> None:
        choice = Choice({**self.choices[-1].settings, name: value}, self.now)
        choice.first_day = max(min(self.today(), choice.day(self.now)), self.closed_through() + 1)
        self.choices.append(choice)

    def end_round(self) -> bool:
        if playing := self.open_round(self.now):
            day = self.today() - (self.today() not in playing.holes)
            if day != playing.last_day:
                self.ends.add(day)
                return True
        return False

    def is_off(self, settings: dict[str, str], day: int) -> bool:
        weekend = day % 7 < 2  # puzzle 0 was a Saturday
        return day in self.days_off or weekend and settings["weekends"] == "off"

    def rounds(self) -> list[Round]:
        rounds: list[Round] = []
        for day in sorted({puzzle for _, puzzle in self.scores()}):
            opens = not rounds or day > rounds[-1].last_day
            current = (Round([each for each in self.choices if each.first_day <= day][-1])
                       if opens else rounds[-1])
            settings = current.choice.settings
            if self.is_off(settings, day):
                continue
            rounds += [current] * opens
            current.holes.append(day)
            ends = [each for each in self.ends if each >= day]
            if settings["holes"] == "week":
                ends.append(max(each for each in range(day, day + (1 - day) % 7 + 1)
                                if not self.is_off(settings, each)))
            elif len(current.holes) == int(settings["holes"]):
                ends.append(day)
            current.last_day = min(ends, default=current.last_day)
        return rounds

    def announce(self) -> None:
        first = self.finished(self.now)[len(self.results)]
        first.announced = self.now
        self.results.append(first)

    def cards(self, played: Round) -> dict[str, list[int]]:
        players = sorted({*PLAYERS, *(each.player for each in self.messages)})
        return {player: [self.score(player, hole) or 7 for hole in played.holes]
                for player in players if any(self.score(player, hole) for hole in played.holes)}

    def winners(self, played: Round) -> list[str]:
        merits = {player: played.merit(card) for player, card in self.cards(played).items()}
        return [player for player in merits if merits[player] == min(merits.values())]
