"""The install pages in Debian's Chromium, on a desktop and on a phone: `make test-browser`."""

import pytest

from harness.browser import SCREENSHOTS, chromium
from harness.install import MANY
from harness.process import wait_until

pytestmark = pytest.mark.slow

SCREENS = {"desktop": (1100, 760, "light"), "phone": (360, 740, "dark")}


class Browser:
    def __init__(self, driver, screen):
        self.driver = driver
        self.screen = screen

    def click(self, selector):
        address = self.driver.current_url
        self.driver.find_element("css selector", selector).click()
        wait_until(lambda: self.driver.current_url != address, "the next page")

    def expect(self, title, screenshot):
        """Checks that the page is that one, styled and whole, and returns its text."""
        script = self.driver.execute_script
        wait_until(lambda: self.driver.title == title and script(
            "return document.readyState == 'complete'"), f"the page '{title}'")
        assert script("return getComputedStyle(document.body).display") == "grid"
        assert script("return document.documentElement.scrollWidth <= window.innerWidth")
        assert script("return performance.getEntriesByType('resource')") == []
        assert [entry for entry in self.driver.get_log("browser")
                if entry["source"] != "network"] == []
        assert self.driver.save_screenshot(str(SCREENSHOTS / f"{self.screen}-{screenshot}.png"))
        return self.driver.find_element("tag name", "main").text


@pytest.fixture(params=SCREENS)
def browser(request, monkeypatch):
    with chromium(monkeypatch, *SCREENS[request.param]) as driver:
        yield Browser(driver, request.param)


def test_cancel_fail_and_add(stack, browser):
    # Another site than the sandbox's 127.0.0.1, so the cookie must survive a cross-site redirect.
    port = stack.reserve_port()
    url = f"http://localhost:{port}"
    stack.start_server(**{**MANY, "PORT": port, "WORDLE_GOLF_URL": url})
    name = "Fish & <i>Chips</i>"
    stack.slack.add_team("T1", name=name)

    def answer(choice):
        browser.expect("Wordle Golf", "install")
        browser.click(".button")
        browser.click(choice)

    browser.driver.get(f"{url}/slack/install")
    answer("#cancel")
    browser.expect("Wordle Golf was not added", "cancelled")

    browser.click(".button")
    stack.slack.fault("oauth.v2.access", "error", error="bad_client_secret")
    answer("#allow")
    assert "bad_client_secret" in browser.expect("Slack did not add Wordle Golf", "refused")

    browser.click(".button")
    answer("#allow")
    assert name in browser.expect("Ready to tee off", "added")
    assert browser.driver.execute_script("return document.cookie") == ""
    browser.driver.refresh()
    browser.expect("This link has been used", "used")

    stack.slack.share("alice", 4)
    stack.settle()
    assert len(stack.slack.posts("hole_scored")) == 1
