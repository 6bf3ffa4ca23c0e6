"""Lists that outgrow a page of the export, and a stage of the restore."""

import json

import pytest

PLAYERS = 250


def history(days):
    return {"format": 1, "channels": [{
        "team": "T1", "channel": "C1", "rounds": [], "submissions": [
            {"user": f"U{n:03}", "puzzle": day, "score": 1 + (day + n) % 7, "hard": False,
             "counted": False, "outcome": "imported", "ts": f"{day + 1}.{n:06}"}
            for day in range(days) for n in range(PLAYERS)]}]}


def restore(stack, archive):
    path = stack.directory / "export.json"
    path.write_text(json.dumps(archive))
    return stack.run("restore", path)


def scores(archive):
    return [(row["user"], row["puzzle"], row["score"])
            for row in archive["channels"][0]["submissions"]]


@pytest.mark.parametrize("days", [8, 81], ids=["exactly a page", "over a stage"])
def test_every_row_goes_and_comes_back_in_order(stack, days):
    archive = history(days)
    assert restore(stack, archive).returncode == 0
    assert scores(stack.export()) == scores(archive)
    assert len(stack.run("export", "--csv").stdout.splitlines()) == 1 + days * PLAYERS


def test_a_failure_in_a_stage_that_is_under_way_undoes_it_all(stack):
    assert stack.run("migrate").returncode == 0
    stack.sql("ALTER TABLE shares ADD CONSTRAINT not_the_first_day CHECK (puzzle > 0)")
    refused = restore(stack, history(81))
    assert refused.returncode == 1 and "not_the_first_day" in refused.stderr
    assert stack.sql("SELECT FROM channels") == []
