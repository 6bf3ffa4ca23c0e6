"""`make install`, the manual and the tick's program. fresh.sh tries the package and the image."""

import os
import re
import shutil
import subprocess

from harness import BUILD, ROOT

TICK = ROOT / "deploy/scripts/tick.sh"


def make(*arguments):
    """Never rebuilds, since other tests are running the release programs."""
    subprocess.run(["make", "-o", "build/wordle-golf", "-o", "build/wordle-golf-scorecard",
                    "-o", "build/wordle-golf-reader", *arguments],
                   cwd=ROOT, env={"PATH": os.environ["PATH"]}, check=True, umask=0o077)


def files_in(directory):
    return {str(path.relative_to(directory)): path.stat().st_mode & 0o777
            for path in directory.rglob("*") if path.is_file()}


def man_entries(section):
    """The headings of a section's entries, as a reader sees them."""
    page = (ROOT / "deploy/wordle-golf.1").read_text()
    body = page.split(f"\n.SH {section}\n")[1].split("\n.SH ")[0]
    return [" ".join(re.sub(r'^\.BR? |\\f[BIR]|["\\]', "", line).split())
            for line in re.findall(r"^\.TP\n(.*)", body, re.MULTILINE)]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_in(page):
    """As GitHub makes them from headings."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)}


def dead_links(top):
    """The relative links and pictures of the manual under `top` that lead nowhere."""
    dead = []
    for page in (top / "README.md", *top.glob("docs/**/*.md"), *top.glob("deploy/*.md")):
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose_of(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or anchor and anchor not in anchors_in(target):
                dead.append(f"{page.relative_to(top)}: {link}")
    return dead


def test_install_and_uninstall_keep_to_destdir_and_prefix(tmp_path):
    stage = tmp_path / "it's a stage"
    prefix = stage / "opt/my golf"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin/neighbour").touch()
    where = (f"DESTDIR={stage}", "PREFIX=/opt/my golf")

    make("install", *where)
    assert files_in(prefix).items() >= {
        "bin/wordle-golf": 0o755,
        "libexec/wordle-golf/wordle-golf-scorecard": 0o755,
        "libexec/wordle-golf/wordle-golf-reader": 0o755,
        "libexec/wordle-golf/wordle-golf-tick": 0o755,
        "share/man/man1/wordle-golf.1": 0o644,
        "share/doc/wordle-golf/docs/deploy.md": 0o644,
        "share/doc/wordle-golf/LICENSE.scowl": 0o644,
    }.items()
    assert {path.stat().st_mode & 0o777 for path in (prefix / "share").glob("**/")} == {0o755}
    version = subprocess.check_output([prefix / "bin/wordle-golf", "--version"], cwd="/", env={})
    assert version.startswith(b"wordle-golf ")

    make("uninstall", *where)
    assert list(files_in(stage)) == ["opt/my golf/bin/neighbour"]


def test_every_link_resolves_in_the_checkout_and_as_installed(tmp_path):
    make("install", f"PREFIX={tmp_path}")
    assert dead_links(ROOT) == []
    assert dead_links(tmp_path / "share/doc/wordle-golf") == []


def test_planted_dead_links_are_found(tmp_path):
    (tmp_path / "docs/sub").mkdir(parents=True)
    (tmp_path / "README.md").write_text('# A `b`\'s c\n[1](#a-bs-c) [2](#d) <img src="e.png">')
    (tmp_path / "docs/sub/f.md").write_text("[3](../../README.md#a-bs-c) [4](README.md)")
    assert dead_links(tmp_path) == ["README.md: #d", "README.md: e.png", "docs/sub/f.md: README.md"]


def test_the_man_page_has_the_subcommands_of_help():
    usage = subprocess.check_output([BUILD / "wordle-golf", "--help"], text=True)
    subcommands = re.findall(r"^  wordle-golf (\w.*)", re.sub(r"\n +\[", " [", usage),
                             re.MULTILINE)
    assert "serve" in subcommands
    assert sorted(man_entries("SUBCOMMANDS")) == sorted(subcommands)


def test_the_man_page_has_every_setting_with_its_default():
    source = (ROOT / "server/base/config.c").read_text()
    rows = re.findall(r'\{"(\w+)", FIELD\(\w+\),\s+\w+(?:,\s+"([^"]*)")?(.*?)\},\n', source, re.S)
    assert len(rows) == source.count(", FIELD(") > 0
    settings = [name + f" (default {default})" * bool(default) + " (secret)" * (".secret" in rest)
                for name, default, rest in rows]
    assert sorted(man_entries("ENVIRONMENT")) == sorted(settings)


def test_the_tick_program_keeps_its_secret_out_of_command_lines(app, tmp_path):
    curl = tmp_path / "curl"
    curl.write_text(f'#!/bin/sh\necho "$@" >>"$0.arguments"\nexec {shutil.which("curl")} "$@"\n')
    curl.chmod(0o755)
    secret = tmp_path / "secret"
    secret.write_bytes(b"\xef\xbb\xbfsandbox-cron-secret\r\n")

    def tick(*arguments, **settings):
        return subprocess.run([TICK, *arguments], text=True, capture_output=True,
                              env={"PATH": f"{tmp_path}:{os.environ['PATH']}", **settings})

    port = app.server.url.rsplit(":", 1)[1]
    for done in (tick(CRON_SECRET="sandbox-cron-secret", PORT=port),
                 tick(app.server.url + "/", CRON_SECRET_FILE=secret)):
        assert done.returncode == 0 and '"remaining"' in done.stdout, done.stderr
    assert "sandbox-cron-secret" not in (tmp_path / "curl.arguments").read_text()

    wrong = tick(app.server.url, CRON_SECRET="wrong")
    assert wrong.returncode != 0 and "401" in wrong.stderr
    missing = tick(app.server.url)
    assert missing.returncode != 0 and "CRON_SECRET" in missing.stderr
