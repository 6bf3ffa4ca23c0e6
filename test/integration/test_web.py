"""A channel's web pages, from outside. test/browser/ has them in Chromium."""

import csv
import io
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from harness import wait_until
from harness.club import Page, crawl, new_link, serve_pages
from harness.install import MANY, PUBLIC_URL, install
from harness.past import fill_past
from harness.web import request

MARKUP = "=<img src=x onerror=\"alert('&amp;')\">"


@pytest.fixture
def app(stack):
    serve_pages(stack)
    return stack


def play(slack, **scores):
    for user, score in scores.items():
        slack.share(user, score)
    slack.settle()


def test_only_an_organiser_makes_a_link_and_the_channel_is_told_without_it(app, slack):
    slack.invite()
    assert "has no web pages" in str(slack.command("bob", "link"))
    assert "/club/" not in str(slack.command("bob", "link new"))
    link = new_link(slack)
    assert link in str(slack.command("bob", "link"))
    [told] = slack.posts("link_changed")
    assert "/club/" not in str(told) and "<@UALICE>" in told["text"]
    assert "/club/" not in str(slack.command("bob", "link off")) and request(link).status == 200

    slack.say("bob", "<@UBOT> link")
    slack.settle()
    assert [call["method"] for call in slack.calls() if link in str(call)] == ["chat.postEphemeral"]
    assert link[-32:] not in app.server.log() + app.server.metrics()


def test_a_direct_message_gets_no_link_since_its_author_may_have_left_unheard(app, slack):
    slack.invite()
    play(slack, bob=3)
    link = new_link(slack)
    slack.say("bob", "link", channel=slack.control("channel", id="UBOB", is_im=True)["id"])
    slack.settle()
    sent = str(slack.calls())
    assert "Type `/wordle link` in the channel" in sent and link not in sent


@pytest.mark.parametrize("many", [False, True])
def test_removing_the_app_ends_its_links_for_good(stack, many):
    slack = stack.slack
    server = stack.start_server(**MANY if many else {"WORDLE_GOLF_URL": PUBLIC_URL})
    if many:
        install(stack)
    slack.invite()
    path = re.search(r"/club/\w+", str(slack.command("alice", "link new")))[0]
    slack.settle()
    assert server.request(path).status == 200
    slack.control("uninstall")
    slack.settle()
    if many:
        install(stack)
        play(slack, alice=4)
    assert server.request(path).status == 404


def test_without_an_address_it_says_what_to_ask_for(stack):
    stack.start_server()
    assert "WORDLE_GOLF_URL" in str(stack.slack.command("alice", "link new"))


def test_a_link_ends_at_once_on_every_replica_and_all_wrong_keys_look_alike(app, slack):
    other = app.start_server(WORDLE_GOLF_URL=app.server.url)
    slack.invite()

    def ask(link):
        answers = [request(link), other.request(link[link.index("/club/"):] + "/scores.csv")]
        return {(each.status, each.text if each.status != 200 else "") for each in answers}

    wrong = ask(f"{app.server.url}/club/{'0' * 32}")
    assert [status for status, _ in wrong] == [404] and ask(f"{app.server.url}/club/x") == wrong
    first, second = new_link(slack), new_link(slack)
    assert (ask(first), ask(second)) == (wrong, {(200, "")})
    slack.command("alice", "link off")
    assert ask(second) == wrong
    third = new_link(slack)
    slack.control("kick")
    slack.settle()
    slack.invite()
    slack.settle()
    assert ask(third) == wrong


def test_the_live_round_is_the_one_that_slack_shows(app, slack):
    slack.invite()
    link = new_link(slack)
    assert "The next hole played starts round 1" in request(link).text
    play(slack, alice=3, bob="X")
    slack.morning()
    play(slack, alice=5, carol=2)
    assert Page(link).tables[0] == [
        ["Place", "Player", "1", "2", "Total", "To par"], ["1", "alice", "3", "5", "8", "0"],
        ["2", "carol", "missed, 7", "2", "9", "+1"], ["Yet to play today"],
        ["", "bob", "X", "", "7", "+3"]]
    assert request(link + "/standings.json").json()["cards"][1] == {
        "place": 2, "player": "carol", "total": 9, "to_par": 1,
        "holes": [{"score": 7, "missed": True, "dropped": False},
                  {"score": 2, "missed": False, "dropped": False}]}


