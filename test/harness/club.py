"""A channel's web pages: making their link, and reading one without a browser."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin

from .sandbox import Sandbox
from .stack import Stack
from .web import request


def serve_pages(stack: Stack) -> None:
    port = stack.reserve_port()
    stack.start_server(PORT=port, WORDLE_GOLF_URL=f"http://127.0.0.1:{port}")


def new_link(slack: Sandbox, user: str = "alice") -> str:
    answer = slack.command(user, "link new")
    slack.settle()
    return str(re.findall(r"http://[\w.:-]+/club/[0-9a-f]{32}", str(answer))[0])


class Page(HTMLParser):
    """Its links, and the cells' texts of each row of each table."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self.address = address
        self.answer = request(address)
        self.links: list[str] = []
        self.tags: set[str] = set()
        self.tables: list[list[list[str]]] = []
        self.in_cell = False
        self.feed(self.answer.text if "html" in self.answer.headers["Content-Type"] else "")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        if tag == "a":
            self.links.append(urljoin(self.address, dict(attrs)["href"]))
        elif tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self.tables[-1][-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag: str) -> None:
        self.in_cell &= tag != "table"

    def handle_data(self, data: str) -> None:
        if self.in_cell:
            self.tables[-1][-1][-1] += data.strip("\n")


def crawl(link: str) -> list[Page]:
    """Every page that can be reached from the link."""
    pages = [Page(link)]
    seen = {link}
    for page in pages:
        for address in set(page.links) - seen:
            seen.add(address)
            pages.append(Page(address))
    return pages
