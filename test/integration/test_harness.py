"""The harness's faults and checks really happen."""

import socket

import psycopg2
import pytest


def test_a_cluster_freezes_and_keeps_its_data_through_a_crash(cluster):
    database = cluster.create_database()
    database.sql("CREATE TABLE kept AS SELECT 1")
    cluster.freeze()
    with pytest.raises(psycopg2.OperationalError, match="timeout"):
        psycopg2.connect(database.url, connect_timeout=2)
    cluster.restart("immediate")
    assert database.sql("TABLE kept") == [(1,)]


def test_a_crash_and_a_sanitizers_report_fail_the_test(stack):
    stack.slack.process.kill()
    with pytest.raises(AssertionError, match="exited with -9"):
        stack.slack.stop()
    stack.slack.log_path.write_text("==1==ERROR: LeakSanitizer: detected memory leaks\n")
    with pytest.raises(AssertionError, match="has a report"):
        stack.slack.stop()
    stack.slack.log_path.write_text("")


def test_a_stopped_server_keeps_its_port(app):
    app.server.stop()
    with socket.socket() as other, pytest.raises(OSError, match="in use"):
        other.bind(("127.0.0.1", app.server.port))
    app.server.start()
