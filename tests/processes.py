"""The `clubladder` command in processes of its own, as a volunteer runs it."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Install:
    """One club's data folder and settings."""

    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **settings):
        self.folder = Path(folder)
        self.program = program
        ours = ("CLUBLADDER_", "DATABASE_URL", "EMAIL_URL", "DJANGO_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy is compiled once.
        self.env |= {"CLUBLADDER_DATA": str(folder), **settings}

    def command(self, *arguments):
        return [*map(str, self.program), *map(str, arguments)]

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            self.command(*arguments), env=self.env, capture_output=True, text=True, **options
        )
        assert not (check and done.returncode), done.stderr
        return done

    def standings(self, *arguments):
        return json.loads(self.run("standings", "--format", "json", *arguments).stdout)

    @contextmanager
    def serving(self, *arguments, command="serve", port=None):
        server = Server(self, command, port or free_port(), arguments)
        try:
            yield server.ready()
        finally:
            server.stop()


class Server:
    def __init__(self, install, command, port, arguments=()):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.log = install.folder.parent / f"{install.folder.name}-{port}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                install.command(command, "--port", port, *arguments),
                env=install.env,
                stdout=log,
                stderr=subprocess.STDOUT,
                cwd=install.folder.parent,
            )

    def ready(self):
        deadline = time.monotonic() + 90
        while " is at " not in self.output:
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.05)
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(90)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def set_up_link(self):
        return re.search(r"http\S+/link/\S+", self.output)[0]
