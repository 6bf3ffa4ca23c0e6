"""Random games through the real server, against a naive model of G1 to G8 and G15.

test/unit/test_golf_properties.c plays many more through core/ alone.
"""

import random

import pytest

from golf_support import change, envelope, message, scores
from harness import instant, puzzle_of, share_text

FIRST_MIDNIGHT = instant("2027-03-10 00:00")  # clocks go forward on the 14th
DAYS = 9
# In both, a second share and its edit for the next day arrive before the first. In 31, an edit also
# arrives before the game's oldest share, whose text it brings.
QUICK_SEEDS = (4, 31)
PLAYERS = ("UALICE", "UBOB", "UCAROL")


def random_text(rng, sent):
    """A text, and its score if it is a valid share when sent."""
    puzzle, score = puzzle_of(sent), rng.randint(1, 7)
    return rng.choice([
        (f"chat {rng.random()}", None),
        (share_text(puzzle + rng.choice((-1, 1)), score), None),
        (share_text(puzzle, 1).replace("1/6", "2/6"), None),
        *[(share_text(puzzle, score, hard=rng.random() < 0.3), score)] * 4,
    ])


def random_game(rng):
    """Each version of each message as (when it was sent, its user, its ts, its score, event)."""
    versions = []
    for sent in rng.sample(range(FIRST_MIDNIGHT, FIRST_MIDNIGHT + DAYS * 86400, 2), 30):
        user, ts = rng.choice(PLAYERS), f"{sent}.000000"
        text, score = random_text(rng, sent)
        original = message(ts, text, user=user)
        versions.append((sent, user, ts, score, original))
        edited = sent + rng.randrange(1, 100000, 2)
        new_text, new_score = random_text(rng, edited)
        if rng.random() < 0.4 and new_text != text:
            new = message(ts, new_text, user=user, edited={"ts": f"{edited}.000000"})
            event = change(f"{edited}.000000", new, rng.choice((original, None)))
            versions.append((edited, user, ts, new_score, event))
    return versions


def naive_submissions(versions):
    submitted, counted = {}, set()
    for sent, user, ts, score, _ in sorted(versions, key=lambda version: version[0]):
        if score and ts not in counted and (user, puzzle_of(sent)) not in submitted:
            submitted[user, puzzle_of(sent)] = score
            counted.add(ts)
    return submitted


def naive_rounds(submitted):
    days = sorted({puzzle for _, puzzle in submitted})
    for first in range(0, len(days), 3):
        holes = days[first:first + 3]
        cards = {user: [submitted.get((user, hole), 7) for hole in holes]
                 for user, puzzle in submitted if puzzle in holes}
        best = min(map(sum, cards.values())) if len(holes) == 3 else None
        yield holes, cards, sorted(user for user, card in cards.items() if sum(card) == best)


@pytest.mark.parametrize("seed", [
    pytest.param(seed, marks=() if seed in QUICK_SEEDS else pytest.mark.slow)
    for seed in range(40)])
def test_any_order_of_delivery_exports_the_models_cards(app, slack, seed):
    rng = random.Random(seed)
    versions = random_game(rng)
    events = [version[-1] for version in versions + rng.sample(versions, 15)]
    rng.shuffle(events)
    slack.set_clock(FIRST_MIDNIGHT + (DAYS + 3) * 86400)
    for event in events:
        assert app.server.signed(envelope(event)).status == 200
    slack.catch_up()

    submitted = naive_submissions(versions)
    expected = list(naive_rounds(submitted))
    assert scores(app) == sorted((*key, score) for key, score in submitted.items())
    assert expected == [
        (played["puzzles"], {card["user"]: card["scores"] for card in played["cards"]},
         played["winners"]) for played in app.export_channel()["rounds"]]
    assert len(slack.posts("round_finished")) == sum(len(holes) == 3 for holes, _, _ in expected)
