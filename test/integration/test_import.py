"""/wordle import under rate limits, crashes and refusals."""

from delivery_support import hurry
from harness.process import wait_until
from harness.sandbox import instant

HISTORY = "conversations.history"


def old_shares(slack, days, users=("alice", "bob"), start="2024-03-01 12:00", **zone):
    for day in range(days):
        for second, user in enumerate(users):
            ts = instant(start, **zone) + day * 86400 + second
            slack.share(user, day % 6 + 1, ts=f"{ts}.000100", delivery="never")


def test_an_import_resumes_and_keeps_to_one_message(stack):
    server = stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)
    slack = stack.slack
    old_shares(slack, 20)
    slack.cap_pages(5)
    slack.fault(HISTORY, "429", retry_after=1, skip=2, count=-1)
    slack.command("alice", "import")
    wait_until(lambda: slack.calls(method=HISTORY, fault="429"), "the rate limit")
    slack.command("alice", "import")
    assert "under way" in slack.ephemerals("alice")[-1]["text"]
    slack.share("carol", 4)
    wait_until(lambda: slack.posts("hole_scored"), "a reply while the import waits")

    server.stop()
    slack.clear_faults()
    slack.fault(HISTORY, "error", error="invalid_cursor", skip=1)
    slack.advance(minutes=1)
    server.start()
    slack.settle()
    [post] = slack.posts("history_imported")
    updates = slack.activity(kind="update")
    assert {update["ts"] for update in updates} == {post["ts"]}
    assert "So far" in updates[0]["text"] and len(updates) < 5
    assert "40 new scores, back to 1 Mar 2024" in updates[-1]["text"]
    assert len(slack.calls(method=HISTORY, outcome="ok")) < 11
    assert len(slack.posts()) == 3 and len(slack.posts("organiser_changed")) == 1

    slack.midnight()
    exported = stack.export_channel()
    assert [each["counted"] for each in exported["submissions"]] == [False] * 40 + [True]
    assert [each["puzzles"] for each in exported["rounds"]] == [[2011]]


def test_an_import_says_why_it_stopped_and_outlives_its_message(app, slack):
    old_shares(slack, 3)
    slack.cap_pages(3)
    slack.fault(HISTORY, "error", error="missing_scope", skip=1)
    slack.command("alice", "import")
    app.settle()
    assert "stopped" in (text := slack.activity(kind="update")[-1]["text"])
    assert "missing_scope" in text and "3 new scores" in text

    slack.fault("chat.update", "error", error="message_not_found", count=-1)
    slack.command("alice", "import")
    app.settle()
    assert len(app.export_channel()["submissions"]) == 6


def test_an_import_says_so_if_the_database_refuses_its_scores(app, slack):
    old_shares(slack, 3)
    slack.cap_pages(2)
    app.sql("ALTER TABLE shares ADD CONSTRAINT refusal CHECK (score <> 1)")
    slack.command("alice", "import")
    hurry(app)
    text = slack.activity(kind="update")[-1]["text"]
    assert "my database would not take more scores. I kept 4 new scores" in text

    app.sql("ALTER TABLE shares DROP CONSTRAINT refusal")
    slack.command("alice", "import")
    app.settle()
    assert len(app.export_channel()["submissions"]) == 6


def test_the_introduction_starts_an_import_on_the_teams_clock(app, slack):
    channel = slack.add_channel("berlin", is_member=False)
    morning = instant("2026-06-01 07:00", "Europe/Berlin")  # still 31 May in Los Angeles
    slack.share("bob", 3, puzzle=1808, ts=f"{morning}.000100", channel=channel, delivery="never")
    slack.invite(channel=channel)
    app.settle()
    slack.press("alice", "Set up this channel", channel=channel)
    slack.submit("alice", "Berlin")
    app.settle()
    slack.press("alice", "import_start", channel=channel)
    app.settle()
    [submission] = app.export_channel(channel)["submissions"]
    assert (submission["puzzle"], submission["counted"]) == (1808, False)
    assert "Welcome" in slack.posts(channel=channel)[0]["text"]


def test_an_import_asks_for_each_players_name_once(app, slack):
    old_shares(slack, 40)
    slack.invite()
    slack.command("alice", "import")
    app.settle()
    assert len(app.export_channel()["submissions"]) == 80
    assert len(slack.calls(method="users.info")) == 2


def test_skipped_shares_are_counted_once_across_pages_and_threads(app, slack):
    noon = instant("2024-03-01 12:00")

    def share(second, score, **fields):
        return slack.share("alice", score, ts=f"{noon + second}.000100", delivery="never", **fields)

    share(0, 5)
    parent = share(1, 2)["ts"]
    share(2, 3, thread_ts=parent)
    share(3, 4, thread_ts=parent, extra={"subtype": "thread_broadcast"})
    slack.cap_pages(2)
    for found in ("1 new score,", "no scores"):
        slack.command("alice", "import")
        app.settle()
        text = slack.activity(kind="update")[-1]["text"]
        assert found in text and "skipped 3 shares: 3 not a player's first" in text
    assert [each["score"] for each in app.export_channel()["submissions"]] == [5]
