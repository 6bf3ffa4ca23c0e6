"""What people do in a chaos run, each deed noted for the model.

A deed is planned by the main thread, which alone draws from the seed. It returns actions, which
then run side by side with everyone else's.
"""

import json
import re
import threading
import time
from collections import Counter
from functools import partial
from math import inf

from chaos_judge import HOLE_LINE, ROOM_WORD
from chaos_model import FIRST_DAY, Correction, Game, Setting, Share, Void, date_of, time_of
from harness import share_text, user_id, wait_until
from harness.sandbox import SandboxError, file_of

REPLICAS = 2
PATIENCE_SECONDS = 300
FILE_PATIENCE_SECONDS = 600  # a server that is killed keeps its lease on a file for a minute
RETRY_SECONDS = (0, 0.2, 0.6, 1.2)  # Slack's four tries, hurried
ORGANISER = "alice"
EVENT_FATES = {"once": 70, "repeated": 15, "after midnight": 7, "never": 8}
CHOICES = {"holes": (1, 2, 3, 4, 5), "drop": (0, 1), "ties": ("share", "countback"),
           "replies": ("channel", "thread", "reaction", "board")}
FILE_DAYS = range(FIRST_DAY - 40, FIRST_DAY - 33)
ANSWER_POLLS, ANSWER_POLL_SECONDS = 20, 0.5
WRONG_GUESSES = ("crane", "speed", "about", "world", "fight")


def keep_trying(attempt, what, pause=0.3, seconds=PATIENCE_SECONDS):
    """wait_until() for what is too costly to try many times a second."""
    return wait_until(lambda: attempt() or time.sleep(pause), what, seconds)


