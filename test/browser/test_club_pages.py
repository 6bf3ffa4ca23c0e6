"""A channel's pages in Chromium: on a desktop, a phone, paper and a wall."""

import base64
import random
import re

import pytest
from harness import wait_until
from harness.browser import SCREENSHOTS, chromium
from harness.club import new_link, serve_pages
from harness.past import fill_past
from harness.process import ROOT

pytestmark = pytest.mark.slow

SCREENS = {"desktop": (1100, 800, "light"), "phone": (360, 740, "dark")}
WALL = (1920, 1080, "light")
NAMES = {"alice": "alice", "bob": "<img src=x onerror=alert(1)>", "carol": "שרה לוי (HR)",
         "dave": "🦊 Dave 👨‍👩‍👧", "erin": "W" * 80}
SLIDES_AT_ONCE = """{
    const wait = setTimeout;
    setTimeout = (turn, ms) => wait(turn, ms > 10000 ? 100 : ms);
}"""


@pytest.fixture
def app(stack):
    serve_pages(stack)
    return stack


def play_a_season(app, slack):
    chance = random.Random(1)
    fill_past(app, players=2, rounds=16)
    for user, name in NAMES.items():
        slack.add_user(user, display_name=name)
    for command in ("set replies reaction", "set matches on", "team add Blues <@UDAVE> <@UERIN>",
                    "team add &lt;b&gt;Reds <@UBOB> <@UCAROL>"):
        slack.command("alice", command)
    for day in range(10):
        if day > 0:
            slack.morning()
        for user in NAMES:
            if chance.random() < 0.9:
                slack.share(user, chance.choice((1, 2, 3, 3, 4, 4, 4, 5, 5, 6, 7)))
    return new_link(slack)


def check(driver, screenshot, audit=True):
    script = driver.execute_script
    assert script("return document.querySelector('h1').textContent") == "#wordle"
    assert script("return getComputedStyle(document.body).margin") == "0px", "it is styled"
    assert script("return document.documentElement.scrollWidth <= innerWidth"), driver.current_url
    assert driver.get_log("browser") == []
    if audit:
        script((ROOT / "build/browser/node_modules/axe-core/axe.min.js").read_text())
        assert driver.execute_async_script("""
            axe.run({preload: false}).then(found => arguments[0](found.violations.map(
                each => [each.id, each.nodes[0].html, each.nodes[0].failureSummary])))
            """) == [], driver.current_url
        picture = driver.execute_cdp_cmd("Page.captureScreenshot", {
            "captureBeyondViewport": True, "clip": {"x": 0, "y": 0, "scale": 1, **script(
                "return {width: innerWidth, height: document.documentElement.scrollHeight}")}})
        (SCREENSHOTS / f"{screenshot}.png").write_bytes(base64.b64decode(picture["data"]))


def follow_every_link(driver, link, name):
    """axe is slow, so it audits the first page of each kind."""
    addresses, audited = [link], set()
    for address in addresses:
        driver.get(address)
        kind = re.match(r"/?([a-z]*)", address[len(link):])[1] or "standings"
        check(driver, f"{name}-{kind}", audit=kind not in audited)
        audited.add(kind)
        found = driver.execute_script("return [...document.links].map(each => each.href)")
        addresses += [each for each in dict.fromkeys(found)
                      if each not in addresses and not re.search(r"/tv|\.csv|\.json", each)]
    return audited


@pytest.mark.parametrize("screen", SCREENS)
def test_every_link_of_a_new_channel_and_of_a_season(app, slack, monkeypatch, screen):
    with chromium(monkeypatch, *SCREENS[screen]) as driver:
        slack.invite()
        assert len(follow_every_link(driver, new_link(slack), f"{screen}-new")) == 7
        link = play_a_season(app, slack)
        assert len(follow_every_link(driver, link, screen)) == 9

        driver.get(link)
        text = driver.find_element("tag name", "main").text.replace("\n", "")
        assert all(name in text for name in NAMES.values())
        for key in ("\t", "\t", "\n"):
            driver.switch_to.active_element.send_keys(key)
        wait_until(lambda: driver.title == "Cup · #wordle", "the keyboard to reach the Cup")
        driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        check(driver, f"{screen}-paper")
        assert not driver.find_element("tag name", "nav").is_displayed()


def wall_text(driver):
    return driver.execute_script("return document.body.innerText")


@pytest.mark.parametrize("players", [5, 100])
def test_the_wall_shows_every_player_in_large_type(app, slack, monkeypatch, players):
    fill_past(app, players=players, rounds=4, name="Player %s of the kitchen's longest name")
    link = new_link(slack)
    seen = set()
    with chromium(monkeypatch, *WALL) as driver:
        driver.get(link + "/tv")
        check(driver, f"wall-{players}")
        while "live" in wall_text(driver):
            assert driver.execute_script("""return [...document.querySelectorAll('td')].every(
                cell => cell.getBoundingClientRect().bottom <= innerHeight &&
                        parseFloat(getComputedStyle(cell).fontSize) >= 36)""")
            seen |= set(re.findall(r"Player \d+", wall_text(driver)))
            driver.get(driver.find_element("css selector", "[rel=next]").get_attribute("href"))
    assert len(seen) == players


def test_the_wall_keeps_current_outlasts_a_restart_and_ends_with_its_link(app, slack, monkeypatch):
    slack.invite()
    link = new_link(slack)
    with chromium(monkeypatch, *WALL) as driver:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SLIDES_AT_ONCE})
        driver.get(link + "/tv")
        assert "No round is open" in wall_text(driver)
        slack.share("bob", 3)
        wait_until(lambda: "bob" in wall_text(driver), "the share")
        app.server.stop()
        wait_until(lambda: "Reconnecting" in wall_text(driver), "the notice")
        assert "bob" in wall_text(driver)
        app.server.start()
        slack.share("carol", 4)
        wait_until(lambda: "carol" in (text := wall_text(driver)) and "Reconnecting" not in text,
                   "the next share")
        slack.command("alice", "link off")
        wait_until(lambda: "There is no such page" in wall_text(driver), "the end")
        assert "bob" not in wall_text(driver)
