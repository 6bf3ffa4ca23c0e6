"""Add to Slack, sealed tokens, uninstalling, and the move from one workspace to many."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest

from harness.install import MANY, PUBLIC_URL, TOKEN_KEY, Visitor, install, team_tables
from harness.process import ROOT, wait_until
from harness.sandbox import CLIENT_SECRET

QUICK = {"WORDLE_GOLF_SLACK_TIMEOUT_SECONDS": 1}


@pytest.fixture
def app(stack):
    stack.start_server(**MANY)
    return stack


def installed(stack):
    return [team for team, in stack.sql(
        "SELECT team FROM installations WHERE token IS NOT NULL ORDER BY team")]


def rows_of(stack, team):
    """How many rows the workspace has, in each table where it has any."""
    return dict(stack.sql("SELECT * FROM (" + " UNION ALL ".join(
        f"SELECT '{table}', count(*) FROM {table} WHERE team = '{team}'"
        for table in team_tables(stack)) + ") counts WHERE count > 0"))


def scores(stack, team="T1"):
    return [each["score"] for each in stack.export_channel(team=team)["submissions"]]


def restart(stack, **settings):
    stack.server.environment = stack.environment(**settings)
    stack.server.restart()


def test_adding_the_app(app, slack):
    slack.add_team("T2", name='Fish & <b>"Chips"</b>')
    visitor = Visitor(app)
    asked = parse_qs(urlsplit(visitor.link).query)
    manifest = json.loads((ROOT / "deploy/slack-manifest.json").read_text())["oauth_config"]
    assert asked["scope"][0].split(",") == manifest["scopes"]["bot"]
    assert asked["redirect_uri"] == manifest["redirect_urls"]
    cookie = visitor.page.headers["Set-Cookie"]
    assert cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "SameSite=Lax"} <= set(cookie.split("; "))
    assert app.sql("SELECT FROM spent_states") == []

    second_tab = Visitor(app, visitor.cookie)
    assert second_tab.cookie == visitor.cookie and second_tab.link != visitor.link
    page = visitor.come_back(visitor.choose("T2"))
    assert page.status == 200
    assert "Fish &amp; &lt;b&gt;&quot;Chips&quot;&lt;/b&gt;" in page.text
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert second_tab.come_back(second_tab.choose("T1")).status == 200
    assert installed(app) == ["T1", "T2"]

    token = slack.add_team("T2")["token"]
    [(sealed,)] = app.sql("SELECT token FROM installations WHERE team = 'T2'")
    assert token.encode() not in bytes(sealed) and len(sealed) == 12 + len(token) + 16
    assert token not in app.server.log() + page.text and CLIENT_SECRET not in app.server.log()


def test_a_state_works_once_in_its_own_browser_for_ten_minutes(stack):
    stack.start_servers(2, **MANY)
    visitor, stranger = Visitor(stack), Visitor(stack)
    back = visitor.choose()
    state = parse_qs(urlsplit(back).query)["state"][0]
    refusals = [
        stranger.come_back(back),
        stack.server.request(back),
        visitor.come_back(back.replace(state, "7" + state[1:])),
        visitor.come_back(back.replace(state, state[:-1])),
        visitor.come_back(back.replace(state, "%ff%00")),
        visitor.come_back("/slack/oauth_redirect"),
    ]
    assert {(page.status, "has expired" in page.text) for page in refusals} == {(400, True)}
    assert stack.slack.calls(method="oauth.v2.access") == []

    paths = [visitor.choose() for _ in range(4)]  # one state, four good codes
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(visitor.come_back, paths, [0, 1, 0, 1]))
    assert sorted(page.status for page in pages) == [200, 400, 400, 400]
    assert sum("has been used" in page.text for page in pages) == 3
    assert len(stack.slack.calls(method="oauth.v2.access")) == 1

    late = stranger.choose("T2")
    stack.slack.advance(minutes=16)
    stack.slack.tick()
    assert stack.sql("SELECT FROM spent_states") == []
    assert "has expired" in stranger.come_back(late).text
    assert "has expired" in visitor.come_back(back).text
    assert installed(stack) == ["T1"]


def test_denial_and_failure_have_their_own_pages(app, slack):
    def attempt(choice="allow", change=lambda path: path):
        visitor = Visitor(app)
        page = visitor.come_back(change(visitor.choose(choice=choice)))
        assert f'href="{PUBLIC_URL}/slack/install"' in page.text
        return f"{page.status} {page.text}"

    assert attempt("cancel").startswith("200") and "was not added" in attempt("cancel")
    assert "invalid_code" in attempt(change=lambda path: path.replace("code=", "code=x"))
    assert "no code" in attempt(change=lambda path: path.replace("code=", "code=%ff"))
    assert "<script" not in attempt(
        "cancel", lambda path: path.replace("access_denied", "%3Cscript%3E"))
    for fault in ("500", "garbage", "drop"):
        slack.fault("oauth.v2.access", fault)
        assert attempt().startswith("502")
    for grant, reason in [({"is_enterprise_install": True, "team": None}, "choose one workspace"),
                          ({"expires_in": 43200, "refresh_token": "xoxe-1"}, "token rotation")]:
        slack.add_team("T1", grant=grant)
        page = attempt()
        assert page.startswith("400") and reason in page
    assert installed(app) == []


def test_settings_are_refused_by_name(stack):
    for name, value in [
            ("SLACK_CLIENT_SECRET", None), ("WORDLE_GOLF_TOKEN_KEY", TOKEN_KEY[2:]),
            ("WORDLE_GOLF_TOKEN_KEY", TOKEN_KEY + "00"), ("WORDLE_GOLF_TOKEN_KEY", "z" * 64),
            ("WORDLE_GOLF_TOKEN_KEY", "A" * 42 + "=="), ("WORDLE_GOLF_URL", None),
            ("WORDLE_GOLF_URL", "http://golf.example.com")]:
        refused = stack.run("serve", **{**MANY, name: value})
        [line] = refused.stderr.splitlines()
        assert refused.returncode == 1 and name in line and str(value) not in line
    server = stack.start_server(WORDLE_GOLF_URL=PUBLIC_URL)
    assert server.request("/slack/install").status == 404
    assert server.request("/slack/oauth_redirect?code=a&state=b").status == 404


def test_each_event_uses_its_own_installations_token(app, slack):
    install(app, "T1")
    install(app, "T2")
    slack.add_user("guest", team="T2", team_id="T1")
    slack.share("alice", 3)
    slack.share("guest", 5, team="T2")  # in a shared channel, so the envelope's team_id is T1
    slack.settle()
    assert (scores(app, "T1"), scores(app, "T2")) == ([3], [5])
    for team, player in [("T1", "UALICE"), ("T2", "UGUEST")]:
        [reply] = slack.posts("hole_scored", team=team)
        assert player in reply["text"]


def test_a_workspace_that_is_not_installed_stores_nothing(app, slack):
    install(app, "T2")
    assert slack.invite()["status"] == 200
    assert slack.share("alice", 4)["status"] == 200
    assert slack.open_home("alice")["status"] == 200
    assert f"{PUBLIC_URL}/slack/install" in slack.command("alice", "set holes 9")["body"]
    assert slack.control("uninstall")["status"] == 200
    slack.settle()
    assert rows_of(app, "T1") == {}
    assert [call["method"] for call in slack.calls()] == ["oauth.v2.access"]


def test_a_wrong_key_loses_nothing(app, slack):
    install(app)
    restart(app, **{**MANY, **QUICK, "WORDLE_GOLF_TOKEN_KEY": "ab" * 32})
    assert slack.share("alice", 4)["status"] == 200
    wait_until(lambda: "WORDLE_GOLF_TOKEN_KEY does not open the token of T1" in app.server.log())
    assert slack.posts() == []

    same_key = base64.b64encode(bytes.fromhex(TOKEN_KEY)).decode()
    restart(app, **{**MANY, "WORDLE_GOLF_TOKEN_KEY": same_key})
    slack.settle()
    assert len(slack.posts("hole_scored")) == 1


def test_a_token_is_bound_to_its_workspace(app, slack):
    install(app, "T1")
    install(app, "T2")
    app.sql("UPDATE installations SET token = (SELECT token FROM installations WHERE team = 'T1')")
    slack.share("alice", 4, team="T2")
    wait_until(lambda: "does not open the token of T2" in app.server.log())
    assert slack.posts() == []


@pytest.mark.parametrize("order", [1, -1])
def test_uninstalling_and_coming_back(app, slack, order):
    install(app)
    for day in range(3):
        slack.advance(days=min(day, 1))
        slack.share("alice", 4)
    slack.control("emit", event={"type": "tokens_revoked", "tokens": {"oauth": ["UALICE"]}})
    slack.settle()
    assert installed(app) == ["T1"]

    events = [slack.control(what, delivery="held") for what in ("revoke", "uninstall")][::order]
    assert slack.deliver(events[0])["status"] == 200
    assert installed(app) == []
    ended = app.sql("SELECT * FROM installations")
    calls = len(slack.calls())
    slack.morning()
    assert {slack.deliver(event)["status"] for event in events} == {200}
    assert app.sql("SELECT * FROM installations") == ended
    assert len(slack.calls()) == calls

    slack.advance(days=28)
    slack.catch_up()
    install(app)
    assert {slack.deliver(event)["status"] for event in events} == {200}
    # As in Slack's samples, with no time but the envelope's.
    assert app.server.signed({"type": "event_callback", "team_id": "T1",
                              "event_time": slack.now() - 60,
                              "event": {"type": "app_uninstalled"}}).status == 200
    slack.advance(days=3)
    slack.catch_up()
    assert installed(app) == ["T1"] and scores(app) == [4, 4, 4]
    assert len(slack.posts("round_finished")) == 1


def test_data_is_erased_30_days_after_uninstalling(app, slack):
    assert team_tables(app) - {"installations"} == {
        name for name, in app.sql("SELECT name::text FROM workspace_tables()")
    }, "a team column must be a slack_id, or its table named in workspace_tables()"
    for team in ("T1", "T2"):
        install(app, team)
        slack.invite(team=team)
        slack.share("alice", 4, team=team)
        slack.command("alice", "remind 18:00", team=team)
        slack.command("bob", "forget-me", team=team)
        slack.press("bob", "forget_confirm", team=team)
    slack.morning()
    app.sql("INSERT INTO shares SELECT 'T1', 'CWORDLE', 'UBOB', n, n, 1, 'archive', 4, false, true"
            " FROM generate_series(1, 12000) n")
    app.sql("CREATE TABLE football (team text); INSERT INTO football VALUES ('T1')")
    slack.control("uninstall")
    before = rows_of(app, "T1")

    slack.advance(days=29, hours=23)
    slack.catch_up()
    assert rows_of(app, "T1") == before
    others = rows_of(app, "T2")

    app.sql("UPDATE installations SET erasing = true WHERE team = 'T1'")
    visitor = Visitor(app)
    assert "being erased" in visitor.come_back(visitor.choose()).text
    slack.advance(hours=2)
    slack.tick()
    wait_until(lambda: "erased the data of T1" in app.server.log(), "the erasure")
    slack.settle()
    assert rows_of(app, "T1") == {"football": 1, "erasures": 2}  # an id and a name
    assert rows_of(app, "T2") == others

    install(app)
    slack.share("alice", 2)
    assert scores(app) == [2]


def test_moving_from_one_workspace_keeps_every_score(stack):
    slack = stack.slack
    stack.start_server()
    slack.share("alice", 4)
    slack.settle()

    both = {name: value for name, value in MANY.items() if name != "SLACK_BOT_TOKEN"}
    slack.fault("auth.test", "500", count=-1)
    restart(stack, **both)
    early = slack.share("bob", 3)
    assert early["status"] == 503  # Slack sends it again
    slack.clear_faults()
    wait_until(lambda: slack.deliver(early)["status"] == 200, "the adoption of the token")
    assert installed(stack) == ["T1"]

    slack.add_team("T2")
    slack.share("erin", 6, team="T2")
    install(stack, "T2")
    slack.share("dave", 2, team="T2")
    slack.settle()
    restart(stack, **MANY)
    slack.share("carol", 5)
    slack.settle()
    assert (sorted(scores(stack)), scores(stack, "T2")) == ([3, 4, 5], [2])
    assert [len(slack.posts("hole_scored", team=team)) for team in ("T1", "T2")] == [3, 1]

    slack.control("uninstall")
    restart(stack, **both)
    assert "ignoring SLACK_BOT_TOKEN" in stack.server.log() and installed(stack) == ["T2"]


def test_one_workspace_mode_erases_nothing(stack):
    stack.start_server()
    stack.slack.share("alice", 4)
    stack.slack.settle()
    stack.slack.control("uninstall")
    stack.slack.advance(days=40)
    stack.slack.catch_up()
    assert scores(stack) == [4]

    restart(stack, **MANY)
    stack.slack.tick()
    install(stack)
    stack.slack.share("bob", 3)
    assert scores(stack) == [4, 3]


@pytest.mark.parametrize("count", [1, 150])
def test_other_sites_cookies_do_not_get_in_the_way(stack, count):
    stack.start_server(**MANY)
    others = "; ".join(f"c{i:03}=".ljust(15_600 // count - 2, "x") for i in range(count))
    visitor = Visitor(stack, others)
    visitor.cookie = f"{others}; {visitor.cookie}"
    assert visitor.come_back(visitor.choose()).status == 200
    assert installed(stack) == ["T1"]
