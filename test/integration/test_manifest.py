"""The manifest, the code, the copy in deploy/ and the sandbox agree on what the app needs."""

import json
import re
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from harness.process import ROOT, clean_environment
from harness.server import PROGRAM

URL = "https://golf.example.com"
TABLES = ROOT / "server/app/manifest.c"
API_FAMILIES = ("apps|auth|bookmarks|bots|chat|conversations|dnd|emoji|files|oauth|pins|reactions|"
                "reminders|search|team|usergroups|users|views")


def manifest(*arguments, **settings):
    return subprocess.run([PROGRAM, "manifest", *arguments], capture_output=True, text=True,
                          env={**clean_environment(), **settings})


def table(name):
    rows = re.search(rf"{name}\[\] = {{(.*?)\n}};", TABLES.read_text(), re.S)[1]
    return {key: re.findall(r'"(.*?)"', scopes)
            for key, scopes in re.findall(r'{"(.*?)", {(.*?)}}', rows)}


def test_the_copy_in_deploy_is_current_and_the_link_holds_the_same():
    printed = manifest("--url", URL + "/")
    assert printed.stdout == (ROOT / "deploy/slack-manifest.json").read_text(), \
        f"run: wordle-golf manifest --url {URL} > deploy/slack-manifest.json"
    link = urlsplit(printed.stderr.split()[-1])
    query = parse_qs(link.query)
    assert (link.netloc, link.path, query["new_app"]) == ("api.slack.com", "/apps", ["1"])
    assert json.loads(query["manifest_json"][0]) == json.loads(printed.stdout)
    assert manifest(WORDLE_GOLF_URL=URL).stdout == printed.stdout


def test_the_table_of_methods_is_what_the_code_calls():
    sources = [path for path in (ROOT / "server").rglob("*.[ch]") if path != TABLES]
    named = {method for path in sources
             for method in re.findall(rf'"((?:{API_FAMILIES})(?:\.\w+)+(?<!\.com))"',
                                      path.read_text())}
    assert named == set(table("METHODS"))


def test_scopes_are_exactly_those_that_the_sandbox_enforces(sandbox):
    enforced = sandbox.control("scopes")
    methods, events = table("METHODS"), table("EVENTS")
    printed = json.loads(manifest("--url", URL).stdout)
    assert methods == {method: enforced["methods"][method] for method in methods}
    assert printed["settings"]["event_subscriptions"]["bot_events"] == sorted(events)
    needed = {"commands"}.union(*methods.values(), *events.values())
    assert printed["oauth_config"]["scopes"]["bot"] == sorted(needed)
    assert set(enforced["scopes"].split(",")) == needed


@pytest.mark.parametrize("arguments", [
    [], [URL], ["--url", "golf.example.com"], ["--url", "http://golf.example.com"],
    ["--url", f"{URL}/slack/events"], ["--url", f"{URL}/?a=b"], ["--url", f'{URL}/"'],
    ["--url", "https://me:secret@golf.example.com"]])
def test_a_bad_address_is_refused(arguments):
    refused = manifest(*arguments)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--url" in refused.stderr
