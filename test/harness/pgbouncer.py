"""PgBouncer in transaction mode, on a socket beside the cluster's own."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .postgres import SCRIPT, Database
from .process import clean_environment, wait_until

SETTINGS = """
[databases]
{dbname} = host={host} port={port} user={user}
[pgbouncer]
unix_socket_dir = {sockets}
listen_port = 6432
auth_type = any
pool_mode = transaction
; Few sessions, used in turn, so that a client seldom gets the same one twice.
default_pool_size = 3
server_round_robin = 1
"""


@contextmanager
def pgbouncer(database: Database, log_path: Path) -> Iterator[Database]:
    """The same database, reached through a pooler."""
    address = database.address
    with tempfile.TemporaryDirectory(dir=address["host"]) as directory, log_path.open("ab") as log:
        Path(directory).chmod(0o777)  # its parent admits the cluster's user alone
        settings = Path(directory, "pgbouncer.ini")
        settings.write_text(SETTINGS.format(sockets=directory, **address))
        settings.chmod(0o644)
        with subprocess.Popen([SCRIPT, "exec", "pgbouncer", settings], env=clean_environment(),
                              stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            try:
                wait_until(lambda: "process up" in log_path.read_text(), "PgBouncer")
                yield Database(f"{database.url} host={directory} port=6432")
            finally:
                process.kill()
