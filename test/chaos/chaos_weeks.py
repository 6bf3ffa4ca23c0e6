"""Judges a channel's matches and teams. A draw is taken as given, once it is found lawful."""

import re
from collections import Counter
from fractions import Fraction
from math import inf

from chaos_model import FIRST_DAY, Game, time_of
from harness import user_id

RESULT = re.compile(r"^(.+) (?:beat|drew with) (.+) (\d)–(\d)$", re.MULTILINE)
DAYS_WON = re.compile(r"Days won: (\w+) (\d) · (\w+) (\d)")


def monday_of(day):
    return day - (day - 2) % 7


class WeeksJudge:
    def __init__(self, judge, exported, today, mended_by):
        self.judge = judge
        self.channel = judge.channel
        self.submissions = Game(self.channel, mended_by).submissions
        self.exported = exported
        self.today = today

    def closed_days(self, monday):
        return range(monday, min(monday + 7, self.today))

    def drawn(self, kind, monday):
        return [each for each in self.exported[kind] if each["first_puzzle"] == monday]

    def players_of(self, match):
        return [self.judge.unmasked(user) for user in match["players"]]

    def draw(self, monday):
        """What the server cannot have known by midnight, it may or may not have counted."""
        drawn = Counter(user for match in self.drawn("matches", monday)
                        for user in self.players_of(match))
        byes = Counter(self.judge.unmasked(bye["user"]) for bye in self.drawn("byes", monday))
        recent = [move for (_, day), move in self.submissions.items()
                  if monday - 14 <= day < monday]
        most = Counter(move.user for move in recent + self.channel.earlier)
        least = Counter(move.user for move in recent if move.known < time_of(monday, "00:10"))
        owed = {user for user, count in least.items()
                if count >= 3 and (user != self.channel.leaver or monday < self.channel.erased_on)}
        if byes.total() > 1 or (len(owed) > 1 and owed - set(drawn + byes)) or \
                any(times > 1 or most[user] < 3 for user, times in (drawn + byes).items()):
            self.judge.wrong(f"the draw of {monday} has {drawn} and the byes {byes}")

    def holes_won(self, match):
        won = [0, 0]
        for day in self.closed_days(match["first_puzzle"]):
            nets = [self.submissions[user, day].score - (day - match["first_puzzle"] < strokes)
                    if (user, day) in self.submissions else 99
                    for user, strokes in zip(self.players_of(match), match["strokes"])]
            won = [won[0] + (nets[0] < nets[1]), won[1] + (nets[1] < nets[0])]
        return won

    def days_won(self, monday):
        won = dict.fromkeys(self.channel.squads, 0)
        for day in self.closed_days(monday):
            scores = {name: [self.submissions[user, day].score for user in users
                             if (user, day) in self.submissions]
                      for name, users in self.channel.squads.items()}
            means = {name: Fraction(sum(own), len(own))
                     for name, own in scores.items() if len(own) > 1}
            for name, mean in means.items():
                won[name] += len(means) > 1 and mean == min(means.values())
        return won

    def week(self, monday):
        for match in self.drawn("matches", monday):
            if match["holes_won"] != self.holes_won(match):
                self.judge.wrong(f"the match {match} is {self.holes_won(match)}")
        stored = [week["days_won"] for week in self.drawn("squad_weeks", monday)]
        if stored != [self.days_won(monday)]:
            self.judge.wrong(f"the teams' week of {monday} is {stored}, "
                             f"not {self.days_won(monday)}")

    def post(self, monday):
        key = f"{self.channel.id}:week:{monday}"
        text = "\n".join(post["text"] for post in self.judge.posts["week_posted"]
                         if post["metadata"]["event_payload"]["key"].startswith(key))
        days = self.days_won(monday - 7)
        matches = self.drawn("matches", monday - 7)
        results = {frozenset(zip(self.players_of(match), self.holes_won(match)))
                   for match in matches}
        said = {frozenset(zip((self.judge.unmasked(user_id(name)) for name in line[:2]),
                              map(int, line[2:]))) for line in RESULT.findall(text)}
        said_days = [{one: int(its), other: int(others)}
                     for one, its, other, others in DAYS_WON.findall(text)]
        if not text and (any(days.values()) or results or self.drawn("matches", monday)):
            self.judge.missing(f"week {monday}")
        elif said != results or said_days != [days] * any(days.values()):
            self.judge.wrong(f"week {monday} says {text!r}")


def judge_weeks(judge, exported, today):
    if not judge.channel.squads:
        judge.expect_posts("week_posted", 0, 0)
        return
    judge.expect_posts("teams_changed", len(judge.channel.squads), len(judge.channel.squads))
    for monday in range(monday_of(FIRST_DAY), today + 1, 7):
        WeeksJudge(judge, exported, today, inf).week(monday)
        if monday > FIRST_DAY:
            then = WeeksJudge(judge, exported, today, monday)
            then.draw(monday)
            then.post(monday)
