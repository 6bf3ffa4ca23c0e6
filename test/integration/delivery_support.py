"""What the tests of delivery, the nightly check and a channel's life have in common."""

from harness import wait_until

POST = "chat.postMessage"
HISTORY = "conversations.history"
REPLIES = "conversations.replies"

# Shortens leases and the wait before a search, too.
HASTY = {"WORDLE_GOLF_SLACK_TIMEOUT_SECONDS": 1}


def key_of(message):
    return message["metadata"]["event_payload"]["key"]


def reply_key(sent, channel="CWORDLE"):
    return f"{channel}:share:{sent['ts']}"


def posted_keys(slack, event_type=None, **wanted):
    return [key_of(post) for post in slack.posts(event_type, **wanted)]


def methods(slack, channel="CWORDLE"):
    return [call["method"] for call in slack.calls(channel=channel)]


def scores(app, channel="CWORDLE"):
    """The counted submissions, as {(user, puzzle): score}."""
    return {(row["user"], row["puzzle"]): row["score"]
            for row in app.export_channel(channel)["submissions"] if row["counted"]}


def end_waits(app):
    """Ends every backoff and Retry-After, which follow the real clock."""
    app.sql("DELETE FROM pauses")
    app.sql("UPDATE lanes SET ready_at = now() WHERE lease IS NULL")


def wait_for_waiting(app, lane, channel="CWORDLE", seconds=30):
    """Returns once the lane has been told to wait for at least that long."""
    wait_until(lambda: app.sql(
        "SELECT 1 FROM lanes WHERE channel = %s AND lane = %s AND lease IS NULL"
        " AND ready_at > now() + make_interval(secs => %s)", channel, lane, seconds),
        f"the {lane} lane of {channel} to wait")


def hurry(app, until=None):
    """Skips waits until there is no work left, or `until` holds."""
    def done():
        if until() if until else app.server.health()["pending"] == 0:
            return True
        end_waits(app)
        return False

    wait_until(done, "the outbox", 60)


def play_to_last_hole(slack, **fields):
    """Alice plays Monday to Wednesday, 4 each day. Her result is due on Thursday at 08:00."""
    for day in (21, 22, 23):
        slack.set_clock(f"2026-12-{day} 09:00")
        slack.share("alice", 4, **fields)
    slack.catch_up()
