"""The caddie in Slack: what the transcripts cannot show."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from golf_support import every_row

WORDS = "slate shake shave"
SHARE = "Wordle 2,011 3/6\n🟩⬛🟩⬛🟩\n🟩🟩🟩⬛🟩\n🟩🟩🟩🟩🟩"
SPOILER = re.compile("slate|shake|shave", re.I)


def kept(app, user="UALICE"):
    [row] = [row for row in app.export_channel()["submissions"] if row["user"].startswith(user)]
    return row["grid"], row["lost_hundredths"], row["luck_hundredths"]


def test_only_the_grid_and_the_totals_are_kept_and_erasure_takes_them(app, slack):
    slack.say("alice", SHARE)
    assert kept(app) == (["20202", "22202", "22222"], None, None)
    direct = slack.control("channel", id="UALICE", is_im=True)["id"]
    assert "SHAKE" in slack.command("alice", f"caddie {WORDS}")["body"]
    slack.press("alice", "Show to channel")
    slack.say("alice", WORDS.replace(" ", "\n"), channel=direct)
    slack.say("alice", "slate shave shake", channel=direct)
    slack.command("alice", "card")
    slack.press("alice", "Ask the caddie")
    assert "SHAKE" in slack.submit("alice", WORDS)["body"]
    slack.submit("alice")
    slack.settle()
    assert ["SHAKE" in sent["text"] for sent in slack.activity(kind="dm")] == [True, True]
    assert len(slack.posts("answer_shown")) == 2
    for place in (json.dumps(slack.posts()), str(every_row(app)), app.server.log()):
        assert not SPOILER.search(place)
    figures = json.loads(app.run("caddie", "--json", WORDS).stdout)
    assert kept(app)[1:] == (round(100 * figures["strokes_lost"]), round(100 * figures["luck"]))

    slack.command("alice", "forget-me")
    slack.press("alice", "Erase me")
    assert kept(app, "ANON") == (None, None, None)


@pytest.mark.parametrize("words", [WORDS, "slate shave shake"])
def test_words_do_not_wait_in_postgres_while_slack_is_in_trouble(app, slack, words):
    slack.say("alice", SHARE)
    slack.settle()
    direct = slack.control("channel", id="UALICE", is_im=True)["id"]
    for method in ("chat.postMessage", "chat.postEphemeral", "response_url"):
        slack.fault(method, "429", retry_after=1, count=-1)
    slack.say("alice", words, channel=direct)
    slack.say("alice", f"<@UBOT> caddie {words}")
    slack.command("alice", f"cadie {words}")
    slack.press("alice", f"/wordle caddie {words}")
    assert not SPOILER.search(str(every_row(app)) + app.server.log())
    assert "SHAKE" in json.dumps(slack.calls(method="response_url"))
    slack.control("clear_faults")
    slack.settle()
    for sent in (slack.activity(kind="dm")[-1], slack.ephemerals("alice")[-1]):
        assert "please send them again" in sent["text"]


def test_a_share_without_a_grid_takes_any_words_and_any_channel_finds_it(app, slack):
    slack.say("alice", "Wordle 2,011 3/6")
    answer = slack.command("alice", f"caddie {WORDS}", channel=slack.add_channel("other"))["body"]
    assert "SHAKE" in answer and "<#CWORDLE>" in answer
    assert "none of yours" in slack.command("bob", f"caddie {WORDS}")["body"]


def test_someone_who_has_left_the_channel_cannot_show_a_review_there(app, slack):
    slack.say("alice", SHARE)
    slack.advance(days=2)
    direct = slack.control("channel", id="UALICE", is_im=True)["id"]
    slack.say("alice", WORDS, channel=direct)
    slack.settle()
    slack.control("channel", id="CWORDLE", absent="UALICE")
    slack.press("alice", "Show to channel")
    slack.settle()
    assert slack.posts("answer_shown") == []
    assert "doesn't list you" in slack.ephemerals("alice")[-1]["text"]


def test_the_trend_compares_ten_reviews_with_those_before(app, slack):
    slack.say("alice", SHARE)
    app.sql("INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score, hard,"
            " answered, lost_hundredths, luck_hundredths) SELECT 'T1', 'CWORDLE', 'UALICE', n, n,"
            " 2000 - n, 'imported', 4, false, true, 10 * n, -n FROM generate_series(1, 25) n")
    assert ("last 10 reviews you gave up *0.55* strokes a game (1.55 in the 10 before), and bad "
            "luck cost *0.06*") in slack.command("alice", "stats")["body"]


def test_a_solo_game_is_reviewed_in_its_modal_and_nobody_elses_is(app, slack):
    slack.command("alice", "play")
    app.sql("UPDATE rooms SET answer = 'shave'")
    [(room,)] = app.sql("SELECT id FROM rooms")
    slack.command("alice", "guess slate")
    for user in ("alice", "bob"):
        slack.command(user, "forget-me")  # for a button to press
        slack.press(user, "forget_cancel",
                    override={"action_id": "caddie_room", "value": f"{room}:1"})
        slack.settle()
        assert "you have none" in slack.ephemerals(user)[-1]["text"]
    slack.press("alice", "Guess")
    slack.submit("alice", "shave")
    slack.press("alice", "Ask the caddie")
    slack.settle()
    [update] = slack.calls(method="views.update")
    assert update["outcome"] == "ok" and "From that tee shot" in json.dumps(update["args"])


@pytest.mark.concurrent
def test_many_at_once_are_all_answered_and_shares_go_on(app, slack):
    slack.say("alice", SHARE)
    with ThreadPoolExecutor(20) as pool:
        asked = [pool.submit(slack.command, "alice", f"caddie {WORDS}") for _ in range(20)]
        assert slack.share("bob", 4)["status"] == 200
    answers = {json.loads(each.result()["body"])["text"] for each in asked}
    assert len({text for text in answers if "busy" not in text}) == 1
    assert kept(app)[1] is not None
