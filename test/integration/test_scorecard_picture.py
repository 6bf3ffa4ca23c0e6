"""The scorecard program, judged by the pixels it writes and the errors it gives."""

import json
import os
import struct
import subprocess
import zlib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WORDLE_GOLF_BUILD", ROOT / "build/asan"))
PROGRAM = BUILD / "test/wordle-golf-scorecard"
MISSED = None


def player(name="Ada", scores=(4, 3, 5), rank=1):
    strokes = [score or 7 for score in scores]
    return {"rank": rank, "name": name, "scores": strokes, "total": sum(strokes),
            "missed": [score is MISSED for score in scores]}


def card(*players, **changes):
    players = list(players) or [player()]
    puzzles = [2015 + hole for hole in range(len(players[0]["scores"]))]
    return {"round": 3, "puzzles": puzzles, "players": players, "more": 0, **changes}


def run(given, stdout=subprocess.PIPE):
    data = given if isinstance(given, bytes) else json.dumps(given).encode()
    return subprocess.run([PROGRAM], input=data, stdout=stdout, stderr=subprocess.PIPE, timeout=120)


class Picture:
    """Equal pictures have equal `rows`: the PNG's scanlines, each relative to the one above."""

    def __init__(self, given):
        result = run(given)
        assert (result.returncode, result.stderr) == (0, b"")
        png = result.stdout
        assert png.startswith(b"\x89PNG\r\n\x1a\n")
        chunks, at = {}, 8
        while at < len(png):
            length, kind = struct.unpack_from(">I4s", png, at)
            chunks[kind] = chunks.get(kind, b"") + png[at + 8:at + 8 + length]
            at += length + 12
        assert b"IEND" in chunks
        self.width, self.height = struct.unpack_from(">II", chunks[b"IHDR"])
        data, stride = zlib.decompress(chunks[b"IDAT"]), 1 + 3 * self.width
        assert len(data) == stride * self.height
        self.rows = tuple(data[at:at + stride] for at in range(0, len(data), stride))

    def rows_unlike(self, other):
        assert (self.width, self.height) == (other.width, other.height)
        return [y for y in range(self.height) if self.rows[y] != other.rows[y]]


@pytest.fixture(scope="module")
def plain():
    return Picture(card())


@pytest.fixture(scope="module")
def row_height(plain):
    return Picture(card(player(), player())).height - plain.height


@pytest.mark.parametrize("holes", [1, 4, 9, 10, 11, 18])
def test_every_length_of_round_stays_narrow_and_shows_its_last_hole(holes):
    missed, failed = (Picture(card(player(scores=[4] * (holes - 1) + [last])))
                      for last in (MISSED, 7))
    assert missed.width <= 1200
    assert missed.rows_unlike(failed)


def test_each_hole_has_its_own_score(plain):
    assert Picture(card(player(scores=(3, 4, 5)))).rows_unlike(plain)


@pytest.mark.parametrize("given", [card(round=4), card(puzzles=[2015, 2016, 2018]),
                                   card(player(rank=2))], ids=["round", "dates", "winner"])
def test_each_fact_is_shown(plain, given):
    assert Picture(given).rows_unlike(plain)


def test_players_past_the_twentieth_are_counted(plain, row_height):
    players = [player(f"Player {rank}", rank=rank) for rank in range(1, 24)]
    cut = Picture(card(*players, more=2))
    assert cut.height == plain.height + 20 * row_height
    assert not cut.rows_unlike(Picture(card(*players[:20], more=5)))
    assert cut.rows_unlike(Picture(card(*players[:20], more=4)))


@pytest.mark.parametrize("above, tied, rows", [(18, 5, 23), (18, 22, 40), (18, 23, 18), (0, 41, 0)])
def test_a_tie_is_listed_whole_or_not_at_all(plain, row_height, above, tied, rows):
    ranks = [*range(1, above + 1), *[above + 1] * tied, above + tied + 1]
    picture = Picture(card(*[player(rank=rank) for rank in ranks]))
    assert picture.height == plain.height + rows * row_height  # with the row for the rest


def test_a_hole_in_one_gets_a_ribbon(plain, row_height):
    assert Picture(card(player(scores=(4, 1, 5)))).height > plain.height + row_height


