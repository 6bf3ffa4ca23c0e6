"""Many-workspace mode, and a visitor who adds the app without a browser.

    stack.start_server(**MANY)
    install(stack, "T2")
"""

import html
import re
from urllib.parse import urlencode, urlsplit

from .sandbox import CLIENT_ID, CLIENT_SECRET
from .stack import Stack
from .web import Response, request

PUBLIC_URL = "https://golf.example.com"  # never called: the visitor goes to the server's port
TOKEN_KEY = "0123456789abcdef" * 4
MANY = {"SLACK_BOT_TOKEN": None, "SLACK_CLIENT_ID": CLIENT_ID, "SLACK_CLIENT_SECRET": CLIENT_SECRET,
        "WORDLE_GOLF_URL": PUBLIC_URL, "WORDLE_GOLF_TOKEN_KEY": TOKEN_KEY}


class Visitor:
    """Opens the install page, with the cookie of an earlier visit if there is one."""

    def __init__(self, stack: Stack, cookie: str = "") -> None:
        self.stack = stack
        self.page = stack.server.request("/slack/install", headers={"Cookie": cookie})
        self.cookie = self.page.headers["Set-Cookie"].partition(";")[0]
        self.link = html.unescape(re.findall(r'<a class="button" href="(.*?)"', self.page.text)[0])

    def choose(self, team: str = "T1", choice: str = "allow") -> str:
        """Answers the consent page. Returns the path that Slack sends the browser back to."""
        ticket = re.findall(r'name=request value="(.*?)"', request(self.link).text)[0]
        query = urlencode({"request": ticket, "team": team, "choice": choice})
        back = urlsplit(request(f"{self.stack.slack.url}/oauth/v2/choice?{query}")
                        .headers["Location"])
        return f"{back.path}?{back.query}"

    def come_back(self, path: str, replica: int = 0) -> Response:
        return self.stack.servers[replica].request(path, headers={"Cookie": self.cookie})


def install(stack: Stack, team: str = "T1") -> Response:
    visitor = Visitor(stack)
    page = visitor.come_back(visitor.choose(team))
    assert page.status == 200, page.text
    return page


def team_tables(stack: Stack) -> set[str]:
    """Every table with a team column."""
    return {name for name, in stack.sql(
        "SELECT table_name FROM information_schema.columns NATURAL JOIN"
        " (SELECT tablename AS table_name FROM pg_tables WHERE schemaname = 'public') t"
        " WHERE column_name = 'team'")}
