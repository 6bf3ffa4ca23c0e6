"""/wordle export"""

import base64
import csv
import io

from harness import share_text


def export(app, slack, user="bob", **where):
    """The files that the user is sent, by name."""
    since = slack.mark()
    slack.command(user, "export", **where)
    app.settle()
    uploads = slack.activity(since, kind="upload")
    assert all(upload["channel"].startswith("D") for upload in uploads)
    return {upload["filename"]: base64.b64decode(upload["base64"]) for upload in uploads}


def rows(contents, *columns):
    return [tuple(row[column] for column in columns)
            for row in csv.DictReader(io.StringIO(contents.decode("utf-8-sig")))]


def test_a_member_gets_the_channels_scores_less_the_disqualified(app, slack):
    slack.invite("alice")
    slack.add_user("zoe", display_name="=Zoë")
    slack.share("alice", 3, hard=True)
    slack.share("zoe", "X")
    slack.share("carol", 1)
    slack.share("alice", 5, channel=slack.add_channel("other"))
    app.settle()
    slack.command("alice", "disqualify @carol today")
    app.settle()
    since = slack.mark()

    [(name, contents)] = export(app, slack).items()
    assert name == "wordle-scores.csv"
    assert rows(contents, "user", "name", "puzzle", "score", "hard") == [
        ("UALICE", "alice", "2011", "3", "true"), ("UZOE", "'=Zoë", "2011", "7", "false")]
    assert slack.activity(since, kind="post", channel="CWORDLE") == []


def test_side_games_come_in_a_second_file(app, slack):
    slack.command("alice", "set games all")
    slack.say("alice", share_text(2011, 4) + "\nZip #644 | 1:39 🏁")
    app.settle()
    files = export(app, slack)
    assert len(rows(files["wordle-scores.csv"], "score")) == 1
    assert rows(files["side-games.csv"], "date", "game", "score") == [("2026-12-21", "zip", "99")]


def test_nobody_of_another_organisation_gets_it_even_when_slack_will_not_say(app, slack):
    slack.add_user("guest", team_id="T2")
    slack.share("guest", 3)
    app.settle()
    assert export(app, slack, "guest") == {}
    slack.fault("users.info", "500")
    assert export(app, slack, "guest") == {}
    assert export(app, slack) != {}


def test_the_file_imports_into_another_channel_even_after_a_spreadsheet_has_saved_it(app, slack):
    def bring(channel, contents):
        (app.directory / "scores").write_bytes(contents)
        done = app.run("import", "--team", "T1", "--channel", channel, "--yes",
                       app.directory / "scores")
        assert done.returncode == 0, done.stderr
        app.settle()
        return {(each["user"], each["puzzle"], each["score"], each["hard"])
                for each in app.export_channel(channel)["submissions"]}

    slack.share("alice", 3, hard=True)
    app.settle()
    scores = bring("CWORDLE", "Puzzle,=Zoë,Mei\n1298,X,4\n".encode())
    assert len(scores) == 3
    contents = export(app, slack)["wordle-scores.csv"]
    resaved = contents.decode().replace('"', "").replace(",", ";").replace("true", "WAHR")
    resaved = resaved.replace("2025-01-07", "07.01.2025")
    for name, file in {"copy": contents, "resaved": resaved.encode()}.items():
        channel = slack.add_channel(name)
        slack.invite("alice", channel=channel)
        app.settle()
        assert bring(channel, file) == scores
