"""A short chaos run, and proof that its judge notices each kind of fault."""

import re
from copy import deepcopy
from dataclasses import replace
from math import inf

import pytest
from chaos_judge import HOLE_LINE, LIST_LINE, NOTE, REACTIONS, judge, keys_of
from chaos_model import Game, time_of
from chaos_run import CALENDAR, DEEDS, SHORT, SLACK_FAULTS, Run
from harness import puzzle_of


def posts(evidence, event_type):
    return [post for post in evidence.activity
            if post["kind"] == "post" and post["metadata"]["event_type"] == event_type]


def exported(evidence):
    return evidence.export["channels"][0]


def lone_replies(evidence):
    """Each with its channel and its share."""
    shares = {f"{channel.id}:share:{share.ts}": (channel, share)
              for channel in evidence.channels for share in channel.shares}
    return [(post, *shares[keys[0]]) for post in posts(evidence, "hole_scored")
            if len(keys := keys_of(post["metadata"])) == 1 and keys[0] in shares]


def owed_reply(evidence):
    """To a player's only move of a day on which Slack took posts."""
    return next((post, channel, share) for post, channel, share in lone_replies(evidence)
                if Game(channel).moves[share.user, share.day] == [share] and not channel.outages
                and share.acknowledged < inf and not share.deleted)


def merged_reply(evidence):
    return next(post for post in posts(evidence, "hole_scored")
                if len(keys_of(post["metadata"])) > 1)


def rewrite(post, pattern, replacement):
    post["text"] = re.sub(pattern, replacement, post["text"], count=1)


def lose_a_score(evidence):
    exported(evidence)["submissions"].pop()


def store_a_wrong_score(evidence):
    exported(evidence)["submissions"][0]["score"] = 0


def lose_a_round(evidence):
    exported(evidence)["rounds"].pop()


def misprint_a_result(evidence):
    rewrite(posts(evidence, "round_finished")[0], LIST_LINE, r"\g<0>0")


def misname_a_round(evidence):
    rewrite(posts(evidence, "standings_posted")[0], r"Round \d+", "Round 9")


def crown_the_wrong_player(evidence):
    rewrite(posts(evidence, "round_finished")[0], r"( (shares? the )?wins? with)", r" <@UPETE>\1")


def reply_with_the_wrong_card(evidence):
    """It still adds up, and has today's score right."""
    post = next(post for post in posts(evidence, "hole_scored")
                if re.search(r"Card: \d \+ \d \+ \d = ", post["text"]))
    rewrite(post, r"Card: (\d) \+ (\d)",
            lambda card: f"Card: {int(card[1]) + 1} + {int(card[2]) - 1}")


def reverse_standings(evidence):
    post = next(post for post in posts(evidence, "standings_posted")
                if len({rank for rank, _, _ in LIST_LINE.findall(post["text"])}) > 1)
    post["text"] = "\n".join(reversed(post["text"].splitlines()))


def list_a_player_who_never_played(evidence):
    """With 7s in last place, like one who joined that morning."""
    post = next(post for post in posts(evidence, "standings_posted") if "hole 1 of" in post["text"])
    ahead = sum("7" not in card for _, _, card in LIST_LINE.findall(post["text"]))
    post["text"] += f"\n{ahead + 1}. pete · (7)"


def reply_to_a_refused_share(evidence):
    """To a second share, sent once the first had been taken, and true in all that it says."""
    post, channel, first = owed_reply(evidence)
    later = first.acknowledged + 1
    channel.moves.append(replace(first, ts=f"{later:.6f}", sent=later, attempted=later,
                                 acknowledged=later, known=later))
    evidence.activity.append(reply := deepcopy(post))
    reply["metadata"]["event_payload"]["key"] = f"{channel.id}:share:{later:.6f}"


def drop_a_reply_that_slack_would_take(evidence):
    evidence.activity.remove(owed_reply(evidence)[0])


def expire_replies_too_soon(evidence):
    """As if Slack had come back a minute before they were to expire."""
    for channel in evidence.channels:
        channel.outages = {day: min(end, time_of(day + 1, "00:59"))
                           for day, end in channel.outages.items()}


def post_an_expired_reply(evidence):
    post, _, share = owed_reply(evidence)
    post["ts"] = str(time_of(share.day + 2, "01:00"))


def merge_replies_too_soon(evidence):
    post = merged_reply(evidence)
    post["ts"] = keys_of(post["metadata"])[0].split(":")[2]


def merge_a_reply_in_doubt(evidence):
    key = keys_of(merged_reply(evidence)["metadata"])[0]
    evidence.doubtful.append({"event_payload": {"key": key}})


def misrank_a_room(evidence):
    rewrite(posts(evidence, "room_finished")[0], r"(?m)^1\. ", "2. ")


def show_a_wrong_card(evidence):
    for channel in evidence.channels:
        channel.cards_read = [(user, when, HOLE_LINE.sub(lambda line: line[0][:-1] + "0", text))
                              for user, when, text in channel.cards_read]


def remember_the_forgotten(evidence):
    evidence.export["workspaces"][0]["people"] += [{"user": channel.leaver}
                                                   for channel in evidence.channels]


def with_weeks(evidence):
    return evidence.export["channels"][1]


def draw_a_player_twice(evidence):
    with_weeks(evidence)["byes"] += [{"first_puzzle": evidence.last_morning, "user": "UALICE"}] * 2


