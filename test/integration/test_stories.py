"""The sentence of news in a morning post, against a model that knows the whole past."""

import random
import re
from fractions import Fraction

import pytest
from harness.past import add_scores

PLAYERS = ("alice", "bob", "carol", "dave", "erin")
MILESTONES = (25, 50, 100, 200, 365)
REST_DAYS = {"📣": 1, "🧱": 6, "🎉": 1, "🔥": 3, "👑": 1, "🚀": 6, "📈": 13, "👀": 20}


def next_story(slack):
    slack.settle()
    mark = slack.mark()
    slack.morning()
    stories = [line for post in slack.activity(mark, kind="post")
               for line in post["text"].split("\n")
               if line[:1] in REST_DAYS and not line.startswith("📈 Most improved")]
    assert len(stories) <= 1
    return stories[0] if stories else None


def listed(names):
    return re.sub(r"(.*), ", r"\1 and ", ", ".join(names))


def highest(figures):
    top = max(figures.values(), default=0)
    return top, sorted(name for name, figure in figures.items() if figure == top)


class Season:
    """Rounds of three holes, every day of which is played."""

    def __init__(self):
        self.scores = {}  # by day, and then by player
        self.results = []  # the winning total and the winners
        self.told = {}

    def totals(self, days, through):
        players = {player for day in days for player in self.scores[day]}
        return {player: sum(self.scores[day].get(player, 7) for day in days[:through])
                for player in players}

    def streak(self, player, day):
        solved = self.scores.get(day, {}).get(player, 7) < 7
        return 1 + self.streak(player, day - 1) if solved else 0

    def hardness(self, day):
        return Fraction(sum(self.scores[day].values()), len(self.scores[day]))

    def of_the_hole(self, hole):
        beaten = []
        for day in sorted(self.scores, reverse=True)[1:]:
            if len(self.scores[day]) >= 3:
                if self.hardness(day) >= self.hardness(hole):
                    break
                beaten.append(day)
        if len(self.scores[hole]) >= 3 and len(beaten) >= 30 and hole - beaten[-1] >= 62:
            yield (f"🧱 Wordle {hole:,} was the hardest word here in "
                   f"{(hole - beaten[-1]) // 31} months."), []
        days, names = highest({player: days for player in PLAYERS
                               if (days := self.streak(player, hole)) in MILESTONES})
        if names:
            yield (f"🔥 {listed(names)} {'has' if len(names) == 1 else 'have'} reached a streak "
                   f"of {days} days."), names

    def of_the_result(self, total, winners, behind):
        if len(self.results) >= 10 and total < min(self.results)[0]:
            yield (f"📣 {listed(winners)} {'sets' if len(winners) == 1 else 'set'} a channel record:"
                   f" {total} is the lowest total yet over 3 holes."), winners
        new = [name for name in winners if all(name not in past for _, past in self.results)]
        if new and len(self.results) >= 4:
            yield f"🎉 That's a first win for {listed(new)}.", new
        lost = {name: [name in past for _, past in reversed(self.results)] + [False]
                for name in winners}
        rounds, names = highest({name: 1 + lost[name].index(False) for name in winners})
        if rounds in (3, 5) or rounds >= 10:
            yield f"👑 That makes {rounds} rounds in a row for {listed(names)}.", names
        strokes, names = highest({name: behind.get(name, 0) for name in winners})
        if strokes >= 2:
            yield f"🚀 {listed(names)} came from {strokes} strokes behind on the last hole.", names

    def of_the_standings(self, days, totals, behind):
        leader, *rest = sorted(totals, key=lambda name: (totals[name], name))
        lead = totals[rest[0]] - totals[leader] if rest else 0
        if lead and behind.get(leader):
            yield (f"📈 {leader} has come from behind to lead by {lead} "
                   f"stroke{'s' * (lead > 1)}."), [leader]
        chasers = [name for name in rest if totals[name] - totals[leader] == lead]
        if len(days) == 2 and lead in (1, 2) and set(self.scores[days[-1]]) - {leader, *chasers}:
            yield (f"👀 To catch up, {listed(chasers)} need{'s' * (len(chasers) == 1)} to beat "
                   f"{leader} by {lead} on the last hole."), chasers

    def story(self, days):
        """For the morning after the last of these, which are a round's holes so far."""
        totals, before = self.totals(days, 3), self.totals(days, len(days) - 1)
        lead = min(before.values())
        contested = any(before[name] == lead for name in self.scores[days[-1]])
        behind = {name: total - lead for name, total in before.items() if contested}
        true = list(self.of_the_hole(days[-1]))
        if len(days) == 3:
            best = min(totals.values())
            winners = sorted(name for name in totals if totals[name] == best)
            true += self.of_the_result(best, winners, behind)
            self.results.append((best, winners))
        else:
            true += self.of_the_standings(days, totals, behind)
        for text, names in sorted(true, key=lambda each: list(REST_DAYS).index(each[0][0])):
            if len(names) <= 3 and days[-1] - self.told.get(text[0], 0) > REST_DAYS[text[0]]:
                self.told[text[0]] = days[-1]
                return text
        return None


