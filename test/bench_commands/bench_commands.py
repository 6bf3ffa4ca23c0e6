"""Times every /wordle command in a channel with 200 players and 5 years of scores and rounds.

PLAYERS and ROUNDS, of 3 days each, set another size.
A time is what the sandbox waited for the server's answer. Each request is timed from its first
run on, so cold caches and unprepared statements count. Exits with 1 if any is over its limit.
"""

import json
import os
import re
import statistics
import sys
import tempfile
from pathlib import Path

from harness import Cluster, Stack
from harness.past import fill_past

PLAYERS = int(os.environ.get("PLAYERS", 200))
ROUNDS = int(os.environ.get("ROUNDS", 609))
RUNS = 20
LIMIT_MS = 200
DAYS_AHEAD = [f"{day} Feb" for day in range(1, RUNS)]

# Everyone has played the Mini and Connections on every day too, and two in five make no mistake.
SIDE_SCORES = """
    INSERT INTO side_scores (team, channel, day, game, player, score, ts, sent_at, struck,
                             corrected, answered)
    SELECT team, channel, puzzle, game, player, score, ts, sent_at, false, false, true
    FROM (SELECT team, channel, puzzle, player, ts, sent_at FROM shares) s,
         LATERAL (VALUES ('mini', 20 + abs(hashint8(ts) % 200)),
                         ('connections', greatest(0, abs(hashint8(ts) % 7) - 2))) g (game, score)
    ORDER BY puzzle"""

# Commands that are not here are run with no argument. Those of a tuple take turns.
ARGUMENTS = {
    "card": ["", "<@UP2>", "<@UERIN>", "p2"],
    "stats": ["", "<@UP2>", "mini", "mini p2"],
    "leaders": ["week", "month", "year", "all", "last week", "last month", "january",
                "2025", "mini", "mini year", "mini all", "connections last month",
                "connections all"],
    "cup": ["", "last", "march 2024"],
    "round": ["", "300"],
    "vs": ["<@UP2>"],
    "history": ["", "300"],
    "set": [("morning 9am", "morning 8am"), ("timezone Vancouver", "timezone Los Angeles"),
            ("holes 9", "holes 3"), ("weekends off", "weekends on"), ("early on", "early off"),
            ("late on", "late off"), ("cup year", "cup month"), ("holes week", "holes 3"),
            ("drop 1", "drop 0"), ("ties countback", "ties share"),
            ("replies board", "replies channel")],
    "away": [("until tomorrow", "until friday")],
    "skip": [("yesterday", *DAYS_AHEAD)],
    "unskip": [("yesterday", *DAYS_AHEAD)],
    "organiser": [("<@UP2>", "me")],
    "remind": ["18:00", "off"],
    "void": [tuple(f"<@UP{n}>" for n in range(2, RUNS + 2)), "me"],
    "correct": [("<@UP30> today 2", "<@UP30> today none"), ("p31 yesterday 2", "p31 yesterday X")],
    "disqualify": [tuple(f"<@UP{n}> today" for n in range(40, RUNS + 40))],
    "reinstate": [tuple(f"<@UP{n}>" for n in range(40, RUNS + 40))],
    "unvoid": [tuple(f"<@UP{n}>" for n in range(2, RUNS + 2))],
}


def prepare(stack):
    slack = stack.slack
    fill_past(stack, PLAYERS, ROUNDS)
    stack.sql(SIDE_SCORES)
    stack.sql("UPDATE channels SET games = 'connections mini'")
    # As autovacuum would have, over the years.
    stack.sql("VACUUM ANALYZE")
    for number in range(1, PLAYERS + 1):
        slack.add_user(f"p{number}", is_admin=number == 1)
    for number in range(1, PLAYERS // 2):
        slack.share(f"p{number}", 2 + number % 5)
    slack.settle(120)


def command_names(slack):
    pages = (slack.command("p1", f"help {topic}")["body"]
             for topic in ("", "scores", "personal", "games", "organisers"))
    return dict.fromkeys(re.findall(r"`/wordle ([a-z-]+)", "".join(pages)))


def milliseconds(outcome):
    assert outcome["status"] == 200 and "scorebook" not in outcome["body"], outcome
    return outcome["seconds"] * 1000


def time_command(slack, name, turns):
    return [milliseconds(slack.command("p1", f"{name} {turns[run % len(turns)]}"))
            for run in range(RUNS)]


def time_button(slack):
    slack.command("p1", "leaders all")
    return milliseconds(slack.press("p1", "Show to channel"))


def time_erasure(slack, user):
    answer = json.loads(slack.command(user, "forget-me")["body"])
    return milliseconds(slack.press(user, answer["blocks"][-1]["elements"][0]["action_id"]))


def measure(slack):
    for name in command_names(slack):
        for argument in ARGUMENTS.get(name, [""]):
            turns = argument if isinstance(argument, tuple) else (argument,)
            yield f"{name} {turns[0]}", time_command(slack, name, turns)
    yield "(show leaders all)", [time_button(slack) for _ in range(RUNS)]
    yield "(Home)", [milliseconds(slack.open_home("p1")) for _ in range(RUNS)]
    slack.settle(120)  # or the first would wait for the imports and recounts above
    yield "(confirm forget-me)", [time_erasure(slack, f"p{PLAYERS - run}") for run in range(RUNS)]


def main():
    with (tempfile.TemporaryDirectory() as directory, Cluster() as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        stack.start_server()
        prepare(stack)
        [(scores,)] = stack.sql("SELECT count(*) FROM shares")
        print(f"{PLAYERS} players, {scores:,} scores, {ROUNDS} rounds; {RUNS} runs of each\n")
        print(f"{'/wordle':<28}{'median ms':>10}{'worst ms':>10}{'limit ms':>10}")
        slow = 0
        for label, times in measure(stack.slack):
            over = max(times) > LIMIT_MS
            slow += over
            print(f"{label:<28}{statistics.median(times):>10.1f}{max(times):>10.1f}{LIMIT_MS:>10}  "
                  f"{'OVER' if over else 'ok'}", flush=True)
    return 1 if slow else 0


if __name__ == "__main__":
    sys.exit(main())
