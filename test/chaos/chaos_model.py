"""The rules of golf at their default settings, written naively, and the judge of a chaos run.

The model knows only what the players sent. It shares no code with the server.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

HOLES = 3
MISSED = 7
QUIET_DAYS = 3
STANDINGS_LINE = re.compile(r"^(\d+)\. (\w+) · (.*)$", re.MULTILINE)
MENTION = re.compile(r"<@(\w+)>")


@dataclass
class Share:
    channel: str
    user: str
    day: int
    puzzle: int
    score: int
    ts: str
    event: int
    attempted: bool = False  # Slack has tried to deliver it
    acknowledged: bool = False  # and has had a 200


@dataclass
class Evidence:
    channels: list
    shares: list
    last_morning: int
    export: dict
    posts: list
    notes: list
    pictures: list


@dataclass
class Findings:
    scores_lost: list = field(default_factory=list)
    scores_wrong: list = field(default_factory=list)
    posts_missing: list = field(default_factory=list)
    posts_doubled: list = field(default_factory=list)

    def counts(self):
        return {name.replace("_", " "): len(found) for name, found in vars(self).items()}


class Game:
    """One channel."""

    def __init__(self, shares):
        self.shares = shares
        self.submissions = {}
        for share in sorted(shares, key=lambda share: Decimal(share.ts)):
            if share.puzzle == share.day:
                self.submissions.setdefault((share.user, share.day), share)
        days = sorted({day for _, day in self.submissions})
        self.rounds = [days[first:first + HOLES] for first in range(0, len(days), HOLES)]

    def cards(self, holes):
        players = {user for user, day in self.submissions if day in holes}
        return {user: [self.submissions[user, day].score if (user, day) in self.submissions
                       else MISSED for day in holes] for user in players}

    def winners(self, holes):
        totals = {user: sum(card) for user, card in self.cards(holes).items()}
        return sorted(user for user in totals if totals[user] == min(totals.values()))

    def tally(self):
        return {number: {"puzzles": holes, "finished": len(holes) == HOLES,
                         "winners": self.winners(holes) if len(holes) == HOLES else [],
                         "cards": {user: (card, sum(card))
                                   for user, card in self.cards(holes).items()}}
                for number, holes in enumerate(self.rounds, 1)}

    def morning_posts(self, last_morning):
        """The holes that each result and standings post shows, by its subject."""
        posts = {}
        for number, holes in enumerate(self.rounds, 1):
            finished = len(holes) == HOLES
            if finished:
                posts[f"result:{number}"] = holes
            for morning in range(holes[0] + 1, (holes[-1] if finished else last_morning) + 1):
                closed = [day for day in holes if day < morning]
                if morning - closed[-1] <= QUIET_DAYS:
                    posts[f"standings:{morning}"] = closed
        return posts


def judge_scores(findings, channel, game, exported):
    stored = {}
    for row in exported["submissions"]:
        stored.setdefault((row["user"], row["puzzle"]), []).append(
            (row["score"], row["ts"], row["counted"]))
    for key, share in game.submissions.items():
        if key not in stored:
            findings.scores_lost.append(f"{share}")
        elif stored[key] != [(share.score, share.ts, True)]:
            findings.scores_wrong.append(f"{share} is stored as {stored[key]}")
    findings.scores_wrong += [f"{channel}: nobody submitted {key}"
                              for key in stored.keys() - game.submissions.keys()]

    expected = game.tally()
    tallied = {each["number"]: {
        "puzzles": each["puzzles"], "finished": each["finished"],
        "winners": sorted(each["winners"]),
        "cards": {card["user"]: (card["scores"], card["total"]) for card in each["cards"]},
    } for each in exported["rounds"]}
    findings.scores_wrong += [
        f"{channel}: round {number} is {tallied.get(number)}, not {expected.get(number)}"
        for number in expected.keys() | tallied.keys()
        if tallied.get(number) != expected.get(number)]


def shows_cards(text, game, holes):
    """Whoever joined that morning may be listed too, with 7s. Until a name is known, an id is."""
    shown = {}
    for _, name, numbers in STANDINGS_LINE.findall(text):
        user = name if name.isupper() else f"U{name.upper()}"
        shown[user] = [int(number) for number in re.findall(r"\d+", numbers)]
    cards = {user: [MISSED] * len(holes) for user in shown} | game.cards(holes)
    return shown == {user: card + [sum(card)] * (len(card) > 1) for user, card in cards.items()}


def is_truthful(subject, text, game, mornings, replies):
    if subject in replies:
        return f"<@{replies[subject].user}> shot {replies[subject].score}" in text
    if subject.startswith("result:") and \
            sorted(MENTION.findall(text)) != game.winners(mornings[subject]):
        return False
    return subject not in mornings or shows_cards(text, game, mornings[subject])


def subjects(post):
    """Merged replies have one each."""
    tag = post["metadata"]["event_payload"]
    return [key.partition(":")[2] for key in tag.get("keys", [tag["key"]])]


def judge_posts(findings, channel, game, posts, last_morning):
    mornings = game.morning_posts(last_morning)
    # A second share that overtakes the first gets a reply (G3), and so may one whose 200 was lost.
    replies = {f"share:{share.ts}": share for share in game.shares
               if share.attempted and share.puzzle == share.day}
    owed = {"introduction", *mornings,
            *(f"share:{share.ts}" for share in game.submissions.values() if share.acknowledged)}
    seen = set()
    for post, subject in ((post, subject) for post in posts for subject in subjects(post)):
        if subject in seen or not (subject in owed or subject in replies):
            findings.posts_doubled.append(f"{channel}: one {subject} too many")
        elif not is_truthful(subject, post["text"], game, mornings, replies):
            findings.scores_wrong.append(f"{channel}: {subject} says {post['text']!r}")
        seen.add(subject)
    findings.posts_missing += [f"{channel}: {subject}" for subject in sorted(owed - seen)]


def judge_notes(findings, channel, game, notes):
    """A note that is in doubt is not sent again, so there may be too few but never too many."""
    refused = Counter(share.user for share in game.shares
                      if game.submissions.get((share.user, share.day)) is not share)
    excess = Counter(note["to"] for note in notes) - refused
    findings.posts_doubled += [f"{channel}: a note to {user}" for user in excess.elements()]


def judge_pictures(findings, channel, game, pictures):
    """The same goes for a result's picture."""
    results = sum(len(holes) == HOLES for holes in game.rounds)
    findings.posts_doubled += [f"{channel}: a picture"] * (len(pictures) - results)


def judge(evidence):
    findings = Findings()
    exported = {each["channel"]: each for each in evidence.export["channels"]}
    for channel in evidence.channels:
        game = Game([share for share in evidence.shares if share.channel == channel])
        judge_scores(findings, channel, game,
                     exported.get(channel, {"submissions": [], "rounds": []}))
        judge_posts(findings, channel, game,
                    [post for post in evidence.posts if post["channel"] == channel],
                    evidence.last_morning)
        judge_notes(findings, channel, game,
                    [note for note in evidence.notes if note["channel"] == channel])
        judge_pictures(findings, channel, game,
                       [picture for picture in evidence.pictures if picture["channel"] == channel])
    return findings
