"""Events as Slack sends them, with the rich text that makes a share 2.4 kB."""

import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

SQUARES = (("black_large_square", "2b1b"), ("large_yellow_square", "1f7e8"),
           ("large_green_square", "1f7e9"))
WORDS = "lunch anyone that one was hard I nearly had it in three the build is green again".split()
SCORES = (2, 3, 3, 3, 4, 4, 4, 5, 6)
CHANNELS_PER_TEAM = 10


@dataclass(frozen=True)
class Day:
    puzzle: int
    seconds: int  # an instant in its morning


def team_of(channel: int) -> str:
    return f"T{channel // CHANNELS_PER_TEAM:08d}"


def envelope(channel: int, player: int, ts: str, text: str, elements: list[Any]) -> str:
    team = team_of(channel)
    return json.dumps({
        "token": "x" * 24, "team_id": team, "context_team_id": team,
        "context_enterprise_id": None, "api_app_id": "A00000001",
        "event": {
            "user": f"U{channel:07d}{player:03d}", "type": "message", "ts": ts,
            "client_msg_id": "0f8fad5b-d9cb-469f-a165-70867728950e", "text": text, "team": team,
            "blocks": [{"type": "rich_text", "block_id": "a1B2c", "elements": [
                {"type": "rich_text_section", "elements": elements}]}],
            "channel": f"C{channel:08d}", "event_ts": ts, "channel_type": "channel"},
        "type": "event_callback", "event_id": f"Ev{channel:07d}{player:03d}",
        "event_time": int(ts.partition(".")[0]),
        "authorizations": [{"enterprise_id": None, "team_id": team, "user_id": "UBOT",
                            "is_bot": True, "is_enterprise_install": False}],
        "is_ext_shared_channel": False, "event_context": "4-" + "e" * 90,
    }, separators=(",", ":"))


def share(day: Day, channel: int, player: int, chance: random.Random) -> str:
    score = chance.choice(SCORES)
    text = f"Wordle {day.puzzle:,} {score}/6\n"
    elements: list[Any] = [{"type": "text", "text": text}]
    for row in range(1, score + 1):
        squares = [SQUARES[2]] * 5 if row == score else [SQUARES[0], *chance.choices(SQUARES, k=4)]
        text += "\n" + "".join(f":{name}:" for name, _ in squares)
        elements.append({"type": "text", "text": "\n"})
        elements += [{"type": "emoji", "name": name, "unicode": code} for name, code in squares]
    return envelope(channel, player, f"{day.seconds}.{player:06d}", text, elements)


def shares(day: Day, channels: Iterable[int], players: Iterable[int]) -> Iterator[str]:
    """Each player's share in each channel, in a shuffled but repeatable order."""
    chance = random.Random(day.puzzle)
    pairs = [(channel, player) for player in players for channel in channels]
    chance.shuffle(pairs)
    return (share(day, channel, player, chance) for channel, player in pairs)


def chat(day: Day, channels: Iterable[int]) -> Iterator[str]:
    chance = random.Random(day.puzzle)
    for channel in channels:
        text = " ".join(chance.choices(WORDS, k=12))
        yield envelope(channel, 0, f"{day.seconds}.999999", text, [{"type": "text", "text": text}])
