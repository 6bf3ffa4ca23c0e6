"""Commands in direct messages and mentions: what the transcript cannot show."""

from concurrent.futures import ThreadPoolExecutor


def direct(slack):
    return slack.control("channel", id="UALICE", is_im=True)["id"]


def test_a_bare_mention_gets_help(app, slack):
    slack.say("alice", "<@UBOT>")
    slack.settle()
    [note] = slack.ephemerals("alice")
    assert "`/wordle standings`" in note["text"]


def test_overlapping_retries_make_one_move(app, slack):
    slack.say("alice", "play", channel=direct(slack))
    held = slack.control("say", text="guess xylyl", channel=direct(slack), delivery="held")
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: slack.control("deliver", event=held["event"]), range(6))
        assert {answer["status"] for answer in answers} == {200}
    slack.settle()
    assert [("XYLYL" in sent["text"]) for sent in slack.activity(kind="dm")] == [False, True]


def test_a_command_that_comes_hours_late_is_not_run(app, slack):
    slack.say("alice", "<@UBOT> standings")
    held = slack.control("say", text="<@UBOT> set holes 9", delivery="held")
    slack.advance(minutes=150)
    slack.control("tick")
    assert slack.control("deliver", event=held["event"])["status"] == 200
    slack.settle()
    assert slack.posts("setting_changed") == [] and app.sql("SELECT FROM heard_commands") == []


def test_without_the_database_chat_is_accepted_and_a_command_is_tried_again(app, slack):
    app.sql("ALTER TABLE heard_commands RENAME TO out_of_reach")
    for chat in ("<@UBOT> thanks!", "ask <@UBOT> for help", "<@UBOTANIST> help"):
        assert slack.control("say", text=chat)["status"] == 200
    asked = slack.control("say", text="<@UBOT> standings")
    assert asked["status"] == 503
    app.sql("ALTER TABLE out_of_reach RENAME TO heard_commands")
    assert slack.control("deliver", event=asked["event"])["status"] == 200
    slack.settle()
    assert len(slack.ephemerals("alice")) == 1


def test_someone_from_another_workspace_changes_no_setting_by_mention(app, slack):
    slack.share("alice", 4)
    slack.add_user("guest", team_id="T9")
    slack.say("guest", "<@UBOT> set replies thread")
    slack.settle()
    assert slack.posts("setting_changed") == [] and len(slack.ephemerals("guest")) == 1


def test_a_mention_with_a_near_miss_takes_arguments_but_chat_stays_chat(app, slack):
    slack.share("alice", 4)
    for text in ("me too", "today was hard", "leaderboard looks grim this week", "leaderboard all"):
        slack.say("alice", f"<@UBOT> {text}")
    slack.settle()
    [note] = slack.ephemerals("alice")
    assert "All-time leaders" in note["text"]


def test_direct_messages_serve_someone_who_plays_only_side_games(app, slack):
    slack.command("alice", "set games zip")
    slack.say("alice", "Zip #644 | 0:20")
    for text in ("stats zip", "Zip #645 | 0:10"):
        slack.say("alice", text, channel=direct(slack))
    slack.settle()
    stats, share = (sent["text"] for sent in slack.activity(kind="dm"))
    assert "Best 0:20" in stats and "counts only in a channel" in share
