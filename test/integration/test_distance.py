"""Postgres is far away: round trips grow with batches, and never with what is in them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from delivery_support import scores
from golf_support import change, envelope, message
from harness import Distance, share_text, wait_until

STORE = "INSERT INTO shares"
PLAYERS = [f"UP{number}" for number in range(200)]


@pytest.fixture
def far(stack):
    with Distance(stack.database) as distance:
        stack.start_server(DATABASE_URL=distance.url)
        yield distance
        distance.milliseconds = 0


def send_at_once(stack, events):
    with ThreadPoolExecutor(len(events)) as threads:
        return list(threads.map(lambda event: stack.server.signed(envelope(event)).status, events))


def test_200_shares_in_one_channel_are_all_taken_at_the_first_try(stack, far):
    now = stack.slack.now()
    far.milliseconds = 30
    assert send_at_once(stack, [
        message(f"{now}.{number:06}", share_text(2011, 4), user=player)
        for number, player in enumerate(PLAYERS)]) == [200] * len(PLAYERS)
    assert scores(stack) == {(player, 2011): 4 for player in PLAYERS}
    assert sum(far.round_trips(STORE)) < len(PLAYERS) / 2
    assert max(far.round_trips(STORE)) <= 3


def test_shares_that_depend_on_each_other_fare_in_one_batch_as_they_would_alone(stack, far):
    slack, now = stack.slack, stack.slack.now()
    slack.share("carol", 4)
    slack.catch_up()
    first, second = (message(f"{now}.00010{n}", share_text(2011, n)) for n in (2, 3))
    wrong = message(f"{now}.000200", share_text(1999, 5), user="UBOB")
    mended = change(f"{now + 2}.000000", {**wrong, "text": share_text(2011, 5)}, wrong)
    events = [second, first, first, second, mended, wrong, mended]
    far.transactions.clear()
    with ThreadPoolExecutor(len(events)) as threads, closing(stack.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        answers = []
        for event in events:
            answers.append(threads.submit(stack.server.signed, envelope(event)))
            wait_until(lambda: stack.server.health()["pending"] == len(answers), "the queue")
        holder.rollback()
    assert [answer.result().status for answer in answers] == [200] * len(events)
    assert len(far.round_trips(STORE)) == 1
    slack.settle()
    assert scores(stack) == {("UCAROL", 2011): 4, ("UALICE", 2011): 2, ("UBOB", 2011): 5}
    assert len(slack.posts("hole_scored")) == 4  # alice's earlier share replaces her later one


def test_a_page_of_history_costs_a_few_round_trips(stack, far):
    slack = stack.slack
    slack.share("alice", 4)
    slack.catch_up()
    for number in range(45):
        player = slack.add_user(f"player{number}")
        slack.share(player, 3, delivery="never")
        slack.share(player, 2, delivery="never")
    far.transactions.clear()
    slack.midnight()
    assert sorted(scores(stack).values()) == [3] * 45 + [4]
    [page] = far.round_trips(STORE)
    assert page <= 6
