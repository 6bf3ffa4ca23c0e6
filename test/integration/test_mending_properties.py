"""Whatever the order of deliveries, outages and rulings, the results follow from the scores."""

import os
import random
from datetime import date, timedelta
from fractions import Fraction

import pytest
from test_mending import act

PLAYERS = ["alice", "bob", "carol", "dave", "erin"]
FIRST_DAY = date(2026, 12, 24)
FIRST_PUZZLE = 2014
DAYS = 14
POINTS = [10, 7, 5, 4, 3, 2]


def date_of(day):
    return FIRST_DAY + timedelta(days=day)


class Model:
    """Works everything out afresh. Days count from 0, and two players make each a hole."""

    def __init__(self, holes, drop):
        self.rounds = [range(day, day + holes) for day in range(0, DAYS - holes + 1, holes)]
        self.drop = min(drop, holes - 1)
        self.scores = {}
        self.out = {player: set() for player in PLAYERS}
        self.away = {}

    def played(self, player, holes):
        return any((player, day) in self.scores for day in holes)

    def cards(self, holes):
        return {player: [self.scores.get((player, day), 7) for day in holes] for player in PLAYERS
                if self.played(player, holes) and not self.out[player] & set(holes)}

    def places(self, holes):
        nets = {
            player: sum(sorted(card)[:len(card) - self.drop])
            for player, card in self.cards(holes).items()
        }
        return {
            player: 1 + sum(other < net for other in nets.values())
            for player, net in nets.items()
        }

    def is_due(self, player, holes):
        begun = self.played(player, range(holes[-1] + 1))
        excused = self.away.get(player, set()) & set(holes) and not self.out[player] & set(holes)
        return self.played(player, holes) or (begun and not excused)

    def cup(self, month):
        rounds = [holes for holes in self.rounds if date_of(holes[-1]).month == month]
        table = {}
        for player in PLAYERS:
            places = [
                self.places(holes)[player] for holes in rounds if player in self.places(holes)
            ]
            due = max(sum(self.is_due(player, holes) for holes in rounds), (len(rounds) + 1) // 2)
            if places:
                table[player] = (sum(POINTS[place - 1] for place in places), due, places.count(1))
        return table

    def champions(self, month):
        merit = {
            player: (Fraction(points, due), wins)
            for player, (points, due, wins) in self.cup(month).items()
        }
        return {player for player in merit if merit[player] == max(merit.values())}


def name(user):
    return user[1:].lower()


class Season:
    def __init__(self, slack, seed):
        self.slack = slack
        self.random = random.Random(seed)
        self.model = Model(self.random.choice([1, 2, 3]), self.random.choice([0, 1]))
        self.held = []

    def rule(self, text):
        if "This would change who won" in act(self.slack, "alice", text):
            self.slack.press("alice", "Confirm")
            self.slack.settle()

    def play(self, today):
        for player in PLAYERS:
            steady = player in PLAYERS[:2]
            if steady or self.random.random() < 0.6:
                score = self.random.randint(2, 7)
                late = not steady and self.random.random() < 0.5
                sent = self.slack.share(player, score, delivery="held" if late else "now")
                self.held += [sent] if late else []
                self.model.scores[player, today] = score

    def make_a_ruling(self, today):
        player = self.random.choice(PLAYERS[2:])
        who, day = f"<@U{player.upper()}>", self.random.randint(0, today)
        kind = self.random.choice(["correct", "correct", "disqualify", "reinstate"])
        if kind == "correct":
            score = self.random.randint(0, 6)
            self.rule(f"correct {who} {date_of(day)} {score or 'none'}")
            self.model.scores[player, day] = score
            if score == 0:
                del self.model.scores[player, day]
        elif kind == "disqualify":
            last = day + self.random.randint(0, 4)
            self.rule(f"disqualify {who} {date_of(day)} to {date_of(last)}")
            self.model.out[player] |= set(range(day, last + 1))
        else:
            self.rule(f"reinstate {who}")
            self.model.out[player] = set()

    def deliver_some(self, share):
        self.random.shuffle(self.held)
        for _ in range(round(share * len(self.held))):
            self.slack.deliver(self.held.pop())

    def run(self):
        slack = self.slack
        slack.set_clock(f"{FIRST_DAY} 09:00")
        slack.invite()
        self.rule(f"set holes {len(self.model.rounds[0])}")
        self.rule(f"set drop {self.model.drop}")
        for player in PLAYERS[2:]:
            first = self.random.randint(3, DAYS)
            act(slack, player, f"away {date_of(first)} to {date_of(first + 2)}")
            self.model.away[player] = set(range(first, first + 3))
        for today in range(DAYS):
            self.play(today)
            self.deliver_some(self.random.choice([0, 0, 0.3]))
            for _ in range(self.random.randint(0, 2)):
                self.make_a_ruling(today)
            slack.settle()
            slack.clear_faults()
            if self.random.random() < 0.8:
                slack.fault("conversations.history", "error", error="missing_scope", count=-1)
            slack.set_clock(f"{date_of(today + 1)} 09:00")
            if self.random.random() < 0.75:  # or else no tick comes all day
                slack.catch_up()
        self.deliver_some(1)
        slack.catch_up()


@pytest.mark.parametrize("seed", range(int(os.environ.get("WORDLE_GOLF_SEEDS", 4))))
def test_results_and_cups_follow_from_the_scores(app, slack, seed):
    season = Season(slack, seed)
    season.run()
    model, channel = season.model, app.export_channel()
    rounds = [each for each in channel["rounds"] if each["announced"]]
    assert [each["puzzles"] for each in rounds] == [[FIRST_PUZZLE + day for day in holes]
                                                    for holes in model.rounds]
    for each, holes in zip(rounds, model.rounds):
        assert {name(card["user"]): card["scores"] for card in each["cards"]} == model.cards(holes)
        assert set(map(name, each["winners"])) == {
            player
            for player, place in model.places(holes).items() if place == 1
        }
    december, january = channel["cups"]
    for cup, month in ((december, 12), (january, 1)):
        assert {name(each["user"]): (each["points"], each["rounds_due"], each["form"].count("1"))
                for each in cup["standings"]} == model.cup(month)
    assert set(map(name, december["winners"])) == model.champions(12)
    assert any(each["amended"] for each in rounds)
