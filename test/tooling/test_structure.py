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
