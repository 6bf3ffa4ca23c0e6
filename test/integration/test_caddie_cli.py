"""`wordle-golf caddie`, which needs no database."""

import json
import subprocess
from pathlib import Path

import pytest
from harness.process import clean_environment
from harness.server import PROGRAM

WORDS = Path(__file__).parents[2] / "core/rooms/words"


def caddie(*arguments):
    return subprocess.run([PROGRAM, "caddie", *arguments], env=clean_environment(),
                          capture_output=True, encoding="utf-8", timeout=300)


def figures(*arguments):
    done = caddie("--json", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.fixture
def lists(tmp_path):
    """Four answers that only FILMS tells apart."""
    (tmp_path / "answers").write_text("fight 1\nlight 1\nmight 1\nsight 1\n")
    (tmp_path / "guesses").write_text("films\n")
    return ["--answers", tmp_path / "answers", "--guesses", tmp_path / "guesses"]


def test_a_game_small_enough_to_work_out_on_paper(lists):
    assert figures(*lists, "ought", "fight", "light") == {
        "score": 3, "expected": 3, "strokes_lost": 0.5, "luck": 0.5,
        "guesses": [
            {"word": "ought", "left": 4},
            {"word": "fight", "left": 3, "best": "films", "strokes_lost": 0.5, "luck": -0.5},
            {"word": "light", "left": 1, "best": "light", "strokes_lost": 0, "luck": 1}]}
    assert caddie(*lists, "OUGHT,fight,", "Light").stdout == (
        "OUGHT ⬛⬛🟩🟩🟩 4 words left, about usual for this opener\n"
        "FIGHT ⬛🟩🟩🟩🟩 3 left · FILMS was the better shot, by 0.5\n"
        "LIGHT 🟩🟩🟩🟩🟩\n"
        "From that tee shot, best play averages 3.0. You gave up 0.5, and luck gave 0.5 back.\n")
    hard = figures(*lists, "--hard", "ought", "fight", "light")
    assert (hard["expected"], hard["strokes_lost"]) == (3.5, 0)
    assert figures(*lists, "--opener", "ought") == {"opener": "ought", "mean": 3}
    assert figures(*lists, "--answer", "might", "ought", "fight")["score"] is None
    assert figures(*lists, "--answer", "might", *["ought"] * 6)["score"] == 7


def test_weights_count_however_the_file_was_saved(lists):
    lists[1].write_text("fight 7\nlight 1\nmight 1\nsight 1\n")
    clean = figures(*lists, "ought", "fight")
    assert (clean["expected"], clean["strokes_lost"]) == (pytest.approx(2.6), 0)
    lists[1].write_bytes('\ufeffSIGHT\r\n\r\n"Fight",7.0\r\n might\t1\rlight\nlight'.encode())
    assert figures(*lists, "ought", "fight") == clean


@pytest.mark.parametrize("content, cause", [
    (b"fight\nligh\n", "line 2: expected a word of five letters"),
    (b"fight 0\n", "line 1: a weight must be above 0"),
    (b"fight nan\n", "line 1: a weight must be above 0"),
    (b"fight 1\r\nfight 2\r\n", "line 2: this word came earlier with another weight"),
    (b"\n", "has no words"),
    ("fight\n".encode("utf-16"), "UTF-16"),
])
def test_a_bad_list_is_refused_with_the_cause(lists, content, cause):
    lists[1].write_bytes(content)
    done = caddie(*lists, "ought", "fight")
    assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr


@pytest.mark.parametrize("arguments, cause", [
    ("", "give the guesses"),
    ("crane lous", "'lous' is not a word of five letters"),
    ("crane lousy lousy", "guess 2, lousy, is the answer"),
    ("crane " * 13, "at most 12"),
    ("--opener crane lousy", "takes no guesses"),
])
def test_a_bad_game_is_refused_with_the_cause(arguments, cause):
    done = caddie(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_an_answer_that_is_ruled_out_can_still_be_the_best_guess(tmp_path):
    answers, guesses = tmp_path / "answers", tmp_path / "guesses"
    answers.write_text("bound\nfound\nhound\nmound\nthumb\n")
    guesses.write_text("crane\n")
    found = figures("--answers", answers, "--guesses", guesses, "crane", "bound")
    assert (found["guesses"][1]["best"], found["expected"]) == ("thumb", pytest.approx(3))


@pytest.mark.slow
@pytest.mark.parametrize("opener, total", [
    ("crane", 6419), ("trace", 6405), ("slate", 6427), ("salet", 6437), ("raise", 6500),
    ("adieu", 6801), ("audio", 6845)])
def test_openers_agree_with_another_programs_search(opener, total):
    found = figures("--opener", opener, "--answers", WORDS / "answers.txt",
                    "--guesses", WORDS / "guesses.txt")
    assert found["mean"] == pytest.approx(total / 1912, abs=0.005)
