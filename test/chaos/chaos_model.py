"""The rules of golf, written naively. The model knows only what people did, and when.

It shares no code with the server. A day is a puzzle number, and a time is game time in seconds.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import combinations
from math import inf

from harness import instant

FIRST_DAY = 2050  # Friday 29 January, so that even a short run reaches a draw and a Cup's end
ANONYMOUS = "Anonymous player"
MISSED = 7
QUIET_DAYS = 3
DEFAULTS = {"holes": 3, "drop": 0, "ties": "share", "replies": "channel"}


def date_of(day):
    return date(2021, 6, 19) + timedelta(day)


def time_of(day, clock):
    return instant(f"{date_of(day)} {clock}")


@dataclass(kw_only=True, eq=False)
class Move:
    """The server learns of it at some time between `sent` and `known`."""
    user: str
    day: int
    sent: float = inf
    known: float = inf


@dataclass(kw_only=True, eq=False)
class Share(Move):
    puzzle: int
    score: int
    ts: str = ""
    thread_ts: str | None = None
    edited: bool = False  # it was an edit that made the message this share
    deleted: bool = False
    attempted: float = inf  # when Slack first tried to deliver it
    acknowledged: float = inf  # and first had a 200


@dataclass(kw_only=True, eq=False)
class Correction(Move):
    score: int
    confirmed: bool = False  # the bot asked first


class Void(Move):
    pass


@dataclass(kw_only=True, eq=False)
class Setting(Move):
    """One that shapes a round holds for those that open on `day` or later."""
    name: str
    value: int | str


@dataclass
class Channel:
    """All that was done in one channel, and to it."""
    id: str
    leaver: str  # a player of this channel alone, who may ask to be forgotten
    moves: list = field(default_factory=list)
    settings: list = field(default_factory=list)
    earlier: list = field(default_factory=list)  # shares from before the bot came
    imports: int = 0  # how often one was asked for
    file: list = field(default_factory=list)  # guests' scores from a spreadsheet, as shares
    amendments: dict = field(default_factory=dict)  # the correction of a result in each night
    erased_on: float = inf
    room: dict = field(default_factory=dict)  # each player's guesses
    squads: dict = field(default_factory=dict)  # each team's players; with them, it has matches
    outages: dict = field(default_factory=dict)  # from a day's start until when Slack took no post
    cards_read: list = field(default_factory=list)  # (user, when asked, answer)

    @property
    def shares(self):
        return [move for move in self.moves if isinstance(move, Share)]

    @property
    def imported(self):
        return self.file + self.earlier * bool(self.imports)

    def chosen(self, name):
        return (DEFAULTS | {each.name: each.value for each in self.settings})[name]


def standing(moves):
    """Which of one player's moves of one day gives their score, if any does."""
    counts = None
    for move in sorted(moves, key=lambda move: move.sent):
        if isinstance(move, Correction):
            counts = move
        elif isinstance(move, Void):
            counts = None
        elif counts is None and move.puzzle == move.day:
            counts = move
    return counts


def views(moves, start, end=inf):
    """Each selection of `moves` that the server may have known between two times."""
    certain = [move for move in moves if move.known < start]
    unsure = [move for move in moves if move.known >= start and move.sent <= end]
    return [[*certain, *some] for size in range(len(unsure) + 1)
            for some in combinations(unsure, size)]


@dataclass
class Round:
    number: int
    days: list
    holes: int
    drop: int
    ties: str

    @property
    def finished(self):
        return len(self.days) == self.holes

    def total(self, card):
        drop = self.drop if len(card) == self.holes else 0
        return sum(sorted(card)[:max(1, len(card) - drop)])

    def ranks(self, cards):
        def merit(card):
            counts_back = self.ties == "countback" and len(card) == self.holes
            return self.total(card), card[::-1] if counts_back else []

        merits = {user: merit(card) for user, card in cards.items()}
        return {user: 1 + sum(other < own for other in merits.values())
                for user, own in merits.items()}

    def winners(self, cards):
        return sorted(user for user, rank in self.ranks(cards).items()
                      if rank == 1 and self.finished)


class Game:
    def __init__(self, channel, mended_by=-inf):
        """With the amendments up to the night of `mended_by`."""
        self.channel = channel
        self.moves = defaultdict(list)
        for move in channel.moves + [move for night, move in channel.amendments.items()
                                     if night <= mended_by]:
            self.moves[move.user, move.day].append(move)
        self.players = {user for user, _ in self.moves}
        self.submissions = {key: counts for key, moves in self.moves.items()
                            if (counts := standing(moves))}
        self.days = sorted({day for _, day in self.submissions})
        self.rounds = self.lay_out(self.days)

    def lay_out(self, days):
        rounds = []
        for day in days:
            if not rounds or rounds[-1].finished:
                chosen = DEFAULTS | {each.name: each.value for each in self.channel.settings
                                     if each.day <= day}
                rounds.append(Round(len(rounds) + 1, [], chosen["holes"], chosen["drop"],
                                    chosen["ties"]))
            rounds[-1].days.append(day)
        return rounds

    def cards(self, days):
        return {user: [self.submissions[user, day].score if (user, day) in self.submissions
                       else MISSED for day in days]
                for user in self.players if any((user, day) in self.submissions for day in days)}

    def morning_posts(self, last_morning):
        """The round and the holes that each result and standings post shows."""
        posts = {}
        for each in self.rounds:
            if each.finished:
                posts["result", each.number] = each, each.days
            end = each.days[-1] if each.finished else last_morning
            for morning in range(each.days[0] + 1, end + 1):
                closed = [day for day in each.days if day < morning]
                if morning - closed[-1] <= QUIET_DAYS:
                    posts["standings", morning] = each, closed
        return posts

    # What may have been so at the time, while events were still on their way.

    def possible_scores(self, user, day, when):
        return {counts.score if (counts := standing(view)) else MISSED
                for view in views(self.moves.get((user, day), []), when)}

    def possible_verdicts(self, share):
        """Whether it counted on arrival: True, False or both."""
        others = [move for move in self.moves[share.user, share.day] if move is not share]
        return {standing([share, *view]) is share
                for view in views(others, share.attempted, share.acknowledged)}

    def possible_rounds(self, share):
        """Its round up to its hole. Nobody may have known yet that the day before was played."""
        days = [day for day in self.days if day <= share.day]
        layouts = [days]
        if not any(standing(move for move in self.moves.get((user, share.day - 1), [])
                            if move.known < share.attempted) for user in self.players):
            layouts.append([day for day in days if day != share.day - 1])
        return [self.lay_out(layout)[-1] for layout in layouts]

    def possible_replies(self, share):
        """The values of `replies` on its arrival."""
        changes = [each for each in self.channel.settings if each.name == "replies"]
        return {max(view, key=lambda each: each.sent).value if view else DEFAULTS["replies"]
                for view in views(changes, share.attempted, share.acknowledged)}