def draw_scores(chance, form):
    """alice never fails or misses a day, and erin is weak until the `form` is with her."""
    word = chance.choice((-1, 0, 0, 0, 1)) + form.get("word", 0)
    scores = {name: min(7, max(1, chance.choice((3, 3, 4, 4, 4, 5, 5, 6)) + word
                               + form.get(name, 2 * (name == "erin"))))
              for name in PLAYERS if name in ("alice", "bob") or chance.random() < 0.9}
    return {**scores, "alice": min(scores["alice"], 6)}


@pytest.mark.parametrize("seed", [8, *(pytest.param(seed, marks=pytest.mark.slow)
                                       for seed in range(1, 6))])
def test_each_morning_has_the_rarest_true_story(app, slack, seed):
    chance, season, first = random.Random(seed), Season(), slack.puzzle()
    slack.command("alice", "set replies reaction")
    season.scores = {day: draw_scores(chance, {}) for day in range(first - 90, first)}
    add_scores(app, [(name, day, score) for day, scores in season.scores.items()
                     for name, score in scores.items()])
    forms = {25: {"word": 3}, **dict.fromkeys(range(15, 24), {"bob": -2}),
             **dict.fromkeys(range(30, 33), {"erin": -2}),
             **dict.fromkeys(range(36, 39), {"erin": -4})}
    told = []
    for day in range(39):
        season.scores[first + day] = draw_scores(chance, forms.get(day, {}))
        for name, score in season.scores[first + day].items():
            slack.share(name, score)
        told.append(next_story(slack))
        assert told[-1] == season.story(range(first + day - day % 3, first + day + 1)), day
    kinds = {story[0] for story in told if story}
    assert kinds == set(REST_DAYS) if seed == 8 else len(kinds) >= 5
    assert told.count(None) > len(told) / 2


def test_a_streak_is_told_only_as_stats_counts_it(app, slack):
    """Nobody played ten days ago, and that was no day off."""
    today = slack.puzzle()
    slack.invite()
    add_scores(app, [("alice", day, 4) for day in range(today - 25, today) if day != today - 10])
    slack.share("alice", 4)
    assert next_story(slack) is None


def test_a_streak_runs_over_weekends_that_are_off(app, slack):
    monday = slack.puzzle()
    slack.command("alice", "set weekends off")
    days = [day for day in range(monday - 40, monday) if (day - monday) % 7 < 5]
    add_scores(app, [("alice", day, 4) for day in days[-24:]])
    slack.share("alice", 4)
    assert next_story(slack) == "🔥 alice has reached a streak of 25 days."


def test_of_two_players_the_one_behind_is_not_named(app, slack):
    for alice, bob in ((3, 4), (4, 4)):
        slack.share("alice", alice)
        slack.share("bob", bob)
        assert next_story(slack) is None


def test_with_a_drop_no_margin_is_promised_and_a_comeback_follows_the_standings(app, slack):
    slack.command("alice", "set drop 1")
    told = []
    for scores in ((2, 2, 5), (4, 6, 5), (6, 2, 5)):
        for name, score in zip(PLAYERS, scores, strict=False):
            slack.share(name, score)
        told.append(next_story(slack))
    assert told == [None, None, "🚀 bob came from 2 strokes behind on the last hole."]
