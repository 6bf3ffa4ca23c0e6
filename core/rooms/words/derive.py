#!/usr/bin/python3
"""Derives the .txt lists beside it from Debian's scowl package (2020.12.07).

The lists are modified selections from SCOWL, whose notice is in LICENSE.scowl.
"""

import argparse
import re
import sys
import unicodedata
from pathlib import Path

HERE = Path(__file__).resolve().parent
GUESS_LEVEL = 80
ANSWER_LEVEL = 35
LIKELY_WEIGHTS = {60: 1, 55: 2, 50: 5, 40: 10, 35: 16}  # by level, rarest first
WORD = re.compile("[a-z]{5}")
INFLECTED = re.compile("([^s]s|ed)$")


def read_scowl(folder: Path, dialect: str, level: int) -> set[str]:
    """Every entry up to `level`, where a higher level holds rarer words."""
    paths = [path for path in folder.glob(f"{dialect}-words.*") if int(path.suffix[1:]) <= level]
    if not paths:
        sys.exit(f"{folder} has no {dialect}-words files: install the scowl package")
    return {entry for path in paths for entry in path.read_text(encoding="utf-8").split()}


def read_list(name: str) -> set[str]:
    text = (HERE / name).read_text(encoding="utf-8")
    return set(re.sub("#.*", "", text).split())


def strip_accents(entry: str) -> str:
    parts = unicodedata.normalize("NFD", entry)
    return "".join(part for part in parts if not unicodedata.combining(part))


def require_none(strays: set[str], complaint: str) -> None:
    """Stops at a listed word that would have no effect, which is most likely a typing mistake."""
    if strays:
        sys.exit(f"{complaint}: {' '.join(sorted(strays))}")


def derive_guesses(folder: Path) -> set[str]:
    additions = read_list("additions.list")
    require_none({word for word in additions if not WORD.fullmatch(word)},
                 "additions.list: not five lower-case letters")
    entries = map(strip_accents, read_scowl(folder, "*", GUESS_LEVEL))
    return set(filter(WORD.fullmatch, entries)) | additions


def read_american(folder: Path, level: int) -> set[str]:
    return read_scowl(folder, "english", level) | read_scowl(folder, "american", level)


def derive_answers(folder: Path) -> set[str]:
    common = set(filter(WORD.fullmatch, read_american(folder, ANSWER_LEVEL)))
    inflected = set(filter(INFLECTED.search, common))
    kept = read_list("kept.list")
    require_none(kept - inflected, "kept.list: not a common word in -s or -ed")
    candidates = (common - inflected) | kept
    removed = read_list("removed.list")
    require_none(removed - candidates, "removed.list: not a candidate answer")
    return candidates - removed


def is_regular_form(word: str, entries: set[str]) -> bool:
    """Whether it is another entry with -s or -ed, as "boxes" and "tried" are, and "nexus" isn't."""
    stems = {word[:-1]}
    if word.endswith(("es", "ed")):
        stems |= {word[:-2], re.sub("ie.$", "y", word), re.sub(r"(.)\1ed$", r"\1", word)}
    return bool(INFLECTED.search(word) and (stems - {word}) & entries)


def derive_likely(folder: Path, unsaid: set[str]) -> set[str]:
    """What the caddie takes for the daily puzzle's answers, each with its weight after it."""
    entries = set(map(strip_accents, read_american(folder, max(LIKELY_WEIGHTS))))
    words = {word for word in filter(WORD.fullmatch, entries) if not is_regular_form(word, entries)}
    words = (words | read_list("kept.list")) - unsaid
    weights = {word: weight for level, weight in LIKELY_WEIGHTS.items()
               for word in words.intersection(map(strip_accents, read_american(folder, level)))}
    return {f"{word} {weight}" for word, weight in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"),
                        help="SCOWL's folder (default: %(default)s)")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if a list would change")
    options = parser.parse_args()
    lists = {
        "guesses.txt": derive_guesses(options.scowl),
        "answers.txt": derive_answers(options.scowl),
    }
    slurs = read_list("slurs.txt")
    unsaid = slurs | read_list("coarse.list")
    require_none(unsaid - (lists["guesses.txt"] - lists["answers.txt"]),
                 "slurs.txt or coarse.list: an answer, or no guess anyway")
    lists["unsaid.txt"] = unsaid
    lists["likely.txt"] = derive_likely(options.scowl, unsaid)
    lists["slurs.txt"] = slurs  # the server searches it, so it must be sorted
    for name, words in lists.items():
        content = "".join(f"{word}\n" for word in sorted(words)).encode("ascii")
        if not options.check:
            (HERE / name).write_bytes(content)
        elif (HERE / name).read_bytes() != content:
            sys.exit(f"{name} is out of date: run derive.py")
        print(f"{name}: {len(words)} words")


if __name__ == "__main__":
    main()
