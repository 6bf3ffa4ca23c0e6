"""No channel or workspace takes all the workers, and whoever cannot be served is told so."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from urllib.parse import urlencode

import pytest
from harness import wait_until
from harness.install import MANY, install

pytestmark = pytest.mark.concurrent

CHANNEL_QUEUE = 128 + 2  # waiting, and running


def command(stack, text, team="T1", channel="CWORDLE"):
    answer = stack.server.signed_form(urlencode({
        "command": "/wordle", "text": text, "team_id": team, "channel_id": channel,
        "user_id": "UALICE"}))
    assert answer.status == 200
    return answer.json()["text"]


def stuck_workers(stack):
    return stack.sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                     " AND wait_event_type = 'Lock'")[0][0]


@pytest.mark.parametrize("locked, most, elsewhere", [
    (["CWORDLE"], 2, {"channel": "CFREE"}),
    (["CWORDLE", "CTWO", "CTHREE"], 3, {"team": "T2"}),
], ids=["channel", "workspace"])
def test_commands_that_wait_for_a_lock_leave_workers_to_others(stack, locked, most, elsewhere):
    stack.start_server(**MANY)
    for team in ("T1", "T2"):
        install(stack, team)
    for channel in locked:
        stack.slack.add_channel(channel[1:].lower())
        stack.slack.invite(channel=channel)
    stack.settle()
    with ThreadPoolExecutor(8) as threads, closing(stack.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        stuck = [threads.submit(command, stack, "set holes 5", channel=channel)
                 for channel in (locked * 8)[:8]]
        wait_until(lambda: stuck_workers(stack) >= most, "the workers to wait")
        assert "try again" not in command(stack, "settings", **elsewhere)
        assert stuck_workers(stack) == most
        assert not any(each.done() for each in stuck)


def test_past_the_queue_a_command_and_a_button_get_words(app, slack):
    slack.invite()
    slack.command("bob", "forget-me")
    slack.settle()
    count = CHANNEL_QUEUE + 5
    with ThreadPoolExecutor(count) as threads, closing(app.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        answers = [threads.submit(command, app, "set holes 5") for _ in range(count)]
        assert "too much to do" in next(as_completed(answers)).result()
        assert slack.press("bob", "forget_cancel")["status"] == 200
        assert "too much to do" in slack.ephemerals("bob")[-1]["text"]
        assert "try again" not in command(app, "settings", channel="CFREE")
        assert all("try again" in answer.result() for answer in answers)
