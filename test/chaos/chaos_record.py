"""Judges what is worked out from a channel's cards: Cups, recounts, earlier rounds and boards."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from math import inf

from chaos_model import ANONYMOUS, DEFAULTS, FIRST_DAY, MISSED, Game, Round, date_of, time_of
from harness import user_id

POINTS = (10, 7, 5, 4, 3, 2)
EARLIER = 1_000_000  # an earlier round's number is its first day less this
AMENDED = re.compile(r"^(.+): won by (.+) \(before: (.+)\)$", re.MULTILINE)


def month_of(day):
    """Its first day."""
    return day + 1 - date_of(day).day


class Cup:
    """Of a month, from every finished round of the channel as a round and its cards."""

    def __init__(self, month, results):
        self.rounds, self.points, self.wins, due = [], Counter(), Counter(), Counter()
        joined = set()
        for each, cards in results:
            joined |= cards.keys()
            if month_of(each.days[-1]) == month and len(cards) > 1:
                self.rounds.append(each.number)
                due.update(joined)
                for user, rank in each.ranks(cards).items():
                    self.points[user] += POINTS[rank - 1] if rank <= len(POINTS) else 1
                    self.wins[user] += rank == 1
        self.due = {user: max(due[user], -(-len(self.rounds) // 2)) for user in self.points}

    def champions(self):
        merits = {user: (Fraction(points, self.due[user]), self.wins[user])
                  for user, points in self.points.items()}
        return sorted(user for user, merit in merits.items()
                      if merit == max(merits.values()) and len(self.rounds) > 1)


def results_of(game):
    return [(each, game.cards(each.days)) for each in game.rounds if each.finished]


def mentioned(judge, text):
    return sorted(re.findall(r"<@(\w+)>", text) + [judge.channel.leaver] * text.count(ANONYMOUS))


class RecordJudge:
    def __init__(self, judge, exported, today):
        self.judge = judge
        self.channel = judge.channel
        self.exported = exported
        self.today = today
        self.months = sorted({month_of(day) for day in judge.game.days})

    def champions(self, month, mended_by):
        return Cup(month, results_of(Game(self.channel, mended_by))).champions()

    def tables(self, earlier):
        """Earlier rounds make only the Cups from before the channel's own."""
        def player(user):
            return self.judge.guests.get(user) or self.judge.unmasked(user)

        own = results_of(self.judge.mended)
        first = month_of(own[0][0].days[-1] if own else FIRST_DAY)
        cups = {month: Cup(month, own) for month in self.months}
        cups |= {month: Cup(month, earlier) for month in
                 {month_of(each.days[-1]) for each, _ in earlier} if month < first}
        expected = {month: (cup.rounds, cup.champions() if month < month_of(self.today) else [],
                            sorted((user, points, cup.due[user])
                                   for user, points in cup.points.items()))
                    for month, cup in cups.items() if cup.rounds}
        stored = {each["first_puzzle"]: (
            each["rounds"], sorted(map(player, each["winners"])),
            sorted((player(row["user"]), row["points"], row["rounds_due"])
                   for row in each["standings"])) for each in self.exported["cups"]}
        for month in expected.keys() | stored.keys():
            if stored.get(month) != expected.get(month):
                self.judge.wrong(f"the Cup of {month} is {stored.get(month)}, "
                                 f"not {expected.get(month)}")

    def announcements(self):
        mornings = {month: month_of(month + 31) for month in self.months}
        due = [(morning, champions) for month, morning in mornings.items()
               if morning <= self.today and (champions := self.champions(month, morning))]
        self.judge.expect_posts("cup_finished", len(due), len(due))
        for (morning, champions), post in zip(due, self.judge.posts["cup_finished"]):
            if mentioned(self.judge, post["text"].splitlines()[1]) != champions or \
                    float(post["ts"]) < time_of(morning, "08:00"):
                self.judge.wrong(f"the Cup of {champions} is announced as {post}")

    def recounts(self):
        """A result waits for history, so it knows every share: only a ruling can amend it."""
        def honours(mended_by, night):
            results = results_of(Game(self.channel, mended_by))
            return {f"Round {each.number}": each.winners(cards) for each, cards in results} | {
                f"{date_of(month):%B %Y} Cup": Cup(month, results).champions()
                for month in self.months if month < month_of(night - 1)}

        due = []
        for night, move in self.channel.amendments.items():
            old, new = honours(night - 1, night), honours(night, night)
            changes = {title: (new[title], old[title]) for title in new if new[title] != old[title]}
            due += [changes] * bool(changes)
            if move.confirmed != bool(changes):
                self.judge.wrong(f"{move} changes {changes}")
        self.judge.expect_posts("result_amended", len(due), len(due))
        for changes, post in zip(due, self.judge.posts["result_amended"]):
            said = {title: lists for title, *lists in AMENDED.findall(post["text"])}
            is_true = said.keys() == changes.keys() and all(
                all(map(self.names, said[title], changes[title])) for title in said)
            if not is_true and not post["text"].endswith("have the results."):  # an erasure's
                self.judge.wrong(f"the recount of {changes} says {post['text']!r}")

    def names(self, text, users):
        """A long list ends with how many more there are."""
        listed, more = re.fullmatch(r"(.+?)(?: and (\d+) more)?", text).groups(0)
        named = {self.channel.leaver if name == ANONYMOUS else user_id(name)
                 for name in re.split(", | and ", listed)}
        return named <= set(users) and len(named) + int(more) == len(users)

    def earlier_rounds(self):
        """Under settings that are taken as given: a change may have raced the import."""
        scores = defaultdict(dict)
        for share in self.channel.imported:
            scores[share.day][share.user] = share.score
        chosen = DEFAULTS | dict(*self.exported["earlier_settings"])
        days, holes = sorted(scores), chosen["holes"]
        results = []
        for start in range(0, len(days) - holes + 1, holes):
            each = Round(days[start] - EARLIER, days[start:start + holes], holes, chosen["drop"],
                         chosen["ties"])
            cards = {user: [scores[day].get(user, MISSED) for day in each.days]
                     for played in each.days for user in scores[played]}
            results.append((each, cards))
        expected = [(each.days, each.winners(cards), cards) for each, cards in results]
        named = self.judge.named
        stored = [(each["puzzles"], sorted(map(named, each["winners"])),
                   {named(card["user"]): card["scores"] for card in each["cards"]})
                  for each in self.exported["earlier_rounds"]]
        if stored != expected:
            self.judge.wrong(f"the earlier rounds are {stored}, not {expected}")
        return results

    def could_post_board(self, day):
        """Before its day was over."""
        return day not in self.channel.outages and any(
            move.day == day and move.known < time_of(day + 1, "00:00")
            for move in self.judge.game.submissions.values())

    def boards(self):
        """Of each day that began with `replies board`, if the next day ended with it."""
        changes = [each for each in self.channel.settings if each.name == "replies"]
        last_drawn = {update["ts"]: update["text"] for update in self.judge.activity["update"]}
        texts = {post["metadata"]["event_payload"]["key"]: last_drawn.get(post["ts"], post["text"])
                 for post in self.judge.posts["board_posted"]}
        if all(change.value != "board" for change in changes):
            self.judge.expect_posts("board_posted", 0, 0)
        for each in self.judge.game.rounds:
            for hole, day in enumerate(each.days, 1):
                before = [change for change in changes if change.known < time_of(day + 2, "00:00")]
                if not before or before[-1].value != "board" or \
                        before[-1].known > time_of(day, "00:10"):
                    continue
                text = texts.get(f"{self.channel.id}:board:{day}")
                if text is None and self.could_post_board(day):
                    self.judge.missing(f"the board of {day}")
                elif text and not any(
                        self.judge.is_true_board(text, Game(self.channel, night), each,
                                                 each.days[:hole])
                        for night in (-inf, *self.channel.amendments)):
                    self.judge.wrong(f"the board of {day} says {text!r}")


def judge_record(judge, exported, today):
    record = RecordJudge(judge, exported, today)
    record.tables(record.earlier_rounds())
    record.announcements()
    record.recounts()
    record.boards()
