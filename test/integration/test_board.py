"""The live board and its offer (Q1): crowds, faults, and the life of their stored facts."""

import pytest

from delivery_support import hurry
from harness import wait_until

OFFER = "keep one live board"


def crowd(slack, count, first=0, **fields):
    for number in range(first, first + count):
        slack.share(slack.add_user(f"p{number:02}"), number % 6 + 1, **fields)
    slack.settle()


def shown(slack):
    """The latest text of each of the board's posts."""
    slack.settle()
    texts = {post["ts"]: post["text"] for post in slack.posts("board_posted")}
    texts.update({update["ts"]: update["text"] for update in slack.activity(kind="update")})
    return list(texts.values())


def offers(slack):
    slack.settle()
    return [note["to"] for note in slack.activity(kind="ephemeral") if OFFER in note["text"]]


def test_the_ninth_reply_of_a_day_brings_the_organiser_one_offer(app, slack):
    slack.invite("carol")
    crowd(slack, 8)
    slack.morning()
    crowd(slack, 8)
    assert offers(slack) == []
    crowd(slack, 1, first=8)
    assert offers(slack) == ["UCAROL"]
    slack.morning()
    crowd(slack, 10)
    assert offers(slack) == ["UCAROL"]
    slack.press("carol", "Use one live board")
    crowd(slack, 1, first=10)
    [board] = shown(slack)
    assert "p10" in board


def test_a_crowd_is_listed_in_one_post_and_its_thread_under_a_new_id_too(app, slack):
    slack.command("alice", "set replies board")
    crowd(slack, 24)
    slack.control("change_channel_id", new_id="CMOVED")
    crowd(slack, 1, first=24, channel="CMOVED")
    top, rest = shown(slack)
    assert (top.count(". p"), rest.count(". p")) == (21, 4) and "4 more in the thread" in top
    assert slack.posts("hole_scored") == []
    assert len(slack.calls(method="reactions.add")) == 25


def test_late_shares_that_make_yesterday_a_hole_bring_its_board(app, slack):
    for setting in ("replies board", "late on"):
        slack.command("alice", f"set {setting}")
    slack.midnight()
    slack.fault("chat.postMessage", "accept_500")
    slack.share("alice", 4, puzzle=2011)
    slack.share("bob", 3, puzzle=2011)
    [board] = shown(slack)
    assert "Round 1 has begun!" in board and board.endswith("2,011\n1. bob · 3\n2. alice · 4")


@pytest.mark.parametrize("method, kind", [
    ("chat.postMessage", "accept_500"), ("chat.postMessage", "500"), ("chat.update", "accept_drop"),
    ("chat.update", "500")])
def test_a_fault_leaves_one_board_that_is_current(app, slack, method, kind):
    slack.command("alice", "set replies board")
    slack.settle()
    slack.control("fault", method=method, kind=kind)
    slack.share("alice", 4)
    slack.share("bob", 3)
    slack.settle()
    slack.share("carol", 5)
    [board] = shown(slack)
    assert board.endswith("1. bob · 3\n2. alice · 4\n3. carol · 5")


def test_the_forgotten_leave_the_board_and_their_namesake_is_plain_again(app, slack):
    slack.command("alice", "set replies board")
    for user, full_name in (("bob", "Sam Jones"), ("carol", "Sam Park")):
        slack.add_user(user, display_name="Sam", real_name=full_name)
        slack.share(user, 4)
    assert shown(slack)[0].endswith("1. Sam (Sam Jones) · 4\n1. Sam (Sam Park) · 4")
    slack.command("bob", "forget-me")
    slack.press("bob", "Erase me")
    slack.share("alice", 5)
    assert shown(slack)[0].endswith("1. Anonymous player · 4\n1. Sam · 4\n3. alice · 5")
    assert "Jones" not in app.run("export").stdout


def test_a_board_catches_up_after_many_errors_though_its_round_is_announced(app, slack):
    for setting in ("replies board", "holes 1"):
        slack.command("alice", f"set {setting}")
    slack.share("alice", 4)
    slack.settle()
    slack.fault("chat.update", "error", error="service_unavailable", count=-1)
    slack.share("bob", 3)
    hurry(app, until=lambda: len(slack.calls(method="chat.update")) >= 8 or
          not app.sql("SELECT FROM outbox"))
    slack.set_clock("2026-12-22 08:00")
    wait_until(lambda: slack.tick() and slack.posts("round_finished"), "the result")
    slack.clear_faults()
    hurry(app)
    [board] = shown(slack)
    assert board.endswith("hole 1 of 1 · Wordle 2,011\n1. bob · 3\n2. alice · 4")


