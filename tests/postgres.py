"""A throwaway PostgreSQL on loopback. `python -m tests.postgres COMMAND` runs tests on one."""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.processes import free_port


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).resolve().parent for each in found if each), None)


class Postgres:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="clubladder-pg-"))
        self.url = f"postgres://club@127.0.0.1:{self.port}/postgres"
        self.durable = durable
        self._numbers = count()
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self.folder, self._user)

    def __enter__(self):
        self._run("initdb", "-U", "club", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' {'' if self.durable else '-F'}"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "data" / "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def new_database(self):
        """The URL of an empty database."""
        name = f"club{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if not programs():
        print("PostgreSQL is not installed, so the tests on it are skipped.")
        sys.exit(1 if os.environ.get("CI") else 0)
    with Postgres() as server:
        done = subprocess.run(
            sys.argv[1:], env=os.environ | {"CLUBLADDER_TEST_DATABASE": server.url}
        )
    sys.exit(done.returncode)
