"""Every released schema, and the export of its time, opens with today's binary and plays on."""

import json

import pytest
from harness.midgame import finish_game
from make_dump import HERE, SEAL, migrations, seal, version

each_dump = pytest.mark.parametrize("dump", sorted(HERE.glob("*.sql")), ids=lambda path: path.name)


def cut_to(new, old):
    """`new` without the members that were added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: cut_to(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


def assert_holds_the_export(stack, dump):
    then = json.loads(dump.with_suffix(".json").read_bytes())
    for channel in then["channels"]:
        for member in ("lock", "streak"):  # breaks that CHANGELOG.md declares
            channel.pop(member, None)
    assert cut_to(stack.export(), then) == then


def test_the_newest_migration_has_a_dump():
    assert (HERE / f"{version(migrations()[-1])}.sql").exists(), "run `make upgrade-dump`"


@each_dump
def test_the_migrations_of_a_dump_are_as_they_were(dump):
    sealed = [line for line in dump.read_text("utf-8").splitlines() if line.startswith(SEAL)]
    assert sealed == [seal(each) for each in migrations() if version(each) <= dump.stem], (
        "databases have applied these already: put the change in a new migration")


@each_dump
def test_a_dump_is_upgraded_and_plays_on(stack, dump):
    stack.sql(dump.read_text("utf-8"))
    assert stack.run("migrate").returncode == 0
    assert_holds_the_export(stack, dump)
    finish_game(stack)


@each_dump
def test_an_old_export_is_restored(stack, dump):
    done = stack.run("restore", dump.with_suffix(".json"))
    assert done.returncode == 0, done.stderr
    assert_holds_the_export(stack, dump)
