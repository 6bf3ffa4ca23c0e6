"""wordle-golf export --csv"""

import csv
import io

NAMES = {
    "=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "＝1+1": "'＝1+1",
    "a; =1+1": "a;' =1+1", 'Li "李", Jr.': 'Li "李", Jr.', "Anne-Marie": "Anne-Marie",
    "<!channel>": "<!channel>",
}


def rows_of(app, *options):
    done = app.run("export", "--csv", *options)
    assert (done.returncode, done.stderr) == (0, "")
    return list(csv.DictReader(io.StringIO(done.stdout), strict=True))


def test_names_stay_text_and_the_rows_are_those_of_the_json(app, slack):
    assert rows_of(app) == []
    for number, name in enumerate(NAMES):
        slack.share(slack.add_user(f"p{number}", display_name=name), number % 7 + 1)
    other = slack.add_channel("other")
    sent = slack.share("alice", "X", hard=True, channel=other)
    slack.share("alice", 2, channel=other)
    app.settle()

    assert rows_of(app, "--channel", other) == [{
        "team": "T1", "channel": other, "user": "UALICE", "name": "alice", "date": "2026-12-21",
        "puzzle": "2011", "score": "7", "hard": "true", "counted": "true", "ts": sent["ts"]}]
    rows = rows_of(app, "--team", "T1")[1:]
    assert [row["name"] for row in rows] == list(NAMES.values())
    assert [(row["user"], int(row["score"]), row["ts"]) for row in rows] == [
        (each["user"], each["score"], each["ts"]) for each in app.export_channel()["submissions"]]