def test_every_page_is_reachable_and_keeps_ids_and_markup_to_itself(app, slack):
    fill_past(app, players=3, rounds=20)
    slack.add_user("bob", display_name=MARKUP)
    for user in ("carol", "dave"):
        slack.add_user(user, display_name="Sam", real_name="Sam")
    app.sql("UPDATE people SET name = NULL WHERE player = 'UP3'")
    slack.command("alice", "set matches on")
    slack.command("alice", "team add &lt;b&gt;Reds <@UBOB> <@UCAROL>")
    slack.command("alice", "team add Blues <@UP1> <@UP2>")
    for _ in range(2):
        play(slack, bob=1, carol=4, dave=5)
        slack.morning()
    link = new_link(slack)
    pages = crawl(link)
    assert {page.answer.status for page in pages} == {200}
    assert len([page for page in pages if "/round?" in page.address]) == 21
    assert len({page.address.split("&")[0] for page in pages if "/player?" in page.address}) == 6
    for page in pages:
        assert not re.search(r"U(P\d|BOB|CAROL|DAVE|ALICE)|CWORDLE", page.answer.text), page.address
        assert not page.tags & {"img", "form"}
        assert ("script" in page.tags) == ("/tv" in page.address)
        assert all(each.startswith(link) for each in page.links)
        headers = page.answer.headers
        assert (headers["Set-Cookie"], headers["Referrer-Policy"], headers["Cache-Control"]) == (
            None, "no-referrer", "private, no-cache")
        assert "noindex" in headers["X-Robots-Tag"]
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    names = [row[0] for row in Page(link + "/players").tables[-1][1:]]
    assert MARKUP in names and len(set(names)) == 6

    rows = list(csv.DictReader(io.StringIO(request(link + "/scores.csv").body.decode("utf-8-sig"))))
    assert sorted((int(row["puzzle"]), int(row["score"])) for row in rows) == sorted(
        (each["puzzle"], each["score"]) for each in app.export_channel()["submissions"])
    assert all(row["name"].startswith("'=") for row in rows if row["score"] == "1")
    for query in ("/year?of=2026+UBOB", "/player?player=UBOB", "/cup?part=0", "/nothing", "/cup/"):
        assert request(link + query).status == 404


def test_an_unchanged_page_is_not_sent_again(app, slack):
    slack.invite()
    link = new_link(slack)
    known = {"If-None-Match": request(link).headers["ETag"]}
    again = request(link, headers=known)
    assert (again.status, again.body) == (304, b"")
    play(slack, alice=4)
    assert request(link, headers=known).status == 200


def test_long_lists_come_in_parts(app, slack):
    fill_past(app, players=130, rounds=1)
    first = Page(new_link(slack) + "/round?of=1")
    [second] = [Page(each) for each in first.links if "part=" in each]
    names = [row[1] for page in (first, second) for row in page.tables[0][1:]]
    assert (len(first.tables[0]), len(set(names))) == (101, 130)
    play(slack, alice=3)
    assert Page(first.address.replace("round?of=1", "tv?part=2")).tables[0][1] == [
        "Yet to play today"]


@pytest.mark.concurrent
def test_pages_that_are_held_up_are_refused_and_leave_shares_alone(app, slack):
    slack.invite()
    link = new_link(slack)
    holder = app.database.connect()
    holder.cursor().execute("LOCK cups")
    with ThreadPoolExecutor(40) as pool:
        asked = [pool.submit(request, link + "/cup") for _ in range(40)]
        wait_until(lambda: sum(each.done() for each in asked) >= 20, "the refusals")
        assert {each.result().status for each in asked if each.done()} == {503}
        assert slack.share("alice", 4)["status"] == 200
        assert app.sql("SELECT count(*) FROM pg_locks WHERE relation = 'cups'::regclass"
                       " AND NOT granted") == [(1,)]
        holder.close()
    assert {each.result().status for each in asked} == {200, 503}


def test_downloads_that_nobody_reads_are_capped_and_leave_small_answers_alone(app, slack):
    fill_past(app, players=100, rounds=80, name="🦊" * 75 + "%s")  # 7.7 MB of CSV
    link = new_link(slack)
    address = urlsplit(link)
    with ExitStack() as readers:
        statuses = []
        for _ in range(4):
            reader = readers.enter_context(socket.socket())
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            reader.connect((address.hostname, address.port))
            reader.sendall(f"GET {address.path}/scores.csv HTTP/1.0\r\n\r\n".encode())
            statuses.append(reader.recv(12).split()[1])
        assert statuses == [b"200", b"200", b"200", b"503"]
        assert request(link + "/tv").status == 200
        assert slack.share("alice", 4)["status"] == 200
    wait_until(lambda: request(link + "/players").status == 200, "room for a large page")
