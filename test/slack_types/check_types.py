"""Compiles recorded payloads as TypeScript literals, against @slack/types and @slack/web-api.

    check_types.py DIRECTORY

DIRECTORY has node_modules/, and payloads/ as test_transcripts.py leaves it. Mistakes are planted
among the payloads, and the check fails if the compiler passes one.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Claim = tuple[str, Any]  # a type, and a value that should have it

IMPORTS = 'import type * as api from "@slack/web-api"; import type * as kit from "@slack/types";'
UNTYPED = ("upload", "response_url")  # a response's blocks are checked like any others
FORM_FIELDS = ("limit", "length", "inclusive", "include_all_metadata", "files")  # sent as strings
SLACKS_OWN = ("id", "hash", "app_id", "team_id", "app_installed_team_id")  # added to an open view

WORDS = {"type": "mrkdwn", "text": "a"}
POST = {"channel": "C1", "text": "a"}
PLANTED = [
    ("chat.postMessage", POST | {"unfurl": False}),
    ("chat.update", POST),
    ("chat.postEphemeral", POST | {"user": "U1", "unfurl_links": False}),
    ("reactions.add", {"channel": "C1", "ts": "1.0", "name": "golf"}),
    ("conversations.history", {"channel": "C1", "limit": "many"}),
    ("views.publish", {"user_id": "U1", "view": {"type": "modal", "blocks": []}}),
    ("views.publish", {"user_id": "U1", "view": {"type": "home", "blocks": [{"type": "rule"}]}}),
    ("chat.postMessage", POST | {"blocks": [{"type": "header", "text": WORDS}]}),
    ("chat.postMessage", POST | {"blocks": [{"type": "section", "text": WORDS, "expanded": True}]}),
    ("response_url", {"blocks": [{"type": "rich_text", "elements": [
        {"type": "rich_text_section", "elements": [{"type": "emoji", "text": "pizza"}]}]}]}),
]


def claims_within(value: Any) -> Iterator[Claim]:
    """The methods' own types let any object with a `type` pass for a block."""
    if isinstance(value, dict):
        if value.get("type") in ("modal", "home"):
            yield "kit.View", {field: value[field] for field in value if field not in SLACKS_OWN}
        for block in value.get("blocks") or []:
            yield "kit.KnownBlock", block
        yield from claims_within(value.get("view"))


def claims_of(method: str, arguments: dict[str, Any]) -> Iterator[Claim]:
    if method not in UNTYPED:
        name = "".join(part[0].upper() + part[1:] for part in method.split("."))
        yield f"api.{name}Arguments", {
            field: json.loads(value) if field in FORM_FIELDS and isinstance(value, str)
            and re.fullmatch(r"\d+|true|false|\[.*", value) else value
            for field, value in arguments.items()}
    yield from claims_within(arguments)


def line_of(claim: Claim) -> str:
    return f"({json.dumps(claim[1], sort_keys=True)}) satisfies {claim[0]};"


def recorded(directory: Path) -> dict[str, str]:
    """Each distinct line of TypeScript, and a transcript that gave it."""
    lines = {}
    for path in sorted(directory.glob("*.json")):
        record = json.loads(path.read_text(encoding="utf-8"))
        claims = [claim for call in record["calls"]
                  for claim in claims_of(call["method"], call["args"])]
        # What answers a command or a window in the HTTP response is in no call.
        claims += [claim for entry in record["activity"] for claim in claims_within(entry)]
        lines.update({line_of(claim): path.stem for claim in claims})
    return lines


def compile_lines(directory: Path, lines: list[str]) -> dict[str, str]:
    """The compiler's complaint about each line that has one."""
    lines = [IMPORTS, *lines]
    (directory / "payloads.ts").write_text("\n".join(lines), encoding="utf-8")
    done = subprocess.run(
        ["node_modules/.bin/tsc", "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext",
         "payloads.ts"], cwd=directory, capture_output=True, encoding="utf-8", check=False)
    found = re.findall(r"^payloads\.ts\((\d+),\d+\): (.*)", done.stdout, re.MULTILINE)
    if not found:
        sys.exit(f"the compiler found none of the planted mistakes\n{done.stdout}{done.stderr}")
    return {lines[int(number) - 1]: complaint for number, complaint in found}


def main(directory: Path) -> int:
    real = recorded(directory / "payloads")
    planted = [[line_of(claim) for claim in claims_of(*call)] for call in PLANTED]
    complaints = compile_lines(directory, [*real, *(line for each in planted for line in each)])
    problems = [f"{real[line]}: {complaint}\n    {line}"
                for line, complaint in complaints.items() if line in real]
    problems += [f"a planted mistake passed: {lines[-1]}"
                 for lines in planted if not any(line in complaints for line in lines)]
    if not real:
        problems.append("no payload was recorded")
    print(*problems, sep="\n", end="\n" if problems else "")
    print(f"{len(real)} distinct calls, views and blocks, and {len(PLANTED)} planted mistakes: "
          f"{len(problems)} problems")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
