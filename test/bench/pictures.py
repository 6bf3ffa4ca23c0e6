"""The scorecard program's usual input and its largest, and the memory that it takes to draw one."""

import json
import subprocess
from typing import Any

from harness.process import BUILD, clean_environment

LATIN = ["Ada", "Grace", "Linus", "Margaret", "Dennis"]
WORLD = ["Zoë 🏌️‍♀️🎉", "Дмитрий 🐻", "山田太郎 🗻", "김민준 🇰🇷", "محمد 🌙", "שרה 👩🏽‍💻", "प्रिया 🪷", "สมชาย 🐘"]


def card(names: list[str], holes: int) -> dict[str, Any]:
    """All are tied, which is how a card comes to list more than 20."""
    scores = [1 + hole % 7 for hole in range(holes)]
    return {"round": 3, "puzzles": list(range(2015, 2015 + holes)), "players": [
        {"rank": 1, "name": name, "scores": scores, "missed": [False] * holes, "total": sum(scores)}
        for name in names]}


def race(names: list[str], rounds: int) -> dict[str, Any]:
    return {"cup": "2027 Cup", "players": [
        {"name": name, "average": 850,
         "places": [1 + (index + left) % len(names) for left in reversed(range(rounds))]}
        for index, name in enumerate(names)]}


PICTURES = {
    "5 players, 3 holes, Latin names": card(LATIN, 3),
    "40 players, 18 holes, 8 scripts and emoji": card(WORLD * 5, 18),
    "a Cup's race of 1,000 rounds, 8 scripts and emoji": race(WORLD, 1000),
}


def peak_megabytes(picture: dict[str, Any]) -> float:
    done = subprocess.run([BUILD / "bench/peak", BUILD / "wordle-golf-scorecard"],
                          input=json.dumps(picture).encode(), env=clean_environment(),
                          capture_output=True)
    assert done.returncode == 0 and done.stdout.startswith(b"\x89PNG"), done.stderr
    return int(done.stderr.split()[-1]) / 1024