@pytest.mark.parametrize("name", [
    "山田 花子", "محمد عبد الله", "שרה", "प्रिया", "🏌️‍♀️🇸🇪", "<b>Ada</b>", "&#65;da", "<unclosed", "",
    "%s%n", "\u202eAda", "Z" + "\u0301\u0316" * 90, "two\nlines\u2028or\0three",
], ids=lambda name: ascii(name[:12]))
def test_a_name_is_drawn_as_text_within_its_row(plain, row_height, name):
    changed = Picture(card(player(name))).rows_unlike(plain)
    assert changed and changed[-1] - changed[0] <= row_height


@pytest.mark.parametrize("start", ["Wolfeschlegelstein" * 3, "عبد الرحمن " * 6, "山" * 30],
                         ids=["latin", "arabic", "han"])
def test_the_end_of_a_long_name_is_left_out(start):
    assert not Picture(card(player(start))).rows_unlike(Picture(card(player(start * 200))))


BAD_INPUTS = [
    (b"", "not valid JSON"),
    (b'{"name": "Ada', "not valid JSON"),
    (b'{"name": "\xff"}', "not valid JSON"),
    (b" " * 300_000, "larger than 256 KiB"),
    ([], "must be a JSON object"),
    (card(round=0), "round must be"),
    (card(round="3"), "round must be"),
    (card(more=-1), "more must be"),
    (card(puzzles=[]), "puzzles must be a list of 1 to 18"),
    (card(player(scores=[4] * 19)), "puzzles must be a list of 1 to 18"),
    (card(puzzles=[1, 2, 2 ** 40]), "each puzzle must be"),
    (card(players=[]), "at least one player"),
    (card(players=[player(), 7]), "players[1]: must be an object"),
    (card(player(rank=2), player(rank=1)), "players[1]: rank must be a whole number from 2"),
    (card(player(name=None)), "name must be a string"),
    (card(player(), player(scores=[4])), "one entry for each puzzle"),
    (card(player(scores=[8])), "each score must be a whole number from 1 to 7"),
    (card({**player(), "missed": [0, 0, 0]}), "only true and false"),
    (card({**player(), "missed": [True] * 3}), "a missed hole must score 7"),
    (card({**player(), "total": 11}), "total must be the sum of the scores, 12"),
]


@pytest.mark.parametrize("given, cause", BAD_INPUTS, ids=[cause for _, cause in BAD_INPUTS])
def test_bad_input_is_refused_with_its_cause(given, cause):
    result = run(given)
    assert (result.returncode, result.stdout) == (2, b"")
    [line] = result.stderr.decode().splitlines()
    assert cause in line and "Ada" not in line


def test_a_failed_write_is_reported():
    with open("/dev/full", "wb") as full:
        result = run(card(), stdout=full)
    assert result.returncode == 1
    assert b"cannot write the picture" in result.stderr


def race(*places, name="Ada"):
    return {"cup": "March 2026 Cup",
            "players": [{"name": name, "average": 850, "places": each} for each in places]}


def test_a_race_shows_its_first_eight_players_names_and_places():
    field = [[place, place] for place in range(1, 61)]
    drawn = Picture(race(*field)).rows
    assert drawn == Picture({**race(*field[:8]), "more": 52}).rows
    assert drawn != Picture(race([0, 1], *field[1:])).rows
    assert drawn != Picture(race(*field, name="さくら")).rows


def test_a_race_has_room_for_a_full_name_and_keeps_a_tie_in_one_row():
    long, other = (Picture(race([1, 1], name=f"Alexandra (Alexandra Konstantino{end})"))
                   for end in "ux")
    assert long.rows_unlike(other)
    # Both are named in the first place's row, and the second place's stays beneath it.
    assert Picture(race([1, 1], [2, 1])).height > Picture(race([1, 1], [2, 2])).height


@pytest.mark.parametrize("given, fault", [
    (race([1]), b"2 to 1000 places"),
    (race([1, 1], [2]), b"players[1]: places must be as long"),
    (race([1, 2], [2, 1]), b"players[1]: each place"),
    (race([1, 0, 1]), b"players[0]: each place"),
    ({**race([1, 1]), "cup": 3}, b"cup must be a string")])
def test_a_wrong_race_is_refused(given, fault):
    result = run(given)
    assert (result.returncode, result.stdout) == (2, b"") and fault in result.stderr
