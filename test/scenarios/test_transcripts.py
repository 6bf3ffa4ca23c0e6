"""Plays every .txt file under this directory through the sandbox's chat and the real server.

A file is its own expected output. Lines that start with "> " are typed (docs/maintainers/sandbox.md
has the commands), lines that start with "#" are comments, and indented lines are what must follow.
Each starts on Monday 2026-12-21 at 09:00, as alice in #wordle.

To make one, write the typed lines and comments, run pytest with WORDLE_GOLF_REWRITE=1 to have the
rest filled in, and check what it wrote against the rules.

Each is played over HTTP and over Socket Mode, the second as a slow test except for a sample.
WORDLE_GOLF_PAYLOADS names a directory in which to leave what the bot sent, for `make check-types`.
"""

import difflib
import json
import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PATHS = sorted(HERE.rglob("*.txt"))


def script_of(transcript):
    lines = transcript.split("\n")[:-1]
    return "".join(f"{line.removeprefix('> ')}\n" for line in lines if not line.startswith(" "))


def name_of(path):
    return str(path.relative_to(HERE).with_suffix(""))


def socket_cases():
    """The sample is the first transcript to use each way of reaching the server."""
    sample = {next(path for path in PATHS if typed in path.read_text(encoding="utf-8"))
              for typed in ("> .share", "> .edit", "> /wordle", "> .press", "> .fill", "> .home")}
    return [pytest.param(path, marks=() if path in sample else pytest.mark.slow) for path in PATHS]


@pytest.mark.parametrize("path", PATHS, ids=name_of)
def test_transcript(slack, path):
    play(slack, path)


@pytest.mark.parametrize("path", socket_cases(), ids=name_of)
def test_over_the_socket(stack, path):
    stack.start_socket_servers(1)
    play(stack.slack, path)


def play(slack, path):
    expected = path.read_text(encoding="utf-8").rstrip("\n") + "\n"
    played = slack.chat(script_of(expected))
    assert (played.returncode, played.stderr) == (0, ""), played.stdout
    refused = [(call["method"], call["outcome"], call["detail"]) for call in slack.calls()
               if call["outcome"].startswith(("invalid_", "msg_", "no_text"))]
    assert refused == []
    if directory := os.environ.get("WORDLE_GOLF_PAYLOADS"):
        sent = json.dumps({"calls": slack.calls(), "activity": slack.activity()})
        (Path(directory) / f"{name_of(path).replace('/', '-')}.json").write_text(sent)
    if os.environ.get("WORDLE_GOLF_REWRITE") == "1":
        path.write_text(played.stdout, encoding="utf-8")
    elif played.stdout != expected:
        pytest.fail("".join(difflib.unified_diff(
            expected.splitlines(True), played.stdout.splitlines(True), str(path), "played")), False)
