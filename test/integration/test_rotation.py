"""Changing secrets and moving a workspace, as docs/operations.md says."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from delivery_support import play_to_last_hole, posted_keys
from golf_support import every_row
from harness import share_text, wait_until
from harness.install import MANY, TOKEN_KEY, install
from harness.sandbox import SIGNING_SECRET
from harness.server import message_event

NEW_KEY = "fedcba9876543210" * 4
NEW_SECRET = "another-signing-secret"


class Traffic:
    """Sends shares without a pause, as a load balancer would, to the replicas in service."""

    def __init__(self, stack):
        self.stack = stack
        self.secret = SIGNING_SECRET
        self.serving = list(stack.servers)
        self.statuses = []
        self.sending = threading.Lock()
        self.over = False

    def run(self):
        began = self.stack.slack.now() - 3000
        for number in itertools.count():
            with self.sending:
                if self.over:
                    return
                event = message_event(f"UP{number}", share_text(2011, 4), began)
                event["event"]["ts"] = f"{began}.{number:06}"
                server = self.serving[number % len(self.serving)]
                self.statuses.append(server.signed(event, secret=self.secret).status)
            wait_until(lambda: len(self.stack.slack.posts()) > number - 50, "the replies")

    def flow(self):
        sent = len(self.statuses)
        wait_until(lambda: len(self.statuses) >= sent + 4, "more shares")

    def roll_out(self, **settings):
        """Restarts the replicas one at a time, with these settings on top of MANY."""
        for server in self.stack.servers:
            with self.sending:
                self.serving.remove(server)
            server.environment = self.stack.environment(**MANY | settings)
            server.restart()
            with self.sending:
                self.serving.append(server)
            self.flow()


@pytest.mark.concurrent
def test_both_secrets_rotate_under_load(stack):
    stack.start_servers(2, **MANY)
    install(stack, "T1")
    install(stack, "T2")
    swapped = {"SLACK_SIGNING_SECRET": NEW_SECRET, "SLACK_SIGNING_SECRET_PREVIOUS": SIGNING_SECRET,
               "WORDLE_GOLF_TOKEN_KEY": NEW_KEY, "WORDLE_GOLF_TOKEN_KEY_PREVIOUS": TOKEN_KEY}
    traffic = Traffic(stack)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(traffic.run)
        try:
            traffic.roll_out(SLACK_SIGNING_SECRET_PREVIOUS=NEW_SECRET,
                             WORDLE_GOLF_TOKEN_KEY_PREVIOUS=NEW_KEY)
            traffic.secret = NEW_SECRET
            traffic.roll_out(**swapped)
            assert "still needed for 2" in stack.run("doctor", **MANY | swapped).stdout
            assert [stack.run("reseal", **MANY | swapped).stdout for _ in range(2)] == [
                "Tokens resealed: 2. Under the current key already: 0.\n",
                "Tokens resealed: 0. Under the current key already: 2.\n"]
            traffic.roll_out(SLACK_SIGNING_SECRET=NEW_SECRET, WORDLE_GOLF_TOKEN_KEY=NEW_KEY)
        finally:
            traffic.over = True
        running.result()
    stack.settle(60)
    assert set(traffic.statuses) == {200}
    assert len(stack.slack.posts("hole_scored")) == len(traffic.statuses)
    assert all("does not open" not in server.log() for server in stack.servers)
    assert stack.server.signed({"type": "event_callback"}).status == 401


def test_reseal_leaves_what_it_cannot_open(stack):
    stack.start_server(**MANY)
    install(stack)
    before = every_row(stack)
    for settings, named in (({}, "needs WORDLE_GOLF_TOKEN_KEY"),
                            ({"WORDLE_GOLF_TOKEN_KEY": NEW_KEY}, "left as they were: T1"),
                            ({**MANY, "WORDLE_GOLF_TOKEN_KEY_PREVIOUS": "x"}, "KEY_PREVIOUS must")):
        done = stack.run("reseal", **settings)
        assert done.returncode == 1 and named in done.stderr
    assert every_row(stack) == before


def test_a_workspace_that_has_moved_is_served_once(stack, tmp_path):
    slack = stack.slack
    stack.start_server(**MANY)
    for team in ("T1", "T2"):
        install(stack, team)
        play_to_last_hole(slack, team=team)
    (tmp_path / "T2.json").write_text(stack.run("export", "--team", "T2").stdout)

    before = every_row(stack)
    asked = stack.run("erase-workspace", "--team", "T2")
    assert asked.returncode == 1 and "--yes" in asked.stderr
    assert asked.stdout.startswith("Would erase all of T2, with its token. Channels: 1, shares: 3,")
    assert stack.run("erase-workspace", "--yes").returncode == 2
    assert stack.run("erase-workspace", "--team", "T9", "--yes").returncode == 1
    assert every_row(stack) == before
    assert stack.run("erase-workspace", "--team", "T2", "--yes").returncode == 0
    assert every_row(stack) == [row for row in before if "(T2," not in row]

    other = stack.database.create_database()
    try:
        assert stack.run("restore", tmp_path / "T2.json", DATABASE_URL=other.url).returncode == 0
        shard = stack.start_server(**MANY, DATABASE_URL=other.url)
        slack.set_clock("2026-12-24 08:00")
        for replica in (0, 1, 0, 1):
            slack.tick(replica=replica)
            slack.settle()
        shard.stop()
    finally:
        stack.database.drop_database(other)
    for team in ("T1", "T2"):
        assert posted_keys(slack, "round_finished", team=team) == ["CWORDLE:result:1"]
