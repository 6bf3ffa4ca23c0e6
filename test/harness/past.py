"""Years of play, written straight into the database: far quicker than playing them."""

from .stack import Stack

HOLES = 3

PEOPLE = """
    INSERT INTO people (team, player, name, asked_at)
    SELECT 'T1', 'UP' || n, format(%(name)s, n), 1 FROM generate_series(1, %(players)s) n"""

# Day by day, as they would have come, so that a player's rows lie far apart.
SHARES = """
    INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score, hard, answered)
    SELECT 'T1', 'CWORDLE', 'UP' || n, noon + n, noon + n, day, 'played',
           (ARRAY[2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 7])[1 + abs(hashint4(day * 10000 + n) %% 12)],
           n %% 4 = 0, true
    FROM generate_series(%(first)s, %(today)s - 1) day,
         first_instant(day, 720, 'America/Los_Angeles') noon, generate_series(1, %(players)s) n
    ORDER BY day"""

ROUNDS = """
    INSERT INTO rounds (team, channel, number, puzzles, finished, announced, last_day)
    SELECT 'T1', 'CWORDLE', n, ARRAY[day, day + 1, day + 2], true, true, day + 2
    FROM generate_series(1, %(rounds)s) n, LATERAL (SELECT %(first)s + 3 * (n - 1)) d (day)"""

CARDS = """
    INSERT INTO cards (team, channel, number, player, scores, total, won)
    SELECT 'T1', 'CWORDLE', number, player, array_agg(score ORDER BY puzzle), sum(score),
           sum(score) = min(sum(score)) OVER (PARTITION BY number)
    FROM shares, LATERAL (SELECT 1 + (puzzle - %(first)s) / 3) r (number)
    WHERE channel = 'CWORDLE' AND number <= %(rounds)s GROUP BY number, player"""

CHANNEL = """
    UPDATE channels SET joined_day = %(first)s, announced_rounds = %(rounds)s,
           recount_days = ARRAY (SELECT puzzles[1] FROM rounds ORDER BY number), due_at = 0,
           announced_through = %(today)s - 2, played_days = ARRAY[%(today)s - 1]
    WHERE channel = 'CWORDLE'"""


def fill_past(stack: Stack, players: int, rounds: int, name: str = "Player %s") -> None:
    """Starts #wordle with `rounds` announced, and one more whose first hole was yesterday.

    Players UP1, UP2, ... have played every hole. `name` has %s where their number goes.
    """
    stack.slack.invite()
    stack.settle()
    today = stack.slack.puzzle()
    values = {"players": players, "rounds": rounds, "name": name, "today": today,
              "first": today - 1 - HOLES * rounds}
    connection = stack.database.connect()
    with connection, connection.cursor() as cursor:
        for statement in (PEOPLE, SHARES, ROUNDS, CARDS, CHANNEL):
            cursor.execute(statement, values)
    connection.close()
    stack.slack.tick()  # whose recount makes the Cups
    stack.settle(120)


def add_scores(stack: Stack, scores: list[tuple[str, int, int]]) -> None:
    """Gives #wordle past scores that are in no round: a player's name, a day and a score each."""
    stack.settle()
    stack.sql("""
        WITH given AS (SELECT 'U' || upper(name) AS player, *
                       FROM unnest(%s::text[], %s::int[], %s::int[])
                       WITH ORDINALITY a (name, day, score, n)),
        named AS (INSERT INTO people (team, player, name, asked_at)
                  SELECT DISTINCT 'T1', player, name, 1 FROM given ON CONFLICT DO NOTHING)
        INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score, hard,
                            answered)
        SELECT 'T1', 'CWORDLE', player, noon + n, noon + n, day, 'imported', score, false, true
        FROM given, first_instant(day, 720, 'America/Los_Angeles') noon""",
              *map(list, zip(*scores)))