def give_a_team_a_day(evidence):
    with_weeks(evidence)["squad_weeks"][0]["days_won"]["Reds"] += 1


def misprint_a_week(evidence):
    posts(evidence, "week_posted")[0]["text"] += "\nalice beat pete 1–0"


def with_daily_rounds(evidence):
    return evidence.export["channels"][4]


def give_a_cup_point(evidence):
    with_daily_rounds(evidence)["cups"][-1]["standings"][0]["points"] += 1


def crown_the_wrong_champion(evidence):
    rewrite(posts(evidence, "cup_finished")[0], r"<@\w+>", "<@UPETE>")


def misname_a_new_winner(evidence):
    rewrite(posts(evidence, "result_amended")[0], "won by ", "won by pete and ")


def amend_without_asking(evidence):
    for move in evidence.channels[4].amendments.values():
        move.confirmed = False


def lose_an_earlier_round(evidence):
    with_daily_rounds(evidence)["earlier_rounds"].pop()


def leave_a_board_stale(evidence):
    evidence.activity[:] = [entry for entry in evidence.activity if entry["kind"] != "update"]
    for post in posts(evidence, "board_posted"):
        rewrite(post, LIST_LINE, "")


def lose(event_type):
    return lambda evidence: evidence.activity.remove(posts(evidence, event_type)[0])


def double(event_type):
    return lambda evidence: evidence.activity.append(posts(evidence, event_type)[0])


def post_standings_early(evidence):
    post = posts(evidence, "standings_posted")[0]
    post["ts"] = str(time_of(puzzle_of(float(post["ts"])), "07:59"))


def react_to_an_answered_share(evidence):
    _, channel, share = owed_reply(evidence)
    evidence.activity.append({"kind": "reaction", "channel": channel.id, "ts": share.ts,
                              "name": REACTIONS[share.score]})


def send_a_note_for_nothing(evidence):
    note = next(entry for entry in evidence.activity if entry["kind"] == "ephemeral"
                and NOTE.match(entry["text"]))
    note["to"] = "UPETE"


def double_a_picture(evidence):
    evidence.activity += [{"kind": "upload", "channel": evidence.channels[0].id,
                           "filename": "round-1-scorecard.png"}] * 2


# Each fault, and words of the finding that it must cause.
PLANTED = {
    "scores lost": {lose_a_score: "user="},
    "scores wrong": {
        store_a_wrong_score: "is stored as", lose_a_round: "is None, not",
        misprint_a_result: r"result \d+ says", crown_the_wrong_player: "(?s)result .*UPETE",
        misname_a_round: "says .*Round 9", post_standings_early: "before its morning",
        reply_with_the_wrong_card: "reply .* says", reverse_standings: r"standings \d+ says",
        list_a_player_who_never_played: "standings .*pete ·",
        post_an_expired_reply: "outlived its day", merge_replies_too_soon: "merged too soon",
        merge_a_reply_in_doubt: "may have been posted", misrank_a_room: "the room of",
        draw_a_player_twice: "the draw of", give_a_team_a_day: "the teams' week",
        misprint_a_week: r"week \d+ says", give_a_cup_point: r"the Cup of \d+ is",
        crown_the_wrong_champion: "is announced as", misname_a_new_winner: "the recount of",
        amend_without_asking: "confirmed=False",
        lose_an_earlier_round: "the earlier rounds", leave_a_board_stale: "the board of",
        show_a_wrong_card: "the card of", remember_the_forgotten: "is not forgotten"},
    "posts missing": {
        drop_a_reply_that_slack_would_take: "an answer to", expire_replies_too_soon: "an answer to",
        lose("round_finished"): "result", lose("standings_posted"): "standings",
        lose("score_corrected"): "score_corrected", lose("week_posted"): "week",
        lose("cup_finished"): "cup_finished", lose("result_amended"): "result_amended",
        lose("scores_imported"): "scores_imported", lose("board_posted"): "the board of"},
    "posts doubled": {
        reply_to_a_refused_share: "no such reply was due",
        react_to_an_answered_share: "an answer to", send_a_note_for_nothing: "a note to UPETE",
        double_a_picture: "a picture of round 1", double("hole_scored"): ":share:",
        double("round_finished"): ":result:", double("room_started"): "room"},
}


@pytest.mark.concurrent
@pytest.mark.parametrize("socket", [False, pytest.param(True, marks=pytest.mark.slow)],
                         ids=["http", "socket"])
def test_nothing_is_lost_wrong_missing_or_doubled(private_stack, cluster, socket):
    run = Run(private_stack, cluster, SHORT, seed=1, socket=socket)
    evidence = run.play()
    findings = judge(evidence)
    assert findings.faults() == {}
    assert {"replies merged", "replies expired", "standings expired"} <= (+findings.allowed).keys()
    deeds = {*DEEDS, *(deed for _, deed in CALENDAR)} - {None, "outage"}
    assert {"servers killed", "Postgres restarts", "events delivered never",
            *(f"deeds: {deed}" for deed in deeds),
            *(f"Slack faults: {kind}" for kind in SLACK_FAULTS)} <= (+run.tally).keys()

    for count, plants in PLANTED.items():
        for plant, reason in plants.items():
            tampered = deepcopy(evidence)
            plant(tampered)
            faults = judge(tampered).faults()
            assert list(faults) == [count], (plant, faults)
            assert any(re.search(reason, found) for found in faults[count]), (plant, faults)
