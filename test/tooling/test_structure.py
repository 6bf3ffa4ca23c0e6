"""Guards on the source's shape."""

import re
import subprocess
from collections import Counter

import pytest

from harness import ROOT


def check_layers(tree, path, header):
    for folder in ("core", "db", "server", path.rpartition("/")[0]):
        (tree / folder).mkdir(parents=True, exist_ok=True)
    (tree / path).write_text(f"#include <stdio.h>\n#include {header}\n")
    return subprocess.run([ROOT / "deploy/scripts/layers.sh"], cwd=tree, capture_output=True,
                          text=True)


@pytest.mark.parametrize("path, header, complaint", [
    ("core/golf/a.c", '"db/engine/db.h"', "later layer"),
    ("server/outbox/a.c", '"server/game/game.h"', "later layer"),
    ("server/http/a.h", "<server/slack/call.h>", "later layer"),
    ("server/features/rooms/a.c", '"server/features/import/import.h"', "another feature"),
    ("server/base/a.c", '"server/base/../app/app.h"', "from the top"),
    ("server/base/a.c", '"log.h"', "from the top"),
    ("server/misc/a.c", '"core/base/buffer.h"', "not a layer"),
])
def test_a_planted_include_fails_the_layer_check(tmp_path, path, header, complaint):
    checked = check_layers(tmp_path, path, header)
    assert checked.returncode == 1
    assert checked.stderr.startswith(path) and complaint in checked.stderr


@pytest.mark.parametrize("path, header", [
    ("server/game/a.c", '"server/outbox/job.h"'),
    ("server/features/rooms/a.c", '"server/features/rooms/card.h"'),
    ("server/app/a.c", '"server/features/rooms/card.h"'),
])
def test_an_include_from_above_passes(tmp_path, path, header):
    assert check_layers(tmp_path, path, header).returncode == 0


def test_no_two_structs_share_a_name():
    names = Counter(name for folder in ("core", "db", "server")
                    for path in (ROOT / folder).rglob("*.[ch]")
                    for name in re.findall(r"^struct (\w+) \{", path.read_text(), re.M))
    assert names["job"] == 1
    assert [name for name, count in names.items() if count > 1] == []


# What is read under a dropped name, from JSON that the filters leave whole.
UNFILTERED = {
    ("server/app/cli/doctor/tokens.c", "token"): "the name of a check",
    ("server/app/cli/order.c", "team"): "an option",
    ("server/app/cli/selftest/checks.c", "token"): "the name of a check",
    ("server/features/install/oauth.c", "is_enterprise_install"): "an answer of Slack's",
    ("server/features/install/oauth.c", "team"): "an answer of Slack's",
    ("server/inbound/interactions.c", "team"): "an interaction",
    ("server/inbound/lookup.c", "is_bot"): "an answer of Slack's",
    ("server/outbox/merge.c", "blocks"): "a message of our own",
    ("server/slack/call.c", "blocks"): "a message of our own",
    ("server/slack/message.c", "blocks"): "a message of our own",
}
LISTS = re.compile(r"UNREAD\[\] = \{.*?\};", re.S)
WRITES = re.compile(r"json_pack\(\s*\"[^\"]*\"|json_(?:object_set\w*|set_text)\([^,]*,")


def names_read(source):
    """Its strings, less those that only name a member of what is being built."""
    for write in reversed(list(WRITES.finditer(source))):
        end, depth = write.end(), 0
        while depth >= 0:
            quoted = re.match(r'"(?:\\.|[^"\\])*"', source[end:])
            if quoted and depth == 0:
                source = source[:end] + source[end + quoted.end():]
            else:
                depth += (source[end] == "(") - (source[end] == ")")
                end += quoted.end() if quoted else 1
    return set(re.findall(r'"(\w+)"', LISTS.sub("", source)))


def test_no_handler_reads_a_member_that_a_json_filter_drops():
    sources = {str(path.relative_to(ROOT)): path.read_text()
               for layer in ("slack", "outbox", "game", "inbound", "features", "app")
               for path in (ROOT / "server" / layer).rglob("*.[ch]")}
    dropped = {name for source in sources.values() for names in LISTS.findall(source)
               for name in re.findall(r'"(\w+)"', names)}
    assert {"attachments", "event_id", "bot_profile"} <= dropped
    read = {(path, name) for path, source in sources.items()
            for name in names_read(source) & dropped}
    assert read == set(UNFILTERED), "take it out of UNREAD, or say in UNFILTERED why it is there"


def test_a_read_is_told_from_a_write():
    assert names_read('''json_pack("{s:O}", "files", json_object_get(body, "root"));
                      json_set_text(args, "token", slack_id_at(body, "team"));''') \
        == {"root", "team"}
