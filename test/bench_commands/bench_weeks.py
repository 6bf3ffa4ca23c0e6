"""Times the draw and the commands of matches, teams and honours, with 1,000 players and 3 years.

The commands run on a quarter's last day, when its table is longest. The draw and the post are timed
as the whole tick that makes them. Exits with 1 if any run is over its limit.
"""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench_commands import LIMIT_MS, milliseconds, time_command
from harness import Cluster, Stack, past

PLAYERS = 1000
ROUNDS = 365
TICK_RUNS = 5
TICK_LIMIT_MS = 1000
SUNDAY = "2026-12-27 09:00"
MONDAY = 2018
COMMANDS = [("match",), ("matches",), ("matches last",), ("teams",), ("stats",),
            ("champions",), ("records",), ("year",), ("year <@UP2>",),
            ("matches out", "matches in"), ("teams by timezone",), ("teams draw 12",),
            ("team add Reds <@UP2>", "team add Blues <@UP2>")]

# One player in ten plays only every fourth day, so that their handicap reaches far back.
SHARES = past.SHARES.replace("ORDER BY", "WHERE n %% 10 > 0 OR (day + n / 10) %% 4 = 0 ORDER BY")

MONDAYS = f"generate_series({MONDAY} - 7, %(first)s, -7) monday"
WEEKS = f"""
    INSERT INTO matches (team, channel, first_day, player, opponent, strokes)
    SELECT 'T1', 'CWORDLE', monday, 'UP' || n, 'UP' || (501 + (n + monday) %% 500), '{{0,1}}'
    FROM {MONDAYS}, generate_series(1, 500) n ORDER BY monday;
    INSERT INTO lineups SELECT 'T1', 'CWORDLE', monday, true, '{{Reds,Blues,Greens}}'
    FROM {MONDAYS};
    INSERT INTO squad_members SELECT team, channel, first_day, 'UP' || n, n %% 3
    FROM lineups, generate_series(1, %(players)s) n ORDER BY first_day;
    UPDATE people SET timezone =
        (ARRAY['Europe/Berlin', 'Europe/Paris', 'Asia/Tokyo'])[1 + abs(hashtext(player) %% 3)];
    UPDATE channels SET match_play = true, squad_play = true, next_draw = {MONDAY},
                        week_posted = {MONDAY} - 7"""

UNDO = {
    "(the draw's tick)": f"DELETE FROM matches WHERE first_day = {MONDAY};"
                         f"UPDATE channels SET next_draw = {MONDAY}, due_at = 0",
    "(the champions' tick)": f"UPDATE channels SET week_posted = {MONDAY} - 7, due_at = 0",
}


def prepare(stack: Stack) -> None:
    stack.slack.set_clock(SUNDAY)
    stack.slack.add_user("p1", is_admin=True)
    stack.slack.invite()
    stack.settle()
    today = stack.slack.puzzle()
    values = {"players": PLAYERS, "rounds": ROUNDS, "name": "Player %s", "today": today,
              "first": today - 1 - past.HOLES * ROUNDS}
    connection = stack.database.connect()
    with connection, connection.cursor() as cursor:
        for statement in (past.PEOPLE, SHARES, past.ROUNDS, past.CARDS, past.CHANNEL, WEEKS):
            cursor.execute(statement, values)
    connection.close()
    stack.sql("ANALYZE")
    stack.slack.tick()  # whose recount makes the Cups
    stack.settle(120)
    assert stack.sql("SELECT FROM cups")
    stack.sql("VACUUM ANALYZE")


def measure(stack: Stack) -> Iterator[tuple[str, list[float], int]]:
    slack = stack.slack
    for turns in COMMANDS:
        yield turns[0], time_command(slack, "", turns), LIMIT_MS
    yield "(Home)", [milliseconds(slack.open_home("p1")) for _ in range(TICK_RUNS)], LIMIT_MS
    slack.morning()
    for label, undo in UNDO.items():
        times = []
        for _ in range(TICK_RUNS):
            stack.sql(undo)
            times.append(milliseconds(slack.control("tick")))
            stack.settle(120)
        yield label, times, TICK_LIMIT_MS
    [(drawn,)] = stack.sql("SELECT count(*) FROM matches WHERE first_day = %s", MONDAY)
    assert drawn == PLAYERS // 2 and stack.sql("SELECT FROM quarters")


def main() -> int:
    with (tempfile.TemporaryDirectory() as directory, Cluster() as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        stack.start_server()
        prepare(stack)
        [(scores,)] = stack.sql("SELECT count(*) FROM shares")
        print(f"{PLAYERS:,} players, {scores:,} scores\n")
        print(f"{'/wordle':<28}{'median ms':>10}{'worst ms':>10}{'limit ms':>10}")
        slow = 0
        for label, times, limit in measure(stack):
            slow += max(times) > limit
            print(f"{label:<28}{statistics.median(times):>10.1f}{max(times):>10.1f}{limit:>10}  "
                  f"{'OVER' if max(times) > limit else 'ok'}", flush=True)
    return 1 if slow else 0


if __name__ == "__main__":
    sys.exit(main())
