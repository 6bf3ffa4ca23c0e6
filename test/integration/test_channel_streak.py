"""The channel's streak in the morning post (Q2), which is carried from result to result."""

import re


def streak_next_morning(slack):
    slack.settle()
    mark = slack.mark()
    slack.morning()
    texts = " ".join(post["text"] for post in slack.activity(mark, kind="post"))
    return [int(days) for days in re.findall(r"Channel streak: (\d+) days", texts)]


def test_it_runs_across_results_and_days_off_until_nobody_solves(app, slack):
    slack.command("alice", "set weekends off")
    told = []
    for score in (4, 4, 4, 4, 4, None, None, 4, "X", 4):  # from a Monday
        if score:
            slack.share("alice", score)
        told += streak_next_morning(slack)
    assert told == [3, 4, 5, 6]


def test_imported_days_count(app, slack):
    for back in range(1, 5):
        sent = 1797872400 - back * 86400  # 09:00 on the first day
        slack.share("bob", 3, puzzle=slack.puzzle() - back, ts=f"{sent}.000100", delivery="never")
    slack.share("alice", 4)
    slack.command("alice", "import")
    told = streak_next_morning(slack)
    for _ in range(3):
        slack.share("alice", 4)
        told += streak_next_morning(slack)
    assert told == [5, 6, 7, 8]
