"""Fixtures. test/harness/ documents what they give.

    app            a Stack with one server running: app.slack, app.server, app.export(), app.sql()
    slack          app.slack, for the many tests that need nothing else
    stack          a Stack with no server yet, for other settings or several replicas
    private_stack  the same on `cluster`, a Postgres of its own to stop, restart or freeze
    sandbox        the sandbox alone
    database       an empty database; with `app`, one that is migrated already

Each test has its own database, in one cluster that all of a run's workers share. Game time starts
on Monday 2026-12-21 at 09:00 in Los Angeles, puzzle 2,011. A program that ends badly or leaves a
sanitizer's report fails the test, and a failed test shows the programs' logs.
"""

import subprocess

import pytest

pytest.register_assert_rewrite("harness")

from harness import Cluster, Database, Sandbox, Stack  # noqa: E402
from harness.sandbox import START  # noqa: E402
from harness.server import PROGRAM  # noqa: E402

SHARED_CLUSTER = pytest.StashKey()
LOG_TAIL = 6000


def shared_cluster_url(config):
    if hasattr(config, "workerinput"):
        return config.workerinput["cluster_url"]
    if SHARED_CLUSTER not in config.stash:
        cluster = config.stash[SHARED_CLUSTER] = Cluster()
        config.add_cleanup(cluster.close)
        cluster.start()
    return config.stash[SHARED_CLUSTER].url


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make test`")
    config.addinivalue_line("markers", "concurrent: also run by `make test-tsan`")


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["cluster_url"] = shared_cluster_url(node.config)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    report = (yield).get_result()
    directory = getattr(item, "funcargs", {}).get("tmp_path")
    if report.failed and directory:
        for log in sorted(directory.glob("*.log")):
            report.sections.append((log.name, log.read_text(errors="replace")[-LOG_TAIL:]))


@pytest.fixture(scope="session")
def migrated(pytestconfig):
    """A template: copying it costs a fifth of what migrating does."""
    template = Database(shared_cluster_url(pytestconfig)).create_database()
    subprocess.run([PROGRAM, "migrate"], env={"DATABASE_URL": template.url}, check=True)
    return template


@pytest.fixture
def database(pytestconfig, request):
    shared = Database(shared_cluster_url(pytestconfig))
    fresh = shared.create_database(
        request.getfixturevalue("migrated") if "app" in request.fixturenames else None)
    yield fresh
    shared.drop_database(fresh)


@pytest.fixture
def sandbox(tmp_path):
    alone = Sandbox(tmp_path)
    try:
        alone.start()
        alone.set_clock(START)
        yield alone
    finally:
        alone.stop()


@pytest.fixture
def stack(database, tmp_path):
    with Stack(database, tmp_path) as started:
        yield started


@pytest.fixture
def app(stack):
    stack.start_server()
    return stack


@pytest.fixture
def slack(app):
    return app.slack


@pytest.fixture
def cluster():
    with Cluster() as private:
        yield private


@pytest.fixture
def private_stack(cluster, tmp_path):
    with Stack(cluster.create_database(), tmp_path) as started:
        yield started
        cluster.thaw()