class People:
    def __init__(self, slack, random):
        self.slack = slack
        self.random = random
        self.tally = Counter()
        self.overnight = []
        self.clock_offset = 0
        self.silences = Counter()
        self.form_lock = threading.Lock()  # the organiser has one form open at a time

    def now(self):
        return time.time() + self.clock_offset

    def replica(self):
        return self.random.randrange(REPLICAS)

    # Messages and their events.

    def deliver(self, sent, share=None, replica=0):
        """Returns whether the server took the event."""
        if share:
            share.attempted = min(share.attempted, self.now())
        for attempt, pause in enumerate(RETRY_SECONDS):
            time.sleep(pause)
            if self.slack.deliver(sent, replica=(replica + attempt) % REPLICAS)["status"] == 200:
                if share:
                    share.acknowledged = share.known = min(share.acknowledged, self.now())
                return True
        return False

    def insist(self, sent, share=None):
        """For an event without which the rules leave the outcome open."""
        keep_trying(partial(self.deliver, sent, share), "an event to be taken")

    def deliveries(self, sent, share=None):
        """Draws the event's fate, and returns the deliveries that are due now."""
        [fate] = self.random.choices(list(EVENT_FATES), list(EVENT_FATES.values()))
        self.tally[f"events delivered {fate}"] += 1
        deliveries = [partial(self.deliver, sent, share, self.replica())
                      for _ in range({"never": 0, "repeated": 3}.get(fate, 1))]
        if fate == "after midnight":
            self.overnight += deliveries
            return []
        return deliveries

    def new_share(self, channel, user, day, **fields):
        self.tally["shares"] += 1
        channel.moves.append(Share(**{"user": user, "day": day, "puzzle": day,
                                      "score": self.random.randint(1, 7), **fields}))
        return channel.moves[-1]

    def paste(self, channel, share):
        share.sent = self.now()
        text = share_text(share.puzzle, share.score)
        fields = {"channel": channel.id, "delivery": "held"}
        if share.thread_ts:
            fields["thread_ts"] = share.thread_ts
        sent = self.slack.edit(share.ts, text, **fields) if share.edited else \
            self.slack.say(share.user, text, **fields)
        share.ts = sent["ts"]
        return sent, share

    def chat(self, channel, user):
        return self.slack.say(user, "Tough one today", channel=channel.id, delivery="held")["ts"]

    # Commands. Slack retries none, so people do, until the answer shows that it has been done.

    def ask(self, channel, user, text):
        answer = self.slack.command(user, text, channel=channel.id)
        answered = answer["status"] == 200 and answer["body"]
        return json.loads(answer["body"]).get("text", "") if answered else ""

    def command(self, channel, user, text, done, move=None):
        answers = []

        def attempt():
            answers.append(self.ask(channel, user, text))
            return re.search(done, answers[-1])

        sent = self.now()
        try:
            keep_trying(attempt, f"`{text}` in {channel.id}")
        except AssertionError as error:
            raise AssertionError(f"{error}, and last heard {answers[-1:]}") from error
        if move:
            move.sent, move.known = sent, self.now()
        return answers[-1]

    def hear(self, mark, channel_id, pattern):
        """An answer that comes later, or None. Each silence doubles the wait for that pattern,
        or people who ask again would only lengthen the queue."""
        for _ in range(ANSWER_POLLS << self.silences[channel_id, pattern]):
            time.sleep(ANSWER_POLL_SECONDS)
            for entry in self.slack.control("journal", since=mark)["entries"]:
                if entry["channel"] == channel_id and entry["kind"] != "removed" and \
                        re.search(pattern, entry.get("text", "")):
                    self.silences[channel_id, pattern] = 0
                    return entry
        self.silences[channel_id, pattern] += 1

    # One player's day.

    def share(self, channel, user, day, **fields):
        return self.deliveries(*self.paste(channel, self.new_share(channel, user, day, **fields)))

    def share_surely(self, channel, user, day):
        return [partial(self.insist, *self.paste(channel, self.new_share(channel, user, day)))]

    def share_twice(self, channel, user, day):
        return self.share(channel, user, day) + self.share(channel, user, day)

    def share_again_later(self, channel, user, day):
        first, second = (self.new_share(channel, user, day) for _ in range(2))
        return [lambda: [self.insist(*self.paste(channel, share)) for share in (first, second)]]

    def share_old_puzzle(self, channel, user, day):
        return self.share(channel, user, day, puzzle=day - 1)

    def share_in_thread(self, channel, user, day):
        return self.share(channel, user, day, thread_ts=self.chat(channel, user))

    def edit_chat(self, channel, user, day):
        return self.share(channel, user, day, ts=self.chat(channel, user), edited=True)

    def edit_old_puzzle(self, channel, user, day):
        return self.share_old_puzzle(channel, user, day) + \
            self.share(channel, user, day, ts=channel.moves[-1].ts, edited=True)

    def edit_score(self, channel, user, day):
        actions = self.share_surely(channel, user, day)
        share = channel.moves[-1]
        return actions + self.deliveries(self.slack.edit(
            share.ts, share_text(day, share.score % 7 + 1), channel=channel.id, delivery="held"))

    def delete_share(self, channel, user, day):
        actions = self.share_surely(channel, user, day)
        share = channel.moves[-1]
        share.deleted = True
        return actions + self.deliveries(
            self.slack.delete(share.ts, channel=channel.id, delivery="held"))

    def get_voided(self, channel, user, day):
        first, second = (self.new_share(channel, user, day) for _ in range(2))
        channel.moves.append(void := Void(user=user, day=day))

        def act():
            self.insist(*self.paste(channel, first))
            self.command(channel, ORGANISER, f"void <@{user}>", "struck already", void)
            self.insist(*self.paste(channel, second))

        return [act]

    def get_corrected(self, channel, user, day):
        return self.share(channel, user, day) + self.correct(channel, user, day)

    def correct(self, channel, user, day):
        had = {move.score for move in channel.moves
               if (move.user, move.day) == (user, day) and not isinstance(move, Void)}
        score = self.random.choice(sorted({1, 2, 3, 4, 5, 6} - had))
        channel.moves.append(correction := Correction(user=user, day=day, score=score))
        return [partial(self.command, channel, ORGANISER,
                        f"correct <@{user}> {date_of(day)} {score}", "already corrected",
                        correction)]

    def read_card(self, channel, user, day):
        looks = self.random.choice(("standings", "stats", "leaders", "history"))
        [deliver] = self.share_surely(channel, user, day)

        def act():
            deliver()
            asked = self.now()
            card = self.command(channel, user, "card", HOLE_LINE)
            channel.cards_read.append((user, asked, card))
            self.ask(channel, user, looks)

        return [act]

    # What happens to a channel now and then.

    def correct_yesterday(self, channel, day):
        players = sorted({share.user for share in channel.shares
                          if share.puzzle == share.day == day - 1} - {channel.leaver})
        return self.correct(channel, self.random.choice(players), day - 1) if players else []

    def amend_result(self, channel, day):
        """Gives the winner of an announced round a 6, or anyone else a 1."""
        game = Game(channel, day)
        choices = [(user, hole, score) for each in game.rounds
                   if each.finished and each.days[-1] < day - 1
                   for (user, hole), move in game.submissions.items()
                   if hole in each.days and user != channel.leaver
                   for score in [6 if user in each.winners(game.cards(each.days)) else 1]
                   if move.score != score]
        if not choices:
            return []
        user, hole, score = self.random.choice(choices)
        channel.amendments[day] = Correction(user=user, day=hole, score=score, sent=self.now(),
                                             known=self.now())

        def attempt():
            mark = self.slack.mark()
            self.ask(channel, ORGANISER, f"correct <@{user}> {date_of(hole)} {score}")
            about = rf"(?s)<@{user}>.*Wordle {hole:,} "
            answer = self.hear(mark, channel.id, about) or {"text": ""}
            if "would change" in answer["text"]:
                channel.amendments[day].confirmed = True
                self.slack.press(ORGANISER, "Confirm", channel=channel.id)
            return "already corrected" in answer["text"]

        return [partial(keep_trying, attempt, f"an amendment in {channel.id}")]

    def change(self, channel, day, name, value=None):
        current = channel.chosen(name)
        value = value or self.random.choice([each for each in CHOICES[name] if each != current])
        setting = Setting(user=ORGANISER, day=day, name=name, value=value)
        channel.settings.append(setting)
        return [partial(self.command, channel, ORGANISER, f"set {name} {value}",
                        "Nothing to change", setting)]

    def change_format(self, channel, day):
        return self.change(channel, day, self.random.choice(("holes", "holes", "drop", "ties")))

    def change_replies(self, channel, day):
        return self.change(channel, day, "replies")

    def play_in_room(self, channel, day):
        if channel.room:
            return []
        for name in ("alice", "bob", "carol"):
            guesses = self.random.sample(WRONG_GUESSES, self.random.randint(0, 3))
            channel.room[user_id(name)] = [*guesses, ROOM_WORD][:3]
        host, *guests = channel.room

        def act():
            self.command(channel, host, f"room new Lunch guesses=3 words={ROOM_WORD}",
                         "You're the host|already")
            for guest in guests:
                self.command(channel, guest, "room join", "You're in|already")
            self.command(channel, host, "room start", "You started|under way")
            for user, guesses in channel.room.items():
                for guess in guesses:
                    self.command(channel, user, f"guess {guess}", f"{guess.upper()}|is over")

        return [act]

    def start_weeks(self, channel, users):
        """The first three are one team, so that an import of their earlier shares wins no day."""
        channel.squads = {"Reds": [*users[:3], channel.leaver, *users[6::2]],
                          "Blues": [*users[3:6], *users[7::2]]}
        channel.settings.append(Setting(user=ORGANISER, day=FIRST_DAY, name="matches", value="on"))
        self.command(channel, ORGANISER, "set matches on", "Nothing to change")
        for name, members in channel.squads.items():
            mentions = " ".join(f"<@{user}>" for user in members)
            self.command(channel, ORGANISER, f"team add {name} {mentions}", "Nothing to change")

    def start_daily_rounds(self, channel):
        for name, value in (("holes", 1), ("replies", "board")):
            [act] = self.change(channel, FIRST_DAY, name, value)
            act()

    def share_before_invitation(self, channel, users, day):
        for user in users:
            share = Share(user=user, day=day, puzzle=day, score=self.random.randint(1, 7),
                          ts=f"{time_of(day, '12:00') + len(channel.earlier)}.000100")
            self.slack.share(user, share.score, channel=channel.id, ts=share.ts)
            channel.earlier.append(share)

    def import_history(self, channel, day):
        def act():
            def attempt():
                channel.imports += 1
                answer = self.slack.command(ORGANISER, "import", channel=channel.id)
                return answer["status"] == 200 and (not answer["body"]
                                                    or "under way" in answer["body"])

            keep_trying(attempt, f"an import in {channel.id}", pause=2)

        return [act]

    def import_file(self, channel, day):
        if channel.file:
            return []
        channel.file = [Share(user=name, day=puzzle, puzzle=puzzle, score=self.random.randint(1, 7))
                        for name in ("Ada", "Mei") for puzzle in FILE_DAYS]
        file = file_of("\n".join(["Player,Puzzle,Score"] + [
            f"{share.user},{share.puzzle},{share.score}" for share in channel.file]).encode())

        def attempt():
            mark = self.slack.mark()
            self.ask(channel, ORGANISER, "import file")
            try:
                self.slack.submit(ORGANISER, file=file)
            except SandboxError:  # the form did not open
                return False
            heading = self.hear(mark, direct, f"Your file, for <#{channel.id}>")
            if not heading or not (preview := self.hear(heading["seq"], direct, "channel gains")):
                return False
            if "gains 0 scores" not in preview["text"]:
                self.slack.press(ORGANISER, "Import", channel=direct, ts=preview["ts"])
                self.hear(mark, direct, "Done")
            return "gains 0 scores" in preview["text"]

        def act():
            with self.form_lock:
                keep_trying(attempt, f"a file's import in {channel.id}",
                            seconds=FILE_PATIENCE_SECONDS)

        direct = self.slack.control("channel", id=user_id(ORGANISER), is_im=True)["id"]
        return [act]

    def erase_leaver(self, channel, day):
        if channel.erased_on < inf:
            return []
        channel.erased_on = day

        def act():
            mark = self.slack.mark()

            def attempt():
                nonlocal mark
                news = self.slack.control("journal", since=mark)
                mark = news["last"]
                if any("have forgotten you" in entry.get("text", "")
                       for entry in news["entries"] if entry["channel"] == channel.id):
                    return True
                self.command(channel, channel.leaver, "forget-me", "Erase you")
                self.slack.press(channel.leaver, "Erase me", channel=channel.id)
                return False

            keep_trying(attempt, f"an erasure in {channel.id}", pause=2)

        return [act]
