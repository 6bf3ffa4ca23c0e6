"""Compares what the server stored and said with the model. It reads only the lines that it judges,
and of a post that is not its subject asks only that it comes once."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from math import inf

from chaos_model import ANONYMOUS, MISSED, Correction, Game, Share, Void, date_of, time_of
from chaos_record import judge_record
from chaos_weeks import judge_weeks
from harness import puzzle_of, user_id

ROOM_WORD = "quite"
MERGE_SECONDS = 30
REACTIONS = dict(enumerate("one two three four five six x".split(), 1))
REACTING = {"reaction", "board"}
LIST_LINE = re.compile(r"^(\d+)\. ([^·\n]+) · ([^·\n]*)", re.MULTILINE)
REPLY = re.compile(r"<@(\w+)> shot (\d).*?Card: ([^·\n]*).*?Round (\d+), hole (\d+)", re.DOTALL)
HOLE_LINE = re.compile(r"Hole \d+ · \w+ (\d+ \w+) · \W*(\d)")
NOTE = re.compile(r"You already have|That's Wordle|That share")
ROOM_LINE = re.compile(r"^(\d+)\. <@(\w+)> solved it in (\d+)", re.MULTILINE)


@dataclass
class Evidence:
    channels: list
    last_morning: int
    export: dict
    activity: list  # the sandbox's journal
    doubtful: list  # the metadata of each chat.postMessage whose caller cannot know its outcome


@dataclass
class Findings:
    scores_lost: list = field(default_factory=list)
    scores_wrong: list = field(default_factory=list)
    posts_missing: list = field(default_factory=list)
    posts_doubled: list = field(default_factory=list)
    allowed: Counter = field(default_factory=Counter)

    def faults(self):
        return {name.replace("_", " "): found for name, found in vars(self).items()
                if name != "allowed" and found}


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def written(card, round_):
    return card + [round_.total(card)] * (len(card) > 1)


def keys_of(metadata):
    """Merged replies have one each."""
    tag = metadata["event_payload"]
    return tag.get("keys", [tag["key"]])


def reply_expiry(day):
    return time_of(day + 1, "01:00")


class Judge:
    """Of one channel."""

    def __init__(self, channel, activity, findings, guests):
        self.channel = channel
        self.game = Game(channel)
        self.mended = Game(channel, mended_by=inf)
        self.guests = guests
        self.findings = findings
        self.activity = defaultdict(list)
        self.posts = defaultdict(list)
        seen = set()
        for entry in activity:
            self.activity[entry["kind"]].append(entry)
        for post in self.activity["post"]:
            keys = keys_of(post["metadata"])
            if seen.isdisjoint(keys) and len(set(keys)) == len(keys):
                self.posts[post["metadata"]["event_type"]].append(post)
            else:
                self.doubled(keys)
            seen.update(keys)

    def wrong(self, what):
        self.findings.scores_wrong.append(f"{self.channel.id}: {what}")

    def missing(self, what):
        self.findings.posts_missing.append(f"{self.channel.id}: {what}")

    def doubled(self, what):
        self.findings.posts_doubled.append(f"{self.channel.id}: {what}")

    def expect_posts(self, event_type, least, most):
        count = len(self.posts[event_type])
        for _ in range(count, least):
            self.missing(event_type)
        for _ in range(most, count):
            self.doubled(event_type)

    def slack_refused(self, since, until):
        """Whether it took no post for this channel in all that time."""
        return any(time_of(day, "00:00") <= since and until <= end
                   for day, end in self.channel.outages.items())

    # The export.

    def unmasked(self, user):
        erased = self.channel.erased_on < inf and user not in self.game.players
        return self.channel.leaver if erased else user

    def named(self, user):
        return self.guests.get(user, user)

    def scores(self, exported):
        expected = {key: (move, True) for key, move in self.mended.submissions.items()}
        expected |= {(share.user, share.day): (share, False) for share in self.channel.imported}
        stored = defaultdict(list)
        for row in exported["submissions"]:
            user = self.named(row["user"])
            user = user if (user, row["puzzle"]) in expected else self.unmasked(user)
            stored[user, row["puzzle"]].append(row)
        for key, (move, counted) in expected.items():
            wanted = {"score": move.score, "counted": counted}
            if isinstance(move, Share) and move.ts and move.user != self.channel.leaver:
                wanted["ts"] = move.ts
            if key not in stored:
                self.findings.scores_lost.append(f"{self.channel.id}: {move}")
            elif [{name: row[name] for name in wanted} for row in stored[key]] != [wanted]:
                self.wrong(f"{move} is stored as {stored[key]}")
        for key in stored.keys() - expected.keys():
            self.wrong(f"nobody submitted {key}")

    def rounds(self, exported):
        expected = {}
        for each in self.game.rounds:
            cards = self.mended.cards(each.days)
            amended = any(move.day in each.days for move in self.channel.amendments.values())
            expected[each.number] = (each.days, each.finished, amended, each.winners(cards),
                                     sorted((user, card, sum(card), each.total(card))
                                            for user, card in cards.items()))
        tallied = {each["number"]: (
            each["puzzles"], each["finished"], each["amended"],
            sorted(map(self.unmasked, each["winners"])),
            sorted((self.unmasked(card["user"]), card["scores"], card["total"], card["net"])
                   for card in each["cards"])
        ) for each in exported["rounds"]}
        for number in expected.keys() | tallied.keys():
            if tallied.get(number) != expected.get(number):
                self.wrong(f"round {number} is {tallied.get(number)}, not {expected.get(number)}")

    def erasure(self, export_text):
        if self.channel.erased_on == inf:
            return
        since = time_of(self.channel.erased_on, "08:00")
        said = [post["text"] for post in self.activity["post"] if float(post["ts"]) >= since]
        if any(self.channel.leaver[1:] in text for text in (export_text, " ".join(said).upper())):
            self.wrong(f"{self.channel.leaver} is not forgotten")

    # Standings and results.

    def lines(self, text):
        return [(int(rank), self.channel.leaver if name == ANONYMOUS else user_id(name),
                 numbers(card)) for rank, name, card in LIST_LINE.findall(text)]

    def is_true_board(self, text, game, round_, days):
        """It ranks those who have played the hole, and counts back in no tie."""
        cards = {user: card for user, card in game.cards(days).items()
                 if (user, days[-1]) in game.submissions}
        return self.lists(text, replace(round_, ties="share"), cards)

    def lists(self, text, round_, cards):
        lines, ranks = self.lines(text), round_.ranks(cards)
        return lines == sorted(lines, key=lambda line: line[0]) and sorted(lines) == sorted(
            (ranks[user], user, written(card, round_)) for user, card in cards.items())

    def is_true_list(self, text, round_, days, morning):
        """Standings, which have a `morning`, also list whoever had joined by then."""
        listed = {user for _, user, _ in self.lines(text)}
        cards = {user: [MISSED] * len(days) for (user, day), move in self.game.submissions.items()
                 if day == morning and (user in listed or move.known < time_of(day, "08:00"))}
        return self.lists(text, round_, cards | self.game.cards(days))

    def names_winners(self, text, round_):
        line = next((line for line in text.splitlines() if re.search(r" wins? with ", line)), "")
        named = re.findall(r"<@(\w+)>", line) + [self.channel.leaver] * line.count(ANONYMOUS)
        cards = self.game.cards(round_.days)
        return sorted(named) == round_.winners(cards) and \
            numbers(line.partition(" with ")[2])[:1] == [min(map(round_.total, cards.values()))]

    def mornings(self, last_morning):
        pages = defaultdict(dict)
        for post in self.posts["round_finished"] + self.posts["standings_posted"]:
            _, kind, number, *page = keys_of(post["metadata"])[0].split(":")
            pages[kind, int(number)][int(*page or [1])] = post
        due = self.game.morning_posts(last_morning)
        for subject in pages.keys() - due.keys():
            self.doubled(f"{subject} was not due")
        for (kind, number), (round_, days) in due.items():
            posts = [post for _, post in sorted(pages[kind, number].items())]
            text = "\n".join(post["text"] for post in posts)
            morning = number if kind == "standings" else None
            expiry = time_of(morning + 1, "00:00") if morning else inf
            if not posts and morning and self.slack_refused(time_of(morning, "08:00"), expiry):
                self.findings.allowed["standings expired"] += 1
            elif not posts:
                self.missing(f"{kind} {number}")
            elif float(posts[0]["ts"]) >= expiry:
                self.wrong(f"{kind} {number} outlived its day")
            elif float(posts[0]["ts"]) < time_of(morning or days[-1] + 1, "08:00"):
                self.wrong(f"{kind} {number} came before its morning")
            elif re.findall(r"Round (\d+)", text)[:1] != [str(round_.number)] or \
                    not self.is_true_list(text, round_, days, morning) or \
                    not (morning or self.names_winners(text, round_)):
                self.wrong(f"{kind} {number} says {text!r}")

    # Answers to shares.

    def is_true_reply(self, share, user, score, card, number, hole):
        shown = numbers(card)
        scores = shown[:int(hole)]
        return (user, int(score), scores[-1:]) == (share.user, share.score, [share.score]) and any(
            (each.number, len(each.days), written(scores, each)) == (int(number), int(hole), shown)
            and all(earlier in self.game.possible_scores(user, day, share.attempted)
                    for day, earlier in zip(each.days[:-1], scores))
            for each in self.game.possible_rounds(share))

    def may_answer(self, share, forms):
        return share is not None and share.attempted < inf and \
            True in self.game.possible_verdicts(share) and \
            not self.game.possible_replies(share).isdisjoint(forms(share))

    def reply(self, post, share, said):
        def forms(share):
            threads = {"channel": share.thread_ts, "thread": share.thread_ts or share.ts}
            if share.deleted:
                threads["thread"] = None
            return [form for form, thread in threads.items() if thread == post.get("thread_ts")]

        if not self.may_answer(share, forms):
            self.doubled(f"no such reply was due to {share}: {post['text']!r}")
        elif not said or not self.is_true_reply(share, *said):
            self.wrong(f"the reply to {share} says {said or post['text']!r}")
        elif float(post["ts"]) >= reply_expiry(puzzle_of(share.attempted)):
            self.wrong(f"the reply to {share} outlived its day")

    def merger(self, post, share, key, doubtful):
        if float(post["ts"]) - share.attempted < MERGE_SECONDS:
            self.wrong(f"the reply to {share} was merged too soon, at {post['ts']}")
        elif any(keys != keys_of(post["metadata"]) for keys in doubtful.get(key, [])):
            self.wrong(f"the reply to {share} was merged after it may have been posted")
        else:
            self.findings.allowed["replies merged"] += 1

    def answers(self, doubtful, matches):
        shares = {(share.ts, share.edited): share for share in self.channel.shares}
        answered = []
        for post in self.posts["hole_scored"]:
            keys = keys_of(post["metadata"])
            said = REPLY.findall(post["text"])
            for index, key in enumerate(keys):
                _, _, ts, *edit = key.split(":")
                answered.append(share := shares.get((ts, bool(edit))))
                self.reply(post, share, said[index] if len(said) == len(keys) else None)
                if share and len(keys) > 1:
                    self.merger(post, share, key, doubtful)
        for reaction in self.activity["reaction"]:
            share = shares.get((reaction["ts"], True)) or shares.get((reaction["ts"], False))
            answered.append(share)
            if not self.may_answer(share, lambda _: REACTING):
                self.doubled(f"no reaction was due to {share}")
            elif reaction["name"] != REACTIONS[share.score]:
                self.wrong(f"the reaction to {share} is {reaction['name']}")
        times = Counter(answered)
        for share in shares.values():
            self.answer_count(share, times[share], matches)

    def names_the_erased(self, share, matches):
        """A reply names its player's opponent, whose erasure drops it if it is still waiting."""
        night = self.channel.erased_on
        pairs = [set(map(self.unmasked, match["players"])) for match in matches
                 if 0 <= share.day - match["first_puzzle"] < 7]
        return night < inf and {share.user, self.channel.leaver} in pairs and \
            time_of(night, "00:00") <= share.attempted < time_of(night, "08:00")

    def answer_count(self, share, times, matches):
        if times > 1:
            self.doubled(f"an answer to {share}")
        if times or share.acknowledged == inf or False in self.game.possible_verdicts(share):
            return
        forms = self.game.possible_replies(share)
        if share.deleted and forms & REACTING:
            return
        if forms - REACTING and \
                self.slack_refused(share.attempted, reply_expiry(puzzle_of(share.attempted))):
            self.findings.allowed["replies expired"] += 1
        elif forms - REACTING and self.names_the_erased(share, matches):
            self.findings.allowed["replies erased"] += 1
        else:
            self.missing(f"an answer to {share}")

    def notes(self):
        """One that is in doubt is not sent again, so there may be too few but never too many."""
        verdicts = {share: self.game.possible_verdicts(share) for share in self.channel.shares
                    if share.attempted < inf}
        refused = Counter(share.user for share in verdicts if False in verdicts[share])
        mended = {share.ts for share in self.channel.shares if share.edited}
        due = Counter(share.user for share in verdicts if True not in verdicts[share]
                      and share.acknowledged < inf and share.ts not in mended)
        notes = Counter(note["to"] for note in self.activity["ephemeral"]
                        if NOTE.match(note["text"]))
        for user in (notes - refused).elements():
            self.doubled(f"a note to {user}")
        self.findings.allowed["notes given up"] += (due - notes).total()

    def pictures(self):
        """The same goes for a result's picture."""
        due = Counter(each.number for each in self.game.rounds if each.finished)
        shown = Counter(int(number) for upload in self.activity["upload"]
                        for number in re.findall(r"round-(\d+)-scorecard", upload["filename"]))
        for number in (shown - due).elements():
            self.doubled(f"a picture of round {number}")
        self.findings.allowed["pictures given up"] += (due - shown).total()

    # Commands.

    def announcements(self):
        made = Counter(map(type, [*self.channel.moves, *self.channel.amendments.values()]))
        rooms = int(bool(self.channel.room))
        for event_type, count in {
                "bot_introduced": 1, "setting_changed": len(self.channel.settings),
                "score_corrected": made[Correction], "score_voided": made[Void],
                "scores_imported": int(bool(self.channel.file)),
                "room_opened": rooms, "room_started": rooms, "room_finished": rooms}.items():
            self.expect_posts(event_type, count, count)
        self.expect_posts("history_imported", min(1, self.channel.imports), self.channel.imports)

    def room(self):
        solved = {user: len(guesses) for user, guesses in self.channel.room.items()
                  if guesses[-1] == ROOM_WORD}
        ranking = sorted((1 + sum(other < own for other in solved.values()), user, own)
                         for user, own in solved.items())
        boards = sorted(word.upper() for words in self.channel.room.values() for word in words)
        for post in self.posts["room_finished"]:
            shown = [(int(rank), user, int(guesses))
                     for rank, user, guesses in ROOM_LINE.findall(post["text"])]
            if sorted(shown) != ranking or \
                    sorted(re.findall(r"\b([A-Z]{5}) [×○●]", post["text"])) != boards:
                self.wrong(f"the room of {self.channel.room} ends with {post['text']!r}")

    def cards_read(self):
        for user, when, text in self.channel.cards_read:
            days = {f"{date_of(day):%-d %b}": day for day in self.game.days
                    if day <= puzzle_of(when)}
            if any(int(score) not in self.game.possible_scores(user, days.get(date), when)
                   for date, score in HOLE_LINE.findall(text)):
                self.wrong(f"the card of {user} at {when} is {text!r}")


def judge(evidence):
    findings = Findings()
    exported = {each["channel"]: each for each in evidence.export["channels"]}
    export_text = json.dumps(evidence.export).upper()
    [workspace] = evidence.export["workspaces"]
    guests = {person["user"]: person["name"] for person in workspace["people"]
              if person["user"].startswith("GUEST")}
    activity, doubtful = defaultdict(list), defaultdict(list)
    for entry in evidence.activity:
        activity[entry["channel"]].append(entry)
    for keys in map(keys_of, evidence.doubtful):
        for key in keys:
            doubtful[key].append(keys)
    for channel in evidence.channels:
        each = Judge(channel, activity[channel.id], findings, guests)
        stored = exported.get(channel.id, defaultdict(list))
        each.scores(stored)
        each.rounds(stored)
        each.erasure(export_text)
        each.mornings(evidence.last_morning)
        each.answers(doubtful, stored["matches"])
        each.notes()
        each.pictures()
        each.announcements()
        each.room()
        each.cards_read()
        judge_record(each, stored, evidence.last_morning)
        judge_weeks(each, stored, evidence.last_morning)
    return findings
