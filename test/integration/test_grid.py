"""Enterprise Grid, where colleagues and commands carry the ids of sister workspaces."""

import json
from urllib.parse import urlencode

import pytest

GRID = {"enterprise_id": "E1"}


def command(app, user, text, team):
    return app.server.signed_form(urlencode({
        "command": "/wordle", "text": text, "team_id": team, "channel_id": "CWORDLE",
        "user_id": user, **GRID})).text


def mention(app, user, text, home):
    answer = app.server.signed({
        "type": "event_callback", "team_id": "T1",
        "authorizations": [{"team_id": "T1", "user_id": "UBOT", **GRID}],
        "event": {"type": "message", "channel": "CWORDLE", "user": user, "user_team": home,
                  "text": f"<@UBOT> {text}", "ts": f"{app.slack.now()}.000100"}})
    assert answer.status == 200
    app.settle()


def mornings(app):
    return app.sql("SELECT team, morning FROM channels")


@pytest.mark.parametrize("home, enterprise, may", [
    ("E1", "E1", True), ("T2", "E1", True), ("T9", "E9", False)],
    ids=["the organisation", "a sister workspace", "another organisation"])
def test_only_someone_of_another_organisation_is_an_outsider(app, slack, home, enterprise, may):
    slack.add_user("bob", team_id=home,
                   enterprise_user={"enterprise_id": enterprise, "teams": [home]})
    slack.share("carol", 4)
    mention(app, "UBOB", "set morning 9am", home)
    assert mornings(app) == [("T1", 540 if may else 480)], json.dumps(slack.ephemerals())


@pytest.mark.parametrize("teams, morning", [(["T2", "T1"], 540), (["T2"], 480)])
def test_an_admin_counts_only_in_a_workspace_of_theirs(app, slack, teams, morning):
    slack.invite("carol")
    slack.add_user("bob", team_id="T2", is_admin=True, enterprise_user={**GRID, "teams": teams})
    command(app, "UBOB", "set morning 9am", "T1")
    assert mornings(app) == [("T1", morning)]


def test_a_sister_workspaces_id_starts_no_second_game(app, slack):
    slack.fault("auth.test", "500")
    assert "try again" in command(app, "UALICE", "set morning 9am", "T2")
    assert mornings(app) == []
    command(app, "UALICE", "set morning 9am", "T2")
    slack.share("bob", 4)
    assert "Round 1" in command(app, "UALICE", "standings", "T2")
    assert mornings(app) == [("T1", 540)]
    assert len(slack.calls(method="auth.test")) == 2
