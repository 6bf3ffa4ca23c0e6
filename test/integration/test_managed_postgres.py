"""Databases that someone else set up, as docs/postgres.md describes them."""

import re
import shutil
import subprocess
import threading
import uuid

import pytest

from harness import ROOT, wait_until

MANUAL = (ROOT / "docs/postgres.md").read_text()
RAILS = "CREATE TABLE schema_migrations (version varchar PRIMARY KEY); INSERT INTO" \
        " schema_migrations VALUES ('20240101'); CREATE TABLE people (team text, name text)"


@pytest.fixture
def role(stack):
    """A role that owns nothing."""
    name = f"golf_{uuid.uuid4().hex}"
    stack.sql(f"CREATE ROLE {name} LOGIN")
    yield name
    for server in stack.servers:
        server.stop()
    stack.sql(f"DROP OWNED BY {name} CASCADE; DROP ROLE {name}")


def follow_manual(stack, heading, role):
    sql = re.search(f"## {heading}\n.*?```sql(.*?)```", MANUAL, re.S)[1]
    stack.sql(sql.replace("golf", role))


def refusal(stack, command, url):
    done = stack.run(command, DATABASE_URL=url)
    assert done.returncode == 1
    return done.stdout + done.stderr


def plays(stack, url):
    stack.start_server(DATABASE_URL=url)
    stack.slack.share("alice", 4)
    stack.slack.morning()
    assert len(stack.slack.posts("standings_posted")) == 1
    assert stack.run("doctor", DATABASE_URL=url).returncode == 0


def test_a_schema_of_its_own_beside_another_program(stack, role):
    url = f"{stack.database.url} user={role}"
    assert "a schema of its own" in refusal(stack, "serve", url)
    stack.sql(RAILS + "; INSERT INTO people VALUES ('T1', 'theirs')")
    assert "public.schema_migrations is another tool's" in refusal(stack, "serve", url)

    follow_manual(stack, "A schema of its own", role)
    plays(stack, url)
    assert stack.run("erase-workspace", "--team", "T1", "--yes", DATABASE_URL=url).returncode == 0
    assert stack.sql("TABLE public.schema_migrations") == [("20240101",)]
    assert stack.sql("TABLE public.people") == [("T1", "theirs")]


def test_a_role_that_does_not_own_the_tables(stack, role):
    url = f"{stack.database.url} user={role}"
    assert stack.run("migrate").returncode == 0
    assert "grant it their use" in refusal(stack, "serve", url)
    follow_manual(stack, "A role that is not the owner", role)
    plays(stack, url)
    backup = stack.run("backup", DATABASE_URL=url, WORDLE_GOLF_BACKUPS=stack.directory)
    assert backup.returncode == 0, backup.stderr

    stack.sql(f"REVOKE INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public FROM {role}")
    assert re.search(f"FAIL +postgres +the role {role} lacks", refusal(stack, "doctor", url))
    assert_unwritable(stack.server, f"the role {role} lacks")


def assert_unwritable(server, reason):
    wait_until(lambda: server.request("/health").status == 503, "/health to notice")
    health = server.health()
    assert (health["status"], health["database"]) == ("unavailable", "unwritable")
    assert reason in health["reasons"][0]
    assert "wordle_golf_database_writable 0\n" in server.metrics()


@pytest.fixture
def small_disk(cluster):
    disk = cluster.directory / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", disk]).returncode != 0:
        pytest.skip("mounting a small file system needs root")
    shutil.chown(disk, (cluster.directory / "data").owner())
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_is_seen_before_a_share_is_refused(cluster, small_disk, private_stack):
    stack = private_stack
    cluster.sql(f"CREATE TABLESPACE small LOCATION '{small_disk}'")
    cluster.sql(f"ALTER DATABASE {stack.database.address['dbname']} SET TABLESPACE small")
    server = stack.start_server()
    assert server.health()["status"] == "ok"
    (small_disk / "filler").write_bytes(bytes(shutil.disk_usage(small_disk).free))
    assert_unwritable(server, "the disk is full")
    assert "the disk is full" in refusal(stack, "doctor", stack.database.url)
    sent = stack.slack.share("alice", 4)
    assert sent["status"] == 503

    (small_disk / "filler").unlink()
    wait_until(lambda: server.health()["status"] == "ok", "/health to recover")
    assert stack.slack.deliver(sent)["status"] == 200


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_only_an_encoding_that_holds_emoji_is_taken(stack, encoding):
    name = f"{stack.database.address['dbname']}_old"
    stack.sql(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding} LOCALE 'C'")
    url = f"{stack.database.url} dbname={name}"
    if encoding == "SQL_ASCII":
        plays(stack, url)
        return
    for command in ("serve", "migrate", "doctor"):
        assert re.search("is LATIN1.*--encoding UTF8", refusal(stack, command, url))


@pytest.mark.parametrize("seconds, limit", [(3, None), pytest.param(7, 30, marks=pytest.mark.slow)])
def test_a_database_may_take_a_while_to_wake(private_stack, cluster, seconds, limit):
    cluster.freeze()
    waking = threading.Timer(seconds, cluster.thaw)
    waking.start()
    done = private_stack.run("migrate", PGCONNECT_TIMEOUT=limit)
    waking.join()
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("url, cause", [
    ("postgresql://golf:hunter2@localhost/golf?pgbouncer=true", 'no parameter "pgbouncer"'),
    ("host=localhost schema=golf password=hunter2", 'no parameter "schema"'),
    ("postgresql://golf:x@hunter2@localhost/golf", "write @ as %40"),
    ("postgresql://golf:hunter2/x@localhost/golf", "/ as %2F"),
    ("postgresql://golf:1/?hunter=2@localhost/golf", "/ as %2F"),
    ("postgresql://golf:hunter2%zz@localhost/golf", "write % as %25"),
    ("host=localhost password=my hunter=2", "a password that needs quoting"),
    ("host=localhost password=my hunter2", "quote a value that has spaces"),
    ('"postgresql://golf:hunter2@localhost/golf"', "in quotes"),
    ("jdbc:postgresql://localhost/golf?password=hunter2", "does not begin with postgresql://"),
])
def test_a_bad_url_names_its_cause_and_keeps_its_password(stack, url, cause):
    said = refusal(stack, "migrate", url)
    assert cause in said and "hunter" not in said