def test_a_waiting_board_holds_up_no_post_and_draws_a_crowd_at_once(app, slack):
    slack.command("alice", "set replies board")
    crowd(slack, 1)
    slack.fault("chat.update", "429", retry_after=600)
    for user in ("alice", "bob", "carol"):
        slack.share(user, 4)
    wait_until(lambda: app.sql("SELECT FROM pauses"), "the rate limit")
    slack.set_clock("2026-12-22 08:00")
    wait_until(lambda: slack.tick() and slack.posts("standings_posted"), "the standings")
    slack.fault("chat.update", "429", retry_after=600)
    hurry(app, until=lambda: len(slack.calls(method="chat.update")) >= 2)
    assert app.sql("SELECT count(*) FROM outbox WHERE payload->>'hole' = '2011'") == [(1,)]
    hurry(app)
    assert shown(slack)[0].count(" · 4") == 3 and len(slack.activity(kind="update")) == 1


@pytest.mark.parametrize("page", [0, 1])
def test_a_deleted_page_is_posted_again(app, slack, page):
    slack.command("alice", "set replies board")
    crowd(slack, 24)
    slack.delete(slack.posts("board_posted")[page]["ts"])
    slack.share("alice", 6)
    hurry(app)
    posts = slack.posts("board_posted")
    top = 2 if page == 0 else 0
    assert len(posts) == 4 - page and posts[-1]["thread_ts"] == posts[top]["ts"]
    assert "5 more in the thread" in shown(slack)[top] and shown(slack)[-1].count(" · ") == 5


def test_a_thread_page_is_emptied(app, slack):
    slack.command("alice", "set replies board")
    crowd(slack, 24)
    slack.command("p00", "void me")
    assert shown(slack)[1] == "Everyone is listed above."


@pytest.mark.parametrize("payload", ["{}", '{"late_hole": 2011}'])
def test_a_job_that_an_older_version_queued_among_the_posts_runs(app, slack, payload):
    slack.command("alice", "set replies board")
    slack.share("alice", 4)
    slack.settle()
    app.sql("UPDATE shares SET score = 2")
    app.sql("INSERT INTO outbox (team, channel, lane, kind, payload, queued_at)"
            " VALUES ('T1', 'CWORDLE', 'posts', 'board', %s, 0);"
            "INSERT INTO lanes (team, channel, lane, queue, ready_at)"
            " VALUES ('T1', 'CWORDLE', 'posts', 0, now())", payload)
    assert shown(slack)[0].endswith("1. alice · 2")


def test_a_board_is_posted_once_though_storing_it_takes_two_tries(app, slack):
    app.sql("CREATE SEQUENCE tries; CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS"
            " $$ BEGIN IF nextval('tries') = 1 THEN RAISE deadlock_detected; END IF;"
            " RETURN NEW; END $$;"
            "CREATE TRIGGER fail BEFORE INSERT ON boards FOR EACH ROW EXECUTE FUNCTION fail_once()")
    slack.command("alice", "set replies board")
    slack.share("alice", 4)
    assert len(shown(slack)) == 1


def test_a_board_with_a_thread_rests_after_each_call(app, slack):
    slack.command("alice", "set replies board")
    crowd(slack, 24)
    app.sql("CREATE TABLE rests (length interval);"
            "CREATE FUNCTION note_rest() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
            " INSERT INTO rests VALUES (NEW.ready_at - statement_timestamp()); RETURN NEW; END $$;"
            "CREATE TRIGGER rest BEFORE UPDATE ON lanes FOR EACH ROW"
            " WHEN (NEW.lane = 'board' AND NEW.lease IS NULL) EXECUTE FUNCTION note_rest()")
    before = slack.mark()
    slack.share("alice", 1)
    slack.settle()
    assert len(slack.activity(before, kind="update")) == 2
    assert app.sql("SELECT count(*) FROM rests WHERE length >= '2 s'") == [(2,)]
