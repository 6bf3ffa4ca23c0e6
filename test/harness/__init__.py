"""Runs the real server against real Postgres and the sandbox. test/conftest.py has the fixtures.

The programs come from the directory in WORDLE_GOLF_BUILD, by default build/asan. Outside pytest:

    with Cluster() as cluster, Stack(cluster.create_database(), directory) as stack:
        stack.start_server()
        stack.slack.share("alice", 4)
"""

from .distance import Distance
from .pgbouncer import pgbouncer
from .postgres import Cluster, Database
from .process import BUILD, ROOT, wait_until
from .sandbox import Sandbox, SandboxError, instant, puzzle_of, share_text, user_id
from .server import Server
from .stack import Stack
from .web import Response, request

__all__ = [
    "BUILD", "ROOT", "Cluster", "Database", "Distance", "Response", "Sandbox", "SandboxError",
    "Server", "Stack", "instant", "pgbouncer", "puzzle_of", "request", "share_text",
    "user_id", "wait_until",
]
